//! The flags of `analyse`, and its threads: one reads, some search, and one prints in the order read.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::{Args, value_parser};
use crossbeam_channel::{Receiver, Sender, bounded};

use super::rows::{Format, Row};
use crate::cli::error::{Error, Misuse};
use crate::cli::terminal::tell;
use crate::engine::{Configuration, Setting};
use crate::eval::Forecast;
use crate::game::{History, Roll, Variant};
use crate::host::files::{self, FileError};
use crate::host::native::{Native, all_cores};
use crate::notation::{FenError, Quoted};
use crate::platform::Platform;
use crate::profile::Profile;
use crate::protocol::Go;
use crate::record::{ListError, Listed, PositionList};
use crate::search::{MAX_THREADS, Monitor};

/// For each thread, so many positions may be read ahead of the one that is being printed. With a
/// `multipv` they are fewer, since their rows take more memory.
const AHEAD: usize = 512;
/// The printer lets rows gather this long. To wake it for each would cost a third of a shallow search.
const PAUSE: Duration = Duration::from_micros(700);

#[derive(Args)]
#[command(
    after_help = "A line is a FEN or a FEN4, and perhaps `roll 35`. Without one, all ten rolls are analysed.\n\
    In the table each seat has its expected points, or in modern its place, and its chance to win.\n\n\
    Example:\n  echo 'startpos roll 35' | chaturaji analyse --multipv 3"
)]
pub struct AnalyseArgs {
    /// One position a line; - is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The depth of each search [default: 6, or 11 without dice, unless another limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The nodes of each search
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The milliseconds of each search
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// How many of the best turns to give for each roll
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=500))]
    multipv: u16,
    /// chaturaji, cubic, diceless or modern [default: each line's own, or else chaturaji]
    #[arg(long)]
    variant: Option<Variant>,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// An option of the engine, as in Objective=win; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
    #[arg(long, default_value = "table")]
    format: Format,
}

/// A position with its line, and where its rows go.
type Job = (u64, Listed, Sender<Vec<u8>>);

/// A line that has been read.
struct Awaited {
    line: u64,
    doubt: Option<String>,
    /// Its rows, which are still to come, or what is wrong with it.
    rows: Result<Receiver<Vec<u8>>, ListError>,
}

impl AnalyseArgs {
    pub fn run(self) -> Result<(), Error> {
        let threads = self.threads.map_or_else(all_cores, usize::from);
        let engines = (0..threads).map(|_| self.engine()).collect::<Result<Vec<_>, _>>()?;
        let source = files::open(&self.file)?;
        let name = files::input_name(&self.file);
        let ahead = threads * (AHEAD / usize::from(self.multipv)).max(16);
        let (job_sender, jobs) = bounded::<Job>(ahead);
        let (line_sender, lines) = bounded(ahead);
        let go =
            Go { depth: self.depth, nodes: self.nodes, movetime: self.movetime, ..Go::default() };
        let Self { format, variant, .. } = self;
        // No thread is joined: when stdout closes, they may be waiting for input or deep in a search.
        for mut engine in engines {
            let jobs = jobs.clone();
            let go = go.clone();
            let work = move || {
                for (line, listed, rows) in jobs {
                    rows.send(format.write(line, &listed, &analyse(&mut engine, &listed, &go)))
                        .ok();
                }
            };
            thread::Builder::new().stack_size(8 << 20).spawn(work).map_err(Error::Thread)?;
        }
        let read = move || {
            PositionList::new(source, variant.unwrap_or_default()).try_for_each(|(line, listed)| {
                let doubt = listed.as_ref().ok().and_then(Listed::doubt);
                let rows = listed.and_then(|listed| of_variant(listed, variant)).map(|listed| {
                    let (sender, rows) = bounded(1);
                    job_sender.send((line, listed, sender)).ok();
                    rows
                });
                line_sender.send(Awaited { line, doubt, rows }).ok()
            })
        };
        thread::Builder::new().spawn(read).map_err(Error::Thread)?;
        print(format, &lines, name)
    }

    fn engine(&self) -> Result<Configuration, Misuse> {
        let mut engine = Configuration::new(&Native);
        engine.set(&Setting::MultiPv(self.multipv.into()))?;
        for option in &self.options {
            let option = option.strip_prefix("option.").unwrap_or(option);
            let (name, value) =
                option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
            match Setting::parse(name, value)? {
                Setting::Variant(_) | Setting::Threads(_) => {
                    return Err(Misuse::OptionFlag(Quoted::new(name)));
                }
                setting => engine.set(&setting)?,
            }
        }
        Ok(engine)
    }
}

/// Refuses a line that is of another variant than the one asked for.
fn of_variant(listed: Listed, asked: Option<Variant>) -> Result<Listed, ListError> {
    let own = listed.position.variant();
    asked
        .filter(|&it| it != own)
        .map_or(Ok(listed), |it| Err(FenError::OtherVariant(own, it).into()))
}

/// The rows of a position do not depend on those before it.
fn analyse(
    engine: &mut Configuration,
    &Listed { position, dice, .. }: &Listed,
    go: &Go,
) -> Vec<Row> {
    if position.is_over() {
        return vec![Row {
            dice: None,
            chance: 1.0,
            ranked: None,
            forecast: Forecast::settled(&position),
            is_exact: true,
        }];
    }
    if let Err(cause) = engine.prepare(position.variant()) {
        tell(format_args!("warning: searching without a table: {cause}"));
    }
    let usual = (*go == Go::default()).then_some(Profile::of(position.variant()).analysis_depth);
    let go = Go { depth: go.depth.or(usual), ..go.clone() };
    let all = position.rules().rolls.iter().map(|&(roll, chance)| (roll.dice(), chance));
    let mut rows = Vec::new();
    for (dice, chance) in dice.map_or(all.collect(), |_| vec![(dice, 1.0)]) {
        engine.clear();
        let think = engine.think((position, History::default()), Roll::of(dice), &go);
        let started = Native.now();
        let monitor = Monitor { elapsed: &|| Native.now() - started, ..Monitor::until(&|| false) };
        let report = think.search(monitor).map(|found| found.report).unwrap_or_default();
        rows.extend(report.lines.iter().zip(1..).map(|(line, rank)| Row {
            dice,
            chance,
            ranked: Some((rank, line.turns[0], report.depth)),
            forecast: line.forecast,
            is_exact: line.is_exact,
        }));
    }
    rows
}

fn print(format: Format, lines: &Receiver<Awaited>, name: String) -> Result<(), Error> {
    /// What has been written is sent on before any wait.
    fn next<T>(receiver: &Receiver<T>, out: &mut impl Write) -> io::Result<Option<T>> {
        if receiver.is_empty() {
            out.flush()?;
            thread::sleep(PAUSE);
        }
        Ok(receiver.recv().ok())
    }
    let failed = &FileError::at("-");
    let mut out = BufWriter::new(io::stdout().lock());
    let mut all = 0;
    let mut bad = 0;
    out.write_all(format.head().as_bytes()).map_err(failed)?;
    while let Some(Awaited { line, doubt, rows }) = next(lines, &mut out).map_err(failed)? {
        all += 1;
        if doubt.is_some() || rows.is_err() {
            out.flush().map_err(failed)?;
        }
        doubt.into_iter().for_each(|it| tell(format_args!("warning: {name}, line {line}: {it}")));
        match rows {
            Ok(rows) => {
                let rows = next(&rows, &mut out).map_err(failed)?;
                let rows = rows.ok_or(io::Error::other("a search has failed"));
                rows.and_then(|rows| out.write_all(&rows)).map_err(failed)?;
            }
            Err(cause) if cause.is_foreign() => return Err(Error::Listed(name, line, cause)),
            Err(cause) => {
                bad += 1;
                tell(format_args!("error: {}", Error::Listed(name.clone(), line, cause)));
            }
        }
    }
    out.flush().map_err(failed)?;
    match (all, bad) {
        (0, _) => Err(Error::NoPositions(name)),
        (_, 0) => Ok(()),
        _ => Err(Error::BadLines { bad, all }),
    }
}
