//! The subcommands `match`, `report` and `check-engine`.

mod args;
mod check;
mod error;
mod ledger;
mod lineup;
mod output;
mod plan;
mod report;
mod run;
mod score;
mod summary;
mod tally;
mod traffic;

pub use args::{MatchArgs, with_long_flags};
pub use check::CheckArgs;
pub use report::ReportArgs;
