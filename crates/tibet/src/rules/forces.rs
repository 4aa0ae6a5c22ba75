//! What the scenario gives each side, before its commander has attached or placed anything.

use super::address::{Address, Label, names_in};
use super::brief::Briefs;
use super::charts::{Cause, Charts, Troops};
use super::ground::{self, Ground};
use super::kinds::{Kind, Role};
use super::{MOST_UNITS_A_SIDE, Rules, Side, Sides};
use crate::geometry::Point;
use engine::params::{Reader, Value};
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
    /// The kinds of its units that a lama may join; none if it has no lamas.
    pub(crate) lama_hosts: Vec<usize>,
    /// Those of its units that begin asleep, beside any of a kind that always does.
    sleepers: Vec<Address>,
    /// The most that it can begin with, however it sets up.
    pub(crate) most_figures: usize,
}

/// What a side's forces are read against.
pub(super) struct Battle<'b> {
    pub(super) sides: &'b Sides,
    pub(super) briefs: &'b Briefs,
    pub(super) ground: &'b Ground,
    pub(super) charts: &'b Charts,
    pub(super) kinds: &'b [Kind],
}

impl Battle<'_> {
    /// A sangar belongs to the side in whose zone it lies or, failing that, to the last that sets up.
    fn holder_of(&self, sangar: Point) -> Option<Side> {
        let zone = |side: &Side| self.briefs[*side].zone.as_ref();
        let holds_it = |side: &Side| zone(side).is_some_and(|zone| zone.shape.holds(sangar));
        let last_to_set_up = Side::BOTH.into_iter().rfind(|side| zone(side).is_some());
        Side::BOTH.into_iter().find(holds_it).or(last_to_set_up)
    }
}

impl Forces {
    pub(super) fn read(reader: &Reader, side: Side, battle: &Battle) -> Result<Self> {
        let Battle { sides, kinds, .. } = *battle;
        let listed = listed(reader, sides, side, kinds)?;
        let those = |wanted: &dyn Fn(Role) -> bool| -> Vec<usize> {
            let rows = listed.iter().copied();
            rows.filter(|&row| wanted(kinds[row].role)).collect()
        };
        let foot_and_horse = those(&Role::is_foot_or_horse);
        if foot_and_horse.is_empty() {
            let problem = Self::problem(reader, sides, side, "no infantry or horse");
            let key = &sides[side].key;
            return Err(problem.help(format!(
                "give it at least one such unit under [forces], as in `{key} = {{ rifles = 2 }}`"
            )));
        }
        let commanders = those(&|role| role == Role::Commanders);
        if commanders.len() > MOST_COMMANDERS {
            let count = commanders.len();
            let has = format!("{count} commanders, and the limit is {MOST_COMMANDERS}");
            return Err(Self::problem(reader, sides, side, &has).help("field fewer"));
        }
        let of_kind = |kind| battle.ground.areas.iter().filter(move |it| it.kind == kind);
        let sangars = of_kind(ground::Kind::Sangar).map(|area| area.shape.middle);
        let sangars: Vec<_> = sangars
            .filter(|&at| battle.holder_of(at) == Some(side))
            .collect();
        let zone = battle.briefs[side].zone.as_ref();
        let is_in_zone =
            |area: &ground::Area| zone.is_some_and(|it| it.shape.gap(&area.shape) == 0.0);
        let garrison = garrison(reader, kinds)?;
        let lama_hosts = lama_hosts(reader, side, foot_and_horse, battle)?;
        let figures = |row: usize| kinds[row].figures.total() as usize;
        let most_figures = listed.iter().copied().map(figures).sum::<usize>()
            + commanders.len()
            + sangars.len() * garrison.map_or(0, figures)
            + MOST_LAMAS * usize::from(!lama_hosts.is_empty());
        Ok(Self {
            units: those(&|role| !matches!(role, Role::Jingals | Role::Commanders)),
            bearers: those(&Role::can_bear_a_jingal).len(),
            jingals: those(&|role| role == Role::Jingals),
            has_buildings: of_kind(ground::Kind::Building).any(is_in_zone),
            garrison: garrison.filter(|_| zone.is_some()),
            sleepers: sleepers(reader, side, battle)?,
            most_figures,
            commanders,
            sangars,
            lama_hosts,
        })
    }

    /// An error that begins "the Tibetan side has".
    pub(crate) fn problem(reader: &Reader, sides: &Sides, side: Side, has: &str) -> Problem {
        let field = reader.at(format!("forces.{}", sides[side].key));
        field.problem(format!("the {} side has {has}", sides[side].adjective))
    }

    pub(crate) fn has_lamas(&self) -> bool {
        !self.lama_hosts.is_empty()
    }

    pub(crate) fn begins_asleep(&self, label: Label, kinds: &[Kind]) -> bool {
        let is_named = self.sleepers.iter().any(|address| address.names(label));
        is_named || kinds[usize::from(label.kind)].begins_asleep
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
fn listed(reader: &Reader, sides: &Sides, side: Side, kinds: &[Kind]) -> Result<Vec<usize>> {
    let table = format!("forces.{}", sides[side].key);
    let mut listed = Vec::new();
    for key in reader.names(&table) {
        let field = reader.at(format!("{table}.{key}"));
        let Some(row) = kinds.iter().position(|kind| kind.key == key) else {
            let problem = field.problem(format!("there is no kind of unit called `{key}`"));
            return Err(problem.help(suggest(&key, kinds.iter().map(|kind| &kind.key))));
        };
        let about = format!(
            "{}: number on the {} side",
            kinds[row].name, sides[side].adjective
        );
        let count = field.about(about).whole(0..=MOST_UNITS_A_SIDE as i64)?;
        listed.extend(std::iter::repeat_n(row, count as usize));
    }
    Ok(listed)
}

/// Lamas go with the troops that have them, unless the side says that it has them or has none.
fn lama_hosts(
    reader: &Reader,
    side: Side,
    mut foot_and_horse: Vec<usize>,
    battle: &Battle,
) -> Result<Vec<usize>> {
    let named = &battle.sides[side];
    let field = reader.at(format!("sides.{}.lamas", named.key));
    let said = if reader.has(field.key()) {
        let about = format!("{} side: has lamas", named.adjective);
        Some(field.about(about).switch()?)
    } else {
        reader
            .names("sides")
            .is_empty()
            .then_some(side == Side::Second)
    };
    let by_troops = |kind: usize| battle.charts.troops[battle.kinds[kind].troops].has_lamas;
    foot_and_horse.retain(|&kind| said.unwrap_or(by_troops(kind)));
    Ok(foot_and_horse)
}

/// `asleep` is true of a whole side, or names some of its units.
fn sleepers(reader: &Reader, side: Side, battle: &Battle) -> Result<Vec<Address>> {
    let named = &battle.sides[side];
    let field = reader.at(format!("sides.{}.asleep", named.key));
    if !reader.has(field.key()) {
        return Ok(Vec::new());
    }
    let field = field.about(format!("{} side: begins asleep", named.adjective));
    let names_units = matches!(field.value()?, Value::List(_));
    if !names_units && let Ok(is_asleep) = field.switch() {
        return Ok(Vec::from_iter(is_asleep.then_some(Address::All)));
    }
    let read = |name: &String| Address::read(name, battle.kinds, &["true", "false"], &field);
    names_in(&field)?.iter().map(read).collect()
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
    /// The furthest that it can shoot at a wall; 0 if it cannot.
    pub(crate) battering_range: f32,
    /// The hits that each of its men may expect in a turn on open order.
    pub(crate) firepower: f32,
    /// In close order and in open, unless it is a gun.
    pub(crate) move_dice: [u32; 2],
    /// The furthest that the best of dice could take it in a charge; less than any range for a gun.
    pub(crate) charge_reach: f32,
}

impl Profile {
    /// The tables that one is worked out from, of those that a modifier can change.
    pub(super) const SOURCES: [&str; 4] = ["weapons", "troops", "moving", "table.sight"];

    pub(super) fn new(sort: Sort, kinds: &[Kind], charts: &Charts, rules: &Rules) -> Arc<Self> {
        let moving = &rules.moving;
        let kind = &kinds[sort.kind];
        let troops = charts.troops[kind.troops].clone();
        let gun = sort.jingal.and_then(|jingal| kinds[jingal].weapon);
        let longest_range = |row: usize| charts.weapons[row].longest_range().min(rules.sight);
        let reach = |arm: Option<usize>| arm.map_or(0.0, longest_range);
        let battering = |arm: Option<usize>| reach(arm.filter(|&row| charts.weapons[row].batters));
        let range = reach(kind.weapon).max(reach(gun));
        let move_dice = match kind.role {
            Role::Horse => [moving.horse; 2],
            _ => troops.move_dice,
        };
        let [close, open] = move_dice;
        let charge_reach = if kind.role.is_gun() {
            -1.0
        } else {
            rules
                .sight
                .min((6 * (close.max(open) + moving.charge)) as f32)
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
            battering_range: battering(kind.weapon).max(battering(gun)),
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
