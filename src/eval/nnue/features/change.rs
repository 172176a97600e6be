//! The features that come and go between two positions.

use super::Features;
use super::listing::{Active, Sign, Writer};
use crate::eval::nnue::simd::Simd;

/// The features whose rows are added, and those whose rows are taken away.
pub trait Change: Copy {
    /// `visit` should be inlined, so that it need not look at the sign.
    fn for_each<S: Simd>(self, simd: S, visit: impl FnMut(Sign, usize));
}

/// A change that is worked out while it is visited, so that the processor fetches the rows of some
/// features while it finds the next. Both positions must have the same mover.
#[derive(Clone, Copy)]
pub struct Between<'a> {
    pub old: &'a Features,
    pub new: &'a Features,
}

impl Change for Between<'_> {
    #[inline(always)]
    fn for_each<S: Simd>(self, simd: S, visit: impl FnMut(Sign, usize)) {
        self.new.for_each_change(simd, self.old, visit);
    }
}

/// A change that is cheap to visit again.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub gained: &'a [u16],
    pub lost: &'a [u16],
}

impl<'a> Listed<'a> {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, change: impl Change, lists: &'a mut [Active; 2]) -> Self {
        let [mut gained, mut lost] = lists.each_mut().map(Writer::new);
        change.for_each(
            simd,
            #[inline(always)]
            |sign, feature| match sign {
                Sign::Gained => gained.push(feature),
                Sign::Lost => lost.push(feature),
            },
        );
        drop((gained, lost));
        Self { gained: lists[0].as_slice(), lost: lists[1].as_slice() }
    }
}

impl Change for Listed<'_> {
    #[inline(always)]
    fn for_each<S: Simd>(self, _: S, mut visit: impl FnMut(Sign, usize)) {
        for &feature in self.gained {
            visit(Sign::Gained, feature.into());
        }
        for &feature in self.lost {
            visit(Sign::Lost, feature.into());
        }
    }
}
