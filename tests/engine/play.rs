//! Playing a game through the protocol alone: dice, turns and queries.

use crate::process::{Engine, FINISHED, START, field, run};

#[test]
fn a_whole_game_needs_no_rules_in_the_client() {
    for variant in ["chaturaji", "cubic", "diceless", "modern"] {
        let mut engine = Engine::start();
        engine.send(&format!("setoption name UCI_Variant value {variant}"));
        engine.send("setoption name Seed value 3");
        let status = loop {
            let said = engine.send("go depth 1\nlegal\nplay best\nstatus").until("status");
            let [.., best, legal, status] = &said[..] else { panic!("{said:?}") };
            let mut turns = legal.split(' ').chain((variant == "modern").then_some("resign"));
            assert!(turns.any(|turn| turn == field(best, "bestmove")), "{said:?}");
            assert_eq!(said[0].starts_with("roll "), ["chaturaji", "cubic"].contains(&variant));
            if status.starts_with("status over") {
                break status.clone();
            }
        };
        assert!(status.contains(" winners "));
        assert_eq!(engine.finish().status, 0);
    }
}

#[test]
fn a_finished_game_has_no_turn_and_exact_figures() {
    let run = run(format!("position fen {FINISHED}\nstatus\nlegal\neval\ngo\ngo perft 2\n"));
    let expected = [
        "status over reason no-progress points 9 2 9 0 winners r,y",
        "legal",
        "eval points 9.00 2.00 9.00 0.00 wins 0.500 0.000 0.500 0.000",
        "bestmove (none)",
        "nodes 0",
    ];
    assert_eq!((run.answers(), run.status), (expected.to_vec(), 0));
}

#[test]
fn position_and_play_clear_the_dice_and_go_and_queries_keep_them() {
    let kept = run("roll 4 4\ngo depth 1\ngo perft 1\npreview 0000\neval\nd\nlegal\nfen\n");
    assert_eq!(kept.lines[kept.lines.len() - 2..], ["legal 0000", &format!("fen {START}")]);
    for change in ["position startpos", "play 0000", "ucinewgame"] {
        assert_eq!(run(format!("roll 4 4\n{change}\nlegal\n")).lines[1], "legal (none)");
    }
}

#[test]
fn a_turn_is_checked_against_the_dice_that_are_set_or_that_it_carries() {
    for (script, status) in [
        ("play a2a3b1c3", 0),
        ("play 53:a2a3b1c3", 0),
        ("play 23:a2a3b1c3", 1),
        ("roll 2 3\nplay a2a3", 1),
        ("roll 3 5\nplay 53:a2a3", 0),
        ("roll 3 5\nplay 55:a2a3", 1),
    ] {
        assert_eq!(run(script).status, status, "{script}");
    }
}

#[test]
fn play_best_is_for_the_position_that_was_searched() {
    let search = "roll 2 2\ngo depth 1 searchmoves a1c3\n";
    for (then, status) in [
        ("", 0),
        ("position startpos\n", 0),
        ("roll 4 4\n", 1),
        ("play best\n", 1),
        ("position startpos moves 0000 0000 0000 0000\n", 1),
        ("ucinewgame\n", 1),
    ] {
        assert_eq!(run(format!("{search}{then}play best\n")).status, status, "{then}");
    }
}

#[test]
fn a_preview_lists_the_dice_left() {
    let run = run("preview b1c3\nroll 5 3\npreview 0000\npreview b1c3\npreview b1c3a2a3\n\
        setoption name UCI_Variant value cubic\nroll 5 1\npreview a2a3\nroll 1 5\npreview a2a3\n");
    let left: Vec<_> = run.starting("preview").iter().map(|line| field(line, "left")).collect();
    assert_eq!(left, ["-", "5,3", "5", "-", "1", "5"]);
}

#[test]
fn perft_with_dice_lists_each_turn_of_that_roll() {
    let rolls = ["22", "23", "24", "25", "33", "34", "35", "44", "45", "55"];
    let run = run(rolls.map(|roll| format!("roll {roll}\nlegal\ngo perft 2\n")).concat());
    let (mut total, answers) = (0, run.answers());
    for part in answers.split_inclusive(|line| line.starts_with("nodes")) {
        let [legal, listed @ .., nodes] = part else { panic!("{part:?}") };
        let (turns, counts): (Vec<_>, Vec<_>) =
            listed.iter().map(|line| line.split_once(": ").unwrap()).unzip();
        let sum: u64 = counts.iter().map(|count| count.parse::<u64>().unwrap()).sum();
        assert_eq!([*legal, nodes], [format!("legal {}", turns.join(" ")), format!("nodes {sum}")]);
        total += sum;
    }
    assert_eq!(total, 21058);
}

#[test]
fn help_names_every_command() {
    let help = run("help").lines.join(" ");
    let commands = "uci isready ucinewgame setoption debug stop quit position roll play go perft d \
        legal preview fen status eval";
    for command in commands.split(' ') {
        assert!(help.split([' ', ',']).any(|word| word == command), "{command}");
    }
}
