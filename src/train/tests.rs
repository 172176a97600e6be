use super::learner::Learner;
use super::run::{Schedule, TrainingRun};
use super::selfplay::{self, Example};
use super::weights::Weights;
use super::{checkpoint, gradient};
use crate::eval::nnue::features::{BIAS, FEATURES};
use crate::eval::nnue::{Net, network_for};
use crate::eval::{Evaluation, EvaluatorKind};
use crate::game::{Rng, Variant};

const SCHEDULE: Schedule = Schedule { generations: 9, seed: 5, rate: 0.002 };

fn samples(variant: Variant, games: u64) -> Vec<Example> {
    let evaluation = Evaluation::from(EvaluatorKind::Handmade);
    let game = |stream| selfplay::play(&evaluation, variant, &mut Rng::seeded(3, stream)).0;
    (0..games).flat_map(game).collect()
}

fn squared_error(weights: &Weights, sample: &Example, gradient: &mut Weights) -> f32 {
    gradient::add(weights, sample, gradient, &mut [false; FEATURES])
}

#[test]
fn targets_lead_back_from_the_end_of_the_game() {
    for variant in Variant::ALL {
        let samples = samples(variant, 1);
        let to_come = |sample: &Example| {
            let scored: u8 = sample.position.points().iter().sum();
            sample.target.points.iter().sum::<f32>() - f32::from(scored)
        };
        assert!(to_come(&samples[0]) > 40.0, "{variant}");
        assert!(to_come(samples.last().unwrap()) < 10.0, "{variant}");
        for sample in samples {
            assert!((sample.target.wins.iter().sum::<f32>() - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_error() {
    let mut weights = Weights::of(&Net::embedded().networks()[0]);
    let mut sample = samples(Variant::Chaturaji, 1)[5];
    // With the chances already right, the loss is half the sum of four squared errors.
    let net = Net::from_bytes(&Net::encode(Net::embedded().networks())).unwrap();
    sample.target = Evaluation::from(net.unsharpened()).forecast(&sample.position);
    sample.target.points[1] += 1.0;
    let mut gradient = Weights::zero();
    let before = squared_error(&weights, &sample, &mut gradient);
    let slopes = gradient.rows[BIAS].0;
    let size: f32 = slopes.iter().map(|slope| slope * slope).sum();
    let expected_fall = 0.005;
    for (weight, slope) in weights.rows[BIAS].0.iter_mut().zip(slopes) {
        *weight -= expected_fall * slope / size;
    }
    let fall = 2.0 * (before - squared_error(&weights, &sample, &mut gradient));
    assert!((fall / expected_fall - 1.0).abs() < 0.1, "{fall}");
}

#[test]
fn learning_lowers_the_error_of_the_quantised_net() {
    let (samples, mut run) = (samples(Variant::Cubic, 2), TrainingRun::new(SCHEDULE, None));
    let error = |run: &TrainingRun| {
        let evaluation = Evaluation::from(Net::from_bytes(&run.net_file()).unwrap());
        let miss = |sample: &Example| {
            evaluation.forecast(&sample.position).points[0] - sample.target.points[0]
        };
        samples.iter().map(|sample| miss(sample).abs()).sum::<f32>()
    };
    let before = error(&run);
    let learner: &mut Learner = &mut run.learners[network_for(Variant::Cubic)];
    for stream in 0..10 {
        learner.remember(samples.clone());
        learner.learn(SCHEDULE.rate, &mut Rng::seeded(1, stream));
    }
    assert!(error(&run) < before / 2.0);
}

#[test]
fn a_checkpoint_holds_the_whole_run_and_damage_is_noticed() {
    let mut run = TrainingRun { generation: 4, ..TrainingRun::new(SCHEDULE, None) };
    run.learners[1].moments[0].head.output.bias[2] = 0.25;
    let mut bytes = checkpoint::encode(&mut run);
    let resumed = checkpoint::decode(&bytes).unwrap();
    assert_eq!((resumed.schedule, resumed.generation), (SCHEDULE, 4));
    assert_eq!(resumed.learners[1].moments[0].head.output.bias[2], 0.25);
    assert!(resumed.net_file() == run.net_file());
    assert!(checkpoint::decode(&bytes[..bytes.len() - 1]).is_none());
    bytes[1000] ^= 1;
    assert!(checkpoint::decode(&bytes).is_none());
}
