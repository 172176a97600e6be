//! The JSON that the page draws. `web/types.js` describes the same shapes.

mod check;
mod frame;
mod lines;
mod moves;
mod page;
mod review;
mod saved;
mod story;
mod text;
mod turns;

pub use check::CheckView;
pub use lines::{AdviceView, RollsView};
pub use page::{FaultView, StateView, View};
pub use review::{Findings, RetryView, ReviewView};
pub use saved::{Contents, SavedGame};
