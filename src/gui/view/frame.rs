//! What is on the board at one place in a game.

use std::cmp::Reverse;

use serde::Serialize;

use super::moves::{Pieces, StepView, moves_of, pieces, step, steps_of};
use super::story::{Event, ending, events, exit, told};
use super::text::{Edges, Text, faces, letter};
use crate::game::{
    Bitboard, Board, Die, Family, Kind, PartialTurn, Piece, Position, Roll, Seat, Square, Variant,
};
use crate::gui::comment::Comment;
use crate::gui::cursor::Cursor;
use crate::gui::state::State;
use crate::gui::tree::{NodeId, ROOT};
use crate::notation::Fen4;
use crate::render::{Names, Symbol};

/// The page counts down this many turns to an ending by no progress.
const QUIET_WARNING: u8 = 40;
/// A person who has had to pass again and again is shown no more turns than this.
const MOST_RECENT: usize = 16;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    node: NodeId,
    ply: usize,
    comment: String,
    /// Those of the recent turns, and of the move made.
    events: Vec<Event>,
    edges: Edges,
    fen: Text<Position>,
    fen4: Option<String>,
    seat: Text<Seat>,
    pieces: Pieces,
    standings: [SeatView; 4],
    waiting: Vec<Waiting>,
    dice: Vec<DieView>,
    recent: Vec<Recent>,
    made: Vec<StepView>,
    moves: Vec<StepView>,
    may_end: bool,
    /// What the button for resigning says, if a person may.
    resignation: Option<&'static str>,
    quiet_left: Option<u8>,
    outcome: Option<OutcomeView>,
}

#[derive(Serialize)]
struct SeatView {
    seat: Text<Seat>,
    points: u16,
    captured: Vec<Text<Symbol>>,
    /// Empty where the three kings do not count.
    kings: Vec<KingTaken>,
    place: Option<f32>,
    out: bool,
    /// The milliseconds that it had left after its last turn, if the record says.
    clock: Option<u64>,
}

#[derive(Serialize)]
struct KingTaken {
    seat: Text<Seat>,
    taken: bool,
}

#[derive(Serialize)]
struct Waiting {
    square: Text<Square>,
    kind: String,
}

#[derive(Serialize)]
struct DieView {
    face: u8,
    used: bool,
    usable: bool,
}

#[derive(Serialize)]
struct Recent {
    ply: usize,
    seat: Text<Seat>,
    dice: Vec<u8>,
    steps: Vec<StepView>,
    exit: Option<&'static str>,
}

#[derive(Serialize)]
struct OutcomeView {
    winners: Vec<Text<Seat>>,
    headline: String,
    reason: String,
}

impl Frame {
    /// It offers moves only if a person decides the turn.
    pub fn new(state: &State, names: &Names) -> Self {
        let cursor = state.shown();
        let tree = &state.tree;
        let recent = recent(state);
        let position = &cursor.position;
        let made = cursor.made();
        let events = told(state, &recent, names).into_iter().chain(events(position, made, names));
        let now = cursor.partial().unwrap_or_else(|| position.begin(Roll::FREE));
        let open = cursor.partial().filter(|_| state.awaits_person());
        let mut moves = Vec::new();
        if let Some(open) = open {
            open.for_each_move(|next| moves.extend(step(&mut { open }, next)));
        }
        let quiet_left = position.quiet_turns_left();
        Self {
            node: cursor.node,
            ply: tree[cursor.node].ply,
            comment: Comment::of(&tree[cursor.node]).words,
            edges: Edges::of(position.variant()),
            events: events.collect(),
            fen: Text(*position),
            fen4: (position.variant() == Variant::Modern).then(|| Fen4(position).to_string()),
            seat: Text(position.seat()),
            pieces: pieces(now.board()),
            standings: Seat::ALL.map(|seat| standing(state, &now, seat)),
            waiting: waiting(now.board()),
            dice: dice(cursor, &now),
            recent: recent.iter().map(|&node| Recent::new(state, node)).collect(),
            made: steps_of(position, made),
            moves,
            may_end: open.is_some_and(|open| open.check_end().is_ok()),
            resignation: (open.is_some() && position.rules().allows_resigning())
                .then(|| if position.claim().is_some() { "Claim the win" } else { "Resign" }),
            quiet_left: (quiet_left <= QUIET_WARNING && !cursor.is_over()).then_some(quiet_left),
            outcome: outcome(state, names),
        }
    }

    /// The same with nothing to do in it.
    pub fn still(self) -> Self {
        Self { moves: Vec::new(), may_end: false, resignation: None, ..self }
    }
}

fn standing(state: &State, now: &PartialTurn, seat: Seat) -> SeatView {
    let (cursor, tree) = (state.shown(), &state.tree);
    let took = |&node: &NodeId| {
        tree[node].position.board().occupied().len() < tree.before(node).board().occupied().len()
    };
    let played = tree
        .ancestors(cursor.node)
        .filter(took)
        .map(|node| (tree.before(node), tree[node].played.turn));
    let turns = played.chain([(&cursor.position, now.turn())]).filter(|(at, _)| at.seat() == seat);
    let moves = turns.flat_map(|(at, turn)| moves_of(at, turn));
    let mut captured: Vec<_> = moves.flat_map(|made| made.captures).map(|it| it.piece).collect();
    captured.sort_by_key(|Text(Symbol(piece))| (Reverse(piece.kind()), piece.seat()));
    let kings = [1, 2, 3].map(|steps| {
        let victim = seat.plus(steps);
        let just_now = captured.contains(&Text(Symbol(Piece::new(victim, Kind::King))));
        let taken = just_now || cursor.position.kings_taken().contains(seat, victim);
        KingTaken { seat: Text(victim), taken }
    });
    let (position, points) = (&cursor.position, now.points()[seat.index()]);
    let out = now.board().army(seat).is_empty() || position.out().contains(seat);
    let kings = if position.rules().family == Family::Historic { kings.into() } else { Vec::new() };
    let place = position.rules().counts_places.then(|| position.places()[seat.index()]);
    let is_own = |&node: &NodeId| node != ROOT && tree.before(node).seat() == seat;
    let last = tree.ancestors(cursor.node).find(is_own);
    let clock = last.and_then(|node| Comment::of(&tree[node]).clock);
    SeatView { seat: Text(seat), points, captured, kings, place, out, clock }
}

fn waiting(board: &Board) -> Vec<Waiting> {
    let of_seat = |seat| {
        let pawns = board.pieces(seat, Kind::Pawn) & Bitboard::far_edge(seat);
        pawns.into_iter().map(move |square| Waiting {
            square: Text(square),
            kind: letter(Board::promotion(seat, square)),
        })
    };
    Seat::ALL.into_iter().flat_map(of_seat).collect()
}

fn dice(cursor: &Cursor, now: &PartialTurn) -> Vec<DieView> {
    let Some(dice) = cursor.dice else { return Vec::new() };
    let (faces, unused) = (dice.faces(), now.unused(dice));
    // Of two like dice, the first is used first.
    let spent = (unused.len() < 2).then(|| usize::from(unused.first() != Some(&faces[1])));
    let view = |(index, face)| {
        let used = spent == Some(index);
        let moves = now.board().count_moves(cursor.position.seat(), Die::showing(face).kinds());
        DieView { face, used, usable: !used && moves > 0 }
    };
    faces.into_iter().enumerate().map(view).collect()
}

/// The turns since the seat to move last had one; at the end of a game, only the last. In play they go back to
/// the last choice of the person who is to move or waits, so that a forced pass wipes nothing.
fn recent(state: &State) -> Vec<NodeId> {
    let (cursor, tree) = (state.shown(), &state.tree);
    let (seat, mover) = (cursor.position.seat(), |node| tree.before(node).seat());
    let back = || tree.ancestors(cursor.node).take_while(|&node| node != ROOT).take(MOST_RECENT);
    let is_watched = |node| match state.seating.is_person(seat) {
        true => mover(node) == seat,
        false => state.seating.is_person(mover(node)) && cursor.position.is_playing(mover(node)),
    };
    let usual = back().take(Seat::ALL.len() - 1).take_while(|&node| mover(node) != seat).count();
    let unseen = back().position(|node| is_watched(node) && state.had_choice(node));
    let count = match unseen.filter(|_| state.places.cursor.is_none()) {
        _ if cursor.is_over() => 1,
        unseen => usual.max(unseen.unwrap_or(0)),
    };
    Vec::from_iter(back().take(count)).into_iter().rev().collect()
}

impl Recent {
    fn new(State { tree, .. }: &State, node: NodeId) -> Self {
        let (before, played) = (tree.before(node), tree[node].played);
        Self {
            ply: tree[node].ply - 1,
            seat: Text(before.seat()),
            dice: faces(played.dice),
            steps: steps_of(before, played.turn),
            exit: exit(&tree[node]),
        }
    }
}

fn outcome(state: &State, names: &Names) -> Option<OutcomeView> {
    let position = &state.shown().position;
    let Some((headline, reason)) = ending(position, names) else {
        let forfeit = state.forfeit().filter(|_| state.shown().is_forfeited)?;
        let reason = format!("{} forfeited: {}.", names.of(forfeit.seat), forfeit.cause);
        return Some(OutcomeView {
            winners: Vec::new(),
            headline: "The game is over".into(),
            reason,
        });
    };
    Some(OutcomeView { winners: position.winners().map(Text).collect(), headline, reason })
}
