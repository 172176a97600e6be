use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::format::{Block, Contents, GamesError, Header};
use super::player::LOSS_STEPS;
use super::{Example, Player, SearchedGame, Starts, Targets};
use crate::endgame::Solver;
use crate::eval::{Calibration, EvaluatorKind, Model};
use crate::game::{Position, Rng, Roll, Seat, Turn, Variant};
use crate::notation::parse_fen;
use crate::search::OnePly;

const MIXED: Starts = Starts { lopsided: 30, random: 40 };

fn play(player: &mut Player, variant: Variant, seed: u64, stream: u64) -> SearchedGame {
    player.play(Position::start(variant), &mut Rng::seeded(seed, stream), &|| false).unwrap()
}

/// The first is from the usual start.
fn games(variant: Variant, count: u64) -> Vec<SearchedGame> {
    let mut player = Player::new(&EvaluatorKind::Handmade.into(), 0);
    let starts = [
        Starts::default(),
        Starts { lopsided: 100, random: 0 },
        Starts { lopsided: 0, random: 100 },
    ];
    let game = |(stream, starts): (u64, Starts)| {
        let rng = &mut Rng::seeded(3, stream);
        player.play(starts.draw(variant, rng), rng, &|| false).unwrap()
    };
    (0..count).zip(starts).map(game).collect()
}

/// What self-play judges by.
fn uncalibrated() -> Model {
    let model = Model::embedded();
    Model { nets: model.nets.calibrated_as(Calibration::NONE), ..model }
}

/// A header and two blocks.
fn parts(variant: Variant) -> [Vec<u8>; 3] {
    let header = Header {
        version: 2,
        variant,
        seed: u64::MAX - 1,
        shard: (2, 3),
        nodes: 4,
        net: 5,
        starts: MIXED,
    };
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
            assert_eq!((played.start, played.end), (read.start, read.end));
            let mut next = read.start;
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
fn a_game_ends_in_a_solved_position_and_teaches_its_true_values() {
    let mut solver = Solver::new(64);
    for (variant, fen) in [
        (Variant::Cubic, "8/8/8/4gB3/3rK4/8/1rB6/7yB r 10,0,9,11"),
        (Variant::Diceless, "8/8/8/4gB3/8/8/8/1rK6 r 10,0,0,11"),
        (Variant::Modern, "8/8/8/4gK3/8/8/8/rR2rK4 r 18,5,5,20 b,y"),
    ] {
        let mut player = Player::new(&Model::embedded(), 0);
        let start = parse_fen(fen, variant).unwrap();
        let play = |seed| player.play(start, &mut Rng::seeded(seed, 0), &|| false).unwrap();
        let games = Vec::from_iter((0..8).map(play));
        let header =
            Header { version: 2, variant, seed: 1, shard: (1, 1), nodes: 0, net: 5, starts: MIXED };
        let stored = read(&[header.encode(), Block::encode(&games)].concat()).unwrap();
        let ended = Vec::from_iter(stored.iter().filter(|game| !game.end.is_over()));
        assert!(stored.len() == 8 && ended.len() >= 4, "{variant}");
        for game in ended {
            let mut examples = Vec::new();
            game.teach(&Targets::PLAIN, &mut Rng::seeded(1, 0), &mut examples);
            assert_eq!(examples[0].position, game.end);
            for Example { position, target, .. } in &examples[..game.solved.len()] {
                let truth = match variant {
                    Variant::Modern => [21.0, 5.0, 5.0, 20.0],
                    _ => solver.solve(&[*position], None, &|| false).unwrap()[0].forecast.points,
                };
                assert!(
                    (0..4).all(|seat| (target.points[seat] - truth[seat]).abs() < 0.003),
                    "{position}"
                );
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
        games(variant, 1)[0].teach(&Targets::PLAIN, &mut Rng::seeded(1, 0), &mut examples);
        examples.reverse();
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
    let model = uncalibrated();
    let game = play(&mut Player::new(&model, 0), variant, 5, 0);
    let (mut one_ply, mut position) = (OnePly::new(&model), Position::start(variant));
    let (mut drawn, mut not_best) = (0, 0);
    for finding in game.findings {
        let (seat, choices) = (position.seat(), one_ply.choices(&position));
        let expected: f32 = choices.iter().map(|it| it.chance * it.forecast.lead(seat)).sum();
        assert!((finding.before.lead(seat) - expected).abs() < 0.01);
        position = position.after(finding.turn);
        let Some(after) = finding.after else { continue };
        assert!((after.lead(seat) - model.forecast(&position).lead(seat)).abs() < 0.01);
        let worst = choices.iter().map(|it| it.forecast.lead(seat)).fold(f32::MAX, f32::min);
        assert!(after.lead(seat) > worst - 2.0);
        drawn += 1;
        not_best += usize::from(choices.iter().all(|choice| choice.turn != finding.turn));
    }
    assert!((drawn / 20..drawn * quarters / 4).contains(&not_best), "{not_best} of {drawn}");
}

#[test]
fn searched_games_with_no_random_turn_still_open_differently() {
    const TURNS: usize = 12;
    let mut player = Player::new(&EvaluatorKind::Net.into(), 20);
    let openings: Vec<Vec<_>> = (0..80)
        .map(|stream| play(&mut player, Variant::Modern, 7, stream).findings)
        .filter(|findings| findings.iter().take(TURNS).all(|finding| finding.after.is_some()))
        .map(|findings| findings.iter().take(TURNS).map(|finding| finding.turn).collect())
        .collect();
    assert!(openings.len() >= 3, "{}", openings.len());
    assert!((1..openings.len()).all(|index| !openings[..index].contains(&openings[index])));
}

#[test]
fn a_look_one_turn_ahead_tells_what_each_move_loses() {
    let (model, variant) = (uncalibrated(), Variant::Diceless);
    let game = play(&mut Player::new(&model, 0), variant, 6, 0);
    let mut position = Position::start(variant);
    for finding in &game.findings[..40] {
        let (seat, mut stored) = (position.seat(), finding.losses.iter());
        position.begin(Roll::FREE).for_each_move(|made| {
            let after = model.forecast(&position.after(Turn::single(made)));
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
    let mut player = Player::new(&uncalibrated(), 1_000_000);
    assert_eq!(
        player.play(Position::start(Variant::Diceless), &mut Rng::seeded(1, 0), &stop),
        None
    );
}

#[test]
fn no_search_gives_a_chance_that_the_scores_rule_out() {
    let (mut player, mut ruled_out) = (Player::new(&uncalibrated(), 100), 0);
    for (variant, stream) in Variant::ALL.into_iter().cycle().zip(0..12) {
        let mut position = Position::start(variant);
        for finding in play(&mut player, variant, 4, stream).findings {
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

#[test]
fn starts_come_in_their_shares_and_reach_what_good_play_does_not() {
    for variant in Variant::ALL {
        let usual = Position::start(variant);
        let rng = &mut Rng::seeded(8, 0);
        let starts: Vec<_> = (0..1000).map(|_| MIXED.draw(variant, rng)).collect();
        let count =
            |holds: &dyn Fn(&Position) -> bool| starts.iter().filter(|it| holds(it)).count();
        let is_home = |it: &Position| {
            it.board().iter().all(|(at, piece)| usual.board().at(at) == Some(piece))
        };
        assert!((260..350).contains(&count(&|it| *it == usual)), "{variant}");
        assert!((350..450).contains(&count(&|it| !is_home(it))), "{variant}");
        assert!(
            count(&|it| it.living().len() <= 4) > 50 && count(&Position::is_over) == 0,
            "{variant}"
        );
        let has_two_kings = |it: &Position| {
            Seat::ALL
                .iter()
                .any(|&seat| it.kings_taken().iter().filter(|(by, _)| *by == seat).count() == 2)
        };
        assert!(count(&|it| it.out().len() == 2 || has_two_kings(it)) > 50, "{variant}");
    }
}

#[test]
fn endings_can_weigh_more_and_lean_on_the_result() {
    let game = &games(Variant::Chaturaji, 1)[0];
    let teach = |targets| {
        let mut examples = Vec::new();
        game.teach(&targets, &mut Rng::seeded(1, 0), &mut examples);
        examples
    };
    let all = Targets { thins_low_stakes: false, ..Targets::PLAIN };
    let plain = teach(all);
    let weighted =
        teach(Targets { ending_lambda: 1.0, ending_pieces: 12, ending_weight: 3.0, ..all });
    assert!(plain.len() == game.findings.len() && teach(Targets::PLAIN).len() < plain.len());
    assert!(plain.iter().all(|example| example.weight == 1.0));
    for example in &weighted {
        let expected = match example.position.living().len() {
            ..=5 => 3.0,
            16.. => 1.0,
            pieces => 16.0 / pieces as f32,
        };
        assert_eq!(example.weight, expected);
    }
    assert!(plain.iter().zip(&weighted).take(40).any(|(a, b)| a.target != b.target));
}
