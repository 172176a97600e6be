//! A cheap ranking that spares the evaluator most of the two-move turns.
//!
//! The pass and every single move are evaluated. Two moves that do not depend on each other are
//! then guessed to gain the sum of what each gains alone. A second move that the first made
//! possible is guessed from what it captures and whether it lands under attack. Only the best
//! guesses of each sort, for each roll, are evaluated.

use arrayvec::ArrayVec;

use super::Objective;
use super::candidates::Candidates;
use super::tuning::{GUESS_SLACK, GUESSES, PAIRED_MOVES};
use crate::eval::Threats;
use crate::game::{Bitboard, Board, Die, Kind, Move, PartialTurn, Position, Roll, Square, attacks};
use crate::profile::Profile;

/// Pushes the turns that are likely to be best for some roll, with their static forecasts.
pub fn push_likely(candidates: &mut Candidates, position: &Position, aim: Objective) {
    let start = position.begin(Roll::FREE);
    candidates.begin();
    let pass = if start.check_end().is_ok() { candidates.push(&start, aim) } else { 0.0 };
    if position.is_over() || position.rules().moves_per_turn == 1 {
        return start.for_each_move(|made| _ = candidates.push(&start.after(made), aim));
    }
    let mut picker = MovePicker::new(position);
    for index in 0..picker.movers.len() {
        let mover = picker.movers[index];
        for to in mover.targets {
            let (first, mut between) = (Move { from: mover.from, to }, start);
            between.make(first);
            let gain = candidates.push(&between, aim) - pass;
            picker.singles[Die::moving(mover.kind) as usize].offer(gain, first);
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
                if guess + GUESS_SLACK > to_beat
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
    kind: Kind,
    from: Square,
    targets: Bitboard,
    /// The squares on which a piece of its own seat takes a move from it.
    blockers: Bitboard,
}

struct MovePicker<'a> {
    profile: &'static Profile,
    board: &'a Board,
    /// The squares that the other seats attack before the turn.
    attacked: Bitboard,
    movers: ArrayVec<Mover, 8>,
    /// For each [`Die`], the moves that gain most over the pass.
    singles: [Best<Move, PAIRED_MOVES>; 4],
    dependent: [Guesses; Roll::COUNT],
}

impl<'a> MovePicker<'a> {
    fn new(position: &'a Position) -> Self {
        let (board, seat) = (position.board(), position.seat());
        let movers = board.army(seat).into_iter().filter_map(|from| {
            let piece = board.at(from)?;
            let blockers = match piece.kind() {
                Kind::Pawn => Bitboard::of(from).forward(seat),
                _ => attacks::of(piece, from, board.occupied()),
            };
            Some(Mover { kind: piece.kind(), from, targets: board.targets(piece, from), blockers })
        });
        Self {
            profile: Profile::of(position.variant()),
            board,
            attacked: Threats::on(position).against(seat),
            movers: movers.collect(),
            singles: [Best::EMPTY; 4],
            dependent: [Best::EMPTY; Roll::COUNT],
        }
    }

    /// The best guesses for two pieces that each make a move which they have from the start.
    fn independent(&self, one: Die, other: Die) -> Guesses {
        let mut guesses = Best::EMPTY;
        for (index, (gain, first)) in self.singles[one as usize].iter().enumerate() {
            let skipped = if one == other { index + 1 } else { 0 };
            for (also, second) in self.singles[other as usize].iter().skip(skipped) {
                if first.from != second.from && first.to != second.to {
                    guesses.offer(gain + also, (first, second));
                }
            }
        }
        guesses
    }

    /// Guesses the second moves that `first` has made possible.
    #[inline(always)]
    fn guess_after(&mut self, between: &PartialTurn, mover: Mover, first: Move, gain: f32) {
        let board = between.board();
        let mut offer = |from: Square, old: Bitboard, so_far: f32| {
            let Some(piece) = board.at(from) else { return };
            let (kind, guesses) = (piece.kind(), &mut self.dependent);
            let guesses =
                &mut guesses[Roll::new(Die::moving(mover.kind), Die::moving(kind)).index()];
            for to in board.targets(piece, from) & !old {
                let exposure = exposure(self.profile, self.attacked, kind, to);
                let guess = so_far + capture(self.profile, board, to) - exposure;
                guesses.offer(guess, (first, Move { from, to }));
            }
        };
        let exposure = |kind, square| exposure(self.profile, self.attacked, kind, square);
        if mover.kind == Kind::Pawn {
            offer(first.to, Bitboard::EMPTY, gain + exposure(Kind::Pawn, first.to));
        } else {
            // Where the piece paused does not matter, unless it captured there.
            let paused = self.board.at(first.to).is_none();
            let old =
                if paused { mover.targets | Bitboard::of(first.from) } else { Bitboard::EMPTY };
            offer(
                first.to,
                old,
                capture(self.profile, self.board, first.to) + exposure(mover.kind, first.from),
            );
        }
        for freed in self.movers.iter().filter(|other| other.blockers.contains(first.from)) {
            offer(freed.from, freed.targets, gain + exposure(freed.kind, freed.from));
        }
    }
}

#[inline(always)]
fn exposure(profile: &Profile, attacked: Bitboard, kind: Kind, square: Square) -> f32 {
    f32::from(attacked.contains(square)) * profile.exposure_loss[kind.index()]
}

#[inline(always)]
fn capture(profile: &Profile, board: &Board, square: Square) -> f32 {
    board.at(square).map_or(0.0, |victim| profile.capture_gain[victim.kind().index()])
}
