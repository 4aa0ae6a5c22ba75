//! Two sides. Red wins with the chance in `odds.RED.BLUE`, plus `luck` points, less a point for
//! each step that red's `nerve` is from 3.
//!
//! | red \ blue | hold | rush | flee |
//! |---|---|---|---|
//! | hold | 50 | 20 | 90 |
//! | rush | 30 | 80 | 90 |
//! | flee | 10 | 10 | 50 |
//!
//! On paper red holds 5 games in 8, blue holds 3 in 4, nobody flees, and red wins 42.5%.

use super::{Rules, Toy};
use engine::Result;
use engine::dice::{Chance, Dice, Draw, Streams};
use engine::game::{Game, Layout, Metric};
use engine::params::Reader;

const RULES: &str = r#"
title = "The duel"
luck = 0 # assumed, plausible -10..10: Red's luck

[odds] # article: Red's chance
hold = { hold = 50, rush = 20, flee = 90 }
rush = { hold = 30, rush = 80, flee = 90 }
flee = { hold = 10, rush = 10, flee = 50 }
"#;

pub(super) const FILES: &[(&str, &str)] = &[
    ("scenarios/duel.toml", RULES),
    (
        "policies/duel/red/historical.toml",
        "plan = 'hold'\nnerve = 3",
    ),
    ("policies/duel/red/rush.toml", "plan = 'rush'\nnerve = 3"),
    ("policies/duel/red/flee.toml", "plan = 'flee'\nnerve = 3"),
    ("policies/duel/blue/historical.toml", "plan = 'hold'"),
    ("policies/duel/blue/rush.toml", "plan = 'rush'"),
    ("policies/duel/blue/flee.toml", "plan = 'flee'"),
];

struct Duel(Chance);

pub(super) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let plans = ["hold", "rush", "flee"];
    let choices = plans.map(|plan| (plan, plan));
    let chosen = (
        reader.at("red.plan").choice(&choices)?,
        reader.at("blue.plan").choice(&choices)?,
    );
    let mut chance = (reader.at("luck").whole(-50..=50)?
        - (reader.at("red.nerve").whole(0..=10)? - 3).abs()) as f64;
    for (red, blue) in plans
        .into_iter()
        .flat_map(|red| plans.map(|blue| (red, blue)))
    {
        let odds = reader
            .at(format!("odds.{red}.{blue}"))
            .percent(0.0..=100.0)?;
        chance += if (red, blue) == chosen { odds } else { 0.0 };
    }
    let metrics = vec![
        Metric::share("red_win", "Red wins", 1).good(true).main(),
        Metric::count("turns", "Turns", 6).main(),
    ];
    let layout = Layout {
        metrics,
        noun: ("duel", "duels"),
        ..Layout::default()
    };
    Ok(Box::new(Toy(layout, Duel(Chance::percent(chance)))))
}

impl Rules for Duel {
    fn play(&self, seed: u64, game: u64, row: &mut [i64], _counts: Option<&mut [u64]>) {
        let mut dice = Dice::new(seed, game).stream(0, 0);
        row.copy_from_slice(&[dice.happens(self.0).into(), dice.die(6).into()]);
    }
}
