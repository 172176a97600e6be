//! The log on stderr, which `RUST_LOG` turns on.

use std::io::Write;
use std::time::Instant;

pub fn start() {
    let started = Instant::now();
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off"))
        .format(move |out, entry| {
            let seconds = started.elapsed().as_secs_f64();
            writeln!(out, "[{seconds:.6} {} {}] {}", entry.level(), entry.target(), entry.args())
        })
        .init();
}
