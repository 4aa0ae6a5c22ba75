//! Two tiny games whose answers are known exactly, for testing the analyses.

mod duel;
mod raid;

use engine::figure::{Drawing, Figure, Plot};
use engine::game::{Description, Firing, Game, Layout, Replay, Totals};
use engine::params::Params;
use engine::scenario::{Library, Ruleset, Scenario};
use engine::table::Table;
use std::sync::Arc;

pub(crate) fn library() -> Arc<Library> {
    Arc::new(Library {
        rulesets: vec![
            Ruleset { name: "raid", sides: &["policy"], build: raid::build },
            Ruleset { name: "duel", sides: &["red", "blue"], build: duel::build },
        ],
        files: [raid::FILES, duel::FILES].concat(),
        read: |_| Ok(None),
    })
}

/// The one-sided game, after `settings` as typed for `--set`.
pub(crate) fn raid(settings: &[&str]) -> Scenario {
    edited("raid", settings)
}

/// The two-sided game, after `settings` as typed for `--set`.
pub(crate) fn duel(settings: &[&str]) -> Scenario {
    edited("duel", settings)
}

fn edited(name: &str, settings: &[&str]) -> Scenario {
    let scenario = library().scenario(name).unwrap();
    settings.iter().fold(scenario, |scenario, setting| scenario.with_setting(setting).unwrap())
}

/// What a toy has of its own.
trait Rules: Send + Sync {
    fn play(&self, seed: u64, game: u64, row: &mut [i64], counts: Option<&mut [u64]>);

    fn figures(&self, _totals: &Totals) -> Vec<Figure> {
        Vec::new()
    }

    fn firings(&self, _counts: &[u64]) -> Vec<Firing> {
        Vec::new()
    }
}

struct Toy<R>(Layout, R);

impl<R: Rules> Game for Toy<R> {
    fn layout(&self) -> &Layout {
        &self.0
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], mut counts: Option<&mut [u64]>) {
        for (row, game) in rows.chunks_mut(self.0.width()).zip(first..) {
            self.1.play(seed, game, row, counts.as_deref_mut());
        }
    }

    fn replay(&self, seed: u64, game: u64) -> Replay {
        let mut row = vec![0; self.0.width()];
        self.1.play(seed, game, &mut row, None);
        Replay { row, ..Replay::default() }
    }

    fn describe(&self, totals: &Totals) -> Description {
        let sentences = vec![format!("{} games were played.", totals.games)];
        Description { sentences, figures: self.1.figures(totals), ..Description::default() }
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        self.1.firings(counts)
    }

    fn printed(&self, params: &Params) -> Vec<Table> {
        let rows = params.iter().map(|param| vec![engine::table::Cell::text(&param.key), param.cell()]);
        vec![Table { rows: rows.collect(), ..Table::new("rules", "Rules", &["Rule", "Value"]) }]
    }

    fn board(&self) -> Figure {
        let blank =
            Drawing { width: 1.0, height: 1.0, shapes: vec![], legend: vec![], data: Table::default() };
        Figure {
            name: "board".into(),
            title: "Board".into(),
            caption: String::new(),
            plot: Plot::Drawing(blank),
        }
    }
}

#[test]
fn the_toys_keep_the_promises_of_a_game_and_their_stated_odds() {
    let lab = crate::Lab { seed: 1, watch: &() };
    let bold = raid(&[]).with_policy(0, &raid(&[]).find_policy(0, "greedy").unwrap());
    for (scenario, story) in [(raid(&[]), 0.56 * 0.95), (bold, 0.56 * 0.9), (duel(&[]), 0.5)] {
        let game = scenario.build().unwrap().game;
        engine::testing::conforms(&*game, 50);
        let found = lab.totals(&*game, 0..200_000, false).estimates(game.layout())[game.layout().story];
        assert!((found.mean - story).abs() < 2.0 * found.half_width(), "{found:?} for {story}");
    }
}
