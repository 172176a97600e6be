//! What the referee itself costs: its time for a turn, and the memory of `report`. For Linux.
//!
//! ```text
//! cargo bench --bench referee
//! ```
//!
//! `CHATURAJI` names another binary to measure.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const ROUNDS: &str = "25";
const REPORTED_GAMES: usize = 100_000;
/// The unit of the times in `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

/// The processor time of all the child's threads, but not of its children, once it has ended.
fn own_time(mut child: Child) -> Duration {
    loop {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields: Vec<_> = stat.rsplit_once(')').unwrap().1.split_whitespace().collect();
        if let ["Z", _, _, _, _, _, _, _, _, _, _, user, system, ..] = fields[..] {
            assert!(child.wait().unwrap().success());
            return TICK * (user.parse::<u32>().unwrap() + system.parse::<u32>().unwrap());
        }
        thread::sleep(TICK);
    }
}

fn turns(record: &str) -> usize {
    let words = record.split_once("\n\n").unwrap().1.split_whitespace();
    words.filter(|word| !word.ends_with(['.', '*'])).count()
}

/// Plays a match between engines that answer at once, and gives its records.
fn play(program: &str, title: &str, variant: &str, records: &Path) -> Vec<String> {
    let (engine, start) = (format!("cmd={program}"), Instant::now());
    let mut command = Command::new(program);
    command.args(["match", "--engine", "name=A", "--engine", "name=B", "--each", &engine]);
    command.args(["tc=600", "depth=1", "option.Evaluator=points", "option.Hash=1"]);
    command.args(["--variant", variant, "--rounds", ROUNDS, "--srand", "1", "--pgnout"]);
    let time = own_time(command.arg(records).stdout(Stdio::null()).spawn().unwrap());
    let elapsed = start.elapsed();
    let text = fs::read_to_string(records).unwrap();
    let games: Vec<_> = text.split_inclusive("*\n\n").map(String::from).collect();
    let turns = games.iter().map(|game| turns(game)).sum::<usize>() as u32;
    println!(
        "{title}: {turns} turns; a turn takes {:.0?} of the referee's processor time, and \
         {:.0?} by the clock with the engine's",
        time / turns,
        elapsed / turns
    );
    games
}

/// Has `report` read one game under many round numbers.
fn report(program: &str, game: &str) {
    let mut command = Command::new(program);
    command.args(["report", "/dev/stdin"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = BufWriter::new(child.stdin.take().unwrap());
    let (head, tail) = game.split_once("[Round \"").unwrap();
    let tail = tail.split_once('"').unwrap().1;
    for index in 0..REPORTED_GAMES {
        write!(stdin, "{head}[Round \"{}.{}\"{tail}", index / 4 + 1, index % 4 + 1).unwrap();
    }
    stdin.flush().unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
    drop(stdin);
    let stdout = child.stdout.take().unwrap();
    let time = own_time(child);
    assert!(std::io::read_to_string(stdout).unwrap().contains(&format!("{REPORTED_GAMES} games")));
    let turns = turns(game);
    println!("report, {REPORTED_GAMES} games of {turns} turns: {peak} at most, in {time:.1?}");
}

fn main() {
    let program = env::var("CHATURAJI").unwrap_or(env!("CARGO_BIN_EXE_chaturaji").to_owned());
    let folder = tempfile::tempdir().unwrap();
    play(&program, "diceless, so no luck", "diceless", &folder.path().join("diceless.pgn"));
    let mut games = play(&program, "with luck", "chaturaji", &folder.path().join("dice.pgn"));
    games.sort_by_key(|game| turns(game));
    report(&program, &games[0]);
    report(&program, &games[games.len() - 1]);
}
