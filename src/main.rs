//! The `chipfire` program.

fn main() -> std::process::ExitCode {
    chipfire::cli::main(std::env::args_os()).into()
}
