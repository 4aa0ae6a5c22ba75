//! The two sides, and a value for each.

use std::ops::{Index, IndexMut};

/// Both sides together fit one 32-bit set.
pub(crate) const MOST_UNITS_A_SIDE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    British,
    Tibetan,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::British, Self::Tibetan];
    pub(crate) const KEYS: [&str; 2] = ["british", "tibetan"];

    pub(crate) fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::British => "British",
            Self::Tibetan => "Tibetan",
        }
    }

    pub fn enemy(self) -> Self {
        match self {
            Self::British => Self::Tibetan,
            Self::Tibetan => Self::British,
        }
    }

    /// Which way y runs towards the enemy's edge.
    pub(crate) fn forward(self) -> f32 {
        match self {
            Self::British => -1.0,
            Self::Tibetan => 1.0,
        }
    }
}

/// One value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    /// Asks for the British value first.
    pub fn new(of: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(of))
    }

    pub(crate) fn try_new<E>(mut of: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([of(Side::British)?, of(Side::Tibetan)?]))
    }

    /// The British value first.
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
