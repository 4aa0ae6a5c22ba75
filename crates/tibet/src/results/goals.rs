//! Each side's goal, and each way that a battle can end, in the scenario's own names.

use crate::play::{Ending, WonBy};
use crate::rules::Rulebook;
use crate::rules::brief::Goal;

impl Goal {
    /// What a side does in meeting it: "take the yard".
    pub(crate) fn deed(&self) -> String {
        match self {
            Self::Take(region) => format!("take {}", region.name),
            Self::Exit { edge, .. } => format!("get away to the {}", edge.key()),
            Self::Clear { .. } => "clear the field".to_owned(),
        }
    }
}

impl Ending {
    /// As a chart's key has it: "Tibetans win on time".
    pub(super) fn label(self, rulebook: &Rulebook) -> String {
        let winners = &rulebook.sides[self.winner()].plural;
        match (self.won_by(), &rulebook.briefs[self.winner()].goal) {
            (WonBy::Goal, Some(goal)) => format!("{winners} {}", goal.deed()),
            (WonBy::Points, _) => format!("{winners} win on points"),
            (WonBy::Time, _) => format!("{winners} win on time"),
            _ => format!("{} routed", rulebook.sides[self.winner().enemy()].plural),
        }
    }

    /// Whether the goals as they are printed allow it. A modifier may allow others.
    pub(super) fn is_possible(self, rulebook: &Rulebook) -> bool {
        let goal = &rulebook.briefs[self.winner()].goal;
        let must_clear = matches!(goal, Some(Goal::Clear { .. }));
        let enemy_has_a_goal = rulebook.briefs[self.winner().enemy()].goal.is_some();
        match self.won_by() {
            WonBy::Goal => goal.is_some(),
            WonBy::Rout => !must_clear,
            WonBy::Time => goal.is_none() || must_clear || enemy_has_a_goal,
            WonBy::Points => rulebook.scoring.is_some(),
        }
    }
}
