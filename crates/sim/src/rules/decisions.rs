//! What the rules leave to the officer.

use super::facts::Occasion;

engine::kinds! {
    /// A question that is answered yes or no. It is asked only when either answer is allowed.
    pub enum Decision {
        TakeLauncher, Night, Rest, Burn, Carry, Talk, SlipPast, BreakOff, AttackArmour,
    }

    /// A way of sharing the pool.
    pub enum Share { Hoard, Even, Bearers, Gunner }
}

/// All that is said of one decision.
pub(crate) struct DecisionRecord {
    /// Its key under a policy's `when`.
    pub(crate) key: &'static str,
    pub(crate) occasion: Occasion,
    /// The answer of a policy that gives none.
    pub(crate) usual: bool,
    /// What yes means, as an order that a condition can follow.
    pub(crate) order: &'static str,
    /// What no means.
    pub(crate) refusal: &'static str,
    pub(crate) always: Wording,
    pub(crate) never: Wording,
    /// What a replay says of each answer, where its next line does not show it.
    pub(crate) told_yes: Option<&'static str>,
    pub(crate) told_no: Option<&'static str>,
    /// The beginnings of the keys that count only if the answer is ever yes.
    pub(crate) brings_into_play: &'static [&'static str],
}

/// A way of playing, as advice.
#[derive(Clone, Copy)]
pub(crate) struct Wording {
    pub(crate) title: &'static str,
    pub(crate) order: &'static str,
}

impl Decision {
    pub(crate) fn record(self) -> DecisionRecord {
        match self {
            Self::TakeLauncher => DecisionRecord {
                key: "take_launcher",
                occasion: Occasion::Anytime,
                usual: true,
                order: "Take the grenade launcher",
                refusal: "Leave the grenade launcher behind",
                always: Wording {
                    title: "the launcher",
                    order: "Take the grenade launcher",
                },
                never: Wording {
                    title: "travelling light",
                    order: "Leave the grenade launcher behind",
                },
                told_yes: Some("The player takes the grenade launcher."),
                told_no: Some("The player leaves the grenade launcher."),
                brings_into_play: &["energy.launcher_extra", "combat.launcher_shots"],
            },
            Self::Night => DecisionRecord {
                key: "night",
                occasion: Occasion::Orders,
                usual: true,
                order: "March by night",
                refusal: "March by day",
                always: Wording {
                    title: "night marches",
                    order: "March by night wherever you may",
                },
                never: Wording {
                    title: "day marches",
                    order: "Always march by day",
                },
                told_yes: None,
                told_no: None,
                brings_into_play: &[
                    "energy.night_march",
                    "hazards.paddy_night.",
                    "rulings.night_only_in_paddy",
                ],
            },
            Self::Rest => DecisionRecord {
                key: "rest",
                occasion: Occasion::Orders,
                usual: false,
                order: "Rest for the day",
                refusal: "March on without resting",
                always: Wording {
                    title: "halts",
                    order: "Rest whenever you may",
                },
                never: Wording {
                    title: "pressing on",
                    order: "Never stop to rest",
                },
                told_yes: None,
                told_no: None,
                brings_into_play: &["food.ration", "food.capped"],
            },
            Self::Burn => DecisionRecord {
                key: "burn",
                occasion: Occasion::Orders,
                usual: false,
                order: "Burn the officer's energy",
                refusal: "Spare the officer's energy",
                always: Wording {
                    title: "burning",
                    order: "Burn the officer's energy every day",
                },
                never: Wording {
                    title: "sparing the officer",
                    order: "Never burn the officer's energy",
                },
                told_yes: Some("The player burns energy."),
                told_no: Some("The player does not burn energy."),
                brings_into_play: &["officer.burn_"],
            },
            Self::Carry => DecisionRecord {
                key: "carry",
                occasion: Occasion::Carry,
                usual: true,
                order: "Carry a man who cannot walk",
                refusal: "Leave a man who cannot walk",
                always: Wording {
                    title: "stretchers",
                    order: "Carry every man who cannot walk",
                },
                never: Wording {
                    title: "no stretchers",
                    order: "Leave every man who cannot walk",
                },
                told_yes: None,
                told_no: Some("The player does not carry the next man."),
                brings_into_play: &[],
            },
            Self::Talk => DecisionRecord {
                key: "talk",
                occasion: Occasion::Meeting,
                usual: true,
                order: "Talk to guerrillas",
                refusal: "Refuse to talk to guerrillas",
                always: Wording {
                    title: "talking",
                    order: "Always talk to guerrillas",
                },
                never: Wording {
                    title: "no talking",
                    order: "Never talk to guerrillas",
                },
                told_yes: Some("  The player tries to talk."),
                told_no: Some("  The player does not talk."),
                brings_into_play: &[
                    "guerrillas.talk",
                    "food.barter",
                    "rulings.no_talk_when_ambushed",
                ],
            },
            Self::SlipPast => DecisionRecord {
                key: "slip_past",
                occasion: Occasion::Meeting,
                usual: true,
                order: "Let an unwary enemy pass",
                refusal: "Spring an ambush",
                always: Wording {
                    title: "lying low",
                    order: "Let every unwary enemy pass",
                },
                never: Wording {
                    title: "ambushes",
                    order: "Spring every ambush",
                },
                told_yes: Some("  The player lets them pass."),
                told_no: Some("  The player springs the ambush."),
                brings_into_play: &[],
            },
            Self::BreakOff => DecisionRecord {
                key: "break_off",
                occasion: Occasion::Fight,
                usual: false,
                order: "Break off a fight",
                refusal: "Fight on",
                always: Wording {
                    title: "breaking off",
                    order: "Break off every fight",
                },
                never: Wording {
                    title: "fighting it out",
                    order: "Fight every fight to the end",
                },
                told_yes: Some("  The player breaks off."),
                told_no: Some("  The player fights on."),
                brings_into_play: &[],
            },
            Self::AttackArmour => DecisionRecord {
                key: "attack_armour",
                occasion: Occasion::Armour,
                usual: false,
                order: "Attack armour",
                refusal: "Let armour by",
                always: Wording {
                    title: "attacks on armour",
                    order: "Attack any armour ahead",
                },
                never: Wording {
                    title: "leaving armour alone",
                    order: "Never attack armour",
                },
                told_yes: Some("  The player attacks it with a grenade."),
                told_no: Some("  The player lets it by."),
                brings_into_play: &["armour.knock_out", "armour.officer_dies"],
            },
        }
    }
}

/// One of the names that a policy may give as its `share` or its `route`.
pub(crate) struct Named<T> {
    pub(crate) name: &'static str,
    pub(crate) means: T,
    pub(crate) wording: Wording,
}

pub(crate) const SHARES: [Named<Share>; 4] = [
    Named {
        name: "hoard",
        means: Share::Hoard,
        wording: Wording {
            title: "hoarding",
            order: "hoard the pool for the collapsed and for the river",
        },
    },
    Named {
        name: "even",
        means: Share::Even,
        wording: Wording {
            title: "even shares",
            order: "share the pool evenly",
        },
    },
    Named {
        name: "bearers",
        means: Share::Bearers,
        wording: Wording {
            title: "refunding the bearers",
            order: "refund the bearers from the pool, and hoard the rest",
        },
    },
    Named {
        name: "gunner",
        means: Share::Gunner,
        wording: Wording {
            title: "refunding the gunner",
            order: "refund the machine gunner from the pool, and hoard the rest",
        },
    },
];
