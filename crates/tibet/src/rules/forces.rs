//! What the scenario gives each side, before its commander has attached or placed anything.

use super::charts::{Cause, Charts, Troops};
use super::ground::{Going, Ground};
use super::kinds::{Kind, Role};
use super::{MOST_UNITS_A_SIDE, Moving, Side};
use crate::geometry::Point;
use engine::params::Reader;
use engine::{Problem, Result, suggest};
use std::sync::Arc;

const MOST_COMMANDERS: usize = 8;
pub(crate) const MOST_LAMAS: usize = 3;

/// One side's forces. Each unit, jingal and garrison is a row of the rulebook's kinds.
#[derive(Clone)]
pub(crate) struct Forces {
    /// Those that stand alone whatever the commander decides.
    pub(crate) units: Vec<usize>,
    /// How many of those can take a jingal.
    pub(crate) bearers: usize,
    pub(crate) jingals: Vec<usize>,
    pub(crate) commanders: Vec<usize>,
    pub(crate) sangars: Vec<Point>,
    /// The extra men that a sangar gets if it has no jingal.
    pub(crate) garrison: Option<usize>,
    /// Whether its zone has a building where its jingals might stand alone.
    pub(crate) has_buildings: bool,
    /// The most that it can begin with, however it sets up.
    pub(crate) most_figures: usize,
}

impl Forces {
    pub(super) fn read(
        reader: &Reader,
        side: Side,
        kinds: &[Kind],
        ground: &Ground,
    ) -> Result<Self> {
        let listed = listed(reader, side, kinds)?;
        let those = |wanted: &dyn Fn(Role) -> bool| -> Vec<usize> {
            let rows = listed.iter().copied();
            rows.filter(|&row| wanted(kinds[row].role)).collect()
        };
        if those(&Role::is_foot_or_horse).is_empty() {
            let problem = Self::problem(reader, side, "no infantry or horse");
            return Err(problem.help("give it at least one such unit under [forces]"));
        }
        let commanders = those(&|role| role == Role::Commanders);
        if commanders.len() > MOST_COMMANDERS {
            let count = commanders.len();
            let has = format!("{count} commanders, and the limit is {MOST_COMMANDERS}");
            return Err(Self::problem(reader, side, &has).help("field fewer"));
        }
        let figures = |row: usize| kinds[row].figures.total() as usize;
        let mut forces = Self {
            units: those(&|role| !matches!(role, Role::Jingals | Role::Commanders)),
            bearers: those(&Role::can_bear_a_jingal).len(),
            jingals: those(&|role| role == Role::Jingals),
            most_figures: listed.iter().copied().map(figures).sum::<usize>() + commanders.len(),
            commanders,
            sangars: Vec::new(),
            garrison: None,
            has_buildings: false,
        };
        if side == Side::Tibetan {
            let areas = || ground.areas.iter();
            let sangars = areas().filter(|area| area.going == Going::SANGAR);
            forces.sangars = sangars.map(|area| area.body.at).collect();
            forces.garrison = garrison(reader, kinds)?;
            let mut buildings = areas().filter(|area| area.going.is(Going::BUILDING));
            forces.has_buildings =
                buildings.any(|it| it.body.at.y - it.body.half.y <= ground.setup);
            forces.most_figures += forces.sangars.len() * forces.garrison.map_or(0, figures);
            forces.most_figures += MOST_LAMAS;
        }
        Ok(forces)
    }

    /// An error that begins "the Tibetan side has".
    pub(crate) fn problem(reader: &Reader, side: Side, has: &str) -> Problem {
        let field = reader.at(format!("forces.{}", side.key()));
        field.problem(format!("the {} side has {has}", side.name()))
    }

    /// The most units that it can have, however it sets up.
    pub(super) fn most_units(&self) -> usize {
        let in_buildings = if self.has_buildings {
            self.jingals.len()
        } else {
            0
        };
        (self.units.len() + self.sangars.len() + in_buildings).min(MOST_UNITS_A_SIDE)
    }

    /// Every sort of unit that it can have, once each.
    pub(super) fn sorts(&self, side: Side, kinds: &[Kind]) -> Vec<Sort> {
        let mut sorts = Vec::new();
        let mut add = |sort| {
            if !sorts.contains(&sort) {
                sorts.push(sort);
            }
        };
        for &kind in &self.units {
            let plain = Sort::new(side, kind, kinds[kind].role);
            add(plain);
            for &jingal in &self.jingals {
                let jingal = Some(jingal);
                add(Sort { jingal, ..plain });
            }
        }
        for &kind in &self.jingals {
            add(Sort::new(side, kind, Role::Jingals));
        }
        for &kind in self.jingals.iter().chain(&self.garrison) {
            add(Sort::new(side, kind, Role::Sangars));
        }
        sorts
    }
}

/// The kind of each unit, gun and commander that `side` has.
fn listed(reader: &Reader, side: Side, kinds: &[Kind]) -> Result<Vec<usize>> {
    let table = format!("forces.{}", side.key());
    let mut listed = Vec::new();
    for key in reader.names(&table) {
        let field = reader.at(format!("{table}.{key}"));
        let Some(row) = kinds.iter().position(|kind| kind.key == key) else {
            let problem = field.problem(format!("there is no kind of unit called `{key}`"));
            return Err(problem.help(suggest(&key, kinds.iter().map(|kind| &kind.key))));
        };
        let about = format!("{}: number on the {} side", kinds[row].name, side.name());
        let count = field.about(about).whole(0..=MOST_UNITS_A_SIDE as i64)?;
        listed.extend(std::iter::repeat_n(row, count as usize));
    }
    Ok(listed)
}

fn garrison(reader: &Reader, kinds: &[Kind]) -> Result<Option<usize>> {
    let rows = (0..kinds.len()).filter(|&row| kinds[row].role == Role::Sangars);
    let mut choices: Vec<_> = rows.map(|row| (&*kinds[row].key, Some(row))).collect();
    choices.push(("none", None));
    reader.at("forces.sangar").name(&choices)
}

/// All that decides which [`Profile`] a unit has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sort {
    side: Side,
    kind: usize,
    is_garrison: bool,
    /// The kind of jingal that is attached to it.
    pub(super) jingal: Option<usize>,
}

impl Sort {
    /// `role` is the one that it takes orders by, so a jingal in a sangar has [`Role::Sangars`].
    pub(super) fn new(side: Side, kind: usize, role: Role) -> Self {
        Self {
            side,
            kind,
            is_garrison: role == Role::Sangars,
            jingal: None,
        }
    }
}

/// A unit's places in [`Profile::arms`].
pub(crate) const MAIN_ARM: usize = 0;
pub(crate) const SIDEARM: usize = 1;
pub(crate) const ATTACHED_GUN: usize = 2;

/// What the rules say of one sort of unit.
pub(crate) struct Profile {
    pub(super) sort: Sort,
    pub(crate) side: Side,
    pub(crate) role: Role,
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
}

impl Profile {
    /// The tables that one is worked out from, of those that a modifier can change.
    pub(super) const SOURCES: [&str; 3] = ["weapons", "troops", "moving"];

    pub(super) fn new(sort: Sort, kinds: &[Kind], charts: &Charts, moving: &Moving) -> Arc<Self> {
        let kind = &kinds[sort.kind];
        let troops = charts.troops[kind.troops].clone();
        let gun = sort.jingal.and_then(|jingal| kinds[jingal].weapon);
        let reach = |arm: Option<usize>| arm.map_or(0.0, |row| charts.weapons[row].longest_range());
        let range = reach(kind.weapon).max(reach(gun));
        let move_dice = match kind.role {
            Role::Horse => [moving.horse; 2],
            _ => troops.move_dice,
        };
        let [close, open] = move_dice;
        let charge_reach = if kind.role.is_gun() {
            -1.0
        } else {
            (6 * (close.max(open) + moving.charge)) as f32
        };
        let firepower = kind.weapon.map_or(0.0, |row| {
            let weapon = &charts.weapons[row];
            let [_, open_order, ..] = weapon.hits_on[0];
            let rate = match weapon.cause {
                Cause::Musket => 0.5,
                _ => 1.0,
            };
            rate * (weapon.dice * open_order) as f32 / 20.0
        });
        Arc::new(Self {
            sort,
            side: sort.side,
            role: kind.role,
            troops_row: kind.troops,
            arms: [kind.weapon, troops.sidearm, gun],
            range,
            longest_shot: range.max(reach(troops.sidearm)),
            firepower,
            move_dice,
            charge_reach,
            troops,
        })
    }

    /// Whether it is served by a crew and stands alone.
    pub(crate) fn is_gun(&self) -> bool {
        self.role.is_gun()
    }

    pub(crate) fn is_garrison(&self) -> bool {
        self.sort.is_garrison
    }

    pub(crate) fn is_foot_or_horse(&self) -> bool {
        self.role.is_foot_or_horse()
    }

    pub(crate) fn is_armed(&self) -> bool {
        self.arms != [None; 3]
    }
}
