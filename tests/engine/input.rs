//! What is accepted, what is refused, and what follows a refusal.

use crate::process::{BINARY, Engine, START, command, field, run};

#[test]
fn untidy_input_means_the_same_as_tidy() {
    let tidy = "setoption name UCI_Variant value cubic\nsetoption name Move Overhead value 30\n\
        setoption name Selective value false\nposition startpos\nroll 1 3\ngo depth 1\n\
        play a2a3b1c3\nplay 0000\nfen\nisready\n";
    let untidy = "\u{feff}SetOption Name uci_variant Value CUBIC\r\n\r\n \t\r\n# a comment\r\n\
        setoption name move  overhead value 30\r\nsetoption name selective value False\r\n\
        \tPOSITION \t StartPos Moves \r\n  # quit\r\nRoll 13\r\nGo Depth 1\r\n\
        play A2A3,B1C3\r\nplay Pass\r\nFEN\r\nIsReady";
    // The place of `readyok` depends on whether the search is still running.
    let output = |script| {
        let run = run(script);
        assert_eq!((run.status, run.starting("readyok").len()), (0, 1), "{:?}", run.lines);
        run.timeless().into_iter().filter(|line| line != "readyok").collect::<Vec<_>>()
    };
    assert_eq!(output(untidy), output(tidy));
    assert_eq!(run(&b"# caf\xe9\n"[..]).status, 0);
}

#[test]
fn a_refusal_names_the_word_at_fault_and_gives_the_answer_that_is_owed() {
    for (line, named, owed) in [
        ("hello there", "'hello'", ""),
        ("uci now", "'now'", "uciok"),
        ("isready now", "'now'", "readyok"),
        ("quit now", "'now'", ""),
        ("debug maybe", "'maybe'", ""),
        ("setoption Hash 4", "'Hash'", ""),
        ("setoption name Colour value red", "'Colour'", ""),
        ("setoption name hash value abc", "'abc'", ""),
        ("setoption name Hash", "Hash", ""),
        ("setoption name Selective value maybe", "'maybe'", ""),
        ("setoption name UCI_Variant value chess", "'chess'", ""),
        ("position", "'position'", ""),
        ("position startpos a2a3", "'a2a3'", ""),
        ("position startpos moves a2a3 d4d5", "'d4d5'", ""),
        ("position startpos moves 23:a2a3", "'23:a2a3'", ""),
        ("position startpos moves a2a9", "'a2a9'", ""),
        ("position fen 8/8/8/8/8/8/8/rK7bK r", "rank 1, 'rK7bK'", ""),
        ("position fen 8/8/8/8/8/8/rK6bK r", "7 ranks", ""),
        ("roll 3", "'3'", ""),
        ("roll 3 x", "'x'", ""),
        ("roll 3 5 2", "'2'", ""),
        ("play", "'play'", ""),
        ("play a2a4", "'a2a4'", ""),
        ("play best", "'best'", ""),
        ("go ponder", "'ponder'", "bestmove"),
        ("go depth", "'depth'", "bestmove"),
        ("go depth 0", "'0'", "bestmove"),
        ("go nodes 99999999999999999999", "'99999999999999999999'", "bestmove"),
        ("go movetime -1", "'-1'", "bestmove"),
        ("go rtime 1.5", "'1.5'", "bestmove"),
        ("go searchmoves depth 1", "'depth'", "bestmove"),
        ("go searchmoves a2a4", "a2a4'", "bestmove"),
        ("go perft 65", "'65'", "nodes"),
        ("go perft", "'perft'", "nodes"),
        ("go depth 2 perft 1", "'depth'", "nodes"),
        ("legal", "'roll'", "legal"),
        ("preview a2a3a3a5", "'a2a3a3a5'", "preview"),
        ("fen please", "'please'", "fen"),
        ("status \u{1b}[2J", r"'\u{1b}[2J'", "status"),
        ("eval 1", "'1'", "eval"),
    ] {
        let run = run(format!("{line}\nisready\n"));
        let error = run.lines[0].strip_prefix("info string error ").expect(line);
        assert!(error.contains(named) && error.contains("expected"), "{line}: {error}");
        let rest = if owed.is_empty() { String::new() } else { format!("{owed} (none)\n") };
        assert_eq!((run.lines[1..].join("\n"), run.status), (rest + "readyok", 1), "{line}");
    }
}

#[test]
fn dice_must_fit_the_variant() {
    let run = run("roll 1 6\nsetoption name UCI_Variant value diceless\nroll 3 5\nroll\n");
    assert_eq!(run.outline(), "error error error roll");
    assert!(
        run.lines[0].contains("2 to 5, not 1") && run.lines[1].contains("diceless has no dice")
    );
    assert_eq!(run.lines[3], "roll (none)");
}

#[test]
fn without_dice_no_error_asks_for_a_roll() {
    let run = run("setoption name UCI_Variant value diceless\nroll 3 5\ngo depth 1\n");
    assert_eq!(run.outline(), "error error bestmove");
    assert!(run.lines[1].ends_with("no dice; expected 'position' before 'go'"), "{}", run.lines[1]);
}

#[test]
fn a_refused_line_is_not_half_applied() {
    let queries = "fen\nd\nroll\n";
    let start = "setoption name Seed value 5\nroll 3 5\n";
    let refused = "play a2a3b2b3\nroll 2 9\nucinewgame now\nsetoption name Seed value -1\n";
    let (plain, tried) =
        (run(format!("{start}{queries}")), run([start, refused, queries].concat()));
    assert_eq!(tried.lines[4..], plain.lines);
    // A refused `go` has not thrown the dice.
    let tried = run("setoption name Seed value 5\ngo searchmoves a2a4\nlegal\nroll\n");
    assert_eq!(tried.outline(), "error bestmove error legal roll");
    assert_eq!(tried.lines.last(), plain.lines.last());
}

#[test]
fn nothing_is_said_about_a_position_after_one_is_refused() {
    let too_long = format!("position startpos moves {}", "0000 ".repeat(1 << 18));
    let faults = [b"position startpos moves a2a3 d4d5", &b"position \xff"[..], too_long.as_bytes()];
    let cures = ["position startpos", "ucinewgame", "setoption name UCI_Variant value cubic"];
    for (fault, cure) in faults.into_iter().zip(cures) {
        let asked = "\ngo depth 1\ngo perft 1\nlegal\npreview 0000\nfen\nstatus\neval\nroll\n";
        let run = run([fault, format!("{asked}d\nplay 0000\n{cure}\nfen\n").as_bytes()].concat());
        let said: Vec<_> = run.lines.iter().filter(|line| !line.starts_with("info")).collect();
        let owed = ["bestmove", "nodes", "legal", "preview", "fen", "status", "eval", "roll"];
        assert_eq!(said[..8], owed.map(|word| format!("{word} (none)")).each_ref());
        assert_eq!(said[8..], [&format!("fen {START}")]);
        assert_eq!(run.starting("info string error").len(), 11);
    }
}

#[test]
fn go_refuses_after_a_refused_roll_or_play_until_that_is_mended() {
    for (fault, no_cure, cure) in [
        ("roll 3 9", "play 0000", "roll 3 5"),
        ("roll 3 9", "fen", "roll"),
        ("play a2a4", "roll 3 5", "play 0000"),
        ("play a2a4", "isready", "position startpos"),
        ("roll x", "stop", "ucinewgame"),
    ] {
        let run = run(format!("{fault}\nstatus\n{no_cure}\ngo depth 1\n{cure}\ngo depth 1\n"));
        let turns = run.starting("bestmove");
        assert!(run.lines[1].starts_with("status playing turn r"));
        assert!(turns[0] == "bestmove (none)" && turns[1] != turns[0], "{:?}", run.lines);
    }
}

#[test]
fn a_line_that_cannot_be_read_counts_as_the_command_it_starts_with() {
    let padded =
        |start: &str, length| format!("{start:.99}{}1\n", " ".repeat(length - start.len() - 1));
    assert_eq!(run(padded("go perft", 1 << 20)).lines, ["nodes 145"]);
    let long = run(padded("go perft", (1 << 20) + 1));
    assert!(long.lines[0].contains("1 MiB"), "{}", long.lines[0]);
    assert_eq!(long.lines[1..], ["nodes (none)"]);
    let bytes = run(&b"play \xe9\ngo depth 1\nlegal\xff\n"[..]);
    assert!(bytes.lines[0].contains("0xe9") && bytes.lines[0].contains("UTF-8"));
    assert_eq!(bytes.outline(), "error error bestmove error legal");
}

#[test]
fn a_roll_before_its_position_is_a_slip() {
    let slip = run("roll 3 5\n# so far\nposition startpos\ngo depth 1\nroll 3 5\ngo depth 1\n");
    assert_eq!(slip.outline(), "error bestmove bestmove");
    assert!(slip.lines[0].contains("cleared the dice") && slip.lines[1] == "bestmove (none)");
    for sound in ["roll 35\ngo depth 1", "roll 35\nlegal", "roll"] {
        assert_eq!(run(format!("{sound}\nposition startpos\ngo depth 1\n")).status, 0, "{sound}");
    }
}

#[test]
fn a_list_of_two_thousand_turns_is_read_whole() {
    // Every hundredth turn moves a pawn, so that the game does not end for want of progress.
    let pushes = ["a", "b", "c", "d"]
        .map(|file| (2..7).map(move |at| format!("{file}{at}{file}{}", at + 1)));
    let turns = pushes.into_iter().flatten().map(|push| push + &" 0000".repeat(99));
    let turns = turns.collect::<Vec<_>>().join(" ");
    let run = run(format!("position fen 7bK/8/8/8/8/8/rPrPrPrP4/8 r moves {turns}\nfen\n"));
    assert_eq!(run.lines, ["fen 7bK/rPrPrPrP4/8/8/8/8/8/8 r 0,0,0,0 - 99 1001"]);
}

#[test]
fn logs_go_to_stderr_when_they_are_asked_for() {
    let run = Engine::from(command(BINARY).env("RUST_LOG", "info")).send("go perft 1").finish();
    assert_eq!(run.lines, ["nodes 145"]);
    assert_eq!(field(&run.stderr, "nodes"), "145");
}
