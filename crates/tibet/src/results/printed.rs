//! The order of battle, the three charts, and any house rules, as a magazine would print them.

use crate::figures::Rank;
use crate::plan::{PlannedUnit, Setup};
use crate::rules::Side;
use crate::rules::charts::{BANDS, CLASSES, Charts, Modifier, Test};
use engine::params::{Params, is_within};
use engine::table::{Cell, Table};
use engine::wording::Wording;
use engine::words::{capital, listed};

pub(crate) fn printed(setup: &Setup, params: &Params) -> Vec<Table> {
    let charts = &setup.charts;
    let mut tables = vec![
        firing(charts, params),
        close_combat(charts, params),
        morale(charts, params),
    ];
    tables.push(order_of_battle(setup));
    tables.extend(engine::house::printed(
        &setup.house.events,
        &setup.modifiers,
        Wording::new(setup, params),
    ));
    tables.extend((!setup.arrivals.is_empty()).then(|| arrivals(setup, params)));
    tables.extend(setup.scoring.as_ref().map(|_| scoring(setup, params)));
    tables
}

fn arrivals(setup: &Setup, params: &Params) -> Table {
    let mut table = Table::new(
        "arrivals",
        "Arrivals",
        &[
            "Arrival",
            "Units",
            "From turn",
            "Chance each turn",
            "Only if",
        ],
    );
    for (arrival, nth) in setup.arrivals.iter().zip(0..) {
        let key = |part: &str| format!("{}.{part}", arrival.key);
        let coming = setup.units().filter(|unit| unit.arrival == Some(nth));
        let units: Vec<_> = coming.map(|unit| unit.name.clone()).collect();
        let when = params
            .get(&key("when"))
            .map(|when| Wording::new(setup, params).value(when))
            .filter(|when| when != "always")
            .map(|when| Cell::text(capital(&when)));
        let [title, units] = [arrival.firing.label.clone(), listed(&units)].map(Cell::text);
        table.rows.push(vec![
            title,
            units,
            params.cell(&key("turn")),
            params.cell(&key("chance")),
            when.unwrap_or_default(),
        ]);
        table.notes.extend(
            params
                .get(&key("text"))
                .map(|text| format!("{}: {}", arrival.firing.label, text.value)),
        );
    }
    table
}

fn scoring(setup: &Setup, params: &Params) -> Table {
    let score = format!("The {} score is", setup.sides[setup.scorer].adjective);
    let mut table = Table::new("scoring", "Victory points", &["Rule", "Value"]);
    let numbers = params.iter().filter(|it| {
        !it.idle
            && ["scoring.points", "scoring.levels"]
                .iter()
                .any(|table| is_within(&it.key, table))
    });
    table
        .rows
        .extend(numbers.map(|param| vec![Cell::text(&param.description), param.cell()]));
    for (words, key) in [
        (&*score, "scoring.victory_points"),
        ("They win if", "scoring.win"),
    ] {
        let said = params
            .get(key)
            .map(|it| Wording::new(setup, params).value(it));
        table
            .notes
            .extend(said.map(|said| format!("{words} {said}.")));
    }
    table
}

fn order_of_battle(setup: &Setup) -> Table {
    let charts = &setup.charts;
    let row = |unit: &PlannedUnit| {
        let figures = unit.figures;
        let arms = unit.profile.arms;
        let weapon = |arm: usize| arms[arm].map(|row| charts.weapons[row].name.clone());
        let ranks = [
            (Rank::Leader, "leader"),
            (Rank::Officer, "officer"),
            (Rank::Commander, "commander"),
        ];
        let among = ranks
            .into_iter()
            .filter(|(rank, _)| figures[*rank] > 0)
            .map(|(rank, name)| {
                format!(
                    "{} {name}{}",
                    figures[rank],
                    if figures[rank] == 1 { "" } else { "s" }
                )
            });
        let gun =
            weapon(2).map(|gun| format!("{} with a {}", figures[Rank::Crew], gun.to_lowercase()));
        vec![
            Cell::text(setup.sides[unit.profile.side].alone()),
            Cell::text(&unit.name),
            Cell::number(figures.total().into(), figures.total().to_string()),
            Cell::text(among.chain(gun).collect::<Vec<_>>().join(", ")),
            Cell::text(weapon(0).unwrap_or_else(|| "Hand weapons".to_owned())),
            Cell::text(&charts.troops[unit.profile.troops_row].name),
        ]
    };
    let columns = [
        "Side",
        "Unit",
        "Figures",
        "Among them",
        "Armed with",
        "Troops",
    ];
    let mut note = "Commanders and jingals are shown where these plans put them.".to_owned();
    for side in Side::BOTH {
        let commanders = setup.forces[side].commanders.iter();
        let names = Vec::from_iter(commanders.map(|&kind| setup.kinds[kind].name.clone()));
        if !names.is_empty() {
            note += &format!(
                " {} commanders: {}.",
                setup.sides[side].adjective,
                listed(&names)
            );
        }
    }
    if setup.forces.iter().any(|it| it.has_lamas()) {
        note += " The lamas are rolled for.";
    }
    Table {
        rows: setup.units().map(row).collect(),
        notes: vec![note],
        ..Table::new("order-of-battle", "Order of battle", &columns)
    }
}

/// A parameter's cell, with its number written by `show`.
fn cell(params: &Params, key: &str, show: impl Fn(f64) -> String) -> Cell {
    let marked = params.cell(key);
    match params.get(key).and_then(|param| param.number()) {
        Some(number) => Cell {
            content: Cell::number(number, show(number)).content,
            ..marked
        },
        None => marked,
    }
}

/// The rolls that succeed, as the article writes them: "1–6".
fn up_to(least: f64) -> impl Fn(f64) -> String {
    move |most| match most {
        _ if most < least => "0".to_owned(),
        _ if most == least => most.to_string(),
        _ => format!("{least}–{most}"),
    }
}

pub(super) fn firing(charts: &Charts, params: &Params) -> Table {
    let mut table = Table::new(
        "firing",
        "Firing chart",
        &["Weapon", "Dice", "Range", "I", "II", "III", "IV"],
    );
    table.notes.push(
        "Each d20 hits on these numbers. Class I: mass or close order in the open. II: open order, gun crews. \
         III: prone, rough ground. IV: walls, buildings, entrenchments, sangars."
            .to_owned(),
    );
    for weapon in &charts.weapons {
        let key = |leaf: &str| format!("weapons.{}.{leaf}", weapon.key);
        let ranges: &[&str] = if weapon.has_long_range {
            &[", short", ", long"]
        } else {
            &[""]
        };
        for (band, range) in ranges.iter().enumerate() {
            let inches = cell(params, &key(["range", "long_range"][band]), |inches| {
                format!("{inches}\"")
            });
            let mut row = vec![
                Cell::text(format!("{}{range}", weapon.name)),
                params.cell(&key("dice")),
                inches,
            ];
            row.extend(CLASSES.map(|class| {
                cell(
                    params,
                    &key(&format!("{}.{class}", BANDS[band])),
                    up_to(1.0),
                )
            }));
            table.rows.push(row);
        }
        if weapon.malfunction.is_some_and(|it| it.jams_on <= 6) {
            let [jams, clears] =
                ["jams_on", "clears_on"].map(|leaf| params.cell(&key(leaf)).show());
            table.notes.push(format!(
                "{}: jams on a d6 of {jams} or more; cleared on {clears} or more.",
                weapon.name
            ));
        }
    }
    table
}

/// A table with a column for each type of troops.
fn by_troops(charts: &Charts, name: &str, title: &str, corner: &str) -> Table {
    let columns: Vec<&str> = [corner]
        .into_iter()
        .chain(charts.troops.iter().map(|troops| &*troops.name))
        .collect();
    Table::new(name, title, &columns)
}

fn row(charts: &Charts, words: &str, leaf: &str, cell: impl Fn(&str) -> Cell) -> Vec<Cell> {
    let cells = charts
        .troops
        .iter()
        .map(|troops| cell(&format!("troops.{}.{leaf}", troops.key)));
    [Cell::text(capital(words))]
        .into_iter()
        .chain(cells)
        .collect()
}

pub(super) fn close_combat(charts: &Charts, params: &Params) -> Table {
    let mut table = by_troops(
        charts,
        "close-combat",
        "Close combat chart",
        "Added to the d6",
    );
    let signed = |bonus: f64| {
        if bonus == 0.0 {
            "–".to_owned()
        } else {
            format!("{bonus:+}")
        }
    };
    for (leaf, words) in Modifier::ALL {
        table
            .rows
            .push(row(charts, words, &format!("melee.{leaf}"), |key| {
                cell(params, key, signed)
            }));
    }
    let ties = row(
        charts,
        "such a charge wins ties",
        "melee.wins_ties",
        |key| {
            let wins = params
                .get(key)
                .is_some_and(|param| param.value == true.into());
            Cell {
                content: Cell::text(if wins { "yes" } else { "no" }).content,
                ..params.cell(key)
            }
        },
    );
    table.rows.insert(1, ties);
    table
}

pub(super) fn morale(charts: &Charts, params: &Params) -> Table {
    let mut table = by_troops(charts, "morale", "Morale chart", "Test");
    for (test, led) in Test::CELLS {
        let (leaf, words) = test.cell(led);
        let dice = test.dice();
        let words = format!("{words} ({dice}d6)");
        table.rows.push(row(charts, &words, &leaf, |key| {
            cell(params, key, up_to(dice.into()))
        }));
    }
    let bonus = params.cell("lamas.bonus").show();
    table.notes.push(format!(
        "Pinned units test as for critical morale. A lama adds {bonus} to the numbers with a leader."
    ));
    table
}
