//! The checked game, and what it offers to the analyses.

use crate::lanes;
use crate::plan::{Plan, Setup, WrittenPlan};
use crate::results::{self, Blocks, Run, Tally, play_plainly, play_rows};
use crate::rules::Side;
use crate::search;
use engine::Result;
use engine::book::Book;
use engine::figure::Figure;
use engine::forms::Forms;
use engine::game::{
    Advise, Description, Firing, Game, Layout, Narrate, Pair, Play, Print, Replay, Totals,
};
use engine::house::Counter;
use engine::moves::{Advice, Decision, Move};
use engine::params::{Params, Reader};
use engine::scenario::Ruleset;
use engine::table::Table;
use engine::tabletop::Tabletop;
use std::sync::Arc;

/// The game's entry in a library of scenarios.
pub const RULESET: Ruleset = Ruleset {
    name: "tibet",
    sides: &Side::KEYS,
    build: |reader| Ok(Box::new(Tibet::build(reader)?)),
};

#[derive(Clone)]
struct Tibet {
    setup: Setup,
    /// These depend on the rules alone, so every pairing of plans shares them.
    blocks: Arc<Blocks>,
    layout: Arc<Layout>,
}

impl Tibet {
    fn build(reader: &Reader) -> Result<Self> {
        let setup = Setup::read(reader)?;
        let blocks = Blocks::new(&setup);
        let mut layout = results::layout(&setup, blocks.cells);
        Counter::check_columns(&setup.house.events.counters, reader, &mut layout)?;
        Ok(Self {
            setup,
            blocks: Arc::new(blocks),
            layout: Arc::new(layout),
        })
    }

    fn written(&self, plan: Arc<Plan>) -> engine::game::Plan {
        let rulebook = Arc::clone(&self.setup.rulebook);
        engine::game::Plan::new(Arc::new(WrittenPlan { rulebook, plan }))
    }
}

impl Play for Tibet {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        let setup = &self.setup;
        let rows = rows.chunks_exact_mut(self.layout.width());
        let tally = counts.map(|counts| Tally::new(setup, &self.blocks, counts));
        match (lanes::fastest(), tally) {
            (Some(simd), Some(tally)) => play_rows(setup, simd, seed, first, rows, tally),
            (Some(simd), None) => play_rows(setup, simd, seed, first, rows, ()),
            (None, Some(mut tally)) => play_plainly(setup, seed, first, rows, &mut tally),
            (None, None) => play_plainly(setup, seed, first, rows, &mut ()),
        }
    }
}

impl Narrate for Tibet {
    fn replay(&self, seed: u64, game: u64) -> Replay {
        crate::replay::replay(&self.setup, self.layout.width(), seed, game)
    }

    fn describe(&self, totals: &Totals, _variants: &[Totals]) -> Description {
        Run {
            setup: &self.setup,
            at: &self.blocks,
            layout: &self.layout,
            totals,
        }
        .describe()
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        results::firings(&self.setup, &self.blocks, counts)
    }

    fn rolls(&self, counts: &[u64]) -> Vec<Firing> {
        results::rolls(&self.setup, &self.blocks, counts)
    }
}

impl Print for Tibet {
    fn printed(&self, params: &Params) -> Vec<Table> {
        results::printed(&self.setup, params)
    }

    fn book(&self, params: &Params) -> Option<Book> {
        Some(results::book(&self.setup, params))
    }

    fn board(&self) -> Figure {
        results::board(&self.setup)
    }

    fn tabletop(&self, params: &Params) -> Tabletop {
        results::tabletop(&self.setup, params)
    }

    fn forms(&self, params: &Params) -> Forms {
        results::forms(params)
    }
}

impl Advise for Tibet {
    fn moves(&self, side: usize, params: &Params) -> Vec<Move> {
        search::moves(&self.setup, Side::BOTH[side], params)
    }

    fn openings(&self, side: usize, params: &Params) -> Vec<Move> {
        search::openings(&self.setup, Side::BOTH[side], params)
    }

    fn decisions(&self, side: usize, params: &Params) -> Vec<Decision> {
        search::decisions(&self.setup, Side::BOTH[side], params)
    }

    fn advice(&self, key: &str, params: &Params) -> Option<Advice> {
        search::advice(&self.setup, key, params)
    }
}

impl Pair for Tibet {
    fn plan(&self, side: usize) -> engine::game::Plan {
        self.written(Arc::clone(&self.setup.plans[Side::BOTH[side]]))
    }

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<engine::game::Plan> {
        let plan = Plan::read(reader, &self.setup, Side::BOTH[side])?;
        Ok(self.written(Arc::new(plan)))
    }

    fn with_plan(&self, side: usize, plan: &engine::game::Plan) -> Arc<dyn Game> {
        let mut paired = self.clone();
        paired.setup.plans[Side::BOTH[side]] = Arc::clone(&plan.typed::<WrittenPlan>().plan);
        Arc::new(paired)
    }
}
