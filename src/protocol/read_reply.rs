//! Reading replies. They may come from any engine, so words that are not needed are passed over.

use std::str::FromStr;

use arrayvec::ArrayVec;
use nom::branch::alt;
use nom::combinator::{eof, map_opt, opt, rest, value, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::words::{keyword, parsed, phrase, word};
use super::{Answer, Figures, Info, OptionKind, OptionSpec, Reply, Status};
use crate::game::{Kind, Piece, Square, Step, Turn};
use crate::notation::{Quoted, parse_board, parse_piece, parse_square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    /// A banner or the like, which a client ignores.
    #[error("{0} is no line of the protocol")]
    Unknown(Quoted),
    /// The line stands where this answer was due, so a client need wait no longer.
    #[error("{1} is not a valid {word} line", word = .0.word())]
    Malformed(Answer, Quoted),
}

const ANSWERS: [Answer; 11] = {
    use Answer::*;
    [BestMove, UciOk, ReadyOk, Roll, Nodes, Legal, Preview, Fen, Record, Status, Eval]
};

impl Reply {
    pub fn parse(line: &str) -> Result<Self, ReplyError> {
        let line = line.trim();
        for answer in ANSWERS {
            if let Ok((input, _)) = keyword(answer.word())(line) {
                let none = value(Self::None(answer), keyword("(none)"));
                let read = alt((none, |input| answer_to(answer, input))).parse(input);
                let malformed = |_| ReplyError::Malformed(answer, Quoted::new(line));
                return read.map(|(_, reply)| reply).map_err(malformed);
            }
        }
        let read = other(line).map(|(_, reply)| reply);
        read.map_err(|_| ReplyError::Unknown(Quoted::new(line)))
    }
}

fn answer_to(answer: Answer, input: &str) -> IResult<&str, Reply> {
    match answer {
        Answer::UciOk => Ok((input, Reply::UciOk)),
        Answer::ReadyOk => Ok((input, Reply::ReadyOk)),
        Answer::Roll => (parsed, parsed).map(<[u8; 2]>::from).map(Reply::Roll).parse(input),
        Answer::BestMove => best_turn.map(Reply::BestMove).parse(input),
        Answer::Nodes => parsed.map(Reply::Nodes).parse(input),
        Answer::Legal => terminated(many0(parsed), eof).map(Reply::Legal).parse(input),
        Answer::Preview => preceded(keyword("left"), list).map(Reply::Left).parse(input),
        Answer::Fen => verify(text, |fen: &str| !fen.is_empty()).map(Reply::Fen).parse(input),
        Answer::Record => text.map(Reply::Record).parse(input),
        Answer::Status => status.map(Reply::Status).parse(input),
        Answer::Eval => figures.map(Reply::Eval).parse(input),
    }
}

fn other(input: &str) -> IResult<&str, Reply> {
    let counted = map_opt(word, |turn| turn.strip_suffix(':')?.parse().ok());
    alt((
        preceded((keyword("info"), keyword("string")), info_string),
        preceded(keyword("info"), info).map(Reply::Info),
        preceded((keyword("id"), keyword("name")), text).map(Reply::Name),
        preceded((keyword("id"), keyword("author")), text).map(Reply::Author),
        preceded((keyword("option"), keyword("name")), option).map(Reply::Option),
        preceded(keyword("step"), step),
        (counted, parsed).map(|(turn, count)| Reply::Count(turn, count)),
    ))
    .parse(input)
}

/// A `ponder` may follow, but not a second move: taking the first alone would change the turn.
fn best_turn(input: &str) -> IResult<&str, Turn> {
    terminated(parsed, verify(opt(parsed::<Turn>), Option::is_none)).parse(input)
}

fn text(input: &str) -> IResult<&str, String> {
    rest.map(|text: &str| text.trim().to_owned()).parse(input)
}

fn four<T: FromStr>(input: &str) -> IResult<&str, [T; 4]> {
    (parsed, parsed, parsed, parsed).map(<[T; 4]>::from).parse(input)
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(move |_| list != "-")
}

fn list<T: FromStr>(input: &str) -> IResult<&str, Vec<T>> {
    map_opt(word, |list| items(list).map(|item| item.parse().ok()).collect()).parse(input)
}

fn figures(input: &str) -> IResult<&str, Figures> {
    let finite = || verify(four, |figures: &[f32; 4]| figures.iter().all(|one| one.is_finite()));
    (
        preceded(keyword("points"), finite()),
        opt(preceded(keyword("wins"), finite())),
        opt(preceded(keyword("places"), finite())),
    )
        .map(|(points, wins, places)| Figures { points, wins, places })
        .parse(input)
}

fn info_string(input: &str) -> IResult<&str, Reply> {
    let forecast = preceded(keyword("forecast"), (parsed, figures));
    alt((
        forecast.map(|(multipv, figures)| Reply::Forecast { multipv, figures }),
        preceded(keyword("exact"), terminated(parsed, eof)).map(Reply::Exact),
        preceded(keyword("error"), text).map(Reply::Error),
        text.map(Reply::Remark),
    ))
    .parse(input)
}

fn info(mut input: &str) -> IResult<&str, Info> {
    fn read<'a, T: FromStr>(field: &mut Option<T>, input: &'a str) -> IResult<&'a str, ()> {
        opt(parsed).map(|value| *field = value).parse(input)
    }
    let mut info = Info::default();
    while let Ok((after, name)) = word(input) {
        (input, ()) = match name {
            "depth" => read(&mut info.depth, after)?,
            "seldepth" => read(&mut info.seldepth, after)?,
            "multipv" => read(&mut info.multipv, after)?,
            "cp" => read(&mut info.score, after)?,
            "nodes" => read(&mut info.nodes, after)?,
            "nps" => read(&mut info.nps, after)?,
            "hashfull" => read(&mut info.hashfull, after)?,
            "time" => read(&mut info.time, after)?,
            "pv" => many0(parsed).map(|turns| info.pv = turns).parse(after)?,
            "string" => break,
            _ => (after, ()),
        };
    }
    Ok((input, info))
}

/// Its fields may come in any order.
fn option(input: &str) -> IResult<&str, OptionSpec> {
    let (input, (name, _, kind)) =
        (|input| phrase(&["type"], input), keyword("type"), word).parse(input)?;
    let kind = kind.to_ascii_lowercase();
    let keys: &[&str] = match &*kind {
        "combo" => &["default", "var"],
        "spin" => &["default", "min", "max"],
        _ => &[],
    };
    let (input, fields) = many0((word, |input| phrase(keys, input))).parse(input)?;
    let values = |key: &'static str| {
        fields.iter().filter(move |it| it.0.eq_ignore_ascii_case(key)).map(|it| it.1.clone())
    };
    let number = |key, missing| {
        values(key).find_map(|it| it.split(' ').next()?.parse().ok()).unwrap_or(missing)
    };
    let default = values("default").next().unwrap_or_default();
    let kind = match &*kind {
        "check" => OptionKind::Check { default: default.eq_ignore_ascii_case("true") },
        "spin" => OptionKind::Spin {
            default: number("default", 0),
            min: number("min", i64::MIN),
            max: number("max", i64::MAX),
        },
        "combo" => OptionKind::Combo { default, choices: values("var").collect() },
        "button" => OptionKind::Button,
        // A type of the engine's own, such as `filename`, is set like a string.
        _ => OptionKind::String { default: default.replace(OptionKind::EMPTY, "") },
    };
    Ok((input, OptionSpec { name, kind }))
}

fn status(input: &str) -> IResult<&str, Status> {
    let points = || preceded(keyword("points"), four);
    let playing = preceded((keyword("playing"), keyword("turn")), (parsed, points()));
    let winners = preceded(keyword("winners"), list);
    let over = preceded((keyword("over"), keyword("reason")), (parsed, points(), winners));
    alt((
        playing.map(|(seat, points)| Status::Playing { seat, points }),
        over.map(|(reason, points, winners)| Status::Over { reason, points, winners }),
    ))
    .parse(input)
}

fn pieces(list: &str) -> Option<ArrayVec<(Square, Piece), 4>> {
    items(list).try_fold(ArrayVec::new(), |mut placed, item| {
        let (piece, square) = item.split_at_checked(2)?;
        placed.try_push((parse_square(square).ok()?, parse_piece(piece).ok()?)).ok()?;
        Some(placed)
    })
}

fn step(input: &str) -> IResult<&str, Reply> {
    (
        map_opt(parsed, |turn: Turn| turn.moves().next()),
        preceded(keyword("captures"), map_opt(word, pieces)),
        preceded(keyword("promotes"), map_opt(word, pieces)),
        preceded(keyword("points"), four),
        preceded(
            keyword("board"),
            map_opt(word, |board| {
                parse_board(board, Kind::HISTORIC).or(parse_board(board, Kind::MODERN)).ok()
            }),
        ),
    )
        .map(|(made, captures, promotions, points, board)| Reply::Step {
            made,
            step: Step { captures, promotions },
            points,
            board,
        })
        .parse(input)
}
