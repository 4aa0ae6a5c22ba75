//! Where a plan puts its side's jingals, commanders and lamas.

use super::tables::OrderTables;
use crate::geometry::Point;
use crate::rules::address::{Address, Label, names_in};
use crate::rules::army::{Army, Member, SetUpOrder};
use crate::rules::forces::{Forces, MOST_LAMAS};
use crate::rules::ground::Going;
use crate::rules::reading::whole;
use crate::rules::{MOST_UNITS_A_SIDE, Role, Rulebook, Side};
use engine::params::Reader;
use engine::{Problem, Result};

/// The key of the knob that says how many of a side's jingals go in its sangars.
pub(crate) fn sangar_jingals(rulebook: &Rulebook, side: Side) -> String {
    format!("{}.knobs.sangar_jingals", rulebook.sides[side].key)
}

/// An army that a plan is setting up, with the orders that it has given so far.
pub(super) struct Muster<'m> {
    pub(super) reader: &'m Reader<'m>,
    pub(super) rulebook: &'m Rulebook,
    pub(super) army: Army,
    pub(super) set_up: Vec<SetUpOrder>,
}

/// Where the jingals go.
struct Jingals {
    in_sangars: usize,
    /// For each of the rest, the building where it stands alone if no unit is to bear it.
    buildings: Vec<Option<Point>>,
}

impl<'m> Muster<'m> {
    /// Settles everything but the units' places.
    pub(super) fn new(
        reader: &'m Reader<'m>,
        rulebook: &'m Rulebook,
        side: Side,
        tables: &OrderTables,
    ) -> Result<Self> {
        let forces = &rulebook.forces[side];
        let jingals = Jingals::read(reader, rulebook, side, tables)?;
        jingals.check(reader, rulebook, side)?;
        let mut muster = Self {
            reader,
            rulebook,
            army: Army::new(rulebook, side),
            set_up: Vec::new(),
        };
        for sangar in 0..forces.sangars.len() {
            let jingal = sangar < jingals.in_sangars;
            muster.give(SetUpOrder::Garrison { jingal });
        }
        let bearers = muster.hosts("jingals", |label| label.role.can_bear_a_jingal())?;
        let mut borne = 0;
        for building in jingals.buildings {
            if let Some(at) = building {
                muster.give(SetUpOrder::Emplace { at });
            } else {
                let unit = bearers[borne];
                muster.give(SetUpOrder::Join { unit });
                borne += 1;
            }
        }
        if forces.commanders.is_empty() {
            let field = reader.at(format!("{}.attach.commanders", rulebook.sides[side].key));
            field.has_no_effect("this side has no commanders");
        }
        muster.attach("commanders", forces.commanders.len(), |label| {
            label.role.is_foot_or_horse()
        })?;
        if forces.has_lamas() {
            let has_lamas = |label: Label| forces.lama_hosts.contains(&label.kind.into());
            muster.attach("lamas", MOST_LAMAS, has_lamas)?;
        }
        muster.check_arrivals()?;
        Ok(muster)
    }

    pub(super) fn give(&mut self, order: SetUpOrder) {
        let outcome = self.army.apply(self.rulebook, order);
        outcome.expect("a plan is checked before it gives its orders");
        self.set_up.push(order);
    }

    pub(super) fn no_room_for(&self, unit: usize, open: bool) -> Problem {
        let rulebook = self.rulebook;
        let side = self.army.side;
        let name = self.army.name(rulebook, unit);
        let size = self.army.footprint(rulebook, unit, open) * 2.0;
        let zone = rulebook.briefs[side].zone.as_ref();
        let (ground, mend) = match zone.filter(|zone| zone.strip.is_none()) {
            Some(area) => (&*area.name, "make the area larger"),
            None => ("the set-up zone", "use a larger table"),
        };
        let field = self
            .reader
            .at(format!("forces.{}", rulebook.sides[side].key));
        let problem = field.problem(format!("there is no room for {name} in {ground}"));
        problem.help(format!(
            "it needs {} inches by {}; field fewer, or {mend}",
            size.x, size.y
        ))
    }

    /// The `guests` join their hosts one each in turn.
    fn attach(&mut self, guests: &str, count: usize, fit: impl Fn(Label) -> bool) -> Result<()> {
        let hosts = self.hosts(guests, fit)?;
        for unit in hosts.into_iter().cycle().take(count) {
            self.give(SetUpOrder::Join { unit });
        }
        Ok(())
    }

    /// The units that are `fit` to take `guests`, in order: those that the plan names, then the rest.
    fn hosts(&self, guests: &str, fit: impl Fn(Label) -> bool) -> Result<Vec<usize>> {
        let key = format!(
            "{}.attach.{guests}",
            self.rulebook.sides[self.army.side].key
        );
        let mut hosts = Vec::new();
        let add = |hosts: &mut Vec<usize>, address: Address| {
            for (unit, member) in self.army.members.iter().enumerate() {
                if fit(member.label) && address.names(member.label) && !hosts.contains(&unit) {
                    hosts.push(unit);
                }
            }
        };
        if self.reader.has(&key) {
            let about = format!("Units that the {guests} join");
            let field = self.reader.at(key).about(about);
            for name in names_in(&field)? {
                let address = Address::read(&name, &self.rulebook.kinds, &[], &field)?;
                add(&mut hosts, address);
            }
            if hosts.is_empty() {
                field.has_no_effect(format!("it names no unit here that {guests} can join"));
            }
        }
        add(&mut hosts, Address::All);
        Ok(hosts)
    }

    /// Refuses arrivals that cannot bring the units of this army that they name.
    fn check_arrivals(&self) -> Result<()> {
        let army = &self.army;
        for (nth, arrival) in self.rulebook.arrivals.iter().enumerate() {
            let refuse = |cause: String, fix: &str| {
                Err(self.reader.at(&arrival.who.key).problem(cause).help(fix))
            };
            for (unit, member) in army.members.iter().enumerate() {
                if !arrival.who.names(army.side, member.label) || member.arrival == Some(nth as u8)
                {
                    continue;
                }
                let name = army.name(self.rulebook, unit);
                return if member.is_emplaced() {
                    let cause = format!("{name} is set up in its works, and cannot arrive");
                    refuse(cause, "name the other units one by one")
                } else {
                    refuse(format!("{name} is in two arrivals"), "name it in one")
                };
            }
            let begins = |member: &Member| {
                let is_held_back = member.arrival.is_some_and(|its| usize::from(its) <= nth);
                member.label.role.is_foot_or_horse() && !is_held_back
            };
            if !army.members.iter().any(begins) {
                let side = &self.rulebook.sides[army.side];
                return refuse(
                    format!(
                        "the {} side would begin with no infantry or horse",
                        side.adjective
                    ),
                    &format!(
                        "name fewer units, such as `swords_2`, or put the side first, as in `{} guns`",
                        side.key
                    ),
                );
            }
        }
        Ok(())
    }
}

impl Jingals {
    /// The sangars take as many as the plan says, and any for which there is no unit or building.
    fn read(
        reader: &Reader,
        rulebook: &Rulebook,
        side: Side,
        tables: &OrderTables,
    ) -> Result<Self> {
        let forces = &rulebook.forces[side];
        let building = |(&kind, number): (&usize, u16)| {
            let number = u8::try_from(number).ok()?;
            let start = tables.own_start(Label {
                kind: kind as u8,
                of_kind: number,
                role: Role::Jingals,
                of_role: number,
            })?;
            let going = rulebook.ground.going(start, false);
            let zone = rulebook.briefs[side].zone.as_ref()?;
            (going.is(Going::BUILDING) && zone.shape.holds(start)).then_some(start)
        };
        let mut buildings: Vec<_> = forces.jingals.iter().zip(1..).map(building).collect();
        let mut wanted = 0;
        let knob = sangar_jingals(rulebook, side);
        if rulebook.briefs[side].zone.is_some() && reader.has(&knob) {
            // A plan for two sangars still plays when one is taken away.
            let most = forces.sangars.len().max(2) as u32;
            wanted = whole(reader, knob, 0, most)? as usize;
        }
        let unhoused = buildings.iter().filter(|it| it.is_none()).count();
        let spare = unhoused.saturating_sub(forces.bearers);
        let in_sangars = wanted.max(spare);
        let in_sangars = in_sangars.min(forces.sangars.len()).min(buildings.len());
        buildings.truncate(buildings.len() - in_sangars);
        Ok(Self {
            in_sangars,
            buildings,
        })
    }

    fn check(&self, reader: &Reader, rulebook: &Rulebook, side: Side) -> Result<()> {
        let forces = &rulebook.forces[side];
        let held = match forces.garrison {
            Some(_) => &forces.sangars[..],
            None => &forces.sangars[..self.in_sangars],
        };
        let brief = &rulebook.briefs[side];
        let is_outside = |at: &&Point| {
            !brief
                .zone
                .as_ref()
                .is_some_and(|zone| zone.shape.holds(**at))
        };
        if let Some(&sangar) = held.iter().find(is_outside) {
            let (edge, key) = match brief.strip() {
                Some(strip) => (strip.edge, "table.setup".to_owned()),
                None => (
                    brief.home,
                    format!("sides.{}.set_up", rulebook.sides[side].key),
                ),
            };
            let cause = format!(
                "a sangar {} inches from the {} edge is outside the set-up zone",
                edge.depth(sangar, rulebook.ground.size),
                edge.key()
            );
            return Err(reader
                .at(key)
                .problem(cause)
                .help("move it, or deepen the zone"));
        }
        let housed = self.buildings.iter().flatten().count();
        let units = forces.units.len() + held.len() + housed;
        if units > MOST_UNITS_A_SIDE {
            let has = format!("{units} units, and the limit is {MOST_UNITS_A_SIDE}");
            return Err(Forces::problem(reader, &rulebook.sides, side, &has).help("field fewer"));
        }
        let borne = self.buildings.len() - housed;
        if borne > forces.bearers {
            let bearers = forces.bearers;
            let has = format!("{borne} jingals to attach and only {bearers} units to take them");
            let problem = Forces::problem(reader, &rulebook.sides, side, &has);
            return Err(problem.help("each needs its own unit, a sangar or a building"));
        }
        Ok(())
    }
}
