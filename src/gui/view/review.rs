//! The review of a game, and the verdict on a turn that was tried again.

use serde::Serialize;

use super::story::names;
use super::text::Text;
use super::verdict::VerdictView;
use crate::analysis::{Class, Effort, Review, ReviewedTurn};
use crate::game::Seat;
use crate::gui::review_jobs::ReviewJobs;
use crate::gui::state::State;
use crate::render::{Answers, Chart, Recap};

/// The findings are too long to come with every view, so the page asks for them when they change. Until the
/// review is done there are only the slips.
#[derive(Default, Serialize)]
pub struct Findings {
    chart: String,
    accounts: Vec<AccountView>,
    slips: Vec<VerdictView>,
    /// The turns that a deeper look has put in another class, each with the one that it had.
    corrections: Vec<(usize, Option<&'static str>)>,
    recaps: Vec<RecapView>,
    /// What the review could not know; empty if nothing.
    caveat: &'static str,
}

#[derive(Serialize)]
struct RecapView {
    seat: Text<Seat>,
    name: String,
    sentences: Vec<String>,
    /// Each with the number of turns up to and with it.
    turns: Vec<(usize, String)>,
}

#[derive(Serialize)]
struct AccountView {
    seat: Text<Seat>,
    loss: Option<f32>,
    /// Not known unless every turn has its dice.
    luck: Option<f32>,
}

impl Findings {
    pub fn of(state: &State) -> Option<Self> {
        let open = state.review.as_ref()?;
        let mut review = open.findings.as_deref()?.clone();
        review.excuse_timeouts(&state.tree.record(state.tree.find(open.game.turns())));
        let slips =
            review.turns_from(Class::Inaccuracy).map(|it| VerdictView::new(it, review.reason(it)));
        let corrections =
            open.corrections.iter().map(|(number, class)| (number - 1, class.map(Class::name)));
        Some(Self {
            slips: slips.collect(),
            corrections: corrections.collect(),
            ..open.whole().map(|_| Self::summed_up(&review, state)).unwrap_or_default()
        })
    }

    fn summed_up(review: &Review, state: &State) -> Self {
        let names = names(state);
        let recap = |seat| {
            let Recap { sentences, turns } = Recap::new(review, seat, &names, Answers::HeldBack);
            RecapView { seat: Text(seat), name: names.of(seat).to_owned(), sentences, turns }
        };
        let has_dice = review.turns.iter().all(|turn| turn.played.dice.is_some());
        let account = |seat| {
            let account = review.account(seat);
            AccountView {
                seat: Text(seat),
                loss: account.mean_loss(),
                luck: has_dice.then_some(account.luck),
            }
        };
        let chart = Chart::new(review).to_string();
        let caveat = match review.turns.iter().any(ReviewedTurn::lacks_dice) {
            true => "Some dice are missing, so luck is unknown and losses may be larger.",
            false => "",
        };
        Self {
            chart,
            accounts: Seat::ALL.map(account).into(),
            recaps: Seat::ALL.map(recap).into(),
            caveat,
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
pub struct ReviewView {
    /// Changes with the findings.
    id: u64,
    effort: Effort,
    done: usize,
    turns: usize,
    /// How many of them the line that is shown has too.
    shared: usize,
    ready: bool,
}

impl ReviewView {
    pub fn of(state: &State, jobs: &ReviewJobs) -> Option<Self> {
        let review = state.review.as_ref()?;
        let reviewed = review.game.turns();
        let shown = state.tree.turns(state.end_of_line(state.places.line));
        Some(Self {
            id: jobs.edition,
            effort: review.effort,
            done: review.judged(),
            turns: reviewed.len(),
            shared: reviewed.iter().zip(&shown).take_while(|(one, other)| one == other).count(),
            ready: review.whole().is_some(),
        })
    }
}

#[derive(Serialize)]
pub struct RetryView {
    ply: usize,
    verdict: Option<VerdictView>,
}

impl RetryView {
    pub fn of(state: &State, jobs: &ReviewJobs) -> Option<Self> {
        let ply = state.tree[jobs.retry?].ply;
        Some(Self { ply, verdict: jobs.attempt.found().map(VerdictView::of) })
    }
}
