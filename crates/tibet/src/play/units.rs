//! Sets of units, as bits.

use crate::rules::MOST_UNITS_A_SIDE;
use std::ops::{BitAnd, BitOr, Sub};

pub(crate) const MOST_UNITS: usize = 2 * MOST_UNITS_A_SIDE;

/// A set of units, by number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Units(pub(crate) u32);

impl Units {
    pub(crate) fn one(unit: usize) -> Self {
        Self(1 << unit)
    }

    pub(crate) fn has(self, unit: usize) -> bool {
        self.0 >> unit & 1 == 1
    }

    /// For any number at all, where `has` is only for that of a unit.
    pub fn contains(self, unit: usize) -> bool {
        unit < MOST_UNITS && self.has(unit)
    }

    pub fn size(self) -> u32 {
        self.0.count_ones()
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Of a set that is not empty.
    pub(crate) fn first(self) -> usize {
        self.0.trailing_zeros() as usize % MOST_UNITS
    }

    pub(crate) fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) fn set(&mut self, unit: usize, member: bool) {
        self.0 = self.0 & !(1 << unit) | u32::from(member) << unit;
    }

    pub(crate) fn only_if(self, wanted: bool) -> Self {
        Self(self.0 * u32::from(wanted))
    }

    #[inline(always)]
    pub(crate) fn any_of(self, mut test: impl FnMut(usize) -> bool) -> bool {
        for unit in self {
            if test(unit) {
                return true;
            }
        }
        false
    }

    /// Those that pass `test`, found without a branch for each.
    #[inline(always)]
    pub(crate) fn that(self, test: impl Fn(usize) -> bool) -> Self {
        Self(self.fold(0, |set, unit| set | u32::from(test(unit)) << unit))
    }

    /// The one with the lowest `score`, which may not be negative.
    #[inline(always)]
    pub(crate) fn least(self, mut score: impl FnMut(usize) -> f32) -> Option<usize> {
        // Such numbers sort as their bits do, and whole numbers compare without a branch.
        let mut least = u64::MAX;
        for unit in self {
            least = least.min(u64::from(score(unit).to_bits()) << 32 | unit as u64);
        }
        self.any().then_some(least as usize % MOST_UNITS)
    }
}

impl Iterator for Units {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = std::num::NonZeroU32::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first as usize)
    }
}

impl BitAnd for Units {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Units {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Units {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
