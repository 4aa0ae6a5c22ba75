//! The rules in print and the players' sheet. The sentences are in `book.txt`.

use super::printed::printed;
use crate::plan::Setup;
use crate::play::situation;
use crate::rules::situation::Extent;
use engine::book::{Book, PlayerSheet, Track, Writer, in_words};
use engine::params::Params;
use engine::table::{Cell, Table};
use engine::words::capital;

/// Keys that the map and whole tables show, and the plans.
const ELSEWHERE: [&str; 13] = [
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
    "british.",
    "tibetan.",
];

const MOVEMENT: &str = "{{ move.close }} ;; {{ move.open }} ;; {{ move.slowed_by_rough }} ;; \
    {{ move.without_leader }} or less ;; {{ carriers }}";

pub(crate) fn book(setup: &Setup, params: &Params) -> Book {
    let writer = Writer::new(params);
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
        ground(params),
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
    Book {
        sections: writer.sections(include_str!("book.txt"), &tables, &ELSEWHERE),
        sheet: PlayerSheet {
            tables: charts,
            tracks,
        },
    }
}

/// Where each piece of terrain lies, so that the table can be laid out with a tape.
fn ground(params: &Params) -> Table {
    const PARTS: [(&str, &str); 7] = [
        ("x", "middle {} from the west"),
        ("y", "{} from the north"),
        ("length", "{} long"),
        ("west", "west side at {}"),
        ("east", "east side at {}"),
        ("north", "north side at {}"),
        ("south", "south side at {}"),
    ];
    let mut table = Table::new("ground", "The ground", &["Terrain", "Place, in inches"]);
    for kind in params
        .iter()
        .filter(|param| param.key.starts_with("terrain."))
    {
        let Some(key) = kind.key.strip_suffix(".kind") else {
            continue;
        };
        if params
            .get(&format!("{key}.present"))
            .is_some_and(|it| it.value == false.into())
        {
            continue;
        }
        let parts = PARTS.map(|(part, words)| Some((params.get(&format!("{key}.{part}"))?, words)));
        let said: Vec<_> = parts
            .iter()
            .flatten()
            .map(|(it, words)| words.replace("{}", &it.cell().show()))
            .collect();
        let changed = parts.iter().flatten().any(|(param, _)| param.changed());
        let place = Cell {
            changed,
            ..Cell::text(capital(&said.join(", ")))
        };
        table
            .rows
            .push(vec![Cell::text(capital(&kind.value.to_string())), place]);
    }
    table.notes.push(
        "Sides are measured from the west and north edges. One that is not given is the table’s own.".into(),
    );
    table
}
