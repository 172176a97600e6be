//! How many games a rollout saves, and how large losses are.
//!
//! ```text
//! cargo bench --bench review [-- rollouts losses]
//! ```
//!
//! `CHATURAJI` names another binary to measure.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

const SKILL_LEVELS: [u8; 4] = [5, 10, 15, 20];

/// The program, and a folder for its files.
struct Bench {
    program: PathBuf,
    folder: TempDir,
}

impl Bench {
    /// Runs a subcommand, and gives its JSON. In `line`, `SELF` stands for the program and `~` for
    /// a space inside a word.
    fn run(&self, line: &str) -> Value {
        let program = self.program.to_string_lossy();
        let words = line.split_whitespace().map(|w| w.replace('~', " ").replace("SELF", &program));
        let mut command = Command::new(&self.program);
        command.args(words).args(["--json", "out.json"]).current_dir(&self.folder);
        assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{line}");
        serde_json::from_slice(&fs::read(self.folder.path().join("out.json")).unwrap()).unwrap()
    }

    /// Writes games of the engine against itself to a new file, and gives its name.
    fn play(&self, variant: &str, skill: u8, rounds: u32) -> String {
        let file = format!("{variant}-{skill}-{rounds}.pgn");
        self.run(&format!(
            "match --engine name=a option.Seed=1 --engine name=b option.Seed=2 \
             --each cmd=SELF depth=3 option.Skill~Level={skill} \
             --variant {variant} --rounds {rounds} --srand 1 --pgnout {file}"
        ));
        file
    }

    fn rollouts(&self) {
        println!("\nGames that a rollout needs for an interval, per 100 that plain playouts need");
        for variant in ["chaturaji", "cubic"] {
            let file = self.play(variant, 20, 1);
            print!("{variant:10}");
            for turn in [1, 21, 41, 61] {
                let answer = self.run(&format!("rollout {file} --turn {turn} --top 1"));
                let best = &answer["turns"][0];
                let ratio = number(&best["lead_ci95"]) / number(&best["plain_lead_ci95"]);
                print!("   turn {turn}: {:4.1}", 100.0 * ratio * ratio);
            }
            println!();
        }
    }

    fn losses(&self) {
        self.losses_in("chaturaji", 6);
        self.losses_in("modern", 11);
    }

    fn losses_in(&self, variant: &str, depth: u32) {
        println!(
            "\nLosses of unforced turns in {variant}: their mean, their quantiles, and the % in each class"
        );
        println!("level  turns   mean    75%    90%    95%    99%     ?!      ?     ??");
        for skill in SKILL_LEVELS {
            let answer =
                self.run(&format!("review {} --depth {depth}", self.play(variant, skill, 3)));
            let turns = list(&answer["games"]).iter().flat_map(|game| list(&game["turns"]));
            let turns: Vec<_> = turns.filter(|turn| turn["forced"] == false).collect();
            let mut losses: Vec<_> = turns.iter().map(|turn| number(&turn["loss"])).collect();
            losses.sort_by(f64::total_cmp);
            let count = losses.len();
            print!("{skill:5} {count:6} {:6.3}", losses.iter().sum::<f64>() / count as f64);
            for percent in [75, 90, 95, 99] {
                print!(" {:6.2}", losses[count * percent / 100]);
            }
            for class in ["inaccuracy", "mistake", "blunder"] {
                let found = turns.iter().filter(|turn| turn["class"] == class).count();
                print!(" {:6.1}", 100.0 * found as f64 / count as f64);
            }
            println!();
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn main() {
    let program = env::var_os("CHATURAJI").unwrap_or(env!("CARGO_BIN_EXE_chaturaji").into());
    let bench =
        Bench { program: fs::canonicalize(program).unwrap(), folder: TempDir::new().unwrap() };
    let asked: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(_, fn(&Bench)); 2] = [("rollouts", Bench::rollouts), ("losses", Bench::losses)];
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            part(&bench);
        }
    }
}
