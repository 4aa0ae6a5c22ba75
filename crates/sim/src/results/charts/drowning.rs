//! The river: how near the swimmers come to drowning, and what a little less energy would cost.

use super::series;
use crate::energy::{Energy, POINT, points};
use crate::results::tally::{Blocks, Swim, TOP_SCORE};
use crate::results::{figure, men_a_game};
use crate::rules::Setup;
use engine::estimate::{ENOUGH_GAMES, Estimate, grouped};
use engine::figure::{Axis, Curves, Figure, Plot, Recast, Scale, Style, Zone};
use engine::game::{Layout, Totals};
use engine::params::Value;
use engine::words::{capital, spelt};

/// A score is drawn if one swimmer in this many has it.
const RARE: f64 = 1000.0;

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
    let sum = |score: usize, sum: Swim| at.scores.get(&totals.counts, score, sum);
    let die = setup.river_dice().max().unwrap_or(1) as usize;
    let seen = |score: &usize| sum(*score, Swim::Games) > 0;
    let top = (0..=TOP_SCORE).rfind(seen);
    let swimmers = |score: usize| {
        (
            score as f64,
            men_a_game(
                setup,
                totals.games,
                sum(score, Swim::Swam),
                sum(score, Swim::SwamSquared),
            ),
        )
    };
    let scores = || top.into_iter().flat_map(|top| 0..=top.max(die));
    let swimmers = series("Swimmers", scores().map(swimmers));
    let x = || Axis::new("Score at the bank (energy plus poles)", Scale::Whole);
    let lost = scores()
        .map(|score| sum(score, Swim::Drowned) as f64 / totals.games as f64)
        .collect();
    let bank = Bank::new(&swimmers.points, lost, die);
    let tolls = tolls(layout, totals, weaker);
    let mut caption = format!(
        "The men who swim the Sittang, by their score rounded down, without the officer, the wounded who need not \
         swim, and any score that fewer than 1 in {RARE} have."
    );
    if setup.river_dice().any(|sides| sides as usize != die) {
        caption += " Modifiers change the die, and the edge is that of the largest.";
    }
    if top == Some(TOP_SCORE) {
        caption += &format!(" The last score stands for {TOP_SCORE} or more.");
    }
    if let Some(Totals { games, .. }) = weaker.first() {
        caption += &format!(
            " Below, all the men who drown when the platoon sets out weaker, from {} more games at each point.",
            grouped(*games)
        );
    }
    let topic = "Who drowns in the Sittang";
    let [scores, compared] = bank.scores(x());
    let compared = vec![compared];
    let mut drawn = vec![scores];
    drawn.extend((!weaker.is_empty()).then(|| cliff(&tolls)));
    let title = (totals.games >= ENOUGH_GAMES && bank.all > 0.0).then(|| bank.finding(&tolls));
    let plot = Plot::Recast(Recast {
        topic: topic.to_owned(),
        drawn,
        compared,
    });
    figure("drowning", title.as_deref().unwrap_or(topic), caption, plot)
}

/// The swimmers of the average game, by their score.
struct Bank {
    swimmers: Vec<Estimate>,
    /// Those of them who drowned.
    lost: Vec<f64>,
    all: f64,
    die: usize,
}

impl Bank {
    fn new(points: &[(f64, Estimate)], lost: Vec<f64>, die: usize) -> Self {
        let swimmers: Vec<_> = points.iter().map(|(_, men)| *men).collect();
        Self {
            all: swimmers.iter().map(|men| men.mean).sum(),
            swimmers,
            lost,
            die,
        }
    }

    /// With the drowned apart, and then without, for comparing.
    fn scores(&self, x: Axis) -> [Curves; 2] {
        let common = self
            .swimmers
            .iter()
            .enumerate()
            .filter(|(_, men)| men.mean * RARE >= self.all);
        let common: Vec<_> = common.filter(|(_, men)| men.mean > 0.0).collect();
        let first = common.first().map_or(1, |it| it.0);
        let last = common.last().map_or(0, |it| it.0);
        // The edge of the cliff is always in the picture.
        let shown = first.min(self.die.saturating_sub(3))..=last.max(self.die) + 1;
        let bars = |name, part: &dyn Fn(f64, f64) -> f64| {
            let men = |score| {
                common
                    .iter()
                    .find(|it| it.0 == score)
                    .map(|it| part(it.1.mean, self.lost[score]))
            };
            let bar = |score| (score as f64, Estimate::exact(men(score).unwrap_or(0.0)));
            series(name, shown.clone().filter(|_| self.all > 0.0).map(bar))
        };
        let all = vec![bars("Swimmers", &|all, _| all)];
        let bars = vec![
            bars("Cross", &|all, lost| all - lost),
            bars("Drown", &|_, lost| lost),
        ];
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
        let panel = Curves::new(
            Style::Bars,
            x,
            Axis::new("Men who swim, a game", Scale::Number),
            bars,
        );
        let apart = Curves {
            zones,
            band: String::new(),
            ..panel
        };
        [
            apart.clone(),
            Curves {
                series: all,
                ..apart
            },
        ]
    }

    /// The river's toll, and what the smallest shortfall that costs another man makes it.
    fn finding(&self, tolls: &[Estimate]) -> String {
        let men = |men: Estimate| men.mean.round() as u64;
        let toll = match men(Estimate::exact(self.lost.iter().sum())) {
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
