//! Whether an engine knows the rules. Its turns are checked, and so are its answers to `fen`, `legal`
//! and `go perft`, if it has them.

use std::collections::BTreeMap;

use super::case::{Checked, Problem, quick};
use super::optional::hears_soon;
use super::rule_cases;
use crate::game::{Dice, Game, Played, Position, Rng, Roll, Turn, Variant, perft};
use crate::host::client::{EngineClient, Fault, Question};
use crate::notation::{Quoted, parse_dice, parse_fen};
use crate::protocol::{Answer, Command, Reply};

/// So many games, of up to so many turns, are followed turn by turn.
const GAMES: u64 = 3;
const MOST_TURNS: usize = 150;

/// The queries that an engine answers.
#[derive(Clone, Copy)]
pub struct Queries {
    fen: bool,
    legal: bool,
    perft: bool,
}

impl Queries {
    /// `try_out` gives each probe a process of its own, since a strange command may end an engine.
    pub fn probe(try_out: impl Fn(&dyn Fn(EngineClient) -> Checked) -> Checked) -> Self {
        let answers = |command: Command, wanted: fn(&Reply) -> bool| {
            let probe = |mut engine: EngineClient| {
                engine.send("position startpos\nroll 3 5")?;
                hears_soon(&mut engine, command.clone(), wanted)
            };
            try_out(&probe).is_ok()
        };
        Self {
            fen: answers(Command::Fen, |reply| matches!(reply, Reply::Fen(_))),
            legal: answers(Command::Legal, |reply| matches!(reply, Reply::Legal(_))),
            perft: answers(Command::Perft(1), |reply| matches!(reply, Reply::Nodes(_))),
        }
    }

    /// What the check rests on.
    pub fn names(self) -> String {
        let all =
            [(true, "go"), (self.fen, "fen"), (self.legal, "legal"), (self.perft, "go perft")];
        all.iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>().join(", ")
    }
}

pub fn check(mut engine: EngineClient, variant: Variant, queries: Queries) -> Checked {
    engine.new_game(variant)?;
    let mut exam = Exam { engine, queries, rule: None, sent: String::new() };
    for (rule, game, dice) in rule_cases::of(variant) {
        exam.rule = Some(rule);
        exam.all_turns(&game)?;
        exam.turn(&game, parse_dice(dice, variant).ok())?;
    }
    exam.rule = None;
    for seed in 0..GAMES {
        let (mut rng, mut game) = (Rng::seeded(seed, 0), Game::new(Position::start(variant)));
        while game.turns().len() < MOST_TURNS && !game.position().is_over() {
            let (position, dice) = (*game.position(), rng.throw(variant));
            let turns = position.legal_turns(Roll::of(dice));
            // The greedier of two, so that the game comes to captures and promotions.
            let gain = |turn: &Turn| position.after(*turn).points()[position.seat().index()];
            let turn = std::cmp::max_by_key(
                turns[rng.below(turns.len())],
                turns[rng.below(turns.len())],
                gain,
            );
            exam.list(&Game::new(position), dice)?;
            exam.position(&after(position, turn))?;
            if game.turns().len() % 50 == 40 {
                exam.count(&Game::new(position), dice, 2)?;
            }
            game.play(Played { dice, turn }).expect("the turn is listed");
        }
    }
    Ok(())
}

fn after(position: Position, turn: Turn) -> Game {
    let mut game = Game::new(position);
    game.play(Played { dice: None, turn }).expect("the turn is listed");
    game
}

/// A throw for each roll.
fn throws(position: &Position) -> impl Iterator<Item = Option<Dice>> + use<> {
    position.rules().rolls.iter().map(|(roll, _)| roll.dice())
}

struct Exam {
    engine: EngineClient,
    queries: Queries,
    rule: Option<&'static str>,
    /// The commands of the last question.
    sent: String,
}

impl Exam {
    fn wrong(&self, what: impl std::fmt::Display) -> Problem {
        let rule = self.rule.map_or(String::new(), |rule| format!("where {rule}, "));
        Problem::Rule(format!("{rule}{what}"), self.sent.clone())
    }

    fn note(&mut self, game: &Game, dice: Option<Dice>, command: &Command) {
        let roll = dice.map_or(String::new(), |dice| format!("{}\n", Command::Roll(dice)));
        self.sent = format!("{}\n{roll}{command}", Command::position(game));
    }

    /// The last line of the answer, and the counts before it.
    fn ask(
        &mut self,
        game: &Game,
        dice: Option<Dice>,
        command: Command,
        answer: Answer,
    ) -> Result<(Reply, BTreeMap<Turn, u64>), Problem> {
        self.note(game, dice, &command);
        let mut counts = BTreeMap::new();
        let is_last = |reply: &Reply| {
            matches!(reply, Reply::Fen(_) | Reply::Legal(_) | Reply::Nodes(_) | Reply::None(_))
        };
        let listen = &mut |reply| {
            if let Reply::Count(turn, count) = reply {
                *counts.entry(turn).or_default() += count
            }
        };
        let asked = self
            .engine
            .send(&self.sent)
            .and_then(|()| self.engine.wait_for(answer, is_last, listen));
        Ok((asked.map_err(|failure| self.wrong(format_args!("it {failure}")))?, counts))
    }

    /// Checks all that the engine can tell about a game's last turn and those that may follow.
    fn all_turns(&mut self, game: &Game) -> Checked {
        self.position(game)?;
        let before = game.replay().last().map_or(*game.start(), |(before, _)| before);
        for dice in throws(&before) {
            self.list(game, dice)?;
            self.count(&Game::new(before), dice, 2)?;
        }
        Ok(())
    }

    fn turn(&mut self, game: &Game, dice: Option<Dice>) -> Checked {
        if game.position().is_over() {
            return Ok(());
        }
        let question = Question { game: game.clone(), ..quick(*game.position(), dice) };
        self.note(game, dice, &Command::Go(question.go.clone()));
        self.engine.think(&question, None, &mut drop).map(drop).map_err(|failure| {
            match failure.fault {
                Fault::Illegal(turn, cause) => {
                    self.wrong(format_args!("it plays {turn}, but {cause}"))
                }
                _ => self.wrong(format_args!("it {failure}")),
            }
        })
    }

    fn position(&mut self, game: &Game) -> Checked {
        if !self.queries.fen {
            return Ok(());
        }
        let (end, (reply, _)) = (game.position(), self.ask(game, None, Command::Fen, Answer::Fen)?);
        let Reply::Fen(fen) = reply else { return Err(self.wrong("it refuses the position")) };
        // Once the game is over, it does not matter whose turn it would be.
        let shown = |position: &Position| {
            (*position.board(), position.points(), (!end.is_over()).then(|| position.key()))
        };
        let with_our_seat = |(index, field)| {
            if index == 1 && end.is_over() { end.seat().to_string() } else { String::from(field) }
        };
        let read = parse_fen(
            &fen.split_whitespace().enumerate().map(with_our_seat).collect::<Vec<_>>().join(" "),
            end.variant(),
        );
        match read.is_ok_and(|read| shown(&read) == shown(end)) {
            true => Ok(()),
            false if fen.len() > 200 || fen.contains(char::is_control) => {
                Err(self.wrong(format_args!("it has {}", Quoted::new(&fen))))
            }
            false => Err(self.wrong(format_args!(
                "it has\n        {fen}\n      and the rules give\n        {end}"
            ))),
        }
    }

    fn list(&mut self, game: &Game, dice: Option<Dice>) -> Checked {
        if self.queries.legal {
            let Reply::Legal(turns) = self.ask(game, dice, Command::Legal, Answer::Legal)?.0 else {
                return Err(self.wrong("it refuses the position"));
            };
            self.same_turns(game.position(), dice, &turns)?;
        }
        self.count(game, dice, 1)
    }

    fn same_turns(&self, position: &Position, dice: Option<Dice>, turns: &[Turn]) -> Checked {
        for &turn in turns {
            let played = position.play(Roll::of(dice), turn);
            played.map_err(|cause| self.wrong(format_args!("it lists {turn}, but {cause}")))?;
        }
        let missing =
            position.legal_turns(Roll::of(dice)).into_iter().find(|turn| !turns.contains(turn));
        missing.map_or(Ok(()), |turn| {
            Err(self.wrong(format_args!("it does not list {turn}, which is legal")))
        })
    }

    /// Compares a perft, and follows a difference down to the first position that shows it.
    fn count(&mut self, game: &Game, dice: Option<Dice>, depth: u32) -> Checked {
        if !self.queries.perft {
            return Ok(());
        }
        let position = *game.position();
        let below = |turn| perft(&position.after(turn), depth - 1, &mut || true).unwrap_or(0);
        let ours: Vec<_> = position
            .legal_turns(Roll::of(dice))
            .into_iter()
            .map(|turn| (turn, below(turn)))
            .collect();
        let total = ours.iter().map(|(_, count)| count).sum();
        let (reply, theirs) = self.ask(game, dice, Command::Perft(depth), Answer::Nodes)?;
        let differs =
            |&(turn, count): &(Turn, u64)| theirs.get(&turn).is_none_or(|&it| it != count);
        if reply == Reply::Nodes(total) && (theirs.is_empty() || !ours.iter().any(differs)) {
            return Ok(());
        }
        let overall = self.wrong(format_args!("it answers {reply}, and the rules give {total}"));
        if !theirs.is_empty() {
            self.same_turns(&position, dice, &Vec::from_iter(theirs.keys().copied()))?;
        }
        for &(turn, _) in ours.iter().filter(|it| depth > 1 && differs(it)) {
            let next = after(position, turn);
            self.position(&next)?;
            throws(&position).try_for_each(|dice| self.count(&next, dice, depth - 1))?;
        }
        Err(overall)
    }
}
