//! Reviews on several cores. The board sends each turn to one of its helpers, which are workers with a module
//! of their own.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Imports;
use crate::analysis::{Examination, Reviewer, Scrutiny};
use crate::eval::Model;
use crate::game::Game;
use crate::gui::store::StoredTurn;
use crate::gui::{Cases, JobId, News};
use crate::notation::{parse_fen, parse_played};
use crate::parallel::Pool;
use crate::search::Stop;

/// The last of some turns from a position.
#[derive(Serialize, Deserialize)]
struct Case {
    variant: String,
    fen: String,
    turns: Vec<String>,
    scrutiny: Scrutiny,
}

/// The turns of one job that no helper has been given yet.
pub struct Docket {
    job: JobId,
    cases: Cases,
    waiting: RefCell<std::vec::IntoIter<usize>>,
}

impl Docket {
    /// Begins the review here, if it has to be begun.
    pub fn open(
        job: JobId,
        mut cases: Cases,
        stop: Stop,
        send: &(dyn Fn(News) + Sync),
    ) -> Option<Rc<Self>> {
        let waiting = RefCell::new(std::mem::take(&mut cases.numbers).into_iter());
        if cases.begins_review {
            cases.run(
                &Reviewer::new(&Model::embedded(), cases.scrutiny, &Pool::default()),
                stop,
                send,
            )?;
        }
        Some(Rc::new(Self { job, cases, waiting }))
    }

    /// Keeps one helper busy until no turn is left.
    pub fn work(&self, imports: &Imports, stop: Stop, send: &(dyn Fn(News) + Sync)) {
        let next = || self.waiting.borrow_mut().next();
        while !stop()
            && let Some(number) = next()
        {
            match self.ask(imports, number) {
                Ok(found) => send(News::Examined(Box::new(found))),
                Err(cause) => return send(News::Fault(format!("The judge has failed: {cause}."))),
            }
        }
    }

    fn ask(&self, imports: &Imports, number: usize) -> Result<Examination, String> {
        let mut game = self.cases.game.clone();
        let played = game.turns()[number - 1];
        game.truncate(number - 1);
        let tail = game.tail();
        let case = Case {
            variant: tail.start().variant().to_string(),
            fen: tail.start().to_string(),
            turns: tail.turns().iter().chain([&played]).map(ToString::to_string).collect(),
            scrutiny: self.cases.scrutiny,
        };
        let answer: Option<StoredTurn> = imports.ask(json!(["judge", self.job.0, case]))?;
        let found = answer.and_then(|it| it.restore(number, (*game.position(), played)));
        found.ok_or_else(|| format!("it gave no verdict on turn {number}"))
    }
}

/// A helper's task: it answers each case that it receives.
pub fn serve(imports: &'static Imports) {
    let model = Model::embedded();
    let pool = Pool::default();
    // It keeps the endings that it has solved.
    let mut reviewer = None;
    loop {
        let Some(text) = imports.receive::<String>(None) else { continue };
        let answer = serde_json::from_str(&text).ok().and_then(|case: Case| {
            let variant = case.variant.parse().ok()?;
            imports.fetch_net(variant).ok()?;
            let mut game = Game::new(parse_fen(&case.fen, variant).ok()?);
            for word in &case.turns {
                game.play(parse_played(word, variant).ok()?).ok()?;
            }
            let reviewer =
                reviewer.get_or_insert_with(|| Reviewer::new(&model, case.scrutiny, &pool));
            reviewer.set_scrutiny(case.scrutiny);
            let answer = Mutex::new(None);
            reviewer.examine(&game, &[case.turns.len()], &|| false, &|found| {
                let stored = StoredTurn::new(&found.turn, found.reason.as_ref());
                *answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(stored);
            });
            answer.into_inner().ok()?
        });
        imports.tell(json!(["verdict", answer]));
    }
}
