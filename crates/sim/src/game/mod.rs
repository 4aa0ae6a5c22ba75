//! The checked game, and what it offers to the analyses.

mod rivals;

use crate::play::lanes::{PORTABLE, Vectors};
use crate::play::player::Player;
use crate::play::{facts, totals};
use crate::policy::Plan;
use crate::policy::Policy;
use crate::position::Position;
use crate::results::{self, Blocks, Tally, play_rows};
use crate::rules::Setup;
use crate::rules::facts::Printed;
use crate::search;
use crate::thinking::{self, Pondered};
use crate::warnings;
use engine::Result;
use engine::book::Book;
use engine::dice::Dice;
use engine::figure::Figure;
use engine::forms::Forms;
use engine::game::{
    self, Advise, Course, Description, Firing, Foresee, Game, Layout, Narrate, Overruling, Pair,
    Play, Playouts, Print, Replay, Rival, Stake, Totals, Unrollable,
};
use engine::house::{Counter, HouseRule};
use engine::master::Imagination;
use engine::moves::{Advice, Decision, Move};
use engine::params::{Params, Reader, Value};
use engine::scenario::Ruleset;
use engine::simd;
use engine::table::Table;
use engine::tabletop::Tabletop;
use engine::wording::Lexicon;
use std::any::Any;
use std::sync::Arc;

/// The game's entry in a library of scenarios.
pub const RULESET: Ruleset = Ruleset {
    name: "sittang",
    sides: &["policy"],
    build: |reader| Ok(Box::new(Sittang::build(reader)?)),
};

const PRINTED: Printed = Printed {
    facts: facts::kinds,
    totals: totals::kinds,
};

/// About how many written games take as long as one of `master`'s, for each game of his budget.
const SLOWNESS: u64 = 30;

/// Compiled rules and one plan. Every plan that is paired with the rules shares the rest.
#[derive(Clone)]
pub struct Sittang {
    pub(crate) setup: Arc<Setup>,
    pub(crate) plan: Arc<Plan>,
    pub(crate) blocks: Arc<Blocks>,
    pub(crate) layout: Arc<Layout>,
}

impl Sittang {
    /// `None` for another game, or a mix of policies.
    pub fn of(game: &dyn Game) -> Option<&Self> {
        let game: &dyn Any = game;
        game.downcast_ref()
    }

    /// Dawn on the first day, with the policy's routes marked on the map.
    pub fn start(&self) -> Position<'_> {
        Position::start(&self.setup, &self.plan.routes, self.layout.width())
    }

    /// The written policy, as a player.
    pub fn policy(&self) -> impl Player + Copy {
        &self.plan.policy
    }

    fn pondered(&self, seed: u64, game: u64) -> Pondered<'_> {
        Pondered::new(self.start(), &self.plan, Dice::new(seed, game))
    }

    pub(crate) fn build(reader: &Reader) -> Result<Self> {
        let setup = Setup::read(reader, PRINTED)?;
        let policy = Policy::read(reader, &setup)?;
        warnings::warn(reader, &setup, &policy);
        results::read_authors_words(reader, &setup)?;
        let blocks = Blocks::new(&setup);
        let mut layout = results::layout(&setup, blocks.cells);
        Counter::check_columns(&setup.events.counters, reader, &mut layout)?;
        Ok(Self {
            plan: thinking::rehearsed(&setup, policy).into(),
            setup: setup.into(),
            blocks: blocks.into(),
            layout: layout.into(),
        })
    }
}

impl Play for Sittang {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        let Self { setup, plan, .. } = self;
        let rows = rows.chunks_exact_mut(self.layout.width());
        let tally = &mut counts.map(|counts| Tally::new(&self.blocks, counts));
        if plan.policy.look_ahead > 0 {
            return thinking::play_rows(&self.start(), plan, seed, first, rows, tally);
        }
        // Each pairing is a copy of the whole game to compile, so only the usual size gets two.
        match (simd::fastest(), setup.rules.men < 5 * 8, tally) {
            (Some(simd), true, Some(tally)) => {
                play_rows(setup, plan, Vectors::<_, 5>(simd), seed, first, rows, tally)
            }
            (Some(simd), true, None) => play_rows(
                setup,
                plan,
                Vectors::<_, 5>(simd),
                seed,
                first,
                rows,
                &mut (),
            ),
            (Some(simd), false, tally) => {
                play_rows(setup, plan, Vectors::<_, 8>(simd), seed, first, rows, tally)
            }
            (None, _, tally) => play_rows(setup, plan, PORTABLE, seed, first, rows, tally),
        }
    }

    fn play_with_rivals(&self, seed: u64, first: u64, rows: &mut [i64], rivals: &mut [Rival]) {
        rivals::play(self, seed, first, rows, rivals);
    }

    fn slowness(&self) -> u64 {
        1 + SLOWNESS * u64::from(self.plan.policy.look_ahead)
    }
}

impl Pair for Sittang {
    fn plan(&self, _side: usize) -> game::Plan {
        game::Plan::new(Arc::clone(&self.plan))
    }

    fn read_plan(&self, _side: usize, reader: &Reader) -> Result<game::Plan> {
        let policy = Policy::read(reader, &self.setup)?;
        Ok(game::Plan::new(
            thinking::rehearsed(&self.setup, policy).into(),
        ))
    }

    fn with_plan(&self, _side: usize, plan: &game::Plan) -> Arc<dyn Game> {
        Arc::new(Self {
            plan: plan.typed(),
            ..self.clone()
        })
    }
}

impl Narrate for Sittang {
    fn replay(&self, seed: u64, game: u64) -> Replay {
        let imagination = Imagination::new(seed, game);
        crate::replay::replay(
            &self.setup,
            &self.plan,
            self.pondered(seed, game),
            imagination,
        )
    }

    fn variants(&self) -> Vec<Vec<(String, Value)>> {
        match self.plan.policy.look_ahead {
            0 => results::weaker_platoons(&self.setup),
            // They would take `master` longer than the run itself.
            _ => Vec::new(),
        }
    }

    fn describe(&self, totals: &Totals, weaker: &[Totals]) -> Description {
        results::describe(
            &self.setup,
            &self.plan,
            &self.blocks,
            &self.layout,
            totals,
            weaker,
        )
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        results::firings(&self.setup, &self.blocks, counts)
    }

    fn rolls(&self, counts: &[u64]) -> Vec<Firing> {
        results::rolls(&self.setup, &self.blocks, counts)
    }
}

impl Print for Sittang {
    fn printed(&self, params: &Params) -> Vec<Table> {
        results::printed(&self.setup, params)
    }

    fn book(&self, params: &Params) -> Option<Book> {
        Some(results::book(&self.setup, params))
    }

    fn lexicon(&self) -> Option<&dyn Lexicon> {
        Some(&*self.setup)
    }

    fn house_rules(&self, params: &Params) -> Vec<HouseRule> {
        results::house_rules(&self.setup, params)
    }

    fn built_in_rules(&self, params: &Params) -> Vec<engine::book::BuiltInRule> {
        results::built_in_rules(&self.setup, params)
    }

    fn board(&self) -> Figure {
        results::board(&self.setup.rules)
    }

    fn tabletop(&self, _params: &Params) -> Tabletop {
        results::tabletop(&self.setup, &self.plan)
    }

    fn forms(&self, params: &Params) -> Forms {
        results::forms(&self.setup, params)
    }

    fn unrollable(&self, params: &Params) -> Vec<Unrollable> {
        results::unrollable(&self.setup.rules, params)
    }
}

impl Advise for Sittang {
    fn moves(&self, _side: usize, params: &Params) -> Vec<Move> {
        search::moves(&self.setup, &self.plan, params)
    }

    fn routes(&self) -> Vec<(String, Move)> {
        search::rows(&self.setup)
    }

    fn pinned(&self, _side: usize) -> Move {
        search::pinned(&self.setup, &self.plan)
    }

    fn decisions(&self, _side: usize, params: &Params) -> Vec<Decision> {
        search::decisions(&self.setup, params)
    }

    fn advice(&self, key: &str, params: &Params) -> Option<Advice> {
        search::advice(&self.setup, &self.plan, key, params)
    }

    fn gain(&self, metric: usize, by: f64) -> Option<String> {
        search::gain(&self.layout.metrics[metric].name, by)
    }
}

impl Foresee for Sittang {
    fn course(&self, seed: u64, game: u64, playouts: Playouts) -> Option<Course> {
        let imagination = Imagination::new(seed, game);
        Some(thinking::course(
            self.pondered(seed, game),
            imagination,
            playouts,
        ))
    }

    fn stakes(&self, seed: u64, game: u64, playouts: u32) -> Vec<Stake> {
        let imagination = Imagination::new(seed, game);
        thinking::stakes(self.pondered(seed, game), game, imagination, playouts)
    }

    fn overrulings(&self, seed: u64, game: u64, playouts: u32) -> Option<Vec<Overruling>> {
        let imagination = Imagination::new(seed, game);
        Some(thinking::overrulings(
            self.pondered(seed, game),
            imagination,
            playouts,
        ))
    }
}
