//! Work on every man's energy at once. [`Portable`] says what each operation means; the vector
//! path, chosen at run time, gives the same answers.

#[cfg(target_arch = "x86_64")]
mod avx2;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;

use crate::energy::Energy;
use crate::men::Men;

/// One tally for each roster number. The officer's is kept apart, so lane 0 means nothing.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(crate) struct Tallies(pub(crate) [Energy; 64]);

pub(crate) trait Lanes: Copy {
    fn add(self, tallies: &mut Tallies, men: Men, amount: Energy);

    /// Quicker, where it does not matter what happens to the tallies of anyone else.
    fn add_to_all(self, tallies: &mut Tallies, amount: Energy);

    /// Those of `men` who have `limit` or less.
    fn at_most(self, tallies: &Tallies, men: Men, limit: Energy) -> Men;

    /// The highest tally among `men`, of whom there must be some, and all who have it.
    fn strongest(self, tallies: &Tallies, men: Men) -> (Energy, Men);

    fn total(self, tallies: &Tallies, men: Men) -> i64;

    /// The one who has `before` others ahead of him in roster order.
    fn nth(self, men: Men, before: u32) -> Men;

    /// The first `count` in roster order, or all if there are fewer. `count` is under 64.
    fn first(self, men: Men, count: u32) -> Men;

    /// Runs `work` as a function of its own that keeps this path's instructions. Whatever is not
    /// inlined into such a function falls back to the slowest processor's.
    fn apart<R>(self, work: impl FnOnce() -> R) -> R;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Lanes for Portable {
    fn add(self, tallies: &mut Tallies, men: Men, amount: Energy) {
        men.each().for_each(|man| tallies.0[man.number()] += amount);
    }

    fn add_to_all(self, tallies: &mut Tallies, amount: Energy) {
        tallies.0.iter_mut().for_each(|tally| *tally += amount);
    }

    fn at_most(self, tallies: &Tallies, men: Men, limit: Energy) -> Men {
        men.each().fold(Men::NOBODY, |weak, man| weak | man.only_if(tallies.0[man.number()] <= limit))
    }

    fn strongest(self, tallies: &Tallies, men: Men) -> (Energy, Men) {
        let highest = men.each().map(|man| tallies.0[man.number()]).fold(-Energy::MAX, Energy::max);
        (highest, men - self.at_most(tallies, men, highest - 1))
    }

    fn total(self, tallies: &Tallies, men: Men) -> i64 {
        men.each().map(|man| i64::from(tallies.0[man.number()])).sum()
    }

    fn nth(self, men: Men, before: u32) -> Men {
        men.each().nth(before as usize).unwrap_or_default()
    }

    fn first(self, men: Men, count: u32) -> Men {
        men.each().take(count as usize).fold(Men::NOBODY, |first, man| first | man)
    }

    #[inline(never)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
