use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::format::{Block, Contents, GamesError, Header};
use super::player::LOSS_STEPS;
use super::{Example, Player, SearchedGame};
use crate::eval::{Evaluation, EvaluatorKind};
use crate::game::{Position, Rng, Roll, Seat, Turn, Variant};
use crate::search::OnePly;

fn games(variant: Variant, count: u64) -> Vec<SearchedGame> {
    let mut player = Player::new(&EvaluatorKind::Handmade.into(), 0);
    (0..count).map(|stream| player.play(variant, &mut Rng::seeded(3, stream))).collect()
}

/// A header and two blocks.
fn parts(variant: Variant) -> [Vec<u8>; 3] {
    let header = Header { variant, seed: u64::MAX - 1, shard: (2, 3), nodes: 4, net: 5 };
    let games = games(variant, 3);
    [header.encode(), Block::encode(&games[..2]), Block::encode(&games[2..])]
}

fn read(bytes: &[u8]) -> Result<Vec<SearchedGame>, GamesError> {
    let mut file = Cursor::new(bytes);
    let Contents { header, blocks } = Contents::read(&mut file)?;
    let games = blocks.iter().map(|block| block.read(&mut file, header.variant));
    Ok(games.collect::<Result<Vec<_>, _>>()?.concat())
}

#[test]
fn games_come_back_as_they_were_played() {
    for variant in Variant::ALL {
        let (played, read) = (games(variant, 3), read(&parts(variant).concat()).unwrap());
        assert_eq!(read.len(), played.len());
        for (played, read) in played.iter().zip(read) {
            assert_eq!(played.end, read.end);
            let mut next = Position::start(variant);
            for (played, read) in played.findings.iter().zip(read.findings) {
                let position = next;
                next = position.after(read.turn);
                assert_eq!((played.turn, &played.losses), (read.turn, &read.losses));
                assert_eq!(
                    read.losses.is_empty(),
                    variant.rules().has_dice()
                        || position.claim().is_some()
                        || read.turn == Turn::PASS
                );
                let pairs = [Some((played.before, read.before)), played.after.zip(read.after)];
                assert_eq!(played.after.is_some(), read.after.is_some());
                for error in pairs.into_iter().flatten().map(|(a, b)| a.plus(-1.0, &b)) {
                    let second =
                        if variant.rules().counts_places { error.places } else { error.wins };
                    assert!(error.points.iter().chain(&second).all(|error| error.abs() < 0.002));
                }
            }
        }
    }
}

#[test]
fn a_torn_last_block_loses_nothing_else_and_other_damage_is_named() {
    let [header, first, last] = parts(Variant::Diceless);
    let (sound, whole) = ([&header[..], &first].concat(), [&header[..], &first, &last].concat());
    for kept in (0..40).chain([last.len() - 1]) {
        let torn = [&sound[..], &last[..kept]].concat();
        let zeroed = [&torn[..], &vec![0; last.len() - kept]].concat();
        assert_eq!(read(&torn).unwrap().len(), 2, "{kept}");
        assert!(zeroed == whole || read(&zeroed).unwrap().len() == 2, "{kept}");
    }
    for place in (0..header.len() + 40).chain([sound.len() - 1]) {
        let mut damaged = whole.clone();
        damaged[place] ^= 4;
        let start = if place < header.len() { 0 } else { header.len() as u64 };
        match read(&damaged).unwrap_err() {
            GamesError::Damaged(at) => assert_eq!(at, start),
            error => assert!(place < 12, "{error}"),
        }
    }
}

#[test]
fn targets_lead_back_from_the_end_of_the_game() {
    for variant in Variant::ALL {
        let mut examples = Vec::new();
        games(variant, 1)[0].teach(&mut Rng::seeded(1, 0), &mut examples);
        let to_come = |example: &Example| {
            let scored: u16 = example.position.points().iter().sum();
            example.target.points.iter().sum::<f32>() - f32::from(scored)
        };
        assert!(to_come(&examples[0]) > 30.0, "{variant}");
        assert!(to_come(examples.last().unwrap()) < 13.0, "{variant}");
        for example in examples {
            assert!((example.target.wins.iter().sum::<f32>() - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn turns_drawn_by_lot_are_good_ones_and_leave_the_forecast_to_the_best() {
    check_draws(Variant::Chaturaji, 2);
    check_draws(Variant::Diceless, 3);
}

/// Fewer than `quarters` in four of the turns may be other than the best.
fn check_draws(variant: Variant, quarters: usize) {
    let evaluation = Evaluation::default();
    let game = Player::new(&evaluation, 0).drawing().play(variant, &mut Rng::seeded(5, 0));
    let (mut one_ply, mut position) = (OnePly::new(&evaluation), Position::start(variant));
    let (mut drawn, mut not_best) = (0, 0);
    for finding in game.findings {
        let (seat, choices) = (position.seat(), one_ply.choices(&position));
        let expected: f32 = choices.iter().map(|it| it.chance * it.forecast.lead(seat)).sum();
        assert!((finding.before.lead(seat) - expected).abs() < 0.01);
        position = position.after(finding.turn);
        let Some(after) = finding.after else { continue };
        assert!((after.lead(seat) - evaluation.forecast(&position).lead(seat)).abs() < 0.01);
        let worst = choices.iter().map(|it| it.forecast.lead(seat)).fold(f32::MAX, f32::min);
        assert!(after.lead(seat) > worst - 2.0);
        drawn += 1;
        not_best += usize::from(choices.iter().all(|choice| choice.turn != finding.turn));
    }
    assert!((drawn / 20..drawn * quarters / 4).contains(&not_best), "{not_best} of {drawn}");
}

#[test]
fn a_look_one_turn_ahead_tells_what_each_move_loses() {
    let (evaluation, variant) = (Evaluation::default(), Variant::Diceless);
    let game = Player::new(&evaluation, 0).drawing().play(variant, &mut Rng::seeded(6, 0));
    let mut position = Position::start(variant);
    for finding in &game.findings[..40] {
        let (seat, mut stored) = (position.seat(), finding.losses.iter());
        position.begin(Roll::FREE).for_each_move(|made| {
            let after = evaluation.forecast(&position.after(Turn::single(made)));
            let loss = (finding.before.lead(seat) - after.lead(seat)) * LOSS_STEPS;
            assert!((f32::from(*stored.next().unwrap()) - loss.min(255.0)).abs() < 1.0);
        });
        position = position.after(finding.turn);
    }
}

#[test]
fn a_game_is_given_up_even_within_a_search() {
    let calls = AtomicUsize::new(0);
    let stop = || calls.fetch_add(1, Ordering::Relaxed) >= 1000;
    // That is more than the game's turns, so the search itself must ask.
    let mut player = Player::new(&Evaluation::default(), 1_000_000);
    assert_eq!(player.play_until(Variant::Diceless, &mut Rng::seeded(1, 0), &stop), None);
}

#[test]
fn no_search_gives_a_chance_that_the_scores_rule_out() {
    let (mut player, mut ruled_out) = (Player::new(&Evaluation::default(), 100), 0);
    for (variant, stream) in Variant::ALL.into_iter().cycle().zip(0..12) {
        let mut position = Position::start(variant);
        for finding in player.play(variant, &mut Rng::seeded(4, stream)).findings {
            let top = position.points().into_iter().max().unwrap();
            for seat in Seat::ALL.into_iter().filter(|&seat| position.most_points(seat) < top) {
                assert_eq!(finding.after.map_or(0.0, |after| after.wins[seat.index()]), 0.0);
                ruled_out += 1;
            }
            position = position.after(finding.turn);
        }
    }
    assert!(ruled_out > 100);
}
