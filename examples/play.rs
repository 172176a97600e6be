//! Plays one game of the engine against itself, and writes its record to stdout:
//!
//! ```sh
//! cargo run --release --example play > game.pgn
//! chaturaji review game.pgn
//! ```

use chaturaji::{DiceRng, Engine, Error, Limits, Position, Record, Seat, Variant};

fn main() -> Result<(), Error> {
    let (variant, limits) = (Variant::Chaturaji, Limits::new().nodes(2000));
    let (mut engine, mut rng) = (Engine::new(), DiceRng::seeded(1030));
    let mut record = Record::new(Position::start(variant));
    for seat in Seat::ALL {
        record.set_tag(seat.name(), "Chaturaji")?;
    }
    let outcome = loop {
        let position = record.position();
        if let Some(outcome) = position.outcome() {
            break outcome;
        }
        let dice = rng.throw(variant);
        let analysis = engine.search(&position, dice, &limits)?;
        record.play(dice, analysis.best)?;
        let lead = analysis.lines[0].forecast.lead(position.seat_to_move());
        record.add_comment(&format!("{lead:+.1}"))?;
    };
    print!("{record}");
    let winners: Vec<_> = outcome.winners.into_iter().map(Seat::name).collect();
    eprintln!("{} won, by {}", winners.join(" and "), outcome.ending);
    Ok(())
}
