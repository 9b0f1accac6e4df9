//! The `choque` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    choque_cli::run(&Vec::from_iter(std::env::args_os())).into()
}
