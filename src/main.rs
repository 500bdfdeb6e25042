//! The `chuhe` executable.

fn main() -> std::process::ExitCode {
    chuhe::cli::run()
}
