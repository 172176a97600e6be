//! A point of a run's curves.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How one network stood after one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub network: usize,
    pub passes: f32,
    /// The error of the points, or of the places: on the round's examples, each before its step, and on those held out.
    pub errors: [f32; 2],
    /// The same for the divergence of the policy; zero without one.
    pub divergences: [f32; 2],
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error {:.4}, held out {:.4}", self.errors[0], self.errors[1])?;
        match self.divergences {
            [0.0, 0.0] => Ok(()),
            [learned, held_out] => write!(f, "; policy {learned:.3}, held out {held_out:.3}"),
        }
    }
}
