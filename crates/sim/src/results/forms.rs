//! What the workbench's forms say of this game.

use crate::rules::Setup;
use engine::forms::{BoardForm, Forms, Home, Name, NameList, Naming, Setting, Template, Variant};
use engine::params::{Params, Value, below};
use engine::words::label;

const ROUTES: [(&str, &str); 7] = [
    ("shortest", "The shortest way"),
    ("safest", "The safest way"),
    ("villages", "By way of the villages"),
    ("cover", "Keeping to cover"),
    ("random", "At random"),
    ("nearest_village", "From one village to the next"),
    ("road", "Straight to the road"),
];

pub(crate) fn forms(setup: &Setup, params: &Params) -> Forms {
    let switches = params.iter().filter_map(|param| {
        let (name, _) = below(&param.key, "policy.switch")?.split_once('.')?;
        let heading = format!("Change of plan: {}", label(name));
        Some((format!("policy.switch.{name}"), heading))
    });
    let routes = |pattern: &str| NameList {
        pattern: pattern.to_owned(),
        names: routes(setup),
    };
    Forms {
        catalogues: vec!["characters", "places"],
        templates: vec![character(), terrain(setup), place(setup), switch()],
        name_lists: vec![routes("policy.route"), routes("policy.*.route")],
        plan_headings: switches.collect(),
        plan_heading: "The way of marching",
        board: BoardForm {
            tables: vec!["map"],
            hint: "The red line is the platoon’s route. To lay a new one, begin at a lit hex.",
            route_hint: "Go on to a lit hex; the route is taken up when it reaches the river. \
                         Click the last hex to step back.",
            pieces: None,
            is_placed: Some(is_a_list_of_hexes),
        },
        ..Forms::default()
    }
}

fn is_a_list_of_hexes(key: &str, value: &Value) -> bool {
    let is_hex = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.ends_with(|it: char| it.is_ascii_digit())
    };
    key == "route" && value.to_string().split_whitespace().all(is_hex)
}

fn routes(setup: &Setup) -> Vec<Name> {
    let rules = &setup.rules;
    let named = ROUTES.map(|(written, label)| Name::new(written, label));
    let places = rules.places.iter();
    let places = places.map(|place| Name::new(&place.name, format!("To {}", place.title)));
    let rows = 1..=rules.map.rows;
    let rows = rows.map(|row| Name::new(format!("row {row}"), format!("Along row {row}")));
    named.into_iter().chain(places).chain(rows).collect()
}

fn character() -> Template {
    Template {
        table: "characters".to_owned(),
        home: Home::HouseRules,
        article: "a",
        noun: "character",
        prompt: "One of the men, by name",
        naming: Naming::Titled("title"),
        settings: Vec::new(),
        variants: None,
        extras: Vec::new(),
    }
}

fn terrain(setup: &Setup) -> Template {
    let is_free = |letter: &char| setup.rules.ground.with_letter(*letter).is_none();
    let letter = ('A'..='Z').find(is_free).unwrap_or('A');
    Template {
        table: "terrain".to_owned(),
        home: Home::Board,
        article: "a",
        noun: "terrain",
        prompt: "A terrain of your own",
        naming: Naming::Typed,
        settings: vec![Setting::new("letter", letter.to_string())],
        variants: None,
        extras: vec![
            Variant::new("It can be entered by night", "night_cost", 2),
            Variant::new("It is a crossing of the Sittang", "crossing", true),
        ],
    }
}

/// It begins in the middle of the map, to be painted from there.
fn place(setup: &Setup) -> Template {
    let map = &setup.rules.map;
    let middle = map.rows / 2 * map.columns + map.columns / 2;
    let mut hexes = (middle..map.hexes()).chain(0..middle);
    let hex = hexes.find(|&hex| map.terrain(hex).is_some());
    Template {
        table: "places".to_owned(),
        home: Home::Board,
        article: "a",
        noun: "place",
        prompt: "A named place",
        naming: Naming::Titled("title"),
        settings: vec![Setting::new("hexes", map.name(hex.unwrap_or(0)))],
        variants: None,
        extras: Vec::new(),
    }
}

fn switch() -> Template {
    Template {
        table: "policy.switch".to_owned(),
        home: Home::Plan,
        article: "a",
        noun: "change of plan",
        prompt: "A change of plan",
        naming: Naming::Typed,
        settings: vec![
            Setting::new("when", "mean_energy < 5"),
            Setting::new("route", "shortest"),
            Setting::new("share", "hoard"),
        ],
        variants: None,
        extras: Vec::new(),
    }
}
