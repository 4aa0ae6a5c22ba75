//! Whole plans of a few orders each, far enough apart that no one change leads from one to the next.

use super::group::{Group, is_as_in_the_article};
use crate::plan::Setup;
use crate::plan::orders::OrderKey;
use crate::rules::Side;
use crate::rules::address::Address;
use engine::moves::Move;
use engine::params::Params;

/// A table of orders, an order, and what it says.
type Entry = (&'static str, &'static str, &'static str);

/// A side's openings are every way of taking one entry from each row.
const BRITISH: [&[&[Entry]]; 4] = [
    &[&[
        ("all", "target", "deadliest"),
        ("all", "advance", "always"),
        ("all", "lie_down", "not moving and swords_range > 15"),
        ("platoons", "leave_wounded", "always"),
        ("guns", "keep", "32"),
        ("guns", "fall_back", "swords_range < 12"),
    ]],
    &[
        &[("all", "start.x", "centre")],
        &[("all", "start.x", "0")],
        &[("all", "start.x", "width")],
    ],
    // The long-range line, the same once the guns have had their say, and close musketry.
    &[
        &[("all", "keep", "22")],
        &[
            ("all", "keep", "22"),
            (
                "platoons",
                "advance",
                "turn >= 9 and swords_range > 20 or turn >= 13",
            ),
        ],
        &[("all", "keep", "10")],
    ],
    &[
        &[("platoons", "open_order", "moving and swords_range > 20")],
        &[
            ("platoons", "open_order", "always"),
            ("all", "lie_down", "not moving"),
        ],
        &[
            ("platoons", "open_order", "swords_range > 20"),
            ("platoons", "fall_back", "swords_range < 16"),
        ],
    ],
];

const TIBETAN: [&[&[Entry]]; 4] = [
    &[&[
        ("all", "lie_down", "not moving"),
        ("all", "target", "easiest"),
        ("all", "keep", "22"),
        ("swords", "keep", "1"),
        ("swords", "charge", "range <= 18"),
        ("horse", "keep", "1"),
        ("horse", "charge", "range <= 18"),
    ]],
    &[
        &[("all", "start.x", "centre")],
        &[("all", "start.x", "west_flank")],
        &[("all", "start.x", "east_flank")],
    ],
    // The wave, a sally from behind the wall, and lying far back to run out the clock.
    &[
        &[("all", "start.y", "setup"), ("all", "advance", "always")],
        &[
            ("all", "start.y", "min(line - 1, setup)"),
            ("swords", "advance", "range <= 24"),
        ],
        &[("all", "start.y", "0"), ("all", "advance", "range <= 24")],
    ],
    &[
        &[
            ("rifles", "open_order", "always"),
            ("muskets", "open_order", "always"),
        ],
        &[("all", "open_order", "not charging")],
        &[("all", "keep", "1"), ("all", "charge", "range <= 14")],
    ],
];

/// In any other battle, these are for a side that has a goal.
const ATTACKING: [&[&[Entry]]; 3] = [
    &[&[
        ("all", "start", "front"),
        ("all", "target", "deadliest"),
        ("all", "batter", "not way_open"),
        ("all", "go_for_goal", "always"),
        ("all", "leave_wounded", "always"),
        ("all", "lie_down", "not moving and swords_range > 15"),
        ("swords", "charge", "range <= 14"),
        ("horse", "charge", "range <= 18"),
        ("guns", "halt", "can_fire"),
    ]],
    // The rush, shooting from the first place that has a shot, and closing to shoot.
    &[
        &[("all", "charge", "range <= 12")],
        &[
            ("all", "halt", "can_fire and spare_turns > 3"),
            ("all", "charge", "range <= 6"),
        ],
        &[
            (
                "all",
                "halt",
                "can_fire and range <= 10 and spare_turns > 1",
            ),
            ("all", "charge", "range <= 8 and spare_turns <= 2"),
        ],
    ],
    FORMATIONS,
];

const DEFENDING: [&[&[Entry]]; 3] = [
    &[&[
        ("all", "start", "front"),
        ("all", "target", "deadliest"),
        ("all", "lie_down", "not moving and not in_cover"),
        ("swords", "charge", "range <= 14"),
        ("horse", "charge", "range <= 18"),
    ]],
    // Standing at the front, falling back on what must be held, and a sally.
    &[
        &[("all", "advance", "enemy_goal_range < 6 and not can_fire")],
        &[("all", "post", "goal")],
        &[
            ("all", "advance", "range <= 24"),
            ("all", "charge", "range <= 10"),
        ],
    ],
    FORMATIONS,
];

const FORMATIONS: &[&[Entry]] = &[
    &[],
    &[("all", "open_order", "not charging")],
    &[(
        "all",
        "open_order",
        "not charging and swords_range > 18 and not in_cover",
    )],
];

pub(crate) fn openings(setup: &Setup, side: Side, params: &Params) -> Vec<Move> {
    let with = |plan: &Move, entries: &[Entry]| {
        let mut plan = plan.clone();
        for &(table, order, value) in entries {
            let address = Address::parse(table, &setup.kinds).expect("it is a role, or `all`");
            let order = OrderKey::all()
                .find(|it| it.key() == order)
                .expect("it is an order");
            let group = Group::new(setup, side, &[address], params);
            if group.obeys(order) {
                plan.set.push(group.setting(address, order, value.into()));
            }
        }
        plan
    };
    let rows: &[_] = match side {
        Side::First if is_as_in_the_article(setup) => &BRITISH,
        Side::Second if is_as_in_the_article(setup) => &TIBETAN,
        _ if setup.briefs[side].goal.is_some() => &ATTACKING,
        _ => &DEFENDING,
    };
    let mut all = vec![Move::drop(format!(
        "{}.orders",
        setup.sides[side].key.as_str()
    ))];
    for row in rows {
        let choices = |plan| row.iter().map(move |entries| with(plan, entries));
        all = all.iter().flat_map(choices).collect();
    }
    all
}
