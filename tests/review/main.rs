//! `chaturaji review` and `chaturaji rollout`, run as a user runs them.
//!
//! What is asserted of the judgement holds for any net that plays decently.

#![cfg(feature = "tools")]

mod desk;
mod files;
mod inputs;
mod judgement;
mod modern;
mod outputs;
mod rollouts;
