//! Files that an earlier release wrote. The samples never change.

use crate::sandbox::{Sandbox, tag};

#[test]
fn stored_records_give_the_stored_result() {
    let sandbox = Sandbox::new();
    sandbox.write("stored.json", include_str!("samples/result.json"));
    sandbox.write("forfeit.pgn", include_str!("samples/forfeit.pgn"));
    sandbox.succeed("report sample.pgn forfeit.pgn --sprt elo0=0 elo1=20 --json result.json");
    let mut stored = sandbox.json("stored.json");
    let result = sandbox.json("result.json");
    // The intervals of the wins reached past all that is possible, and so now have no half-width.
    (0..2).for_each(|at| stored["engines"][at]["win_share_ci95"] = serde_json::Value::Null);
    let mut pending = vec![(&stored, &result)];
    while let Some((stored, found)) = pending.pop() {
        match stored {
            serde_json::Value::Object(fields) => {
                pending.extend(fields.iter().map(|(name, value)| (value, &found[name])));
            }
            serde_json::Value::Array(items) => {
                pending.extend(items.iter().enumerate().map(|(at, item)| (item, &found[at])));
            }
            _ if stored.is_f64() => {
                assert!((stored.as_f64().unwrap() - found.as_f64().unwrap()).abs() < 1e-9);
            }
            _ => assert_eq!(stored, found),
        }
    }
}

#[test]
fn a_stored_match_is_resumed_with_the_same_dice() {
    let sandbox = Sandbox::new();
    let stored = sandbox.games("sample.pgn");
    sandbox.write("games.pgn", stored[..7].concat());
    sandbox.succeed(
        "match --engine cmd=./ours name=New --engine cmd=./ours name=Old --each depth=1 \
         --rounds 2 --pgnout games.pgn --resume",
    );
    let again = &sandbox.games("games.pgn")[7];
    let first_rolls = |game: &str| -> Vec<String> {
        let turns = game.split_once("\n\n").unwrap().1.split_whitespace();
        turns.filter_map(|turn| Some(turn.split_once(':')?.0.to_owned())).take(12).collect()
    };
    assert_eq!(tag(again, "Round"), "2.4");
    assert_eq!(first_rolls(again), first_rolls(&stored[7]));
}
