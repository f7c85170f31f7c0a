//! A file that replaces another only once it is whole.

use std::fs::{self, File, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

pub struct Draft {
    pub file: File,
    /// On Linux a draft has no name until it is done, so even a killed program leaves nothing.
    name: Option<TempPath>,
    folder: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// A draft of `path`, or of the file that it links to.
    pub fn of(path: &Path, permissions: Option<Permissions>) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(io::ErrorKind::InvalidFilename)?.to_owned();
        fs::metadata(&folder)?;
        let (file, name) = match nameless::create(&folder) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) =
                    hidden().make_in(&folder, |path| File::create_new(path))?.into_parts();
                (file, Some(name))
            }
        };
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { file, name, folder, target })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        let name = match self.name {
            Some(name) => name,
            None => hidden()
                .make_in(&self.folder, |path| nameless::link(&self.file, path))?
                .into_temp_path(),
        };
        Ok(name.persist(self.target)?)
    }
}

fn hidden() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".queens-");
    builder
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666))?);
        fs::metadata(handle(&file))?;
        Ok(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
