//! The value of each fact that a house rule, or a plan's answer to one, can name.

use super::{Board, Ending, MOST_UNITS, Units};
use crate::figures::Rank;
use crate::geometry::lesser;
use crate::rules::Side;
use crate::rules::house::Who;
use crate::rules::situation::{Asked, FAR, OfSide, Whole, asked};
use engine::house::{MOST_COUNTERS, points};
use fearless_simd::Simd;

impl<S: Simd> Board<'_, S> {
    /// The fact of that number among the house rules' facts.
    #[inline(never)]
    pub(crate) fn situation(&self, fact: usize) -> f64 {
        let ground = &self.rulebook.ground;
        match asked(fact, ground) {
            Asked::Whole(fact) => self.of_the_battle(fact),
            Asked::OfSide(side, fact) => self.of_side(side, fact),
            Asked::Holding(side, area) => {
                let is_there = |id| ground.areas[area].body.holds(self.body(id).at);
                self.field.steady(side).that(is_there).size().into()
            }
            Asked::Counter(counter) => self.field.memory.counters[counter % MOST_COUNTERS].into(),
        }
    }

    fn of_the_battle(&self, fact: Whole) -> f64 {
        let field = &self.field;
        let rolled_for = usize::from(field.memory.one) % MOST_UNITS;
        match fact {
            Whole::Turn | Whole::Turns => field.turn.into(),
            Whole::TurnsLeft => (self.rulebook.rules.turns - field.turn).into(),
            Whole::Range => {
                let range = |id| self.survey.range(id, field.steady(Side::Tibetan));
                let ranges = field.steady(Side::British).map(range);
                ranges.fold(FAR, lesser).into()
            }
            Whole::Crossed => self.has_crossed().into(),
            Whole::Lamas => field.lamas.into(),
            Whole::Times => field.memory.times().into(),
            Whole::UnitFigures => self.figures(rolled_for).into(),
            Whole::UnitStrength => field.units[rolled_for].strength().into(),
            Whole::UnitLed => self.led(rolled_for).into(),
            Whole::FieldWon => field.ending.is_some_and(Ending::british_win).into(),
            Whole::Cleared => (field.ending == Some(Ending::Cleared)).into(),
            Whole::Routed => (field.ending == Some(Ending::BritishRouted)).into(),
            Whole::VictoryPoints => points(field.points),
        }
    }

    fn of_side(&self, side: Side, fact: OfSide) -> f64 {
        let field = &self.field;
        let toll = &field.tolls[side];
        let lost = |rank| -> u32 {
            let members = self.armies[side].members.iter();
            let units = &field.units[self.rulebook.first_unit(side)..];
            let lost = members
                .zip(units)
                .map(|(began, now)| began.figures[rank] - now.figures[rank]);
            lost.map(u32::from).sum()
        };
        let north_of = |y| self.survey.north_of(y, field.steady(side)).size();
        let count = match fact {
            OfSide::Strength => return f64::from(100 * toll.left()) / f64::from(toll.began_with),
            OfSide::Losses => toll.lost,
            OfSide::Killed => toll.killed,
            OfSide::Fled => toll.fled,
            OfSide::Left => toll.left(),
            OfSide::Units => field.steady(side).size(),
            OfSide::LeadersLost => lost(Rank::Leader) + lost(Rank::Officer) + lost(Rank::Commander),
            OfSide::CommandersLost => lost(Rank::Commander),
            OfSide::GunsLost => {
                let gone = field.sides[side] - field.present - field.late;
                gone.that(|id| self.profile(id).is_gun()).size()
            }
            OfSide::InZone => north_of(self.rulebook.rules.victory.zone),
            OfSide::NorthOfLine => north_of(self.rulebook.ground.line),
        };
        count.into()
    }

    /// Those of the units in the battle that a house rule names.
    pub(super) fn named(&self, who: &Who) -> Units {
        let of_side = |side| {
            let units = self.field.of(side);
            if who.names_all(side) {
                return units;
            }
            units.that(|id| who.names(side, self.member(id).label))
        };
        of_side(Side::British) | of_side(Side::Tibetan)
    }
}
