//! Games that end in a stray word, files of another kind, and lists from spreadsheets.

use super::tests::{only, read};
use super::*;
use crate::game::{Ending, Position, Seat, Turn, Variant};
use crate::notation::{Fen4, FenLine, parse_fen, variant_of};

const CLOCKS: &str = include_str!("../../tests/pgn4/clocks.pgn4");
/// Red's boat takes Blue's king.
const KING_TAKEN: &str = "1. d5-d6 .. e8-f8 .. Kh11-g10 .. Kk7-k8\n2. d6-d7 .. Kd8xd7 .. i10-i9 .. j4-i4\n\
                          3. f5-f6 .. Bd9xi4 .. h10-h9 .. Kk8-k9\n4. Rd4xKd7#";
/// Red's king and knight are hemmed in by pawns that can neither step nor capture.
const HEMMED_IN: &str = "[Variant \"modern\"] [FEN \"rKrN1bP4/rPrPbPrP4/rP1rP5/8/8/8/8/yK6gK";

fn told(text: &str) -> (Record, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes(), "f");
    let record = reader.next().unwrap().unwrap_or_else(|error| panic!("{text}: {error}"));
    let warnings = reader.warnings().iter().map(Warning::to_string).collect();
    assert!(reader.next().is_none(), "{text}");
    (record, warnings)
}

#[track_caller]
fn assert_reads_as(text: &str, clean: &str, warning: Option<&str>) {
    let (record, warnings) = told(text);
    assert_eq!(record.game, only(clean).game, "{text}");
    assert_eq!(warnings.len(), warning.iter().len(), "{text}: {warnings:?}");
    assert!(warnings.iter().zip(warning).all(|(told, it)| told.contains(it)), "{warnings:?}");
}

fn turns(text: &str) -> Vec<String> {
    let record = only(text);
    record.game.replay().map(|(at, played)| format!("{} {}", at.seat(), played.turn)).collect()
}

#[test]
fn the_sites_marks_and_words_for_a_seat_that_is_out_change_no_turn() {
    let clean = format!("{KING_TAKEN} .. Nj11xKk9#\n5. Rd7-i7");
    for between in ["S ..", " .. # ..", " .. -- ..", " .. P ..", "..#.."] {
        let text = format!("{KING_TAKEN}{between} Nj11xKk9# .. --\n5. Rd7-i7");
        assert_reads_as(&text, &clean, None);
    }
}

#[test]
fn a_pass_is_read_and_written_as_p() {
    let text = format!("{HEMMED_IN} r\"] 1. P .. -- .. Kd4-d5");
    assert_eq!(turns(&text), ["r 0000", "y a1a2"]);
    assert!(Pgn4(&only(&text)).to_string().contains("\n1. P .. Kd4-d5\n"));
    // The dashes stand for Green, who is out, and so the resignation is Red's.
    let board = "[Variant \"modern\"] [FEN \"rKrN1bP4/rPrPbPrP4/rP1rP5/8/8/8/8/yK6bK y\"]";
    assert_eq!(turns(&format!("{board} Kd4-d5 .. -- .. R")), ["y a1a2", "r resign"]);
    assert_eq!(turns(&format!("{board} Kd4-d5 .. -- .. P .. R")), ["y a1a2", "r 0000", "b resign"]);
    assert!(read("1. e5-e6 .. P .. h10-h9").remove(0).unwrap_err().contains("Blue has a move"));
}

#[test]
fn the_sites_last_words_end_a_game() {
    for word in ["S", "C", "D", "#"] {
        assert_reads_as(&format!("{} .. {word}", CLOCKS.trim_end()), CLOCKS, None);
    }
    for (word, meaning) in [("S", "a stalemate"), ("C", "a win that is claimed"), ("D", "a draw")] {
        assert_reads_as(&format!("{KING_TAKEN} .. {word}"), KING_TAKEN, Some(meaning));
    }
    assert_eq!(turns(&format!("{HEMMED_IN} r\"] 1. S")), ["r resign"]);
    let ahead = "[Variant \"modern\"] [FEN \"7yK/8/8/8/8/8/rP7/7rK r 20,0,0,0\"]";
    assert_eq!(only(format!("{ahead} C")).game.position().points(), [20, 0, 3, 0]);
}

#[test]
fn what_follows_our_ending_is_left_out_and_named() {
    for word in ["T", "R"] {
        let text = format!("{} .. {word} {{ clock=0 }}", CLOCKS.trim_end());
        assert_reads_as(&text, CLOCKS, Some(&format!("'{word}' is left out")));
        assert_eq!(only(&text), only(CLOCKS));
    }
    let shuffle = "Ne4-f6 .. Nd10-f9 .. Nj11-i9 .. Nk5-i6 Nf6-e4 .. Nf9-d10 .. Ni9-j11 .. Ni6-k5 ";
    let warning =
        "over after 16 turns, by repetition, so 'Ne4-f6' and 7 words after it are left out";
    assert_reads_as(&shuffle.repeat(3), &shuffle.repeat(2), Some(warning));
    assert_eq!(only(shuffle.repeat(3)).game.position().ending(), Some(Ending::Repetition));
    let over = "[FEN \"8/8/8/8/8/8/bK7/rK7 r\"] 55:a1a2";
    assert_reads_as(&format!("{over} 44:0000 35: *"), over, Some("'44:0000' and 1 word after"));
    assert_eq!(only(format!("{over} 35:")).pending, None);
}

#[test]
fn a_word_at_the_end_or_a_mark_anywhere_costs_no_game() {
    for (end, warning) in [
        (" Red wins (on time) at 12:30", "'Red' and 5 words after it are left out"),
        (" (Ada left)", "'Ada' and 1 word after"),
        (" .. Nj11xK", "kept up to turn 13, and 'Nj11xK' is left out"),
        (" .. Nj11-i1", "'Nj11-i1' is left out"),
        (" { date=2026", "has no closing }"),
        (" )", "closes no side line"),
        ("T", "'Rd4xKd7#T' has a mark that is not known"),
        (" ⩲", "the mark is left out"),
    ] {
        assert_reads_as(&format!("{KING_TAKEN}{end}"), KING_TAKEN, Some(warning));
    }
    assert_reads_as("a2a3† b7c7", "a2a3 b7c7", Some("'a2a3†' has a mark that is not known"));
    assert_reads_as("a2a3, b7c7± 44:--! +", "a2a3 b7c7 44:0000", None);
    assert!(only("a2a3+- b7c7+?!").to_string().contains("a2a3 $18 b7c7?!"));
    assert_eq!(read("a2a3 oops\n\n1. b2b3 oops\n[Red \"x\"] c2c3").iter().flatten().count(), 3);
}

#[test]
fn a_flaw_that_turns_follow_still_refuses_the_game() {
    for (text, cause) in [
        ("a2a3 b7c e7e6", "'b7c' is not a turn"),
        ("a2a3 Nc6 e6 Nf3", "'Nc6' is not a turn"),
        ("1. e5-e6 .. D .. h10-h9", "word for a draw"),
        ("a2a3 # b7c7", "'#' is not a turn"),
        ("[Points \"1 0 0 0\"] a2a3 b7c", "'b7c' is not a turn"),
        ("a2a3 d4d5", "is illegal"),
    ] {
        assert!(read(text).remove(0).unwrap_err().contains(cause), "{text}");
    }
    assert!(Reader::new("a2a3 oops".as_bytes(), "f").strict().next().unwrap().is_err());
}

#[test]
fn the_name_chaturaji_is_modern_where_the_moves_are_the_sites() {
    let tag = "[Variant \"Chaturaji\"]\n";
    assert_reads_as(&format!("{tag}1. e5-e6 .. e8-f8"), "1. e5-e6 .. e8-f8", None);
    // Yellow's second move is legal in the squares of both.
    let ours = "1. b2-b3 .. b5-c5 .. e7-e6 .. g4-f4\n2. Bc1-b2 .. R .. e6-e5";
    let clean = "[Variant \"modern\"] b2b3 b5c5 e7e6 g4f4 c1b2 resign e6e5";
    assert_reads_as(&format!("{tag}{ours}"), clean, Some("are read as modern"));
    assert_reads_as(&format!("[Variant \"modern\"] {ours}"), clean, None);
    for text in ["[Variant \"chaturaji\"] 1. b2-b3 .. b5-c5", &format!("{tag}b2-b3 {{x}} .. b5-c5")]
    {
        assert_reads_as(text, "b2b3 b5c5", Some("are read as the game with dice"));
    }
    assert_reads_as(&format!("{tag}1. b2-b3 b5-c5"), "b2b3 b5c5", None);
}

#[test]
fn a_game_without_rules_is_known_by_its_board() {
    assert_reads_as(&CLOCKS.replace("RuleVariants", "Other"), CLOCKS, None);
    assert_reads_as("[Variant \"FFA\"] 1. e5-e6", "1. e5-e6", None);
}

#[test]
fn a_fen4_may_have_a_last_message_and_dead_pieces_of_no_colour() {
    let position = *only(format!("{KING_TAKEN} .. R")).game.position();
    let clean = Fen4(&position).to_string();
    let read = |text: String| parse_fen(&text, Variant::Modern).map(|it| Fen4(&it).to_string());
    for setting in ["'gameOver':'x'", "'gameOver':'Red: 3, Blue: 1'", "'enPassant':('e6:e7','')"] {
        assert_eq!(read(clean.replace(":1}", &format!(":1,{setting}}}"))).as_ref(), Ok(&clean));
    }
    assert_eq!(read(clean.replace('-', "–")).as_ref(), Ok(&clean));
    let over = clean.replace(":1}", ":1,'gameOver':'x'}").replacen('G', "B", 1);
    assert_eq!(read(over).as_ref(), Ok(&clean));
    let plain = |text: &str| text.replace("db", "d").replace("dy", "d");
    assert!(plain(&clean).contains(",dB,") && plain(&clean).contains(",dK,"));
    assert_eq!(plain(&read(plain(&clean)).unwrap()), plain(&clean));
    let living = Fen4(&Position::start(Variant::Modern)).to_string().replace("bB", "dB");
    assert!(read(living).unwrap_err().to_string().contains("a dead bishop of no colour"));
}

#[test]
fn pgn4_is_written_as_the_site_writes_it() {
    let turns = "1. e5-e6 { hi } .. e8-f8 ( .. e9-f9 .. h10-h9 .. j4-i4\n2. e6-e7+ ) .. h10-h9 .. j4-i4\n\
                 2. d5-d6 (2. f5-f6 .. R ( .. f8-g8 ) ) (2. g5-g6 ) .. T\n\n";
    let written = Pgn4(&only(turns)).to_string();
    let start = Fen4(&Position::start(Variant::Modern)).to_string();
    assert!(written.ends_with(&format!("[StartFen4 \"{start}\"]\n\n{turns}")), "{written}");
    // So the first release wrote it.
    let old = "1. e5-e6 {hi} .. e8-f8 ( .. e9-f9 .. h10-h9 .. j4-i4 .. e6-e7+ ) .. h10-h9 .. j4-i4\n\
               2. d5-d6 ( .. f5-f6 .. R ( .. f8-g8 ) ) ( .. g5-g6 ) .. T";
    assert_eq!(only(old), only(turns));
}

#[test]
fn a_file_of_another_kind_gets_one_error_that_names_it() {
    let start = Position::start(Variant::Modern);
    for (text, kind) in [
        (r#"{"gameNr":1,"pgn4":"[Variant \"FFA\"]\n1. e5-e6"}"#, "this is JSON"),
        ("[\n {\n  \"a\": {\"b\": 1},\n  \"pgn4\": \"1. e5-e6 *\"\n }\n]", "this is JSON"),
        ("https://www.chess.com/variants/chaturaji/game/1/2\n", "the address of a page"),
        ("<!DOCTYPE html>\n<p>* * *", "a web page"),
        ("PK\u{3}\u{4}\0\0*\0*", "a zip archive"),
        (&Fen4(&start).to_string().replace('/', "/\n"), "chaturaji analyse"),
        (&format!("{start}\n{start}"), "chaturaji analyse"),
        (&format!("{start}\n1. a2a3 b7c7"), "a position stands above the turns"),
    ] {
        assert!(
            matches!(&read(text)[..], [Err(error)] if error.contains(kind)),
            "{:?}",
            read(text)
        );
    }
    for title in ["{\"a\": b}", "https://example.org/a/b/c/d/e/f\n", "1/2/2026 Red/Blue\n"] {
        assert_eq!(only(format!("{title} 1. a2a3")).game, only("a2a3").game);
        assert!(!is_position_list(&format!("{title} 1. a2a3")));
    }
    assert!(matches!(&list(CLOCKS)[..], [Err(error)] if error.contains("chaturaji review")));
}

#[test]
fn no_text_of_a_record_turns_the_direction_of_other_text() {
    let mut record = only("[Red \"A\u{202E}da\"] \u{200E}a2a3 {go\u{2067}od}");
    record.tags.set("Blue", "B\u{202E}ob\u{2028}x");
    record.comment(1, "\u{202D}indeed");
    assert_eq!([Seat::Red, Seat::Blue].map(|it| record.name(it)), [Some("Ada"), Some("Bob x")]);
    assert_eq!(record.comments[&1], "good indeed");
}

fn list(text: &str) -> Vec<Result<Listed, String>> {
    let lines = PositionList::new(text.as_bytes(), Variant::default());
    lines.map(|(_, listed)| listed.map_err(|error| error.to_string())).collect()
}

fn listed(text: &str) -> Listed {
    let [only] = list(text).try_into().unwrap_or_else(|all| panic!("{text}: {all:?}"));
    only.unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_position_carries_its_variant() {
    let bare = parse_fen("7yK/8/8/8/8/8/rP7/7rK r", Variant::Modern).unwrap();
    for position in Variant::ALL.map(Position::start).into_iter().chain([bare]) {
        let line = FenLine(&position).to_string();
        assert_eq!(listed(&line).position, position);
        assert_eq!(parse_fen(&line, variant_of(&line, Variant::default())), Ok(position));
    }
    for variant in [Variant::Chaturaji, Variant::Modern] {
        assert_eq!(
            FenLine(&Position::start(variant)).to_string(),
            Position::start(variant).to_string()
        );
    }
    assert!(parse_fen(&FenLine(&bare).to_string(), Variant::Cubic).is_err());
}

#[test]
fn a_table_without_a_heading_for_its_positions_is_told_so() {
    let names_headings = |text| list(text)[0].as_ref().is_err_and(|it| it.contains("headings"));
    for text in ["name,position\none,startpos", "\"Name\";\"Board\"", "name\tposition"] {
        assert!(names_headings(text), "{text}");
    }
    assert!(!names_headings("Ada, 2026") && !names_headings("startpos; variant cubic"));
}

#[test]
fn columns_and_operations_that_change_the_position_are_used() {
    let after = Position::start(Variant::Diceless).after("a2a3".parse::<Turn>().unwrap());
    for text in [
        "moves,Variant,fen\na2a3,Diceless,startpos",
        "id;fen;variant;moves\n#1;startpos;diceless;a2-a3",
        "id;fen;variant;moves\n;startpos;diceless;a2-a3",
        "startpos; move a2a3; variant diceless",
        "```\nstartpos id \"x\" variant diceless moves a2a3\n```",
        "startpos move a2a3; Variant: diceless",
        "startpos variant=diceless; moves \"a2a3\"",
    ] {
        assert_eq!((listed(text).position, listed(text).doubt()), (after, None), "{text}");
        assert!(is_position_list(text), "{text}");
    }
    let moves: Vec<_> = KING_TAKEN.split_whitespace().filter(|it| !it.ends_with('.')).collect();
    let line = format!("startpos; variant modern; moves {} Nj11xKk9# # a note", moves.join(" "));
    assert_eq!(listed(&line).position, *only(format!("{KING_TAKEN} Nj11xKk9")).game.position());
    assert!(
        list("fen,variant\nstartpos,chess")[0].as_ref().is_err_and(|it| it.contains("'chess'"))
    );
    for text in [
        "startpos; a2a3",
        "startpos; play a2a3",
        "startpos; rol 35",
        "startpos; cubic",
        "fen,move\nstartpos,a2a3",
        "fen,die1,die2\nstartpos,3,5",
        "fen,rules\nstartpos,cubic",
    ] {
        assert!(listed(text).doubt().is_some_and(|it| it.contains("is passed over")), "{text}");
    }
    for note in ["bm a2a3", "move 12", "dice were kind", "variant of the main line"] {
        assert_eq!(listed(&format!("startpos; {note}")), listed("startpos"));
    }
}

#[test]
fn rolls_and_ids_read_as_spreadsheets_save_them() {
    for roll in ["35.0", "35,00", "3.5E+01", "3-5", "3,5", "'35"] {
        assert_eq!(listed(&format!("fen;roll\nstartpos;{roll}")), listed("startpos roll 35"));
    }
    assert_eq!(listed("startpos id \"x\" roll 35"), listed("startpos roll 35; id x"));
    assert!(list("startpos roll 35.5")[0].is_err());
    for text in [
        "id,fen\r\n\"one\r\n\r\n# two\",startpos\r\n5\" board,startpos",
        "startpos id \"one\n\n# two\"\nstartpos id \"5\" board\"",
    ] {
        let ids: Vec<_> = list(text).into_iter().map(|it| it.unwrap().id.unwrap()).collect();
        assert_eq!(ids, ["one\n\n# two", "5\" board"]);
    }
    let open = list("fen,id\nstartpos,\"one\nstartpos,two");
    assert!(matches!(&open[..], [Err(error)] if error.contains("its 2 lines are left out")));
}
