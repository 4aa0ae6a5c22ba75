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
use std::sync::Arc;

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

const TACTICS: [(&str, usize); 3] = [("hold", 0), ("rush", 1), ("flee", 2)];

struct Duel {
    luck: i64,
    /// By red's tactic, then blue's.
    odds: [[f64; 3]; 3],
}

struct Plan {
    tactic: usize,
    /// The points that his nerve costs red.
    unsteadiness: i64,
}

pub(super) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let luck = reader.at("luck").whole(-50..=50)?;
    let mut odds = [[0.0; 3]; 3];
    for (red, row) in TACTICS {
        for (blue, column) in TACTICS {
            odds[row][column] = reader
                .at(format!("odds.{red}.{blue}"))
                .percent(0.0..=100.0)?;
        }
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
    Toy::build(layout, Duel { luck, odds }, 2, reader)
}

impl Rules for Duel {
    type Plan = Plan;

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<Plan> {
        let tactic = reader
            .at(["red.plan", "blue.plan"][side])
            .choice(&TACTICS)?;
        let unsteadiness = match side {
            0 => (reader.at("red.nerve").whole(0..=10)? - 3).abs(),
            _ => 0,
        };
        Ok(Plan {
            tactic,
            unsteadiness,
        })
    }

    fn play(&self, plans: &[Arc<Plan>], dice: Dice, row: &mut [i64], _: Option<&mut [u64]>) {
        let red = &plans[0];
        let blue = &plans[1];
        let percent = self.odds[red.tactic][blue.tactic] + (self.luck - red.unsteadiness) as f64;
        let mut dice = dice.stream(0, 0);
        row.copy_from_slice(&[
            dice.happens(Chance::percent(percent)).into(),
            dice.die(6).into(),
        ]);
    }
}
