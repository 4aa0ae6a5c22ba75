//! What the workbench's forms say of this game.

use crate::plan::Setup;
use crate::rules::Side;
use engine::forms::{
    BoardForm, Forms, Naming, PieceForm, PlanGroup, Setting, Template, Variant, Variants,
};
use engine::params::{Params, Value};
use engine::words::label;

pub(crate) fn forms(setup: &Setup, params: &Params) -> Forms {
    let mut templates = vec![arrival(setup, params)];
    templates.extend(Side::BOTH.map(|side| order(setup, side, params)));
    let [first, second] = setup.sides.keys();
    Forms {
        catalogues: vec!["arrivals", "units", "weapons", "troops"],
        templates,
        first_scoring: vec![
            Setting::new(
                "victory_points",
                format!("{second}_losses - {first}_losses"),
            ),
            Setting::new("win", "field_won"),
        ],
        plan_groups: vec![
            PlanGroup {
                table: "orders",
                heading: |units| format!("Orders for {}", units.replace('_', " ")),
            },
            PlanGroup {
                table: "attach",
                heading: |_| "Who joins whom".to_owned(),
            },
        ],
        plan_heading: "The plan",
        board: BoardForm {
            hint: "Drag terrain, areas and starting places. Click terrain or an area to size it.",
            pieces: Some(PieceForm {
                add: "Add terrain",
                defining_key: "kind",
                switch: "present",
            }),
            ..BoardForm::default()
        },
    }
}

/// Each kind of unit that the side has, and how many.
fn fielded<'p>(setup: &Setup, side: Side, params: &'p Params) -> Vec<(&'p str, u32)> {
    let table = format!("forces.{}.", setup.sides[side].key.as_str());
    let counts = params.iter().filter_map(|param| {
        let kind = param.key.strip_prefix(&table)?;
        Some((kind, param.number()? as u32))
    });
    counts.filter(|&(_, count)| count > 0).collect()
}

fn arrival(setup: &Setup, params: &Params) -> Template {
    let mut all = Vec::new();
    for side in Side::BOTH {
        for (kind, _) in fielded(setup, side, params) {
            let who = format!("{} {kind}", setup.sides[side].key.as_str());
            all.push(Variant {
                label: label(&who),
                setting: Setting::new("who", who),
            });
        }
    }
    Template {
        table: "arrivals".to_owned(),
        article: "an",
        noun: "arrival",
        prompt: "An arrival of your own",
        naming: Naming::Titled,
        settings: vec![Setting::new("turn", 3)],
        variants: Some(Variants {
            label: "Who comes late, of the units on the Map tab",
            all,
        }),
    }
}

fn order(setup: &Setup, side: Side, params: &Params) -> Template {
    let mut names = vec!["all".to_owned()];
    for (kind, count) in fielded(setup, side, params) {
        names.push(kind.to_owned());
        if count > 1 {
            names.extend((1..=count).map(|nth| format!("{kind}_{nth}")));
        }
    }
    let variant = |label: &str, key: &str, first: Value| Variant {
        label: label.to_owned(),
        setting: Setting::new(key, first),
    };
    let y = |share: f32| Value::from(f64::from((share * setup.ground.size.y).round()));
    let has_a_line = setup.briefs.line().is_some_and(|line| line.back.x == 0.0);
    let (post_y, via_y) = match has_a_line {
        true => ("line".into(), "min(line + 12, depth)".into()),
        false => (y(0.5), y(0.75)),
    };
    let all = vec![
        variant("Charge", "charge", "range <= 8".into()),
        variant("Advance", "advance", "always".into()),
        variant("Halt", "halt", "can_fire".into()),
        variant("Fall back", "fall_back", "swords_range < 12".into()),
        variant("Make for the goal", "go_for_goal", "always".into()),
        variant("Fire at a wall or gate", "batter", "not way_open".into()),
        variant("Open order", "open_order", "always".into()),
        variant("Lie down", "lie_down", "not moving".into()),
        variant("Hold fire", "hold_fire", "range > 18".into()),
        variant("Leave wounded", "leave_wounded", "always".into()),
        variant("Target", "target", "nearest".into()),
        variant("Keep", "keep", 12.into()),
        variant("Post, from the west", "post.x", "centre".into()),
        variant("Post, from the north", "post.y", post_y),
        variant("Waypoint, from the west", "via.x", "west_flank".into()),
        variant("Waypoint, from the north", "via.y", via_y),
    ];
    Template {
        table: format!("{}.orders", setup.sides[side].key.as_str()),
        article: "an",
        noun: "order",
        prompt: "A new order",
        naming: Naming::Picked {
            label: "For",
            names,
        },
        settings: Vec::new(),
        variants: Some(Variants {
            label: "Order",
            all,
        }),
    }
}
