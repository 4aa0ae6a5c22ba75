//! What a plan can see. It reads the table and never the dice.

use super::{Battle, Observer};
use crate::setup::facts::{FAR, SEEN, Seen};

use crate::setup::ground::Going;
use crate::setup::plan::When;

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
        condition.is_some_and(|condition| condition.holds(|fact| self.fact(view, SEEN[fact]).into()))
    }

    fn fact(&self, view: &View, seen: Seen) -> f32 {
        let (field, id) = (&self.field, view.id);
        let (unit, profile) = (&field.units[id], &self.setup.units[id]);
        let foe_is = |test: &dyn Fn(usize) -> bool| f32::from(view.foe.is_some_and(test));
        match seen {
            Seen::Turn => field.turn as f32,
            Seen::TurnsLeft => (self.setup.rules.turns - field.turn) as f32,
            Seen::Range => view.range,
            Seen::SwordsRange => {
                let swords = (field.steady(profile.side.enemy()) & field.shock) - field.pinned;
                let strong =
                    swords.that(|enemy| 2 * field.units[enemy].figures.total() > unit.figures.total());
                field.nearest(id, strong).map_or(FAR, |(_, gap)| gap)
            }
            Seen::WeaponRange => profile.range,
            Seen::CanFire => self.has_shot(id).into(),
            Seen::Arrived => field.arrived.has(id).into(),
            Seen::Moving => view.moving.into(),
            Seen::Charging => view.charging.into(),
            Seen::InCover => foe_is(&|foe| self.class(foe, id).0 == 3),
            Seen::InRough => unit.going.is(Going::ROUGH).into(),
            Seen::UnderFire => (field.shot_at | field.shot_at_before).has(id).into(),
            Seen::InOpenOrder => field.open.has(id).into(),
            Seen::Led => self.led(id).into(),
            Seen::Figures => unit.figures.total() as f32,
            Seen::Strength => unit.strength(),
            Seen::Wounded => unit.wounded.into(),
            Seen::Odds => view.foe.map_or(0.0, |foe| {
                let near =
                    field.steady(profile.side).that(|friend| field.gaps[foe][friend] <= view.range + SUPPORT);
                let ours: u32 = near.map(|friend| field.units[friend].figures.total()).sum();
                ours as f32 / field.units[foe].figures.total() as f32
            }),
            Seen::EnemyStrength => view.foe.map_or(0.0, |foe| field.units[foe].strength()),
            Seen::EnemyInCover => foe_is(&|foe| self.class(id, foe).0 == 3),
            Seen::EnemyFlank => foe_is(&|foe| self.outflanks(id, foe)),
            Seen::EnemyGun => foe_is(&|foe| self.setup.units[foe].is_gun()),
            Seen::EnemyCharged => foe_is(&|foe| field.charged.has(foe)),
            Seen::EnemyToLine => {
                view.foe.map_or(FAR, |foe| field.units[foe].body.at.y - self.setup.ground.line)
            }
            Seen::Losses => field.tolls[profile.side as usize].gone(),
            Seen::EnemyLosses => field.tolls[profile.side.enemy() as usize].gone(),
            Seen::Crossed => field.crossed.into(),
        }
    }
}
