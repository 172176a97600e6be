//! The choice of an evaluation.

use std::sync::Arc;

use super::evaluator::Points;
use super::nnue::{Net, Nnue, SimdPath};
use super::{Evaluator, Forecast, Handmade};
use crate::game::{Position, Variant};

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
    /// `None` is the embedded nets.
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
    fn net(&self, variant: Variant) -> Arc<Net> {
        let own = self.net.clone().filter(|net| net.knows_family_of(variant));
        own.unwrap_or_else(|| Net::embedded(variant))
    }

    /// Does now what the first forecast would otherwise have to.
    pub fn prepare(&self, variant: Variant) {
        self.net(variant);
    }

    /// `None` is the embedded net.
    pub fn set_net(&mut self, net: Option<Net>) {
        self.net = net.map(Arc::new);
    }

    pub fn evaluator(&self) -> Box<dyn Evaluator> {
        match self.kind {
            EvaluatorKind::Net => Box::new(Nnue::new(self.net.clone(), SimdPath::best())),
            EvaluatorKind::Handmade => Box::new(Handmade),
            EvaluatorKind::Points => Box::new(Points),
        }
    }

    pub fn forecast(&self, position: &Position) -> Forecast {
        self.evaluator().forecast(position)
    }

    /// Tells evaluations apart: the kind, and for a net the checksum of the one for this variant.
    pub fn name(&self, variant: Variant) -> String {
        match self.kind {
            EvaluatorKind::Net => format!("net {:08x}", self.net(variant).checksum()),
            kind => kind.name().to_owned(),
        }
    }
}
