//! What a running job has of the controller.

use std::time::Duration;

use crate::protocol::{Info, Reply};
use crate::search::Stop;

/// A long job says this often that it is alive, and so finds out when nobody listens.
pub const HEARTBEAT: Duration = Duration::from_secs(1);

pub enum JobEvent {
    Progress(Vec<Reply>),
    /// Every job ends with exactly one.
    Done {
        last: Reply,
        nodes: u64,
    },
}

pub struct JobLink<'a> {
    /// The time since the job was asked for.
    pub elapsed: &'a (dyn Fn() -> Duration + Sync),
    pub is_stopped: Stop<'a>,
    pub send: &'a (dyn Fn(JobEvent) + Sync),
}

impl JobLink<'_> {
    pub fn report(&self, replies: Vec<Reply>) {
        (self.send)(JobEvent::Progress(replies));
    }
}

pub fn heartbeat(nodes: u64, elapsed: Duration) -> Reply {
    let time = Some(elapsed.as_millis() as u64);
    Reply::Info(Info { nodes: Some(nodes), time, ..Info::default() })
}
