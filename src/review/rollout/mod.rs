//! `chaturaji rollout`.

mod question;
mod result;

use question::Question;
use result::Answer;

use super::args::RolloutArgs;
use super::error::Error;
use super::target::Target;
use super::terminal::{catch_interrupts, interrupted, progress_bar, show};
use crate::analysis::{Plan, Rollout, roll_out};

pub fn run(args: &RolloutArgs) -> Result<(), Error> {
    let question = Question::read(args)?;
    let open = |path| Target::open(path, args.file.as_deref());
    let mut json = args.json.as_deref().map(open).transpose()?;
    catch_interrupts();
    let turns = question.turns(args)?;
    let (games, threads) = (args.playouts, args.effort.threads());
    let plan = Plan { games, horizon: args.horizon, seed: args.srand, threads };
    let bar = progress_bar("playouts");
    bar.set_length(games.into());
    let progress = &mut |so_far: &Rollout| bar.set_position(so_far.games.into());
    let rollout = roll_out(&question.position, &turns, &plan, &interrupted, progress);
    bar.finish_and_clear();
    if rollout.games > 0 {
        let answer = Answer { question: &question, plan: &plan, rollout: &rollout };
        let shown = show(&answer.to_string());
        if let Some(target) = &mut json {
            target.write(|out| writeln!(out, "{:#}", answer.json()))?;
        }
        shown?;
    }
    if rollout.games == games { Ok(()) } else { Err(Error::Interrupted) }
}
