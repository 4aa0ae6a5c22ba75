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

pub(super) const FILES: &[(&str, &str)] = &[
    (
        "scenarios/gates.toml",
        "catch = { north = 100, east = 50, south = 50, west = 100 }",
    ),
    ("policies/gates/red/historical.toml", "gate = 'north'"),
    ("policies/gates/blue/historical.toml", "gate = 'north'"),
];

struct Caught(Chance);

pub(super) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let gates = ["north", "east", "south", "west"].map(|gate| (gate, gate));
    let chosen = [
        reader.at("red.gate").choice(&gates)?,
        reader.at("blue.gate").choice(&gates)?,
    ];
    let mut caught = Chance::NEVER;
    for (gate, _) in gates {
        let chance = reader.at(format!("catch.{gate}")).chance()?;
        caught = if chosen == [gate; 2] { chance } else { caught };
    }
    let metrics = vec![Metric::share("red_win", "Red wins", 1).good(true).main()];
    Ok(Box::new(Toy(
        Layout {
            metrics,
            noun: ("raid", "raids"),
            ..Layout::default()
        },
        Caught(caught),
    )))
}

impl Rules for Caught {
    fn play(&self, seed: u64, game: u64, row: &mut [i64], _counts: Option<&mut [u64]>) {
        row[0] = (!Dice::new(seed, game).stream(0, 0).happens(self.0)).into();
    }
}
