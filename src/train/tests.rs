use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::backprop::pairs_of;
use super::calibrate::fitted;
use super::learner::Learner;
use super::loss::Loss;
use super::weights::Weights;
use super::{Origin, Passes, Schedule, TrainingRun, checkpoint};
use crate::eval::nnue::features::{BIAS, FEATURES};
use crate::eval::nnue::layers::Row;
use crate::eval::nnue::shape::{FeatureSet, Shape};
use crate::eval::nnue::{Net, Nets, Network, file};
use crate::eval::{Calibration, EvaluatorKind, Model};
use crate::game::{Board, Position, Rng, Seat, Setup, Variant, samples};
use crate::host::native::Native;
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::selfplay::{Example, Player, SearchedGame, Targets};

const SCHEDULE: Schedule =
    Schedule { passes: 4, blocks: 1, seed: 5, rate: 0.004, weight_decay: 0.5 };

fn games(count: u64) -> Vec<SearchedGame> {
    let mut player = Player::new(&EvaluatorKind::Handmade.into(), 0);
    let start = Position::start(Variant::Diceless);
    (0..count)
        .flat_map(|stream| player.play(start, &mut Rng::seeded(3, stream), &|| false))
        .collect()
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    games(4)
        .iter()
        .for_each(|game| game.teach(&Targets::PLAIN, &mut Rng::seeded(1, 0), &mut examples));
    examples
}

fn first_weights() -> Weights {
    let net = Net::from_bytes(include_bytes!("../../tests/nets/version-1.net")).unwrap();
    Weights::of(net.network(Variant::Diceless).unwrap())
}

fn grown() -> Weights {
    first_weights().grown(
        Shape { blocks: 2, heads: 4, has_policy: true, ..Shape::FIRST },
        &mut ChaCha8Rng::seed_from_u64(1),
    )
}

fn model(learner: &Learner) -> Model {
    Net::from_bytes(&file::encode(&[learner.network()])).unwrap().into()
}

/// Early positions, where the bounds clip no seat's points, with the engine's forecasts for the learner's
/// network as their targets.
fn own_forecasts(learner: &Learner) -> Vec<Example> {
    let (model, mut examples) = (model(learner), examples());
    examples.retain(|example| example.position.round() < 5);
    examples.iter_mut().for_each(|example| example.target = model.forecast(&example.position));
    examples
}

fn measure(learner: &mut Learner, examples: &[Example]) -> Loss {
    learner.measure(&examples.iter().collect::<Vec<_>>(), &Pool::default())
}

#[test]
fn the_learner_and_the_engine_agree_also_after_a_network_has_grown() {
    let mut old = Learner::new(first_weights(), 1);
    let examples = own_forecasts(&old);
    for learner in [&mut old, &mut Learner::new(grown(), 1)] {
        // The engine rounds the pairs and their weights to 8 bits.
        let error = measure(learner, &examples).error().unwrap();
        assert!(error < 0.05, "{error}");
    }
}

#[test]
fn the_net_file_has_the_rows_that_were_learned() {
    let mut learner = Learner::new(first_weights(), 4);
    let before = learner.network().rows;
    learner.learn(&Vec::from_iter(&examples()), 0.1, 0.4, &Pool::default());
    let after = learner.network().rows;
    assert!(after != before && after == learner.rows());
}

#[test]
fn a_new_block_is_no_copy_of_the_old_one() {
    let rows = grown().quantised_rows(1);
    assert!(rows[..FEATURES] == first_weights().quantised_rows(1));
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
    learner.learn(&examples.iter().collect::<Vec<_>>(), 3e-4, 0.0, &Pool::default());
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

#[test]
fn weight_decay_shrinks_the_rows_that_take_a_step_but_not_the_bias() {
    let examples = examples();
    let rows_after = |decay| {
        let mut learner = Learner::new(first_weights(), 1);
        learner.learn(&[&examples[0]], 1e-6, decay, &Pool::default());
        learner.rows().to_vec()
    };
    let size = |row: &Row| row.0.as_flattened().iter().map(|&it| f32::from(it).abs()).sum::<f32>();
    let (plain, halved) = (rows_after(0.0), rows_after(5e5));
    let changed = Vec::from_iter(plain.iter().zip(&halved).filter(|(old, new)| old != new));
    assert!(plain[BIAS] == halved[BIAS] && (32..200).contains(&changed.len()));
    assert!(changed.iter().all(|(old, new)| (size(new) / size(old) - 0.5).abs() < 0.05));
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
        let (net, mut examples) = (model(&learner), own_forecasts(&learner));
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
        learner.learn(&examples.iter().collect::<Vec<_>>(), 3e-4, 0.0, &Pool::default());
        let rose = |place: usize| learner.weights.floats[0][biases.start + place] > before[place];
        assert!((0..last).all(rose) && !rose(last), "place {last}");
    }
}

/// Learns a few games by heart, and stops to save and load the run on the way if asked.
fn learn(threads: usize, resume: bool) -> TrainingRun {
    let games = games(12);
    let pool = Native.threads(threads).unwrap();
    let read = &|block: usize| Ok::<_, ()>(games[6 * block..][..6].to_vec());
    let mut run = TrainingRun::new(SCHEDULE, Origin::Random, &Nets::EMBEDDED, &[Variant::Diceless]);
    run.grow(&[Variant::Diceless], 4);
    let mut passes = Passes::new(&mut run, 2, read, Targets::PLAIN, &pool).unwrap();
    while !run.is_done() {
        passes.advance(&mut run).unwrap();
        if resume && run.done == 3 {
            run = checkpoint::decode(&checkpoint::encode(&mut run)).unwrap();
            passes = Passes::new(&mut run, 2, read, Targets::PLAIN, &pool).unwrap();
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
fn rows_come_to_fit_bytes_for_good_and_a_network_without_dice_becomes_lean() {
    let old = Net::from_bytes(include_bytes!("../../tests/nets/version-1.net")).unwrap();
    let variants = [Variant::Chaturaji, Variant::Diceless];
    let mut run = TrainingRun::new(SCHEDULE, Origin::Net(0), &Nets::with(old.into()), &variants);
    assert!(run.learners.iter().all(|it| it.network().blocks_of_bytes().is_none()));
    // The network with dice keeps its shape.
    run.grow(&variants, 1);
    let examples = examples();
    // A step of this size takes many weights to their limit.
    run.learners[1].learn(&Vec::from_iter(&examples), 5.0, 0.0, &Pool::default());
    let resumed = checkpoint::decode(&checkpoint::encode(&mut run)).unwrap();
    for run in [run, resumed] {
        let net = Net::from_bytes(&run.net_file()).unwrap();
        let facts = |it: &Network| (it.shape.features, it.blocks_of_bytes().is_some());
        assert!(net.networks().map(facts).eq([(FeatureSet::Full, true), (FeatureSet::Lean, true)]));
    }
}

#[test]
fn split_heads_judge_as_the_heads_that_they_came_from() {
    let weights = Weights::of(Nets::EMBEDDED.network(Variant::Modern));
    let shape = Shape { heads: 2 * weights.shape.heads, ..weights.shape };
    let split = model(&Learner::new(weights.grown(shape, &mut ChaCha8Rng::seed_from_u64(1)), 1));
    for (position, _) in samples::game(Variant::Modern, 2, 300).replay() {
        assert_eq!(split.forecast(&position), Model::embedded().forecast(&position));
    }
}

#[test]
fn dead_and_repeating_units_are_revived_and_the_network_judges_as_before() {
    let mut weights = first_weights();
    let hidden = weights.shape.hidden(0);
    // Pair 3 is always 1, pair 5 repeats pair 4, and hidden unit 7 is never above zero.
    for (feature, [tile, ..]) in weights.rows.iter_mut().enumerate() {
        for half in &mut tile.0[0] {
            half[3] = if feature == BIAS { 2.0 } else { 0.0 };
            half[4] = if feature == BIAS { 0.5 } else { 0.01 * (feature % 7) as f32 - 0.03 };
            half[5] = half[4];
        }
    }
    weights.floats[0][hidden.biases()][7] = -500.0;
    let mut learner = Learner::new(weights, 1);
    let probes = own_forecasts(&learner);
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    assert_eq!(learner.revive(&probes, random), 0, "too few examples to tell");

    let mut examples = Vec::new();
    let all = Targets { thins_low_stakes: false, ..Targets::PLAIN };
    games(40).iter().for_each(|game| game.teach(&all, &mut Rng::seeded(1, 0), &mut examples));
    assert!(learner.revive(&examples, random) >= 3);
    assert!(measure(&mut learner, &probes).error().unwrap() < 0.05);
    let pairs: Vec<_> = probes
        .iter()
        .map(|it| pairs_of(learner.weights.shape.features, learner.rows(), &it.position))
        .collect();
    assert!(pairs.iter().any(|it| it[3] != pairs[0][3]) && pairs.iter().any(|it| it[4] != it[5]));
    assert!(learner.weights.floats[0][hidden.biases()][7] > -100.0);
}

#[test]
fn calibration_finds_the_powers_at_which_the_searches_explain_the_results() {
    let model = Model::embedded();
    let own = model.nets.calibration(Variant::Modern);
    let truth = Calibration { wins: 0.9, places: 1.4 };
    let fit = |games, of_search| {
        let [mut search, mut oracle] = [of_search, truth].map(|powers| {
            Model { nets: model.nets.calibrated_as(powers), ..model.clone() }.evaluator()
        });
        let game = samples::game(Variant::Modern, 4, 100);
        let evidence = Vec::from_iter(game.replay().map(|(position, _)| {
            (vec![(position, search.forecast(&position))], oracle.forecast(&position))
        }));
        let evidence = Vec::from_iter(evidence.iter().cycle().take(games).cloned());
        fitted(&model, Variant::Modern, &evidence, &Pool::default())
    };
    let Calibration { wins, places } = fit(4000, own);
    assert!(
        (wins - truth.wins).abs() < 0.04 && (places - truth.places).abs() < 0.04,
        "{wins} {places}"
    );
    assert_eq!(fit(0, own), own);
    // Searches that are right need no change, however far off the net alone is.
    assert_eq!(fit(400, truth), own);
}

#[test]
fn a_run_hands_on_the_calibration_of_its_net() {
    let new = || TrainingRun::new(SCHEDULE, Origin::Random, &Nets::EMBEDDED, &[Variant::Modern]);
    let mut calibrated = new();
    calibrated.set_calibration(Variant::Modern, Calibration { wins: 2.0, places: 0.5 });
    let file = calibrated.net_file();
    let net = Net::from_bytes(&file).unwrap();
    assert!(new().has_made(&net) && new().net_file() != file);
    assert!(new().followed_by(SCHEDULE, &net).net_file() == file);
}
