//! The start of a game that a match draws by lot.

use crate::eval::Threats;
use crate::game::{Kind, Position, Rng, Roll, Seat, Variant};

/// Without dice, engines would play the same game again and again but for these.
const RANDOM_TURNS: usize = 8;

/// The usual start with dice, and else the position after some random turns.
pub fn random_opening(variant: Variant, rng: &mut Rng) -> Position {
    let turns = if variant.rules().has_dice() { 0 } else { RANDOM_TURNS };
    loop {
        let opening = (0..turns).fold(Position::start(variant), |position, _| {
            let legal = position.legal_turns(Roll::FREE);
            position.after(legal[rng.below(legal.len())])
        });
        // An army dies with its king there, so a king in danger would decide a game before it began.
        if variant != Variant::Modern || kings_are_safe(&opening) {
            return opening;
        }
    }
}

/// Whether all four kings stand, and none is attacked.
fn kings_are_safe(position: &Position) -> bool {
    let threats = Threats::on(position);
    Seat::ALL.into_iter().all(|seat| {
        let king = position.board().pieces(seat, Kind::King);
        !(king & !threats.against(seat)).is_empty()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn deals_without_dice_seldom_share_an_opening() {
        for variant in [Variant::Diceless, Variant::Modern] {
            let opening = |deal| random_opening(variant, &mut Rng::seeded(3, deal)).key();
            let openings: HashSet<_> = (0..100).map(opening).collect();
            assert!(openings.len() > 97, "{} in {variant}", openings.len());
        }
    }
}
