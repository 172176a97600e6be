//! Work that can be broken off after any small part, and go on later.

use std::ops::Range;

use super::{Stop, Unsolved};

/// Goes through some parts of work in the same order each time, and passes over those that are done.
pub struct Progress<'a> {
    done: &'a mut usize,
    met: usize,
    stop: Stop<'a>,
}

impl<'a> Progress<'a> {
    /// `done` counts the parts, and is kept between tries.
    pub fn new(done: &'a mut usize, stop: Stop<'a>) -> Self {
        Self { done, met: 0, stop }
    }

    #[inline(always)]
    pub fn part(&mut self, work: impl FnOnce()) {
        self.met += 1;
        if self.met > *self.done {
            work();
            *self.done += 1;
        }
    }

    /// Works through so many items, a part of `size` at a time, and may stop between two parts.
    #[inline(always)]
    pub fn chunks(
        &mut self,
        count: usize,
        size: usize,
        mut work: impl FnMut(Range<usize>),
    ) -> Result<(), Unsolved> {
        for start in (0..count).step_by(size) {
            if start > 0 && self.met >= *self.done && (self.stop)() {
                return Err(Unsolved::Stopped);
            }
            self.part(|| work(start..count.min(start + size)));
        }
        Ok(())
    }
}
