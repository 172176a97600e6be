//! The turns that leave a phase, by a capture or a pawn move.
//!
//! They start the count of quiet turns afresh, so they are worth the same in every layer, and are found
//! once. What such a move does to the pieces and the scores is asked of the rules, the first time that it
//! is met. After that it is known which table it leads to.

use std::array::from_fn;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::layout::Layout;
use super::moves::{is_triumph, may_triumph};
use super::phase::{Address, Phase, Seating, Squares};
use super::table::Table;
use super::value::{Key, NO_KEY, Prospect, SLOT_BITS, Value, better, key, slot};
use super::{MOST_PIECES, Stop, Unsolved};
use crate::game::{
    Bitboard, Board, Die, Kind, Move, Piece, Position, Roll, Seat, Setup, Square, Turn, attacks,
};

/// Gives the table for the start of a phase, if it has been made.
pub type Tables<'a> = &'a mut dyn FnMut(&Phase) -> Option<Arc<dyn Table>>;

pub enum Halt {
    Unsolved(Unsolved),
    /// The table of this position must be made first, for this seat that plays to win.
    Needs(Box<Position>, Option<Seat>),
}

/// From a node, to the value in a slot.
#[derive(Clone, Copy)]
pub struct Exit {
    pub node: u32,
    pub slot: u32,
}

#[derive(Default)]
pub struct ArmyExits {
    /// For each [`Die`], the best move that leaves the phase, from each node that has one.
    pub single: [Vec<Exit>; 4],
    /// For each [`Roll`], the best two moves of which the first leaves it, where they beat that move alone.
    pub double: [Vec<Exit>; Roll::COUNT],
}

/// Their slots follow those of the nodes.
pub struct Exits<V> {
    pub values: Vec<V>,
    /// For each value, its key for the army that can reach it.
    pub keys: Vec<Key>,
    pub by_army: Vec<ArmyExits>,
}

impl<V> Exits<V> {
    pub fn bytes(&self) -> usize {
        let lists = self.by_army.iter().flat_map(|army| army.single.iter().chain(&army.double));
        let exits: usize = lists.map(|list| size_of_val(&list[..])).sum();
        exits + 2 * size_of_val(&self.values[..]) + size_of_val(&self.keys[..])
    }
}

/// A phase as one army meets it within a turn: the one that is being solved, or one that a move leads to.
struct Stage {
    army: usize,
    /// The scores, the kings taken and the mover.
    setup: Setup,
    pieces: ArrayVec<Piece, MOST_PIECES>,
    values: Values,
    /// The key of each node whose value has been needed.
    keys: Vec<Key>,
    doors: Vec<Door>,
}

/// What it is worth to end the turn in a stage.
enum Values {
    Unknown,
    Table(Arc<dyn Table>, Seating),
    GameOver { wins: [f32; 4] },
}

/// All that decides where a move leads. `to` is given for a pawn.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Progress {
    mover: u8,
    victim: Option<u8>,
    to: Option<Square>,
    is_triumph: bool,
}

struct Door {
    progress: Progress,
    stage: usize,
    /// For each piece of that stage, which of this one's it was.
    origins: [u8; MOST_PIECES],
}

#[derive(Clone, Copy)]
struct Step {
    mover: u8,
    die: Die,
    to: Square,
    progress: Option<Progress>,
}

/// Four officers have 34 moves at most, and four pawns 12.
type Steps = ArrayVec<Step, 46>;

/// Goes through the nodes. It can be broken off, and go on later.
pub struct Scan<V: Value> {
    start: Position,
    seating: Seating,
    layout: Arc<Layout>,
    tastes: Vec<V::Taste>,
    /// The first are those of the phase itself, one for each army.
    stages: Vec<Stage>,
    /// The nodes that are done, times the armies.
    done: usize,
    pub exits: Exits<V>,
}

impl<V: Value> Scan<V> {
    pub fn new(start: &Position, address: &Address, layout: Arc<Layout>) -> Self {
        let seating = address.seating.clone();
        let armies = 0..seating.armies.len();
        let stage = |army| Stage {
            army,
            setup: Setup { seat: seating.armies[army], quiet_turns: 0, ..start.setup() },
            pieces: address.pieces.clone(),
            values: Values::Unknown,
            keys: Vec::new(),
            doors: Vec::new(),
        };
        let by_army = armies.clone().map(|_| ArmyExits::default()).collect();
        Self {
            start: *start,
            layout,
            tastes: armies.clone().map(|army| V::taste(&seating, army)).collect(),
            stages: armies.map(stage).collect(),
            seating,
            done: 0,
            exits: Exits { values: Vec::new(), keys: Vec::new(), by_army },
        }
    }

    pub fn finish(&mut self, tables: Tables<'_>, stop: Stop<'_>) -> Result<(), Halt> {
        let armies = self.tastes.len();
        for node in self.done / armies..self.layout.size() {
            if let Some(squares) = self.layout.squares(node) {
                for army in self.done % armies..armies {
                    self.add_exits(army, node, &squares, tables)?;
                    self.done += 1;
                }
            }
            self.done = (node + 1) * armies;
            // No node adds as many values as are left here.
            if self.layout.size() + self.exits.values.len() > (1 << SLOT_BITS) - (1 << 14) {
                return Err(Halt::Unsolved(Unsolved::TooLarge));
            }
            if node % 512 == 511 && stop() {
                return Err(Halt::Unsolved(Unsolved::Stopped));
            }
        }
        Ok(())
    }

    fn add_exits(
        &mut self,
        army: usize,
        node: usize,
        squares: &Squares,
        tables: Tables<'_>,
    ) -> Result<(), Halt> {
        let mut firsts = Steps::new();
        self.stages[army].list(&mut firsts, squares, false);
        if firsts.is_empty() {
            return Ok(());
        }
        let mut single = [NO_KEY; 4];
        let mut double = [NO_KEY; Roll::COUNT];
        let mut seconds = Steps::new();
        for &first in &firsts {
            let (stage, squares) = self.make(army, squares, first, tables)?;
            let alone = self.key(stage, &squares);
            single[first.die as usize] = better(alone, single[first.die as usize]);
            if self.start.rules().moves_per_turn == 1 {
                continue;
            }
            self.stages[stage].list(&mut seconds, &squares, true);
            for &second in &seconds {
                let (stage, squares) = self.make(stage, &squares, second, tables)?;
                let both = self.key(stage, &squares);
                let best = &mut double[Roll::new(first.die, second.die).index()];
                *best = if both > alone { better(both, *best) } else { *best };
            }
        }
        let ArmyExits { single: singles, double: doubles } = &mut self.exits.by_army[army];
        for (list, key) in singles.iter_mut().chain(doubles).zip(single.into_iter().chain(double)) {
            if key != NO_KEY {
                list.push(Exit { node: node as u32, slot: slot(key) as u32 });
            }
        }
        Ok(())
    }

    /// The stage and the squares after a move.
    #[inline(always)]
    fn make(
        &mut self,
        stage: usize,
        squares: &Squares,
        step: Step,
        tables: Tables<'_>,
    ) -> Result<(usize, Squares), Halt> {
        let mut moved = *squares;
        moved[usize::from(step.mover)] = step.to;
        let Some(progress) = step.progress else { return Ok((stage, moved)) };
        let known = self.stages[stage].doors.iter().position(|door| door.progress == progress);
        let index = match known {
            Some(index) => index,
            None => self.open(stage, squares, step, progress, tables)?,
        };
        let door = &self.stages[stage].doors[index];
        Ok((door.stage, door.origins.map(|origin| moved[usize::from(origin) % MOST_PIECES])))
    }

    /// Plays a move by the rules, and adds its door to the stage.
    #[cold]
    fn open(
        &mut self,
        stage: usize,
        squares: &Squares,
        step: Step,
        progress: Progress,
        tables: Tables<'_>,
    ) -> Result<usize, Halt> {
        let Stage { army, setup, ref pieces, .. } = self.stages[stage];
        let mut board = Board::EMPTY;
        pieces.iter().zip(squares).for_each(|(&piece, &square)| board.put(square, piece));
        let before = Setup { board, ..setup }.validate(self.start.variant());
        let before = before.expect("moving officers keeps a position legal");
        let after = before
            .after(Turn::single(Move { from: squares[usize::from(step.mover)], to: step.to }));

        let mut origins = [0; MOST_PIECES];
        let (pieces, values, size) = if after.is_over() {
            (ArrayVec::new(), Values::GameOver { wins: after.win_shares() }, 1)
        } else {
            let plays_to_win = self.seating.plays_to_win;
            let next = Address::of(&after, plays_to_win);
            let table =
                tables(&next.phase).ok_or_else(|| Halt::Needs(after.into(), plays_to_win))?;
            for (origin, &square) in origins.iter_mut().zip(&next.squares) {
                let stayed = squares.iter().position(|&old| old == square && square != step.to);
                *origin = stayed.map_or(step.mover, |index| index as u8);
            }
            let size = table.layout().size();
            (next.pieces, Values::Table(table, next.seating), size)
        };
        let setup = Setup { seat: setup.seat, ..after.setup() };
        let keys = vec![NO_KEY; size];
        let door = Door { progress, stage: self.stages.len(), origins };
        self.stages.push(Stage { army, setup, pieces, values, keys, doors: Vec::new() });
        self.stages[stage].doors.push(door);
        Ok(self.stages[stage].doors.len() - 1)
    }

    /// The key for ending the turn here. Its value gets a slot when it is first asked for.
    #[inline(always)]
    fn key(&mut self, stage: usize, squares: &Squares) -> Key {
        let node = match &self.stages[stage].values {
            Values::Table(table, _) => table.layout().node(squares),
            _ => 0,
        };
        if self.stages[stage].keys[node] == NO_KEY {
            self.add_value(stage, node);
        }
        self.stages[stage].keys[node]
    }

    fn add_value(&mut self, stage: usize, node: usize) {
        let stage = &mut self.stages[stage];
        let later = match &stage.values {
            Values::Table(table, seating) => table.prospect(node, seating),
            &Values::GameOver { wins } => Prospect { wins, ..Prospect::default() },
            Values::Unknown => unreachable!("no exit ends in its own phase"),
        };
        let scored = |seat: usize| f32::from(stage.setup.points[seat] - self.seating.points[seat]);
        let gains = from_fn(|seat| scored(seat) + later.gains[seat]);
        let value = V::of(&Prospect { gains, ..later }, &self.seating);
        let slot = self.layout.size() + self.exits.values.len();
        stage.keys[node] = key(value.liking(&self.tastes[stage.army]), slot);
        self.exits.values.push(value);
        self.exits.keys.push(stage.keys[node]);
    }
}

impl Stage {
    /// Lists the mover's moves that make progress, and perhaps the quiet ones too.
    #[inline(always)]
    fn list(&self, steps: &mut Steps, squares: &Squares, lists_quiet: bool) {
        let mut occupied = Bitboard::EMPTY;
        let mut own = Bitboard::EMPTY;
        for (piece, &square) in self.pieces.iter().zip(squares) {
            occupied |= Bitboard::of(square);
            own |= Bitboard(u64::from(piece.seat() == self.setup.seat) << square.index());
        }
        steps.clear();
        for (mover, &piece) in self.pieces.iter().enumerate() {
            if piece.seat() != self.setup.seat {
                continue;
            }
            let is_pawn = piece.kind() == Kind::Pawn;
            let may_triumph = may_triumph(&self.pieces, piece);
            let wanted = if lists_quiet || is_pawn || may_triumph { !own } else { occupied };
            for to in attacks::targets(piece, squares[mover], occupied, own) & wanted {
                let victim = occupied.contains(to).then(|| squares.iter().position(|&at| at == to));
                let victim = victim.flatten().map(|victim| victim as u8);
                let is_triumph = may_triumph && {
                    let mut moved = *squares;
                    moved[mover] = to;
                    is_triumph(&self.pieces, &moved)
                };
                let progress = (victim.is_some() || is_pawn || is_triumph).then(|| Progress {
                    mover: mover as u8,
                    victim,
                    to: is_pawn.then_some(to),
                    is_triumph,
                });
                if lists_quiet || progress.is_some() {
                    steps.push(Step {
                        mover: mover as u8,
                        die: Die::moving(piece.kind()),
                        to,
                        progress,
                    });
                }
            }
        }
    }
}
