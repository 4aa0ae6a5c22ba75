//! The arms in order on each headline metric, in a sentence, a table and a chart.

use super::Compared;
use crate::answers::gap::Gap;
use crate::answers::words::{self, axis, higher, highest, if_share, named, reference};
use crate::answers::{Answer, versions};
use crate::chart::Chart;
use crate::frame::{Datum, Frame, Table, Value};
use crate::values;
use engine::estimate::Estimate;
use engine::game::Metric;
use engine::words::{capital, distinct};
use lab::findings::Arm;

/// The most arms that a chart names.
const MOST_CHARTED: usize = 24;

impl Compared<'_> {
    pub(super) fn rank(&self, answer: &mut Answer) {
        let Self {
            compare, sample, ..
        } = self;
        for (metric, lead) in self.headlines().zip(&compare.leads) {
            let Metric {
                name, label, unit, ..
            } = metric;
            let sentence = self.sentence(metric, lead.map(|by| Gap { by, unit: *unit }));
            answer
                .sentences
                .push(format!("{} is {sentence}.", named(metric)));
            let order = self
                .frame
                .only("metric", name)
                .sorted("value", metric.direction(compare.side));
            let title = format!("{label}, in order");
            if let [old, new] = &compare.arms[..] {
                let less = format!("{label}: {} less {}", new.name, old.name);
                answer.quote(less, compare.difference(1, name), *unit);
            } else {
                let against = format!(
                    "Against {}{}",
                    compare.arms[0].name,
                    if_share(*unit, ", in points")
                );
                let versions = order.values("version");
                let differences = order.values("difference");
                let gap = |(version, difference): (&Value, &Value)| {
                    Gap::of(difference).filter(|_| *version != Value::Ordinal(0))
                };
                let gaps = versions.iter().zip(&differences).map(gap);
                let table = Table::new(format!("order-{name}"), &title)
                    .with(&order, [("name", "Name"), ("value", label)])
                    .with_column(against, gaps.clone().map(|gap| Some(gap?.printed())))
                    .with_column("Verdict", gaps.map(|gap| Some(gap?.verdict())));
                answer.tables.push(table);
            }
            let first =
                (order.height() > MOST_CHARTED).then(|| format!(", the first {MOST_CHARTED}"));
            let caption = format!(
                "{title}{}. {sample}; whiskers are 95% intervals.",
                first.unwrap_or_default()
            );
            let title = match lead.filter(Estimate::excludes_zero) {
                Some(_) => {
                    let top = highest(metric.direction(compare.side));
                    let leader = &self.titles[compare.order(name)[0]];
                    capital(&format!("{} is {top} with {leader}", named(metric)))
                }
                None => format!("No one leads clearly on {}", named(metric)),
            };
            let marks = reference(self.subject, compare.place(0, name));
            let chart = versions::ranking(&order.head(MOST_CHARTED), metric, marks);
            answer
                .charts
                .push(chart.titled(format!("ranking-{name}"), title, caption));
        }
        answer.tables.extend(self.side_by_side());
        answer.charts.extend(self.trade_off());
    }

    /// `lead` lies between the first two.
    fn sentence(&self, metric: &Metric, lead: Option<Gap>) -> String {
        let compare = self.compare;
        let name = &metric.name;
        let order = self.compare.order(&metric.name);
        let called = |arm: usize| &self.titles[arm];
        let at = |arm: usize| compare.estimate(arm, name).spoken(metric.unit);
        let both = |one: usize, other: usize| {
            format!(
                "{} ({}) and {} ({})",
                called(one),
                at(one),
                called(other),
                at(other)
            )
        };
        if order
            .iter()
            .all(|&arm| compare.difference(arm, name).is_nothing())
        {
            let who = match order.len() {
                2 => format!("{} and {}", called(0), called(1)),
                all => format!("all {all}"),
            };
            return format!(
                "exactly the same with {who} in every game played, at {}",
                at(0)
            );
        }
        if order.len() == 2 {
            let gap = Gap {
                by: compare.difference(1, name),
                unit: metric.unit,
            };
            let old = called(0);
            let new = called(1);
            let way = higher(gap.by.mean);
            let [was, is] = words::both([0, 1].map(|arm| compare.estimate(arm, name)), metric.unit);
            return match gap.by.excludes_zero() {
                true => format!(
                    "{is} with {new} against {was} with {old}, {way} by {}",
                    gap.size()
                ),
                false => format!(
                    "too close to call between {}; {}",
                    both(0, 1),
                    gap.doubt(self.games)
                ),
            };
        }
        let way = metric.direction(compare.side);
        let [first, second, last] = [0, 1, order.len() - 1].map(|at| order[at]);
        let top = highest(way);
        let one = called(first);
        let two = called(second);
        let head = match lead {
            Some(lead) if lead.by.is_nothing() => {
                format!(
                    "{top} with {one} and {two}, exactly the same at {}",
                    at(first)
                )
            }
            Some(lead) if lead.by.excludes_zero() => {
                let beyond = if way > 0.0 { "ahead of" } else { "below" };
                format!(
                    "{top} with {one}, at {}, which is {} {beyond} {two}",
                    at(first),
                    lead.size()
                )
            }
            Some(lead) => {
                let doubt = lead.doubt(self.games);
                format!(
                    "{top} with {}, which are too close to call: {doubt}",
                    both(first, second)
                )
            }
            None => format!("{top} so far with {}", both(first, second)),
        };
        format!(
            "{head}; it is {} with {}, at {}",
            highest(-way),
            called(last),
            at(last)
        )
    }

    /// For two arms: every metric of both, the largest change for its size first.
    fn side_by_side(&self) -> Option<Table> {
        let [old, new] = &self.compare.arms[..] else {
            return None;
        };
        let [was, is] = [0_usize, 1].map(|version| self.frame.only("version", version));
        let both = was.joined(&is, "metric", "new_");
        let both = both
            .with_field("size", sizes_of_change(&both))
            .sorted("size", 1.0);

        let means = |field| {
            let mean = |value: Value| value.estimate().map(|(it, unit)| Datum::mean(it, unit));
            let values = both.values(field).into_iter();
            values.map(move |value| mean(value).unwrap_or_default())
        };
        let gaps: Vec<_> = both.values("new_difference").iter().map(Gap::of).collect();
        let gaps = gaps.into_iter();
        let title = format!("{} against {}, largest change first", new.name, old.name);
        let mut table = Table::new("side-by-side", title)
            .with(&both, [("label", "Measure")])
            .with_column(&old.name, means("value"))
            .with_column(&new.name, means("new_value"))
            .with_column("Difference", gaps.clone().map(|gap| Some(gap?.printed())))
            .with_column("Verdict", gaps.map(|gap| Some(gap?.verdict())));
        table.headings = distinct(table.headings);
        Some(table.noted(["The difference between two percentages is in points."]))
    }

    /// How things turn out, against what the score rewards.
    fn trade_off(&self) -> Option<Chart> {
        let subject = self.subject;
        let arms = &self.compare.arms;
        let [outcome, score] = [subject.outcome, subject.score].map(|at| &subject.metrics[at]);
        let point = |Arm {
                         name,
                         subject,
                         played,
                         ..
                     }: &Arm| {
            let [x, y] = [subject.outcome, subject.score].map(|at| played.metrics[at]);
            values![name, (x, outcome.unit), (y, score.unit)]
        };
        let frame = Frame::for_chart(&["name", "x_mean", "y_mean"], arms.iter().map(point));
        let across = &outcome.label;
        let up = &score.label;
        let sample = &self.sample;
        let caption = format!("{across} across, {up} up. {sample}; whiskers are 95% intervals.");
        let chart = Chart::scatter(frame, axis(outcome), axis(score));
        (subject.outcome != subject.score && arms.len() <= MOST_CHARTED)
            .then(|| chart.titled("trade-off", "The story against the score", caption))
    }
}

/// Each change from `value` to `new_value` on one scale for all metrics. No change at all is the least.
fn sizes_of_change(both: &Frame) -> Vec<Value> {
    let old = both.values("value");
    let new = both.values("new_value");
    let differences = both.values("new_difference");
    let size = |row: usize| {
        let (by, _) = differences[row].estimate()?;
        if by.is_nothing() {
            return Some(-1.0);
        }
        // Half-widths go as the spread from game to game.
        let spread = old[row].estimate()?.0.half_width() + new[row].estimate()?.0.half_width();
        Some(by.mean.abs() / spread.max(f64::EPSILON))
    };
    (0..both.height()).map(size).map(Value::from).collect()
}
