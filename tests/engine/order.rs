//! The order of answers, `isready`, `stop` and `go infinite`, with 1, 2 and 16 threads.

use crate::process::{ENDLESS, Engine, FINISHED, START, field, outline, run, thread_counts};

#[test]
fn piped_lines_are_answered_in_order() {
    for threads in thread_counts() {
        let round = "position startpos\nroll 2 2\ngo depth 1\nfen\nplay 0000\nroll 4 4\nlegal\n";
        let run = run(format!("{threads}\n{}", round.repeat(200)));
        assert_eq!(run.outline(), ["bestmove fen legal"; 200].join(" "));
        assert_eq!(run.starting("fen"), [&format!("fen {START}"); 200]);
        assert_eq!(run.status, 0);
    }
}

#[test]
fn isready_keeps_its_place_when_nothing_runs() {
    assert_eq!(run("fen\nisready\nstatus\nisready\n").outline(), "fen readyok status readyok");
}

#[test]
fn isready_overtakes_a_search_and_the_lines_behind_it() {
    for threads in thread_counts() {
        for (go, last) in [("go depth 50", "bestmove"), ("go perft 50", "nodes")] {
            let mut engine = Engine::start();
            engine.send(&format!("{threads}\n{ENDLESS}\n{go}\nfen\nisready"));
            assert_eq!(outline(&engine.until("readyok")), "readyok");
            // A `stop` acts as soon as it is read, so it must wait for this answer.
            assert_eq!(outline(&engine.send("isready").until("readyok")), "readyok");
            let run = engine.send("stop\nisready").finish();
            assert_eq!(run.outline(), format!("{last} fen readyok"));
        }
    }
}

#[test]
fn stop_ends_every_search_and_perft_before_it_and_none_after() {
    for threads in thread_counts() {
        let mut engine = Engine::start();
        engine.send(&format!("{threads}\n{ENDLESS}\ngo depth 50\ngo perft 50\ngo infinite"));
        engine.until("info depth");
        let run = engine.send("go depth 50\nstop\ngo depth 2").finish();
        assert_eq!(run.outline(), "bestmove nodes bestmove bestmove bestmove");
        assert_eq!(run.starting("nodes"), ["nodes (none)"]);
        assert_eq!(field(run.starting("info depth").last().unwrap(), "depth"), "2");
    }
}

#[test]
fn a_stray_stop_does_nothing() {
    for threads in thread_counts() {
        let run = run(format!("{threads}\nroll 3 5\nstop\nstop\ngo depth 2\n"));
        assert_eq!(run.outline(), "bestmove");
        assert_eq!(field(run.results()[0].0, "depth"), "2");
    }
}

#[test]
fn a_thousand_infinite_searches_are_each_stopped_once() {
    for threads in thread_counts() {
        let run = run(format!("{threads}\nroll 2 4\n{}", "go infinite\nstop\n".repeat(1000)));
        assert_eq!((run.results().len(), run.answers().len()), (1000, 1000));
    }
}

#[test]
fn queries_and_harmless_slips_are_answered_during_an_infinite_search() {
    for threads in thread_counts() {
        let mut engine = Engine::start();
        engine.send(&format!("{threads}\n{ENDLESS}\ngo infinite\nlegal\npreview b1c3\nfen\neval"));
        engine.send("isready\nnonsense\nsetoption name Hash value x\nstop it\ndebug off\nstatus");
        let expected = "legal step preview fen eval readyok error error error status";
        assert_eq!(outline(&engine.until("status")), expected);
        assert_eq!(engine.send("stop\nfen").finish().outline(), "bestmove fen");
    }
}

#[test]
fn a_change_or_another_go_stops_an_infinite_search_first() {
    for threads in thread_counts() {
        let mut engine = Engine::start();
        engine.send(&threads);
        for (line, expected) in [
            ("setoption name Hash value 32", "bestmove status"),
            ("position startpos", "bestmove status"),
            ("position nowhere", "bestmove error error status"),
            ("roll 2 2", "bestmove status"),
            ("roll", "bestmove roll status"),
            ("play best", "bestmove status"),
            ("ucinewgame", "bestmove status"),
            ("go depth 1", "bestmove bestmove status"),
            ("go deeper", "bestmove error bestmove status"),
            ("go perft 0", "bestmove nodes status"),
        ] {
            engine.send(&format!("position startpos\n{ENDLESS}\ngo infinite"));
            engine.until("info depth");
            assert_eq!(outline(&engine.send(line).send("status").until("status")), expected);
        }
    }
}

#[test]
fn an_option_set_during_an_infinite_search_takes_effect_after_it() {
    for threads in thread_counts() {
        let change = "setoption name Hash value 32\nsetoption name MultiPV value 2";
        let run = run(format!("{threads}\n{ENDLESS}\ngo infinite\n{change}\nstop\ngo depth 1\n"));
        assert_eq!((run.outline().as_str(), run.status), ("bestmove bestmove", 0));
        let (first, second) = run.lines.split_at(run.lines.len() - 5);
        assert!(first.iter().all(|line| !line.contains("multipv 2")));
        assert!(second[2].contains("multipv 2"));
    }
}

#[test]
fn an_infinite_search_with_nothing_to_search_holds_its_answer_idly() {
    let diceless = "setoption name UCI_Variant value diceless";
    let two_turns_left = "4yK3/8/8/bK7/7gK/8/8/3rK4 r 9,2,9,0 - 98 60";
    let cases = [
        (format!("position fen {two_turns_left}\nroll 4 4\ngo infinite"), "bestmove 0000"),
        ("roll 2 2\ngo infinite depth 1 searchmoves a1c3".to_owned(), "bestmove a1c3"),
        (format!("position fen {FINISHED}\ngo infinite"), "bestmove (none)"),
        (
            format!("{diceless}\nposition fen {two_turns_left}\ngo infinite searchmoves d1d2"),
            "bestmove d1d2",
        ),
    ];
    let mut engines = Vec::new();
    for threads in thread_counts() {
        for (script, last) in &cases {
            let mut engine = Engine::start();
            // Solving the endings ahead would keep so many engines busy past their first second.
            engine.send(&threads).send("setoption name SolverMemory value 0").send(script);
            engines.push((engine, *last));
        }
    }
    for (engine, _) in &mut engines {
        assert_eq!(outline(&engine.until("info nodes")), "");
    }
    #[cfg(target_os = "linux")]
    crate::resources::assert_idle(&engines.iter().map(|(engine, _)| engine).collect::<Vec<_>>());
    for (mut engine, last) in engines {
        assert_eq!(engine.send("isready\nstop").finish().answers(), ["readyok", last]);
    }
}

#[test]
fn threads_can_change_between_any_two_searches() {
    let searches = [3, 1, 16, 2, 2, 1].map(|count| {
        let threads = format!("setoption name Threads value {count}");
        format!("{threads}\ngo depth 2\ngo infinite\n")
    });
    let exact = "setoption name Evaluator value points\nsetoption name Selective value false";
    let run = run(format!("{exact}\nposition startpos moves a1c3\nroll 45\n{}", searches.concat()));
    let results = run.results();
    assert_eq!((results.len(), run.status), (12, 0));
    for (info, _) in results.iter().step_by(2) {
        assert_eq!([field(info, "depth"), field(info, "cp")], ["2", field(results[0].0, "cp")]);
    }
}
