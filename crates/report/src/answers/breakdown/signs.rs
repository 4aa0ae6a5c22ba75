//! What goes together with losing.

use super::{Grouped, clause};
use crate::answers::{Answer, words};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::values;
use engine::estimate::Unit::Share;
use engine::figure::{Axis, Scale};
use engine::words::{capital, spelt};
use lab::findings::{Sign, Signs};

impl Grouped<'_> {
    pub(super) fn tell_signs(&self, signs: &Signs, answer: &mut Answer) {
        let subject = &self.finding.subject;
        let held = &signs.held;
        let many = &subject.many;
        let first = subject.sides.first().filter(|_| subject.is_contest());
        let (these, those, losing, verb) = match (signs.of_condition, first) {
            (true, _) => (
                format!("these {many}"),
                "the others".to_owned(),
                "meeting the condition".to_owned(),
                "Meet it".to_owned(),
            ),
            (false, None) => (
                format!("the lost {many}"),
                "those won".to_owned(),
                "losing".to_owned(),
                "Lost".to_owned(),
            ),
            (false, Some((side, _))) => {
                let side = engine::words::label(side);
                (
                    format!("the {many} that the {side} side loses"),
                    "those that it wins".to_owned(),
                    "losing".to_owned(),
                    format!("{side} side loses"),
                )
            }
        };
        for (
            nth,
            Sign {
                column,
                band,
                among_lost,
                among_rest,
                ..
            },
        ) in held.iter().enumerate().take(3)
        {
            let clause = clause(&self.finding.subject.nouns, &self.columns[*column], *band);
            let [lost, rest] = words::both([*among_lost, *among_rest], Share);
            answer.sentences.push(match nth {
                0 => format!("In {lost} of {these}, {clause}, against {rest} of {those}."),
                _ => format!("In {lost} of them, {clause}, against {rest}."),
            });
        }
        let [searched, fresh] =
            [signs.searched, signs.fresh].map(|games| words::games(games, subject));
        let checked = format!(
            "The signs were looked for in {searched}, and counted in {fresh} that the search never saw."
        );
        let dropped = (signs.dropped > 0).then(|| {
            format!(
                "Left out, since they did not hold there: {} more.",
                spelt(signs.dropped as u64)
            )
        });
        answer
            .notes
            .extend([checked.clone()].into_iter().chain(dropped));
        if held.is_empty() {
            return answer.sentences.push(format!(
                "Nothing in the rows clearly tells {these} from {those}."
            ));
        }
        answer.sentences.push(format!(
            "These things go together with {losing}, which is not to say that they cause it."
        ));

        let name = |sign: &Sign| {
            capital(&clause(
                &self.finding.subject.nouns,
                &self.columns[sign.column],
                sign.band,
            ))
        };
        let row = |sign: &Sign| {
            values![
                name(sign),
                (sign.among_lost, Share),
                (sign.lost_with, Share),
                (sign.lost_without, Share)
            ]
        };
        let frame = Frame::new(["sign", "among", "with", "without"], held.iter().map(row));
        let title = format!("What goes together with {losing}");
        let headings = [
            "Sign".to_owned(),
            format!("Share of {these}"),
            format!("{verb}, with it"),
            format!("{verb}, without"),
        ];
        answer.tables.push(
            Table::new("signs", &title).with(
                &frame,
                ["sign", "among", "with", "without"]
                    .into_iter()
                    .zip(headings),
            ),
        );
        let axis = Axis::new(
            format!("{verb}, of the {many} that show the sign"),
            Scale::Share,
        );
        let marks = vec![words::mark(signs.lost.mean, format!("All {many}"))];
        let caption = format!(
            "{checked} Going together is not causing. {}; whiskers are 95% intervals.",
            self.sample
        );
        let chart = Chart::ranking(
            frame.plotted(&[("sign", "name"), ("with", "mean")]),
            axis,
            marks,
        );
        answer.charts.push(chart.titled("signs", title, caption));
    }
}
