//! How games of the engine against itself end, for each forecast that it gave in them.
//!
//! ```text
//! cargo bench --bench calibration [-- chaturaji cubic diceless modern]
//! ```
//!
//! `PLOT` names an SVG file to draw the chances in, and `NET` another net to measure.

#[expect(dead_code, reason = "the engine is the library's here")]
mod common;

use std::fmt::Write;
use std::{env, fs};

use chaturaji::{DiceRng, Ending, Engine, Forecast, Limits, Position, Record, Seat, Variant};

/// Each variant with its colour in the plot, and the games that it plays at a depth.
const VARIANTS: [(Variant, &str, u64, u32); 4] = [
    (Variant::Chaturaji, "#c0392b", 16_000, 1),
    (Variant::Cubic, "#2471a3", 16_000, 1),
    (Variant::Diceless, "#1e8449", 5000, 2),
    (Variant::Modern, "#8e44ad", 8000, 3),
];
/// The variable `FIRST_SEED` names another.
const FIRST_SEED: u64 = 20_000;
/// Games without dice differ only by this many opening turns at a low level.
const WEAK_TURNS: usize = 8;
/// A draw came too soon if a search this deep finds that a seat could have gained so many places.
const CHECK_DEPTH: u32 = 14;
const GAIN: f32 = 0.25;

/// The forecasts of one bin in one game.
#[derive(Clone, Copy, Default)]
struct Sums {
    forecasts: f64,
    given: f64,
    met: f64,
}

/// The mean forecast, the mean outcome, and its 95% interval.
struct Point {
    given: f64,
    met: f64,
    ci95: f64,
}

/// A game, with the forecast of each search at full strength and the position that it is for.
struct Played {
    record: Record,
    forecasts: Vec<(Position, Forecast)>,
}

fn play(engine: &mut Engine, variant: Variant, seed: u64, depth: u32) -> Played {
    let (mut record, mut dice) = (Record::new(Position::start(variant)), DiceRng::seeded(seed));
    let mut forecasts = Vec::new();
    engine.clear();
    engine.set_option("Seed", seed).unwrap();
    for turns in 0.. {
        let is_weak = !variant.has_dice() && turns < WEAK_TURNS;
        if turns == 0 || turns == WEAK_TURNS {
            engine.set_option("Skill Level", if is_weak { 0 } else { 20 }).unwrap();
        }
        let (thrown, limits) = (dice.throw(variant), Limits::new().depth(depth).after(&record));
        let Ok(found) = engine.search(&record.position(), thrown, &limits) else { break };
        record.play(thrown, found.best).unwrap();
        forecasts.extend((!is_weak).then(|| (record.position(), found.lines[0].forecast)));
    }
    Played { record, forecasts }
}

fn win_share(end: &Position, seat: Seat) -> f32 {
    let winners = end.outcome().unwrap().winners;
    f32::from(winners.contains(&seat)) / winners.len() as f32
}

/// Whether the scores of a position, on the face of them, bar a seat from first place.
fn is_barred(position: &Position, seat: Seat) -> bool {
    let is_done = position.is_over()
        || position.is_out(seat)
        || position.pieces().all(|(_, piece)| piece.seat() != seat);
    is_done && Seat::ALL.iter().any(|&other| position.score(other) > position.score(seat))
}

impl Played {
    /// Sums the forecasts of all four seats, by the nearest multiple of `step`.
    fn bins(
        &self,
        step: f32,
        given: fn(&Forecast, Seat) -> f32,
        met: fn(&Position, Seat) -> f32,
    ) -> [Sums; 11] {
        let (mut bins, met) =
            ([Sums::default(); 11], Seat::ALL.map(|seat| met(&self.record.position(), seat)));
        for ((_, forecast), seat) in
            self.forecasts.iter().flat_map(|it| Seat::ALL.map(|seat| (it, seat)))
        {
            let bin = &mut bins[(given(forecast, seat) / step).round() as usize];
            bin.forecasts += 1.0;
            bin.given += f64::from(given(forecast, seat));
            bin.met += f64::from(met[seat.index()]);
        }
        bins
    }

    /// The forecasts that gave a barred seat a chance, or the winner none.
    fn impossible(&self) -> usize {
        let has_won = Seat::ALL.map(|seat| win_share(&self.record.position(), seat) > 0.0);
        let is_wrong = |(position, forecast): &&(Position, Forecast)| {
            Seat::ALL.into_iter().any(|seat| match forecast.win_chance(seat) {
                0.0 => has_won[seat.index()],
                _ => is_barred(position, seat),
            })
        };
        self.forecasts.iter().filter(is_wrong).count()
    }

    fn is_stalled(&self) -> bool {
        matches!(
            self.record.position().outcome().unwrap().ending,
            Ending::Repetition | Ending::NoProgress
        )
    }

    /// Whether a deep search of one of the last four turns finds a better place for its mover.
    fn missed_a_gain(&self, engine: &mut Engine) -> bool {
        let (mut record, end) = (self.record.clone(), self.record.position());
        (0..4).any(|_| {
            record.undo();
            let (position, limits) =
                (record.position(), Limits::new().depth(CHECK_DEPTH).after(&record));
            let (seat, found) =
                (position.seat_to_move(), engine.search(&position, None, &limits).unwrap());
            found.lines[0].forecast.place(seat).unwrap() + GAIN < end.place(seat)
        })
    }
}

/// The forecasts of one game share its result, so the interval counts games.
fn points(games: &[[Sums; 11]], scale: f64) -> Vec<Point> {
    let point = |bin: usize| {
        let total = |part: fn(&Sums) -> f64| games.iter().map(|game| part(&game[bin])).sum::<f64>();
        let forecasts = total(|game| game.forecasts);
        let [given, met] =
            [total(|game| game.given), total(|game| game.met)].map(|sum| sum / forecasts);
        let scatter: f64 =
            games.iter().map(|game| (game[bin].met - met * game[bin].forecasts).powi(2)).sum();
        let ci95 = 1.96 * scale * scatter.sqrt() / forecasts;
        (forecasts > 0.0).then_some(Point { given: scale * given, met: scale * met, ci95 })
    };
    (0..11).filter_map(point).collect()
}

fn show(title: &str, points: &[Point]) {
    println!("{title}");
    points
        .iter()
        .for_each(|Point { given, met, ci95 }| println!("{given:7.2} {met:7.2} ± {ci95:.2}"));
}

fn measure(variant: Variant, games: u64, depth: u32) -> Vec<Point> {
    let mut engine = Engine::new();
    env::var("NET").into_iter().for_each(|path| engine.set_option("EvalFile", path).unwrap());
    let first_seed = env::var("FIRST_SEED").map_or(FIRST_SEED, |seed| seed.parse().unwrap());
    let (mut wins, mut places, mut impossible, mut stalled, mut missed) =
        (Vec::new(), Vec::new(), 0, 0, 0);
    for seed in first_seed..first_seed + games {
        let played = play(&mut engine, variant, seed, depth);
        wins.push(played.bins(0.1, Forecast::win_chance, win_share));
        impossible += played.impossible();
        if variant == Variant::Modern {
            places.push(played.bins(0.5, |it, seat| it.place(seat).unwrap(), Position::place));
            stalled += usize::from(played.is_stalled());
            missed += usize::from(played.is_stalled() && played.missed_a_gain(&mut engine));
        }
    }
    println!(
        "{variant}, {games} games at depth {depth}: {impossible} forecasts that could not come true"
    );
    if !places.is_empty() {
        println!(
            "{stalled} ended by repetition or no progress, {missed} of them with a gain in reach"
        );
        show("place given, place reached", &points(&places, 1.0));
    }
    let points = points(&wins, 100.0);
    show("% given, % won", &points);
    points
}

/// One per cent is four units, and the origin is at (50, 420).
fn plot(curves: &[(Variant, &str, Vec<Point>)]) -> Result<String, std::fmt::Error> {
    let (x, y) = (|given: f64| 50.0 + 4.0 * given, |won: f64| 420.0 - 4.0 * won);
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="470" height="465" font-family="sans-serif" font-size="13" text-anchor="middle">
<rect width="470" height="465" fill="white"/>
<path d="M50 420L450 20" stroke="#888" stroke-dasharray="4"/>
<text x="250" y="457">chance given, %</text>
<text transform="translate(16 220) rotate(-90)">share that won, %</text>
"##,
    );
    for tick in (0..=100).step_by(20).map(f64::from) {
        let (x, y) = (x(tick), y(tick));
        writeln!(svg, r##"<path d="M{x} 20V420M50 {y}H450" stroke="#ddd"/>"##)?;
        writeln!(
            svg,
            r#"<text x="{x}" y="437">{tick}</text><text x="35" y="{y}" dy="4">{tick}</text>"#
        )?;
    }
    for (row, (variant, colour, points)) in curves.iter().enumerate() {
        writeln!(svg, r#"<text x="95" y="{}" fill="{colour}">{variant}</text>"#, 45 + 20 * row)?;
        for point in points {
            let (x, y, bar) =
                (x(point.given) + 3.0 * (row as f64 - 1.5), y(point.met), 4.0 * point.ci95);
            writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)?;
            writeln!(
                svg,
                r#"<path d="M{x:.1} {:.1}v{:.1}" stroke="{colour}"/>"#,
                y - bar,
                2.0 * bar
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}

fn main() {
    let chosen = VARIANTS.into_iter().filter(|row| common::is_chosen(&row.0.to_string()));
    let curves: Vec<_> = chosen
        .map(|(variant, colour, games, depth)| (variant, colour, measure(variant, games, depth)))
        .collect();
    if let Some(path) = env::var_os("PLOT") {
        fs::write(path, plot(&curves).unwrap()).unwrap();
    }
}
