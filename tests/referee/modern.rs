//! Matches of `modern`.

use crate::sandbox::{OURS, Sandbox, tag};

#[test]
fn places_are_reported_and_tested() {
    let sandbox = Sandbox::new();
    let flags = "--variant modern --rounds 2 --srand 1 --pgnout g.pgn --log file=log";
    let sprt = "--sprt elo0=0 elo1=30";
    assert!(
        sandbox.succeed(&format!("match {OURS} {flags} {sprt} --json a.json")).contains("place")
    );
    let result = sandbox.json("a.json");
    let [new, old] = [0, 1].map(|index| result["engines"][index]["place"].as_f64().unwrap());
    assert!((new + 3.0 * old - 10.0).abs() < 1e-9);
    // The engines are told the turns that could be repeated.
    assert!(sandbox.read("log").contains(" moves "));
    sandbox.write("g.pgn4", sandbox.succeed("convert g.pgn --to pgn4"));
    sandbox.succeed(&format!("report g.pgn4 {sprt} --json b.json"));
    assert_eq!(sandbox.json("b.json"), result);
}

#[test]
fn a_seat_that_is_late_resigns_and_a_torn_record_of_that_is_played_again() {
    let sandbox = Sandbox::new();
    // Three lone kings, ten turns from a draw, as a FEN4 in rows.
    sandbox.write(
        "book",
        "B-0,0,0,1-0,0,0,0-0,0,0,0-0,9,0,0-140-x,x,x,x,x,x,x,x,x,x,x,x,x,x/\n".to_owned()
            + &"x,x,x,x,x,x,x,x,x,x,x,x,x,x/\n".repeat(2)
            + "x,x,x,bK,6,yK,x,x,x/\n"
            + &"x,x,x,8,x,x,x/\n".repeat(6)
            + "x,x,x,rK,7,x,x,x"
            + &"/\nx,x,x,x,x,x,x,x,x,x,x,x,x,x".repeat(3),
    );
    let line = "match --engine cmd=sh args=stub.sh_late name=Late st=0.001 timemargin=0 \
        --engine cmd=./ours name=Ours depth=1 --variant modern --openings file=book --rounds 1 \
        --srand 1 --pgnout g.pgn --json a.json";
    sandbox.fail(line, 0, "forfeit in game 1.1: Late as Red");
    let (whole, games) = (sandbox.read("g.pgn"), sandbox.games("g.pgn"));
    assert!(games[0].contains("resign {out of time}") && tag(&games[0], "Forfeit").is_empty());
    assert_eq!(sandbox.json("a.json")["engines"][0]["forfeits"], 3);
    for kept in [3, 12] {
        sandbox.write("g.pgn", &whole[..whole.rfind("resign {").unwrap() + kept]);
        sandbox.fail(&format!("{line} --resume"), 0, "forfeit in game 1.3");
        assert_eq!(sandbox.read("g.pgn"), whole);
    }
}

#[test]
fn a_book_of_one_line_gives_one_deal_and_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "b1c3\n");
    let sprt = "--sprt elo0=0 elo1=100";
    let line = format!(
        "match --engine cmd=./ours name=Weak depth=1 --engine cmd=./ours name=Strong depth=2 \
         --each option.Hash=1 --variant modern --openings file=book {sprt} --concurrency 2 \
         --pgnout g.pgn --json a.json"
    );
    let run = sandbox.fail(&line, 0, "the games only repeat, so the test ends open");
    assert!(run.stdout.contains("4 games in 1 deal") && run.stdout.contains("still open"));
    let result = sandbox.json("a.json");
    assert_eq!(["games", "deals"].map(|key| &result[key]), [4, 1]);
    assert_eq!(result["repeats"], sandbox.games("g.pgn").len() - 4);
    sandbox.succeed(&format!("report g.pgn {sprt} --json b.json"));
    assert_eq!(sandbox.json("b.json"), result);
}
