//! A game in which the sides roll for their plans, in secret, before each playing.

use super::Playable;
use engine::dice::{Bag, Chance, Dice, Draw, fresh_seed};
use engine::figure::Figure;
use engine::game::{Description, Firing, Game, Layout, Replay, Totals};
use engine::params::Params;
use engine::table::Table;

/// Keeps the roll for plans apart from the game's own dice.
const CHOOSING: u64 = u64::from_be_bytes(*b"choosing");

pub(crate) struct Mixture {
    /// The metrics alone, which are all that the pairings are sure to share.
    layout: Layout,
    /// Each pairing, and the top of its band on one roll.
    bands: Vec<(Playable, Chance)>,
}

impl Mixture {
    /// From pairings of one scenario, with chances that add up to 1.
    pub(crate) fn new(pairings: impl IntoIterator<Item = (Playable, f64)>) -> Self {
        let mut total = 0.0;
        let band = |(game, chance): (Playable, f64)| {
            total += chance;
            (game, Chance::percent(total * 100.0))
        };
        let bands: Vec<_> = pairings.into_iter().filter(|(_, chance)| *chance > 0.0).map(band).collect();
        Self { layout: Layout { details: Vec::new(), counters: 0, ..bands[0].0.layout().clone() }, bands }
    }

    fn pairing(&self, seed: u64, game: u64) -> &dyn Game {
        let roll = Dice::new(fresh_seed(seed, CHOOSING), game).stream(0, 0).draw();
        &*self.bands.iter().find(|(_, top)| top.covers(roll)).unwrap_or(&self.bands[0]).0
    }
}

impl Game for Mixture {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn play(&self, seed: u64, first: u64, rows: &mut [i64], _counts: Option<&mut [u64]>) {
        let mut whole = Vec::new();
        for (row, game) in rows.chunks_mut(self.layout.width()).zip(first..) {
            let pairing = self.pairing(seed, game);
            whole.resize(pairing.layout().width(), 0);
            pairing.play(seed, game, &mut whole, None);
            row.copy_from_slice(&whole[..row.len()]);
        }
    }

    fn replay(&self, seed: u64, game: u64) -> Replay {
        self.pairing(seed, game).replay(seed, game)
    }

    // It keeps no counts, so it has no charts or firings of its own.
    fn describe(&self, _totals: &Totals) -> Description {
        Description::default()
    }

    fn firings(&self, _counts: &[u64]) -> Vec<Firing> {
        Vec::new()
    }

    fn printed(&self, params: &Params) -> Vec<Table> {
        self.bands[0].0.printed(params)
    }

    fn board(&self) -> Figure {
        self.bands[0].0.board()
    }
}
