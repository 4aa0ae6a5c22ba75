//! The numbers of every kind of attack, with `combat.lethality` already applied.

use super::count;
use crate::energy::{self, Energy};
use engine::Result;
use engine::dice::{Binomial, Chance, Roll};
use engine::params::{Form, Reader};

/// With the limits on Brens, this keeps a volley within what [`Binomial::once`] can draw.
const MOST_ENEMY: f64 = 150.0;
const MOST_EXTRA_SHOTS: u32 = 20;

pub(crate) struct Combat {
    pub(crate) suicide_roll: u32,
    pub(crate) bullets: Bands,
    pub(crate) fragments: Bands,
    pub(crate) air: Air,
    pub(crate) artillery: Artillery,
    pub(crate) armour: Armour,
    pub(crate) lorries: Lorries,
    /// Lying in wait, a meeting, or ambushed.
    pub(crate) posture: Bands,
    pub(crate) noticed: Chance,
    pub(crate) guerrillas: Guerrillas,
    pub(crate) patrols: Patrols,
    pub(crate) firefight: Firefight,
}

/// A d100 roll with three outcomes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands(pub(crate) [Chance; 2]);

/// Pairs are for the open, then for cover.
pub(crate) struct Air {
    pub(crate) unseen: [Chance; 2],
    pub(crate) hits: [Binomial; 2],
}

pub(crate) struct Artillery {
    pub(crate) hits: Binomial,
    pub(crate) hits_exhausted: Binomial,
    pub(crate) exhausted: Energy,
}

pub(crate) struct Armour {
    pub(crate) vehicles: u32,
    /// Ahead, as we cross, or after.
    pub(crate) timing: Bands,
    pub(crate) sees_us: Chance,
    /// Nothing more, artillery, or lorries.
    pub(crate) support: Bands,
    pub(crate) hits_crossing: Binomial,
    pub(crate) hits_after: Binomial,
    pub(crate) grenades: u32,
    pub(crate) knock_out: Chance,
    pub(crate) officer_dies: Chance,
}

pub(crate) struct Lorries {
    pub(crate) men: u32,
    pub(crate) moves: Roll,
    pub(crate) ambush_roll: u32,
    pub(crate) rounds: u32,
}

pub(crate) struct Guerrillas {
    pub(crate) men: Roll,
    pub(crate) grade: f64,
    pub(crate) break_at: f64,
    pub(crate) talk: f64,
    pub(crate) talk_bonus: f64,
}

pub(crate) struct Patrols {
    pub(crate) men: Roll,
    pub(crate) men_per_bren: u32,
    pub(crate) veterans: Roll,
    pub(crate) green: Roll,
    pub(crate) break_at: f64,
    pub(crate) calls_artillery: Chance,
    pub(crate) calls_air: Chance,
}

pub(crate) struct Firefight {
    pub(crate) rounds: u32,
    /// A normal man's chance, from 0 to 1, against the open and against cover.
    pub(crate) aim: [f64; 2],
    pub(crate) our_hits: [Binomial; 2],
    /// By the number of people: the hits at which they break, and if wounded, their shots.
    pub(crate) we_break: [u32; 65],
    pub(crate) wounded_shots: [u32; 65],
    pub(crate) lmg_shots: u32,
    pub(crate) launcher_shots: u32,
    pub(crate) bren_shots: u32,
    /// Green, normal and veteran.
    pub(crate) grades: [f64; 3],
}

impl Bands {
    /// From the widths of the first two outcomes.
    pub(crate) fn new(first: f64, second: f64) -> Self {
        Self([Chance::percent(first), Chance::percent(first + second)])
    }

    fn read(reader: &Reader, table: &str, first: &str, second: &str) -> Result<Self> {
        widths(reader, table, first, second).map(|[first, second, _]| Self::new(first, second))
    }

    /// 0, 1 or 2.
    #[inline(always)]
    pub(crate) fn outcome(self, draw: u32) -> usize {
        usize::from(!self.0[0].covers(draw)) + usize::from(!self.0[1].covers(draw))
    }
}

/// The hits at which `men` break.
#[inline(always)]
pub(crate) fn breaking_point(men: u32, percent: f64) -> u32 {
    (f64::from(men) * percent / 100.0).ceil() as u32
}

/// Two percentages, and what they leave of 100.
fn widths(reader: &Reader, table: &str, first: &str, second: &str) -> Result<[f64; 3]> {
    let [first, second] = [first, second].map(|name| format!("{table}.{name}"));
    let (one, two) = (reader.at(&first).percent(0.0..=100.0)?, reader.at(&second).percent(0.0..=100.0)?);
    if one + two > 100.0 + 1e-9 {
        let message = format!("`{first}` ({one}%) and `{second}` ({two}%) come to more than 100%");
        let help = "they are bands of one roll, and the last band is what they leave: lower one";
        return Err(reader.at(if one > two { first } else { second }).problem(message).help(help));
    }
    Ok([one, two, (100.0 - one - two).max(0.0)])
}

impl Combat {
    pub(super) fn read(reader: &Reader) -> Result<Self> {
        let lethality = reader.at("combat.lethality").percent(0.0..=2000.0)? / 100.0;
        let percent = |key: &str| reader.at(key).percent(0.0..=100.0);
        let chance = |key: &str| reader.at(key).chance();
        let hits = |key: &str| percent(key).map(|percent| Binomial::new(percent / 100.0 * lethality, 64));
        let men = |key: &str, least: f64| reader.at(key).roll(least..=MOST_ENEMY, Form::Whole);
        let firefight = Firefight::read(reader, lethality)?;
        let mix = widths(reader, "guerrillas", "green", "normal")?;
        Ok(Self {
            suicide_roll: count(reader, "wounds.suicide_roll", 0, 6)?,
            bullets: Bands::read(reader, "wounds.bullets", "killed", "stretcher")?,
            fragments: Bands::read(reader, "wounds.fragments", "killed", "stretcher")?,
            air: Air {
                unseen: [chance("air.unseen_open")?, chance("air.unseen_cover")?],
                hits: [hits("air.hit_open")?, hits("air.hit_cover")?],
            },
            artillery: Artillery {
                hits: hits("artillery.hit")?,
                hits_exhausted: hits("artillery.hit_exhausted")?,
                exhausted: energy::read(reader.at("artillery.exhausted"), 0.0, 100.0)?,
            },
            armour: Armour {
                vehicles: count(reader, "armour.vehicles", 1, 4)?,
                timing: Bands::read(reader, "armour", "ahead", "crossing")?,
                sees_us: chance("armour.sees_us")?,
                support: Bands::read(reader, "armour", "only_fires", "calls_artillery")?,
                hits_crossing: hits("armour.hit_crossing")?,
                hits_after: hits("armour.hit_after")?,
                grenades: count(reader, "armour.grenades", 0, 63)?,
                knock_out: chance("armour.knock_out")?,
                officer_dies: chance("armour.officer_dies")?,
            },
            lorries: Lorries {
                men: count(reader, "lorries.count", 1, 5)? * count(reader, "lorries.men", 1, 30)?,
                moves: reader.at("lorries.moves").roll(0.0..=100.0, Form::Whole)?,
                ambush_roll: count(reader, "lorries.ambush_roll", 0, 101)?,
                rounds: count(reader, "lorries.rounds", 1, 100)?,
            },
            posture: Bands::read(reader, "posture", "lying_in_wait", "meeting")?,
            noticed: chance("posture.noticed")?,
            guerrillas: Guerrillas {
                men: men("guerrillas.men", 1.0)?,
                grade: mix.iter().zip(firefight.grades).map(|(percent, grade)| percent * grade / 100.0).sum(),
                break_at: percent("guerrillas.break_at")?,
                talk: percent("guerrillas.talk")?,
                talk_bonus: percent("guerrillas.talk_bonus")?,
            },
            patrols: Patrols {
                men: men("patrols.men", 1.0)?,
                men_per_bren: count(reader, "patrols.men_per_bren", 4, 200)?,
                veterans: men("patrols.veterans", 0.0)?,
                green: men("patrols.green", 0.0)?,
                break_at: percent("patrols.break_at")?,
                calls_artillery: chance("patrols.calls_artillery")?,
                calls_air: chance("patrols.calls_air")?,
            },
            firefight,
        })
    }
}

impl Firefight {
    fn read(reader: &Reader, lethality: f64) -> Result<Self> {
        let percent = |name: &str| reader.at(format!("combat.{name}")).percent(0.0..=100.0);
        let grade = |name: &str| reader.at(format!("combat.grade.{name}")).number(0.0..=10.0);
        let shots = |weapon: &str| count(reader, &format!("combat.{weapon}_shots"), 0, MOST_EXTRA_SHOTS);
        let open = percent("hit")? / 100.0 * lethality;
        let aim = [open, open * percent("against_cover")? / 100.0];
        let (ours, lmg_shots, launcher_shots) = (grade("ours")?, shots("lmg")?, shots("launcher")?);
        let (break_at, wounded_per_shot) =
            (percent("break_at")?, count(reader, "combat.wounded_per_shot", 1, 64)?);
        Ok(Self {
            rounds: count(reader, "combat.rounds", 1, 100)?,
            aim,
            our_hits: aim.map(|aim| Binomial::new(aim * ours, (64 + lmg_shots + launcher_shots) as usize)),
            we_break: std::array::from_fn(|people| breaking_point(people as u32, break_at)),
            wounded_shots: std::array::from_fn(|people| people as u32 / wounded_per_shot),
            lmg_shots,
            launcher_shots,
            bren_shots: shots("bren")?,
            grades: [grade("green")?, grade("normal")?, grade("veteran")?],
        })
    }
}
