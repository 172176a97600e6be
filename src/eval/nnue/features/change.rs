//! The features that come and go between two positions.

use pulp::cast;

use super::active::{Active, Writer};
use super::listing::Victims;
use super::{Features, WAYS, compress};
use crate::eval::nnue::quad::Quad;
use crate::eval::nnue::simd::{LANES, Simd};
use crate::game::{Bitboard, Square};

/// The features whose rows are added, and those whose rows are taken away.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub gained: &'a [u16],
    pub lost: &'a [u16],
}

/// The room in which changes are listed. Each array has what is gained, and then what is lost.
#[repr(C, align(64))]
pub struct Lists {
    victims: [Victims; 2],
    features: [Active; 2],
}

impl Lists {
    pub const EMPTY: Self = Self { victims: [[[0; 4]; WAYS]; 2], features: [Active::EMPTY; 2] };

    /// The change from an empty board.
    #[inline(always)]
    pub fn all<S: Simd>(&mut self, simd: S, features: &Features) -> Change<'_> {
        features.list(simd, &mut self.features[0]);
        Change { gained: self.features[0].as_slice(), lost: &[] }
    }

    /// Both positions must have the same mover.
    #[inline(always)]
    pub fn between<S: Simd>(&mut self, simd: S, old: &Features, new: &Features) -> Change<'_> {
        let moved = new.board.differences(&old.board).0;
        let words = changed_threats(simd, [new, old], moved, &mut self.victims);
        let [low, high] = cast(simd.sub(cast(new.states), cast(old.states)));
        let states = (simd.nonzero(low) | simd.nonzero(high) << (LANES / 2)) as u32;

        let [mut gained, mut lost] = self.features.each_mut().map(Writer::new);
        for (new, old) in new.stage.into_iter().zip(old.stage) {
            gained.push_first([new], u32::from(new != old));
            lost.push_first([old], u32::from(new != old));
        }
        if S::COMPRESSES {
            compress::states(simd, new, states, &mut gained);
            compress::states(simd, old, states, &mut lost);
            compress::threats(
                simd,
                [new, old],
                &self.victims,
                words[0] | words[1],
                [&mut gained, &mut lost],
            );
        } else {
            for lane in Bitboard(states.into()).into_iter().map(Square::index) {
                gained.push(new.states[lane % LANES].into());
                lost.push(old.states[lane % LANES].into());
            }
            let [come, gone] = &mut self.victims;
            new.list_threats(come, words[0], &mut gained);
            old.list_threats(gone, words[1], &mut lost);
        }
        let squares = Bitboard(moved | new.heirs ^ old.heirs);
        new.list_pieces(squares, &mut gained);
        old.list_pieces(squares, &mut lost);
        drop((gained, lost));
        Change { gained: self.features[0].as_slice(), lost: self.features[1].as_slice() }
    }
}

/// Finds the threats that have come and gone. For each, it gives a bit for each word that is not empty.
#[inline(always)]
fn changed_threats<S: Simd>(
    simd: S,
    [new, old]: [&Features; 2],
    moved: u64,
    [come, gone]: &mut [Victims; 2],
) -> [u64; 2] {
    let quad = |words| Quad::new(simd, words);
    // A threat that stays is another feature if its victim or the victim's guard has changed.
    let (contested, was_contested) = (quad(new.contested), quad(old.contested));
    let renamed_once = contested ^ was_contested | (moved | new.guarded ^ old.guarded);
    let renamed_twice = (contested | new.guarded) ^ (was_contested | old.guarded) | moved;
    let mut filled = [quad([0; 4]); 2];
    let mut bit = quad([1, 2, 4, 8]);
    for (ways, renamed) in [(0..5, renamed_once), (5..WAYS, renamed_twice)] {
        for way in ways {
            let (now, before) = (quad(new.threats[way]), quad(old.threats[way]));
            let changed = now ^ before | renamed;
            come[way] = (now & changed).words();
            gone[way] = (before & changed).words();
            filled[0] = filled[0] | !(now & changed).none() & bit;
            filled[1] = filled[1] | !(before & changed).none() & bit;
            bit = bit << 4;
        }
    }
    [filled[0].union(), filled[1].union()]
}

#[cfg(test)]
mod tests {
    use super::super::FEATURES;
    use super::*;
    use crate::eval::nnue::shape::FeatureSet;
    use crate::eval::nnue::simd::Plain;
    use crate::game::{Position, Variant, samples};

    /// How often each feature is gained, less how often it is lost.
    fn net_counts(Change { gained, lost }: Change<'_>) -> Vec<i32> {
        let mut counts = vec![0; FEATURES];
        gained.iter().for_each(|&feature| counts[usize::from(feature)] += 1);
        lost.iter().for_each(|&feature| counts[usize::from(feature)] -= 1);
        counts
    }

    fn change_is_right<S: Simd>(simd: S, old: &Position, new: &Position) -> bool {
        let [old, new] = [old, new].map(|position| Features::of(simd, position, FeatureSet::Full));
        let mut lists = Lists::EMPTY;
        let lost = &lists.all(simd, &old).gained.to_vec();
        let expected = net_counts(Change { lost, ..lists.all(simd, &new) });
        net_counts(lists.between(simd, &old, &new)) == expected
    }

    #[test]
    fn a_change_leads_from_any_position_to_any_other_whether_it_is_compressed_or_not() {
        for variant in Variant::ALL {
            let game = samples::game(variant, 3, 80);
            let positions = Vec::from_iter(game.replay().map(|(position, _)| position));
            for old in positions.iter().step_by(5) {
                for new in positions.iter().filter(|new| new.seat() == old.seat()) {
                    assert!(change_is_right(Plain::<false>, old, new), "{variant}");
                    assert!(change_is_right(Plain::<true>, old, new), "{variant}, compressed");
                }
            }
        }
    }
}
