//! The board's state and behaviour. [`Gui::update`] takes an event and gives the effects that a
//! host is to carry out; [`Gui::view`] gives what the page draws.

mod action;
mod advice;
mod analysis_jobs;
mod app;
mod comment;
mod correction;
mod cursor;
mod editor;
mod engine_jobs;
mod history;
mod inquiry;
mod job;
mod judging;
mod kept_review;
mod kind;
mod library;
mod opening;
mod refusal;
mod registry;
mod review_jobs;
mod seating;
mod session;
mod state;
pub mod store;
mod tree;
mod tutor;
mod typed;
mod view;

#[cfg(test)]
mod coach_tests;
#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod tests;

pub use action::{Action, Query};
pub use app::{Event, Gui};
#[cfg(feature = "web")]
pub use job::{AnalysisTask, Cases};
pub use job::{Effect, JobId, News, POSTS, Role, Task};
pub use refusal::ActionError;
pub use registry::OWN_NAME;
pub use view::SavedGame;
