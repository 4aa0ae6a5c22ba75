//! The numbers of every kind of attack, with `combat.lethality` already applied.

use super::shooting::{ROLL_EACH_SHOT, Shooting};
use super::{Rules, count, men};
use crate::energy::{self, Energy};
use engine::Result;
use engine::dice::{Binomial, Chance};
use engine::expr::Amount;
use engine::house::SectionReader;
use engine::params::{Form, Reader};
use std::sync::Arc;

/// With the limits on Brens, this keeps a volley within what [`Binomial::once`] can draw.
pub(super) const MOST_ENEMY: f64 = 150.0;
const MOST_EXTRA_SHOTS: u32 = 20;
pub(crate) const LETHALITY: &str = "combat.lethality";

#[derive(Clone)]
pub(crate) struct Combat {
    pub(crate) suicide_roll: u32,
    pub(crate) bullets: Bands,
    pub(crate) fragments: Bands,
    pub(crate) air: Arc<Air>,
    pub(crate) artillery: Arc<Artillery>,
    pub(crate) armour: Arc<Armour>,
    pub(crate) lorries: Arc<Lorries>,
    /// Lying in wait, a meeting, or ambushed.
    pub(crate) posture: Bands,
    pub(crate) noticed: Chance,
    pub(crate) guerrillas: Arc<Guerrillas>,
    pub(crate) patrols: Arc<Patrols>,
    pub(crate) firefight: Arc<Firefight>,
}

/// A d100 roll with three outcomes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands(pub(crate) [Chance; 2]);

checked! {
    fn read(reader: &Reader);

    /// Pairs are for the open, then for cover.
    struct Air {
        unseen: [Chance; 2] = [reader.at("air.unseen_open").chance()?, reader.at("air.unseen_cover").chance()?],
        hits: [Binomial; 2] = [read_hits(reader, "air.hit_open")?, read_hits(reader, "air.hit_cover")?],
    }

    struct Artillery {
        hits: Binomial = read_hits(reader, "artillery.hit")?,
        hits_exhausted: Binomial = read_hits(reader, "artillery.hit_exhausted")?,
        exhausted: Energy = energy::read(reader.at("artillery.exhausted"), 0.0, 100.0)?,
    }

    struct Armour {
        vehicles: u32 = count(reader, "armour.vehicles", 1, 4)?,
        /// Ahead, as we cross, or after.
        timing: Bands = Bands::read(reader, "armour", "ahead", "crossing")?,
        sees_us: Chance = reader.at("armour.sees_us").chance()?,
        /// Nothing more, artillery, or lorries.
        support: Bands = Bands::read(reader, "armour", "only_fires", "calls_artillery")?,
        hits_crossing: Binomial = read_hits(reader, "armour.hit_crossing")?,
        hits_after: Binomial = read_hits(reader, "armour.hit_after")?,
        grenades: u32 = count(reader, "armour.grenades", 0, 63)?,
        knock_out: Chance = reader.at("armour.knock_out").chance()?,
        officer_dies: Chance = reader.at("armour.officer_dies").chance()?,
    }

    struct Lorries {
        men: u32 = count(reader, "lorries.count", 1, 5)? * count(reader, "lorries.men", 1, 30)?,
        moves: Amount = reader.at("lorries.moves").roll(0.0..=100.0, Form::Whole)?,
        ambush_roll: u32 = count(reader, "lorries.ambush_roll", 0, 101)?,
        rounds: u32 = count(reader, "lorries.rounds", 1, 100)?,
    }

    struct Patrols {
        men: Amount = reader.at("patrols.men").roll(1.0..=MOST_ENEMY, Form::Whole)?,
        men_per_bren: u32 = count(reader, "patrols.men_per_bren", 4, 200)?,
        veterans: Amount = reader.at("patrols.veterans").roll(0.0..=MOST_ENEMY, Form::Whole)?,
        green: Amount = reader.at("patrols.green").roll(0.0..=MOST_ENEMY, Form::Whole)?,
        break_at: f64 = reader.at("patrols.break_at").proportion(0.0..=100.0)?,
        calls_artillery: Chance = reader.at("patrols.calls_artillery").chance()?,
        calls_air: Chance = reader.at("patrols.calls_air").chance()?,
    }
}

pub(crate) struct Guerrillas {
    pub(crate) men: Amount,
    pub(crate) grade: f64,
    pub(crate) break_at: f64,
    /// The chance that they talk, by how many more fit people we have.
    pub(crate) talks: [Chance; 65],
}

pub(crate) struct Firefight {
    pub(crate) rounds: u32,
    /// A normal man's chance, from 0 to 1, against the open and against cover.
    pub(crate) aim: [f64; 2],
    pub(crate) shooting: Shooting,
    pub(crate) our_grade: f64,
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
    pub(crate) const OUTCOMES: usize = 3;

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
    let one = reader.at(&first).percent(0.0..=100.0)?;
    let two = reader.at(&second).percent(0.0..=100.0)?;
    if one + two > 100.0 + 1e-9 {
        let message = format!("`{first}` ({one}%) and `{second}` ({two}%) come to more than 100%");
        let help = "they are bands of one roll, and the last band is what they leave: lower one";
        return Err(reader
            .at(if one > two { first } else { second })
            .problem(message)
            .help(help));
    }
    Ok([one, two, (100.0 - one - two).max(0.0)])
}

fn lethality(reader: &Reader) -> Result<f64> {
    Ok(reader.at(LETHALITY).percent(0.0..=2000.0)? / 100.0)
}

/// For a normal man's `chance` of hitting a target in the open.
fn shooting(reader: &Reader, chance: f64) -> Result<Shooting> {
    let ruling = reader.at(ROLL_EACH_SHOT);
    let shooting = if ruling.switch()? {
        Shooting::EachShot
    } else {
        Shooting::ByFives
    };
    if chance > shooting.most_chance() + 1e-9 {
        let percent = (chance * 1e4).round() / 100.0;
        let message = format!("a d20 for five shots cannot give a shot's chance of {percent}%");
        let help =
            "keep `combat.hit` times `combat.lethality` to 20% or less, or roll for each shot";
        return Err(ruling.problem(message).help(help));
    }
    Ok(shooting)
}

/// The men and their officer.
fn people(reader: &Reader) -> Result<u32> {
    Ok(men(reader)? + 1)
}

fn read_hits(reader: &Reader, key: &str) -> Result<Binomial> {
    Ok(Binomial::new(
        reader.at(key).percent(0.0..=100.0)? / 100.0 * lethality(reader)?,
        people(reader)? as usize,
    ))
}

fn suicide_roll(reader: &Reader) -> Result<u32> {
    count(reader, "wounds.suicide_roll", 0, 6)
}

fn bullets(reader: &Reader) -> Result<Bands> {
    Bands::read(reader, "wounds.bullets", "killed", "stretcher")
}

fn fragments(reader: &Reader) -> Result<Bands> {
    Bands::read(reader, "wounds.fragments", "killed", "stretcher")
}

fn posture(reader: &Reader) -> Result<Bands> {
    Bands::read(reader, "posture", "lying_in_wait", "meeting")
}

fn noticed(reader: &Reader) -> Result<Chance> {
    reader.at("posture.noticed").chance()
}

fn grade(reader: &Reader, name: &str) -> Result<f64> {
    reader.at(format!("combat.grade.{name}")).number(0.0..=10.0)
}

/// Green, normal and veteran.
fn grades(reader: &Reader) -> Result<[f64; 3]> {
    Ok([
        grade(reader, "green")?,
        grade(reader, "normal")?,
        grade(reader, "veteran")?,
    ])
}

/// The mean of the grades, by the share of the band that has each.
fn guerrillas_grade(reader: &Reader) -> Result<f64> {
    let mix = widths(reader, "guerrillas", "green", "normal")?;
    let parts = mix.iter().zip(grades(reader)?);
    Ok(parts.map(|(percent, grade)| percent * grade / 100.0).sum())
}

impl Combat {
    pub(super) fn read(reader: &Reader) -> Result<Self> {
        let firefight = Firefight::read(reader)?.into();
        let guerrillas_grade = guerrillas_grade(reader)?;
        Ok(Self {
            suicide_roll: suicide_roll(reader)?,
            bullets: bullets(reader)?,
            fragments: fragments(reader)?,
            air: Air::read(reader)?.into(),
            artillery: Artillery::read(reader)?.into(),
            armour: Armour::read(reader)?.into(),
            lorries: Lorries::read(reader)?.into(),
            posture: posture(reader)?,
            noticed: noticed(reader)?,
            guerrillas: Guerrillas::read(reader, guerrillas_grade)?.into(),
            patrols: Patrols::read(reader)?.into(),
            firefight,
        })
    }

    /// Each kind of firer, with its grade.
    pub(crate) fn firers(&self) -> [(&'static str, f64); 5] {
        let [green, normal, veteran] = self.firefight.grades;
        [
            ("the platoon", self.firefight.our_grade),
            ("guerrillas", self.guerrillas.grade),
            ("green troops", green),
            ("normal troops", normal),
            ("veterans", veteran),
        ]
    }

    pub(super) fn add_sections(sections: &mut SectionReader<Rules>) -> Result<()> {
        let guerrillas = |reader: &Reader| Guerrillas::read(reader, guerrillas_grade(reader)?);
        sections.add(&["combat", ROLL_EACH_SHOT], shared(Firefight::read), |it| {
            &mut it.combat.firefight
        })?;
        sections.add(&["wounds.suicide_roll"], suicide_roll, |it| {
            &mut it.combat.suicide_roll
        })?;
        sections.add(&["wounds.bullets"], bullets, |it| &mut it.combat.bullets)?;
        sections.add(&["wounds.fragments"], fragments, |it| {
            &mut it.combat.fragments
        })?;
        sections.add(&["air", LETHALITY], shared(Air::read), |it| {
            &mut it.combat.air
        })?;
        sections.add(&["artillery", LETHALITY], shared(Artillery::read), |it| {
            &mut it.combat.artillery
        })?;
        sections.add(&["armour", LETHALITY], shared(Armour::read), |it| {
            &mut it.combat.armour
        })?;
        sections.add(&["lorries"], shared(Lorries::read), |it| {
            &mut it.combat.lorries
        })?;
        sections.add(&["posture"], posture, |it| &mut it.combat.posture)?;
        sections.add(&["posture.noticed"], noticed, |it| &mut it.combat.noticed)?;
        sections.add(&["guerrillas", "combat.grade"], shared(guerrillas), |it| {
            &mut it.combat.guerrillas
        })?;
        sections.add(&["patrols"], shared(Patrols::read), |it| {
            &mut it.combat.patrols
        })
    }
}

fn shared<T>(read: impl Fn(&Reader) -> Result<T>) -> impl Fn(&Reader) -> Result<Arc<T>> {
    move |reader| read(reader).map(Arc::new)
}

impl Guerrillas {
    fn read(reader: &Reader, grade: f64) -> Result<Self> {
        let men = reader
            .at("guerrillas.men")
            .roll(1.0..=MOST_ENEMY, Form::Whole)?;
        let break_at = reader.at("guerrillas.break_at").proportion(0.0..=100.0)?;
        let talk = reader.at("guerrillas.talk").percent(0.0..=100.0)?;
        let bonus = reader.at("guerrillas.talk_bonus").proportion(0.0..=100.0)?;
        Ok(Self {
            men,
            grade,
            break_at,
            talks: std::array::from_fn(|more| Chance::percent(talk + bonus * more as f64)),
        })
    }
}

impl Firefight {
    /// The grade of a patrol with so many green, normal and veteran `men`.
    #[inline(always)]
    pub(crate) fn grade_of(&self, men: [u32; 3]) -> f64 {
        let [green, normal, veterans] = men;
        let [poor, fair, good] = self.grades;
        match self.shooting {
            Shooting::EachShot => {
                let total =
                    poor * f64::from(green) + fair * f64::from(normal) + good * f64::from(veterans);
                total / f64::from(green + normal + veterans)
            }
            Shooting::ByFives if green > normal + veterans => poor,
            Shooting::ByFives if veterans > green + normal => good,
            Shooting::ByFives => fair,
        }
    }

    fn read(reader: &Reader) -> Result<Self> {
        let lethality = lethality(reader)?;
        let percent = |name: &str| reader.at(format!("combat.{name}")).proportion(0.0..=100.0);
        let shots = |weapon: &str| {
            count(
                reader,
                &format!("combat.{weapon}_shots"),
                0,
                MOST_EXTRA_SHOTS,
            )
        };
        let open = reader.at("combat.hit").percent(0.0..=100.0)? / 100.0 * lethality;
        let aim = [open, open * percent("against_cover")? / 100.0];
        let shooting = shooting(reader, open)?;
        let ours = grade(reader, "ours")?;
        let lmg_shots = shots("lmg")?;
        let launcher_shots = shots("launcher")?;
        let most_shots = people(reader)? + lmg_shots + launcher_shots;
        let break_at = percent("break_at")?;
        let wounded_per_shot = count(reader, "combat.wounded_per_shot", 1, 64)?;
        Ok(Self {
            rounds: count(reader, "combat.rounds", 1, 100)?,
            aim,
            shooting,
            our_grade: ours,
            our_hits: aim
                .map(|aim| Binomial::new(shooting.chance(aim * ours), most_shots as usize)),
            we_break: std::array::from_fn(|people| breaking_point(people as u32, break_at)),
            wounded_shots: std::array::from_fn(|people| people as u32 / wounded_per_shot),
            lmg_shots,
            launcher_shots,
            bren_shots: shots("bren")?,
            grades: grades(reader)?,
        })
    }
}
