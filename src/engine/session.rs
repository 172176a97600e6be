//! What each command does.

use super::configuration::Configuration;
use super::current::CurrentGame;
use super::job::Work;
use super::options::{self, Setting};
use super::output::Output;
use super::pages;
use super::perft::Perft;
use super::refusal::Refusal;
use super::think::figures;
use crate::game::{Roll, Turn};
use crate::platform::Platform;
use crate::protocol::{Command, Go, InputLine, Reply, Status, Verb};

const NAME: &str = concat!("Chaturaji ", env!("CARGO_PKG_VERSION"));
const AUTHOR: &str = "the Chaturaji authors";

pub struct Session {
    game: CurrentGame,
    configuration: Configuration,
    debug: bool,
}

impl Session {
    pub fn new(platform: &'static dyn Platform) -> Self {
        let game = CurrentGame::new(platform.entropy());
        Self { game, configuration: Configuration::new(platform), debug: false }
    }

    pub fn parse(&self, line: &InputLine) -> Result<Command, Refusal> {
        Ok(Command::parse(line.as_ref().map_err(Clone::clone)?, self.game.variant())?)
    }

    /// Carries out a command, or gives the long work that is left of it.
    pub fn execute(&mut self, command: Command, out: &mut Output) -> Result<Option<Work>, Refusal> {
        let game = &mut self.game;
        match command {
            Command::Uci => {
                out.say_all([Reply::Name(NAME.to_owned()), Reply::Author(AUTHOR.to_owned())]);
                out.say_all(options::specs().map(Reply::Option));
                out.say(Reply::UciOk);
            }
            Command::IsReady => self.get_ready(out),
            Command::NewGame => self.set(&Setting::Variant(self.game.variant()))?,
            Command::SetOption { name, value } => {
                self.set(&Setting::parse(&name, value.as_deref())?)?;
            }
            Command::Debug(on) => self.debug = on,
            // These act as soon as they are read, and the controller has seen to them.
            Command::Stop | Command::Quit => {}
            Command::Position { start, turns } => game.set_position(start, &turns)?,
            Command::Roll(dice) => game.set_dice(dice)?,
            Command::Throw => out.say(Reply::Roll(game.throw()?.faces())),
            Command::Play(played) => game.play(played)?,
            Command::PlayBest => game.play_best()?,
            Command::Undo(turns) => game.undo(turns)?,
            Command::Go(go) => return self.go(&go, out).map(Some),
            Command::Perft(depth) => {
                let (position, roll) = (game.position_to_search()?, game.roll());
                return Ok(Some(Work::Perft(Box::new(Perft { position, roll, depth }))));
            }
            Command::Legal => out.say(Reply::Legal(game.legal()?)),
            Command::Preview(played) => out.say_all(game.preview(played)?),
            Command::Fen => out.say(Reply::Fen(game.position()?.to_string())),
            Command::Record => out.say(Reply::Record(game.record()?)),
            Command::Status => out.say(Reply::Status(Status::of(game.position()?))),
            Command::Eval => {
                let position = game.position()?;
                let forecast = self.configuration.settings.model.forecast(position);
                out.say(Reply::Eval(figures(forecast, position)));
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

    fn prepare(&mut self, out: &mut Output) {
        if let Err(cause) = self.configuration.prepare(self.game.variant()) {
            out.say(Reply::Remark(format!("searching without a table: {cause}")));
        }
    }

    fn set(&mut self, setting: &Setting) -> Result<(), Refusal> {
        match *setting {
            Setting::Variant(variant) => self.game.restart(variant),
            Setting::Seed(seed) => self.game.seed(self.configuration.seed_for(seed)),
            _ => {}
        }
        self.configuration.set(setting)
    }

    fn go(&mut self, go: &Go, out: &mut Output) -> Result<Work, Refusal> {
        let position = self.game.position_to_search()?;
        let thrown = self.game.settle_dice(&go.searchmoves)?;
        out.say_all(thrown.map(|dice| Reply::Roll(dice.faces())));
        if self.debug {
            let dice = self.game.dice().map_or("-".to_owned(), |dice| dice.to_string());
            out.say(Reply::Remark(format!("debug searching {position} dice {dice}")));
        }
        self.prepare(out);
        Ok(Work::Think(Box::new(self.configuration.think(
            (position, self.game.game()?.history().clone()),
            Roll::of(self.game.dice()),
            go,
        ))))
    }
}
