//! The one thread that holds the board. It passes on events in order, carries out their effects
//! and publishes the view. It never waits for an engine.

use std::collections::HashMap;
use std::net::TcpListener;
use std::time::{Duration, Instant, SystemTime};
use std::{io, thread};

use axum::serve::ListenerExt;
use crossbeam_channel::{Receiver, Sender, at, bounded, never, select, unbounded};
use tokio::sync::watch;

use super::disk::{Disk, milliseconds};
use super::engines::{EngineThread, Reporter};
use super::http::{self, Published, Request};
use super::traffic::Traffic;
use crate::eval::Model;
use crate::gui::{ActionError, Effect, Event, Gui, JobId, News, POSTS};
use crate::host::client::EngineSpec;
use crate::host::native::{Native, all_cores};
use crate::host::signal::Signal;
use crate::platform::Platform;

/// News is shown no more often than this, however much an engine says.
const NEWS_GAP: Duration = Duration::from_millis(15);
/// A thread waits when this much news has not been taken in.
const MOST_NEWS: usize = 64;

pub struct Server {
    gui: Gui,
    /// It judges in reviews and rollouts.
    model: Model,
    started: Instant,
    specs: HashMap<String, EngineSpec>,
    engines: [Option<EngineThread>; POSTS.len()],
    jobs: HashMap<JobId, Signal>,
    reports: Sender<(JobId, News)>,
    news: Receiver<(JobId, News)>,
    requests: Receiver<Request>,
    published: watch::Sender<Published>,
    traffic: Traffic,
}

impl Server {
    /// Each engine comes with its name.
    pub fn start(
        listener: TcpListener,
        engines: Vec<(String, EngineSpec)>,
        model: Model,
    ) -> io::Result<Self> {
        // Counting on from the clock keeps a page from taking this run's numbers for the last's.
        let version = milliseconds(SystemTime::now()) * 1000;
        let (names, disk) =
            (engines.iter().map(|(name, _)| name.clone()).collect(), Disk::of_user());
        let ((sender, requests), (reports, news)) = (unbounded(), bounded(MOST_NEWS));
        let mut server = Self {
            gui: Gui::new(names, Box::new(disk.clone()), Native.entropy(), version),
            model,
            started: Instant::now(),
            specs: engines.into_iter().collect(),
            engines: Default::default(),
            jobs: HashMap::new(),
            reports,
            news,
            requests,
            published: watch::Sender::new(Published { version, ..Published::default() }),
            traffic: Traffic::default(),
        };
        server.update(Event::Timer).ok();
        server.publish();
        let (published, traffic) = (server.published.subscribe(), server.traffic.clone());
        spawn_http(listener, http::Links { requests: sender, published, traffic, disk })?;
        Ok(server)
    }

    /// Runs until nobody can send a request.
    pub fn run(mut self) {
        let (mut is_stale, mut shown) = (false, Instant::now());
        loop {
            let timer = self.gui.timer().and_then(|due| self.started.checked_add(due));
            select! {
                recv(self.requests) -> request => match request {
                    Ok(request) => self.answer(request),
                    Err(_) => return,
                },
                recv(self.news) -> news => if let Ok((job, news)) = news {
                    is_stale |= self.update(Event::News(job, news)).is_ok();
                },
                recv(timer.map_or_else(never, at)) -> _ => {
                    self.update(Event::Timer).ok();
                    self.publish();
                }
                recv(if is_stale { at(shown + NEWS_GAP) } else { never() }) -> _ => {
                    (is_stale, shown) = (false, Instant::now());
                    self.publish();
                }
            }
        }
    }

    fn answer(&mut self, request: Request) {
        match request {
            Request::Act(action, reply) => {
                let outcome = self.update(Event::Action(*action));
                self.publish();
                reply.send(outcome).ok();
            }
            Request::Query(query, reply) => drop(reply.send(self.gui.answer(&query))),
        }
    }

    fn update(&mut self, event: Event) -> Result<(), ActionError> {
        for effect in self.gui.update(event, self.started.elapsed())? {
            if let Err((job, cause)) = self.carry_out(effect) {
                let fault = News::Fault(format!("No thread could be started: {cause}."));
                self.update(Event::News(job, fault))?;
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, effect: Effect) -> Result<(), (JobId, io::Error)> {
        match effect {
            Effect::Ask { job, post, role, task } => {
                let (reporter, spec) = (self.reporter(job), self.specs[&role.engine].clone());
                let start = || EngineThread::start(role, spec, POSTS[post], self.traffic.clone());
                let engine = self.engines[post].take().map_or_else(start, Ok);
                self.engines[post]
                    .insert(engine.map_err(|cause| (job, cause))?)
                    .ask(*task, reporter);
            }
            Effect::Dismiss { post } => self.engines[post] = None,
            Effect::Analyse { job, task } => {
                let reporter = self.reporter(job);
                let model = self.model.clone();
                let work = move || {
                    let pool = Native.threads(all_cores()).unwrap_or_default();
                    task.run(&model, &pool, &|| reporter.stop.is_raised(), &|news| {
                        reporter.send(news)
                    });
                };
                thread::Builder::new().spawn(work).map_err(|cause| (job, cause))?;
            }
            Effect::Cancel(job) => self.jobs.remove(&job).iter().for_each(Signal::raise),
        }
        Ok(())
    }

    fn reporter(&mut self, job: JobId) -> Reporter {
        Reporter {
            job,
            news: self.reports.clone(),
            stop: self.jobs.entry(job).or_default().clone(),
        }
    }

    fn publish(&self) {
        let version = self.published.borrow().version + 1;
        let view = serde_json::to_vec(&self.gui.view(version)).expect("every key is text").into();
        self.published.send_replace(Published { version, view, game: self.gui.game_id() });
    }
}

fn spawn_http(listener: TcpListener, links: http::Links) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let serving = async move { axum::serve(listener, http::router(links)).await };
    thread::Builder::new().spawn(move || runtime.block_on(serving)).map(drop)
}
