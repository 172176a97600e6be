//! What the dice and the players did to a game.

pub mod luck;
