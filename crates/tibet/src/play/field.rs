//! The table as it stands: every unit, its state, and what each side has lost.

use super::Ending;
use super::units::{MOST_UNITS, Units};
use crate::figures::Figures;
use crate::geometry::{Body, Point};
use crate::rules::army::Army;
use crate::rules::charts::Cause;
use crate::rules::ground::{Changes, Edge, Going, MOST_CHANGES};
use crate::rules::house::MOST_ARRIVALS;
use crate::rules::{BySide, Role, Rulebook, Side};
use engine::house::Memory;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unit {
    pub(crate) body: Body,
    pub(crate) figures: Figures,
    pub(crate) going: Going,
    pub(crate) began_with: u8,
    /// The edge that it runs for.
    pub(crate) home: Edge,
    /// Its row of the morale and close combat charts.
    pub(crate) troops_row: u8,
    /// Names its dice, so that adding a unit of another kind leaves its rolls alone.
    pub(super) dice_key: u16,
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
    /// In good order, by the edge of its goal. They count among those who are left.
    pub(crate) marched_off: u32,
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
    /// The first side's killed and wounded: in its worst turn, and in all before this one.
    pub(crate) worst_turn_losses: u32,
    lost_before: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub(crate) turn: u32,
    pub(crate) lamas: u32,
    /// Whether a unit that counts had passed the side's line when the last turn was judged.
    pub(crate) crossed: BySide<bool>,
    /// What has happened to the ground, and the hits on each stretch that guns can breach.
    pub(crate) changes: Changes,
    pub(crate) damage: [u8; MOST_CHANGES],
    pub(crate) tolls: BySide<Toll>,
    pub(crate) course: Course,
    /// All of each side, whether or not they are still in the battle.
    pub(crate) sides: BySide<Units>,
    /// The first side's units that serve one or, if it has none, the second's.
    maxims: Units,
    /// How the fighting ended, whatever the victory points say; and those, in hundredths.
    pub(crate) ending: Option<Ending>,
    pub(crate) points: i64,
    /// Whether it ended with neither side's claim the better.
    pub(crate) is_undecided: bool,
    pub(crate) memory: Memory,
    pub(crate) rolls: super::rolls::Rolls,

    /// All but the guns and the garrisons of sangars.
    pub(crate) foot_and_horse: Units,
    pub(crate) horse: Units,
    /// Swords and horse, and units with any firearm.
    pub(crate) shock: Units,
    pub(crate) armed: Units,
    /// Still in the battle.
    pub(crate) present: Units,
    /// Still to be brought by an arrival, and so not yet present.
    pub(crate) late: Units,
    /// Those that each arrival brings, whether or not it has come.
    pub(crate) arriving: [Units; MOST_ARRIVALS],
    /// Yet to march on, and so wholly off the table.
    pub(crate) waiting: Units,
    pub(crate) marched_off: Units,
    pub(crate) asleep: Units,
    pub(crate) shaken: Units,
    pub(crate) routed: Units,
    pub(crate) withdrawing: Units,
    pub(crate) pinned: Units,
    pub(crate) prone: Units,
    pub(crate) open: Units,
    /// Those that have ended a turn steady beyond their side's line.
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
    // The next seven last for one turn.
    pub(crate) moved: Units,
    /// Those that have had their move card.
    pub(crate) acted: Units,
    /// Those that have no leader, and have passed the test to move.
    pub(super) willing: Units,
    /// Those that tried to charge, those of them that reached, and their targets.
    pub(crate) rushed: Units,
    pub(crate) charging: Units,
    pub(crate) charged: Units,
    /// Shaken or pinned in this turn's close combat.
    pub(crate) upset: Units,
    pub(crate) units: [Unit; MOST_UNITS],
}

impl Field {
    pub(super) fn empty(rulebook: &Rulebook) -> Self {
        Self {
            memory: Memory::new(&rulebook.house.events.counters),
            ..Self::default()
        }
    }

    /// Both armies as they are set up, before the lamas are diced for.
    pub(crate) fn new(rulebook: &Rulebook, armies: BySide<&Army>) -> Self {
        let mut field = Self::empty(rulebook);
        for army in armies.iter() {
            field.deploy(rulebook, army);
        }
        field
    }

    /// Adds an army that has been set up.
    pub(super) fn deploy(&mut self, rulebook: &Rulebook, army: &Army) {
        let side = army.side;
        for (member, id) in army.members.iter().zip(rulebook.first_unit(side)..) {
            let profile = &rulebook.profiles[member.profile];
            let label = member.label;
            let figures = member.figures.total();
            self.units[id] = Unit {
                body: member.start,
                figures: member.figures,
                going: rulebook
                    .ground
                    .going_under(&member.start, profile.is_garrison()),
                began_with: figures as u8,
                home: member.home,
                troops_row: profile.troops_row as u8,
                dice_key: u16::from(label.kind) << 6 | u16::from(label.of_kind) << 1 | side as u16,
                ..Unit::default()
            };
            if let Some(arrival) = member.arrival {
                self.late.set(id, true);
                self.arriving[usize::from(arrival)].set(id, true);
            } else {
                self.present.set(id, true);
                self.waiting.set(id, member.entry.is_some());
                let begins_asleep = rulebook.forces[side].begins_asleep(label, &rulebook.kinds);
                self.asleep.set(id, begins_asleep && member.entry.is_none());
                self.tolls[side].began_with += figures;
            }
            let mut weapons = profile.arms.iter().flatten();
            let has_maxim = weapons.any(|&row| rulebook.charts.weapons[row].cause == Cause::Maxim);
            self.maxims.set(id, has_maxim);
            self.sides[side].set(id, true);
            self.foot_and_horse.set(id, profile.is_foot_or_horse());
            self.horse.set(id, profile.role == Role::Horse);
            self.shock.set(id, profile.role.is_shock());
            self.armed.set(id, profile.is_armed());
            self.open.set(id, member.starts_open);
        }
        let of_first_side = self.maxims & self.sides[Side::First];
        if of_first_side.any() {
            self.maxims = of_first_side;
        }
    }

    #[inline(always)]
    pub(crate) fn begin_turn(&mut self) {
        self.turn += 1;
        self.shot_at_before = std::mem::take(&mut self.shot_at);
        self.moved = Units::default();
        self.acted = Units::default();
        self.willing = Units::default();
        self.rushed = Units::default();
        self.charging = Units::default();
        self.charged = Units::default();
        self.upset = Units::default();
    }

    /// Notes the turning points of a turn that has been judged.
    #[inline(always)]
    pub(super) fn mark_course(&mut self) {
        let has_lost_maxim = (self.maxims - self.present - self.late - self.marched_off).any();
        let fell_in_melee = |toll: &Toll| toll.lost_to[Cause::Melee as usize] > 0;
        let has_had_melee = self.tolls.iter().any(fell_in_melee);
        let is_line_passed = self.is_line_passed();
        let note_first = |turn: &mut u32, has_happened: bool| {
            if has_happened && *turn == 0 {
                *turn = self.turn;
            }
        };
        let course = &mut self.course;
        note_first(&mut course.maxim_lost, has_lost_maxim);
        note_first(&mut course.first_melee, has_had_melee);
        note_first(&mut course.line_passed, is_line_passed);
        let lost = self.tolls[Side::First].lost;
        course.worst_turn_losses = course.worst_turn_losses.max(lost - course.lost_before);
        course.lost_before = lost;
    }

    pub(crate) fn is_line_passed(&self) -> bool {
        self.crossed[Side::First] | self.crossed[Side::Second]
    }

    /// The side's units that are still in the battle.
    pub(crate) fn of(&self, side: Side) -> Units {
        self.sides[side] & self.present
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
