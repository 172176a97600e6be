//! Turns, dice and positions as text: `nom` parsers, and `Display` for the types of `game`.

mod fen;
mod fen4;
mod names;
mod site;
mod turn;
mod wording;

#[cfg(test)]
mod tests;

pub use fen::{
    FenError, FenLine, is_address, parse_board, parse_fen, parse_setup, stated_variant, variant_of,
};
pub use fen4::{Fen4, is_fen4};
pub use names::{UnknownName, parse_piece, parse_square};
pub use site::{
    SiteError, SiteTurn, Squares, file_name, is_on_site_board, is_site_move, parse_site_turn,
    parse_typed_turn, rank_name, said, spoken,
};
pub use turn::{TurnError, check_letters, parse_dice, parse_played};
pub use wording::{Quoted, counted, is_override, one_line};
