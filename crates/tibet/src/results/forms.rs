//! What the workbench's forms say of this game.

use crate::plan::{PlannedUnit, Setup};
use crate::rules::address::Address;
use crate::rules::ground::Kind;
use crate::rules::{Role, Side};
use engine::forms::{
    BoardForm, Forms, Home, Name, NameList, Naming, PieceForm, Setting, Template, Variant, Variants,
};
use engine::params::{Params, Value, below};
use engine::words::label;

pub(crate) fn forms(setup: &Setup, params: &Params) -> Forms {
    let mut templates = vec![
        arrival(setup),
        copy_of(params, "units", "kind of unit", Naming::Titled("name")),
        copy_of(params, "weapons", "weapon", Naming::Titled("name")),
        copy_of(params, "troops", "type of troops", Naming::Typed),
    ];
    templates.extend(Side::BOTH.map(|side| order(setup, side, params)));
    let [first, second] = setup.sides.keys();
    let headings = Side::BOTH.map(|side| plan_headings(setup, side, params));
    Forms {
        catalogues: vec!["arrivals", "units", "weapons", "troops", "terrain", "areas"],
        templates,
        name_lists: name_lists(setup),
        first_scoring: vec![
            Setting::new(
                "victory_points",
                format!("{second}_losses - {first}_losses"),
            ),
            Setting::new("win", "field_won"),
        ],
        adjectives: setup.sides.iter().map(|it| it.adjective.clone()).collect(),
        plan_headings: headings.into_iter().flatten().collect(),
        plan_heading: "The plan",
        board: BoardForm {
            tables: vec!["sides"],
            hint: "Drag terrain, units, posts and waypoints. Click one for its corners and its numbers.",
            route_hint: "",
            pieces: Some(PieceForm {
                add: "Add to the table",
                defining_key: "kind",
                switch: "present",
            }),
            is_placed: Some(|key, value| key.contains(".start.") && value.number().is_some()),
        },
    }
}

/// The table of the orders for this unit alone. A plan may have one already, under the unit's number in its role.
pub(super) fn table_of(setup: &Setup, unit: &PlannedUnit, params: &Params) -> String {
    let side = &setup.sides[unit.profile.side].key;
    let table = |address: Address| format!("{side}.orders.{}", address.written(&setup.kinds));
    let is_given = |table: &String| params.iter().any(|it| below(&it.key, table).is_some());
    let own = table(unit.label.own_address());
    let both = [own.clone(), table(unit.label.address_in_role())];
    both.into_iter().find(is_given).unwrap_or(own)
}

/// Whom an address names, as the map calls them.
fn called(setup: &Setup, side: Side, written: &str) -> String {
    let units = &setup.plans[side].units;
    match Address::parse(written, &setup.kinds) {
        Some(Address::All) => "every unit".to_owned(),
        Some(Address::Role(role)) => format!("all {}", role.key()),
        Some(Address::Kind(kind)) => format!("all {}", setup.kinds[usize::from(kind)].name),
        Some(one) if let Some(unit) = units.iter().find(|unit| one.names(unit.label)) => {
            unit.name.clone()
        }
        _ => format!("{}, which is not fielded", label(written)),
    }
}

fn plan_headings(setup: &Setup, side: Side, params: &Params) -> Vec<(String, String)> {
    let key = &setup.sides[side].key;
    let orders = format!("{key}.orders");
    let heading = |name: &str| {
        let words = format!("Orders for {}", called(setup, side, name));
        (format!("{orders}.{name}"), words)
    };
    let names = params
        .iter()
        .filter_map(|it| below(&it.key, &orders)?.split('.').next());
    let attached = (format!("{key}.attach"), "Who joins whom".to_owned());
    names.map(heading).chain([attached]).collect()
}

/// Each kind of which the side has several units, and then each unit that stands alone on the table.
fn groups_and_units(setup: &Setup, side: Side, one: impl Fn(&PlannedUnit) -> String) -> Vec<Name> {
    let units = || {
        setup.plans[side]
            .units
            .iter()
            .filter(|it| !it.is_emplaced())
    };
    let groups = units().filter(|unit| unit.label.of_kind == 2).map(|unit| {
        let kind = &setup.kinds[usize::from(unit.label.kind)];
        Name::new(&kind.key, format!("All {}", kind.name))
    });
    let each = units().map(|unit| Name::new(one(unit), &unit.name));
    groups.chain(each).collect()
}

/// The units of both sides, as a house rule names them.
fn units(setup: &Setup) -> Vec<Name> {
    let own = |unit: &PlannedUnit| unit.label.own_address().written(&setup.kinds);
    let mut all = Vec::new();
    for side in Side::BOTH {
        let named = &setup.sides[side];
        for Name { written, label } in groups_and_units(setup, side, own) {
            let written = format!("{} {written}", named.key);
            all.push(Name::new(written, format!("{}: {label}", named.plural)));
        }
    }
    all
}

fn name_lists(setup: &Setup) -> Vec<NameList> {
    let list = |pattern: &str, names| NameList {
        pattern: pattern.to_owned(),
        names,
    };
    let terrain = &setup.ground.terrain;
    let pieces = |fits: fn(Kind) -> bool| -> Vec<Name> {
        let pieces = terrain.pieces.iter();
        let pieces = pieces.filter(|it| it.is_present && fits(it.kind));
        pieces.map(|it| Name::new(&it.key, &it.name)).collect()
    };
    let places = |first: Option<Name>| -> Vec<Name> {
        let places = terrain.places.iter();
        let places = places.map(|it| Name::new(&it.key, &it.name));
        first.into_iter().chain(places).collect()
    };
    let mut anyone = vec![Name::new("everyone", "Everyone")];
    anyone.extend(setup.sides.iter().map(|it| Name::new(&it.key, &it.plural)));
    anyone.extend(units(setup));
    vec![
        list("arrivals.*.who", units(setup)),
        list("events.*.who", anyone),
        list("events.*.open", pieces(|kind| kind == Kind::Gate)),
        list(
            "events.*.breach",
            pieces(|kind| matches!(kind, Kind::Wall | Kind::Gate)),
        ),
        list("events.*.remove", pieces(|_| true)),
        list(
            "*.orders.*.start",
            places(Some(Name::new("front", "At the front"))),
        ),
        list(
            "*.orders.*.post",
            places(Some(Name::new("goal", "At the goal"))),
        ),
        list("*.orders.*.via", places(None)),
    ]
}

fn arrival(setup: &Setup) -> Template {
    let variant = |name: Name| Variant::new(name.label, "who", name.written);
    Template {
        table: "arrivals".to_owned(),
        home: Home::HouseRules,
        article: "an",
        noun: "arrival",
        prompt: "An arrival of your own",
        naming: Naming::Titled("title"),
        settings: vec![Setting::new("turn", 3)],
        variants: Some(Variants {
            label: "Who comes late, of the units on the Map tab",
            all: units(setup).into_iter().map(variant).collect(),
        }),
        extras: Vec::new(),
    }
}

/// A new member of `table` begins as a copy of one that is there.
fn copy_of(params: &Params, table: &str, noun: &'static str, naming: Naming) -> Template {
    let mut all: Vec<Variant> = Vec::new();
    let mut last = "";
    for param in params.iter() {
        let Some((name, key)) = below(&param.key, table).and_then(|it| it.split_once('.')) else {
            continue;
        };
        let is_garrison = params
            .get(&format!("{table}.{name}.role"))
            .is_some_and(|role| role.value.to_string() == Role::Sangars.key());
        if is_garrison || key == "name" {
            continue;
        }
        if name != last {
            let given = params.get(&format!("{table}.{name}.name"));
            all.push(Variant {
                label: given.map_or(label(name), |it| it.value.to_string()),
                settings: Vec::new(),
            });
            last = name;
        }
        if let Some(copy) = all.last_mut() {
            copy.settings.push(Setting::new(key, param.spelt()));
        }
    }
    Template {
        table: table.to_owned(),
        home: Home::Board,
        article: "a",
        noun,
        prompt: "One of your own",
        naming,
        settings: Vec::new(),
        variants: Some(Variants {
            label: "It begins as a copy of",
            all,
        }),
        extras: Vec::new(),
    }
}

fn order(setup: &Setup, side: Side, params: &Params) -> Template {
    let table = format!("{}.orders", setup.sides[side].key);
    let own = |unit: &PlannedUnit| table_of(setup, unit, params)[table.len() + 1..].to_owned();
    let mut names = vec![Name::new("all", "Every unit")];
    names.extend(groups_and_units(setup, side, own));
    let size = setup.ground.size;
    let inches = |inches: f32| Value::from(f64::from(inches.round()));
    let place = |words: &str, spot: &str, share: f32| {
        let x = Variant::new(words, format!("{spot}.x"), inches(size.x * share));
        x.and(format!("{spot}.y"), inches(size.y / 2.0))
    };
    let all = vec![
        Variant::new("Charge", "charge", "range <= 8"),
        Variant::new("Advance", "advance", "always"),
        Variant::new("Halt", "halt", "can_fire"),
        Variant::new("Fall back", "fall_back", "swords_range < 12"),
        Variant::new("Make for the goal", "go_for_goal", "always"),
        Variant::new("Fire at a wall or gate", "batter", "not way_open"),
        Variant::new("Open order", "open_order", "always"),
        Variant::new("Lie down", "lie_down", "not moving"),
        Variant::new("Hold fire", "hold_fire", "range > 18"),
        Variant::new("Leave wounded", "leave_wounded", "always"),
        Variant::new("Target", "target", "nearest"),
        Variant::new("Keep a distance", "keep", 12),
        Variant::new("Post, at a named place", "post", "goal"),
        place("Post, to drag on the map", "post", 0.5),
        place("Waypoint, to drag on the map", "via", 0.25),
    ];
    Template {
        table,
        home: Home::Plan,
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
        extras: Vec::new(),
    }
}
