//! The command lines and books of people who come from fastchess and cutechess-cli.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::sandbox::{SHORT, STUBS, Sandbox, tag};

#[test]
fn a_flag_that_cannot_change_a_result_is_noted_and_changes_none() {
    let sandbox = Sandbox::new();
    let call = format!("match {STUBS} {SHORT} -rounds 1 -srand 1");
    let plain = sandbox.succeed(&format!("{call} -repeat 2 -maxmoves 0"));
    for flags in [
        "-games 2",
        "-repeat 4",
        "-ratinginterval 10",
        "-use-affinity",
        "-output format=cutechess",
        "-report penta=false",
        "-log file=x level=trace",
        "-pgnout file=y notation=san",
    ] {
        assert_eq!(sandbox.fail(&format!("{call} {flags}"), 0, "note: ").stdout, plain, "{flags}");
    }
}

#[test]
fn a_gauntlet_sets_the_first_engine_against_each_of_the_others() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!(
        "match {STUBS} -engine cmd=sh args=stub.sh name=C -tournament gauntlet -event Cup \
         {SHORT} -rounds 1 -pgnout g.pgn"
    ));
    let table = |game: &String| {
        assert_eq!(tag(game, "Event"), "Cup");
        ["Red", "Blue", "Yellow", "Green"].map(|seat| tag(game, seat)).concat()
    };
    let mut tables: Vec<_> = sandbox.games("g.pgn").iter().map(table).collect();
    tables.sort();
    assert_eq!(tables, ["ABBB", "ACCC", "BABB", "BBAB", "BBBA", "CACC", "CCAC", "CCCA"]);
}

#[test]
fn an_engine_is_found_here_and_may_be_given_twice() {
    let sandbox = Sandbox::new();
    let combo = "type combo var None var Big default None";
    sandbox.write("Engine1", sandbox.read("stub.sh").replace("type string default <empty>", combo));
    std::fs::set_permissions(sandbox.path("Engine1"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.succeed(&format!(
        "match -engine cmd=Engine1 option.Notes=Big -engine cmd=Engine1 -each depth=1 {SHORT} \
         -rounds 1 -json r.json -log file=log"
    ));
    let engines = &sandbox.json("r.json")["engines"];
    assert_eq!([&engines[0]["name"], &engines[1]["name"]], ["Stub #1", "Stub #2"]);
    assert!(sandbox.read("log").contains("setoption name Notes value Big"));
}

#[test]
fn a_clock_starts_with_one_increment() {
    for (tc, clock) in [("0+60", "rtime 60000 "), ("0.01+60", "rtime 60010 ")] {
        let sandbox = Sandbox::new();
        sandbox.succeed(&format!("match {STUBS} tc={tc} {SHORT} -rounds 1 -log file=log"));
        let log = sandbox.read("log");
        let first = log.lines().find(|line| line.contains("> go")).unwrap();
        assert!(first.contains(clock), "{first}");
    }
}

#[test]
fn a_key_that_overrides_another_is_warned_of() {
    let sandbox = Sandbox::new();
    let call = format!("match {SHORT} -rounds 1 -engine cmd=sh args=stub.sh");
    let each = "-engine cmd=sh args=stub.sh -each";
    sandbox.fail(&format!("{call} depth=2 {each} depth=1"), 0, "'depth=2', and not the 'depth=1'");
    sandbox.fail(&format!("{call} {each} tc=10 st=60"), 0, "'tc=10' is dropped");
}

#[test]
fn few_open_files_get_advice_and_many_engines_need_few() {
    let sandbox = Sandbox::new();
    let within = |files: u32, flags: &str| {
        let script = format!("ulimit -n {files}; exec ./ours match {SHORT} -srand 1 {flags}");
        Command::new("sh").args(["-c", &script]).current_dir(sandbox.path("")).output().unwrap()
    };
    let refused = within(256, &format!("{STUBS} -concurrency 16"));
    assert!(
        String::from_utf8_lossy(&refused.stderr).contains("first run: ulimit -n"),
        "{refused:?}"
    );
    let many = "-engine cmd=sh args=stub.sh ".repeat(30);
    let played = within(96, &format!("{many} -each depth=1 -tournament gauntlet -rounds 1"));
    assert!(played.status.success(), "{played:?}");
}

#[test]
fn a_book_has_one_opening_a_line_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let starts = |book: &[u8]| {
        sandbox.write("book", book);
        let games = sandbox.run(&format!("match {STUBS} -openings file=book -rounds 2 -pgnout -"));
        assert_eq!(games.status, Some(0), "{}", games.stderr);
        let games = games.stdout.split_inclusive("*\n\n").step_by(4);
        games.map(|game| tag(game, "FEN").to_owned()).collect::<Vec<_>>()
    };
    let clean = starts(b"a2a3 b7c7 e7e6 g2f2 *\nb2b3 b6c6 f7f6 g3f3 *");
    let [one, other] = &clean[..] else { panic!("{clean:?}") };
    assert_ne!(one, other);
    let four_fields = other.rsplitn(3, ' ').last().unwrap();
    for book in [
        "a2a3 b7c7 e7e6 g2f2\nb2b3 b6c6 f7f6 g3f3".to_owned(),
        "\u{FEFF}1. a2-a3 b7c7!? e7e6 g2f2\r\n\r\n1. b2b3 b6c6 f7f6 g3f3\r\n".to_owned(),
        format!("{one} ; a note\r\n{four_fields} hmvc 0; fmvn 2;"),
        format!("fen,note\n\"{one}\",first\n\"{other}\",\n,\n"),
    ] {
        let utf16 = format!("\u{FEFF}{}", book.trim_start_matches('\u{FEFF}'));
        let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([starts(book.as_bytes()), starts(&utf16)], [&clean[..]; 2], "{book}");
    }
}
