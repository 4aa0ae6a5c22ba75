//! Victory: which units count, and who has won at the end of a turn.

use super::{Board, Ending, Units};
use crate::rules::Side;
use fearless_simd::Simd;

impl<S: Simd> Board<'_, S> {
    /// Those of `among` that are steady foot or horse, and numerous enough to hold ground.
    #[inline(always)]
    pub(crate) fn counting(&self, among: Units) -> Units {
        let field = &self.field;
        let least = self.rulebook.rules.victory.least_figures;
        let steady = (among & field.present & field.foot_and_horse) - field.running();
        steady.that(|id| field.units[id].figures.total() >= least)
    }

    /// The British units that have passed the line, even if they have since gone back.
    #[inline(always)]
    fn past_the_line(&self) -> Units {
        self.field.passed
            | self
                .survey
                .north_of(self.rulebook.ground.line, self.field.steady(Side::British))
    }

    /// Whether a British unit that counts has passed the line.
    #[inline(always)]
    pub(crate) fn has_crossed(&self) -> bool {
        self.counting(self.past_the_line()).any()
    }

    #[inline(always)]
    pub(crate) fn judge(&mut self) -> Option<Ending> {
        self.field.passed = self.past_the_line();
        self.field.crossed = self.counting(self.field.passed).any();
        let field = &self.field;
        let infantry = field.of(Side::British) & field.foot_and_horse;
        let fighting = infantry - field.waiting - field.routed - field.withdrawing;
        if !fighting.any() {
            Some(Ending::BritishRouted)
        } else if field.crossed && !self.counting(self.units(Side::Tibetan)).any() {
            Some(Ending::Cleared)
        } else if field.turn < self.rulebook.rules.turns {
            None
        } else if !field.crossed || self.is_zone_held() {
            Some(Ending::TibetanOnTime)
        } else {
            Some(Ending::BritishOnTime)
        }
    }

    fn is_zone_held(&self) -> bool {
        let victory = &self.rulebook.rules.victory;
        let in_zone = self
            .survey
            .north_of(victory.zone, self.counting(self.units(Side::Tibetan)));
        in_zone.any_of(|id| self.field.units[id].strength() >= victory.holding_strength)
    }
}
