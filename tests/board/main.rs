//! `chaturaji board`, driven over HTTP as the page drives it. `tests/browser` tests the page.

#![cfg(feature = "board")]

mod board;
#[cfg(unix)]
mod engines;
mod guards;
mod keeping;
mod kinds;
mod pasted;
mod play;
mod study;
