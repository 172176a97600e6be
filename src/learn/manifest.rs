//! What made each net of a run, and so also how far the run has come.

use serde::{Deserialize, Serialize};

use super::{Gate, Player, Recipe, RecipeFile, Verdict};
use crate::eval::Calibration;
use crate::eval::nnue::Net;
use crate::eval::nnue::shape::BLOCK;
use crate::game::{Variant, mix};
use crate::train::{Origin, Progress};

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format: String,
    version: u32,
    pub variant: String,
    pub seed: u64,
    pub origin: Origin,
    /// The text of the last `--recipe`.
    pub recipe: String,
    /// The net of generation 0, once it has been written.
    pub start: Option<NetFacts>,
    /// From number 1 on. The last may be under way.
    pub generations: Vec<Generation>,
}

/// Each part is filled in as its work is done.
#[derive(Serialize, Deserialize)]
pub struct Generation {
    pub number: u32,
    /// The version of the program that began it.
    pub program: String,
    pub recipe: Recipe,
    /// The generations whose net played the games, and whose net was the best.
    pub player: u32,
    pub rival: u32,
    pub selfplay: Option<Selfplay>,
    pub training: Option<Training>,
    pub net: Option<NetFacts>,
    pub gate: Option<Gate>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Selfplay {
    pub games: u64,
    /// Since the last resumption, as are the positions of [`Training`].
    pub games_per_second: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Training {
    /// It learned from the games of this generation and all later ones.
    pub first_generation: u32,
    pub positions_per_second: u64,
    pub revived_units: usize,
    /// At its end.
    pub losses: Progress,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NetFacts {
    /// In hexadecimal, as reviews and records name a net.
    pub checksum: String,
    pub width: usize,
    pub heads: usize,
    pub win_power: f32,
    pub place_power: f32,
}

/// What a generation uses chance for.
pub enum Purpose {
    Training,
    Calibration,
    Gate,
    /// The batch with this number. Each variant has one with a search, and one without.
    Selfplay(u32),
}

/// The seed with which a cluster plays a batch, so that its games are not those played here.
pub fn cluster_seed(seed: u64) -> u64 {
    seed.wrapping_add(1)
}

impl NetFacts {
    pub fn of(net: &Net, variant: Variant) -> Option<Self> {
        let network = net.network(variant)?;
        let Calibration { wins, places } = network.variants.calibration(variant)?;
        Some(Self {
            checksum: format!("{:08x}", net.checksum()),
            width: network.shape.blocks * BLOCK,
            heads: network.shape.heads,
            win_power: wins,
            place_power: places,
        })
    }

    pub fn is_of(&self, net: &Net) -> bool {
        self.checksum == format!("{:08x}", net.checksum())
    }
}

impl Generation {
    fn follow(&mut self, recipe: Recipe) {
        let Recipe { calibration_games, gate_rounds, gate_movetime, gate_margin, .. } = recipe;
        if gate_movetime != self.recipe.gate_movetime {
            self.gate = None;
        }
        let so_far = match self.selfplay {
            None => Recipe { player: self.recipe.player, ..recipe },
            Some(_) if self.net.is_none() => Recipe { calibration_games, ..self.recipe },
            Some(_) => self.recipe.clone(),
        };
        self.recipe = Recipe { gate_rounds, gate_movetime, gate_margin, ..so_far };
    }
}

impl Manifest {
    const FORMAT: &str = "chaturaji learn";
    const VERSION: u32 = 1;

    pub fn new(variant: Variant, seed: u64, origin: Origin) -> Self {
        Self {
            format: Self::FORMAT.to_owned(),
            version: Self::VERSION,
            variant: variant.name().to_owned(),
            seed,
            origin,
            recipe: String::new(),
            start: None,
            generations: Vec::new(),
        }
    }

    /// The error says why the bytes are no manifest.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u32,
        }
        let label: Label = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if label.format != Self::FORMAT {
            return Err("it is another program's".to_owned());
        }
        if label.version != Self::VERSION {
            return Err(format!("its version is {}, and this program knows only 1", label.version));
        }
        let manifest: Self = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        for (generation, number) in manifest.generations.iter().zip(1..) {
            let Generation { player, rival, verdict, net, .. } = generation;
            let is_last = number as usize == manifest.generations.len();
            let is_finished = verdict.is_some() && net.is_some();
            if generation.number != number
                || *player.max(rival) >= number
                || !(is_finished || is_last && verdict.is_none())
            {
                return Err(format!("its generation {number} is damaged"));
            }
            generation
                .recipe
                .check()
                .map_err(|cause| format!("in its generation {number}, {cause}"))?;
        }
        Ok(manifest)
    }

    pub fn encode(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest has no map") + "\n"
    }

    pub fn finished(&self) -> impl DoubleEndedIterator<Item = &Generation> + Clone {
        self.generations.iter().filter(|generation| generation.verdict.is_some())
    }

    /// The numbers of the promoted generations, the latest first.
    pub fn promoted(&self) -> impl Iterator<Item = u32> {
        self.finished().rev().filter(|it| it.verdict == Some(Verdict::Promoted)).map(|it| it.number)
    }

    pub fn best(&self) -> u32 {
        self.promoted().next().unwrap_or(0)
    }

    /// The number of the last finished generation.
    pub fn latest(&self) -> u32 {
        self.finished().next_back().map_or(0, |generation| generation.number)
    }

    pub fn net(&self, number: u32) -> Option<&NetFacts> {
        match number.checked_sub(1) {
            Some(index) => self.generations.get(index as usize)?.net.as_ref(),
            None => self.start.as_ref(),
        }
    }

    /// Whether a file of games with this seed is one of a generation's.
    pub fn is_selfplay_seed(&self, number: u32, seed: u64) -> bool {
        let batches = 0..2 * Variant::ALL.len() as u32;
        let mut seeds = batches.map(|batch| self.seed_for(number, Purpose::Selfplay(batch)));
        seeds.any(|own| seed == own || seed == cluster_seed(own))
    }

    /// Each use of chance in each generation has its own seed.
    pub fn seed_for(&self, number: u32, purpose: Purpose) -> u64 {
        let purpose = match purpose {
            Purpose::Training => 0,
            Purpose::Calibration => 1,
            Purpose::Gate => 2,
            Purpose::Selfplay(batch) => 3 + batch,
        };
        mix(mix(self.seed) ^ (u64::from(number) << 32 | u64::from(purpose)))
    }

    /// Begins the next generation. One that is under way takes what it still can of the recipe, so that
    /// a mistake in that need not be sat out.
    pub fn begin(&mut self, variant: Variant, file: &RecipeFile) {
        let latest = self.latest();
        let recipe = file.recipe(variant, self.origin == Origin::Random, latest + 1);
        if let Some(generation) = self.generations.get_mut(latest as usize) {
            generation.follow(recipe);
        } else {
            self.generations.push(Generation {
                number: latest + 1,
                program: env!("CARGO_PKG_VERSION").to_owned(),
                player: if recipe.player == Player::Best { self.best() } else { latest },
                rival: self.best(),
                recipe,
                selfplay: None,
                training: None,
                net: None,
                gate: None,
                verdict: None,
            });
        }
    }

    /// A gate with no rounds yet, which has what earlier ones at this time a turn found about the best net.
    pub fn open_gate(&self, recipe: &Recipe) -> Gate {
        let last = self.finished().rev().find_map(|it| Some((it, it.gate?)));
        let known = last.filter(|(it, _)| it.recipe.gate_movetime == recipe.gate_movetime);
        let best_outside = known.map(|(generation, gate)| match generation.verdict {
            Some(Verdict::Promoted) => gate.new_outside,
            _ => gate.best_outside,
        });
        Gate { best_outside: best_outside.unwrap_or_default(), ..Gate::default() }
    }
}
