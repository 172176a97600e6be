//! The board's host on this computer.
//!
//! ```text
//! page ◀─▶ http ══▶ server ─▶ gui ─▶ disk
//!                    ╰══▶ engines ─▶ client ─▶ any engine
//! ```

mod assets;
mod disk;
mod engines;
mod guard;
mod http;
mod server;
mod traffic;

pub use server::Server;
