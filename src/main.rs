//! The `queens` command.

fn main() -> std::process::ExitCode {
    queens::cli::run(std::env::args_os()).into()
}
