//! The review of a game, and the verdict on a turn that was tried again.

use serde::Serialize;

use super::story::names;
use super::text::Text;
use crate::analysis::{Class, Judgement, Review, ReviewedTurn};
use crate::game::Seat;
use crate::gui::analysis_jobs::{Retry, ReviewJob};
use crate::gui::state::State;
use crate::render::{Chart, Recap};

/// The findings are too long to come with every view, so the page asks for them once.
#[derive(Serialize)]
pub struct Findings {
    chart: String,
    accounts: [AccountView; 4],
    slips: Vec<SlipView>,
    recaps: [RecapView; 4],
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

#[derive(Serialize)]
struct SlipView {
    ply: usize,
    seat: Text<Seat>,
    #[serde(flatten)]
    verdict: VerdictView,
    reason: Option<String>,
}

#[derive(Serialize)]
struct VerdictView {
    loss: f32,
    class: Option<&'static str>,
    sign: Option<&'static str>,
}

impl From<Judgement> for VerdictView {
    fn from(verdict: Judgement) -> Self {
        let class = verdict.class;
        Self { loss: verdict.loss, class: class.map(Class::name), sign: class.map(Class::sign) }
    }
}

impl Findings {
    /// Those of a review that is done.
    pub fn of(state: &State) -> Option<Self> {
        let open = state.review.as_ref()?;
        let mut review = open.findings.as_deref()?.clone();
        review.excuse_timeouts(&state.tree.record(state.tree.find(open.game.turns())));
        Some(Self::new(&review, state))
    }

    fn new(review: &Review, state: &State) -> Self {
        let names = names(state);
        let recap = |seat| {
            let Recap { sentences, turns } = Recap::new(review, seat, &names);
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
        let slips = review.turns_from(Class::Inaccuracy).map(|turn| SlipView {
            ply: turn.number - 1,
            seat: Text(turn.seat()),
            verdict: turn.verdict.into(),
            reason: review.reason(turn).map(|reason| reason.text.clone()),
        });
        let chart = Chart::new(review).to_string();
        let caveat = match review.turns.iter().any(ReviewedTurn::lacks_dice) {
            true => "Some dice are missing, so luck is unknown and losses may be larger.",
            false => "",
        };
        Self {
            chart,
            accounts: Seat::ALL.map(account),
            slips: slips.collect(),
            recaps: Seat::ALL.map(recap),
            caveat,
        }
    }
}

#[derive(Serialize)]
pub struct ReviewView {
    /// Tells this review from others of its game.
    id: u64,
    done: usize,
    turns: usize,
    /// How many of them the line that is shown has too.
    shared: usize,
    ready: bool,
}

impl ReviewView {
    pub fn of(state: &State, job: Option<&ReviewJob>) -> Option<Self> {
        let review = state.review.as_ref()?;
        let reviewed = review.game.turns();
        let shown = state.tree.turns(state.end_of_line(state.places.line));
        Some(Self {
            id: job.map_or(0, |job| job.id.0),
            done: job.map_or(0, |job| job.turns_done),
            turns: reviewed.len(),
            shared: reviewed.iter().zip(&shown).take_while(|(one, other)| one == other).count(),
            ready: review.findings.is_some(),
        })
    }
}

#[derive(Serialize)]
pub struct RetryView {
    ply: usize,
    verdict: Option<VerdictView>,
}

impl RetryView {
    pub fn new(Retry { from, attempt }: &Retry, state: &State) -> Self {
        let verdict = attempt.and_then(|(.., judgement)| judgement);
        Self { ply: state.tree[*from].ply, verdict: verdict.map(VerdictView::from) }
    }
}
