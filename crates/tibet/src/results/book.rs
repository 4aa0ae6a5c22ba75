//! The rules in print and the players' sheet. The sentences are in `book.txt`.

use super::phrases::phrases;
use super::printed::printed;
use crate::plan::Setup;
use crate::play::situation;
use crate::rules::ground::Height;
use crate::rules::situation::Extent;
use engine::book::{Book, PlayerSheet, Track, Writer, in_words};
use engine::params::Params;
use engine::params::Value;
use engine::table::{Cell, Table};
use engine::words::capital;

/// Keys that the map, whole tables or phrases show, or that are told only in a battle that uses them.
const ELSEWHERE: [&str; 20] = [
    "terrain.",
    "weapons.",
    "troops.",
    "units.",
    "forces.",
    "victory.line",
    "events.",
    "arrivals.",
    "scoring.",
    "counters.",
    "modifiers.",
    "areas.",
    "sides.",
    "lamas.",
    "table.setup",
    "table.sight",
    "victory.zone",
    "victory.holding_strength",
    "moving.road",
    "rulings.lama_major_morale",
];

const MOVEMENT: &str = "{{ move.close }} ;; {{ move.open }} ;; {{ move.slowed_by_rough }} ;; \
    {{ move.without_leader }} or less ;; {{ carriers }}";

pub(crate) fn book(setup: &Setup, params: &Params) -> Book {
    let writer = Writer::with_phrases(params, phrases(setup, params));
    let columns = [
        "Troops",
        "Dice in close order",
        "In open order",
        "Slowed by rough",
        "With no leader, d6",
        "Carriers",
    ];
    let mut movement = Table::new("movement", "Movement chart", &columns);
    movement
        .rows
        .extend(setup.charts.troops.iter().map(|troops| {
            let cells = writer.row(&format!("troops.{}", troops.key), MOVEMENT);
            [Cell::text(&troops.name)]
                .into_iter()
                .chain(cells)
                .collect()
        }));
    let mut tables = printed(setup, params);
    tables.insert(1, movement);
    let charts = tables.iter().map(in_words).collect();
    let facts = situation::facts(&Extent::printed(setup));
    let totals = writer.glossary("totals", &facts, |param| param.key.starts_with("scoring."));
    tables.extend([
        ground(setup, params),
        writer.terms(&facts),
        totals,
        writer.levels("From points"),
    ]);

    let figures = |count: u32| (1..=count).rev().map(|left| left.to_string()).collect();
    let rows = setup
        .units()
        .map(|unit| (unit.name.clone(), figures(unit.figures.total())))
        .collect();
    let note = "Cross off figures from the left, as they are killed or wounded.".to_owned();
    let turns: Vec<_> = (1..=setup.rules.turns)
        .map(|turn| turn.to_string())
        .collect();
    let tracks = vec![
        Track {
            title: "Roster".into(),
            note,
            rows,
        },
        Track::strip("Turns", String::new(), &turns, 30),
    ];
    let plans = setup.sides.keys().map(|side| format!("{side}."));
    let mut elsewhere = ELSEWHERE.to_vec();
    elsewhere.extend(plans.iter().map(String::as_str));
    Book {
        sections: writer.sections(include_str!("book.txt"), &tables, &elsewhere),
        sheet: PlayerSheet {
            tables: charts,
            tracks,
        },
    }
}

/// Where each piece of terrain and each area lies, so that the table can be laid out with a tape.
fn ground(setup: &Setup, params: &Params) -> Table {
    let terrain = &setup.ground.terrain;
    let mut table = Table::new("ground", "The ground", &["Terrain", "Place, in inches"]);
    for piece in terrain.pieces.iter().filter(|piece| piece.is_present) {
        let key = format!("terrain.{}", piece.key);
        let kind = params.get(&format!("{key}.kind"));
        let mut what = kind.map(|it| it.value.to_string()).unwrap_or_default();
        match piece.walls.first().map(|wall| wall.height) {
            Some(Height::High) => what = format!("high {what}"),
            Some(Height::Gate(side)) => what += &format!(" of {}", setup.sides[side].the),
            _ => {}
        }
        if !piece.name.eq_ignore_ascii_case(&what) {
            what = format!("{} ({what})", piece.name);
        }
        table
            .rows
            .push(vec![Cell::text(capital(&what)), place(&key, params)]);
    }
    for area in terrain.places.iter().filter(|place| !place.is_terrain) {
        let what = Cell::text(format!("{} (area)", area.name));
        table
            .rows
            .push(vec![what, place(&format!("areas.{}", area.key), params)]);
    }
    table.notes.push(
        "Places are measured from the west edge and then from the north. A side that is not given is the table’s own.".into(),
    );
    table
}

/// What the keys of one `table` say of where a thing lies.
fn place(table: &str, params: &Params) -> Cell {
    const PARTS: [(&str, &str); 13] = [
        ("x", "middle {} from the west"),
        ("y", "{} from the north"),
        ("length", "{} long"),
        ("west", "west side at {}"),
        ("east", "east side at {}"),
        ("north", "north side at {}"),
        ("south", "south side at {}"),
        ("corners", "corners at {}"),
        ("closed", "and back to the first"),
        ("from", "from {}"),
        ("to", "to {}"),
        ("width", "{} wide"),
        ("strength", "strength {}"),
    ];
    let mut said = Vec::new();
    let mut changed = false;
    for (leaf, words) in PARTS {
        let Some(param) = params.get(&format!("{table}.{leaf}")) else {
            continue;
        };
        changed |= param.changed();
        let shown = param.cell().show();
        let shown = shown.replace("[[", "[").replace("]]", "]");
        if param.value != Value::Bool(false) {
            said.push(words.replace("{}", &shown.replace('[', "(").replace(']', ")")));
        }
    }
    Cell {
        changed,
        ..Cell::text(capital(&said.join(", ")))
    }
}
