//! A turn in the making, and the legal turns of a position.

use arrayvec::ArrayVec;

use super::{Board, Dice, Die, Kind, KindSet, Move, Position, Roll, RollSet, Seat, Step, Turn};

/// The state before, between or after the moves of one turn.
#[derive(Clone, Copy, Debug)]
pub struct PartialTurn {
    /// The seat to move is still the one whose turn this is.
    position: Position,
    roll: Roll,
    turn: Turn,
    spent: [Option<Die>; 2],
    progress: bool,
}

/// Why a turn is refused. The message does not repeat the turn; the caller names it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalTurn {
    #[error("the game is over")]
    GameOver,
    #[error("the first move ends the game, so no second may follow")]
    MoveAfterEnd,
    #[error("a turn in this variant has no room for another move")]
    TooManyMoves,
    #[error("{} has a move, and so may not pass", .0.name())]
    MustMove(Seat),
    #[error("a seat can resign only in the variant modern")]
    NoResigning,
    #[error("{} is to move, and has no piece on {}", .1.name(), .0.from)]
    NoPiece(Move, Seat),
    #[error("the {} on {} cannot move to {}", .1.name(), .0.from, .0.to)]
    Unreachable(Move, Kind),
    #[error("no unused die moves the {} on {}", .1.name(), .0.from)]
    NoDie(Move, Kind),
}

impl PartialTurn {
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// The seat whose turn this is.
    pub fn seat(&self) -> Seat {
        self.position.seat
    }

    pub fn points(&self) -> [u16; 4] {
        self.position.points
    }

    /// The moves made so far.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The rolls that allow the moves made so far.
    pub fn rolls(&self) -> RollSet {
        RollSet::allowing(self.spent)
    }

    /// The faces that no move has used. A move uses the first that fits.
    pub fn unused(&self, dice: Dice) -> ArrayVec<u8, 2> {
        let mut faces = ArrayVec::from(dice.faces());
        for die in self.spent.into_iter().flatten() {
            if let Some(index) = faces.iter().position(|&face| Die::showing(face) == die) {
                faces.remove(index);
            }
        }
        faces
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.spent[self.position.rules().moves_per_turn - 1].is_some()
    }

    /// The kinds that the next move may move.
    #[inline(always)]
    pub fn movable(&self) -> KindSet {
        if self.position.is_over() || self.is_full() {
            KindSet::EMPTY
        } else {
            self.roll.kinds(self.spent[0])
        }
    }

    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        let kinds = self.movable();
        if kinds != KindSet::EMPTY {
            self.board().for_each_move(self.position.seat, kinds, visit);
        }
    }

    pub fn count_moves(&self) -> usize {
        self.board().count_moves(self.position.seat, self.movable())
    }

    /// The state after a move that is known to be legal.
    #[inline(always)]
    pub fn after(mut self, next: Move) -> Self {
        self.make(next);
        self
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    pub fn make(&mut self, next: Move) {
        let (kind, progress) = self.position.make(next);
        self.spent[usize::from(self.spent[0].is_some())] = Some(Die::moving(kind));
        self.turn = self.turn.then(next);
        self.progress |= progress;
    }

    /// Says why a move cannot be the next one, if it cannot.
    pub fn check(&self, next: Move) -> Result<(), IllegalTurn> {
        let seat = self.position.seat;
        let before = self.board();
        if self.position.is_over() {
            let started = self.turn != Turn::PASS;
            return Err(if started { IllegalTurn::MoveAfterEnd } else { IllegalTurn::GameOver });
        }
        if self.is_full() {
            return Err(IllegalTurn::TooManyMoves);
        }
        let own = before.at(next.from).filter(|piece| piece.seat() == seat);
        let piece = own.ok_or(IllegalTurn::NoPiece(next, seat))?;
        if !before.targets(piece, next.from).contains(next.to) {
            return Err(IllegalTurn::Unreachable(next, piece.kind()));
        }
        if !self.movable().contains(piece.kind()) {
            return Err(IllegalTurn::NoDie(next, piece.kind()));
        }
        Ok(())
    }

    /// Checks a move and makes it.
    pub fn play(&mut self, next: Move) -> Result<Step, IllegalTurn> {
        self.check(next)?;
        let before = *self.board();
        *self = self.after(next);
        Ok(Step::between(&before, next, self.board()))
    }

    /// The state after the mover's resignation, which is a whole turn.
    pub fn resigned(mut self) -> Self {
        self.position.out.insert(self.position.seat);
        Self { turn: Turn::RESIGN, progress: true, ..self }
    }

    /// Whether the turn may end here.
    #[inline(always)]
    pub fn check_end(&self) -> Result<(), IllegalTurn> {
        if self.turn != Turn::PASS {
            Ok(())
        } else if self.position.is_over() {
            Err(IllegalTurn::GameOver)
        } else if self.position.rules().must_move && self.count_moves() > 0 {
            Err(IllegalTurn::MustMove(self.position.seat))
        } else {
            Ok(())
        }
    }

    /// The position after a turn that may end here.
    #[inline(always)]
    pub fn end(&self) -> Position {
        let mut position = self.position;
        position.end_turn(self.progress);
        position
    }

    /// Visits every legal turn from the start of a turn: the pass, then each move followed by the
    /// turns that begin with it.
    #[inline(always)]
    pub fn for_each_turn(&self, mut visit: impl FnMut(&Self)) {
        if self.check_end().is_ok() {
            visit(self);
        }
        self.for_each_move(|first| {
            let between = self.after(first);
            visit(&between);
            between.for_each_move(|second| visit(&between.after(second)));
        });
    }
}

impl Position {
    /// Starts a turn. With [`Roll::FREE`], a turn is legal if some roll allows it.
    #[inline(always)]
    pub fn begin(&self, roll: Roll) -> PartialTurn {
        PartialTurn { position: *self, roll, turn: Turn::PASS, spent: [None; 2], progress: false }
    }

    /// Checks a turn, and gives the position after it.
    pub fn play(&self, roll: Roll, turn: Turn) -> Result<Self, IllegalTurn> {
        let mut partial = self.begin(roll);
        match turn {
            Turn::RESIGN if self.is_over() => return Err(IllegalTurn::GameOver),
            Turn::RESIGN if !self.rules().allows_resigning() => {
                return Err(IllegalTurn::NoResigning);
            }
            Turn::RESIGN => partial = partial.resigned(),
            _ => {}
        }
        for next in turn.moves() {
            partial.play(next)?;
        }
        partial.check_end()?;
        Ok(partial.end())
    }

    /// Plays a turn of at most one move in place, if it is legal. Unlike [`Self::play`] it gives no
    /// reason, and is quick enough for a search.
    #[inline(always)]
    pub fn try_advance(&mut self, turn: Turn) -> bool {
        let Some(made) = turn.moves().next() else {
            return self.play(Roll::FREE, turn).map(|next| *self = next).is_ok();
        };
        let piece = self.board.at(made.from).filter(|piece| piece.seat() == self.seat);
        let is_legal =
            piece.is_some_and(|piece| self.board.targets(piece, made.from).contains(made.to));
        if is_legal {
            self.advance(turn);
        }
        is_legal
    }

    /// Plays a turn of at most one move in place. It must be legal.
    #[inline(always)]
    pub fn advance(&mut self, turn: Turn) {
        match turn.moves().next() {
            Some(made) => {
                let (_, progress) = self.make(made);
                self.end_turn(progress);
            }
            None => *self = self.after(turn),
        }
    }

    /// The position after a turn that is known to be legal.
    #[inline(always)]
    pub fn after(&self, turn: Turn) -> Self {
        let start = self.begin(Roll::FREE);
        turn.moves()
            .fold(if turn == Turn::RESIGN { start.resigned() } else { start }, PartialTurn::after)
            .end()
    }

    /// Every legal turn but resigning, told apart by its moves; none in a finished game.
    pub fn legal_turns(&self, roll: Roll) -> Vec<Turn> {
        let mut turns = Vec::new();
        self.begin(roll).for_each_turn(|partial| turns.push(partial.turn()));
        turns
    }
}
