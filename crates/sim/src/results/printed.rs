//! The game's tables as a magazine would print them.

use crate::rules::Setup;
use crate::rules::terrain::{Hazard, RIVER};
use engine::params::{Param, Params};
use engine::table::{Cell, Content, Table};
use engine::wording::Wording;

/// A printed list of rules, and the tables of keys that it holds.
struct List {
    name: &'static str,
    title: &'static str,
    tables: &'static [&'static str],
}

const LISTS: [List; 3] = [
    List {
        name: "march",
        title: "The march",
        tables: &[
            "force", "calendar", "village", "energy", "food", "officer", "pool", "river", "link_up",
        ],
    },
    List {
        name: "enemy",
        title: "The enemy",
        tables: &[
            "air",
            "artillery",
            "armour",
            "lorries",
            "posture",
            "guerrillas",
            "patrols",
        ],
    },
    List {
        name: "firing",
        title: "Firefights and wounds",
        tables: &["combat", "wounds"],
    },
];

pub(crate) fn printed(setup: &Setup, params: &Params) -> Vec<Table> {
    let mut tables = vec![hazards(setup, params), scoring(setup, params)];
    tables.extend(LISTS.map(
        |List {
             name,
             title,
             tables,
         }| {
            list(
                name,
                title,
                tables.iter().flat_map(|table| under(params, table)),
            )
        },
    ));
    let own = [terrain(setup, params), characters(setup), places(setup)];
    tables.extend(own.into_iter().filter(|table| !table.rows.is_empty()));
    tables.extend(engine::house::printed(
        &setup.events,
        &setup.modifiers,
        Wording::new(setup, params),
    ));
    tables
}

fn under<'p>(params: &'p Params, table: &str) -> impl Iterator<Item = &'p Param> + use<'p> {
    let prefix = format!("{table}.");
    params
        .iter()
        .filter(move |param| param.key.starts_with(&prefix) && !param.idle)
}

fn list<'p>(name: &str, title: &str, params: impl Iterator<Item = &'p Param>) -> Table {
    let rows = params
        .map(|param| vec![Cell::text(&param.description), param.cell()])
        .collect();
    Table {
        rows,
        ..Table::new(name, title, &["Rule", "Value"])
    }
}

fn hazards(setup: &Setup, params: &Params) -> Table {
    let mut table = Table::new(
        "hazards",
        "Hazards: the chance of each in a day",
        &[
            "Terrain",
            "Air",
            "Artillery",
            "Armour",
            "Patrol",
            "Guerrillas",
            "Daily rise",
        ],
    );
    for row in &setup.rules.ground.rows {
        let cell = |cell: &str| match params.get(&format!("hazards.{}.{cell}", row.key)) {
            Some(param)
                if !param.is_blank()
                    || param
                        .printed
                        .as_ref()
                        .is_some_and(|printed| *printed != param.value) =>
            {
                param.cell()
            }
            _ => Cell {
                key: format!("hazards.{}.{cell}", row.key),
                ..Cell::default()
            },
        };
        let cells: Vec<_> = Hazard::ALL
            .map(Hazard::key)
            .into_iter()
            .chain(["rise"])
            .map(cell)
            .collect();
        if cells.iter().any(|cell| cell.content != Content::Blank) {
            table
                .rows
                .push([vec![Cell::text(&row.label)], cells].concat());
        }
    }
    let date = params.cell("calendar.rise_after").show();
    let occupied = setup.rules.ground.occupied_roll;
    table.notes.push(format!(
        "Roll for each hazard on its own. The daily rise is added to its row for each day after {date}. \
         A village is occupied on a d6 of {occupied} or more."
    ));
    table
}

fn scoring(setup: &Setup, params: &Params) -> Table {
    let mut table = list(
        "scoring",
        "Face",
        under(params, "scoring.points").chain(under(params, "scoring.levels")),
    );
    let changed = |key| params.get(key).filter(|param| param.changed());
    if changed("scoring.face").is_some() {
        let note = "This scenario counts face in its own way, which its rules give in full.";
        table.notes.push(note.to_owned());
    }
    if let Some(win) = changed("scoring.win") {
        let condition = Wording::new(setup, params).value(win);
        table.notes.push(format!("You win if {condition}."));
    }
    table
}

/// The author's own terrain, and any whose cover has changed.
fn terrain(setup: &Setup, params: &Params) -> Table {
    let mut table = Table::new(
        "terrain",
        "Terrain",
        &["Terrain", "Letter", "Cover", "Cost by day", "Cost by night"],
    );
    for terrain in setup.rules.ground.terrains.iter() {
        let cells = ["cover", "cost", "night_cost"]
            .map(|part| params.cell(&format!("terrain.{}.{part}", terrain.key)));
        if cells.iter().any(|cell| cell.changed) {
            let letter = Cell::text(terrain.letter.map(String::from).unwrap_or_default());
            table
                .rows
                .push([vec![Cell::text(&terrain.label), letter], cells.into()].concat());
        }
    }
    table.notes.extend(crossings(setup));
    table
}

/// A sentence for each of the author's terrains that is a crossing.
pub(super) fn crossings(setup: &Setup) -> impl Iterator<Item = String> {
    let numbered = setup.rules.ground.terrains.iter().zip(0..);
    let own = numbered.filter(|(terrain, number)| terrain.is_crossing && *number != RIVER);
    own.map(|(terrain, _)| {
        format!(
            "{} is a part of the Sittang: entering it is the crossing.",
            terrain.label
        )
    })
}

fn characters(setup: &Setup) -> Table {
    let mut table = Table::new("characters", "Characters", &["Character", "Who he is"]);
    for character in setup.rules.characters.iter() {
        let cells = [&character.title, &character.text];
        table.rows.push(cells.map(Cell::text).into());
    }
    let note = "Each is one of the men, with his own line on the roster, and takes his chances with the rest. Where he has as much energy as another, dice for who takes a load.";
    table.notes.push(note.to_owned());
    without_empty_last_column(table)
}

fn places(setup: &Setup) -> Table {
    let mut table = Table::new("places", "Places", &["Place", "Hexes", "What it is"]);
    for place in setup.rules.places.iter() {
        let hexes = setup.rules.map.names(&place.hexes);
        let cells = [&place.title, &hexes, &place.text];
        table.rows.push(cells.map(Cell::text).into());
    }
    without_empty_last_column(table)
}

fn without_empty_last_column(mut table: Table) -> Table {
    if table
        .rows
        .iter()
        .filter_map(|row| row.last())
        .all(|cell| cell.show().is_empty())
    {
        table.columns.pop();
        table.rows.iter_mut().for_each(|row| _ = row.pop());
    }
    table
}
