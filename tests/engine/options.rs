//! The options.

use std::fs;

use crate::process::{Run, START, field, run};

#[test]
fn every_listed_value_is_taken_and_none_beyond() {
    let (mut good, mut bad) = (String::new(), String::new());
    for option in run("uci").starting("option") {
        let (name, values) = option["option name ".len()..].split_once(" type ").unwrap();
        let set = |value: &str| format!("setoption name {name} value {value}\n");
        if values.starts_with("spin") {
            let [min, max] = ["min", "max"].map(|end| field(values, end).parse::<i128>().unwrap());
            good += &set(&min.to_string());
            // The largest table is more than a machine need have.
            good += &set(&if name == "Hash" { min } else { max }.to_string());
            bad += &(set(&(min - 1).to_string()) + &set(&(max + 1).to_string()));
        }
        good.extend(values.split(" var ").skip(1).map(set));
        good += &set(if values == "button" { "" } else { field(values, "default") });
        bad += &set("no such thing");
    }
    assert_eq!(run(good + "isready").lines, ["readyok"]);
    assert_eq!(run(bad.as_str()).starting("info string error").len(), bad.lines().count());
}

#[test]
fn setting_the_variant_resets_the_game() {
    let run = run("play a2a3\nroll 3 5\nsetoption name UCI_Variant value chaturaji\nfen\nlegal\n");
    assert_eq!([&run.lines[0], &run.lines[2]], [&format!("fen {START}"), "legal (none)"]);
}

fn throws(run: &Run) -> String {
    run.starting("roll").concat().replace(' ', "").replace("roll", " ").trim().to_owned()
}

#[test]
fn seeded_dice_never_change_and_setting_the_seed_restarts_them() {
    let (seed, eight) = ("setoption name Seed value 1\n", "roll\n".repeat(8));
    let cubic = "setoption name UCI_Variant value cubic\n";
    assert_eq!(throws(&run([seed, "roll\n", seed, &eight].concat())), "32 32 42 34 32 54 34 23 33");
    assert_eq!(throws(&run([seed, cubic, &eight].concat())), "31 42 25 31 65 34 12 32");
    // Neither weakened play nor a new game disturbs them.
    let weak = "setoption name Skill Level value 0\n";
    let games = "go depth 1\nplay best\ngo depth 1\nucinewgame\n".repeat(4);
    assert_eq!(throws(&run([seed, weak, &games].concat())), "32 42 34 32 54 34 23 33");
}

#[test]
fn unseeded_dice_differ() {
    for start in ["", "setoption name Seed value 1\nsetoption name Seed value 0\n"] {
        let script = start.to_owned() + &"roll\n".repeat(40);
        assert_ne!(run(script.as_str()).lines, run(script).lines);
    }
}

#[test]
fn a_seed_repeats_weakened_play() {
    let game = |seed| {
        let set_up =
            "setoption name UCI_Variant value diceless\nsetoption name Skill Level value 2";
        let turns = "go depth 2\nplay best\n".repeat(30);
        run(format!("{set_up}\nsetoption name Seed value {seed}\n{turns}"))
    };
    let (first, again, other) = (game(7), game(7), game(8));
    assert_eq!(first.timeless(), again.timeless());
    assert_ne!(first.answers(), other.answers());
    assert!(first.results().iter().any(|&(info, turn)| field(info, "pv") != turn));
}

#[test]
fn the_info_lines_of_a_weak_level_stay_true() {
    let search = |level| {
        let set_up = "position startpos moves a1c3 b5c5\nroll 3 5";
        let run = run(format!("setoption name Skill Level value {level}\n{set_up}\ngo depth 1\n"));
        ["cp", "pv"].map(|name| field(run.results()[0].0, name).to_owned())
    };
    assert_eq!(search(0), search(20));
}

#[test]
fn each_evaluator_has_a_forecast_of_its_own() {
    let names = ["net", "handmade", "points"];
    let asked = names.map(|name| format!("setoption name Evaluator value {name}\neval\n"));
    let run = run(format!("position startpos moves a1c3c3a5\neval\n{}", asked.concat()));
    assert!(run.lines[0] == run.lines[1] && run.lines[1] != run.lines[2], "{:?}", run.lines);
    assert!(run.lines[3].starts_with("eval points 5.00 0.00 0.00 0.00 wins "));
}

#[test]
fn a_net_of_version_1_keeps_its_forecasts() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/nets/version-1.net");
    let fen = "3bE3yB/1bP2yKgByP1/3bP4/rB1yN3gK1/6gP1/1rPrP3gPgE/rP2gNrK1gP1/1rNrE3gP1 \
        r 6,5,7,2 rb 0 6";
    let asked = ["chaturaji", "cubic", "diceless"].map(|variant| {
        format!("setoption name UCI_Variant value {variant}\nposition fen {fen}\neval\n")
    });
    let expected = [
        "eval points 26.69 15.49 15.15 14.85 wins 0.639 0.129 0.103 0.129",
        "eval points 26.35 17.70 13.06 15.40 wins 0.600 0.189 0.068 0.143",
        "eval points 22.19 17.84 12.02 15.96 wins 0.662 0.195 0.033 0.110",
    ];
    let found = run(format!("setoption name EvalFile value {net}\n{}", asked.concat())).lines;
    // The first release ran the last layers in floats. In 8 bits they differ by up to 0.06 points, and
    // 0.002 in a chance.
    let digits = |line: &str| -> Vec<i32> {
        line.split(' ').flat_map(|word| word.replace('.', "").parse()).collect()
    };
    let (digits, expected) = (digits(&found.join(" ")), digits(&expected.join(" ")));
    let margins = [6, 6, 6, 6, 2, 2, 2, 2].into_iter().cycle();
    let mut gaps = digits.iter().zip(expected).map(|(a, b)| (a - b).abs()).zip(margins);
    assert!(digits.len() == 24 && gaps.all(|(gap, margin)| gap <= margin), "{found:?}");
}

/// A net with all its weights set to zero.
fn blank_net() -> Vec<u8> {
    const HEADER_BYTES: usize = 32;
    let mut net = include_bytes!("../nets/version-1.net").to_vec();
    net.truncate(net.len() - 4);
    net[HEADER_BYTES..].fill(0);
    net.extend(crc32fast::hash(&net).to_le_bytes());
    net
}

#[test]
fn a_net_is_read_from_any_path_and_a_damaged_one_leaves_the_old() {
    let (folder, net) = (tempfile::tempdir().unwrap(), blank_net());
    let load = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        format!("setoption name EvalFile value {}\neval\n", folder.path().join(name).display())
    };
    let mut flipped = net.clone();
    flipped[net.len() / 2] ^= 1;
    let good = load("a  value name.net", &net);
    let script = [
        "eval\n",
        &good,
        &load("flipped", &flipped),
        &load("short", &net[..net.len() - 1]),
        &load("empty", b""),
        &load("text", b"not a net"),
        "setoption name EvalFile value no such file\neval\n",
        "setoption name EvalFile value .\neval\n",
        "setoption name EvalFile value <empty>\neval\n",
        &good,
        "setoption name EvalFile\neval\n",
    ];
    let run = run(script.concat());
    assert_eq!(run.outline(), format!("eval eval {}eval eval eval", "error eval ".repeat(6)));
    let (own, loaded) = (run.lines[0].as_str(), run.lines[1].as_str());
    assert_ne!(own, loaded);
    assert_eq!(run.starting("eval"), [&[own][..], &[loaded; 7], &[own, loaded, own]].concat());
    assert!(run.starting("info string error")[4].contains("'no such file'"));
}
