//! Reviews and rollouts as tables, JSON, annotated records and pages.

mod annotate;
mod chart;
mod diagram;
pub mod html;
mod insights;
pub mod json;
mod players;
mod puzzles;
mod recap;
mod report;
mod rollout;
pub mod table;

pub use annotate::annotated;
pub use chart::Chart;
pub use diagram::Symbol;
pub use insights::InsightsReport;
pub use players::Players;
pub use puzzles::puzzles;
pub use recap::{Answers, Names, Recap, listed};
pub use report::{GameReport, short_name};
pub use rollout::{Decision, RolloutReport};
