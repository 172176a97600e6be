//! The match between a new net and the one before it, played by `chaturaji match`.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::folder::Folder;
use super::say;
use crate::game::Variant;

#[derive(Deserialize)]
struct MatchResult {
    engines: Vec<Standing>,
}

/// The interval is missing when one deal is too few to give it.
#[derive(Deserialize)]
struct Standing {
    name: String,
    adjusted_lead: f64,
    adjusted_lead_ci95: Option<f64>,
}

/// Whether the new net won: it leads by more than the interval in some variant, and trails by more
/// than it in none.
pub fn play(
    folder: &Folder,
    previous: Option<&Path>,
    rounds: u32,
    threads: usize,
) -> io::Result<bool> {
    let (mut leads, mut trails) = (false, false);
    for variant in Variant::ALL {
        let standing = play_variant(folder, previous, variant, rounds, threads)?;
        let (lead, interval) =
            (standing.adjusted_lead, standing.adjusted_lead_ci95.unwrap_or(f64::INFINITY));
        say(format_args!("{variant:<10} lead {lead:+.2} ± {interval:.2}"));
        leads |= lead > interval;
        trails |= lead < -interval;
    }
    let won = leads && !trails;
    say(format_args!("the new net {} its match", if won { "won" } else { "did not win" }));
    Ok(won)
}

fn play_variant(
    folder: &Folder,
    previous: Option<&Path>,
    variant: Variant,
    rounds: u32,
    threads: usize,
) -> io::Result<Standing> {
    let program = std::env::current_exe()?;
    let key = |key: &str, path: &Path| OsString::from_iter([key.as_ref(), path.as_os_str()]);
    let json = folder.file(&format!("match-{variant}.json"));
    let mut command = Command::new(&program);
    command.args(["match", "--variant", variant.name(), "--each", "depth=1"]);
    command.args(["--rounds", &rounds.to_string(), "--concurrency", &threads.to_string()]);
    command.args(["--srand", "1", "--json"]).arg(&json);
    for (name, net) in [("name=new", Some(&*folder.net())), ("name=previous", previous)] {
        command.args(["--engine", name]).arg(key("cmd=", &program));
        command.args(net.map(|net| key("option.EvalFile=", net)));
    }
    let status = command.stdout(Stdio::null()).status()?;
    if !status.success() {
        return Err(io::Error::other(format!("chaturaji match ended with {status}")));
    }
    let result: MatchResult = serde_json::from_slice(&std::fs::read(&json)?)?;
    let standing = result.engines.into_iter().find(|engine| engine.name == "new");
    standing.ok_or_else(|| io::Error::other("its result does not list the new net"))
}
