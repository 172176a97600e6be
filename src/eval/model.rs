//! All that judges a position, as a value.

use std::sync::Arc;

use super::evaluator::Points;
use super::nnue::{Net, Nets, Nnue, SimdPath};
use super::{Evaluator, Forecast, Handmade};
use crate::game::{Position, Variant};
use crate::params::{Overrides, Params};
use crate::profile::Profile;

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

/// The memory that a solver of endings may take, unless it is told otherwise.
pub const SOLVER_MEGABYTES: usize = 64;

/// An evaluation, with the nets and their calibration, the numbers of the search, and the room for solved
/// endings. A host makes one and hands it to whatever judges. It is cheap to clone, and each thread makes its own evaluator from it.
#[derive(Clone)]
pub struct Model {
    pub kind: EvaluatorKind,
    pub nets: Nets,
    pub overrides: Overrides,
    /// For each solver. With 0, no ending is solved.
    pub solver_megabytes: usize,
}

impl From<EvaluatorKind> for Model {
    fn from(kind: EvaluatorKind) -> Self {
        Self { kind, ..Self::embedded() }
    }
}

impl From<Arc<Net>> for Model {
    fn from(net: Arc<Net>) -> Self {
        Self { nets: Nets::with(net), ..Self::embedded() }
    }
}

impl From<Net> for Model {
    fn from(net: Net) -> Self {
        Arc::new(net).into()
    }
}

impl Model {
    /// The nets and the numbers that the program comes with.
    pub fn embedded() -> Self {
        Self {
            kind: EvaluatorKind::Net,
            nets: Nets::EMBEDDED,
            overrides: Overrides::default(),
            solver_megabytes: SOLVER_MEGABYTES,
        }
    }

    /// Does now what the first forecast would otherwise have to.
    pub fn prepare(&self, variant: Variant) {
        self.nets.net(variant);
    }

    /// The other evaluations are yardsticks, and are kept as simple as they say.
    pub fn solves(&self) -> bool {
        self.kind == EvaluatorKind::Net && self.solver_megabytes > 0
    }

    pub fn params(&self, variant: Variant) -> Params {
        self.overrides.applied_to(&Profile::of(variant).params)
    }

    pub fn evaluator(&self) -> Box<dyn Evaluator> {
        match self.kind {
            EvaluatorKind::Net => Box::new(Nnue::new(self.nets.clone(), SimdPath::best())),
            EvaluatorKind::Handmade => Box::new(Handmade),
            EvaluatorKind::Points => Box::new(Points),
        }
    }

    pub fn forecast(&self, position: &Position) -> Forecast {
        self.evaluator().forecast(position)
    }

    /// Whether the two give every position the same forecast, and search alike.
    pub fn is_same(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.overrides == other.overrides
            && self.nets.is_same(&other.nets)
    }

    /// Tells evaluations apart: the kind, and for a net the checksum of the one for this variant.
    pub fn name(&self, variant: Variant) -> String {
        match self.kind {
            EvaluatorKind::Net => format!("net {:08x}", self.nets.net(variant).checksum()),
            kind => kind.name().to_owned(),
        }
    }
}
