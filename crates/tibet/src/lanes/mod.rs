//! One measure, or the same measure of several units at once. `f32` says what each operation means;
//! the vector path, chosen at run time, rounds every lane just as it does.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Sub};

/// One measure for each unit, by its number.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Row(pub(crate) [f32; 32]);

pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    type Truth: Copy + BitAnd<Output = Self::Truth> + BitOr<Output = Self::Truth>;
    const WIDTH: usize;

    fn all(value: f32) -> Self;
    /// `first` is a multiple of the width.
    fn load(row: &Row, first: usize) -> Self;
    fn store(self, row: &mut Row, first: usize);
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// One instruction, where `f32::min` spends three on values that cannot arise here.
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn below(self, other: Self) -> Self::Truth;
    fn at_most(self, other: Self) -> Self::Truth;
    /// A bit for each lane.
    fn bits(truth: Self::Truth) -> u32;
    /// Infinity in each lane whose bit is clear.
    fn only(self, bits: u32) -> Self;
    fn least(self) -> f32;

    /// Calls `work` with the first of each group of lanes, for at least those in `wanted`.
    fn groups(wanted: u32, work: impl FnMut(usize));

    /// Runs `work` as a function of its own that keeps this path's instructions. Whatever is not
    /// inlined into such a function falls back to the slowest processor's.
    fn apart<R>(work: impl FnOnce() -> R) -> R;
}

/// The body of a method that is to be run by [`Lanes::apart`].
macro_rules! apart {
    ($lanes:ty, $work:expr) => {
        <$lanes as $crate::lanes::Lanes>::apart(
            #[inline(always)]
            move || $work,
        )
    };
}
pub(crate) use apart;

/// Work that can be done at any width.
pub(crate) trait Job {
    fn run<L: Lanes>(self);
}

/// Does `job` with the widest lanes that this processor has.
pub(crate) fn widest(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    let Err(job) = avx2::run(job) else { return };
    job.run::<f32>();
}

impl Lanes for f32 {
    type Truth = bool;
    const WIDTH: usize = 1;

    fn all(value: f32) -> Self {
        value
    }

    fn load(row: &Row, first: usize) -> Self {
        row.0[first]
    }

    fn store(self, row: &mut Row, first: usize) {
        row.0[first] = self;
    }

    fn abs(self) -> Self {
        f32::abs(self)
    }

    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    fn below(self, other: Self) -> bool {
        self < other
    }

    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    fn bits(truth: bool) -> u32 {
        truth.into()
    }

    fn only(self, bits: u32) -> Self {
        if bits & 1 == 1 { self } else { f32::INFINITY }
    }

    fn least(self) -> f32 {
        self
    }

    #[inline(always)]
    fn groups(mut wanted: u32, mut work: impl FnMut(usize)) {
        while wanted != 0 {
            work(wanted.trailing_zeros() as usize);
            wanted &= wanted - 1;
        }
    }

    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
