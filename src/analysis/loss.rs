//! What a turn lost against the best one.

use crate::eval::Forecast;
use crate::game::{History, Played, Position, Roll, Turn, Variant};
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

    /// The least loss of this class.
    pub fn threshold(self, variant: Variant) -> f32 {
        Profile::of(variant).loss_classes[self as usize]
    }
}

/// A turn set against the best one, both by the same search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// The played turn itself, if no other is better.
    pub best: Turn,
    /// In places where they count, and else in points of the mover's lead; never negative.
    pub loss: f32,
    pub class: Option<Class>,
    /// Whether every legal turn leads to the same position.
    pub forced: bool,
    /// After the played turn.
    pub forecast: Forecast,
}

/// Judges turns on the caller's thread. A verdict does not depend on those before it.
pub struct Critic {
    searcher: Searcher,
    settings: Settings,
    depth: Option<u32>,
    /// That of the position being judged.
    history: History,
}

impl Critic {
    pub fn new(depth: Option<u32>) -> Self {
        let mut searcher = Searcher::new();
        if let Err(error) = searcher.resize_table(TABLE_MEGABYTES) {
            log::warn!("judging without a table: {error}");
        }
        Self { searcher, settings: Settings::default(), depth, history: History::default() }
    }

    /// How many turns deep it searches in this game.
    pub fn depth(&self, position: &Position) -> u32 {
        self.depth.unwrap_or(Profile::of(position.variant()).review_depth)
    }

    /// `None` if the turn is illegal or `stop` says so. A turn without its dice gets the benefit
    /// of the doubt: the roll under which it loses least, of those that allow it.
    pub fn judge(
        &mut self,
        position: &Position,
        history: &History,
        played: Played,
        stop: Stop,
    ) -> Option<Judgement> {
        self.begin(history);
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

    /// The best `count` turns that lead to different positions, best first: of `among`, or else of all.
    pub fn top_lines(
        &mut self,
        (position, history): (&Position, &History),
        roll: Roll,
        among: &[Turn],
        count: usize,
        stop: Stop,
    ) -> Option<Vec<Line>> {
        self.begin(history);
        self.search(position, roll, among, count, stop)
    }

    fn begin(&mut self, history: &History) {
        self.searcher.clear();
        self.history.clone_from(history);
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
        let forced = lines.len() == 1 && played != Turn::RESIGN;
        if !lines.iter().any(|line| is_played(&line)) {
            // The search may have dropped the played turn early. It must be seen as deep as the best.
            if self.settings.algorithm(position.variant()) == Algorithm::Mcts {
                // The Monte Carlo search would go on from its tree, which is larger for the best.
                self.searcher.clear();
            }
            lines = self.search(position, roll, &[lines[0].turns[0], played], 2, stop)?;
        }
        let (top, forecast) = (&lines[0], lines.iter().find(is_played)?.forecast);
        let merit = |forecast: &Forecast| forecast.merit(position.rules(), position.seat());
        let loss = (merit(&top.forecast) - merit(&forecast)).max(0.0);
        let class =
            Class::ALL.into_iter().rfind(|class| loss >= class.threshold(position.variant()));
        let best = if loss > 0.0 { top.turns[0] } else { played };
        Some(Judgement { best, loss, class, forced, forecast })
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
        let limits = Limits {
            depth,
            turns: among.to_vec(),
            history: self.history.clone(),
            ..Limits::default()
        };
        let outcome =
            self.searcher.search(position, roll, &self.settings, &limits, Monitor::until(stop))?;
        (!stop()).then_some(outcome.report.lines)
    }
}
