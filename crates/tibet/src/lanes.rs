//! One measure, or the same measure of eight units at once, which every machine rounds alike.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use std::ops::{Add, BitAnd, Mul, Neg, Sub};

pub(crate) use engine::simd::fastest;

/// Runs the body of a battle's method as a function of its own that keeps the battle's instructions.
/// Whatever is not inlined into such a function falls back to the slowest processor's.
macro_rules! apart {
    ($battle:ident, $work:expr) => {
        fearless_simd::Simd::vectorize(
            $battle.simd(),
            #[inline(always)]
            move || $work,
        )
    };
}
pub(crate) use apart;

pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    type Truth: BitAnd<Output = Self::Truth>;

    /// `value` in as many lanes as this has.
    fn all(self, value: f32) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// One instruction, where `f32::min` spends three on values that cannot arise here.
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn below(self, other: Self) -> Self::Truth;
    fn at_most(self, other: Self) -> Self::Truth;
}

macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}

impl Lanes for f32 {
    type Truth = bool;

    inlined! {
        fn all(self, value: f32) -> Self { value }
        fn abs(self) -> Self { self.abs() }
        fn sqrt(self) -> Self { self.sqrt() }
        fn lesser(self, other: Self) -> Self { if self < other { self } else { other } }
        fn greater(self, other: Self) -> Self { if self > other { self } else { other } }
        fn below(self, other: Self) -> bool { self < other }
        fn at_most(self, other: Self) -> bool { self <= other }
    }
}

impl<S: Simd> Lanes for f32x8<S> {
    type Truth = mask32x8<S>;

    inlined! {
        fn all(self, value: f32) -> Self { Self::splat(self.simd, value) }
        fn abs(self) -> Self { SimdBase::abs(self) }
        fn sqrt(self) -> Self { SimdFloat::sqrt(self) }
        fn lesser(self, other: Self) -> Self { self.min(other) }
        fn greater(self, other: Self) -> Self { self.max(other) }
        fn below(self, other: Self) -> Self::Truth { self.simd_lt(other) }
        fn at_most(self, other: Self) -> Self::Truth { self.simd_le(other) }
    }
}
