//! The engine on one thread and with no system beneath it, as a browser has it.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Controller, Intake, Next, NumberedInput};
use crate::parallel::Pool;
use crate::platform::Platform;

/// Its clock gains a millisecond whenever it is read.
struct Bare(AtomicU64);

impl Platform for Bare {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Relaxed))
    }

    fn entropy(&self) -> u64 {
        1
    }

    fn can_spare(&self, megabytes: usize) -> bool {
        // Making a table takes a second.
        self.0.fetch_add(1000, Relaxed);
        megabytes <= 16
    }

    fn threads(&self, count: usize) -> io::Result<Pool> {
        if count == 1 { Ok(Pool::default()) } else { Err(io::ErrorKind::Unsupported.into()) }
    }

    fn read(&self, _: &str, _: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

fn answers(script: &str) -> String {
    let mut intake = Intake::default();
    let mut controller = Controller::new(Box::leak(Box::new(Bare(0.into()))), &intake);
    let lines = script.lines().filter_map(|line| intake.enter(Ok(line.into()), Duration::ZERO));
    lines.chain([NumberedInput::END]).for_each(|line| controller.receive(line));
    loop {
        match controller.advance() {
            Next::Advance => {}
            Next::Run(job) => {
                let controller = Mutex::new(&mut controller);
                job.run(&|event| controller.lock().unwrap().hear(event));
            }
            Next::Wait => panic!("nothing is left to wait for"),
            Next::Exit(_) => return controller.take_output(),
        }
    }
}

#[test]
fn dice_and_time_come_from_the_platform() {
    let script = "roll\ngo movetime 50\nisready\ngo perft 1";
    let said = answers(script);
    assert!(said.starts_with("roll 3 2\n") && said.contains("\ninfo depth 2 "), "{said}");
    assert!(said.contains("\nbestmove ") && said.contains("\nreadyok\n0000: 1\n"), "{said}");
    assert_eq!(answers(script), said);
}

#[test]
fn set_up_is_taken_from_a_clock_and_not_from_a_movetime() {
    let depth =
        |script: &str| answers(&format!("roll 3 5\n{script}")).matches("info depth").count();
    assert!(depth("go movetime 90") > 2);
    assert_eq!(depth("go movetime 90"), depth("isready\ngo movetime 90"));
    assert!(depth("go rtime 1500") < depth("isready\ngo rtime 1500"));
}

#[test]
fn what_the_platform_lacks_is_refused_and_changes_nothing() {
    let search = "roll 3 5\neval\ngo depth 2";
    for (option, cause) in [
        ("Threads value 2", "unsupported"),
        ("Hash value 99", "99 MB"),
        ("EvalFile value my.net", "not found"),
    ] {
        let said = answers(&format!("setoption name {option}\n{search}"));
        let lines: Vec<_> = said.lines().collect();
        assert!(lines[0].starts_with("info string error") && lines[0].contains(cause), "{said}");
        assert_eq!(answers(search).lines().next(), Some(lines[1]));
        assert_eq!(answers(search).lines().last(), lines.last().copied());
    }
}
