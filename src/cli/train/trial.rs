//! The match between a new net and the one before it.

use std::path::Path;

use serde::Deserialize;

use super::folder::Folder;
use crate::cli::error::Error;
use crate::cli::referee::play_rounds;
use crate::cli::terminal::say;
use crate::eval::Model;
use crate::game::Variant;
use crate::host::client::EngineSpec;
use crate::referee::{Entrant, Match, Openings, Rotation, Terms};
use crate::stats::{Bounded, Estimate, Possible};

const NAMES: [&str; 2] = ["new", "previous"];

/// What a stored result says of one engine.
#[derive(Deserialize)]
struct Standing {
    name: String,
    adjusted_lead: f64,
    adjusted_lead_ci95: Option<f64>,
    adjusted_lead_interval: Option<[f64; 2]>,
    place: Option<f64>,
    place_ci95: Option<f64>,
    place_interval: Option<[f64; 2]>,
}

impl Standing {
    /// The places gained where they count, and else the adjusted lead.
    fn gain(&self) -> Bounded {
        let bounded = |value, ci95, interval: Option<_>| {
            let whole = Estimate { value, ci95 }.within(Possible::ANYTHING);
            Bounded { interval: interval.or(whole.interval), ..whole }
        };
        match self.place {
            Some(place) => bounded(place, self.place_ci95, self.place_interval).map(|it| 2.5 - it),
            None => {
                bounded(self.adjusted_lead, self.adjusted_lead_ci95, self.adjusted_lead_interval)
            }
        }
    }
}

#[derive(Deserialize)]
struct StoredResult {
    engines: [Standing; 2],
}

/// Plays the match in a variant, and stores its result if it is finished.
pub fn play(
    folder: &Folder,
    previous: Option<&Path>,
    variant: Variant,
    rounds: u32,
    tables: u16,
) -> Result<(), Error> {
    let own = EngineSpec::own().map_err(Error::NoOwnPath)?;
    let entrant = |(name, net): (&str, Option<&Path>)| {
        // The nets are to play the endings themselves.
        let mut options = vec![("SolverMemory".to_owned(), "0".to_owned())];
        options.extend(net.map(|net| ("EvalFile".to_owned(), net.display().to_string())));
        Entrant {
            name: name.to_owned(),
            spec: EngineSpec { options, ..own.clone() },
            terms: Terms::at_depth(1),
        }
    };
    let schedule = Match {
        entrants: NAMES.into_iter().zip([Some(&*folder.net()), previous]).map(entrant).collect(),
        rotation: Rotation::OneAgainstThree,
        openings: Openings::standard(variant),
        srand: 1,
        event: None,
        site: None,
        judge: Model::embedded(),
    };
    folder.save_match(variant, &play_rounds(&schedule, rounds, tables)?.json())
}

/// Prints the stored results. The new net wins if it leads by more than the interval in some variant, and
/// trails by more than it in none.
pub fn conclude(folder: &Folder, variants: &[Variant]) -> Result<(), Error> {
    let mut leads = false;
    let mut trails = false;
    for &variant in variants {
        let stored = serde_json::from_slice(&folder.read_match(variant)?).ok();
        let is_own = |result: &StoredResult| result.engines.iter().map(|it| &it.name).eq(NAMES);
        let Some(StoredResult { engines: [new, _] }) = stored.filter(is_own) else {
            return Err(Error::ForeignMatch(folder.match_result(variant)));
        };
        let gain = new.gain();
        let measure = if variant.rules().counts_places { "places gained" } else { "lead" };
        say(format_args!("{variant:<10} {measure} {gain:+.2}"))?;
        leads |= gain.is_positive();
        trails |= gain.is_negative();
    }
    let won = leads && !trails;
    say(format_args!("the new net {} its match", if won { "won" } else { "did not win" }))?;
    if won { Ok(()) } else { Err(Error::NotStronger) }
}
