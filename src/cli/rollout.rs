//! `chaturaji rollout`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::error::{Error, Misuse};
use super::search_flags::SearchFlags;
use super::terminal::{progress_bar, show, unless_partial, warn_of};
use crate::analysis::{Judge, Rollout, RolloutSettings, Scrutiny, roll_out};
use crate::eval::Model;
use crate::game::{History, Position, Roll, Turn, Variant};
use crate::host::output::{Content, Guard};
use crate::host::{files, interrupt};
use crate::notation::{
    TurnError, is_site_move, parse_dice, parse_fen, parse_site_turn, variant_of,
};
use crate::record::Record;
use crate::render::{Decision, RolloutReport};
use crate::search::Stop;

/// The most turns that one rollout compares.
const MOST_TRIALS: usize = 64;
const DEFAULT_TOP: u8 = 4;

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    chaturaji rollout --roll 35              the best first turns for a 3 and a 5\n  \
    chaturaji rollout game.pgn --turn 37     the 37th turn of a game, against the best ones\n  \
    chaturaji rollout --playouts 2000        what each seat is worth at the start")]
pub struct RolloutArgs {
    /// Game records to take the position from [default: the start, or --fen]
    #[arg(conflicts_with_all = ["fen", "variant"])]
    file: Option<PathBuf>,
    /// Which game of FILE [default: 1]
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Which turn of that game, as `review` numbers them [default: the next to be played]
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u32).range(1..))]
    turn: Option<u32>,
    /// The position, as a FEN or a FEN4, in quotes
    #[arg(long)]
    fen: Option<String>,
    /// chaturaji, cubic, diceless or modern [default: chaturaji]
    #[arg(long)]
    variant: Option<Variant>,
    /// The dice, as in 35; with none known, the position is played out from before its throw
    #[arg(long, value_name = "DICE", value_parser = two_faces)]
    roll: Option<String>,
    /// Play out the best N turns of a search [default: 4, or none with --try]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MOST_TRIALS as i64))]
    top: Option<u8>,
    /// Play out these turns
    #[arg(long = "try", value_name = "TURN", num_args = 1.., value_parser = some_turn)]
    tries: Vec<String>,
    /// Games to play after each turn
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = value_parser!(u32).range(2..))]
    playouts: u32,
    /// Cut each game off after N more turns, and take the forecast there [default: play to the end]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    horizon: Option<u32>,
    /// The seed of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    srand: u64,
    /// Also write the result as JSON; - prints only that
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

/// The second word of `--roll 3 5` would be taken for a file.
fn two_faces(text: &str) -> Result<String, &'static str> {
    if text.len() < 2 { Err("expected both dice in one word, as in 35") } else { Ok(text.into()) }
}

/// A turn in our notation or in that of chess.com, which only the position can check.
fn some_turn(text: &str) -> Result<String, TurnError> {
    if is_site_move(text) { Ok(text.into()) } else { text.parse::<Turn>().map(|_| text.into()) }
}

impl RolloutArgs {
    pub fn run(&self) -> Result<(), Error> {
        // clap lets these pass beside a flag that rules FILE out.
        if self.file.is_none() && self.game.or(self.turn).is_some() {
            let flag = if self.turn.is_some() { "--turn" } else { "--game" };
            return Err(Misuse::Missing(flag, "a FILE of records to take the position from").into());
        }
        let decision = self.decision()?;
        let mut guard = Guard::new(self.file.iter().chain(&self.search.net.path));
        let json = guard.draft(self.json.as_deref(), Content::Json)?;
        let interrupt = interrupt::catch();
        let stop = || interrupt.is_raised();
        let model = self.search.net.model_for(decision.position.variant())?;
        let turns = self.turns(&decision, &model, &stop)?;
        let games = self.playouts;
        let pool = self.search.pool()?;
        let settings = RolloutSettings { model, games, horizon: self.horizon, seed: self.srand };
        let bar = progress_bar("{wide_bar} {pos}/{len} playouts, {eta} left", 0, games.into());
        let progress = &mut |so_far: &Rollout| bar.set_position(so_far.games.into());
        let rollout = roll_out(
            &decision.position,
            &decision.history,
            &turns,
            &settings,
            &pool,
            &stop,
            progress,
        );
        bar.finish_and_clear();
        if rollout.games > 0 {
            let report =
                RolloutReport { decision: &decision, settings: &settings, rollout: &rollout };
            let shown = if guard.has_stdout() { Ok(true) } else { show(&report) };
            let json = unless_partial(json, rollout.games < games);
            json.map_or(Ok(()), |json| json.finish_with(format!("{:#}\n", report.json())))?;
            shown?;
        }
        match rollout.games {
            0 => Err(Error::InterruptedEarly),
            played if played < games => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }

    fn decision(&self) -> Result<Decision, Error> {
        let variant = self
            .variant
            .unwrap_or(variant_of(self.fen.as_deref().unwrap_or_default(), Variant::default()));
        let fresh =
            |position| Decision { position, history: History::default(), dice: None, played: None };
        let mut decision = match (&self.file, &self.fen) {
            (Some(path), _) => in_record(&record(path, self.game.unwrap_or(1))?, self.turn)?,
            (None, Some(fen)) => fresh(parse_fen(fen, variant).map_err(Misuse::Fen)?),
            (None, None) => fresh(Position::start(variant)),
        };
        let position = decision.position;
        if position.is_over() {
            return Err(Error::GameOver);
        }
        if let Some(text) = &self.roll {
            decision.dice = Some(parse_dice(text, position.variant()).map_err(Misuse::Roll)?);
        }
        let roll = Roll::of(decision.dice);
        decision.played = decision.played.filter(|&turn| position.play(roll, turn).is_ok());
        Ok(decision)
    }

    /// The turns to play out, each to a position of its own. There are none before the throw.
    fn turns(&self, decision: &Decision, model: &Model, stop: Stop) -> Result<Vec<Turn>, Error> {
        let position = &decision.position;
        let roll = Roll::of(decision.dice);
        if position.rules().has_dice() && decision.dice.is_none() {
            let compares =
                decision.played.is_some() || self.top.is_some() || !self.tries.is_empty();
            return match self.search.depth {
                _ if compares => Err(Misuse::NoRoll.into()),
                Some(_) => Err(Misuse::Missing(
                    "--depth",
                    "--roll: it sets the search for turns to compare, and not the playouts",
                )
                .into()),
                None => Ok(Vec::new()),
            };
        }
        if self.search.depth.is_some() && self.top.is_none() && !self.tries.is_empty() {
            return Err(Misuse::Missing(
                "--depth",
                "--top beside --try: it sets the search for turns to compare, and not the playouts",
            )
            .into());
        }
        let mut turns = Vec::from_iter(decision.played);
        for word in &self.tries {
            let turn = match position.variant() == Variant::Modern && is_site_move(word) {
                true => parse_site_turn(word, position).map_err(Misuse::Site)?,
                false => word.parse().map_err(Misuse::Try)?,
            };
            position.play(roll, turn).map_err(|cause| Misuse::Illegal(turn, cause))?;
            turns.push(turn);
        }
        if let Some(top) = self.top.or(self.tries.is_empty().then_some(DEFAULT_TOP)) {
            let mut judge = Judge::new(model, Scrutiny::of(self.search.depth));
            let best = judge.top_lines((position, &decision.history), roll, &[], top.into(), stop);
            turns.extend(best.ok_or(Error::InterruptedEarly)?.iter().map(|line| line.turns[0]));
        }
        let mut reached = HashSet::new();
        turns.retain(|&turn| reached.insert(position.after(turn).key()));
        match turns.len() {
            count if count > MOST_TRIALS => {
                Err(Misuse::ManyTrials { count, most: MOST_TRIALS }.into())
            }
            _ => Ok(turns),
        }
    }
}

fn in_record(record: &Record, turn: Option<u32>) -> Result<Decision, Misuse> {
    let game = &record.game;
    let count = game.turns().len();
    let index = turn.map_or(count, |turn| turn as usize - 1);
    let history = History::of(game.replay().take(index).map(|(earlier, _)| earlier));
    match (game.replay().nth(index), turn) {
        (Some((position, played)), _) => {
            Ok(Decision { position, history, dice: played.dice, played: Some(played.turn) })
        }
        (None, Some(turn)) if index > count => Err(Misuse::NoSuchTurn(turn, count)),
        (None, _) => {
            Ok(Decision { position: *game.position(), history, dice: record.pending, played: None })
        }
    }
}

/// The game with this number, counted from 1.
fn record(path: &Path, number: u32) -> Result<Record, Error> {
    let mut games = files::records(path)?;
    let skipped = games.by_ref().take(number as usize - 1).count();
    let found = games.next().inspect(|_| warn_of(&games));
    match found {
        Some(record) => Ok(record?),
        None if skipped == 0 => Err(Error::NoGames(files::input_name(path))),
        None => Err(Misuse::NoSuchGame(number, skipped).into()),
    }
}
