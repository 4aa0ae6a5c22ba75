//! The ground from above: terrain, walls, areas and goals, each with its name.

use crate::geometry::{Body, Point, point};
use crate::rules::brief::{Goal, Line};
use crate::rules::ground::{self, Changes, Edge, Ground, Height, Kind, Piece};
use crate::rules::{Rulebook, Side};
use engine::figure::{Drawing, Land, Masonry, Shape, Sign, Swatch, Tone};
use engine::table::Table;
use engine::words::capital;

/// Inches drawn beyond an edge by which a side marches on.
const MARGIN: f32 = 5.0;

/// A goal is outlined so many inches inside its edge, where no wall hides it.
const GOAL_INSET: f32 = 0.9;

/// In the order in which they are painted.
const TERRAIN: [(Land, &str); 12] = [
    (Land::Rough, "Rough ground"),
    (Land::Hill, "Hill"),
    (Land::RoughHill, "Rough hill"),
    (Land::Wood, "Wood"),
    (Land::Water, "Water"),
    (Land::Cliff, "Cliff"),
    (Land::Ford, "Ford"),
    (Land::Road, "Road"),
    (Land::Entrenchment, "Entrenchment"),
    (Land::Building, "Building"),
    (Land::Fort, "Fort"),
    (Land::Sangar, "Sangar"),
];

fn land(piece: &Piece) -> Option<Land> {
    Some(match piece.kind {
        Kind::Wall | Kind::Gate => return None,
        Kind::Rough => Land::Rough,
        Kind::Hill => Land::Hill,
        Kind::RoughHill => Land::RoughHill,
        Kind::Wood => Land::Wood,
        Kind::Building if piece.is_fort => Land::Fort,
        Kind::Building => Land::Building,
        Kind::Entrenchment => Land::Entrenchment,
        Kind::Sangar => Land::Sangar,
        Kind::Road => Land::Road,
        Kind::Ford => Land::Ford,
        Kind::Water => Land::Water,
        Kind::Cliff => Land::Cliff,
    })
}

fn masonry(height: Height, is_weak: bool) -> (Masonry, &'static str) {
    match height {
        Height::Low => (Masonry::Low, "Wall"),
        Height::High if is_weak => (Masonry::Weak, "High wall that guns can breach"),
        Height::High => (Masonry::High, "High wall"),
        Height::Gate(_) => (Masonry::Gate, "Gate"),
        Height::Breach => (Masonry::Breach, "Breach"),
    }
}

/// What the key calls such a piece.
pub(super) fn kind_of(piece: &Piece) -> &'static str {
    let listed = TERRAIN.into_iter().find(|(it, _)| Some(*it) == land(piece));
    let height = piece.walls.first().map_or(Height::Low, |wall| wall.height);
    listed.map_or(masonry(height, piece.strength.is_some()).1, |(_, name)| {
        name
    })
}

/// What a map shows: the table, and the ground beyond its edges where units wait.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its corners, in the table's inches.
    north_west: Point,
    south_east: Point,
}

impl Frame {
    pub(super) fn of_the_table(rulebook: &Rulebook) -> Self {
        Self {
            north_west: Point::default(),
            south_east: rulebook.ground.size,
        }
    }

    pub(super) fn new(rulebook: &Rulebook, units: impl Iterator<Item = Body>) -> Self {
        let size = rulebook.ground.size;
        let mut frame = Self::of_the_table(rulebook);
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

    /// With nothing on it yet.
    pub(super) fn drawing(self, data: Table) -> Drawing {
        let (width, height) = self.at(self.south_east);
        Drawing {
            width,
            height,
            shapes: Vec::new(),
            legend: Vec::new(),
            data,
        }
    }

    /// The part of it that lies beyond `edge`.
    pub(super) fn beyond(self, edge: Edge, size: Point) -> ground::Shape {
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
    /// What has happened to the ground.
    pub(super) changes: Changes,
}

impl<'s> Scenery<'s> {
    fn ground(&self) -> &'s Ground {
        self.rulebook.ground.after(self.changes)
    }

    /// The table and its terrain, with nothing of the rules.
    pub(super) fn lay_out(&mut self) {
        self.table(&[]);
        self.areas();
    }

    /// The same with the goals, and before play with the set-up zones.
    pub(super) fn lay_out_with_briefs(&mut self, with_zones: bool) {
        let zoned = if with_zones { &Side::BOTH[..] } else { &[] };
        self.table(zoned);
        self.areas();
        // Terrain may hide a zone's tint, but not its edge.
        zoned.iter().for_each(|&side| self.edge_zone(side));
        Side::BOTH.into_iter().for_each(|side| self.goal(side));
    }

    fn table(&mut self, zoned: &[Side]) {
        let size = self.ground().size;
        self.fill(&ground::Shape::between(Point::default(), size), Tone::Plain);
        zoned.iter().for_each(|&side| self.tint_zone(side));
        self.drawing.shapes.push(Shape::Table {
            at: self.frame.at(Point::default()),
            size: pair(size),
        });
        self.terrain();
    }

    pub(super) fn explain(&mut self, swatch: Swatch, words: impl Into<String>) {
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
            self.fill(&self.frame.beyond(edge, self.ground().size), tone);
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
                self.line(
                    level_with(strip.edge, strip.depth, self.ground().size),
                    tone,
                );
                words += &format!(" (to {} inches)", strip.depth);
            }
            None => self.outline(&zone.shape, tone),
        }
        self.explain(Swatch::Line(tone), words);
    }

    fn terrain(&mut self) {
        for (kind, name) in TERRAIN {
            let tone = Tone::Land(kind);
            let pieces = self.ground().terrain.standing(self.changes);
            let of_kind = pieces.filter(|piece| land(piece) == Some(kind));
            for shape in of_kind.flat_map(|piece| &piece.shape) {
                self.fill(shape, tone);
                self.explain(Swatch::Ground(tone, Sign::None), name);
            }
        }
    }

    /// Outlines each area that is no terrain.
    fn areas(&mut self) {
        for place in self.ground().terrain.areas() {
            self.outline(&place.shape, Tone::Plain);
        }
    }

    /// Names every piece and area.
    pub(super) fn names(&mut self) {
        for piece in self.ground().terrain.standing(self.changes) {
            let longest = piece
                .walls
                .iter()
                .max_by(|a, b| a.length().total_cmp(&b.length()));
            if let Some(shape) = &piece.shape {
                self.name(shape, &piece.name);
            } else if let Some(wall) = longest {
                self.drawing.shapes.push(Shape::Name {
                    outline: self.frame.all(wall.ends()),
                    is_area: false,
                    text: capital(&piece.name),
                });
            }
        }
        for place in self.ground().terrain.areas() {
            self.name(&place.shape, &place.name);
        }
    }

    pub(super) fn name(&mut self, shape: &ground::Shape, text: &str) {
        self.drawing.shapes.push(Shape::Name {
            outline: self.frame.all(shape.corners.iter().copied()),
            is_area: true,
            text: capital(text),
        });
    }

    fn goal(&mut self, side: Side) {
        let whose = &self.rulebook.sides[side].adjective;
        let tone = Tone::Goal(side as usize);
        let size = self.ground().size;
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
            Goal::Take(zone) | Goal::Clear { zone, .. } => {
                match zone.strip {
                    Some(strip) => self.line(level_with(strip.edge, strip.depth, size), tone),
                    None => self.line(just_inside(&zone.shape), tone),
                }
                zone.name.clone()
            }
            Goal::Exit { edge, .. } => {
                self.line(level_with(*edge, GOAL_INSET, size), tone);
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
        let mut walls = self.ground().walls.clone();
        // A gate's posts stand over the ends of its wall.
        walls.sort_by_key(|wall| matches!(wall.height, Height::Gate(_)));
        for wall in walls {
            let is_it = |spot: &ground::WeakSpot| spot.wall.ends() == wall.ends();
            let is_weak = self.ground().weak_spots.iter().any(is_it);
            let (masonry, name) = masonry(wall.height, is_weak);
            let tone = Tone::Wall(masonry);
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

/// The way round `shape`, a little inside it.
fn just_inside(shape: &ground::Shape) -> Vec<Point> {
    let inwards = |side: &ground::Wall| match shape.holds(side.middle() + side.normal * 0.05) {
        true => side.normal,
        false => side.normal.reversed(),
    };
    let corner = |(before, after): (&ground::Wall, &ground::Wall)| {
        let (one, other) = (inwards(before), inwards(after));
        // At a sharp corner the two lines would meet far inside.
        let reach = GOAL_INSET / (1.0 + one.dot(other)).max(0.3);
        after.ends()[0] + (one + other) * reach
    };
    let sides = shape.sides.iter().cycle();
    let corners = sides.clone().zip(sides.skip(1)).map(corner);
    corners.take(shape.sides.len() + 1).collect()
}
