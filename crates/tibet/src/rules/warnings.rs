//! Warnings of rules that the author wrote and that can have no effect in this battle.

use super::army::{Army, Member};
use super::brief::Goal;
use super::charts::Cause;
use super::forces::Profile;
use super::ground::{Going, Kind};
use super::{BySide, Role, Rulebook, Side};
use engine::params::Reader;

/// A battle as it is set up. What is on the table depends on that as well as on the rules.
struct Battle<'b> {
    reader: &'b Reader<'b>,
    rulebook: &'b Rulebook,
    armies: BySide<&'b Army>,
}

/// Rows of the charts that nobody uses, and rules for what is not on the table.
pub(crate) fn warn_of_unused(reader: &Reader, rulebook: &Rulebook, armies: BySide<&Army>) {
    let battle = Battle {
        reader,
        rulebook,
        armies,
    };
    battle.victory();
    battle.briefs();
    battle.kinds();
    battle.charts();
    battle.arms();
    battle.terrain();
    battle.lamas();
    battle.house_rules();
}

impl Battle<'_> {
    fn members(&self) -> impl Iterator<Item = &Member> {
        self.armies.iter().flat_map(|army| &army.members)
    }

    fn any(&self, test: impl Fn(&Profile) -> bool) -> bool {
        let profiles = &self.rulebook.profiles;
        self.members().any(|member| test(&profiles[member.profile]))
    }

    fn has_terrain(&self, kinds: Going) -> bool {
        let areas = &self.rulebook.ground.areas;
        areas.iter().any(|area| area.going.is(kinds))
    }

    fn unless(&self, needed: bool, why: &str, keys: &[&str]) {
        if !needed {
            for &key in keys {
                self.reader.at(key).has_no_effect(why);
            }
        }
    }

    fn victory(&self) {
        let least = self.rulebook.rules.victory.least_figures;
        let counts = |it: &Member| it.label.role.is_foot_or_horse() && it.figures.total() >= least;
        for side in Side::BOTH {
            let named = &self.rulebook.sides[side];
            if !self.armies[side].members.iter().any(counts) {
                self.reader.at(format!("forces.{}", named.key)).warn(format!(
                    "no {} unit has the {least} figures that count for victory; lower `victory.least_figures`",
                    named.adjective
                ));
            }
        }
    }

    fn briefs(&self) {
        let briefs = || self.rulebook.briefs.iter();
        let goals = || briefs().flat_map(|brief| &brief.goal);
        let sets_up_on_an_edge = briefs().any(|brief| brief.strip().is_some());
        let why = "no side sets up along an edge";
        self.unless(sets_up_on_an_edge, why, &["table.setup"]);
        let aims_at_an_edge = goals().flat_map(Goal::region).any(|it| it.strip.is_some());
        let why = "no goal is the ground along an edge";
        self.unless(aims_at_an_edge, why, &["victory.zone"]);
        let must_clear = self.rulebook.briefs.clearing().is_some();
        let why = "no side must clear an area";
        self.unless(must_clear, why, &["victory.holding_strength"]);
    }

    fn kinds(&self) {
        let rulebook = self.rulebook;
        for (row, kind) in rulebook.kinds.iter().enumerate() {
            let table = format!("units.{}", kind.key);
            let mut forces = rulebook.forces.iter();
            let joins = forces.any(|it| it.jingals.contains(&row) || it.commanders.contains(&row));
            let is_here = joins || self.members().any(|it| usize::from(it.label.kind) == row);
            let why = "neither side has such a unit; give it some under [forces]";
            self.unless(is_here, why, &[&table]);
            self.unless(
                !is_here || rulebook.rules.rulings.indian_rifles,
                "`rulings.indian_rifles` is off",
                &[&format!("{table}.indian_weapon")],
            );
        }
    }

    fn charts(&self) {
        let charts = &self.rulebook.charts;
        for (row, weapon) in charts.weapons.iter().enumerate() {
            let is_carried = self.any(|unit| unit.arms.contains(&Some(row)));
            let why = "no unit in this battle has that weapon";
            self.unless(is_carried, why, &[&format!("weapons.{}", weapon.key)]);
        }
        let has_works = self.has_terrain(Going::BUILDING.and(Going::SANGAR));
        for (row, troops) in charts.troops.iter().enumerate() {
            let table = format!("troops.{}", troops.key);
            if !self.any(|unit| unit.troops_row == row) {
                let why = "no unit in this battle is of those troops";
                self.reader.at(table).has_no_effect(why);
                continue;
            }
            // Troops of the author's must be given every bonus, so one of 0 is no mistake.
            let unless = |needed: bool, why: &str, leaf: &str| {
                let key = format!("{table}.melee.{leaf}");
                let is_zero = self
                    .reader
                    .at(&key)
                    .value()
                    .is_ok_and(|it| it.number() == Some(0.0));
                self.unless(needed || is_zero, why, &[&key]);
            };
            let has_horse = self.any(|unit| unit.troops_row == row && unit.role == Role::Horse);
            for leaf in ["mounted", "mounted_leader"] {
                unless(has_horse, "none of those troops is mounted", leaf);
            }
            unless(has_works, "there is no building or sangar", "building");
        }
    }

    fn arms(&self) {
        let rules = &self.rulebook.rules;
        let charts = &self.rulebook.charts;
        let is_here = |row: &usize| self.any(|unit| unit.arms.contains(&Some(*row)));
        let rows = (0..charts.weapons.len()).filter(is_here);
        let weapons: Vec<_> = rows.map(|row| &charts.weapons[row]).collect();
        let why = "`options.limit_ammunition` is off";
        self.unless(rules.ammunition.is_some(), why, &["options.ammunition"]);
        let why = "`options.pinning` is off";
        self.unless(rules.pinning.is_some(), why, &["options.pinning_losses"]);
        self.unless(
            weapons.iter().any(|weapon| weapon.is_gun()),
            "there are no guns",
            &["options.limit_ammunition", "rulings.cleared_gun_fires"],
        );
        let has_guns = self.any(Profile::is_gun);
        self.unless(has_guns, "no gun stands alone", &["moving.gun"]);
        let has_muskets = weapons.iter().any(|weapon| weapon.cause == Cause::Musket);
        self.unless(has_muskets, "there are no muskets", &["rulings.muskets"]);
        let has_horse = self.any(|unit| unit.role == Role::Horse);
        self.unless(has_horse, "there is no horse", &["moving.horse"]);
    }

    fn terrain(&self) {
        let ground = &self.rulebook.ground;
        let has_road = ground.areas.iter().any(|area| area.kind == Kind::Road);
        self.unless(has_road, "there is no road", &["moving.road"]);
        let has_wall = !ground.walls.is_empty();
        let of_walls = ["table.wall_cover", "moving.wall"];
        self.unless(has_wall, "there is no wall", &of_walls);
        self.unless(
            has_wall && self.has_terrain(Going::HILL),
            "it needs a hill and a wall",
            &["table.overlook"],
        );
        self.unless(
            self.has_terrain(Going::SANGAR),
            "there are no sangars",
            &["rulings.sangar", "forces.sangar"],
        );
    }

    fn lamas(&self) {
        let keys = [
            "lamas.bonus",
            "lamas.key_figure",
            "rulings.lama_leads",
            "rulings.lama_major_morale",
        ];
        let can_come = self.rulebook.rules.lamas.can_come();
        self.unless(can_come, "no die brings a lama", &keys);
        let has_lamas = self.rulebook.forces.iter().any(|it| it.has_lamas());
        self.unless(has_lamas, "neither side has lamas", &["lamas"]);
    }

    fn house_rules(&self) {
        let house = &self.rulebook.house;
        let arriving = self.rulebook.arrivals.iter().map(|arrival| &arrival.who);
        for who in house.targets.iter().chain(arriving) {
            let is_named =
                |army: &&Army| army.members.iter().any(|it| who.names(army.side, it.label));
            if !self.armies.iter().any(is_named) {
                self.reader.at(&who.key).mark_unheeded().warn(format!(
                    "`{}` names no unit in this battle; give it some under [forces]",
                    who.typed
                ));
            }
        }
    }
}
