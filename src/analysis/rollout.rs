//! Playing turns out many times, with the same dice for each and with luck subtracted.

use super::playout::{Playout, Simulator};
use super::possible_lead;
use crate::eval::Model;
use crate::game::{History, Position, Seat, Turn};
use crate::parallel::{PerThread, Pool};
use crate::search::Stop;
use crate::stats::{Bounded, ONE, Possible, Sample, fixed};

/// The playouts that each thread makes between two reports, without dice and with.
const BATCH: [usize; 2] = [8, 64];

pub struct RolloutSettings {
    pub model: Model,
    /// For each turn.
    pub games: u32,
    /// Cuts each game off after this many more turns, and takes the forecast for its result.
    pub horizon: Option<u32>,
    pub seed: u64,
}

/// What is known after some games.
#[derive(Clone, Debug, PartialEq)]
pub struct Rollout {
    /// For each turn.
    pub games: u32,
    /// Best for the mover first.
    pub trials: Vec<Trial>,
}

/// How the games after one turn ended. The arrays go by [`Seat::index`].
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// `None` if the position itself was played out, from before its throw.
    pub turn: Option<Turn>,
    /// With luck subtracted.
    pub leads: [Bounded; 4],
    /// The chances of first place, with luck subtracted.
    pub wins: [Bounded; 4],
    /// With luck subtracted, where places count.
    pub places: Option<[Bounded; 4]>,
    /// With luck left in.
    pub plain_leads: [Bounded; 4],
    /// What the mover loses against the first trial, in places or else in lead. It is measured deal by deal, so
    /// this interval is the one that says whether two turns differ.
    pub loss: Bounded,
}

impl Trial {
    /// Whether it is no further behind the first trial than chance could explain.
    pub fn may_be_best(&self) -> bool {
        !self.loss.is_positive()
    }
}

impl Rollout {
    /// The first turn, and those that cannot be told from it.
    pub fn contenders(&self) -> Vec<Turn> {
        self.trials.iter().filter(|it| it.may_be_best()).filter_map(|it| it.turn).collect()
    }
}

/// Plays out each of `turns`, which must be legal; with no turns, the position itself.
/// The result does not depend on the number of threads.
///
/// `progress` sees the result so far, some times a second. When `stop` says so, that result is
/// returned, which may be of no games at all.
pub fn roll_out(
    position: &Position,
    history: &History,
    turns: &[Turn],
    settings: &RolloutSettings,
    pool: &Pool,
    stop: Stop,
    progress: &mut dyn FnMut(&Rollout),
) -> Rollout {
    let mut tallies: Vec<_> =
        turns.iter().map(|&turn| TrialSums::new(Some(turn), turns.len())).collect();
    tallies.extend(turns.is_empty().then(|| TrialSums::new(None, 1)));
    let start = |tally: &TrialSums| {
        let mut history = history.clone();
        (
            tally.turn.map_or(*position, |turn| history.advance(position, position.after(turn))),
            history,
        )
    };
    let starts: Vec<_> = tallies.iter().map(start).collect();
    let simulators = PerThread::new(pool, || Simulator::new(&settings.model));
    let batch = BATCH[usize::from(position.rules().has_dice())];
    let batch = (batch * pool.threads()).div_ceil(starts.len()) as u32;
    let mut games = 0;
    while games < settings.games {
        let deals = batch.min(settings.games - games);
        let play = |job: usize| {
            let start = &starts[job % starts.len()];
            let deal = games + (job / starts.len()) as u32;
            let horizon = settings.horizon.unwrap_or(u32::MAX);
            let playout =
                (!stop()).then(|| simulators.get().play(start, settings.seed, deal, horizon, stop));
            // A stop may have kept its ending from being solved.
            playout.filter(|_| !stop())
        };
        let jobs = deals as usize * starts.len();
        let Some(playouts) = pool.map(jobs, play) else { break };
        for deal in playouts.chunks(starts.len()) {
            for (tally, playout) in tallies.iter_mut().zip(deal) {
                tally.add(playout, deal, position);
            }
        }
        games += deals;
        progress(&conclude(&tallies, games, position));
    }
    conclude(&tallies, games, position)
}

/// The sums behind a [`Trial`].
struct TrialSums {
    turn: Option<Turn>,
    leads: [Sample; 4],
    wins: [Sample; 4],
    plain_leads: [Sample; 4],
    places: [Sample; 4],
    /// What the mover plays for.
    merit: Sample,
    /// Against each trial, since any of them may turn out best.
    losses: Vec<Sample>,
}

impl TrialSums {
    fn new(turn: Option<Turn>, trials: usize) -> Self {
        let empty = [Sample::default(); 4];
        Self {
            turn,
            leads: empty,
            wins: empty,
            plain_leads: empty,
            places: empty,
            merit: Sample::default(),
            losses: vec![Sample::default(); trials],
        }
    }

    /// Adds its own playout of a deal; `deal` has that of every trial.
    fn add(&mut self, playout: &Playout, deal: &[Playout], root: &Position) {
        let add = |sample: &mut Sample, value: f32| sample.add(fixed(value), 1);
        let adjust = |playout: &Playout| playout.result.plus(-1.0, &playout.luck);
        let adjusted = adjust(playout);
        for seat in Seat::ALL {
            add(&mut self.leads[seat.index()], adjusted.lead(seat));
            add(&mut self.wins[seat.index()], adjusted.wins[seat.index()]);
            add(&mut self.places[seat.index()], adjusted.places[seat.index()]);
            add(&mut self.plain_leads[seat.index()], playout.result.lead(seat));
        }
        let merit = |playout: &Playout| adjust(playout).merit(root.rules(), root.seat());
        add(&mut self.merit, merit(playout));
        for (loss, other) in self.losses.iter_mut().zip(deal) {
            add(loss, merit(other) - merit(playout));
        }
    }

    fn trial(&self, best: usize, root: &Position) -> Trial {
        let means = |samples: [Sample; 4], possible: [Possible; 4]| {
            std::array::from_fn(|seat| samples[seat].mean(ONE).within(possible[seat]))
        };
        let leads = Seat::ALL.map(|seat| possible_lead(root, seat));
        let counts_places = root.rules().counts_places;
        let gap = if counts_places { Possible::PLACE } else { leads[root.seat().index()] }.width();
        Trial {
            turn: self.turn,
            leads: means(self.leads, leads),
            wins: means(self.wins, [Possible::SHARE; 4]),
            places: counts_places.then(|| means(self.places, [Possible::PLACE; 4])),
            plain_leads: means(self.plain_leads, leads),
            loss: self.losses[best].mean(ONE).within(Possible(-gap, gap)),
        }
    }
}

fn conclude(tallies: &[TrialSums], games: u32, root: &Position) -> Rollout {
    let merit = |index: &usize| tallies[*index].merit.mean(ONE).value;
    let mut order: Vec<_> = (0..tallies.len()).collect();
    order.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    Rollout {
        games,
        trials: order.iter().map(|&index| tallies[index].trial(order[0], root)).collect(),
    }
}
