//! Every line of `tests/vectors`.

use crate::process::{field, run};

/// Greater counts are left to the unit test of `game`.
const MOST_PERFT_NODES: u64 = 5_000_000;

pub fn rows(file: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect())
}

/// The lines that set a variant, a position and, unless they are `-`, the dice.
pub fn set_up(variant: &str, fen: &str, dice: &str) -> String {
    let roll = if dice == "-" { String::new() } else { format!("roll {dice}\n") };
    format!("setoption name UCI_Variant value {variant}\nposition fen {fen}\n{roll}")
}

#[test]
fn perft_vectors_hold() {
    for row in rows(include_str!("../vectors/perft.txt")) {
        let counts = row[2].split(' ').map(|count| count.parse::<u64>().unwrap());
        let (script, expected): (String, Vec<_>) = (counts.zip(1..))
            .filter(|&(count, _)| count <= MOST_PERFT_NODES)
            .map(|(count, depth)| (format!("go perft {depth}\n"), format!("nodes {count}")))
            .unzip();
        assert_eq!(run(set_up(row[0], row[1], "-") + &script).starting("nodes"), expected);
    }
}

#[test]
fn turn_vectors_hold() {
    for row in rows(include_str!("../vectors/turns.txt")) {
        let (name, turn) = (row[0], row[4]);
        let run = run(set_up(row[1], row[2], row[3]) + &format!("legal\nplay {turn}\nfen\nstatus"));
        let answers = run.answers();
        let is_listed = run.starting("legal")[0].split(' ').any(|listed| listed == turn);
        assert_eq!(is_listed, row[5] != "illegal", "{name}");
        if name == "pawn does not wrap round the board" {
            // Its position breaks the rules, so the turn is never looked at. `game` has a test of
            // the same point on a legal position.
            assert!(answers[0].contains("Green has no elephant"), "{answers:?}");
        } else if row[5] == "illegal" {
            assert_eq!(run.outline(), "legal error fen status", "{name}");
            assert!(answers[1].contains(turn), "{name}: {}", answers[1]);
            assert_eq!(answers[2], format!("fen {}", row[2]), "{name}");
        } else {
            assert_eq!(answers[1..], [&format!("fen {}", row[5]), row[6]], "{name}");
        }
    }
}

#[test]
fn game_vectors_hold_as_a_list_and_turn_by_turn() {
    for row in rows(include_str!("../vectors/games.txt")) {
        let turns = || row[1].split(' ').map(|word| word.split_once(':').unwrap_or(("", word)));
        let bare: Vec<_> = turns().map(|(_, turn)| turn).collect();
        let played = turns().map(|(dice, turn)| match dice {
            "" => format!("play {turn}\n"),
            _ => format!("roll {dice}\nplay {turn}\n"),
        });
        let ways = [
            played.collect(),
            format!("position startpos moves {}\n", row[1]),
            format!("position startpos moves {}\n", bare.join(" ")),
        ];
        let script = ways.map(|way| way + "fen\nstatus\n").concat();
        let run = run(format!("setoption name UCI_Variant value {}\n{script}", row[0]));
        assert_eq!(run.lines, [&format!("fen {}", row[2]), row[3]].repeat(3));
    }
}

#[test]
fn search_vectors_hold() {
    let rows: Vec<_> = rows(include_str!("../vectors/search.txt")).collect();
    let mut script = "setoption name Opponents value paranoid\n\
        setoption name Selective value false\nsetoption name Evaluator value points\n"
        .to_owned();
    for row in &rows {
        script += &(set_up(row[0], row[1], row[2]) + &format!("go depth {}\n", row[3]));
    }
    let run = run(script);
    assert_eq!(run.results().len(), rows.len());
    for ((info, _), row) in run.results().into_iter().zip(rows) {
        let error = field(info, "cp").parse::<f64>().unwrap() - row[4].parse::<f64>().unwrap();
        assert!(error.abs() <= 1.0, "{row:?}: {info}");
    }
}
