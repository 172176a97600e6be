//! The review of a game, and the verdict on a turn that was tried again.

use serde::Serialize;

use super::Text;
use crate::analysis::{Chart, Class, Review, ReviewedTurn, Verdict};
use crate::board::study::{Retry, Reviewing};
use crate::game::Seat;

/// The findings are too long to come with every view, so the page asks for them once.
#[derive(Serialize)]
pub struct Findings {
    chart: String,
    accounts: [AccountView; 4],
    slips: Vec<Slip>,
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
struct Slip {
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

impl From<Verdict> for VerdictView {
    fn from(verdict: Verdict) -> Self {
        let class = verdict.class();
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
        let slips = review.turns_from(Class::Inaccuracy).map(|turn| Slip {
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
    pub fn new(Reviewing { game, bulletin }: &Reviewing) -> Self {
        let (progress, turns) = (bulletin.read(), game.turns().len());
        let id = format!("{turns} {:x}", game.position().key());
        Self { id, done: progress.turns_done, turns, ready: progress.review.is_some() }
    }
}

#[derive(Serialize)]
pub struct RetryView {
    ply: usize,
    verdict: Option<VerdictView>,
}

impl RetryView {
    pub fn new(Retry { ply, attempt }: &Retry) -> Self {
        let verdict = attempt.as_ref().and_then(|(_, bulletin)| *bulletin.read());
        Self { ply: *ply, verdict: verdict.map(VerdictView::from) }
    }
}
