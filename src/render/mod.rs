//! Reviews and rollouts as tables, JSON, annotated records and pages.

mod annotate;
mod chart;
#[cfg(feature = "tools")]
pub mod curves;
mod diagram;
pub mod html;
pub mod json;
mod players;
mod recap;
mod report;
mod rollout;
pub mod table;

pub use annotate::annotated;
pub use chart::Chart;
pub use diagram::Symbol;
pub use players::Players;
pub use recap::{Names, Recap, listed};
pub use report::GameReport;
pub use rollout::{Decision, RolloutReport};
