//! The figures of one unit, counted by rank.

use std::ops::{Index, IndexMut};

engine::kinds! { pub(crate) enum Rank {
    Man,
    /// Of an attached gun.
    Crew,
    Lama,
    /// A sergeant, or a Tibetan unit's leader.
    Leader,
    Officer,
    Commander,
} }

impl Rank {
    pub(crate) fn leads(self) -> bool {
        self as usize >= Self::Leader as usize
    }
}

/// How many there are of each rank; never as many as 256 in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Figures([u8; 8]);

impl Figures {
    pub(crate) fn total(self) -> u32 {
        // The product adds all eight bytes into the highest.
        (u64::from_le_bytes(self.0).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }

    /// As one word, which is how it is read next.
    pub(crate) fn remove(&mut self, rank: Rank) {
        self.0 = (u64::from_le_bytes(self.0) - (1 << (8 * rank as u32))).to_le_bytes();
    }

    /// Those who take up room: a lama stands behind the ranks.
    pub(crate) fn in_ranks(self) -> u32 {
        (self.total() - u32::from(self[Rank::Lama])).max(1)
    }

    pub(crate) fn has_leader(self) -> bool {
        u64::from_le_bytes(self.0) >> (8 * Rank::Leader as u32) != 0
    }
}

impl Index<Rank> for Figures {
    type Output = u8;
    fn index(&self, rank: Rank) -> &u8 {
        &self.0[rank as usize]
    }
}

impl IndexMut<Rank> for Figures {
    fn index_mut(&mut self, rank: Rank) -> &mut u8 {
        &mut self.0[rank as usize]
    }
}

/// To the nearest whole one.
pub(crate) fn share_of(count: u32, share: f32) -> u32 {
    (count as f32 * share + 0.5) as u32
}
