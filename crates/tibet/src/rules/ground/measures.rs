//! Reading where a thing lies: a run of wall, or the outline of an area.

use super::shape::Shape;
use super::wall::Wall;
use crate::geometry::{Body, Point, point};
use crate::rules::reading::{LARGEST, inches};
use engine::params::{Field, Reader, Value};
use engine::{Problem, Result};

const MOST_CORNERS: usize = 24;

/// One table under `[terrain]` or `[areas]`.
pub(super) struct Measures<'m> {
    pub(super) reader: &'m Reader<'m>,
    pub(super) table: String,
    pub(super) name: String,
    /// The whole table's.
    pub(super) size: Point,
}

impl Measures<'_> {
    pub(super) fn has(&self, leaf: &str) -> bool {
        self.reader.has(&format!("{}.{leaf}", self.table))
    }

    pub(super) fn at(&self, leaf: &str, about: &str) -> Field<'_> {
        let field = self.reader.at(format!("{}.{leaf}", self.table));
        field.about(format!("{}: {about}", self.name))
    }

    /// By its `x` and `y`.
    pub(super) fn middle(&self) -> Result<Point> {
        let x = inches(self.at("x", "inches from west edge"), 0.0)?;
        let y = inches(self.at("y", "inches from north edge"), 0.0)?;
        self.on_table(point(x, y), &self.reader.at(&self.table))
    }

    /// By `corners`, by `from` and `to`, or running east and west by its middle and `length`.
    pub(super) fn walls(&self) -> Result<Vec<Wall>> {
        if self.has("corners") {
            let corners = self.corners(2)?;
            let is_a_compound = self.at("closed", "the last corner joins the first");
            let walls = match is_a_compound.or(corners.len() > 3).switch()? {
                true => Wall::round(&corners),
                false => Wall::through(&corners),
            };
            return self.of_some_length(walls, "corners");
        }
        if self.has("from") || self.has("to") {
            return self.of_some_length(Wall::through(&self.ends()?), "to");
        }
        let middle = self.middle()?;
        let half = inches(self.at("length", "length"), 0.0)? / 2.0;
        let west = point((middle.x - half).max(0.0), middle.y);
        let east = point((middle.x + half).min(self.size.x), middle.y);
        Ok(vec![Wall::new(west, east)])
    }

    fn of_some_length(&self, walls: Vec<Wall>, blamed: &str) -> Result<Vec<Wall>> {
        if walls.is_empty() {
            let cause = format!("`{}` ends where it begins", self.table);
            return Err(self.at(blamed, "").problem(cause).help("move one end"));
        }
        Ok(walls)
    }

    /// By `corners`, by `from`, `to` and `width`, or by its four sides.
    pub(super) fn shape(&self) -> Result<Shape> {
        if self.has("corners") {
            return Shape::polygon(self.corners(3)?).ok_or_else(|| {
                let cause = format!("the sides of `{}` cross, or enclose nothing", self.table);
                let problem = self.at("corners", "").problem(cause);
                problem.help("list the corners in order, going round it")
            });
        }
        if self.has("from") || self.has("to") {
            let run = self.of_some_length(Wall::through(&self.ends()?), "to")?[0].body();
            let width = inches(self.at("width", "width"), 1.0)?;
            let half = point(run.half.x, width / 2.0);
            let strip = Shape::polygon(Body { half, ..run }.corners().to_vec());
            return strip.ok_or_else(|| self.off_the_table(&self.at("to", "")));
        }
        let side = |leaf, otherwise| match self.has(leaf) {
            true => inches(self.at(leaf, &format!("{leaf} side")), 0.0),
            false => Ok(otherwise),
        };
        let near = point(side("west", 0.0)?, side("north", 0.0)?);
        let far = point(side("east", self.size.x)?, side("south", self.size.y)?);
        let whole = self.reader.at(&self.table);
        self.on_table((near + far) * 0.5, &whole)?;
        if far.x < near.x || far.y < near.y {
            return Err(self.off_the_table(&whole));
        }
        Ok(Shape::between(near, far))
    }

    /// Terrain may run off the table's edge, but all of an area is on it.
    pub(super) fn area(&self) -> Result<Shape> {
        let shape = self.shape()?;
        for (leaf, most) in [("east", self.size.x), ("south", self.size.y)] {
            let field = self.at(leaf, "");
            if self.has(leaf) && field.value()?.number() > Some(most.into()) {
                return Err(self.off_the_table(&field));
            }
        }
        Ok(shape)
    }

    fn ends(&self) -> Result<[Point; 2]> {
        let end = |leaf| {
            let field = self.at(leaf, "");
            let place = self.place(&field, field.value()?, leaf)?;
            self.declare(leaf, written(place))?;
            Ok::<_, Problem>(place)
        };
        Ok([end("from")?, end("to")?])
    }

    fn corners(&self, least: usize) -> Result<Vec<Point>> {
        let field = self.at("corners", "");
        let typed = match field.value()? {
            Value::List(typed) if (least..=MOST_CORNERS).contains(&typed.len()) => typed,
            _ => {
                let key = field.key();
                let cause = format!("`{key}` must be a list of {least} to {MOST_CORNERS} places");
                let mend = "write `corners = [[26, 26], [46, 26], [46, 40]]`";
                return Err(field.problem(cause).help(mend));
            }
        };
        let corner = |(typed, nth)| self.place(&field, typed, &format!("corner_{nth}"));
        let corners: Vec<_> = typed.iter().zip(1..).map(corner).collect::<Result<_>>()?;
        let listed = corners.iter().copied().map(written).collect();
        self.declare("corners", Value::List(listed))?;
        Ok(corners)
    }

    /// Declares a list as it stands once any of its numbers have been changed.
    fn declare(&self, leaf: &str, value: Value) -> Result<()> {
        let about = format!("{leaf}, in inches from the west and north edges");
        self.at(leaf, &about).standing_as(value)
    }

    /// A pair that is `typed` in `field`. Each of its numbers is a parameter of its own, as `from_x` is.
    fn place(&self, field: &Field, typed: &Value, stem: &str) -> Result<Point> {
        let numbers: Option<Vec<f64>> = match typed {
            Value::List(numbers) => numbers.iter().map(Value::number).collect(),
            _ => None,
        };
        let Some(&[x, y]) = numbers.as_deref() else {
            let cause = format!("`{typed}` in `{}` is not a place", field.key());
            let mend = "give inches from the west edge and from the north edge, as in [26, 40]";
            return Err(field.problem(cause).help(mend));
        };
        let part = |axis: &str, edge: &str, typed: f64| {
            if !(0.0..=LARGEST).contains(&typed) {
                return Err(self.off_the_table(field));
            }
            let about = format!("{}, inches from {edge} edge", stem.replace('_', " "));
            let hundredths = (typed * 100.0).round() / 100.0;
            let part = self.at(&format!("{stem}_{axis}"), &about);
            inches(part.part_of(field, hundredths), 0.0)
        };
        self.on_table(point(part("x", "west", x)?, part("y", "north", y)?), field)
    }

    fn on_table(&self, place: Point, blamed: &Field) -> Result<Point> {
        match place.x <= self.size.x && place.y <= self.size.y {
            true => Ok(place),
            false => Err(self.off_the_table(blamed)),
        }
    }

    fn off_the_table(&self, blamed: &Field) -> Problem {
        let Point { x, y } = self.size;
        let problem = blamed.problem(format!("`{}` is off the table, or inside out", self.table));
        problem.help(format!(
            "measure from the west edge (0 to {x}) and from the north edge (0 to {y})"
        ))
    }
}

fn written(place: Point) -> Value {
    let hundredths = |inches: f32| (f64::from(inches) * 100.0).round() / 100.0;
    Value::List(vec![hundredths(place.x).into(), hundredths(place.y).into()])
}
