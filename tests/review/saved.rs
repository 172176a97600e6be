//! Files as people save them, and files that were meant for another command.

use serde_json::Value;

use crate::desk::{Desk, list, review};

fn rows(list: &str) -> Vec<Value> {
    let lines = Desk::with(list).succeed("analyse --depth 1 --format jsonl");
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_one_error(desk: &Desk, call: &str, message: &str) {
    let run = desk.run(call);
    assert_eq!((run.status, run.stderr.lines().count()), (1, 1), "{call}: {}", run.stderr);
    assert!(run.stderr.contains(message) && run.stdout.is_empty(), "{call}: {}", run.stderr);
}

#[test]
fn a_game_with_a_word_too_many_is_reviewed_with_a_warning() {
    let desk = Desk::with(
        "[Red \"a\"] [Blue \"b\"] [Yellow \"c\"] [Green \"d\"] 1. e5-e6 .. R .. R .. R\n2. T",
    );
    let warning = "warning: in.pgn, line 2, game 1: the game is over after 4 turns, by last-king, so 'T' is left out";
    for call in
        ["review in.pgn --depth 1 --json out.json", "convert in.pgn --to pgn", "report in.pgn"]
    {
        desk.fail(call, 0, warning);
    }
    assert_eq!(list(&desk.json("out.json")["games"][0]["turns"]).len(), 4);
}

#[test]
fn a_game_that_is_called_chaturaji_on_the_site_is_reviewed_as_modern() {
    let answer = review("[Variant \"Chaturaji\"]\n1. e5-e6 .. e8-f8");
    assert_eq!(answer["games"][0]["variant"], "modern");
}

#[test]
fn positions_are_converted_and_review_points_to_analyse() {
    let game = Desk::with("1. e5-e6 .. e8-f8");
    let fen = game.succeed("convert in.pgn --to fen");
    let fen4 = game.succeed("convert in.pgn --to fen4");
    let desk = Desk::with(&fen4.replace('/', "/\r\n"));
    assert_eq!(desk.succeed("convert in.pgn --to fen"), fen);
    assert_eq!(Desk::with(&fen).succeed("convert - --to fen4"), fen4);
    assert!(desk.succeed("convert in.pgn --to pgn4").contains(&format!("\"{}\"", fen4.trim())));
    assert_one_error(&desk, "review in.pgn", "give it to `chaturaji analyse`");
    let line = Desk::with("fen,roll,id\nstartpos,35,x").succeed("convert in.pgn --to fen");
    assert!(line.ends_with(" r 0,0,0,0 - 0 1 ; roll 35 ; id \"x\"\n"), "{line}");
}

#[test]
fn a_file_of_another_kind_gets_one_message() {
    let desk = Desk::with("");
    desk.write("site.json", r#"{"gameNr":1,"pgn4":"[Variant \"FFA\"]\n\n1. e5-e6"}"#);
    desk.write("address", "https://www.chess.com/variants/chaturaji/game/12345678/1\n");
    std::fs::copy("tests/nets/version-1.games", desk.path("games")).unwrap();
    std::fs::copy("tests/nets/version-2.net", desk.path("net")).unwrap();
    for (file, message) in [
        ("site.json", "jq -r .pgn4"),
        ("address", "the address of a page"),
        ("games", "a file of `chaturaji selfplay`"),
        ("net", "this is a net"),
    ] {
        for call in ["review F", "convert F --to fen", "rollout F", "analyse F"] {
            if (file, call) != ("address", "analyse F") {
                assert_one_error(&desk, &call.replace('F', file), message);
            }
        }
        desk.fail(&format!("report {file}"), 1, message);
        let engines = "--engine cmd=SELF name=a --engine cmd=SELF name=b --each depth=1";
        assert_one_error(&desk, &format!("match {engines} --openings file={file}"), message);
    }
    desk.fail("analyse address", 1, "the address of a page");
    assert_one_error(
        &desk,
        "review https://www.chess.com/variants/game/1",
        "the address of a page",
    );
    assert_one_error(&desk, "analyse in.pgn", "in.pgn holds no position");
}

#[test]
fn the_last_position_of_each_game_is_analysed_in_its_own_variant() {
    let games = "1. e5-e6 *\n[Variant \"diceless\"] a2a3 *\n\
                 [Variant \"modern\"] [FEN \"7yK/8/8/8/8/8/rP7/7rK r\"] *\n[Variant \"cubic\"] a2a3 *\na2a3 *";
    let positions = Desk::with(games).succeed("convert in.pgn --to fen");
    let found = rows(&positions);
    let variants: Vec<_> = found.iter().map(|row| row["variant"].as_str().unwrap()).collect();
    assert_eq!(
        variants,
        [&["modern", "diceless", "modern"][..], &["cubic"; 10], &["chaturaji"; 10]].concat()
    );
    assert!(found[..3].iter().all(|row| row["roll"].is_null()));
    let desk = Desk::with(&positions);
    let again = rows(&desk.succeed("analyse --depth 1 --format csv"));
    assert!(again.iter().map(|row| &row["lead"]).eq(found.iter().map(|row| &row["lead"])));
    desk.fail("analyse --depth 1 --variant cubic", 1, "line 2: the position is one of diceless");
}

#[test]
fn any_space_parts_the_words_of_a_line() {
    let line = "startpos variant cubic moves a2a3 roll 16";
    for space in ["\u{A0}", "\t", "  "] {
        assert_eq!(rows(&line.replace(' ', space)), rows(line));
    }
}

#[test]
fn a_note_that_may_be_a_turn_is_warned_of() {
    let desk = Desk::with("startpos roll 35; play a2a3");
    desk.fail("analyse --depth 1", 0, "warning: stdin, line 1: 'play a2a3' is passed over");
}

#[test]
fn a_book_may_be_a_list_with_startpos_or_have_a_date_above_it() {
    let start = Desk::with("a2a3").succeed("convert in.pgn --to fen");
    for book in ["startpos moves a2a3", "01/02/2026\n1. a2a3"] {
        let engines = "--engine cmd=SELF name=a --engine cmd=SELF name=b --each nodes=1";
        let call = format!("match {engines} --rounds 1 --openings file=in.pgn --pgnout -");
        let run = Desk::with(book).run(&call);
        assert!(run.stdout.contains(&format!("[FEN \"{}\"]", start.trim())), "{}", run.stderr);
    }
}

#[test]
fn a_name_does_not_turn_the_text_of_a_terminal_a_page_or_a_spreadsheet() {
    let desk = Desk::with("[Red \"A\u{202E}da\"] 55:a2a3 {\u{202E}} *");
    let shown = desk.succeed("review in.pgn --depth 1 --html out.html");
    let row = Desk::with("startpos roll 35; id \"\u{202E}Ada\"")
        .succeed("analyse --depth 1 --format csv");
    for text in [shown, desk.read("out.html"), desk.succeed("convert in.pgn --to pgn"), row] {
        assert!(text.contains("Ada") && !text.contains('\u{202E}'), "{text}");
    }
    desk.fail("review \u{202E}ngp.x", 1, "error: \\u{202e}ngp.x");
}
