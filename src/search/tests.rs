use std::time::Duration;

use proptest::prelude::*;

use super::mcts::{Edge, Node};
use super::transposition::{Bound, Entry, TranspositionTable};
use super::tuning::Mover;
use super::*;
use crate::eval::{Evaluator, EvaluatorKind, Forecast, Model};
use crate::game::{Position, Rng, Roll, Seat, Turn, Variant, samples};
use crate::host::native::Native;
use crate::notation::{parse_dice, parse_fen};
use crate::params::{Overrides, PARAMS, Params};
use crate::platform::Platform;

fn searcher(megabytes: usize, threads: usize) -> Searcher {
    let mut searcher = Searcher::new();
    searcher.resize_table(megabytes).unwrap();
    searcher.set_pool(Native.threads(threads).unwrap());
    searcher
}

fn usual() -> Settings {
    Settings::new(Model::embedded())
}

fn exact(kind: EvaluatorKind, opponents: Opponents) -> Settings {
    Settings { model: kind.into(), opponents, selective: false, ..usual() }
}

fn to_depth(
    searcher: &mut Searcher,
    position: &Position,
    roll: Roll,
    settings: &Settings,
    depth: u32,
) -> SearchResult {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    searcher.search(position, roll, settings, &limits, Monitor::until(&|| false)).unwrap()
}

fn some_roll(position: &Position, seed: u64) -> Roll {
    Roll::of(Rng::seeded(seed, 1).throw(position.variant()))
}

/// Expectiminimax as the textbook has it: no table, no pruning, no merging.
struct Plain {
    evaluator: Box<dyn Evaluator>,
    /// The seat that all others are against, in a paranoid search.
    victim: Option<Seat>,
}

impl Plain {
    fn after_throw(&mut self, position: &Position, roll: Roll, depth: u32) -> Forecast {
        let (seat, victim) = (position.seat(), self.victim);
        let aim = Objective::Auto.within(position.variant());
        let outcomes = position.legal_turns(roll).into_iter().map(|turn| {
            let next = position.after(turn);
            let forecast = self.before_throw(&next, depth - 1);
            let score = match victim {
                Some(victim) if victim != seat => -aim.score(&forecast, victim),
                _ => aim.score(&forecast, seat),
            };
            (score, next.key(), forecast)
        });
        outcomes.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).unwrap().2
    }

    fn before_throw(&mut self, position: &Position, depth: u32) -> Forecast {
        if depth == 0 || Forecast::decided(position).is_some() {
            return self.evaluator.forecast(position);
        }
        position.rules().rolls.iter().fold(Forecast::default(), |sum, &(roll, chance)| {
            sum.plus(chance, &self.after_throw(position, roll, depth))
        })
    }
}

/// The deepest search of `position` that the plain recursion does quickly.
fn affordable_depth(position: &Position) -> u32 {
    let mut steps = 0;
    let mut small = |&depth: &u32| {
        let mut proceed = || {
            steps += 1;
            steps < 5000
        };
        crate::game::perft(position, depth, &mut proceed).is_some_and(|leaves| leaves < 300_000)
    };
    (2..=7).take_while(&mut small).last().unwrap_or(2)
}

#[test]
fn search_vectors_hold() {
    let settings = exact(EvaluatorKind::Points, Opponents::Paranoid);
    let mut searcher = searcher(1, 1);
    for row in samples::rows(include_str!("../../tests/vectors/search.txt")) {
        let position = parse_fen(row[1], row[0].parse().unwrap()).unwrap();
        let roll = Roll::of(parse_dice(row[2], position.variant()).ok());
        let outcome = to_depth(&mut searcher, &position, roll, &settings, row[3].parse().unwrap());
        let score = 100.0 * outcome.report.lines[0].forecast.lead(position.seat());
        assert!((score - row[4].parse::<f32>().unwrap()).abs() < 0.02, "{}: {score}", row[1]);
    }
}

#[test]
fn a_game_keeps_its_entries_however_many_searches_came_before_the_table_was_cleared() {
    for earlier in [0, 30_000, 40_000, 65_500, 70_000] {
        let mut table = TranspositionTable::with_megabytes(1).unwrap();
        (0..earlier).for_each(|_| table.begin_search());
        table.clear();
        table.begin_search();
        table.put_live(7, [1; 6], 0);
        (0..1000).for_each(|_| table.begin_search());
        assert!(table.find_live(7).is_some(), "after {earlier} searches");
    }
}

#[test]
fn an_entry_comes_back_as_it_went_in_until_the_table_is_cleared() {
    let mut table = TranspositionTable::with_megabytes(1).unwrap();
    table.begin_search();
    let forecast = Model::embedded().forecast(&samples::position(7));
    for (key, turn) in (1..).zip(["0000", "a1b1", "b1a1", "h8a1b1a1", "resign"]) {
        let turn = turn.parse().unwrap();
        let entry =
            Entry { depth: MAX_DEPTH - 1, forecast, score: -1.5, bound: Bound::AtMost, turn };
        table.put(key, entry);
        assert_eq!((table.get(key), table.get(key + 1)), (Some(entry), None));
        table.clear();
        assert_eq!(table.get(key), None);
    }
}

#[test]
fn a_search_cut_off_at_once_has_looked_at_every_turn() {
    let (position, roll) =
        (Position::start(Variant::Chaturaji), parse_dice("22", Variant::Chaturaji).unwrap().roll());
    let outcome = Searcher::new().search(
        &position,
        roll,
        &usual(),
        &Limits::default(),
        Monitor::until(&|| true),
    );
    let SearchResult { best, report, .. } = outcome.unwrap();
    assert_eq!((best.to_string().as_str(), report.depth), ("a1c3c3a5", 1));
}

#[test]
fn the_move_picker_nearly_always_holds_the_best_turn() {
    let (mut one_ply, mut searcher) = (OnePly::new(&Model::embedded()), Searcher::new());
    let mut loss = 0.0;
    let (mut position, mut rng) = (Position::start(Variant::Chaturaji), Rng::seeded(1, 0));
    for turn in 1..=300 {
        let (choices, thrown) =
            (one_ply.choices(&position), Roll::of(rng.throw(Variant::Chaturaji)));
        for choice in &choices {
            let full = to_depth(&mut searcher, &position, choice.roll, &usual(), 1);
            let missed = full.report.lines[0].forecast.merit(position.rules(), position.seat())
                - choice.forecast.merit(position.rules(), position.seat());
            assert!(missed > -1e-4 && position.play(choice.roll, choice.turn).is_ok());
            loss += choice.chance * missed;
        }
        position = position.after(choices.iter().find(|one| one.roll == thrown).unwrap().turn);
        if turn % 60 == 0 || position.is_over() {
            position = Position::start(Variant::Chaturaji);
        }
    }
    assert!(loss / 300.0 < 0.02, "{} points a turn", loss / 300.0);
}

/// Blue's pawn is blocked and can never escape; Red needs two moves to take it, and the others
/// can only pass.
#[test]
fn a_forced_gain_is_taken_before_the_no_progress_rule_ends_the_game() {
    for quiet in [0, 40, 80, 90, 94, 96] {
        let fen = format!("8/8/8/3bPgP3/8/8/8/rE7 r 9,9,9,9 - {quiet} 60");
        let mut position = parse_fen(&fen, Variant::Diceless).unwrap();
        let mut searcher = searcher(1, 1);
        while position.points()[0] == 9 {
            assert!(!position.is_over(), "from {quiet} quiet turns");
            position =
                position.after(to_depth(&mut searcher, &position, Roll::FREE, &usual(), 5).best);
        }
    }
}

#[test]
fn a_search_allocates_for_each_depth_and_not_for_each_node() {
    for (variant, opponents, depth) in [
        (Variant::Chaturaji, Opponents::Selfish, 6),
        (Variant::Chaturaji, Opponents::Paranoid, 4),
        (Variant::Chaturaji, Opponents::Auto, 7),
        (Variant::Diceless, Opponents::Auto, 15),
    ] {
        let (position, mut searcher) = (Position::start(variant), searcher(4, 1));
        let roll = Roll::of(parse_dice("35", variant).ok());
        let (settings, mut nodes) = (Settings { opponents, ..usual() }, 0);
        to_depth(&mut searcher, &position, roll, &settings, 1);
        let allocations = allocation_counter::measure(|| {
            nodes = to_depth(&mut searcher, &position, roll, &settings, depth).report.nodes;
        });
        let count = allocations.count_total;
        assert!(nodes > 2000 && count < 12 * u64::from(depth), "{count} for {nodes} nodes");
    }
}

#[test]
fn a_node_finds_a_good_move_with_a_low_prior_and_survives_a_million_visits() {
    let mut table = TranspositionTable::with_megabytes(1).unwrap();
    table.begin_search();
    let turns = Position::start(Variant::Diceless).legal_turns(Roll::FREE);
    let edges: Vec<_> = turns
        .iter()
        .zip(1..)
        .map(|(&turn, rank)| Edge::new(turn, 0.5_f32.powi(rank), 0.0))
        .collect();
    Node::insert(&table, 7, &edges);
    assert!(Node::find(&table, 8).is_none() && table.get(7).is_none());
    let (node, mut visits) = (Node::find(&table, 7).unwrap(), [0; 9]);
    // The share of the visits depends on these, so a tuning must not move them.
    let exploring = Params { cpuct: 1.6, cpuct_growth: 0.125, ..Params::USUAL };
    for _ in 0..1_200_000 {
        let index =
            node.choose(&exploring, Mover::BestPlayer, |all| all.extend(edges.iter().copied()));
        let (turn, _) = node.visit(&Params::USUAL, index, 1);
        let rank = turns.iter().position(|&listed| listed == turn).unwrap();
        node.record(
            &Params::USUAL,
            index,
            1,
            [-1.0, -0.2, -1.0, -1.0, -1.0, -1.0, -1.0, 0.5, -1.0][rank],
        );
        visits[rank] += 1;
    }
    assert!(visits[7] > 1_180_000 && visits[1] > visits[2], "{visits:?}");
    assert_eq!(node.favourite(), turns[7]);
}

#[test]
fn a_new_node_always_gets_a_slot_from_the_oldest_or_else_the_least_busy() {
    let mut table = TranspositionTable::with_megabytes(1).unwrap();
    // Small keys all have one bucket.
    let add = |table: &TranspositionTable, key, worth| {
        table.put_live(key, [key; 6], 0);
        table.touch(table.find_live(key).unwrap(), worth);
    };
    let kept = |table: &TranspositionTable| {
        Vec::from_iter((1..10).filter(|&key| table.find_live(key).is_some()))
    };
    table.begin_search();
    for (key, worth) in [(1, 5), (2, 2), (3, 9), (4, 3), (5, 1)] {
        add(&table, key, worth);
    }
    assert_eq!(kept(&table), [1, 3, 4, 5]);
    table.begin_search();
    add(&table, 5, 1);
    add(&table, 6, 0);
    assert_eq!(kept(&table), [1, 3, 5, 6]);
    table.remove_live(3);
    add(&table, 7, 0);
    assert_eq!(kept(&table), [1, 5, 6, 7]);
}

#[test]
fn the_main_line_keeps_growing_in_a_table_that_is_too_small() {
    let mut searcher = Searcher::with_table(1);
    let start = Position::start(Variant::Diceless);
    let found = to_depth(&mut searcher, &start, Roll::FREE, &usual(), 22);
    let line = &found.report.lines[0].turns;
    assert!(line.len() >= 16, "{line:?}");
}

/// The shares of the visits among three moves with equal priors: the best, one that loses 0.3 points, and one that loses 6.
fn shares_after(mover: Mover, simulations: u32) -> [f32; 3] {
    let mut table = TranspositionTable::with_megabytes(1).unwrap();
    table.begin_search();
    let turns = Position::start(Variant::Modern).legal_turns(Roll::FREE);
    let edges: Vec<_> = turns[..3].iter().map(|&turn| Edge::new(turn, 1.0 / 3.0, 0.0)).collect();
    Node::insert(&table, 7, &edges);
    let node = Node::find(&table, 7).unwrap();
    let params = Params { cpuct: 1.4, cpuct_growth: 0.25, rival_cpuct: 0.8, ..Params::USUAL };
    let mut shares = [0.0; 3];
    for _ in 0..simulations {
        let index = node.choose(&params, mover, |all| all.extend(edges.iter().copied()));
        node.visit(&params, index, 1);
        node.record(&params, index, 1, [0.0, -0.3, -6.0][index]);
        shares[index] += 1.0;
    }
    shares.map(|visits| visits / simulations as f32)
}

#[test]
fn a_longer_search_grows_sure_of_its_own_best_move_but_not_of_a_rivals() {
    let [short, long] = [500, 100_000].map(|count| shares_after(Mover::BestPlayer, count));
    assert!(long[1] < short[1] / 2.0, "{short:?} {long:?}");
    let [short, long] = [500, 100_000].map(|count| shares_after(Mover::Rival, count));
    assert!((long[1] - short[1]).abs() < 0.01, "{short:?} {long:?}");
    assert!(long[0] > long[1] && long[1] > 0.3 && long[2] < 0.05, "{long:?}");
}

#[test]
fn doubt_about_rivals_ends_once_two_seats_are_left() {
    let forecast = |fen, rival_cpuct| {
        let overrides = format!("rival_cpuct={rival_cpuct}").parse().unwrap();
        let settings = Settings::new(Model { overrides, ..Model::embedded() });
        let position = parse_fen(fen, Variant::Modern).unwrap();
        to_depth(&mut searcher(1, 1), &position, Roll::FREE, &settings, 9).report.lines[0].forecast
    };
    let two = "4yKyB2/4yPyP2/8/8/8/8/2rPrP4/2rBrK4 r 9,8,9,8";
    assert_eq!(forecast(two, 0.001), forecast(two, 5.0));
    let three = "4yKyB2/4yPyP2/8/bKbP6/8/8/2rPrP4/2rBrK4 r 9,8,9,8";
    assert_ne!(forecast(three, 0.001), forecast(three, 5.0));
}

#[test]
fn a_full_look_finds_a_move_that_the_first_passed_over_and_keeps_the_means_so_far() {
    let mut table = TranspositionTable::with_megabytes(1).unwrap();
    table.begin_search();
    let turns = Position::start(Variant::Diceless).legal_turns(Roll::FREE);
    Node::insert(&table, 7, &[Edge::new(turns[0], 0.9, 0.0), Edge::new(turns[1], 0.1, -9.0)]);
    let node = Node::find(&table, 7).unwrap();
    // Only its visits show that the first move is good, and only the full look that the third is better.
    let full = [Edge::new(turns[2], 0.5, 2.0), Edge::new(turns[0], 0.5, -9.0)];
    let simulate = |_| {
        let index = node.choose(&Params::USUAL, Mover::BestPlayer, |all| all.extend(full));
        let (turn, _) = node.visit(&Params::USUAL, index, 1);
        node.record(&Params::USUAL, index, 1, if turn == turns[0] { 1.0 } else { -5.0 });
        turn
    };
    let before = Params::USUAL.full_look_visits as usize - 1;
    let expected = [vec![turns[0]; before], vec![turns[2], turns[0]]].concat();
    assert_eq!(Vec::from_iter((0..before + 2).map(simulate)), expected);
}

/// The second move is passed over until the first one's mean has fallen below its guess.
#[test]
fn batches_grow_with_the_visits_and_move_a_mean_as_single_simulations_do() {
    let params = Params { cpuct: 0.0, full_look_visits: f32::MAX, ..Params::USUAL };
    let turns = Position::start(Variant::Diceless).legal_turns(Roll::FREE);
    let batches_until_refuted = |most| {
        let mut table = TranspositionTable::with_megabytes(1).unwrap();
        table.begin_search();
        Node::insert(&table, 7, &[Edge::new(turns[0], 0.5, 1.0), Edge::new(turns[1], 0.5, 0.0)]);
        let node = Node::find(&table, 7).unwrap();
        let mut batches = Vec::new();
        while node.choose(&params, Mover::BestPlayer, |_| ()) == 0 {
            let score = if batches.iter().sum::<u32>() < 200 { 1.0 } else { -1.0 };
            let (_, count) = node.visit(&params, 0, most);
            node.record(&params, 0, count, score);
            batches.push(count);
        }
        batches
    };
    let single = batches_until_refuted(1).len() as u32;
    let batches = batches_until_refuted(16);
    assert!(batches[0] == 1 && batches.is_sorted() && batches.ends_with(&[16]), "{batches:?}");
    assert!((single..single + 40).contains(&batches.iter().sum()), "{single} and {batches:?}");
}

#[test]
fn the_monte_carlo_tree_is_kept_for_the_next_turn() {
    let (start, settings, mut searcher) =
        (Position::start(Variant::Diceless), usual(), searcher(4, 1));
    let next = start.after(to_depth(&mut searcher, &start, Roll::FREE, &settings, 14).best);
    let kept = to_depth(&mut searcher, &next, Roll::FREE, &settings, 2).report.seldepth;
    searcher.clear();
    assert!(kept > to_depth(&mut searcher, &next, Roll::FREE, &settings, 2).report.seldepth);
}

/// Only Red's elephant can move. It needs one 4 to take the pawn, and has two more throws.
#[test]
fn rollouts_close_in_on_the_true_value_and_end_when_nothing_is_left() {
    let position =
        parse_fen("1bPrP5/8/8/8/8/8/8/1rE6 r 0,0,0,0 - 95 60", Variant::Chaturaji).unwrap();
    let roll = parse_dice("22", Variant::Chaturaji).unwrap().roll();
    let settings = Settings { model: EvaluatorKind::Points.into(), ..usual() };
    let error = |depth| {
        let report = to_depth(&mut searcher(1, 1), &position, roll, &settings, depth).report;
        ((report.lines[0].forecast.points[0] - (1.0 - 0.75_f32.powi(4))).abs(), report.depth)
    };
    let (rough, (fine, reached)) = (error(4).0, error(MAX_DEPTH));
    assert!(fine < 0.01 && fine < rough / 4.0 && reached < 12, "{rough} and {fine} at {reached}");
}

/// Red's horse can fork Blue's king and elephant, which pays only on Red's next turn.
#[test]
fn the_monte_carlo_search_finds_a_fork_with_any_threads_and_a_full_table() {
    let fen = "bK3bE3/8/8/1rN6/8/8/8/7rK r";
    let position = parse_fen(fen, Variant::Diceless).unwrap();
    let settings = Settings { model: EvaluatorKind::Handmade.into(), ..usual() };
    for threads in [1, 2, 16] {
        let outcome = to_depth(&mut searcher(1, threads), &position, Roll::FREE, &settings, 24);
        assert_eq!(outcome.best.to_string(), "b5c7");
        assert!(outcome.report.lines[0].forecast.points[0] > 3.5, "{:?}", outcome.report);
    }
}

/// A quiet move ends the game at once. Red's king can instead capture on d5, and be taken there.
#[test]
fn playing_to_win_rightly_differs_from_playing_for_the_lead() {
    let captures = |board: &str, points: &str, variant, objective| {
        let position = parse_fen(&format!("{board} r {points} - 99 60"), variant).unwrap();
        let roll = Roll::of(parse_dice("25", variant).ok());
        let settings = Settings { objective, ..usual() };
        to_depth(&mut searcher(1, 1), &position, roll, &settings, 6).best.to_string() == "d4d5"
    };
    // Ahead: a horse for the king widens the lead, but puts Blue first.
    let ahead = |aim| captures("3bE4/8/8/3bN4/3rK4/8/8/8", "10,9,0,0", Variant::Diceless, aim);
    assert!(ahead(Objective::Lead) && !ahead(Objective::Win));
    // Behind: a pawn for the king costs lead, but Blue may throw two twos and miss.
    let behind =
        |aim| captures("3bE4/8/1bNbK5/3bP4/3rK4/8/8/8", "9,10,0,0", Variant::Chaturaji, aim);
    assert!(!behind(Objective::Lead) && behind(Objective::Win));
}

/// A number that changed nothing would be tuned in vain. One searcher serves all, so it must also
/// forget what it found with other numbers.
#[test]
fn every_number_changes_each_search_that_is_said_to_read_it() {
    let mut searcher = searcher(1, 1);
    for (variant, opponents, depth) in [
        (Variant::Diceless, Opponents::Auto, 9),
        (Variant::Modern, Opponents::Selfish, 5),
        (Variant::Chaturaji, Opponents::Auto, 5),
        (Variant::Chaturaji, Opponents::Selfish, 4),
        (Variant::Chaturaji, Opponents::Paranoid, 3),
    ] {
        let mut found_with = |overrides, seed| {
            let model = Model { overrides, ..Model::embedded() };
            let settings = Settings { opponents, ..Settings::new(model) };
            let position = *samples::game(variant, seed, 12).position();
            let roll = some_roll(&position, seed);
            let found = to_depth(&mut searcher, &position, roll, &settings, depth);
            (found.report.nodes, found.scores)
        };
        let algorithm = Settings { opponents, ..usual() }.algorithm(variant);
        let usual = Vec::from_iter((0..12).map(|seed| found_with(Overrides::default(), seed)));
        for (index, param) in PARAMS.iter().enumerate() {
            let mut overrides = Overrides::default();
            let far_end = match param.name {
                "evaluated_moves" | "root_width" | "reply_width" | "rollout_allowance" => {
                    param.range.start()
                }
                _ => param.range.end(),
            };
            overrides.0[index] = Some(*far_end);
            let is_read = param.is_read_by(algorithm, variant);
            let mut tries = usual.iter().zip(0..if is_read { 12 } else { 1 });
            let differs = tries.any(|(usual, seed)| found_with(overrides, seed) != *usual);
            assert_eq!(differs, is_read, "{} in {algorithm:?}", param.name);
        }
    }
}

#[test]
fn a_clock_is_never_overdrawn() {
    let position = Position::start(Variant::Chaturaji);
    let times = [0, 1, 9, 1000, u64::MAX].map(Duration::from_millis);
    for (left, increment) in
        times.into_iter().flat_map(|left| times.map(|increment| (left, increment)))
    {
        for turns_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
            let clock = Clock { left, increment, turns_to_go, overhead: Duration::from_millis(5) };
            let budget = Limits { clock: Some(clock), ..Limits::default() }.budget(&position);
            assert!(
                budget.soft <= budget.hard
                    && budget.hard <= left.saturating_sub(clock.overhead) / 2
            );
            assert_eq!(budget.soft.is_zero(), left <= clock.overhead);
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded(40))]

    #[test]
    fn an_exact_search_has_the_value_of_a_plain_recursion(seed: u64, paranoid: bool, handmade: bool, threads in 1..3_usize) {
        let position = samples::position(seed);
        let (roll, depth, seat) = (some_roll(&position, seed), affordable_depth(&position), position.seat());
        let kind = if handmade { EvaluatorKind::Handmade } else { EvaluatorKind::Points };
        let settings = exact(kind, if paranoid { Opponents::Paranoid } else { Opponents::Selfish });
        let mut plain = Plain { evaluator: settings.model.evaluator(), victim: paranoid.then_some(seat) };
        prop_assume!(position.claim().is_none());
        let aim = Objective::Auto.within(position.variant());
        let expected = aim.score(&plain.after_throw(&position, roll, depth), seat);
        let mut searcher = searcher(1, threads);
        // The later searches meet a table that is full of other depths and windows.
        for (multi_pv, depth_now) in [(1, depth), (3, depth - 1), (3, depth), (1, depth)] {
            let outcome = to_depth(&mut searcher, &position, roll, &Settings { multi_pv, ..settings.clone() }, depth_now);
            let found = aim.score(&outcome.report.lines[0].forecast, seat);
            prop_assert!(depth_now < depth || (found - expected).abs() < 1e-3, "{found} for {expected}");
        }
    }

    #[test]
    fn threads_and_the_table_leave_the_selective_search_as_it_is(seed: u64, auto: bool) {
        let position = samples::position(seed);
        let depth = if position.rules().has_dice() { 4 } else { 7 };
        let opponents = if auto && position.rules().has_dice() { Opponents::Auto } else { Opponents::Selfish };
        let settings = Settings { multi_pv: 2, opponents, ..usual() };
        let best = |megabytes, threads| -> Vec<_> {
            let outcome = to_depth(&mut searcher(megabytes, threads), &position, some_roll(&position, seed), &settings, depth);
            outcome.report.lines.iter().map(|line| (line.turns[0], line.forecast)).collect()
        };
        prop_assert_eq!(best(0, 1), best(1, 3));
    }

    #[test]
    fn lines_are_legal_distinct_and_best_first(seed: u64, opponents in 0..3_usize, nodes in 1..4000_u64, skill in 0..=FULL_SKILL) {
        let position = samples::position(seed);
        let roll = some_roll(&position, seed);
        let settings = Settings { opponents: Opponents::ALL[opponents], multi_pv: 4, skill, ..usual() };
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let SearchResult { best, report, .. } = searcher(1, 1).search(&position, roll, &settings, &limits, Monitor::until(&|| false)).unwrap();
        prop_assert!(position.play(roll, best).is_ok());
        let after: std::collections::HashSet<_> = position.legal_turns(roll).into_iter().map(|turn| position.after(turn).key()).collect();
        let claims = position.claim().iter().len();
        prop_assert_eq!((report.lines.len(), best == Turn::RESIGN), ((after.len() + claims).min(4), claims == 1));
        let aim = Objective::Auto.within(position.variant());
        let leads: Vec<_> = report.lines[claims..].iter().map(|line| aim.score(&line.forecast, position.seat())).collect();
        prop_assert!(leads.is_sorted_by(|a, b| a + 0.01 >= *b), "{leads:?}");
        for line in report.lines {
            prop_assert!(line.turns.iter().try_fold(position, |at, &turn| at.play(roll, turn)).is_ok());
        }
    }
}
