//! Where each unit starts, and the waypoint and the post that its plan gives it.

use crate::geometry::{Body, Point, point};
use crate::plan::{PlannedUnit, Setup};
use crate::results::forms::table_of;
use crate::results::scenery::Frame;
use crate::rules::ground::{self, Edge};
use engine::forms::{Alternative, Part};
use engine::params::{Param, Params, is_within};
use engine::tabletop::{Measure, Piece, Slide};

/// Half the width of the mark of a post or a waypoint, in inches.
const MARK: f32 = 0.9;
const CHOOSES_HIS_OWN: &str = "This side’s commander chooses his own set-up for each battle, so it may start \
                               elsewhere. Once you place one of its units, they all start as drawn.";
const LEAVES_HIS_HANDS: &str = "A unit that is given a post or a waypoint follows written orders, and not its commander’s judgement.";

pub(super) fn pieces(setup: &Setup, params: &Params, frame: Frame) -> Vec<Piece> {
    let mut starts = Vec::new();
    let mut marks = Vec::new();
    for unit in setup.units().filter(|unit| !unit.is_emplaced()) {
        let placed = Placed {
            setup,
            params,
            frame,
            unit,
            table: table_of(setup, unit, params),
        };
        if !unit.is_late() {
            starts.push(placed.start());
        }
        let mut from = unit.start.at;
        if let Some(via) = unit.orders.via {
            marks.push(placed.mark("via", "waypoint", from, via));
            from = via;
        }
        if let Some(post) = unit.orders.ordered_post {
            marks.push(placed.mark("post", "post", from, post));
        }
    }
    starts.into_iter().chain(marks).collect()
}

struct Placed<'p> {
    setup: &'p Setup,
    params: &'p Params,
    frame: Frame,
    unit: &'p PlannedUnit,
    /// That of the unit's own orders.
    table: String,
}

impl Placed<'_> {
    fn id(&self, spot: &str) -> String {
        let side = &self.setup.sides[self.unit.profile.side].key;
        let address = self.unit.label.own_address().written(&self.setup.kinds);
        format!("{side} {address} {spot}")
    }

    fn measure(&self, spot: &str, axis: &str, inches: f32) -> Measure {
        Measure {
            key: format!("{}.{spot}.{axis}", self.table),
            value: inches.round().into(),
        }
    }

    /// A unit that marches on slides along its edge, and one that sets up stays within the bounds of its zone.
    fn start(&self) -> Piece {
        let Self { setup, unit, .. } = self;
        let whole = ground::Shape::between(Point::default(), setup.ground.size);
        let zone = setup.briefs[unit.profile.side].zone.as_ref();
        let bounds = zone.map_or(whole.bounds, |zone| zone.shape.bounds);
        let room = bounds.half - unit.start.extent();
        let slide = |axis: &str, along: Edge| {
            let is_fixed = |entry: Edge| entry.runs_east() != along.runs_east();
            if unit.entry.is_some_and(is_fixed) {
                return Slide::default();
            }
            let measure = self.measure("start", axis, along.along(unit.start.at));
            let [least, most] = [bounds.at - room, bounds.at + room].map(|it| along.along(it));
            Slide::within(vec![measure], least.into(), most.into())
        };
        Piece {
            id: self.id("start"),
            name: unit.name.clone(),
            table: None,
            outline: self.frame.all(unit.start.corners()),
            trail: Vec::new(),
            across: slide("x", Edge::North),
            down: slide("y", Edge::West),
            handles: Vec::new(),
            parts: self.parts_of_start(),
        }
    }

    fn parts_of_start(&self) -> Vec<Part> {
        let Self { setup, unit, .. } = self;
        let mut parts = Vec::new();
        if let Some(mind) = &setup.plans[unit.profile.side].mind {
            parts
                .extend((!mind.sets_up_as_written).then(|| Part::Note(CHOOSES_HIS_OWN.to_owned())));
            parts.push(Part::Note(LEAVES_HIS_HANDS.to_owned()));
        }
        let middle = setup.ground.size * 0.5;
        let giving = |label: &str, spot: &str, share: f32| {
            let at = unit.start.at + (middle - unit.start.at) * share;
            let [x, y] = [self.measure(spot, "x", at.x), self.measure(spot, "y", at.y)];
            Part::Button(Alternative::new(label, x.key, x.value).and(y.key, y.value))
        };
        if unit.orders.via.is_none() {
            parts.push(giving("Give it a waypoint", "via", 0.4));
        }
        if unit.orders.ordered_post.is_none() {
            parts.push(giving("Give it a post", "post", 0.8));
        }
        let start = format!("{}.start", self.table);
        let is_placed = |param: &Param| is_within(&param.key, &start) && param.changed();
        if self.params.iter().any(is_placed) {
            parts.push(Part::Button(Alternative {
                label: "Let the plan place it".to_owned(),
                set: Vec::new(),
                drop: vec![start],
            }));
        }
        parts
    }

    /// Only what is said to this unit alone can be taken back here.
    fn removal(&self, spot: &str) -> Option<Part> {
        let label = "Take it away";
        let key = format!("{}.{spot}", self.table);
        let is_given = self.params.iter().any(|param| is_within(&param.key, &key));
        let keys = vec![key];
        is_given.then_some(Part::Removal { label, keys })
    }

    fn mark(&self, spot: &str, noun: &str, from: Point, at: Point) -> Piece {
        let size = self.setup.ground.size;
        let slide = |axis, inches, length: f32| {
            Slide::within(vec![self.measure(spot, axis, inches)], 0.0, length.into())
        };
        let corners = match spot {
            "post" => Body::upright(at, point(MARK, MARK)).corners(),
            _ => [(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)]
                .map(|(x, y)| at + point(x, y) * MARK),
        };
        let shared = "It comes from an order to several units, which is on the Players tab. \
                      Drag it to give this unit its own.";
        let removal = self.removal(spot);
        Piece {
            id: self.id(spot),
            name: format!("{} ({noun})", self.unit.name),
            table: None,
            outline: self.frame.all(corners),
            trail: self.frame.all([from, at]),
            across: slide("x", at.x, size.x),
            down: slide("y", at.y, size.y),
            handles: Vec::new(),
            parts: vec![removal.unwrap_or_else(|| Part::Note(shared.to_owned()))],
        }
    }
}
