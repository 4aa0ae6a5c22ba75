//! What a finished game is scored by. Each total has one record, with its kind and its value.

use super::platoon::{Fate, Platoon};
use crate::energy::points;
use crate::rules::characters::End;
use crate::rules::facts::{Most, men};
use crate::rules::{Rules, Setup};
use engine::dice::Streams;
use engine::expr::Fact;
use engine::house::Verdict;

/// Makes a function for each part of the records.
macro_rules! totals {
    (
        fn kinds($($scenario:tt)*);
        fn values($($game:tt)*);
        $($name:ident { kind: $kind:expr, value: $value:expr, })*
    ) => {
        /// Each is the number of its fact.
        #[derive(Clone, Copy)]
        #[expect(dead_code, reason = "only some are asked for by name")]
        pub(crate) enum Total { $($name),* }

        const TOTALS: usize = [$(stringify!($name)),*].len();

        pub(crate) fn kinds($($scenario)*) -> Vec<Fact> {
            vec![$($kind),*]
        }

        #[inline(always)]
        fn values($($game)*) -> [f64; TOTALS] {
            [$(f64::from($value)),*]
        }
    };
}

totals! {
    fn kinds(rules: &Rules, most: &Most);
    fn values(rules: &Rules, platoon: &Platoon);

    Men {
        kind: Fact::whole("men", rules.men as i32, rules.men as i32, "the men who set out"),
        value: rules.men,
    }
    Arrived {
        kind: men(rules, "arrived", "the men who arrived"),
        value: platoon.men_who(Fate::Arrived),
    }
    Killed {
        kind: men(rules, "killed", "the men killed"),
        value: platoon.men_who(Fate::Killed),
    }
    Suicides {
        kind: men(rules, "suicides", "the stretcher cases who killed themselves"),
        value: platoon.men_who(Fate::Suicide),
    }
    Drowned {
        kind: men(rules, "drowned", "the men drowned"),
        value: platoon.men_who(Fate::Drowned),
    }
    LeftWounded {
        kind: men(rules, "left_wounded", "the stretcher cases left"),
        value: platoon.men_who(Fate::LeftWounded),
    }
    Starved {
        kind: men(rules, "starved", "the collapsed men left"),
        value: platoon.men_who(Fate::Starved),
    }
    Stranded {
        kind: men(rules, "stranded", "the men still out at the end, stragglers too"),
        value: platoon.men_who(Fate::Stranded),
    }
    Stragglers {
        kind: men(rules, "stragglers", "the men who dropped out in an event, and did not rejoin"),
        value: platoon.stragglers,
    }
    LeftBehind {
        kind: men(rules, "left_behind", "the men left alive while the officer was there"),
        value: platoon.left_behind,
    }
    WoundedBroughtIn {
        kind: men(rules, "wounded_brought_in", "the stretcher cases who arrived"),
        value: platoon.wounded_brought_in(),
    }
    Survival {
        kind: Fact::percent("survival", "the percentage of the men who arrived"),
        value: f64::from(100 * platoon.men_who(Fate::Arrived)) / f64::from(rules.men),
    }
    Burned {
        kind: Fact::decimal("burned", 0.0, most.burned, "the points burned"),
        value: points(platoon.burned),
    }
    Deeds {
        kind: Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out"),
        value: platoon.deeds,
    }
    FightsWon {
        kind: Fact::whole("fights_won", 0, 3 * rules.calendar.days as i32, "the firefights won"),
        value: platoon.fights_won,
    }
    Days {
        kind: Fact::whole("days", 1, rules.calendar.days as i32, "the day on which the game ended"),
        value: platoon.day,
    }
    Crossed {
        kind: Fact::truth("crossed", "whether the platoon reached the river"),
        value: platoon.river_day > 0,
    }
    LmgBroughtIn {
        kind: Fact::truth("lmg_brought_in", "whether the LMG arrived"),
        value: platoon.linked_up && platoon.has_lmg,
    }
    LauncherBroughtIn {
        kind: Fact::truth("launcher_brought_in", "whether the launcher arrived"),
        value: platoon.linked_up && platoon.has_launcher,
    }
    OfficerSurvives {
        kind: Fact::truth("officer_survives", "whether the officer arrived"),
        value: platoon.officer_met(Fate::Arrived),
    }
    OfficerKilled {
        kind: Fact::truth("officer_killed", "whether he was killed"),
        value: platoon.officer_met(Fate::Killed),
    }
    OfficerSuicide {
        kind: Fact::truth("officer_suicide", "whether he killed himself"),
        value: platoon.officer_met(Fate::Suicide),
    }
    OfficerDrowned {
        kind: Fact::truth("officer_drowned", "whether he drowned"),
        value: platoon.officer_met(Fate::Drowned),
    }
    OfficerLeft {
        kind: Fact::truth("officer_left", "whether he was left"),
        value: platoon.officer_met(Fate::LeftWounded) || platoon.officer_met(Fate::Starved),
    }
    OfficerStranded {
        kind: Fact::truth("officer_stranded", "whether he was still out at the end"),
        value: platoon.officer_met(Fate::Stranded),
    }
    DiedInDeed {
        kind: Fact::truth("died_in_deed", "whether he died knocking out armour"),
        value: platoon.died_in_deed,
    }
    MayWin {
        kind: Fact::truth("may_win", "whether he arrived or died in a deed, or the ruling asks for neither"),
        value: platoon.officer_met(Fate::Arrived) || platoon.died_in_deed || !rules.rulings.win_needs_arrival,
    }
}

/// A formula's facts are the totals, then each character's ends, then the face, then the counters.
#[inline(always)]
pub(crate) fn facts(setup: &Setup, platoon: &Platoon) -> impl Fn(usize, f64) -> f64 {
    let totals = values(&setup.rules, platoon);
    let face_fact = TOTALS + setup.rules.characters.len() * End::ALL.len();
    move |fact: usize, face: f64| match totals.get(fact) {
        Some(&total) => total,
        None if fact < face_fact => {
            let character = (fact - TOTALS) / End::ALL.len();
            let end = End::ALL[(fact - TOTALS) % End::ALL.len()];
            platoon.character_met(character, end).into()
        }
        None if fact == face_fact => face,
        None => platoon.memory.counter(fact - face_fact - 1).into(),
    }
}

#[inline(always)]
pub(super) fn score(setup: &Setup, platoon: &Platoon, streams: &impl Streams) -> Verdict {
    setup
        .scoring
        .judge(streams, platoon.event_face, facts(setup, platoon))
}
