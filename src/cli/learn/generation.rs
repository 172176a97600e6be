//! The four steps of a generation. Each goes on from what the folder holds of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use indicatif::ProgressBar;

use super::folder::{Folder, entries, files_in};
use super::games::Batch;
use crate::arena::{gain, unit};
use crate::cli::error::Error;
use crate::cli::terminal::{progress_bar, say};
use crate::cli::train::{Data, calibrate, learn_all};
use crate::eval::Model;
use crate::eval::nnue::shape::BLOCK;
use crate::eval::nnue::{Net, Nets};
use crate::game::Variant;
use crate::host::native::Native;
use crate::learn::{
    Gatekeeper, Generation, Manifest, NetFacts, Purpose, Selfplay, Training, Verdict,
};
use crate::parallel::Pool;
use crate::search::Stop;
use crate::selfplay::Starts;
use crate::selfplay::format::{Header, VERSION};
use crate::train::{Calibrator, Origin, Passes, Schedule, TrainingRun};

/// Another variant of the same network gets one in so many games, so that it is not forgotten.
const SIBLING_SHARE: u32 = 3;
/// More than the games of any variant take on average, and than a block of a network takes in a net file and
/// in a checkpoint.
const GAME_KILOBYTES: u64 = 13;
const NET_BLOCK_MEGABYTES: u64 = 3;
const CHECKPOINT_BLOCK_MEGABYTES: u64 = 13;

pub struct Run<'a> {
    pub folder: Folder,
    pub manifest: Manifest,
    pub variant: Variant,
    pub pool: &'a Pool,
    pub stop: Stop<'a>,
    /// The program that plays the games, with its arguments; none for this one.
    pub cluster: &'a [OsString],
}

fn per_second(count: u64, started: Instant) -> u64 {
    (count as f64 / started.elapsed().as_secs_f64()).round() as u64
}

impl Run<'_> {
    /// The one that is under way.
    fn current(&self) -> &Generation {
        self.manifest.generations.last().expect("a generation has begun")
    }

    /// Notes a step's result in the manifest.
    fn record(&mut self, change: impl FnOnce(&mut Generation)) -> Result<(), Error> {
        change(self.manifest.generations.last_mut().expect("a generation has begun"));
        Ok(self.folder.save(&self.manifest)?)
    }

    fn seed(&self, purpose: Purpose) -> u64 {
        self.manifest.seed_for(self.current().number, purpose)
    }

    fn bar(&self, step: &str, things: &str, done: u64, all: u64) -> ProgressBar {
        let number = self.current().number;
        let template = format!(
            "generation {number}, {step}: {{bar:10}} {{pos}}/{{len}} {things}, {{eta}} left {{wide_msg}}"
        );
        let bar = progress_bar(&template, done, all);
        bar.tick();
        bar
    }

    /// The first generation whose games the current one learns from.
    fn first_in_window(&self) -> u32 {
        let Generation { number, recipe, .. } = self.current();
        number.saturating_sub(recipe.window) + 1
    }

    /// What the folder comes to if the current recipe stays.
    pub fn most_megabytes(&self) -> u64 {
        let recipe = &self.current().recipe;
        let games = u64::from(recipe.window) * u64::from(recipe.games + recipe.quick_games);
        let width = self.manifest.net(self.manifest.latest()).map_or(0, |net| net.width);
        // A net of the historic variants has a second network, which is seldom wider than two blocks.
        let blocks = (recipe.width.max(width) / BLOCK + 2) as u64;
        // Beside the promoted nets: the first, the latest, the new one, the best and a draft.
        let nets = recipe.kept_nets as u64 + 5;
        games * GAME_KILOBYTES / 1000
            + blocks * (nets * NET_BLOCK_MEGABYTES + 2 * CHECKPOINT_BLOCK_MEGABYTES)
    }

    pub fn finish_generation(&mut self) -> Result<(), Error> {
        self.folder.tidy(
            &self.manifest,
            self.first_in_window(),
            self.current().recipe.kept_nets,
        )?;
        self.folder.save(&self.manifest)?;
        if self.current().selfplay.is_none() {
            let selfplay = self.play()?;
            self.record(|generation| generation.selfplay = Some(selfplay))?;
        }
        if self.current().net.is_none() {
            self.train()?;
        }
        let verdict = if self.is_tested() { self.keep_gate()? } else { Verdict::Untested };
        self.record(|generation| generation.verdict = Some(verdict))?;
        self.folder.publish(&self.manifest, self.variant)?;
        self.folder.tidy(
            &self.manifest,
            self.first_in_window(),
            self.current().recipe.kept_nets,
        )?;
        say(self.summary())
    }

    fn is_tested(&self) -> bool {
        self.current().number.is_multiple_of(self.current().recipe.gate_every)
    }

    /// The run's variant, and then any other that the same network judges.
    fn variants(&self, net: &Net) -> Vec<Variant> {
        let all = net.network(self.variant).into_iter().flat_map(|network| network.variants.iter());
        [self.variant].into_iter().chain(all.filter(|&it| it != self.variant)).collect()
    }

    fn batches(&self, net: &Net) -> Vec<Batch> {
        let Generation { number, recipe, .. } = self.current();
        let variants = self.variants(net);
        // They are in the name of a batch, so that its games are kept if the recipe changes on the way.
        let Starts { lopsided, random } = recipe.starts();
        let mut batches = Vec::new();
        for (name, nodes, all) in
            [("games", recipe.nodes, recipe.games), ("quick", 0, recipe.quick_games)]
        {
            let sibling = all / SIBLING_SHARE.max(variants.len() as u32);
            for &variant in &variants {
                let games = if variant == self.variant {
                    all - sibling * (variants.len() as u32 - 1)
                } else {
                    sibling
                };
                let seed = self.seed(Purpose::Selfplay(batches.len() as u32));
                let header = Header {
                    version: VERSION,
                    variant,
                    seed,
                    shard: (1, 1),
                    nodes,
                    net: net.checksum(),
                    starts: recipe.starts(),
                };
                batches.push(Batch {
                    folder: self
                        .folder
                        .games(*number)
                        .join(format!("{variant}-{name}-{nodes}-{lopsided}-{random}")),
                    header,
                    games,
                });
            }
        }
        batches.retain(|batch| batch.games > 0);
        batches
    }

    fn play(&self) -> Result<Selfplay, Error> {
        let player = self.current().player;
        let net = self.folder.read_net(&self.manifest, player)?;
        let batches = self.batches(&net);
        let games = batches.iter().map(|batch| u64::from(batch.games)).sum();
        let bar = self.bar("self-play", "games", 0, games);
        let model = Model::from(net);
        let started = Instant::now();
        let play = |batch: &Batch| match self.cluster {
            [] => batch.play(&model, self.pool, self.stop, &bar),
            cluster => batch.delegate(cluster, &self.folder.net(player), self.stop, &bar),
        };
        let played = batches.iter().map(play).sum::<Result<u64, _>>()?;
        Ok(Selfplay { games, games_per_second: per_second(played, started) })
    }

    /// The run that goes on from the last generation's, or from its own checkpoint.
    fn training_run(&self) -> Result<(TrainingRun, Vec<Variant>), Error> {
        let recipe = &self.current().recipe;
        let blocks = (recipe.width / BLOCK) as u32;
        let schedule = Schedule {
            passes: recipe.passes,
            blocks,
            seed: self.seed(Purpose::Training),
            rate: recipe.rate,
            weight_decay: recipe.weight_decay,
        };
        let latest = self.folder.read_net(&self.manifest, self.manifest.latest())?;
        let variants = self.variants(&latest);
        let run = match self.folder.checkpoint()? {
            Some(run) if run.schedule == schedule => run,
            Some(run) if run.has_made(&latest) => run.followed_by(schedule, &latest),
            _ => TrainingRun::new(
                schedule,
                Origin::Net(latest.checksum()),
                &Nets::with(latest),
                &variants,
            ),
        };
        Ok((run, variants))
    }

    /// Trains the new net, and calibrates it if it is to be tested.
    fn train(&mut self) -> Result<(), Error> {
        let Generation { number, ref recipe, .. } = *self.current();
        let recipe = recipe.clone();
        let first_generation = (self.first_in_window()..number)
            .find(|&it| self.folder.games(it).exists())
            .unwrap_or(number);
        let mut files = Vec::new();
        for generation in first_generation..=number {
            for batch in entries(&self.folder.games(generation))?.iter().filter(|it| it.is_dir()) {
                files.extend(files_in(batch)?);
            }
        }
        let data = Data::open(files.iter().map(PathBuf::as_path))?;
        let (mut run, variants) = self.training_run()?;
        let started = Instant::now();
        let read = &|block| data.read(block);
        let mut passes = Passes::new(&mut run, data.blocks(), read, recipe.targets(), self.pool)?;
        let mut revived_units = 0;
        if run.done == 0 {
            revived_units = if recipe.revive { passes.revive(&mut run) } else { 0 };
            run.grow(&variants, recipe.heads);
        }
        if !run.is_done() {
            let bar = self.bar("training", "blocks", run.done.into(), run.planned.into());
            let save = &|run: &mut TrainingRun| Ok(self.folder.save_checkpoint(run)?);
            learn_all(&mut run, &mut passes, &bar, self.stop, save)?;
        }
        if self.current().training.is_none() {
            let losses = *run.curves.last().ok_or(Error::FewGames)?;
            let positions_per_second = per_second(passes.examples, started);
            let training =
                Training { first_generation, positions_per_second, revived_units, losses };
            self.folder.save_checkpoint(&mut run)?;
            self.record(|generation| generation.training = Some(training))?;
        }
        if self.is_tested() && recipe.calibration_games > 0 {
            let games = recipe.calibration_games;
            let calibrator = Calibrator {
                platform: &Native,
                pool: self.pool,
                games,
                seed: self.seed(Purpose::Calibration),
            };
            let bar = self.bar("calibration", "games", 0, u64::from(games) * variants.len() as u64);
            calibrate(&mut run, &variants, &calibrator, &bar, self.stop)?;
        }
        self.folder.check_net(number, &run)?;
        let net = self.folder.write_net(number, &run.net_file())?;
        let facts = NetFacts::of(&net, self.variant);
        self.record(|generation| generation.net = facts)
    }

    fn keep_gate(&mut self) -> Result<Verdict, Error> {
        let Generation { number, rival, ref recipe, gate, .. } = *self.current();
        let recipe = recipe.clone();
        let models = [
            self.folder.read_net(&self.manifest, number)?,
            self.folder.read_net(&self.manifest, rival)?,
        ];
        let keeper = Gatekeeper::new(
            &Native,
            self.pool,
            self.variant,
            &recipe,
            self.seed(Purpose::Gate),
            models.map(Model::from),
        );
        let mut gate = gate.unwrap_or_else(|| self.manifest.open_gate(&recipe));
        let bar = self.bar("gate", "rounds", gate.rounds(), recipe.gate_rounds.into());
        loop {
            if let Some(verdict) = gate.verdict(&recipe) {
                return Ok(verdict);
            }
            keeper.advance(&mut gate, self.stop).ok_or(Error::Suspended)?;
            self.record(|generation| generation.gate = Some(gate))?;
            bar.set_position(gate.rounds());
            bar.set_message(format!(
                "({:+.2} {})",
                gain(&gate.duel, self.variant).value,
                unit(self.variant)
            ));
        }
    }

    fn summary(&self) -> String {
        let Generation { number, rival, selfplay, training, gate, verdict, .. } = self.current();
        let mut parts = Vec::new();
        parts.extend(selfplay.map(|it| format!("{} games", it.games)));
        parts.extend(training.map(|it| format!("held-out error {:.3}", it.losses.errors[1])));
        parts.extend(gate.map(|gate| {
            let unit = unit(self.variant);
            let outside = gain(&gate.new_outside, self.variant);
            format!(
                "{:+.2} {unit} against generation {rival}, {outside:+.2} against the outsiders",
                gain(&gate.duel, self.variant)
            )
        }));
        parts.extend(verdict.map(|verdict| verdict.words().to_owned()));
        format!("generation {number}: {}", parts.join("; "))
    }
}
