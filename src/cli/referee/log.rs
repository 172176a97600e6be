//! The file of `--log`: every line to and from the engines.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::cli::terminal::tell;
use crate::host::client::{Stream, Tap};

pub struct Log {
    file: File,
    opened: Instant,
    processes: AtomicU64,
    failed: AtomicBool,
}

impl Log {
    pub fn new(file: File) -> Arc<Self> {
        Arc::new(Self { file, opened: Instant::now(), processes: 0.into(), failed: false.into() })
    }

    /// The tap for a new process of the engine `name`.
    pub fn tap(self: &Arc<Self>, name: &str) -> Tap {
        let label = format!("{name}#{}", self.processes.fetch_add(1, Relaxed) + 1);
        let log = Arc::clone(self);
        Arc::new(move |stream, line| log.write(&label, stream, line))
    }

    fn write(&self, label: &str, stream: Stream, line: &str) {
        let mark = stream.mark();
        let entry = format!("{:.6} {label} {mark} {line}\n", self.opened.elapsed().as_secs_f64());
        if let Err(cause) = (&self.file).write_all(entry.as_bytes())
            && cause.kind() != std::io::ErrorKind::BrokenPipe
            && !self.failed.swap(true, Relaxed)
        {
            tell(format_args!("warning: the log cannot be written: {cause}"));
        }
    }
}
