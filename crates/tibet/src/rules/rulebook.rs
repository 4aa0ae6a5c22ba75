//! A battle's rules, read and checked once. They know nothing of any plan or player.

use super::charts::Charts;
use super::forces::{Forces, Profile, Sort};
use super::ground::Ground;
use super::house::House;
use super::kinds::{self, Kind};
use super::{BySide, Rules, Side, situation};
use engine::Result;
use engine::house::{Counter, Modified, Modifiers, Occasions, Score};
use engine::params::Reader;
use std::sync::Arc;

/// What is settled as the table is set up, so that no modifier can change it.
const FIXED: [&str; 14] = [
    "table.width",
    "table.depth",
    "table.setup",
    "terrain.*",
    "bases.width",
    "bases.ranks",
    "bases.open_spacing",
    "forces.*",
    "units.*",
    "lamas.*_on",
    "victory.turns",
    "rulings.indian_rifles",
    "british.*",
    "tibetan.*",
];

/// The rules of one battle, which every plan, player and position shares.
pub struct Rulebook {
    pub(crate) rules: Rules,
    pub(crate) charts: Charts,
    pub(crate) ground: Ground,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) forces: BySide<Forces>,
    /// One for each sort of unit that either side can field, in the same order under any modifiers.
    pub(crate) profiles: Vec<Arc<Profile>>,
    pub(crate) house: House,
    pub(crate) modifiers: Modifiers,
    /// All that is above, under each set of modifiers.
    modified: Modified<Self>,
    pub(crate) scoring: Option<Score>,
    /// Whether any house rule acts during a battle.
    pub(crate) has_house_rules: bool,
}

impl Rulebook {
    /// Reads all but the modifiers and the scoring.
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let ground = Ground::read(reader)?;
        let rules = Rules::read(reader)?;
        let charts = Charts::read(reader)?;
        let kinds = kinds::read(reader, &charts, rules.rulings.indian_rifles)?;
        let mut facts = situation::facts(&ground, rules.turns, &[], (0.0, 0.0));
        let counters = Counter::read_all(reader)?;
        facts.extend(counters.iter().map(Counter::fact));
        let forces = BySide::try_new(|side| Forces::read(reader, side, &kinds, &ground))?;
        let profiles = Side::BOTH
            .into_iter()
            .flat_map(|side| forces[side].sorts(side, &kinds))
            .map(|sort| Profile::new(sort, &kinds, &charts, &rules.moving))
            .collect();
        let most_units = forces.iter().map(Forces::most_units).sum::<usize>() as u32;
        let house = House::read(reader, facts, &counters, &kinds, most_units, rules.turns)?;
        Ok(Self {
            has_house_rules: !house.events.all.is_empty() || !house.arrivals.is_empty(),
            rules,
            charts,
            ground,
            kinds,
            forces,
            profiles,
            house,
            modifiers: Modifiers::default(),
            modified: Modified::default(),
            scoring: None,
        })
    }

    /// These come last of all, since a modifier may name any key that has been read.
    pub(crate) fn read_modifiers_and_scoring(&mut self, reader: &Reader) -> Result<()> {
        self.modifiers = Modifiers::read(reader, &self.house.facts, situation::TURN, &FIXED)?;
        self.modified = self.modifiers.each_set(reader, Self::read)?;
        self.has_house_rules |= !self.modifiers.is_empty();

        let turns = self.rules.turns;
        let occasions = Occasions {
            members: self.forces.iter().map(Forces::most_units).sum::<usize>() as u32,
            times: &|_| turns,
        };
        let modified: Vec<_> = self.modified.iter().map(|it| &it.house.events).collect();
        let counters = self.house.events.counters_at_the_end(&modified, &occasions);
        if !reader.keys("scoring").is_empty() {
            let facts =
                |least, most| situation::facts(&self.ground, turns, &counters, (least, most));
            self.scoring = Some(Score::read(
                reader,
                engine::house::UsualScore {
                    name: "victory_points",
                    formula: "0",
                    win: "field_won",
                },
                facts,
                situation::END,
                (0.0, 0.0),
            )?);
        }
        self.house.events.counters = counters;
        Ok(())
    }

    /// The rules while that `set` of modifiers holds.
    pub(crate) fn under(&self, set: usize) -> &Self {
        self.modified.under(set).unwrap_or(self)
    }

    /// Units are numbered through both armies, the British first. No set-up changes how many those are.
    pub(crate) fn first_unit(&self, side: Side) -> usize {
        match side {
            Side::British => 0,
            Side::Tibetan => self.forces[Side::British].units.len(),
        }
    }

    /// The place of its profile among [`Self::profiles`].
    pub(super) fn row_of(&self, sort: Sort) -> usize {
        let row = self.profiles.iter().position(|it| it.sort == sort);
        row.expect("every sort of unit that a side can field has a profile")
    }
}
