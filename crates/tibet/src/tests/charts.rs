//! The printed charts against the article's, cell by cell.

use super::built;
use engine::table::{Cell, Table};

fn printed(settings: &[&str]) -> Vec<Table> {
    let built = built("guru", settings);
    built.game.printed(&built.params)
}

/// An assumed cell would show its dagger, and so fail to match.
fn shown<'c>(cells: impl Iterator<Item = &'c Cell>) -> String {
    cells
        .map(Cell::show)
        .collect::<Vec<_>>()
        .join(" ")
        .replace('–', "-")
}

fn column(table: &Table, name: &str) -> String {
    let nth = table
        .columns
        .iter()
        .position(|column| column == name)
        .unwrap();
    shown(table.rows.iter().map(|row| &row[nth]))
}

#[test]
fn the_firing_chart_is_the_articles() {
    let rows: Vec<_> = printed(&[])[0]
        .rows
        .iter()
        .map(|row| shown(row.iter()))
        .collect();
    for row in [
        "Tibetan rifle 1 24\" 1-6 1-4 1-3 1-2",
        "Mounted rifle 1 16\" 1-3 1-2 1 0",
        "Tibetan musket 1 24\" 1-5 1-3 1-2 1",
        "Mounted musket 1 16\" 1-3 1-2 1 0",
        "Jingal, short 2 18\" 1-7 1-5 1-4 1-3",
        "Jingal, long 2 36\" 1-6 1-4 1-3 1-2",
    ] {
        assert!(
            rows.iter().any(|printed| printed == row),
            "{row} is not among {rows:#?}"
        );
    }
    assert!(
        printed(&[])[0]
            .notes
            .iter()
            .any(|note| note.starts_with("Jingal: jams on a d6 of 6 or"))
    );
}

#[test]
fn the_close_combat_chart_is_the_articles() {
    let chart = &printed(&[])[1];
    assert_eq!(column(chart, "Tibetan"), "- yes - +1† +1 +1 +1 +1");
    assert_eq!(column(chart, "Khampo"), "+1 yes - +1† +1 +1 +1 +2");
}

#[test]
fn the_morale_chart_is_the_articles() {
    let chart = &printed(&[])[2];
    assert_eq!(
        column(chart, "Tibetan"),
        "2-6 2-7 2-6 1-3 1-2 1-4 1-3 1-3 1-2"
    );
    assert_eq!(
        column(chart, "Khampo"),
        "2-7 2-7 2-6 1-3 1-2 1-5 1-3 1-4 1-3"
    );
    assert_eq!(
        column(chart, "British"),
        "2-9† 2-10† 2-9† 1-5† 1-4† 1-5† 1-4† 1-5† 1-4†"
    );
}

#[test]
fn only_edited_cells_are_marked_as_changed() {
    let tables = printed(&["weapons.jingal.long.II=9", "troops.khampo.morale.major=11"]);
    let cells = tables.iter().flat_map(|table| table.rows.iter().flatten());
    assert_eq!(shown(cells.filter(|cell| cell.changed)), "1-9 2-11");
}
