//! What an engine has said so far about one turn.

use crate::game::Turn;
use crate::protocol::{Figures, Info, Reply};

/// How many turns analysis asks for, and the most that are kept.
pub const MOST_LINES: usize = 4;
/// The turns of a line that are kept.
const MOST_TURNS: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct AdvisedTurn {
    /// The turn, and the replies that the engine expects, which need not be legal.
    pub turns: Vec<Turn>,
    /// The mover's expected final lead, in points.
    pub lead: Option<f32>,
    pub figures: Option<Figures>,
    pub is_exact: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The turns that may be advised. An engine can name any other, legal or not.
    pub allowed: Vec<Turn>,
    lines: [Option<AdvisedTurn>; MOST_LINES],
    /// The `multipv` of the next line, if it has been announced as exact.
    exact: Option<usize>,
    pub depth: Option<u32>,
    /// The engine's legal answer, once it has finished.
    pub best: Option<Turn>,
}

impl Advice {
    pub fn among(allowed: Vec<Turn>) -> Self {
        Self { allowed, ..Self::default() }
    }

    fn place(&mut self, multipv: usize) -> Option<&mut Option<AdvisedTurn>> {
        self.lines.get_mut(multipv.checked_sub(1)?)
    }

    pub fn hear(&mut self, reply: &Reply) {
        match reply {
            Reply::Info(Info { pv, multipv, depth, score, .. }) => {
                let is_exact = !pv.is_empty() && self.exact.take() == Some(multipv.unwrap_or(1));
                let (Some(&turn), Some(place)) = (pv.first(), self.place(multipv.unwrap_or(1)))
                else {
                    return;
                };
                // The forecast follows on a line of its own; until then the last one stays.
                let figures =
                    place.as_ref().filter(|old| old.turns[0] == turn).and_then(|old| old.figures);
                *place = Some(AdvisedTurn {
                    turns: pv.iter().copied().take(MOST_TURNS).collect(),
                    lead: score.map(|cp| cp as f32 / 100.0),
                    figures,
                    is_exact,
                });
                self.depth = depth.or(self.depth);
            }
            Reply::Forecast { multipv, figures } => {
                if let Some(Some(line)) = self.place(*multipv) {
                    line.figures = Some(*figures);
                }
            }
            Reply::Exact(multipv) => self.exact = Some(*multipv),
            _ => {}
        }
    }

    /// An engine need send no `info`, and then its answer is the only line.
    pub fn finish(&mut self, best: Turn) {
        self.best = Some(best);
        if self.lines[0].as_ref().is_none_or(|line| line.turns[0] != best) {
            self.lines = Default::default();
            self.lines[0] =
                Some(AdvisedTurn { turns: vec![best], lead: None, figures: None, is_exact: false });
        }
    }

    /// The best first.
    pub fn lines(&self) -> impl Iterator<Item = &AdvisedTurn> {
        self.lines.iter().flatten().filter(|line| self.allowed.contains(&line.turns[0]))
    }
}
