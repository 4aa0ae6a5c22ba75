//! Two sides. Red tries one of four gates and blue guards one. Red wins unless he is caught at the
//! guarded gate, with that gate's chance in `catch`. Only the north gate is a built-in plan.
//!
//! On paper each side chooses a gate in inverse proportion to its chance: north and west 1 game in 6,
//! east and south 1 in 3. Red then wins 5 games in 6.

use super::{Rules, Toy};
use engine::Result;
use engine::dice::{Chance, Dice, Draw, Streams};
use engine::game::{Game, Layout, Metric};
use engine::params::Reader;
use std::sync::Arc;

pub(super) const FILES: &[(&str, &str)] = &[
    (
        "scenarios/gates.toml",
        "catch = { north = 100, east = 50, south = 50, west = 100 }",
    ),
    ("policies/gates/red/historical.toml", "gate = 'north'"),
    ("policies/gates/blue/historical.toml", "gate = 'north'"),
];

const GATES: [(&str, usize); 4] = [("north", 0), ("east", 1), ("south", 2), ("west", 3)];

struct Gates {
    catch: [Chance; 4],
}

pub(super) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let mut catch = [Chance::NEVER; 4];
    for (name, gate) in GATES {
        catch[gate] = reader.at(format!("catch.{name}")).chance()?;
    }
    let layout = Layout {
        metrics: vec![Metric::share("red_win", "Red wins", 1).good(true).main()],
        noun: ("raid", "raids"),
        ..Layout::default()
    };
    Toy::build(layout, Gates { catch }, 2, reader)
}

impl Rules for Gates {
    /// The gate that is tried or guarded.
    type Plan = usize;

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<usize> {
        reader.at(["red.gate", "blue.gate"][side]).choice(&GATES)
    }

    fn play(&self, gates: &[Arc<usize>], dice: Dice, row: &mut [i64], _: Option<&mut [u64]>) {
        let is_caught = gates[0] == gates[1] && dice.stream(0, 0).happens(self.catch[*gates[0]]);
        row[0] = (!is_caught).into();
    }
}
