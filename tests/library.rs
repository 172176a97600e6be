//! The library as programs written against a release use it. These tests never change.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

#[test]
fn the_example_of_the_first_release_runs() -> Result<(), chaturaji::Error> {
    use chaturaji::{Dice, Position, Variant};

    let (start, dice) = (Position::start(Variant::Chaturaji), Some(Dice(2, 2)));
    let best = start.best_turn(dice, Duration::from_millis(10))?.expect("the game is not over");
    assert_eq!(best, "a1c3c3a5".parse()?);
    assert_eq!(start.play(dice, best)?.points(), [5, 0, 0, 0]);
    assert!(start.legal_turns(None).is_err());
    Ok(())
}

#[test]
fn every_item_of_the_first_release_keeps_its_signature_and_traits() -> Result<(), chaturaji::Error>
{
    use chaturaji::{Dice, Error, Position, Turn, Variant};

    fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(it: T) -> T {
        it
    }
    fn value<T: Copy + Eq + Hash>(it: T) -> T {
        it
    }
    fn shown<T: Copy + Eq + Display>(it: T) -> String {
        it.to_string()
    }

    let variants = [Variant::Chaturaji, Variant::Cubic, Variant::Diceless];
    assert_eq!(plain(value(Variant::default())), variants[0]);
    let fen = "8/8/8/8/8/8/bK7/rK7 r 0,0,0,0 - 0 1";
    let position: Position = plain(Position::from_fen(fen, variants[1])?);
    let Dice(first, second) = plain(value(Dice(1, 6)));
    let turns: Vec<Turn> = position.legal_turns(Some(Dice(first, second)))?;
    let turn: Turn = plain(value("a1a2".parse()?));
    assert_eq!((turns.len(), shown(turn), shown(position)), (4, "a1a2".into(), fen.into()));
    let end = position.play(Some(Dice(1, 6)), turn)?;
    let (points, is_over): ([u8; 4], bool) = (end.points(), end.is_over());
    assert_eq!((points, is_over), ([5, 0, 0, 0], true));
    assert_eq!(end.best_turn(Some(Dice(1, 6)), Duration::MAX)?, None);
    let error: Error = plain(position.play(Some(Dice(0, 6)), turn).unwrap_err());
    assert!((&error as &dyn std::error::Error).to_string().contains("shows 1 to 6, not 0"));
    Ok(())
}
