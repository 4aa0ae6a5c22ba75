//! Warnings of whatever the author wrote that can have no effect in this battle.

use super::Rules;
use super::Side;
use super::charts::{Cause, Charts};
use super::facts::Seen;
use super::forces::Profile;
use super::ground::{Going, Ground};
use super::kinds::{Kind, Role};
use super::plan::{CONDITIONS, MEASURES, Plan, Table, When};
use engine::params::Reader;

/// Orders that no unit hears, that every unit has overridden, or that none can obey.
pub(super) fn orders(reader: &Reader, plan: &Plan, army: &[Profile]) {
    for table in &plan.tables {
        if army
            .iter()
            .all(|unit| table.address.closeness(&unit.label).is_none())
        {
            let why = match &*table.address.name {
                "commanders" | "jingals" => {
                    "those who join a unit go where it goes; choose it under `attach`".to_owned()
                }
                _ => format!("the {} side has no such unit", plan.side.name()),
            };
            reader.at(&table.key).has_no_effect(why);
            continue;
        }
        for (order, _) in MEASURES
            .into_iter()
            .chain(CONDITIONS)
            .chain([("target", "")])
        {
            let gives = |table: &Table| reader.has(&format!("{}.{order}", table.key));
            let ignores = |unit: &Profile| {
                let least = u8::from(unit.orders.emplaced && order != "target");
                match plan.closest(&unit.label, least, |other| {
                    gives(other).then_some(&other.key)
                }) {
                    Some(closer) if *closer != table.key => Some(format!(
                        "every unit that it is for has a closer order, as in `{closer}`"
                    )),
                    Some(_) => hindrance(unit, order).map(str::to_owned),
                    None => Some("sangars take only `target` from `all`".to_owned()),
                }
            };
            let named = army
                .iter()
                .filter(|unit| table.address.closeness(&unit.label).is_some());
            if gives(table)
                && let Some(whys) = named.map(ignores).collect::<Option<Vec<_>>>()
            {
                reader
                    .at(format!("{}.{order}", table.key))
                    .has_no_effect(&whys[0]);
            }
        }
        for when in [
            When::Charge,
            When::FallBack,
            When::Halt,
            When::Advance,
            When::HoldFire,
        ] {
            let Some(condition) = &table.conditions[when as usize] else {
                continue;
            };
            if condition.uses(Seen::Moving as usize) || condition.uses(Seen::Charging as usize) {
                let key = format!("{}.{}", table.key, CONDITIONS[when as usize].0);
                reader.at(&key).warn(format!(
                    "in `{key}`: `moving` and `charging` never hold here; they are for `open_order`, `lie_down` and `leave_wounded`"
                ));
            }
        }
    }
}

/// Why `unit` would do the same without this order.
fn hindrance(unit: &Profile, order: &str) -> Option<&'static str> {
    let given = |when| unit.orders.when(when).is_some();
    let always = |when| {
        unit.orders
            .when(when)
            .is_some_and(|it| it.constant() == Some(true))
    };
    // A halt does not stop the British marching on.
    let kept = always(When::FallBack) || (always(When::Halt) && unit.side == Side::Tibetan);
    Some(match order.split('.').next()? {
        "start" if unit.is_garrison() => "a garrison starts in its sangar",
        "via" | "post" if kept || always(When::Advance) => {
            "an order to advance, halt or fall back always holds, and comes first"
        }
        "advance" if kept => "an order to halt or fall back always holds, and comes first",
        "halt" if always(When::FallBack) => "the order to fall back always holds, and comes first",
        "keep" if !given(When::Advance) && !given(When::FallBack) => {
            "it needs an order to `advance` or `fall_back`"
        }
        "charge" | "open_order" if unit.is_gun() => "a gun neither charges nor changes formation",
        "lie_down" if unit.role == Role::Horse => "horse do not lie down",
        "leave_wounded" if unit.troops.carriers == 0 => "these troops do not carry their wounded",
        "hold_fire" | "target" if unit.arms == [None; 3] => "these units have no firearms",
        _ => return None,
    })
}

/// Rows of the charts that nobody uses, and rules for what is not on the table. `fielded` are rows of `kinds`.
pub(super) fn rules(
    reader: &Reader,
    (rules, charts, ground): (&Rules, &Charts, &Ground),
    kinds: &[Kind],
    fielded: &[usize],
    units: &[Profile],
) {
    let unless = |needed: bool, why: &str, keys: &[&str]| {
        keys.iter()
            .filter(|_| !needed)
            .for_each(|&key| reader.at(key).has_no_effect(why));
    };
    let any = |test: &dyn Fn(&Profile) -> bool| units.iter().any(test);
    let least = rules.victory.least_figures;
    for side in Side::BOTH {
        let counts =
            |unit: &Profile| !unit.is_gun() && !unit.is_garrison() && unit.figures.total() >= least;
        if !any(&|unit| unit.side == side && counts(unit)) {
            reader.at(format!("forces.{}", side.key())).warn(format!(
                "no {} unit has the {least} figures that count for victory; lower `victory.least_figures`",
                side.name()
            ));
        }
    }
    for (row, kind) in kinds.iter().enumerate() {
        let (table, on) = (
            format!("units.{}", kind.key),
            fielded.contains(&row) || any(&|unit| unit.label.kind.0 == kind.key),
        );
        unless(
            on,
            "neither side has such a unit; give it some under [forces]",
            &[&table],
        );
        unless(
            !on || rules.rulings.indian_rifles,
            "`rulings.indian_rifles` is off",
            &[&format!("{table}.indian_weapon")],
        );
    }
    for (row, weapon) in charts.weapons.iter().enumerate() {
        let carried = any(&|unit| unit.arms.contains(&Some(row)));
        unless(
            carried,
            "no unit in this battle has that weapon",
            &[&format!("weapons.{}", weapon.key)],
        );
    }
    let terrain = |kinds| ground.areas.iter().any(|area| area.going.is(kinds));
    for (row, troops) in charts.troops.iter().enumerate() {
        let (table, on) = (
            format!("troops.{}", troops.key),
            any(&|unit| unit.troops_row == row),
        );
        unless(on, "no unit in this battle is of those troops", &[&table]);
        let [mounted, leader, building] =
            ["mounted", "mounted_leader", "building"].map(|leaf| format!("{table}.melee.{leaf}"));
        let ride = any(&|unit| unit.troops_row == row && unit.role == Role::Horse);
        unless(
            !on || ride,
            "none of those troops is mounted",
            &[&mounted, &leader],
        );
        unless(
            !on || terrain(Going::BUILDING.and(Going::SANGAR)),
            "there is no building or sangar",
            &[&building],
        );
    }
    let armed = |cause| {
        any(&|unit| {
            unit.arms
                .iter()
                .flatten()
                .any(|&row| charts.weapons[row].cause == cause)
        })
    };
    let guns = [Cause::Maxim, Cause::Jingal, Cause::Gun]
        .into_iter()
        .any(armed);
    let (walled, lamas) = (
        ground.walls.iter().any(|wall| wall.west < wall.east),
        rules.lamas.on.iter().any(|&on| on <= 6),
    );
    let of = |role| fielded.iter().any(|&row| kinds[row].role == role);
    unless(
        rules.ammunition.is_some(),
        "`options.limit_ammunition` is off",
        &["options.ammunition"],
    );
    unless(
        rules.pinning.is_some(),
        "`options.pinning` is off",
        &["options.pinning_losses"],
    );
    unless(
        guns,
        "there are no guns",
        &["options.limit_ammunition", "rulings.cleared_gun_fires"],
    );
    unless(
        any(&Profile::is_gun),
        "no gun stands alone",
        &["moving.gun"],
    );
    unless(
        armed(Cause::Musket),
        "there are no muskets",
        &["rulings.muskets"],
    );
    unless(of(Role::Horse), "there is no horse", &["moving.horse"]);
    unless(
        of(Role::Jingals),
        "there are no jingals",
        &["british.attach.jingals", "tibetan.attach.jingals"],
    );
    unless(
        of(Role::Jingals) && terrain(Going::SANGAR),
        "it needs a jingal and a sangar",
        &["tibetan.knobs.sangar_jingals"],
    );
    unless(
        walled,
        "there is no wall",
        &["table.wall_cover", "moving.wall"],
    );
    unless(
        walled && terrain(Going::HILL),
        "it needs a hill and a wall",
        &["table.overlook"],
    );
    unless(
        terrain(Going::SANGAR),
        "there are no sangars",
        &["rulings.sangar", "forces.sangar"],
    );
    let with_lamas = [
        "lamas.bonus",
        "lamas.key_figure",
        "rulings.lama_leads",
        "rulings.lama_major_morale",
        "tibetan.attach.lamas",
    ];
    unless(lamas, "no die brings a lama", &with_lamas);
}
