use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::backprop::Loss;
use super::learner::Learner;
use super::weights::Weights;
use super::{Length, Passes, Schedule, TrainingRun, checkpoint};
use crate::eval::nnue::features::{BIAS, FEATURES};
use crate::eval::nnue::layers::Row;
use crate::eval::nnue::shape::Shape;
use crate::eval::nnue::{Net, file};
use crate::eval::{Evaluation, EvaluatorKind};
use crate::game::{Board, Position, Rng, Seat, Setup, Variant};
use crate::host::native::Native;
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::selfplay::{Example, Player, SearchedGame};

const SCHEDULE: Schedule =
    Schedule { length: Length::Passes { passes: 4, blocks: 1 }, seed: 5, rate: 0.004 };

fn games(count: u64) -> Vec<SearchedGame> {
    let mut player = Player::new(&EvaluatorKind::Handmade.into(), 0);
    (0..count).map(|stream| player.play(Variant::Diceless, &mut Rng::seeded(3, stream))).collect()
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    games(4).iter().for_each(|game| game.teach(&mut Rng::seeded(1, 0), &mut examples));
    examples
}

fn first_weights() -> Weights {
    let net = Net::from_bytes(include_bytes!("../../tests/nets/version-1.net")).unwrap();
    Weights::of(&net.network(Variant::Diceless))
}

fn grown() -> Weights {
    first_weights()
        .grown(Shape { blocks: 2, heads: 4, has_policy: true }, &mut ChaCha8Rng::seed_from_u64(1))
}

fn evaluation(learner: &Learner) -> Evaluation {
    Net::from_bytes(&file::encode(&[learner.network()])).unwrap().into()
}

/// Early positions, where the bounds clip no seat's points, with the engine's forecasts for the learner's
/// network as their targets.
fn own_forecasts(learner: &Learner) -> Vec<Example> {
    let (evaluation, mut examples) = (evaluation(learner), examples());
    examples.retain(|example| example.position.round() < 5);
    examples.iter_mut().for_each(|example| example.target = evaluation.forecast(&example.position));
    examples
}

fn measure(learner: &mut Learner, examples: &[Example]) -> Loss {
    learner.measure(&mut examples.iter().collect::<Vec<_>>(), &Pool::default())
}

#[test]
fn the_learner_and_the_engine_agree_also_after_a_network_has_grown() {
    let mut old = Learner::new(first_weights(), 1);
    let examples = own_forecasts(&old);
    for learner in [&mut old, &mut Learner::new(grown(), 1)] {
        assert!(measure(learner, &examples).error().unwrap() < 0.01);
    }
}

#[test]
fn rare_features_are_rounded_coarsely_at_little_cost() {
    let mut learner = Learner::new(first_weights(), 4);
    learner.coarsen_rare_features(&[]);
    let fine = learner.network().rows;
    assert!(fine == first_weights().quantised_rows(|_| 4));

    learner.coarsen_rare_features(&examples());
    let coarse = learner.network().rows;
    let is_coarse = |row: &&Row| row.0.as_flattened().iter().all(|weight| weight % 32 == 0);
    assert!(coarse[BIAS] == fine[BIAS] && coarse.iter().filter(is_coarse).count() > FEATURES / 3);
    let examples = own_forecasts(&learner);
    assert!(measure(&mut learner, &examples).error().unwrap() < 0.1);
}

#[test]
fn a_new_block_is_no_copy_of_the_old_one() {
    let rows = grown().quantised_rows(|_| 1);
    assert!(rows[..FEATURES] == first_weights().quantised_rows(|_| 1));
    assert!(rows[..FEATURES].iter().zip(&rows[FEATURES..]).all(|(old, new)| old != new));
}

/// [`grown`], with its second block given some weight in the head for a full board.
fn joined() -> Weights {
    let mut weights = grown();
    let layer = weights.shape.hidden(3).weights();
    weights.floats[0]
        .copy_within(layer.start..layer.start + layer.len() / 2, layer.start + layer.len() / 2);
    weights.floats[0][layer].iter_mut().for_each(|weight| *weight *= 0.5);
    weights
}

/// A slope with the wrong sign, or in the wrong place, would raise the loss or leave it as it is.
#[test]
fn a_small_step_of_any_one_layer_lowers_the_loss() {
    let (mut examples, mut learner) = (examples(), Learner::new(joined(), 1));
    examples
        .iter_mut()
        .for_each(|example| example.target.points = example.target.points.map(|it| it + 2.0));
    let (shape, before) = (learner.weights.shape, measure(&mut learner, &examples));
    learner.learn(&mut examples.iter().collect::<Vec<_>>(), 3e-4, &Pool::default());
    let parts = [
        shape.hidden(3).weights(),
        shape.output(3).weights(),
        0..0,
        shape.policy().weights(),
        shape.move_rows(),
    ];
    for (index, part) in parts.into_iter().enumerate() {
        let mut weights = joined();
        if part.is_empty() {
            weights.rows[FEATURES + BIAS] = learner.weights.rows[FEATURES + BIAS];
        }
        weights.floats[0][part.clone()].copy_from_slice(&learner.weights.floats[0][part]);
        let after = measure(&mut Learner::new(weights, 1), &examples);
        let figure = if index < 3 { Loss::error } else { Loss::divergence };
        assert!(figure(&after) < figure(&before), "part {index}: {after:?} after {before:?}");
    }
}

/// The same position without one seat's pieces.
fn without(position: &Position, seat: Seat) -> Position {
    let mut setup = Setup { board: Board::EMPTY, ..position.setup() };
    let others = position.board().iter().filter(|(_, piece)| piece.seat() != seat);
    others.for_each(|(square, piece)| setup.board.put(square, piece));
    setup.validate(position.variant()).unwrap()
}

#[test]
fn the_last_mover_is_learned_before_the_others_also_across_an_empty_seat() {
    for last in [3, 2] {
        let mut learner = Learner::new(first_weights(), 1);
        let (net, mut examples) = (evaluation(&learner), own_forecasts(&learner));
        for Example { position, target, .. } in &mut examples {
            if last == 2 {
                *position = without(position, position.seat().plus(3));
            }
            // Every seat is underrated, but the last mover so little that its lead is overrated.
            *target = net.forecast(position);
            target.points = target.points.map(|points| points + 2.0);
            target.points[position.seat().plus(last).index()] -= 1.9;
        }
        let biases = learner.weights.shape.output(0).biases();
        let before = learner.weights.floats[0][biases.clone()].to_vec();
        learner.learn(&mut examples.iter().collect::<Vec<_>>(), 3e-4, &Pool::default());
        let rose = |place: usize| learner.weights.floats[0][biases.start + place] > before[place];
        assert!((0..last).all(rose) && !rose(last), "place {last}");
    }
}

/// Learns a few games by heart, and stops to save and load the run after each round if asked.
fn learn(threads: usize, resume: bool) -> TrainingRun {
    let (games, pool) = (games(12), Native.threads(threads).unwrap());
    let read = &mut |block: usize| Ok::<_, ()>(games[6 * block..][..6].to_vec());
    let mut run = TrainingRun::new(SCHEDULE, None, &[Variant::Diceless]);
    let mut passes = Passes::new(&mut run, 2, read).unwrap();
    while run.done < run.planned {
        passes.advance(&mut run, read, &pool).unwrap();
        if resume && run.done == 3 {
            run = checkpoint::decode(&checkpoint::encode(&mut run)).unwrap();
            passes = Passes::new(&mut run, 2, read).unwrap();
        }
    }
    run
}

#[test]
fn passes_learn_and_are_the_same_with_any_threads_and_across_a_checkpoint() {
    let (mut run, other) = (learn(1, false), learn(3, true));
    assert!(run.net_file() == other.net_file());
    assert_eq!((run.schedule, &run.curves), (other.schedule, &other.curves));
    let (first, last) = (run.curves[0], run.curves[7]);
    assert_eq!(last.passes, 4.0);
    assert!(last.errors[1] < first.errors[1] && last.divergences[1] < first.divergences[1]);

    let mut bytes = checkpoint::encode(&mut run);
    assert!(checkpoint::decode(&bytes[..bytes.len() - 1]).is_none());
    bytes[1000] ^= 1;
    assert!(checkpoint::decode(&bytes).is_none());
}

#[test]
fn a_generation_that_has_not_learned_reports_no_error() {
    assert_eq!(super::generations::Health::default().to_string(), "0% stalled");
}
