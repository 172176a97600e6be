//! The board, with messages for its requests. Our engine searches in the same module.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::Imports;
use super::judges::Docket;
use super::storage::Storage;
use crate::engine::{Configuration, JobEvent, JobLink, Setting};
use crate::eval::Model;
use crate::game::{Roll, Variant};
use crate::gui::store::is_blank;
use crate::gui::{
    Action, AnalysisTask, Effect, Event, Gui, JobId, News, OWN_NAME, Query, Role, SavedGame, Task,
};
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::protocol::Reply;
use crate::record::decode;
use crate::search::{FULL_SKILL, Stop};

/// The table of a search for a turn of play. Analysis has the usual one.
const PLAYING_MEGABYTES: usize = 8;
/// News is shown no more often than this.
const NEWS_GAP: Duration = Duration::from_millis(30);

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Request {
    Action(Action),
    Query(Query),
    Games,
    /// The bytes of a file, to be read as the commands read them.
    Text(Vec<u8>),
    /// The text of a saved game, on its way to or from the file of all games.
    IsBlank(String),
}

struct Server {
    imports: &'static Imports,
    gui: Gui,
    version: u64,
    stops: HashMap<JobId, Arc<AtomicBool>>,
    news: Arc<Mutex<Vec<(JobId, News)>>>,
}

/// What ties a job to the server.
#[derive(Clone)]
struct Reporter {
    imports: &'static Imports,
    job: JobId,
    stop: Arc<AtomicBool>,
    news: Arc<Mutex<Vec<(JobId, News)>>>,
}

impl Reporter {
    fn is_stopped(&self) -> bool {
        // Reading the clock is what lets the page be answered meanwhile.
        self.imports.now();
        self.stop.load(Relaxed)
    }

    fn send(&self, news: News) {
        self.news.lock().unwrap_or_else(PoisonError::into_inner).push((self.job, news));
        self.imports.wake();
    }
}

pub fn serve(imports: &'static Imports) {
    let gui = Gui::new(vec![OWN_NAME.to_owned()], Box::new(Storage(imports)), imports.entropy(), 0);
    let mut server =
        Server { imports, gui, version: 0, stops: HashMap::new(), news: Arc::default() };
    let (mut is_stale, mut shown) = (false, Duration::ZERO);
    server.update(Event::Timer).ok();
    server.publish();
    loop {
        let due = server.gui.timer().into_iter().chain(is_stale.then_some(shown + NEWS_GAP)).min();
        if let Some(request) =
            imports.receive::<String>(due.map(|due| due.saturating_sub(imports.now())))
        {
            let (status, body) =
                server.answer(&request).map_or_else(|refusal| refusal, |body| (200, body));
            imports.tell(json!(["reply", status, body]));
        }
        let news = std::mem::take(&mut *server.news.lock().unwrap_or_else(PoisonError::into_inner));
        for (job, news) in news {
            is_stale |= server.update(Event::News(job, news)).is_ok();
        }
        let is_due = server.gui.timer().is_some_and(|due| due <= imports.now());
        if is_due && server.update(Event::Timer).is_ok()
            || is_stale && imports.now() >= shown + NEWS_GAP
        {
            (is_stale, shown) = (false, imports.now());
            server.publish();
        }
    }
}

type Refusal = (u16, String);

impl Server {
    fn answer(&mut self, request: &str) -> Result<String, Refusal> {
        match serde_json::from_str(request).map_err(|cause| (422, cause.to_string()))? {
            Request::Action(action) => self.update(Event::Action(action)).map(|()| self.publish()),
            Request::Query(query) => {
                self.gui.answer(&query).map_err(|it| (it.status(), it.to_string()))
            }
            Request::Games => {
                Ok(json!(SavedGame::list(&Storage(self.imports), self.gui.game_id())).to_string())
            }
            Request::Text(bytes) => decode(&bytes).map_err(|cause| (422, cause.to_string())),
            Request::IsBlank(text) => {
                is_blank(&text).map(|it| it.to_string()).map_err(|cause| (422, cause.to_string()))
            }
        }
    }

    fn update(&mut self, event: Event) -> Result<(), Refusal> {
        let effects = self
            .gui
            .update(event, self.imports.now())
            .map_err(|it| (it.status(), it.to_string()))?;
        let imports = self.imports;
        for effect in effects {
            match effect {
                Effect::Ask { job, role, task, .. } => {
                    let variant = task.tail.start().variant();
                    self.start(job, variant, move |reporter| {
                        think(imports, &role, &task, &|| reporter.is_stopped(), &|it| {
                            reporter.send(it)
                        })
                    });
                }
                Effect::Analyse { job, task } => self.analyse(job, *task),
                Effect::Cancel(job) => {
                    self.stops.remove(&job).iter().for_each(|it| it.store(true, Relaxed));
                    imports.tell(json!(["dismiss", job.0]));
                }
                Effect::Dismiss { .. } => {}
            }
        }
        Ok(())
    }

    fn analyse(&mut self, job: JobId, task: AnalysisTask) {
        let imports = self.imports;
        self.start(job, task.variant(), move |reporter| {
            let stop = &|| reporter.is_stopped();
            let send = &|news| reporter.send(news);
            let AnalysisTask::Judge(cases) = task else {
                task.run(&Model::embedded(), &Pool::default(), stop, send);
                return;
            };
            let helpers = cases.numbers.len().min(imports.ask(json!(["helpers"])).unwrap_or(1));
            let Some(docket) = Docket::open(job, cases, stop, send) else { return };
            for (docket, reporter) in std::iter::repeat_n((docket, reporter.clone()), helpers) {
                imports.spawn(move || {
                    docket.work(imports, &|| reporter.is_stopped(), &|it| reporter.send(it))
                });
            }
        });
    }

    fn start(&mut self, job: JobId, variant: Variant, work: impl FnOnce(&Reporter) + 'static) {
        let imports = self.imports;
        let stop = self.stops.entry(job).or_default().clone();
        let reporter = Reporter { imports, job, stop, news: self.news.clone() };
        imports.spawn(move || match (!reporter.is_stopped()).then(|| imports.fetch_net(variant)) {
            Some(Ok(())) if !reporter.is_stopped() => work(&reporter),
            Some(Err(cause)) => {
                reporter.send(News::Fault(format!("The engine cannot start: {cause}.")))
            }
            _ => {}
        });
    }

    /// Gives the view too.
    fn publish(&mut self) -> String {
        self.version += 1;
        let view = serde_json::to_string(&self.gui.view(self.version)).expect("every key is text");
        self.imports.tell(json!(["publish", view]));
        view
    }
}

fn think(
    imports: &'static Imports,
    role: &Role,
    task: &Task,
    is_stopped: Stop,
    send: &(dyn Fn(News) + Sync),
) {
    let (mut engine, position) = (Configuration::new(imports), *task.tail.position());
    let settings = [Setting::Skill(role.level.unwrap_or(FULL_SKILL)), Setting::MultiPv(role.lines)];
    let table = (role.lines == 1).then_some(Setting::HashMegabytes(PLAYING_MEGABYTES));
    // Without its table a search is only weaker.
    settings.into_iter().chain(table).for_each(|setting| drop(engine.set(&setting)));
    engine.prepare(position.variant()).ok();
    let think =
        engine.think((position, task.tail.history().clone()), Roll::of(task.dice), &task.go);
    let report = |event| match event {
        JobEvent::Progress(replies) => replies.into_iter().map(News::Reply).for_each(send),
        JobEvent::Done { last: Reply::BestMove(turn), .. } => send(News::Answer(turn)),
        JobEvent::Done { .. } => {}
    };
    let started = imports.now();
    report(think.run(&JobLink { elapsed: &|| imports.now() - started, is_stopped, send: &report }));
}
