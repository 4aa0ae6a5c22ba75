//! What a search may do to a plan: the orders that it can give and take away, whole plans to start
//! from, and each order in words.

mod advice;
mod moves;
mod openings;

pub(crate) use advice::advice;
pub(crate) use moves::{decisions, moves};
pub(crate) use openings::openings;

use crate::rules::forces::Profile;
use crate::rules::{Role, Setup, Side};
use engine::moves::Move;
use engine::params::{Params, Value};

/// Units that can be given one order: the army, its firearms, a role, or one unit.
struct Group<'g> {
    side: Side,
    /// The tables of `orders` that address it.
    tables: Vec<String>,
    units: Vec<&'g Profile>,
    army: Vec<&'g Profile>,
    faces_swords: bool,
    params: &'g Params,
}

/// The tables that address `unit`, the closest first.
fn addresses(unit: &Profile) -> Vec<String> {
    let ((kind, of_kind), (role, of_role)) = (&unit.label.kind, unit.label.role);
    let mut all = vec![
        format!("{kind}_{of_kind}"),
        format!("{}_{of_role}", role.key()),
    ];
    all.extend([kind, role.key()].map(str::to_owned));
    all.extend((!unit.orders.emplaced).then(|| "all".to_owned()));
    all
}

impl<'g> Group<'g> {
    fn new(setup: &'g Setup, side: Side, tables: &[&str], params: &'g Params) -> Self {
        let army: Vec<_> = setup
            .units
            .iter()
            .filter(|unit| unit.side == side)
            .collect();
        let hears = |unit: &&Profile| {
            addresses(unit)
                .iter()
                .any(|table| tables.contains(&&**table))
        };
        let units = army.iter().copied().filter(hears).collect();
        let faces_swords = setup
            .units
            .iter()
            .any(|it| it.side != side && matches!(it.role, Role::Swords | Role::Horse));
        let tables = tables.iter().map(|&table| table.to_owned()).collect();
        Self {
            side,
            tables,
            units,
            army,
            faces_swords,
            params,
        }
    }

    /// The larger first.
    fn all(setup: &'g Setup, side: Side, params: &'g Params) -> Vec<Self> {
        let group = |tables: &[&str]| Self::new(setup, side, tables, params);
        let roles = Role::ALL
            .iter()
            .map(|(role, _)| group(&[role]))
            .filter(|role| !role.units.is_empty());
        let (mut all, mut units) = (vec![group(&["all"])], Vec::new());
        if ["rifles", "muskets"]
            .iter()
            .all(|role| !group(&[role]).units.is_empty())
        {
            all.push(group(&["rifles", "muskets"]));
        }
        for role in roles {
            let several = role.units.iter().filter(|_| role.units.len() > 1);
            units.extend(several.map(|unit| group(&[&addresses(unit)[1]])));
            all.push(role);
        }
        all.into_iter().chain(units).collect()
    }

    fn is_one_unit(&self) -> bool {
        self.tables[0].ends_with(|last: char| last.is_ascii_digit())
    }

    fn key(&self, table: &str, order: &str) -> String {
        format!("{}.orders.{table}.{order}", self.side.key())
    }

    /// Whether its own table gives `order`.
    fn has(&self, order: &str) -> bool {
        self.params.get(&self.key(&self.tables[0], order)).is_some()
    }

    /// The `order` that its own table gives, or else the nearest wider one, with its knobs spelt out.
    fn heard(&self, order: &str) -> Option<String> {
        let tables = addresses(self.units[0])
            .into_iter()
            .skip_while(|table| *table != self.tables[0]);
        tables
            .filter_map(|table| self.params.spelt_out(&self.key(&table, order)))
            .next()
    }

    /// Gives these orders to every one of its units, in place of any of their own.
    fn give<V: Into<Value> + Clone>(&self, orders: &[(&str, V)]) -> Move {
        let outsiders = self
            .army
            .iter()
            .filter(|unit| !self.units.iter().any(|own| std::ptr::eq(*own, **unit)));
        let wider: Vec<_> = outsiders
            .flat_map(|unit| addresses(unit))
            .chain(self.tables.clone())
            .collect();
        let closer: Vec<_> = self
            .units
            .iter()
            .flat_map(|unit| addresses(unit))
            .filter(|it| !wider.contains(it))
            .collect();
        let mut change = Move::default();
        for (order, value) in orders {
            change.set.extend(
                self.tables
                    .iter()
                    .map(|table| self.setting(table, order, value.clone().into())),
            );
            for key in closer.iter().map(|table| self.key(table, order)) {
                if self.params.get(&key).is_some() && !change.drop.contains(&key) {
                    change.drop.push(key);
                }
            }
        }
        change
    }

    /// The key of an order that the search has made up, and its value.
    fn setting(&self, table: &str, order: &str, value: Value) -> (String, Value) {
        let key = self.key(table, order);
        let value = match value {
            Value::Text(text) => self.params.in_our_words(&text, &key).into(),
            other => other,
        };
        (key, value)
    }

    /// Whether `order` could make a difference to any of its units.
    fn obeys(&self, order: &str) -> bool {
        self.units.iter().any(|unit| match order {
            "start" => !unit.orders.emplaced,
            "charge" | "open_order" => !unit.is_gun(),
            "lie_down" => unit.role != Role::Horse,
            "leave_wounded" => unit.troops.carriers > 0 && !unit.is_gun(),
            "hold_fire" | "target" => unit.range > 0.0,
            _ => true,
        })
    }
}
