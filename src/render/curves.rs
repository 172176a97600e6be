//! The curves of a training run, as an SVG picture.

use maud::{Markup, html};

use crate::train::{Progress, TrainingRun};

/// What the picture starts with.
pub const MARK: &str = r#"<svg class="training""#;
const PANEL: [f32; 2] = [640.0, 260.0];
/// The plot within a panel: its left, top, right and bottom.
const PLOT: [f32; 4] = [60.0, 40.0, 620.0, 220.0];
const SERIES: [(&str, &str); 2] = [("games learned from", "#1f6fb2"), ("held out", "#c2410c")];

/// The passes done, and the figure for each of the [`SERIES`].
type Point = (f32, [f32; 2]);

pub fn svg(run: &TrainingRun) -> String {
    let mut panels = Vec::new();
    for network in 0..=run.curves.iter().map(|point| point.network).max().unwrap_or(0) {
        let mut add = |title: &str, figures: fn(&Progress) -> [f32; 2]| {
            let own = run.curves.iter().filter(|point| point.network == network);
            let points = own.map(|point| (point.passes, figures(point)));
            let points: Vec<_> = points.filter(|(_, figures)| figures[0] > 0.0).collect();
            if !points.is_empty() {
                panels.push(panel(&format!("{}: {title}", run.name(network)), &points));
            }
        };
        add("error in points", |point| point.errors);
        add("divergence of the policy", |point| point.divergences);
    }
    let picture = html! {
        svg class="training" xmlns="http://www.w3.org/2000/svg" width=(PANEL[0])
            height=(PANEL[1] * panels.len() as f32) font-family="sans-serif" font-size="13" {
            rect width="100%" height="100%" fill="white" {}
            @for (index, panel) in panels.iter().enumerate() {
                g transform={ "translate(0 " (PANEL[1] * index as f32) ")" } { (panel) }
            }
        }
    };
    picture.into_string() + "\n"
}

fn panel(title: &str, points: &[Point]) -> Markup {
    let [left, top, right, bottom] = PLOT;
    let figures = || points.iter().flat_map(|&(_, figures)| figures);
    let (low, last) = (figures().fold(f32::MAX, f32::min), points[points.len() - 1].0);
    let range = (figures().fold(low, f32::max) - low).max(1e-3);
    let x = |passes: f32| left + (right - left) * passes / last;
    let y = |figure: f32| bottom - (bottom - top) * (figure - low) / range;
    html! {
        text x=(left) y="24" font-weight="bold" { (title) }
        text x=((left + right) / 2.0) y=(bottom + 36.0) text-anchor="middle" { "passes" }
        @for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            @let (figure, passes) = (low + share * range, share * last);
            line x1=(left) x2=(right) y1=(y(figure)) y2=(y(figure)) stroke="#ddd" {}
            text x=(left - 6.0) y=(y(figure) + 4.0) text-anchor="end" { (format!("{figure:.3}")) }
            text x=(x(passes)) y=(bottom + 18.0) text-anchor="middle" { (format!("{passes:.2}")) }
        }
        @for (series, (name, colour)) in SERIES.into_iter().enumerate() {
            @let corner = |(passes, figures): &Point| format!("{:.1},{:.1} ", x(*passes), y(figures[series]));
            polyline points=(points.iter().map(corner).collect::<String>()) fill="none" stroke=(colour) {}
            text x=(right) y=(16 + 15 * series) text-anchor="end" fill=(colour) { (name) }
        }
    }
}
