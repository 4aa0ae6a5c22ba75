//! Where the score comes from, in parts that add up to the whole.

use super::{Audited, Fault, Kind};
use crate::answers::words::{self, called, mark, named};
use crate::answers::{Answer, versions};
use crate::frame::{Frame, Table};
use crate::values;
use engine::estimate::{Estimate, Unit};
use engine::words::capital;
use lab::findings::audit::Score;

impl Audited<'_> {
    pub(super) fn score_faults(&self) -> Vec<Fault> {
        let score = &self.subject.metrics[self.subject.score];
        let fault = |best: &Score| {
            let (place, share) = best.dominant?;
            let price = &best.parts[place].0;
            let part = best.parts[place].1?;
            let text = format!(
                "One rule dominates the score: {}, which scores most, gets {} of its total from {}.",
                self.playing(&best.setup),
                Unit::Share.show(share, 0),
                called(self.subject, price),
            );
            let label = format!("{} from “{}”", score.label, words::described(price));
            Some(
                Fault::new(Kind::DominatesScore, text)
                    .about([&price.key])
                    .with(label, part, score.unit),
            )
        };
        self.audit
            .scores
            .first()
            .and_then(fault)
            .into_iter()
            .collect()
    }

    pub(super) fn show_score(&self, answer: &mut Answer) {
        let scores = &self.audit.scores;
        let metric = &self.subject.metrics[self.subject.score];
        let Some(best) = scores.first() else { return };
        let has_unpriced = scores
            .iter()
            .any(|it| it.unpriced.is_some_and(|it| !it.is_nothing()));
        let has_left_over = scores.iter().any(|it| it.left_over != 0.0);
        let parts = |score: &Score| {
            let part = |name: &str, part: Option<Estimate>| {
                values![name, part.map(|it| (it, metric.unit)), part.is_some()]
            };
            let mut rows: Vec<_> = score
                .parts
                .iter()
                .map(|(price, it)| part(&price.description, *it))
                .collect();
            if has_unpriced {
                rows.push(part(
                    "The formula itself, with every price at 0",
                    score.unpriced,
                ));
            }
            if has_left_over {
                let name = "Left over, where prices multiply or cap one another";
                rows.push(part(name, Some(Estimate::exact(score.left_over))));
            }
            rows.push(values!["In all", (score.whole, metric.unit), false]);
            Frame::new(["name", "value", "is_part"], rows)
        };
        let title = format!("Where {} comes from", named(metric));
        let first = parts(best);
        let prices = (0..first.height()).map(|row| Some(best.parts.get(row)?.0.cell()));
        let table = Table::new("score", &title)
            .with(&first, [("name", "Earned for")])
            .with_column("Price", prices);
        answer.tables.push(scores.iter().fold(table, |table, it| {
            table.with(&parts(it), [("value", format!("With {}", it.setup))])
        }));
        let caption = format!(
            "What each price adds to the average score of {}, which scores most, found by setting it to 0 on the same dice. {}, seed {}; ranges are 95% intervals.",
            self.playing(&best.setup),
            words::games(self.audit.games, self.subject),
            self.seed
        );
        let priced = best.parts.iter();
        let priced = priced.filter_map(|(price, part)| Some((price, part.as_ref()?.mean)));
        let largest = priced.max_by(|one, other| one.1.total_cmp(&other.1));
        let title = match largest.filter(|(_, part)| *part > 0.0) {
            Some((price, _)) => capital(&format!(
                "{} adds most to the score",
                called(self.subject, price)
            )),
            None => title,
        };
        let bars = first.only("is_part", true).sorted("value", 1.0);
        answer.charts.extend((bars.height() > 0).then(|| {
            versions::ranking(&bars, metric, vec![mark(0.0, "")]).titled("score", title, caption)
        }));
    }
}
