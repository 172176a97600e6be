//! The four forecasts of a reviewed game, drawn as SVG.

use std::fmt;

use super::report::as_played;
use crate::analysis::{Class, Review, ReviewedTurn};
use crate::eval::Forecast;
use crate::game::Seat;

const WIDTH: f32 = 560.0;
const HEIGHT: f32 = 250.0;
/// The edges of the plot; the labels stand outside them.
const LEFT: f32 = 48.0;
const RIGHT: f32 = WIDTH - 14.0;
const TOP: f32 = 36.0;
const BOTTOM: f32 = HEIGHT - 30.0;
/// The baseline of the words above the plot.
const LEGEND: f32 = 18.0;

/// Yellow is darker than its pieces, which have an outline to show them on white.
const COLOURS: [&str; 4] = ["#d93a32", "#3d8bf0", "#d9a800", "#1c9a58"];
/// Each seat's sign, as on its pieces: a circle, a square, a triangle and a cross.
const SIGNS: [&str; 4] = [
    "M-7.5 0a7.5 7.5 0 0 0 15 0a7.5 7.5 0 0 0-15 0",
    "M-7-7H7V7H-7z",
    "M0-9 9 7H-9z",
    "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
];

/// Each seat's forecast lead or place after each turn, with its mistakes and blunders marked.
///
/// `Display` writes an `<svg>` with no style sheet and no script; its text and axes take the
/// current colour. Over turn N, counted from 1, lies a transparent `<rect data-turn="N">`.
pub struct Chart<'a> {
    review: &'a Review,
    /// The merits at the bottom and top edges, and between two grid lines.
    low: f32,
    high: f32,
    step: f32,
}

impl<'a> Chart<'a> {
    pub fn new(review: &'a Review) -> Self {
        if review.variant.rules().counts_places {
            return Self { review, low: -4.0, high: -1.0, step: 1.0 };
        }
        let leads = review.forecasts().flat_map(|forecast| Seat::ALL.map(|s| forecast.lead(s)));
        let (low, high) = leads.fold((-1.0, 1.0), |(low, high), x| (x.min(low), x.max(high)));
        let step = round_step(high - low);
        Self { review, low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn x(&self, turn: usize) -> f32 {
        LEFT + (RIGHT - LEFT) * turn as f32 / self.review.turns.len().max(1) as f32
    }

    fn height(&self, forecast: &Forecast, seat: Seat) -> f32 {
        self.y(forecast.merit(self.review.variant.rules(), seat))
    }

    fn measure(&self) -> &'static str {
        if self.review.variant.rules().counts_places { "place" } else { "lead" }
    }

    fn y(&self, lead: f32) -> f32 {
        BOTTOM - (BOTTOM - TOP) * (lead - self.low) / (self.high - self.low)
    }

    fn axes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in (self.low / self.step) as i32..=(self.high / self.step) as i32 {
            let lead = line as f32 * self.step;
            let (y, opacity) = (self.y(lead), if line == 0 { 0.55 } else { 0.14 });
            write!(f, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="currentColor" "#)?;
            write!(f, r#"stroke-opacity="{opacity}"/>"#)?;
            let plus = if line > 0 { "+" } else { "" };
            let figure = if self.review.variant.rules().counts_places { -lead } else { lead };
            label(f, (LEFT - 6.0, y + 4.5), "end", format_args!("{plus}{figure}"))?;
        }
        let rounds = self.review.turns.chunk_by(|a, b| a.position.round() == b.position.round());
        let step = round_step(rounds.clone().count() as f32) as usize;
        for first in rounds.skip(step - 1).step_by(step).map(|round| &round[0]) {
            let x = self.x(first.number);
            // The name of the axis stands at its start.
            if x > LEFT + 36.0 {
                label(f, (x, HEIGHT - 5.0), "middle", format_args!("{}", first.position.round()))?;
            }
        }
        label(f, (2.0, HEIGHT - 5.0), "start", format_args!("round"))?;
        label(f, (2.0, LEGEND), "start", format_args!("forecast {}", self.measure()))
    }

    fn line(&self, f: &mut fmt::Formatter<'_>, seat: Seat) -> fmt::Result {
        let colour = COLOURS[seat.index()];
        write!(f, r#"<polyline fill="none" stroke="{colour}" stroke-width="1.8" "#)?;
        f.write_str(r#"stroke-linejoin="round" points=""#)?;
        for (turn, forecast) in self.review.forecasts().enumerate() {
            write!(f, "{:.1},{:.1} ", self.x(turn), self.height(forecast, seat))?;
        }
        f.write_str(r#""/>"#)?;
        let x = RIGHT - 340.0 + 90.0 * seat.index() as f32;
        sign(f, seat, (x, LEGEND - 5.0), 0.65)?;
        label(f, (x + 10.0, LEGEND), "start", format_args!("{}", seat.name()))
    }

    fn turns(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.x(1) - self.x(0), BOTTOM - TOP);
        for turn in self.review.turns_from(Class::Mistake) {
            let (seat, blunder) = (turn.seat(), turn.verdict.class == Some(Class::Blunder));
            let place = (self.x(turn.number), self.height(&turn.verdict.forecast, seat));
            sign(f, seat, place, if blunder { 0.7 } else { 0.38 })?;
        }
        for turn in &self.review.turns {
            let (number, x) = (turn.number, self.x(turn.number) - width / 2.0);
            write!(f, r#"<rect data-turn="{number}" x="{x:.2}" y="{TOP}" width="{width:.2}" "#)?;
            write!(f, r#"height="{height}" fill="transparent"><title>"#)?;
            let dice = turn.played.dice.map_or(String::new(), |dice| format!("{dice}:"));
            write!(f, "Round {}, ", turn.position.round())?;
            write!(f, "{} {dice}{}", turn.seat().name(), as_played(turn))?;
            if let Some(class) = turn.verdict.class {
                write!(f, ": {}, loses {}", class.name(), loss_in_words(turn))?;
            }
            f.write_str("</title></rect>")?;
        }
        Ok(())
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" "#)?;
        write!(
            f,
            r#"role="img" aria-label="Each seat's forecast {}, turn by turn" "#,
            self.measure()
        )?;
        f.write_str(r#"font-size="13" fill="currentColor">"#)?;
        self.axes(f)?;
        Seat::ALL.into_iter().try_for_each(|seat| self.line(f, seat))?;
        self.turns(f)?;
        f.write_str("</svg>")
    }
}

pub(super) fn loss_in_words(ReviewedTurn { position, verdict, .. }: &ReviewedTurn) -> String {
    match position.rules().counts_places {
        true => format!("{:.2} places", verdict.loss),
        false => format!("{:.1}", verdict.loss),
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `span` into at most seven parts.
fn round_step(span: f32) -> f32 {
    let steps = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    steps.map(|step| step as f32).find(|step| span <= 7.0 * step).unwrap_or(span)
}

fn label(
    f: &mut fmt::Formatter<'_>,
    (x, y): (f32, f32),
    anchor: &str,
    text: fmt::Arguments<'_>,
) -> fmt::Result {
    write!(f, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

fn sign(f: &mut fmt::Formatter<'_>, seat: Seat, (x, y): (f32, f32), scale: f32) -> fmt::Result {
    let (shape, colour) = (SIGNS[seat.index()], COLOURS[seat.index()]);
    write!(f, r#"<path d="{shape}" transform="translate({x:.1} {y:.1}) scale({scale})" "#)?;
    write!(f, r#"fill="{colour}" stroke="currentColor" stroke-width="1.5"/>"#)
}
