//! What a search tries for each condition of a plan.

use crate::plan::orders::When;

pub(super) struct Suggestions {
    pub(super) when: When,
    /// Whole conditions that are worth trying as they are.
    pub(super) answers: &'static [&'static str],
    /// What else a player might look at, for a search to write conditions from.
    pub(super) tests: &'static [&'static str],
}

/// A search favours the earlier.
pub(super) const SUGGESTIONS: [Suggestions; 10] = [
    Suggestions {
        when: When::Advance,
        answers: &[
            "always",
            "range <= 24",
            "range <= 16",
            "range <= 30",
            "turn >= 6",
            "turn >= 11",
            "enemy_goal_range < 12",
            "never",
        ],
        tests: &[
            "range <= 20",
            "turn >= 5",
            "swords_range > 20",
            "can_fire",
            "under_fire",
            "enemy_losses >= 35",
            "turns_left <= 8",
            "strength >= 60",
            "enemy_to_line < 12",
            "in_cover",
            "arrived",
            "enemy_goal_range < 12",
        ],
    },
    Suggestions {
        when: When::Charge,
        answers: &[
            "never",
            "range <= 12",
            "range <= 16",
            "range <= 8",
            "range <= 5",
            "range <= 20",
            "range <= 12 and odds >= 2",
        ],
        tests: &[
            "odds >= 2",
            "range <= 9",
            "enemy_charged",
            "enemy_gun",
            "enemy_flank",
            "enemy_strength <= 60",
            "strength >= 60",
            "turns_left <= 5",
            "enemy_in_cover",
            "swords_range > 10",
        ],
    },
    Suggestions {
        when: When::FallBack,
        answers: &[
            "never",
            "swords_range < 12",
            "swords_range < 18",
            "range < 14",
            "range < 20",
            "strength < 60",
            "turns_left <= 4",
        ],
        tests: &[
            "swords_range < 14",
            "turns_left > 6",
            "strength < 60",
            "under_fire",
            "odds < 1",
            "range < 26",
            "enemy_losses < 40",
        ],
    },
    Suggestions {
        when: When::Halt,
        answers: &[
            "never",
            "can_fire",
            "turn <= 4",
            "turn <= 8",
            "swords_range < 24",
            "swords_range < 36 and turns_left > 8",
            "can_fire and spare_turns > 3",
            "strength < 60",
        ],
        tests: &[
            "can_fire",
            "turns_left > 8",
            "swords_range < 24",
            "in_cover",
            "in_rough",
            "enemy_losses < 40",
            "strength < 60",
            "under_fire",
            "turn <= 4",
            "spare_turns > 3",
        ],
    },
    Suggestions {
        when: When::OpenOrder,
        answers: &[
            "always",
            "never",
            "not charging",
            "not charging and swords_range > 10",
            "not charging and swords_range > 17",
            "moving and not charging",
        ],
        tests: &[
            "swords_range > 14",
            "charging",
            "range > 14",
            "moving",
            "in_cover",
        ],
    },
    Suggestions {
        when: When::LieDown,
        answers: &[
            "not moving",
            "never",
            "not moving and swords_range > 12",
            "not moving and not in_cover",
            "not moving or range < 26",
        ],
        tests: &[
            "swords_range > 14",
            "moving",
            "in_cover",
            "range > 12",
            "under_fire",
        ],
    },
    Suggestions {
        when: When::LeaveWounded,
        answers: &["always", "never", "wounded > 3"],
        tests: &["swords_range < 15", "wounded > 3"],
    },
    Suggestions {
        when: When::HoldFire,
        answers: &["never"],
        tests: &["range > 18", "enemy_in_cover"],
    },
    Suggestions {
        when: When::GoForGoal,
        answers: &[
            "always",
            "spare_turns <= 2",
            "spare_turns <= 5",
            "enemy_losses >= 40 or spare_turns <= 2",
        ],
        tests: &[
            "spare_turns <= 3",
            "enemy_losses >= 35",
            "way_open",
            "strength >= 60",
            "can_fire",
            "arrived",
        ],
    },
    Suggestions {
        when: When::Batter,
        answers: &[
            "not way_open",
            "always",
            "never",
            "not way_open and turn >= 4",
        ],
        tests: &["way_open", "can_fire", "turn >= 4", "range > 12"],
    },
];
