//! The host in a browser or under Node, for the crate in `wasm/`. It is no part of the library.
//!
//! There are no threads, but the runtime in `wasm/js` gives each task a stack of its own, and can suspend one
//! wherever it reads the clock or makes a call. So this code waits as the native host's does.

mod board;
mod engine;
mod judges;
mod runtime;
mod storage;

pub use runtime::Imports;

/// What a new task is to do.
#[derive(Clone, Copy)]
pub enum Task {
    /// Speak the protocol.
    Engine,
    /// Answer the board's page.
    Board,
    /// The next job that one of those has asked for.
    Job,
    /// Judge turns for the board of another worker.
    Judge,
}

/// Runs a task to its end.
pub fn run(imports: &'static Imports, task: Task) {
    match task {
        Task::Engine => engine::serve(imports),
        Task::Board => board::serve(imports),
        Task::Judge => judges::serve(imports),
        Task::Job => runtime::run_job(),
    }
}
