//! A run's three charts. Each title states what the battles show, if there were enough of them to show it.

use super::tally::Run;
use crate::play::Ending;
use crate::rules::Side;
use engine::estimate::{ENOUGH_GAMES, Estimate, Unit};
use engine::figure::{Axis, Curves, Figure, Plot, Recast, Scale, Series, Style};
use engine::game::spread;
use engine::words::capital;

/// What a chart says in words.
struct Words<'w> {
    name: &'w str,
    /// A title that is true of any run.
    topic: &'w str,
    finding: String,
    caption: &'w str,
}

fn figure(run: &Run, words: Words, panels: Vec<Curves>) -> Figure {
    Figure {
        name: words.name.into(),
        title: match run.totals.games >= ENOUGH_GAMES {
            true => capital(&words.finding),
            false => words.topic.into(),
        },
        caption: words.caption.into(),
        plot: Plot::Recast(Recast {
            topic: words.topic.into(),
            compared: panels.clone(),
            drawn: panels,
        }),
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
            name: run.setup.sides[side].alone().into(),
            points: (0..=last_turn(run)).map(point).collect(),
        }
    });
    let [first, second] = Side::BOTH.map(|side| &run.setup.sides[side].the);
    let [ours, theirs] = series.each_ref().map(|it| {
        let [start, end] = [0, it.points.len() - 1].map(|turn| it.points[turn].1.mean);
        format!("from {start:.0} to {end:.0}")
    });
    let finding = format!("in the average battle {first} go {ours} figures, and {second} {theirs}");
    let x = Axis::new("End of turn", Scale::Whole);
    let y = Axis::new("Figures on the table", Scale::Number);
    let panel = Curves {
        band: "middle 80% of battles".into(),
        ..Curves::new(Style::Lines, x, y, series.into())
    };
    let caption = "Each side's average strength; a finished battle stays in the count as it ended.";
    let words = Words {
        name: "strength",
        topic: "Strength, turn by turn",
        finding,
        caption,
    };
    figure(run, words, vec![panel])
}

/// "the British win 63% of battles, most of them on turns 9 to 13".
fn how_it_ends(run: &Run) -> String {
    let wins = |side: Side, turn: usize| -> u64 {
        let own = Ending::ALL.into_iter().filter(|it| it.winner() == side);
        own.map(|it| run.at.endings.get(&run.totals.counts, turn, it))
            .sum()
    };
    let by_turn = Side::BOTH.map(|side| {
        let turns = 0..=last_turn(run) as usize;
        Vec::from_iter(turns.map(|turn| wins(side, turn)))
    });
    let total = |side: Side| by_turn[side as usize].iter().sum::<u64>();
    let side = match total(Side::Second) > total(Side::First) {
        true => Side::Second,
        false => Side::First,
    };
    let when = match shortest_majority(&by_turn[side as usize]) {
        (first, last) if first == last => format!("turn {first}"),
        (first, last) if first + 1 == last => format!("turns {first} and {last}"),
        (first, last) => format!("turns {first} to {last}"),
    };
    let share = Estimate::wilson(total(side), run.totals.games).spoken(Unit::Share);
    let winners = &run.setup.sides[side].the;
    format!("{winners} win {share} of battles, mostly on {when}")
}

/// The ends of the shortest run of cells that holds more than half of all the `counts`.
fn shortest_majority(counts: &[u64]) -> (usize, usize) {
    let all: u64 = counts.iter().sum();
    let of_length = |length: usize| {
        let sums = counts.windows(length).map(|run| run.iter().sum::<u64>());
        let (first, most) = sums.enumerate().max_by_key(|&(_, sum)| sum)?;
        (2 * most > all).then_some((first, first + length - 1))
    };
    (1..=counts.len()).find_map(of_length).unwrap_or_default()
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
    let words = Words {
        name: "endings",
        topic: "When and how battles end",
        finding: how_it_ends(run),
        caption,
    };
    let panel = Curves::new(Style::Bars, x, y, series.collect());
    figure(run, words, vec![panel])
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
            name: run.setup.sides[side].alone().into(),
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
    let [first, second] = Side::BOTH.map(|side| &run.setup.sides[side].the);
    let [ours, theirs] =
        run.at
            .sides
            .each_ref()
            .map(|side| match spread(side.losses.all(&run.totals.counts)) {
                Estimate { low, high, .. } if low == high => low.to_string(),
                Estimate { low, high, .. } => format!("{low} to {high}"),
            });
    let words = Words {
        name: "losses",
        topic: "The spread of losses",
        finding: format!("{first} usually lose {ours} figures, and {second} {theirs}"),
        caption: &format!(
            "{caption} A side's usual losses are those of the middle 80% of battles."
        ),
    };
    figure(run, words, panels.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_majority_is_more_than_half() {
        assert_eq!(super::shortest_majority(&[0, 1, 6, 1, 2]), (2, 2));
        assert_eq!(super::shortest_majority(&[0, 1, 5, 2, 2]), (2, 3));
    }
}
