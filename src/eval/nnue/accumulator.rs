//! Running a net, with the first layer updated from the position before.

use std::sync::Arc;

use super::features::{Active, PieceFeatures, list_threats};
use super::layers::{self, Network, Row, WIDTH};
use super::{Kernel, NETWORKS, Net, SimdPath, network_for};
use crate::eval::{Evaluator, Forecast, Threats};
use crate::game::Position;

/// The pieces inputs of the last position, and the sum of their rows.
struct Accumulator {
    pieces: PieceFeatures,
    sums: Row,
}

pub struct Nnue {
    net: Arc<Net>,
    path: SimdPath,
    /// One for each network and mover, as each mover sees the board turned another way.
    accumulators: [[Option<Accumulator>; 4]; NETWORKS],
}

impl Nnue {
    pub fn new(net: Arc<Net>, path: SimdPath) -> Self {
        Self { net, path, accumulators: Default::default() }
    }
}

impl Evaluator for Nnue {
    fn estimate(&mut self, position: &Position) -> Forecast {
        let index = network_for(position.variant());
        let accumulator = &mut self.accumulators[index][position.seat().index()];
        let (network, sharpness) =
            (&self.net.networks[index], self.net.sharpness(position.variant()));
        self.path.run(Inference { network, sharpness, accumulator, position })
    }
}

struct Inference<'a> {
    network: &'a Network,
    sharpness: f32,
    accumulator: &'a mut Option<Accumulator>,
    position: &'a Position,
}

impl Kernel for Inference<'_> {
    type Output = Forecast;

    #[inline(always)]
    fn run(self) -> Forecast {
        let Self { network, sharpness, accumulator, position } = self;
        let threats = Threats::on(position.board());
        let pieces = PieceFeatures::of(position, &threats);
        let (mut gained, mut lost, mut attacks) = (Active::new(), Active::new(), Active::new());
        list_threats(position, &threats, &mut attacks);
        let old_sums = match accumulator {
            Some(old) => {
                pieces.changes(&old.pieces, position.seat(), &mut gained, &mut lost);
                old.sums
            }
            None => {
                pieces.list(position.seat(), &mut gained);
                Row([0; WIDTH])
            }
        };
        let sums = network.update(old_sums, &gained, &lost);
        *accumulator = Some(Accumulator { pieces, sums });
        let outputs = network.outputs(&network.update(sums, &attacks, &[]));
        layers::forecast(&outputs, position, sharpness)
    }
}
