//! How widely a metric ranges over many sets of guesses.

use crate::gap::{axis, margin, reference};
use crate::lineup::Arm;
use crate::variants::Measured;
use crate::{Answer, Quote};
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Scale, Series, Style};
use engine::game::Metric;
use engine::table::{Cell, Table};
use serde_json::json;

/// About how many bars a histogram has.
const BARS: f64 = 20.0;

pub(super) struct Spread<'s> {
    pub(super) arms: &'s [Arm],
    /// Each arm with the guesses that we made.
    pub(super) stand: &'s [Measured],
    /// At least one.
    pub(super) draws: &'s [Vec<Measured>],
}

impl Spread<'_> {
    pub(super) fn tell(&self, metrics: &[usize], sample: &str, answer: &mut Answer) {
        let columns =
            ["Measure", "As it stands", "Lowest", "1 in 10 below", "Middle", "1 in 10 above", "Highest"];
        let mut table = Table::new("spread", "Results under other guesses", &columns);
        let mut documents = Vec::new();
        for &at in metrics {
            let metric = self.metric(at);
            for (number, arm) in self.arms.iter().enumerate() {
                let means = self.means(number, at);
                let marks = [0, 1, 5, 9, 10].map(|tenths| means[((means.len() - 1) * tenths + 5) / 10]);
                let (stands, with) = (self.stand[number].metrics[at], self.with(arm));
                let places = self.estimates(at).map(|it| it.decimals(metric.unit)).min().unwrap_or(0);
                let shown = marks.map(|mean| metric.unit.show(mean, places));
                let label = format!("{}{with}", metric.label);
                answer.sentences.push(format!(
                    "{label}: {} with our guesses, and from {} to {} with 8 in 10 of the others.",
                    stands.show_mean(metric.unit),
                    shown[1],
                    shown[3]
                ));
                let head = [Cell::text(&label), Cell::estimate(stands, metric.unit)];
                table.rows.push(
                    head.into_iter()
                        .chain(marks.iter().zip(shown).map(|(at, shown)| Cell::number(*at, shown)))
                        .collect(),
                );
                let [least, low, median, high, most] = marks;
                documents.push(json!({
                    "metric": metric.name, "policy": arm.name, "as_it_stands": stands,
                    "least": least, "p10": low, "median": median, "p90": high, "most": most,
                }));
                answer.quotes.push(Quote {
                    label: format!("{label} with our guesses"),
                    value: stands,
                    unit: metric.unit,
                });
            }
            answer.figures.push(self.figure(at, sample));
        }
        answer.json["spread"] = json!(documents);
        answer.tables.push(table);
    }

    fn metric(&self, at: usize) -> &Metric {
        &self.arms[0].built.game.layout().metrics[at]
    }

    fn with(&self, arm: &Arm) -> String {
        if self.arms.len() > 1 { format!(" with {}", arm.name) } else { String::new() }
    }

    fn estimates(&self, at: usize) -> impl Iterator<Item = &Estimate> {
        self.draws.iter().flatten().map(move |measured| &measured.metrics[at])
    }

    /// In rising order.
    fn means(&self, arm: usize, at: usize) -> Vec<f64> {
        let mut means: Vec<_> = self.draws.iter().map(|arms| arms[arm].metrics[at].mean).collect();
        means.sort_by(f64::total_cmp);
        means
    }

    /// A histogram for each arm, on the same bins.
    fn figure(&self, at: usize, sample: &str) -> Figure {
        let (metric, built) = (self.metric(at), &self.arms[0].built);
        let means = || self.estimates(at).map(|estimate| estimate.mean);
        let (least, most) =
            (means().fold(f64::INFINITY, f64::min), means().fold(f64::NEG_INFINITY, f64::max));
        let rough = ((most - least) / BARS).max(1e-4);
        let power = 10f64.powf(rough.log10().floor());
        let width = power * [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough).unwrap_or(10.0);
        // A bin holds its upper edge, so that 100% falls in the last bin and not beyond it.
        let bin = |mean: f64| {
            ((mean / width - 1e-9).ceil() as i64 - 1).max(if least >= 0.0 { 0 } else { i64::MIN })
        };
        let panel = |(number, arm): (usize, &Arm)| {
            let own = self.means(number, at);
            let bar = |place: i64| {
                let count = own.iter().filter(|&&mean| bin(mean) == place).count();
                ((place as f64 + 0.5) * width, Estimate::exact(count as f64 / own.len() as f64))
            };
            let series =
                vec![Series { name: arm.name.clone(), points: (bin(least)..=bin(most)).map(bar).collect() }];
            let ours = Mark { at: self.stand[number].metrics[at].mean, label: "Our guesses".to_owned() };
            let held_against = reference(built.game.layout(), at, built.scenario.sides().len());
            let y = Axis::new(format!("Sets of guesses{}", self.with(arm)), Scale::Share);
            Curves {
                marks: [ours].into_iter().chain(held_against).collect(),
                band: String::new(),
                ..Curves::new(Style::Bars, axis(metric), y, series)
            }
        };
        Figure {
            name: format!("assumed-{}", metric.name),
            title: format!("{} under other guesses", metric.label),
            caption: format!(
                "{} when all the assumed numbers are drawn from their plausible ranges. {sample}; for one set, {}.",
                metric.label,
                margin(self.estimates(at), metric.unit)
            ),
            plot: Plot::Curves(self.arms.iter().enumerate().map(panel).collect()),
        }
    }
}
