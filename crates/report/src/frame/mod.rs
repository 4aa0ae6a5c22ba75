//! Results as Polars frames of typed values. A question puts its results in a [`Frame`], and filters, joins,
//! groups and sorts them there. Text is made last, by the [`Table`] that shows them.

mod datum;
pub(crate) mod files;
mod markdown;
mod rows;
mod sheet;
mod table;
mod value;

pub use datum::{Caveat, Datum};
pub use rows::{RowFormat, Rows};
pub use table::{Printed, Table};
pub use value::Value;

use polars::prelude::*;
use value::Beside;

/// Only a slip in this crate can make Polars refuse a frame.
pub(crate) const SOUND: &str = "fields exist, differ in name and each hold one kind of value";

/// Each field is a column of its own type. A field of estimates has three more, for their intervals and units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame(DataFrame);

impl Frame {
    /// A short row ends in blanks.
    pub fn new(
        fields: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Self {
        let fields: Vec<_> = fields.into_iter().collect();
        let fields: Vec<_> = fields.iter().map(AsRef::as_ref).collect();
        Self::from_rows(&fields, &Vec::from_iter(rows))
    }

    fn from_rows(fields: &[&str], rows: &[Vec<Value>]) -> Self {
        let mut columns = Vec::new();
        for (place, field) in fields.iter().enumerate() {
            let values = rows.iter().map(|row| row.get(place));
            let values: Vec<_> = values.map(|it| it.unwrap_or(&Value::Blank)).collect();
            columns.extend(value::to_columns(field, &values).expect(SOUND));
        }
        Self(DataFrame::new(rows.len(), columns).expect(SOUND))
    }

    pub fn height(&self) -> usize {
        self.0.height()
    }

    pub fn values(&self, field: &str) -> Vec<Value> {
        value::from_columns(&self.0, field).expect(SOUND)
    }

    /// With one more field, which has a value for each row.
    pub fn with_field(&self, field: &str, values: impl IntoIterator<Item = Value>) -> Self {
        let more = Self::new([field], values.into_iter().map(|value| vec![value]));
        Self(self.0.hstack(more.0.columns()).expect(SOUND))
    }

    /// The rows in which `field` is `value`.
    pub fn only(&self, field: &str, value: impl Into<Value>) -> Self {
        self.filtered(field, &value.into()).expect(SOUND)
    }

    fn filtered(&self, field: &str, value: &Value) -> PolarsResult<Self> {
        let wanted = value.scalar().into_static();
        let kind = wanted.dtype();
        // A field that is blank throughout does not yet have its type.
        let column = self.0.column(field)?.cast(&kind)?;
        let wanted = Column::new_scalar(field.into(), Scalar::new(kind, wanted), self.height());
        Ok(Self(self.0.filter(&column.equal(&wanted)?)?))
    }

    /// The rows that share each value of `field`, in the order in which those values first come.
    pub fn groups(&self, field: &str) -> Vec<Self> {
        let groups = self.0.partition_by_stable([field], true).expect(SOUND);
        let filled = groups.into_iter().filter(|rows| rows.height() > 0);
        filled.map(Self).collect()
    }

    /// Each row beside the row of `other` that has the same `key`, if there is one, and in its own order.
    /// The other fields of `other` gain the `prefix`.
    pub fn joined(&self, other: &Self, key: &str, prefix: &str) -> Self {
        let rename = |column: &Column| match column.name().as_str() {
            name if name == key => column.clone(),
            name => column.clone().with_name(format!("{prefix}{name}").into()),
        };
        let renamed = other.0.columns().iter().map(rename).collect();
        let other = DataFrame::new(other.height(), renamed).expect(SOUND);
        let how = JoinArgs {
            maintain_order: MaintainOrderJoin::Left,
            ..JoinArgs::new(JoinType::Inner)
        };
        Self(self.0.join(&other, [key], [key], how, None).expect(SOUND))
    }

    /// The largest first if `way` is positive, and otherwise the smallest. Ties keep their order.
    pub fn sorted(&self, field: &str, way: f64) -> Self {
        let how = SortMultipleOptions::new()
            .with_order_descending(way > 0.0)
            .with_maintain_order(true);
        Self(self.0.sort([field], how).expect(SOUND))
    }

    pub fn head(&self, rows: usize) -> Self {
        Self(self.0.head(Some(rows)))
    }

    /// The frame of a chart, from rows that nothing else is made from.
    pub fn for_chart(roles: &[&str], rows: impl IntoIterator<Item = Vec<Value>>) -> DataFrame {
        let named_alike: Vec<_> = roles.iter().map(|&role| (role, role)).collect();
        Self::from_rows(roles, &Vec::from_iter(rows)).plotted(&named_alike)
    }

    /// The frame of a chart: each field under the name of its role in a [`Plot`](crate::chart::Plot).
    pub fn plotted(&self, roles: &[(&str, &str)]) -> DataFrame {
        let mut columns = Vec::new();
        let mut add = |column: Option<&Column>, role: &str, kind: DataType| {
            columns.push(match column {
                Some(column) => column.cast(&kind).expect(SOUND).with_name(role.into()),
                None => Column::full_null(role.into(), self.height(), &kind),
            })
        };
        for &(field, role) in roles {
            let own = Some(self.0.column(field).expect(SOUND));
            if let Some(axis) = role.strip_suffix("mean") {
                let Beside { low, high, .. } = Beside::of(field);
                add(own, role, DataType::Float64);
                for (end, name) in [(low, "low"), (high, "high")] {
                    let end = self.0.column(&end).ok();
                    add(end, &format!("{axis}{name}"), DataType::Float64);
                }
            } else if ["x", "y", "panel", "key"].contains(&role) {
                add(own, role, DataType::Float64);
            } else {
                add(own, role, DataType::String);
            }
        }
        DataFrame::new(self.height(), columns).expect(SOUND)
    }
}
