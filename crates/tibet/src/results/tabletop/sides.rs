//! The form of one side: its name, how it comes to the table, its goal and its units.

use crate::plan::Setup;
use crate::rules::brief::{Brief, Goal, in_a_sentence};
use crate::rules::ground::{Edge, Kind as Ground};
use crate::rules::{Role, Side};
use engine::forms::{Alternative, Card, Name, Part};
use engine::params::{Params, below};
use engine::words::{capital, listed};

const GOALS: [&str; 5] = [
    "goal.take",
    "goal.exit",
    "goal.clear",
    "goal.line",
    "goal.share",
];
/// Where a line that is given in inches begins.
const FIRST_LINE: i32 = 12;

pub(super) fn card(setup: &Setup, side: Side, params: &Params) -> Card {
    let named = &setup.sides[side];
    let form = SideForm {
        setup,
        params,
        side,
        brief: &setup.briefs[side],
        table: format!("sides.{}", named.key),
    };
    let mut parts = Vec::new();
    let has_sides = params.iter().any(|it| below(&it.key, "sides").is_some());
    if has_sides {
        parts.push(Part::Name {
            key: form.key("name"),
            now: capital(&named.the),
        });
        parts.extend([form.coming(), form.home(), form.goal()]);
        parts.extend(form.line());
        parts.extend([
            form.field("goal.share", "Share that must leave"),
            form.field("asleep", "Begins asleep"),
            form.field("lamas", "Has lamas"),
        ]);
    }
    parts.extend(form.forces());
    if has_sides && !form.has("asleep") {
        let asleep = Alternative::new("Let it begin asleep", form.key("asleep"), true);
        parts.push(Part::Button(asleep));
    }
    Card {
        title: capital(&named.the),
        parts,
    }
}

struct SideForm<'s> {
    setup: &'s Setup,
    params: &'s Params,
    side: Side,
    brief: &'s Brief,
    table: String,
}

impl SideForm<'_> {
    fn key(&self, leaf: &str) -> String {
        format!("{}.{leaf}", self.table)
    }

    fn has(&self, leaf: &str) -> bool {
        self.params.get(&self.key(leaf)).is_some()
    }

    fn is_printed(&self, leaf: &str) -> bool {
        let param = self.params.get(&self.key(leaf));
        param.is_some_and(|param| param.printed.is_some())
    }

    fn field(&self, leaf: &str, label: &str) -> Part {
        Part::Field {
            key: self.key(leaf),
            label: label.to_owned(),
        }
    }

    /// The areas, the terrain that has an outline, and the strip along each edge.
    fn regions(&self) -> Vec<Name> {
        let places = self.setup.ground.terrain.places.iter();
        let places = places.map(|it| Name::new(&it.key, in_a_sentence(&it.name)));
        let strip = |(edge, _)| Name::new(edge, format!("the ground along the {edge} edge"));
        places.chain(Edge::ALL.map(strip)).collect()
    }

    fn coming(&self) -> Part {
        let marching = |edge: &str| format!("Marches on from the {edge}");
        let edges: Vec<_> = self
            .brief
            .edges
            .iter()
            .map(|it| it.key().to_owned())
            .collect();
        let now = match &self.brief.zone {
            Some(zone) => format!("Sets up in {}", zone.name),
            None => marching(&listed(&edges).replace(" and ", " or ")),
        };
        let mut alternatives = Vec::new();
        // A built-in battle's side that sets up cannot be made to do otherwise.
        for (edge, _) in Edge::ALL.into_iter().filter(|_| !self.is_printed("set_up")) {
            let enters = Alternative::new(marching(edge), self.key("enters"), edge);
            alternatives.push(enters.without([self.key("set_up")]));
        }
        for Name { written, label } in self.regions() {
            let sets_up =
                Alternative::new(format!("Sets up in {label}"), self.key("set_up"), written);
            alternatives.push(sets_up.without([self.key("enters")]));
        }
        Part::Choice {
            label: "Start",
            now,
            alternatives,
        }
    }

    fn home(&self) -> Part {
        let words = |edge: &str| format!("Its men run for the {edge}");
        let alternative = |(edge, _)| Alternative::new(words(edge), self.key("home"), edge);
        Part::Choice {
            label: "Home",
            now: words(self.brief.home.key()),
            alternatives: Edge::ALL.map(alternative).into(),
        }
    }

    fn goal(&self) -> Part {
        let none = "None: it wins by lasting";
        let leaving = |edge: &str| format!("Leave by the {edge} edge");
        let now = match &self.brief.goal {
            Some(Goal::Take(zone)) => format!("Take {}", zone.name),
            Some(Goal::Clear { zone, .. }) => format!("Clear {}", zone.name),
            Some(Goal::Exit { edge, .. }) => leaving(edge.key()),
            None => none.to_owned(),
        };
        let goal = |label: String, leaf: &str, value: &str| {
            Alternative::new(label, self.key(leaf), value).without(GOALS.map(|it| self.key(it)))
        };
        let mut alternatives = Vec::new();
        for (verb, leaf) in [("Take", "goal.take"), ("Clear", "goal.clear")] {
            for Name { written, label } in self.regions() {
                alternatives.push(goal(format!("{verb} {label}"), leaf, &written));
            }
        }
        alternatives.extend(Edge::ALL.map(|(edge, _)| goal(leaving(edge), "goal.exit", edge)));
        alternatives.push(goal(none.to_owned(), "goal.take", "none"));
        Part::Choice {
            label: "Goal",
            now,
            alternatives,
        }
    }

    /// The line that a side must pass, if its goal is to clear an area.
    fn line(&self) -> Vec<Part> {
        let Some(Goal::Clear { line, .. }) = &self.brief.goal else {
            return Vec::new();
        };
        let key = self.key("goal.line");
        let pieces = &self.setup.ground.terrain.pieces;
        let along = |name: &str| format!("That of {}", in_a_sentence(name));
        let measured = "So many inches from the far edge";
        let given = self.params.get(&key).map(|param| &param.value);
        let is_measured = given.is_some_and(|value| value.number().is_some());
        let wall = match given {
            Some(name) => pieces.iter().find(|it| it.key == name.to_string()),
            None if self.params.get("victory.line").is_some() => None,
            None => pieces.iter().find(|it| it.kind == Ground::Wall),
        };
        let now = match (line, wall) {
            (None, _) => "None".to_owned(),
            (Some(_), Some(wall)) => along(&wall.name),
            (Some(_), None) => measured.to_owned(),
        };
        let straight = pieces
            .iter()
            .filter(|it| it.is_present && it.walls.len() == 1);
        let mut alternatives: Vec<_> = straight
            .map(|wall| Alternative::new(along(&wall.name), &key, wall.key.as_str()))
            .collect();
        alternatives.push(Alternative::new(measured, &key, FIRST_LINE));
        let mut parts = vec![Part::Choice {
            label: "Line to pass",
            now,
            alternatives,
        }];
        parts.extend(is_measured.then(|| self.field("goal.line", "Inches to the line")));
        parts
    }

    /// Each kind of unit that it has, and a list of the others, in which troops like its own come first.
    fn forces(&self) -> Vec<Part> {
        let table = format!("forces.{}", self.setup.sides[self.side].key);
        let key = |kind: &str| format!("{table}.{kind}");
        let troops = |kind: &str| Some(&self.params.get(&format!("units.{kind}.troops"))?.value);
        let kinds = self
            .setup
            .kinds
            .iter()
            .filter(|kind| kind.role != Role::Sangars);
        let (fielded, mut others): (Vec<_>, Vec<_>) =
            kinds.partition(|kind| self.params.get(&key(&kind.key)).is_some());
        let own_troops: Vec<_> = fielded
            .iter()
            .filter_map(|kind| troops(&kind.key))
            .collect();
        others.sort_by_key(|kind| !troops(&kind.key).is_some_and(|it| own_troops.contains(&it)));
        let mut parts = Vec::new();
        for kind in fielded {
            parts.push(Part::Field {
                key: key(&kind.key),
                label: kind.name.clone(),
            });
        }
        let others = others.into_iter();
        parts.push(Part::Menu {
            label: "Add a unit",
            alternatives: others
                .map(|it| Alternative::new(&it.name, key(&it.key), 1))
                .collect(),
        });
        parts
    }
}
