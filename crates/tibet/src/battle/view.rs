//! What a plan can see. It reads the table and never the dice.

use super::{Battle, Observer};
use crate::setup::facts::{FAR, SEEN, Seen};

use crate::setup::ground::Going;
use crate::setup::plan::When;
use engine::expr::Condition;

/// Friends up to this much further from an enemy count towards the odds against him.
const SUPPORT: f32 = 6.0;

/// A unit that is deciding what to do.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) id: usize,
    /// The nearest steady enemy, and the range to him.
    pub(super) foe: Option<usize>,
    pub(super) range: f32,
    pub(super) moving: bool,
    pub(super) charging: bool,
}

impl<O: Observer> Battle<'_, O> {
    pub(super) fn view(&self, id: usize) -> View {
        let nearest = self.field.nearest(id, self.field.steady(self.setup.units[id].side.enemy()));
        View {
            id,
            foe: nearest.map(|(foe, _)| foe),
            range: nearest.map_or(FAR, |(_, gap)| gap),
            moving: false,
            charging: false,
        }
    }

    #[inline(always)]
    pub(super) fn ordered(&self, view: &View, question: When) -> bool {
        let condition = self.setup.units[view.id].orders.when(question);
        condition.is_some_and(|condition| self.holds(view, condition))
    }

    #[inline(never)]
    fn holds(&self, view: &View, condition: &Condition) -> bool {
        condition.holds(
            #[inline(always)]
            |fact| self.fact(view, SEEN[fact]).into(),
        )
    }

    #[inline(always)]
    fn fact(&self, view: &View, seen: Seen) -> f32 {
        let (field, id) = (&self.field, view.id);
        match seen {
            Seen::Range => view.range,
            Seen::Moving => view.moving.into(),
            Seen::Charging => view.charging.into(),
            Seen::Turn => field.turn as f32,
            Seen::TurnsLeft => (self.setup.rules.turns - field.turn) as f32,
            Seen::Arrived => field.arrived.has(id).into(),
            Seen::InOpenOrder => field.open.has(id).into(),
            Seen::UnderFire => (field.shot_at | field.shot_at_before).has(id).into(),
            Seen::Crossed => field.crossed.into(),
            Seen::InRough => field.units[id].going.is(Going::ROUGH).into(),
            Seen::InCover => view.foe.is_some_and(|foe| self.class(foe, id).0 == 3).into(),
            Seen::EnemyToLine => {
                view.foe.map_or(FAR, |foe| field.units[foe].body.at.y - self.setup.ground.line)
            }
            Seen::WeaponRange => self.setup.units[id].range,
            Seen::Figures => field.units[id].figures.total() as f32,
            Seen::Strength => field.units[id].strength(),
            Seen::Wounded => field.units[id].wounded.into(),
            Seen::Led => self.led(id).into(),
            Seen::CanFire => self.has_shot(id).into(),
            Seen::SwordsRange => self.swords_range(id),
            Seen::Odds => view.foe.map_or(0.0, |foe| self.odds(view, foe)),
            Seen::EnemyStrength => view.foe.map_or(0.0, |foe| field.units[foe].strength()),
            Seen::EnemyInCover => view.foe.is_some_and(|foe| self.class(id, foe).0 == 3).into(),
            Seen::EnemyFlank => view.foe.is_some_and(|foe| self.outflanks(id, foe)).into(),
            Seen::EnemyGun => view.foe.is_some_and(|foe| self.setup.units[foe].is_gun()).into(),
            Seen::EnemyCharged => view.foe.is_some_and(|foe| field.charged.has(foe)).into(),
            Seen::Losses => field.tolls[self.setup.units[id].side as usize].gone(),
            Seen::EnemyLosses => field.tolls[self.setup.units[id].side.enemy() as usize].gone(),
        }
    }

    /// Swords or horse are fit to charge a unit if they are on their feet and over half its number.
    #[inline(never)]
    fn swords_range(&self, id: usize) -> f32 {
        let field = &self.field;
        let swords = (field.steady(self.setup.units[id].side.enemy()) & field.shock) - field.pinned;
        let fit =
            swords.that(|enemy| 2 * field.units[enemy].figures.total() > field.units[id].figures.total());
        field.nearest(id, fit).map_or(FAR, |(_, gap)| gap)
    }

    #[inline(never)]
    fn odds(&self, view: &View, foe: usize) -> f32 {
        let field = &self.field;
        let near = field.within(foe, view.range + SUPPORT, field.steady(self.setup.units[view.id].side));
        let ours: u32 = near.map(|friend| field.units[friend].figures.total()).sum();
        ours as f32 / field.units[foe].figures.total() as f32
    }
}
