//! Warnings of whatever a plan says that can have no effect in this battle.

use super::PlannedUnit;
use super::muster::sangar_jingals;
use super::orders::{Measure, OrderKey, When};
use super::outlook::facts::Seen;
use super::tables::{OrderTable, OrderTables};
use crate::rules::address::Address;
use crate::rules::{Role, Rulebook, Side};
use engine::params::Reader;

/// Orders that no unit hears, that every unit has overridden, or that none can obey.
pub(super) fn warn_of_idle_orders(
    reader: &Reader,
    rulebook: &Rulebook,
    tables: &OrderTables,
    army: &[PlannedUnit],
) {
    for table in &tables.all {
        let named = || army.iter().filter(|unit| table.address.names(unit.label));
        let Some(first) = named().next() else {
            let why = why_unheard(table.address, &rulebook.sides[tables.side].adjective);
            reader.at(&table.key).has_no_effect(why);
            continue;
        };
        for order in OrderKey::all().filter(|&order| table.gives(order)) {
            let why_ignored = |unit| why_ignored(tables, table, unit, order);
            if named().all(|unit| why_ignored(unit).is_some())
                && let Some(why) = why_ignored(first)
            {
                reader.at(table.key_of(order)).has_no_effect(why.words());
            }
        }
        warn_of_unknown_moves(reader, table);
    }
}

fn why_unheard(address: Address, side: &str) -> String {
    match address {
        Address::Role(Role::Commanders | Role::Jingals)
        | Address::OneOfRole(Role::Commanders | Role::Jingals, _) => {
            "those who join a unit go where it goes; choose it under `attach`".to_owned()
        }
        _ => format!("the {side} side has no such unit"),
    }
}

/// Why a unit would do the same without an order.
enum Ignored<'t> {
    Overridden(&'t OrderTable),
    Because(&'static str),
}

impl Ignored<'_> {
    fn words(&self) -> String {
        match self {
            Self::Overridden(OrderTable { key, .. }) => {
                format!("every unit that it is for has a closer order, as in `{key}`")
            }
            Self::Because(why) => (*why).to_owned(),
        }
    }
}

fn why_ignored<'t>(
    tables: &'t OrderTables,
    table: &OrderTable,
    unit: &PlannedUnit,
    order: OrderKey,
) -> Option<Ignored<'t>> {
    match tables.obeyed(unit, order) {
        Some(closer) if !std::ptr::eq(closer, table) => Some(Ignored::Overridden(closer)),
        Some(_) => hindrance(unit, order).map(Ignored::Because),
        None => Some(Ignored::Because("sangars take only `target` from `all`")),
    }
}

/// Why `unit` would do the same without an order that it hears.
fn hindrance(unit: &PlannedUnit, order: OrderKey) -> Option<&'static str> {
    use Measure::{Keep, PostX, PostY, StartX, StartY, ViaX, ViaY};
    let PlannedUnit {
        profile, orders, ..
    } = unit;
    let is_given = |when| orders.when(when).is_some();
    // A halt does not stop a unit marching on.
    let is_held_back =
        orders.always(When::FallBack) || (orders.always(When::Halt) && unit.entry.is_none());
    Some(match order {
        OrderKey::Measure(StartX | StartY) if profile.is_garrison() => {
            "a garrison starts in its sangar"
        }
        OrderKey::Measure(ViaX | ViaY | PostX | PostY)
            if is_held_back || orders.always(When::Advance) =>
        {
            "an order to advance, halt or fall back always holds, and comes first"
        }
        OrderKey::When(When::Advance) if is_held_back => {
            "an order to halt or fall back always holds, and comes first"
        }
        OrderKey::When(When::Halt) if orders.always(When::FallBack) => {
            "the order to fall back always holds, and comes first"
        }
        OrderKey::Measure(Keep) if !is_given(When::Advance) && !is_given(When::FallBack) => {
            "it needs an order to `advance` or `fall_back`"
        }
        OrderKey::When(When::Charge | When::OpenOrder) if profile.is_gun() => {
            "a gun neither charges nor changes formation"
        }
        OrderKey::When(When::LieDown) if profile.role == Role::Horse => "horse do not lie down",
        OrderKey::When(When::LeaveWounded) if profile.troops.carriers == 0 => {
            "these troops do not carry their wounded"
        }
        OrderKey::When(When::HoldFire) | OrderKey::Target if !profile.is_armed() => {
            "these units have no firearms"
        }
        OrderKey::When(When::Batter) if profile.battering_range == 0.0 => {
            "these units have no gun that can breach a wall"
        }
        _ => return None,
    })
}

/// Conditions that ask whether the unit is about to move, before that is known.
fn warn_of_unknown_moves(reader: &Reader, table: &OrderTable) {
    for when in When::ALL.into_iter().filter(|it| !it.follows_the_move()) {
        let Some(condition) = table.condition(when) else {
            continue;
        };
        if condition.uses(Seen::Moving as usize) || condition.uses(Seen::Charging as usize) {
            let key = table.key_of(OrderKey::When(when));
            reader.at(&key).warn(format!(
                "in `{key}`: `moving` and `charging` never hold here; they are for `open_order`, `lie_down` and `leave_wounded`"
            ));
        }
    }
}

/// Orders for jingals and lamas that the battle does not have.
pub(super) fn warn_of_idle_attachments(reader: &Reader, rulebook: &Rulebook, side: Side) {
    let key = &rulebook.sides[side].key;
    let forces = &rulebook.forces[side];
    let has_jingals = rulebook.forces.iter().any(|it| !it.jingals.is_empty());
    if !has_jingals {
        let field = reader.at(format!("{key}.attach.jingals"));
        field.has_no_effect("there are no jingals");
    }
    if rulebook.briefs[side].zone.is_some() && (!has_jingals || forces.sangars.is_empty()) {
        let field = reader.at(sangar_jingals(rulebook, side));
        field.has_no_effect("it needs a jingal and a sangar");
    }
    if forces.has_lamas() && !rulebook.rules.lamas.can_come() {
        let field = reader.at(format!("{key}.attach.lamas"));
        field.has_no_effect("no die brings a lama");
    }
}
