//! Units that can be given one order: the army, its firearms, a role, or one unit.

use crate::plan::orders::{Measure, OrderKey, When};
use crate::plan::{PlannedUnit, Setup, addresses_heard};
use crate::rules::address::Address;
use crate::rules::brief::Goal;
use crate::rules::ground::Edge;
use crate::rules::{Role, Side};
use engine::moves::Move;
use engine::params::{Params, Value};

pub(super) struct Group<'g> {
    pub(super) setup: &'g Setup,
    pub(super) side: Side,
    /// The tables of orders that address it. The first speaks for them all.
    pub(super) addresses: Vec<Address>,
    pub(super) units: Vec<&'g PlannedUnit>,
    pub(super) params: &'g Params,
}

/// The tables that can tell `unit` how to move, the closest first.
fn addresses(unit: &PlannedUnit) -> impl Iterator<Item = Address> {
    addresses_heard(unit, OrderKey::When(When::Advance))
}

impl<'g> Group<'g> {
    pub(super) fn new(setup: &'g Setup, side: Side, to: &[Address], params: &'g Params) -> Self {
        let hears = |unit: &&PlannedUnit| addresses(unit).any(|address| to.contains(&address));
        Self {
            setup,
            side,
            addresses: to.to_vec(),
            units: setup.plans[side].units.iter().filter(hears).collect(),
            params,
        }
    }

    /// The larger come first.
    pub(super) fn all(setup: &'g Setup, side: Side, params: &'g Params) -> Vec<Self> {
        let group = |addresses: &[Address]| Self::new(setup, side, addresses, params);
        let is_fielded = |&address: &Address| !group(&[address]).units.is_empty();
        let mut all = vec![group(&[Address::All])];
        let firearms = [Role::Rifles, Role::Muskets].map(Address::Role);
        if firearms.iter().all(is_fielded) {
            all.push(group(&firearms));
        }
        let roles = Role::ALL.into_iter().map(|(_, role)| Address::Role(role));
        let mut single_units = Vec::new();
        for role in roles.filter(is_fielded).map(|role| group(&[role])) {
            if role.units.len() > 1 {
                let alone = |unit: &&PlannedUnit| group(&[unit.label.address_in_role()]);
                single_units.extend(role.units.iter().map(alone));
            }
            all.push(role);
        }
        all.extend(single_units);
        all
    }

    pub(super) fn is_whole_army(&self) -> bool {
        self.addresses[0] == Address::All
    }

    pub(super) fn is_one_unit(&self) -> bool {
        matches!(
            self.addresses[0],
            Address::OneOfRole(..) | Address::OneOfKind(..)
        )
    }

    pub(super) fn key(&self, address: Address, order: OrderKey) -> String {
        let table = address.written(&self.setup.kinds);
        format!(
            "{}.orders.{table}.{}",
            self.setup.sides[self.side].key.as_str(),
            order.key()
        )
    }

    /// The key of an order that the search has made up, and its value.
    pub(super) fn setting(
        &self,
        address: Address,
        order: OrderKey,
        value: Value,
    ) -> (String, Value) {
        let key = self.key(address, order);
        let value = match value {
            Value::Text(text) => self.params.in_our_words(&text, &key).into(),
            other => other,
        };
        (key, value)
    }

    /// Whether its own table gives `order`.
    pub(super) fn has(&self, order: OrderKey) -> bool {
        let key = self.key(self.addresses[0], order);
        self.params.get(&key).is_some()
    }

    /// The `order` that its own table gives, or else the nearest wider one, with its knobs spelt out.
    pub(super) fn heard(&self, order: OrderKey) -> Option<String> {
        addresses(self.units[0])
            .skip_while(|&address| address != self.addresses[0])
            .find_map(|address| self.params.spelt_out(&self.key(address, order)))
    }

    /// Gives these orders to every one of its units, in place of any of their own.
    pub(super) fn give<V: Into<Value> + Clone>(&self, orders: &[(OrderKey, V)]) -> Move {
        let closer = self.closer_addresses();
        let mut change = Move::default();
        for (order, value) in orders {
            for &address in &self.addresses {
                change
                    .set
                    .push(self.setting(address, *order, value.clone().into()));
            }
            for &address in &closer {
                let key = self.key(address, *order);
                if self.params.get(&key).is_some() && !change.drop.contains(&key) {
                    change.drop.push(key);
                }
            }
        }
        change
    }

    /// The other tables that address some of its units and nobody else.
    fn closer_addresses(&self) -> Vec<Address> {
        let army = self.setup.plans[self.side].units.iter();
        let outsiders = army.filter(|unit| self.units.iter().all(|own| own.label != unit.label));
        let mut wider: Vec<_> = outsiders.flat_map(addresses).collect();
        wider.extend(&self.addresses);
        let heard = self.units.iter().flat_map(|unit| addresses(unit));
        // A kind that is named after its role has the same table as that.
        let written = |address: Address| address.written(&self.setup.kinds);
        let wider: Vec<_> = wider.into_iter().map(written).collect();
        heard.filter(|&it| !wider.contains(&written(it))).collect()
    }

    /// Whether `order` could make a difference to any of its units.
    pub(super) fn obeys(&self, order: OrderKey) -> bool {
        self.units.iter().any(|unit| {
            let profile = &unit.profile;
            match order {
                OrderKey::Measure(Measure::StartX | Measure::StartY) => !unit.is_emplaced(),
                OrderKey::When(When::Charge | When::OpenOrder) => !profile.is_gun(),
                OrderKey::When(When::LieDown) => profile.role != Role::Horse,
                OrderKey::When(When::LeaveWounded) => {
                    profile.troops.carriers > 0 && !profile.is_gun()
                }
                OrderKey::When(When::HoldFire) | OrderKey::Target => profile.range > 0.0,
                OrderKey::When(When::GoForGoal) => {
                    self.setup.briefs[self.side].goal.is_some()
                        && (unit.orders.when(When::GoForGoal).is_some()
                            || !is_as_in_the_article(self.setup))
                }
                OrderKey::When(When::Batter) => {
                    profile.battering_range > 0.0 && !self.setup.ground.weak_spots.is_empty()
                }
                _ => true,
            }
        })
    }
}

/// Whether the first side marches north to pass a level line, against a second that sets up along the north edge.
pub(super) fn is_as_in_the_article(setup: &Setup) -> bool {
    let first = &setup.briefs[Side::First];
    let second = &setup.briefs[Side::Second];
    let faces_north = matches!(first.goal, Some(Goal::Clear { line: Some(line), .. }) if line.back == Edge::North.inward());
    let holds_the_north = second.strip().is_some_and(|it| it.edge == Edge::North);
    faces_north
        && first.edges_for(false) == [Edge::South]
        && holds_the_north
        && second.goal.is_none()
}
