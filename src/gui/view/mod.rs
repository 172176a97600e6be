//! The JSON that the page draws. `web/types.js` describes the same shapes.

mod frame;
mod lines;
mod moves;
mod page;
mod review;
mod text;

pub use lines::AdviceView;
pub use page::{FaultView, SavedGame, StateView, View};
pub use review::{Findings, RetryView, ReviewView};
