//! A run's three charts.

use super::Tibet;
use crate::battle::Ending;
use crate::setup::Side;
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Figure, Plot, Scale, Series, Style};
use engine::game::{Totals, spread};

fn figure(name: &str, title: &str, caption: &str, panels: Vec<Curves>) -> Figure {
    Figure { name: name.into(), title: title.into(), caption: caption.into(), plot: Plot::Curves(panels) }
}

/// The last turn on which any battle ended.
fn last_turn(game: &Tibet, totals: &Totals) -> u32 {
    let ended =
        |&turn: &u32| Ending::ALL.iter().any(|&ending| totals.counts[game.cells.ended(turn, ending)] > 0);
    (1..=game.setup.rules.turns).rfind(ended).unwrap_or(1)
}

pub(super) fn strength(game: &Tibet, totals: &Totals) -> Figure {
    let series = Side::BOTH.map(|side| {
        let point = |turn| (f64::from(turn), spread(&totals.counts[game.cells.strength(side, turn)]));
        Series { name: side.name().into(), points: (0..=last_turn(game, totals)).map(point).collect() }
    });
    let (x, y) = (Axis::new("End of turn", Scale::Whole), Axis::new("Figures on the table", Scale::Number));
    let panel =
        Curves { band: "middle 80% of battles".into(), ..Curves::new(Style::Lines, x, y, series.into()) };
    let caption = "Each side's average strength; a finished battle stays in the count as it ended.";
    figure("strength", "Strength, turn by turn", caption, vec![panel])
}

pub(super) fn endings(game: &Tibet, totals: &Totals) -> Figure {
    let names = ["British clear the field", "British win on time", "Tibetans win on time", "British routed"];
    let series = Ending::ALL.into_iter().zip(names).map(|(ending, name)| {
        let share = |turn| Estimate::wilson(totals.counts[game.cells.ended(turn, ending)], totals.games);
        let points = (1..=last_turn(game, totals)).map(|turn| (f64::from(turn), share(turn)));
        Series { name: name.into(), points: points.collect() }
    });
    let (x, y) = (Axis::new("Turn", Scale::Whole), Axis::new("Battles ending", Scale::Share));
    let caption = "The share of battles that end on each turn, by result.";
    figure(
        "endings",
        "When and how battles end",
        caption,
        vec![Curves::new(Style::Bars, x, y, series.collect())],
    )
}

pub(super) fn losses(game: &Tibet, totals: &Totals) -> Figure {
    let panels = Side::BOTH.map(|side| {
        let battles = &totals.counts[game.cells.losses(side)];
        let most = battles.iter().rposition(|&battles| battles > 0).unwrap_or(0);
        let points = (0..=most).map(|lost| (lost as f64, Estimate::wilson(battles[lost], totals.games)));
        let series = vec![Series { name: side.name().into(), points: points.collect() }];
        let x = Axis::new(format!("{} figures killed and wounded", side.name()), Scale::Whole);
        Curves::new(Style::Bars, x, Axis::new("Battles", Scale::Share), series)
    });
    let caption =
        "The share of battles with each number killed and wounded; figures that fled are not counted.";
    figure("losses", "The spread of losses", caption, panels.into())
}
