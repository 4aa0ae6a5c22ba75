//! What the scenario tells each side: where it comes to the table, where its home is, and its goal.

use super::address::names_in;
use super::ground::{Edge, Kind, Shape, Signposts, Terrain, Wall};
use super::reading::inches;
use super::{BySide, Side, Sides};
use crate::geometry::{Point, point};
use engine::params::{Field, Reader};
use engine::{Problem, Result, suggest};
use std::sync::{Arc, OnceLock};

/// A unit makes for a place this far beyond the line that it must pass, or the edge that it must leave by.
const WELL_PAST: f32 = 5.0;
/// The two sides set up at least as far apart as they may stand.
const BETWEEN_ZONES: f32 = 1.0;

/// An area, a piece of terrain, or the strip along an edge.
#[derive(Clone)]
pub(crate) struct Region {
    /// "the yard", or for a strip "the ground within 18 inches of the north edge".
    pub(crate) name: String,
    pub(crate) shape: Shape,
    pub(crate) strip: Option<Strip>,
}

#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub(crate) edge: Edge,
    pub(crate) depth: f32,
}

/// A line across the whole table.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// The way back from it, and how far it lies in that way from the table's corner.
    pub(crate) back: Point,
    pub(crate) inches: f32,
}

#[derive(Clone)]
pub(crate) enum Goal {
    Take(Region),
    /// The share is a percentage.
    Exit {
        edge: Edge,
        share: f32,
    },
    /// With no line, it is enough to have been in the zone.
    Clear {
        zone: Region,
        line: Option<Line>,
    },
}

#[derive(Clone)]
pub(crate) struct Brief {
    /// Where it sets up, if it does.
    pub(crate) zone: Option<Region>,
    /// The edges by which it marches on or, if it sets up, by which its latecomers do.
    pub(crate) edges: Vec<Edge>,
    /// Where its men run, unless each unit runs for the edge that it entered by.
    pub(crate) home: Edge,
    pub(crate) runs_the_way_it_came: bool,
    pub(crate) goal: Option<Goal>,
    /// The ways to that, after each set of changes to the ground. They are worked out when play first meets it.
    pub(super) signposts: Vec<OnceLock<Signposts>>,
}

pub(crate) type Briefs = BySide<Brief>;

impl Region {
    fn along(edge: Edge, depth: f32, size: Point) -> Self {
        let near = edge.place(0.0, 0.0, size);
        let far = edge.place(edge.along(size), depth.min(edge.across(size)), size);
        Self {
            name: format!(
                "the ground within {depth} inches of the {} edge",
                edge.key()
            ),
            shape: Shape::between(near, far),
            strip: Some(Strip { edge, depth }),
        }
    }

    /// `field` names a place, or an edge and so the strip of that `depth` along it.
    fn read(field: &Field, depth: f32, terrain: &Terrain) -> Result<Self> {
        let typed = field.text()?;
        if let Some(place) = terrain.place(&typed) {
            return Ok(Self {
                name: in_a_sentence(&place.name),
                shape: place.shape.clone(),
                strip: None,
            });
        }
        let edge = Edge::called(&typed).ok_or_else(|| {
            let places = terrain.places.iter().map(|place| place.key.as_str());
            let known = places.chain(Edge::ALL.map(|(key, _)| key));
            let cause = format!("there is no area, piece of ground or edge called `{typed}`");
            field.problem(cause).help(suggest(&typed, known))
        })?;
        Ok(Self::along(edge, depth, terrain.size))
    }

    /// Whether a unit whose middle is at `place` is in it. One that is just level with a strip's end is not.
    #[inline(always)]
    pub(crate) fn holds(&self, place: Point, size: Point) -> bool {
        match self.strip {
            Some(Strip { edge, depth }) => {
                edge.depth(place, size) < depth && self.shape.holds(place)
            }
            None => self.shape.holds(place),
        }
    }
}

/// "the yard" of "The yard" or of "Yard", but "Gyantse Jong" and "Hill 2" as they are.
pub(crate) fn in_a_sentence(name: &str) -> String {
    let has_more_capitals = name.chars().skip(1).any(char::is_uppercase);
    match name.strip_prefix("The ").or(name.strip_prefix("the ")) {
        Some(rest) => format!("the {rest}"),
        None if has_more_capitals => name.to_owned(),
        None if name.ends_with(|it: char| it.is_ascii_digit()) => name.to_owned(),
        None => format!("the {}", name.to_lowercase()),
    }
}

impl Line {
    /// The line of `wall`, as seen from `home`.
    fn of(wall: &Wall, home: Edge, size: Point) -> Self {
        let back = wall.faced_from(home.middle(size)).reversed();
        Self {
            back,
            inches: wall.ends()[0].dot(back),
        }
    }

    /// So many `inches` in from `edge`, for those who make for that edge.
    fn short_of_edge(edge: Edge, inches: f32, size: Point) -> Self {
        let back = edge.inward();
        Self {
            back,
            inches: edge.place(0.0, inches, size).dot(back),
        }
    }

    /// The inches that `place` is short of it; negative beyond it.
    #[inline(always)]
    pub(crate) fn ahead_of(&self, place: Point) -> f32 {
        place.dot(self.back) - self.inches
    }

    /// The place on the table that is straight on from `from`, and well past it.
    fn past(&self, from: Point, size: Point) -> Point {
        let sideways = self.back.right();
        let past = sideways * from.dot(sideways) + self.back * (self.inches - WELL_PAST);
        point(past.x.clamp(0.0, size.x), past.y.clamp(0.0, size.y))
    }
}

impl Goal {
    /// Where a unit would go to do its part, if nothing stood in its way.
    pub(crate) fn straight_from(&self, from: Point, size: Point) -> Point {
        match self {
            Self::Take(zone) | Self::Clear { zone, line: None } => zone.shape.way_in(from),
            Self::Clear {
                line: Some(line), ..
            } => line.past(from, size),
            Self::Exit { edge, .. } => edge.level_with(from, -WELL_PAST, size),
        }
    }

    /// The ground that the enemy must hold to deny it.
    pub(crate) fn region(&self) -> Option<&Region> {
        match self {
            Self::Take(zone) | Self::Clear { zone, .. } => Some(zone),
            Self::Exit { .. } => None,
        }
    }
}

/// One side's table under `[sides]`.
struct BriefReader<'b> {
    reader: &'b Reader<'b>,
    table: String,
    adjective: &'b str,
    terrain: &'b Terrain,
    /// The depths of the strips that an edge's name stands for.
    set_up_depth: f32,
    goal_depth: f32,
}

impl BriefReader<'_> {
    fn has(&self, leaf: &str) -> bool {
        self.reader.has(&format!("{}.{leaf}", self.table))
    }

    fn at(&self, leaf: &str, about: &str) -> Field<'_> {
        let field = self.reader.at(format!("{}.{leaf}", self.table));
        field.about(format!("{} side: {about}", self.adjective))
    }

    fn blank_signposts(&self) -> Vec<OnceLock<Signposts>> {
        vec![OnceLock::new(); 1 << self.terrain.changes.len()]
    }

    /// As in the article: the first side marches on from the south, to clear the second from the north.
    fn usual(&self, side: Side) -> Result<Brief> {
        let size = self.terrain.size;
        let along_the_north = |depth| Region::along(Edge::North, depth, size);
        if side == Side::Second {
            return Ok(Brief {
                zone: Some(along_the_north(self.set_up_depth)),
                edges: Vec::new(),
                home: Edge::North,
                runs_the_way_it_came: false,
                goal: None,
                signposts: Vec::new(),
            });
        }
        let line = self.usual_line(Edge::North)?.ok_or_else(|| {
            let cause = "this battle has no wall, and no other line for the British to pass";
            self.reader.at("victory.line").problem(cause).help(
                "play `guru` or `karo-pass`; in a battle of your own, give `[sides]`, or `victory.line = 12`",
            )
        })?;
        Ok(Brief {
            zone: None,
            edges: vec![Edge::South],
            home: Edge::South,
            runs_the_way_it_came: true,
            signposts: self.blank_signposts(),
            goal: Some(Goal::Clear {
                zone: along_the_north(self.goal_depth),
                line: Some(line),
            }),
        })
    }

    fn read(&self) -> Result<Brief> {
        let size = self.terrain.size;
        let set_up = self.at("set_up", "where it sets up");
        let zone = self.has("set_up");
        let zone = zone.then(|| Region::read(&set_up, self.set_up_depth, self.terrain));
        let zone = zone.transpose()?;
        let edges = self.edges()?;
        let nearest_edge = |zone: &Region| match zone.strip {
            Some(strip) => strip.edge,
            None => Edge::nearest(
                zone.shape.middle,
                Edge::ALL.map(|it| it.1).into_iter(),
                size,
            ),
        };
        let Some(mut home) = zone.as_ref().map(nearest_edge).or(edges.first().copied()) else {
            let cause = format!("`{}` does not say how it comes to the table", self.table);
            let mend = "give it `enters = \"south\"`, or `set_up` and the name of an area";
            return Err(set_up.problem(cause).help(mend));
        };
        if self.has("home") {
            home = self
                .at("home", "edge that its men run for")
                .name(&Edge::ALL)?;
        }
        let mut brief = Brief {
            runs_the_way_it_came: !self.has("home"),
            goal: None,
            signposts: self.blank_signposts(),
            zone,
            edges,
            home,
        };
        brief.goal = self.goal(&brief)?;
        Ok(brief)
    }

    fn edges(&self) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        if !self.has("enters") {
            return Ok(edges);
        }
        let field = self.at("enters", "edge that it marches on by");
        for typed in names_in(&field)? {
            let edge = Edge::called(&typed).ok_or_else(|| {
                let problem = field.problem(format!("there is no edge called `{typed}`"));
                problem.help(suggest(&typed, Edge::ALL.map(|(key, _)| key)))
            })?;
            if !edges.contains(&edge) {
                edges.push(edge);
            }
        }
        Ok(edges)
    }

    fn goal(&self, brief: &Brief) -> Result<Option<Goal>> {
        let take = self.at("goal.take", "area that it must take");
        let exit = self.at("goal.exit", "edge that it must leave by");
        let clear = self.at("goal.clear", "area that it must clear");
        let mut given = vec![&take, &exit, &clear];
        given.retain(|field| self.reader.has(field.key()));
        // An author's goal takes the place of a built-in one.
        if given.iter().any(|field| !field.is_built_in()) {
            for replaced in given.extract_if(.., |field| field.is_built_in()) {
                replaced.any()?;
                replaced.has_no_effect("the side has another goal");
            }
        }
        let goal = match given[..] {
            [] if self.has("goal") => return Err(self.no_kind_of_goal()),
            [] => return Ok(None),
            [field] if field.value()?.to_string() == "none" => return field.any().map(|_| None),
            [field] => field,
            [first, second, ..] => {
                let problem = second.problem(format!("`{}` has two goals", self.table));
                return Err(problem.help(format!("remove this one, or `{}`", first.key())));
            }
        };
        let region = || Region::read(goal, self.goal_depth, self.terrain);
        Ok(Some(if goal.key() == take.key() {
            Goal::Take(region()?)
        } else if goal.key() == exit.key() {
            self.exit(goal, brief)?
        } else {
            let zone = region()?;
            let line = self.line(&zone, brief.home)?;
            Goal::Clear { zone, line }
        }))
    }

    fn no_kind_of_goal(&self) -> Problem {
        let problem = self
            .at("goal", "")
            .problem("a goal must say what kind it is");
        problem.help(
            "write `goal.take = \"yard\"`, `goal.exit = \"north\"` or `goal.clear = \"yard\"`",
        )
    }

    fn exit(&self, field: &Field, brief: &Brief) -> Result<Goal> {
        let edge = field.name(&Edge::ALL)?;
        if brief.zone.is_none() && brief.edges.contains(&edge) {
            let cause = "this side would leave by the edge that it marches on by, and win at once";
            return Err(field.problem(cause).help("name another edge"));
        }
        let share = self.at("goal.share", "percentage of its figures that must leave");
        let share = share.or(50).step(5.0).proportion(1.0..=100.0)? as f32;
        Ok(Goal::Exit { edge, share })
    }

    /// A wall's name, or inches from the edge that the side makes for.
    fn line(&self, zone: &Region, home: Edge) -> Result<Option<Line>> {
        let size = self.terrain.size;
        let far_edge = zone.strip.map_or(home.opposite(), |strip| strip.edge);
        if !self.has("goal.line") {
            let has_usual_line = zone.strip.is_some() || self.reader.has("victory.line");
            return has_usual_line
                .then(|| self.usual_line(far_edge))
                .transpose()
                .map(Option::flatten);
        }
        let about = format!("line to pass, from the {} edge", far_edge.key());
        let field = self.at("goal.line", &about);
        if field.value()?.number().is_some() {
            return self.measured_line(field, far_edge).map(Some);
        }
        let typed = field.text()?;
        let straight_walls = || self.terrain.pieces.iter().filter(|it| it.walls.len() == 1);
        let wall = straight_walls().find(|piece| piece.key.eq_ignore_ascii_case(typed.trim()));
        let wall = wall.ok_or_else(|| {
            let cause = format!("`{typed}` is neither a number of inches nor a straight wall");
            let known = straight_walls().map(|piece| &piece.key);
            field.problem(cause).help(suggest(&typed, known))
        })?;
        Ok(Some(Line::of(&wall.walls[0], home, size)))
    }

    /// `victory.line`, or else the line of the first wall, even one that is taken away.
    fn usual_line(&self, far_edge: Edge) -> Result<Option<Line>> {
        if self.reader.has("victory.line") {
            let field = self
                .reader
                .at("victory.line")
                .about("Line that must be passed");
            return self.measured_line(field, far_edge).map(Some);
        }
        let first_wall = self.terrain.pieces.iter().find(|it| it.kind == Kind::Wall);
        let line = |wall| Line::of(wall, far_edge.opposite(), self.terrain.size);
        let faces_the_edge = |line: &Line| line.back.dot(far_edge.inward()) > 0.7;
        let stretches = first_wall.into_iter().flat_map(|piece| &piece.walls);
        Ok(stretches.map(line).find(faces_the_edge))
    }

    fn measured_line(&self, field: Field, far_edge: Edge) -> Result<Line> {
        let size = self.terrain.size;
        let most = f64::from(far_edge.across(size)).floor();
        let inches = field.step(1.0).number(1.0..=most)? as f32;
        Ok(Line::short_of_edge(far_edge, inches, size))
    }
}

impl Briefs {
    pub(super) fn read(reader: &Reader, sides: &Sides, terrain: &Terrain) -> Result<Arc<Self>> {
        let set_up_depth = inches(reader.at("table.setup"), 4.0)?;
        let goal_depth = inches(reader.at("victory.zone"), 1.0)?;
        let briefs = Self::try_new(|side| {
            let brief = BriefReader {
                reader,
                table: format!("sides.{}", sides[side].key),
                adjective: &sides[side].adjective,
                terrain,
                set_up_depth,
                goal_depth,
            };
            match reader.names("sides").is_empty() {
                true => brief.usual(side),
                false => brief.read(),
            }
        })?;
        briefs.check_zones(reader, sides, terrain.size)?;
        Ok(Arc::new(briefs))
    }

    fn check_zones(&self, reader: &Reader, sides: &Sides, size: Point) -> Result<()> {
        let zones = || self.iter().flat_map(|brief| &brief.zone);
        let mut strips = zones().flat_map(|zone| zone.strip);
        if strips.any(|strip| strip.depth > strip.edge.across(size)) {
            let field = reader.at("table.setup");
            return Err(field.problem("the set-up zone is deeper than the table"));
        }
        if let [first, second] = Vec::from_iter(zones())[..]
            && first.shape.gap(&second.shape) < BETWEEN_ZONES
        {
            let field = reader.at(format!("sides.{}.set_up", sides[Side::Second].key));
            let problem = field.problem("the two sides would set up on the same ground");
            return Err(problem.help("leave at least an inch between their areas"));
        }
        Ok(())
    }

    /// Those that set up go in the order written, and before any that marches on.
    pub(crate) fn first_to_set_up(&self) -> Side {
        match (&self[Side::First].zone, &self[Side::Second].zone) {
            (None, Some(_)) => Side::Second,
            _ => Side::First,
        }
    }

    /// The side that must clear an area, or the first if both must.
    pub(crate) fn clearing(&self) -> Option<Side> {
        let clears = |side: &Side| matches!(self[*side].goal, Some(Goal::Clear { .. }));
        Side::BOTH.into_iter().find(clears)
    }

    /// The line that it must pass.
    #[inline(always)]
    pub(crate) fn line(&self) -> Option<Line> {
        match self[self.clearing()?].goal {
            Some(Goal::Clear { line, .. }) => line,
            _ => None,
        }
    }
}

impl Brief {
    /// The strip that it sets up in, if that is what it has.
    pub(crate) fn strip(&self) -> Option<Strip> {
        self.zone.as_ref()?.strip
    }

    /// The edges by which a unit marches on; none if it is set up on the table.
    pub(crate) fn edges_for(&self, is_late: bool) -> &[Edge] {
        match &self.zone {
            Some(_) if !is_late => &[],
            // A latecomer to a strip is given a place in it, and is put down on the edge behind that.
            Some(zone) if self.edges.is_empty() && zone.strip.is_none() => {
                std::slice::from_ref(&self.home)
            }
            _ => &self.edges,
        }
    }
}
