//! Whether loss and luck mean what they say.

use crate::desk::{ANNOTATED, BLUNDER, Desk, list, number, review};

#[test]
fn a_planted_blunder_is_found_at_the_default_depth() {
    let answer = Desk::with(&format!("{BLUNDER} * 22:a1c3c3a5 *")).answer("review in.pgn");
    let [missed, taken] = [0, 1].map(|game| &answer["games"][game]["turns"][0]);
    assert_eq!([&missed["seat"], &missed["dice"], &missed["played"]], ["r", "22", "0000"]);
    assert_eq!([&missed["best"], &missed["class"]], ["a1c3c3a5", "blunder"]);
    assert_eq!((&taken["best"], number(&taken["loss"])), (&taken["played"], 0.0));
    assert!(number(&missed["luck"]) > 1.0);
    assert_eq!(missed["luck"], taken["luck"], "luck does not depend on what was made of it");
}

#[test]
fn a_blunder_planted_in_a_whole_game_is_its_worst_turn() {
    let whole = review(ANNOTATED);
    let turns = list(&whole["games"][0]["turns"]);
    let text = |turn: &serde_json::Value, key| turn[key].as_str().unwrap().to_owned();
    let written = |turn| format!("{}:{} ", text(turn, "dice"), text(turn, "played"));
    // The last turn takes the third king. A pass stands in for it.
    let (last, rest) = turns.split_last().unwrap();
    let spoiled = rest.iter().map(written).collect::<String>() + &text(last, "dice") + ":0000";
    let spoiled = review(&spoiled);
    let by_loss = list(&spoiled["games"][0]["turns"]).iter();
    let worst = by_loss.max_by(|a, b| number(&a["loss"]).total_cmp(&number(&b["loss"]))).unwrap();
    assert_eq!((&worst["turn"], &worst["class"]), (&last["turn"], &"blunder".into()));
}

#[test]
fn the_same_moves_in_the_other_order_lose_the_same() {
    let answer = review("35:a2a3b1c3 * 35:b1c3a2a3 *");
    let [first, second] = [0, 1].map(|game| &answer["games"][game]["turns"][0]);
    assert_eq!(first["loss"], second["loss"]);
}

#[test]
fn a_forced_turn_does_not_count() {
    // Red's elephant is walled in.
    let game = &review("44:0000")["games"][0];
    assert_eq!(game["turns"][0]["forced"], true);
    assert_eq!(game["seats"][0]["unforced_turns"], 0);
    assert!(game["seats"][0]["loss_per_turn"].is_null());
}

#[test]
fn better_players_lose_less_and_nobody_is_lucky_for_long() {
    let desk = Desk::with("");
    desk.succeed(
        "match --engine cmd=SELF name=net depth=2 \
         --engine cmd=SELF name=handmade option.Evaluator=handmade depth=1 \
         --engine cmd=SELF name=greedy option.Evaluator=points depth=1 \
         --rounds 3 --srand 1 --pgnout match.pgn --json match.json",
    );
    let answer = desk.answer("review match.pgn --depth 1");
    let players = list(&answer["players"]);
    let names: Vec<_> = players.iter().map(|player| &player["name"]).collect();
    assert_eq!(names, ["net", "handmade", "greedy"]);
    assert!(players.is_sorted_by(|a, b| number(&a["loss_per_turn"]) < number(&b["loss_per_turn"])));
    for player in players {
        // Twice the 95% interval, so that no new net fails by chance.
        assert!(number(&player["luck"]).abs() < 2.0 * number(&player["luck_ci95"]), "{player}");
    }
    // Both count deals, not games.
    let intervals = [&players[0], &desk.json("match.json")["engines"][0]]
        .map(|player| number(&player["adjusted_lead_ci95"]));
    assert!((intervals[0] - intervals[1]).abs() < 0.05, "{intervals:?}");
    let first_tag = desk.read("match.pgn").split("[Luck \"").nth(1).unwrap().to_owned();
    for (seat, tagged) in list(&answer["games"][0]["seats"]).iter().zip(first_tag.split([' ', '"']))
    {
        assert!((number(&seat["luck"]) - tagged.parse::<f64>().unwrap()).abs() < 0.02);
    }
}

#[test]
fn the_figures_of_a_seat_add_up() {
    let game = &review(ANNOTATED)["games"][0];
    let seats = list(&game["seats"]);
    let total = |key: &str| seats.iter().map(|seat| number(&seat[key])).sum::<f64>();
    assert!(total("luck").abs() < 0.01);
    for seat in seats {
        let [points, lead, luck] = ["points", "lead", "luck"].map(|key| number(&seat[key]));
        assert!((lead - (points - (total("points") - points) / 3.0)).abs() < 0.01);
        assert!((number(&seat["adjusted_lead"]) - (lead - luck)).abs() < 0.01);
        let own = list(&game["turns"]).iter().filter(|turn| turn["seat"] == seat["seat"]);
        let unforced = own.filter(|turn| turn["forced"] == false);
        let losses: Vec<_> = unforced.map(|turn| number(&turn["loss"])).collect();
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        assert!((number(&seat["loss_per_turn"]) - mean).abs() < 0.001);
    }
}

#[test]
fn review_and_rollout_judge_by_the_net_that_they_are_given() {
    let desk = Desk::with("25:a1c3b2b3 33:a7c6 *\n\n[Variant \"modern\"]\n\nb1c3 *\n");
    std::fs::write(desk.path("old.net"), include_bytes!("../nets/version-1.net")).unwrap();
    let line = "rollout --roll 35 --playouts 4 --horizon 4 --depth 1";
    let [usual, old] = ["", "--net old.net"].map(|net| desk.answer(&format!("{line} {net}")));
    assert!(old["judge"] == "net c70d6ed6" && old["turns"] != usual["turns"], "{old}");
    desk.fail("rollout --variant modern --net old.net", 1, "old.net has not learned modern");

    let usual = desk.answer("review in.pgn --depth 1");
    desk.fail("review in.pgn --depth 1 --net old.net --json out.json", 1, "has not learned modern");
    let old = desk.json("out.json");
    assert!(old["judge"] == "net c70d6ed6" && old["unread_games"] == 1, "{old}");
    assert_ne!(old["games"][0]["turns"], usual["games"][0]["turns"]);
    desk.fail("review in.pgn --net in.pgn", 1, "not a Chaturaji net");
}
