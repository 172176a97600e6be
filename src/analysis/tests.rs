//! What holds for any evaluation. `tests/review` has what needs a good one.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::playout::Simulator;
use super::*;
use crate::eval::Model;
use crate::game::{History, Played, Position, Rng, Roll, Seat, Variant, samples};
use crate::host::native::Native;
use crate::notation::parse_fen;
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::render::Chart;
use crate::search::Stop;
use crate::stats::{ONE, Sample, fixed};

const NEVER: Stop = &|| false;

fn pool(threads: usize) -> Pool {
    Native.threads(threads).unwrap()
}

fn settings(games: u32) -> RolloutSettings {
    RolloutSettings { model: Model::embedded(), games, horizon: Some(12), seed: 7 }
}

#[test]
fn the_best_turn_loses_nothing_and_no_turn_gains() {
    let mut judge = Judge::new(&Model::embedded(), Scrutiny::Depth(2));
    for seed in 0..30 {
        let (position, mut rng) = (samples::position(seed), Rng::seeded(seed, 1));
        let dice = rng.throw(position.variant());
        let legal = position.legal_turns(Roll::of(dice));
        let mut judge = |turn| {
            judge.judge((&position, &History::default()), Played { dice, turn }, NEVER).unwrap().0
        };
        let verdict = judge(legal[rng.below(legal.len())]);
        let best = judge(verdict.best);
        let gap = best.forecast.merit(position.rules(), position.seat())
            - verdict.forecast.merit(position.rules(), position.seat());
        assert!(verdict.loss >= 0.0 && (verdict.loss - gap).abs() < 0.01, "{position}");
        assert!(verdict.loss == 0.0 || best.loss == 0.0, "{position}");
        let differ = |&turn| position.after(turn) != position.after(legal[0]);
        assert_eq!(
            verdict.forced,
            !legal.iter().any(differ) && position.claim().is_none(),
            "{position}"
        );
    }
}

#[test]
fn a_turn_without_dice_loses_no_more_than_with_them() {
    let mut judge = Judge::new(&Model::embedded(), Scrutiny::Depth(2));
    for (position, played) in samples::game(Variant::Cubic, 5, 40).replay() {
        let known = judge.judge((&position, &History::default()), played, NEVER).unwrap().0.loss;
        let least = judge
            .judge((&position, &History::default()), Played { dice: None, ..played }, NEVER)
            .unwrap()
            .0
            .loss;
        assert!(least <= known + 0.01, "{position} {played}");
        // Two moves give both dice away.
        assert!(played.turn.moves().count() < 2 || least == known, "{position} {played}");
    }
}

#[test]
fn an_illegal_turn_has_no_verdict() {
    let played = Played { dice: None, turn: "a1a8".parse().unwrap() };
    assert_eq!(
        Judge::new(&Model::embedded(), Scrutiny::of(None)).judge(
            (&Position::start(Variant::Cubic), &History::default()),
            played,
            NEVER
        ),
        None
    );
}

#[test]
fn threads_change_nothing() {
    for variant in Variant::ALL {
        let game = samples::game(variant, 2, 24);
        let review = |threads| {
            Reviewer::new(&Model::embedded(), Scrutiny::Depth(3), &pool(threads)).review(
                &game,
                NEVER,
                &|_| (),
            )
        };
        assert_eq!(review(1).unwrap(), review(3).unwrap());
        let rollout = |threads| {
            roll_out(
                game.position(),
                game.history(),
                &[],
                &settings(if variant.rules().has_dice() { 70 } else { 3 }),
                &pool(threads),
                NEVER,
                &mut |_| (),
            )
        };
        assert_eq!(rollout(1), rollout(3));
    }
}

#[test]
fn a_review_reports_progress_and_can_be_stopped() {
    let (game, done) = (samples::game(Variant::Chaturaji, 1, 20), AtomicUsize::new(0));
    let pool = pool(1);
    let model = Model::embedded();
    let reviewer = Reviewer::new(&model, Scrutiny::Depth(2), &pool);
    let progress = &|turns| done.store(turns, Relaxed);
    assert_eq!(reviewer.review(&game, &|| done.load(Relaxed) == 5, progress), None);
    assert_eq!(done.load(Relaxed), 5);
    assert_eq!(reviewer.review(&game, NEVER, progress).unwrap().turns.len(), 20);
    assert_eq!(done.load(Relaxed), 20);
}

#[test]
fn a_stopped_rollout_gives_what_it_last_reported() {
    let (start, reports) = (Position::start(Variant::Chaturaji), AtomicUsize::new(0));
    let mut last = None;
    let progress = &mut |so_far: &Rollout| {
        reports.fetch_add(1, Relaxed);
        last = Some(so_far.clone());
    };
    let stop = &|| reports.load(Relaxed) == 2;
    let rollout =
        roll_out(&start, &History::default(), &[], &settings(u32::MAX), &pool(2), stop, progress);
    assert!(rollout.games > 0);
    assert_eq!(Some(rollout), last);
}

#[test]
fn turns_to_one_position_meet_the_same_dice() {
    let turns = ["a2a3b2b3", "b2b3a2a3"].map(|turn| turn.parse().unwrap());
    let start = Position::start(Variant::Chaturaji);
    let Rollout { trials, .. } =
        roll_out(&start, &History::default(), &turns, &settings(8), &pool(2), NEVER, &mut |_| ());
    assert_eq!((trials[1].loss.value, trials[1].loss.ci95), (0.0, Some(0.0)));
    assert!(trials[1].leads[0].ci95 > Some(0.0));
}

#[test]
fn the_luck_of_playouts_is_real_and_averages_zero() {
    let mut simulator = Simulator::new(&Model::embedded());
    for variant in [Variant::Chaturaji, Variant::Cubic] {
        let (start, mut luck) = (*samples::game(variant, 3, 12).position(), Sample::default());
        for deal in 0..400 {
            luck.add(
                fixed(
                    simulator
                        .play(&(start, History::default()), 1, deal, 6, NEVER)
                        .luck
                        .lead(Seat::Red),
                ),
                1,
            );
        }
        let mean = luck.mean(ONE);
        // Twice the 95% interval, so that no new net fails by chance.
        assert!(mean.value.abs() < 2.0 * mean.ci95.unwrap(), "{variant}: {mean:?}");
    }
}

#[test]
fn a_chart_has_four_lines_and_a_column_for_each_turn() {
    for turns in [0, 1, 30] {
        let game = samples::game(Variant::Chaturaji, 4, turns);
        let review = Reviewer::new(&Model::embedded(), Scrutiny::Depth(1), &pool(1))
            .review(&game, NEVER, &|_| ())
            .unwrap();
        let chart = Chart::new(&review).to_string();
        assert_eq!(chart.matches("<polyline").count(), 4);
        assert_eq!(chart.matches("data-turn=").count(), turns);
        assert!(["style", "script", "NaN", "inf"].iter().all(|word| !chart.contains(word)));
    }
}

#[test]
fn a_review_looks_deeper_only_while_a_verdict_is_in_doubt() {
    let (model, pool) = (Model::embedded(), pool(2));
    let game = samples::game(Variant::Modern, 7, 60);
    let review = |scrutiny| {
        Reviewer::new(&model, scrutiny, &pool).review(&game, NEVER, &|_| ()).unwrap().turns
    };
    let [first, second] = [11, 13].map(|depth| review(Scrutiny::Depth(depth)));
    let adaptive = review(Scrutiny::Adaptive(Effort::Quick));
    for ((turn, first), second) in adaptive.iter().zip(first).zip(second) {
        let is_near = |it: Judgement, edge: f32| {
            let margin = if it.depth == 11 { 0.18 } else { 0.1 };
            !it.is_exact && !it.forced && (it.loss - edge).abs() < margin
        };
        let is_close = |it| is_near(it, 0.2) || is_near(it, 0.4);
        let is_accused = is_close(first.verdict) && first.verdict.loss >= 0.2;
        let expected = if is_accused { second } else { first }.verdict;
        let is_close = is_close(expected);
        let is_excused = is_near(expected, 0.2) && expected.loss >= 0.2;
        let class = if is_excused { Some(Class::Inaccuracy) } else { expected.class };
        assert_eq!(turn.verdict, Judgement { is_close, class, ..expected });
    }
    let has = |holds: fn(Judgement) -> bool| adaptive.iter().any(|turn| holds(turn.verdict));
    assert!(has(|it| it.depth == 11) && has(|it| it.is_close) && has(|it| it.depth == 13));
    assert!(has(|it| it.depth == 13 && it.class == Some(Class::Blunder)));
    assert!(has(|it| it.loss > 0.2 && it.class == Some(Class::Inaccuracy)));
}

#[test]
fn in_diceless_even_a_clear_blunder_gets_the_last_look() {
    let (model, pool) = (Model::embedded(), pool(2));
    let game = samples::game(Variant::Diceless, 7, 40);
    let reviewer = Reviewer::new(&model, Scrutiny::Adaptive(Effort::Quick), &pool);
    let turns = reviewer.review(&game, NEVER, &|_| ()).unwrap().turns;
    let verdicts = || turns.iter().map(|turn| turn.verdict);
    assert!(verdicts().all(|it| it.class < Some(Class::Mistake) || it.depth == 13));
    assert!(verdicts().any(|it| it.loss > 4.5) && verdicts().any(|it| it.depth == 11));
}

#[test]
fn a_seat_that_has_lost_is_not_blamed_for_the_way_in_which_the_winner_happens_to_win() {
    let fen = "4bP2yR/1bK4yP1/3rP4/7gK/gR1gP2bR2/8/8/5gP1gR g 12,12,10,0 r,y 1 53";
    let position = parse_fen(fen, Variant::Modern).unwrap();
    let played = Played { dice: None, turn: "h5g6".parse().unwrap() };
    let mut judge = Judge::new(&Model::embedded(), Scrutiny::Depth(17));
    let (verdict, _) = judge.judge((&position, &History::default()), played, NEVER).unwrap();
    assert_eq!(verdict.class, None, "{verdict:?}");
}

#[test]
fn playouts_without_dice_differ_and_do_not_depend_on_those_before_them() {
    let start = (*samples::game(Variant::Modern, 3, 12).position(), History::default());
    let mut simulator = Simulator::new(&Model::embedded());
    let results =
        Vec::from_iter((0..6).map(|deal| simulator.play(&start, 1, deal, 24, NEVER).result));
    assert!(results.iter().any(|it| *it != results[0]));
    assert_eq!(Simulator::new(&Model::embedded()).play(&start, 1, 5, 24, NEVER).result, results[5]);
}
