use proptest::prelude::*;

use super::nnue::byte_rows::BYTE_STEP;
use super::nnue::features::{Active, FEATURES, Features};
use super::nnue::layers::Row;
use super::nnue::moves::{MOVE_FEATURES, MoveFeatures, for_each_move};
use super::nnue::shape::{FeatureSet, MOST_BLOCKS, Shape};
use super::nnue::{Kernel, Net, Nets, Network, Nnue, Simd, SimdPath, file};
use super::*;
use crate::game::{Move, Position, Seat, Turn, Variant, mix, samples};
use crate::notation::parse_fen;

const EMBEDDED: &[u8] = include_bytes!("nnue/default.net");
const FIRST: &[u8] = include_bytes!("../../tests/nets/version-1.net");
const SECOND: &[u8] = include_bytes!("../../tests/nets/version-2.net");
const THIRD: &[u8] = include_bytes!("../../tests/nets/version-3.net");

struct Listing<'a>(&'a Position, FeatureSet);

impl Kernel for Listing<'_> {
    type Output = Vec<u16>;

    fn run<S: Simd>(self, simd: S) -> Vec<u16> {
        let mut active = Active::EMPTY;
        Features::of(simd, self.0, self.1).list(simd, &mut active);
        active.as_slice().to_vec()
    }
}

/// The features of a position, in order.
fn list(position: &Position, set: FeatureSet) -> Vec<u16> {
    let mut features = SimdPath::best().run(Listing(position, set));
    features.sort_unstable();
    features
}

fn moves(position: &Position) -> Vec<(Move, MoveFeatures)> {
    let mut moves = Vec::new();
    for_each_move(position, |made, features| moves.push((made, features)));
    moves
}

fn refusal(bytes: &[u8]) -> String {
    Net::from_bytes(bytes).err().expect("the file is refused").to_string()
}

#[test]
fn the_embedded_nets_know_every_variant_and_are_written_as_they_were_read() {
    let known = [EMBEDDED, include_bytes!("nnue/modern.net")].map(|bytes| {
        let (networks, _) = file::decode(bytes).unwrap();
        assert!(file::encode(&networks) == bytes);
        networks.iter().flat_map(|network| network.variants.iter()).collect::<Vec<_>>()
    });
    assert_eq!(known.concat(), Variant::ALL);
}

#[test]
fn the_embedded_networks_have_their_rows_in_bytes() {
    for variant in Variant::ALL {
        assert!(Nets::EMBEDDED.network(variant).blocks_of_bytes().is_some(), "{variant}");
    }
}

/// A net of `modern` whose weights are noise, with those of the first layer in steps of this size.
fn noisy_net(blocks: usize, step: i16) -> Nets {
    let mut noise = (0..).map(|count| mix(count) as i8 / 4).map(i16::from);
    let shape = Shape { blocks, ..Shape::FIRST };
    let mut rows = vec![Row::ZERO; blocks * FEATURES];
    let weights = bytemuck::cast_slice_mut::<_, i16>(&mut rows);
    weights.iter_mut().zip(&mut noise).for_each(|(weight, noise)| *weight = step * noise);
    let floats = noise.take(shape.floats()).map(|noise| f32::from(noise) / 128.0).collect();
    let variants = Nets::EMBEDDED.network(Variant::Modern).variants.clone();
    let file = file::encode(&[Network::new(variants, shape, rows, floats)]);
    Nets::with(Net::from_bytes(&file).unwrap().into())
}

#[test]
fn a_net_of_any_width_updates_to_the_numbers_of_a_fresh_one_with_rows_of_bytes_or_not() {
    let game = samples::game(Variant::Modern, 1, 40);
    for (blocks, step) in (1..=MOST_BLOCKS).flat_map(|blocks| [(blocks, BYTE_STEP), (blocks, 3)]) {
        let nets = noisy_net(blocks, step);
        assert_eq!(nets.network(Variant::Modern).blocks_of_bytes().is_some(), step == BYTE_STEP);
        for (name, path) in SimdPath::available() {
            let mut running = Nnue::new(nets.clone(), path);
            for (position, _) in game.replay() {
                let fresh = Nnue::new(nets.clone(), SimdPath::Portable).estimate(&position);
                assert_eq!(running.estimate(&position), fresh, "{name}: {blocks}, {step}");
            }
        }
    }
}

#[test]
fn an_old_net_loses_nothing_when_it_is_written_in_the_newest_version() {
    for (bytes, power) in [(FIRST, 1.05), (SECOND, 1.3)] {
        let old = file::decode(bytes).unwrap().0;
        let new = file::decode(&file::encode(&old)).unwrap().0;
        let weights =
            |it: &Network| (it.variants.clone(), it.shape, it.rows.clone(), it.floats.clone());
        assert!(new.iter().map(weights).eq(old.iter().map(weights)));
        assert_eq!(new[0].variants.0[0].1, Calibration { wins: power, places: 1.0 });
    }
}

/// The sample is that of version 2, written again.
#[test]
fn a_net_of_version_3_is_read_whole() {
    let written = |bytes| file::encode(&file::decode(bytes).unwrap().0);
    assert!(THIRD[8] == 3 && written(THIRD) == written(SECOND));
}

#[test]
fn a_net_is_calibrated_by_its_own_file() {
    let position = *samples::game(Variant::Modern, 1, 30).position();
    let forecast = |wins, places| {
        let mut networks = file::decode(SECOND).unwrap().0;
        networks[0].variants.0[0].1 = Calibration { wins, places };
        Model::from(Net::from_bytes(&file::encode(&networks)).unwrap()).forecast(&position)
    };
    let plain = forecast(1.0, 1.0);
    let favourite = (0..4).max_by(|&a, &b| plain.wins[a].total_cmp(&plain.wins[b])).unwrap();
    let surer = forecast(2.0, 1.0);
    assert!(surer.wins[favourite] > plain.wins[favourite] && surer.places == plain.places);
    let surer = forecast(1.0, 2.0);
    assert!(surer.places[favourite] < plain.places[favourite] && surer.wins == plain.wins);
}

fn hash_of(set: FeatureSet) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (variant, seed) in Variant::ALL.into_iter().cycle().zip(0..16) {
        for (position, _) in samples::game(variant, seed, 200).replay() {
            let mut features = list(&position, set);
            if variant.rules().moves_per_turn == 1 {
                features.extend(moves(&position).into_iter().flat_map(|(_, features)| features));
            }
            features.iter().for_each(|feature| hasher.update(&feature.to_le_bytes()));
        }
    }
    hasher.finalize()
}

#[test]
fn the_hash_in_a_net_is_that_of_the_features() {
    assert_eq!(FeatureSet::ALL.map(hash_of), FeatureSet::ALL.map(FeatureSet::hash));
}

#[test]
fn lean_features_lack_only_the_far_threats_to_pawns_and_by_way_of_attacked_squares() {
    let missing = |fen| {
        let position = parse_fen(fen, Variant::Diceless).unwrap();
        let [full, lean] = FeatureSet::ALL.map(|set| list(&position, set));
        assert!(lean.iter().all(|feature| full.contains(feature)));
        full.len() - lean.len()
    };
    // Red's horse reaches c5 by way of b3, which the king on a4 attacks.
    assert_eq!(missing("8/8/8/2bB5/8/8/8/rN7 r"), 0);
    assert_eq!(missing("8/8/8/2bP5/8/8/8/rN7 r"), 1);
    assert_eq!(missing("8/8/8/2bB5/bK7/8/8/rN7 r"), 1);
}

/// Stored nets rely on the meaning of every feature, of a position and of a move.
#[test]
fn a_net_of_version_2_judges_as_it_did_when_it_was_released() {
    let mut evaluator = Model::from(Net::from_bytes(SECOND).unwrap()).evaluator();
    let (mut position, mut points, mut logits) = (Position::start(Variant::Modern), 0.0, 0.0);
    for ply in 0..80 {
        let mut priors = Priors::new();
        points += evaluator.policy(&position, &mut priors).unwrap().points[ply % 4];
        logits += priors.iter().map(|prior| prior.logit).sum::<f32>();
        position = position.after(Turn::single(priors[7 * ply % priors.len()].of));
    }
    // That release rounded the layers more finely.
    assert!((points - 719.5_f32).abs() < 4.0, "{points}");
    assert!((logits + 1750.1_f32).abs() < 35.0, "{logits}");
}

#[test]
fn a_variant_that_a_net_lacks_is_judged_by_the_embedded_one() {
    let only_dice = file::encode(&file::decode(FIRST).unwrap().0[..1]);
    let evaluation = Model::from(Net::from_bytes(&only_dice).unwrap());
    for (variant, is_embedded) in
        [(Variant::Cubic, false), (Variant::Diceless, true), (Variant::Modern, true)]
    {
        let start = Position::start(variant);
        assert_eq!(evaluation.forecast(&start) == Model::embedded().forecast(&start), is_embedded);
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
    assert!(refusal(&with(EMBEDDED, 59, &[1, 0, 0, 0])).contains("other features (00000001)"));
    assert!(refusal(&with(EMBEDDED, 63, &[255; 4])).contains("its calibration is not a number"));
    for sound in [FIRST, SECOND, EMBEDDED] {
        assert!(refusal(&with(sound, 8, &[4])).contains("its version is 4"));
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
    let mut priors = Priors::new();
    assert!(Model::embedded().evaluator().policy(&position, &mut priors).is_some());
    let best = priors.iter().max_by(|a, b| a.logit.total_cmp(&b.logit)).unwrap();
    assert_eq!(best.of.to_string(), "a1a6");
}

#[test]
fn no_seat_is_forecast_more_points_than_are_left_to_take() {
    let fen = "3bE4/8/1bNbK5/3rK4/8/8/8/8 b 10,10,0,0";
    let forecast = Model::embedded().forecast(&parse_fen(fen, Variant::Chaturaji).unwrap());
    assert!(forecast.points[Seat::Blue.index()] <= 15.0, "{forecast:?}");
}

#[test]
fn a_hanging_king_costs_its_owner() {
    for kind in [EvaluatorKind::Net, EvaluatorKind::Handmade] {
        for variant in Variant::ALL {
            let lead = |rank: &str| {
                let slider = if variant == Variant::Modern { "rR" } else { "rE" };
                let fen = format!("4yK3/4yP3/{rank}/1bP6/6gPgK/8/1rP6/{slider}2rK4 r");
                Model::from(kind).forecast(&parse_fen(&fen, variant).unwrap()).lead(Seat::Blue)
            };
            assert!(lead("bK7") < lead("1bK6") - 0.5, "{kind:?} in {variant}");
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded(40))]

    #[test]
    fn every_vector_path_updates_to_the_numbers_of_a_fresh_portable_one(seed: u64) {
        let fresh = |path| Nnue::new(Nets::EMBEDDED, path);
        let mut running: Vec<_> = SimdPath::available().map(|(name, path)| (name, fresh(path))).collect();
        for (position, _) in samples::game(samples::variant(seed), seed, 120).replay() {
            let judge = |evaluator: &mut Nnue| {
                let mut priors = Priors::new();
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
            let mut of_moves: Vec<_> = moves(&position).into_iter().map(|(_, all)| all[..5].to_vec()).collect();
            of_moves.sort_unstable();
            (FeatureSet::ALL.map(|set| list(&position, set)), of_moves)
        };
        let position = samples::position(seed);
        prop_assert_eq!(features(position), features(samples::quarter_turn(&position)));
        prop_assert!(features(position).0.iter().flatten().all(|&feature| usize::from(feature) < FEATURES));
        for (_, all) in moves(&position) {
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
            let Forecast { points, wins, places } = Model::from(kind).forecast(&position);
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
