//! What a turn lost against the best one.

use super::reason::{self, Reason, Searched};
use crate::eval::{Forecast, Model};
use crate::game::{History, Played, Position, Roll, Turn, Variant};
use crate::params::Algorithm;
use crate::profile::Profile;
use crate::search::{Limits, Line, Monitor, OnePly, Searcher, Settings, Stop};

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
    /// Whether both turns were judged by perfect play.
    pub is_exact: bool,
}

/// A judgement, with the lines of the played turn and of the best.
struct Comparison {
    verdict: Judgement,
    lines: [Line; 2],
    has_one_answer: bool,
}

/// Judges turns on the caller's thread. A verdict does not depend on those before it.
pub struct Judge {
    searcher: Searcher,
    settings: Settings,
    depth: Option<u32>,
    /// That of the position being judged.
    history: History,
}

impl Judge {
    pub fn new(model: &Model, depth: Option<u32>) -> Self {
        let searcher = Searcher::with_table(TABLE_MEGABYTES);
        Self {
            searcher,
            settings: Settings::new(model.clone()),
            depth,
            history: History::default(),
        }
    }

    pub fn set_depth(&mut self, depth: u32) {
        self.depth = Some(depth);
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
        Some(self.compare(position, history, played, stop)?.verdict)
    }

    /// The same, and for a turn that gets a class, the reason.
    pub fn explain(
        &mut self,
        (position, history): (&Position, &History),
        played: Played,
        one_ply: &mut OnePly,
        stop: Stop,
    ) -> Option<(Judgement, Option<Reason>)> {
        let Comparison { verdict, mut lines, has_one_answer } =
            self.compare(position, history, played, stop)?;
        // The search may have the same moves in the other order.
        lines[0].turns[0] = played.turn;
        let [played, best] =
            lines.each_ref().map(|it| Searched { turns: &it.turns, forecast: it.forecast });
        Some((
            verdict,
            verdict.class.map(|_| {
                reason::explain(one_ply, (position, history), &played, &best, has_one_answer)
            }),
        ))
    }

    fn compare(
        &mut self,
        position: &Position,
        history: &History,
        played: Played,
        stop: Stop,
    ) -> Option<Comparison> {
        self.begin(history);
        let mut kindest: Option<Comparison> = None;
        for &(roll, _) in position.rules().rolls {
            let thrown = played.dice.is_none_or(|dice| dice.roll() == roll);
            if thrown && position.play(roll, played.turn).is_ok() {
                let found = self.compare_under(position, roll, played.turn, stop)?;
                let blame = |it: &Comparison| (it.verdict.loss, !it.verdict.forced);
                kindest = kindest.filter(|old| blame(old) <= blame(&found)).or(Some(found));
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

    /// The forecast before the throw, if the position is solved.
    pub fn exact_forecast(&mut self, position: &Position, stop: Stop) -> Option<Forecast> {
        self.begin(&History::default());
        position.rules().rolls.iter().try_fold(Forecast::default(), |mean, &(roll, chance)| {
            let line = self.search(position, roll, &[], 1, stop)?.pop()?;
            line.is_exact.then(|| mean.plus(chance, &line.forecast))
        })
    }

    fn begin(&mut self, history: &History) {
        self.searcher.clear();
        self.history.clone_from(history);
    }

    fn compare_under(
        &mut self,
        position: &Position,
        roll: Roll,
        played: Turn,
        stop: Stop,
    ) -> Option<Comparison> {
        let reached = position.after(played);
        let is_played = |line: &&Line| position.after(line.turns[0]) == reached;
        let mut lines = self.search(position, roll, &[], 2, stop)?;
        let merit = |forecast: &Forecast| forecast.merit(position.rules(), position.seat());
        let least = Class::Inaccuracy.threshold(position.variant());
        let is_clear =
            lines.get(1).is_some_and(|it| merit(&lines[0].forecast) - merit(&it.forecast) >= least);
        let forced = lines.len() == 1 && played != Turn::RESIGN;
        if !lines.iter().any(|line| is_played(&line)) {
            // The search may have dropped the played turn early. It must be seen as deep as the best.
            if self.settings.algorithm(position.variant()) == Algorithm::Mcts {
                // The Monte Carlo search would go on from its tree, which is larger for the best.
                self.searcher.clear();
            }
            lines = self.search(position, roll, &[lines[0].turns[0], played], 2, stop)?;
        }
        let top = &lines[0];
        let own @ &Line { forecast, is_exact, .. } = lines.iter().find(is_played)?;
        let loss = (merit(&top.forecast) - merit(&forecast)).max(0.0);
        let class =
            Class::ALL.into_iter().rfind(|class| loss >= class.threshold(position.variant()));
        let best = if loss > 0.0 { top.turns[0] } else { played };
        let is_exact = is_exact && top.is_exact;
        let verdict = Judgement { best, loss, class, forced, forecast, is_exact };
        Some(Comparison { verdict, lines: [own.clone(), top.clone()], has_one_answer: is_clear })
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
