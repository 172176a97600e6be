use proptest::prelude::*;

use super::tests::{AWKWARD, only, read};
use super::*;
use crate::game::samples::{self, seeded};
use crate::game::{Game, Position, Seat, Setup, Turn, Variant};
use crate::notation::{Fen4, parse_fen};

const CLOCKS: &str = include_str!("../../tests/pgn4/clocks.pgn4");
const THREE_GAMES: &str = include_str!("../../tests/pgn4/three-games.pgn4");

fn all(text: impl AsRef<[u8]>) -> Vec<Record> {
    read(text).into_iter().map(Result::unwrap).collect()
}

fn games(text: &str) -> Vec<Game> {
    all(text).into_iter().map(|record| record.game).collect()
}

fn refusal(text: &str) -> String {
    read(text).remove(0).unwrap_err()
}

fn bare_moves(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with('[')).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_samples_replay_to_their_points_and_are_written_back_move_for_move() {
    let records = all(format!("{CLOCKS}{THREE_GAMES}"));
    let points: Vec<_> = records.iter().map(|record| record.game.position().points()).collect();
    assert_eq!(points, [[0, 16, 12, 16], [15, 2, 10, 0], [1, 10, 0, 19], [3, 17, 1, 21]]);
    assert!(records.iter().all(|record| record.is_finished() && record.dispute().is_none()));
    assert_eq!(records[0].name(Seat::Yellow), Some("third-one"));
    assert_eq!(records[0].comments[&1], "date=2026-01-02T03:04:05.678Z clock=61105");
    let written: String = records[1..].iter().map(|record| Pgn4(record).to_string()).collect();
    assert!(bare_moves(&written).split_whitespace().eq(bare_moves(THREE_GAMES).split_whitespace()));
}

#[test]
fn the_samples_read_the_same_as_people_save_and_paste_them() {
    for clean in [CLOCKS, THREE_GAMES] {
        let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(all(utf16), all(clean));
        for form in [
            windows,
            clean.trim_end().into(),
            clean.replace('\n', " "),
            clean.replace('\n', " \n\n"),
            clean.replace('\n', "\n\t"),
            clean.replace(" .. ", "\u{A0}..\u{A0}"),
            clean.replace(" .. ", "\u{200B} … "),
            clean.replace(" .. ", ".."),
            clean.replace(". ", "."),
            clean.replace(" \"", " “").replace("\"]", "”]").replace('\'', "’"),
            clean.replace(['+', '#'], "").replace("\"15", "\"1+5").replace("1+500", "1500"),
        ] {
            assert_eq!(all(&form), all(clean), "{form}");
        }
    }
    for form in
        [bare_moves(THREE_GAMES), bare_moves(THREE_GAMES).replace('-', "–").replace('x', "×")]
    {
        assert_eq!(games(&form), games(THREE_GAMES));
    }
}

#[test]
fn side_lines_and_timeouts_are_kept() {
    let text =
        "1. f5-f6?! (1. e5-e6 { why } .. R ) (1. d5-d6 ) .. T { clock=0 } .. R ( .. j10-j9 )";
    let record = only(text.replace("R (", "R("));
    assert_eq!((record.game.turns().len(), record.side_turns.len()), (3, 4));
    assert!(record.timeouts().eq([Seat::Blue]));
    assert!(Pgn4(&record).to_string().contains(text));
    assert!(refusal("1. f5-f6\n( .. e5-e6").contains("line 2, game 1: the side line"));
}

#[test]
fn a_forced_pass_needs_no_word() {
    // Red's king and knight are hemmed in by pawns that can neither step nor capture.
    let record =
        only("[Variant \"modern\"] [FEN \"rKrN1bP4/rPrPbPrP4/rP1rP5/8/8/8/8/yK6gK r\"] 1. Kd4-d5");
    assert_eq!(record.game.turns()[0].turn, Turn::PASS);
}

#[test]
fn another_result_is_named_and_the_game_still_read() {
    for (own, other) in [("p4: 16", "p4: 17"), ("0 - Second2: 16", "16 - Second2: 0")] {
        let dispute = only(CLOCKS.replace(own, other)).dispute().unwrap();
        assert!(dispute.contains("Red 0, Blue 16, Yellow 12, Green 16"), "{dispute}");
    }
    assert_eq!(only(CLOCKS.replace("p4: 16", "Anonymous: 16")).dispute(), None);
}

#[test]
fn other_games_of_the_site_and_slips_are_refused_by_name() {
    for (own, other, cause) in [
        ("FFA", "Teams", "another game of chess.com: the variant 'Teams'"),
        ("PromoteTo=R", "PromoteTo=Q", "the rule 'PromoteTo=Q'"),
        ("PointsForMate=3 ", "", "without the rule PointsForMate=3"),
        ("x,x,x,bR", "3,bR", "such as the 14×14"),
        ("'boxOffset':1", "'boxOffset':1,'lives':(3,3,3,3)", "the setting 'lives'"),
        ("bN,bP", "bQ,bP", "'bQ' is not valid"),
        ("Nj11-i9", "Bj11-i9", "has Yellow's knight on j11"),
        ("Nj11-i9", "Nj11xi9", "has nothing on i9"),
        ("Nj11-i9", "Nj11-i8", "the knight cannot move there"),
        ("e10-f10", "j10-j9", "Blue is to move"),
    ] {
        let refusal = refusal(&CLOCKS.replacen(own, other, 1));
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(refusal("[Variant \"FFA\"] 1. d2-d3 .. b7-c7").contains("four-player chess"));
    assert!(refusal("1. h2-h3 .. b7-c7 .. g13-g12").contains("such as four-player chess"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn our_pgn4_and_fen4_read_back(seed: u64, skipped in 0..40usize, name in AWKWARD, comment in AWKWARD) {
        let whole = samples::game(Variant::Modern, seed, 400);
        let skipped = skipped.saturating_sub(20).min(whole.turns().len() - 1);
        let first_round = |position: &Position| Setup { round: 1, ..position.setup() }.validate(Variant::Modern).unwrap();
        for (position, _) in whole.replay().step_by(7) {
            prop_assert_eq!(parse_fen(&Fen4(&position).to_string(), Variant::Modern), Ok(first_round(&position)));
        }
        let mut record = Record::new(Game::new(first_round(&whole.replay().nth(skipped).unwrap().0)));
        whole.turns()[skipped..].iter().for_each(|&played| record.game.play(played).unwrap());
        record.tags.set("Green", &name);
        record.comment(seed as usize % record.game.turns().len(), &comment);
        let [one, other] = all(Pgn4(&record).to_string().repeat(2)).try_into().unwrap();
        prop_assert_eq!((&one, one.dispute()), (&other, None));
        prop_assert_eq!((one.name(Seat::Green), &one.comments, &one.game), (record.name(Seat::Green), &record.comments, &record.game));
    }
}

/// Text that is rich in all that means something in FEN4 and PGN4.
const DAMAGE: &str = r#"([-x,/(){}\[\]'"=+#:.\nRTKdgk0-9 ä]|255|\.\.|\PC){0,6}"#;

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn damage_gives_an_error_or_a_record_that_is_stable(
        edits in prop::collection::vec((any::<u16>(), 0..9usize, DAMAGE), 1..4), part in 0..3usize,
    ) {
        let fen4 = Fen4(only(CLOCKS).game.position()).to_string();
        let mut text: Vec<_> = [CLOCKS, THREE_GAMES, &fen4][part].chars().collect();
        for (place, cut, new) in edits {
            let start = usize::from(place) % text.len();
            text.splice(start..text.len().min(start + cut), new.chars());
        }
        let text = String::from_iter(text);
        if let Ok(position) = parse_fen(&text, Variant::Modern) {
            prop_assert_eq!(parse_fen(&Fen4(&position).to_string(), Variant::Modern), Ok(position));
        }
        for game in read(&text) {
            match game {
                Ok(record) => prop_assert_eq!(only(record.to_string()), record),
                Err(error) => prop_assert!(!error.contains(char::is_control)),
            }
        }
    }
}
