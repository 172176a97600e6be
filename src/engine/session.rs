//! What each command does.

use std::path::Path;
use std::time::{Duration, Instant};

use super::current::CurrentGame;
use super::options::{self, DEFAULT_HASH_MEGABYTES, DEFAULT_OVERHEAD, Setting};
use super::output::Output;
use super::perft::Perft;
use super::refusal::Refusal;
use super::think::{SharedSearcher, Think, figures};
use super::worker::Job;
use super::{limits, pages};
use crate::game::{Roll, Turn, Variant};
use crate::notation::Quoted;
use crate::search::{Limits, Settings};
use crate::wire::{Command, Go, Line, Reply, Status, Verb};

const NAME: &str = concat!("Chaturaji ", env!("CARGO_PKG_VERSION"));
const AUTHOR: &str = "the Chaturaji authors";

pub struct Session {
    game: CurrentGame,
    searcher: SharedSearcher,
    settings: Settings,
    overhead: Duration,
    /// The default table is made only when it is needed, so that `uciok` need not wait for it.
    table_is_due: bool,
    debug: bool,
}

impl Session {
    pub fn new() -> Self {
        Self {
            game: CurrentGame::new(),
            searcher: SharedSearcher::new(),
            settings: Settings::default(),
            overhead: DEFAULT_OVERHEAD,
            table_is_due: true,
            debug: false,
        }
    }

    pub fn parse(&self, line: &Line) -> Result<Command, Refusal> {
        Ok(Command::parse(line.as_ref().map_err(Clone::clone)?, self.game.variant())?)
    }

    /// Carries out a command, or gives the job that is left of it for the search thread.
    pub fn execute(&mut self, command: Command, out: &mut Output) -> Result<Option<Job>, Refusal> {
        let game = &mut self.game;
        match command {
            Command::Uci => {
                out.say_all([Reply::Name(NAME.to_owned()), Reply::Author(AUTHOR.to_owned())]);
                out.say_all(options::specs().map(Reply::Option));
                out.say(Reply::UciOk);
            }
            Command::IsReady => self.get_ready(out),
            Command::NewGame => self.new_game(self.game.variant()),
            Command::SetOption { name, value } => {
                self.set(Setting::parse(&name, value.as_deref())?)?;
            }
            Command::Debug(on) => self.debug = on,
            // These act as soon as they are read, and the controller has seen to them.
            Command::Stop | Command::Quit => {}
            Command::Position { start, turns } => game.set_position(start, &turns)?,
            Command::Roll(dice) => game.set_dice(dice)?,
            Command::Throw => out.say(Reply::Roll(game.throw()?.faces())),
            Command::Play(played) => game.play(played)?,
            Command::PlayBest => game.play_best()?,
            Command::Go(go) => return self.go(&go, out).map(Some),
            Command::Perft(depth) => {
                let (position, roll) = (game.position_to_search()?, game.roll());
                return Ok(Some(Job::Perft(Box::new(Perft { position, roll, depth }))));
            }
            Command::Legal => out.say(Reply::Legal(game.legal()?)),
            Command::Preview(played) => out.say_all(game.preview(played)?),
            Command::Fen => out.say(Reply::Fen(game.position()?.to_string())),
            Command::Status => out.say(Reply::Status(Status::of(game.position()?))),
            Command::Eval => {
                out.say(Reply::Eval(figures(self.settings.evaluation.forecast(game.position()?))));
            }
            Command::Diagram => out.say_all(pages::diagram(game.position()?, game.dice())),
            Command::Help => out.say(pages::HELP),
        }
        Ok(None)
    }

    pub fn note(&mut self, verb: Option<Verb>, accepted: bool) {
        self.game.note(verb, accepted);
    }

    pub fn remember(&mut self, best: Turn) {
        self.game.remember(best);
    }

    pub fn get_ready(&mut self, out: &mut Output) {
        self.prepare(out);
        out.say(Reply::ReadyOk);
    }

    /// Does the set-up that was put off. None is left once a search has begun.
    fn prepare(&mut self, out: &mut Output) {
        self.settings.evaluation.prepare();
        if std::mem::take(&mut self.table_is_due)
            && let Err(cause) = self.searcher.lock().resize_table(DEFAULT_HASH_MEGABYTES)
        {
            out.say(Reply::Remark(format!("searching without a table: {cause}")));
        }
    }

    fn new_game(&mut self, variant: Variant) {
        self.game.restart(variant);
        self.searcher.lock().clear();
    }

    fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        match setting {
            Setting::Variant(variant) => self.new_game(variant),
            Setting::HashMegabytes(size) => {
                let resized = self.searcher.lock().resize_table(size);
                resized.map_err(|cause| Refusal::Resource("Hash", cause))?;
                self.table_is_due = false;
            }
            Setting::ClearHash => self.searcher.lock().clear(),
            Setting::Threads(count) => {
                let started = self.searcher.lock().set_threads(count);
                started.map_err(|cause| Refusal::Resource("Threads", cause))?;
            }
            Setting::MultiPv(count) => self.settings.multi_pv = count,
            Setting::Overhead(time) => self.overhead = time,
            Setting::Skill(level) => self.settings.skill = level,
            Setting::Seed(seed) => {
                self.game.seed(seed);
                self.searcher.lock().seed(seed);
            }
            Setting::Objective(objective) => self.settings.objective = objective,
            Setting::Opponents(opponents) => self.settings.opponents = opponents,
            Setting::Selective(on) => self.settings.selective = on,
            Setting::Evaluator(kind) => self.settings.evaluation.kind = kind,
            Setting::EvalFile(path) => {
                let loaded = self.settings.evaluation.load_net(path.as_deref().map(Path::new));
                loaded
                    .map_err(|cause| Refusal::Net(Quoted::new(&path.unwrap_or_default()), cause))?;
            }
        }
        Ok(())
    }

    fn go(&mut self, go: &Go, out: &mut Output) -> Result<Job, Refusal> {
        // The client's clock is running, so set-up that it did not wait for counts as thinking.
        let started = Some(Instant::now());
        let position = self.game.position_to_search()?;
        let thrown = self.game.settle_dice(&go.searchmoves)?;
        out.say_all(thrown.map(|dice| Reply::Roll(dice.faces())));
        if self.debug {
            let dice = self.game.dice().map_or("-".to_owned(), |dice| dice.to_string());
            out.say(Reply::Remark(format!("debug searching {position} dice {dice}")));
        }
        self.prepare(out);
        let turns = go.searchmoves.iter().map(|played| played.turn).collect();
        Ok(Job::Think(Box::new(Think {
            searcher: self.searcher.clone(),
            position,
            roll: Roll::of(self.game.dice()),
            settings: self.settings.clone(),
            limits: Limits { turns, started, ..limits::of(go, position.seat(), self.overhead) },
            infinite: go.infinite,
        })))
    }
}
