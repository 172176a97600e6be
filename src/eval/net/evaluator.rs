//! Running a net, with the first layer updated from the position before.

use std::sync::Arc;

use super::inputs::{Active, Steady, list_threats};
use super::layers::{self, Network, Row, WIDTH};
use super::{Kernel, NETWORKS, Net, VectorPath, network_for};
use crate::eval::{Evaluator, Forecast, Threats};
use crate::game::Position;

/// The steady inputs of the last position, and the sum of their rows.
struct Memo {
    steady: Steady,
    sums: Row,
}

pub struct NetEvaluator {
    net: Arc<Net>,
    path: VectorPath,
    /// One for each network and mover, as each mover sees the board turned another way.
    memos: [[Option<Memo>; 4]; NETWORKS],
}

impl NetEvaluator {
    pub fn new(net: Arc<Net>, path: VectorPath) -> Self {
        Self { net, path, memos: Default::default() }
    }
}

impl Evaluator for NetEvaluator {
    fn estimate(&mut self, position: &Position) -> Forecast {
        let index = network_for(position.variant());
        let memo = &mut self.memos[index][position.seat().index()];
        let (network, sharpness) =
            (&self.net.networks[index], self.net.sharpness(position.variant()));
        self.path.run(Estimate { network, sharpness, memo, position })
    }
}

struct Estimate<'a> {
    network: &'a Network,
    sharpness: f32,
    memo: &'a mut Option<Memo>,
    position: &'a Position,
}

impl Kernel for Estimate<'_> {
    type Output = Forecast;

    #[inline(always)]
    fn run(self) -> Forecast {
        let Self { network, sharpness, memo, position } = self;
        let threats = Threats::on(position.board());
        let steady = Steady::of(position, &threats);
        let (mut gained, mut lost, mut attacks) = (Active::new(), Active::new(), Active::new());
        list_threats(position, &threats, &mut attacks);
        let old_sums = match memo {
            Some(old) => {
                steady.changes(&old.steady, position.seat(), &mut gained, &mut lost);
                old.sums
            }
            None => {
                steady.list(position.seat(), &mut gained);
                Row([0; WIDTH])
            }
        };
        let sums = network.update(old_sums, &gained, &lost);
        *memo = Some(Memo { steady, sums });
        let outputs = network.outputs(&network.update(sums, &attacks, &[]));
        layers::forecast(&outputs, position, sharpness)
    }
}
