//! Where results and messages go. A closed terminal or pipe is no reason to end a match.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use super::error::{Error, Misuse};
use super::summary::Summary;
use crate::record::starts_with_a_tag;

/// Prints a line of the result.
pub fn say(line: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{line}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::at("stdout")(cause)),
        _ => Ok(()),
    }
}

/// Prints a warning or an error.
pub fn tell(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub fn publish(summary: &Summary, json: Option<&Path>) -> Result<(), Error> {
    let printed = say(summary);
    if let Some(path) = json {
        check_target(path, &[])?;
        let text = serde_json::to_string_pretty(summary).map_err(io::Error::from);
        text.and_then(|text| fs::write(path, text + "\n")).map_err(Error::at(path))?;
    }
    printed
}

fn is_one_place(first: &Path, second: &Path) -> bool {
    let place = |path: &Path| fs::canonicalize(path).or_else(|_| path::absolute(path)).ok();
    place(first) == place(second)
}

/// Refuses an output that is also another file of the call. A pipe or a device may be shared.
pub fn check_apart(path: &Path, other: &Path) -> Result<(), Misuse> {
    match is_one_place(path, other) && (path.is_file() || !path.exists()) {
        true => Err(Misuse::NamedTwice(path.into())),
        false => Ok(()),
    }
}

/// Makes sure, before the work, that `path` can be written and that no records would be harmed.
pub fn check_target(path: &Path, records: &[PathBuf]) -> Result<(), Error> {
    if records.iter().any(|records| is_one_place(records, path)) || starts_with_a_tag(path) {
        return Err(Misuse::WouldOverwrite(path.into()).into());
    }
    let probe = match fs::symlink_metadata(path) {
        Err(_) => File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
        Ok(found) if found.is_file() || found.is_dir() => {
            File::options().append(true).open(path).map(drop)
        }
        // Opening a pipe, only to close it again, would end it for its reader.
        Ok(_) => Ok(()),
    };
    probe.map_err(Error::at(path))
}
