//! The two sides.

/// Both sides together fit one 32-bit set.
pub(crate) const MOST_UNITS_A_SIDE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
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
        ["British", "Tibetan"][self as usize]
    }

    pub(crate) fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// Which way y runs towards the enemy's edge.
    pub(crate) fn forward(self) -> f32 {
        [-1.0, 1.0][self as usize]
    }
}
