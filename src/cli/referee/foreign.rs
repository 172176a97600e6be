//! The flags and keys of fastchess and cutechess-cli that `match` does not carry out.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::cli::error::Misuse;
use crate::cli::terminal::tell;
use crate::notation::Quoted;

#[derive(Clone, Copy)]
enum Treatment {
    /// It cannot change a result.
    Ignored(&'static str),
    Refused(&'static str),
}

use Treatment::{Ignored, Refused};

const LIVE: Treatment =
    Ignored("the result has one form, is live on a terminal, and --json writes it");
const SEATS: &str = "each deal is played from every seat";
const NO_TABLES: &str = "the game has no tablebases";
const NO_BOOK: &str = "engines get no books of their own; use --openings";
const IN_LOG: Treatment = Ignored("--log writes every line of the engines, with its time");
const TO_THE_END: Treatment = Refused(
    "games are played to their end, since the result is the points of four seats; the rules end one that stalls",
);

const FLAGS: [(&str, Treatment); 32] = [
    (
        "autosaveinterval",
        Ignored("--pgnout gets each game as it ends, and --resume goes on from there"),
    ),
    ("bookmode", Ignored(NO_BOOK)),
    ("compliance", Refused("use chaturaji check-engine")),
    (
        "config",
        Refused("a match goes on from its records; repeat its command with --pgnout and --resume"),
    ),
    ("crc32", Ignored("no checksum is printed")),
    ("debug", IN_LOG),
    ("draw", TO_THE_END),
    ("engines", Refused("there is no file of engines; give each as --engine cmd=PATH")),
    ("epdout", Ignored("chaturaji convert --to fen gives the last positions of the --pgnout")),
    ("force-concurrency", Ignored("--concurrency is never lowered")),
    ("maxmoves", TO_THE_END),
    ("noswap", Refused(SEATS)),
    ("outcomeinterval", LIVE),
    ("output", LIVE),
    ("quick", Refused("give --engine twice, --each tc=10+0.1 and --rounds")),
    ("ratinginterval", LIVE),
    ("report", LIVE),
    ("resign", TO_THE_END),
    ("resultformat", LIVE),
    ("reverse", Ignored(SEATS)),
    ("scoreinterval", LIVE),
    ("show-latency", IN_LOG),
    ("tb", Refused(NO_TABLES)),
    ("tbadjudicate", Ignored(NO_TABLES)),
    ("tbignore50", Ignored(NO_TABLES)),
    ("tbpieces", Ignored(NO_TABLES)),
    ("testEnv", LIVE),
    ("use-affinity", Ignored("the system places the engines; taskset can narrow that")),
    ("wait", Ignored("a game starts when its engines are ready")),
    ("startup-ms", Refused("give timeout=SECONDS under --each")),
    ("ucinewgame-ms", Refused("give timeout=SECONDS under --each")),
    ("ping-ms", Refused("give timeout=SECONDS under --each")),
];

/// Those of `--engine` and `--each`.
const KEYS: [(&str, Treatment); 10] = [
    ("book", Refused(NO_BOOK)),
    ("bookdepth", Ignored(NO_BOOK)),
    ("conf", Refused("there is no file of engines; give cmd=PATH")),
    ("debug", IN_LOG),
    ("initstr", Refused("engines are sent only the protocol; use option.NAME= or args=")),
    ("ponder", Refused("the protocol has no pondering")),
    ("stderr", IN_LOG),
    ("trust", Ignored("engines claim no results")),
    ("tscale", Refused("give the engine a tc of its own")),
    ("whitepov", Ignored("engines' scores decide nothing")),
];

/// Those that were given.
pub struct ForeignFlags(Vec<(&'static str, Treatment)>);

impl ForeignFlags {
    pub fn check(&self) -> Result<(), Misuse> {
        for &(flag, treatment) in &self.0 {
            match treatment {
                Ignored(why) => tell(format_args!("note: -{flag} is ignored: {why}")),
                Refused(why) => return Err(Misuse::Foreign(flag, why)),
            }
        }
        Ok(())
    }
}

/// The words of an engine without those that are ignored.
pub fn own_keys(words: &[String]) -> Result<Vec<String>, Misuse> {
    let mut own = Vec::new();
    for word in words {
        match KEYS.iter().find(|(key, _)| word.split('=').next() == Some(key)) {
            None => own.push(word.clone()),
            Some((_, Ignored(why))) => {
                tell(format_args!("note: {} is ignored: {why}", Quoted::new(word)))
            }
            Some((key, Refused(why))) => return Err(Misuse::ForeignKey(key, why)),
        }
    }
    Ok(own)
}

impl FromArgMatches for ForeignFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_off = |flag| {
            flag == "maxmoves" && matches.get_one::<String>(flag).is_some_and(|it| it == "0")
        };
        Ok(Self(
            FLAGS
                .into_iter()
                .filter(|&(flag, _)| matches.contains_id(flag) && !is_off(flag))
                .collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl Args for ForeignFlags {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(flag, _)| {
            Arg::new(flag).long(flag).num_args(0..).action(ArgAction::Append).hide(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_each_flag_and_key_in_the_row_of_its_treatment() {
        let manual = include_str!("../../../docs/dev/matches.md");
        let flags = FLAGS.map(|(flag, treatment)| (format!("`-{flag}`"), treatment));
        for (name, treatment) in
            flags.into_iter().chain(KEYS.map(|(key, it)| (format!("`{key}`"), it)))
        {
            let word = if matches!(treatment, Ignored(_)) { "| ignored |" } else { "| refused |" };
            assert!(manual.lines().any(|row| row.contains(&name) && row.contains(word)), "{name}");
        }
    }
}
