//! A run's three charts.

use super::tally::Run;
use crate::play::Ending;
use crate::rules::Side;
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Figure, Plot, Scale, Series, Style};
use engine::game::spread;

fn figure(name: &str, title: &str, caption: &str, panels: Vec<Curves>) -> Figure {
    Figure {
        name: name.into(),
        title: title.into(),
        caption: caption.into(),
        plot: Plot::Curves(panels),
    }
}

/// The last turn on which any battle ended.
fn last_turn(run: &Run) -> u32 {
    let ended = |&turn: &u32| {
        Ending::ALL.iter().any(|&ending| {
            run.at
                .endings
                .get(&run.totals.counts, turn as usize, ending)
                > 0
        })
    };
    (1..=run.setup.rules.turns).rfind(ended).unwrap_or(1)
}

pub(super) fn strength(run: &Run) -> Figure {
    let series = Side::BOTH.map(|side| {
        let point = |turn| {
            (
                f64::from(turn),
                spread(
                    run.at.sides[side as usize]
                        .strength
                        .row(&run.totals.counts, turn as usize),
                ),
            )
        };
        Series {
            name: run.setup.sides[side].adjective.as_str().into(),
            points: (0..=last_turn(run)).map(point).collect(),
        }
    });
    let x = Axis::new("End of turn", Scale::Whole);
    let y = Axis::new("Figures on the table", Scale::Number);
    let panel = Curves {
        band: "middle 80% of battles".into(),
        ..Curves::new(Style::Lines, x, y, series.into())
    };
    let caption = "Each side's average strength; a finished battle stays in the count as it ended.";
    figure("strength", "Strength, turn by turn", caption, vec![panel])
}

pub(super) fn endings(run: &Run) -> Figure {
    let endings = Ending::ALL.into_iter().filter(|&it| run.can_end(it));
    let series = endings.map(|ending| {
        let share = |turn| {
            Estimate::wilson(
                run.at
                    .endings
                    .get(&run.totals.counts, turn as usize, ending),
                run.totals.games,
            )
        };
        let points = (1..=last_turn(run)).map(|turn| (f64::from(turn), share(turn)));
        Series {
            name: ending.label(run.setup),
            points: points.collect(),
        }
    });
    let x = Axis::new("Turn", Scale::Whole);
    let y = Axis::new("Battles ending", Scale::Share);
    let caption = "The share of battles that end on each turn, by result.";
    figure(
        "endings",
        "When and how battles end",
        caption,
        vec![Curves::new(Style::Bars, x, y, series.collect())],
    )
}

pub(super) fn losses(run: &Run) -> Figure {
    let panels = Side::BOTH.map(|side| {
        let battles = run.at.sides[side as usize].losses.all(&run.totals.counts);
        let most = battles
            .iter()
            .rposition(|&battles| battles > 0)
            .unwrap_or(0);
        let points = (0..=most).map(|lost| {
            (
                lost as f64,
                Estimate::wilson(battles[lost], run.totals.games),
            )
        });
        let series = vec![Series {
            name: run.setup.sides[side].adjective.as_str().into(),
            points: points.collect(),
        }];
        let x = Axis::new(
            format!(
                "{} figures killed and wounded",
                run.setup.sides[side].adjective.as_str()
            ),
            Scale::Whole,
        );
        Curves::new(Style::Bars, x, Axis::new("Battles", Scale::Share), series)
    });
    let caption = "The share of battles with each number killed and wounded; figures that fled are not counted.";
    figure("losses", "The spread of losses", caption, panels.into())
}
