//! Practice: battles in which the veterans choose by lot, and what those teach.

use super::commander::Veteran;
use super::contest::Contest;
use super::notebook::Notebook;
use super::opening::{opinion, table, thoughts};
use super::rollout::worth;
use crate::lanes::{self, apart};
use crate::network::Judgement;
use crate::play::{Observer, Position};
use crate::rules::army::Army;
use crate::rules::ground::Ways;
use crate::rules::{BySide, Side};
use engine::dice::{Dice, Draw, Stream, Streams};
use engine::learning::{Habit, Lesson, School};
use fearless_simd::{Fallback, Simd};
use std::cell::RefCell;

/// The armies stand as they are for so many battles, since choosing how takes about as long as one.
const BATTLES_A_SET_UP: u64 = 4;
/// He takes the best of up to so many set-ups, picked at random, so that he also learns how bad the others are.
const MOST_COMPARED: u32 = 7;

/// Guru's eight units for twenty turns; and how much longer a turn takes where there are ways to find.
const USUAL_UNIT_TURNS: f64 = 160.0;
const FINDING_THE_WAY: f64 = 1.8;

/// The weights of a veteran who has yet to learn anything.
pub fn untaught() -> Vec<f32> {
    let mut dice = Dice::new(0, 0).stream(0, 0);
    Judgement::untaught(|| dice.draw() as f32 / u32::MAX as f32 * 2.0 - 1.0).weights()
}

impl School for Contest {
    fn judgement(&self) -> Option<Vec<f32>> {
        let mind = Side::BOTH.into_iter().find_map(|side| self.mind(side))?;
        Some(mind.judgement.clone().weights())
    }

    fn practise(&self, judgement: &[f32], lesson: Lesson) -> Vec<f32> {
        let judgement = Judgement::of(judgement);
        let unseen: &mut dyn Observer = &mut ();
        match lanes::fastest() {
            Some(simd) => self.practise_with(&judgement, lesson, simd, ()),
            None => self.practise_with(&judgement, lesson, Fallback::new(), unseen),
        }
    }

    fn size(&self) -> f64 {
        let rulebook = &self.setup;
        let unit_turns = rulebook.units().count() as u32 * rulebook.rules.turns;
        let has_barriers = rulebook.ground.ways.iter().any(Ways::has_barriers);
        f64::from(unit_turns) / USUAL_UNIT_TURNS * if has_barriers { FINDING_THE_WAY } else { 1.0 }
    }

    fn habits(&self, side: usize, seed: u64, games: u64) -> Vec<Habit> {
        super::habits::habits(self, Side::BOTH[side], seed, games)
    }
}

impl Contest {
    fn practise_with<O: Observer, S: Simd>(
        &self,
        judgement: &Judgement,
        lesson: Lesson,
        simd: S,
        mut observer: O,
    ) -> Vec<f32> {
        let lots = |purpose: u32| Dice::new(lesson.seed, u64::MAX).stream(purpose, 0);
        let notebooks = BySide::new(|side| RefCell::new(Notebook::new(lots(side as u32))));
        let mut commanders = self.commanders();
        for side in Side::BOTH {
            if let Some(veteran) = &mut commanders[side].veteran {
                veteran.judgement = judgement;
                veteran.notebook = Some(&notebooks[side]);
            }
        }
        let mut dice = lots(2);
        let mut gradient = Judgement::blank();
        let mut armies = self.setup.armies();
        for game in 0..lesson.games {
            if game.is_multiple_of(BATTLES_A_SET_UP) {
                let first = self.setup.briefs.first_to_set_up();
                let mut seen = self.supposed(first.enemy());
                for side in [first, first.enemy()] {
                    if let Some(veteran) = &commanders[side].veteran {
                        armies[side] = self.try_a_set_up(veteran, side, seen, simd, &mut dice);
                    }
                    seen = armies[side];
                }
            }
            let mut position = Position::between(
                &self.setup,
                armies,
                simd,
                Dice::new(lesson.seed, game),
                observer,
            );
            let ending = position.play_on(&mut commanders.clone());
            let ending = ending.expect("a commander gives only legal orders");
            for side in Side::BOTH
                .into_iter()
                .filter(|&side| self.mind(side).is_some())
            {
                let worth = worth(&position.board.field, ending, side);
                let mut notebook = notebooks[side].borrow_mut();
                let gradient = &mut *gradient;
                apart!(
                    position,
                    notebook.learn(simd, judgement, worth, lesson.curiosity, gradient)
                );
            }
            observer = position.observer;
        }
        gradient.weights()
    }

    /// It leaves his thoughts of the one that he takes in his notebook.
    fn try_a_set_up<S: Simd>(
        &self,
        veteran: &Veteran,
        side: Side,
        enemy: &Army,
        simd: S,
        dice: &mut Stream,
    ) -> &Army {
        let armies = self.set_ups(side);
        let compared = dice.die(MOST_COMPARED);
        let picked = (0..compared).map(|_| &armies[dice.die(armies.len() as u32) as usize - 1]);
        let judged = picked.map(|army| {
            (
                opinion(veteran, &table(&self.setup, army, enemy, simd), side),
                army,
            )
        });
        let (_, best) = judged
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .expect("one is picked at least");
        let board = table(&self.setup, best, enemy, simd);
        if let Some(notebook) = veteran.notebook {
            notebook.borrow_mut().set_up = thoughts(veteran, &board, side).collect();
        }
        best
    }
}
