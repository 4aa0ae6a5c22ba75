//! The ground from above: terrain, walls, areas, goals, and a scale.

use crate::geometry::{Body, Point, point};
use crate::rules::brief::{Goal, Line};
use crate::rules::ground::{self, Edge, Ground, Height, Kind};
use crate::rules::{Rulebook, Side};
use engine::figure::{Drawing, Shape, Sign, Swatch, Tone};
use engine::words::capital;

/// Inches drawn beyond an edge by which a side marches on.
const MARGIN: f32 = 5.0;

/// In the order in which they are painted.
const TERRAIN: [(Kind, Tone, Sign, &str); 11] = [
    (Kind::Rough, Tone::Road, Sign::Rocks, "Rough ground"),
    (Kind::Hill, Tone::Hill, Sign::Hills, "Hill"),
    (Kind::RoughHill, Tone::Hill, Sign::Rocks, "Rough hill"),
    (Kind::Wood, Tone::Wood, Sign::Trees, "Wood"),
    (Kind::Water, Tone::Water, Sign::None, "Water"),
    (Kind::Cliff, Tone::Own(0), Sign::None, "Cliff"),
    (Kind::Ford, Tone::Marsh, Sign::Rocks, "Ford"),
    (Kind::Road, Tone::Own(7), Sign::None, "Road"),
    (Kind::Entrenchment, Tone::Own(6), Sign::None, "Entrenchment"),
    (Kind::Building, Tone::Clearing, Sign::Village, "Building"),
    (Kind::Sangar, Tone::Built, Sign::None, "Sangar"),
];

/// What a map shows: the table, and the ground beyond its edges where units wait.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its corners, in the table's inches.
    north_west: Point,
    south_east: Point,
}

impl Frame {
    pub(super) fn new(rulebook: &Rulebook, units: impl Iterator<Item = Body>) -> Self {
        let size = rulebook.ground.size;
        let mut frame = Self {
            north_west: Point::default(),
            south_east: size,
        };
        for brief in rulebook.briefs.iter() {
            for edge in brief.edges_for(false) {
                frame.take_in(edge.place(0.0, -MARGIN, size));
            }
        }
        for body in units.filter(|body| !rulebook.ground.holds(body)) {
            let reach = body.extent() + point(0.5, 0.5);
            frame.take_in(body.at - reach);
            frame.take_in(body.at + reach);
        }
        frame
    }

    fn take_in(&mut self, Point { x, y }: Point) {
        self.north_west = point(self.north_west.x.min(x), self.north_west.y.min(y));
        self.south_east = point(self.south_east.x.max(x), self.south_east.y.max(y));
    }

    /// A place on the table, in the units of the drawing.
    pub(super) fn at(self, place: Point) -> (f64, f64) {
        pair(place - self.north_west)
    }

    pub(super) fn all(self, places: impl IntoIterator<Item = Point>) -> Vec<(f64, f64)> {
        places.into_iter().map(|place| self.at(place)).collect()
    }

    pub(super) fn size(self) -> (f64, f64) {
        self.at(self.south_east)
    }

    /// The part of it that lies beyond `edge`.
    fn beyond(self, edge: Edge, size: Point) -> ground::Shape {
        let corners = [self.north_west, self.south_east];
        let [one, other] = corners.map(|corner| edge.depth(corner, size));
        let far = edge.place(edge.along(size), one.min(other), size);
        ground::Shape::between(edge.place(0.0, 0.0, size), far)
    }
}

/// To the hundredth of an inch.
pub(super) fn pair(at: Point) -> (f64, f64) {
    let tidy = |inches: f32| (f64::from(inches) * 100.0).round() / 100.0;
    (tidy(at.x), tidy(at.y))
}

pub(super) struct Scenery<'s> {
    pub(super) drawing: &'s mut Drawing,
    pub(super) frame: Frame,
    pub(super) rulebook: &'s Rulebook,
    /// As it lies now.
    pub(super) ground: &'s Ground,
}

impl Scenery<'_> {
    /// All that goes under the units.
    pub(super) fn lay_out(&mut self, with_zones: bool) {
        let table = ground::Shape::between(Point::default(), self.ground.size);
        self.fill(&table, Tone::Plain);
        if with_zones {
            Side::BOTH.into_iter().for_each(|side| self.tint_zone(side));
        }
        self.terrain();
        self.areas();
        Side::BOTH.into_iter().for_each(|side| self.goal(side));
        if with_zones {
            // Terrain may hide a zone's tint, but not its edge.
            Side::BOTH.into_iter().for_each(|side| self.edge_zone(side));
        }
        self.outline(&table, Tone::Plain);
    }

    fn explain(&mut self, swatch: Swatch, words: impl Into<String>) {
        let entry = (swatch, words.into());
        if !self.drawing.legend.contains(&entry) {
            self.drawing.legend.push(entry);
        }
    }

    fn fill(&mut self, shape: &ground::Shape, tone: Tone) {
        let corners = self.frame.all(shape.corners.iter().copied());
        self.drawing.shapes.push(Shape::Area { corners, tone });
    }

    fn line(&mut self, places: impl IntoIterator<Item = Point>, tone: Tone) {
        let points = self.frame.all(places);
        self.drawing.shapes.push(Shape::Line { points, tone });
    }

    fn outline(&mut self, shape: &ground::Shape, tone: Tone) {
        let round = shape.corners.iter().chain(shape.corners.first());
        self.line(round.copied(), tone);
    }

    fn tint_zone(&mut self, side: Side) {
        let brief = &self.rulebook.briefs[side];
        let tone = Tone::Zone(side as usize);
        if let Some(zone) = &brief.zone {
            self.fill(&zone.shape, tone);
        }
        for &edge in brief.edges_for(false) {
            self.fill(&self.frame.beyond(edge, self.ground.size), tone);
        }
    }

    fn edge_zone(&mut self, side: Side) {
        let whose = &self.rulebook.sides[side].adjective;
        let tone = Tone::Zone(side as usize);
        let Some(zone) = &self.rulebook.briefs[side].zone else {
            return self.explain(Swatch::Area(tone), format!("{whose} entry"));
        };
        let mut words = format!("{whose} set-up zone");
        match zone.strip {
            Some(strip) => {
                self.line(level_with(strip.edge, strip.depth, self.ground.size), tone);
                words += &format!(" (to {} inches)", strip.depth);
            }
            None => self.outline(&zone.shape, tone),
        }
        self.explain(Swatch::Line(tone), words);
    }

    fn terrain(&mut self) {
        let width = self.ground.size.x;
        for (kind, tone, sign, name) in TERRAIN {
            for area in self.ground.areas.iter().filter(|area| area.kind == kind) {
                self.fill(&area.shape, tone);
                for place in strewn(&area.shape, width / 12.0) {
                    self.drawing.shapes.push(Shape::Sign {
                        at: self.frame.at(place),
                        size: f64::from(width) / 28.0,
                        sign,
                    });
                }
                self.explain(Swatch::Ground(tone, sign), name);
            }
        }
    }

    /// Those that no zone or goal has an outline for already.
    fn areas(&mut self) {
        let briefs = self.rulebook.briefs.iter();
        let goals = briefs.clone().flat_map(|it| it.goal.as_ref()?.region());
        let shown: Vec<_> = briefs.flat_map(|it| &it.zone).chain(goals).collect();
        for place in &self.ground.terrain.places {
            let corners = &place.shape.corners;
            if place.is_terrain || shown.iter().any(|it| it.shape.corners == *corners) {
                continue;
            }
            self.outline(&place.shape, Tone::Ink);
            self.drawing.shapes.push(Shape::Callout {
                at: self.frame.at(place.shape.middle),
                text: place.name.clone(),
            });
        }
    }

    fn goal(&mut self, side: Side) {
        let whose = &self.rulebook.sides[side].adjective;
        let tone = Tone::Goal(side as usize);
        let size = self.ground.size;
        let Some(goal) = &self.rulebook.briefs[side].goal else {
            return;
        };
        if let Goal::Clear {
            line: Some(line), ..
        } = goal
        {
            self.line(ends_on_table(line, size), Tone::Limit);
            self.explain(Swatch::Line(Tone::Limit), "Line to pass");
        }
        let name = match goal {
            Goal::Clear {
                zone,
                line: Some(_),
            } if zone.strip.is_some() => return,
            Goal::Take(zone) | Goal::Clear { zone, .. } => {
                self.outline(&zone.shape, tone);
                // A wall may hide the outline.
                if zone.strip.is_none() {
                    self.drawing.shapes.push(Shape::Callout {
                        at: self.frame.at(zone.shape.middle),
                        text: capital(&zone.name),
                    });
                }
                zone.name.clone()
            }
            Goal::Exit { edge, .. } => {
                self.line(level_with(*edge, 0.3, size), tone);
                format!("the {} edge", edge.key())
            }
        };
        self.explain(
            Swatch::Line(tone),
            capital(&format!("{whose} goal: {name}")),
        );
    }

    /// These are drawn last, so that the men who line them do not hide them.
    pub(super) fn walls(&mut self) {
        for wall in &self.ground.walls {
            let is_it = |spot: &ground::WeakSpot| spot.wall.ends() == wall.ends();
            let is_weak = self.ground.weak_spots.iter().any(is_it);
            let (tone, name) = match wall.height {
                Height::Low => (Tone::Built, "Wall"),
                Height::High if is_weak => (Tone::WeakWall, "High wall that guns can breach"),
                Height::High => (Tone::HighWall, "High wall"),
                Height::Gate(_) => (Tone::Gate, "Gate"),
                Height::Breach => (Tone::Breach, "Breach"),
            };
            self.line(wall.ends(), tone);
            self.explain(Swatch::Line(tone), name);
        }
    }
}

/// The ends of a line right across the table, at that `depth` from `edge`.
fn level_with(edge: Edge, depth: f32, size: Point) -> [Point; 2] {
    [0.0, edge.along(size)].map(|along| edge.place(along, depth, size))
}

/// Where `line` meets the table's edges.
fn ends_on_table(line: &Line, size: Point) -> Vec<Point> {
    let meets = |(_, edge): (&str, Edge)| {
        let [from, to] = level_with(edge, 0.0, size);
        let [before, after] = [from, to].map(|end| line.ahead_of(end));
        let crosses = (before < 0.0) != (after < 0.0);
        crosses.then(|| from + (to - from) * (before / (before - after)))
    };
    Edge::ALL.into_iter().filter_map(meets).collect()
}

/// Places inside `shape` for symbols about `gap` apart, in staggered rows.
fn strewn(shape: &ground::Shape, gap: f32) -> Vec<Point> {
    let corner = shape.bounds.at - shape.bounds.half;
    let size = shape.bounds.half * 2.0;
    let [columns, rows] = [size.x, size.y].map(|length| (length / gap).round().max(1.0));
    let mut places = Vec::new();
    for row in (0..rows as u16).map(f32::from) {
        let stagger = match rows > 1.0 {
            true => row % 2.0 * 0.4 - 0.2,
            false => 0.0,
        };
        for column in (0..columns as u16).map(f32::from) {
            let x = size.x * (column + 0.5 + stagger) / columns;
            places.push(corner + point(x, size.y * (row + 0.5) / rows));
        }
    }
    places.retain(|&place| shape.holds(place));
    if places.is_empty() {
        places.push(shape.middle);
    }
    places
}

/// A scale and north, under everything else.
pub(super) fn bearings(drawing: &mut Drawing) {
    let unit = drawing.width / 72.0;
    let top = drawing.height;
    let inches = 6.0 * (2.0 * unit).round().max(1.0);
    let y = top + 2.6 * unit;
    let label = |x: f64, text: String| Shape::Label {
        at: (x, y),
        text,
        room: 20.0 * unit,
    };
    let left = 0.3 * unit;
    let tick = y - 0.6 * unit;
    let east = drawing.width - 1.2 * unit;
    let bar = vec![
        (left, tick),
        (left, y + 0.4 * unit),
        (left + inches, y + 0.4 * unit),
        (left + inches, tick),
    ];
    drawing.shapes.extend([
        Shape::Line {
            points: bar,
            tone: Tone::Ink,
        },
        Shape::Label {
            at: (left + inches / 2.0, y - 1.0 * unit),
            text: format!("{inches}\""),
            room: inches,
        },
        Shape::Arrow {
            points: vec![(east, y + 1.8 * unit), (east, y - 1.8 * unit)],
            tone: Tone::Ink,
        },
        label(east - 2.4 * unit, "N".to_owned()),
    ]);
    drawing.height = y + 1.9 * unit;
}
