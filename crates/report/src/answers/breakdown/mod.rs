//! Groups of games in words, a table and charts.

mod charts;
mod signs;

use super::Answer;
use super::words::{self, all, counted};
use crate::frame::{Caveat, Frame, Table, Value};
use crate::values;
use engine::estimate::{Estimate, Unit, grouped};
use engine::nouns::Nouns;
use lab::Finding;
use lab::findings::{Band, Breakdown, Column, ColumnKind, Group};

/// "3", "10 to 14", "under 2.5", "27 July or later".
pub(crate) fn band(column: &Column, band: Band) -> String {
    let show = |value| column.show(value);
    let is_date = column.kind == ColumnKind::Date;
    match band {
        Band::Empty => "never".to_owned(),
        Band::Exactly(value) => show(value),
        Band::Between {
            from: None,
            below: None,
        } => "any".to_owned(),
        Band::Between {
            from: Some(from),
            below: None,
        } if column.kind == ColumnKind::YesOrNo => show(from),
        Band::Between {
            from: Some(from),
            below: None,
        } => {
            format!(
                "{} or {}",
                show(from),
                if is_date { "later" } else { "more" }
            )
        }
        Band::Between {
            from: None,
            below: Some(below),
        } if is_date => format!("before {}", show(below)),
        Band::Between {
            from: None,
            below: Some(below),
        } if column.is_whole() && below == *column.range.start() as f64 + 1.0 => show(below - 1.0),
        Band::Between {
            from: None,
            below: Some(below),
        } => format!("under {}", show(below)),
        Band::Between {
            from: Some(from),
            below: Some(below),
        } if column.is_whole() => {
            format!("{} to {}", show(from), show(below - 1.0))
        }
        Band::Between {
            from: Some(from),
            below: Some(below),
        } => {
            format!("{} to under {}", show(from), show(below))
        }
    }
}

/// "the number of fights is 3", "the officer falls".
fn clause(nouns: &Nouns, column: &Column, of: Band) -> String {
    match (of, &column.event) {
        (Band::Empty, Some([_, does_not])) => does_not.clone(),
        (
            Band::Between {
                from: None,
                below: None,
            },
            Some([happens, _]),
        ) => happens.clone(),
        _ if column.kind == ColumnKind::YesOrNo => match (nouns.either_way(&column.label), of) {
            (Some([_, no]), Band::Exactly(0.0)) => no,
            (Some([yes, _]), Band::Exactly(_)) => yes,
            _ => format!("“{}” is {}", column.label, band(column, of)),
        },
        _ => format!("{} is {}", nouns.of_result(&column.label), band(column, of)),
    }
}

struct Grouped<'g> {
    finding: &'g Finding,
    found: &'g Breakdown,
    columns: Vec<Column>,
    /// A row for each group. A metric's field is its place in the row of a game.
    frame: Frame,
    /// Which games, and on what dice.
    sample: String,
}

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, found: &Breakdown) -> Answer {
    let games = words::games(found.games, subject);
    let mut sample = match &found.saved {
        Some(file) => format!("{games} read from {file}"),
        None => format!(
            "{games}, seed {}, {}",
            finding.seed,
            words::players(subject)
        ),
    };
    sample.extend(
        found
            .condition
            .as_ref()
            .map(|condition| format!("; {} meet `{condition}`", grouped(found.kept))),
    );
    let mut told = Grouped {
        finding,
        found,
        columns: subject.columns(),
        frame: Frame::default(),
        sample,
    };
    told.frame = told.frame();
    let mut answer = Answer {
        notes: told.notes(),
        ..Answer::default()
    };
    if let Some(condition) = &found.condition {
        let share = Estimate::wilson(found.kept, found.games).about(Unit::Share);
        answer.sentences.push(match found.kept {
            0 => format!("None of the {games} meets the condition `{condition}`."),
            _ => format!(
                "{share} of {} meet the condition `{condition}`.",
                subject.many
            ),
        });
    }
    if found.kept == 0 {
        return answer;
    }
    match &found.signs {
        Some(signs) => told.tell_signs(signs, &mut answer),
        None => {
            answer.sentences.extend(told.sentences());
            answer.charts = told.charts();
        }
    }
    answer.tables.push(told.table());
    for group in found.groups.iter().filter(|group| !group.is_small()) {
        answer.quote(
            format!("Share in which {}", told.described(group)),
            group.share,
            Unit::Share,
        );
    }
    answer
}

impl Grouped<'_> {
    fn bands<'s>(&'s self, group: &'s Group) -> impl Iterator<Item = (&'s Column, Band)> {
        self.found
            .by
            .iter()
            .zip(&group.bands)
            .map(|(&at, &band)| (&self.columns[at], band))
    }

    /// What the games are divided by.
    fn by(&self) -> String {
        let nouns = &self.finding.subject.nouns;
        let columns = self.found.by.iter().map(|&at| &self.columns[at]);
        all(columns.map(|column| match column.kind {
            ColumnKind::YesOrNo => match nouns.either_way(&column.label) {
                Some([yes, _]) => format!("whether {yes}"),
                None => format!("“{}”", column.label),
            },
            _ => nouns.of_result(&column.label),
        }))
    }

    fn described(&self, group: &Group) -> String {
        all(self
            .bands(group)
            .map(|(column, of)| clause(&self.finding.subject.nouns, column, of)))
    }

    fn frame(&self) -> Frame {
        let Breakdown {
            by, shown, groups, ..
        } = self.found;
        let row = |group: &Group| {
            let mut row: Vec<Value> = self
                .bands(group)
                .map(|(column, of)| band(column, of).into())
                .collect();
            row.extend(values![
                group.games,
                (group.share, Unit::Share),
                Value::Ordinal(group.typical as i64),
                group.is_small()
            ]);
            row.extend(shown.iter().map(|&at| {
                group.means[at]
                    .map(|mean| (mean, self.columns[at].unit()))
                    .into()
            }));
            row
        };
        let fields = ["first", "second"][..by.len()]
            .iter()
            .chain(&["games", "share", "typical", "is_small"]);
        let fields = fields
            .map(ToString::to_string)
            .chain(shown.iter().map(ToString::to_string));
        Frame::new(fields, groups.iter().map(row))
    }

    fn sentences(&self) -> Vec<String> {
        let Breakdown {
            groups,
            shown,
            condition,
            ..
        } = self.found;
        let many = &self.finding.subject.many;
        let Some(largest) = groups.iter().rev().max_by_key(|group| group.games) else {
            return Vec::new();
        };
        let whole = if condition.is_some() { "them" } else { many };
        if groups.len() == 1 {
            return vec![format!(
                "In all {} {}.",
                if condition.is_some() { "of them" } else { many },
                self.described(largest)
            )];
        }
        let mut sentences = vec![format!(
            "Most often {}: in {} of {whole}.",
            self.described(largest),
            largest.share.about(Unit::Share)
        )];
        // The rarest groups are the most extreme, and matter least.
        let common = || {
            groups
                .iter()
                .filter(|group| !group.is_small() && group.share.mean >= 0.01)
        };
        for &at in shown.iter().take(3 - self.found.by.len()) {
            let means = || common().filter_map(|group| Some((group.means[at]?, group)));
            let order =
                |a: &(Estimate, &Group), b: &(Estimate, &Group)| a.0.mean.total_cmp(&b.0.mean);
            let Some((low, high)) = means()
                .min_by(order)
                .zip(means().max_by(order))
                .filter(|_| means().count() > 1)
            else {
                continue;
            };
            let result = self
                .finding
                .subject
                .nouns
                .of_result(&self.columns[at].label);
            let [least, most] = words::both([low.0, high.0], self.columns[at].unit());
            sentences.push(match low.0.high < high.0.low {
                true => format!(
                    "Among the common groups, {result} runs from {least}, where {}, to {most}, where {}.",
                    self.described(low.1),
                    self.described(high.1)
                ),
                false => format!("Whether {result} differs among the common groups is too close to call."),
            });
        }
        sentences.push(match groups.iter().all(Group::is_small) {
            true => {
                format!(
                    "Every group has fewer than {} {many}, which is too few to trust.",
                    Group::ENOUGH
                )
            }
            false => "These things go together, which is not to say that one causes the other."
                .to_owned(),
        });
        sentences
    }

    fn table(&self) -> Table {
        let Breakdown {
            by,
            shown,
            groups,
            replay,
            ..
        } = self.found;
        let subject = &self.finding.subject;
        let label = |&at: &usize| self.columns[at].label.clone();
        let many = engine::words::capital(&subject.many);
        let fields: Vec<_> = shown.iter().map(ToString::to_string).collect();
        let title = format!("{many} by {}", self.by());
        let small = format!(
            "‡ Fewer than {} {}: too few to trust.",
            Group::ENOUGH,
            subject.many
        );
        let largest = groups
            .iter()
            .rev()
            .max_by_key(|group| group.games)
            .map_or(1, |group| group.typical);
        Table::new("groups", title)
            .with(
                &self.frame,
                ["first", "second"].into_iter().zip(by.iter().map(label)),
            )
            .with(&self.frame, [("games", &many)])
            .with_caveat(Caveat::TooFewGames, &self.frame, "is_small")
            .with(&self.frame, [("share", "Share")])
            .with(
                &self.frame,
                fields
                    .iter()
                    .map(String::as_str)
                    .zip(shown.iter().map(label)),
            )
            .with(
                &self.frame,
                [("typical", format!("Typical {}", subject.one))],
            )
            .noted(groups.iter().any(Group::is_small).then_some(small))
            .noted(
                replay
                    .as_ref()
                    .map(|command| format!("To see a typical one: {command} --game {largest}")),
            )
    }

    fn notes(&self) -> Vec<String> {
        let Breakdown {
            undecided, shown, ..
        } = self.found;
        let subject = &self.finding.subject;
        let mut notes = vec![format!("{}. Intervals are 95%.", self.sample)];
        if *undecided > 0 {
            let games = counted(*undecided, &subject.one, &subject.many);
            notes.push(format!(
                "Left out: {games} in which the condition asks about something that never happened."
            ));
        }
        for Column { label, .. } in shown
            .iter()
            .map(|&at| &self.columns[at])
            .filter(|column| column.may_be_empty())
        {
            notes.push(format!(
                "{} is averaged over the {} that have one.",
                engine::words::capital(&subject.nouns.of_result(label)),
                subject.many
            ));
        }
        notes
    }
}
