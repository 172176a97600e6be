//! The review of a game, and the verdict on a turn that was tried again.

use serde::Serialize;

use super::text::Text;
use crate::analysis::{Class, Judgement, Review, ReviewedTurn};
use crate::game::Seat;
use crate::gui::analysis_jobs::{Retry, ReviewJob};
use crate::render::Chart;

/// The findings are too long to come with every view, so the page asks for them once.
#[derive(Serialize)]
pub struct Findings {
    chart: String,
    accounts: [AccountView; 4],
    slips: Vec<SlipView>,
    /// What the review could not know; empty if nothing.
    caveat: &'static str,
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
    pub fn new(review: &Review) -> Self {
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
        });
        let chart = Chart::new(review).to_string();
        let caveat = match review.turns.iter().any(ReviewedTurn::lacks_dice) {
            true => "Some dice are missing, so luck is unknown and losses may be larger.",
            false => "",
        };
        Self { chart, accounts: Seat::ALL.map(account), slips: slips.collect(), caveat }
    }
}

#[derive(Serialize)]
pub struct ReviewView {
    /// Tells this review from others.
    id: String,
    done: usize,
    turns: usize,
    ready: bool,
}

impl ReviewView {
    pub fn new(job: &ReviewJob) -> Self {
        let turns = job.game.turns().len();
        let id = format!("{turns} {:x}", job.game.position().key());
        Self { id, done: job.turns_done, turns, ready: job.review.is_some() }
    }
}

#[derive(Serialize)]
pub struct RetryView {
    ply: usize,
    verdict: Option<VerdictView>,
}

impl RetryView {
    pub fn new(Retry { ply, attempt }: &Retry) -> Self {
        let verdict = attempt.and_then(|(.., judgement)| judgement);
        Self { ply: *ply, verdict: verdict.map(VerdictView::from) }
    }
}
