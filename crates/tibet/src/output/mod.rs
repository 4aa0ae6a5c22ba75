//! The battle as a [`Game`]: its rows and counts, and all that is said or drawn about it.

mod charts;
mod describe;
mod firings;
mod narrator;
mod picture;
mod printed;
mod row;
mod story;
mod tally;

use crate::battle::Battle;
use crate::lanes::{Job, Lanes, widest};
use crate::setup::Setup;
use engine::Result;
use engine::dice::Dice;
use engine::figure::Figure;
use engine::game::{Description, Firing, Game, Layout, Replay, Totals};
use engine::params::{Params, Reader};
use engine::table::Table;
use narrator::Narrator;
use tally::{Cells, Tally};

struct Tibet {
    setup: Setup,
    layout: Layout,
    cells: Cells,
}

pub(crate) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let setup = Setup::read(reader)?;
    let cells = Cells::new(&setup);
    Ok(Box::new(Tibet { layout: row::layout(&setup, cells.len), setup, cells }))
}

struct Batch<'b> {
    game: &'b Tibet,
    seed: u64,
    first: u64,
    rows: &'b mut [i64],
    counts: Option<&'b mut [u64]>,
}

impl Job for Batch<'_> {
    fn run<L: Lanes>(self) {
        let Self { game: Tibet { setup, layout, cells }, seed, first, rows, mut counts } = self;
        for (row, game) in rows.chunks_exact_mut(layout.width()).zip(first..) {
            let dice = Dice::new(seed, game);
            if let Some(counts) = counts.as_deref_mut() {
                let mut battle = Battle::<_, L>::in_lanes(setup, dice, Tally { setup, cells, counts });
                let ending = battle.fight();
                battle.observer.close(&battle.field, ending);
                row::fill(row, &battle.field, ending);
            } else {
                let mut battle = Battle::<_, L>::in_lanes(setup, dice, ());
                let ending = battle.fight();
                row::fill(row, &battle.field, ending);
            }
        }
    }
}

impl Game for Tibet {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>) {
        widest(Batch { game: self, seed, first, rows, counts });
    }

    fn replay(&self, seed: u64, game: u64) -> Replay {
        let mut battle = Battle::new(&self.setup, Dice::new(seed, game), Narrator::new(&self.setup));
        let ending = battle.fight();
        let mut row = vec![0; self.layout.width()];
        row::fill(&mut row, &battle.field, ending);
        Replay { row, ..battle.observer.finish(&battle.field, ending) }
    }

    fn describe(&self, totals: &Totals) -> Description {
        describe::describe(self, totals)
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        firings::firings(self, counts)
    }

    fn printed(&self, params: &Params) -> Vec<Table> {
        printed::tables(&self.setup.charts, params)
    }

    fn board(&self) -> Figure {
        picture::deployment(&self.setup)
    }

    fn on_time(&self) -> Option<usize> {
        Some(row::TURN_LIMIT)
    }
}

/// "1 figure", "2 figures".
fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
