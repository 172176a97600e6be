//! `chaturaji rollout`.

use crate::desk::{BLUNDER, Desk, list, number};

#[test]
fn the_played_turn_is_set_against_the_best_ones() {
    let desk = Desk::with(&format!("55:a2a3 * {BLUNDER} 44:0000 *"));
    let call = "rollout in.pgn --game 2 --turn 1 --top 2 --playouts 30 --horizon 20";
    let answer = desk.answer(call);
    let turns = list(&answer["turns"]);
    let pass = turns.iter().find(|turn| turn["played"] == true).unwrap();
    assert_eq!([&turns[0]["turn"], &pass["turn"]], ["a1c3c3a5", "0000"]);
    assert!(number(&pass["loss"]) > 1.0 + number(&pass["loss_ci95"]));
    let gap = number(&turns[0]["lead"]) - number(&pass["lead"]);
    assert!((gap - number(&pass["loss"])).abs() < 0.001);
    let shown = desk.succeed(call);
    assert!(shown.contains("Red to play 22; 30 playouts of 20 turns") && shown.contains("played"));
}

#[test]
fn taking_luck_out_narrows_the_interval_and_keeps_the_mean() {
    let answer = Desk::with("").answer("rollout --playouts 60");
    for seat in list(&answer["seats"]) {
        let [lead, ci95, plain, plain_ci95] =
            ["lead", "lead_ci95", "plain_lead", "plain_lead_ci95"].map(|key| number(&seat[key]));
        assert!(3.0 * ci95.powi(2) < plain_ci95.powi(2), "{seat}");
        // Twice the 95% interval, so that no new net fails by chance.
        assert!((lead - plain).abs() < 2.0 * plain_ci95, "{seat}");
    }
}

#[test]
fn games_without_dice_still_differ() {
    let answer =
        Desk::with("").answer("rollout --variant diceless --depth 1 --playouts 20 --horizon 40");
    assert_eq!(list(&answer["turns"]).len(), 4);
    for turn in list(&answer["turns"]) {
        assert!(number(&turn["lead_ci95"]) > 0.0 && number(&turn["plain_lead_ci95"]) > 0.0);
    }
}

#[test]
fn a_turn_that_ends_the_game_is_worth_its_result() {
    let fen = "gK7/7yP/8/8/8/8/1bP6/rE1rK5~r~10,3,3,0~rb,ry";
    let answer = Desk::with("").answer(&format!("rollout --fen {fen} --roll 24 --try a1a8"));
    let turn = &answer["turns"][0];
    assert_eq!(["lead", "lead_ci95", "win_share"].map(|key| number(&turn[key])), [52.0, 0.0, 1.0]);
}

#[test]
fn the_seed_alone_fixes_the_result() {
    let desk = Desk::with("55:a2a3 35:");
    let run = |flags| desk.succeed(&format!("rollout in.pgn --playouts 9 --horizon 9 {flags}"));
    assert!(run("").contains("Blue to play 35"));
    assert_eq!(run("--threads 1"), run("--threads 3"));
    assert_ne!(run("--srand 1"), run("--srand 2"));
}

#[test]
fn a_wrong_call_names_its_cause() {
    let desk = Desk::with("a2a3 *\nd4d5 *");
    for (flags, status, message) in [
        ("--roll 17", 2, "shows 2 to 5, not 1"),
        ("--roll 3 5", 2, "both dice in one word"),
        ("--variant diceless --roll 35", 2, "diceless has no dice"),
        ("--fen 8/8", 2, "--fen: "),
        ("--roll 22 --try a2a3", 2, "a2a3 is illegal: no unused die"),
        ("--try a2a3", 2, "add --roll"),
        ("--playouts 1", 2, "--playouts"),
        ("--turn 1", 2, "<FILE>"),
        ("--variant cubic --turn 3", 2, "--turn needs a FILE"),
        ("--fen 7yK/8/8/8/8/8/8/rE7~r --turn 37", 2, "--turn needs a FILE"),
        ("--variant cubic --game 2", 2, "--game needs a FILE"),
        ("--depth 3", 2, "--depth needs --roll"),
        ("--roll 55 --try a2a3 --depth 3", 2, "--depth needs --top"),
        ("in.pgn --variant cubic", 2, "cannot be used with"),
        ("in.pgn --turn 1", 2, "add --roll"),
        ("in.pgn --turn 3", 2, "--turn 3: the game has only 1"),
        ("in.pgn --game 3", 2, "--game 3: the file has only 2"),
        ("in.pgn --game 2", 1, "line 2, game 2"),
        ("--fen 8/8/8/8/8/8/8/rK7~r", 1, "the game is over"),
    ] {
        desk.fail(&format!("rollout {flags}"), status, message);
    }
}
