//! `report` on records that no match of ours wrote.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A game that one pass ends, with these points for Red and Blue.
fn game(round: &str, names: [&str; 4], [red, blue]: [u8; 2], tags: &str) -> String {
    let [r, b, y, g] = names;
    format!(
        "[Red \"{r}\"] [Blue \"{b}\"] [Yellow \"{y}\"] [Green \"{g}\"] [Round \"{round}\"] {tags}\n\
         [FEN \"7yK/8/8/8/8/8/8/rE7 r {red},{blue},0,0 - 99\"]\n0000 *\n"
    )
}

#[test]
fn figures_are_those_worked_out_by_hand() {
    let sandbox = Sandbox::new();
    let games = [
        game("1.2", ["B", "A", "B", "B"], [6, 6], "[Luck \"0 2 -1 -1\"]"),
        game("1.1", ["A", "B", "B", "B"], [8, 0], ""),
        game("2.1", ["A", "B", "B", "B"], [0, 3], ""),
        game("2.2", ["B", "A", "B", "B"], [9, 0], ""),
    ];
    sandbox.write("g.pgn", games.concat());
    sandbox.succeed("report g.pgn --json r.json");
    let result = sandbox.json("r.json");
    // A's leads are 4 and 8 in one deal, and -1 and -3 in the other.
    let expected = [
        ("lead", 2.0),
        ("lead_ci95", 12.7062 * 4.0),
        ("adjusted_lead", 1.5),
        ("adjusted_lead_ci95", 12.7062 * 3.5),
        ("win_share", 0.375),
        ("elo", 400.0 * 1.8f64.log10()),
    ];
    for (field, value) in expected {
        assert!((result["engines"][0][field].as_f64().unwrap() - value).abs() < 1e-9, "{field}");
    }
    assert_eq!(result["engines"][1]["lead"], -2.0 / 3.0);
    assert!(result.get("sprt").is_none());
}

#[test]
fn what_cannot_be_counted_is_named_and_the_rest_still_counts() {
    let sandbox = Sandbox::new();
    let good = game("1.1", ["A", "B", "B", "B"], [8, 0], "");
    let no_luck = game("1.2", ["A", "B", "B", "B"], [8, 0], "[Luck \"NaN 0 0 0\"]");
    sandbox.write("g.pgn", format!("a2a3 *\na2a5 *\n{no_luck}{good}"));
    let run = sandbox.fail("report g.pgn", 1, "g.pgn, line 2, game 2: 'a2a5' is illegal");
    assert!(run.stderr.contains("g.pgn, line 3: the tag Luck"), "{}", run.stderr);
    assert!(run.stderr.contains("not finished do not count: 1"), "{}", run.stderr);
    assert!(run.stdout.contains("1 game in 1 deal"));

    sandbox.write("empty.pgn", "");
    sandbox.fail("report empty.pgn", 1, "no finished game");
    sandbox.fail("report absent.pgn", 1, "absent.pgn: No such file");
    sandbox.fail("report .", 1, "Is a directory");
}

#[test]
fn winning_no_game_or_every_game_leaves_some_doubt() {
    let sandbox = Sandbox::new();
    let lost = |round| game(&format!("{round}.1"), ["A", "B", "B", "B"], [0, 3], "");
    sandbox.write("g.pgn", (1..=20).map(lost).collect::<String>());
    sandbox.succeed("report g.pgn --json r.json");
    let result = sandbox.json("r.json");
    // An engine that wins 13.9% of its games loses 20 in a row one time in twenty.
    for (engine, expected) in [(0, [0.0, 0.1391]), (1, [0.8609 / 3.0, 1.0 / 3.0])] {
        let row = &result["engines"][engine];
        for (end, expected) in expected.into_iter().enumerate() {
            assert!(
                (row["win_share_interval"][end].as_f64().unwrap() - expected).abs() < 1e-4,
                "{row}"
            );
        }
        assert_eq!(row["win_share_ci95"], Value::Null);
    }
    assert!(sandbox.succeed("report g.pgn").contains(" 0.0 (0.0 to 13.9) "));
}

#[test]
fn a_seat_without_a_name_is_no_engine() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", game("1", ["A", "", "?", "B"], [8, 0], ""));
    sandbox.succeed("report g.pgn --json r.json");
    let result = sandbox.json("r.json");
    let rows = result["engines"].as_array().unwrap().iter();
    let leads = Value::from_iter(rows.map(|row| json!([row["name"], row["lead"]])));
    assert_eq!(leads, json!([["A", 8.0], ["B", -8.0 / 3.0]]));
    sandbox.write("g.pgn", game("1", [""; 4], [8, 0], ""));
    sandbox.fail("report g.pgn", 1, "the games name no player");
}

#[test]
fn a_repeat_counts_once_in_the_earliest_deal_whatever_the_order() {
    let sandbox = Sandbox::new();
    // The fourth game of round 3 is new, and so is all of round 4.
    let fixtures = (1..=4).flat_map(|round| (0..4).map(move |seat| (round, seat)));
    let games = |variant: &str| {
        let record = |(round, seat): (u8, usize)| {
            let names = [0, 1, 2, 3].map(|at| if at == seat { "A" } else { "B" });
            let red = if round == 4 || (round, seat) == (3, 3) { round } else { 1 };
            let tags = format!("[Variant \"{variant}\"]");
            game(&format!("{round}.{}", seat + 1), names, [red, 2], &tags).replace("0000", "a1a2")
        };
        Vec::from_iter(fixtures.clone().map(record))
    };
    let report = |games: &[String]| {
        sandbox.write("g.pgn", games.concat());
        let shown = sandbox.succeed("report g.pgn g.pgn --sprt elo0=0 elo1=100 --json r.json");
        (shown, sandbox.json("r.json"))
    };
    let mut diceless = games("diceless");
    let first = report(&diceless);
    assert_eq!(["games", "deals", "repeats"].map(|key| &first.1[key]), [9, 3, 7]);
    assert!(
        first.0.contains("7 repeats") && first.0.contains("after 2 whole deals"),
        "{}",
        first.0
    );
    for turn in 1..16 {
        diceless.reverse();
        diceless.rotate_left(turn);
        assert_eq!(report(&diceless), first);
    }
    let with_dice = report(&games("chaturaji")).1;
    assert_eq!(["games", "deals", "repeats"].map(|key| &with_dice[key]), [16, 4, 0]);
}
