//! What `d` and `help` print for people. No line of it starts with a word of the protocol.

use crate::game::{Dice, Position, Seat, Square, Variant};
use crate::notation::Fen4;

pub const HELP: &str = "\
Setting up:
  > position startpos [moves TURN...]   the start, and the turns played since; clears the dice
  > position fen FEN [moves TURN...]    the same from any position
  > roll 3 5                            set the dice: 2 boat, 3 horse, 4 elephant, 5 pawn or king
  > roll                                throw the dice
  > play TURN                           play a turn, such as b1c3, a2a3b1c3, pass or resign
  > play best                           play the last bestmove
  > undo, undo N                        take back one turn, or N
> ucinewgame                          go back to the start
Thinking:
  > go                                  think for a second, after a throw if no dice are set
  > go depth N, nodes N or movetime MS  think up to a limit; add searchmoves TURN... to narrow it
  > go rtime MS rinc MS [movestogo N]   think on a clock; b, y and g for the other seats
  > go infinite                         think until stop
  > go perft N                          count the lines of N turns
  > stop                                stop thinking, and answer
Asking:
  > d, fen, status                      the board; the position as text; the score and the result
  > record                              the game so far, as a record on one line
> legal                               every legal turn for the dice
  > preview TURN                        what each move of a turn would do
  > eval                                the forecast of the final points, without a search
The engine:
  > uci                                 list the options
  > setoption name NAME value VALUE     set one, as in: setoption name Skill Level value 5
  > isready, debug on, debug off, quit  as in UCI
The manual is protocol.md.";

fn rank(position: &Position, rank: u8) -> String {
    let piece = |file| position.board().at(Square::new(file, rank));
    let squares = (0..8).map(|file| piece(file).map_or(". ".to_owned(), |piece| piece.to_string()));
    format!("{}  {}", rank + 1, squares.collect::<Vec<_>>().join(" ").trim_end())
}

fn state(position: &Position, dice: Option<Dice>) -> String {
    let mover = position.seat().name();
    match (position.ending(), dice.map(Dice::faces)) {
        (Some(ending), _) => {
            let winners: Vec<_> = position.winners().map(Seat::name).collect();
            format!("Game over by {ending}, won by {}", winners.join(" and "))
        }
        (None, Some([first, second])) => format!("{mover} to move with {first} and {second}"),
        (None, None) if position.rules().has_dice() => format!("{mover} to throw"),
        (None, None) => format!("{mover} to move"),
    }
}

pub fn diagram(position: &Position, dice: Option<Dice>) -> impl Iterator<Item = String> {
    let scores = Seat::ALL.into_iter().zip(position.points());
    let scores: Vec<_> = scores.map(|(seat, points)| format!("{} {points}", seat.name())).collect();
    let out: Vec<_> = position.out().iter().map(Seat::name).collect();
    let out = (!out.is_empty()).then(|| format!("Out, with dead pieces: {}", out.join(", ")));
    let fen4 = (position.variant() == Variant::Modern).then(|| format!("FEN4: {}", Fen4(position)));
    (0..8)
        .rev()
        .map(|index| rank(position, index))
        .chain([
            "   a  b  c  d  e  f  g  h".to_owned(),
            state(position, dice),
            format!("Points: {}", scores.join(", ")),
            format!("Position: {position}"),
        ])
        .chain(out)
        .chain(fen4)
}
