//! The curves of the losses, as an SVG picture.

use maud::{Markup, html};

use super::plot::{Point, SIZE, chart};
use super::{Progress, TrainingRun};
use crate::arena::unit;
use crate::game::Variant;

/// What the picture starts with.
pub const MARK: &str = r#"<svg class="training""#;

/// The charts of the error and of the policy, for one network. Each `Progress` comes with its x.
pub fn losses(
    name: &str,
    variant: Variant,
    x_label: &str,
    curve: &[(f32, Progress)],
) -> Vec<Markup> {
    let both = |title: &str, figures: fn(&Progress) -> [f32; 2]| {
        let line = |which: usize| {
            let point = |(x, progress): &(f32, Progress)| Point {
                x: *x,
                y: figures(progress)[which],
                interval: None,
            };
            curve.iter().map(point).filter(|point| point.y > 0.0).collect()
        };
        chart(
            &format!("{name}: {title}"),
            x_label,
            &[("games learned from", line(0)), ("held out", line(1))],
        )
    };
    let error = both(&format!("error in {}", unit(variant)), |progress| progress.errors);
    error
        .into_iter()
        .chain(both("divergence of the policy", |progress| progress.divergences))
        .collect()
}

pub fn svg(run: &TrainingRun) -> String {
    let mut charts = Vec::new();
    for (network, learner) in run.learners.iter().enumerate() {
        let own = run.curves.iter().filter(|progress| progress.network == network);
        let curve: Vec<_> = own.map(|&progress| (progress.passes, progress)).collect();
        charts.extend(losses(
            &run.name(network),
            learner.weights.variants.0[0].0,
            "passes",
            &curve,
        ));
    }
    let picture = html! {
        svg class="training" xmlns="http://www.w3.org/2000/svg" width=(SIZE[0])
            height=(SIZE[1] * charts.len() as f32) font-family="sans-serif" font-size="13" {
            rect width="100%" height="100%" fill="white" {}
            @for (index, chart) in charts.iter().enumerate() {
                g transform={ "translate(0 " (SIZE[1] * index as f32) ")" } { (chart) }
            }
        }
    };
    picture.into_string() + "\n"
}
