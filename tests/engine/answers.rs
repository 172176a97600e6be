//! Answers that the rules allow.

use crate::process::{field, run};

#[test]
fn a_seat_that_cannot_come_first_has_no_chance_and_one_that_cannot_be_caught_is_certain() {
    for (fen, wins) in [
        ("8/8/8/3gB4/1gN6/8/8/5yE2 y 21,19,12,22 rb,ry,rg,br 0 38", "0.000 0.000 0.000 1.000"),
        ("8/8/3bN1bB2/8/6gE1/8/8/8 b 23,16,10,17 rb,by,yg,gr 5 58", "1.000 0.000 0.000 0.000"),
        ("8/8/3bN1bB2/8/6gE1/8/8/8 b 23,16,23,17 rb,by,yg,gr 5 58", "0.500 0.000 0.500 0.000"),
    ] {
        for (variant, option) in [
            ("chaturaji", "Evaluator value net"),
            ("cubic", "Evaluator value handmade"),
            ("chaturaji", "Opponents value selfish"),
            ("chaturaji", "Opponents value paranoid"),
            ("diceless", "Evaluator value net"),
        ] {
            let set_up =
                format!("setoption name UCI_Variant value {variant}\nsetoption name {option}");
            let said = run(format!("{set_up}\nposition fen {fen}\neval\ngo depth 4\n"));
            let forecasts = [said.starting("eval"), said.starting("info string forecast")].concat();
            assert!(forecasts.len() > 1, "{:?}", said.lines);
            assert!(forecasts.iter().all(|line| line.ends_with(wins)), "{option}: {forecasts:?}");
        }
    }
}

#[test]
fn playing_to_win_takes_a_certain_first_place() {
    let fen = "8/2rE3rK1/8/bK7/2bB5/8/8/8 r 16,8,17,5 - 0 40";
    for (variant, roll) in [("chaturaji", "roll 43"), ("diceless", "")] {
        for option in [
            "MultiPV value 1",
            "MultiPV value 3",
            "Opponents value selfish",
            "Opponents value paranoid",
        ] {
            for depth in [1, 2, 5] {
                let said = run(format!(
                    "setoption name UCI_Variant value {variant}\nsetoption name Objective value win\n\
                     setoption name {option}\nposition fen {fen}\n{roll}\ngo depth {depth}\n"
                ));
                assert_eq!(
                    field(said.lines.last().unwrap(), "bestmove"),
                    "c7c4",
                    "{variant}, {option}"
                );
            }
        }
    }
}

#[test]
fn dice_that_the_client_has_tried_to_change_are_not_used() {
    for (command, last) in
        [("legal", "legal (none)"), ("preview a2a3", "preview (none)"), ("play a2a3", "first")]
    {
        let said = run(format!("roll 3 5\nroll 9 9\n{command}\n"));
        assert!(said.lines[1].contains("the last 'roll' was refused"), "{:?}", said.lines);
        assert!(said.lines.last().unwrap().ends_with(last), "{:?}", said.lines);
        let mended = run(format!("roll 3 5\nroll 9 9\nroll 2 5\n{command}\n"));
        assert_eq!(mended.starting("info string error").len(), 1, "{:?}", mended.lines);
    }
}
