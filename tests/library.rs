//! The library as programs written against a release use it. A change to one of these tests is a
//! break, and needs its upgrade step in the changelog.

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
    let (points, is_over): ([u16; 4], bool) = (end.points(), end.is_over());
    assert_eq!((points, is_over), ([5, 0, 0, 0], true));
    assert_eq!(end.best_turn(Some(Dice(1, 6)), Duration::MAX)?, None);
    let error: Error = plain(position.play(Some(Dice(0, 6)), turn).unwrap_err());
    assert!((&error as &dyn std::error::Error).to_string().contains("shows 1 to 6, not 0"));
    Ok(())
}

#[test]
fn a_batch_writes_what_its_decisions_show_and_refuses_a_step_whole() -> Result<(), chaturaji::Error>
{
    use chaturaji::Variant;
    use chaturaji::learning::{Action, Arrays, Batch, PLANES, Reward};

    const SIZE: usize = 70;
    for &variant in Variant::ALL {
        let mut batch = Batch::new(variant, SIZE, Reward::usual(variant), 1, Some(2))?;
        let mut arrays = Arrays {
            observations: &mut vec![[[0; PLANES]; 64]; SIZE],
            masks: &mut vec![[false; Action::COUNT]; SIZE],
            seats: &mut [0; SIZE],
            points: &mut [[0; 4]; SIZE],
            rewards: &mut [[0.0; 4]; SIZE],
            done: &mut [false; SIZE],
        };
        let mut observation = [[0; PLANES]; 64];
        let mut mask = [false; Action::COUNT];
        while !arrays.done.contains(&true) {
            let mut actions = batch.random_actions();
            let last = std::mem::take(&mut actions[SIZE - 1]);
            let refusal = batch.step(&actions, &mut arrays).unwrap_err().to_string();
            assert!(refusal.starts_with("game 69 of the batch: action 0"), "{refusal}");
            actions[SIZE - 1] = last;
            batch.step(&actions, &mut arrays)?;
            for (row, decision) in batch.decisions().enumerate() {
                decision.observe(decision.seat(), &mut observation);
                decision.mask(&mut mask);
                assert!(observation == arrays.observations[row] && mask == arrays.masks[row]);
            }
        }
    }
    Ok(())
}

#[test]
fn a_score_above_255_is_given_whole() -> Result<(), chaturaji::Error> {
    use chaturaji::{Position, Variant};

    let position = Position::from_fen("bK6yK/8/8/8/8/8/rP7/rK6gK r 300,0,256,7", Variant::Modern)?;
    assert_eq!(position.points(), [300, 0, 256, 7]);
    Ok(())
}
