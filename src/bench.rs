//! A fixed amount of work, to time the engine and to fingerprint its search.

use std::io::{self, Write};
use std::time::Duration;

use crate::eval::nnue::{Nnue, SimdPath};
use crate::eval::{Evaluator, Model};
use crate::game::{Position, Rng, Roll, Variant, mix};
use crate::notation::parse_fen;
use crate::platform::Platform;
use crate::profile::Profile;
use crate::search::{Limits, Monitor, Searcher, Settings};

/// The start, middle games and endings. Each is searched in every historic variant.
const POSITIONS: &str = include_str!("bench.fen");
/// How often each turn of each position is evaluated, for the speed of a vector path.
const EVALUATION_PASSES: usize = 20;

pub fn report(platform: &dyn Platform, out: &mut impl Write) -> io::Result<()> {
    let of_variant = |variant| POSITIONS.lines().map(move |fen| parse_fen(fen, variant));
    let positions: Result<Vec<_>, _> = Variant::HISTORIC.into_iter().flat_map(of_variant).collect();
    let positions = positions.map_err(io::Error::other)?;
    time_vector_paths(&positions, platform, out)?;
    time_search(&[&positions[..], &[Position::start(Variant::Modern)]].concat(), platform, out)
}

fn time_vector_paths(
    positions: &[Position],
    platform: &dyn Platform,
    out: &mut impl Write,
) -> io::Result<()> {
    let after_each_turn =
        |&at: &Position| at.legal_turns(Roll::FREE).into_iter().map(move |turn| at.after(turn));
    let leaves: Vec<_> = positions.iter().flat_map(after_each_turn).collect();
    let model = Model::embedded();
    model.prepare(Variant::default());
    for (name, path) in SimdPath::available() {
        let mut evaluator = Nnue::new(model.nets.clone(), path);
        let (started, mut digest) = (platform.now(), 0);
        for leaf in (0..EVALUATION_PASSES).flat_map(|_| &leaves) {
            let forecast = evaluator.forecast(leaf);
            let numbers = forecast.points.iter().chain(&forecast.wins);
            digest = mix(numbers
                .fold(digest, |sum: u64, number| sum.rotate_left(8) ^ u64::from(number.to_bits())));
        }
        let speed = per_second((EVALUATION_PASSES * leaves.len()) as u64, platform.now() - started);
        writeln!(out, "{name:<9} {speed:>9} evaluations a second, digest {digest:016x}")?;
    }
    Ok(())
}

fn time_search(
    positions: &[Position],
    platform: &dyn Platform,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut searcher = Searcher::new();
    let settings = Settings::new(Model::embedded());
    let mut rng = Rng::seeded(1, 0);
    searcher.resize_table(16).map_err(io::Error::other)?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for position in positions {
        let variant = position.variant();
        let limits = Limits { depth: Some(Profile::of(variant).bench_depth), ..Limits::default() };
        let started = platform.now();
        let monitor =
            Monitor { elapsed: &|| platform.now() - started, ..Monitor::until(&|| false) };
        let roll = Roll::of(rng.throw(variant));
        if let Some(outcome) = searcher.search(position, roll, &settings, &limits, monitor) {
            writeln!(out, "{variant:<9} {:>9} nodes, best {}", outcome.report.nodes, outcome.best)?;
            nodes += outcome.report.nodes;
            time += outcome.report.elapsed;
        }
    }
    writeln!(out, "{nodes} nodes {} nps", per_second(nodes, time))
}

fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64()) as u64
}
