//! What a game's chart says, without how it is drawn. Games fill these in; `report` draws them.

use crate::estimate::{Estimate, Unit};
use crate::histogram::Histogram;
use crate::table::Table;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// What is shown. The analysis that played the games adds their number, seed and interval.
    pub caption: String,
    pub plot: Plot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plot {
    /// One or more panels, one above another.
    Curves(Vec<Curves>),
    Drawing(Drawing),
    Recast(Recast),
}

/// Curves that are drawn in another way when several runs are compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recast {
    /// A title that is true of any run, for when several are compared.
    pub topic: String,
    pub drawn: Vec<Curves>,
    /// What is drawn then, with the first series of each run.
    pub compared: Vec<Curves>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// In the reader's words, never a key.
    pub label: String,
    pub scale: Scale,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    Number,
    /// Ticks fall on whole numbers only.
    Whole,
    /// From 0 to 1, written as a percentage.
    Share,
    /// Already a percentage: 30 is written 30%.
    Percent,
    /// A day number of [`crate::calendar`].
    Date,
    /// Position `i` is the `i`th name.
    Names(Vec<String>),
}

/// Series against one x axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub style: Style,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// Counts from which further series are still to be worked out.
    pub histogram: Option<Histogram>,
    /// What `low` to `high` means, such as "95% interval" or "middle 80% of games".
    pub band: String,
    /// Upright lines at values of x.
    pub marks: Vec<Mark>,
    /// Level lines at values of y.
    pub levels: Vec<Mark>,
    pub zones: Vec<Zone>,
    /// Drawn as a strip under the x axis.
    pub ground: Vec<Stretch>,
}

/// The ground between two values of x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub label: String,
    pub tone: Tone,
    pub sign: Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Lines,
    /// Bars from 0 on evenly spaced x; several series stand on one another.
    Bars,
    /// Areas that stand on one another, the first lowest.
    Stack,
    /// The first series as bars, and a dot over them for each point of the second.
    Dotted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    /// In order of x. Where there is nothing to measure there is no point.
    pub points: Vec<(f64, Estimate)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub at: f64,
    pub label: String,
}

/// A named stretch of the x axis; an open end runs to the edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub label: String,
    pub shaded: bool,
}

/// A map or a table top, in its own units, with y running down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// Painted in order.
    pub shapes: Vec<Shape>,
    pub legend: Vec<(Swatch, String)>,
    /// The numbers behind the picture.
    pub data: Table,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Area {
        corners: Vec<(f64, f64)>,
        tone: Tone,
    },
    Line {
        points: Vec<(f64, f64)>,
        tone: Tone,
    },
    Disc {
        at: (f64, f64),
        radius: f64,
        tone: Tone,
    },
    /// Centred on `at`, and left out if wider than `room` at the smallest legal type.
    Label {
        at: (f64, f64),
        text: String,
        room: f64,
    },
    /// Names the thing at `at`; the drawer moves it clear of other text.
    Callout {
        at: (f64, f64),
        text: String,
    },
    /// Centred on `at`, and about `size` across.
    Sign {
        at: (f64, f64),
        size: f64,
        sign: Sign,
    },
    /// A road or a stream with its branches, `width` wide.
    Ribbon {
        paths: Vec<Vec<(f64, f64)>>,
        width: f64,
        sign: Sign,
    },
    /// A line with a head at its last point.
    Arrow {
        points: Vec<(f64, f64)>,
        tone: Tone,
    },
    /// The names of places, each set `reach` from its place. None is drawn unless all fit in `room`.
    Tags {
        names: Vec<((f64, f64), String)>,
        reach: f64,
        room: f64,
    },
    /// A wargames table whose north-west corner is `at`. The drawing's units are then inches.
    Table {
        at: (f64, f64),
        size: (f64, f64),
    },
    /// The name of the ground inside `outline` or, if that is no area, along it.
    Name {
        outline: Vec<(f64, f64)>,
        is_area: bool,
        text: String,
    },
    /// The shapes that follow are a map of their own, beside the others and under these words.
    Panel {
        heading: String,
        text: String,
    },
}

/// A kind of terrain on a wargames table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Land {
    Rough,
    Hill,
    RoughHill,
    Wood,
    Water,
    Cliff,
    Ford,
    Road,
    Entrenchment,
    Building,
    Fort,
    Sangar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Masonry {
    Low,
    High,
    /// A high wall that can be broken down.
    Weak,
    Gate,
    Breach,
}

/// A map symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    None,
    Hills,
    Paddy,
    Trees,
    Village,
    Rocks,
    Road,
    Stream,
    River,
    /// For ground that has no symbol of its own.
    Letter(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swatch {
    Area(Tone),
    Line(Tone),
    Disc(Tone),
    Ground(Tone, Sign),
    Arrow(Tone),
}

/// What a shape stands for. The theme picks the ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Field,
    Wood,
    Hill,
    Marsh,
    Water,
    Road,
    Built,
    Ink,
    /// The colour and dash of the nth series.
    Series(usize),
    /// The open ground about a village.
    Clearing,
    /// The nth of the author's own terrains.
    Own(usize),
    /// Ground that belongs to the nth series, such as a set-up zone.
    Zone(usize),
    /// A line that is in the rules and not on the ground.
    Limit,
    /// The outline of what the nth series must reach.
    Goal(usize),
    /// Troops of the nth series who are running away.
    Running(usize),
    Land(Land),
    Wall(Masonry),
}

impl Swatch {
    /// Whether `shape` goes when this is dropped from the key. The ground itself stays.
    pub fn stands_for(self, shape: &Shape) -> bool {
        match *shape {
            Shape::Area { tone, .. } => self == Self::Area(tone),
            Shape::Line { tone, .. } => self == Self::Line(tone),
            Shape::Disc { tone, .. } => self == Self::Disc(tone),
            Shape::Arrow { tone, .. } => self == Self::Arrow(tone),
            _ => false,
        }
    }
}

impl Plot {
    /// The panels that are drawn, if it is curves.
    pub fn panels(&self) -> &[Curves] {
        match self {
            Self::Curves(drawn) | Self::Recast(Recast { drawn, .. }) => drawn,
            Self::Drawing(_) => &[],
        }
    }
}

impl Axis {
    pub fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self {
            label: label.into(),
            scale,
        }
    }
}

impl From<Unit> for Scale {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Share => Self::Share,
            Unit::Plain => Self::Number,
        }
    }
}

impl Curves {
    /// With 95% intervals and no marks.
    pub fn new(style: Style, x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self {
            style,
            x,
            y,
            series,
            histogram: None,
            band: "95% interval".to_owned(),
            marks: Vec::new(),
            levels: Vec::new(),
            zones: Vec::new(),
            ground: Vec::new(),
        }
    }

    /// The same, for series that are still counts.
    pub fn counted(style: Style, x: Axis, y: Axis, histogram: Histogram) -> Self {
        Self {
            histogram: Some(histogram),
            ..Self::new(style, x, y, Vec::new())
        }
    }
}
