//! The table as it stands: all that changes during a battle, in one value that is cheap to copy.

use super::survey::Survey;
use super::units::{MOST_UNITS, Units};
use crate::geometry::{Body, Point};
use crate::lanes::Lanes;
use crate::setup::Side;
use crate::setup::forces::{Profile, Role};
use crate::setup::ground::{Going, Ground};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Man,
    /// Of an attached gun.
    Crew,
    Lama,
    /// A sergeant, or a Tibetan unit's leader.
    Leader,
    Officer,
    Commander,
}

impl Rank {
    pub(crate) const ALL: [Self; 6] =
        [Self::Man, Self::Crew, Self::Lama, Self::Leader, Self::Officer, Self::Commander];

    pub(crate) fn leads(self) -> bool {
        self as usize >= Self::Leader as usize
    }
}

/// How many there are of each rank; never as many as 256 in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Figures([u8; 8]);

impl Figures {
    pub(crate) fn total(self) -> u32 {
        // The product adds all eight bytes into the highest.
        (u64::from_le_bytes(self.0).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }

    /// As one word, which is how it is read next.
    pub(super) fn remove(&mut self, rank: Rank) {
        self.0 = (u64::from_le_bytes(self.0) - (1 << (8 * rank as u32))).to_le_bytes();
    }

    /// Those who take up room: a lama stands behind the ranks.
    pub(super) fn in_ranks(self) -> u32 {
        (self.total() - u32::from(self[Rank::Lama])).max(1)
    }

    pub(crate) fn has_leader(self) -> bool {
        u64::from_le_bytes(self.0) >> (8 * Rank::Leader as u32) != 0
    }
}

impl Index<Rank> for Figures {
    type Output = u8;
    fn index(&self, rank: Rank) -> &u8 {
        &self.0[rank as usize]
    }
}

impl IndexMut<Rank> for Figures {
    fn index_mut(&mut self, rank: Rank) -> &mut u8 {
        &mut self.0[rank as usize]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unit {
    pub(crate) body: Body,
    pub(crate) figures: Figures,
    pub(crate) going: Going,
    pub(crate) began_with: u8,
    /// The wounded in its care.
    pub(crate) wounded: u8,
    /// The unit that it is charging and where it set off, while it is one of [`Field::charging`].
    pub(super) target: u8,
    pub(super) charged_from: Point,
    /// Figures lost to fire this turn.
    pub(super) shot_down: u8,
    /// For each of its arms: whether it is jammed, the last turn in which it cannot fire, and its volleys.
    pub(super) jammed: [bool; 3],
    pub(super) silent_until: [u8; 3],
    pub(super) volleys: [u8; 3],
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
    /// Killed and wounded, by [`crate::setup::charts::Cause`].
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub(crate) turn: u32,
    pub(crate) lamas: u32,
    /// Whether a steady British unit has passed the line.
    pub(crate) crossed: bool,
    pub(crate) tolls: [Toll; 2],
    sides: [Units; 2],

    /// Swords and horse, and units with any firearm.
    pub(super) shock: Units,
    pub(super) armed: Units,
    /// Still in the battle.
    pub(crate) present: Units,
    /// Yet to march on, and so wholly off the table.
    pub(crate) waiting: Units,
    pub(crate) shaken: Units,
    pub(crate) routed: Units,
    pub(crate) withdrawing: Units,
    pub(crate) pinned: Units,
    pub(crate) prone: Units,
    pub(crate) open: Units,
    /// Past their waypoint, and at their post.
    pub(super) past_via: Units,
    pub(super) arrived: Units,
    /// In this turn, and in the last.
    pub(super) shot_at: Units,
    pub(super) shot_at_before: Units,
    pub(super) jammed: Units,
    /// Below the strength at which morale is critical.
    pub(super) weak: Units,
    /// Those whose latest charge came in on a flank or the rear.
    pub(super) flanking: Units,
    // The next five last for one turn.
    pub(super) moved: Units,
    /// Those that tried to charge, those of them that reached, and their targets.
    pub(super) rushed: Units,
    pub(super) charging: Units,
    pub(super) charged: Units,
    /// Shaken or pinned in this turn's close combat.
    pub(super) upset: Units,
    pub(crate) units: [Unit; MOST_UNITS],
    pub(super) survey: Survey,
}

impl Field {
    pub(crate) fn new(profiles: &[Profile], ground: &Ground) -> Self {
        let mut field = Self::default();
        for (id, profile) in profiles.iter().enumerate() {
            let figures = profile.figures;
            field.units[id] = Unit { figures, began_with: figures.total() as u8, ..Unit::default() };
            field.tolls[profile.side as usize].began_with += figures.total();
            field.sides[profile.side as usize].set(id, true);
            field.present.set(id, true);
            field.shock.set(id, matches!(profile.role, Role::Swords | Role::Horse));
            field.armed.set(id, profile.arms != [None; 3]);
            field.open.set(id, profile.starts_open());
            field.past_via.set(id, profile.orders.via.is_none());
            field.arrived.set(id, profile.orders.via.is_none() && profile.orders.post == profile.start.at);
            field.place::<f32>(id, profile, profile.start, ground);
        }
        field.waiting = field.of(Side::British);
        field
    }

    #[inline(always)]
    pub(super) fn place<L: Lanes>(&mut self, id: usize, profile: &Profile, body: Body, ground: &Ground) {
        self.units[id].body = body;
        self.waiting.set(id, false);
        self.units[id].going = ground.going_under(&body, profile.is_garrison());
        self.survey.place::<L>(id, &body, self.of(profile.side.enemy()));
    }

    #[inline(always)]
    pub(super) fn gap(&self, id: usize, other: usize) -> f32 {
        self.survey.gap(id, other)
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
    pub(super) fn chargers(&self, id: usize) -> Units {
        (self.charging & self.present).that(|charger| usize::from(self.units[charger].target) == id)
    }
}
