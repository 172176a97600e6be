//! The figures of a review, as they are saved with its game.

use serde::{Deserialize, Serialize};

use crate::analysis::{Class, Examination, Judgement, Reason, ReasonKind, Review, ReviewedTurn};
use crate::eval::Forecast;
use crate::game::{Game, Played, Position, Roll};
use crate::notation::parse_played;

/// The points, the chances to win and the places.
type StoredForecast = [[f32; 4]; 3];

#[derive(Serialize, Deserialize)]
pub struct StoredFindings {
    judge: String,
    opening: StoredForecast,
    turns: Vec<StoredTurn>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredTurn {
    number: usize,
    best: String,
    loss: f32,
    class: Option<String>,
    forced: bool,
    exact: bool,
    close: bool,
    depth: u32,
    forecast: StoredForecast,
    /// Unless it is the same.
    best_forecast: Option<StoredForecast>,
    runner_up: Option<(String, StoredForecast)>,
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
            Some(game.turns().to_vec()).filter(|line| !line.is_empty())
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
        let turns = review.turns.iter().map(|turn| StoredTurn::new(turn, review.reason(turn)));
        Self { judge: review.judge.clone(), opening: pack(&review.opening), turns: turns.collect() }
    }

    /// Without the turns that do not fit the game, which are then judged again.
    pub fn restore(self, game: &Game) -> Review {
        let mut review = Review::begin(game, self.judge, unpack(self.opening));
        let replay = Vec::from_iter(game.replay());
        let restore =
            |it: &StoredTurn| it.restore(it.number, *replay.get(it.number.checked_sub(1)?)?);
        self.turns.iter().filter_map(restore).for_each(|found| review.insert(found));
        review
    }
}

impl StoredTurn {
    pub fn new(turn: &ReviewedTurn, reason: Option<&Reason>) -> Self {
        let ReviewedTurn { number, verdict, luck, .. } = *turn;
        Self {
            number,
            best: verdict.best.to_string(),
            loss: verdict.loss,
            class: verdict.class.map(|class| class.name().to_owned()),
            forced: verdict.forced,
            exact: verdict.is_exact,
            close: verdict.is_close,
            depth: verdict.depth,
            forecast: pack(&verdict.forecast),
            best_forecast: (verdict.best_forecast != verdict.forecast)
                .then(|| pack(&verdict.best_forecast)),
            runner_up: verdict.runner_up.map(|(turn, it)| (turn.to_string(), pack(&it))),
            luck,
            reason: reason.map(StoredReason::new),
        }
    }

    /// `None` unless it fits this turn.
    pub fn restore(
        &self,
        number: usize,
        (position, played): (Position, Played),
    ) -> Option<Examination> {
        let legal = |text: &str| {
            text.parse().ok().filter(|&turn| position.play(Roll::of(played.dice), turn).is_ok())
        };
        let runner_up = self.runner_up.as_ref();
        let verdict = Judgement {
            best: legal(&self.best)?,
            loss: self.loss,
            class: Class::named(self.class.as_deref()),
            forced: self.forced,
            is_exact: self.exact,
            is_close: self.close,
            depth: self.depth,
            forecast: unpack(self.forecast),
            best_forecast: unpack(self.best_forecast.unwrap_or(self.forecast)),
            runner_up: runner_up.and_then(|(turn, it)| Some((legal(turn)?, unpack(*it)))),
        };
        let turn =
            ReviewedTurn { number, position, played, verdict, luck: self.luck, is_timeout: false };
        Some(Examination {
            turn,
            reason: self.reason.as_ref().and_then(|it| it.restore(&position)),
        })
    }
}
