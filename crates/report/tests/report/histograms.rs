//! The curves that Polars makes of a game's counts.

use engine::dice::{Dice, Draw, Streams};
use engine::figure::{Axis, Curves, Figure, Plot, Scale, Style};
use engine::histogram::{Count, Histogram, Statistic};
use engine::testing::worked_out;
use polars::prelude::*;
use report::chart::Chart;

fn panel(histogram: Histogram) -> Curves {
    let axis = || Axis::new("Men", Scale::Number);
    Curves::counted(Style::Lines, axis(), axis(), histogram)
}

fn frame(panel: Curves) -> DataFrame {
    let figure = Figure {
        name: String::new(),
        title: String::new(),
        caption: String::new(),
        plot: Plot::Curves(vec![panel]),
    };
    Chart::from(&figure).frame
}

#[test]
fn a_finished_game_stays_in_the_mean_and_the_band() {
    let count = |point, games, men, is_final| Count {
        value: men,
        is_final,
        ..Count::new(0, point, games)
    };
    let frame = frame(panel(Histogram {
        games: 10,
        statistic: Statistic::Spread,
        series: vec!["Men".to_owned()],
        xs: vec![0.0, 1.0, 2.0],
        counts: vec![
            count(0, 10, 8, false),
            count(1, 2, 0, true),
            count(1, 8, 5, false),
            count(2, 8, 4, false),
        ],
    }));
    let column = |name: &str| Vec::from_iter(frame[name].f64().unwrap().into_no_null_iter());
    assert_eq!(column("mean"), [8.0, 4.0, 3.2]);
    assert_eq!(column("low"), [8.0, 0.0, 0.0]);
    assert_eq!(column("high"), [8.0, 5.0, 4.0]);
}

#[test]
fn every_statistic_is_what_plain_loops_give() {
    use Statistic::{PerGame, ShareFromHereOn, ShareOfGames, Spread};
    for statistic in [PerGame, ShareOfGames, ShareFromHereOn, Spread] {
        // The smaller cases leave points and whole series empty.
        for size in [0, 1, 3, 10, 40, 200] {
            let mut dice = Dice::new(1, size).stream(0, 0);
            let count = |_| Count {
                series: dice.die(2) as usize - 1,
                point: dice.die(8) as usize - 1,
                times: u64::from(dice.die(100) - 1),
                value: u64::from(dice.die(12) - 1),
                is_final: dice.die(3) == 1,
            };
            let panel = panel(Histogram {
                games: 20_000,
                statistic,
                series: vec!["Won".to_owned(), "Lost".to_owned()],
                xs: (0..8).map(f64::from).collect(),
                counts: (0..size).map(count).collect(),
            });
            assert_eq!(
                frame(panel.clone()),
                frame(worked_out(&panel)),
                "{statistic:?} of {size}"
            );
        }
    }
}
