//! Verdicts on the board, the tutor, and what is made of all the saved games.

use std::time::Duration;

use serde_json::{Value, json};

use super::job::AnalysisTask;
use super::tests::{Memory, act, load, open, play, record, review, work};
use super::{Effect, Event, Gui, News};
use crate::analysis::{Effort, Scrutiny};

/// Red passes, where its boat could take Blue's king.
const BLUNDER: &str = "[Red \"Ada\"] 22:0000 55:b5c5 *";
const DAY: u64 = 24 * 60 * 60 * 1000;

fn view(gui: &Gui) -> Value {
    serde_json::from_str(&serde_json::to_string(&gui.view(0)).unwrap()).unwrap()
}

fn ask(gui: &Gui, query: Value) -> Value {
    serde_json::from_str(&gui.answer(&serde_json::from_value(query).unwrap()).unwrap()).unwrap()
}

/// Acts, lets the judge answer, and gives the view.
fn settle(gui: &mut Gui, action: Value) -> Value {
    let effects = act(gui, action);
    work(gui, effects);
    view(gui)
}

fn turn(gui: &mut Gui, turn: &str) -> Value {
    let revision = view(gui)["revision"].take();
    settle(gui, json!({"do": "play", "turn": turn, "revision": revision}))
}

fn judged_turns(effects: &[Effect]) -> Vec<usize> {
    let numbers = |effect: &Effect| match effect {
        Effect::Analyse { task, .. } => match &**task {
            AnalysisTask::Judge(cases) => cases.numbers.clone(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    effects.iter().flat_map(numbers).collect()
}

#[test]
fn a_closed_review_is_kept_and_only_new_turns_or_more_effort_are_judged() {
    let memory = Memory::default();
    let mut gui = open(&memory);
    load(&mut gui, BLUNDER);
    let findings = review(&mut gui);
    act(&mut gui, json!({"do": "resume"}));
    let mut gui = open(&memory);
    assert!(view(&gui)["review"].is_null());
    assert_eq!(judged_turns(&act(&mut gui, json!({"do": "review"}))), [0; 0]);
    assert_eq!(ask(&gui, json!("review")), findings);
    act(&mut gui, json!({"do": "resume"}));
    turn(&mut gui, "55:e7e6");
    assert_eq!(judged_turns(&act(&mut gui, json!({"do": "review"}))), [3]);
    assert_eq!(judged_turns(&act(&mut gui, json!({"do": "review", "effort": "deep"}))), [1, 2, 3]);
}

#[test]
fn only_a_higher_effort_that_is_asked_for_replaces_a_review() {
    let mut gui = open(&Memory::default());
    load(&mut gui, BLUNDER);
    let opened = settle(&mut gui, json!({"do": "review", "usual": "quick"}));
    assert_eq!(opened["review"]["effort"], "quick");
    act(&mut gui, json!({"do": "close-review"}));
    assert_eq!(judged_turns(&act(&mut gui, json!({"do": "review", "usual": "deep"}))), [0; 0]);
    for effort in ["standard", "quick"] {
        let view = settle(&mut gui, json!({"do": "review", "effort": effort}));
        assert_eq!(view["review"]["effort"], "standard");
    }
}

#[test]
fn the_tutors_warning_outlasts_a_restart() {
    let memory = Memory::default();
    let mut gui = open(&memory);
    play(&mut gui, "[Red \"Ada\"] [Blue \"Chaturaji level 3\"] 22:");
    act(&mut gui, json!({"do": "tutor", "on": true}));
    let warning = turn(&mut gui, "0000")["blunder"].take();
    assert_eq!(warning["class"], "blunder");
    let mut gui = open(&memory);
    let effects = gui.update(Event::Timer, Duration::ZERO).unwrap();
    work(&mut gui, effects);
    assert_eq!(view(&gui)["blunder"], warning);
}

#[test]
fn show_best_lists_the_judges_own_figures_and_a_deeper_look_corrects_the_review() {
    let memory = Memory::default();
    let mut gui = open(&memory);
    load(&mut gui, BLUNDER);
    review(&mut gui);
    let effects = act(&mut gui, json!({"do": "reveal", "ply": 0}));
    assert!(effects.iter().all(|it| !matches!(it, Effect::Ask { .. })));
    let advice = view(&gui)["advice"].take();
    let lines = advice["lines"].as_array().unwrap();
    assert!(advice["judged"] == true && advice["running"] == true, "{advice}");
    assert!(
        lines[0]["turn"] == "a1c3c3a5" && lines.iter().any(|it| it["played"] == true),
        "{advice}"
    );

    let [Effect::Analyse { job, ref task }] = effects[..] else {
        panic!("no deeper look is taken")
    };
    let as_in_puzzles = Scrutiny::Utmost(Effort::Standard);
    assert!(matches!(&**task, AnalysisTask::Judge(cases) if cases.scrutiny == as_in_puzzles));
    let mut turn = *gui.state().review.as_ref().unwrap().turn(1).unwrap();
    (turn.verdict.depth, turn.verdict.class) = (30, None);
    let news = News::Examined(Box::new(crate::analysis::Examination { turn, reason: None }));
    gui.update(Event::News(job, news), Duration::ZERO).unwrap();
    for gui in [&gui, &open(&memory)] {
        let findings = ask(gui, json!("review"));
        assert_eq!(findings["corrections"], json!([[0, "blunder"]]));
        assert!(findings["slips"].as_array().unwrap().iter().all(|it| it["ply"] != 0));
    }
}

#[test]
fn the_turn_of_the_game_gets_the_same_verdict_when_it_is_tried_again() {
    let mut gui = open(&Memory::default());
    load(&mut gui, BLUNDER);
    review(&mut gui);
    settle(&mut gui, json!({"do": "retry", "ply": 0}));
    assert_eq!(turn(&mut gui, "0000")["retry"]["verdict"], ask(&gui, json!("review"))["slips"][0]);
}

#[test]
fn a_line_is_previewed_without_entering_the_game() {
    let mut gui = open(&Memory::default());
    load(&mut gui, BLUNDER);
    let before = record(&gui);
    let best = review(&mut gui)["slips"][0]["bestLine"][0]["played"].take();
    let frame = ask(&gui, json!({"preview": {"ply": 0, "turns": [best]}}));
    assert!(frame["pieces"]["a5"] == "rB" && frame["standings"][0]["points"] == 5, "{frame}");
    assert_eq!(record(&gui), before);
    for bad in [json!({"ply": 0, "turns": ["a1a8"]}), json!({"ply": 9, "turns": []})] {
        assert!(gui.answer(&serde_json::from_value(json!({"preview": bad})).unwrap()).is_err());
    }
}

#[test]
fn the_tutor_holds_the_game_at_a_blunder_and_only_there() {
    let mut gui = open(&Memory::default());
    play(&mut gui, "[Red \"Ada\"] [Blue \"Chaturaji level 3\"] 22:");
    act(&mut gui, json!({"do": "tutor", "on": true}));
    let answer_as_blue = |gui: &mut Gui, turn: &str| {
        let revision = view(gui)["revision"].take();
        let effects = act(gui, json!({"do": "play", "turn": turn, "revision": revision}));
        for effect in &effects {
            if let &Effect::Ask { job, .. } = effect {
                let answer = News::Answer("0000".parse().unwrap());
                gui.update(Event::News(job, answer), Duration::ZERO).unwrap();
            }
        }
        assert_eq!(gui.timer(), None);
        work(gui, effects);
    };
    answer_as_blue(&mut gui, "0000");
    let warning = view(&gui)["blunder"].take();
    assert!(warning["reason"].as_str().unwrap().contains("Blue's king") && gui.timer().is_none());
    act(&mut gui, json!({"do": "undo"}));
    answer_as_blue(&mut gui, "a1c3c3a5");
    assert!(view(&gui)["blunder"].is_null() && gui.timer().is_some());
    act(&mut gui, json!({"do": "undo"}));
    answer_as_blue(&mut gui, "0000");
    act(&mut gui, json!({"do": "insist"}));
    assert!(view(&gui)["blunder"].is_null() && gui.timer().is_some());
    act(&mut gui, json!({"do": "again"}));
    assert_eq!(view(&gui)["hasTutor"], true);
}

/// A board with a game of its own, and two of Ada's that it has reviewed.
fn with_adas_games(memory: &Memory) -> Gui {
    let mut gui = open(memory);
    load(&mut gui, "35:a2a3 *");
    let text = format!("{BLUNDER} [Red \"ADA\"] 22:a1c3c3a5 * {BLUNDER} 22:a1a8 *");
    let notice = settle(&mut gui, json!({"do": "import", "record": text}))["notice"].take();
    let told = "Added 2 games. Left out 1 game that you have. 1 game could not be read";
    assert!(notice.as_str().unwrap().starts_with(told), "{notice}");
    let batch =
        settle(&mut gui, json!({"do": "review-all", "player": "ada", "effort": "quick"}))["batch"]
            .take();
    assert_eq!(batch, json!({"running": false, "done": 2.0, "total": 2, "trouble": null}));
    gui
}

fn progress(gui: &Gui, now: u64) -> Value {
    ask(gui, json!({"progress": {"player": "Ada", "now": now}}))
}

#[test]
fn many_games_are_added_and_reviewed_while_the_open_one_stays() {
    let memory = Memory::default();
    with_adas_games(&memory);
    let gui = open(&memory);
    assert!(record(&gui).contains("35:a2a3"));
    let progress = progress(&gui, 0);
    assert_eq!([&progress["games"], &progress["reviewed"], &progress["puzzles"]], [2, 2, 1]);
    assert_eq!(progress["reports"][0]["rows"][0]["name"], "missing captures");
}

#[test]
fn a_missed_puzzle_comes_back_and_leaves_every_game_as_it_was() {
    let memory = Memory::default();
    let mut gui = with_adas_games(&memory);
    let own = record(&gui);
    let posed = settle(&mut gui, json!({"do": "practise", "player": "Ada", "now": DAY}));
    assert!(posed["practice"]["answer"].is_null() && !posed.to_string().contains("a1c3c3a5"));
    let missed = turn(&mut gui, "a1c3")["practice"].take();
    assert!(missed["outcome"] == "missed" && missed["answer"].is_null(), "{missed}");
    assert!(missed["attempt"]["reason"].is_string());
    assert!(record(&open(&memory)) == own && progress(&gui, DAY)["due"] == 1);

    settle(&mut gui, json!({"do": "next-puzzle", "now": DAY}));
    let solved = turn(&mut gui, "a1c3c3a5")["practice"].take();
    assert!(solved["outcome"] == "solved" && solved["answer"]["mistake"]["class"] == "blunder");
    assert!(settle(&mut gui, json!({"do": "next-puzzle", "now": DAY}))["practice"].is_null());
    assert_eq!(record(&gui), own);
    let gui = open(&memory);
    assert_eq!([DAY, 2 * DAY].map(|now| progress(&gui, now)["due"].take()), [0, 1]);
}

#[test]
fn a_puzzle_that_is_loaded_is_posed_and_any_turn_as_good_as_its_answer_is_accepted() {
    let mut gui = open(&Memory::default());
    let effects = load(&mut gui, "[Event \"Puzzle\"] 34:b1c3c1b1 (34:b1a3) *");
    work(&mut gui, effects);
    assert_eq!(view(&gui)["list"]["length"], 0);
    assert_eq!(turn(&mut gui, "b1c3")["practice"]["outcome"], "solved");
    act(&mut gui, json!({"do": "stop-practising"}));
    assert!(record(&gui).contains("34:b1c3c1b1"));
    assert_eq!(progress(&gui, 0)["players"], json!([["", 0]]));
}

#[test]
fn the_openings_count_each_other_game_once_with_how_it_went() {
    let mut gui = open(&Memory::default());
    let games = "1. e5-e6 .. R .. R .. R\n\n[Red \"Ada\"] 1. e5-e6\n\n1. g5-g6\n";
    act(&mut gui, json!({"do": "import", "record": games}));
    act(&mut gui, json!({"do": "study", "variant": "modern", "fen": ""}));
    assert_eq!(
        ask(&gui, json!("openings")),
        json!([
            {"turn": "b2b3", "words": "e5-e6", "games": 2, "result": 1.0, "wins": 1.0},
            {"turn": "d2d3", "words": "g5-g6", "games": 1, "result": null, "wins": null},
        ])
    );
}
