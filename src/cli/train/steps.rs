//! The long steps of a training run, which `train` and `learn` share.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::cli::error::Error;
use crate::eval::nnue::Net;
use crate::game::Variant;
use crate::search::Stop;
use crate::train::{Calibrator, Passes, TrainingRun};

/// A crash loses no more work than this.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// Learns until the run is done, and leaves it to the caller to save it then. On the way, and if `stop`
/// says so, it is saved here.
pub fn learn_all(
    run: &mut TrainingRun,
    passes: &mut Passes<'_, Error>,
    bar: &ProgressBar,
    stop: Stop<'_>,
    save: &dyn Fn(&mut TrainingRun) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut saved = Instant::now();
    loop {
        let known = run.curves.len();
        passes.advance(run)?;
        let news = run.curves[known..].iter().map(|it| format!("{} {it}", run.name(it.network)));
        let news = news.collect::<Vec<_>>().join("; ");
        log::info!("{} of {}, {} positions: {news}", run.done, run.planned, passes.examples);
        bar.set_message(format!("({news})"));
        bar.set_position(run.done.into());
        if run.is_done() {
            bar.finish_and_clear();
            return Ok(());
        }
        if stop() {
            return save(run).and(Err(Error::Suspended));
        }
        if saved.elapsed() >= CHECKPOINT_EVERY {
            save(run)?;
            saved = Instant::now();
        }
    }
}

/// Gives the run's net a calibration of its own for each of these variants.
pub fn calibrate(
    run: &mut TrainingRun,
    variants: &[Variant],
    calibrator: &Calibrator<'_>,
    bar: &ProgressBar,
    stop: Stop<'_>,
) -> Result<(), Error> {
    let net = Arc::new(Net::from_bytes(&run.net_file()).map_err(Error::Diverged)?);
    let fit =
        |&variant: &Variant| Some((variant, calibrator.fit(&net, variant, stop, &|| bar.inc(1))?));
    let fitted: Vec<_> = variants.iter().map(fit).collect::<Option<_>>().ok_or(Error::Suspended)?;
    fitted.into_iter().for_each(|(variant, calibration)| run.set_calibration(variant, calibration));
    Ok(())
}
