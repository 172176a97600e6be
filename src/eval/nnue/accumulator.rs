//! Running a net, with the first layer updated from another position.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::cache::Cache;
use super::features::{Active, Between, Change, Features, Listed};
use super::layers::{self, Pairs, ROW_VECTORS, Row};
use super::moves::for_each_move;
use super::recent::{Recent, Sums};
use super::shape::MOST_BLOCKS;
use super::simd::{Kernel, Simd, SimdPath};
use super::{Nets, Network, byte_rows, outputs};
use crate::eval::{Calibration, Evaluator, Forecast, Prior, Priors};
use crate::game::{Bitboard, MOST_MOVES, Position, Variant};

/// What an evaluation works in.
struct Scratch {
    lists: [Active; 2],
    /// Those of the last position.
    pairs: [Pairs; MOST_BLOCKS],
}

/// A variant, with its network and its calibration.
type Judge = (Variant, Arc<Network>, Calibration);

pub struct Nnue {
    nets: Nets,
    path: SimdPath,
    /// What the rest is for.
    judge: Option<Judge>,
    /// By mover, as each sees the board turned another way.
    recent: [Option<Box<Recent>>; 4],
    scratch: Scratch,
    /// None until a policy is asked for.
    cache: Option<Cache>,
    /// Whether the cache answered the last `estimate`, so that its siblings have no accumulator to start from yet.
    lacks_base: bool,
}

impl Nnue {
    pub fn new(nets: Nets, path: SimdPath) -> Self {
        let scratch = Scratch { lists: [Active::EMPTY; 2], pairs: Zeroable::zeroed() };
        Self {
            nets,
            path,
            judge: None,
            recent: Default::default(),
            scratch,
            cache: None,
            lacks_base: false,
        }
    }

    #[inline(always)]
    fn prepare(&mut self, variant: Variant) -> &Judge {
        self.judge.take_if(|(old, ..)| *old != variant);
        self.judge.get_or_insert_with(|| {
            self.recent = Default::default();
            self.cache = None;
            (variant, self.nets.network(variant).clone(), self.nets.calibration(variant))
        })
    }

    /// With `keep`, later positions are updated from this one.
    fn evaluate(&mut self, position: &Position, keep: bool) -> Forecast {
        self.prepare(position.variant());
        let keep = keep || self.lacks_base;
        let known = self.cache.as_ref().and_then(|cache| cache.get(position.key()));
        self.lacks_base = keep && known.is_some();
        if let Some(forecast) = known {
            return forecast;
        }
        let &(_, ref network, calibration) =
            self.judge.as_ref().expect("it has just been prepared");
        let recent = &mut self.recent[position.seat().index()];
        let scratch = &mut self.scratch;
        let forecast =
            self.path.run(Inference { network, calibration, recent, scratch, position, keep });
        if let Some(cache) = &mut self.cache {
            cache.insert(position.key(), forecast, &self.scratch.pairs);
        }
        forecast
    }
}

impl Evaluator for Nnue {
    fn estimate(&mut self, position: &Position) -> Forecast {
        self.evaluate(position, true)
    }

    fn estimate_sibling(&mut self, position: &Position) -> Forecast {
        self.evaluate(position, false)
    }

    fn policy(&mut self, position: &Position, priors: &mut Priors) -> Option<Forecast> {
        let shape = self.prepare(position.variant()).1.shape;
        if !shape.has_policy {
            return None;
        }
        self.cache.get_or_insert_with(|| Cache::new(shape.blocks));
        let forecast = self.estimate(position);
        let pairs = self.cache.as_ref()?.pairs(position.key());
        let (_, network, _) = self.judge.as_ref()?;
        self.path.run(Logits { network, pairs, position, priors }).map(|()| forecast)
    }
}

struct Inference<'a> {
    network: &'a Network,
    calibration: Calibration,
    recent: &'a mut Option<Box<Recent>>,
    scratch: &'a mut Scratch,
    position: &'a Position,
    keep: bool,
}

impl Kernel for Inference<'_> {
    type Output = Forecast;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Forecast {
        let Self { network, calibration, recent, scratch, position, keep } = self;
        let Scratch { lists, pairs } = scratch;
        let features = Features::of(simd, position, network.shape.features);
        let occupied = position.board().occupied();
        let recent = match recent {
            Some(recent) => recent,
            None => {
                recent.insert(first_position(simd, network, &features, occupied, &mut lists[0]))
            }
        };
        // The searches with dice go on from their last position, so no other is much nearer.
        let (from, to) = match keep && !position.rules().has_dice() {
            true => (recent.nearest(occupied), Some(recent.make_room(occupied))),
            false => (recent.latest(), keep.then_some(recent.latest())),
        };
        let Recent { features: kept, sums, .. } = &mut **recent;
        let change = Between { old: &kept[from], new: &features };
        let mut update = Update { network, sums, from, to, pairs };
        // If the registers hold all sums, one pass does, and it needs no lists.
        match network.shape.blocks {
            1 if S::REGISTER_VECTORS >= ROW_VECTORS => update.blocks::<S, 1>(simd, change, 0),
            2 if S::REGISTER_VECTORS >= 2 * ROW_VECTORS => update.blocks::<S, 2>(simd, change, 0),
            blocks => {
                let change = Listed::of(simd, change, lists);
                for block in 0..blocks {
                    update.blocks::<S, 1>(simd, change, block);
                }
            }
        }
        if let Some(to) = to {
            kept[to] = features;
        }
        let pairs = &pairs[..network.shape.blocks];
        outputs::forecast(&network.outputs(simd, pairs, position), position, calibration)
    }
}

/// Sums all rows of a mover's first position.
#[inline(always)]
fn first_position<S: Simd>(
    simd: S,
    network: &Network,
    features: &Features,
    occupied: Bitboard,
    active: &mut Active,
) -> Box<Recent> {
    features.list(simd, active);
    let change = Listed { gained: active.as_slice(), lost: &[] };
    let mut sums = [Row::ZERO; MOST_BLOCKS];
    for (sum, rows) in sums.iter_mut().zip(network.blocks()) {
        [*sum] = layers::updated(simd, &[Row::ZERO], change, std::array::from_ref(rows));
    }
    Recent::filled_with(features, &sums, occupied)
}

/// The first layer of a position, from that of another.
struct Update<'a> {
    network: &'a Network,
    sums: &'a mut [Sums],
    from: usize,
    /// Where the sums are kept, if they are.
    to: Option<usize>,
    pairs: &'a mut [Pairs; MOST_BLOCKS],
}

impl Update<'_> {
    /// Works out so many blocks from the `first` on.
    #[inline(always)]
    fn blocks<S: Simd, const COUNT: usize>(&mut self, simd: S, change: impl Change, first: usize) {
        let network = self.network;
        let old = &self.sums[self.from][first..].as_chunks::<COUNT>().0[0];
        let sums = match network.blocks_of_bytes() {
            Some(rows) => byte_rows::updated(simd, old, change, &rows[first..].as_chunks().0[0]),
            None => layers::updated(simd, old, change, &network.blocks()[first..].as_chunks().0[0]),
        };
        for (block, sum) in sums.iter().enumerate() {
            sum.pairs(simd, &mut self.pairs[first + block]);
        }
        if let Some(to) = self.to {
            self.sums[to][first..].as_chunks_mut().0[0] = sums;
        }
    }
}

struct Logits<'a> {
    network: &'a Network,
    pairs: &'a [Pairs],
    position: &'a Position,
    priors: &'a mut Priors,
}

impl Kernel for Logits<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<()> {
        let policy = self.network.policy()?;
        // With all features at hand, the processor fetches the rows of several moves at once.
        let mut moves = ArrayVec::<_, MOST_MOVES>::new();
        for_each_move(
            self.position,
            #[inline(always)]
            |made, features| moves.push((made, features)),
        );
        let weights = policy.weights(simd, self.pairs);
        for &(of, features) in &moves {
            self.priors.push(Prior { of, logit: policy.logit(simd, weights, features) });
        }
        Some(())
    }
}
