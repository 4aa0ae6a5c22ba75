//! Eight units to an instruction.
//!
//! SAFETY, for every block here: [`Eight`] is private, and [`run`] lends it only on a processor that
//! has the instructions. Loads and stores go through slices of eight.

use super::{Job, Lanes, Row};
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Sub};

#[derive(Clone, Copy)]
struct Eight(__m256);

/// Hands `job` back if this processor lacks the instructions.
pub(super) fn run<J: Job>(job: J) -> Result<(), J> {
    if !(is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2"))
    {
        return Err(job);
    }
    job.run::<Eight>();
    Ok(())
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn with_instructions<R>(work: impl FnOnce() -> R) -> R {
    work()
}

macro_rules! pairwise {
    ($($method:ident $instruction:expr),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:expr),*) => {$(
        impl $operator for Eight {
            type Output = Self;
            pairwise!($method $instruction);
        }
    )*};
}

operators!(Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps);
operators!(BitAnd bitand _mm256_and_ps, BitOr bitor _mm256_or_ps);

impl Neg for Eight {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(unsafe { _mm256_xor_ps(Self::all(-0.0).0, self.0) })
    }
}

impl Lanes for Eight {
    type Truth = Self;
    const WIDTH: usize = 8;

    pairwise!(lesser _mm256_min_ps, greater _mm256_max_ps);
    pairwise!(below _mm256_cmp_ps::<_CMP_LT_OQ>, at_most _mm256_cmp_ps::<_CMP_LE_OQ>);

    #[inline(always)]
    fn all(value: f32) -> Self {
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn load(row: &Row, first: usize) -> Self {
        Self(unsafe { _mm256_loadu_ps(row.0[first..first + 8].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, row: &mut Row, first: usize) {
        unsafe { _mm256_storeu_ps(row.0[first..first + 8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(unsafe { _mm256_andnot_ps(Self::all(-0.0).0, self.0) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn bits(truth: Self) -> u32 {
        unsafe { _mm256_movemask_ps(truth.0) as u32 }
    }

    #[inline(always)]
    fn only(self, bits: u32) -> Self {
        unsafe {
            let to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
            let signs = _mm256_castsi256_ps(_mm256_sllv_epi32(_mm256_set1_epi32(bits as i32), to_sign));
            Self(_mm256_blendv_ps(Self::all(f32::INFINITY).0, self.0, signs))
        }
    }

    #[inline(always)]
    fn least(self) -> f32 {
        unsafe {
            let four = _mm_min_ps(_mm256_castps256_ps128(self.0), _mm256_extractf128_ps::<1>(self.0));
            let two = _mm_min_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn groups(wanted: u32, mut work: impl FnMut(usize)) {
        work(0);
        if wanted >> 8 != 0 {
            work(8);
            if wanted >> 16 != 0 {
                std::hint::cold_path();
                work(16);
                work(24);
            }
        }
    }

    #[inline(always)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        unsafe { with_instructions(work) }
    }
}
