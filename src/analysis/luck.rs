//! What a roll was worth, beyond what the dice are worth on average.

use crate::eval::Forecast;
use crate::game::{Game, Position, Roll, Seat};
use crate::search::{Choice, OnePly};

/// What `roll` did to each seat's lead: the forecast after the mover's best turn for it, less the
/// mean of that over all rolls. It averages zero over the rolls, however poor the evaluation.
/// Without dice, or if they are not known, it is zero.
pub fn of_roll(one_ply: &mut OnePly, position: &Position, roll: Roll) -> [f32; 4] {
    if roll == Roll::FREE {
        return [0.0; 4];
    }
    let luck = among(&one_ply.choices(position), roll);
    Seat::ALL.map(|seat| luck.lead(seat))
}

/// The same for points and wins, from the mover's choices for all rolls.
pub fn among(choices: &[Choice], roll: Roll) -> Forecast {
    choices.iter().fold(Forecast::default(), |sum, choice| {
        sum.plus(f32::from(choice.roll == roll) - choice.chance, &choice.forecast)
    })
}

/// What the rolls of all four seats did to each seat's lead.
pub fn of_game(one_ply: &mut OnePly, game: &Game) -> [f32; 4] {
    game.replay().fold([0.0; 4], |sum, (position, played)| {
        let luck = of_roll(one_ply, &position, Roll::of(played.dice));
        std::array::from_fn(|seat| sum[seat] + luck[seat])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Model;
    use crate::game::{Variant, samples};
    use crate::notation::{parse_dice, parse_fen};

    #[test]
    fn luck_averages_zero_over_the_rolls_and_over_the_seats() {
        let mut one_ply = OnePly::new(&Model::embedded());
        for position in (0..60).map(samples::position) {
            let mut mean = [0.0; 4];
            for &(roll, chance) in position.rules().rolls {
                let luck = of_roll(&mut one_ply, &position, roll);
                assert!(luck.iter().sum::<f32>().abs() < 1e-3);
                (0..4).for_each(|seat| mean[seat] += chance * luck[seat]);
            }
            assert!(mean.iter().all(|mean| mean.abs() < 1e-3), "{position}: {mean:?}");
        }
    }

    #[test]
    fn the_roll_that_takes_the_third_king_is_lucky() {
        let fen = "gK6yP/8/8/8/8/8/bP7/1rK1rE3gE r 10,0,0,0 rb,ry";
        let position = parse_fen(fen, Variant::Chaturaji).unwrap();
        let mut one_ply = OnePly::new(&Model::embedded());
        let mut luck = |dice| {
            let roll = parse_dice(dice, Variant::Chaturaji).unwrap().roll();
            of_roll(&mut one_ply, &position, roll)[Seat::Red.index()]
        };
        assert!(luck("44") > 1.0 && luck("23") < 0.0);
    }
}
