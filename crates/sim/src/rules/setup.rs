//! The scenario, compiled once: the printed rules and the house rules. It knows nothing of who plays.

use super::events::{self, Events};
use super::facts::{Facts, Occasion};
use super::route::Ways;
use super::{Rules, scoring};
use crate::men::Men;
use engine::Result;
use engine::house::{Modified, Modifiers, Occasions, Score};
use engine::params::Reader;

/// What is settled at the start, or built into the routes, so that no modifier can change it.
const FIXED: [&str; 12] = [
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
    "events.*.straggle",
];

pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) facts: Facts,
    pub(crate) events: Events,
    pub(crate) modifiers: Modifiers,
    /// The rules and events under each set of modifiers.
    modified: Modified<(Rules, Events)>,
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
}

impl Setup {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let rules = Rules::read(reader)?;
        let facts = Facts::read(reader, &rules, scoring::totals)?;
        let mut events = events::read(reader, &rules, &facts)?;
        let modifiers = Modifiers::read(reader, &facts.all, Occasion::Modifier as u32, &FIXED)?;
        let modified = modifiers.each_set(reader, |reader| {
            let rules = Rules::read(reader)?;
            events::read(reader, &rules, &facts).map(|events| (rules, events))
        })?;
        let occasions = Occasions {
            members: rules.men + 1,
            times: &|moment| events::times(&rules, moment),
        };
        events.counters = events
            .counters_at_the_end(&Vec::from_iter(modified.iter().map(|it| &it.1)), &occasions);
        let versions = || {
            [(&rules, &events)]
                .into_iter()
                .chain(modified.iter().map(|it| (&it.0, &it.1)))
        };
        let face = events::face(reader, &rules, versions().map(|(_, events)| events))?;
        let scoring = scoring::read(reader, &rules, &facts, &events.counters, face)?;
        let terrains = versions().flat_map(|(rules, _)| &rules.ground.terrains);
        let marches = terrains.flat_map(|it| [it.march(false), it.march(true)]);
        let weapons_weigh = { marches }.any(|march| march.lmg_extra + march.launcher_extra > 0);
        Ok(Self {
            needed: if rules.rulings.march_on_without_officer {
                Men::platoon(rules.men)
            } else {
                Men::OFFICER
            },
            weapons_weigh,
            costly: (0..events.all.len())
                .filter(|&number| events::costs_men(&events.all[number]))
                .collect(),
            has_house_rules: !(modifiers.is_empty() && events.all.is_empty()),
            ways: Ways::default(),
            rules,
            facts,
            events,
            modifiers,
            modified,
            scoring,
        })
    }

    /// The rules and events while that `set` of modifiers holds.
    #[inline(always)]
    pub(crate) fn under(&self, set: usize) -> (&Rules, &Events) {
        self.modified
            .under(set)
            .map_or((&self.rules, &self.events), |it| (&it.0, &it.1))
    }

    /// The sides of the drowning die under each set of modifiers.
    pub(crate) fn river_dice(&self) -> impl Iterator<Item = u32> {
        self.modified
            .iter()
            .map(|(rules, _)| rules)
            .chain([&self.rules])
            .map(|rules| rules.river.die)
    }
}
