//! A column of the rows, whether it is a metric or a detail.

use super::{Subject, data};
use engine::calendar;
use engine::estimate::{Estimate, Moments, Unit};
use engine::game::{Detail, DetailForm, Metric};
use engine::{Problem, Result, suggest};
use std::ops::RangeInclusive;

data! {
    pub struct Column {
        pub name: String,
        pub label: String,
        pub kind: ColumnKind,
        /// It is stored as a whole number of one over this.
        pub denominator: i64,
        pub range: RangeInclusive<i64>,
        /// If it may be empty: how to say that the thing happens, and that it does not.
        pub event: Option<[String; 2]>,
    }

    #[derive(Copy, PartialEq)]
    pub enum ColumnKind {
        YesOrNo,
        Share,
        Number,
        Date,
    }
}

impl Subject {
    /// In the order of a row.
    pub fn columns(&self) -> Vec<Column> {
        self.metrics
            .iter()
            .map(Column::from)
            .chain(self.details.iter().map(Column::from))
            .collect()
    }
}

impl From<&Metric> for Column {
    fn from(metric: &Metric) -> Self {
        let Metric {
            name,
            label,
            unit,
            denominator,
            range,
            ..
        } = metric.clone();
        let kind = match unit {
            _ if metric.is_yes_or_no() => ColumnKind::YesOrNo,
            Unit::Share => ColumnKind::Share,
            Unit::Plain => ColumnKind::Number,
        };
        Self {
            name,
            label,
            kind,
            denominator,
            range,
            event: None,
        }
    }
}

impl From<&Detail> for Column {
    fn from(detail: &Detail) -> Self {
        let Detail {
            name,
            label,
            form,
            range,
            event,
        } = detail.clone();
        let (kind, denominator) = match form {
            DetailForm::Whole if range == (0..=1) => (ColumnKind::YesOrNo, 1),
            DetailForm::Whole => (ColumnKind::Number, 1),
            DetailForm::Fraction(whole) => (ColumnKind::Number, whole),
            DetailForm::Date => (ColumnKind::Date, 1),
        };
        Self {
            name,
            label,
            kind,
            denominator,
            range,
            event,
        }
    }
}

impl Column {
    pub(crate) fn find(columns: &[Self], name: &str) -> Result<usize> {
        columns
            .iter()
            .position(|column| column.name == name.trim())
            .ok_or_else(|| {
                Problem::new(format!("there is no column `{name}`"))
                    .help(suggest(name, columns.iter().map(|column| &column.name)))
            })
    }

    /// Of its average.
    pub fn unit(&self) -> Unit {
        if matches!(self.kind, ColumnKind::YesOrNo | ColumnKind::Share) {
            Unit::Share
        } else {
            Unit::Plain
        }
    }

    pub fn may_be_empty(&self) -> bool {
        self.event.is_some()
    }

    /// Whether it goes up by ones.
    pub fn is_whole(&self) -> bool {
        self.denominator == 1
    }

    pub(crate) fn value(&self, stored: i64) -> f64 {
        stored as f64 / self.denominator as f64
    }

    /// One game's value: "yes", "82%", "2.5", "27 July".
    pub fn show(&self, value: f64) -> String {
        match self.kind {
            ColumnKind::YesOrNo => if value == 0.0 { "no" } else { "yes" }.to_owned(),
            ColumnKind::Share => Unit::Share.show(value, 0),
            ColumnKind::Number => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
            ColumnKind::Date => calendar::long(value.round() as i64),
        }
    }

    pub(crate) fn estimate(&self, moments: &Moments) -> Estimate {
        Metric {
            denominator: self.denominator,
            range: self.range.clone(),
            ..Metric::count("", "", 0)
        }
        .estimate(moments)
    }
}
