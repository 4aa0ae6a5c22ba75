//! The engine through its public API, with a game that only reads parameters.

mod book;
mod dice;
mod editing;
mod expressions;
mod kinds;
mod master;
mod names;
mod notation;
mod notes;
mod scenarios;
mod sides;

use engine::Result;
use engine::figure::Figure;
use engine::game::{
    Advise, Description, Firing, Foresee, Game, Layout, Narrate, Pair, Plan, Play, Print, Replay,
    Totals,
};
use engine::params::{Params, Reader};
use engine::table::Table;
use proptest::test_runner::{Config, RngSeed};

struct Unplayed;

impl Play for Unplayed {
    fn layout(&self) -> &Layout {
        unreachable!()
    }

    fn play(&self, _: u64, _: u64, _: &mut [i64], _: Option<&mut [u64]>) {}
}

impl Pair for Unplayed {
    fn plan(&self, _: usize) -> Plan {
        unreachable!()
    }
    fn read_plan(&self, _: usize, _: &Reader) -> Result<Plan> {
        unreachable!()
    }
    fn with_plan(&self, _: usize, _: &Plan) -> std::sync::Arc<dyn Game> {
        unreachable!()
    }
}

impl Narrate for Unplayed {
    fn replay(&self, _: u64, _: u64) -> Replay {
        unreachable!()
    }

    fn describe(&self, _: &Totals, _variants: &[Totals]) -> Description {
        unreachable!()
    }

    fn firings(&self, _: &[u64]) -> Vec<Firing> {
        unreachable!()
    }
}

impl Print for Unplayed {
    fn printed(&self, _: &Params) -> Vec<Table> {
        unreachable!()
    }

    fn board(&self) -> Figure {
        unreachable!()
    }
}

impl Advise for Unplayed {}

impl Foresee for Unplayed {}

type Build = fn(&Reader) -> Result<Box<dyn Game>>;

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
