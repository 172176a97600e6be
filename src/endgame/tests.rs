use std::cell::Cell;
use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::eval::{EvaluatorKind, Forecast, Model, Objective};
use crate::game::{
    Bitboard, Board, Ending, History, Kind, KingsTaken, Piece, Position, Rng, Roll, Seat, SeatSet,
    Setup, Turn, Variant, samples,
};
use crate::notation::parse_fen;
use crate::search::{Limits, Monitor, SearchResult, Searcher, Settings};

const NEVER: Stop<'static> = &|| false;

fn solve(solver: &mut Solver, position: &Position) -> Solution {
    solver.solve(&[*position], None, NEVER).unwrap()[0]
}

/// One turn of expectiminimax by the rules, over the values that `after` gives.
fn look_ahead(
    position: &Position,
    plays_to_win: Option<Seat>,
    mut after: impl FnMut(&Position) -> Forecast,
) -> Forecast {
    let seat = position.seat();
    let objective = if plays_to_win == Some(seat) { Objective::Win } else { Objective::Lead };
    let mut turns = Vec::new();
    position.begin(Roll::FREE).for_each_turn(|turn| turns.push((turn.rolls(), after(&turn.end()))));
    position.rules().rolls.iter().fold(Forecast::default(), |mean, &(roll, chance)| {
        let allowed = || turns.iter().filter(|(rolls, _)| rolls.contains(roll)).map(|turn| turn.1);
        let top = allowed().map(|it| objective.score(&it, seat)).fold(f32::MIN, f32::max);
        let others = |it: &Forecast| [1, 2, 3].map(|steps| it.points[seat.plus(steps).index()]);
        let best = allowed().filter(|it| objective.score(it, seat) > top - 2e-5);
        mean.plus(chance, &best.min_by(|a, b| others(a).partial_cmp(&others(b)).unwrap()).unwrap())
    })
}

/// The plain solver: the rules, recursion to the end of the game, and a map.
fn plain(position: &Position, known: &mut HashMap<u64, Forecast>) -> Forecast {
    if position.is_over() {
        return Forecast::settled(position);
    }
    if let Some(&value) = known.get(&position.key()) {
        return value;
    }
    let value = look_ahead(position, None, |next| plain(next, known));
    known.insert(position.key(), value);
    value
}

#[track_caller]
fn assert_close(found: &Forecast, expected: &Forecast, position: &Position) {
    let error = found.plus(-1.0, expected);
    let is_close = error.points.iter().chain(&error.wins).all(|error| error.abs() < 2e-3);
    assert!(is_close, "{} {position}: {found:?} for {expected:?}", position.variant());
}

/// An ending with so many pieces of these kinds, with close scores and many kings taken.
fn ending(seed: u64, count: usize, kinds: &[Kind]) -> Position {
    let rng = &mut Rng::seeded(seed, 0);
    let variant = Variant::HISTORIC[rng.below(3)];
    loop {
        let mut board = Board::EMPTY;
        for _ in 0..count {
            let piece = Piece::new(Seat::ALL[rng.below(4)], kinds[rng.below(kinds.len())]);
            let is_late = |at: &crate::game::Square| at.seen_from(piece.seat()).rank() >= 5;
            let free = (!board.occupied()).into_iter();
            let free = Vec::from_iter(free.filter(|at| piece.kind() != Kind::Pawn || is_late(at)));
            board.put(free[rng.below(free.len())], piece);
        }
        let mut kings_taken = KingsTaken::default();
        let hunter = Seat::ALL[rng.below(4)];
        for steps in (1..4).filter(|_| rng.below(4) > 0) {
            kings_taken.insert(hunter, hunter.plus(steps));
        }
        let setup = Setup {
            board,
            seat: Seat::ALL[rng.below(4)],
            points: [(); 4].map(|()| 12 + rng.below(7) as u16),
            kings_taken,
            out: SeatSet::EMPTY,
            quiet_turns: [0, rng.below(100) as u8, 90 + rng.below(10) as u8][rng.below(3)],
            round: 1,
        };
        if let Some(position) = setup.validate(variant).ok().filter(|it| !it.is_over()) {
            return position;
        }
    }
}

fn search(position: &Position, history: &History, settings: &Settings, nodes: u64) -> SearchResult {
    let limits = Limits { nodes: Some(nodes), history: history.clone(), ..Limits::default() };
    let roll = position.rules().rolls.last().unwrap().0;
    Searcher::with_table(1)
        .search(position, roll, settings, &limits, Monitor::until(&|| false))
        .unwrap()
}

fn best(fen: &str, variant: Variant) -> (String, crate::search::Line) {
    let position = parse_fen(fen, variant).unwrap();
    let mut found =
        search(&position, &History::default(), &Settings::new(Model::embedded()), 20_000);
    (found.best.to_string(), found.report.lines.remove(0))
}

#[test]
fn the_solver_agrees_with_the_plain_one() {
    let rows = [
        // A king hunts a boat, with first place at stake.
        (Variant::Chaturaji, "8/8/8/4gB3/8/8/8/1rK6 r 10,0,0,11 - 60"),
        // A pawn becomes a king, for the 54; another becomes a boat.
        (Variant::Cubic, "8/8/8/3rP4/8/8/8/2gP5 g 15,5,5,25 rb,ry,rg 0"),
        // A waiting pawn replaces a boat that is taken.
        (Variant::Chaturaji, "rP7/8/8/8/3rB4/8/5gB2/8 g 3,5,0,4 - 70"),
        // Three seats, of which one can only pass.
        (Variant::Diceless, "8/8/8/3yB4/2bB5/8/8/rN7 b 3,3,3,4 - 50"),
        (Variant::Diceless, "8/1bP6/2rP5/8/8/5yB2/8/8 r 3,3,3,4 - 0"),
        // The triumph, and the block that is none until a boat moves into it.
        (Variant::Chaturaji, "8/8/8/4gB3/3yBbB3/2rB5/8/8 b 0,1,2,3 - 93"),
        (Variant::Diceless, "8/8/8/3gBrB3/3yBbB3/8/8/8 r 0,1,2,3 - 88"),
    ];
    let check = move || {
        for (variant, fen) in rows {
            let position = parse_fen(fen, variant).unwrap();
            let found = solve(&mut Solver::new(64), &position).forecast;
            assert_close(&found, &plain(&position, &mut HashMap::new()), &position);
        }
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}

/// If this holds everywhere, every value is right, by induction from the end of the game.
#[test]
fn a_value_is_the_mean_of_the_best_turns() {
    let mut solver = Solver::new(64);
    for seed in 0..90 {
        let cheap = [Kind::Boat, Kind::Boat, Kind::Pawn, Kind::King, Kind::Elephant];
        let mut position = match seed % 3 {
            0 => ending(seed, 2, &Kind::HISTORIC),
            1 => ending(seed, 3, &Kind::HISTORIC),
            _ => ending(seed, 4, &cheap),
        };
        if solver.cost(&position).is_none_or(|cost| cost.work > 60_000) {
            continue;
        }
        let plays_to_win = (seed % 5 == 0).then_some(position.seat());
        let rng = &mut Rng::seeded(seed, 1);
        for _ in 0..6 {
            let turns = position.legal_turns(Roll::FREE);
            let all =
                Vec::from_iter(turns.iter().map(|&turn| position.after(turn)).chain([position]));
            let solutions = solver.solve(&all, plays_to_win, NEVER).unwrap();
            let value =
                |at: &Position| solutions[all.iter().position(|it| it == at).unwrap()].forecast;
            assert_close(&value(&position), &look_ahead(&position, plays_to_win, value), &position);
            position = all[rng.below(turns.len())];
            if position.is_over() {
                break;
            }
        }
    }
}

#[test]
fn the_solver_agrees_with_the_exact_search_where_that_reaches_the_end() {
    let settings = Settings { selective: false, ..Settings::new(EvaluatorKind::Points.into()) };
    let mut solver = Solver::new(64);
    let mut scoring = 0;
    // With two officers, any capture ends the game. Cubic dice make ties, which that search breaks by chance.
    let positions = (0..200).map(|seed| ending(seed, 2, &Kind::OFFICERS));
    for position in positions.filter(|position| position.variant() != Variant::Cubic) {
        let position =
            Setup { quiet_turns: 96, ..position.setup() }.validate(position.variant()).unwrap();
        let limits = Limits { depth: Some(4), ..Limits::default() };
        let roll = position.rules().rolls.last().unwrap().0;
        let never = Monitor::until(&|| false);
        let found =
            Searcher::with_table(1).search(&position, roll, &settings, &limits, never).unwrap();
        let searched = found.report.lines[0].forecast;
        assert_close(
            &solve(&mut solver, &position.after(found.best)).forecast,
            &searched,
            &position,
        );
        scoring += usize::from(searched.points != position.points().map(f32::from));
    }
    assert!(scoring > 40, "{scoring}");
}

#[test]
fn games_share_a_table_only_where_it_is_the_same_to_the_last_bit() {
    let mut shared = Solver::new(64);
    for seed in 0..300 {
        let like = ending(
            seed % 6,
            2 + seed as usize % 2,
            &[Kind::Boat, Kind::Boat, Kind::King, Kind::Pawn],
        );
        if Cost::of(&like).is_none_or(|cost| cost.work > 20_000) {
            continue;
        }
        let Setup { points, kings_taken, .. } = ending(seed, 2, &Kind::OFFICERS).setup();
        let Ok(mut position) =
            Setup { points, kings_taken, ..like.setup() }.validate(like.variant())
        else {
            continue;
        };
        (0..seed % 4).for_each(|_| position = samples::quarter_turn(&position));
        assert_eq!(
            solve(&mut shared, &position),
            solve(&mut Solver::new(64), &position),
            "{position}"
        );
    }
}

#[test]
fn work_that_is_broken_off_goes_on_and_little_memory_changes_no_value() {
    let position =
        parse_fen("8/8/2rP5/4gK3/8/8/8/rN7 r 18,5,5,20 - 3", Variant::Chaturaji).unwrap();
    let expected = solve(&mut Solver::new(64), &position);
    let mut solver = Solver::new((Cost::of(&position).unwrap().bytes >> 20) as usize + 1);
    let mut requests = 0;
    let found = loop {
        let asked = Cell::new(0);
        requests += 1;
        match solver.solve(&[position], None, &|| asked.replace(asked.get() + 1) > 2) {
            Err(Unsolved::Stopped) if requests < 100_000 => {}
            outcome => break outcome,
        }
    };
    assert!(found == Ok(vec![expected]) && requests > 1000, "{found:?} after {requests}");
    let mut tiny = Solver::new(1);
    assert!(tiny.cost(&position).is_none());
    assert_eq!(tiny.solve(&[position], None, NEVER), Err(Unsolved::TooLarge));
}

#[test]
fn the_solver_keeps_within_its_memory() {
    let usage = allocation_counter::measure(|| {
        let mut solver = Solver::new(12);
        for seed in 0..24 {
            let position = ending(seed, 3, &Kind::HISTORIC);
            if solver.cost(&position).is_some_and(|cost| cost.work < 150_000) {
                solve(&mut solver, &position);
            }
        }
    });
    assert!((8 << 20..13 << 20).contains(&usage.bytes_max), "{}", usage.bytes_max);
}

#[test]
fn won_endings_are_seen_as_won() {
    let (_, line) = best("8/8/8/8/8/4gK3/1rK1rE4/8 r 18,5,5,20 - 40 50", Variant::Diceless);
    assert!(line.is_exact && line.forecast.points == [23.0, 5.0, 5.0, 20.0], "{line:?}");
    for fen in [
        "8/8/8/4gK3/8/8/8/rE2rK4 r 10,5,5,25 rb,ry",
        "8/8/8/8/8/8/3rP3gP/8 r 15,5,5,25 rb,ry,rg 0 30",
    ] {
        let (_, line) = best(fen, Variant::Diceless);
        assert!(line.is_exact && (line.forecast.points[0], line.forecast.wins[0]) == (54.0, 1.0));
        let start = parse_fen(fen, Variant::Diceless).unwrap();
        let end = line.turns.iter().try_fold(start, |at, &turn| at.play(Roll::FREE, turn));
        assert_eq!(end.unwrap().ending(), Some(Ending::ThreeKings), "{line:?}");
    }
    let (_, line) = best("8/8/8/4gK3/8/8/8/rRrRrRrK4 r 18,5,5,20 b,y", Variant::Modern);
    assert!(line.is_exact && line.forecast.places[0] == 1.0, "{line:?}");
}

#[test]
fn the_engine_resigns_only_for_a_better_place() {
    let (turn, line) = best("5gRgRgR/8/8/4gK3/8/8/8/rK6rN r 24,40,5,20 b,y", Variant::Modern);
    assert_eq!((turn.as_str(), line.forecast.places[0]), ("resign", 2.0));
    // It is third whatever it does; and it may still be first.
    for fen in [
        "5gRgRgR/8/8/4gK3/8/8/8/rK6rN r 14,40,5,30 b,y",
        "7gN/8/8/4gK3/8/8/8/rKrRrR5 r 24,26,5,20 b,y",
    ] {
        assert_ne!(best(fen, Variant::Modern).0, "resign", "{fen}");
    }
}

#[test]
fn a_search_uses_the_endings_below_its_root() {
    // The horse can take the boat, and what is left then is a win that the search could not see.
    let position =
        parse_fen("7gK/8/8/8/8/1gN6/8/1rE1rK4 r 10,5,5,25 rb,ry", Variant::Diceless).unwrap();
    let found = search(&position, &History::default(), &Settings::new(Model::embedded()), 20_000);
    let line = &found.report.lines[0];
    assert_eq!((found.best.to_string().as_str(), line.forecast.points[0]), ("b1b3", 54.0));
    assert!(line.is_exact);
}

#[test]
fn a_stop_in_the_middle_of_a_large_ending_gets_a_searched_turn() {
    let position = parse_fen("7gN/8/8/4gK3/8/8/8/rE2rK4 r", Variant::Diceless).unwrap();
    let settings = Settings::new(Model { solver_megabytes: 1024, ..Model::embedded() });
    let looks = std::sync::atomic::AtomicU32::new(0);
    let stop = || looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 6000;
    let limits = Limits::default();
    let found = Searcher::with_table(1).search(
        &position,
        Roll::FREE,
        &settings,
        &limits,
        Monitor::until(&stop),
    );
    assert!(found.is_some_and(|found| found.report.depth > 5 && !found.report.lines[0].is_exact));
}

#[test]
fn a_proven_result_is_carried_up_to_the_root() {
    // The king has a pawn, so this is no hunt. After a boat's check, it is taken wherever it goes.
    let (_, line) = best("7gK/rR7/8/8/8/8/6gP1/1rR1rK4 r 18,5,5,20 b,y", Variant::Modern);
    assert!(line.is_exact && line.turns[0].to_string() == "b1b8", "{line:?}");
    assert_eq!(line.forecast.wins[0], 1.0);
}

#[test]
fn a_forced_turn_is_searched_like_any_other() {
    let position = Position::start(Variant::Chaturaji);
    let roll = crate::notation::parse_dice("44", Variant::Chaturaji).unwrap().roll();
    let limits = Limits { nodes: Some(20_000), ..Limits::default() };
    let settings = Settings::new(Model::embedded());
    let found = Searcher::with_table(1).search(
        &position,
        roll,
        &settings,
        &limits,
        Monitor::until(&|| false),
    );
    assert!(found.is_some_and(|found| found.best == Turn::PASS && found.report.depth > 3));
}

/// Red has a king and one more piece, and needs Green's king for first place.
fn hunt(seed: u64, helper: Kind, dead: usize) -> Position {
    let rng = &mut Rng::seeded(seed, 0);
    let living = [(Seat::Green, Kind::King), (Seat::Red, Kind::King), (Seat::Red, helper)];
    let dead = (0..dead).map(|index| ([Seat::Blue, Seat::Yellow][index % 2], Kind::Knight));
    let mut board = Board::EMPTY;
    for (seat, kind) in living.into_iter().chain(dead) {
        let mut free = !board.occupied();
        if seat == Seat::Red {
            let edge = if kind == Kind::Pawn { Bitboard::far_edge(seat) } else { Bitboard::EMPTY };
            free = free & !(board.army(Seat::Green).neighbours() | edge);
        }
        board.put(free.into_iter().nth(rng.below(free.len())).unwrap(), Piece::new(seat, kind));
    }
    let setup = Setup { board, points: [18, 5, 5, 20], ..Position::start(Variant::Modern).setup() };
    setup.validate(Variant::Modern).unwrap()
}

proptest! {
    #![proptest_config(samples::seeded(24))]

    /// The bare king plays its best and random turns by turns.
    #[test]
    fn a_hunt_that_is_called_won_is_won(seed: u64, dead in 0..16_usize, has_pawn: bool) {
        let mut position = hunt(seed, if has_pawn { Kind::Pawn } else { Kind::Rook }, dead / (1 + usize::from(has_pawn)));
        let settings = Settings::new(Model::embedded());
        let mut searcher = Searcher::with_table(1);
        let mut history = History::default();
        let rng = &mut Rng::seeded(seed, 1);
        let first = search(&position, &history, &settings, 100).report.lines.remove(0);
        prop_assume!(!has_pawn || first.forecast.wins[0] == 1.0);
        while !position.is_over() {
            let limits = Limits { nodes: Some(100), history: history.clone(), ..Limits::default() };
            let mut turn = searcher.search(&position, Roll::FREE, &settings, &limits, Monitor::until(&|| false)).unwrap().best;
            if position.seat() == Seat::Green && rng.below(4) == 0 {
                let turns = position.legal_turns(Roll::FREE);
                turn = turns[rng.below(turns.len())];
            }
            position = history.advance(&position, position.after(turn));
        }
        prop_assert_eq!(position.win_shares()[0], 1.0, "{}", position);
        prop_assert!(!first.is_exact || position.points() == [21, 5, 5, 20]);
    }
}

/// Red is so far ahead that it could afford the piece, if it took the king in return.
#[test]
fn no_winning_turn_lets_the_king_draw_by_taking_the_only_helper() {
    let mut solver = Solver::new(64);
    let mut wins = 0;
    for seed in 0..60 {
        let start = hunt(seed, [Kind::Pawn, Kind::Rook][seed as usize % 2], seed as usize % 3);
        let setup = Setup { points: [22, 5, 5, 18], ..start.setup() };
        let position = setup.validate(Variant::Modern).unwrap();
        let turns = position.legal_turns(Roll::FREE);
        let solutions = solver.hunt((&position, &History::default()), &turns, true, NEVER);
        for (&turn, _) in turns.iter().zip(solutions).filter(|(_, it)| it.is_some()) {
            let next = position.after(turn);
            let ends = |&reply: &Turn| next.after(reply).is_over();
            assert!(!next.legal_turns(Roll::FREE).iter().any(ends), "{position}: {turn}");
            wins += 1;
        }
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn a_presumed_win_with_no_dead_pieces_is_a_proven_one() {
    let mut solver = Solver::new(64);
    for seed in 0..2000 {
        let setup =
            Setup { seat: Seat::Green, quiet_turns: 40, ..hunt(seed, Kind::Rook, 0).setup() };
        let position = setup.validate(Variant::Modern).unwrap();
        let turns = position.legal_turns(Roll::FREE);
        for solution in solver.hunt((&position, &History::default()), &turns, true, NEVER) {
            let proven = solution.filter(|it| it.is_exact).map(|it| it.forecast);
            assert!(proven.is_some() && proven == presumed_win(&position), "{position}");
        }
    }
}

/// In each the bare king is lost, but may first take a piece and so reach first place.
#[test]
fn a_bare_king_keeps_its_chance_of_what_the_hunter_can_spare() {
    let settings = Settings::new(Model::embedded());
    let cases = [
        ("6bR1/1rP2bN3/1rPbK1bP3/2rP1bP3/3rPyK3/8/bR7/8 b 20,7,19,0 r,g 1 44", Seat::Yellow),
        ("bR5rR1/bNbP6/bBbP6/rNbP6/2rP5/1rP1yK4/1rK5rR/8 r 10,1,19,20 b,g 1 38", Seat::Yellow),
        ("7yR/8/gB2rK4/8/8/3gK4/2gP5/8 r 19,20,1,15 b,y 1 50", Seat::Red),
        ("8/8/8/2rN1rB3/4rK1bK1/8/8/6gP1 b 11,20,24,0 y,g 10 62", Seat::Blue),
    ];
    for (fen, prey) in cases {
        let position = parse_fen(fen, Variant::Modern).unwrap();
        let line = search(&position, &History::default(), &settings, 100).report.lines.remove(0);
        assert!(line.forecast.wins[prey.index()] > 0.0, "{fen}");
    }
}
