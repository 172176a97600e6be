//! What is played in a match.

use std::collections::HashSet;

use crate::sandbox::{OURS, SHORT, STUBS, Sandbox, tag};

const SEATS: [&str; 4] = ["Red", "Blue", "Yellow", "Green"];

fn rolls(game: &str) -> Vec<&str> {
    let turns = game.split_once("\n\n").unwrap().1.split_whitespace();
    turns.filter_map(|turn| Some(turn.split_once(':')?.0)).collect()
}

#[test]
fn the_games_are_the_same_at_any_concurrency_and_in_shards() {
    let sandbox = Sandbox::new();
    let play = |flags| {
        sandbox.succeed(&format!("match {OURS} nodes=50 {SHORT} --rounds 3 --srand 7 {flags}"))
    };
    let table = play("--pgnout whole.pgn --json whole.json");
    assert_eq!(play("--pgnout parallel.pgn --concurrency 3"), table);
    assert_eq!(sandbox.games("parallel.pgn"), sandbox.games("whole.pgn"));
    play("--pgnout 1.pgn --shard 1/2");
    play("--pgnout 2.pgn --shard 2/2");
    sandbox.write("joined.pgn", sandbox.read("1.pgn") + &sandbox.read("2.pgn"));
    assert_eq!(sandbox.games("joined.pgn"), sandbox.games("whole.pgn"));
    assert_eq!(sandbox.succeed("report 2.pgn 1.pgn 2.pgn --json shards.json"), table);
    assert_eq!(sandbox.json("shards.json"), sandbox.json("whole.json"));
}

#[test]
fn a_round_is_one_deal_with_the_first_engine_in_each_seat() {
    let sandbox = Sandbox::new();
    sandbox
        .succeed(&format!("match {STUBS} --rounds 2 --srand 1 --pgnout games.pgn --json r.json"));
    let games = sandbox.games("games.pgn");
    for (index, game) in games.iter().enumerate() {
        assert_eq!(tag(game, "Round"), format!("{}.{}", index / 4 + 1, index % 4 + 1));
        assert_eq!(
            SEATS.map(|seat| tag(game, seat) == "A"),
            [0, 1, 2, 3].map(|it| it == index % 4)
        );
        assert_eq!(rolls(game) == rolls(&games[0]), index < 4);
    }
    let first = &sandbox.json("r.json")["engines"][0];
    assert_eq!((&first["win_share"], &first["adjusted_lead"]), (&0.25.into(), &0.0.into()));
}

#[test]
fn two_against_two_and_tournaments_share_the_seats_evenly() {
    let third = "--engine cmd=sh args=stub.sh name=C restart=on";
    for (flags, engines) in [("--seating 2v2", 2), (third, 3)] {
        let sandbox = Sandbox::new();
        let table =
            sandbox.succeed(&format!("match {STUBS} {flags} --rounds 1 --pgnout games.pgn"));
        let games = sandbox.games("games.pgn");
        for (seat, name) in SEATS.into_iter().flat_map(|seat| [(seat, "A"), (seat, "B")]) {
            assert_eq!(games.iter().filter(|game| tag(game, seat) == name).count(), 6 / engines);
        }
        assert_eq!(sandbox.succeed("report games.pgn"), table);
    }
}

#[test]
fn sprt_stops_at_its_verdict_and_report_agrees() {
    let strong = "--engine cmd=./ours name=Strong";
    let weak = "--engine cmd=./ours name=Weak option.Skill_Level=0";
    for (engines, verdict) in [([strong, weak], "H1"), ([weak, strong], "H0")] {
        let (sandbox, sprt) = (Sandbox::new(), "--sprt elo0=0 elo1=300");
        let line = format!(
            "match {} --each depth=1 option.Hash=1 option.Evaluator=handmade --srand 1 {sprt} \
             {SHORT} --concurrency 2 --pgnout games.pgn --json result.json",
            engines.join(" ")
        );
        let table = sandbox.succeed(&line);
        assert_eq!(sandbox.json("result.json")["sprt"]["verdict"], verdict, "{table}");
        assert_eq!(sandbox.succeed(&format!("report games.pgn {sprt}")), table);
        assert_eq!(sandbox.succeed(&format!("{line} --resume")), table);
    }
}

#[test]
fn diceless_rounds_start_from_different_openings_and_have_no_luck() {
    let sandbox = Sandbox::new();
    let table =
        sandbox.succeed(&format!("match {OURS} --variant diceless --rounds 2 --pgnout g.pgn"));
    assert!(table.contains("8 games in 2 deals: ") && table.contains("% "), "{table}");
    let games = sandbox.games("g.pgn");
    assert_eq!(games.iter().map(|game| tag(game, "FEN")).collect::<HashSet<_>>().len(), 2);
    assert!(games.iter().all(|game| tag(game, "Luck") == "0.000 0.000 0.000 0.000"));
}

#[test]
fn cubic_dice_have_six_faces() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("match {OURS} --variant cubic --rounds 1 --srand 1 --pgnout g.pgn"));
    let faces: HashSet<_> = rolls(&sandbox.games("g.pgn")[0]).concat().chars().collect();
    assert_eq!(faces, "123456".chars().collect());
}

#[test]
fn openings_are_fens_or_records() {
    let sandbox = Sandbox::new();
    let fens = ["7yK/8/8/8/8/8/8/rE7 r 1,0,0,0 - 96 9", "7yK/8/8/8/8/8/8/rK7 y 0,0,0,0 - 96 9"];
    let text = format!("\u{FEFF}# two endings\r\n{}\r\n\r\n{}", fens[0], fens[1]);
    sandbox.write("book.epd", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.succeed(&format!("match {STUBS} --rounds 3 --openings file=book.epd --pgnout 1.pgn"));
    let games = sandbox.games("1.pgn");
    assert_eq!([0, 7, 8].map(|index| tag(&games[index], "FEN")), [fens[0], fens[1], fens[0]]);

    sandbox.write("book.pgn", "a2a3 b7c7 *");
    let flags = "--rounds 1 --openings file=book.pgn plies=1 order=random --pgnout 2.pgn";
    sandbox.succeed(&format!("match {STUBS} {flags}"));
    assert!(tag(&sandbox.games("2.pgn")[0], "FEN").contains("/rP5gPgE/1rPrPrP2gPgN/"));

    sandbox.write("bad.epd", format!("{}\n8/8 r", fens[0]));
    sandbox.fail(
        &format!("match {STUBS} --openings file=bad.epd"),
        1,
        "bad.epd, line 2: the board",
    );
    sandbox.fail(&format!("match {STUBS} --openings file=sample.pgn"), 1, "the game is over");
}

#[test]
fn engines_are_sent_only_the_least_of_the_protocol_and_all_four_clocks() {
    let sandbox = Sandbox::new();
    let line = format!("match {STUBS} tc=40/600+2 option.Hash=1 option.STYLE=Wild --rounds 1");
    sandbox.fail(&format!("{line} --log file=log"), 0, "warning: A lists no option 'Hash'");
    let log = sandbox.read("log");
    let sent: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" > ")?.1)).collect();
    let words: HashSet<_> = sent.iter().map(|line| line.split(' ').next().unwrap()).collect();
    let least = ["uci", "setoption", "isready", "ucinewgame", "position", "roll", "go", "quit"];
    assert_eq!(words, least.into());
    assert!(sent.contains(&"setoption name Style value wild") && !log.contains("Hash"));
    let clocks = "go rtime 602000 btime 602000 ytime 602000 gtime 602000 \
                  rinc 2000 binc 2000 yinc 2000 ginc 2000 movestogo 40 depth 1";
    assert_eq!(sent.iter().filter(|&&line| line == clocks).count(), 4);
}
