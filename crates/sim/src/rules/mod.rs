//! The rules as checked numbers. Every limit here also keeps some tally from overflowing.

pub(crate) mod combat;
pub(crate) mod events;
pub(crate) mod scoring;
pub(crate) mod terrain;
pub(crate) mod warnings;

use crate::energy::{self, Energy};
use crate::map::Map;
use combat::Combat;
use engine::dice::{Chance, Roll};
use engine::params::{Form, Reader};
use engine::{Result, calendar};
use terrain::Ground;

const MOST_DAYS: i64 = 200;

pub(crate) struct Rules {
    pub(crate) men: u32,
    pub(crate) bearers: u32,
    pub(crate) calendar: Calendar,
    pub(crate) map: Map,
    pub(crate) ground: Ground,
    pub(crate) start_energy: Energy,
    pub(crate) debt: bool,
    pub(crate) food: Food,
    pub(crate) officer: Officer,
    pub(crate) pool: Pool,
    pub(crate) river: River,
    pub(crate) link_up: LinkUp,
    pub(crate) combat: Combat,
    pub(crate) rulings: Rulings,
}

pub(crate) struct Calendar {
    /// The date before day 1.
    eve: i64,
    pub(crate) days: u32,
    /// The last day before the dangers rise, which may be before the march.
    pub(crate) calm_until: i64,
}

pub(crate) struct Food {
    pub(crate) start: u32,
    pub(crate) ration: Energy,
    pub(crate) capped: bool,
    pub(crate) village: Chance,
    pub(crate) barter: Chance,
    pub(crate) patrol: Chance,
}

pub(crate) struct Officer {
    pub(crate) burn_costs: Energy,
    pub(crate) burn_gives: Energy,
    pub(crate) stagger_roll: u32,
    pub(crate) stagger_gives: Energy,
}

pub(crate) struct Pool {
    pub(crate) gift: Roll,
    pub(crate) once_only: bool,
    pub(crate) least: Energy,
    pub(crate) portion: Energy,
    pub(crate) safe_score: Energy,
    pub(crate) search_after: SearchAfter,
}

pub(crate) struct SearchAfter {
    pub(crate) suicide: bool,
    pub(crate) air: bool,
    pub(crate) artillery: bool,
    pub(crate) armour: bool,
    pub(crate) won_fight: bool,
    pub(crate) other_fight: bool,
}

pub(crate) struct River {
    pub(crate) die: u32,
    pub(crate) poles: i32,
    pub(crate) stretcher_poles: i32,
    pub(crate) one_bearer_saves: bool,
    pub(crate) chaung_bonus: Energy,
}

pub(crate) struct LinkUp {
    first_roll: i64,
    easier_by: i64,
}

pub(crate) struct Rulings {
    pub(crate) night_only_in_paddy: bool,
    pub(crate) hazards_when_resting: bool,
    pub(crate) one_search_per_village: bool,
    pub(crate) stagger_only_on_marches: bool,
    pub(crate) march_on_without_officer: bool,
    pub(crate) own_energy_at_river: bool,
    pub(crate) wounded_cross_free: bool,
    pub(crate) chaungs_need_no_roll: bool,
    pub(crate) no_talk_when_ambushed: bool,
    pub(crate) collapsed_count_as_left: bool,
    pub(crate) win_needs_arrival: bool,
}

impl Rules {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let (men, bearers) = (count(reader, "force.men", 1, 63)?, count(reader, "force.bearers", 1, 4)?);
        let calendar = Calendar::read(reader)?;
        let start_energy = energy::read(reader.at("energy.start"), 0.01, 1000.0)?;
        let rulings = Rulings::read(reader)?;
        let ground = Ground::read(reader, &rulings)?;
        Ok(Self {
            men,
            bearers,
            calendar,
            start_energy,
            debt: reader.at("energy.debt").switch()?,
            map: Map::read(&reader.at("map.grid"), &ground)?,
            ground,
            food: Food::read(reader)?,
            officer: Officer::read(reader)?,
            pool: Pool::read(reader)?,
            river: River::read(reader)?,
            link_up: LinkUp {
                first_roll: reader.at("link_up.first_roll").whole(1..=30)?,
                easier_by: reader.at("link_up.easier_by").whole(0..=6)?,
            },
            combat: Combat::read(reader)?,
            rulings,
        })
    }
}

fn count(reader: &Reader, key: &str, least: u32, most: u32) -> Result<u32> {
    Ok(reader.at(key).whole(least.into()..=most.into())? as u32)
}

impl Calendar {
    fn read(reader: &Reader) -> Result<Self> {
        let start = reader.at("calendar.start").date()?;
        let rise_after = reader.at("calendar.rise_after").date()?;
        let end = reader.at("calendar.end").date()?;
        let days = end - start + 1;
        if !(1..=MOST_DAYS).contains(&days) {
            let (start, end) = (calendar::long(start), calendar::long(end));
            let message = format!("a game from {start} to {end} must last from 1 to {MOST_DAYS} days");
            return Err(reader
                .at("calendar.start")
                .problem(message)
                .help("move `calendar.start` or `calendar.end`"));
        }
        Ok(Self { eve: start - 1, days: days as u32, calm_until: rise_after - start + 1 })
    }

    #[inline(always)]
    pub(crate) fn date(&self, day: u32) -> i64 {
        self.eve + i64::from(day)
    }
}

impl Food {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            start: count(reader, "food.start", 0, 100)?,
            ration: energy::read(reader.at("food.ration"), 0.0, 100.0)?,
            capped: reader.at("food.capped").switch()?,
            village: reader.at("food.village").chance()?,
            barter: reader.at("food.barter").chance()?,
            patrol: reader.at("food.patrol").chance()?,
        })
    }
}

impl Officer {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            burn_costs: energy::read(reader.at("officer.burn_costs"), 0.01, 20.0)?,
            burn_gives: energy::read(reader.at("officer.burn_gives"), 0.0, 100.0)?,
            stagger_roll: count(reader, "officer.stagger_roll", 1, 7)?,
            stagger_gives: energy::read(reader.at("officer.stagger_gives"), 0.0, 100.0)?,
        })
    }
}

impl Pool {
    fn read(reader: &Reader) -> Result<Self> {
        let after = |what: &str| reader.at(format!("pool.search_after.{what}")).switch();
        Ok(Self {
            gift: reader.at("pool.gift").roll(0.0..=100.0, Form::Decimal)?,
            once_only: reader.at("pool.once_only").switch()?,
            least: energy::read(reader.at("pool.least"), 0.01, 100.0)?,
            portion: energy::read(reader.at("pool.portion"), 0.01, 100.0)?,
            safe_score: energy::read(reader.at("pool.safe_score"), 0.0, 100.0)?,
            search_after: SearchAfter {
                suicide: after("suicide")?,
                air: after("air")?,
                artillery: after("artillery")?,
                armour: after("armour")?,
                won_fight: after("won_fight")?,
                other_fight: after("other_fight")?,
            },
        })
    }
}

impl River {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            die: count(reader, "river.die", 1, 20)?,
            poles: count(reader, "river.poles", 0, 20)? as i32,
            stretcher_poles: count(reader, "river.stretcher_poles", 0, 20)? as i32,
            one_bearer_saves: reader.at("river.one_bearer_saves").switch()?,
            chaung_bonus: energy::read(reader.at("river.chaung_bonus"), -20.0, 20.0)?,
        })
    }
}

impl LinkUp {
    /// The lowest d6 that links up after the nth march on the far bank.
    #[inline(always)]
    pub(crate) fn needs(&self, march: u32) -> u32 {
        (self.first_roll - self.easier_by * (i64::from(march) - 1)).max(1) as u32
    }
}

impl Rulings {
    fn read(reader: &Reader) -> Result<Self> {
        let ruling = |name: &str| reader.at(format!("rulings.{name}")).switch();
        Ok(Self {
            night_only_in_paddy: ruling("night_only_in_paddy")?,
            hazards_when_resting: ruling("hazards_when_resting")?,
            one_search_per_village: ruling("one_search_per_village")?,
            stagger_only_on_marches: ruling("stagger_only_on_marches")?,
            march_on_without_officer: ruling("march_on_without_officer")?,
            own_energy_at_river: ruling("own_energy_at_river")?,
            wounded_cross_free: ruling("wounded_cross_free")?,
            chaungs_need_no_roll: ruling("chaungs_need_no_roll")?,
            no_talk_when_ambushed: ruling("no_talk_when_ambushed")?,
            collapsed_count_as_left: ruling("collapsed_count_as_left")?,
            win_needs_arrival: ruling("win_needs_arrival")?,
        })
    }
}
