//! The checked game, and what it offers to the analyses.

use crate::foresight;
use crate::lanes;
use crate::plan::{Plan, Setup, WrittenPlan};
use crate::results::{self, Blocks, LuckNotes, Run, Tally, play_rows};
use crate::rivals;
use crate::rules::{Side, USUAL_KEYS};
use crate::search;
use crate::thinking::Contest;
use engine::Result;
use engine::book::Book;
use engine::figure::Figure;
use engine::forms::Forms;
use engine::game::{
    Advise, Course, Description, Firing, Foresee, Game, Layout, Luck, Narrate, Pair, Play,
    Playouts, Print, Replay, Rival, Stake, Totals,
};
use engine::house::{Counter, HouseRule};
use engine::learning::School;
use engine::moves::{Advice, Decision, Move};
use engine::params::{Params, Reader};
use engine::scenario::Ruleset;
use engine::table::Table;
use engine::tabletop::Tabletop;
use engine::wording::Lexicon;
use std::sync::Arc;

/// The game's entry in a library of scenarios.
pub const RULESET: Ruleset = Ruleset {
    name: "tibet",
    sides: &USUAL_KEYS,
    build: |reader| Ok(Box::new(Tibet::build(reader)?)),
};

#[derive(Clone)]
struct Tibet {
    contest: Contest,
    /// These depend on the rules alone, so every pairing of plans shares them.
    blocks: Arc<Blocks>,
    layout: Arc<Layout>,
}

impl Tibet {
    fn build(reader: &Reader) -> Result<Self> {
        let setup = Setup::read(reader)?;
        results::read_authors_words(reader, &setup)?;
        let blocks = Blocks::new(&setup);
        let mut layout = results::layout(&setup, blocks.cells);
        Counter::check_columns(&setup.house.events.counters, reader, &mut layout)?;
        Ok(Self {
            contest: Contest::new(setup),
            blocks: Arc::new(blocks),
            layout: Arc::new(layout),
        })
    }

    fn written(&self, plan: Arc<Plan>) -> engine::game::Plan {
        let rulebook = Arc::clone(&self.contest.setup.rulebook);
        engine::game::Plan::new(Arc::new(WrittenPlan { rulebook, plan }))
    }
}

impl Play for Tibet {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        let contest = &self.contest;
        let setup = &contest.setup;
        let rows = rows.chunks_exact_mut(self.layout.width());
        let tally = counts.map(|counts| Tally::new(setup, &self.blocks, counts));
        // A master's time goes on the battles that he imagines, which are played as fast as any.
        let simd = lanes::fastest().filter(|_| !contest.has_a_master());
        match (simd, tally, contest.has_a_thinker()) {
            (Some(simd), Some(tally), false) => play_rows(setup, simd, seed, first, rows, tally),
            (Some(simd), None, false) => play_rows(setup, simd, seed, first, rows, ()),
            (Some(simd), Some(tally), true) => contest.play_rows(simd, seed, first, rows, tally),
            (Some(simd), None, true) => contest.play_rows(simd, seed, first, rows, ()),
            (None, Some(mut tally), _) => contest.play_plainly(seed, first, rows, &mut tally),
            (None, None, _) => contest.play_plainly(seed, first, rows, &mut ()),
        }
    }

    fn play_with_rivals(&self, seed: u64, first: u64, rows: &mut [i64], rivals: &mut [Rival]) {
        let mut shadows = rivals::Shadows::behind(&self.contest);
        for (place, rival) in rivals.iter_mut().enumerate() {
            let other = rival.as_a::<Self>();
            if !other.is_some_and(|other| shadows.enlist(place, &other.contest)) {
                rival.game.play(seed, first, rival.rows, None);
            }
        }
        if shadows.is_empty() {
            return self.play(seed, first, rows, None);
        }
        let rows = rows.chunks_exact_mut(self.layout.width());
        shadows.play(seed, first, rows, rivals);
    }

    fn play_noting_luck(&self, seed: u64, first: u64, rows: &mut [i64], luck: &mut [Luck]) {
        let contest = &self.contest;
        let rows = rows.chunks_exact_mut(self.layout.width());
        let mut notes = LuckNotes::new(luck);
        let simd = lanes::fastest().filter(|_| !contest.has_a_master());
        match (simd, contest.has_a_thinker()) {
            (Some(simd), false) => play_rows(&contest.setup, simd, seed, first, rows, notes),
            (Some(simd), true) => contest.play_rows(simd, seed, first, rows, notes),
            (None, _) => contest.play_plainly(seed, first, rows, &mut notes),
        }
    }

    fn slowness(&self) -> u64 {
        self.contest.slowness()
    }
}

impl Narrate for Tibet {
    fn rolls(&self, counts: &[u64]) -> Vec<Firing> {
        results::rolls(&self.contest.setup, &self.blocks, counts)
    }

    fn replay(&self, seed: u64, game: u64) -> Replay {
        crate::replay::replay(&self.contest, self.layout.width(), seed, game)
    }

    fn describe(&self, totals: &Totals, _variants: &[Totals]) -> Description {
        Run {
            setup: &self.contest.setup,
            at: &self.blocks,
            layout: &self.layout,
            totals,
        }
        .describe()
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        results::firings(&self.contest.setup, &self.blocks, counts)
    }
}

impl Foresee for Tibet {
    fn course(&self, seed: u64, game: u64, playouts: Playouts) -> Option<Course> {
        Some(foresight::course(&self.contest, seed, game, playouts))
    }

    fn stakes(&self, seed: u64, game: u64, playouts: u32) -> Vec<Stake> {
        foresight::stakes(&self.contest, seed, game, playouts)
    }
}

impl Print for Tibet {
    fn printed(&self, params: &Params) -> Vec<Table> {
        results::printed(&self.contest.setup, params)
    }

    fn book(&self, params: &Params) -> Option<Book> {
        Some(results::book(&self.contest.setup, params))
    }

    fn lexicon(&self) -> Option<&dyn Lexicon> {
        Some(&self.contest.setup)
    }

    fn house_rules(&self, params: &Params) -> Vec<HouseRule> {
        results::house_rules(&self.contest.setup, params)
    }

    fn built_in_rules(&self, params: &Params) -> Vec<engine::book::BuiltInRule> {
        results::built_in_rules(&self.contest.setup, params)
    }

    fn board(&self) -> Figure {
        results::board(&self.contest.setup)
    }

    fn players_map(&self) -> Option<Figure> {
        Some(results::players_map(&self.contest.setup))
    }

    fn tabletop(&self, params: &Params) -> Tabletop {
        results::tabletop(&self.contest.setup, params)
    }

    fn forms(&self, params: &Params) -> Forms {
        results::forms(&self.contest.setup, params)
    }
}

impl Advise for Tibet {
    fn school(&self) -> Option<&dyn School> {
        Some(&self.contest)
    }

    fn moves(&self, side: usize, params: &Params) -> Vec<Move> {
        search::moves(&self.contest.setup, Side::BOTH[side], params)
    }

    fn openings(&self, side: usize, params: &Params) -> Vec<Move> {
        search::openings(&self.contest.setup, Side::BOTH[side], params)
    }

    fn decisions(&self, side: usize, params: &Params) -> Vec<Decision> {
        let setup = &self.contest.setup;
        // A veteran answers no question by a condition.
        match setup.plans[Side::BOTH[side]].mind {
            Some(_) => Vec::new(),
            None => search::decisions(setup, Side::BOTH[side], params),
        }
    }

    fn advice(&self, key: &str, params: &Params) -> Option<Advice> {
        search::advice(&self.contest.setup, key, params)
    }
}

impl Pair for Tibet {
    fn plan(&self, side: usize) -> engine::game::Plan {
        self.written(Arc::clone(&self.contest.setup.plans[Side::BOTH[side]]))
    }

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<engine::game::Plan> {
        let plan = Plan::read(reader, &self.contest.setup, Side::BOTH[side])?;
        Ok(self.written(Arc::new(plan)))
    }

    fn with_plan(&self, side: usize, plan: &engine::game::Plan) -> Arc<dyn Game> {
        let plan = Arc::clone(&plan.typed::<WrittenPlan>().plan);
        Arc::new(Self {
            contest: self.contest.with_plan(Side::BOTH[side], plan),
            ..self.clone()
        })
    }
}
