//! Which command a line is, told from its first words, even if the rest cannot be read.

use super::Answer;
use super::words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Uci,
    IsReady,
    NewGame,
    SetOption,
    Debug,
    Stop,
    Quit,
    Position,
    /// `roll` with dice.
    Roll,
    /// `roll` alone.
    Throw,
    Play,
    Undo,
    Go,
    Perft,
    Legal,
    Preview,
    Fen,
    Record,
    Status,
    Eval,
    Diagram,
    Help,
}

const FIRST_WORDS: [(&str, Verb); 20] = [
    ("position", Verb::Position),
    ("roll", Verb::Roll),
    ("go", Verb::Go),
    ("play", Verb::Play),
    ("undo", Verb::Undo),
    ("uci", Verb::Uci),
    ("isready", Verb::IsReady),
    ("ucinewgame", Verb::NewGame),
    ("setoption", Verb::SetOption),
    ("debug", Verb::Debug),
    ("stop", Verb::Stop),
    ("quit", Verb::Quit),
    ("legal", Verb::Legal),
    ("preview", Verb::Preview),
    ("fen", Verb::Fen),
    ("record", Verb::Record),
    ("status", Verb::Status),
    ("eval", Verb::Eval),
    ("d", Verb::Diagram),
    ("help", Verb::Help),
];

impl Verb {
    pub fn of(line: &str) -> Option<Self> {
        let mut words = Words::new(line);
        let first = words.next()?;
        let &(_, verb) = FIRST_WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(first))?;
        Some(match verb {
            Self::Roll if words.peek().is_none() => Self::Throw,
            Self::Go if words.any(|word| word.eq_ignore_ascii_case("perft")) => Self::Perft,
            _ => verb,
        })
    }

    /// The answer that a client waits for after this command.
    pub fn owes(self) -> Option<Answer> {
        match self {
            Self::Uci => Some(Answer::UciOk),
            Self::IsReady => Some(Answer::ReadyOk),
            Self::Throw => Some(Answer::Roll),
            Self::Go => Some(Answer::BestMove),
            Self::Perft => Some(Answer::Nodes),
            Self::Legal => Some(Answer::Legal),
            Self::Preview => Some(Answer::Preview),
            Self::Fen => Some(Answer::Fen),
            Self::Record => Some(Answer::Record),
            Self::Status => Some(Answer::Status),
            Self::Eval => Some(Answer::Eval),
            _ => None,
        }
    }
}
