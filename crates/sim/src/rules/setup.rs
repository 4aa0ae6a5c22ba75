//! The scenario, compiled once: the printed rules and the house rules. It knows nothing of who plays.

use super::events::{self, Events, Moment};
use super::facts::{Facts, Occasion, Printed};
use super::route::{Ways, check_names_of_places};
use super::{Rules, scoring};
use crate::men::Men;
use engine::Result;
use engine::house::{Modifiers, Occasions, Score, Sections};
use engine::params::Reader;

/// What is settled at the start, or built into the routes, so that no modifier can change it.
const FIXED: [&str; 13] = [
    "force.men",
    "calendar.start",
    "calendar.end",
    "energy.start",
    "food.start",
    "armour.grenades",
    "map.*",
    "rulings.night_only_in_paddy",
    "rulings.chaungs_need_no_roll",
    "rulings.march_on_without_officer",
    "rulings.win_needs_arrival",
    "rulings.exact_load_costs",
    "events.*.straggle",
];

pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) facts: Facts,
    pub(crate) events: Events,
    pub(crate) modifiers: Modifiers,
    modified_rules: Sections<Rules>,
    modified_events: Sections<Events>,
    /// The events that have a column for the men whom they cost.
    pub(crate) costly: Vec<usize>,
    pub(crate) scoring: Score,
    pub(crate) ways: Ways,
    /// The game ends when none of these is left.
    pub(crate) needed: Men,
    /// Whether carrying a weapon ever costs energy.
    pub(crate) weapons_weigh: bool,
    /// Whether there is any event or modifier.
    pub(crate) has_house_rules: bool,
    pub(crate) men_may_rejoin: bool,
    pub(crate) morning: Morning,
}

/// How much the morning's events need to know of the way ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Morning {
    Blind,
    /// A player who is offered a choice sees where his route leads, and may still change it.
    ShowsTheRoute,
    /// A rule asks about the next hex, so that is settled first.
    SettlesTheRoute,
}

impl Morning {
    fn of<'e>(versions: impl Iterator<Item = &'e Events>, facts: &Facts) -> Self {
        let all = versions.flat_map(|events| &events.all);
        let mut morning = Self::Blind;
        for event in all.filter(|event| event.moment == Moment::Morning as usize) {
            if event.facts.iter().any(|&fact| facts.looks_ahead(fact)) {
                return Self::SettlesTheRoute;
            }
            if event.choice.is_some() {
                morning = Self::ShowsTheRoute;
            }
        }
        morning
    }
}

impl Setup {
    pub(crate) fn read(reader: &Reader, printed: Printed) -> Result<Self> {
        let rules = Rules::read(reader)?;
        check_names_of_places(reader, &rules)?;
        let facts = Facts::read(reader, &rules, printed)?;
        let people = rules.men + 1;
        let mut events = events::with_vocabulary(reader, &rules, &facts, |words| {
            Events::read(reader, words, people)
        })?;
        let modifiers = Modifiers::read(reader, &facts.all, Occasion::Modifier as u32, &FIXED)?;
        let modified_rules = rules.sections(&modifiers, reader)?;
        let modified_events = events::with_vocabulary(reader, &rules, &facts, |words| {
            events.sections(&modifiers, reader, words, people)
        })?;

        let other_events = modified_events.samples(&events);
        let occasions = Occasions {
            members: people,
            times: &|moment| events::times(&rules, moment),
        };
        events.counters = events.counters_at_the_end(&Vec::from_iter(&other_events), &occasions);
        let face = events::face(reader, &rules, [&events].into_iter().chain(&other_events))?;
        let scoring = scoring::read(reader, &facts, &events.counters, face)?;

        let other_rules = modified_rules.samples(&rules);
        let weapons_weigh = [&rules].into_iter().chain(&other_rules).any(weapons_weigh);
        Ok(Self {
            needed: if rules.rulings.march_on_without_officer {
                Men::platoon(rules.men)
            } else {
                Men::OFFICER
            },
            weapons_weigh,
            men_may_rejoin: events.all.iter().any(|event| events::brings_men_in(event)),
            morning: Morning::of([&events].into_iter().chain(&other_events), &facts),
            costly: (0..events.all.len())
                .filter(|&number| events.all[number].is_printed)
                .filter(|&number| events::costs_men(&events.all[number]))
                .collect(),
            has_house_rules: !(modifiers.is_empty() && events.all.is_empty()),
            ways: Ways::default(),
            rules,
            facts,
            events,
            modifiers,
            modified_rules,
            modified_events,
            scoring,
        })
    }

    /// The rules and events while that `set` of modifiers holds.
    pub(crate) fn under(&self, set: usize) -> (&Rules, &Events) {
        (
            self.modified_rules.under(&self.rules, set),
            self.modified_events.under(&self.events, set),
        )
    }

    /// The sides that the drowning die can have, with modifiers and without.
    pub(crate) fn river_dice(&self) -> impl Iterator<Item = u32> {
        let modified = self.modified_rules.samples(&self.rules).into_iter();
        modified
            .map(|rules| rules.river.die)
            .chain([self.rules.river.die])
    }
}

fn weapons_weigh(rules: &Rules) -> bool {
    let terrains = rules.ground.terrains.iter();
    let mut marches = terrains.flat_map(|it| [it.march(false), it.march(true)]);
    marches.any(|march| march.lmg_extra + march.launcher_extra > 0)
}
