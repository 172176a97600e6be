use std::io::{self, Read};

use proptest::prelude::*;

use super::limits::*;
use super::*;
use crate::game::samples::{self, seeded};
use crate::game::{Game, Rng, Variant};

const CLEAN: &str = r#"[Variant "chaturaji"]
[Red "Chaturaji 0.1.0"]
[Blue "Gäst 🎲"]
[Points "0 0 0 0"]
[Termination "unterminated"]
[Site "a long way off"]

1. 35:a2a3b1c3 {a comment} 44:0000 55:e7e6f7f6 23:h1f3
2. 44:c1b1 35: *

"#;

pub(super) fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    let games = Reader::new(bytes.as_ref(), "games.pgn");
    games.map(|game| game.map_err(|error| error.to_string())).collect()
}

pub(super) fn only(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = read(bytes).try_into().expect("one game");
    game.unwrap()
}

#[test]
fn a_clean_record_is_written_as_it_was_read() {
    let record = only(CLEAN);
    assert_eq!(record.game.turns().len(), 5);
    assert_eq!(record.pending.unwrap().faces(), [3, 5]);
    assert_eq!(record.comments[&1], "a comment");
    assert_eq!(record.to_string(), CLEAN);
}

#[test]
fn records_as_people_save_them_read_like_clean_ones() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let windows = format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n"));
    let forms = [
        windows.clone().into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace('\n', " \n\n").into_bytes(),
        CLEAN.replace('\n', " ").into_bytes(),
        CLEAN.replace(' ', "\n").into_bytes(),
        CLEAN.replace(". ", ".").replace(" *", "").into_bytes(),
        CLEAN.replace(':', ": ").replace("2. ", "17... ").into_bytes(),
        CLEAN.replace("{a comment}", "; a comment\n").into_bytes(),
        CLEAN.replace("a2a3b1c3", "A2A3,B1C3").replace("0000", "Pass").into_bytes(),
        CLEAN.replace("Red", "RED").replace("unterminated", "Unterminated").into_bytes(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(only(form), only(CLEAN), "form {index}");
    }
    assert_eq!(only(CLEAN.to_uppercase()).game, only(CLEAN).game);
    assert_eq!(read(windows.repeat(2)), [Ok(only(CLEAN)), Ok(only(CLEAN))]);
}

#[test]
fn utf16_without_its_mark_is_named_as_the_cause() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<_> = CLEAN.encode_utf16().flat_map(bytes).collect();
        let errors = [read(&text).remove(0).unwrap_err(), decode(&text).unwrap_err().to_string()];
        assert!(errors.iter().all(|error| error.contains("UTF-16 without a byte-order mark")));
    }
}

#[test]
fn tags_stars_and_dice_are_optional() {
    assert_eq!(only("a2a3b1c3 0000").game.turns().len(), 2);
    assert_eq!(read("a2a3 * b2b3\n[Red \"x\"]\n\n[Red \"y\"] c2c3").len(), 4);
    assert_eq!(read(" \n{only a comment}\n"), []);
}

#[test]
fn a_bad_game_is_named_with_its_line_and_the_next_is_still_read() {
    let long_tag = format!("[Site \"{}\"] *", "x".repeat(MOST_TAG_BYTES + 1));
    let many_tags: String = (0..=MOST_TAGS).map(|n| format!("[T{n} \"\"]")).collect();
    let long_comment = format!("{{{}}} *", "x".repeat(MOST_COMMENT_BYTES + 1));
    let cases: [(&[u8], u64, &str); 18] = [
        (b"a2a3\r\n\r\nd4d5 *", 3, "'d4d5' is illegal: Blue is to move"),
        (b"22:a2a3 0000", 1, "no unused die moves the pawn"),
        (b"\n16:a2a3 *", 2, "'16' cannot be thrown"),
        (b"35: 44:0000 *", 1, "'44:0000' follows a roll that has no turn"),
        (b"a2a3 e4 b7c7 *", 1, "'e4' is not a turn"),
        (b"\n[Points \"1 0 0 0\"]\na2a3 *", 2, "but the game gives '0 0 0 0'"),
        (b"[Points \"0 0 0\"] *", 1, "expected four whole numbers"),
        (b"[Termination \"last-army\"] *", 1, "the game gives 'unterminated'"),
        (b"[Termination \"forfeit\"] *", 1, "[Forfeit \"b time\"]"),
        (b"[Forfeit \"x time\"] *", 1, "a seat and a cause"),
        (b"[Variant \"chess\"] *", 1, "unknown variant 'chess'"),
        (b"[FEN \"8/8 r\"] *", 1, "the board has 2 ranks"),
        (b"[Red \"a\"]\n[red \"b\"] *", 2, "'red' is given twice"),
        (b"[Red \"a]\n[Blue \"b\"]\n\na2a3 *", 1, "is not a whole tag"),
        (b"[Red a]\n*", 1, "'[Red a]' is not a whole tag"),
        (b"a2a3\n{lost 0000 *", 2, "no closing }"),
        (b"\n[Red \"G\xE4st\"] *", 2, "not valid UTF-8"),
        (long_tag.as_bytes(), 1, "longer than 4096 bytes"),
    ];
    let many_tags = many_tags + " *";
    let large = [(many_tags.as_bytes(), 1, "256 tags"), (long_comment.as_bytes(), 1, "4 MiB")];
    for (text, line, cause) in cases.into_iter().chain(large) {
        let [bad, good] = read([text, b"\n\n", CLEAN.as_bytes()].concat()).try_into().expect(cause);
        let error = bad.expect_err(cause);
        assert!(error.starts_with(&format!("games.pgn, line {line}, game 1: ")), "{error}");
        assert!(error.contains(cause), "{error}");
        assert_eq!(good, Ok(only(CLEAN)));
    }
}

#[test]
fn endless_input_ends_with_an_error() {
    let mut reader = Reader::new(io::repeat(b' '), "endless");
    assert!(matches!(reader.next(), Some(Err(RecordError { flaw: Flaw::Endless, .. }))));
    assert!(reader.next().is_none());
}

#[test]
fn a_failed_read_is_an_error_and_not_the_end_of_a_game() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let games: Vec<_> = Reader::new(b"a2a3 * a2a3 ".chain(Broken), "file").collect();
    assert!(matches!(games[..], [Ok(_), Err(RecordError { flaw: Flaw::Unreadable(_), .. })]));
}

#[test]
fn the_end_of_a_game_is_known_to_the_byte() {
    let mut reader = Reader::new(CLEAN.as_bytes().chain(&b"[Vari"[..]), "file");
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(reader.closed_at(), Some(CLEAN.trim_end().len() as u64));
    assert!(reader.next().unwrap().is_err());
    assert_eq!(reader.closed_at(), None);
}

/// Text that is rich in all that means something in a record.
pub(super) const AWKWARD: &str = r#"([\[\]{}"\\*;%: \n\r\tä\x00]|\[Red "x"\]|a2a3|\PC){0,20}"#;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_record_survives_writing_and_reading(
        seed: u64, turns in 0..60usize, name in AWKWARD, comment in AWKWARD, forfeit: bool,
    ) {
        let mut record = Record::new(match seed % 2 {
            0 => samples::game(Variant::ALL[turns % 4], seed, turns * turns / 8),
            _ => Game::new(samples::position(seed)),
        });
        let end = *record.game.position();
        record.tags.set("Green", &name);
        record.tags.set("Site", &comment);
        record.comment(turns.min(record.game.turns().len()), &comment);
        if !end.is_over() {
            record.pending = Rng::seeded(seed, 1).throw(end.variant());
            record.forfeit = forfeit.then(|| Forfeit { seat: end.seat(), cause: "time".into() });
        }
        prop_assert_eq!(read(record.to_string().repeat(2)), [Ok(record.clone()), Ok(record)]);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Set `PROPTEST_CASES` for a longer run.
    #[test]
    fn fuzzed_text_gives_a_located_error_or_a_record_that_is_stable(
        edits in prop::collection::vec((any::<u16>(), 0..12usize, AWKWARD, any::<Option<u8>>()), 1..4),
    ) {
        let mut bytes = CLEAN.repeat(2).into_bytes();
        for (place, cut, text, byte) in edits {
            let start = usize::from(place) % bytes.len();
            let end = bytes.len().min(start + cut);
            bytes.splice(start..end, text.bytes().take(cut).chain(byte));
        }
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        for game in Reader::new(&bytes[..], "fuzz") {
            match game {
                Ok(record) => prop_assert_eq!(only(record.to_string()), record),
                Err(error) => {
                    prop_assert!((1..=lines).contains(&error.line));
                    prop_assert!(!error.to_string().contains(char::is_control));
                }
            }
        }
    }
}
