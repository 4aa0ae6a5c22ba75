//! Where the keys allowed would wreck the rules: the numbers outside them that reach the targets gently.

use super::Tune;
use super::dial::Dial;
use super::players::Repertoire;
use crate::findings::{Offer, OfferKind};
use crate::input::vary::{Given, Vary};
use crate::play::Lab;
use engine::params::Param;

impl Tune {
    pub(super) fn other_numbers(&self, lab: &Lab, repertoires: &[Repertoire]) -> Option<Offer> {
        let others = Self {
            dials: (self.built.params.iter())
                .filter_map(|param| self.other_dial(param))
                .collect(),
            ..self.clone()
        };
        if others.dials.is_empty() {
            return None;
        }
        lab.watch.expect(
            "Looking for numbers that would do it gently",
            self.effort_for_gentlest() + self.confirming(),
        );
        let every = Vec::from_iter(0..others.dials.len());
        let edit = others.gentlest(lab.searching(0).steadied(), repertoires, &every)?;
        others
            .confirm(lab, repertoires, &edit, false)
            .filter(Offer::is_gentle)
            .map(|offer| offer.of_kind(OfferKind::OtherNumbers))
    }

    /// A number of the rules that was not allowed to move, over the plausible range that is stated for it.
    fn other_dial(&self, param: &Param) -> Option<Dial> {
        let (low, high) = param.stated_plausible()?;
        let is_allowed = self.dials.iter().any(|dial| dial.param.key == param.key);
        let is_a_rule = self.built.scenario.side_of(&param.key).is_none();
        let would_leave_the_dice = self.keeps_to_dice && param.is_chance;
        if is_allowed || !is_a_rule || param.unheeded || would_leave_the_dice {
            return None;
        }
        let vary = Vary {
            given: Given::Range {
                low,
                high,
                step: None,
            },
            ..Vary::bare(param).ok()?
        };
        Dial::new(&vary, false).ok()
    }
}
