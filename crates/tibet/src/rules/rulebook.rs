//! A battle's rules, read and checked once. They know nothing of any plan or player.

use super::brief::Briefs;
use super::charts::Charts;
use super::forces::{Battle, Forces};
use super::ground::Ground;
use super::house::{self, Arrival, Events, House};
use super::situation::{Extent, ListFacts};
use super::{BySide, InForce, Rules, Side, Sides, kinds};
use engine::Result;
use engine::house::{Counter, Modifiers, Occasions, Score, Sections, UsualScore};
use engine::params::Reader;
use std::ops::Deref;
use std::sync::Arc;

/// What is settled as the table is set up, so that no modifier can change it.
const FIXED: [&str; 16] = [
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
    "areas.*",
    "sides.*.asleep",
    "sides.*.lamas",
    "troops.*.lamas",
];

/// The rules of one battle, which every plan, player and position shares. It reads as they stand with no modifier.
pub struct Rulebook {
    unmodified: InForce,
    pub(crate) house: House,
    pub(crate) modifiers: Modifiers,
    modified_rules: Sections<InForce>,
    modified_events: Sections<Events>,
    pub(crate) scoring: Option<Score>,
    /// The side whose victory points they are.
    pub(crate) scorer: Side,
    /// Whether any house rule acts during a battle.
    pub(crate) has_house_rules: bool,
}

impl Deref for Rulebook {
    type Target = InForce;

    #[inline(always)]
    fn deref(&self) -> &InForce {
        &self.unmodified
    }
}

impl Rulebook {
    /// Reads all but the modifiers and the scoring.
    pub(crate) fn read(reader: &Reader, list_facts: ListFacts) -> Result<Self> {
        let sides = Arc::new(Sides::read(reader)?);
        let ground = Ground::read(reader, &sides)?;
        let briefs = Briefs::read(reader, &sides, &ground.terrain)?;
        let rules = Rules::read(reader)?;
        let charts = Charts::read(reader)?;
        let kinds = kinds::read(reader, &charts, rules.rulings.indian_rifles)?;
        let counters = Counter::read_all(reader)?;
        let battle = Battle {
            sides: &sides,
            briefs: &briefs,
            ground: &ground,
            charts: &charts,
            kinds: &kinds,
        };
        let mut unmodified = InForce {
            forces: BySide::try_new(|side| Forces::read(reader, side, &battle))?,
            rules,
            charts,
            sides,
            ground,
            briefs,
            kinds: kinds.into(),
            profiles: Vec::new(),
            arrivals: Vec::new(),
        };
        unmodified.draw_up_profiles();
        let facts = list_facts(&Extent {
            counters: &counters,
            ..Extent::printed(&unmodified)
        });
        let roll = unmodified.roll();
        let house = House::read(reader, facts, &counters, roll, unmodified.most_units())?;
        unmodified.arrivals =
            Arrival::read_all(reader, &house.facts, roll, unmodified.rules.turns)?;
        let modifiers = Modifiers::default();
        let rulebook = Self {
            has_house_rules: !house.events.all.is_empty() || !unmodified.arrivals.is_empty(),
            unmodified,
            house,
            modified_rules: modifiers.sections(reader).finish(),
            modified_events: modifiers.sections(reader).finish(),
            modifiers,
            scoring: None,
            scorer: Side::First,
        };
        rulebook.check_goals(reader)?;
        Ok(rulebook)
    }

    /// These come after the plans, since a modifier may name any key that has been read.
    pub(crate) fn read_modifiers(&mut self, reader: &Reader) -> Result<()> {
        let facts = &self.house.facts;
        let plans = self.sides.keys().map(|side| format!("{side}.*"));
        let fixed = Vec::from_iter(FIXED.into_iter().chain(plans.iter().map(String::as_str)));
        self.modifiers = Modifiers::read(reader, facts, house::TURN, &fixed)?;
        self.has_house_rules |= !self.modifiers.is_empty();
        self.modified_rules = self.unmodified.sections(&self.modifiers, reader, facts)?;
        let most_units = self.most_units();
        self.modified_events =
            self.house
                .sections(&self.modifiers, reader, self.unmodified.roll(), most_units)?;

        let events = &self.house.events;
        let other_events = self.modified_events.samples(events);
        let occasions = Occasions {
            members: most_units,
            times: &|_| self.rules.turns,
        };
        self.house.events.counters =
            events.counters_at_the_end(&Vec::from_iter(&other_events), &occasions);
        Ok(())
    }

    /// This comes last of all, since modifiers decide how high a counter can go.
    pub(crate) fn read_scoring(&mut self, reader: &Reader, list_facts: ListFacts) -> Result<()> {
        if reader.keys("scoring").is_empty() {
            return Ok(());
        }
        if reader.has("scoring.side") {
            let field = reader.at("scoring.side").about("The side that scores");
            self.scorer = field.name(&self.sides.choices())?;
        }
        let has_goal = |side| self.briefs[side].goal.is_some();
        let win = match has_goal(Side::First) == has_goal(Side::Second) {
            true => "undecided and victory_points > 0 or field_won and not undecided",
            false => "field_won",
        };
        let facts = |least_points, most_points| {
            list_facts(&Extent {
                rules: &self.unmodified,
                counters: &self.house.events.counters,
                least_points,
                most_points,
            })
        };
        let usual = UsualScore {
            name: "victory_points",
            formula: "0",
            win,
        };
        self.scoring = Some(Score::read(reader, usual, facts, house::END, (0.0, 0.0))?);
        Ok(())
    }

    /// The rules while that `set` of modifiers holds.
    pub(crate) fn under(&self, set: usize) -> &InForce {
        self.modified_rules.under(&self.unmodified, set)
    }

    /// The events while that `set` of modifiers holds.
    pub(crate) fn events_under(&self, set: usize) -> &Events {
        self.modified_events.under(&self.house.events, set)
    }
}
