//! Games as a learning program wants them: numbered actions, planes and masks, batches of games, and
//! the files of `chaturaji selfplay`. `docs/python.md` lists the actions and the planes.
//!
//! ```
//! use chaturaji::Variant;
//! use chaturaji::learning::{Action, Arrays, Batch, PLANES, Reward};
//!
//! let mut batch = Batch::new(Variant::Modern, 2, Reward::Place, 7, Some(1))?;
//! let mut arrays = Arrays {
//!     observations: &mut [[[0; PLANES]; 64]; 2],
//!     masks: &mut [[false; Action::COUNT]; 2],
//!     seats: &mut [0; 2],
//!     points: &mut [[0; 4]; 2],
//!     rewards: &mut [[0.0; 4]; 2],
//!     done: &mut [false; 2],
//! };
//! batch.reset(None, &mut arrays)?;
//! while !arrays.done[0] {
//!     let actions = batch.random_actions();
//!     assert!(arrays.masks[0][actions[0] as usize]);
//!     batch.step(&actions, &mut arrays)?;
//! }
//! assert!(arrays.rewards[0].iter().sum::<f32>().abs() < 1e-6);
//! # Ok::<(), chaturaji::Error>(())
//! ```

mod action;
mod batch;
mod decision;
mod observation;
mod reward;
mod selfplay;

pub use action::{Action, Mask, Policy};
pub use batch::{Arrays, Batch};
pub use decision::{Decision, Next};
pub use observation::{Observation, PLANES};
pub use reward::Reward;
pub use selfplay::{Example, SelfPlay};
