//! Which hunts are tried, and what they prove of a position's turns.

use super::hunt::{Hunt, Terms};
use super::spare::Spare;
use super::{Sides, dead_kings};
use crate::endgame::{Solution, Stop};
use crate::eval::Forecast;
use crate::game::{Bitboard, Ending, History, Kind, Piece, Position, Roll, Square, Turn};

/// So many of the hunter's pieces are tried as the king's helper.
const MOST_HELPERS: usize = 3;
/// The rule of no progress allows no longer hunt.
const MOST_MOVES: usize = 50;

/// The ways to win, the best first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    /// The king is taken, and scores nothing.
    Clean,
    /// It may score, but too little to change the hunter's place.
    Costly,
    /// Dead pieces are in the way, so one of them is taken first. That is no proof yet.
    Clearing,
}

/// Keeps the hunts of the last position, since they serve until a dead piece is taken.
#[derive(Default)]
pub struct Hunter {
    hunts: Vec<Hunt>,
}

/// The hunter has moved, so many turns after the one that is judged.
struct Goal {
    turn: usize,
    position: Position,
    delay: usize,
}

impl Hunter {
    /// The solution after each turn that wins for the hunter. Unless it `wants_all`, the hunter's search
    /// ends with the quickest.
    pub fn hunt(
        &mut self,
        (position, history): (&Position, &History),
        turns: &[Turn],
        wants_all: bool,
        most_bytes: usize,
        stop: Stop<'_>,
    ) -> Vec<Option<Solution>> {
        let mut solutions = vec![None; turns.len()];
        let Some(sides) = Sides::of(position) else { return solutions };
        let goals = goals(sides, (position, history), turns);
        let has_repeats = history.including(position).has_repeats();
        let wants_all = wants_all || position.seat() == sides.prey;
        // The last is quick, and is what is left if the time does not last for the others.
        let plans = [Plan::Clearing, Plan::Clean, Plan::Costly];
        let terms = plans.map(|plan| plan.terms(sides, position));
        self.hunts.retain(|hunt| terms.iter().flatten().any(|terms| *terms == hunt.terms));
        let mut is_proven = vec![false; turns.len()];
        for (plan, terms) in plans.into_iter().zip(terms) {
            if if wants_all { !is_proven.contains(&false) } else { is_proven.contains(&true) } {
                break;
            }
            if position.seat() == sides.prey && plan.leaves_hope(sides, position) {
                continue;
            }
            let lengths = self.lengths(terms, &goals, (turns.len(), wants_all), most_bytes, stop);
            for (index, length) in lengths.into_iter().enumerate() {
                let Some(length) = length.filter(|_| !is_proven[index]) else { continue };
                let next = position.after(turns[index]);
                is_proven[index] = plan != Plan::Clearing;
                solutions[index] = Some(Solution {
                    forecast: plan.forecast(sides, &next),
                    turns: (2 * MOST_MOVES * plan as usize + length) as u16,
                    is_exact: plan == Plan::Clean && !has_repeats,
                });
            }
        }
        solutions
    }

    /// For each turn, how many more it takes to win by one of these terms.
    fn lengths(
        &mut self,
        terms: Vec<Terms>,
        goals: &[Goal],
        (turns, wants_all): (usize, bool),
        most_bytes: usize,
        stop: Stop<'_>,
    ) -> Vec<Option<usize>> {
        let may_work = |hunts: &[Hunt]| {
            !stop() && hunts.iter().map(Hunt::bytes).sum::<usize>() + (1 << 19) < most_bytes
        };
        let mut chosen = Vec::new();
        for terms in terms {
            let known = self.hunts.iter().position(|hunt| hunt.terms == terms);
            if known.is_none() && may_work(&self.hunts) {
                chosen.push(self.hunts.len());
                self.hunts.push(Hunt::new(terms));
            }
            chosen.extend(known);
        }
        let mut lengths = vec![None; turns];
        for moves in 0..MOST_MOVES {
            for &index in &chosen {
                let hunt = &self.hunts[index];
                if hunt.depth() < moves && !hunt.is_finished() && may_work(&self.hunts) {
                    self.hunts[index].deepen();
                }
                let hunt = &self.hunts[index];
                for Goal { turn, position, delay } in goals {
                    if lengths[*turn].is_none() && is_won(hunt, position, moves) {
                        lengths[*turn] = Some(delay + 2 * moves);
                    }
                }
            }
            let is_known = |goal: &Goal| lengths[goal.turn].is_some();
            let is_enough =
                if wants_all { goals.iter().all(is_known) } else { goals.iter().any(is_known) };
            if is_enough || chosen.iter().all(|&index| self.hunts[index].depth() < moves) {
                break;
            }
        }
        lengths
    }
}

/// Whether the mover hunts a bare king, and this result is as good for it as taking the king, but for the dead
/// kings' points. It can wish for no more.
pub fn is_won_hunt(position: &Position, result: &Forecast) -> bool {
    let sides = Sides::of(position).filter(|sides| sides.hunter == position.seat());
    sides.is_some_and(|sides| {
        let hunter = sides.hunter.index();
        let won = sides.won(position);
        let least = won.points()[hunter].saturating_sub(position.dead_king_points());
        result.places[hunter] == won.places()[hunter] && result.points[hunter] >= f32::from(least)
    })
}

fn is_won(hunt: &Hunt, position: &Position, moves: usize) -> bool {
    if position.is_over() {
        return true;
    }
    let king = position.board().army(position.seat()).first();
    let found = hunt.placing(position).zip(king);
    2 * moves <= position.quiet_turns_left().into()
        && found.is_some_and(|(placing, king)| hunt.is_lost(placing, king, moves))
}

/// The positions after the hunter's next move, but for those in which a draw is made or can be.
fn goals(sides: Sides, (position, history): (&Position, &History), turns: &[Turn]) -> Vec<Goal> {
    let after = |position: &Position, history: &History, turn| {
        let mut history = history.clone();
        (history.advance(position, position.after(turn)), history)
    };
    let has_repeats = history.including(position).has_repeats();
    let avoids_draws = |position: &Position, history: &History| {
        let draws =
            |&turn: &Turn| after(position, history, turn).0.ending() == Some(Ending::Repetition);
        position.ending().is_none_or(|ending| ending == Ending::LastKing)
            && !(has_repeats && position.legal_turns(Roll::FREE).iter().any(draws))
    };
    let mut goals = Vec::new();
    for (index, &turn) in turns.iter().enumerate() {
        let (next, history) = after(position, history, turn);
        let prey = sides.prey.index();
        if next.is_over() || next.points()[prey] > position.points()[prey] {
            continue;
        }
        let (moved, delay) = match position.seat() == sides.hunter {
            true => (vec![(next, history)], 0),
            false => {
                let replies = next.legal_turns(Roll::FREE).into_iter();
                (replies.map(|reply| after(&next, &history, reply)).collect(), 1)
            }
        };
        let sound = moved.into_iter().filter(|(position, history)| avoids_draws(position, history));
        goals.extend(sound.map(|(position, _)| Goal { turn: index, position, delay }));
    }
    goals
}

impl Plan {
    fn spare(self, sides: Sides, position: &Position) -> Spare {
        if self == Self::Clean { Spare::default() } else { Spare::of(sides, position) }
    }

    /// Whether the bare king may yet gain a place, so that its own turns are not all alike.
    fn leaves_hope(self, sides: Sides, position: &Position) -> bool {
        let taken = self.spare(sides, position).taken(sides, position);
        taken.place(sides.prey) < sides.won(position).places()[sides.prey.index()]
    }

    /// The hunt does not tell whether the bare king gets what is spared, so that counts as an even chance.
    fn forecast(self, sides: Sides, position: &Position) -> Forecast {
        let taken = self.spare(sides, position).taken(sides, position);
        Forecast::settled(&sides.won(position)).plus(1.0, &taken).times(0.5)
    }

    /// Those of each pair of movers that is worth a try.
    fn terms(self, sides: Sides, position: &Position) -> Vec<Terms> {
        let board = position.board();
        let army = Vec::from_iter(board.iter().filter(|(_, piece)| piece.seat() == sides.hunter));
        let spare = self.spare(sides, position);
        let dead = board.occupied() & !position.living();
        let barred = if spare.kings > 0 { Bitboard::EMPTY } else { dead_kings(position) };
        let goals = match self {
            Self::Clearing if dead.is_empty() || !board.has(sides.hunter, Kind::Rook) => {
                return vec![];
            }
            Self::Clearing if barred.is_empty() => dead,
            Self::Clearing => barred,
            _ => Bitboard::EMPTY,
        };

        let of_kind = |wanted: &dyn Fn(Kind) -> bool| {
            let fitting = army.iter().filter(|(_, piece)| wanted(piece.kind()));
            Vec::from_iter(fitting.copied().take(MOST_HELPERS))
        };
        let king = of_kind(&|kind| kind == Kind::King)[0];
        let boats = of_kind(&|kind| kind == Kind::Rook);
        let helpers =
            if boats.is_empty() { of_kind(&|kind| kind != Kind::King) } else { boats.clone() };
        let mut pairs = Vec::from_iter(helpers.into_iter().map(|helper| [king, helper]));
        for (index, &boat) in boats.iter().enumerate().filter(|_| self != Self::Clearing) {
            pairs.extend(boats[..index].iter().map(|&other| [other, boat]));
        }
        let terms = |pair: [(Square, Piece); 2]| Terms {
            movers: pair.map(|(_, piece)| piece),
            path: match pair[1] {
                (square, pawn) if pawn.kind() == Kind::Pawn => Terms::path_of(pawn, square),
                _ => Bitboard::EMPTY,
            },
            standing: army.iter().copied().filter(|piece| !pair.contains(piece)).collect(),
            dead,
            barred,
            is_spare: spare.kinds,
            goals,
        };
        pairs.into_iter().map(terms).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;
    use crate::notation::parse_fen;

    /// Red needs one of the two dead kings to pass Yellow's 15 points.
    #[test]
    fn a_hunt_is_won_if_taking_one_dead_king_makes_the_other_spare() {
        let position = |fen| parse_fen(fen, Variant::Modern).unwrap();
        let root = position("yK6gK/8/8/4bK3/8/8/8/rR1rK5 r 10,0,15,0 y,g");
        let next = position("rR6gK/8/8/4bK3/8/8/8/2rK5 b 13,0,15,0 y,g");
        let sides = Sides::of(&root).unwrap();
        assert_eq!([&root, &next].map(|it| Spare::of(sides, it).kings), [0, 1]);
        assert!(is_won_hunt(&root, &Plan::Costly.forecast(sides, &next)));
        assert!(!is_won_hunt(&root, &Forecast::settled(&next)));
    }
}
