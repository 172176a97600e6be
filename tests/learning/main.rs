//! `chaturaji selfplay`, `train`, `learn` and `tune` on the real binary.

#![cfg(feature = "tools")]

mod learn;
mod old_checkpoints;
mod sandbox;
mod train;
mod tune;
