//! The raid: a whole small game, to copy when adding another, and to test the questions against known odds.

mod raid;

use engine::Result;
use engine::dice::Dice;
use engine::figure::{Drawing, Figure, Plot};
use engine::game::{
    Advise, Course, Description, Firing, Foresee, Game, Layout, Narrate, Pair, Plan, Play,
    Playouts, Print, Replay, Stake, Totals,
};
use engine::master::Imagination;
use engine::moves::Decision;
use engine::params::{Params, Reader};
use engine::scenario::Ruleset;
use engine::table::Table;
use std::sync::Arc;

pub const RULESET: Ruleset = Ruleset {
    name: "raid",
    sides: &["policy"],
    build: raid::build,
};

/// Each file's path under `configs`, and its text.
pub const FILES: &[(&str, &str)] = raid::FILES;

/// What a toy has of its own.
pub trait Rules: Send + Sync + 'static {
    /// What one side has decided before play.
    type Plan: Send + Sync + 'static;

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<Self::Plan>;

    /// `plans` has one for each side.
    fn play(
        &self,
        plans: &[Arc<Self::Plan>],
        dice: Dice,
        row: &mut [i64],
        counts: Option<&mut [u64]>,
    );

    fn figures(&self, _totals: &Totals) -> Vec<Figure> {
        Vec::new()
    }

    fn firings(&self, _counts: &[u64]) -> Vec<Firing> {
        Vec::new()
    }

    fn decisions(&self, _params: &Params) -> Vec<Decision> {
        Vec::new()
    }

    fn course(&self, _playing: Playing<Self::Plan>) -> Option<Course> {
        None
    }

    fn stakes(&self, _playing: Playing<Self::Plan>) -> Vec<Stake> {
        Vec::new()
    }
}

/// One game, to be judged by playing on from each of its positions so many times.
pub struct Playing<'p, P> {
    pub plans: &'p [Arc<P>],
    pub dice: Dice,
    pub imagination: Imagination,
    pub playouts: Playouts,
}

/// A game with the plainest of replays, tables and boards.
pub struct Toy<R: Rules> {
    layout: Arc<Layout>,
    rules: Arc<R>,
    plans: Vec<Arc<R::Plan>>,
}

impl<R: Rules> Toy<R> {
    /// Reads a plan for each of so many `sides`.
    pub fn build(layout: Layout, rules: R, sides: usize, reader: &Reader) -> Result<Box<dyn Game>> {
        let plans = (0..sides).map(|side| rules.read_plan(side, reader).map(Arc::new));
        let plans = plans.collect::<Result<_>>()?;
        Ok(Box::new(Self {
            layout: Arc::new(layout),
            rules: Arc::new(rules),
            plans,
        }))
    }

    fn playing(&self, seed: u64, game: u64, playouts: Playouts) -> Playing<'_, R::Plan> {
        Playing {
            plans: &self.plans,
            dice: Dice::new(seed, game),
            imagination: Imagination::new(seed, game),
            playouts,
        }
    }
}

impl<R: Rules> Play for Toy<R> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], mut counts: Option<&mut [u64]>) {
        for (row, game) in rows.chunks_mut(self.layout.width()).zip(first..) {
            let dice = Dice::new(seed, game);
            self.rules
                .play(&self.plans, dice, row, counts.as_deref_mut());
        }
    }
}

impl<R: Rules> Pair for Toy<R> {
    fn plan(&self, side: usize) -> Plan {
        Plan::new(Arc::clone(&self.plans[side]))
    }

    fn read_plan(&self, side: usize, reader: &Reader) -> Result<Plan> {
        Ok(Plan::new(Arc::new(self.rules.read_plan(side, reader)?)))
    }

    fn with_plan(&self, side: usize, plan: &Plan) -> Arc<dyn Game> {
        let mut plans = self.plans.clone();
        plans[side] = plan.typed();
        Arc::new(Self {
            layout: Arc::clone(&self.layout),
            rules: Arc::clone(&self.rules),
            plans,
        })
    }
}

impl<R: Rules> Narrate for Toy<R> {
    fn replay(&self, seed: u64, game: u64) -> Replay {
        let mut row = vec![0; self.layout.width()];
        self.play(seed, game, &mut row, None);
        Replay {
            row,
            ..Replay::default()
        }
    }

    fn describe(&self, totals: &Totals, _variants: &[Totals]) -> Description {
        let sentences = vec![format!("{} games were played.", totals.games)];
        Description {
            sentences,
            figures: self.rules.figures(totals),
            ..Description::default()
        }
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        self.rules.firings(counts)
    }
}

impl<R: Rules> Print for Toy<R> {
    fn printed(&self, params: &Params) -> Vec<Table> {
        let rows = params
            .iter()
            .map(|param| vec![engine::table::Cell::text(&param.key), param.cell()]);
        vec![Table {
            rows: rows.collect(),
            ..Table::new("rules", "Rules", &["Rule", "Value"])
        }]
    }

    fn board(&self) -> Figure {
        let blank = Drawing {
            width: 1.0,
            height: 1.0,
            shapes: vec![],
            legend: vec![],
            data: Table::default(),
        };
        Figure {
            name: "board".into(),
            title: "Board".into(),
            caption: String::new(),
            plot: Plot::Drawing(blank),
        }
    }
}

impl<R: Rules> Advise for Toy<R> {
    fn decisions(&self, _side: usize, params: &Params) -> Vec<Decision> {
        self.rules.decisions(params)
    }
}

impl<R: Rules> Foresee for Toy<R> {
    fn course(&self, seed: u64, game: u64, playouts: Playouts) -> Option<Course> {
        self.rules.course(self.playing(seed, game, playouts))
    }

    fn stakes(&self, seed: u64, game: u64, playouts: u32) -> Vec<Stake> {
        self.rules
            .stakes(self.playing(seed, game, Playouts::exactly(playouts)))
    }
}
