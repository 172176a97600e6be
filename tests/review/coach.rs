//! Reasons, the report on one player, and puzzles.

use serde_json::Value;

use crate::desk::{BLUNDER, Desk, list, review};

/// Games between four seats of one level, in which Red is called Ada.
fn games(desk: &Desk, level: u8, seed: u8) -> String {
    let engine = format!("--engine cmd={} name=", env!("CARGO_BIN_EXE_chaturaji"));
    let mut command = desk.command(&format!(
        "match {engine}a {engine}b --variant modern --rounds 3 --srand {seed} --pgnout -"
    ));
    let output = command
        .args(["--each", "depth=1", "option.Seed=1", &format!("option.Skill Level={level}")])
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// Gives Ada a seat in each game, and drops the tags that make games one observation.
fn seat_ada(games: &str, seat: impl Fn(usize) -> &'static str) -> String {
    let each = games.split_inclusive("*\n\n").enumerate().map(|(index, game)| {
        let is_kept = |line: &&str| {
            !line.starts_with(&format!("[{} ", seat(index))) && !line.starts_with("[Round")
        };
        format!(
            "[{} \"Ada\"]\n{}",
            seat(index),
            String::from_iter(game.split_inclusive('\n').filter(is_kept))
        )
    });
    each.collect()
}

fn work_on(answer: &Value) -> Vec<&str> {
    list(&answer["insights"][0]["work_on"]).iter().map(|it| it["text"].as_str().unwrap()).collect()
}

#[test]
fn a_marked_turn_has_its_reason_in_every_output() {
    let turn = &review(BLUNDER)["games"][0]["turns"][0];
    assert!(turn["line"][0] == turn["played"] && turn["best_line"][0] == turn["best"]);
    assert_eq!(turn["reason"]["kind"], "missed-capture");
    let desk = Desk::with(BLUNDER);
    let shown = desk.succeed("review in.pgn --html page.html");
    let words = "It misses the chance to take Blue";
    assert!(shown.contains(words) && desk.read("page.html").contains(words));
    assert!(review("22:a1c3c3a5")["games"][0]["turns"][0].get("reason").is_none());
}

#[test]
fn a_planted_weakness_is_named_first_and_none_is_made_up() {
    let desk = Desk::with("");
    let seats = |index: usize| ["Red", "Yellow", "Green"][index % 3];
    desk.write("even.pgn", &seat_ada(&[games(&desk, 12, 1), games(&desk, 12, 2)].concat(), seats));
    let even = desk.answer("review even.pgn --player ADA --depth 1");
    assert!(work_on(&even).iter().all(|text| !text.contains("more than")), "{:?}", work_on(&even));

    // As Blue, Ada plays at level 0 among seats of level 12.
    let engine = format!("--engine cmd={} depth=1 option.Seed=1", env!("CARGO_BIN_EXE_chaturaji"));
    let mut command = desk.command(&format!(
        "match --variant modern --rounds 32 --srand 3 --pgnout - {engine} name=Ada"
    ));
    command.arg("option.Skill Level=0").args(engine.split(' ')).arg("option.Skill Level=12");
    let played = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let as_blue = played.split_inclusive("*\n\n").filter(|game| game.contains("[Blue \"Ada\"]"));
    desk.write("blue.pgn", &seat_ada(&String::from_iter(as_blue), |_| "Blue"));
    let planted = desk.answer("review even.pgn blue.pgn --player ada --depth 1");
    assert!(work_on(&planted)[0].starts_with("Turns as Blue"), "{:?}", work_on(&planted));
    assert_eq!(planted["insights"][0]["games"], list(&planted["games"]).len());
}

#[test]
fn the_report_goes_by_rating_clock_and_month_and_keeps_names_as_text() {
    let game = |name: &str, clock: u32| {
        format!(
            "[Red \"{name}\"] [RedElo \"1500\"] [BlueElo \"1700\"] 1. d5-d6 {{ date=2026-03-02T03:04:05Z clock={clock} }}\n\n"
        )
    };
    let desk = Desk::with(&(game("<b>", 9000) + &game("other", 60_000)));
    let shown = desk.succeed("review in.pgn --player <b> --depth 1 --html page.html");
    for words in
        ["over 1 game of modern", "against higher ratings", "under 10 s", "2026-03", "No pattern"]
    {
        assert!(
            shown.contains(words) && desk.read("page.html").contains(words),
            "{words}: {shown}"
        );
    }
    assert!(
        !shown.contains("more time left")
            && desk.read("page.html").contains("Where &lt;b&gt; loses")
    );
    desk.fail("review in.pgn --player nobody", 1, "nobody is called 'nobody'");
}

#[test]
fn a_bad_file_among_several_loses_no_other_and_a_missing_one_is_named_first() {
    let desk = Desk::with(BLUNDER);
    desk.write("other.json", "{\"a\": 1}");
    let run = desk.run("review other.json in.pgn in.pgn --depth 1");
    assert!(run.status == 1 && run.stderr.contains("other.json") && run.stdout.contains("Game 3"));
    let run = desk.run("review in.pgn absent.pgn");
    assert!(run.stdout.is_empty() && run.stderr.contains("absent.pgn"));
}

#[test]
fn a_puzzle_is_a_record_whose_turn_is_the_best() {
    let desk =
        Desk::with(&format!("[Red \"Ada\"] {BLUNDER} * [Red \"Bo\"] [Blue \"Ada\"] {BLUNDER} *"));
    let run = desk.run("review in.pgn --player Ada --puzzles puzzles.pgn");
    assert_eq!((run.status, run.stderr.as_str()), (0, "found 1 puzzle\n"));
    let puzzles = desk.read("puzzles.pgn");
    assert!(
        puzzles.contains("[Theme \"missed-capture\"]") && puzzles.contains("(22:0000 {"),
        "{puzzles}"
    );
    let turn = &desk.answer("review puzzles.pgn")["games"][0]["turns"][0];
    assert!(turn["played"] == "a1c3c3a5" && turn["loss"] == 0.0, "{turn}");
    desk.fail("review in.pgn --puzzles puzzles.pgn", 2, "puzzles.pgn");
}

#[test]
fn the_best_first_moves_of_modern_are_not_marked() {
    let games = "1. g5-g6 .. e9-f9 .. h10-h9 .. j7-i7\n\n1. Ne4-f6\n\n1. Kg4-h4\n";
    let answer = Desk::with(games).answer("review in.pgn");
    let turns = list(&answer["games"]).iter().flat_map(|game| list(&game["turns"]));
    let marked = turns.filter(|turn| turn["class"].is_string()).map(|turn| &turn["played_pgn4"]);
    assert_eq!(Vec::from_iter(marked), ["Kg4-h4"]);
}
