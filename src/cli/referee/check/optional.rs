//! The rest of the protocol, which makes an engine more useful to a front end.

use std::fmt::Display;
use std::thread::sleep;
use std::time::Duration;

use super::case::{Check, Checked, Problem, ensure, first_turn, sample_game};
use crate::game::{Played, Position, Roll, Turn, Variant};
use crate::host::client::EngineClient;
use crate::protocol::{Command, Reply, Status};

pub(super) const CHECKS: [Check; 14] = [
    ("gives its id name", |engine| ensure(engine.name().is_some(), "it gave none")),
    ("reports a score and a pv", scored_line),
    ("reports a forecast for all seats", forecast),
    ("holds go infinite until stop", infinite),
    ("answers legal", legal),
    ("answers preview", preview),
    ("answers fen", |engine| query(engine, Command::Fen, &Reply::Fen(position().to_string()))),
    ("answers status", |it| query(it, Command::Status, &Reply::Status(Status::of(&position())))),
    ("answers eval", |it| query_for(it, Command::Eval, |reply| matches!(reply, Reply::Eval(_)))),
    ("throws for roll", |it| {
        query_for(it, Command::Throw, |reply| matches!(reply, Reply::Roll(_)))
    }),
    ("takes play", play),
    ("counts with go perft", perft),
    ("reports an unknown command", unknown_command),
    ("exits at the end of its input", |engine| {
        ensure(engine.wait_for_exit(true).is_some(), "it went on running")
    }),
];

const NO_ANSWER: &str = "the right answer did not come";
const PAUSE: Duration = Duration::from_millis(100);

fn position() -> Position {
    *sample_game(Variant::Chaturaji, 21).position()
}

fn legal_turns() -> Vec<Turn> {
    position().legal_turns(Roll::of(first_turn().dice))
}

fn last_legal() -> Played {
    Played { dice: None, turn: legal_turns().pop().unwrap_or(Turn::PASS) }
}

fn set_up(engine: &mut EngineClient) -> Checked {
    engine.send(Command::Position { start: position(), turns: Vec::new() })?;
    Ok(first_turn().dice.into_iter().try_for_each(|dice| engine.send(Command::Roll(dice)))?)
}

/// Whether a `wanted` reply comes before the engine is ready again.
fn hears(
    engine: &mut EngineClient,
    lines: impl Display,
    wanted: impl Fn(&Reply) -> bool,
) -> Result<bool, Problem> {
    let mut heard = false;
    engine.exchange(lines, &mut |reply| heard |= wanted(&reply))?;
    Ok(heard)
}

/// The same for an answer that another thread of the engine may give a little later.
pub(super) fn hears_soon(
    engine: &mut EngineClient,
    command: Command,
    wanted: impl Fn(&Reply) -> bool,
) -> Checked {
    engine.send(command)?;
    for _ in 0..10 {
        if hears(engine, "", &wanted)? {
            return Ok(());
        }
        sleep(PAUSE);
    }
    Err(Problem::Wrong(NO_ANSWER))
}

fn query_for(
    mut engine: EngineClient,
    lines: impl Display,
    wanted: impl Fn(&Reply) -> bool,
) -> Checked {
    set_up(&mut engine)?;
    ensure(hears(&mut engine, lines, wanted)?, NO_ANSWER)
}

fn query(engine: EngineClient, lines: impl Display, answer: &Reply) -> Checked {
    query_for(engine, lines, |reply| reply == answer)
}

fn reports(mut engine: EngineClient, wanted: impl Fn(&Reply) -> bool) -> Checked {
    let mut heard = false;
    engine.think(&first_turn(), None, &mut |reply| heard |= wanted(&reply))?;
    ensure(heard, "no such line came before its bestmove")
}

fn scored_line(engine: EngineClient) -> Checked {
    reports(
        engine,
        |reply| matches!(reply, Reply::Info(it) if it.score.is_some() && !it.pv.is_empty()),
    )
}

fn forecast(engine: EngineClient) -> Checked {
    reports(engine, |reply| matches!(reply, Reply::Forecast { .. }))
}

fn infinite(mut engine: EngineClient) -> Checked {
    let is_turn = |reply: &Reply| matches!(reply, Reply::BestMove(_));
    set_up(&mut engine)?;
    engine.send("go infinite")?;
    sleep(PAUSE);
    ensure(!hears(&mut engine, "", is_turn)?, "its bestmove came before the stop")?;
    hears_soon(&mut engine, Command::Stop, is_turn)
}

fn legal(engine: EngineClient) -> Checked {
    let all = legal_turns();
    query_for(engine, Command::Legal, |reply| {
        matches!(reply, Reply::Legal(turns)
            if turns.len() == all.len() && all.iter().all(|turn| turns.contains(turn)))
    })
}

fn preview(engine: EngineClient) -> Checked {
    let after = *position().after(last_legal().turn).board();
    let shows = |reply: &Reply| matches!(reply, Reply::Step { board, .. } if *board == after);
    query_for(engine, Command::Preview(last_legal()), shows)
}

fn play(engine: EngineClient) -> Checked {
    let lines = format!("{}\n{}", Command::Play(last_legal()), Command::Fen);
    query(engine, lines, &Reply::Fen(position().after(last_legal().turn).to_string()))
}

fn perft(mut engine: EngineClient) -> Checked {
    let count = Reply::Nodes(legal_turns().len() as u64);
    set_up(&mut engine)?;
    hears_soon(&mut engine, Command::Perft(1), |reply| *reply == count)
}

fn unknown_command(engine: EngineClient) -> Checked {
    query_for(engine, "castle", |reply| matches!(reply, Reply::Error(_)))
}
