//! What a position is worth to each of the four seats.

mod forecast;
mod handmade;
pub mod net;
mod threats;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub use forecast::Forecast;
pub use handmade::Handmade;
pub use net::NetError;
pub use threats::Threats;

use crate::game::Position;
use net::{Net, NetEvaluator};

/// A static judge of positions. It may keep what speeds up the next position, but its answer
/// depends on the position alone.
pub trait Evaluator: Send {
    /// The forecast for an unfinished game. Each seat's points lie between those that it has and
    /// [`Position::most_points`].
    fn estimate(&mut self, position: &Position) -> Forecast;

    fn forecast(&mut self, position: &Position) -> Forecast {
        if position.is_over() { Forecast::settled(position) } else { self.estimate(position) }
    }
}

/// Values a position by the points scored so far.
struct Points;

impl Evaluator for Points {
    fn estimate(&mut self, position: &Position) -> Forecast {
        Forecast::settled(position)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EvaluatorKind {
    #[default]
    Net,
    Handmade,
    Points,
}

impl EvaluatorKind {
    pub const ALL: [Self; 3] = [Self::Net, Self::Handmade, Self::Points];

    pub fn name(self) -> &'static str {
        ["net", "handmade", "points"][self as usize]
    }
}

/// The choice of an evaluator. It is cheap to clone, and each thread makes its own from it.
#[derive(Clone, Default)]
pub struct Evaluation {
    pub kind: EvaluatorKind,
    /// `None` is the embedded net, which is unpacked on first use.
    net: Option<Arc<Net>>,
}

impl From<EvaluatorKind> for Evaluation {
    fn from(kind: EvaluatorKind) -> Self {
        Self { kind, net: None }
    }
}

impl From<Net> for Evaluation {
    fn from(net: Net) -> Self {
        Self { kind: EvaluatorKind::Net, net: Some(Arc::new(net)) }
    }
}

impl Evaluation {
    fn net(&self) -> Arc<Net> {
        self.net.clone().unwrap_or_else(Net::embedded)
    }

    /// Does now what the first forecast would otherwise have to.
    pub fn prepare(&self) {
        self.net();
    }

    /// Changes to the net in a file, or back to the embedded one. A failure changes nothing.
    pub fn load_net(&mut self, path: Option<&Path>) -> Result<(), NetError> {
        self.net = path.map(Net::load).transpose()?.map(Arc::new);
        Ok(())
    }

    pub fn evaluator(&self) -> Box<dyn Evaluator> {
        match self.kind {
            EvaluatorKind::Net => Box::new(NetEvaluator::new(self.net(), net::VectorPath::best())),
            EvaluatorKind::Handmade => Box::new(Handmade),
            EvaluatorKind::Points => Box::new(Points),
        }
    }

    pub fn forecast(&self, position: &Position) -> Forecast {
        self.evaluator().forecast(position)
    }

    /// Tells evaluations apart: the kind, and for a net its checksum.
    pub fn name(&self) -> String {
        match self.kind {
            EvaluatorKind::Net => format!("net {:08x}", self.net().checksum()),
            kind => kind.name().to_owned(),
        }
    }
}
