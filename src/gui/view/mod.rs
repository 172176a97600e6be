//! The JSON that the page draws. `web/types.js` describes the same shapes.

mod answers;
mod check;
mod frame;
mod library;
mod lines;
mod moves;
mod page;
mod review;
mod rolls;
mod saved;
mod steps;
mod story;
mod text;
mod turns;
mod verdict;

pub use answers::answer;
pub use library::{BatchView, PracticeView};
pub use lines::AdviceView;
pub use page::{FaultView, StateView, View};
pub use review::{RetryView, ReviewView};
pub use rolls::RollsView;
pub use saved::SavedGame;
pub use verdict::{ThreatView, VerdictView};
