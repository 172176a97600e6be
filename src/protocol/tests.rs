use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::game::{Played, Roll, Turn, Variant, samples};

fn lines(bytes: &[u8]) -> Vec<InputLine> {
    LineReader::new(bytes).collect()
}

#[test]
fn lines_end_in_any_way_and_blank_ones_are_left_out() {
    let read = lines("\u{feff}uci\r\n\n \t\r\n  go  depth 1 \rquit".as_bytes());
    assert_eq!(read, ["uci", "go  depth 1", "quit"].map(|line| Ok(line.to_owned())));
}

#[test]
fn a_bad_line_keeps_its_head_and_spares_the_next() {
    let longest = "x".repeat(1 << 20);
    let blanks = " ".repeat(2 << 20);
    let text = format!("{longest}\r\n{longest}x\n{blanks}position\ngo ");
    let read = lines(&[text.as_bytes(), b"\xff 1\nfen"].concat());
    let expected = [
        Ok(longest),
        Err(BadLine::TooLong { head: "x".repeat(100) }),
        Err(BadLine::TooLong { head: "position".to_owned() }),
        Err(BadLine::NotUtf8 { head: "go".to_owned(), byte: 0xff }),
        Ok("fen".to_owned()),
    ];
    assert!(read == expected);
}

#[test]
fn a_line_is_buffered_only_once_it_is_whole() {
    let mut reader = LineReader::new(&b"uci\r\n\r\nfen\r\nqu"[..]);
    assert_eq!(reader.next(), Some(Ok("uci".to_owned())));
    assert_eq!(reader.next_buffered(), Some(Ok("fen".to_owned())));
    assert_eq!(reader.next_buffered(), None);
    assert_eq!(reader.next(), Some(Ok("qu".to_owned())));
}

#[test]
fn commands_are_read_as_people_type_them() {
    for (typed, clean) in [
        ("POSITION\tStartPos  Moves", "position startpos"),
        ("roll 53", "roll 5 3"),
        ("play A2A3,B1C3", "play a2a3b1c3"),
        ("go WTIME -4 p2time 5 winc 6 p4inc 7", "go rtime -4 btime 5 rinc 6 ginc 7"),
        ("go searchmoves pass b1c3 depth 2", "go depth 2 searchmoves 0000 b1c3"),
        ("setoption NAME Eval \t File VALUE a  b ", "setoption name Eval File value a  b"),
    ] {
        assert_eq!(Command::parse(typed, Variant::Chaturaji).unwrap().to_string(), clean);
    }
}

#[test]
fn replies_of_other_engines_are_understood() {
    for (theirs, ours) in [
        ("bestmove A2A3 ponder b5c5", "bestmove a2a3"),
        (
            "info tbhits 0 score cp -3 lowerbound pv b1c3 depth 2",
            "info depth 2 score cp -3 pv b1c3",
        ),
        ("info score mate 3 nodes many string depth 9", "info"),
        ("info string forecast 1 points 1 2 3 NaN", "info string forecast 1 points 1 2 3 NaN"),
        ("eval points 1 2 3 4", "eval points 1.00 2.00 3.00 4.00"),
        ("option name My  Book type filename", "option name My Book type string default <empty>"),
    ] {
        assert_eq!(Reply::parse(theirs).unwrap().to_string(), ours);
    }
    assert!(matches!(Reply::parse("Fairy 1.0 by someone"), Err(ReplyError::Unknown(_))));
    for line in ["bestmove", "bestmove e2", "bestmove a2a3 b1c3"] {
        assert!(matches!(Reply::parse(line), Err(ReplyError::Malformed(Answer::BestMove, _))));
    }
}

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    (any::<u64>(), 0..6_usize).prop_map(|(seed, length)| {
        let game = samples::game(Variant::Cubic, seed, length);
        game.turns().iter().map(|played| played.turn).collect()
    })
}

const NAME: &str = "[A-Z][a-f_]{0,6}( [A-Z][a-f]{0,6})?";

prop_compose! {
    fn go()(
        nodes: Option<u64>, movetime: Option<u64>, infinite: bool,
        times: [Option<i64>; 4], increments: [Option<u64>; 4],
        depth in of(1_u32..), movestogo in of(1_u32..), turns in turns(),
    ) -> Go {
        let searchmoves = turns.into_iter().map(|turn| Played { dice: None, turn }).collect();
        Go { depth, nodes, movetime, times, increments, movestogo, infinite, searchmoves }
    }
}

prop_compose! {
    fn info()(
        [depth, seldepth, hashfull] in any::<[Option<u32>; 3]>(),
        [nodes, nps, time] in any::<[Option<u64>; 3]>(),
        multipv: Option<usize>, score: Option<i32>, pv in turns(),
    ) -> Info {
        Info { depth, seldepth, multipv, score, nodes, nps, hashfull, time, pv }
    }
}

prop_compose! {
    fn figures()(points: [u16; 4], wins: Option<[u8; 4]>) -> Figures {
        let wins = wins.map(|wins| wins.map(|chance| f32::from(chance) / 1000.0));
        Figures { points: points.map(|points| f32::from(points) / 100.0), wins, places: wins.filter(|wins| wins[0] > 0.1) }
    }
}

fn option_kind() -> impl Strategy<Value = OptionKind> {
    prop_oneof![
        any::<bool>().prop_map(|default| OptionKind::Check { default }),
        any::<[i64; 3]>().prop_map(|[default, min, max]| OptionKind::Spin { default, min, max }),
        (NAME, vec(NAME, 0..4))
            .prop_map(|(default, choices)| OptionKind::Combo { default, choices }),
        Just(OptionKind::Button),
        "[a-z/]{0,3}".prop_map(|default| OptionKind::String { default }),
    ]
}

/// What an engine says about each turn of a game.
fn replies_about(seed: u64) -> Vec<Reply> {
    let game = samples::game(samples::variant(seed), seed, 400);
    let mut replies = vec![Reply::Status(Status::of(game.position()))];
    for (position, Played { dice, turn }) in game.replay().skip(seed as usize % 8).step_by(8) {
        let mut partial = position.begin(Roll::of(dice));
        for made in turn.moves() {
            let step = partial.play(made).unwrap();
            let (points, board) = (partial.points(), *partial.board());
            replies.push(Reply::Step { made, step, points, board });
        }
        replies.extend(dice.map(|dice| Reply::Roll(dice.faces())));
        replies.extend(dice.map(|dice| Reply::Left(partial.unused(dice).to_vec())));
        replies.extend([
            Reply::BestMove(turn),
            Reply::Count(turn, seed),
            Reply::Legal(position.legal_turns(Roll::of(dice))),
            Reply::Fen(position.to_string()),
            Reply::Status(Status::of(&position)),
        ]);
    }
    replies
}

proptest! {
    #![proptest_config(samples::seeded(60))]

    #[test]
    fn commands_survive_the_round_trip(
        seed: u64, go in go(), depth in 0..=64_u32, name in NAME, value in of("([!-~]+ +)?[!-~]+"),
    ) {
        use Command::*;
        let game = samples::game(Variant::Cubic, seed, 1 + seed as usize % 30);
        let (start, played) = game.replay().last().unwrap();
        for command in [
            Uci, IsReady, NewGame, SetOption { name, value }, Debug(seed < u64::MAX / 2), Stop, Quit,
            Position { start: *game.start(), turns: game.turns().to_vec() },
            Position { start, turns: Vec::new() },
            Roll(played.dice.unwrap()), Throw, Play(played), PlayBest, Undo(1 + depth as usize), Record, Go(go), Perft(depth),
            Legal, Preview(played), Fen, Status, Eval, Diagram, Help,
        ] {
            prop_assert_eq!(Command::parse(&command.to_string(), Variant::Cubic), Ok(command));
        }
    }

    #[test]
    fn replies_survive_the_round_trip(
        seed: u64, info in info(), figures in figures(), name in NAME, kind in option_kind(),
        verb in select(&["uci", "isready", "roll", "go", "go perft", "legal", "preview", "eval"]),
    ) {
        use Reply::*;
        let replies = [
            Name(name.clone()), Author(name.clone()), Error(name.clone()), Remark(name.clone()),
            Option(OptionSpec { name, kind }), UciOk, ReadyOk, Info(info), Nodes(seed),
            Forecast { multipv: seed as usize, figures }, Eval(figures), Legal(Vec::new()),
            None(Verb::of(verb).unwrap().owes().unwrap()),
        ];
        for reply in replies.into_iter().chain(replies_about(seed)) {
            let read = Reply::parse(&reply.to_string()).unwrap();
            prop_assert_eq!(read.to_string(), reply.to_string());
            // A step does not say whether its B is a boat or a bishop.
            let is_modern = samples::variant(seed) == Variant::Modern;
            let is_ambiguous = is_modern && matches!(reply, Step { .. });
prop_assert!(read == reply || is_ambiguous);
        }
    }

    #[test]
    fn a_damaged_reply_is_refused_or_prints_as_one(seed: u64, place: usize, letter in "[ -~é]") {
        for reply in replies_about(seed) {
            let mut line = reply.to_string();
            let place = place % line.len();
            line.replace_range(place..=place, &letter);
            if let Ok(read) = Reply::parse(&line) {
                prop_assert_eq!(Reply::parse(&read.to_string()), Ok(read));
            }
        }
    }
}
