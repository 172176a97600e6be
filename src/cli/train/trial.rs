//! The match between a new net and the one before it.

use std::ffi::OsString;
use std::path::Path;

use clap::{Args, Command, FromArgMatches};

use super::folder::Folder;
use crate::cli::error::Error;
use crate::cli::referee::MatchArgs;
use crate::cli::terminal::say;
use crate::game::Variant;
use crate::stats::Estimate;

/// The new net wins if it leads by more than the interval in some variant, and trails by more than
/// it in none.
pub fn play(
    folder: &Folder,
    previous: Option<&Path>,
    variants: &[Variant],
    rounds: u32,
    threads: usize,
) -> Result<(), Error> {
    let (mut leads, mut trails) = (false, false);
    for &variant in variants {
        let flags = format!(
            "match --variant {variant} --rounds {rounds} --concurrency {threads} --srand 1 --each depth=1"
        );
        let Estimate { value: lead, ci95 } = lead_in(variant, &flags, folder, previous)?;
        // One deal is too few to give an interval.
        let interval = ci95.unwrap_or(f64::INFINITY);
        let measure = if variant.rules().counts_places { "places gained" } else { "lead" };
        say(format_args!("{variant:<10} {measure} {lead:+.2} ± {interval:.2}"))?;
        leads |= lead > interval;
        trails |= lead < -interval;
    }
    let won = leads && !trails;
    say(format_args!("the new net {} its match", if won { "won" } else { "did not win" }))?;
    if won { Ok(()) } else { Err(Error::NotStronger) }
}

fn lead_in(
    variant: Variant,
    flags: &str,
    folder: &Folder,
    previous: Option<&Path>,
) -> Result<Estimate, Error> {
    let program = std::env::current_exe().map_err(Error::NoOwnPath)?;
    let key = |key: &str, path: &Path| OsString::from(format!("{key}{}", path.display()));
    let mut words: Vec<_> = flags.split(' ').map(OsString::from).collect();
    words.extend([key("cmd=", &program), key("--json=file=", &folder.match_result(variant))]);
    for (name, net) in [("name=new", Some(&*folder.net())), ("name=previous", previous)] {
        words.extend(["--engine", name].map(OsString::from));
        words.extend(net.map(|net| key("option.EvalFile=", net)));
    }
    let matches = MatchArgs::augment_args(Command::new("match")).get_matches_from(words);
    let args = MatchArgs::from_arg_matches(&matches).expect("the flags have just been read");
    let summary = args
        .play(|summary, json, _| Ok(json.map_or(Ok(()), |it| it.finish_with(summary.json()))?))?;
    summary.first_merit().ok_or(Error::NoFinishedGame)
}
