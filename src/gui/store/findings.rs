//! The figures of a finished review, as they are saved with its game.

use serde::{Deserialize, Serialize};

use crate::analysis::{Class, Judgement, Reason, ReasonKind, Review, ReviewedTurn};
use crate::eval::Forecast;
use crate::game::{Game, Played, Position, Roll};
use crate::notation::parse_played;

/// The points, the chances to win and the places.
type StoredForecast = [[f32; 4]; 3];

#[derive(Serialize, Deserialize)]
pub struct StoredFindings {
    judge: String,
    depth: u32,
    opening: StoredForecast,
    turns: Vec<StoredTurn>,
}

#[derive(Serialize, Deserialize)]
struct StoredTurn {
    best: String,
    loss: f32,
    class: Option<String>,
    forced: bool,
    #[serde(default)]
    exact: bool,
    forecast: StoredForecast,
    luck: [f32; 4],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<StoredReason>,
}

#[derive(Serialize, Deserialize)]
struct StoredReason {
    kind: String,
    text: String,
    /// The played line and the best.
    lines: [Vec<String>; 2],
    has_one_answer: bool,
}

impl StoredReason {
    fn new(Reason { kind, text, line, best_line, has_one_answer }: &Reason) -> Self {
        let lines = [line, best_line].map(|line| line.iter().map(Played::to_string).collect());
        Self {
            kind: kind.name().to_owned(),
            text: text.clone(),
            lines,
            has_one_answer: *has_one_answer,
        }
    }

    fn restore(&self, position: &Position) -> Option<Reason> {
        let [line, best_line] = self.lines.each_ref().map(|words| {
            let mut game = Game::new(*position);
            words.iter().try_for_each(|word| {
                game.play(parse_played(word, position.variant()).ok()?).ok()
            })?;
            Some(game.turns().to_vec())
        });
        let kind = ReasonKind::ALL.into_iter().find(|kind| kind.name() == self.kind)?;
        Some(Reason {
            kind,
            text: self.text.clone(),
            line: line?,
            best_line: best_line?,
            has_one_answer: self.has_one_answer,
        })
    }
}

fn pack(forecast: &Forecast) -> StoredForecast {
    [forecast.points, forecast.wins, forecast.places]
}

fn unpack([points, wins, places]: StoredForecast) -> Forecast {
    Forecast { points, wins, places }
}

impl StoredFindings {
    pub fn new(review: &Review) -> Self {
        let turn = |turn @ ReviewedTurn { verdict, luck, .. }: &ReviewedTurn| StoredTurn {
            best: verdict.best.to_string(),
            loss: verdict.loss,
            class: verdict.class.map(|class| class.name().to_owned()),
            forced: verdict.forced,
            exact: verdict.is_exact,
            forecast: pack(&verdict.forecast),
            luck: *luck,
            reason: review.reason(turn).map(StoredReason::new),
        };
        Self {
            judge: review.judge.clone(),
            depth: review.depth,
            opening: pack(&review.opening),
            turns: review.turns.iter().map(turn).collect(),
        }
    }

    /// `None` unless they fit the game, which is then reviewed again.
    pub fn restore(self, game: &Game) -> Option<Review> {
        let is_whole = self.turns.len() == game.turns().len();
        let turns = || self.turns.iter().zip(game.replay()).zip(1..);
        let reasons = turns().filter_map(|((it, (position, _)), number)| {
            Some((number, it.reason.as_ref()?.restore(&position)?))
        });
        let reasons = reasons.collect();
        let turns =
            turns().map(|((it, (position, played)), number)| it.restore(number, position, played));
        Some(Review {
            variant: game.start().variant(),
            judge: self.judge,
            depth: self.depth,
            opening: unpack(self.opening),
            turns: turns.collect::<Option<_>>().filter(|_| is_whole)?,
            reasons,
            end: *game.position(),
        })
    }
}

impl StoredTurn {
    fn restore(&self, number: usize, position: Position, played: Played) -> Option<ReviewedTurn> {
        let best = self.best.parse().ok()?;
        position.play(Roll::of(played.dice), best).ok()?;
        let verdict = Judgement {
            best,
            loss: self.loss,
            class: Class::ALL.into_iter().find(|it| self.class.as_deref() == Some(it.name())),
            forced: self.forced,
            is_exact: self.exact,
            forecast: unpack(self.forecast),
        };
        Some(ReviewedTurn { number, position, played, verdict, luck: self.luck, is_timeout: false })
    }
}
