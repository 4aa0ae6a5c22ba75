//! A plan's tables of orders, each addressed to the army, a role, a kind of unit or one unit.

use super::landmarks::LANDMARKS;
use super::orders::{Measure, OrderKey, Orders, TARGETS, Target, When};
use crate::geometry::{Point, point};
use crate::rules::address::{Address, Label};
use crate::rules::army::Member;
use crate::rules::ground::Ground;
use crate::rules::reading::names;
use crate::rules::{Rulebook, Side};
use engine::Result;
use engine::expr::{Condition, Fact, Knobs, Scope};
use engine::params::Reader;

const MOST_TABLES: usize = 64;

pub(super) struct OrderTable {
    pub(super) key: String,
    pub(super) address: Address,
    measures: [Option<f32>; Measure::ALL.len()],
    conditions: [Option<Condition>; When::ALL.len()],
    target: Option<Target>,
}

impl OrderTable {
    pub(super) fn key_of(&self, order: OrderKey) -> String {
        [&self.key, order.key()].join(".")
    }

    pub(super) fn gives(&self, order: OrderKey) -> bool {
        match order {
            OrderKey::Measure(measure) => self.measure(measure).is_some(),
            OrderKey::When(when) => self.condition(when).is_some(),
            OrderKey::Target => self.target.is_some(),
        }
    }

    fn measure(&self, measure: Measure) -> Option<f32> {
        self.measures[measure as usize]
    }

    pub(super) fn condition(&self, when: When) -> Option<&Condition> {
        self.conditions[when as usize].as_ref()
    }

    /// Refuses a place that is off the table, or a start outside the set-up zone.
    fn check(&self, reader: &Reader, side: Side, ground: &Ground) -> Result<()> {
        let Point { x: width, y: depth } = ground.size;
        for measure in Measure::ALL {
            let Some(inches) = self.measure(measure) else {
                continue;
            };
            let key = || self.key_of(OrderKey::Measure(measure));
            let (most, fault) = match measure {
                Measure::StartY if side == Side::British => {
                    let cause =
                        "the British march on from the south edge, so their start has no `y`";
                    return Err(reader.at(key()).problem(cause).help("give only `start.x`"));
                }
                Measure::StartY if (0.0..=depth).contains(&inches) => {
                    (ground.setup, "outside the set-up zone")
                }
                Measure::StartX | Measure::ViaX | Measure::PostX => (width, "off the table"),
                Measure::StartY | Measure::ViaY | Measure::PostY => (depth, "off the table"),
                Measure::Keep => (width + depth, "not a distance on this table"),
            };
            if !(0.0..=most).contains(&inches) {
                let cause = format!("`{}` comes to {inches} inches, which is {fault}", key());
                let problem = reader.at(key()).problem(cause);
                return Err(problem.help(format!("it must be from 0 to {most}")));
            }
        }
        Ok(())
    }
}

pub(super) struct OrderTables {
    pub(super) side: Side,
    pub(super) all: Vec<OrderTable>,
}

/// The addresses from which a unit takes `order`, in order of precedence.
/// A unit in works is not swept along by orders to the whole army.
pub(crate) fn addresses_heard(member: &Member, order: OrderKey) -> impl Iterator<Item = Address> {
    let hears_all = !member.is_emplaced() || order == OrderKey::Target;
    let addresses = member.label.addresses().into_iter();
    addresses.filter(move |&address| hears_all || address != Address::All)
}

impl OrderTables {
    /// Their conditions may name the `facts` and the `knobs`.
    pub(super) fn read(
        reader: &Reader,
        rulebook: &Rulebook,
        side: Side,
        facts: &[Fact],
        knobs: &Knobs,
    ) -> Result<Self> {
        let seen = Scope {
            facts,
            knobs,
            moment: 1,
        };
        let places = Scope {
            facts: &LANDMARKS.map(|landmark| landmark.fact()),
            ..seen
        };
        let orders = format!("{}.orders", side.key());
        let mut all = Vec::new();
        for name in names(reader, &orders, MOST_TABLES)? {
            let key = format!("{orders}.{name}");
            let given = reader.keys(&key);
            let mut table = OrderTable {
                address: Address::read(&name, &rulebook.kinds, &[], &reader.at(&key))?,
                key,
                measures: Default::default(),
                conditions: Default::default(),
                target: None,
            };
            for order in OrderKey::all().filter(|order| given.contains(&order.key())) {
                let about = [side.name(), " ", &name, ": ", order.about()].concat();
                let field = reader.at(table.key_of(order)).about(about);
                match order {
                    OrderKey::Measure(measure) => {
                        let formula = field.formula(&places, 1e9)?;
                        let inches =
                            formula.value(|nth| (LANDMARKS[nth].inches)(&rulebook.ground).into());
                        table.measures[measure as usize] = Some(inches as f32);
                    }
                    OrderKey::When(when) => {
                        table.conditions[when as usize] = Some(field.condition(&seen)?);
                    }
                    OrderKey::Target => table.target = Some(field.choice(&TARGETS)?),
                }
            }
            table.check(reader, side, &rulebook.ground)?;
            all.push(table);
        }
        Ok(Self { side, all })
    }

    /// The table that `member` takes `order` from.
    pub(super) fn obeyed(&self, member: &Member, order: OrderKey) -> Option<&OrderTable> {
        self.first_giving(order, addresses_heard(member, order))
    }

    fn first_giving(
        &self,
        order: OrderKey,
        mut addresses: impl Iterator<Item = Address>,
    ) -> Option<&OrderTable> {
        let giving = self.all.iter().filter(|table| table.gives(order));
        giving.clone().next()?;
        addresses.find_map(|address| giving.clone().rfind(|table| table.address == address))
    }

    /// Where orders that name this unit, and not just `all`, set it up.
    pub(super) fn own_start(&self, label: Label) -> Option<Point> {
        let measure = |measure| {
            let own = label.addresses().into_iter();
            let own = own.filter(|&address| address != Address::All);
            let table = self.first_giving(OrderKey::Measure(measure), own)?;
            table.measure(measure)
        };
        Some(point(measure(Measure::StartX)?, measure(Measure::StartY)?))
    }

    pub(super) fn orders_for(&self, member: &Member, ground: &Ground) -> Orders {
        let measure = |measure| {
            let table = self.obeyed(member, OrderKey::Measure(measure))?;
            table.measure(measure)
        };
        let usual_y = match self.side {
            Side::British => ground.size.y,
            Side::Tibetan => (ground.line - 1.0).min(ground.setup),
        };
        let start = member.works.unwrap_or(point(
            measure(Measure::StartX).unwrap_or(ground.size.x / 2.0),
            measure(Measure::StartY).unwrap_or(usual_y),
        ));
        let place = |x, y| match (measure(x), measure(y)) {
            (None, None) => None,
            (x, y) => Some(point(x.unwrap_or(start.x), y.unwrap_or(start.y))),
        };
        let condition = |when| {
            let condition = self.obeyed(member, OrderKey::When(when))?.condition(when)?;
            (condition.constant() != Some(false)).then(|| condition.clone())
        };
        let targeting = self.obeyed(member, OrderKey::Target);
        let target = targeting.and_then(|table| table.target);
        Orders {
            start,
            via: place(Measure::ViaX, Measure::ViaY),
            ordered_post: place(Measure::PostX, Measure::PostY),
            post: start,
            keep: measure(Measure::Keep).unwrap_or(1.0),
            target: target.unwrap_or(Target::Nearest),
            conditions: When::ALL.map(condition),
        }
    }
}
