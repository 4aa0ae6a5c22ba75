//! Finding one game of a run worth telling.

use crate::Lab;
use engine::game::Game;
use std::collections::BTreeMap;
use std::ops::Range;

/// A place in the order of the game's ranking metric, seen from the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Worst,
    Median,
    Best,
}

/// For each result: how many games gave it, and the first that did.
type Results = BTreeMap<i64, (u64, u64)>;

fn note(results: &mut Results, value: i64, games: u64, first: u64) {
    let seen = results.entry(value).or_insert((0, first));
    *seen = (seen.0 + games, seen.1.min(first));
}

impl Pick {
    /// Games searched, unless the user says otherwise.
    pub const USUAL_SEARCH: u64 = 10_000;

    /// The first of `games` games (counted from 0) to have this result. Memory grows with the number
    /// of different results, not of games.
    pub fn find(self, game: &dyn Game, games: u64, lab: &Lab) -> u64 {
        let layout = game.layout();
        let sign = if layout.metrics[layout.rank].good == Some(false) { -1 } else { 1 };
        let add = |(results, rows): &mut (Results, Vec<i64>), chunk: Range<u64>| {
            rows.resize((chunk.end - chunk.start) as usize * layout.width(), 0);
            game.play(lab.seed, chunk.start, rows, None);
            for (row, number) in rows.chunks(layout.width()).zip(chunk) {
                note(results, sign * row[layout.rank], 1, number);
            }
        };
        lab.watch.expect("Searching", games);
        let mut all = Results::new();
        for (results, _) in lab.share_out(0..games, 1, Default::default, add) {
            results.into_iter().for_each(|(value, (games, first))| note(&mut all, value, games, first));
        }
        let played: u64 = all.values().map(|(games, _)| games).sum();
        let place = match self {
            Self::Worst => 1,
            Self::Median => played.div_ceil(2),
            Self::Best => played,
        };
        let mut passed = 0;
        let holds_place = |(games, _): &(u64, u64)| {
            passed += games;
            passed >= place
        };
        all.into_values().find(holds_place).map_or(0, |(_, first)| first)
    }
}
