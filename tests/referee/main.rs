//! `match`, `report` and `check-engine`, run as a user would run them.

#![cfg(all(unix, feature = "tools"))]

mod calls;
mod check;
mod faults;
mod files;
mod foreign;
mod formats;
mod games;
mod manual;
mod modern;
mod report;
mod resume;
mod sandbox;
mod signals;
