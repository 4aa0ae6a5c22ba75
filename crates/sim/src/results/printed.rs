//! The game's tables as a magazine would print them.

use crate::rules::terrain::Hazard;
use crate::rules::{Setup, label};
use engine::params::{Param, Params};
use engine::table::{Cell, Content, Table};

/// Each list's name, title, and the tables of keys that it holds.
const LISTS: [(&str, &str, &[&str]); 3] = [
    (
        "march",
        "The march",
        &["force", "calendar", "village", "energy", "food", "officer", "pool", "river", "link_up"],
    ),
    ("enemy", "The enemy", &["air", "artillery", "armour", "lorries", "posture", "guerrillas", "patrols"]),
    ("firing", "Firefights and wounds", &["combat", "wounds"]),
];

pub(crate) fn printed(setup: &Setup, params: &Params) -> Vec<Table> {
    let mut tables = vec![hazards(setup, params), scoring(params)];
    tables.extend(LISTS.map(|(name, title, tables)| {
        list(name, title, tables.iter().flat_map(|table| under(params, table)))
    }));
    tables.extend(
        [terrain(setup, params), events(setup, params)].into_iter().filter(|table| !table.rows.is_empty()),
    );
    tables
}

fn under<'p>(params: &'p Params, table: &str) -> impl Iterator<Item = &'p Param> + use<'p> {
    let prefix = format!("{table}.");
    params.iter().filter(move |param| param.key.starts_with(&prefix) && !param.idle)
}

fn list<'p>(name: &str, title: &str, params: impl Iterator<Item = &'p Param>) -> Table {
    let rows = params.map(|param| vec![Cell::text(&param.description), param.cell()]).collect();
    Table { rows, ..Table::new(name, title, &["Rule", "Value"]) }
}

fn hazards(setup: &Setup, params: &Params) -> Table {
    let mut table = Table::new(
        "hazards",
        "Hazards: the chance of each in a day",
        &["Terrain", "Air", "Artillery", "Armour", "Patrol", "Guerrillas", "Daily rise"],
    );
    for row in &setup.rules.ground.rows {
        let cell = |cell: &str| match params.get(&format!("hazards.{}.{cell}", row.key)) {
            Some(param)
                if !param.is_blank()
                    || param.printed.as_ref().is_some_and(|printed| *printed != param.value) =>
            {
                param.cell()
            }
            _ => Cell::default(),
        };
        let cells: Vec<_> = Hazard::ALL.map(Hazard::key).into_iter().chain(["rise"]).map(cell).collect();
        if cells.iter().any(|cell| cell.content != Content::Blank) {
            table.rows.push([vec![Cell::text(&row.label)], cells].concat());
        }
    }
    let (date, occupied) = (params.cell("calendar.rise_after").show(), setup.rules.ground.occupied_roll);
    table.notes.push(format!(
        "Roll for each hazard on its own. The daily rise is added to its row for each day after {date}. \
         A village is occupied on a d6 of {occupied} or more."
    ));
    table
}

fn scoring(params: &Params) -> Table {
    let mut table =
        list("scoring", "Face", under(params, "scoring.points").chain(under(params, "scoring.levels")));
    for (words, key) in [("Face is", "scoring.face"), ("A win is", "scoring.win")] {
        let formula = params.get(key).filter(|param| param.changed()).map(|param| param.value.to_string());
        table.notes.extend(
            formula.map(|text| format!("{words}: {}", text.split_whitespace().collect::<Vec<_>>().join(" "))),
        );
    }
    table
}

/// The author's own terrain, and any whose cover has changed.
fn terrain(setup: &Setup, params: &Params) -> Table {
    let mut table =
        Table::new("terrain", "Terrain", &["Terrain", "Letter", "Cover", "Cost by day", "Cost by night"]);
    for terrain in &setup.rules.ground.terrains {
        let cells = ["cover", "cost", "night_cost"]
            .map(|part| params.cell(&format!("terrain.{}.{part}", terrain.key)));
        if cells.iter().any(|cell| cell.changed) {
            let letter = Cell::text(terrain.letter.map(String::from).unwrap_or_default());
            table.rows.push([vec![Cell::text(&terrain.label), letter], cells.into()].concat());
        }
    }
    table
}

fn events(setup: &Setup, params: &Params) -> Table {
    let mut table = Table::new("events", "House rules", &["Event", "When", "Chance", "Falls on", "Effect"]);
    for event in &setup.events.all {
        let key = |part: &str| format!("events.{}.{part}", event.name);
        let text = |part: &str| params.cell(&key(part)).show().replace('_', " ");
        let mut when = label(&text("moment"));
        if text("when") != "always" {
            when += &format!(", if {}", text("when"));
        }
        for knob in under(params, &key("knobs")) {
            when += &format!(
                "; {} is {}",
                knob.key.rsplit('.').next().unwrap_or("").replace('_', " "),
                knob.cell().show()
            );
        }
        let who = match (text("for_each_man").as_str(), text("how_many")) {
            ("true" | "yes", _) => format!("{}, rolled for each", text("who")),
            (_, many) if !many.is_empty() => format!("{many} of the {}", text("who")),
            _ if !event.touches_men() => "the platoon".to_owned(),
            _ => text("who"),
        };
        let effects = crate::rules::events::effect_keys().filter_map(|part| match (part, text(part)) {
            (_, value) if matches!(value.as_str(), "" | "false" | "no") => None,
            ("straggle", _) => Some("drop out".to_owned()),
            ("wound", wound) => Some(format!("wound: {wound}")),
            (_, amount) => Some(format!("{}: {amount}", part.replace('_', " "))),
        });
        let effects = effects.collect::<Vec<_>>().join("; ");
        let [name, when, who, effects] =
            [event.name.clone(), when, who, effects].map(|text| Cell::text(label(&text)));
        table.rows.push(vec![name, when, params.cell(&key("chance")), who, effects]);
    }
    table
}
