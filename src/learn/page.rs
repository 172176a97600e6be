//! The page of a run: the strength and the losses by generation.

use maud::{Markup, html};

use super::{Gate, Generation, Manifest};
use crate::arena::{gain, unit};
use crate::game::Variant;
use crate::notation::counted;
use crate::stats::Sample;
use crate::train::curves;
use crate::train::plot::{Point, SIZE, chart};

/// What the page starts with.
pub const HEAD: &str = r#"<!DOCTYPE html><html lang="en" class="chaturaji-learn">"#;
const STYLE: &str = "body{font:15px/1.5 sans-serif;max-width:68em;margin:1em auto;padding:0 1em;color:#222;background:#fff}\
    svg{width:480px;max-width:100%;font-size:13px}div{overflow:auto;max-height:16em;margin:1em 0}\
    table{border-collapse:collapse}th,td{padding:.2em .6em;text-align:right;border-bottom:1px solid #ddd}\
    td{white-space:nowrap}th:nth-child(2),td:nth-child(2){text-align:left}";

pub fn html(manifest: &Manifest, variant: Variant) -> String {
    let unit = unit(variant);
    let gains = |sample: fn(&Gate) -> Sample| {
        let point = |generation: &Generation| {
            let gain = gain(&sample(&generation.gate?), variant);
            let interval = gain.interval.map(|ends| ends.map(|end| end as f32));
            Some(Point { x: generation.number as f32, y: gain.value as f32, interval })
        };
        manifest.finished().filter_map(point).collect()
    };
    let outside = [
        ("the new net", gains(|it| it.new_outside)),
        ("the best before it", gains(|it| it.best_outside)),
    ];
    let duel = [("the new net", gains(|it| it.duel))];
    let mut charts = Vec::new();
    charts.extend(chart(&format!("Gain against the outsiders, in {unit}"), "generation", &outside));
    charts.extend(chart(
        &format!("Gain against three of the best, in {unit}"),
        "generation",
        &duel,
    ));
    let losses = manifest.finished().filter_map(|it| Some((it.number as f32, it.training?.losses)));
    charts.extend(curves::losses("Loss", variant, "generation", &Vec::from_iter(losses)));
    let page = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Learning " (variant.name()) }
            style { (STYLE) }
        }
        body {
            h1 { "Learning " (variant.name()) }
            p {
                "After " (counted(manifest.latest(), "generation")) ", " code { "best.net" }
                " is the net of generation " (manifest.best()) ". Generation 0 is the net that the run started from."
            }
            div {
                table {
                    tr {
                        @for name in ["generation", "verdict", "against the best", "against the outsiders",
                            "held-out error", "games", "nodes", "width"] { th { (name) } }
                    }
                    @for generation in manifest.finished().rev() { (row(generation, variant)) }
                }
            }
            @for chart in charts {
                svg viewBox={ "0 0 " (SIZE[0]) " " (SIZE[1]) } { (chart) }
            }
            p {
                "A gain is how much better a lone seat did than the mean of the four, in " (unit)
                ", with its 95% interval. The outsiders are the same in every run: the embedded net, that net \
                with the paranoid search, and the handmade evaluation. A loss is measured against targets that \
                change with the games, so it can rise while the net improves. If only the line of the games \
                learned from falls, the net is learning them by heart."
            }
        }
    };
    format!("{HEAD}{}</html>\n", page.into_string())
}

fn row(
    Generation { number, recipe, selfplay, training, net, gate, verdict, .. }: &Generation,
    variant: Variant,
) -> Markup {
    html! {
        tr {
            td { (number) }
            td { @if let Some(verdict) = verdict { (verdict.words()) } }
            td { @if let Some(gate) = gate { (format!("{:+.2}", gain(&gate.duel, variant))) } }
            td { @if let Some(gate) = gate { (format!("{:+.2}", gain(&gate.new_outside, variant))) } }
            td { @if let Some(training) = training { (format!("{:.3}", training.losses.errors[1])) } }
            td { @if let Some(selfplay) = selfplay { (selfplay.games) } }
            td { (recipe.nodes) }
            td { @if let Some(net) = net { (net.width) } }
        }
    }
}
