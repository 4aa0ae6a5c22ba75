//! The rules as checked numbers. Every limit here also keeps some tally from overflowing.

/// Declares structs of rules, each field beside the reading that checks it. A field may use those above it.
macro_rules! checked {
    (fn read $arguments:tt; $($(#[$about:meta])* struct $name:ident {
        $($(#[$each:meta])* $field:ident: $kind:ty = $value:expr,)*
    })*) => {$(
        $(#[$about])*
        #[derive(Clone)]
        pub(crate) struct $name { $($(#[$each])* pub(crate) $field: $kind),* }

        impl $name {
            pub(crate) fn read $arguments -> Result<Self> {
                $(let $field: $kind = $value;)*
                Ok(Self { $($field),* })
            }
        }
    )*};
}

pub(crate) mod characters;
pub(crate) mod combat;
pub(crate) mod decisions;
pub(crate) mod events;
pub(crate) mod facts;
pub(crate) mod glance;
pub(crate) mod map;
pub(crate) mod places;
pub(crate) mod route;
pub(crate) mod scoring;
mod setup;
pub(crate) mod shooting;
pub(crate) mod terrain;

pub(crate) use setup::{Morning, Setup};

use crate::energy::{self, Energy};
use characters::Character;
use combat::Combat;
use engine::dice::Chance;
use engine::expr::Amount;
use engine::house::{Modifiers, Sections};
use engine::params::{Form, Reader};
pub(crate) use engine::words::label;
use engine::{Result, calendar};
use map::Map;
use places::NamedPlace;
use std::sync::Arc;
use terrain::Ground;

/// The most rations that a platoon can hold, and more than any energy in points.
pub(crate) const PLENTY: u32 = 250_000;
/// Against armour's lorries, a patrol and guerrillas.
const FIGHTS_A_DAY: u32 = 3;
const MOST_DAYS: i64 = 200;

checked! {
    fn read(reader: &Reader);

    /// It is cloned for each set of modifiers that play meets, so whatever is large is shared.
    struct Rules {
        men: u32 = men(reader)?,
        bearers: u32 = bearers(reader)?,
        calendar: Calendar = Calendar::read(reader)?,
        start_energy: Energy = energy::read(reader.at("energy.start"), 0.01, 1000.0)?,
        rulings: Rulings = Rulings::read(reader)?,
        ground: Ground = Ground::read(reader, &rulings)?,
        debt: bool = debt(reader)?,
        map: Arc<Map> = Map::read(&reader.at("map.grid"), &ground)?.into(),
        places: Arc<[NamedPlace]> = NamedPlace::read_all(reader, &map)?,
        characters: Arc<[Character]> = Character::read_all(reader, men)?,
        food: Food = Food::read(reader)?,
        officer: Officer = Officer::read(reader)?,
        pool: Pool = Pool::read(reader)?,
        river: River = River::read(reader)?,
        link_up: LinkUp = LinkUp::read(reader)?,
        combat: Combat = Combat::read(reader)?,
    }

    struct Food {
        start: u32 = count(reader, "food.start", 0, 100)?,
        ration: Energy = energy::read(reader.at("food.ration"), 0.0, 100.0)?,
        capped: bool = reader.at("food.capped").switch()?,
        village: Chance = reader.at("food.village").chance()?,
        barter: Chance = reader.at("food.barter").chance()?,
        patrol: Chance = reader.at("food.patrol").chance()?,
    }

    struct Officer {
        burn_costs: Energy = energy::read(reader.at("officer.burn_costs"), 0.01, 20.0)?,
        burn_gives: Energy = energy::read(reader.at("officer.burn_gives"), 0.0, 100.0)?,
        stagger_roll: u32 = count(reader, "officer.stagger_roll", 1, 7)?,
        stagger_gives: Energy = energy::read(reader.at("officer.stagger_gives"), 0.0, 100.0)?,
    }

    struct Pool {
        gift: Amount = reader.at("pool.gift").roll(0.0..=100.0, Form::Decimal)?,
        once_only: bool = reader.at("pool.once_only").switch()?,
        least: Energy = energy::read(reader.at("pool.least"), 0.01, 100.0)?,
        portion: Energy = energy::read(reader.at("pool.portion"), 0.01, 100.0)?,
        safe_score: Energy = energy::read(reader.at("pool.safe_score"), 0.0, 100.0)?,
        search_after: SearchAfter = SearchAfter::read(reader)?,
    }

    struct SearchAfter {
        suicide: bool = reader.at("pool.search_after.suicide").switch()?,
        air: bool = reader.at("pool.search_after.air").switch()?,
        artillery: bool = reader.at("pool.search_after.artillery").switch()?,
        armour: bool = reader.at("pool.search_after.armour").switch()?,
        won_fight: bool = reader.at("pool.search_after.won_fight").switch()?,
        other_fight: bool = reader.at("pool.search_after.other_fight").switch()?,
    }

    struct River {
        die: u32 = count(reader, "river.die", 1, 20)?,
        poles: i32 = count(reader, "river.poles", 0, 20)? as i32,
        stretcher_poles: i32 = count(reader, "river.stretcher_poles", 0, 20)? as i32,
        one_bearer_saves: bool = reader.at("river.one_bearer_saves").switch()?,
        chaung_bonus: Energy = energy::read(reader.at("river.chaung_bonus"), -20.0, 20.0)?,
    }

    struct LinkUp {
        first_roll: i64 = reader.at("link_up.first_roll").whole(1..=30)?,
        easier_by: i64 = reader.at("link_up.easier_by").whole(0..=6)?,
    }

    struct Rulings {
        night_only_in_paddy: bool = reader.at("rulings.night_only_in_paddy").switch()?,
        hazards_when_resting: bool = reader.at("rulings.hazards_when_resting").switch()?,
        one_search_per_village: bool = reader.at("rulings.one_search_per_village").switch()?,
        stagger_only_on_marches: bool = reader.at("rulings.stagger_only_on_marches").switch()?,
        march_on_without_officer: bool = reader.at("rulings.march_on_without_officer").switch()?,
        own_energy_at_river: bool = reader.at("rulings.own_energy_at_river").switch()?,
        wounded_cross_free: bool = reader.at("rulings.wounded_cross_free").switch()?,
        chaungs_need_no_roll: bool = reader.at("rulings.chaungs_need_no_roll").switch()?,
        no_talk_when_ambushed: bool = reader.at("rulings.no_talk_when_ambushed").switch()?,
        collapsed_count_as_left: bool = reader.at("rulings.collapsed_count_as_left").switch()?,
        win_needs_arrival: bool = reader.at("rulings.win_needs_arrival").switch()?,
        exact_load_costs: bool = reader.at(terrain::EXACT_LOAD_COSTS).switch()?,
    }
}

#[derive(Clone)]
pub(crate) struct Calendar {
    /// The date before day 1.
    eve: i64,
    pub(crate) days: u32,
    /// The last day before the dangers rise, which may be before the march.
    pub(crate) calm_until: i64,
}

fn count(reader: &Reader, key: &str, least: u32, most: u32) -> Result<u32> {
    Ok(reader.at(key).whole(least.into()..=most.into())? as u32)
}

fn men(reader: &Reader) -> Result<u32> {
    count(reader, "force.men", 1, 63)
}

fn bearers(reader: &Reader) -> Result<u32> {
    count(reader, "force.bearers", 1, 4)
}

fn debt(reader: &Reader) -> Result<bool> {
    reader.at("energy.debt").switch()
}

impl Rules {
    /// All that the `modifiers` can change, in sections that do not depend on one another.
    fn sections(&self, modifiers: &Modifiers, reader: &Reader) -> Result<Sections<Self>> {
        let mut sections = modifiers.sections::<Self>(reader);
        sections.add(&["force.bearers"], bearers, |rules| &mut rules.bearers)?;
        sections.add(&["calendar"], Calendar::read, |rules| &mut rules.calendar)?;
        sections.add(&["rulings"], Rulings::read, |rules| &mut rules.rulings)?;
        self.ground.add_sections(&mut sections, &self.rulings)?;
        sections.add(&["energy.debt"], debt, |rules| &mut rules.debt)?;
        sections.add(&["food"], Food::read, |rules| &mut rules.food)?;
        sections.add(&["officer"], Officer::read, |rules| &mut rules.officer)?;
        sections.add(&["pool"], Pool::read, |rules| &mut rules.pool)?;
        sections.add(&["river"], River::read, |rules| &mut rules.river)?;
        sections.add(&["link_up"], LinkUp::read, |rules| &mut rules.link_up)?;
        Combat::add_sections(&mut sections)?;
        Ok(sections.finish())
    }
}

impl Calendar {
    fn read(reader: &Reader) -> Result<Self> {
        let start = reader.at("calendar.start").date()?;
        let rise_after = reader.at("calendar.rise_after").date()?;
        let end = reader.at("calendar.end").date()?;
        let days = end - start + 1;
        if !(1..=MOST_DAYS).contains(&days) {
            let start = calendar::long(start);
            let end = calendar::long(end);
            let message =
                format!("a game from {start} to {end} must last from 1 to {MOST_DAYS} days");
            return Err(reader
                .at("calendar.start")
                .problem(message)
                .help("move `calendar.start` or `calendar.end`"));
        }
        Ok(Self {
            eve: start - 1,
            days: days as u32,
            calm_until: rise_after - start + 1,
        })
    }

    #[inline(always)]
    pub(crate) fn date(&self, day: u32) -> i64 {
        self.eve + i64::from(day)
    }
}

impl LinkUp {
    /// The lowest d6 that links up after the nth march on the far bank.
    #[inline(always)]
    pub(crate) fn needs(&self, march: u32) -> u32 {
        (self.first_roll - self.easier_by * (i64::from(march) - 1)).max(1) as u32
    }
}
