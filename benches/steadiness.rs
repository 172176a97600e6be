//! How far the score with dice moves when the search gets four times the nodes.
//!
//! ```text
//! cargo bench --bench steadiness
//! ```
//!
//! `CHATURAJI` names another binary to measure. The positions are always from this one's games.

#[expect(dead_code, reason = "nothing is timed here")]
mod common;

use std::io::BufRead;

use chaturaji::{DiceRng, Limits, Position, Variant};
use common::Engine;

const POSITIONS: usize = 150;
const NODES: [u64; 2] = [50_000, 200_000];

/// The commands that set up a position from turns 20 to 59 of a game, with dice that leave a choice.
fn middle_game(seed: u64) -> Option<String> {
    let (mut engine, mut rng) = (chaturaji::Engine::new(), DiceRng::seeded(seed));
    let mut position = Position::start(Variant::Chaturaji);
    for _ in 0..20 + seed % 40 {
        let dice = rng.throw(Variant::Chaturaji);
        let best = engine.search(&position, dice, &Limits::new().depth(1)).ok()?.best;
        position = position.play(dice, best).ok()?;
    }
    let dice = rng.throw(Variant::Chaturaji)?;
    let is_open = position.legal_turns(Some(dice)).ok()?.len() > 3;
    is_open.then(|| format!("ucinewgame\nposition fen {position}\nroll {} {}", dice.0, dice.1))
}

/// The last score, in hundredths of a point, and the turn.
fn search(engine: &mut Engine, set_up: &str, nodes: u64) -> (i32, String) {
    let (first, _) = engine.ask(&format!("{set_up}\ngo nodes {nodes}"), "info depth");
    let lines = (&mut engine.stdout).lines().map_while(Result::ok);
    let reports = lines.take_while(|line| !line.starts_with("bestmove"));
    let info = reports.filter(|line| line.starts_with("info depth")).last().unwrap_or(first);
    let after = |name| info.split(' ').skip_while(|&word| word != name).nth(1).unwrap();
    (after("cp").parse().unwrap(), after("pv").to_owned())
}

fn main() {
    let (mut engine, mut moved, mut changed) = (Engine::ours(), 0, 0);
    for set_up in (1..).filter_map(middle_game).take(POSITIONS) {
        let [short, long] = NODES.map(|nodes| search(&mut engine, &set_up, nodes));
        moved += (short.0 - long.0).abs();
        changed += usize::from(short.1 != long.1);
    }
    println!(
        "from {} to {} nodes, the score moves by {:.1} cp, and the turn changes in {changed} of {POSITIONS}",
        NODES[0],
        NODES[1],
        f64::from(moved) / POSITIONS as f64
    );
}
