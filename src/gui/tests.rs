//! The board on one thread and with no system beneath it, as a browser has it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use super::store::{Slot, Store, StoreError};
use super::{Effect, Event, Gui, News, OWN_NAME, Query};
use crate::eval::Model;
use crate::parallel::Pool;

/// The games by number, and the number of the newest.
#[derive(Clone, Default)]
pub struct Memory(pub Rc<RefCell<BTreeMap<u64, String>>>, pub Rc<Cell<u64>>);

struct Place(Memory, u64);

impl Store for Memory {
    fn list(&self) -> Vec<(u64, u64)> {
        let games = self.0.borrow();
        let mut list = Vec::from_iter(games.iter().map(|(&id, text)| (id, text.len() as u64)));
        list.sort_by_key(|&(id, _)| id != self.1.get());
        list
    }

    fn place(&self, _: u64) -> String {
        "memory".into()
    }

    fn read(&self, id: u64) -> Result<String, StoreError> {
        self.0.borrow().get(&id).cloned().ok_or(StoreError::InUse)
    }

    fn lock(&self, id: Option<u64>) -> Result<Box<dyn Slot>, StoreError> {
        let fresh = self.0.borrow().keys().last().map_or(1, |last| last + 1);
        Ok(Box::new(Place(self.clone(), id.unwrap_or(fresh))))
    }
}

impl Slot for Place {
    fn id(&self) -> u64 {
        self.1
    }

    fn write(&mut self, text: &str, changed: Option<u64>) -> Result<(), StoreError> {
        self.0.0.borrow_mut().insert(self.1, text.into());
        if changed.is_none() {
            self.0.1.set(self.1);
        }
        Ok(())
    }

    fn discard(&mut self) {
        self.0.0.borrow_mut().remove(&self.1);
    }
}

pub fn open(memory: &Memory) -> Gui {
    Gui::new(vec![OWN_NAME.into()], Box::new(memory.clone()), 1, 0)
}

pub fn record(gui: &Gui) -> String {
    gui.answer(&Query::Record).unwrap()
}

pub fn act(gui: &mut Gui, action: Value) -> Vec<Effect> {
    gui.update(Event::Action(serde_json::from_value(action).unwrap()), Duration::ZERO).unwrap()
}

pub fn load(gui: &mut Gui, record: &str) -> Vec<Effect> {
    act(gui, json!({"do": "load", "record": record, "number": 1}))
}

/// Loads a record, and plays on with the players that it names.
pub fn play(gui: &mut Gui, record: &str) -> Vec<Effect> {
    load(gui, record);
    let players = json!(gui.view(0))["players"].take();
    let mut effects = act(gui, json!({"do": "play-on", "players": players, "pace": 800}));
    effects.retain(|effect| matches!(effect, Effect::Ask { .. }));
    effects
}

#[test]
fn an_engines_turn_is_played_when_its_time_has_come_and_is_saved() {
    let memory = Memory::default();
    let mut gui = open(&memory);
    let [Effect::Ask { job, post: 1, .. }] =
        play(&mut gui, "[Blue \"Chaturaji level 3\"] 35:a2a3 55:")[..]
    else {
        panic!("Blue's engine is not asked");
    };
    assert_eq!(gui.timer(), None);
    gui.update(Event::News(job, News::Answer("b5c5".parse().unwrap())), Duration::ZERO).unwrap();
    let due = gui.timer().unwrap();
    gui.update(Event::Timer, due / 2).unwrap();
    assert!(!record(&gui).contains("b5c5"));
    let effects = gui.update(Event::Timer, due).unwrap();
    assert!(matches!(effects[..], [Effect::Cancel(done)] if done == job));
    assert!(record(&open(&memory)).contains("55:b5c5"));
}

#[test]
fn an_answer_to_a_job_that_was_dropped_is_not_played() {
    let (mut gui, record) = (open(&Memory::default()), "[Red \"Chaturaji level 3\"] 55:");
    let [Effect::Ask { job, .. }] = play(&mut gui, record)[..] else { panic!("nobody is asked") };
    play(&mut gui, record);
    gui.update(Event::News(job, News::Answer("a2a3".parse().unwrap())), Duration::ZERO).unwrap();
    assert_eq!(gui.timer(), None);
}

/// Does the judge's jobs on this thread, and those that they lead to.
pub fn work(gui: &mut Gui, mut effects: Vec<Effect>) {
    while let Some(effect) = effects.pop() {
        let Effect::Analyse { job, task } = effect else { continue };
        let news = Mutex::new(Vec::new());
        task.run(&Model::embedded(), &Pool::default(), &|| false, &|item| {
            news.lock().unwrap().push(item)
        });
        for item in news.into_inner().unwrap() {
            effects.extend(gui.update(Event::News(job, item), Duration::ZERO).unwrap());
        }
    }
}

/// Runs a review, and gives its findings.
pub fn review(gui: &mut Gui) -> Value {
    let effects = act(gui, json!({"do": "review"}));
    work(gui, effects);
    serde_json::from_str(&gui.answer(&Query::Review).unwrap()).unwrap()
}

#[test]
fn a_review_runs_on_the_hosts_own_thread() {
    let mut gui = open(&Memory::default());
    load(&mut gui, "22:0000 55:");
    assert_eq!(review(&mut gui)["slips"][0]["class"], "blunder");
}

#[test]
fn a_time_out_is_named_and_has_no_grade() {
    for (word, shown, slips) in [("T", "out of time", 0), ("R", "R", 1)] {
        let mut gui = open(&Memory::default());
        load(&mut gui, &format!("1. e5-e6 .. {word} .. h10-h9"));
        let findings = review(&mut gui);
        let of_blue = findings["slips"].as_array().unwrap().iter().filter(|it| it["ply"] == 1);
        assert_eq!(of_blue.count(), slips);
        assert!(findings["chart"].as_str().unwrap().contains(&format!("Blue {shown}")));
        let turn = &serde_json::to_value(gui.view(0)).unwrap()["list"]["turns"][1];
        assert_eq!(turn["site"], shown);
        assert_eq!(turn["exit"], if word == "R" { "resign" } else { shown });
        assert_eq!(turn["events"][0]["text"].as_str().unwrap().contains("resigns"), word == "R");
    }
}
