//! Random sequences of actions, restarts, exports and imports, in all kinds of game and all variants.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use serde_json::{Value, json};

use super::job::{AnalysisTask, Cases};
use super::state::State;
use super::tests::{Memory, open};
use super::tree::{ROOT, Tree};
use super::{Effect, Event, Gui, News, OWN_NAME, Query};
use crate::analysis::{Class, Examination, Judgement, Review, ReviewedTurn};
use crate::eval::Forecast;
use crate::game::{Rng, Roll, Seat, Turn, Variant, mix};
use crate::notation::spoken;
use crate::record::{Reader, Record};

const SEQUENCES: u64 = 300;
const ACTIONS: usize = 48;
/// A sequence begins with so many turns, so that later ones depend on earlier ones.
const FIRST_TURNS: usize = 10;

/// Each turn, as a number that stands for the rolls and positions that lead to it; and each comment too.
type Contents = HashSet<(u64, String)>;

fn key(tree: &Tree, node: usize) -> u64 {
    let step = |line, node: usize| {
        mix(line ^ tree[node].position.key() ^ Roll::of(tree[node].played.dice).index() as u64)
    };
    tree.path(node).into_iter().fold(0, step)
}

fn contents(record: &Record) -> Contents {
    let mut tree = Tree::new(*record.game.start());
    tree.graft(record);
    let both = |node| [String::new(), tree[node].comment.clone()].map(|it| (key(&tree, node), it));
    tree.descendants(ROOT).flat_map(both).collect()
}

fn parse(text: &str) -> Record {
    Reader::new(text.as_bytes(), "test").next().unwrap().unwrap()
}

/// What the person has asked for in a game. It is worked out from the actions alone.
#[derive(Clone, Copy, Debug)]
struct Asked {
    kind: &'static str,
    analysis: bool,
    review: bool,
    entering: bool,
}

impl Asked {
    fn new(kind: &'static str) -> Self {
        Self { kind, analysis: kind == "study", review: false, entering: false }
    }

    fn mode(self) -> &'static str {
        match self.kind {
            _ if self.analysis || self.review => "exploring",
            "play" => "playing",
            "record" if self.entering => "entering",
            _ => "exploring",
        }
    }

    fn follow(&mut self, action: &str) {
        match action {
            "analyse" | "reveal" => self.analysis = true,
            "leave" | "visit" | "retry" => self.analysis = false,
            "review" => self.review = true,
            "close-review" => self.review = false,
            "resume" => *self = Self { entering: true, ..Self::new(self.kind) },
            "stop-entering" => self.entering = false,
            _ => {}
        }
    }
}

/// A board, with engines and a reviewer that answer at random.
struct Table {
    gui: Gui,
    memory: Memory,
    rng: Rng,
    /// By the number of the game in the store.
    asked: HashMap<u64, Asked>,
    /// How often each case has come up.
    seen: BTreeMap<String, usize>,
}

impl Table {
    fn state(&self) -> &State {
        self.gui.state()
    }

    fn id(&self) -> u64 {
        self.gui.game_id().unwrap()
    }

    fn asked(&self) -> Asked {
        self.asked[&self.id()]
    }

    fn note(&mut self, case: String) {
        *self.seen.entry(case).or_default() += 1;
    }

    fn saved(&self, id: u64) -> Record {
        let stored: Value = serde_json::from_str(&self.memory.0.borrow()[&id]).unwrap();
        parse(stored["record"].as_str().unwrap())
    }

    fn act(&mut self, action: &Value) -> Option<Vec<Effect>> {
        let event = Event::Action(serde_json::from_value(action.clone()).unwrap());
        self.gui.update(event, Duration::ZERO).ok()
    }

    fn made_up_news(&mut self, cases: &Cases) -> Vec<News> {
        let Cases { game, numbers, scrutiny, begins_review } = cases;
        let begun = Review::begin(game, "test".into(), Forecast::settled(game.start()));
        let examine = |&number: &usize| {
            let (position, played) = game.replay().nth(number - 1).unwrap();
            let loss = self.rng.below(1000) as f32 / 300.0;
            let forecast = Forecast::settled(&position);
            let verdict = Judgement {
                best: played.turn,
                loss,
                class: Class::ALL.get(self.rng.below(6)).copied(),
                forced: false,
                forecast,
                is_exact: false,
                depth: scrutiny.deepest(position.variant()),
                is_close: loss < 1.0,
                best_forecast: forecast,
                runner_up: None,
            };
            let turn = ReviewedTurn {
                number,
                position,
                played,
                verdict,
                luck: [loss; 4],
                is_timeout: false,
            };
            News::Examined(Box::new(Examination { turn, reason: None }))
        };
        begins_review
            .then(|| News::Begun(Box::new(begun)))
            .into_iter()
            .chain(numbers.iter().map(examine))
            .collect()
    }

    /// Answers the jobs, and lets the engines and the forced passes play for a few turns.
    fn answer(&mut self, mut effects: Vec<Effect>) {
        let is_playing = self.asked().mode() == "playing";
        let before = self.state().record();
        for _ in 0..4 {
            for effect in effects {
                let (job, news) = match effect {
                    Effect::Ask { job, post, task, .. } => {
                        assert!(post >= Seat::ALL.len() || is_playing, "an engine is to move");
                        let turns = task.tail.position().legal_turns(Roll::of(task.dice));
                        (job, vec![News::Answer(turns[self.rng.below(turns.len())])])
                    }
                    Effect::Analyse { job, task } => {
                        let AnalysisTask::Judge(cases) = *task else { continue };
                        (job, self.made_up_news(&cases))
                    }
                    _ => continue,
                };
                for news in news {
                    self.gui.update(Event::News(job, news), Duration::ZERO).unwrap();
                }
            }
            assert!(is_playing || self.gui.timer().is_none(), "the game is to go on");
            effects = self.gui.update(Event::Timer, self.gui.timer().unwrap_or_default()).unwrap();
        }
        let after = self.state().record();
        assert!(after.game.turns().starts_with(before.game.turns()));
        assert!(is_playing || after == before, "the game went on:\n{before}{after}");
    }

    fn players(&mut self) -> Value {
        let player = |_| match self.rng.below(3) {
            0 => json!({"name": "", "engine": OWN_NAME, "level": 3}),
            pick => json!({"name": (["", "Ada"][pick - 1]), "engine": null, "level": null}),
        };
        json!(Seat::ALL.map(player))
    }

    fn random_opening(&mut self, variant: Variant) -> Value {
        let variant = variant.name();
        match self.rng.below(4) {
            0 => {
                json!({"do": "new", "players": self.players(), "pace": 9, "variant": variant, "fen": ""})
            }
            1 => json!({"do": "study", "variant": variant, "fen": ""}),
            _ => json!({"do": "enter", "names": ["A", "B", "", ""], "variant": variant, "fen": ""}),
        }
    }

    fn random_action(&mut self, view: &Value, is_turn: bool) -> Value {
        let shown = *self.state().shown();
        let size = self.state().tree.size();
        let variant = shown.position.variant();
        let rng = &mut self.rng;
        let dice = shown.dice.filter(|_| rng.below(4) > 0).or(rng.throw(variant));
        let turns = shown.position.legal_turns(Roll::of(dice));
        // Few choices, so that lines meet again.
        let turn = turns.get(rng.below(turns.len().clamp(1, 4))).copied().unwrap_or(Turn::PASS);
        let first = turn.moves().next().map_or(String::new(), |it| it.to_string());
        let typed =
            dice.map_or(String::new(), |it| format!("{it}:")) + &spoken(&shown.position, turn);
        let revised = |name: &str| json!({"do": name, "revision": view["revision"]});
        let with = |mut action: Value, key: &str, value: Value| {
            action[key] = value;
            action
        };
        let mut one_of = |names: &[&'static str]| names[rng.below(names.len())];
        let sort = one_of(&[
            "turn", "turn", "turn", "turn", "turn", "turn", "turn", "half", "look", "look",
            "change", "change", "mode", "mode", "other",
        ]);
        match if is_turn { "turn" } else { sort } {
            "turn" | "look" if view["mayCorrect"] == true => revised("correct"),
            "look" | "mode" if !view["correction"].is_null() => json!({"test": "restart"}),
            "turn" if view["mode"] == "playing" => {
                with(revised("play"), "turn", json!(turn.to_string()))
            }
            "turn" => with(revised("type"), "text", json!(typed)),
            "half" => match one_of(&["move", "move", "dice", "end"]) {
                "move" => with(revised("move"), "move", json!(first)),
                name => revised(name),
            },
            "look" => match one_of(&[
                "step", "step", "step", "select", "main", "visit", "retry", "reveal",
            ]) {
                "step" => json!({"do": "step", "by": -1 - rng.below(8) as isize}),
                "select" => json!({"do": "select", "node": rng.below(size), "game": view["game"]}),
                "main" => json!({"do": "main"}),
                name => json!({"do": name, "ply": rng.below(4)}),
            },
            "change" => {
                match one_of(&["undo", "undo", "redo", "promote", "delete", "correct", "comment"]) {
                    name @ ("undo" | "redo") => json!({"do": name}),
                    "comment" => {
                        let text = format!("{{{}}}\n\\", rng.below(9));
                        json!({"do": "comment", "node": shown.node, "game": view["game"], "text": text})
                    }
                    name => revised(name),
                }
            }
            "mode" => json!({"do": one_of(&[
                "analyse", "leave", "review", "close-review", "resume", "resume", "stop-entering",
            ])}),
            _ => match one_of(&[
                "restart", "restart", "restart", "import", "play-on", "open", "other",
            ]) {
                "play-on" => json!({"do": "play-on", "players": self.players(), "pace": 9}),
                "open" => json!({"do": "open", "id": 1 + rng.below(3)}),
                "other" => self.random_opening(variant),
                name => json!({"test": name}),
            },
        }
    }

    fn check_one_action(&mut self, is_turn: bool) {
        let view = json!(self.gui.view(0));
        let asked = self.asked();
        assert_eq!([&view["kind"], &view["mode"]], [asked.kind, asked.mode()]);
        let action = self.random_action(&view, is_turn);
        match action["test"].as_str() {
            Some("restart") => self.check_restart(),
            Some(_) => self.check_import(),
            None => self.check(&action),
        }
    }

    /// All that the page is told, but for what is numbered or remembered only while a game is open.
    fn picture(&self) -> Value {
        let mut view = json!(self.gui.view(0));
        for key in ["revision", "game", "mayUndo", "mayRedo", "notice", "doubts", "retry", "advice"]
        {
            view[key].take();
        }
        view["review"]["id"].take();

        view["frame"]["node"].take();
        view["correction"]["illegal"]["node"].take();
        view["list"]["branches"] = json!(view["list"]["branches"].as_array().unwrap().len());
        view["list"]["turns"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|it| drop(it["node"].take()));
        view["record"] = json!(self.gui.answer(&Query::Record).unwrap());
        view["findings"] = json!(self.gui.answer(&Query::Review).unwrap());
        view["saved"] = json!(self.memory.0.borrow()[&self.id()]);
        view
    }

    fn check_restart(&mut self) {
        if self.asked().mode() == "playing" {
            // Play is taken up where it stands.
            let effects = self.act(&json!({"do": "main"})).unwrap();
            self.answer(effects);
        }
        let id = self.id();
        let before = self.picture();
        self.memory.1.set(id);
        self.gui = open(&self.memory);
        let effects = self.gui.update(Event::Timer, Duration::ZERO).unwrap();
        for (key, value) in self.picture().as_object().unwrap() {
            assert!(
                *value == before[key],
                "{key} was\n{}, and is\n{value} in {}",
                before[key],
                before["saved"]
            );
        }
        let view = json!(self.gui.view(0));
        for part in ["correction", "review"].into_iter().filter(|&part| !view[part].is_null()) {
            self.note(format!("restart with {part}"));
        }
        self.answer(effects);
    }

    fn check_import(&mut self) {
        let before = self.state().record();
        let is_pgn4 = before.game.start().variant() == Variant::Modern && self.rng.below(2) == 0;
        let text = self.gui.answer(if is_pgn4 { &Query::Pgn4 } else { &Query::Record }).unwrap();
        let kind = match self.asked().kind {
            "play" if before.game.turns().is_empty() => "study",
            "record" if before.game.turns().is_empty() && before.tags.get("Mode").is_none() => {
                "study"
            }
            "study" => "study",
            _ => "record",
        };
        let effects = self.act(&json!({"do": "load", "record": text, "number": 1})).unwrap();
        self.asked.insert(self.id(), Asked::new(kind));
        self.note(format!("import of a {kind}"));
        self.answer(effects);
        let after = self.state().record();
        // A FEN4 has no round, and a key leaves that out.
        let game = |it: &Record| (it.game.start().key(), it.game.turns().to_vec(), it.pending);
        assert_eq!(game(&after), game(&before), "{text}");
        assert_eq!(Seat::ALL.map(|it| after.name(it)), Seat::ALL.map(|it| before.name(it)));
        assert_eq!(contents(&after), contents(&before), "{text}");
    }

    fn check(&mut self, action: &Value) {
        let name = action["do"].as_str().unwrap();
        let id = self.id();
        let asked = self.asked();
        let before = self.state().clone();
        let record = self.saved(id);
        let Some(effects) = self.act(action) else { return assert_eq!(*self.state(), before) };
        let opened = match name {
            "new" | "play-on" => Some(Asked::new("play")),
            "enter" => Some(Asked { entering: true, ..Asked::new("record") }),
            "study" => Some(Asked::new("study")),
            "open" => Some(self.asked()),
            _ => None,
        };
        if let Some(opened) = opened {
            assert!(before.is_blank() || self.saved(id) == record, "{action}");
            self.asked.insert(self.id(), opened);
            return self.answer(effects);
        }
        self.asked.entry(id).and_modify(|asked| asked.follow(name));
        self.check_main_line(name, asked, &before);
        let old = contents(&record);
        let new = contents(&self.saved(id));
        match name {
            "undo" if asked.mode() == "playing" => assert_eq!(old, new),
            "undo" | "redo" | "delete" | "comment" => self.check_reversal(name, &old, &new),
            _ => assert!(old.is_subset(&new), "{action} lost something of\n{record}"),
        }
        let state = self.state();
        if name == "type" {
            let turn = (key(&state.tree, state.shown().node), String::new());
            assert!(state.shown().node != before.shown().node && new.contains(&turn), "{action}");
        }
        assert!(
            state.tree.contains(state.head().node) && state.line().contains(&state.shown().node)
        );
        let exported = parse(&self.gui.answer(&Query::Record).unwrap());
        assert_eq!(exported.game, state.tree.game(state.head().node));
        assert_eq!(contents(&exported), contents(&self.saved(id)));
        self.answer(effects);
    }

    /// Only a turn in play, entering or correcting a record, Promote, Delete, Undo and Redo change it.
    fn check_main_line(&mut self, name: &str, asked: Asked, before: &State) {
        let old = before.record();
        let new = self.state().record();
        let is_turn = ["move", "play", "end", "type"].contains(&name);
        let is_open = asked.mode() != "exploring" && before.shown().node == before.head().node;
        let is_edit = ["promote", "delete", "undo", "redo"].contains(&name)
            || name == "correct" && asked.mode() == "entering";
        if is_turn && is_open {
            assert!(new.game.turns().starts_with(old.game.turns()));
            assert!(name == "move" || new.game != old.game, "{name} is not in the game");
        } else if !is_edit {
            assert_eq!(new.game, old.game, "{name} in {asked:?}");
            let may_get_dice = self.asked().mode() == "playing" && old.pending.is_none();
            let sets_dice = is_open && name == "dice";
            assert!(new.pending == old.pending || may_get_dice || sets_dice, "{name} in {asked:?}");
        }
        let outcome = if new.game == old.game { "kept" } else { "changed" };
        let name = if is_turn { "turn" } else { name };
        self.note(format!("{} {}: {name} {outcome}", asked.mode(), asked.kind));
    }

    /// What an action took away comes back with its reverse.
    fn check_reversal(&mut self, name: &str, old: &Contents, new: &Contents) {
        if old.is_subset(new) || self.state().is_playing() || self.state().shown().first.is_some() {
            return;
        }
        let ways = if name == "undo" { ["redo", "undo"] } else { ["undo", "redo"] };
        for (way, expected) in ways.into_iter().zip([old, new]) {
            self.act(&json!({"do": way})).unwrap();
            assert_eq!(contents(&self.saved(self.id())), *expected, "{name}, {way}");
        }
    }
}

#[test]
fn the_main_line_changes_only_when_asked_and_a_saved_game_comes_back_equal() {
    let mut seen = BTreeMap::new();
    for seed in 0..SEQUENCES {
        let memory = Memory::default();
        let gui = open(&memory);
        let asked = HashMap::from([(gui.game_id().unwrap(), Asked::new("play"))]);
        let mut table = Table { gui, memory, rng: Rng::seeded(seed, 0), asked, seen };
        let opening = table.random_opening(Variant::ALL[seed as usize % Variant::ALL.len()]);
        table.check(&opening);
        (0..ACTIONS).for_each(|count| table.check_one_action(count < FIRST_TURNS));
        seen = table.seen;
    }
    for case in [
        "playing play: turn changed",
        "playing play: undo changed",
        "exploring play: turn kept",
        "exploring play: promote changed",
        "entering record: turn changed",
        "entering record: turn kept",
        "entering record: correct changed",
        "exploring record: turn kept",
        "exploring record: delete changed",
        "exploring study: turn kept",
        "exploring study: promote changed",
        "import of a record",
        "import of a study",
        "restart with correction",
        "restart with review",
    ] {
        assert!(seen.get(case).is_some_and(|&count| count >= 5), "{case} is too rare in {seen:#?}");
    }
}
