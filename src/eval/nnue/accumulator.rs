//! Running a net, with the first layer updated from another position.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::cache::Cache;
use super::features::{Change, FEATURES, Features, Lists};
use super::layers::{self, Pairs, Sums, Weights};
use super::moves::for_each_move;
use super::recent::Recent;
use super::shape::MOST_BLOCKS;
use super::simd::{Kernel, Simd, SimdPath};
use super::{Nets, Network, outputs};
use crate::eval::{Bounds, Calibration, Evaluator, Forecast, Prior, Priors};
use crate::game::{MOST_MOVES, Position, Variant};

/// What an evaluation works in.
struct Scratch {
    lists: Lists,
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
        let scratch = Scratch { lists: Lists::EMPTY, pairs: Zeroable::zeroed() };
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
        // Nothing waits for these yet, so the processor can work them out while it waits for rows.
        let bounds = Bounds::of(position);
        let recent = match recent {
            Some(recent) => recent,
            None => {
                let sums = layers::sums_of(simd, network.blocks(), lists.all(simd, &features));
                recent.insert(Recent::filled_with(&features, &sums, occupied))
            }
        };
        // The searches with dice go on from their last position, so no other is much nearer.
        let (from, to) = match keep && !position.rules().has_dice() {
            true => (recent.nearest(occupied), Some(recent.make_room(occupied))),
            false => (recent.latest(), keep.then_some(recent.latest())),
        };
        let Recent { features: kept, sums, .. } = &mut **recent;
        let change = lists.between(simd, &kept[from], &features);
        let update = Update { change, sums, from, to, pairs };
        match network.blocks_of_bytes() {
            Some(rows) => update.run(simd, rows),
            None => update.run(simd, network.blocks()),
        }
        if let Some(to) = to {
            kept[to] = features;
        }
        let outputs = network.outputs(simd, &pairs[..network.shape.blocks], position);
        outputs::forecast(&outputs, position, &bounds, calibration)
    }
}

/// The first layer of a position, from that of another.
struct Update<'a> {
    change: Change<'a>,
    sums: &'a mut [Sums],
    from: usize,
    /// Where the sums are kept, if they are.
    to: Option<usize>,
    pairs: &'a mut [Pairs; MOST_BLOCKS],
}

impl Update<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rows: &[[impl Weights; FEATURES]]) {
        let Self { change, sums, from, to, pairs } = self;
        layers::for_each_column(
            simd,
            rows,
            change,
            #[inline(always)]
            |block, column, added| {
                let [left, right] = sums[from][block].column::<S>(column);
                let new = [simd.add(left, added[0]), simd.add(right, added[1])];
                pairs[block].as_chunks_mut().0[column] = layers::products(simd, new);
                if let Some(to) = to {
                    sums[to][block].set_column::<S>(column, new);
                }
            },
        );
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
