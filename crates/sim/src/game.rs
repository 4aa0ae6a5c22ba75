//! The checked game, and what it offers to the analyses.

use crate::play::lanes::{self, PORTABLE, Vectors};
use crate::play::trials;
use crate::results::{self, Blocks, Tally, play_rows};
use crate::rules::Setup;
use crate::search;
use engine::Result;
use engine::book::Book;
use engine::figure::Figure;
use engine::forms::Forms;
use engine::game::{Advise, Description, Firing, Layout, Narrate, Play, Print, Replay, Totals};
use engine::house::Counter;
use engine::moves::{Advice, Decision, Move};
use engine::params::{Params, Reader, Value};
use engine::scenario::Ruleset;
use engine::table::Table;
use engine::tabletop::Tabletop;

/// The game's entry in a library of scenarios.
pub const RULESET: Ruleset = Ruleset {
    name: "sittang",
    sides: &["policy"],
    build: |reader| Ok(Box::new(Sittang::build(reader)?)),
};

pub(crate) struct Sittang {
    pub(crate) setup: Setup,
    blocks: Blocks,
    layout: Layout,
}

impl Sittang {
    pub(crate) fn build(reader: &Reader) -> Result<Self> {
        let setup = Setup::read(reader, trials::nights, trials::dangers)?;
        let blocks = Blocks::new(&setup);
        let layout = results::layout(&setup, blocks.cells);
        Counter::check_columns(&setup.events.counters, reader, &layout)?;
        Ok(Self {
            setup,
            blocks,
            layout,
        })
    }
}

impl Play for Sittang {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        let (setup, rows) = (&self.setup, rows.chunks_exact_mut(self.layout.width()));
        let tally = &mut counts.map(|counts| Tally::new(&self.blocks, counts));
        // Each pairing is a copy of the whole game to compile, so only the usual size gets two.
        match (lanes::fastest(), setup.rules.men < 5 * 8, tally) {
            (Some(simd), true, Some(tally)) => {
                play_rows(setup, Vectors::<_, 5>(simd), seed, first, rows, tally)
            }
            (Some(simd), true, None) => {
                play_rows(setup, Vectors::<_, 5>(simd), seed, first, rows, &mut ())
            }
            (Some(simd), false, tally) => {
                play_rows(setup, Vectors::<_, 8>(simd), seed, first, rows, tally)
            }
            (None, _, tally) => play_rows(setup, PORTABLE, seed, first, rows, tally),
        }
    }
}

impl Narrate for Sittang {
    fn replay(&self, seed: u64, game: u64) -> Replay {
        crate::replay::replay(&self.setup, self.layout.width(), seed, game)
    }

    fn variants(&self) -> Vec<Vec<(String, Value)>> {
        results::weaker_platoons(&self.setup)
    }

    fn describe(&self, totals: &Totals, weaker: &[Totals]) -> Description {
        results::describe(&self.setup, &self.blocks, &self.layout, totals, weaker)
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        results::firings(&self.setup, &self.blocks, counts)
    }
}

impl Print for Sittang {
    fn printed(&self, params: &Params) -> Vec<Table> {
        results::printed(&self.setup, params)
    }

    fn book(&self, params: &Params) -> Option<Book> {
        Some(results::book(&self.setup, params))
    }

    fn board(&self) -> Figure {
        results::board(&self.setup.rules)
    }

    fn tabletop(&self, _params: &Params) -> Tabletop {
        results::tabletop(&self.setup)
    }

    fn forms(&self, _params: &Params) -> Forms {
        results::forms()
    }
}

impl Advise for Sittang {
    fn moves(&self, _side: usize, params: &Params) -> Vec<Move> {
        search::moves(&self.setup, params)
    }

    fn pinned(&self, _side: usize) -> Move {
        search::pinned(&self.setup)
    }

    fn decisions(&self, _side: usize, params: &Params) -> Vec<Decision> {
        search::decisions(&self.setup, params)
    }

    fn advice(&self, key: &str, params: &Params) -> Option<Advice> {
        search::advice(&self.setup, key, params)
    }

    fn gain(&self, metric: usize, by: f64) -> Option<String> {
        search::gain(&self.layout.metrics[metric].name, by)
    }
}

impl engine::game::Pair for Sittang {
    fn plan(&self, _: usize) -> engine::game::Plan {
        todo!()
    }
    fn read_plan(
        &self,
        _: usize,
        _: &engine::params::Reader,
    ) -> engine::Result<engine::game::Plan> {
        todo!()
    }
    fn with_plan(
        &self,
        _: usize,
        _: &engine::game::Plan,
    ) -> std::sync::Arc<dyn engine::game::Game> {
        todo!()
    }
}
