//! How often a seat wins, for each chance that the engine gave it, in games against itself.
//!
//! ```text
//! cargo bench --bench calibration [-- chaturaji cubic diceless]
//! ```
//!
//! `CHATURAJI` names another binary to measure, and `PLOT` an SVG file to draw the result in.

#[expect(dead_code, reason = "nothing is timed here")]
mod common;

use std::fmt::Write;
use std::{env, fs};

use common::Engine;

/// Each variant with its colour in the plot, and the games that it plays at a depth.
const VARIANTS: [(&str, &str, usize, u32); 3] = [
    ("chaturaji", "#c0392b", 1500, 2),
    ("cubic", "#2471a3", 1000, 2),
    ("diceless", "#1e8449", 600, 2),
];
/// The games that the net's sharpness was fitted to had lower seeds.
const FIRST_SEED: usize = 20_000;
/// Chances are rounded to the nearest tenth.
const BINS: usize = 11;
/// Games without dice differ only by this many opening turns at a low level.
const WEAK_TURNS: usize = 8;

/// The forecasts of one bin in one game, or in many.
#[derive(Clone, Copy, Default)]
struct Sums {
    forecasts: f64,
    given: f64,
    won: f64,
}

/// The mean chance given, the share that won, and its 95% interval, all in per cent.
struct Point {
    given: f64,
    won: f64,
    ci95: f64,
}

/// Plays one game, and sums the forecast of each search for all four seats.
fn play(engine: &mut Engine, seed: usize, depth: u32, weak_turns: usize) -> [Sums; BINS] {
    engine.ask(&format!("ucinewgame\nsetoption name Seed value {seed}\nisready"), "readyok");
    let mut forecasts: Vec<Vec<f64>> = Vec::new();
    let winners = (0..).find_map(|turn| {
        let level = if turn < weak_turns { 0 } else { 20 };
        let go = format!("setoption name Skill Level value {level}\ngo depth {depth}");
        if turn < weak_turns {
            engine.ask(&go, "bestmove");
        } else {
            engine.ask(&go, &format!("info depth {depth} "));
            let (forecast, _) = engine.ask("", "info string forecast");
            let wins = forecast.split_once("wins ").unwrap().1.split(' ');
            forecasts.push(wins.map(|chance| chance.parse().unwrap()).collect());
        }
        let (status, _) = engine.ask("play best\nstatus", "status");
        status.split_once("winners ").map(|(_, winners)| winners.replace(',', ""))
    });
    let (winners, mut bins) = (winners.unwrap(), [Sums::default(); BINS]);
    for (&chance, seat) in forecasts.iter().flat_map(|wins| wins.iter().zip("rbyg".chars())) {
        let bin = &mut bins[(chance * 10.0).round() as usize];
        bin.forecasts += 1.0;
        bin.given += chance;
        bin.won += f64::from(winners.contains(seat)) / winners.len() as f64;
    }
    bins
}

/// The forecasts of one game share its result, so the interval counts games.
fn point(games: &[Sums]) -> Point {
    let total = |part: fn(&Sums) -> f64| games.iter().map(part).sum::<f64>();
    let forecasts = total(|game| game.forecasts);
    let won = total(|game| game.won) / forecasts;
    let scatter: f64 = games.iter().map(|game| (game.won - won * game.forecasts).powi(2)).sum();
    let given = total(|game| game.given) / forecasts;
    Point { given: 100.0 * given, won: 100.0 * won, ci95: 196.0 * scatter.sqrt() / forecasts }
}

fn measure(variant: &str, games: usize, depth: u32) -> Vec<Point> {
    let mut engine = Engine::ours();
    engine.ask(&format!("setoption name UCI_Variant value {variant}\nisready"), "readyok");
    let weak_turns = if variant == "diceless" { WEAK_TURNS } else { 0 };
    let played: Vec<_> =
        (FIRST_SEED..).take(games).map(|seed| play(&mut engine, seed, depth, weak_turns)).collect();
    (0..BINS).map(|bin| point(&played.iter().map(|game| game[bin]).collect::<Vec<_>>())).collect()
}

/// One per cent is four units, and the origin is at (50, 420).
fn plot(curves: &[(&str, &str, Vec<Point>)]) -> Result<String, std::fmt::Error> {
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
                (x(point.given) + 3.0 * (row as f64 - 1.0), y(point.won), 4.0 * point.ci95);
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
    let mut curves = Vec::new();
    for (variant, colour, games, depth) in
        VARIANTS.into_iter().filter(|row| common::is_chosen(row.0))
    {
        println!("{variant}, {games} games at depth {depth}: % given, % won");
        let points = measure(variant, games, depth);
        for Point { given, won, ci95 } in &points {
            println!("{given:6.1} {won:6.1} ± {ci95:.1}");
        }
        curves.push((variant, colour, points));
    }
    if let Some(path) = env::var_os("PLOT") {
        fs::write(path, plot(&curves).unwrap()).unwrap();
    }
}
