//! The program `chaturaji`.

fn main() -> std::process::ExitCode {
    chaturaji::run()
}
