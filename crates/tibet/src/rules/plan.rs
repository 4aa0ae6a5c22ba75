//! A side's plan: tables of orders, each addressed to a role, a kind of unit or one unit.

use super::Side;
use super::facts::{LANDMARKS, landmarks};
use super::ground::Ground;
use super::kinds::{Kind, Label, Role};
use super::reading::names;
use crate::geometry::{Point, point};
use engine::expr::{Condition, Fact, Knobs, Scope};
use engine::params::{Field, Reader, Value};
use engine::{Result, suggest};

const MOST_TABLES: usize = 64;

/// The questions that a unit asks of its plan.
#[derive(Clone, Copy)]
pub(crate) enum When {
    Charge,
    FallBack,
    Halt,
    Advance,
    OpenOrder,
    LieDown,
    LeaveWounded,
    HoldFire,
}

pub(super) const CONDITIONS: [(&str, &str); 8] = [
    ("charge", "when to charge"),
    ("fall_back", "when to fall back"),
    ("halt", "when to halt"),
    ("advance", "when to close with the enemy"),
    ("open_order", "when to be in open order"),
    ("lie_down", "when to lie down"),
    ("leave_wounded", "when to leave the wounded"),
    ("hold_fire", "when to hold fire"),
];

/// Each place is an x and the y after it.
pub(super) const MEASURES: [(&str, &str); 7] = [
    ("start.x", "start, from the west edge"),
    ("start.y", "start, from the north edge"),
    ("via.x", "waypoint, from the west edge"),
    ("via.y", "waypoint, from the north edge"),
    ("post.x", "post, from the west edge"),
    ("post.y", "post, from the north edge"),
    ("keep", "inches to keep from the enemy"),
];
const START: usize = 0;
const VIA: usize = 2;
const POST: usize = 4;
const KEEP: usize = 6;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Nearest,
    Easiest,
    Deadliest,
}

const TARGETS: [(&str, Target); 3] = [
    ("nearest", Target::Nearest),
    ("easiest", Target::Easiest),
    ("deadliest", Target::Deadliest),
];

/// One unit's orders.
pub(crate) struct Orders {
    pub(super) start: Point,
    /// Set down by the scenario, in a sangar or a building, and not to be shuffled along.
    pub(crate) emplaced: bool,
    pub(crate) via: Option<Point>,
    pub(crate) ordered_post: Option<Point>,
    pub(crate) post: Point,
    pub(crate) keep: f32,
    pub(crate) target: Target,
    conditions: [Option<Condition>; CONDITIONS.len()],
}

impl Orders {
    /// `None` means never.
    pub(crate) fn when(&self, question: When) -> Option<&Condition> {
        self.conditions[question as usize].as_ref()
    }
}

/// Whom a table is addressed to: `all`, `swords`, `sikhs`, `platoons_1`.
pub(super) struct Address {
    pub(super) name: String,
    nth: Option<usize>,
}

impl Address {
    /// If `typed` is wrong, `field` is blamed, and `others` are offered beside the roles and kinds.
    pub(super) fn read(
        typed: &str,
        kinds: &[Kind],
        others: &[&str],
        field: &Field,
    ) -> Result<Self> {
        let kinds = kinds.iter().map(|kind| kind.key.as_str());
        let known: Vec<&str> = Role::ALL.iter().map(|(key, _)| *key).chain(kinds).collect();
        if typed == "all" || known.contains(&typed) {
            return Ok(Self {
                name: typed.to_owned(),
                nth: None,
            });
        }
        match typed
            .rsplit_once('_')
            .map(|(name, nth)| (name, nth.parse()))
        {
            Some((name, Ok(nth @ 1..))) if known.contains(&name) => Ok(Self {
                name: name.to_owned(),
                nth: Some(nth),
            }),
            _ => Err(field
                .problem(format!("there is no role or kind of unit called `{typed}`"))
                .help(suggest(typed, others.iter().chain(&known)))),
        }
    }

    /// How closely it names the unit, if at all. The closest order wins.
    pub(super) fn closeness(&self, label: &Label) -> Option<u8> {
        let (level, nth) = match Role::ALL.iter().find(|(key, _)| *key == self.name) {
            Some(_) if label.role.0.key() == self.name => (1, label.role.1),
            None if label.kind.0 == self.name => (2, label.kind.1),
            _ => return (self.name == "all").then_some(0),
        };
        self.nth
            .map_or(Some(level), |wanted| (wanted == nth).then_some(level + 2))
    }
}

pub(super) struct Table {
    pub(super) key: String,
    pub(super) address: Address,
    measures: [Option<f32>; 7],
    pub(super) conditions: [Option<Condition>; CONDITIONS.len()],
    target: Option<Target>,
}

pub(super) struct Plan<'p> {
    reader: &'p Reader<'p>,
    kinds: &'p [Kind],
    ground: &'p Ground,
    pub(super) side: Side,
    pub(super) tables: Vec<Table>,
}

impl<'p> Plan<'p> {
    pub(super) fn read(
        reader: &'p Reader,
        side: Side,
        kinds: &'p [Kind],
        ground: &'p Ground,
        (facts, knobs): (&[Fact], &Knobs),
    ) -> Result<Self> {
        let seen = Scope {
            facts,
            knobs,
            moment: 1,
        };
        let (places, landmarks) = (
            Scope {
                facts: &LANDMARKS,
                ..seen
            },
            landmarks(ground),
        );
        let mut plan = Self {
            reader,
            kinds,
            ground,
            side,
            tables: Vec::new(),
        };
        let orders = format!("{}.orders", side.key());
        for name in names(reader, &orders, MOST_TABLES)? {
            let key = format!("{orders}.{name}");
            let address = Address::read(&name, kinds, &[], &reader.at(&key))?;
            let given = |(leaf, about): (&str, &str)| {
                let key = format!("{key}.{leaf}");
                reader.has(&key).then(|| {
                    reader
                        .at(key)
                        .about(format!("{} {name}: {about}", side.name()))
                })
            };
            let (mut measures, mut conditions) = ([None; 7], [const { None }; CONDITIONS.len()]);
            for (measure, field) in measures.iter_mut().zip(MEASURES.map(given)) {
                let formula = field.map(|field| field.formula(&places, 1e9)).transpose()?;
                *measure =
                    formula.map(|formula| formula.value(|fact| landmarks[fact].into()) as f32);
            }
            for (condition, field) in conditions.iter_mut().zip(CONDITIONS.map(given)) {
                *condition = field.map(|field| field.condition(&seen)).transpose()?;
            }
            let target = given(("target", "choice of target"));
            let target = target.map(|field| field.choice(&TARGETS)).transpose()?;
            let table = Table {
                key,
                address,
                measures,
                conditions,
                target,
            };
            plan.check(&table)?;
            plan.tables.push(table);
        }
        Ok(plan)
    }

    /// Refuses a place that is off the table, or a start outside the set-up zone.
    fn check(&self, table: &Table) -> Result<()> {
        let Point { x: width, y: depth } = self.ground.size;
        for (nth, (measure, (leaf, _))) in table.measures.iter().zip(MEASURES).enumerate() {
            let Some(inches) = *measure else { continue };
            let field = self.reader.at(format!("{}.{leaf}", table.key));
            let (most, fault) = match nth {
                1 if self.side == Side::British => {
                    let cause =
                        "the British march on from the south edge, so their start has no `y`";
                    return Err(field.problem(cause).help("give only `start.x`"));
                }
                1 if (0.0..=depth).contains(&inches) => {
                    (self.ground.setup, "outside the set-up zone")
                }
                KEEP => (width + depth, "not a distance on this table"),
                _ => ([width, depth][nth % 2], "off the table"),
            };
            if !(0.0..=most).contains(&inches) {
                let cause = format!(
                    "`{}.{leaf}` comes to {inches} inches, which is {fault}",
                    table.key
                );
                return Err(field
                    .problem(cause)
                    .help(format!("it must be from 0 to {most}")));
            }
        }
        Ok(())
    }

    /// What the most closely addressed table that speaks of it says.
    pub(super) fn closest<'t, T>(
        &'t self,
        label: &Label,
        least: u8,
        said: impl Fn(&'t Table) -> Option<T>,
    ) -> Option<T> {
        let heard = self
            .tables
            .iter()
            .filter_map(|table| Some((table.address.closeness(label)?, said(table)?)));
        heard
            .filter(|(closeness, _)| *closeness >= least)
            .max_by_key(|(closeness, _)| *closeness)
            .map(|(_, it)| it)
    }

    /// Where orders that name this unit, and not just `all`, set it up.
    pub(super) fn own_start(&self, label: &Label) -> Option<Point> {
        let measure = |nth: usize| self.closest(label, 1, |table| table.measures[nth]);
        Some(point(measure(START)?, measure(START + 1)?))
    }

    pub(super) fn orders(&self, label: &Label, emplaced: Option<Point>) -> Result<Orders> {
        // A garrison is not swept along by orders to the whole army.
        let least = u8::from(emplaced.is_some());
        let measure = |nth: usize| self.closest(label, least, |table| table.measures[nth]);
        let ground = self.ground;
        let usual_y = [ground.size.y, (ground.line - 1.0).min(ground.setup)][self.side as usize];
        let start = point(
            measure(START).unwrap_or(ground.size.x / 2.0),
            measure(START + 1).unwrap_or(usual_y),
        );
        let start = emplaced.unwrap_or(start);
        if self.side == Side::Tibetan && start.y > ground.setup {
            let cause = format!(
                "a sangar {} inches from the north edge is outside the set-up zone",
                start.y
            );
            return Err(self
                .reader
                .at("table.setup")
                .problem(cause)
                .help("move it, or deepen the zone"));
        }
        let place = |nth: usize| match (measure(nth), measure(nth + 1)) {
            (None, None) => None,
            (x, y) => Some(point(x.unwrap_or(start.x), y.unwrap_or(start.y))),
        };
        let condition =
            |nth: usize| self.closest(label, least, |table| table.conditions[nth].as_ref());
        Ok(Orders {
            start,
            emplaced: emplaced.is_some(),
            via: place(VIA),
            ordered_post: place(POST),
            post: start,
            keep: measure(KEEP).unwrap_or(1.0),
            target: self
                .closest(label, 0, |table| table.target)
                .unwrap_or(Target::Nearest),
            conditions: std::array::from_fn(|nth| {
                condition(nth)
                    .filter(|it| it.constant() != Some(false))
                    .cloned()
            }),
        })
    }

    /// Those of the `fit` that `guests` join, in order: those that the plan names, then the rest.
    pub(super) fn hosts(&self, guests: &str, fit: &[(usize, &Label)]) -> Result<Vec<usize>> {
        let key = format!("{}.attach.{guests}", self.side.key());
        let mut wanted = Vec::new();
        if self.reader.has(&key) {
            wanted = match self
                .reader
                .at(&key)
                .about(format!("Units that the {guests} join"))
                .any()?
            {
                Value::List(names) => names.iter().map(Value::to_string).collect(),
                names => names.to_string().split(',').map(str::to_owned).collect(),
            };
        }
        let mut hosts = Vec::new();
        for (nth, name) in wanted
            .iter()
            .map(|name| name.trim())
            .chain(["all"])
            .enumerate()
        {
            if nth == wanted.len() && hosts.is_empty() {
                self.reader
                    .at(&key)
                    .has_no_effect(format!("it names no unit here that {guests} can join"));
            }
            let address = Address::read(name, self.kinds, &[], &self.reader.at(&key))?;
            for (host, label) in fit {
                if address.closeness(label).is_some() && !hosts.contains(host) {
                    hosts.push(*host);
                }
            }
        }
        Ok(hosts)
    }
}
