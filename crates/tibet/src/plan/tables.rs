//! A plan's tables of orders, each addressed to the army, a role, a kind of unit or one unit.

use super::landmarks::LANDMARKS;
use super::orders::{Measure, OrderKey, Orders, Spot, Start, TARGETS, Target, When};
use crate::geometry::{Point, point};
use crate::rules::address::{Address, Label};
use crate::rules::army::{Army, Member};
use crate::rules::ground::Edge;
use crate::rules::reading::names;
use crate::rules::{Rulebook, Side};
use engine::expr::{Condition, Fact, Knobs, Scope};
use engine::params::{Field, Reader};
use engine::{Result, suggest};

const MOST_TABLES: usize = 64;

/// A place that a plan gives by name.
#[derive(Clone, Copy)]
enum Named {
    /// The middle of an area or a piece of terrain.
    Place(Point),
    Front,
    Goal,
}

impl Named {
    fn read(field: &Field, spot: Spot, rulebook: &Rulebook) -> Result<Self> {
        let terrain = &rulebook.ground.terrain;
        let typed = field.text()?;
        if let Some(place) = terrain.place(&typed) {
            return Ok(Self::Place(place.shape.middle));
        }
        let own_word = match spot {
            Spot::Start => Some(("front", Self::Front)),
            Spot::Via => None,
            Spot::Post => Some(("goal", Self::Goal)),
        };
        let meant = own_word.filter(|(word, _)| word.eq_ignore_ascii_case(typed.trim()));
        meant.map(|(_, named)| named).ok_or_else(|| {
            let places = terrain.places.iter().map(|place| place.key.as_str());
            let known = places.chain(own_word.map(|(word, _)| word));
            let cause = format!("there is no area called `{typed}`; for inches, give `x` and `y`");
            field.problem(cause).help(suggest(&typed, known))
        })
    }
}

pub(super) struct OrderTable {
    pub(super) key: String,
    pub(super) address: Address,
    measures: [Option<f32>; Measure::ALL.len()],
    named: [Option<Named>; Spot::ALL.len()],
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
            OrderKey::Named(spot) => self.named[spot as usize].is_some(),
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
    fn check(&self, reader: &Reader, side: Side, rulebook: &Rulebook) -> Result<()> {
        let Point { x: width, y: depth } = rulebook.ground.size;
        let brief = &rulebook.briefs[side];
        for measure in Measure::ALL {
            let Some(inches) = self.measure(measure) else {
                continue;
            };
            let key = self.key_of(OrderKey::Measure(measure));
            let is_x = matches!(measure, Measure::StartX | Measure::ViaX | Measure::PostX);
            let is_start = matches!(measure, Measure::StartX | Measure::StartY);
            let is_fixed_by = |edge: &Edge| edge.runs_east() != is_x;
            if is_start && brief.zone.is_none() && brief.edges.iter().all(is_fixed_by) {
                let (unwanted, wanted) = if is_x { ("x", "y") } else { ("y", "x") };
                let cause = format!(
                    "{} march on from the {} edge, so their start has no `{unwanted}`",
                    rulebook.sides[side].the,
                    brief.edges[0].key()
                );
                let problem = reader.at(key).problem(cause);
                return Err(problem.help(format!("give only `start.{wanted}`")));
            }
            let (mut allowed, mut fault) = match measure {
                Measure::Keep => (0.0..=width + depth, "not a distance on this table"),
                _ => (0.0..=if is_x { width } else { depth }, "off the table"),
            };
            if let Some(zone) = brief
                .zone
                .as_ref()
                .filter(|_| is_start && allowed.contains(&inches))
            {
                let axis = |place: Point| if is_x { place.x } else { place.y };
                let bounds = zone.shape.bounds;
                allowed = axis(bounds.at - bounds.half).max(0.0)..=axis(bounds.at + bounds.half);
                fault = "outside the set-up zone";
            }
            if !allowed.contains(&inches) {
                let cause = format!("`{key}` comes to {inches} inches, which is {fault}");
                let mend = format!("it must be from {} to {}", allowed.start(), allowed.end());
                return Err(reader.at(key).problem(cause).help(mend));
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
            facts: &LANDMARKS.map(|landmark| landmark.fact(rulebook)),
            ..seen
        };
        let orders = format!("{}.orders", rulebook.sides[side].key);
        let mut all = Vec::new();
        for name in names(reader, &orders, MOST_TABLES)? {
            let key = format!("{orders}.{name}");
            let given = reader.keys(&key);
            let mut table = OrderTable {
                address: Address::read(&name, &rulebook.kinds, &[], &reader.at(&key))?,
                key,
                measures: Default::default(),
                named: Default::default(),
                conditions: Default::default(),
                target: None,
            };
            for order in OrderKey::all().filter(|order| given.contains(&order.key())) {
                let about = [
                    &rulebook.sides[side].adjective,
                    " ",
                    &name,
                    ": ",
                    order.about(),
                ]
                .concat();
                let field = reader.at(table.key_of(order)).about(about);
                match order {
                    OrderKey::Measure(measure) => {
                        let formula = field.formula(&places, 1e9)?;
                        let landmark = |nth: usize| (LANDMARKS[nth].inches)(rulebook);
                        let inches = formula.value(|nth| landmark(nth).unwrap_or_default().into());
                        table.measures[measure as usize] = Some(inches as f32);
                    }
                    OrderKey::Named(spot) => {
                        table.named[spot as usize] = Some(Named::read(&field, spot, rulebook)?);
                    }
                    OrderKey::When(when) => {
                        table.conditions[when as usize] = Some(field.condition(&seen)?);
                    }
                    OrderKey::Target => table.target = Some(field.choice(&TARGETS)?),
                }
            }
            table.check(reader, side, rulebook)?;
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
        let by_inches = || Some(point(measure(Measure::StartX)?, measure(Measure::StartY)?));
        let own = label
            .addresses()
            .into_iter()
            .filter(|&it| it != Address::All);
        let naming = self.first_giving(OrderKey::Named(Spot::Start), own);
        match naming.and_then(|table| table.named[Spot::Start as usize]) {
            Some(Named::Place(middle)) => by_inches().or(Some(middle)),
            _ => by_inches(),
        }
    }

    /// A place as `member` hears it. Inches count unless a closer table gives a name.
    fn spot(&self, member: &Member, spot: Spot) -> Heard {
        let naming = self.obeyed(member, OrderKey::Named(spot));
        let closeness = |table: &OrderTable| {
            let mut addresses = member.label.addresses().into_iter();
            addresses.position(|address| address == table.address)
        };
        let [x, y] = spot.measures().map(|measure| {
            let table = self.obeyed(member, OrderKey::Measure(measure))?;
            let is_overridden = naming.is_some_and(|naming| closeness(naming) < closeness(table));
            table.measure(measure).filter(|_| !is_overridden)
        });
        let named = naming.and_then(|table| table.named[spot as usize]);
        Heard { named, x, y }
    }

    /// Where a unit starts if it is not told: in the middle of its edge, or of its strip and just behind any line.
    fn usual_start(&self, member: &Member, rulebook: &Rulebook) -> Option<Point> {
        let brief = &rulebook.briefs[self.side];
        let size = rulebook.ground.size;
        if let [edge, ..] = brief.edges_for(member.is_late()) {
            return Some(edge.middle(size));
        }
        let strip = brief.strip()?;
        let line = rulebook
            .briefs
            .line()
            .filter(|line| line.back == strip.edge.inward());
        let middle = strip.edge.middle(size);
        let behind_line = line.map_or(strip.depth, |line| -line.ahead_of(middle) - 1.0);
        Some(
            strip
                .edge
                .level_with(middle, behind_line.min(strip.depth), size),
        )
    }

    /// For a veteran: whoever is given no start takes the best that the ground suggests.
    pub(super) fn draw_up_at_the_front(&self, army: &Army, orders: &mut [Orders]) {
        for (member, orders) in army.members.iter().zip(orders) {
            if self
                .spot(member, Spot::Start)
                .place(Point::default())
                .is_none()
            {
                orders.start = Start::Front;
            }
        }
    }

    pub(super) fn orders_for(&self, member: &Member, rulebook: &Rulebook) -> Orders {
        let usual = self.usual_start(member, rulebook);
        let zone = rulebook.briefs[self.side].zone.as_ref();
        let in_zone = zone.map(|zone| zone.shape.middle).unwrap_or_default();
        let start = self.spot(member, Spot::Start);
        let ordered_start = member.works.or(start.place(usual.unwrap_or(in_zone)));
        let usual = usual.filter(|_| !matches!(start.named, Some(Named::Front)));
        let start = ordered_start.or(usual);
        let otherwise = start
            .or(self.usual_start(member, rulebook))
            .unwrap_or(in_zone);
        let post = self.spot(member, Spot::Post);
        let ordered_post = post.place(otherwise);
        let keep = self.obeyed(member, OrderKey::Measure(Measure::Keep));
        let condition = |when| {
            let condition = self.obeyed(member, OrderKey::When(when))?.condition(when)?;
            (condition.constant() != Some(false)).then(|| condition.clone())
        };
        let targeting = self.obeyed(member, OrderKey::Target);
        let target = targeting.and_then(|table| table.target);
        Orders {
            start: start.map_or(Start::Front, Start::At),
            via: self.spot(member, Spot::Via).place(otherwise),
            is_posted_to_goal: ordered_post.is_none() && matches!(post.named, Some(Named::Goal)),
            ordered_post,
            post: otherwise,
            keep: keep
                .and_then(|table| table.measure(Measure::Keep))
                .unwrap_or(1.0),
            target: target.unwrap_or(Target::Nearest),
            conditions: When::ALL.map(condition),
        }
    }
}

/// What a unit hears of one place.
struct Heard {
    named: Option<Named>,
    x: Option<f32>,
    y: Option<f32>,
}

impl Heard {
    /// `None` if it hears nothing that fixes a place. What it does not hear is as in `otherwise`.
    fn place(&self, otherwise: Point) -> Option<Point> {
        let middle = match self.named {
            Some(Named::Place(middle)) => Some(middle),
            _ => None,
        };
        if self.x.is_none() && self.y.is_none() {
            return middle;
        }
        let otherwise = middle.unwrap_or(otherwise);
        Some(point(
            self.x.unwrap_or(otherwise.x),
            self.y.unwrap_or(otherwise.y),
        ))
    }
}
