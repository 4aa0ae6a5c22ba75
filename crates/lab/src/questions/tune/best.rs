//! Tuning against the best play: an edit for the play found so far, then a search under that edit, by turns.

use super::Tune;
use super::dial::Edit;
use super::players::Repertoire;
use super::trials::Trials;
use crate::play::{Lab, edited};

/// The most rounds for one side, and for two, whose rounds are longer.
const ROUNDS: [u64; 2] = [10, 4];
/// So many rounds look afresh for the smallest edit. Later ones correct the last, which must settle sooner.
const AFRESH: u64 = 4;
/// A search gets this part of its effort until the edit seems to hold.
pub(super) const SHORT: u64 = 4;

impl Tune {
    pub(super) fn rounds(&self) -> u64 {
        ROUNDS[usize::from(self.built.scenario.sides().len() > 1)]
    }

    /// Searches for the best play under `edit`, and says whether the targets are then met.
    pub(super) fn holds(
        &self,
        lab: &Lab,
        repertoires: &mut [Repertoire],
        edit: &Edit,
        round: u64,
    ) -> bool {
        self.learn(lab, repertoires, edit, round, false);
        self.hits(lab, repertoires, edit)
            && self.learn(lab, repertoires, edit, round, true)
            && self.hits(lab, repertoires, edit)
    }

    fn hits(&self, lab: &Lab, repertoires: &[Repertoire], edit: &Edit) -> bool {
        Trials::new(self, repertoires, lab.searching(0).steadied())
            .judge(edit)
            .is_some_and(|judged| judged.hits())
    }

    /// One search for the best play under `edit`. Says whether what it leaves can be trusted.
    fn learn(
        &self,
        lab: &Lab,
        repertoires: &mut [Repertoire],
        edit: &Edit,
        round: u64,
        is_thorough: bool,
    ) -> bool {
        let scenario = edited(&self.built.scenario, &edit.settings(&self.dials));
        let effort = if is_thorough {
            self.search
        } else {
            self.search / SHORT
        };
        lab.watch.expect(
            &format!("Round {}: searching for stronger play", round + 1),
            self.searches() * effort,
        );
        let lab = lab.searching(1 + round).fresh(is_thorough.into());
        for repertoire in repertoires {
            repertoire.learn(&lab, &scenario, effort);
        }
        is_thorough
    }

    /// The last edit, with `repertoires` holding the best play under it; and whether no edit came nearer.
    pub(super) fn alternate(&self, lab: &Lab, repertoires: &mut [Repertoire]) -> (Edit, bool) {
        let mut edit = Edit::default();
        let every = Vec::from_iter(0..self.dials.len());
        // Two veterans are fitted to the last edit, and so misjudge any that is far from it.
        let afresh = if self.built.scenario.sides().len() == 1 {
            AFRESH
        } else {
            1
        };
        let mut is_sound = true;
        for round in 1..=self.rounds() {
            lab.watch.expect(
                &format!("Round {}: searching for an edit", round + 1),
                self.effort,
            );
            let mut trials = Trials::new(self, repertoires, lab.searching(0).steadied());
            let from = if round > afresh {
                edit.clone()
            } else {
                Edit::default()
            };
            let (mut next, mut hit) = self.smallest(&mut trials, &from, &from.cells());
            if !hit {
                (next, hit) = self.smallest(&mut trials, &next, &every);
            }
            let is_same = next == edit;
            if lab.watch.stopped() {
                return (if round == 1 { next } else { edit }, false);
            }
            if is_same && is_sound {
                return (edit, !hit && trials.spent() < self.effort);
            }
            edit = next;
            // No edit is given with play that only a short search has found.
            let is_worth_more = is_same || round == self.rounds() || {
                self.learn(lab, repertoires, &edit, round, false);
                self.hits(lab, repertoires, &edit)
            };
            is_sound = is_worth_more && self.learn(lab, repertoires, &edit, round, true);
            if is_sound && self.hits(lab, repertoires, &edit) {
                break;
            }
        }
        (edit, false)
    }
}
