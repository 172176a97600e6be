//! No figure claims what cannot be, or counts what is not there.

use serde_json::Value;

use crate::desk::{BLUNDER, Desk, list, number, review};

/// Checks that a figure and both forms of its interval lie between two limits, and says whether the
/// interval had to be cut for that.
fn is_cut(row: &Value, name: &str, [least, most]: [f64; 2]) -> bool {
    let value = number(&row[name]);
    let half_width = row[format!("{name}_ci95")].as_f64();
    let mut ends = vec![value];
    ends.extend(half_width.into_iter().flat_map(|half| [value - half, value + half]));
    ends.extend(row[format!("{name}_interval")].as_array().into_iter().flatten().map(number));
    assert!(ends.iter().all(|end| (least - 1e-3..=most + 1e-3).contains(end)), "{name}: {row}");
    half_width.is_none()
}

#[test]
fn the_intervals_of_two_playouts_are_possible() {
    let desk = Desk::with("");
    let mut cuts = 0;
    for srand in 1..=3 {
        let call = format!("rollout --playouts 2 --srand {srand}");
        for seat in list(&desk.answer(&call)["seats"]) {
            cuts += usize::from(is_cut(seat, "win_share", [0.0, 1.0]));
            is_cut(seat, "lead", [-102.0, 102.0]);
            is_cut(seat, "plain_lead", [-102.0, 102.0]);
        }
        for turn in list(&desk.answer(&format!("{call} --variant modern --depth 1"))["turns"]) {
            cuts += usize::from(is_cut(turn, "place", [1.0, 4.0]));
            is_cut(turn, "loss", [-3.0, 3.0]);
        }
    }
    assert!(cuts > 0);
}

/// A game of `modern` in which Red's resignation leaves one king, with these points for Red.
fn resigned(points: u16) -> String {
    format!(
        "[Variant \"modern\"] [Red \"Asha\"] [Blue \"Bela\"]\n\
         [FEN \"bK6yK/8/8/8/8/8/8/rK6gK r {points},20,30,40\"] resign resign resign *\n"
    )
}

#[test]
fn the_interval_of_a_place_ends_at_the_last_place() {
    let desk = Desk::with(&[0, 1, 2, 3, 4, 99].map(resigned).concat());
    let answer = desk.answer("review in.pgn --depth 1");
    let asha = list(&answer["players"]).iter().find(|it| it["name"] == "Asha").unwrap();
    assert!(is_cut(asha, "place", [1.0, 4.0]));
    is_cut(asha, "loss_per_turn", [0.0, 3.0]);
    // Five last places and a first have a mean of 3.5 and an error of 0.5; Student's t is 2.5706.
    assert!(desk.succeed("review in.pgn --depth 1").contains("3.50 (2.21 to 4.00)"));
}

#[test]
fn a_game_that_comes_again_counts_once_for_its_players() {
    let games = (1..=5).map(|round| format!("[Round \"{round}\"] {}", resigned(0)));
    let answer = review(&games.collect::<String>());
    assert_eq!(list(&answer["games"]).len(), 5);
    for player in list(&answer["players"]) {
        assert!(player["games"] == 1 && player["place_interval"].is_null(), "{player}");
    }
}

#[test]
fn seats_without_a_name_are_no_players() {
    let desk = Desk::with(&format!("{BLUNDER} * [Red \"?\"] [Blue \"\"] 55:a2a3 *"));
    let shown = desk.succeed("review in.pgn --depth 1 --json out.json --html out.html");
    assert!(list(&desk.json("out.json")["players"]).is_empty() && !shown.contains("All 2 games"));
    assert!(!desk.read("out.html").contains("95% intervals"));
    let answer = review(&format!("{BLUNDER} * [Blue \"Asha\"] 55:a2a3 *"));
    assert!(list(&answer["players"]).iter().map(|player| &player["name"]).eq(["Asha"]));
}
