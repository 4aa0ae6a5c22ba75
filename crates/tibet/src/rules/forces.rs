//! From a count of each kind to the units on the table, with their guns and commanders attached.

use super::charts::{Cause, Charts, Troops};
use super::ground::{Going, Ground};
use super::kinds::{Kind, Label, Role};
use super::plan::{Orders, Plan, When};
use super::reading::whole;
use super::{MOST_UNITS_A_SIDE, Moving, Side};
use crate::figures::{Figures, Rank};
use crate::geometry::{Body, Point};
use engine::expr::Condition;
use engine::params::Reader;
use engine::{Result, suggest};

const MOST_COMMANDERS: usize = 8;

/// What never changes about a unit.
pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) side: Side,
    pub(crate) role: Role,
    pub(crate) label: Label,
    /// Names its dice, so that adding a unit of another kind leaves its rolls alone.
    pub(crate) dice_key: u32,
    pub(crate) troops: Troops,
    pub(crate) troops_row: usize,
    /// Rows of the firing chart: the men's weapon, the officers', and an attached gun.
    pub(crate) arms: [Option<usize>; 3],
    /// The longest range of the men's weapon or the gun; 0 for swords.
    pub(crate) range: f32,
    /// The same with sidearms.
    pub(crate) longest_shot: f32,
    /// The hits that each of its men may expect in a turn on open order.
    pub(crate) firepower: f32,
    /// In close order and in open, unless it is a gun.
    pub(crate) move_dice: [u32; 2],
    /// The furthest that the best of dice could take it in a charge; less than any range for a gun.
    pub(crate) charge_reach: f32,
    pub(crate) figures: Figures,
    pub(crate) orders: Orders,
    pub(crate) start: Body,
    /// It is out of the battle until an arrival brings it.
    pub(crate) late: bool,
}

impl Profile {
    /// Whether it is served by a crew and stands alone.
    pub(crate) fn is_gun(&self) -> bool {
        matches!(self.role, Role::Guns | Role::Jingals)
    }

    /// The British march on in open order if they ever use it; Tibetans set up in it if they always do.
    pub(crate) fn starts_open(&self) -> bool {
        let open = |when: &Condition| self.side == Side::British || when.constant() == Some(true);
        !self.is_gun() && self.orders.when(When::OpenOrder).is_some_and(open)
    }

    pub(crate) fn is_garrison(&self) -> bool {
        self.label.role.0 == Role::Sangars
    }
}

/// The kind of each unit, gun and commander that `side` has.
pub(super) fn listed(reader: &Reader, side: Side, kinds: &[Kind]) -> Result<Vec<usize>> {
    let (table, mut listed) = (format!("forces.{}", side.key()), Vec::new());
    for key in reader.names(&table) {
        let field = reader.at(format!("{table}.{key}"));
        let kind = kinds
            .iter()
            .position(|kind| kind.key == key)
            .ok_or_else(|| {
                let help = suggest(&key, kinds.iter().map(|kind| &kind.key));
                field
                    .problem(format!("there is no kind of unit called `{key}`"))
                    .help(help)
            })?;
        let count = field.about(format!(
            "{}: number on the {} side",
            kinds[kind].name,
            side.name()
        ));
        listed.extend(std::iter::repeat_n(
            kind,
            count.whole(0..=MOST_UNITS_A_SIDE as i64)? as usize,
        ));
    }
    Ok(listed)
}

/// The units that lamas, jingals or commanders join, in order.
pub(super) fn hosts(plan: &Plan, guests: &str, army: &[Profile]) -> Result<Vec<usize>> {
    let fit = |unit: &Profile| {
        !unit.is_gun() && !unit.is_garrison() && (guests, unit.role) != ("jingals", Role::Horse)
    };
    let hosts = army.iter().enumerate().filter(|(_, unit)| fit(unit));
    plan.hosts(
        guests,
        &hosts
            .map(|(nth, unit)| (nth, &unit.label))
            .collect::<Vec<_>>(),
    )
}

struct Muster<'m> {
    kinds: &'m [Kind],
    plan: &'m Plan<'m>,
    charts: &'m Charts,
    army: Vec<Profile>,
    forgone: usize,
}

/// The side's units, and the extra men that it forgoes by putting jingals in the sangars.
pub(super) fn muster(
    reader: &Reader,
    listed: &[usize],
    kinds: &[Kind],
    plan: &Plan,
    ground: &Ground,
    charts: &Charts,
) -> Result<(Vec<Profile>, usize)> {
    let of = |role| {
        listed
            .iter()
            .copied()
            .filter(move |&kind| kinds[kind].role == role)
    };
    let refuse = |cause: String, fix: &str| {
        let cause = format!("the {} side has {cause}", plan.side.name());
        Err(reader
            .at(format!("forces.{}", plan.side.key()))
            .problem(cause)
            .help(fix))
    };
    let mut muster = Muster {
        kinds,
        plan,
        charts,
        army: Vec::new(),
        forgone: 0,
    };
    for &kind in listed
        .iter()
        .filter(|&&kind| !matches!(kinds[kind].role, Role::Jingals | Role::Commanders))
    {
        muster.enlist(kind, kinds[kind].role, None)?;
    }
    if muster
        .army
        .iter()
        .all(|unit| unit.is_gun() || unit.is_garrison())
    {
        return refuse(
            "no infantry or horse".to_owned(),
            "give it at least one such unit under [forces]",
        );
    }

    let mut jingals: Vec<usize> = of(Role::Jingals).collect();
    let building = |nth: usize, kind: usize| {
        let label = Label {
            kind: (kinds[kind].key.clone(), nth + 1),
            role: (Role::Jingals, nth + 1),
        };
        plan.own_start(&label)
            .filter(|&start| ground.going(start, false).is(Going::BUILDING))
    };
    if plan.side == Side::Tibetan {
        let unhoused = jingals
            .iter()
            .enumerate()
            .filter(|&(nth, &kind)| building(nth, kind).is_none())
            .count();
        let spare = unhoused.saturating_sub(hosts(plan, "jingals", &muster.army)?.len());
        muster.garrison(reader, ground, &mut jingals, spare as u32)?;
    }
    let mut carried = Vec::new();
    for (nth, kind) in jingals.into_iter().enumerate() {
        match building(nth, kind) {
            Some(start) => muster.enlist(kind, Role::Jingals, Some(start))?,
            None => carried.push(kind),
        }
    }
    let mut army = muster.army;
    if army.len() > MOST_UNITS_A_SIDE {
        return refuse(
            format!("{} units, and the limit is {MOST_UNITS_A_SIDE}", army.len()),
            "field fewer",
        );
    }

    let bearers = hosts(plan, "jingals", &army)?;
    if carried.len() > bearers.len() {
        let cause = format!(
            "{} jingals to attach and only {} units to take them",
            carried.len(),
            bearers.len()
        );
        return refuse(cause, "each needs its own unit, a sangar or a building");
    }
    for (kind, host) in carried.into_iter().map(|kind| &kinds[kind]).zip(bearers) {
        army[host].arms[2] = kind.weapon;
        army[host].figures[Rank::Crew] = kind.figures();
    }
    let commanders = of(Role::Commanders).count();
    if commanders > MOST_COMMANDERS {
        return refuse(
            format!("{commanders} commanders, and the limit is {MOST_COMMANDERS}"),
            "field fewer",
        );
    }
    if commanders == 0 {
        reader
            .at(format!("{}.attach.commanders", plan.side.key()))
            .has_no_effect("this side has no commanders");
    }
    for host in hosts(plan, "commanders", &army)?
        .into_iter()
        .cycle()
        .take(commanders)
    {
        army[host].figures[Rank::Commander] += 1;
    }
    Ok((army, muster.forgone))
}

impl Muster<'_> {
    /// Adds a unit that takes the orders of `role`, at `place` if that is not the plan's to choose.
    fn enlist(&mut self, row: usize, role: Role, place: Option<Point>) -> Result<()> {
        let kind = &self.kinds[row];
        let of_kind = self
            .army
            .iter()
            .filter(|unit| unit.label.kind.0 == kind.key)
            .count()
            + 1;
        let of_role = self
            .army
            .iter()
            .filter(|unit| unit.label.role.0 == role)
            .count()
            + 1;
        let label = Label {
            kind: (kind.key.clone(), of_kind),
            role: (role, of_role),
        };
        let troops = self.charts.troops[kind.troops].clone();
        let mut figures = Figures::default();
        (
            figures[Rank::Man],
            figures[Rank::Leader],
            figures[Rank::Officer],
        ) = (kind.men, kind.leaders, kind.officers);
        self.army.push(Profile {
            name: kind.name.clone(),
            side: self.plan.side,
            role: kind.role,
            dice_key: (row << 6 | of_kind << 1 | self.plan.side as usize) as u32,
            arms: [kind.weapon, troops.sidearm, None],
            troops,
            troops_row: kind.troops,
            range: 0.0,
            longest_shot: 0.0,
            firepower: 0.0,
            move_dice: [0; 2],
            charge_reach: 0.0,
            figures,
            orders: self.plan.orders(&label, place)?,
            label,
            start: Body::default(),
            late: false,
        });
        Ok(())
    }

    /// Each sangar takes a jingal if the plan says so or there is one `spare`, and otherwise gets extra men.
    fn garrison(
        &mut self,
        reader: &Reader,
        ground: &Ground,
        jingals: &mut Vec<usize>,
        spare: u32,
    ) -> Result<()> {
        const KNOB: &str = "tibetan.knobs.sangar_jingals";
        let sangars: Vec<_> = ground
            .areas
            .iter()
            .filter(|area| area.going == Going::SANGAR)
            .collect();
        // A plan for two sangars still plays when one is taken away.
        let most = sangars.len().max(2) as u32;
        let wanted = if reader.has(KNOB) {
            whole(reader, KNOB, 0, most)?
        } else {
            0
        };
        let garrisons = self
            .kinds
            .iter()
            .enumerate()
            .filter(|(_, kind)| kind.role == Role::Sangars);
        let choices: Vec<_> = garrisons
            .map(|(row, kind)| (&*kind.key, Some(row)))
            .chain([("none", None)])
            .collect();
        let extra = reader.at("forces.sangar").name(&choices)?;
        for (sangar, nth) in sangars.into_iter().zip(0..) {
            let jingal = if nth < wanted.max(spare) {
                jingals.pop()
            } else {
                None
            };
            self.forgone += jingal
                .and(extra)
                .map_or(0, |row| self.kinds[row].figures().into());
            if let Some(kind) = jingal.or(extra) {
                self.enlist(kind, Role::Sangars, Some(sangar.body.at))?;
            }
        }
        Ok(())
    }
}

/// Numbers the units that share a name, and works out how far each can shoot and charge.
pub(super) fn finish(army: &mut [Profile], charts: &Charts, moving: &Moving) {
    let keys: Vec<String> = army.iter().map(|unit| unit.label.kind.0.clone()).collect();
    for unit in army {
        if keys.iter().filter(|key| **key == unit.label.kind.0).count() > 1 {
            unit.name = format!("{} {}", unit.name, unit.label.kind.1);
        }
        let [main, sidearm, gun] = unit
            .arms
            .map(|arm| arm.map_or(0.0, |row| charts.weapons[row].ranges[1]));
        unit.range = main.max(gun);
        unit.move_dice = if unit.role == Role::Horse {
            [moving.horse; 2]
        } else {
            unit.troops.move_dice
        };
        let dice = unit.move_dice[0].max(unit.move_dice[1]) + moving.charge;
        unit.charge_reach = if unit.is_gun() {
            -1.0
        } else {
            (6 * dice) as f32
        };
        unit.longest_shot = unit.range.max(sidearm);
        if let Some(weapon) = unit.arms[0].map(|row| &charts.weapons[row]) {
            let rate = if weapon.cause == Cause::Musket {
                0.5
            } else {
                1.0
            };
            unit.firepower = rate * (weapon.dice * weapon.hits_on[0][1]) as f32 / 20.0;
        }
    }
}
