//! The rolls that the players would make at the table, and the cards that they would turn, counted by rule.

engine::kinds! {
    pub(crate) enum Rolling { Lamas, Cards, Moving, Jams, Firing, Casualties, Melee, Morale }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rolls([u32; Rolling::ALL.len()]);

impl Rolling {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Lamas => "Lamas",
            Self::Cards => "Cards for who acts next",
            Self::Moving => "Moving",
            Self::Jams => "Jams",
            Self::Firing => "Firing",
            Self::Casualties => "Cards for casualties",
            Self::Melee => "Close combat",
            Self::Morale => "Morale",
        }
    }
}

impl Rolls {
    #[inline(always)]
    pub(super) fn add(&mut self, rule: Rolling, rolls: u32) {
        self.0[rule as usize] += rolls;
    }

    /// In the order of [`Rolling::ALL`].
    pub(crate) fn each(&self) -> impl Iterator<Item = u32> {
        self.0.into_iter()
    }
}
