//! Single changes to a plan. A search takes the keys by turns and favours the earlier moves of
//! each, so a single unit is offered few orders until it has some of its own.

use super::anywhere;
use super::group::{Group, is_as_in_the_article};
use super::suggestions::SUGGESTIONS;
use crate::geometry::{Point, point};
use crate::plan::landmarks::LANDMARKS;
use crate::plan::orders::{Measure, OrderKey, When};
use crate::plan::{PlannedUnit, Setup, sangar_jingals};
use crate::rules::Side;
use crate::rules::address::Address;
use crate::rules::forces::ATTACHED_GUN;
use engine::house::Counter;
use engine::moves::{Decision, Move};
use engine::params::{Params, Value};

const START_X: OrderKey = OrderKey::Measure(Measure::StartX);
const START_Y: OrderKey = OrderKey::Measure(Measure::StartY);
const VIA_X: OrderKey = OrderKey::Measure(Measure::ViaX);
const VIA_Y: OrderKey = OrderKey::Measure(Measure::ViaY);
const POST_X: OrderKey = OrderKey::Measure(Measure::PostX);
const POST_Y: OrderKey = OrderKey::Measure(Measure::PostY);
const KEEP: OrderKey = OrderKey::Measure(Measure::Keep);
const ADVANCE: OrderKey = OrderKey::When(When::Advance);

/// The orders that are worth giving to a single unit first, and to the whole army.
const FOR_ONE: [OrderKey; 2] = [START_X, ADVANCE];
const FOR_ALL: [OrderKey; 5] = [
    START_X,
    OrderKey::When(When::GoForGoal),
    ADVANCE,
    OrderKey::When(When::Halt),
    OrderKey::Target,
];
/// Inches by which a place or a range is moved.
const STEPS: [f32; 6] = [4.0, -4.0, 10.0, -10.0, 20.0, -20.0];

impl Group<'_> {
    fn is_offered(&self, order: OrderKey) -> bool {
        let is_worth_it = if self.is_whole_army() {
            FOR_ALL.contains(&order)
        } else if self.is_one_unit() {
            let conditions = When::ALL.into_iter().map(OrderKey::When);
            let mut tactics = conditions.chain([KEEP, OrderKey::Target]);
            FOR_ONE.contains(&order) || tactics.any(|order| self.has(order))
        } else {
            true
        };
        self.obeys(order) && (is_worth_it || self.has(order))
    }

    fn can_ask(&self, condition: &str) -> bool {
        let enemy = &self.setup.plans[self.side.enemy()];
        let faces_swords = enemy.units.iter().any(|it| it.profile.role.is_shock());
        let has_goal = |side| self.setup.briefs[side].goal.is_some();
        let is_new_ground = !is_as_in_the_article(self.setup);
        let needs = [
            ("swords_range", faces_swords),
            ("enemy_to_line", self.setup.briefs.line().is_some()),
            ("spare_turns", is_new_ground && has_goal(self.side)),
            (
                "enemy_goal_range",
                is_new_ground && has_goal(self.side.enemy()),
            ),
        ];
        let is_met = |(fact, is_known)| is_known || !condition.contains(fact);
        needs.into_iter().all(is_met)
    }

    pub(super) fn middle(&self, place: impl Fn(&PlannedUnit) -> Point) -> Point {
        let places = self.units.iter().map(|unit| place(unit));
        let sum = places.fold(point(0.0, 0.0), |sum, place| sum + place);
        sum * (1.0 / self.units.len() as f32)
    }
}

pub(crate) fn moves(setup: &Setup, side: Side, params: &Params) -> Vec<Move> {
    let groups = Group::all(setup, side, params);
    let mut all = Vec::new();
    for group in &groups {
        all.extend(conditions(group));
        if group.is_offered(OrderKey::Target) {
            let targets = ["easiest", "nearest", "deadliest"];
            all.extend(targets.map(|target| group.give(&[(OrderKey::Target, target)])));
        }
        if group.is_offered(KEEP) {
            all.extend(ranges(group));
        }
        if group.is_offered(START_X) {
            all.extend(match is_as_in_the_article(setup) {
                true => starts(setup, group),
                false => anywhere::starts(setup, group),
            });
        }
        if group.is_offered(ADVANCE) {
            all.extend(match is_as_in_the_article(setup) {
                true => posts(setup, group),
                false => anywhere::posts(setup, group),
            });
        }
    }
    all.extend(attachments(setup, side, &groups));
    all.extend(removals(setup, side, params));
    all
}

fn conditions(group: &Group) -> Vec<Move> {
    let mut all = Vec::new();
    for suggestions in SUGGESTIONS {
        let order = OrderKey::When(suggestions.when);
        if !group.is_offered(order) {
            continue;
        }
        for &answer in suggestions.answers {
            let is_so_already = answer == "never" && group.heard(order).is_none();
            if !is_so_already && group.can_ask(answer) {
                all.push(group.give(&[(order, answer)]));
            }
        }
    }
    all
}

/// Other ranges to `keep`, if any of the group advances or falls back.
fn ranges(group: &Group) -> Vec<Move> {
    let keeps = |unit: &&PlannedUnit| {
        unit.orders.when(When::Advance).is_some() || unit.orders.when(When::FallBack).is_some()
    };
    let Some(unit) = group.units.iter().copied().find(keeps) else {
        return Vec::new();
    };
    let steps = [2.0, -2.0].into_iter().chain(STEPS);
    let nudged = steps.map(|step| unit.orders.keep + step);
    nudged
        .chain([unit.profile.range - 1.0, 1.0])
        .filter(|&inches| inches >= 1.0)
        .map(|inches| group.give(&[(KEEP, f64::from(inches.round()))]))
        .collect()
}

/// Any table can go, whomever it addresses, and so can any order in one.
fn removals(setup: &Setup, side: Side, params: &Params) -> Vec<Move> {
    let orders = format!("{}.orders.", setup.sides[side].key.as_str());
    let mut all = Vec::new();
    for param in params.iter() {
        let Some(rest) = param.key.strip_prefix(&orders) else {
            continue;
        };
        let mut parts = rest.split('.');
        let (Some(table), Some(order)) = (parts.next(), parts.next()) else {
            continue;
        };
        for key in [
            format!("{orders}{table}"),
            format!("{orders}{table}.{order}"),
        ] {
            let removal = Move::drop(key);
            if !all.contains(&removal) {
                all.push(removal);
            }
        }
    }
    all
}

/// `inches` from the west edge, told from the nearest landmark so that it fits any table.
fn across(setup: &Setup, inches: f32) -> String {
    let inches = inches.clamp(0.0, setup.ground.size.x);
    let offset_from = |at: f32| (inches - at).round() as i32;
    let (name, offset) = LANDMARKS
        .iter()
        .filter(|landmark| landmark.is_across)
        .map(|landmark| {
            (
                landmark.name,
                offset_from((landmark.inches)(setup).unwrap_or_default()),
            )
        })
        .min_by_key(|(_, offset)| offset.abs())
        .expect("there are landmarks");
    match offset {
        -1..=1 => name.to_owned(),
        2.. => format!("min({name} + {offset}, width)"),
        _ => format!("max({name} - {}, 0)", -offset),
    }
}

fn line(setup: &Setup) -> f32 {
    setup.briefs.line().map_or(0.0, |line| line.inches)
}

/// The same from the north edge, and no further than the landmark `most`.
fn down(setup: &Setup, inches: f32, most: &str) -> String {
    match (inches.max(0.0) - line(setup)).round() as i32 {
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
    let mut all: Vec<_> = xs.map(|x| group.give(&[(START_X, x)])).collect();
    if group.side == Side::Second {
        let ys = ["setup", "min(line - 1, setup)", "min(line, setup) / 2", "0"];
        all.extend(ys.map(|y| group.give(&[(START_Y, y)])));
        let hides = [
            ("west_flank", "setup"),
            ("east_flank", "setup"),
            ("0", "0"),
            ("width", "0"),
        ];
        all.extend(hides.map(|(x, y)| group.give(&[(START_X, x), (START_Y, y)])));
    }
    all
}

/// A post counts only while the unit does not advance, so a new one comes with an order for that.
fn posts(setup: &Setup, group: &Group) -> Vec<Move> {
    let now = group.middle(|unit| unit.orders.post);
    let start = group.middle(|unit| unit.start.at);
    let x = |inches| across(setup, inches);
    let y = |inches| down(setup, inches, "depth");
    let advances = match group.side {
        Side::First => [
            "arrived",
            "turns_left <= 8",
            "turns_left > 7 and range < 900 or arrived",
        ],
        Side::Second => ["arrived", "range <= 20", "turn >= 8"],
    };
    let flanks = ["west_flank", "east_flank"].map(str::to_owned);
    let [far, near, beyond] = [26.0, 14.0, -4.0].map(|inches| y(line(setup) + inches));
    let mut all = Vec::new();
    for post_y in [&far, &near, &beyond] {
        // Two advances take turns: the last two for a post beyond the line, and otherwise the first two.
        let pair = if *post_y == beyond {
            &advances[1..]
        } else {
            &advances[..2]
        };
        for post_x in std::iter::once(x(start.x)).chain(flanks.clone()) {
            let advance = pair[all.len() % 2].to_owned();
            all.push(group.give(&[
                (ADVANCE, advance),
                (POST_X, post_x),
                (POST_Y, post_y.clone()),
            ]));
        }
    }
    if group.has(POST_X) || group.has(POST_Y) {
        all.extend(STEPS.map(|step| group.give(&[(POST_X, x(now.x + step))])));
        all.extend(STEPS.map(|step| group.give(&[(POST_Y, y(now.y + step * 0.6))])));
        let halfway = y((now.y + start.y) / 2.0);
        all.extend(flanks.map(|flank| group.give(&[(VIA_X, flank), (VIA_Y, halfway.clone())])));
    }
    all
}

/// Each role or unit first in line for the lamas, jingals and commanders, and the sangars with and without jingals.
fn attachments(setup: &Setup, side: Side, groups: &[Group]) -> Vec<Move> {
    let army = &setup.plans[side].units;
    let bears_jingals = army
        .iter()
        .any(|it| it.profile.arms[ATTACHED_GUN].is_some());
    let guests = [
        setup.forces[side].has_lamas().then_some("lamas"),
        (!setup.forces[side].commanders.is_empty()).then_some("commanders"),
        bears_jingals.then_some("jingals"),
    ];
    let can_host = |group: &&Group| {
        !group.is_whole_army() && group.units.iter().all(|it| it.profile.is_foot_or_horse())
    };
    let mut all = Vec::new();
    for guests in guests.into_iter().flatten() {
        for group in groups.iter().filter(can_host) {
            let written = |address: &Address| address.written(&setup.kinds).into();
            let hosts = Value::List(group.addresses.iter().map(written).collect());
            all.push(Move::set(
                format!("{}.attach.{guests}", setup.sides[side].key.as_str()),
                hosts,
            ));
        }
    }
    if bears_jingals && army.iter().any(|unit| unit.profile.is_garrison()) {
        all.extend([0, 1, 2].map(|jingals| Move::set(sangar_jingals(setup, side), jingals)));
    }
    all
}

/// What a player might look at before taking a choice that an event offers.
const BEFORE_A_CHOICE: [&str; 5] = [
    "turn >= 4",
    "turn >= 8",
    "range <= 24",
    "range <= 12",
    "times < 1",
];

pub(crate) fn decisions(setup: &Setup, side: Side, params: &Params) -> Vec<Decision> {
    let events = &setup.house.events;
    let decision = |key: String, now: Option<String>, tests: &[&str]| {
        let of_counters = events.counters.iter().flat_map(Counter::tests);
        let tests = tests.iter().map(|test| params.in_our_words(test, &key));
        Decision {
            tests: tests.chain(of_counters).collect(),
            key,
            now: now.unwrap_or("never".to_owned()),
            with: Vec::new(),
        }
    };
    let mut all = Vec::new();
    for group in Group::all(setup, side, params) {
        let [address] = group.addresses[..] else {
            continue;
        };
        for suggestions in SUGGESTIONS {
            let order = OrderKey::When(suggestions.when);
            let is_open = match suggestions.when {
                // Holding fire is of use only to save ammunition.
                When::HoldFire => setup.rules.ammunition.is_some(),
                _ => !group.is_one_unit() && !group.is_whole_army(),
            };
            if group.obeys(order) && (is_open || group.has(order)) {
                let mut tests = suggestions.tests.to_vec();
                tests.retain(|test| group.can_ask(test));
                all.push(decision(
                    group.key(address, order),
                    group.heard(order),
                    &tests,
                ));
            }
        }
    }
    let strengths = setup
        .sides
        .keys()
        .map(|side| format!("{side}_strength >= 75"));
    let mut before_a_choice = BEFORE_A_CHOICE.to_vec();
    before_a_choice.extend(setup.briefs.clearing().map(|_| "crossed"));
    before_a_choice.extend(strengths.iter().map(String::as_str));
    for (event, answer) in events.all.iter().zip(&setup.plans[side].answers) {
        if answer.is_some() {
            let key = format!("{}.when.{}", setup.sides[side].key.as_str(), event.name);
            let now = params.spelt_out(&key);
            all.push(decision(key, now, &before_a_choice));
        }
    }
    all
}
