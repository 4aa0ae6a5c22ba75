//! The d6 of one move, in a number that stays in registers: bytes that are stored one by one are slow to copy together.

use arrayvec::ArrayVec;

const MOST_DICE: usize = 16;

/// A byte for each, the first lowest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveDice(u128);

impl MoveDice {
    #[inline(always)]
    pub(super) fn set(&mut self, nth: u32, face: u32) {
        self.0 |= u128::from(face) << (8 * nth);
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u32 {
        (u128::BITS - self.0.leading_zeros()).div_ceil(8)
    }

    pub(crate) fn faces(self) -> ArrayVec<u8, MOST_DICE> {
        let mut faces = ArrayVec::from(self.0.to_le_bytes());
        faces.truncate(self.count() as usize);
        faces
    }

    #[inline(always)]
    pub(super) fn highest(self) -> u8 {
        self.0.to_le_bytes().into_iter().fold(0, u8::max)
    }

    /// What the last so `many` come to. If the highest `is_gone`, the very last has taken its place.
    #[inline(never)]
    pub(super) fn last(self, many: usize, is_gone: bool) -> u8 {
        let mut faces = self.faces();
        let highest = (0..faces.len()).max_by_key(|&nth| faces[nth]);
        if let Some(highest) = highest.filter(|_| is_gone) {
            faces.swap_remove(highest);
        }
        faces.iter().rev().take(many).sum()
    }
}
