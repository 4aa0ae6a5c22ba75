//! The table as it stands: all that changes during a battle, in one value that is cheap to copy.

use super::units::{MOST_UNITS, Units};
use crate::figures::Figures;
use crate::geometry::{Body, Point};
use crate::rules::charts::Cause;
use crate::rules::ground::Going;
use crate::rules::{Role, Setup, Side};
use engine::house::Memory;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unit {
    pub(crate) body: Body,
    pub(crate) figures: Figures,
    pub(crate) going: Going,
    pub(crate) began_with: u8,
    /// The wounded in its care.
    pub(crate) wounded: u8,
    /// The unit that it is charging and where it set off, while it is one of [`Field::charging`].
    pub(crate) target: u8,
    pub(crate) charged_from: Point,
    /// Figures lost to fire this turn.
    pub(crate) shot_down: u8,
    /// For each of its arms: whether it is jammed, the last turn in which it cannot fire, and its volleys.
    pub(crate) jammed: [bool; 3],
    pub(crate) silent_until: [u8; 3],
    pub(crate) volleys: [u8; 3],
}

impl Unit {
    /// As a percentage.
    pub(crate) fn strength(&self) -> f32 {
        (100 * self.figures.total()) as f32 / f32::from(self.began_with)
    }
}

/// What has become of a side's figures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Toll {
    pub(crate) began_with: u32,
    /// Killed and wounded, by [`Cause`].
    pub(crate) lost_to: [u32; 6],
    pub(crate) lost: u32,
    pub(crate) killed: u32,
    pub(crate) fled: u32,
    pub(crate) abandoned: u32,
    pub(crate) tested_major_morale: bool,
}

impl Toll {
    pub(crate) fn left(&self) -> u32 {
        self.began_with - self.lost - self.fled
    }

    /// The percentage lost or fled.
    pub(crate) fn gone(&self) -> f32 {
        (100 * (self.lost + self.fled)) as f32 / self.began_with as f32
    }
}

/// The turning points of a battle. A turn is 0 until the thing has happened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    pub(crate) maxim_lost: u32,
    pub(crate) first_melee: u32,
    pub(crate) line_passed: u32,
    /// British killed and wounded: in their worst turn, and in all before this one.
    pub(crate) worst_turn_losses: u32,
    lost_before: u32,
}

engine::kinds! { pub(crate) enum Ending {
    /// No Tibetan unit that counts is left, and the line is passed.
    Cleared,
    /// Time runs out with the line passed and no Tibetan unit fit to hold.
    BritishOnTime,
    TibetanOnTime,
    BritishRouted,
    /// Victory points overturn how the fighting ended.
    BritishOnPoints,
    TibetanOnPoints,
} }

impl Ending {
    pub(crate) fn british_win(self) -> bool {
        matches!(
            self,
            Self::Cleared | Self::BritishOnTime | Self::BritishOnPoints
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub(crate) turn: u32,
    pub(crate) lamas: u32,
    /// Whether a British unit that counts had passed the line when the last turn was judged.
    pub(crate) crossed: bool,
    pub(crate) tolls: [Toll; 2],
    pub(crate) course: Course,
    sides: [Units; 2],
    /// The British units that serve one.
    maxims: Units,
    /// How the fighting ended, whatever the victory points say; and those, in hundredths.
    pub(crate) ending: Option<Ending>,
    pub(crate) points: i64,
    pub(crate) memory: Memory,

    /// All but the guns and the garrisons of sangars.
    pub(crate) foot_and_horse: Units,
    /// Swords and horse, and units with any firearm.
    pub(crate) shock: Units,
    pub(crate) armed: Units,
    /// Still in the battle.
    pub(crate) present: Units,
    /// Still to be brought by an arrival, and so not yet present.
    pub(crate) late: Units,
    /// Yet to march on, and so wholly off the table.
    pub(crate) waiting: Units,
    pub(crate) shaken: Units,
    pub(crate) routed: Units,
    pub(crate) withdrawing: Units,
    pub(crate) pinned: Units,
    pub(crate) prone: Units,
    pub(crate) open: Units,
    /// Past their waypoint, and at their post.
    pub(crate) past_via: Units,
    pub(crate) arrived: Units,
    /// The British units that have ended a turn steady beyond the line.
    pub(crate) passed: Units,
    /// Those that have left behind wounded whom they could have carried.
    pub(crate) left_wounded: Units,
    /// In this turn, and in the last.
    pub(crate) shot_at: Units,
    pub(crate) shot_at_before: Units,
    pub(crate) jammed: Units,
    /// Below the strength at which morale is critical.
    pub(crate) weak: Units,
    /// Those whose latest charge came in on a flank or the rear.
    pub(crate) flanking: Units,
    // The next five last for one turn.
    pub(crate) moved: Units,
    /// Those that tried to charge, those of them that reached, and their targets.
    pub(crate) rushed: Units,
    pub(crate) charging: Units,
    pub(crate) charged: Units,
    /// Shaken or pinned in this turn's close combat.
    pub(crate) upset: Units,
    pub(crate) units: [Unit; MOST_UNITS],
}

impl Field {
    /// Before the lamas are diced for.
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut field = Self {
            memory: Memory::new(&setup.house.events.counters),
            ..Self::default()
        };
        for (id, profile) in setup.units.iter().enumerate() {
            let (figures, body) = (profile.figures, profile.start);
            let going = setup.ground.going_under(&body, profile.is_garrison());
            field.units[id] = Unit {
                body,
                figures,
                going,
                began_with: figures.total() as u8,
                ..Unit::default()
            };
            field.tolls[profile.side as usize].began_with +=
                figures.total() * u32::from(!profile.late);
            field.sides[profile.side as usize].set(id, true);
            field.present.set(id, !profile.late);
            field.late.set(id, profile.late);
            field
                .foot_and_horse
                .set(id, !profile.is_gun() && !profile.is_garrison());
            field
                .shock
                .set(id, matches!(profile.role, Role::Swords | Role::Horse));
            field.armed.set(id, profile.arms != [None; 3]);
            let is_maxim = |&arm: &usize| setup.charts.weapons[arm].cause == Cause::Maxim;
            field.maxims.set(
                id,
                profile.side == Side::British && profile.arms.iter().flatten().any(is_maxim),
            );
            field.open.set(id, profile.starts_open());
            field.past_via.set(id, profile.orders.via.is_none());
            field.arrived.set(
                id,
                profile.orders.via.is_none() && profile.orders.post == profile.start.at,
            );
        }
        field.waiting = field.of(Side::British);
        field
    }

    /// Once the turn has been judged.
    #[inline(always)]
    pub(crate) fn mark_course(&mut self) {
        let (course, lost) = (&mut self.course, self.tolls[Side::British as usize].lost);
        let first = |turn: &mut u32, now: bool| *turn += self.turn * u32::from(now & (*turn == 0));
        first(
            &mut course.maxim_lost,
            (self.maxims - self.present - self.late).any(),
        );
        first(
            &mut course.first_melee,
            self.tolls
                .iter()
                .any(|toll| toll.lost_to[Cause::Melee as usize] > 0),
        );
        first(&mut course.line_passed, self.crossed);
        course.worst_turn_losses = course.worst_turn_losses.max(lost - course.lost_before);
        course.lost_before = lost;
    }

    /// The side's units that are still in the battle.
    pub(crate) fn of(&self, side: Side) -> Units {
        self.sides[side as usize] & self.present
    }

    pub(crate) fn running(&self) -> Units {
        self.shaken | self.routed | self.withdrawing
    }

    pub(crate) fn steady(&self, side: Side) -> Units {
        self.of(side) - self.running()
    }

    /// The units that have reached `id` in a charge.
    pub(crate) fn chargers(&self, id: usize) -> Units {
        (self.charging & self.present).that(|charger| usize::from(self.units[charger].target) == id)
    }
}
