//! A cheap ranking that spares the evaluator most of the two-move turns.
//!
//! The pass and every single move are evaluated. Two moves that do not depend on each other are
//! then guessed to gain the sum of what each gains alone. A second move that the first made
//! possible is guessed from what it captures and whether it lands under attack. Only the best
//! guesses of each sort, for each roll, are evaluated.

use arrayvec::ArrayVec;

use super::Objective;
use super::candidates::Candidates;
use super::tuning::{GUESS_SLACK, GUESSES};
use crate::eval::Threats;
use crate::game::{Bitboard, Board, Die, Kind, Move, PartialTurn, Position, Roll, Square};
use crate::profile::Profile;

/// Twelve pawn moves, four of the boat, eight each of horse and king, and 14 of the elephant.
const MOST_MOVES: usize = 46;

/// Pushes the turns that are likely to be best for some roll, with their static forecasts.
pub fn push_likely(candidates: &mut Candidates, position: &Position, aim: Objective) {
    let start = position.begin(Roll::FREE);
    let pass = if start.check_end().is_ok() { candidates.push(&start, aim) } else { 0.0 };
    let mut singles = Singles::default();
    start.for_each_move(|made| singles.add(made, candidates.push(&start.after(made), aim) - pass));
    if position.rules().moves_per_turn == 1 {
        return;
    }
    let board = position.board();
    let mut picker = MovePicker {
        profile: Profile::of(position.variant()),
        board,
        attacked: Threats::on(board).against(position.seat()),
        singles: &singles,
        best_single: [0.0; 4],
        independent: [Best::EMPTY; Roll::COUNT],
        dependent: [Best::EMPTY; Roll::COUNT],
    };
    for (index, &(first, _)) in singles.list.iter().enumerate() {
        picker.guess_after(&start.after(first), index);
    }
    for &(roll, _) in position.rules().rolls {
        let dice = Die::ALL.into_iter().filter(|&die| roll.allows(die));
        let mut to_beat = dice.map(|die| picker.best_single[die as usize]).fold(0.0, f32::max);
        for best in [&picker.independent[roll.index()], &picker.dependent[roll.index()]] {
            for &(guess, moves) in &best.0 {
                if let Some((first, second)) = moves.filter(|_| guess + GUESS_SLACK > to_beat) {
                    let score = candidates.push(&start.after(first).after(second), aim);
                    to_beat = to_beat.max(score - pass);
                }
            }
        }
    }
}

/// Each single move with what it gains over the pass. The moves of one piece stand together,
/// lowest target first.
#[derive(Default)]
struct Singles {
    list: ArrayVec<(Move, f32), MOST_MOVES>,
    /// Each piece that can move: its square, its targets, and where its moves start in the list.
    pieces: ArrayVec<(Square, Bitboard, usize), 8>,
}

impl Singles {
    fn add(&mut self, made: Move, gain: f32) {
        match self.pieces.last_mut() {
            Some((from, targets, _)) if *from == made.from => *targets |= Bitboard::of(made.to),
            _ => self.pieces.push((made.from, Bitboard::of(made.to), self.list.len())),
        }
        self.list.push((made, gain));
    }

    /// The targets of the piece on a square, and where its moves start in the list.
    #[inline(always)]
    fn of(&self, square: Square) -> (Bitboard, usize) {
        let found = self.pieces.iter().find(|(from, ..)| *from == square);
        found.map_or((Bitboard::EMPTY, 0), |&(_, targets, start)| (targets, start))
    }
}

/// The highest guesses so far, highest first.
#[derive(Clone, Copy)]
struct Best([(f32, Option<(Move, Move)>); GUESSES]);

impl Best {
    const EMPTY: Self = Self([(f32::MIN, None); GUESSES]);

    #[inline(always)]
    fn offer(&mut self, guess: f32, first: Move, second: Move) {
        let mut place = GUESSES;
        while place > 0 && guess > self.0[place - 1].0 {
            if place < GUESSES {
                self.0[place] = self.0[place - 1];
            }
            place -= 1;
            self.0[place] = (guess, Some((first, second)));
        }
    }
}

struct MovePicker<'a> {
    profile: &'static Profile,
    board: &'a Board,
    /// The squares that the other seats attack before the turn.
    attacked: Bitboard,
    singles: &'a Singles,
    /// The most that one move gains, by [`Die`].
    best_single: [f32; 4],
    independent: [Best; Roll::COUNT],
    dependent: [Best; Roll::COUNT],
}

impl MovePicker<'_> {
    /// Guesses every turn that begins with the single move at `index`.
    fn guess_after(&mut self, between: &PartialTurn, index: usize) {
        let (first, gain) = self.singles.list[index];
        let Some(first_kind) = self.board.at(first.from).map(|piece| piece.kind()) else { return };
        let die = Die::moving(first_kind);
        self.best_single[die as usize] = self.best_single[die as usize].max(gain);
        let board = between.board();
        board.for_each_mover(between.seat(), between.movable(), |kind, from, targets| {
            let roll = Roll::new(die, Die::moving(kind)).index();
            let (old, start) = self.singles.of(from);
            let (mut new, mut so_far) = (targets & !old, gain + self.exposure(kind, from));
            if from == first.to && first_kind != Kind::Pawn {
                // Where the piece paused does not matter, unless it captured there.
                so_far = self.capture(self.board, first.to) + self.exposure(kind, first.from);
                if self.board.at(first.to).is_none() {
                    new = new & !self.singles.of(first.from).0 & !Bitboard::of(first.from);
                }
            } else if start > index {
                for &(second, also) in &self.singles.list[start..start + old.len()] {
                    if targets.contains(second.to) {
                        self.independent[roll].offer(gain + also, first, second);
                    }
                }
            }
            for to in new {
                let guess = so_far + self.capture(board, to) - self.exposure(kind, to);
                self.dependent[roll].offer(guess, first, Move { from, to });
            }
        });
    }

    #[inline(always)]
    fn exposure(&self, kind: Kind, square: Square) -> f32 {
        if self.attacked.contains(square) { self.profile.exposure_loss[kind.index()] } else { 0.0 }
    }

    #[inline(always)]
    fn capture(&self, board: &Board, square: Square) -> f32 {
        board.at(square).map_or(0.0, |victim| self.profile.capture_gain[victim.kind().index()])
    }
}
