//! Energy in fixed point. Parameters have two decimal places and a load adds a percentage to
//! them, so four places keep every tally exact.

use crate::men::Men;
use engine::Result;
use engine::params::Field;

pub(crate) type Energy = i32;

pub(crate) const POINT: Energy = 10_000;

/// Where house rules stop changing a man's energy. The limits on the printed rules keep what
/// they can add beyond it well inside 32 bits.
pub(crate) const MOST: Energy = 50_000 * POINT;

/// Each man's energy is what he has of his `own` and what is `common` to all, so a march changes one number.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Energies {
    /// One for each roster number. The officer's is kept apart, so the first means nothing.
    pub(crate) own: [Energy; 64],
    pub(crate) common: Energy,
    /// Those who have ever gained or lost any of their own, and the least that anyone can have.
    /// On most days these say who is strongest, and that nobody is exhausted, without a look at any man.
    raised: Men,
    lowered: Men,
    floor: i64,
}

impl Energies {
    #[inline(always)]
    pub(crate) fn all(energy: Energy) -> Self {
        Self {
            own: [0; 64],
            common: energy,
            raised: Men::NOBODY,
            lowered: Men::NOBODY,
            floor: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, man: Men) -> Energy {
        self.own[man.number()] + self.common
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, man: Men, energy: Energy) {
        let before = self.own[man.number()];
        let own = energy - self.common;
        self.own[man.number()] = own;
        self.raised |= man.only_if(own > before);
        self.lowered |= man.only_if(own < before);
        self.floor = self.floor.min(own.into());
    }

    /// Must go with adding `amount` to the `own` of each of `men`.
    #[inline(always)]
    pub(crate) fn note_change(&mut self, men: Men, amount: Energy) {
        if amount < 0 {
            let least = if (men & self.lowered).any() {
                self.floor
            } else {
                0
            };
            self.floor = self.floor.min(least + i64::from(amount));
            self.lowered |= men;
        } else {
            self.raised |= men.only_if(amount > 0);
        }
    }

    #[inline(always)]
    pub(crate) fn all_surely_above(&self, limit: Energy) -> bool {
        self.floor + i64::from(self.common) > limit.into()
    }

    /// The strongest of `men`, if that is sure to be those who have just what is common; or else nobody.
    #[inline(always)]
    pub(crate) fn surely_strongest(&self, men: Men) -> Men {
        (men - self.lowered).only_if(!(men & self.raised).any())
    }
}

#[inline(always)]
pub(crate) fn from_points(points: f64) -> Energy {
    (points * f64::from(POINT)).round() as Energy
}

#[inline(always)]
pub(crate) fn points(energy: Energy) -> f64 {
    f64::from(energy) / f64::from(POINT)
}

/// The nearest that the roster can hold, which has half a box for half a point. A quarter rounds down.
pub(crate) fn to_nearest_half(energy: Energy) -> Energy {
    const HALF: Energy = POINT / 2;
    (energy + HALF / 2 - 1).div_euclid(HALF) * HALF
}

pub(crate) fn read(field: Field, least: f64, most: f64) -> Result<Energy> {
    field.number(least..=most).map(from_points)
}
