//! Whole battles between commanders, each written as a row.

use super::contest::Contest;
use super::master::Battle;
use crate::play::{Observer, Position};
use crate::results::{Rows, fill};
use engine::dice::Dice;
use fearless_simd::Simd;

impl Contest {
    /// Plays a battle for each row, in which neither side is a master.
    pub(crate) fn play_rows(
        &self,
        simd: impl Simd,
        seed: u64,
        first: u64,
        rows: Rows,
        mut observer: impl Observer,
    ) {
        let commanders = self.commanders();
        for (row, game) in rows.zip(first..) {
            let armies = self.armies(seed, game);
            let mut position =
                Position::between(&self.setup, armies, simd, Dice::new(seed, game), observer);
            let ending = position.play_on(&mut commanders.clone());
            fill(
                row,
                &self.setup,
                &position.board.field,
                ending.expect("a commander gives only legal orders"),
            );
            observer = position.observer;
        }
    }

    /// The same for any commanders, with the instructions that every processor has.
    pub(crate) fn play_plainly(
        &self,
        seed: u64,
        first: u64,
        rows: Rows,
        observer: &mut dyn Observer,
    ) {
        for (row, game) in rows.zip(first..) {
            let mut battle = Battle::new(self, seed, game, &mut *observer);
            let ending = battle.play_to_the_end();
            fill(row, &self.setup, &battle.position.board.field, ending);
        }
    }
}
