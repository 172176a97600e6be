//! From one layer to the next: what a position is worth with one more quiet turn left.
//!
//! The best turn for a roll is found one move at a time, over whole layers of keys. The best single move
//! with a die is a maximum over the layer's keys. The best two moves are a maximum over that.

use arrayvec::ArrayVec;

use super::exits::{ArmyExits, Exit, Exits};
use super::layout::Layout;
use super::moves::{CHUNK, Moves};
use super::phase::Address;
use super::progress::Progress;
use super::value::{Key, NO_KEY, Value, better, slot};
use super::{Stop, Unsolved, vectorized};
use crate::game::{Die, Roll};

struct Army<V: Value> {
    taste: V::Taste,
    exits: ArmyExits,
    /// For each die, the officer that it moves.
    officers: [Option<usize>; 4],
    /// The dice that move something.
    dice: ArrayVec<usize, 4>,
    /// For each die, the chance of the rolls in which it alone is of use.
    single_chances: [f32; 4],
    /// The other rolls that allow a move.
    doubles: Vec<(Roll, f32)>,
}

pub struct Induction<V: Value> {
    armies: Vec<Army<V>>,
    has_dice: bool,
    /// By officer.
    moves: Vec<Moves>,
    /// The parts that are done of listing them, unless all are; and those of the present step.
    listed: Option<usize>,
    stepped: usize,
    /// By slot: the present layer, and then the values of the exits.
    values: Vec<V>,
    exit_keys: Vec<Key>,
    /// The same, with the layer that is being made.
    next: Vec<V>,
    /// The keys of the best turn: with no move, with a move for each of the army's dice, and with two.
    passes: Vec<Key>,
    singles: [Vec<Key>; 4],
    doubles: Vec<Key>,
}

impl<V: Value> Army<V> {
    fn new(address: &Address, layout: &Layout, army: usize, exits: ArmyExits) -> Self {
        let mut officers = [None; 4];
        for (officer, piece) in address.pieces[..layout.officers()].iter().enumerate() {
            if piece.seat() == address.seating.armies[army] {
                officers[Die::moving(piece.kind()) as usize] = Some(officer);
            }
        }
        let is_of_use = |die: &usize| officers[*die].is_some() || !exits.single[*die].is_empty();
        let mut single_chances = [0.0; 4];
        let mut doubles = Vec::new();
        for &(roll, chance) in address.phase.variant.rules().rolls {
            let dice = roll.pair().into_iter().flatten().map(|die| die as usize);
            match ArrayVec::<_, 2>::from_iter(dice.filter(is_of_use))[..] {
                [] => {}
                [die] if exits.double[roll.index()].is_empty() => single_chances[die] += chance,
                _ => doubles.push((roll, chance)),
            }
        }
        let dice = (0..4).filter(is_of_use).collect();
        let taste = V::taste(&address.seating, army);
        Self { taste, exits, officers, dice, single_chances, doubles }
    }
}

impl<V: Value> Induction<V> {
    /// It starts with a layer that has this value at every node.
    pub fn new(address: &Address, layout: &Layout, exits: Exits<V>, value: V) -> Self {
        let armies = exits.by_army.into_iter().enumerate();
        let mut values = Vec::with_capacity(layout.size() + exits.values.len());
        values.resize(layout.size(), value);
        values.extend(exits.values);
        Self {
            armies: armies.map(|(army, exits)| Army::new(address, layout, army, exits)).collect(),
            has_dice: address.phase.variant.rules().has_dice(),
            moves: (0..layout.officers()).map(|it| Moves::new(address, layout, it)).collect(),
            listed: Some(0),
            stepped: 0,
            next: values.clone(),
            values,
            exit_keys: exits.keys,
            passes: vec![NO_KEY; layout.size() + 1],
            singles: Default::default(),
            doubles: Vec::new(),
        }
    }

    pub fn list_moves(
        &mut self,
        address: &Address,
        layout: &Layout,
        stop: Stop<'_>,
    ) -> Result<(), Unsolved> {
        if let Some(done) = &mut self.listed {
            let progress = &mut Progress::new(done, stop);
            self.moves.iter_mut().try_for_each(|moves| moves.list(address, layout, progress))?;
            self.listed = None;
        }
        Ok(())
    }

    pub fn layer(&self) -> &[V] {
        &self.values[..self.passes.len() - 1]
    }

    /// The layer, for another to be written over it. A step that was broken off is forgotten.
    pub fn restart(&mut self) -> &mut [V] {
        self.stepped = 0;
        &mut self.values[..self.passes.len() - 1]
    }

    /// Puts a turn of this army before the layer. If it is stopped, the layer stays as it was, and the
    /// next step goes on with that work.
    pub fn step(&mut self, army: usize, stop: Stop<'_>) -> Result<(), Unsolved> {
        let Self { armies, moves, values, exit_keys, next, passes, singles, doubles, .. } = self;
        let progress = &mut Progress::new(&mut self.stepped, stop);
        let army = &armies[army];
        let size = passes.len() - 1;
        let raise_by_exits = |best: &mut [Key], exits: &[Exit]| {
            for &Exit { node, slot } in exits {
                best[node as usize] = better(exit_keys[slot as usize - size], best[node as usize]);
            }
        };
        let raise_by_die =
            |best: &mut [Key], die: usize, keys: &[Key], progress: &mut Progress<'_>| {
                army.officers[die]
                    .map_or(Ok(()), |officer| moves[officer].raise(best, keys, progress))
            };
        progress.part(|| {
            vectorized(
                #[inline(always)]
                || V::set_keys(passes, &values[..size], &army.taste),
            );
        });
        let mut sum = Sum { next: &mut next[..size], values, has_rolls: false };

        if self.has_dice {
            for (&die, best) in army.dice.iter().zip(&mut *singles) {
                progress.part(|| {
                    best.clone_from(passes);
                    raise_by_exits(best, &army.exits.single[die]);
                });
                raise_by_die(best, die, passes, progress)?;
                if army.single_chances[die] > 0.0 {
                    sum.add(army.single_chances[die], best, progress)?;
                }
            }
            let after = |die: usize| {
                army.dice.iter().position(|&own| own == die).map_or(&*passes, |at| &singles[at])
            };
            for &(roll, chance) in &army.doubles {
                let Some([one, other]) = roll.pair().map(|dice| dice.map(|it| it as usize)) else {
                    continue;
                };
                progress.part(|| {
                    doubles.clear();
                    doubles
                        .extend(after(one).iter().zip(after(other)).map(|(&a, &b)| better(a, b)));
                    raise_by_exits(doubles, &army.exits.double[roll.index()]);
                });
                raise_by_die(doubles, one, after(other), progress)?;
                if one != other {
                    raise_by_die(doubles, other, after(one), progress)?;
                }
                sum.add(chance, doubles, progress)?;
            }
        } else {
            let best = &mut singles[0];
            progress.part(|| {
                best.clear();
                best.resize(size + 1, NO_KEY);
                army.exits.single.iter().for_each(|exits| raise_by_exits(best, exits));
            });
            for &die in &army.dice {
                raise_by_die(best, die, passes, progress)?;
            }
            // Only a seat that has no move may pass.
            progress.part(|| {
                for (best, &pass) in best.iter_mut().zip(&*passes) {
                    *best = if *best == NO_KEY { pass } else { *best };
                }
            });
            sum.add(1.0, best, progress)?;
        }
        if sum.has_rolls {
            std::mem::swap(values, next);
        }
        self.stepped = 0;
        Ok(())
    }
}

/// The next layer, as the rolls are added to it.
struct Sum<'a, V> {
    next: &'a mut [V],
    values: &'a [V],
    has_rolls: bool,
}

impl<V: Value> Sum<'_, V> {
    /// Adds a roll for which the `best` keys name the values.
    fn add(
        &mut self,
        chance: f32,
        best: &[Key],
        progress: &mut Progress<'_>,
    ) -> Result<(), Unsolved> {
        let Self { values, has_rolls, .. } = *self;
        progress.chunks(self.next.len(), CHUNK, |nodes| {
            let sources = best[nodes.clone()].iter().zip(&values[nodes.clone()]);
            let nodes = self.next[nodes].iter_mut().zip(sources);
            vectorized(
                #[inline(always)]
                move || {
                    for (value, (&best, pass)) in nodes {
                        let so_far = if has_rolls { &*value } else { pass };
                        *value = so_far.with_roll(chance, &values[slot(best)], pass);
                    }
                },
            );
        })?;
        self.has_rolls = true;
        Ok(())
    }
}
