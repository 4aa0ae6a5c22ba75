//! The river: how near the swimmers come to drowning, and what a little less energy would cost.

use super::series;
use crate::energy::{Energy, POINT, points};
use crate::results::figure;
use crate::results::tally::{Blocks, Swim, TOP_SCORE};
use crate::rules::Setup;
use engine::estimate::{ENOUGH_GAMES, Estimate, grouped};
use engine::figure::{Axis, Curves, Figure, Plot, Recast, Scale, Style, Zone};
use engine::game::{Layout, Totals};
use engine::histogram::{Count, Histogram, Statistic};
use engine::params::Value;
use engine::words::{capital, spelt};

/// A score is drawn if one swimmer in this many has it.
const RARE: u64 = 1000;

/// The lower panel goes as far as this many points of energy less.
const MOST_LESS: u8 = 5;

/// The edits that set the men out a point weaker, two points, and so on.
pub(crate) fn weaker_platoons(setup: &Setup) -> Vec<Vec<(String, Value)>> {
    let starts =
        (1..=MOST_LESS).map(|less| points(setup.rules.start_energy - Energy::from(less) * POINT));
    starts
        .filter(|&start| start > 0.0)
        .map(|start| vec![("energy.start".to_owned(), Value::Number(start))])
        .collect()
}

/// `weaker` has the games of the first so many [`weaker_platoons`].
pub(crate) fn drowning(
    setup: &Setup,
    at: &Blocks,
    layout: &Layout,
    totals: &Totals,
    weaker: &[Totals],
) -> Figure {
    let die = setup.river_dice().max().unwrap_or(1) as usize;
    let men = |sum: Swim| {
        Vec::from_iter((0..=TOP_SCORE).map(|score| at.scores.get(&totals.counts, score, sum)))
    };
    let bank = Bank {
        games: totals.games,
        swam: men(Swim::Swam),
        drowned: men(Swim::Drowned),
        die,
    };
    let tolls = tolls(layout, totals, weaker);
    let mut caption = format!(
        "The men who swim the Sittang, by their score rounded down, without the officer, the wounded who need not \
         swim, and any score that fewer than 1 in {RARE} have."
    );
    if setup.river_dice().any(|sides| sides as usize != die) {
        caption += " Modifiers change the die, and the edge is that of the largest.";
    }
    if bank.swam[TOP_SCORE] > 0 {
        caption += &format!(" The last score stands for {TOP_SCORE} or more.");
    }
    if let Some(Totals { games, .. }) = weaker.first() {
        caption += &format!(
            " Below, all the men who drown when the platoon sets out weaker, from {} more games at each point.",
            grouped(*games)
        );
    }
    let topic = "Who drowns in the Sittang";
    let compared = vec![bank.all_swimmers()];
    let mut drawn = vec![bank.drowned_apart()];
    drawn.extend((!weaker.is_empty()).then(|| cliff(&tolls)));
    let title = (totals.games >= ENOUGH_GAMES && bank.swimmers() > 0).then(|| bank.finding(&tolls));
    let plot = Plot::Recast(Recast {
        topic: topic.to_owned(),
        drawn,
        compared,
    });
    figure("drowning", title.as_deref().unwrap_or(topic), caption, plot)
}

/// The men of all the games, by their score.
struct Bank {
    games: u64,
    swam: Vec<u64>,
    drowned: Vec<u64>,
    die: usize,
}

impl Bank {
    fn swimmers(&self) -> u64 {
        self.swam.iter().sum()
    }

    fn all_swimmers(&self) -> Curves {
        self.bars(&["Swimmers"], |score| vec![self.swam[score]])
    }

    fn drowned_apart(&self) -> Curves {
        self.bars(&["Cross", "Drown"], |score| {
            vec![self.swam[score] - self.drowned[score], self.drowned[score]]
        })
    }

    /// `men` gives those of one score in each of the `series`.
    fn bars(&self, series: &[&str], men: impl Fn(usize) -> Vec<u64>) -> Curves {
        let is_common =
            |&score: &usize| self.swam[score] > 0 && self.swam[score] * RARE >= self.swimmers();
        let common: Vec<usize> = (0..=TOP_SCORE).filter(is_common).collect();
        let mut histogram = Histogram {
            games: self.games,
            statistic: Statistic::PerGame,
            series: series.iter().map(|&name| name.to_owned()).collect(),
            xs: Vec::new(),
            counts: Vec::new(),
        };
        if let (Some(&lowest), Some(&highest)) = (common.first(), common.last()) {
            // The edge of the cliff is always in the picture.
            let first = lowest.min(self.die.saturating_sub(3));
            let last = highest.max(self.die) + 1;
            histogram.xs = (first..=last).map(|score| score as f64).collect();
            for score in common {
                let count = |(series, men)| Count::new(series, score - first, men);
                histogram
                    .counts
                    .extend(men(score).into_iter().enumerate().map(count));
            }
        }

        let edge = Some(self.die as f64 - 0.5);
        let zones = vec![
            Zone {
                from: None,
                to: edge,
                label: "May drown".to_owned(),
                shaded: true,
            },
            Zone {
                from: edge,
                to: None,
                label: "Safe".to_owned(),
                shaded: false,
            },
        ];
        let x = Axis::new("Score at the bank (energy plus poles)", Scale::Whole);
        let y = Axis::new("Men who swim, a game", Scale::Number);
        Curves {
            zones,
            band: String::new(),
            ..Curves::counted(Style::Bars, x, y, histogram)
        }
    }

    /// The river's toll, and what the smallest shortfall that costs another man makes it.
    fn finding(&self, tolls: &[Estimate]) -> String {
        let men = |men: Estimate| men.mean.round() as u64;
        let drowned = self.drowned.iter().sum::<u64>() as f64 / self.games as f64;
        let toll = match drowned.round() as u64 {
            0 => "Hardly a swimmer drowns".to_owned(),
            1 => "One swimmer drowns".to_owned(),
            men => format!("{} swimmers drown", capital(&spelt(men))),
        };
        match tolls
            .iter()
            .position(|weaker| weaker.low >= tolls[0].high + 1.0)
        {
            Some(less) => {
                let points = if less == 1 {
                    "a point".to_owned()
                } else {
                    format!("{} points", spelt(less as u64))
                };
                format!(
                    "{toll}; with {points} less energy, {} would",
                    spelt(men(tolls[less]))
                )
            }
            None => toll,
        }
    }
}

/// The men drowned as the rules stand, and then with each point of energy less.
fn tolls(layout: &Layout, totals: &Totals, weaker: &[Totals]) -> Vec<Estimate> {
    let drowned = layout
        .metric("drowned")
        .expect("every breakout counts its drowned");
    let toll = |played: &Totals| layout.metrics[drowned].estimate(&played.moments[drowned]);
    [totals].into_iter().chain(weaker).map(toll).collect()
}

fn cliff(tolls: &[Estimate]) -> Curves {
    let line = series(
        "Men drowned",
        tolls
            .iter()
            .enumerate()
            .map(|(less, &toll)| (less as f64, toll)),
    );
    let x = Axis::new("Points of energy less at the start", Scale::Whole);
    Curves::new(
        Style::Lines,
        x,
        Axis::new("Men who would drown, a game", Scale::Number),
        vec![line],
    )
}
