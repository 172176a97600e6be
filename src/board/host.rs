//! The one thread that changes the table. It takes requests in order, lets engines move when
//! their time has come, saves, and publishes the view. It never waits for an engine.

use std::time::{Duration, Instant, SystemTime};

use axum::body::Bytes;
use crossbeam_channel::{Receiver, at, bounded, never, select};
use tokio::sync::{oneshot, watch};

use super::action::{Action, Refusal};
use super::bulletin::Bell;
use super::crew::{Crew, Orders};
use super::session::Session;
use super::shelf::milliseconds;
use super::study::{Retry, Study};
use super::table::Table;
use super::traffic::Traffic;
use super::view::{AdviceView, Findings, RetryView, ReviewView, TableView, View};
use crate::game::Turn;

/// A forced pass is shown for the pace of the game, but no longer than this.
const LONGEST_PASS: Duration = Duration::from_millis(1200);
/// After news from a thread, no more is taken for this long, however much an engine says.
const NEWS_GAP: Duration = Duration::from_millis(15);

pub enum Request {
    Act(Box<Action>, oneshot::Sender<Result<(), Refusal>>),
    /// The record that is shown, as text.
    Record(oneshot::Sender<String>),
    Findings(oneshot::Sender<Option<Findings>>),
}

#[derive(Default)]
pub struct Published {
    pub version: u64,
    pub view: Bytes,
    /// The number on the shelf of the game in play.
    pub game: Option<u64>,
}

pub struct Host {
    session: Session,
    crew: Crew,
    study: Study,
    news: Receiver<()>,
    published: watch::Sender<Published>,
    /// The table and the count of games when the revision last changed, and the view of them.
    seen: (Table, u64),
    table_view: TableView,
    revision: u64,
    /// When the seat to move in the game got its dice.
    turn_began: Instant,
    hint: bool,
}

impl Host {
    pub fn new(mut session: Session, traffic: Traffic) -> Self {
        // Counting on from the clock keeps a page from taking this run's numbers for the last's.
        let revision = milliseconds(SystemTime::now()) * 1000;
        let (bell, news) = bounded(1);
        session.throw();
        session.keeper.save(&session.table);
        let mut host = Self {
            study: Study::new(Bell(bell.clone())),
            crew: Crew::new(Bell(bell), traffic),
            news,
            published: watch::Sender::new(Published { version: revision, ..Published::default() }),
            seen: (session.table.clone(), session.game),
            table_view: TableView::new(&session.table, &session.roster, revision),
            revision,
            turn_began: Instant::now(),
            hint: false,
            session,
        };
        host.settle();
        host
    }

    pub fn subscribe(&self) -> watch::Receiver<Published> {
        self.published.subscribe()
    }

    /// Runs until nobody can send a request.
    pub fn run(mut self, requests: &Receiver<Request>) {
        let mut listen_from = Instant::now();
        loop {
            let resting = Instant::now() < listen_from;
            let news = if resting { never() } else { self.news.clone() };
            let due = self.next_turn().map(|(_, due)| due);
            let wake = due.into_iter().chain(resting.then_some(listen_from)).min();
            select! {
                recv(requests) -> request => match request {
                    Ok(request) => self.answer(request),
                    Err(_) => return,
                },
                recv(news) -> _ => {
                    listen_from = Instant::now() + NEWS_GAP;
                    self.publish();
                }
                recv(wake.map_or_else(never, at)) -> _ => self.play_due_turn(),
            }
        }
    }

    fn answer(&mut self, request: Request) {
        match request {
            Request::Act(action, reply) => {
                let outcome = self.act(*action);
                self.settle();
                reply.send(outcome).ok();
            }
            Request::Record(reply) => {
                reply.send(self.session.table.shown().record().to_string()).ok();
            }
            Request::Findings(reply) => {
                let progress = self.study.review.as_ref().map(|it| it.bulletin.read());
                reply.send(progress.and_then(|it| it.review.as_ref().map(Findings::new))).ok();
            }
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        if action.revision().is_some_and(|revision| revision != self.revision) {
            return Err(Refusal::Stale);
        }
        match action {
            Action::Hint if !self.session.table.awaits_person() => {
                return Err(Refusal::NotAPersonsTurn);
            }
            Action::Hint => self.hint = true,
            Action::Restart { post } => self.crew.restart(post),
            Action::Review => self.study.start_review(&self.session.table.game.record().game)?,
            Action::CloseReview => (self.study.review, self.study.retry) = (None, None),
            Action::Retry { ply } => self.study.retry = Some(Retry { ply, attempt: None }),
            Action::Reveal { .. } => self.study.retry = None,
            Action::RollOut { .. } => {
                let advice = self.crew.advice().unwrap_or_default();
                let advised = advice.lines().map(|line| line.turn).collect();
                self.study.start_rollout(self.session.table.analysis_sheet()?, advised)?;
            }
            Action::EndRollout => self.study.end_rollout(),
            _ => {}
        }
        self.session.apply(action)
    }

    /// The turn that the game will go on with unasked, and when: so that a person can follow, not
    /// before the pace allows.
    fn next_turn(&self) -> Option<(Turn, Instant)> {
        let Table { game, seating, analysis: None, .. } = &self.session.table else { return None };
        let pace = Duration::from_millis(seating.pace);
        let (turn, wait) = match game.must_pass() {
            true => (Turn::PASS, pace.min(LONGEST_PASS)),
            false => (self.crew.choice(game.position().seat())?, pace),
        };
        Some((turn, self.turn_began.checked_add(wait)?))
    }

    fn play_due_turn(&mut self) {
        if let Some((turn, _)) = self.next_turn().filter(|&(_, due)| due <= Instant::now()) {
            self.session.table.game.play(turn).expect("the client has checked the turn");
            self.settle();
        }
    }

    /// Brings the dice, the shelf, the engines and the view up to date with the table.
    fn settle(&mut self) {
        self.session.throw();
        let Session { table, game, .. } = &self.session;
        if (table, game) != (&self.seen.0, &self.seen.1) {
            self.revise();
        }
        let Session { table, roster, game, .. } = &self.session;
        let (hint, analysis) = (self.hint, !self.study.replaces_analysis());
        self.crew.brief(&Orders { table, roster, game: *game, hint, analysis });
        self.publish();
    }

    fn revise(&mut self) {
        let Session { table, roster, keeper, game, .. } = &mut self.session;
        let (earlier, earlier_game) = std::mem::replace(&mut self.seen, (table.clone(), *game));
        if let Some(line) = table.dropped_since(&earlier).filter(|_| *game == earlier_game) {
            keeper.set_aside(&line);
        }
        keeper.save(table);
        if *game != earlier_game {
            self.study.retry = None;
        }
        self.study.follow(table);
        if table.game != earlier.game || earlier.analysis.is_some() {
            self.turn_began = Instant::now();
        }
        (self.revision, self.hint) = (self.revision + 1, false);
        self.table_view = TableView::new(table, roster, self.revision);
    }

    fn advice(&self) -> Option<AdviceView> {
        let position = || *self.session.table.shown().position();
        match &self.study.rollout {
            Some(bulletin) => Some(AdviceView::of_rollout(&bulletin.read(), &position())),
            None => Some(AdviceView::of_search(&self.crew.advice()?, &position())),
        }
    }

    fn publish(&self) {
        let keeper = &self.session.keeper;
        let version = self.published.borrow().version + 1;
        let view = View {
            version,
            table: &self.table_view,
            advice: self.advice(),
            review: self.study.review.as_ref().map(ReviewView::new),
            retry: self.study.retry.as_ref().map(RetryView::new),
            faults: self.crew.faults(),
            warning: keeper.warning(),
        };
        let view = serde_json::to_vec(&view).expect("every key in a view is text").into();
        self.published.send_replace(Published { version, view, game: keeper.id() });
    }
}
