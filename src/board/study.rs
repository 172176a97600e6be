//! Work on threads of the board's own: the review of the game, the verdict on a turn that is tried
//! again, and rollouts. Like the crew's, each piece is dropped once it no longer fits the table.

use std::thread;

use super::action::Refusal;
use super::bulletin::{Bell, Bulletin, Reporter};
use super::sheet::Sheet;
use super::table::Table;
use crate::analysis::{Critic, Plan, Review, Reviewer, Rollout, Verdict, all_cores, roll_out};
use crate::game::{Game, Played, Turn};

/// For each turn of a rollout.
pub const ROLLOUT_GAMES: u32 = 1000;

pub struct Reviewing {
    /// The game as it stood; it may have gone on since.
    pub game: Game,
    pub bulletin: Bulletin<ReviewProgress>,
}

#[derive(Default)]
pub struct ReviewProgress {
    pub turns_done: usize,
    pub review: Option<Review>,
}

/// A turn of the game that is tried again in analysis, with the engine's advice held back.
pub struct Retry {
    pub ply: usize,
    pub attempt: Option<(Played, Bulletin<Option<Verdict>>)>,
}

#[derive(Default)]
pub struct RolloutProgress {
    pub rollout: Option<Rollout>,
    pub finished: bool,
}

pub struct Study {
    pub review: Option<Reviewing>,
    pub retry: Option<Retry>,
    pub rollout: Option<Bulletin<RolloutProgress>>,
    bell: Bell,
}

fn spawn<T: Default + Send + 'static>(
    bell: &Bell,
    work: impl FnOnce(&Reporter<T>) + Send + 'static,
) -> Result<Bulletin<T>, Refusal> {
    let (bulletin, reporter) = Bulletin::new(T::default(), bell);
    thread::Builder::new().spawn(move || work(&reporter)).map_err(Refusal::NoThread)?;
    Ok(bulletin)
}

impl Study {
    pub fn new(bell: Bell) -> Self {
        Self { review: None, retry: None, rollout: None, bell }
    }

    pub fn start_review(&mut self, game: &Game) -> Result<(), Refusal> {
        if game.turns().is_empty() {
            return Err(Refusal::NothingToReview);
        }
        let copy = game.clone();
        let bulletin = spawn(&self.bell, move |reporter: &Reporter<ReviewProgress>| {
            let mut progress = |done| reporter.update(|progress| progress.turns_done = done);
            let stop = || reporter.stop.is_raised();
            let review = Reviewer::new(None, all_cores()).review(&copy, &stop, &mut progress);
            reporter.update(|progress| progress.review = review);
        })?;
        self.review = Some(Reviewing { game: game.clone(), bulletin });
        Ok(())
    }

    /// Rolls out the advised turns, and the one that was played here with these dice.
    pub fn start_rollout(&mut self, sheet: &Sheet, advised: Vec<Turn>) -> Result<(), Refusal> {
        let position = *sheet.position();
        let played = sheet.turns().get(sheet.ply()).filter(|played| played.dice == sheet.dice());
        let played = played.map(|it| it.turn).filter(|turn| sheet.completions().contains(turn));
        let mut turns = Vec::new();
        for turn in advised.into_iter().chain(played) {
            if turns.iter().all(|&known| position.after(known) != position.after(turn)) {
                turns.push(turn);
            }
        }
        if turns.is_empty() {
            return Err(Refusal::NothingToRollOut);
        }
        self.rollout = Some(spawn(&self.bell, move |reporter: &Reporter<RolloutProgress>| {
            let plan = Plan { games: ROLLOUT_GAMES, horizon: None, seed: 1, threads: all_cores() };
            let mut progress = |so_far: &Rollout| {
                reporter.update(|progress| progress.rollout = Some(so_far.clone()));
            };
            roll_out(&position, &turns, &plan, &|| reporter.stop.is_raised(), &mut progress);
            reporter.update(|progress| progress.finished = true);
        })?);
        Ok(())
    }

    /// Stops a rollout that is running, and closes one that is not.
    pub fn end_rollout(&mut self) {
        self.rollout.take_if(|bulletin| bulletin.read().finished);
        self.rollout.iter().for_each(Bulletin::stop);
    }

    /// Whether the engine's analysis must keep out of the way.
    pub fn replaces_analysis(&self) -> bool {
        self.retry.is_some() || self.rollout.is_some()
    }

    /// Follows a change of the table.
    pub fn follow(&mut self, table: &Table) {
        let game = &table.game.record().game;
        self.review.take_if(|Reviewing { game: reviewed, .. }| {
            reviewed.start() != game.start() || !game.turns().starts_with(reviewed.turns())
        });
        self.rollout = None;
        let sheet = table.analysis.as_ref().map(|analysis| &analysis.sheet);
        self.retry = self.retry.take().zip(sheet).and_then(|(it, sheet)| self.judge(it, sheet));
    }

    /// Judges the turn just played. Going anywhere else ends the retry.
    fn judge(&self, Retry { ply, attempt }: Retry, sheet: &Sheet) -> Option<Retry> {
        if sheet.ply().checked_sub(1) != Some(ply) {
            return (sheet.ply() == ply).then_some(Retry { ply, attempt: None });
        }
        let (position, played) = sheet.record().game.replay().nth(ply)?;
        let attempt = attempt.filter(|(judged, _)| *judged == played).or_else(|| {
            let bulletin = spawn(&self.bell, move |reporter: &Reporter<Option<Verdict>>| {
                let found =
                    Critic::new(None).judge(&position, played, &|| reporter.stop.is_raised());
                reporter.update(|verdict| *verdict = found);
            });
            Some((played, bulletin.ok()?))
        });
        Some(Retry { ply, attempt: Some(attempt?) })
    }
}
