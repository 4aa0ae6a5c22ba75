//! Single changes to a plan. A search takes the keys by turns and favours the earlier moves of
//! each, so a single unit is offered few orders until it has some of its own.

use super::Group;
use crate::geometry::{Point, point};
use crate::rules::facts::{LANDMARKS, landmarks};
use crate::rules::forces::Profile;
use crate::rules::plan::When;
use crate::rules::{Role, Setup, Side};
use engine::house::{Counter, Event};
use engine::moves::{Decision, Move};
use engine::params::{Params, Value};

/// Each condition, some whole answers to it, and what else a player might look at.
const CONDITIONS: [(&str, &[&str], &[&str]); 8] = [
    (
        "advance",
        &[
            "always",
            "range <= 24",
            "range <= 16",
            "range <= 30",
            "turn >= 6",
            "turn >= 11",
            "never",
        ],
        &[
            "range <= 20",
            "turn >= 5",
            "swords_range > 20",
            "can_fire",
            "under_fire",
            "enemy_losses >= 35",
            "turns_left <= 8",
            "strength >= 60",
            "enemy_to_line < 12",
            "in_cover",
            "arrived",
        ],
    ),
    (
        "charge",
        &[
            "never",
            "range <= 12",
            "range <= 16",
            "range <= 8",
            "range <= 5",
            "range <= 20",
            "range <= 12 and odds >= 2",
        ],
        &[
            "odds >= 2",
            "range <= 9",
            "enemy_charged",
            "enemy_gun",
            "enemy_flank",
            "enemy_strength <= 60",
            "strength >= 60",
            "turns_left <= 5",
            "enemy_in_cover",
            "swords_range > 10",
        ],
    ),
    (
        "fall_back",
        &[
            "never",
            "swords_range < 12",
            "swords_range < 18",
            "range < 14",
            "range < 20",
            "strength < 60",
            "turns_left <= 4",
        ],
        &[
            "swords_range < 14",
            "turns_left > 6",
            "strength < 60",
            "under_fire",
            "odds < 1",
            "range < 26",
            "enemy_losses < 40",
        ],
    ),
    (
        "halt",
        &[
            "never",
            "can_fire",
            "turn <= 4",
            "turn <= 8",
            "swords_range < 24",
            "swords_range < 36 and turns_left > 8",
            "strength < 60",
        ],
        &[
            "can_fire",
            "turns_left > 8",
            "swords_range < 24",
            "in_cover",
            "in_rough",
            "enemy_losses < 40",
            "strength < 60",
            "under_fire",
            "turn <= 4",
        ],
    ),
    (
        "open_order",
        &[
            "always",
            "never",
            "not charging",
            "not charging and swords_range > 10",
            "not charging and swords_range > 17",
            "moving and not charging",
        ],
        &[
            "swords_range > 14",
            "charging",
            "range > 14",
            "moving",
            "in_cover",
        ],
    ),
    (
        "lie_down",
        &[
            "not moving",
            "never",
            "not moving and swords_range > 12",
            "not moving and not in_cover",
            "not moving or range < 26",
        ],
        &[
            "swords_range > 14",
            "moving",
            "in_cover",
            "range > 12",
            "under_fire",
        ],
    ),
    (
        "leave_wounded",
        &["always", "never", "wounded > 3"],
        &["swords_range < 15", "wounded > 3"],
    ),
    ("hold_fire", &["never"], &["range > 18", "enemy_in_cover"]),
];
/// The orders that are worth giving to a single unit first, and to the whole army.
const FOR_ONE: [&str; 2] = ["start", "advance"];
const FOR_ALL: [&str; 4] = ["start", "advance", "halt", "target"];
/// Inches by which a place or a range is moved.
const STEPS: [f32; 6] = [4.0, -4.0, 10.0, -10.0, 20.0, -20.0];

impl Group<'_> {
    fn is_offered(&self, order: &str) -> bool {
        let orders = || CONDITIONS.iter().map(|it| it.0).chain(["keep", "target"]);
        let is_worth_it = match &*self.tables[0] {
            "all" => FOR_ALL.contains(&order),
            _ if self.is_one_unit() => {
                FOR_ONE.contains(&order) || orders().any(|order| self.has(order))
            }
            _ => true,
        };
        self.obeys(order) && (is_worth_it || self.has(order))
    }

    fn can_ask(&self, condition: &str) -> bool {
        self.faces_swords || !condition.contains("swords_range")
    }

    fn middle(&self, of: impl Fn(&Profile) -> Point) -> Point {
        self.units
            .iter()
            .fold(point(0.0, 0.0), |sum, unit| sum + of(unit))
            * (1.0 / self.units.len() as f32)
    }
}

pub(crate) fn moves(setup: &Setup, side: Side, params: &Params) -> Vec<Move> {
    let mut all = Vec::new();
    for group in Group::all(setup, side, params) {
        for (order, answers, _) in CONDITIONS
            .iter()
            .filter(|(order, ..)| group.is_offered(order))
        {
            let is_so = |answer: &str| answer == "never" && group.heard(order).is_none();
            all.extend(
                answers
                    .iter()
                    .filter(|it| !is_so(it) && group.can_ask(it))
                    .map(|&answer| group.give(&[(order, answer)])),
            );
        }
        if group.is_offered("target") {
            all.extend(
                ["easiest", "nearest", "deadliest"].map(|target| group.give(&[("target", target)])),
            );
        }
        let keeps = |unit: &&Profile| {
            [When::Advance, When::FallBack]
                .iter()
                .any(|&it| unit.orders.when(it).is_some())
        };
        if let Some(unit) = group
            .units
            .iter()
            .copied()
            .find(keeps)
            .filter(|_| group.is_offered("keep"))
        {
            let nudged = [2.0, -2.0]
                .iter()
                .chain(&STEPS)
                .map(|step| unit.orders.keep + step);
            let ranges = nudged
                .chain([unit.range - 1.0, 1.0])
                .filter(|&inches| inches >= 1.0);
            all.extend(ranges.map(|inches| group.give(&[("keep", f64::from(inches.round()))])));
        }
        if group.is_offered("start") {
            all.extend(starts(setup, &group));
        }
        if group.is_offered("advance") {
            all.extend(posts(setup, &group));
        }
    }
    all.extend(attachments(setup, side, params));
    // Any table can go, whomever it addresses.
    let orders = format!("{}.orders.", side.key());
    for key in params
        .iter()
        .map(|param| &param.key)
        .filter(|key| key.starts_with(&orders))
    {
        let ends = key.match_indices('.').map(|(at, _)| at).chain([key.len()]);
        for gone in ends.skip(2).take(2).map(|end| Move::drop(&key[..end])) {
            if !all.contains(&gone) {
                all.push(gone);
            }
        }
    }
    all
}

/// `inches` from the west edge, told from the nearest landmark so that it fits any table.
fn across(setup: &Setup, inches: f32) -> String {
    let names = LANDMARKS
        .map(|landmark| landmark.name.to_string())
        .into_iter()
        .zip(landmarks(&setup.ground));
    let offsets = names.filter(|(name, _)| {
        name.starts_with("wall") || name.ends_with("flank") || name == "centre"
    });
    let offsets = offsets.map(|(name, at)| {
        (
            name,
            (inches.clamp(0.0, setup.ground.size.x) - at).round() as i32,
        )
    });
    match offsets
        .min_by_key(|(_, by)| by.abs())
        .expect("there are landmarks")
    {
        (name, -1..=1) => name,
        (name, by @ 2..) => format!("min({name} + {by}, width)"),
        (name, by) => format!("max({name} - {}, 0)", -by),
    }
}

/// The same from the north edge, and no further than the landmark `most`.
fn down(setup: &Setup, inches: f32, most: &str) -> String {
    match (inches.max(0.0) - setup.ground.line).round() as i32 {
        by @ 0.. => format!("min(line + {by}, {most})"),
        by => format!("min(max(line - {}, 0), {most})", -by),
    }
}

fn starts(setup: &Setup, group: &Group) -> Vec<Move> {
    let now = group.middle(|unit| unit.start.at);
    let named = [
        "centre",
        "west_flank",
        "east_flank",
        "0",
        "width",
        "wall_west",
        "wall_east",
    ]
    .map(str::to_owned);
    let xs = STEPS
        .map(|step| across(setup, now.x + step))
        .into_iter()
        .chain(named);
    let mut all: Vec<_> = xs.map(|x| group.give(&[("start.x", x)])).collect();
    if group.side == Side::Tibetan {
        let ys = ["setup", "min(line - 1, setup)", "min(line, setup) / 2", "0"];
        all.extend(ys.map(|y| group.give(&[("start.y", y)])));
        let hides = ["west_flank", "east_flank", "0", "width"]
            .into_iter()
            .zip(["setup", "setup", "0", "0"]);
        all.extend(hides.map(|(x, y)| group.give(&[("start.x", x), ("start.y", y)])));
    }
    all
}

/// A post counts only while the unit does not advance, so a new one comes with an order for that.
fn posts(setup: &Setup, group: &Group) -> Vec<Move> {
    let (now, start) = (
        group.middle(|unit| unit.orders.post),
        group.middle(|unit| unit.start.at),
    );
    let (x, y) = (
        |inches| across(setup, inches),
        |inches| down(setup, inches, "depth"),
    );
    let (line, mut all) = (setup.ground.line, Vec::new());
    let then = match group.side {
        Side::British => [
            "arrived",
            "turns_left <= 8",
            "turns_left > 7 and range < 900 or arrived",
        ],
        Side::Tibetan => ["arrived", "range <= 20", "turn >= 8"],
    };
    let flanks = ["west_flank", "east_flank"].map(str::to_owned);
    for (post_x, post_y) in [26.0, 14.0, -4.0].into_iter().flat_map(|by| {
        [x(start.x)]
            .into_iter()
            .chain(flanks.clone())
            .map(move |post_x| (post_x, y(line + by)))
    }) {
        let advance = then[all.len() % 2 + usize::from(post_y == y(line - 4.0))].to_owned();
        all.push(group.give(&[("advance", advance), ("post.x", post_x), ("post.y", post_y)]));
    }
    if group.has("post.x") || group.has("post.y") {
        all.extend(STEPS.map(|step| group.give(&[("post.x", x(now.x + step))])));
        all.extend(STEPS.map(|step| group.give(&[("post.y", y(now.y + step * 0.6))])));
        let ways = flanks
            .map(|flank| group.give(&[("via.x", flank), ("via.y", y((now.y + start.y) / 2.0))]));
        all.extend(ways);
    }
    all
}

/// Each role or unit first in line for the lamas, jingals and commanders, and the sangars with and without jingals.
fn attachments(setup: &Setup, side: Side, params: &Params) -> Vec<Move> {
    let groups = Group::all(setup, side, params);
    let is_host = |unit: &&Profile| !unit.is_gun() && !unit.is_garrison();
    let hosts = groups[1..]
        .iter()
        .filter(|group| group.units.iter().all(is_host));
    let army = &groups[0].army;
    let guests = [
        ("lamas", side == Side::Tibetan),
        (
            "commanders",
            army.iter()
                .any(|unit| unit.figures[crate::figures::Rank::Commander] > 0),
        ),
        ("jingals", army.iter().any(|unit| unit.arms[2].is_some())),
    ];
    let mut all = Vec::new();
    for (guests, _) in guests.into_iter().filter(|(_, are_here)| *are_here) {
        let list = |group: &Group| {
            Value::List(
                group
                    .tables
                    .iter()
                    .map(|table| table.as_str().into())
                    .collect(),
            )
        };
        all.extend(
            hosts
                .clone()
                .map(|group| Move::set(format!("{}.attach.{guests}", side.key()), list(group))),
        );
    }
    if guests[2].1 && army.iter().any(|unit| unit.label.role.0 == Role::Sangars) {
        all.extend([0, 1, 2].map(|jingals| Move::set("tibetan.knobs.sangar_jingals", jingals)));
    }
    all
}

pub(crate) fn decisions(setup: &Setup, side: Side, params: &Params) -> Vec<Decision> {
    const BEFORE_A_CHOICE: [&str; 8] = [
        "turn >= 4",
        "turn >= 8",
        "range <= 24",
        "range <= 12",
        "times < 1",
        "crossed",
        "british_strength >= 75",
        "tibetan_strength >= 75",
    ];
    let (mut all, counters) = (Vec::new(), || {
        setup.house.events.counters.iter().flat_map(Counter::tests)
    });
    for group in Group::all(setup, side, params)
        .iter()
        .filter(|group| group.tables.len() == 1)
    {
        for (order, _, tests) in CONDITIONS {
            // Holding fire is of use only to save ammunition.
            let is_open = match order {
                "hold_fire" => setup.rules.ammunition.is_some(),
                _ => !group.is_one_unit() && group.tables[0] != "all",
            };
            if group.obeys(order) && (is_open || group.has(order)) {
                all.push(Decision {
                    key: group.key(&group.tables[0], order),
                    now: group.heard(order).unwrap_or("never".to_owned()),
                    tests: tests
                        .iter()
                        .filter(|test| group.can_ask(test))
                        .map(|&test| test.to_owned())
                        .chain(counters())
                        .collect(),
                    with: Vec::new(),
                });
            }
        }
    }
    let is_asked = |event: &&std::sync::Arc<Event<_, _>>| {
        event
            .choice
            .as_ref()
            .is_some_and(|choice| choice.side == side as usize)
    };
    for event in setup.house.events.all.iter().filter(is_asked) {
        let key = format!("{}.when.{}", side.key(), event.name);
        let tests = BEFORE_A_CHOICE
            .iter()
            .map(|&test| test.to_owned())
            .chain(counters())
            .collect();
        all.push(Decision {
            now: params.spelt_out(&key).unwrap_or("never".to_owned()),
            key,
            tests,
            with: Vec::new(),
        });
    }
    all
}
