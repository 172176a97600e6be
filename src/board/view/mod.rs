//! The JSON that the page draws. `web/types.js` describes the same shapes.

mod frame;
mod lines;
mod moves;
mod review;

use std::fmt::Display;
use std::time::SystemTime;

use serde::{Serialize, Serializer};

use super::roster::Roster;
use super::seating::Player;
use super::shelf::milliseconds;
use super::table::Table;
use crate::game::{Dice, Die, Kind, Piece, Seat, Variant};
use crate::record::Record;
use frame::Frame;
pub use lines::AdviceView;
use moves::{MoveView, moves_of};
pub use review::{Findings, RetryView, ReviewView};

/// A value that is sent in the game's notation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

fn letter(kind: Kind) -> String {
    Piece::new(Seat::Red, kind).to_string().split_off(1)
}

fn faces(dice: Option<Dice>) -> Vec<u8> {
    dice.into_iter().flat_map(Dice::faces).collect()
}

/// The part of a view that changes only with the revision.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    revision: u64,
    engines: Vec<EngineView>,
    variant: Text<Variant>,
    faces: Vec<Face>,
    players: [Player; 4],
    pace: u64,
    analyst: Option<String>,
    turns: Vec<TurnView>,
    shared: usize,
    frame: Frame,
    may_undo: bool,
}

#[derive(Serialize)]
pub struct View<'a> {
    pub version: u64,
    #[serde(flatten)]
    pub table: &'a TableView,
    pub advice: Option<AdviceView>,
    pub review: Option<ReviewView>,
    pub retry: Option<RetryView>,
    pub faults: Vec<Fault>,
    pub warning: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Fault {
    pub post: usize,
    pub message: String,
}

#[derive(Serialize)]
struct EngineView {
    name: String,
    levels: Option<u8>,
}

#[derive(Serialize)]
struct Face {
    face: u8,
    kinds: Vec<String>,
}

#[derive(Serialize)]
struct TurnView {
    ply: usize,
    round: u32,
    seat: Text<Seat>,
    dice: Vec<u8>,
    moves: Vec<MoveView>,
    comment: String,
}

impl TableView {
    pub fn new(table: &Table, roster: &Roster, revision: u64) -> Self {
        let sheet = table.shown();
        let variant = sheet.position().variant();
        let face = |face| {
            let kinds = Kind::ALL.into_iter().filter(|&it| Die::moving(it) == Die::showing(face));
            Face { face, kinds: kinds.map(letter).collect() }
        };
        let engines = roster.iter();
        let engines = engines.map(|it| EngineView { name: it.name.clone(), levels: it.top_level });
        Self {
            revision,
            engines: engines.collect(),
            variant: Text(variant),
            faces: variant.faces().into_iter().flatten().map(face).collect(),
            players: table.seating.players.clone(),
            pace: table.seating.pace,
            analyst: table.analysis.as_ref().map(|analysis| analysis.engine.clone()),
            turns: turns(sheet.record()),
            shared: sheet.shared_with(&table.game),
            frame: Frame::new(&sheet, table.awaits_person()),
            may_undo: table.may_undo(),
        }
    }
}

fn turns(record: &Record) -> Vec<TurnView> {
    let turns = record.game.replay().enumerate().map(|(ply, (position, played))| TurnView {
        ply,
        round: position.round(),
        seat: Text(position.seat()),
        dice: faces(played.dice),
        moves: moves_of(&position, played.turn),
        comment: record.comments.get(&(ply + 1)).cloned().unwrap_or_default(),
    });
    turns.collect()
}

/// A game in the list of earlier ones.
#[derive(Serialize)]
pub struct Shelved {
    id: u64,
    changed: u64,
    variant: Text<Variant>,
    names: [String; 4],
    points: [u8; 4],
    turns: usize,
    over: bool,
}

impl Shelved {
    pub fn new(id: u64, changed: SystemTime, table: Table) -> Self {
        let position = table.game.position();
        Self {
            id,
            changed: milliseconds(changed),
            variant: Text(position.variant()),
            points: position.points(),
            turns: table.game.ply(),
            over: table.game.is_over(),
            names: table.seating.players.map(|player| player.name),
        }
    }
}
