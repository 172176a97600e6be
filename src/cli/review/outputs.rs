//! What a review writes, a game at a time.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;

use crate::analysis::Insights;
use crate::cli::error::Error;
use crate::cli::terminal::{progress_bar, show, tell, unless_partial};
use crate::game::{Seat, Variant};
use crate::host::output::{Content, Draft, Guard};
use crate::notation::counted;
use crate::record::Pgn4;
use crate::render::{GameReport, InsightsReport, Players, annotated, html, json, puzzles};

/// The index of a page stops here, so that memory stays small.
const MOST_INDEXED: usize = 10_000;

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Also write the review as JSON
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    /// Also write it as one page, with a chart and a diagram of each blunder
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// Also write the records, with a comment on each turn; as PGN4 if PATH ends in .pgn4
    #[arg(long, value_name = "PATH")]
    pgnout: Option<PathBuf>,
    /// Also write each mistake that has one clearly best answer, as a record
    #[arg(long, value_name = "PATH")]
    puzzles: Option<PathBuf>,
}

/// None is written unless a game is reviewed.
pub struct Outputs {
    title: String,
    json: Option<Draft>,
    html: Option<Draft>,
    pgn: Option<Draft>,
    puzzles: Option<Draft>,
    puzzle_count: u64,
    wants_pgn4: bool,
    /// Those of the last game, which the page and the JSON name.
    variant: Variant,
    judge: String,
    /// Whether anyone reads the tables.
    is_read: bool,
    pub bar: ProgressBar,
    players: Players,
    /// The page's lines for the first games.
    index: Vec<String>,
    /// The one player who is asked about, with the sums of the games that count places and of the others.
    player: Option<String>,
    insights: BTreeMap<bool, Insights>,
    pub games: u64,
    pub unread: u64,
}

impl Outputs {
    pub fn open(
        args: &OutputFlags,
        mut guard: Guard,
        title: String,
        player: Option<String>,
    ) -> Result<Self, Error> {
        Ok(Self {
            title,
            json: guard.draft(args.json.as_deref(), Content::Json)?,
            html: guard.draft(args.html.as_deref(), Content::Page)?,
            pgn: guard.draft(args.pgnout.as_deref(), Content::Records)?,
            puzzles: guard.draft(args.puzzles.as_deref(), Content::Records)?,
            puzzle_count: 0,
            wants_pgn4: args
                .pgnout
                .as_ref()
                .and_then(|path| path.extension())
                .is_some_and(|end| end.eq_ignore_ascii_case("pgn4")),
            variant: Variant::default(),
            judge: String::new(),
            is_read: !guard.has_stdout(),
            bar: progress_bar("{msg} {wide_bar} {pos}/{len} turns, {eta} left", 0, 0),
            players: Players::default(),
            index: Vec::new(),
            player,
            insights: BTreeMap::new(),
            games: 0,
            unread: 0,
        })
    }

    pub fn are_wanted(&self) -> bool {
        self.is_read
            || [&self.json, &self.html, &self.pgn, &self.puzzles].iter().any(|it| it.is_some())
    }

    /// `seats` are those that are asked about.
    pub fn add(&mut self, report: &GameReport<'_>, seats: &[Seat]) -> Result<(), Error> {
        let is_first = self.games == 0;
        self.games += 1;
        self.variant = report.record.game.start().variant();
        self.judge.clone_from(&report.review.judge);
        if self.players.add(report) && self.player.is_some() {
            let insights = self.insights.entry(self.variant.rules().counts_places).or_default();
            insights.add(report.record, report.review, seats);
        }
        write(&mut self.puzzles, |out| {
            puzzles(report, seats).try_for_each(|puzzle| {
                self.puzzle_count += 1;
                write!(out, "{puzzle}")
            })
        })?;
        self.index.extend((self.index.len() < MOST_INDEXED).then(|| html::entry(report)));
        write(&mut self.json, |out| json::game(out, report, is_first))?;
        let head = || if is_first { html::head(&self.title) } else { String::new() };
        write(&mut self.html, |out| write!(out, "{}{}", head(), html::game(report)))?;
        if self.wants_pgn4 && self.variant != Variant::Modern {
            let GameReport { number, .. } = report;
            let warning =
                format!("warning: game {number} is written as our record: PGN4 has only modern");
            self.bar.suspend(|| tell(warning));
        }
        write(&mut self.pgn, |out| match annotated(report) {
            record if self.wants_pgn4 && self.variant == Variant::Modern => {
                write!(out, "{}", Pgn4(&record))
            }
            record => write!(out, "{record}"),
        })?;
        if self.player.is_some() {
            self.is_read = self.is_read && self.bar.suspend(|| show(report.brief(seats)))?;
        } else {
            self.is_read = self.is_read && self.bar.suspend(|| show(report))?;
        }
        Ok(())
    }

    pub fn finish(mut self, is_cut_short: bool) -> Result<(), Error> {
        self.bar.finish_and_clear();
        if self.games == 0 {
            return Ok(());
        }
        let several = (self.games > 1).then_some(&self.players);
        let player = self.player.as_deref().unwrap_or_default();
        let report =
            |(&counts_places, insights)| InsightsReport { player, counts_places, insights };
        let insights = Vec::from_iter(self.insights.iter().map(report));
        write(&mut self.json, |out| {
            let insights = insights.iter().map(InsightsReport::json).collect();
            json::foot(out, &self.players, &insights, self.unread, &self.judge)
        })?;
        write(&mut self.html, |out| {
            insights.iter().try_for_each(|it| write!(out, "{}", it.html().0))
        })?;
        write(&mut self.html, |out| {
            write!(
                out,
                "{}",
                html::foot(
                    several.map(|players| (players, &*self.index)),
                    self.unread,
                    self.variant,
                    &self.judge
                )
            )
        })?;
        if self.puzzles.is_some() {
            tell(format_args!("found {}", counted(self.puzzle_count, "puzzle")));
        }
        for draft in [self.json, self.html, self.pgn, self.puzzles] {
            unless_partial(draft, is_cut_short).map_or(Ok(()), Draft::finish)?;
        }
        if self.is_read && self.player.is_some() {
            insights.iter().try_for_each(|report| show(report).map(drop))?;
        } else if let Some(players) = several.filter(|players| self.is_read && !players.is_empty())
        {
            let intervals = if players.has_intervals() { ", with 95% intervals" } else { "" };
            show(format!("All {} games{intervals}\n\n{}", self.games, players.table()))?;
        }
        Ok(())
    }
}

/// Adds to an output, or drops it if nobody reads it any more.
fn write(
    draft: &mut Option<Draft>,
    part: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    match draft.as_mut().map(|draft| draft.write(part)) {
        Some(Err(cause)) if cause.is_closed_stdout() => *draft = None,
        written => written.unwrap_or(Ok(()))?,
    }
    Ok(())
}
