//! All the work that the board gives to its own judge, and whom the news of each job is for.

use super::analysis_jobs::AnalysisJobs;
use super::job::{Effects, JobId, News};
use super::library::{Batch, Practice};
use super::registry::OWN_NAME;
use super::review_jobs::{ReviewJobs, analysed};
use super::session::GameSession;
use super::state::State;
use super::tutor::Tutor;
use crate::analysis::ReviewedTurn;

/// A review that is under way is saved whenever it has judged so many more turns.
const TURNS_PER_SAVE: usize = 25;

#[derive(Default)]
pub struct Judging {
    pub analysis: AnalysisJobs,
    pub review: ReviewJobs,
    pub tutor: Tutor,
    pub practice: Option<Practice>,
    pub batch: Option<Batch>,
    /// Why the host could not do a job.
    pub fault: Option<String>,
}

/// The turn that the review has marked at the place that is analysed. There the review's judge stands in for
/// our engine, so that the list of best turns cannot contradict the verdict.
pub fn marked(state: &State) -> Option<&ReviewedTurn> {
    let turn = analysed(state).filter(|_| state.analyst.as_deref() == Some(OWN_NAME))?;
    let is_corrected = state.review.as_ref()?.corrections.contains_key(&turn.number);
    (turn.verdict.class.is_some() || is_corrected).then_some(turn)
}

impl Judging {
    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        let practice = self.practice.iter().flat_map(Practice::ids);
        let single = [self.tutor.inquiry.id(), self.batch.as_ref().and_then(Batch::id)];
        self.analysis
            .ids()
            .chain(self.review.ids())
            .chain(practice)
            .chain(single.into_iter().flatten())
    }

    /// Drops the work on a game that is no longer shown.
    pub fn leave_game(&mut self) {
        self.analysis = AnalysisJobs::default();
        self.review = ReviewJobs::default();
        self.tutor = Tutor::default();
    }

    /// The news must be of one of its jobs.
    pub fn hear(
        &mut self,
        id: JobId,
        news: News,
        session: &mut GameSession,
        effects: &mut Effects,
    ) {
        if let News::Fault(fault) = news {
            self.leave_game();
            self.batch = None;
            self.fault = Some(fault);
            return;
        }
        self.tutor.inquiry.hear(id, &news);
        self.practice.iter_mut().for_each(|practice| practice.hear(id, &news, session));
        if let Some(batch) = self.batch.as_mut().filter(|batch| batch.id() == Some(id)) {
            batch.hear(news, session, effects);
            self.review.edition += u64::from(batch.id() != Some(id));
        } else if self.analysis.ids().any(|wanted| wanted == id) {
            self.analysis.hear(id, news);
        } else if let Some(news) = self.review.hear(id, news)
            && let Some(review) = &mut session.editor.state.review
        {
            review.hear(news);
            if review.whole().is_some() || review.judged().is_multiple_of(TURNS_PER_SAVE) {
                session.save();
            }
        }
    }

    /// Drops the work that no longer fits the state, and begins what does.
    pub fn follow(&mut self, session: &GameSession, effects: &mut Effects) {
        let state = session.state();
        self.practice.take_if(|_| !session.has_puzzle());
        self.practice.iter_mut().for_each(|practice| practice.follow(state, effects));
        self.review.follow(state, effects);
        self.analysis.follow(state, analysed(state).is_some(), effects);
        self.tutor.follow(state, effects);
    }
}
