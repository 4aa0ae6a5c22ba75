//! The exact chance of each total of some like dice.

use super::{MOST_EXPLOSIONS, Throw};
use std::collections::BTreeMap;

/// Dice that would take more multiplications than this are not worked out.
const MOST_WORK: usize = 20_000_000;

/// The chance of each total, which is its place.
#[derive(Clone)]
pub(crate) struct Totals(Vec<f64>);

impl Totals {
    fn certain_zero() -> Self {
        Self(vec![1.0])
    }

    /// Each total that can come up, lowest first, with its chance.
    pub(crate) fn possible(&self) -> impl Iterator<Item = (u32, f64)> {
        (0..)
            .zip(self.0.iter().copied())
            .filter(|(_, chance)| *chance > 0.0)
    }

    /// Adds the totals of `other`, each raised by `more`, as a branch that is taken with that `chance`.
    fn add(&mut self, other: &Self, more: u32, chance: f64) {
        let more = more as usize;
        self.0.resize(self.0.len().max(other.0.len() + more), 0.0);
        for (own, theirs) in self.0[more..].iter_mut().zip(&other.0) {
            *own += chance * theirs;
        }
    }
}

/// One result of a single die.
struct Face {
    worth: u32,
    chance: f64,
}

impl Throw {
    /// What [`Self::roll`] comes to, unless that is too much work.
    pub(crate) fn totals(&self, worth: impl Fn(u32) -> u32) -> Option<Totals> {
        let faces = self.one_die().into_iter().map(|(face, chance)| Face {
            worth: worth(face),
            chance,
        });
        let mut faces: Vec<Face> = faces.collect();
        let dice = self.count as usize;
        let highest = faces
            .iter()
            .map(|face| face.worth as usize)
            .max()
            .unwrap_or(0);
        let steps = match self.keep {
            Some(_) => dice * dice * self.kept() as usize,
            None => dice * dice.saturating_sub(1) / 2,
        };
        if steps * faces.len() * highest > MOST_WORK {
            return None;
        }
        let Some(keep) = self.keep else {
            return Some(sum(&faces, self.count));
        };
        if keep.highest {
            faces.reverse();
        }
        Some(sum_of_best(&faces, self.count, self.kept()))
    }

    /// The chance of each result of one die, once it has been rolled again and has exploded.
    fn one_die(&self) -> BTreeMap<u32, f64> {
        let faces = self.die.faces();
        let each = 1.0 / faces.len() as f64;
        let is_rerolled = |face: &u32| self.reroll == Some(*face);
        let rerolled = each * faces.iter().filter(|face| is_rerolled(face)).count() as f64;
        let first_roll = |face: &u32| each * (rerolled + f64::from(!is_rerolled(face)));

        let mut results = BTreeMap::new();
        // What the explosions before this roll come to, and their chance.
        let mut so_far = 0;
        let mut reached = 1.0;
        for roll in 1..=MOST_EXPLOSIONS {
            let mut goes_on = 0.0;
            for face in &faces {
                let chance = reached * if roll == 1 { first_roll(face) } else { each };
                if self.explodes && *face == self.die.highest() && roll < MOST_EXPLOSIONS {
                    goes_on += chance;
                } else {
                    *results.entry(so_far + face).or_default() += chance;
                }
            }
            if goes_on == 0.0 {
                break;
            }
            so_far += self.die.highest();
            reached = goes_on;
        }
        results
    }
}

fn sum(faces: &[Face], dice: u32) -> Totals {
    let mut totals = Totals::certain_zero();
    for _ in 0..dice {
        let mut next = Totals(Vec::new());
        for face in faces {
            next.add(&totals, face.worth, face.chance);
        }
        totals = next;
    }
    totals
}

/// Deals the `faces`, best first, among the dice: the first `kept` to be given one are those that count.
fn sum_of_best(faces: &[Face], dice: u32, kept: u32) -> Totals {
    let empty = vec![Totals(Vec::new()); dice as usize + 1];
    let mut by_dice_dealt = empty.clone();
    by_dice_dealt[0] = Totals::certain_zero();
    for face in faces {
        let mut next = empty.clone();
        for (dealt, totals) in (0..).zip(&by_dice_dealt) {
            let left = dice - dealt;
            // The ways to choose `showing` of the dice that are left, times the chance that all show this face.
            let mut weight = 1.0;
            for showing in 0..=left {
                let counting = showing.min(kept.saturating_sub(dealt));
                next[(dealt + showing) as usize].add(totals, counting * face.worth, weight);
                weight *= face.chance * f64::from(left - showing) / f64::from(showing + 1);
            }
        }
        by_dice_dealt = next;
    }
    by_dice_dealt.swap_remove(dice as usize)
}
