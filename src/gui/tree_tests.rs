//! Random sequences of actions, with restarts among them, lose nothing.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::job::AnalysisTask;
use super::state::State;
use super::tests::{Memory, open};
use super::tree::{ROOT, Tree};
use super::{Effect, Event, Gui, News, Query};
use crate::game::{Played, Rng, Roll, Turn, Variant, mix};
use crate::notation::parse_played;
use crate::record::{Reader, Record};

const SEQUENCES: u64 = 2000;
const ACTIONS: usize = 24;

/// Each turn, as a number that stands for the rolls and positions that lead to it; and each comment too.
type Contents = HashSet<(u64, String)>;

fn step(line: u64, tree: &Tree, node: usize) -> u64 {
    mix(line ^ tree[node].position.key() ^ Roll::of(tree[node].played.dice).index() as u64)
}

fn contents(record: &Record) -> Contents {
    let mut tree = Tree::new(*record.game.start());
    tree.graft(record);
    let key = |node| tree.path(node).into_iter().fold(0, |line, node| step(line, &tree, node));
    let both = |node| [(key(node), String::new()), (key(node), tree[node].comment.clone())];
    tree.descendants(ROOT).flat_map(both).collect()
}

fn parse(text: &str) -> Record {
    Reader::new(text.as_bytes(), "test").next().unwrap().unwrap()
}

/// A board, with engines that answer at random.
struct Table {
    gui: Gui,
    memory: Memory,
    rng: Rng,
}

impl Table {
    fn state(&self) -> &State {
        self.gui.state()
    }

    fn saved(&self, id: u64) -> Record {
        let stored: Value = serde_json::from_str(&self.memory.0.borrow()[&id]).unwrap();
        parse(stored["record"].as_str().unwrap())
    }

    fn act(&mut self, action: Value) -> Option<Vec<Effect>> {
        let event = Event::Action(serde_json::from_value(action).unwrap());
        self.gui.update(event, Duration::ZERO).ok()
    }

    /// Lets the engines and the forced passes play for a few turns.
    fn play_on(&mut self, mut effects: Vec<Effect>) {
        for _ in 0..4 {
            for effect in effects {
                if let Effect::Ask { job, task, .. } = effect {
                    let turns = task.tail.position().legal_turns(Roll::of(task.dice));
                    let answer = News::Answer(turns[self.rng.below(turns.len())]);
                    self.gui.update(Event::News(job, answer), Duration::ZERO).unwrap();
                }
            }
            let Some(due) = self.gui.timer() else { return };
            effects = self.gui.update(Event::Timer, due).unwrap();
        }
    }

    fn random_action(&mut self) -> Value {
        let (shown, size) = (*self.state().shown(), self.state().tree.size());
        let (view, is_studying) = (json!(self.gui.view(0)), self.state().is_studying());
        let (revision, game, rng) = (&view["revision"], &view["game"], &mut self.rng);
        let dice = shown.dice.filter(|_| rng.below(4) > 0).or(rng.throw(shown.position.variant()));
        let turns = shown.position.legal_turns(Roll::of(dice));
        // Few choices, so that lines meet again.
        let turn = turns.get(rng.below(turns.len().clamp(1, 4))).copied().unwrap_or(Turn::PASS);
        let first = turn.moves().next().map_or(String::new(), |it| it.to_string());
        let typed = Played { dice, turn }.to_string();
        match rng.below(28) {
            0..=5 if !is_studying => {
                json!({"do": "play", "turn": turn.to_string(), "revision": revision})
            }
            0..=7 => json!({"do": "type", "text": typed, "revision": revision}),
            8 => json!({"do": "move", "move": first, "revision": revision}),
            9 => json!({"do": "dice", "revision": revision}),
            10 | 11 => json!({"do": "step", "by": -1 - rng.below(3) as isize}),
            12 => json!({"do": "select", "node": rng.below(size), "game": game}),
            13 => {
                json!({"do": "comment", "node": shown.node, "game": game, "text": format!("{{{}}} \\", rng.below(9))})
            }
            14..=16 => {
                json!({"do": (["end", "promote", "delete"][rng.below(3)]), "revision": revision})
            }
            17..=19 => json!({"do": (["undo", "undo", "redo"][rng.below(3)])}),
            20..=23 => json!({"do": (["analyse", "analyse", "leave", "main"][rng.below(4)])}),
            24 => json!({"do": "review"}),
            25 => json!({"do": (["again", "play-on"][rng.below(2)])}),
            26 => json!({"do": "open", "id": 1 + rng.below(2)}),
            _ => json!({"do": "restart-the-program"}),
        }
    }

    fn check_one_action(&mut self) {
        let (action, id) = (self.random_action(), self.gui.game_id().unwrap());
        let (before, record) = (self.state().clone(), self.saved(id));
        let kind = action["do"].as_str().unwrap().to_owned();
        if kind == "restart-the-program" {
            self.memory.1.set(id);
            self.gui = open(&self.memory);
            assert_eq!(contents(&self.state().record()), contents(&record));
            assert_eq!(self.state().record().game, record.game);
            let cursor = |it: &State| (it.shown().position, it.shown().dice, it.shown().first);
            assert!(!before.is_studying() || cursor(self.state()) == cursor(&before));
            return;
        }
        let Some(effects) = self.act(action.clone()) else {
            return assert_eq!(*self.state(), before);
        };
        if self.gui.game_id() != Some(id)
            || !self.memory.0.borrow().contains_key(&id)
            || kind == "again"
            || kind == "play-on"
        {
            return assert!(before.is_blank() || self.saved(id) == record, "{action}");
        }
        let (old, new) = (contents(&record), contents(&self.saved(id)));
        match &*kind {
            "undo" | "redo" if !before.is_studying() && kind == "undo" => assert_eq!(old, new),
            "undo" | "redo" | "delete" | "comment" => self.check_reversal(&kind, &old, &new),
            _ => assert!(old.is_subset(&new), "{action} lost something of\n{record}"),
        }
        if let ("type", Some(text), None) = (&*kind, action["text"].as_str(), before.shown().first)
        {
            let played = parse_played(text, record.game.start().variant()).unwrap();
            let (tree, shown) = (&self.state().tree, self.state().shown());
            assert_eq!(
                tree.before(shown.node).after(tree[shown.node].played.turn),
                before.shown().position.after(played.turn)
            );
            let key =
                tree.path(shown.node).into_iter().fold(0, |line, node| step(line, tree, node));
            assert!(new.contains(&(key, String::new())), "{action} is not saved");
        }
        self.check_outputs(&effects);
        self.play_on(effects);
    }

    /// What an action took away comes back with its reverse.
    fn check_reversal(&mut self, kind: &str, old: &Contents, new: &Contents) {
        if old.is_subset(new) || !self.state().is_studying() || self.state().shown().first.is_some()
        {
            return;
        }
        let ways = if kind == "undo" { ["redo", "undo"] } else { ["undo", "redo"] };
        for (way, expected) in ways.into_iter().zip([old, new]) {
            self.act(json!({"do": way})).unwrap();
            assert_eq!(
                contents(&self.saved(self.gui.game_id().unwrap())),
                *expected,
                "{kind}, {way}"
            );
        }
    }

    fn check_outputs(&self, effects: &[Effect]) {
        let (state, exported) = (self.state(), self.gui.answer(&Query::Record).unwrap());
        assert!(
            state.tree.contains(state.head().node) && state.line().contains(&state.shown().node)
        );
        assert_eq!(parse(&exported), self.saved(self.gui.game_id().unwrap()));
        assert_eq!(parse(&exported).game, state.tree.game(state.head().node));
        assert_eq!(contents(&parse(&exported)), contents(&state.record()));
        for effect in effects {
            match effect {
                Effect::Analyse { task, .. } => {
                    if let AnalysisTask::Review(game) = &**task {
                        assert_eq!(*game, state.tree.game(*state.line().last().unwrap()));
                    }
                }
                Effect::Ask { post, .. } => {
                    assert!(*post >= 4 || !state.is_studying(), "an engine moves")
                }
                _ => {}
            }
        }
    }
}

#[test]
fn no_turn_is_lost_and_what_is_shown_is_what_is_reviewed_and_exported() {
    for seed in 0..SEQUENCES {
        let memory = Memory::default();
        let mut table = Table { gui: open(&memory), memory, rng: Rng::seeded(seed, 0) };
        let variant = Variant::ALL[seed as usize % 4].name();
        table.act(match seed / 4 % 2 {
            0 => json!({"do": "new", "variant": variant, "fen": ""}),
            _ => json!({"do": "enter", "names": ["A", "B", "", ""], "variant": variant, "fen": ""}),
        });
        (0..ACTIONS).for_each(|_| table.check_one_action());
    }
}
