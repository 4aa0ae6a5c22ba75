//! The raid: a whole small game, to copy when adding another, and to test the questions against known odds.

mod raid;

use engine::figure::{Drawing, Figure, Plot};
use engine::game::{Advise, Description, Firing, Layout, Narrate, Play, Print, Replay, Totals};
use engine::moves::Decision;
use engine::params::Params;
use engine::scenario::Ruleset;
use engine::table::Table;

pub const RULESET: Ruleset = Ruleset {
    name: "raid",
    sides: &["policy"],
    build: raid::build,
};

/// Each file's path under `configs`, and its text.
pub const FILES: &[(&str, &str)] = raid::FILES;

/// What a toy has of its own.
pub trait Rules: Send + Sync {
    fn play(&self, seed: u64, game: u64, row: &mut [i64], counts: Option<&mut [u64]>);

    fn figures(&self, _totals: &Totals) -> Vec<Figure> {
        Vec::new()
    }

    fn firings(&self, _counts: &[u64]) -> Vec<Firing> {
        Vec::new()
    }

    fn decisions(&self, _params: &Params) -> Vec<Decision> {
        Vec::new()
    }
}

/// A game with the plainest of replays, tables and boards.
pub struct Toy<R>(pub Layout, pub R);

impl<R: Rules> Play for Toy<R> {
    fn layout(&self) -> &Layout {
        &self.0
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], mut counts: Option<&mut [u64]>) {
        for (row, game) in rows.chunks_mut(self.0.width()).zip(first..) {
            self.1.play(seed, game, row, counts.as_deref_mut());
        }
    }
}

impl<R: Rules> Narrate for Toy<R> {
    fn replay(&self, seed: u64, game: u64) -> Replay {
        let mut row = vec![0; self.0.width()];
        self.1.play(seed, game, &mut row, None);
        Replay {
            row,
            ..Replay::default()
        }
    }

    fn describe(&self, totals: &Totals, _variants: &[Totals]) -> Description {
        let sentences = vec![format!("{} games were played.", totals.games)];
        Description {
            sentences,
            figures: self.1.figures(totals),
            ..Description::default()
        }
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        self.1.firings(counts)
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
        self.1.decisions(params)
    }
}

impl<R: Rules> engine::game::Pair for Toy<R> {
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
