//! Whether a review's verdicts hold at a far greater depth, whether rollouts agree with real play, and whether a
//! report finds a weakness.
//!
//! ```text
//! cargo bench --bench coach -- verdicts|playouts|weakness VARIANT [COUNT [SEED]]
//! ```
//!
//! `verdicts` plays COUNT games between levels 10 and 13, and `playouts` takes COUNT positions from such games.
//! `weakness` plays COUNT such games with one seat that often overlooks captures. `CHATURAJI` names another binary to measure.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use chaturaji::{DiceRng, Engine, Limits, Position, Record, Seat, Variant};
use serde_json::Value;

/// The games at full strength from each position, and the least nodes of their turns.
const REAL_GAMES: u64 = 16;
const REAL_NODES: u64 = 8000;

/// Runs a subcommand on a text, and gives its JSON and its seconds.
fn run(line: &str, input: &str) -> (Value, f64) {
    let program = env::var_os("CHATURAJI").unwrap_or(env!("CARGO_BIN_EXE_chaturaji").into());
    let started = Instant::now();
    let mut command = Command::new(program);
    command.args(line.split(' ')).args(["--json", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()).unwrap());
        child.wait_with_output().unwrap()
    });
    (serde_json::from_slice(&output.stdout).unwrap(), started.elapsed().as_secs_f64())
}

fn middling_game(variant: Variant, seed: u64) -> Record {
    game_with(variant, seed, 6, None)
}

/// In every third round the `careless` seat looks at no turn that scores.
fn game_with(variant: Variant, seed: u64, depth: u32, careless: Option<Seat>) -> Record {
    let mut engine = Engine::new();
    engine.set_option("Seed", seed).unwrap();
    let mut rng = DiceRng::seeded(seed);
    let mut game = Record::new(Position::start(variant));
    while !game.position().is_over() {
        let position = game.position();
        let level = 10 + 3 * ((position.seat_to_move().index() as u64 + seed) % 2);
        engine.set_option("Skill Level", level).unwrap();
        let dice = rng.throw(variant);
        let mut limits = Limits::new().depth(depth).after(&game);
        if careless == Some(position.seat_to_move()) && position.round().is_multiple_of(3) {
            let mut turns = position.legal_turns(dice).unwrap();
            turns.retain(|&turn| position.play(dice, turn).unwrap().points() == position.points());
            limits = limits.only(turns);
        }
        game.play(dice, engine.search(&position, dice, &limits).unwrap().best).unwrap();
    }
    game
}

fn weakness(variant: Variant, games: u64, seed: u64) {
    let text = String::from_iter((seed..seed + games).map(|seed| {
        let seat = Seat::ALL[seed as usize / 2 % 4];
        let mut game = game_with(variant, seed, 3, Some(seat));
        game.set_tag(seat.name(), "Careless").unwrap();
        game.to_string()
    }));
    let (answer, seconds) = run("review - --player Careless --depth 3", &text);
    println!("{variant}: the report on {games} games took {seconds:.0} s, and names:");
    for advice in answer["insights"][0]["work_on"].as_array().unwrap() {
        println!("  {}", advice["text"].as_str().unwrap());
    }
}

fn verdicts(variant: Variant, games: u64, seed: u64) {
    let text = String::from_iter(
        (seed..seed + games).map(|seed| middling_game(variant, seed).to_string()),
    );
    let review = |flags: &str| {
        let (answer, seconds) = run(&format!("review - --threads 2 {flags}"), &text);
        let games = answer["games"].as_array().unwrap().iter();
        (Vec::from_iter(games.flat_map(|game| game["turns"].as_array().unwrap().clone())), seconds)
    };
    let depth = match variant {
        Variant::Modern => 20,
        Variant::Diceless => 27,
        _ => 10,
    };
    let efforts = ["standard", "quick"].map(|it| (it, review(&format!("--effort {it}"))));
    let (deep, deep_seconds) = review(&format!("--depth {depth}"));
    println!("{variant}: {games} games, {} turns, against depth {depth}", deep.len());
    for (effort, (usual, seconds)) in efforts {
        let share =
            |what: &str, among: fn(&Value, &Value) -> bool, holds: fn(&Value, &Value) -> bool| {
                let pairs = || usual.iter().zip(&deep).filter(|(own, deep)| among(own, deep));
                let (part, all) =
                    (pairs().filter(|(own, deep)| holds(own, deep)).count(), pairs().count());
                println!("  {part} of {all} ({:.0}%) {what}", 100.0 * part as f64 / all as f64);
            };
        let per_game = 200.0 * seconds / usual.len() as f64;
        println!(
            "{effort}: {per_game:.1} s for 200 turns, 1/{:.1} of that depth's time",
            deep_seconds / seconds
        );
        share(
            "mistakes and blunders are still one or the other",
            |own, _| is_bad(own),
            |_, deep| is_bad(deep),
        );
        share(
            "of those that are no close call",
            |own, _| is_bad(own) && own["close_call"] != true,
            |_, deep| is_bad(deep),
        );
        share(
            "of that depth's mistakes and blunders are marked as one",
            |_, deep| is_bad(deep),
            |own, _| is_bad(own),
        );
        share(
            "of that depth's blunders are marked",
            |_, deep| is_blunder(deep),
            |own, _| own["class"].is_string(),
        );
        share(
            "are marked as a mistake or a blunder",
            |_, deep| is_blunder(deep),
            |own, _| is_bad(own),
        );
        share("are marked as a blunder", |_, deep| is_blunder(deep), |own, _| is_blunder(own));
        share(
            "blunders have a specific reason",
            |own, _| is_blunder(own),
            |own, _| own["reason"]["kind"] != "none",
        );
    }
}

fn is_blunder(turn: &Value) -> bool {
    turn["class"] == "blunder"
}

fn is_bad(turn: &Value) -> bool {
    is_blunder(turn) || turn["class"] == "mistake"
}

/// A seat's place, or else its lead, at the end of a game at full strength. Only the nodes of its turns tell
/// one such game from another.
fn real_result(start: Position, seat: Seat, number: u64) -> f64 {
    let mut engine = Engine::new();
    let mut game = Record::new(start);
    let mut nodes = number;
    while !game.position().is_over() {
        nodes =
            nodes.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let limits = Limits::new().nodes(REAL_NODES + (nodes >> 33) % REAL_NODES).after(&game);
        game.play(None, engine.search(&game.position(), None, &limits).unwrap().best).unwrap();
    }
    let end = game.position();
    f64::from(if end.variant() == Variant::Modern { end.place(seat) } else { end.lead(seat) })
}

fn playouts(variant: Variant, positions: u64, seed: u64) {
    /// Student's t for the 95% interval of so many real games.
    const T: f64 = 2.131;
    let figure = if variant == Variant::Modern { "place" } else { "lead" };
    let mut agreeing = 0;
    let mut squares = 0.0;
    println!(
        "{variant}: the mover's {figure} by a rollout, and in {REAL_GAMES} games at full strength"
    );
    for seed in seed..seed + positions {
        let game = middling_game(variant, seed);
        let index = game.turns().count() * (2 + seed as usize % 5) / 10;
        let (position, _, turn) = game.turns().nth(index).unwrap();
        let record = format!("{}", Record::new(position));
        let (answer, seconds) = run(&format!("rollout - --try {turn} --playouts 100"), &record);
        let trial = &answer["turns"][0];
        let mean = trial[figure].as_f64().unwrap();
        let ends = &trial[format!("{figure}_interval")];
        let [low, high] = [0, 1].map(|end| ends[end].as_f64().unwrap_or(mean));

        let after = position.play(None, turn).unwrap();
        let half = |first| {
            Vec::from_iter(
                (first..REAL_GAMES)
                    .step_by(2)
                    .map(|number| real_result(after, position.seat_to_move(), number)),
            )
        };
        let results = thread::scope(|scope| {
            let odd = scope.spawn(|| half(1));
            [half(0), odd.join().unwrap()].concat()
        });
        let count = REAL_GAMES as f64;
        let real = results.iter().sum::<f64>() / count;
        let variance = results.iter().map(|it| (it - real).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = T * (variance / count).sqrt();
        let agrees = real - margin <= high + 1e-3 && low - 1e-3 <= real + margin;
        agreeing += u64::from(agrees);
        squares += (mean - real).powi(2);
        let remark = if agrees { "" } else { "  apart" };
        println!(
            "{seed:5} {mean:6.2} ({low:.2} to {high:.2}) in {seconds:4.1} s; {real:6.2} ± {margin:.2}{remark}"
        );
    }
    let gap = (squares / positions as f64).sqrt();
    println!(
        "the intervals meet in {agreeing} of {positions}; the root mean square gap is {gap:.2}"
    );
}

fn main() {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    let word = |index: usize| words.get(index).map(String::as_str);
    let number =
        |index, usual| word(index).map_or(usual, |it| it.parse().expect("a count or a seed"));
    let variant = word(1).map_or(Variant::Modern, |name| name.parse().expect("a variant"));
    match word(0) {
        Some("playouts") => playouts(variant, number(2, 15), number(3, 1)),
        Some("weakness") => weakness(variant, number(2, 1000), number(3, 1)),
        _ => verdicts(variant, number(2, 10), number(3, 1)),
    }
}
