//! What is on the board at one place in a game.

use std::cmp::Reverse;

use serde::Serialize;

use super::moves::{Pieces, StepView, moves_of, pieces, step, steps_of};
use super::text::{Text, faces, letter};
use crate::game::{
    Board, Die, Ending, Family, Kind, PartialTurn, Piece, Position, Roll, Seat, Square, Turn,
    Variant,
};
use crate::gui::cursor::Cursor;
use crate::notation::Fen4;
use crate::render::Symbol;

/// The page counts down this many turns to an ending by no progress.
const QUIET_WARNING: u8 = 40;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    ply: usize,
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
    resigns: bool,
}

#[derive(Serialize)]
struct OutcomeView {
    winners: Vec<Text<Seat>>,
    reason: String,
}

impl Frame {
    /// It offers moves only if a person `decides` the turn.
    pub fn new(cursor: &Cursor, decides: bool) -> Self {
        let position = cursor.position();
        let made = cursor.first().map_or(Turn::PASS, Turn::single);
        let now = cursor.partial().unwrap_or_else(|| position.begin(Roll::FREE));
        let open = cursor.partial().filter(|_| decides);
        let mut moves = Vec::new();
        if let Some(open) = open {
            open.for_each_move(|next| moves.extend(step(&mut { open }, next)));
        }
        let quiet_left = position.quiet_turns_left();
        Self {
            ply: cursor.ply(),
            fen: Text(*position),
            fen4: (position.variant() == Variant::Modern).then(|| Fen4(position).to_string()),
            seat: Text(position.seat()),
            pieces: pieces(now.board()),
            standings: Seat::ALL.map(|seat| standing(cursor, &now, seat)),
            waiting: waiting(now.board()),
            dice: dice(cursor, &now),
            recent: recent(cursor),
            made: steps_of(position, made),
            moves,
            may_end: open.is_some_and(|open| open.check_end().is_ok()),
            resignation: (open.is_some() && position.rules().allows_resigning())
                .then(|| if position.claim().is_some() { "Claim the win" } else { "Resign" }),
            quiet_left: (quiet_left <= QUIET_WARNING && !cursor.is_over()).then_some(quiet_left),
            outcome: outcome(cursor),
        }
    }
}

fn standing(cursor: &Cursor, now: &PartialTurn, seat: Seat) -> SeatView {
    let played = cursor.record().game.replay().take(cursor.ply()).map(|(at, it)| (at, it.turn));
    let turns =
        played.chain([(*cursor.position(), now.turn())]).filter(|(at, _)| at.seat() == seat);
    let moves = turns.flat_map(|(at, turn)| moves_of(&at, turn));
    let mut captured: Vec<_> = moves.flat_map(|made| made.captures).map(|it| it.piece).collect();
    captured.sort_by_key(|Text(Symbol(piece))| (Reverse(piece.kind()), piece.seat()));
    let kings = [1, 2, 3].map(|steps| {
        let victim = seat.plus(steps);
        let just_now = captured.contains(&Text(Symbol(Piece::new(victim, Kind::King))));
        let taken = just_now || cursor.position().kings_taken().contains(seat, victim);
        KingTaken { seat: Text(victim), taken }
    });
    let (position, points) = (cursor.position(), now.points()[seat.index()]);
    let out = now.board().army(seat).is_empty() || position.out().contains(seat);
    let kings = if position.rules().family == Family::Historic { kings.into() } else { Vec::new() };
    let place = position.rules().counts_places.then(|| position.places()[seat.index()]);
    SeatView { seat: Text(seat), points, captured, kings, place, out }
}

fn waiting(board: &Board) -> Vec<Waiting> {
    let of_seat = |seat| {
        let pawns = board.pieces(seat, Kind::Pawn) & Board::far_edge(seat);
        pawns.into_iter().map(move |square| Waiting {
            square: Text(square),
            kind: letter(Board::promotion(seat, square)),
        })
    };
    Seat::ALL.into_iter().flat_map(of_seat).collect()
}

fn dice(cursor: &Cursor, now: &PartialTurn) -> Vec<DieView> {
    let Some(dice) = cursor.dice() else { return Vec::new() };
    let (faces, unused) = (dice.faces(), now.unused(dice));
    // Of two like dice, the first is used first.
    let spent = (unused.len() < 2).then(|| usize::from(unused.first() != Some(&faces[1])));
    let view = |(index, face)| {
        let used = spent == Some(index);
        let moves = now.board().count_moves(cursor.position().seat(), Die::showing(face).kinds());
        DieView { face, used, usable: !used && moves > 0 }
    };
    faces.into_iter().enumerate().map(view).collect()
}

/// The turns since the seat to move last had one; at the end of a game, only the last.
fn recent(cursor: &Cursor) -> Vec<Recent> {
    let most = if cursor.is_over() { 1 } else { Seat::ALL.len() - 1 };
    let played = cursor.record().game.replay().enumerate().take(cursor.ply());
    let mut recent = Vec::new();
    for (ply, (position, played)) in played.skip(cursor.ply().saturating_sub(most)) {
        if position.seat() == cursor.position().seat() && !cursor.is_over() {
            recent.clear();
        } else {
            let (seat, steps) = (Text(position.seat()), steps_of(&position, played.turn));
            recent.push(Recent {
                ply,
                seat,
                dice: faces(played.dice),
                steps,
                resigns: played.turn == Turn::RESIGN,
            });
        }
    }
    recent
}

fn outcome(cursor: &Cursor) -> Option<OutcomeView> {
    let position = cursor.position();
    let Some(ending) = position.ending() else {
        let forfeit = cursor.record().forfeit.as_ref().filter(|_| cursor.is_at_end())?;
        let reason = format!("{} forfeited: {}.", forfeit.seat.name(), forfeit.cause);
        return Some(OutcomeView { winners: Vec::new(), reason });
    };
    let reason = match ending {
        Ending::ThreeKings => {
            let captor = Seat::ALL.into_iter().find(|&seat| position.holds_three_kings(seat));
            format!("{} has taken all three kings.", captor?.name())
        }
        Ending::LastArmy => {
            format!("Only {} has pieces left, and the highest score wins.", position.seat().name())
        }
        Ending::NoProgress => {
            format!("{} turns went by with no capture or pawn move.", position.quiet_turns())
        }
        Ending::LastKing => {
            format!(
                "Only {} is left, and takes any dead kings. The highest score wins.",
                position.seat().name()
            )
        }
        Ending::Repetition => "The same position has come up for the third time.".to_owned(),
        Ending::BareKings => "Two kings are left, with nothing more to take.".to_owned(),
    };
    Some(OutcomeView { winners: position.winners().map(Text).collect(), reason })
}
