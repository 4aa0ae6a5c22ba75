//! Results as Polars frames. A question puts its results in a [`Frame`], and its tables, data files and charts
//! are all filtered, sorted and selected from that.

pub(crate) mod files;
mod markdown;
mod pages;
mod rows;
mod table;

pub use rows::{RowFormat, Rows};
pub use table::{Printed, Table};

use engine::estimate::{Estimate, Unit, grouped};
use engine::table::{Cell, Content};
use polars::prelude::*;

/// Each field is these columns, called `FIELD.PART`: its data, and then how it is printed.
const PARTS: [&str; 7] = ["number", "low", "high", "text", "mark", "shown", "interval"];
/// Only a slip in this crate can make Polars refuse a frame.
const SOUND: &str = "fields exist, differ in name and are of one length";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame(DataFrame);

/// One value of a field, and any remark that a ‡ beside it stands for.
#[derive(Clone, Default)]
pub struct Datum(pub Cell, pub Option<&'static str>);

/// A row of a [`Frame`], from values of any kind.
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::frame::Datum::from($value)),*] };
}

macro_rules! datum {
    ($($value:pat, $kind:ty => $cell:expr;)*) => {$(
        impl From<$kind> for Datum {
            fn from($value: $kind) -> Self {
                Self($cell, None)
            }
        }
    )*};
}

datum! {
    cell, Cell => cell;
    text, &str => Cell::text(text);
    text, &String => Cell::text(text);
    text, String => Cell::text(text);
    holds, bool => Cell::text(holds.to_string());
    number, f64 => Cell::number(number, number.to_string());
    count, u64 => Cell::number(count as f64, grouped(count));
    place, usize => Cell::number(place as f64, place.to_string());
    (estimate, unit), (Estimate, Unit) => Cell::estimate(estimate, unit);
}

impl<T: Into<Self>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map(T::into).unwrap_or_default()
    }
}

fn part(field: &str, part: &str) -> PlSmallStr {
    format!("{field}.{part}").into()
}

impl Frame {
    /// A short row ends in blanks.
    pub fn new(
        fields: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = Vec<Datum>>,
    ) -> Self {
        let (rows, blank): (Vec<_>, _) = (rows.into_iter().collect(), Datum::default());
        let columns = fields.into_iter().enumerate().flat_map(|(place, field)| {
            let values = rows.iter().map(|row| row.get(place).unwrap_or(&blank));
            let (numbers, texts): (Vec<_>, Vec<_>) = values.map(Datum::parts).unzip();
            let column = |nth: usize| match part(field.as_ref(), PARTS[nth]) {
                name if nth < 3 => {
                    Column::new(name, numbers.iter().map(|it| it[nth]).collect::<Vec<_>>())
                }
                name => Column::new(
                    name,
                    texts
                        .iter()
                        .map(|it| it[nth - 3].as_deref())
                        .collect::<Vec<_>>(),
                ),
            };
            (0..PARTS.len()).map(column).collect::<Vec<_>>()
        });
        Self(DataFrame::new(rows.len(), columns.collect()).expect(SOUND))
    }

    pub fn height(&self) -> usize {
        self.0.height()
    }

    fn column(&self, field: &str, which: &str) -> &Column {
        self.0.column(&part(field, which)).expect(SOUND)
    }

    /// The rows in which `field` reads as `value` does.
    pub fn only(&self, field: &str, value: impl Into<Datum>) -> Self {
        self.among(field, [value])
    }

    /// The rows in which it reads as any of `values`.
    pub fn among(&self, field: &str, values: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        let shown = self.column(field, "shown").str().expect(SOUND);
        let none = BooleanChunked::full("".into(), false, self.height());
        let matches = values
            .into_iter()
            .map(|value| shown.equal(value.into().0.show().as_str()));
        Self(
            self.0
                .filter(&matches.fold(none, |any, one| any | one))
                .expect(SOUND),
        )
    }

    /// The largest first if `way` is positive, and otherwise the smallest. Ties keep their order.
    pub fn sorted(&self, field: &str, way: f64) -> Self {
        let how = SortMultipleOptions::new()
            .with_order_descending(way > 0.0)
            .with_maintain_order(true);
        Self(self.0.sort([part(field, "number")], how).expect(SOUND))
    }

    pub fn head(&self, rows: usize) -> Self {
        Self(self.0.head(Some(rows)))
    }

    /// With only the means of `field`, all printed to the same number of `places`.
    pub fn rounded(mut self, field: &str, unit: Unit, places: usize) -> Self {
        let means = self.column(field, "number").f64().expect(SOUND).iter();
        let rows =
            means.map(|mean| row![mean.map(|mean| Cell::number(mean, unit.show(mean, places)))]);
        for column in Self::new([field], rows).0.into_columns() {
            self.0.with_column(column).expect(SOUND);
        }
        self
    }

    /// The frame of a chart, from rows that nothing else is made from.
    pub fn for_chart(roles: &[&str], rows: impl IntoIterator<Item = Vec<Datum>>) -> DataFrame {
        Self::new(roles, rows).plotted(&roles.iter().map(|&role| (role, role)).collect::<Vec<_>>())
    }

    /// The frame of a chart: each field under the name of its role in a [`Plot`](crate::chart::Plot).
    pub fn plotted(&self, roles: &[(&str, &str)]) -> DataFrame {
        let columns = roles.iter().flat_map(|&(field, role)| {
            let take = |which, name: &str| self.column(field, which).clone().with_name(name.into());
            match role.strip_suffix("mean") {
                Some(axis) => {
                    let end = |which| take(which, &format!("{axis}{which}"));
                    vec![take("number", role), end("low"), end("high")]
                }
                None if ["x", "y", "panel", "key"].contains(&role) => vec![take("number", role)],
                None => vec![take("shown", role)],
            }
        });
        DataFrame::new(self.height(), columns.collect()).expect(SOUND)
    }
}

impl Datum {
    /// In the order of [`PARTS`].
    fn parts(&self) -> ([Option<f64>; 3], [Option<String>; 4]) {
        let Self(
            cell @ Cell {
                assumed, changed, ..
            },
            remark,
        ) = self;
        let marks = [
            assumed.then_some("assumed"),
            changed.then_some("changed"),
            *remark,
        ];
        let mark = marks
            .into_iter()
            .flatten()
            .map(str::to_owned)
            .reduce(|one, other| one + " and " + &other);
        let (mut numbers, mut text, mut shown, mut interval) = ([None; 3], None, cell.show(), None);
        match &cell.content {
            Content::Blank => {}
            Content::Text(words) => text = Some(words.clone()),
            Content::Number(number, _) => numbers[0] = Some(*number),
            Content::Estimate(estimate, unit) => {
                numbers = [estimate.mean, estimate.low, estimate.high].map(Some);
                if estimate.low != estimate.high && !assumed {
                    (shown, interval) = (
                        estimate.show_mean(*unit),
                        Some(estimate.show_interval(*unit)),
                    );
                }
            }
        }
        (
            numbers,
            [
                text,
                mark,
                Some(shown + remark.map_or("", |_| "‡")),
                interval,
            ],
        )
    }
}
