//! Playing the games.

use arrayvec::ArrayVec;

use super::solved::lessons;
use crate::endgame::Solver;
use crate::eval::{Calibration, Forecast, Model, exp};
use crate::game::{History, MOST_MOVES, Position, Rng, Roll, Turn};
use crate::search::{Limits, Monitor, OnePly, SearchResult, Searcher, Settings, Stop};

/// One turn in this many is random, so that the net also sees what bad turns lead to.
const EXPLORE_ONE_IN: usize = 40;
/// The temperature, in points, at which turns are drawn by lot. A search tries many turns that the net
/// likes less than its best, so the net must judge those well too.
const TEMPERATURE: f32 = 0.25;
/// A game without dice opens with up to this many random turns.
const MOST_OPENING_TURNS: usize = 12;
/// Until this turn, a searched game without dice draws among the good moves. Many games would else
/// share one line, and the net would learn that by heart.
const VARIED_TURNS: usize = 24;
/// The temperature, in points, of that draw.
const OPENING_TEMPERATURE: f32 = 0.5;
/// Where the rules allow it, one turn in this many resigns, so that the net knows dead kings.
const RESIGN_ONE_IN: usize = 600;
/// With this many quiet turns, or this few pieces, positions are much alike and little is at stake.
const LOW_STAKES_TURNS: u8 = 16;
const LOW_STAKES_PIECES: usize = 6;
/// Such positions fill most of a game, so they get this much less search, temperature and training.
pub(super) const LOW_STAKES_SHARE: usize = 3;
/// The steps of a loss in one point of a search's score.
pub(super) const LOSS_STEPS: f32 = 32.0;

/// What the search found in one position, and the turn that was played there.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub turn: Turn,
    /// The forecast before the throw.
    pub before: Forecast,
    /// The forecast after the turn, unless that was chosen at random.
    pub after: Option<Forecast>,
    /// Where a turn is one move: what each loses against the best, in the order in which the board
    /// lists them.
    pub losses: ArrayVec<u8, MOST_MOVES>,
}

/// A game, played to its end or to a solved position.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchedGame {
    pub start: Position,
    pub findings: Vec<Finding>,
    pub end: Position,
    /// If the end is solved: that position and some like it, each with its true value.
    pub solved: Vec<(Position, Forecast)>,
}

impl SearchedGame {
    pub fn result(&self) -> Forecast {
        self.solved.first().map_or_else(|| Forecast::settled(&self.end), |&(_, value)| value)
    }

    /// The position before each turn.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let advance = |position: &mut Position, finding: &Finding| {
            Some(std::mem::replace(position, position.after(finding.turn)))
        };
        self.findings.iter().scan(self.start, advance)
    }
}

pub(super) fn has_low_stakes(position: &Position) -> bool {
    position.quiet_turns() >= LOW_STAKES_TURNS || position.living().len() <= LOW_STAKES_PIECES
}

/// Plays all four seats. A game does not depend on those before it.
pub struct Player {
    one_ply: OnePly,
    searcher: Searcher,
    solver: Solver,
    settings: Settings,
    nodes: u64,
}

impl Player {
    /// It searches so many nodes for each turn. With none, it looks one turn ahead and draws its turns by
    /// lot, the better ones more often.
    pub fn new(model: &Model, nodes: u64) -> Self {
        // A net learns from its own forecasts, so it would apply a calibration again and again.
        let nets = model.nets.calibrated_as(Calibration::NONE);
        let solver = Solver::new(if model.solves() { model.solver_megabytes } else { 0 });
        // A game ends where its search would begin to solve.
        let model = Model { nets, solver_megabytes: 0, ..model.clone() };
        let searcher = Searcher::with_table(usize::from(nodes > 0));
        Self {
            one_ply: OnePly::new(&model),
            searcher,
            solver,
            settings: Settings::new(model),
            nodes,
        }
    }

    /// Gives the game up as soon as `stop` says so.
    pub fn play(&mut self, start: Position, rng: &mut Rng, stop: Stop<'_>) -> Option<SearchedGame> {
        let variant = start.variant();
        let mut position = start;
        let mut findings = Vec::new();
        let opening =
            if variant.rules().has_dice() { 0 } else { rng.below(MOST_OPENING_TURNS + 1) };
        let mut history = History::default();
        self.searcher.clear();
        while !position.is_over() {
            let solved = lessons(&mut self.solver, &position, self.nodes, rng, stop);
            if !solved.is_empty() {
                return Some(SearchedGame { start, findings, end: position, solved });
            }
            let roll = Roll::of(rng.throw(variant));
            // A look one turn ahead knows of no claim to the win.
            let searches = self.nodes > 0 || position.claim().is_some();
            let mut finding = self.find(&position, roll, &history, searches, stop);
            if stop() {
                return None;
            }
            if !searches {
                let share = if has_low_stakes(&position) { LOW_STAKES_SHARE as f32 } else { 1.0 };
                let (turn, after) = self.one_ply.draw(roll, TEMPERATURE / share, rng);
                (finding.turn, finding.after) = (turn, Some(after));
            } else if !variant.rules().has_dice() && findings.len() < VARIED_TURNS {
                finding.turn = good_move(&position, &finding.losses, rng).unwrap_or(finding.turn);
            }
            if findings.len() < opening || rng.below(EXPLORE_ONE_IN) == 0 {
                let turns = position.legal_turns(roll);
                (finding.turn, finding.after) = (turns[rng.below(turns.len())], None);
            }
            if variant.rules().allows_resigning() && rng.below(RESIGN_ONE_IN) == 0 {
                (finding.turn, finding.after) = (Turn::RESIGN, None);
            }
            position = history.advance(&position, position.after(finding.turn));
            findings.push(finding);
        }
        Some(SearchedGame { start, findings, end: position, solved: Vec::new() })
    }

    fn find(
        &mut self,
        position: &Position,
        roll: Roll,
        history: &History,
        searches: bool,
        stop: Stop<'_>,
    ) -> Finding {
        // The best turn for every roll gives the exact expectation, with none of this throw's luck.
        let (mut luck, mut best) = (Forecast::default(), None);
        if position.rules().has_dice() || !searches {
            for choice in self.one_ply.choices(position) {
                luck = luck.plus(f32::from(choice.roll == roll) - choice.chance, &choice.forecast);
                best = best.or((choice.roll == roll).then_some((choice.turn, choice.forecast)));
            }
        }
        let (turn, after, losses) = match best.filter(|_| !searches) {
            Some((turn, after)) => (turn, after, losses(position, turn, self.one_ply.scores())),
            None => {
                let found = self.search(position, roll, history, stop);
                let losses = losses(position, found.best, found.scores.iter().copied());
                (found.best, found.report.lines[0].forecast, losses)
            }
        };
        let before = after.plus(-1.0, &luck).within_reason(position);
        Finding { turn, before, after: Some(after), losses }
    }

    fn search(
        &mut self,
        position: &Position,
        roll: Roll,
        history: &History,
        stop: Stop<'_>,
    ) -> SearchResult {
        let nodes = self.nodes / if has_low_stakes(position) { LOW_STAKES_SHARE as u64 } else { 1 };
        let limits = Limits { nodes: Some(nodes), history: history.clone(), ..Limits::default() };
        let monitor = Monitor::until(stop);
        let found = self.searcher.search(position, roll, &self.settings, &limits, monitor);
        found.expect("the game is not over")
    }
}

/// Draws a move by lot, the more often the less it loses.
fn good_move(position: &Position, losses: &[u8], rng: &mut Rng) -> Option<Turn> {
    let mut turns = ArrayVec::<_, MOST_MOVES>::new();
    position.begin(Roll::FREE).for_each_move(|made| turns.push(Turn::single(made)));
    let odds = |&loss| exp(-f32::from(loss) / (LOSS_STEPS * OPENING_TEMPERATURE));
    rng.weighted(turns.iter().copied().zip(losses.iter().map(odds)))
}

/// See [`Finding::losses`].
fn losses(
    position: &Position,
    best: Turn,
    scores: impl Iterator<Item = (Turn, f32)> + Clone,
) -> ArrayVec<u8, MOST_MOVES> {
    let score = |turn| scores.clone().find(|(other, _)| *other == turn).map(|(_, score)| score);
    let mut losses = ArrayVec::new();
    if position.rules().moves_per_turn == 1 && best != Turn::RESIGN {
        let top = score(best);
        position.begin(Roll::FREE).for_each_move(|made| {
            let loss = top.zip(score(Turn::single(made))).map_or(0.0, |(top, own)| top - own);
            losses.push((loss * LOSS_STEPS + 0.5) as u8);
        });
    }
    losses
}
