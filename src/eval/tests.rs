use proptest::prelude::*;

use super::nnue::features::{Active, FEATURES, Listing};
use super::nnue::moves::{MOVE_FEATURES, Surroundings};
use super::nnue::{Net, Network, Nnue, SimdPath, file};
use super::*;
use crate::game::{Move, Position, Roll, Seat, Turn, Variant, samples};
use crate::notation::parse_fen;

const EMBEDDED: &[u8] = include_bytes!("nnue/default.net");
const FIRST: &[u8] = include_bytes!("../../tests/nets/version-1.net");
const SECOND: &[u8] = include_bytes!("../../tests/nets/version-2.net");

/// The features of a position, in order.
fn list(position: &Position) -> Vec<u16> {
    let mut active = Active::EMPTY;
    SimdPath::best().run(Listing { position, active: &mut active });
    let mut features = active.as_slice().to_vec();
    features.sort_unstable();
    features
}

fn moves(position: &Position) -> Vec<Move> {
    position.legal_turns(Roll::FREE).iter().filter_map(|turn| turn.moves().next()).collect()
}

fn refusal(bytes: &[u8]) -> String {
    Net::from_bytes(bytes).err().expect("the file is refused").to_string()
}

#[test]
fn the_embedded_nets_know_every_variant_and_are_written_as_they_were_read() {
    let known = [EMBEDDED, include_bytes!("nnue/modern.net")].map(|bytes| {
        let (networks, _) = file::decode(bytes).unwrap();
        assert!(file::encode(&networks) == bytes);
        networks.iter().flat_map(|network| network.variants.clone()).collect::<Vec<_>>()
    });
    assert_eq!(known.concat(), Variant::ALL);
}

#[test]
fn a_net_of_version_1_loses_nothing_when_it_is_written_as_version_2() {
    let old = file::decode(FIRST).unwrap().0;
    let new = file::decode(&file::encode(&old)).unwrap().0;
    let weights =
        |it: &Network| (it.variants.clone(), it.shape, it.rows.clone(), it.floats.clone());
    assert!(new.iter().map(weights).eq(old.iter().map(weights)));
}

/// Stored nets rely on the meaning of every feature, of a position and of a move.
#[test]
fn a_net_of_version_2_judges_as_it_did_when_it_was_released() {
    let mut evaluator = Evaluation::from(Net::from_bytes(SECOND).unwrap()).evaluator();
    let (mut position, mut points, mut logits) = (Position::start(Variant::Modern), 0.0, 0.0);
    for ply in 0..80 {
        let mut priors: Vec<_> =
            moves(&position).into_iter().map(|of| Prior { of, logit: 0.0 }).collect();
        points += evaluator.policy(&position, &mut priors).unwrap().points[ply % 4];
        logits += priors.iter().map(|prior| prior.logit).sum::<f32>();
        let best = priors.iter().max_by(|a, b| a.logit.total_cmp(&b.logit)).unwrap();
        position = position.after(Turn::single(best.of));
    }
    assert_eq!(format!("{points:.1} {logits:.1}"), "1588.3 -3397.0");
}

#[test]
fn a_variant_that_a_net_lacks_is_judged_by_the_embedded_one() {
    let only_dice = file::encode(&file::decode(FIRST).unwrap().0[..1]);
    let evaluation = Evaluation::from(Net::from_bytes(&only_dice).unwrap());
    for (variant, is_embedded) in
        [(Variant::Cubic, false), (Variant::Diceless, true), (Variant::Modern, true)]
    {
        let start = Position::start(variant);
        assert_eq!(
            evaluation.forecast(&start) == Evaluation::default().forecast(&start),
            is_embedded
        );
    }
}

#[test]
fn a_damaged_or_unknown_net_is_refused() {
    let with = |sound: &[u8], place: usize, bytes: &[u8]| {
        let mut changed = sound.to_vec();
        changed[place..][..bytes.len()].copy_from_slice(bytes);
        changed
    };
    assert!(refusal(b"").contains("not a Chaturaji net"));
    assert!(refusal(&with(FIRST, 20, &[7])).contains("its first layer size is 7"));
    assert!(refusal(&with(EMBEDDED, 20, b"x")).contains("the variant 'xhaturaji'"));
    assert!(refusal(&with(EMBEDDED, 16, &[255; 4])).contains("length"));
    assert!(refusal(&with(EMBEDDED, 51, &[9])).contains("its number of heads is 9"));
    for sound in [FIRST, EMBEDDED] {
        assert!(refusal(&with(sound, 8, &[3])).contains("its version is 3"));
        assert!(refusal(&with(sound, 5000, &[!sound[5000]])).contains("checksum"));
        assert!(refusal(&[sound, &[0]].concat()).contains("length"));
        for length in [8, 10, 32, sound.len() - 1] {
            assert!(refusal(&sound[..length]).contains("length"));
        }
        let mut poisoned = with(sound, sound.len() - 8, &f32::NAN.to_le_bytes());
        poisoned.truncate(sound.len() - 4);
        poisoned.extend(crc32fast::hash(&poisoned).to_le_bytes());
        assert!(refusal(&poisoned).contains("a weight is not a number"));
    }
}

#[test]
fn the_policy_favours_a_free_king() {
    let position =
        parse_fen("4yK3/4yP3/bK7/1bP6/6gPgK/8/1rP6/rE2rK4 r", Variant::Diceless).unwrap();
    let mut priors: Vec<_> =
        moves(&position).into_iter().map(|of| Prior { of, logit: 0.0 }).collect();
    assert!(Evaluation::default().evaluator().policy(&position, &mut priors).is_some());
    let best = priors.iter().max_by(|a, b| a.logit.total_cmp(&b.logit)).unwrap();
    assert_eq!(best.of.to_string(), "a1a6");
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
                let slider = if variant == Variant::Modern { "rR" } else { "rE" };
                let fen = format!("4yK3/4yP3/{rank}/1bP6/6gPgK/8/1rP6/{slider}2rK4 r");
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
        let fresh = |path| Nnue::new(None, path);
        let mut running: Vec<_> = SimdPath::available().map(|(name, path)| (name, fresh(path))).collect();
        for (position, _) in samples::game(samples::variant(seed), seed, 120).replay() {
            let judge = |evaluator: &mut Nnue| {
                let first = moves(&position).into_iter().take(3);
                let mut priors: Vec<_> = first.map(|of| Prior { of, logit: 0.0 }).collect();
                (evaluator.estimate_sibling(&position), evaluator.policy(&position, &mut priors), priors)
            };
            let expected = judge(&mut fresh(SimdPath::Portable));
            for (name, evaluator) in &mut running {
                prop_assert_eq!(&judge(evaluator), &expected, "{}", name);
            }
        }
    }

    #[test]
    fn a_turned_board_has_the_same_features(seed: u64) {
        let features = |position: Position| {
            let around = Surroundings::of(&position);
            let mut of_moves: Vec<_> = moves(&position).into_iter().map(|made| around.features(made)[..5].to_vec()).collect();
            of_moves.sort_unstable();
            (list(&position), of_moves)
        };
        let position = samples::position(seed);
        prop_assert_eq!(features(position), features(samples::quarter_turn(&position)));
        prop_assert!(features(position).0.iter().all(|&feature| usize::from(feature) < FEATURES));
        for made in moves(&position) {
            let all = Surroundings::of(&position).features(made);
            prop_assert!(all.is_sorted() && usize::from(all[6]) < MOVE_FEATURES);
        }
    }

    /// The result of a game is one that every forecast before it allowed.
    #[test]
    fn the_bounds_rule_out_nothing_that_happens(seed: u64) {
        let game = samples::game(samples::variant(seed), seed, usize::MAX);
        let result = Forecast::settled(game.position());
        // A seat that could claim the game is forecast to, whether or not it then does.
        for (position, _) in game.replay().filter(|(position, _)| position.claim().is_none()) {
            if position.rules().counts_places {
                let [best, worst] = [99.0, -99.0].map(|red| Bounds::of(&position).places([red, 0.0, 0.0, 0.0])[0]);
                prop_assert!((best..=worst).contains(&result.places[0]), "{position}");
            }
            let Forecast { points, wins, .. } = result.within_reason(&position);
            prop_assert_eq!(points, result.points, "{}", position);
            prop_assert!((0..4).all(|seat| (wins[seat] - result.wins[seat]).abs() < 1e-6), "{position}");
        }
    }

    #[test]
    fn forecasts_are_possible(seed: u64) {
        let position = samples::position(seed);
        for kind in EvaluatorKind::ALL {
            let Forecast { points, wins, places } = Evaluation::from(kind).forecast(&position);
            prop_assert_eq!(places.iter().sum::<f32>(), if position.rules().counts_places { 10.0 } else { 0.0 });
            prop_assert!((wins.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            for seat in Seat::ALL {
                let (has, most) = (position.points()[seat.index()], position.most_points(seat));
                prop_assert!((f32::from(has)..=f32::from(most)).contains(&points[seat.index()]));
                prop_assert!((0.0..=1.0).contains(&wins[seat.index()]));
            }
        }
    }
}
