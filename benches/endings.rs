//! The solver of endings: what it costs, and how well the engine plays with it.
//!
//! ```text
//! cargo bench --bench endings [-- solver positions games four hunts]
//! cargo bench --bench endings -- starts VARIANT > starts.fen
//! ```
//!
//! `CHATURAJI` names another binary to measure. The judge is always this one's solver.

#[expect(dead_code, reason = "no median is taken here")]
mod common;

use std::fs;
use std::io::BufRead;
use std::time::Duration;

use chaturaji::{Dice, DiceRng, Limits, Position, Seat, Turn, Variant};
use common::Engine;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const HISTORIC: [Variant; 3] = [Variant::Chaturaji, Variant::Cubic, Variant::Diceless];
const ENDINGS: usize = 40;
/// The measured engines take a game over once it has so few pieces.
const TAKEN_OVER: usize = 5;

fn main() {
    let words = Vec::from_iter(std::env::args());
    if let Some([_, variant]) = words.windows(2).find(|pair| pair[0] == "starts") {
        return starts(variant.parse().unwrap());
    }
    common::run(&[
        ("solver", solver),
        ("positions", positions),
        ("games", games),
        ("four", four),
        ("hunts", hunts),
    ]);
}

fn started(variant: Variant) -> Engine {
    let mut engine = Engine::ours();
    engine.ask(&format!("setoption name UCI_Variant value {variant}\nisready"), "readyok");
    engine
}

fn set_up(position: &Position, dice: Option<Dice>) -> String {
    let roll = dice.map_or(String::new(), |dice| format!("\nroll {dice}"));
    format!("position fen {position}{roll}")
}

fn peak_megabytes(engine: &Engine) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", engine.child.id())).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? >> 10)
}

/// Each ending is solved from nothing, with all that it can lead to.
fn solver() {
    println!("{:38} {:>10} {:>9} {:>9}", "ending", "variant", "ms", "more MiB");
    for (name, board, megabytes) in [
        ("three officers of two seats", "8/8/8/4gK3/8/8/8/rE2rN4", 64),
        ("three officers of three seats", "7yN/8/8/4gK3/8/8/8/rE7", 64),
        ("three pawns of three seats, at home", "8/4yP3/1bP6/8/8/8/2rP5/8", 64),
        ("two officers and two boats", "7gB/8/8/4gK3/8/8/8/rB1rE5", 64),
        ("an officer and four boats", "bB6yB/8/8/8/8/8/8/rB1rE4gB", 256),
        ("four officers of two seats", "7gN/8/8/4gK3/8/8/8/rE2rK4", 1024),
        ("four officers of four seats", "1bK5yN/8/8/4gK3/8/8/8/2rE5", 1024),
    ] {
        for variant in [Variant::Chaturaji, Variant::Diceless] {
            let position = Position::from_fen(&format!("{board} r 18,17,19,20"), variant).unwrap();
            let mut engine = started(variant);
            let before = peak_megabytes(&engine);
            let set_up = set_up(&position, variant.has_dice().then_some(Dice(4, 5)));
            let lines = format!(
                "setoption name SolverMemory value {megabytes}\n{set_up}\ngo rtime 100000000"
            );
            let (_, time) = engine.ask(&lines, "info string exact");
            let memory = peak_megabytes(&engine).zip(before).map(|(peak, before)| peak - before);
            let memory = memory.map_or("?".to_owned(), |it| it.to_string());
            println!("{name:38} {:>10} {time:>9.0} {memory:>9}", variant.to_string());
        }
    }
}

/// The engine that judges, and that plays the games up to their endings.
struct Judge(chaturaji::Engine);

impl Judge {
    fn best(
        &mut self,
        position: &Position,
        dice: Option<Dice>,
        only: Option<Turn>,
    ) -> chaturaji::Line {
        let limits = Limits::new().depth(2).only(only);
        self.0.search(position, dice, &limits).unwrap().lines.remove(0)
    }

    /// The mover's true lead, and what a turn loses of it.
    fn loss(&mut self, position: &Position, dice: Option<Dice>, turn: Turn) -> (f32, f32) {
        let lines = [None, Some(turn)].map(|only| self.best(position, dice, only));
        assert!(lines.iter().all(|line| line.is_exact), "{position} is not solved");
        let [best, played] = lines.map(|line| line.forecast.lead(position.seat_to_move()));
        (best, (best - played).max(0.0))
    }

    /// A game of self-play, until it has so few pieces, or in `modern` two seats. It opens with random turns.
    fn play_to(
        &mut self,
        variant: Variant,
        seed: u64,
        pieces: usize,
    ) -> Option<(Position, DiceRng)> {
        self.0.clear();
        let mut rng = DiceRng::seeded(seed);
        let mut lots = ChaCha8Rng::seed_from_u64(seed);
        let mut position = Position::start(variant);
        let is_there = |position: &Position| match variant {
            Variant::Modern => {
                Seat::ALL.into_iter().filter(|&seat| position.is_out(seat)).count() == 2
            }
            _ => position.pieces().count() <= pieces,
        };
        while !is_there(&position) && !position.is_over() {
            let dice = rng.throw(variant);
            let turns = position.legal_turns(dice).unwrap();
            let turn = match position.round() {
                ..=2 => turns[lots.random_range(0..turns.len())],
                _ => self.best(&position, dice, None).turn,
            };
            position = position.play(dice, turn).unwrap();
        }
        (!position.is_over()).then_some((position, rng))
    }
}

/// The last score in points, and the turn.
fn think(engine: &mut Engine, set_up: &str, milliseconds: u32) -> (f32, Turn) {
    let (mut info, _) = engine.ask(&format!("{set_up}\ngo movetime {milliseconds}"), "info depth");
    for line in (&mut engine.stdout).lines().map_while(Result::ok) {
        if let Some(turn) = line.strip_prefix("bestmove ") {
            let score = info.split(' ').skip_while(|&word| word != "cp").nth(1).unwrap();
            return (score.parse::<f32>().unwrap() / 100.0, turn.parse().unwrap());
        }
        if line.starts_with("info depth") {
            info = line;
        }
    }
    panic!("the engine gave no turn");
}

/// A new engine gets a second for the first position of three pieces in each game.
fn positions() {
    let mut judge = Judge(chaturaji::Engine::new());
    for variant in HISTORIC {
        let mut errors = Vec::new();
        let mut seeds = 1..;
        while errors.len() < ENDINGS {
            let seed = seeds.next().unwrap();
            let Some((position, mut rng)) = judge.play_to(variant, seed, 3) else { continue };
            let dice = rng.throw(variant);
            let (score, turn) = think(&mut started(variant), &set_up(&position, dice), 1000);
            let (truth, loss) = judge.loss(&position, dice, turn);
            errors.push((loss, (score - truth).abs()));
        }
        let right = errors.iter().filter(|&&(loss, error)| loss <= 0.01 && error <= 0.03).count();
        let (loss, error) =
            errors.iter().fold((0.0_f32, 0.0_f32), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        println!(
            "{variant}: {right} of {ENDINGS} right; the worst turn loses {loss:.3}, and the worst score is {error:.3} off"
        );
    }
}

/// Each seat has an engine of its own, which is new for each game, and 10 ms a turn.
fn games() {
    let mut judge = Judge(chaturaji::Engine::new());
    for variant in HISTORIC {
        let mut losses = Vec::new();
        for seed in 1..=ENDINGS as u64 {
            let mut lost = 0.0;
            if let Some((mut position, mut rng)) = judge.play_to(variant, seed, TAKEN_OVER) {
                let mut engines = Seat::ALL.map(|_| started(variant));
                while !position.is_over() {
                    let dice = rng.throw(variant);
                    let engine = &mut engines[position.seat_to_move().index()];
                    let (_, turn) = think(engine, &set_up(&position, dice), 10);
                    if position.pieces().count() <= 3 {
                        lost += judge.loss(&position, dice, turn).1;
                    }
                    position = position.play(dice, turn).unwrap();
                }
            }
            losses.push(lost);
        }
        let mean = losses.iter().sum::<f32>() / losses.len() as f32;
        let worst = losses.iter().copied().fold(0.0, f32::max);
        println!(
            "{variant}: the seats lose {mean:.3} points a game with three pieces or fewer, and {worst:.2} at most"
        );
    }
}

/// How many endings of four pieces a second is enough for, with the usual memory.
fn four() {
    let mut judge = Judge(chaturaji::Engine::new());
    for variant in [Variant::Chaturaji, Variant::Diceless] {
        let endings = (1..).filter_map(|seed| judge.play_to(variant, seed, 4)).take(ENDINGS);
        let solved = endings.filter_map(|(position, mut rng)| {
            let limits = Limits::new().time(Duration::from_secs(1));
            let found =
                chaturaji::Engine::new().search(&position, rng.throw(variant), &limits).unwrap();
            (found.depth == 1).then_some(())
        });
        println!("{variant}: {} of {ENDINGS} endings of four pieces are solved", solved.count());
    }
}

/// Openings for a match that measures the endings alone.
fn starts(variant: Variant) {
    const GAMES: u64 = 100;
    let mut judge = Judge(chaturaji::Engine::new());
    let starts =
        Vec::from_iter((1..=GAMES).filter_map(|seed| judge.play_to(variant, seed, TAKEN_OVER)));
    println!("# {} of {GAMES} games came so far", starts.len());
    starts.iter().for_each(|(position, _)| println!("{position}"));
}

/// Red has a king and a boat, and must take Green's king to pass its score. Nothing is attacked at the start.
fn hunt_start(rng: &mut ChaCha8Rng, dead: usize) -> Position {
    let dead = (0..dead).map(|index| ["bP", "yP", "bN", "yB", "bR", "yP"][index % 6]);
    let pieces = Vec::from_iter(["gK", "rK", "rR"].into_iter().chain(dead));
    loop {
        let squares = Vec::from_iter(pieces.iter().map(|_| rng.random_range(0..64_usize)));
        let cell =
            |square| squares.iter().position(|&at| at == square).map_or("1", |it| pieces[it]);
        let rank = |rank: usize| {
            let text = String::from_iter((8 * rank..8 * rank + 8).map(cell));
            (2..=8).rev().fold(text, |text, run| text.replace(&"1".repeat(run), &run.to_string()))
        };
        let fen = format!("{} g 18,5,5,20 b,y", Vec::from_iter((0..8).map(rank)).join("/"));
        let apart = |at: &usize| {
            (at / 8).abs_diff(squares[0] / 8).max((at % 8).abs_diff(squares[0] % 8)) > 1
        };
        match Position::from_fen(&fen, Variant::Modern) {
            Ok(start)
                if start.pieces().count() == pieces.len() && squares[1..3].iter().all(apart) =>
            {
                return start;
            }
            _ => {}
        }
    }
}

/// Red has 10 ms a turn. Green holds out as long as it can.
fn hunts() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut defender = chaturaji::Engine::new();
    for dead in [0..=0, 1..=6, 7..=14] {
        let mut wins = 0;
        let mut lengths = 0;
        for _ in 0..100 {
            let count = rng.random_range(dead.clone());
            let start = hunt_start(&mut rng, count);
            let mut engine = started(Variant::Modern);
            let mut position = start;
            let mut line = format!("position fen {start} moves");
            while engine.ask(&format!("{line}\nstatus"), "status").0.starts_with("playing") {
                let turn = match position.seat_to_move() {
                    Seat::Red => think(&mut engine, &line, 10).1,
                    _ => defender.search(&position, None, &Limits::new().nodes(2000)).unwrap().best,
                };
                position = position.play(None, turn).unwrap();
                line += &format!(" {turn}");
                lengths += usize::from(position.seat_to_move() == Seat::Red);
            }
            wins += usize::from(engine.ask("status", "status").0.ends_with("winners r"));
        }
        println!(
            "{} to {} dead pieces: {wins} of 100 won, in {} moves a game",
            dead.start(),
            dead.end(),
            lengths / 100
        );
    }
}
