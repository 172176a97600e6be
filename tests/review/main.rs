//! `review`, `rollout` and `analyse`, run as a user runs them.
//!
//! What is asserted of the judgement holds for any net that plays decently.

#![cfg(feature = "tools")]

mod analyse;
mod coach;
mod desk;
mod endings;
mod figures;
mod files;
mod inputs;
mod judgement;
mod modern;
mod outputs;
mod pipes;
mod rollouts;
mod saved;
