//! The choice of vector instructions, which every game makes in the same way.

use fearless_simd::{Level, Simd};

/// AVX2 or NEON, if this processor has it. Every other kind would be another copy of a game to compile.
#[inline]
pub fn fastest() -> Option<impl Simd> {
    cfg_select! {
        target_arch = "x86_64" => { Level::new().as_avx2() }
        target_arch = "aarch64" => { Level::new().as_neon() }
        _ => { None::<fearless_simd::Fallback> }
    }
}
