//! The least that an engine must speak: all that a match or the board asks of it.

use std::time::Duration;

use super::case::{Check, Checked, ensure, first_turn, quick, sample_game};
use crate::game::{Game, Played, Position, Rng, Variant};
use crate::host::client::{EngineClient, Question};
use crate::host::signal::Signal;
use crate::notation::parse_fen;
use crate::protocol::{Command, Go, OptionKind, Reply};

/// When one of this many first checks fails, the others would only say the same again.
pub(super) const BASIC: usize = 3;

pub(super) const CHECKS: [Check; 15] = [
    ("answers uci with uciok", |_| Ok(())),
    ("answers isready with readyok", |mut engine| Ok(engine.exchange("", &mut drop)?)),
    ("answers go with a legal bestmove", |engine| with_limit(engine, first_turn().go, None)),
    ("gives one bestmove for one go", one_answer),
    ("plays by each of the ten rolls", each_roll),
    ("takes a position as startpos and turns", list_of_turns),
    ("passes when the dice allow no move", forced_pass),
    ("searches with go nodes", |it| with_limit(it, Go { nodes: Some(500), ..Go::default() }, None)),
    ("keeps to go movetime", movetime),
    ("keeps to its clock", clock),
    ("answers stop with its bestmove", stop),
    ("takes the options that it lists", options),
    ("plays a game, each position given as a FEN", |mut it| game(&mut it, Variant::Chaturaji)),
    ("plays the other variants that it lists", variants),
    ("exits on quit", quit),
];

/// Far more than any start-up or scheduling delay, so that only a limit that is ignored fails.
const MARGIN: Duration = Duration::from_secs(2);

fn ask(engine: &mut EngineClient, question: &Question) -> Checked {
    Ok(engine.think(question, None, &mut drop).map(drop)?)
}

fn with_limit(mut engine: EngineClient, go: Go, allowed: Option<Duration>) -> Checked {
    engine.new_game(Variant::Chaturaji)?;
    ask(&mut engine, &Question { go, allowed, ..first_turn() })
}

fn one_answer(mut engine: EngineClient) -> Checked {
    ask(&mut engine, &first_turn())?;
    std::thread::sleep(Duration::from_millis(100));
    let mut again = false;
    engine.exchange("", &mut |reply| again |= matches!(reply, Reply::BestMove(_)))?;
    ensure(!again, "it gave a second bestmove")
}

fn each_roll(mut engine: EngineClient) -> Checked {
    let position = *sample_game(Variant::Chaturaji, 12).position();
    let mut rolls = Variant::Chaturaji.rules().rolls.iter();
    rolls.try_for_each(|(roll, _)| ask(&mut engine, &quick(position, roll.dice())))
}

fn list_of_turns(mut engine: EngineClient) -> Checked {
    engine.new_game(Variant::Chaturaji)?;
    for turns in 13..=16 {
        let game = sample_game(Variant::Chaturaji, turns);
        let question = Question { game: game.tail(), ..first_turn() };
        engine.send(Command::position(&game))?;
        question.dice.into_iter().try_for_each(|dice| engine.send(Command::Roll(dice)))?;
        engine.exchange("", &mut drop)?;
        engine.go(&question, None, &mut drop)?;
    }
    Ok(())
}

fn forced_pass(mut engine: EngineClient) -> Checked {
    let position = parse_fen("7yK/8/8/8/8/8/8/rE7 r", Variant::Chaturaji).expect("it is legal");
    ask(&mut engine, &Question { game: Game::new(position), ..first_turn() })
}

fn movetime(engine: EngineClient) -> Checked {
    let go = Go { movetime: Some(100), ..Go::default() };
    with_limit(engine, go, Some(Duration::from_millis(100) + MARGIN))
}

fn clock(engine: EngineClient) -> Checked {
    let go = Go { times: [Some(1000); 4], increments: [Some(10); 4], ..Go::default() };
    with_limit(engine, go, Some(Duration::from_secs(1) + MARGIN))
}

fn stop(mut engine: EngineClient) -> Checked {
    let go = Go { movetime: Some(3_600_000), ..Go::default() };
    let at_once = Signal::default();
    at_once.raise();
    engine.think(&Question { go, ..first_turn() }, Some(&at_once), &mut drop)?;
    ask(&mut engine, &first_turn())
}

fn options(mut engine: EngineClient) -> Checked {
    for option in engine.options().to_vec() {
        let default = match option.kind {
            OptionKind::Check { default } => default.to_string(),
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Combo { default, .. } => default,
            OptionKind::Button | OptionKind::String { .. } => continue,
        };
        engine.set_option(&option.name, &default)?;
    }
    ask(&mut engine, &first_turn())
}

fn game(engine: &mut EngineClient, variant: Variant) -> Checked {
    const MOST_TURNS: usize = 200;
    let (mut game, mut rng) = (Game::new(Position::start(variant)), Rng::seeded(2, 0));
    engine.new_game(variant)?;
    for _ in 0..MOST_TURNS {
        let question =
            Question { game: game.tail(), ..quick(*game.position(), rng.throw(variant)) };
        let turn = engine.think(&question, None, &mut drop)?.turn;
        game.play(Played { dice: question.dice, turn }).expect("the client has checked the turn");
        if game.position().is_over() {
            break;
        }
    }
    Ok(())
}

fn variants(mut engine: EngineClient) -> Checked {
    for variant in Variant::ALL {
        if variant != Variant::Chaturaji && engine.plays(variant) {
            game(&mut engine, variant)?;
        }
    }
    Ok(())
}

fn quit(mut engine: EngineClient) -> Checked {
    engine.send(Command::Quit)?;
    ensure(engine.wait_for_exit(false).is_some(), "it went on running")
}
