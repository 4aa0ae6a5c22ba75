//! For the tests of any game: scripted dice, and the checks that every game must pass.

use crate::dice::{Draw, Streams};
use crate::estimate::Estimate;
use crate::figure::{Curves, Series};
use crate::game::{Game, Layout, NOTHING, Rival, Totals};
use crate::histogram::{Count, Histogram, Statistic};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// Dice that show what a test says, purpose by purpose, and their highest face after that.
#[derive(Clone, Debug, Default)]
pub struct Script {
    queues: Rc<RefCell<HashMap<u32, VecDeque<u32>>>>,
    purpose: u32,
}

impl Script {
    /// Queues `(face, sides)` rolls for `purpose`.
    pub fn with(self, purpose: u32, rolls: &[(u32, u32)]) -> Self {
        let middle = |&(face, sides): &(u32, u32)| {
            (((2 * u64::from(face) - 1) << 31) / u64::from(sides)) as u32
        };
        self.queues
            .borrow_mut()
            .entry(purpose)
            .or_default()
            .extend(rolls.iter().map(middle));
        self
    }

    /// How many queued rolls were never asked for.
    pub fn unused(&self) -> usize {
        self.queues.borrow().values().map(VecDeque::len).sum()
    }
}

impl Streams for Script {
    type Stream = Self;

    fn stream(&self, purpose: u32, _situation: u32) -> Self {
        Self {
            queues: Rc::clone(&self.queues),
            purpose,
        }
    }
}

impl Draw for Script {
    fn draw(&mut self) -> u32 {
        self.queues
            .borrow_mut()
            .get_mut(&self.purpose)
            .and_then(VecDeque::pop_front)
            .unwrap_or(u32::MAX)
    }
}

/// The rows of the first `games` games.
pub fn rows(game: &dyn Game, seed: u64, games: u64) -> Vec<Vec<i64>> {
    let width = game.layout().width();
    let mut rows = vec![0; width * games as usize];
    game.play(seed, 0, &mut rows, None);
    rows.chunks(width).map(<[i64]>::to_vec).collect()
}

/// The same without the count of rolls, for rules that throw different dice and yet must play alike.
pub fn rows_without_rolls(game: &dyn Game, seed: u64, games: u64) -> Vec<Vec<i64>> {
    let mut rows = rows(game, seed, games);
    if let Some(rolls) = game.layout().rolls {
        for row in &mut rows {
            row.remove(rolls);
        }
    }
    rows
}

/// Panics unless `game` and each of its `rivals` give the same rows together as alone.
/// Gives how many of the rivals' games were just as `game`'s, and how many were not.
pub fn plays_with_rivals(game: &dyn Game, rivals: &[&dyn Game], games: u64) -> [usize; 2] {
    const SEED: u64 = 3;
    const FIRST: usize = 5;
    let alone = |game| rows(game, SEED, FIRST as u64 + games).split_off(FIRST);
    let blank = |game: &dyn Game| vec![NOTHING + 1; game.layout().width() * games as usize];
    let mut own = blank(game);
    let mut theirs = Vec::from_iter(rivals.iter().map(|&rival| blank(rival)));
    let beside = rivals.iter().zip(&mut theirs);
    let mut beside = Vec::from_iter(beside.map(|(&game, rows)| Rival { game, rows }));
    game.play_with_rivals(SEED, FIRST as u64, &mut own, &mut beside);

    let own_alone = alone(game);
    assert!(own == own_alone.concat(), "its rivals change the game");
    let mut same = 0;
    for (place, (&rival, together)) in rivals.iter().zip(&theirs).enumerate() {
        let rows = alone(rival);
        assert!(*together == rows.concat(), "rival {place} plays otherwise");
        same += rows.iter().zip(&own_alone).filter(|(a, b)| a == b).count();
    }
    [same, rivals.len() * games as usize - same]
}

/// A hash of many games' rows: a change that moves it must say why.
pub fn signature(game: &dyn Game, games: u64) -> u64 {
    hash(rows(game, 1, games))
}

pub fn hash(rows: Vec<Vec<i64>>) -> u64 {
    let values = rows.into_iter().flatten();
    values.fold(0, |hash, value| crate::dice::fresh_seed(hash, value as u64))
}

/// Panics unless `game` keeps the promises of [`Game`] over `games` games.
pub fn conforms(game: &dyn Game, games: u64) {
    const SEED: u64 = 7;
    let layout = game.layout();
    let together = rows(game, SEED, games);
    let mut totals = Totals::new(layout);
    let mut counted_apart = vec![0; layout.counters];
    for (number, expected) in together.iter().enumerate().rev() {
        let mut alone = vec![NOTHING + 1; layout.width()];
        game.play(SEED, number as u64, &mut alone, Some(&mut counted_apart));
        assert_eq!(
            &alone, expected,
            "game {number} depends on the games before it, or on counting"
        );
        if number < 20 {
            assert_eq!(
                &game.replay(SEED, number as u64).row,
                expected,
                "replay {number} differs"
            );
        }
        keeps_the_laws(layout, expected, number);
        totals.add(expected, layout.width());
    }
    game.play(SEED, 0, &mut together.concat(), Some(&mut totals.counts));
    assert_eq!(
        totals.counts, counted_apart,
        "counts depend on how games are batched"
    );
    if let Some(rolls) = layout.rolls {
        let by_rule = game.rolls(&totals.counts);
        assert_eq!(
            i128::from(by_rule.iter().map(|rule| rule.times).sum::<u64>()),
            totals.moments[rolls].sum,
            "the rules' rolls do not add up to the games'"
        );
    }
    assert!(
        !game.describe(&totals, &[]).sentences.is_empty(),
        "a run has no summary"
    );
}

/// Panics unless each cell of the `row` of game `number` is in its range, and every law holds.
pub fn keeps_the_laws(layout: &Layout, row: &[i64], number: usize) {
    for (metric, value) in layout.metrics.iter().zip(row) {
        assert!(
            metric.range.contains(value),
            "{} is {value} in game {number}",
            metric.name
        );
    }
    for (detail, value) in layout.details.iter().zip(&row[layout.metrics.len()..]) {
        let fits = detail.range.contains(value) || (detail.event.is_some() && *value == NOTHING);
        assert!(fits, "{} is {value} in game {number}", detail.name);
    }
    let names = layout
        .metrics
        .iter()
        .map(|it| &it.name)
        .chain(layout.details.iter().map(|it| &it.name));
    let cells: HashMap<_, _> = names.zip(row).collect();
    for law in &layout.laws {
        let sum: i64 = law
            .terms
            .iter()
            .map(|(name, times)| cells[name] * times)
            .sum();
        assert!(sum <= law.most, "game {number} has {}", law.breach);
    }
}

/// The `panel` with its histogram worked out by plain loops, apart from the way that `report` does it.
pub fn worked_out(panel: &Curves) -> Curves {
    let mut panel = panel.clone();
    let Some(histogram) = panel.histogram.take() else {
        return panel;
    };
    for (series, name) in histogram.series.iter().enumerate() {
        let point = |(point, &x)| (x, estimate_at(&histogram, series, point));
        panel.series.push(Series {
            name: name.clone(),
            points: histogram.xs.iter().enumerate().map(point).collect(),
        });
    }
    panel
}

fn estimate_at(histogram: &Histogram, series: usize, point: usize) -> Estimate {
    let is_counted = |count: &&Count| match histogram.statistic {
        Statistic::ShareFromHereOn => count.point >= point,
        Statistic::Spread if count.is_final => count.point <= point,
        _ => count.point == point,
    };
    let own = histogram
        .counts
        .iter()
        .filter(|count| count.series == series);
    let counts: Vec<&Count> = own.filter(is_counted).collect();
    let times: u64 = counts.iter().map(|count| count.times).sum();
    match histogram.statistic {
        Statistic::PerGame => Estimate::exact(times as f64 / histogram.games as f64),
        Statistic::ShareOfGames | Statistic::ShareFromHereOn => {
            Estimate::wilson(times, histogram.games)
        }
        Statistic::Spread => {
            let most = counts.iter().map(|count| count.value).max().unwrap_or(0);
            let mut games_by_value = vec![0; most as usize + 1];
            for count in counts {
                games_by_value[count.value as usize] += count.times;
            }
            crate::game::spread(&games_by_value)
        }
    }
}
