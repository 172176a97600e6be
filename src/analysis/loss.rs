//! What a turn lost against the best one.

use crate::eval::Forecast;
use crate::game::{Played, Position, Roll, Turn};
use crate::profile::{Algorithm, Profile};
use crate::search::{Limits, Line, Monitor, Searcher, Settings, Stop};

/// Enough to remember the best turn's tree while the played one is searched.
const TABLE_MEGABYTES: usize = 2;

/// How bad a loss is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Class {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// As chess annotators write it.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The least loss of this class, in points of lead. `docs/review.md` has the games behind them.
    pub fn threshold(self) -> f32 {
        [0.5, 1.0, 2.5][self as usize]
    }

    fn of(loss: f32) -> Option<Self> {
        Self::ALL.into_iter().rfind(|class| loss >= class.threshold())
    }
}

/// A turn set against the best one, both by the same search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// The played turn itself, if no other is better.
    pub best: Turn,
    /// In points of the mover's lead; never negative.
    pub loss: f32,
    /// Whether every legal turn leads to the same position.
    pub forced: bool,
    /// After the played turn.
    pub forecast: Forecast,
}

impl Judgement {
    pub fn class(&self) -> Option<Class> {
        Class::of(self.loss)
    }
}

/// Judges turns on the caller's thread. A verdict does not depend on those before it.
pub struct Critic {
    searcher: Searcher,
    settings: Settings,
    depth: Option<u32>,
}

impl Critic {
    pub fn new(depth: Option<u32>) -> Self {
        let mut searcher = Searcher::new();
        if let Err(error) = searcher.resize_table(TABLE_MEGABYTES) {
            log::warn!("judging without a table: {error}");
        }
        Self { searcher, settings: Settings::default(), depth }
    }

    /// How many turns deep it searches in this game.
    pub fn depth(&self, position: &Position) -> u32 {
        self.depth.unwrap_or(Profile::of(position.variant()).review_depth)
    }

    /// `None` if the turn is illegal or `stop` says so. A turn without its dice gets the benefit
    /// of the doubt: the roll under which it loses least, of those that allow it.
    pub fn judge(&mut self, position: &Position, played: Played, stop: Stop) -> Option<Judgement> {
        self.searcher.clear();
        let mut kindest: Option<Judgement> = None;
        for &(roll, _) in position.rules().rolls {
            let thrown = played.dice.is_none_or(|dice| dice.roll() == roll);
            if thrown && position.play(roll, played.turn).is_ok() {
                let verdict = self.judge_under(position, roll, played.turn, stop)?;
                let blame = |verdict: &Judgement| (verdict.loss, !verdict.forced);
                kindest = kindest.filter(|old| blame(old) <= blame(&verdict)).or(Some(verdict));
            }
        }
        kindest
    }

    /// The best `count` turns that lead to different positions, best first.
    pub fn top_turns(
        &mut self,
        position: &Position,
        roll: Roll,
        count: usize,
        stop: Stop,
    ) -> Option<Vec<Turn>> {
        self.searcher.clear();
        let lines = self.search(position, roll, &[], count, stop)?;
        Some(lines.iter().map(|line| line.turns[0]).collect())
    }

    fn judge_under(
        &mut self,
        position: &Position,
        roll: Roll,
        played: Turn,
        stop: Stop,
    ) -> Option<Judgement> {
        let reached = position.after(played);
        let is_played = |line: &&Line| position.after(line.turns[0]) == reached;
        let mut lines = self.search(position, roll, &[], 2, stop)?;
        let forced = lines.len() == 1;
        if !lines.iter().any(|line| is_played(&line)) {
            // The search may have dropped the played turn early. It must be seen as deep as the best.
            if self.settings.algorithm(position.variant()) == Algorithm::Mcts {
                // The Monte Carlo search would go on from its tree, which is larger for the best.
                self.searcher.clear();
            }
            lines = self.search(position, roll, &[lines[0].turns[0], played], 2, stop)?;
        }
        let (top, forecast) = (&lines[0], lines.iter().find(is_played)?.forecast);
        let loss = (top.forecast.lead(position.seat()) - forecast.lead(position.seat())).max(0.0);
        let best = if loss > 0.0 { top.turns[0] } else { played };
        Some(Judgement { best, loss, forced, forecast })
    }

    fn search(
        &mut self,
        position: &Position,
        roll: Roll,
        among: &[Turn],
        count: usize,
        stop: Stop,
    ) -> Option<Vec<Line>> {
        self.settings.multi_pv = count;
        let depth = Some(self.depth(position));
        let limits = Limits { depth, turns: among.to_vec(), ..Limits::default() };
        let outcome =
            self.searcher.search(position, roll, &self.settings, &limits, Monitor::until(stop))?;
        (!stop()).then_some(outcome.report.lines)
    }
}
