//! Eight men to an instruction.
//!
//! SAFETY, for every block here: an [`Avx2`] exists only on a processor that has the instructions,
//! and [`Tallies`] and [`MASKS`] are aligned arrays of whole vectors.

use super::{Lanes, Tallies};
use crate::energy::Energy;
use crate::men::Men;
use std::arch::x86_64::*;
use std::mem::transmute;

/// Works on the first `8 * GROUPS` roster numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2<const GROUPS: usize>(());

/// Each byte of a set, spread over eight lanes.
static MASKS: [__m256i; 256] = {
    let mut masks = [[0i32; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        masks[cell / 8][cell % 8] = -((cell as i32 / 8) >> (cell % 8) & 1);
        cell += 1;
    }
    unsafe { transmute::<[[i32; 8]; 256], [__m256i; 256]>(masks) }
};

impl<const GROUPS: usize> Avx2<GROUPS> {
    /// `None` if this processor lacks the instructions, or `platoon` does not fit.
    pub(crate) fn new(platoon: Men) -> Option<Self> {
        let able = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        (able && platoon.count() as usize <= 8 * GROUPS).then_some(Self(()))
    }
}

#[inline(always)]
fn mask(men: Men, group: usize) -> __m256i {
    MASKS[(men.0 >> (8 * group)) as usize % 256]
}

/// The reverse of [`mask`].
#[inline(always)]
fn bits(mask: __m256i, group: usize) -> u64 {
    u64::from(unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask)) } as u32) << (8 * group)
}

#[inline(always)]
fn vectors(tallies: &Tallies) -> &[__m256i; 8] {
    unsafe { &*std::ptr::from_ref(tallies).cast() }
}

#[inline(always)]
fn vectors_mut(tallies: &mut Tallies) -> &mut [__m256i; 8] {
    unsafe { &mut *std::ptr::from_mut(tallies).cast() }
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_instructions<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl<const GROUPS: usize> Lanes for Avx2<GROUPS> {
    #[inline(always)]
    fn add(self, tallies: &mut Tallies, men: Men, amount: Energy) {
        unsafe {
            for (group, vector) in vectors_mut(tallies)[..GROUPS].iter_mut().enumerate() {
                *vector =
                    _mm256_add_epi32(*vector, _mm256_and_si256(_mm256_set1_epi32(amount), mask(men, group)));
            }
        }
    }

    #[inline(always)]
    fn add_to_all(self, tallies: &mut Tallies, amount: Energy) {
        for vector in &mut vectors_mut(tallies)[..GROUPS] {
            *vector = unsafe { _mm256_add_epi32(*vector, _mm256_set1_epi32(amount)) };
        }
    }

    #[inline(always)]
    fn at_most(self, tallies: &Tallies, men: Men, limit: Energy) -> Men {
        let mut above = 0;
        for (group, vector) in vectors(tallies)[..GROUPS].iter().enumerate() {
            above |= bits(unsafe { _mm256_cmpgt_epi32(*vector, _mm256_set1_epi32(limit)) }, group);
        }
        men - Men(above)
    }

    #[inline(always)]
    fn strongest(self, tallies: &Tallies, men: Men) -> (Energy, Men) {
        unsafe {
            let lowest = _mm256_set1_epi32(Energy::MIN);
            let mut best = lowest;
            for (group, vector) in vectors(tallies)[..GROUPS].iter().enumerate() {
                best = _mm256_max_epi32(best, _mm256_blendv_epi8(lowest, *vector, mask(men, group)));
            }
            best = _mm256_max_epi32(best, _mm256_shuffle_epi32::<0b1011_0001>(best));
            best = _mm256_max_epi32(best, _mm256_shuffle_epi32::<0b0100_1110>(best));
            best = _mm256_max_epi32(best, _mm256_permute2x128_si256::<1>(best, best));
            let mut level = 0;
            for (group, vector) in vectors(tallies)[..GROUPS].iter().enumerate() {
                level |= bits(_mm256_cmpeq_epi32(*vector, best), group);
            }
            (_mm256_cvtsi256_si32(best), men & Men(level))
        }
    }

    #[inline(always)]
    fn total(self, tallies: &Tallies, men: Men) -> i64 {
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for (group, vector) in vectors(tallies)[..GROUPS].iter().enumerate() {
                let counted = _mm256_and_si256(*vector, mask(men, group));
                sums = _mm256_add_epi64(sums, _mm256_cvtepi32_epi64(_mm256_castsi256_si128(counted)));
                sums = _mm256_add_epi64(sums, _mm256_cvtepi32_epi64(_mm256_extracti128_si256::<1>(counted)));
            }
            transmute::<__m256i, [i64; 4]>(sums).iter().sum()
        }
    }

    #[inline(always)]
    fn nth(self, men: Men, before: u32) -> Men {
        Men(unsafe { _pdep_u64(1 << before, men.0) })
    }

    #[inline(always)]
    fn first(self, men: Men, count: u32) -> Men {
        Men(unsafe { _pdep_u64((1 << count) - 1, men.0) })
    }

    #[inline(always)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        unsafe { with_instructions(work) }
    }
}
