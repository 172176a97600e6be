//! Records and lists of positions as people really write them.

use super::tests::{only, read};
use super::*;
use crate::game::{Position, Variant};

fn warnings(text: &str) -> Vec<String> {
    let mut reader = Reader::new(text.as_bytes(), "f");
    reader.next().unwrap().unwrap();
    reader.warnings().iter().map(Warning::to_string).collect()
}

#[test]
fn what_may_have_been_meant_as_turns_or_dice_is_warned_of() {
    for (text, warning) in [
        ("1. a2a3 {good b7c7 e7e6 g2f2\n2. b2b3 {also good} b6c6 *", "line 1, game 1: the comment"),
        ("\n1. a2a3 {good\\} b7c7 e7e6 g2f2\n2. b2b3 {also} b6c6 *", "line 2, game 1: the comment"),
        ("1. $2 a2a3", "'$2' follows no turn"),
        ("44.a2a3", "dice are written as in 44:a2a3"),
        ("1. a2a3 b7c7 55. e7e6", "dice are written as in 55:a2a3"),
        ("1. a2a3; b7c7; e7e6", "'b7c7' is no turn of the game"),
        ("a2a3 b7c7 e7e6 g2f2\n\nb2b3 b6c6", "line 3, game 1: 'b2b3' is taken to go on"),
    ] {
        assert!(matches!(&warnings(text)[..], [only] if only.contains(warning)), "{text}");
    }
    let numbered: String =
        (1..=25).map(|round| format!("{round}. pass pass pass pass\n")).collect();
    for text in
        [&numbered, "a2a3 {or b2b3} ; not b2b3\nb7c7", "a2a3 b7c7 e7e6 g2f2\nb2b3", "44. 55:a2a3"]
    {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn a_first_round_or_a_result_parts_two_games() {
    let (one, other) = ("1. a2a3 b7c7 e7e6 g2f2", "1. b2b3 b6c6 f7f6 g3f3");
    for joint in
        ["\n\n", "\n", " 1-0 ", " ½-½\n", " 1/2-1/2 *\n", " 0-1-0-0 ", " *\nGame 2 (replay)\n"]
    {
        let games: Vec<_> =
            read([one, joint, other].concat()).into_iter().map(|it| it.unwrap().game).collect();
        assert_eq!(games, [only(one).game, only(other).game], "{joint}");
    }
    assert_eq!(read("1. a2a3\n\n1. b2b3").len(), 2);
    assert_eq!(only("1. a2a3 {then} 1... b7c7\n1. e7e6").game.turns().len(), 3);
    assert_eq!(only("a2a3 1-0").tags.get("Result"), Some("1-0"));
}

#[test]
fn marks_side_lines_titles_and_dashes_change_no_turn() {
    let clean = only("[Red \"Ada\"] 55:a2a3 35:a7c6b5c5");
    for text in [
        "[Red \"Ada\"] 55:a2a3?! 35:a7c6b5c5 $2 1-0",
        "[Red \"Ada\"] 1 55:a2a3 !! +- 1... 35:a7c6b5c5$14",
        "[Red \"Ada\"] 55:a2a3 (55:b2b3 (55: c2c3) b7c7) 35:a7c6b5c5",
        "[Red \"Ada\"] [Termination \"normal\"] 55:a2-a3 35:Na7–c6,b5×c5+",
        "Club night, round 1. (Ada won 1-0)\n2026-01-02\n\n[Red “Ada”]\n55:a2a3 35:a7c6b5c5",
        "record [Red „Ada“] 55:a2a3 35:a7c6b5c5 *",
    ] {
        let record = only(text);
        assert_eq!((&record.game, record.tags.get("Red")), (&clean.game, Some("Ada")), "{text}");
    }
    assert_eq!(only("a2-a3 b7-c7").game, only("a2a3 b7c7").game);
    assert_eq!(only("Club night\n[Red \"Ada\"] *").comments[&0], "Club night");
}

#[test]
fn marks_and_side_lines_are_written_as_they_were_read() {
    let turns = "1. 55:a2a3?! $14 {slow} (55:b2b3! {b} b7c7 (b6c6 e7e6 (f7f6))) (0000) b7c7 $7 e7e6 g2f2 (g3f3 b2b3)\n2. 35: *";
    let mut record = only(turns);
    assert!(record.to_string().contains(turns), "{record}");
    record.truncate(2);
    assert_eq!(record, only(turns.split(" e7e6 g2f2").next().unwrap()));
    assert_eq!(
        only("a2a3 (b2b3 (c2c3) b7c7)").to_string(),
        only("a2a3 (b2b3 b7c7) (c2c3)").to_string()
    );
    assert!(only("(a2a3 b7c7) (b2b3) 35:").to_string().contains("\n(a2a3 b7c7) (b2b3) 1. 35: *"));
    assert_eq!(only("a2a3 ({why} b2b3 {not})").side_turns[0].comment, "why not");
}

#[test]
fn a_side_line_counts_the_repetitions_before_it() {
    let shuffle = "b1c3 a7c6 g8f6 h2f3 c3b1 c6a7 f6g8 f3h2 b1c3 a7c6 g8f6 h2f3 c3b1 c6a7 f6g8 g2f2";
    let with = |line| read(format!("[Variant \"modern\"] {shuffle} ({line})")).remove(0);
    assert!(with("f3d4 a2a3").is_ok());
    assert!(with("f3h2 a2a3").unwrap_err().contains("the game is over"));
}

#[test]
fn side_lines_nest_as_deep_as_their_limit_allows() {
    let nested = |depth| format!("a2a3 {}{}", "(b2b3 ".repeat(depth), ")".repeat(depth));
    let record = only(nested(MOST_SIDE_TURNS));
    assert_eq!(only(record.to_string()), record);
    assert!(
        read(nested(MOST_SIDE_TURNS + 1)).remove(0).unwrap_err().contains("more than 10000 turns")
    );
}

#[test]
fn a_slip_is_named() {
    for (text, cause) in [
        ("[Red \"Ada] [Blue \"Bob\"] a2a3", "is not a whole tag"),
        ("Bb1-c3", "the piece on b1 is a horse"),
        ("a2a3 (b7c7)", "'b7c7' is illegal: Red is to move"),
        ("a2a3 ((b2b3))", "follows no turn"),
        ("a2a3) b7c7", "closes no side line"),
        ("a2a3 (35:)", "the roll 35 has no turn"),
        ("only a title", "'only' is not a turn"),
        ("Ada played a2a3 b7c7", "'Ada' is not a turn"),
        ("e4 e5\n[Red \"Ada\"]", "'e4' is not a turn"),
        (
            "[Variant \"modern\"] [FEN \"7yK/8/8/3rP4/8/8/rP7/7rK r\"] d5-d6",
            "legal both in our squares",
        ),
    ] {
        let error = read(text).remove(0).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

const FEN: &str = "7yK/8/8/8/8/8/8/rE7 r 1,0,0,0 rb,rg 2 4";
const FOUR_FIELDS: &str = "7yK/8/8/8/8/8/8/rE7 r 1,0,0,0 rb,rg";

fn list(bytes: impl AsRef<[u8]>) -> Vec<Result<String, String>> {
    let text = |Listed { position, dice, .. }| {
        format!("{position} {}", dice.map_or(String::new(), |it| it.to_string()))
    };
    let lines = PositionList::new(bytes.as_ref(), Variant::default());
    lines.map(|(line, it)| it.map(text).map_err(|error| format!("{line}: {error}"))).collect()
}

#[test]
fn positions_read_the_same_as_people_and_spreadsheets_save_them() {
    for text in [
        format!("{FEN} roll 35"),
        format!("\u{FEFF}# a title\r\n\r\n  position fen {FEN}\troll 3 5 \r\n,,\r\n"),
        format!("{FEN} roll 35 ; a note; and another"),
        format!("{FEN} roll 35 # a note"),
        format!("{FOUR_FIELDS} bm a1a8; id \"a; b\"; hmvc 2; fmvn 4; roll 35;"),
        format!("{FOUR_FIELDS} xyz 1; fmvn 4; hmvc 2; roll 35;"),
        format!("\"{FEN} roll 35\",,"),
        format!("\"{FOUR_FIELDS} id \"\"a\"\"; hmvc 2; fmvn 4; roll 35;\""),
        format!("\"{FEN}\",roll 35"),
        format!("FEN\n\"{FEN} roll 35\""),
        format!("Note,FEN,Roll\n\"a, b\",\"{FEN}\",35,"),
        format!("sep=;\nnote;roll;fen\n;35;{FEN}\n;;"),
        format!("fen\tdice\n{FEN}\t35"),
    ] {
        let utf16: Vec<_> =
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(
            [list(&text), list(utf16)],
            [[Ok(format!("{FEN} 35"))], [Ok(format!("{FEN} 35"))]],
            "{text}"
        );
        assert!(is_position_list(text.trim_start_matches('\u{FEFF}').trim()), "{text}");
    }
    let after = Position::start(Variant::Chaturaji).after("a2a3".parse().unwrap());
    assert_eq!(list("startpos moves a2a3 roll 22"), [Ok(format!("{after} 22"))]);
    assert!(!is_position_list(&format!("[FEN \"{FEN}\"] *")) && !is_position_list("a2a3 1/2-1/2"));
}

#[test]
fn a_bad_line_of_a_list_is_named_and_the_next_is_still_read() {
    for (line, cause) in [
        (format!("{FEN} roll 99").into_bytes(), "'99' cannot be thrown"),
        (format!("{FEN};35").into_bytes(), "expected an operation such as 'roll 35'"),
        (format!("{FEN} roll 35; roll 22").into_bytes(), "given twice"),
        (format!("{FEN} hmvc 3;").into_bytes(), "differs from the FEN's own"),
        (format!("{FEN} rol 35").into_bytes(), "'rol' follows the six fields"),
        (format!("{} ; note", FEN.replace("rb,rg", "rx")).into_bytes(), "'rx' is not valid"),
        (b"R-0,0,0,0-".into(), "FEN4"),
        (b"id \xE4".into(), "not valid UTF-8"),
        (vec![b'8'; 70_000], "longer than 64 KiB"),
    ] {
        let fen4 = crate::notation::Fen4(&Position::start(Variant::Modern))
            .to_string()
            .replace('/', "/\n");
        let [bad, good] = list([&line[..], b"\n", fen4.as_bytes()].concat()).try_into().unwrap();
        assert!(
            bad.as_ref().is_err_and(|it| it.starts_with("1: ") && it.contains(cause)),
            "{bad:?}"
        );
        assert!(good.is_ok());
    }
    assert!(list(format!("fen,roll\n{FEN},35")).remove(0).unwrap_err().contains("needs quotes"));
}
