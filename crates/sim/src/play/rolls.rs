//! The rolls that a person would make at the table, counted by the rule that asks for them.

use std::ops::{Index, IndexMut};

engine::kinds! {
    pub(crate) enum Rolling {
        Hazards, Food, Air, Artillery, Armour, Meetings, Shooting, Wounds, Suicides, Pool, River, LinkUp,
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rolls([u32; Rolling::ALL.len()]);

impl Rolling {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Hazards => "The hazard table",
            Self::Food => "Finding food",
            Self::Air => "Air attack",
            Self::Artillery => "Shelling",
            Self::Armour => "Armour",
            Self::Meetings => "Meeting the enemy",
            Self::Shooting => "Shooting",
            Self::Wounds => "Who is hit, and how badly",
            Self::Suicides => "Suicides",
            Self::Pool => "Feeding the pool",
            Self::River => "Drowning",
            Self::LinkUp => "Linking up",
        }
    }
}

impl Rolls {
    #[inline(always)]
    pub(crate) fn total(&self) -> u32 {
        self.0.iter().sum()
    }
}

impl Index<Rolling> for Rolls {
    type Output = u32;

    #[inline(always)]
    fn index(&self, rule: Rolling) -> &u32 {
        &self.0[rule as usize]
    }
}

impl IndexMut<Rolling> for Rolls {
    #[inline(always)]
    fn index_mut(&mut self, rule: Rolling) -> &mut u32 {
        &mut self.0[rule as usize]
    }
}
