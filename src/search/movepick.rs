//! A cheap ranking that spares the evaluator most of the two-move turns.
//!
//! The pass and every single move are evaluated. Two moves that do not depend on each other are
//! then guessed to gain the sum of what each gains alone. A second move that the first made
//! possible is guessed from what it captures, what it then attacks and whether it lands under attack.
//! Guesses err on the high side. The best of each sort are evaluated, while they beat the best turn so
//! far for their roll.

use arrayvec::ArrayVec;

use super::Objective;
use super::candidates::Candidates;
use super::tuning::{CAPTURE_GAIN, EXPOSURE_LOSS, GUESSES, PAIRED_MOVES, THREAT_GAIN};
use crate::eval::Threats;
use crate::game::{
    Bitboard, Board, Die, Kind, Move, PartialTurn, Piece, Position, Roll, Square, attacks,
};
use crate::params::Params;

/// Pushes the turns that are likely to be best for some roll, with their static forecasts.
pub fn push_likely(
    candidates: &mut Candidates,
    position: &Position,
    aim: Objective,
    params: &Params,
) {
    let start = position.begin(Roll::FREE);
    candidates.begin();
    let pass = if start.check_end().is_ok() { candidates.push(&start, aim) } else { 0.0 };
    if position.is_over() || position.rules().moves_per_turn == 1 {
        return start.for_each_move(|made| _ = candidates.push(&start.after(made), aim));
    }
    let mut picker = MovePicker::new(position, params);
    for index in 0..picker.movers.len() {
        let mover = picker.movers[index];
        picker.reached = mover.targets | Bitboard::of(mover.from);
        for to in mover.targets {
            let (first, mut between) = (Move { from: mover.from, to }, start);
            between.make(first);
            let gain = candidates.push(&between, aim) - pass;
            picker.singles[Die::moving(mover.piece.kind()) as usize].offer(gain, first);
            picker.guess_after(&between, mover, first, gain);
        }
    }
    for &(roll, _) in position.rules().rolls {
        let Some([one, other]) = roll.pair() else { continue };
        let mut to_beat =
            picker.singles[one as usize].top().max(picker.singles[other as usize].top());
        for (guesses, commute) in
            [(picker.independent(one, other), true), (picker.dependent[roll.index()], false)]
        {
            for (guess, (first, second)) in guesses.iter() {
                if guess > to_beat
                    && let Some(both) = in_order(&start, first, second)
                        .or_else(|| commute.then(|| in_order(&start, second, first))?)
                {
                    to_beat = to_beat.max(candidates.push(&both, aim) - pass);
                }
            }
        }
    }
}

/// The state after two moves, if the first, which must be legal, leaves the second so.
#[inline(always)]
fn in_order(start: &PartialTurn, first: Move, second: Move) -> Option<PartialTurn> {
    let mut both = *start;
    both.make(first);
    let piece = both.board().at(second.from).filter(|piece| piece.seat() == start.seat())?;
    let is_legal = both.movable().contains(piece.kind())
        && both.board().targets(piece, second.from).contains(second.to);
    is_legal.then(|| both.after(second))
}

/// The `N` things with the highest scores so far, highest first.
#[derive(Clone, Copy)]
struct Best<T, const N: usize>([(f32, Option<T>); N]);

impl<T: Copy, const N: usize> Best<T, N> {
    const EMPTY: Self = Self([(f32::MIN, None); N]);

    #[inline(always)]
    fn offer(&mut self, score: f32, thing: T) {
        let mut place = N;
        while place > 0 && score > self.0[place - 1].0 {
            if place < N {
                self.0[place] = self.0[place - 1];
            }
            place -= 1;
            self.0[place] = (score, Some(thing));
        }
    }

    /// The highest score, or else what the pass gains.
    fn top(&self) -> f32 {
        self.0[0].0.max(0.0)
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (f32, T)> {
        self.0.iter().map_while(|&(score, thing)| Some((score, thing?)))
    }
}

type Guesses = Best<(Move, Move), GUESSES>;

/// One of the mover's pieces, before the turn.
#[derive(Clone, Copy)]
struct Mover {
    piece: Piece,
    from: Square,
    targets: Bitboard,
    /// The squares on which a piece of its own seat takes a move from it.
    blockers: Bitboard,
    /// What it is worth to it to stand where it does.
    placement: f32,
}

struct MovePicker<'a> {
    board: &'a Board,
    params: &'a Params,
    /// The squares that the other seats attack before the turn.
    attacked: Bitboard,
    /// The other seats' pieces, but for pawns.
    officers: Bitboard,
    movers: ArrayVec<Mover, 8>,
    /// Where the piece whose moves are being tried is known to get with no capture on the way.
    reached: Bitboard,
    /// For each [`Die`], the moves that gain most over the pass.
    singles: [Best<Move, PAIRED_MOVES>; 4],
    dependent: [Guesses; Roll::COUNT],
}

impl<'a> MovePicker<'a> {
    fn new(position: &'a Position, params: &'a Params) -> Self {
        let (board, seat) = (position.board(), position.seat());
        let mut picker = Self {
            board,
            params,
            attacked: Threats::on(position).against(seat),
            officers: board.occupied() & !board.army(seat) & !board.of_kind(Kind::Pawn),
            movers: ArrayVec::new(),
            reached: Bitboard::EMPTY,
            singles: [Best::EMPTY; 4],
            dependent: [Best::EMPTY; Roll::COUNT],
        };
        for from in board.army(seat) {
            let Some(piece) = board.at(from) else { continue };
            let blockers = match piece.kind() {
                Kind::Pawn => Bitboard::of(from).forward(seat),
                _ => attacks::of(piece, from, board.occupied()),
            };
            let (targets, placement) =
                (board.targets(piece, from), picker.placement(board, piece, from));
            picker.movers.push(Mover { piece, from, targets, blockers, placement });
        }
        picker
    }

    /// The best guesses for two pieces that each make a move which they have from the start.
    fn independent(&self, one: Die, other: Die) -> Guesses {
        let mut guesses = Best::EMPTY;
        for (index, (gain, first)) in self.singles[one as usize].iter().enumerate() {
            let skipped = if one == other { index + 1 } else { 0 };
            for (also, second) in self.singles[other as usize].iter().skip(skipped) {
                if first.from != second.from && first.to != second.to {
                    let slack = self.params.independent_slack * gain.max(also).abs();
                    guesses.offer(gain + also + slack, (first, second));
                }
            }
        }
        guesses
    }

    /// Guesses the second moves that `first` has made possible.
    #[inline(always)]
    fn guess_after(&mut self, between: &PartialTurn, mover: Mover, first: Move, gain: f32) {
        let (board, kind) = (between.board(), mover.piece.kind());
        let (so_far, old) = if kind == Kind::Pawn {
            (gain - self.placement(board, mover.piece, first.to), Bitboard::EMPTY)
        } else {
            // Where the piece paused does not matter, unless it captured there.
            let mut old = Bitboard::EMPTY;
            if self.board.at(first.to).is_none() {
                old = self.reached;
                self.reached |= board.targets(mover.piece, first.to);
            }
            (capture(self.board, first.to) - mover.placement, old)
        };
        self.offer(board, (kind, first), first.to, old, so_far);
        for index in 0..self.movers.len() {
            let Mover { from, targets, blockers, placement, .. } = self.movers[index];
            if blockers.contains(first.from) {
                self.offer(board, (kind, first), from, targets, gain - placement);
            }
        }
    }

    /// Guesses the moves from a square to any but the `old` ones, after a first move by a piece of `kind`.
    #[inline(always)]
    fn offer(
        &mut self,
        board: &Board,
        (kind, first): (Kind, Move),
        from: Square,
        old: Bitboard,
        so_far: f32,
    ) {
        let Some(piece) = board.at(from) else { return };
        let roll = Roll::new(Die::moving(kind), Die::moving(piece.kind()));
        for to in board.targets(piece, from) & !old {
            let guess = so_far + capture(board, to) + self.placement(board, piece, to);
            let guess = guess + self.params.dependent_slack;
            self.dependent[roll.index()].offer(guess, (first, Move { from, to }));
        }
    }

    /// What it is worth to a piece to stand on a square.
    #[inline(always)]
    fn placement(&self, board: &Board, piece: Piece, square: Square) -> f32 {
        // An officer that the first move has captured is no prey.
        let (kind, standing) = (piece.kind().index(), self.officers & !board.army(piece.seat()));
        let prey = attacks::of_historic(piece, square, board.occupied()) & standing;
        prey.len() as f32 * THREAT_GAIN[kind]
            - f32::from(self.attacked.contains(square)) * EXPOSURE_LOSS[kind]
    }
}

#[inline(always)]
fn capture(board: &Board, square: Square) -> f32 {
    board.at(square).map_or(0.0, |victim| CAPTURE_GAIN[victim.kind().index()])
}
