//! The subcommands `match`, `report` and `check-engine`.

mod args;
mod check;
mod foreign;
mod lineup;
mod log;
mod report;
mod run;
mod stall;

pub use args::{MatchArgs, with_long_flags};
pub use check::CheckArgs;
pub use report::ReportArgs;
pub use run::play_rounds;
