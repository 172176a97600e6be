//! A child process that dies with all it started, at the latest when this program does.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(super) struct Process {
    child: Child,
    /// On Unix, the leader of the child's process group.
    watchdog: Option<Child>,
}

pub(super) struct Pipes {
    /// A write that does not fit fails instead of waiting.
    pub stdin: Box<dyn io::Write + Send>,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        // On macOS, a pipe can leak into a child that another thread starts at the same moment.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let watchdog = system::watch(&mut command)?;
        let child = match command.spawn() {
            Ok(child) => child,
            Err(cause) => {
                watchdog.into_iter().for_each(release);
                return Err(cause);
            }
        };
        let mut process = Self { child, watchdog };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (stdin.take(), stdout.take(), stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok((process, Pipes { stdin: Box::new(system::impatient(stdin)?), stdout, stderr }))
    }

    /// How the child ended, if it does within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        wait(&mut self.child, patience)
    }

    pub fn kill(&mut self) {
        #[cfg(windows)]
        system::kill_tree(&mut self.child);
        self.watchdog.take().into_iter().for_each(release);
        end(&mut self.child);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn wait(child: &mut Child, patience: Duration) -> Option<ExitStatus> {
    let start = Instant::now();
    loop {
        let status = child.try_wait().ok()?;
        if status.is_some() || start.elapsed() >= patience {
            return status;
        }
        std::thread::sleep(Duration::from_micros(200) + start.elapsed() / 4);
    }
}

fn end(child: &mut Child) {
    if child.kill().is_ok() {
        child.wait().ok();
    }
}

/// Has the watchdog kill its group, which includes itself.
fn release(mut watchdog: Child) {
    drop(watchdog.stdin.take());
    wait(&mut watchdog, Duration::from_secs(10));
    end(&mut watchdog);
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command, Stdio};

    /// Its input ends when this program does, even by `kill -9`, which no handler of ours sees.
    const WATCHDOG: &str = "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";

    /// Puts the command into the process group of a new watchdog. Ctrl-C does not reach that
    /// group, so it cannot pass for a crash.
    pub fn watch(command: &mut Command) -> io::Result<Option<Child>> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).env_clear().process_group(0);
        match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Ok(watchdog) => {
                command.process_group(watchdog.id().cast_signed());
                Ok(Some(watchdog))
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    pub fn impatient(stdin: ChildStdin) -> io::Result<File> {
        // The standard library has this switch on sockets only, but it works on any descriptor.
        let descriptor = UnixStream::from(OwnedFd::from(stdin));
        descriptor.set_nonblocking(true)?;
        Ok(OwnedFd::from(descriptor).into())
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, ChildStdin, Command};

    use crate::host::client::relay::Relay;

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Keeps Ctrl-C from the command, so that it cannot pass for a crash.
    pub fn watch(command: &mut Command) -> io::Result<Option<Child>> {
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        Ok(None)
    }

    pub fn impatient(stdin: ChildStdin) -> io::Result<Relay> {
        Relay::new(stdin)
    }

    pub fn kill_tree(child: &mut Child) {
        if let Ok(None) = child.try_wait() {
            let id = child.id().to_string();
            Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output().ok();
        }
    }
}
