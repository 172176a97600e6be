//! What a search reports while it runs.

use std::fmt;

use super::words::{write_each, write_field};
use crate::game::Turn;

/// The standard fields of an `info` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    /// From 1.
    pub multipv: Option<usize>,
    /// `score cp`: hundredths of a point of the mover's expected final lead.
    pub score: Option<i32>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    /// In milliseconds.
    pub time: Option<u64>,
    pub pv: Vec<Turn>,
}

/// The expected final points, the chances of first place and the expected places, by seat. All are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub points: [f32; 4],
    /// Another engine may leave them out.
    pub wins: Option<[f32; 4]>,
    /// Only where the rules count places.
    pub places: Option<[f32; 4]>,
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.seldepth)?;
        write_field(f, "multipv", self.multipv)?;
        write_field(f, "score cp", self.score)?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.nps)?;
        write_field(f, "hashfull", self.hashfull)?;
        write_field(f, "time", self.time)?;
        f.write_str(if self.pv.is_empty() { "" } else { " pv" })?;
        write_each(f, &self.pv)
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("points")?;
        self.points.iter().try_for_each(|points| write!(f, " {points:.2}"))?;
        f.write_str(if self.wins.is_some() { " wins" } else { "" })?;
        self.wins.iter().flatten().try_for_each(|chance| write!(f, " {chance:.3}"))?;
        f.write_str(if self.places.is_some() { " places" } else { "" })?;
        self.places.iter().flatten().try_for_each(|place| write!(f, " {place:.3}"))
    }
}
