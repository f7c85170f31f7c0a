//! What this machine offers: cores, memory and an instruction set.

use std::sync::OnceLock;
use std::{env, thread};

use fearless_simd::Level;

use crate::error::quote;
use crate::{Error, Result};

/// Every instruction set that `QUEENS_SIMD` can name, narrowest first.
const SIMD_NAMES: [&str; 7] = ["scalar", "sse2", "simd128", "neon", "sse4.2", "avx2", "avx512"];

pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// The bytes that this process can still take, within its container's limit if it has one.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let free = match system.available_memory() {
        0 => u64::MAX, // the system does not say
        free => free,
    };
    let allowed = system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    free.min(allowed.unwrap_or(u64::MAX)).min(isize::MAX as u64)
}

#[cfg(target_family = "wasm")]
pub(crate) fn free_memory() -> u64 {
    1 << 30
}

/// Refuses `job` unless `bytes` of memory are to be had.
pub(crate) fn require_memory(bytes: u64, job: impl std::fmt::Display) -> Result<()> {
    const NOT_WORTH_ASKING: u64 = 16 << 20;
    if bytes <= NOT_WORTH_ASKING {
        return Ok(());
    }
    let free = free_memory();
    if bytes > free {
        let (bytes, free) = (bytes.div_ceil(1 << 20), free >> 20);
        return Err(Error::limit(format!(
            "{job} needs {bytes} MiB of memory; {free} MiB are free"
        )));
    }
    Ok(())
}

/// The instruction sets that this processor runs, narrowest first.
pub(crate) fn simd_levels() -> Vec<(&'static str, Level)> {
    #[allow(unused_variables, reason = "some targets have no vectors")]
    let best = Level::new();
    let levels = [
        ("scalar", Some(Level::fallback())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", best.as_sse2().map(Level::Sse2)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        ("simd128", best.as_wasm_simd128().map(Level::WasmSimd128)),
        #[cfg(target_arch = "aarch64")]
        ("neon", best.as_neon().map(Level::Neon)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", best.as_avx512().map(Level::Avx512)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// The widest instruction set that the processor runs and `QUEENS_SIMD` allows, with its name.
pub(crate) fn named_simd() -> Result<(&'static str, Level)> {
    let rank = |name: &str| SIMD_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
    let cap = env::var_os("QUEENS_SIMD").unwrap_or_default();
    let widest = match cap.to_string_lossy().trim() {
        "" => SIMD_NAMES.len(),
        cap => rank(cap).ok_or_else(|| {
            let names = SIMD_NAMES.join(", ");
            Error::invalid(format!("QUEENS_SIMD is {}; it must be one of {names}", quote(cap)))
        })?,
    };
    let allowed = simd_levels().into_iter().rfind(|&(name, _)| rank(name) <= Some(widest));
    Ok(allowed.unwrap_or(("scalar", Level::fallback())))
}

pub(crate) fn simd() -> Result<Level> {
    Ok(named_simd()?.1)
}
