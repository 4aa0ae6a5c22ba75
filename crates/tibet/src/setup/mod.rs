//! Everything that is settled before the first die: read from the parameters and checked once.

pub(crate) mod charts;
mod deploy;
pub(crate) mod facts;
pub(crate) mod forces;
pub(crate) mod ground;
mod kinds;
pub(crate) mod plan;
pub(crate) mod rules;
mod unheeded;

use crate::battle;
use charts::Charts;
use engine::Result;
use engine::params::{Field, Reader};
use engine::words::capital;
use forces::Profile;
use ground::Ground;
use plan::Plan;
use rules::Rules;

/// Both sides together fit one 32-bit set.
pub(crate) const MOST_UNITS_A_SIDE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    British,
    Tibetan,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::British, Self::Tibetan];
    pub(crate) const KEYS: [&str; 2] = ["british", "tibetan"];

    pub(crate) fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["British", "Tibetan"][self as usize]
    }

    pub(crate) fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// Which way y runs towards the enemy's edge.
    pub(crate) fn forward(self) -> f32 {
        [-1.0, 1.0][self as usize]
    }
}

pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) charts: Charts,
    pub(crate) ground: Ground,
    /// A unit's number is its place here, the British first.
    pub(crate) units: Vec<Profile>,
    /// The units that the first, second and third lama join.
    pub(crate) lama_hosts: [usize; 3],
    /// The table before the lamas are diced for.
    pub(crate) opening: battle::Field,
}

impl Setup {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let ground = Ground::read(reader)?;
        let rules = Rules::read(reader)?;
        let charts = Charts::read(reader)?;
        let kinds = kinds::read(reader, &charts, rules.rulings.indian_rifles)?;
        let (mut units, mut fielded, mut lama_hosts) = (Vec::new(), Vec::new(), [0; 3]);
        for side in Side::BOTH {
            let listed = forces::listed(reader, side, &kinds)?;
            let plan = Plan::read(reader, side, &kinds, &ground, rules.turns)?;
            let mut army = forces::muster(reader, &listed, &kinds, &plan, &ground, &charts)?;
            if side == Side::Tibetan {
                let hosts = plan.hosts("lamas", &army)?;
                lama_hosts = [0, 1, 2].map(|nth| units.len() + hosts[nth % hosts.len()]);
            }
            forces::finish(&mut army, &charts, &rules.moving);
            deploy::deploy(reader, &mut army, &ground, &rules)?;
            unheeded::orders(reader, &plan, &army);
            units.append(&mut army);
            fielded.extend(listed);
        }
        unheeded::rules(reader, (&rules, &charts, &ground), &kinds, &fielded, &units);
        let opening = battle::Field::new(&units, &ground);
        Ok(Self { rules, charts, ground, units, lama_hosts, opening })
    }
}

fn whole(reader: &Reader, key: impl Into<String>, least: u32, most: u32) -> Result<u32> {
    Ok(reader.at(key).whole(least.into()..=most.into())? as u32)
}

/// A measure on the table, printable in whole inches.
fn inches(field: Field, least: f64) -> Result<f32> {
    Ok(field.step(1.0).number(least..=ground::LARGEST)? as f32)
}

/// One of `choices`, where the choice says what a thing is, and so is not for a search to vary.
fn named<T: Clone>(field: Field, choices: &[(&str, T)]) -> Result<T> {
    let chosen = field.choice(choices)?;
    field.any()?;
    Ok(chosen)
}

/// A table's `name`, or else its key as words.
fn name(reader: &Reader, table: &str) -> Result<String> {
    let key = format!("{table}.name");
    if reader.has(&key) {
        return reader.at(key).about("Name in reports").text();
    }
    Ok(capital(&table.rsplit('.').next().unwrap_or(table).replace('_', " ")))
}

/// The names under `table`, if there are no more than `most`.
fn names(reader: &Reader, table: &str, most: usize) -> Result<Vec<String>> {
    let names = reader.names(table);
    match names.get(most) {
        Some(extra) => Err(reader
            .at(format!("{table}.{extra}"))
            .problem(format!("`{table}` has {} entries, and the limit is {most}", names.len()))
            .help("remove some")),
        None => Ok(names),
    }
}
