//! A line chart in SVG.

use maud::{Markup, html};

pub const SIZE: [f32; 2] = [480.0, 280.0];
/// The plot within the chart: its left, top, right and bottom.
const PLOT: [f32; 4] = [50.0, 60.0, 460.0, 236.0];
const COLOURS: [&str; 2] = ["#1f6fb2", "#c2410c"];

#[derive(Clone, Copy)]
pub struct Point {
    /// Never negative.
    pub x: f32,
    pub y: f32,
    pub interval: Option<[f32; 2]>,
}

/// Round numbers that reach from `low` or below to `high` or above, each with its label.
fn ticks(low: f32, high: f32, least_step: f32) -> Vec<(f32, String)> {
    let rough = ((high - low) / 5.0).max(least_step);
    let power = rough.log10().floor() as i32;
    let steps = [(1.0, power), (2.0, power), (5.0, power), (1.0, power + 1)];
    let size = |&(digit, power): &(f32, i32)| digit * 10_f32.powi(power);
    let step = steps.into_iter().find(|step| size(step) >= 0.999 * rough).unwrap_or(steps[3]);
    let decimals = (-step.1).max(0) as usize;
    let first = (low / size(&step)).floor() as i32;
    let last = ((high / size(&step)).ceil() as i32).max(first + 1);
    (first..=last)
        .map(|count| count as f32 * size(&step))
        .map(|at| (at, format!("{at:.decimals$}")))
        .collect()
}

/// Up to two named lines, or nothing if they have no point. Figures with intervals are drawn against zero.
pub fn chart(title: &str, x_label: &str, series: &[(&str, Vec<Point>)]) -> Option<Markup> {
    let [left, top, right, bottom] = PLOT;
    let points = || series.iter().flat_map(|(_, points)| points);
    let ends = || {
        points().flat_map(|point| point.interval.map_or([point.y; 3], |[from, to]| [from, to, 0.0]))
    };
    let rows = ticks(ends().reduce(f32::min)?, ends().reduce(f32::max)?, 0.001);
    let is_counted = points().all(|point| point.x.fract() == 0.0);
    let columns = ticks(
        0.0,
        points().map(|point| point.x).reduce(f32::max)?,
        if is_counted { 1.0 } else { 0.1 },
    );
    let share = |ticks: &[(f32, String)], at: f32| {
        (at - ticks[0].0) / (ticks[ticks.len() - 1].0 - ticks[0].0)
    };
    let x = |at: f32| left + (right - left) * share(&columns, at);
    let y = |figure: f32| bottom - (bottom - top) * share(&rows, figure);
    Some(html! {
        text x=(left) y="24" font-weight="bold" { (title) }
        text x=((left + right) / 2.0) y=(bottom + 36.0) text-anchor="middle" { (x_label) }
        @for (at, label) in &rows {
            line x1=(left) x2=(right) y1=(y(*at)) y2=(y(*at)) stroke=(if *at == 0.0 { "#555" } else { "#ddd" }) {}
            text x=(left - 6.0) y=(y(*at) + 4.0) text-anchor="end" { (label) }
        }
        @for (at, label) in &columns {
            text x=(x(*at)) y=(bottom + 18.0) text-anchor="middle" { (label) }
        }
        @for (index, ((name, points), colour)) in series.iter().zip(COLOURS).enumerate() {
            // Side by side, so that the intervals of one line do not hide those of the other.
            @let x = |point: &Point| x(point.x) + 3.0 * index as f32;
            @let corner = |point: &Point| format!("{:.1},{:.1} ", x(point), y(point.y));
            polyline points=(points.iter().map(corner).collect::<String>()) fill="none" stroke=(colour) {}
            @for point in points {
                circle cx=(x(point)) cy=(y(point.y)) r="2" fill=(colour) {}
                @if let Some([from, to]) = point.interval {
                    line x1=(x(point)) x2=(x(point)) y1=(y(from)) y2=(y(to)) stroke=(colour) opacity="0.5" {}
                }
            }
            text x=(left + 170.0 * index as f32) y="44" fill=(colour) { (name) }
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn ticks_are_round_and_take_in_the_whole_range() {
        let labels = |low, high, least| {
            super::ticks(low, high, least)
                .into_iter()
                .map(|(_, label)| label)
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(labels(-0.84, 1.15, 0.001), "-1.0 -0.5 0.0 0.5 1.0 1.5");
        assert_eq!(labels(0.0, 2.0, 1.0), "0 1 2");
        assert_eq!(labels(0.0, 61.0, 1.0), "0 20 40 60 80");
    }
}
