//! What a seat sees, as planes of small whole numbers.

use super::Decision;
use crate::api::Seat;
use crate::game::Die;

// The first plane of each group. Seats are counted from the observer, in the order of play.
/// For each seat, five kinds.
const PIECES: usize = 0;
const NOT_PLAYING: usize = PIECES + 20;
const POINTS: usize = NOT_PLAYING + 4;
/// The unused dice of each kind.
const DICE: usize = POINTS + 4;
/// For each captor, the three seats after it.
const KINGS_TAKEN: usize = DICE + 4;
const QUIET_TURNS: usize = KINGS_TAKEN + 12;
const OCCURRENCES: usize = QUIET_TURNS + 1;
const HAS_MOVED: usize = OCCURRENCES + 1;
const MOVER: usize = HAS_MOVED + 1;
/// How many planes an [`Observation`] has, in every variant.
pub const PLANES: usize = MOVER + 1;

/// The planes of each square, with the board turned to put the observer in Red's place.
pub type Observation = [[u8; PLANES]; 64];

impl Decision {
    /// Fills in what `observer` sees.
    pub fn observe(&self, observer: Seat, observation: &mut Observation) {
        let observer = observer.inner();
        let moved = self.has_moved().then(|| self.partial.end());
        let position = moved.as_ref().unwrap_or(&self.start);
        let mut planes = [0; PLANES];
        for steps in 0..4 {
            let seat = observer.plus(steps);
            planes[NOT_PLAYING + steps] = u8::from(!position.is_playing(seat));
            planes[POINTS + steps] = position.points()[seat.index()].try_into().unwrap_or(u8::MAX);
            for further in 1..4 {
                let is_taken = position.kings_taken().contains(seat, seat.plus(further));
                planes[KINGS_TAKEN + 3 * steps + further - 1] = u8::from(is_taken);
            }
        }
        for face in self.dice.map(|dice| self.partial.unused(dice)).unwrap_or_default() {
            planes[DICE + Die::showing(face) as usize] += 1;
        }
        // A first move may set the count back, but adds to it only when the turn ends.
        planes[QUIET_TURNS] = position.quiet_turns().min(self.start.quiet_turns());
        planes[OCCURRENCES] = self.occurrences;
        planes[HAS_MOVED] = u8::from(self.has_moved());
        planes[MOVER] = self.start.seat().after(observer) as u8;
        // `fill` is compiled to a store for each byte, which takes a third of a batch's time.
        observation[0] = planes;
        for squares in [1, 2, 4, 8, 16, 32] {
            observation.copy_within(..squares, squares);
        }
        for (square, piece) in position.board().iter() {
            let plane = PIECES + 5 * piece.seat().after(observer) + piece.kind().index();
            observation[square.seen_from(observer).index()][plane] = 1;
        }
    }
}
