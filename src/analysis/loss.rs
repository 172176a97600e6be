//! What a turn lost against the best one.

use super::effort::Scrutiny;
use super::reason::{self, Reason, Searched};
use crate::eval::{Forecast, Model};
use crate::game::{History, Played, Position, Roll, Turn, Variant};
use crate::params::Algorithm;
use crate::profile::Profile;
use crate::search::{Limits, Line, Monitor, OnePly, Searcher, Settings, Stop};

/// The depth of the searches that go on with the lines of a reason.
const REPLY_DEPTH: u32 = 8;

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

    pub fn named(name: Option<&str>) -> Option<Self> {
        Self::ALL.into_iter().find(|class| Some(class.name()) == name)
    }

    /// As chess annotators write it.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The first moves of `modern` lie so close that their order changes with the depth, and none is an inaccuracy.
    fn of(loss: f32, position: &Position) -> Option<Self> {
        let variant = position.variant();
        let is_first =
            variant == Variant::Modern && position.round() == 1 && position.living().len() == 32;
        let class = Self::ALL.into_iter().rfind(|class| loss >= class.threshold(variant));
        class.filter(|&class| !is_first || class > Self::Inaccuracy)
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
    /// That of the search that gave the verdict.
    pub depth: u32,
    /// Whether the loss is so near the least mistake or blunder that a deeper search may well cross it.
    pub is_close: bool,
    /// After the best turn.
    pub best_forecast: Forecast,
    /// The best of the turns that are neither that nor the played one, if it was searched as deeply.
    pub runner_up: Option<(Turn, Forecast)>,
}

impl Judgement {
    /// Whether it lies within a [`Look`](crate::profile::Look)'s doubt of the least loss of a class.
    fn is_near(&self, class: Class, variant: Variant, doubt: f32) -> bool {
        let gap = (self.loss - class.threshold(variant)).abs();
        !self.forced && !self.is_exact && gap < doubt * Class::Mistake.threshold(variant)
    }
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
    scrutiny: Scrutiny,
    one_ply: OnePly,
    /// That of the position being judged.
    history: History,
}

impl Judge {
    pub fn new(model: &Model, scrutiny: Scrutiny) -> Self {
        Self {
            searcher: Searcher::with_table(scrutiny.table_megabytes()),
            settings: Settings::new(model.clone()),
            scrutiny,
            one_ply: OnePly::new(model),
            history: History::default(),
        }
    }

    pub fn set_scrutiny(&mut self, scrutiny: Scrutiny) {
        self.scrutiny = scrutiny;
    }

    /// What a roll did to each seat's lead.
    pub fn luck(&mut self, position: &Position, roll: Roll) -> [f32; 4] {
        super::luck::of_roll(&mut self.one_ply, position, roll)
    }

    /// The verdict, and for a turn that gets a class, the reason; `None` if the turn is illegal or `stop` says
    /// so. A turn without its dice gets the benefit of the doubt: the roll under which it loses least, of those
    /// that allow it.
    pub fn judge(
        &mut self,
        (position, history): (&Position, &History),
        played: Played,
        stop: Stop,
    ) -> Option<(Judgement, Option<Reason>)> {
        let variant = position.variant();
        let confirms_every_mistake = Profile::of(variant).confirms_every_mistake;
        let mut looks = self.scrutiny.looks(variant).into_iter();
        let Comparison { verdict, mut lines, has_one_answer } = loop {
            let look = looks.next()?;
            self.begin(history);
            let mut found = self.compare(position, played, look.depth, stop)?;
            let [near_mistake, near_blunder] = [Class::Mistake, Class::Blunder]
                .map(|class| found.verdict.is_near(class, variant, look.doubt));
            found.verdict.is_close = near_mistake || near_blunder;
            let is_mistake = found.verdict.class >= Some(Class::Mistake);
            let looks_again = match looks.len() {
                0 => false,
                _ if is_mistake && !found.verdict.is_exact && confirms_every_mistake => true,
                // The last look costs most, and is kept for confirming a mistake or a blunder.
                1 => found.verdict.is_close && is_mistake,
                _ => found.verdict.is_close,
            };
            if !looks_again {
                // A turn is not called a mistake unless a deeper search is likely to agree.
                if is_mistake && near_mistake {
                    found.verdict.class = Some(Class::Inaccuracy);
                }
                break found;
            }
        };
        // The search may have the same moves in the other order.
        lines[0].turns[0] = played.turn;
        let [played, best] =
            lines.each_ref().map(|it| Searched { turns: &it.turns, forecast: it.forecast });
        let Self { searcher, settings, one_ply, .. } = self;
        settings.multi_pv = 1;
        let reply = &mut |position: &Position, history: &History| {
            let depth = Some(REPLY_DEPTH.min(verdict.depth));
            let limits = Limits { depth, history: history.clone(), ..Limits::default() };
            Some(
                searcher
                    .search(position, Roll::FREE, settings, &limits, Monitor::until(stop))?
                    .best,
            )
        };
        let explain = |_| {
            reason::explain(one_ply, reply, (position, history), [&played, &best], has_one_answer)
        };
        let reason = verdict.class.map(explain);
        (!stop()).then_some((verdict, reason))
    }

    fn compare(
        &mut self,
        position: &Position,
        played: Played,
        depth: u32,
        stop: Stop,
    ) -> Option<Comparison> {
        let mut kindest: Option<Comparison> = None;
        for &(roll, _) in position.rules().rolls {
            let thrown = played.dice.is_none_or(|dice| dice.roll() == roll);
            if thrown && position.play(roll, played.turn).is_ok() {
                let found = self.compare_under((position, roll), played.turn, depth, stop)?;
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
        let depth = self.scrutiny.deepest(position.variant());
        self.search((position, roll), among, count, depth, stop)
    }

    /// The forecast before the throw, if the position is solved.
    pub fn exact_forecast(&mut self, position: &Position, stop: Stop) -> Option<Forecast> {
        self.begin(&History::default());
        let usual = Profile::of(position.variant()).analysis_depth;
        let depth = self.scrutiny.looks(position.variant())[0].depth.min(usual);
        position.rules().rolls.iter().try_fold(Forecast::default(), |mean, &(roll, chance)| {
            let line = self.search((position, roll), &[], 1, depth, stop)?.pop()?;
            line.is_exact.then(|| mean.plus(chance, &line.forecast))
        })
    }

    fn begin(&mut self, history: &History) {
        self.searcher.clear();
        self.history.clone_from(history);
    }

    fn compare_under(
        &mut self,
        (position, roll): (&Position, Roll),
        played: Turn,
        depth: u32,
        stop: Stop,
    ) -> Option<Comparison> {
        let reached = position.after(played);
        let is_played = |line: &&Line| position.after(line.turns[0]) == reached;
        let mut lines = self.search((position, roll), &[], 2, depth, stop)?;
        let merit = |forecast: &Forecast| forecast.merit(position.rules(), position.seat());
        let least = Class::Inaccuracy.threshold(position.variant());
        let is_clear =
            lines.get(1).is_some_and(|it| merit(&lines[0].forecast) - merit(&it.forecast) >= least);
        let forced = lines.len() == 1 && played != Turn::RESIGN;
        let favourites = Vec::from_iter(lines.iter().map(|line| (line.turns[0], line.forecast)));
        if !lines.iter().any(|line| is_played(&line)) {
            // The search may have dropped the played turn early. It must be seen as deep as the best.
            if self.settings.algorithm(position.variant()) == Algorithm::Mcts {
                // From an empty table, a turn gets as large a tree alone as it does beside another.
                self.searcher.clear();
                lines.truncate(1);
                lines.extend(self.search((position, roll), &[played], 2, depth, stop)?);
                lines.sort_by(|a, b| merit(&b.forecast).total_cmp(&merit(&a.forecast)));
            } else {
                let both = [lines[0].turns[0], played];
                lines = self.search((position, roll), &both, 2, depth, stop)?;
            }
        }
        let top = &lines[0];
        let own @ &Line { forecast, is_exact, .. } = lines.iter().find(is_played)?;
        let loss = (merit(&top.forecast) - merit(&forecast)).max(0.0);
        let class = Class::of(loss, position);
        let best = if loss > 0.0 { top.turns[0] } else { played };
        let is_exact = is_exact && top.is_exact;
        let is_third = |(turn, forecast): &(Turn, Forecast)| {
            let is_other = ![reached, position.after(best)].contains(&position.after(*turn));
            is_other && merit(forecast) <= merit(&top.forecast)
        };
        let verdict = Judgement {
            best,
            loss,
            class,
            forced,
            forecast,
            is_exact,
            depth,
            is_close: false,
            best_forecast: if loss > 0.0 { top.forecast } else { forecast },
            runner_up: favourites.into_iter().find(is_third),
        };
        Some(Comparison { verdict, lines: [own.clone(), top.clone()], has_one_answer: is_clear })
    }

    fn search(
        &mut self,
        (position, roll): (&Position, Roll),
        among: &[Turn],
        count: usize,
        depth: u32,
        stop: Stop,
    ) -> Option<Vec<Line>> {
        self.settings.multi_pv = count;
        let limits = Limits {
            depth: Some(depth),
            turns: among.to_vec(),
            history: self.history.clone(),
            ..Limits::default()
        };
        let outcome =
            self.searcher.search(position, roll, &self.settings, &limits, Monitor::until(stop))?;
        (!stop()).then_some(outcome.report.lines)
    }
}
