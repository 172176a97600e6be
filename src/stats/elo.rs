//! Elo for a table of four.

use super::Estimate;

/// An engine's rating above its opponents', if each seat wins in proportion to
/// 10^(rating / 400). `share` is its share of wins per seat, and `seats` how many it holds in a
/// game. There is none for an engine that won every game or no game.
pub fn elo(share: Estimate, seats: f64) -> Option<Estimate> {
    let rating = |share: f64| {
        let others = (1.0 - seats * share) / (4.0 - seats);
        (share > 0.0 && seats < 4.0 && others > 1e-12).then(|| 400.0 * (share / others).log10())
    };
    let half_width = |ci95| Some((rating(share.value + ci95)? - rating(share.value - ci95)?) / 2.0);
    Some(Estimate { value: rating(share.value)?, ci95: share.ci95.and_then(half_width) })
}
