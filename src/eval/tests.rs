use proptest::prelude::*;

use super::nnue::features::{Active, FEATURES, list_all};
use super::nnue::{Net, Nnue, SimdPath};
use super::*;
use crate::game::{Position, Seat, Variant, samples};
use crate::notation::parse_fen;

fn embedded_file() -> Vec<u8> {
    Net::encode(Net::embedded().networks())
}

fn refusal(bytes: &[u8]) -> String {
    Net::from_bytes(bytes).err().expect("the file is refused").to_string()
}

#[test]
fn the_embedded_net_is_written_as_it_was_read_and_is_small() {
    assert!(embedded_file() == include_bytes!("nnue/default.net"));
    assert!(embedded_file().len() < 5_000_000);
}

#[test]
fn a_damaged_or_unknown_net_is_refused() {
    let sound = embedded_file();
    let with = |place: usize, bytes: &[u8]| {
        let mut changed = sound.clone();
        changed[place..][..bytes.len()].copy_from_slice(bytes);
        changed
    };
    assert!(refusal(b"").contains("not a Chaturaji net"));
    assert!(refusal(&with(8, &[2])).contains("its version is 2"));
    assert!(refusal(&with(20, &[7])).contains("its first layer size is 7"));
    assert!(refusal(&with(5000, &[!sound[5000]])).contains("checksum"));
    assert!(refusal(&[&sound[..], &[0]].concat()).contains("length"));
    for length in [8, 10, 32, sound.len() - 1] {
        assert!(refusal(&sound[..length]).contains("length"));
    }
    let mut poisoned = with(sound.len() - 8, &f32::NAN.to_le_bytes());
    poisoned.truncate(sound.len() - 4);
    poisoned.extend(crc32fast::hash(&poisoned).to_le_bytes());
    assert!(refusal(&poisoned).contains("a weight is not a number"));
}

#[test]
fn no_seat_is_forecast_more_points_than_are_left_to_take() {
    let fen = "3bE4/8/1bNbK5/3rK4/8/8/8/8 b 10,10,0,0";
    let forecast = Evaluation::default().forecast(&parse_fen(fen, Variant::Chaturaji).unwrap());
    assert!(forecast.points[Seat::Blue.index()] <= 15.0, "{forecast:?}");
}

#[test]
fn a_hanging_king_costs_its_owner() {
    for kind in [EvaluatorKind::Net, EvaluatorKind::Handmade] {
        for variant in Variant::ALL {
            let lead = |rank: &str| {
                let fen = format!("4yK3/4yP3/{rank}/1bP6/6gPgK/8/1rP6/rE2rK4 r");
                Evaluation::from(kind).forecast(&parse_fen(&fen, variant).unwrap()).lead(Seat::Blue)
            };
            assert!(lead("bK7") < lead("1bK6") - 0.5, "{kind:?} in {variant}");
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded(40))]

    #[test]
    fn every_vector_path_updates_to_the_numbers_of_a_fresh_portable_one(seed: u64) {
        let paths = SimdPath::available();
        let fresh = |path| Nnue::new(Net::embedded(), path);
        let mut running: Vec<_> = paths.iter().map(|&(name, path)| (name, fresh(path))).collect();
        for (position, _) in samples::game(Variant::ALL[(seed % 3) as usize], seed, 120).replay() {
            let expected = fresh(paths[0].1).forecast(&position);
            for (name, evaluator) in &mut running {
                prop_assert_eq!(evaluator.forecast(&position), expected, "{}", name);
            }
        }
    }

    #[test]
    fn a_turned_board_has_the_same_inputs(seed: u64) {
        let inputs = |position: &Position| {
            let mut active = Active::new();
            list_all(position, &mut active);
            active.sort_unstable();
            active
        };
        let position = samples::position(seed);
        prop_assert_eq!(inputs(&position), inputs(&samples::quarter_turn(&position)));
        prop_assert!(inputs(&position).iter().all(|&input| usize::from(input) < FEATURES));
    }

    #[test]
    fn forecasts_are_possible(seed: u64) {
        let position = samples::position(seed);
        for kind in EvaluatorKind::ALL {
            let Forecast { points, wins } = Evaluation::from(kind).forecast(&position);
            prop_assert!((wins.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            for seat in Seat::ALL {
                let (has, most) = (position.points()[seat.index()], position.most_points(seat));
                prop_assert!((f32::from(has)..=f32::from(most)).contains(&points[seat.index()]));
                prop_assert!((0.0..=1.0).contains(&wins[seat.index()]));
            }
        }
    }
}
