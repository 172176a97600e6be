//! Reviewing a player's saved games, one after another.

use super::held::{HeldGame, held_games};
use crate::analysis::Effort;
use crate::gui::job::{AnalysisTask, Effects, JobId, News};
use crate::gui::kept_review::KeptReview;
use crate::gui::session::GameSession;
use crate::gui::store;

pub struct Batch {
    effort: Effort,
    /// The games that are yet to be begun, the next one last.
    waiting: Vec<u64>,
    current: Option<(JobId, u64, KeptReview)>,
    pub total: usize,
    /// Why the review of a game could not be saved.
    pub trouble: Option<String>,
}

impl Batch {
    pub fn start(
        session: &GameSession,
        player: &str,
        effort: Effort,
        effects: &mut Effects,
    ) -> Self {
        let is_due = |game: &HeldGame| {
            !game.is_puzzle() && !game.seats_of(player).is_empty() && game.review().is_none()
        };
        let mut waiting = Vec::from_iter(held_games(session).filter(is_due).map(|game| game.id));
        waiting.reverse();
        let mut batch =
            Self { effort, total: waiting.len(), waiting, current: None, trouble: None };
        batch.go_on(session, effects);
        batch
    }

    /// `None` once it is done.
    pub fn id(&self) -> Option<JobId> {
        self.current.as_ref().map(|current| current.0)
    }

    /// In games, with the part of one that is under way.
    pub fn done(&self) -> f32 {
        let left = self.current.as_ref().map_or(0.0, |(.., review)| {
            1.0 - review.judged() as f32 / review.game.turns().len() as f32
        });
        (self.total - self.waiting.len()) as f32 - left
    }

    /// The news must be of its job.
    pub fn hear(&mut self, news: News, session: &mut GameSession, effects: &mut Effects) {
        let Some((.., review)) = &mut self.current else { return };
        review.hear(news);
        if let Some((_, id, review)) = self.current.take_if(|(.., review)| review.whole().is_some())
        {
            let kept = session.amend(id, |state| match &mut state.review {
                // What the person has before them stays as it is.
                Some(open) if open.game != review.game || open.whole().is_some() => {}
                Some(open) => *open = review,
                None => state.closed_review = Some(review),
            });
            self.trouble = kept.err().map(|cause| cause.to_string()).or(self.trouble.take());
            self.go_on(session, effects);
        }
    }

    fn go_on(&mut self, session: &GameSession, effects: &mut Effects) {
        while self.current.is_none()
            && let Some(id) = self.waiting.pop()
        {
            let Ok(state) = store::read(session.autosave.store(), id) else { continue };
            let game = state.tree.game(state.head().node);
            let review = KeptReview::new(game, self.effort, state.kept_review().cloned());
            let mut cases = review.cases();
            // An earlier review of a longer line leaves nothing to judge, and yet news must come.
            cases.numbers.extend(cases.numbers.is_empty().then_some(1));
            if !review.game.turns().is_empty() {
                self.current = Some((effects.analyse(AnalysisTask::Judge(cases)), id, review));
            }
        }
    }
}
