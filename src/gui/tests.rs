//! The board on one thread and with no system beneath it, as a browser has it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use super::store::{Slot, Store, StoreError};
use super::{Effect, Event, Gui, News, OWN_NAME};
use crate::parallel::Pool;

/// A store with room for one game.
#[derive(Clone, Default)]
struct Memory(Rc<RefCell<String>>);

impl Store for Memory {
    fn list(&self) -> Vec<(u64, u64)> {
        if self.0.borrow().is_empty() { vec![] } else { vec![(1, 0)] }
    }

    fn place(&self, _: u64) -> String {
        "memory".into()
    }

    fn read(&self, _: u64) -> Result<String, StoreError> {
        Ok(self.0.borrow().clone())
    }

    fn lock(&self, _: Option<u64>) -> Result<Box<dyn Slot>, StoreError> {
        Ok(Box::new(self.clone()))
    }
}

impl Slot for Memory {
    fn id(&self) -> u64 {
        1
    }

    fn write(&mut self, text: &str) -> Result<(), StoreError> {
        self.0.replace(text.into());
        Ok(())
    }

    fn discard(&mut self) {
        self.0.take();
    }
}

fn open(memory: &Memory) -> Gui {
    Gui::new(vec![OWN_NAME.into()], Box::new(memory.clone()), 1, 0)
}

fn act(gui: &mut Gui, action: Value) -> Vec<Effect> {
    gui.update(Event::Action(serde_json::from_value(action).unwrap()), Duration::ZERO).unwrap()
}

fn load(gui: &mut Gui, record: &str) -> Vec<Effect> {
    act(gui, json!({"do": "load", "record": record, "number": 1}))
}

#[test]
fn an_engines_turn_is_played_when_its_time_has_come_and_is_saved() {
    let memory = Memory::default();
    let mut gui = open(&memory);
    let [Effect::Ask { job, post: 1, .. }] =
        load(&mut gui, "[Blue \"Chaturaji level 3\"] 35:a2a3 55:")[..]
    else {
        panic!("Blue's engine is not asked");
    };
    assert_eq!(gui.timer(), None);
    gui.update(Event::News(job, News::Answer("b5c5".parse().unwrap())), Duration::ZERO).unwrap();
    let due = gui.timer().unwrap();
    gui.update(Event::Timer, due / 2).unwrap();
    assert!(!gui.record().contains("b5c5"));
    let effects = gui.update(Event::Timer, due).unwrap();
    assert!(matches!(effects[..], [Effect::Cancel(done)] if done == job));
    assert!(open(&memory).record().contains("55:b5c5"));
}

#[test]
fn an_answer_to_a_job_that_was_dropped_is_not_played() {
    let (mut gui, record) = (open(&Memory::default()), "[Red \"Chaturaji level 3\"] 55:");
    let [Effect::Ask { job, .. }] = load(&mut gui, record)[..] else { panic!("nobody is asked") };
    load(&mut gui, record);
    gui.update(Event::News(job, News::Answer("a2a3".parse().unwrap())), Duration::ZERO).unwrap();
    assert_eq!(gui.timer(), None);
}

#[test]
fn a_review_runs_on_the_hosts_own_thread() {
    let mut gui = open(&Memory::default());
    load(&mut gui, "22:0000 55:");
    let Some(Effect::Analyse { job, task }) = act(&mut gui, json!({"do": "review"})).pop() else {
        panic!("no review is asked for");
    };
    let news = Mutex::new(Vec::new());
    task.run(&Pool::default(), &|| false, &|item| news.lock().unwrap().push(item));
    for item in news.into_inner().unwrap() {
        gui.update(Event::News(job, item), Duration::ZERO).unwrap();
    }
    assert_eq!(json!(gui.findings())["slips"][0]["class"], "blunder");
}
