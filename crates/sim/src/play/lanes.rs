//! Work on every man's energy at once, eight men to a vector, with whatever instructions a [`Lanes`] has.

use crate::energy::{Energies, Energy};
use crate::men::Men;
use fearless_simd::prelude::*;
use fearless_simd::{Fallback, i32x8, i64x4, mask32x8};

/// The instructions `S`, on the first `8 * GROUPS` roster numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors<S, const GROUPS: usize>(pub(crate) S);

/// For any processor and any platoon.
pub(crate) const PORTABLE: Vectors<Fallback, 8> = Vectors(Fallback::new());

/// Each byte of a set, spread over eight lanes.
static MASKS: [[i32; 8]; 256] = {
    let mut masks = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        masks[cell / 8][cell % 8] = -((cell as i32 / 8) >> (cell % 8) & 1);
        cell += 1;
    }
    masks
};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(avx2: Avx2, bits: u64, men: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(bits, men)
    }
);

impl<S: Simd, const GROUPS: usize> Lanes for Vectors<S, GROUPS> {
    type Simd = S;
    const GROUPS: usize = GROUPS;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }
}

pub(crate) trait Lanes: Copy {
    type Simd: Simd;
    const GROUPS: usize;

    fn simd(self) -> Self::Simd;

    #[inline(always)]
    fn load(self, energies: &Energies, group: usize) -> i32x8<Self::Simd> {
        i32x8::from_slice(self.simd(), &energies.own[8 * group..][..8])
    }

    /// All ones in the lanes of `men`.
    #[inline(always)]
    fn mask(self, men: Men, group: usize) -> i32x8<Self::Simd> {
        i32x8::load_array_ref(self.simd(), &MASKS[(men.0 >> (8 * group)) as usize % 256])
    }

    #[inline(always)]
    fn add(self, energies: &mut Energies, men: Men, amount: Energy) {
        energies.note_change(men, amount);
        for group in 0..Self::GROUPS {
            let sums = self.load(energies, group) + (self.mask(men, group) & amount);
            sums.store_slice(&mut energies.own[8 * group..][..8]);
        }
    }

    /// Those of `men` who have `limit` or less.
    #[inline(always)]
    fn at_most(self, energies: &Energies, men: Men, limit: Energy) -> Men {
        if energies.all_surely_above(limit) {
            return Men::NOBODY;
        }
        let mut above = 0;
        let limit = limit - energies.common;
        for group in 0..Self::GROUPS {
            above |= self.load(energies, group).simd_gt(limit).to_bitmask() << (8 * group);
        }
        men - Men(above)
    }

    /// The highest energy among `men`, of whom there must be some, and all who have it.
    #[inline(always)]
    fn strongest(self, energies: &Energies, men: Men) -> (Energy, Men) {
        let surely = energies.surely_strongest(men);
        if surely.any() {
            return (energies.common, surely);
        }
        let lowest = i32x8::splat(self.simd(), Energy::MIN);
        let mut best = lowest;
        let mut level = 0;
        for group in 0..Self::GROUPS {
            best = best.max(
                mask32x8::from_vector(self.mask(men, group))
                    .select(self.load(energies, group), lowest),
            );
        }
        let best = best.reduce_max();
        for group in 0..Self::GROUPS {
            level |= self.load(energies, group).simd_eq(best).to_bitmask() << (8 * group);
        }
        (best + energies.common, men & Men(level))
    }

    #[inline(always)]
    fn total(self, energies: &Energies, men: Men) -> i64 {
        let mut sums = i64x4::splat(self.simd(), 0);
        for group in 0..Self::GROUPS {
            let (low, high) = self
                .simd()
                .widen_i32x8(self.load(energies, group) & self.mask(men, group));
            sums += low + high;
        }
        sums.reduce_sum() + i64::from(men.count()) * i64::from(energies.common)
    }

    /// Those whose places among `men`, in roster order, are the bits of `places`.
    #[inline(always)]
    fn chosen(self, men: Men, mut places: u64) -> Men {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd().level().as_avx2() {
            return Men(deposit(avx2, places, men.0));
        }
        let mut chosen = Men::NOBODY;
        let mut men = men.each();
        while let Some(man) = men.next().filter(|_| places != 0) {
            chosen |= man.only_if(places & 1 == 1);
            places >>= 1;
        }
        chosen
    }

    /// The first `count` in roster order, or all if there are fewer. `count` is under 64.
    #[inline(always)]
    fn first(self, men: Men, count: u32) -> Men {
        self.chosen(men, (1 << count) - 1)
    }

    /// Runs `work` as a function of its own that keeps these instructions. Whatever is not
    /// inlined into such a function falls back to the slowest processor's.
    #[inline(never)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd().vectorize(work)
    }
}
