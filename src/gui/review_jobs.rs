//! The judge's work on the open review: all its turns, a deeper look at the one that the person studies, and
//! a turn that is tried in its place. The last two are searched alike, so that they cannot disagree.

use std::rc::Rc;

use super::inquiry::Inquiry;
use super::job::{AnalysisTask, Cases, Effects, JobId, News};
use super::kept_review::KeptReview;
use super::state::State;
use super::tree::NodeId;
use crate::analysis::{Effort, ReviewedTurn, Scrutiny};
use crate::game::Game;

#[derive(Default)]
pub struct ReviewJobs {
    /// With the line and the effort that it is for.
    review: Option<(JobId, Rc<Game>, Effort)>,
    check: Inquiry,
    /// The node before a turn that is tried again, with the engine's advice held back.
    pub retry: Option<NodeId>,
    pub attempt: Inquiry,
    /// Counts the changes of the findings.
    pub edition: u64,
}

/// The reviewed turn that follows a node, if the reviewed line passes through that.
pub fn reviewed_after(state: &State, node: NodeId) -> Option<&ReviewedTurn> {
    let review = state.review.as_ref()?;
    let is_on_line = review.game.turns().starts_with(&state.tree.turns(node));
    review.turn(state.tree[node].ply + 1).filter(|_| is_on_line)
}

/// The reviewed turn in whose place the analysis looks for others.
pub fn analysed(state: &State) -> Option<&ReviewedTurn> {
    let shown = state.shown();
    let is_same = |turn: &&ReviewedTurn| turn.played.dice == shown.dice && !turn.lacks_dice();
    let turn = reviewed_after(state, shown.node).filter(is_same)?;
    let is_timeout = state.tree.children(shown.node).any(|node| state.tree[node].is_timeout());
    (state.analyst.is_some() && shown.first.is_none() && !is_timeout).then_some(turn)
}

impl ReviewJobs {
    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        [self.review.as_ref().map(|job| job.0), self.check.id(), self.attempt.id()]
            .into_iter()
            .flatten()
    }

    pub fn is_checking(&self) -> bool {
        self.check.id().is_some()
    }

    /// Gives the news back if it is for the findings.
    pub fn hear(&mut self, id: JobId, news: News) -> Option<News> {
        let is_for_findings =
            self.review.as_ref().is_some_and(|job| job.0 == id) || self.check.id() == Some(id);
        self.check.hear(id, &news);
        self.attempt.hear(id, &news);
        self.edition += u64::from(is_for_findings);
        is_for_findings.then_some(news)
    }

    /// Drops the work that no longer fits the state, and begins what does.
    pub fn follow(&mut self, state: &State, effects: &mut Effects) {
        let open = state.review.as_ref();
        let fits = |job: &(_, _, _)| open.is_some_and(|it| it.game == job.1 && it.effort == job.2);
        self.review.take_if(|job| !fits(job));
        if let (None, Some(open @ KeptReview { game, effort, .. })) = (&self.review, open) {
            let id = match open.whole() {
                Some(_) => JobId::default(),
                None => effects.analyse(AnalysisTask::Judge(open.cases())),
            };
            self.review = Some((id, game.clone(), *effort));
            self.edition += 1;
        }

        // Going anywhere else than to a turn from its node ends a retry.
        let node = state.shown().node;
        let is_near = |from: NodeId| node == from || state.tree[node].parent == Some(from);
        self.retry.take_if(|&mut from| open.is_none() || state.analyst.is_some() || !is_near(from));
        let retried = self.retry.and_then(|from| reviewed_after(state, from));
        let variant = state.head().position.variant();
        let usual = open.map_or(Effort::Standard, |it| it.effort.max(Effort::Standard));
        let studied = retried.or_else(|| analysed(state));
        let scrutiny = match studied {
            Some(turn) if turn.verdict.depth <= Scrutiny::Utmost(usual).deepest(variant) => {
                Scrutiny::Utmost(usual)
            }
            _ => Scrutiny::Utmost(Effort::Deep),
        };
        let is_open = |turn: &&ReviewedTurn| {
            let verdict = turn.verdict;
            verdict.depth < scrutiny.deepest(variant) && !verdict.forced && !verdict.is_exact
        };
        let check = studied.filter(is_open).zip(open).map(|(turn, open)| {
            let game = Game::clone(&open.game);
            Cases { game, numbers: vec![turn.number], scrutiny, begins_review: false }
        });
        let attempt = self.retry.filter(|&from| from != node);
        self.attempt
            .follow(attempt.map(|_| Cases::last_turn(state.tree.game(node), scrutiny)), effects);
        self.check.follow(check, effects);
    }
}
