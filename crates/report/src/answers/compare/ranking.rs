//! The arms in order on each headline metric, in a sentence, a table and a chart.

use super::Compared;
use crate::answers::gap::Gap;
use crate::answers::words::{self, axis, higher, highest, if_share, named, reference};
use crate::answers::{Answer, versions};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::row;
use engine::game::Metric;
use engine::table::Cell;
use engine::words::distinct;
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
                let columns = [
                    ("name", "Name"),
                    ("value", label),
                    ("points", &against),
                    ("verdict", "Verdict"),
                ];
                answer
                    .tables
                    .push(Table::new(format!("order-{name}"), &title).with(&order, columns));
            }
            let first =
                (order.height() > MOST_CHARTED).then(|| format!(", the first {MOST_CHARTED}"));
            let caption = format!(
                "{title}{}. {sample}; whiskers are 95% intervals.",
                first.unwrap_or_default()
            );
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
        let (compare, name, order) = (self.compare, &metric.name, self.compare.order(&metric.name));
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
            let (old, new, way) = (called(0), called(1), higher(gap.by.mean));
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
        let (way, [first, second, last]) = (
            metric.direction(compare.side),
            [0, 1, order.len() - 1].map(|at| order[at]),
        );
        let (top, one, two) = (highest(way), called(first), called(second));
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
        let shared = old
            .subject
            .metrics
            .iter()
            .filter(|metric| new.subject.metric(&metric.name).is_some());
        let rows = shared.map(
            |Metric {
                 name, label, unit, ..
             }| {
                let both @ [was, is] = [0, 1].map(|arm| self.compare.estimate(arm, name));
                let gap = Gap {
                    by: self.compare.difference(1, name),
                    unit: *unit,
                };
                // Half-widths go as the spread from game to game, which puts all metrics on one scale.
                let spread = (was.half_width() + is.half_width()).max(f64::EPSILON);
                let size = if gap.by.is_nothing() {
                    -1.0
                } else {
                    gap.by.mean.abs() / spread
                };
                let [was, is] = both.map(|it| Cell::number(it.mean, it.show_mean(*unit)));
                row![label, was, is, gap.printed(), gap.verdict(), size]
            },
        );
        let fields = ["label", "was", "is", "points", "verdict", "size"];
        let headings =
            distinct(["Measure", &old.name, &new.name, "Difference", "Verdict"].map(str::to_owned));
        let title = format!("{} against {}, largest change first", new.name, old.name);
        let frame = Frame::new(fields, rows).sorted("size", 1.0);
        let table =
            Table::new("side-by-side", title).with(&frame, fields.into_iter().zip(headings));
        Some(table.noted(["The difference between two percentages is in points."]))
    }

    /// How things turn out, against what the score rewards.
    fn trade_off(&self) -> Option<Chart> {
        let (subject, arms) = (self.subject, &self.compare.arms);
        let [outcome, score] = [subject.outcome, subject.score].map(|at| &subject.metrics[at]);
        let point = |Arm {
                         name,
                         subject,
                         played,
                         ..
                     }: &Arm| {
            let [x, y] = [subject.outcome, subject.score].map(|at| played.metrics[at]);
            row![name, (x, outcome.unit), (y, score.unit)]
        };
        let frame = Frame::for_chart(&["name", "x_mean", "y_mean"], arms.iter().map(point));
        let (across, up, sample) = (&outcome.label, &score.label, &self.sample);
        let caption = format!("{across} across, {up} up. {sample}; whiskers are 95% intervals.");
        let chart = Chart::scatter(frame, axis(outcome), axis(score));
        (subject.outcome != subject.score && arms.len() <= MOST_CHARTED)
            .then(|| chart.titled("trade-off", "The story against the score", caption))
    }
}
