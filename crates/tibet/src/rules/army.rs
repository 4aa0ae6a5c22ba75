//! One side's army as its commander sets it up, a choice at a time. Nothing here allocates.

use super::address::Label;
use super::forces::{MOST_LAMAS, Sort};
use super::ground::{Edge, Going};
use super::zone::{Obstacles, Room};
use super::{Illegal, MOST_UNITS_A_SIDE, Role, Rulebook, Side};
use crate::figures::{Figures, Rank};
use crate::geometry::{Body, Point};
use arrayvec::ArrayVec;

/// What a commander must settle next. A `unit` is its number within his own army.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetUp {
    /// Who holds the sangar that is `at` this place.
    Sangar { at: Point },
    /// Where the next jingal goes.
    Jingal,
    /// Whom the next commander joins.
    Commander,
    /// Whom the next lama joins, if the die brings him.
    Lama,
    /// Where a unit stands, or waits to march on.
    Place { unit: usize },
}

/// An answer to a [`SetUp`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetUpOrder {
    /// The sangar gets one of the jingals, or else the scenario's extra men.
    Garrison { jingal: bool },
    /// The jingal stands alone in the building that is `at` this place.
    Emplace { at: Point },
    /// The jingal, commander or lama joins this unit.
    Join { unit: usize },
    /// The unit's middle is `at` this place. One that waits to march on is `facing` straight in from its edge.
    Place {
        at: Point,
        facing: Point,
        open: bool,
    },
}

/// A unit as it begins the battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Member {
    /// A row of the rulebook's profiles.
    pub(crate) profile: usize,
    pub(crate) label: Label,
    pub(crate) figures: Figures,
    pub(crate) start: Body,
    pub(crate) starts_open: bool,
    /// The edge that it waits behind, if it marches on, and the one that it runs for.
    pub(crate) entry: Option<Edge>,
    pub(crate) home: Edge,
    /// The sangar or building that it is set down in.
    pub(crate) works: Option<Point>,
    /// The arrival that brings it, if it comes late.
    pub(crate) arrival: Option<u8>,
    is_placed: bool,
}

impl Member {
    pub(crate) fn is_late(&self) -> bool {
        self.arrival.is_some()
    }

    pub(crate) fn is_emplaced(&self) -> bool {
        self.works.is_some()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Army {
    pub(crate) side: Side,
    pub(crate) members: ArrayVec<Member, MOST_UNITS_A_SIDE>,
    /// The members that the first, second and third lama join.
    pub(crate) lama_hosts: ArrayVec<usize, MOST_LAMAS>,
    pub(crate) questions_settled: usize,
    sangars_settled: usize,
    /// The sangars take jingals from the end of the side's list, and the rest are settled from its start.
    jingals_left: std::ops::Range<usize>,
    commanders_settled: usize,
}

impl Army {
    /// The units that the scenario settles, of which there must be no more than the limit.
    pub(crate) fn new(rulebook: &Rulebook, side: Side) -> Self {
        let forces = &rulebook.forces[side];
        let mut army = Self {
            side,
            members: ArrayVec::new(),
            lama_hosts: ArrayVec::new(),
            questions_settled: 0,
            sangars_settled: 0,
            jingals_left: 0..forces.jingals.len(),
            commanders_settled: 0,
        };
        for &kind in &forces.units {
            army.enlist(rulebook, kind, rulebook.kinds[kind].role, None);
        }
        army
    }

    /// `None` once the army is set up.
    pub(crate) fn question(&self, rulebook: &Rulebook) -> Option<SetUp> {
        let forces = &rulebook.forces[self.side];
        if let Some(&at) = forces.sangars.get(self.sangars_settled) {
            Some(SetUp::Sangar { at })
        } else if !self.jingals_left.is_empty() {
            Some(SetUp::Jingal)
        } else if self.commanders_settled < forces.commanders.len() {
            Some(SetUp::Commander)
        } else if forces.has_lamas() && !self.lama_hosts.is_full() {
            Some(SetUp::Lama)
        } else {
            let unit = self.next_to_place(rulebook)?;
            Some(SetUp::Place { unit })
        }
    }

    /// Units in works are placed first, then guns, then the rest, and last of all those who come late.
    fn next_to_place(&self, rulebook: &Rulebook) -> Option<usize> {
        let unplaced = (0..self.members.len()).filter(|&unit| !self.members[unit].is_placed);
        unplaced.min_by_key(|&unit| {
            let member = &self.members[unit];
            let is_gun = rulebook.profiles[member.profile].is_gun();
            (member.is_late(), !member.is_emplaced(), !is_gun)
        })
    }

    /// Settles the present question. An illegal order changes nothing.
    pub(crate) fn apply(&mut self, rulebook: &Rulebook, order: SetUpOrder) -> Result<(), Illegal> {
        let question = self.question(rulebook).ok_or(Illegal::NotAsked)?;
        match (question, order) {
            (SetUp::Sangar { at }, SetUpOrder::Garrison { jingal }) => {
                self.garrison(rulebook, at, jingal)?
            }
            (SetUp::Jingal, SetUpOrder::Emplace { at }) => self.emplace(rulebook, at)?,
            (SetUp::Jingal, SetUpOrder::Join { unit }) => self.attach_jingal(rulebook, unit)?,
            (SetUp::Commander, SetUpOrder::Join { unit }) => {
                self.host(unit)?.figures[Rank::Commander] += 1;
                self.commanders_settled += 1;
            }
            (SetUp::Lama, SetUpOrder::Join { unit }) => {
                let kind = self.host(unit)?.label.kind.into();
                if !rulebook.forces[self.side].lama_hosts.contains(&kind) {
                    return Err(Illegal::Host);
                }
                self.lama_hosts.push(unit);
            }
            (SetUp::Place { unit }, SetUpOrder::Place { at, facing, open }) => {
                let start = Body {
                    at,
                    facing,
                    half: self.footprint(rulebook, unit, open),
                };
                self.place(rulebook, unit, start, open)?
            }
            _ => return Err(Illegal::NotAsked),
        }
        self.questions_settled += 1;
        Ok(())
    }

    fn garrison(&mut self, rulebook: &Rulebook, at: Point, jingal: bool) -> Result<(), Illegal> {
        let forces = &rulebook.forces[self.side];
        let kind = if jingal {
            let last = self.jingals_left.clone().next_back();
            Some(forces.jingals[last.ok_or(Illegal::NoJingal)?])
        } else {
            let later_sangars = forces.sangars.len() - self.sangars_settled - 1;
            if self.jingals_left.len() > forces.bearers + later_sangars && !forces.has_buildings {
                return Err(Illegal::JingalLeftOver);
            }
            forces.garrison
        };
        if let Some(kind) = kind {
            if !self.is_in_zone(rulebook, at) {
                return Err(Illegal::Place);
            }
            self.check_room_for_a_unit()?;
            self.enlist(rulebook, kind, Role::Sangars, Some(at));
        }
        self.jingals_left.end -= usize::from(jingal);
        self.sangars_settled += 1;
        Ok(())
    }

    fn emplace(&mut self, rulebook: &Rulebook, at: Point) -> Result<(), Illegal> {
        let forces = &rulebook.forces[self.side];
        let is_inside = rulebook.ground.going(at, false).is(Going::BUILDING);
        if !(forces.has_buildings && is_inside && self.is_in_zone(rulebook, at)) {
            return Err(Illegal::Place);
        }
        self.check_room_for_a_unit()?;
        let kind = forces.jingals[self.jingals_left.start];
        self.enlist(rulebook, kind, Role::Jingals, Some(at));
        self.jingals_left.start += 1;
        Ok(())
    }

    pub(crate) fn is_in_zone(&self, rulebook: &Rulebook, at: Point) -> bool {
        let zone = rulebook.briefs[self.side].zone.as_ref();
        zone.is_some_and(|zone| zone.shape.holds(at))
    }

    fn attach_jingal(&mut self, rulebook: &Rulebook, unit: usize) -> Result<(), Illegal> {
        let kind = rulebook.forces[self.side].jingals[self.jingals_left.start];
        let host = self.host(unit)?;
        let sort = rulebook.profiles[host.profile].sort;
        if !host.label.role.can_bear_a_jingal() || sort.jingal.is_some() {
            return Err(Illegal::Host);
        }
        let mut with_jingal = sort;
        with_jingal.jingal = Some(kind);
        host.profile = rulebook.row_of(with_jingal);
        host.figures[Rank::Crew] = rulebook.kinds[kind].figures.total() as u8;
        self.jingals_left.start += 1;
        Ok(())
    }

    fn host(&mut self, unit: usize) -> Result<&mut Member, Illegal> {
        let member = self.members.get_mut(unit);
        let host = member.filter(|member| member.label.role.is_foot_or_horse());
        host.ok_or(Illegal::Host)
    }

    fn place(
        &mut self,
        rulebook: &Rulebook,
        unit: usize,
        start: Body,
        open: bool,
    ) -> Result<(), Illegal> {
        if open && rulebook.profiles[self.members[unit].profile].is_gun() {
            return Err(Illegal::Posture);
        }
        if (start.facing.length() - 1.0).abs() > 1e-4 {
            return Err(Illegal::Direction);
        }
        let obstacles = self.obstacles(rulebook, unit);
        let room = self.room(rulebook, unit, &obstacles);
        let is_allowed = match self.members[unit].works {
            Some(at) => room.in_works(Body { at, ..start }) == Some(start),
            None => room.allows(&start),
        };
        if !is_allowed {
            return Err(Illegal::Place);
        }
        let brief = &rulebook.briefs[self.side];
        let member = &mut self.members[unit];
        member.start = start;
        member.starts_open = open;
        member.entry = room.edge_behind(&start);
        let way_it_came = member.entry.filter(|_| brief.runs_the_way_it_came);
        member.home = way_it_came.unwrap_or(brief.home);
        member.is_placed = true;
        Ok(())
    }

    /// The units already placed that `unit` must keep clear of.
    pub(crate) fn obstacles(&self, rulebook: &Rulebook, unit: usize) -> Obstacles {
        // The others will have left the edge before a latecomer reaches it.
        let marches_on = !rulebook.briefs[self.side].edges_for(true).is_empty();
        let only_latecomers = marches_on && self.members[unit].is_late();
        let placed = self.members.iter().filter(|other| other.is_placed);
        let in_the_way = placed.filter(|other| other.is_late() || !only_latecomers);
        in_the_way.map(|other| other.start).collect()
    }

    pub(crate) fn room<'r>(
        &self,
        rulebook: &'r Rulebook,
        unit: usize,
        obstacles: &'r [Body],
    ) -> Room<'r> {
        let brief = &rulebook.briefs[self.side];
        let is_late = self.members[unit].is_late();
        Room::new(brief, is_late, obstacles, &rulebook.ground)
    }

    /// Half the frontage and half the depth of `unit`.
    pub(crate) fn footprint(&self, rulebook: &Rulebook, unit: usize, open: bool) -> Point {
        let figures = self.members[unit].figures.total();
        rulebook.rules.footprint(figures, open)
    }

    /// How `unit` would stand `at` a place, facing in from its side's home.
    pub(crate) fn body(&self, rulebook: &Rulebook, unit: usize, at: Point, open: bool) -> Body {
        let brief = &rulebook.briefs[self.side];
        let back = brief.strip().map_or(brief.home, |strip| strip.edge);
        Body {
            at,
            facing: back.inward(),
            half: self.footprint(rulebook, unit, open),
        }
    }

    fn check_room_for_a_unit(&self) -> Result<(), Illegal> {
        if self.members.is_full() {
            return Err(Illegal::TooManyUnits);
        }
        Ok(())
    }

    /// Adds a unit that takes the orders of `role`.
    fn enlist(&mut self, rulebook: &Rulebook, kind: usize, role: Role, works: Option<Point>) {
        let labels = || self.members.iter().map(|member| member.label);
        let label = Label {
            kind: kind as u8,
            of_kind: 1 + labels().filter(|it| usize::from(it.kind) == kind).count() as u8,
            role,
            of_role: 1 + labels().filter(|it| it.role == role).count() as u8,
        };
        let mut arrivals = rulebook.arrivals.iter();
        let arrival = arrivals.position(|arrival| arrival.who.names(self.side, label));
        self.members.push(Member {
            profile: rulebook.row_of(Sort::new(self.side, kind, role)),
            label,
            figures: rulebook.kinds[kind].figures,
            start: Body::default(),
            starts_open: false,
            entry: None,
            home: Edge::default(),
            works,
            arrival: arrival.filter(|_| works.is_none()).map(|nth| nth as u8),
            is_placed: false,
        });
    }

    /// What `unit` is called in print. Units of one kind are numbered if there are several,
    /// and given their side if the enemy has that kind too.
    pub(crate) fn name(&self, rulebook: &Rulebook, unit: usize) -> String {
        let label = self.members[unit].label;
        let kind = usize::from(label.kind);
        let mut name = rulebook.kinds[kind].name.clone();
        if rulebook.forces[self.side.enemy()].units.contains(&kind) {
            name = format!("{} {name}", rulebook.sides[self.side].adjective);
        }
        let alike = self.members.iter().filter(|it| it.label.kind == label.kind);
        match alike.count() {
            1 => name,
            _ => format!("{name} {}", label.of_kind),
        }
    }
}
