//! What a frame can hold, and the Polars columns that hold it.

use engine::estimate::{Estimate, Unit};
use polars::prelude::*;

/// One result. It has no printed form until a table is made of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Blank,
    Text(String),
    Flag(bool),
    /// How many there are of something. It is printed with commas.
    Count(u64),
    /// Which one of several it is.
    Ordinal(i64),
    Number(f64),
    Estimate(Estimate, Unit),
}

/// A row of a [`Frame`](crate::frame::Frame).
#[macro_export]
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::frame::Value::from($value)),*] };
}

macro_rules! value_from {
    ($($given:pat, $kind:ty => $value:expr;)*) => {$(
        impl From<$kind> for Value {
            fn from($given: $kind) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    text, &str => Self::Text(text.to_owned());
    text, &String => Self::Text(text.clone());
    text, String => Self::Text(text);
    holds, bool => Self::Flag(holds);
    count, u64 => Self::Count(count);
    place, usize => Self::Ordinal(place as i64);
    number, f64 => Self::Number(number);
    (estimate, unit), (Estimate, Unit) => Self::Estimate(estimate, unit);
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map(T::into).unwrap_or_default()
    }
}

/// The names of the columns that an estimate has beside that of its mean.
pub(super) struct Beside {
    pub(super) low: PlSmallStr,
    pub(super) high: PlSmallStr,
    pub(super) is_share: PlSmallStr,
}

impl Beside {
    pub(super) fn of(field: &str) -> Self {
        Self {
            low: format!("{field}.low").into(),
            high: format!("{field}.high").into(),
            is_share: format!("{field}.is_share").into(),
        }
    }
}

impl Value {
    /// An estimate gives its mean.
    pub(super) fn scalar(&self) -> AnyValue<'_> {
        match self {
            Self::Blank => AnyValue::Null,
            Self::Text(text) => AnyValue::String(text),
            Self::Flag(holds) => AnyValue::Boolean(*holds),
            Self::Count(count) => AnyValue::UInt64(*count),
            Self::Ordinal(place) => AnyValue::Int64(*place),
            Self::Number(number) => AnyValue::Float64(*number),
            Self::Estimate(estimate, _) => AnyValue::Float64(estimate.mean),
        }
    }

    pub(crate) fn estimate(&self) -> Option<(Estimate, Unit)> {
        match *self {
            Self::Estimate(estimate, unit) => Some((estimate, unit)),
            _ => None,
        }
    }
}

/// The columns of one field. Polars refuses values that are not all of one kind.
pub(super) fn to_columns(field: &str, values: &[&Value]) -> PolarsResult<Vec<Column>> {
    let scalars: Vec<_> = values.iter().map(|value| value.scalar()).collect();
    let kind = match scalars.iter().find(|scalar| !scalar.is_null()) {
        Some(scalar) => scalar.dtype(),
        None => DataType::Float64,
    };
    let own = Series::from_any_values_and_dtype(field.into(), &scalars, &kind, true)?;
    let mut columns = vec![own.into_column()];

    let estimates: Vec<_> = values.iter().map(|value| value.estimate()).collect();
    if estimates.iter().any(Option::is_some) {
        let each = || estimates.iter().copied();
        let lows: Vec<_> = each().map(|it| Some(it?.0.low)).collect();
        let highs: Vec<_> = each().map(|it| Some(it?.0.high)).collect();
        let shares: Vec<_> = each().map(|it| Some(it?.1 == Unit::Share)).collect();
        let beside = Beside::of(field);
        columns.push(Column::new(beside.low, lows));
        columns.push(Column::new(beside.high, highs));
        columns.push(Column::new(beside.is_share, shares));
    }
    Ok(columns)
}

pub(super) fn from_columns(frame: &DataFrame, field: &str) -> PolarsResult<Vec<Value>> {
    let own = frame.column(field)?;
    Ok(match own.dtype() {
        DataType::String => own.str()?.iter().map(Value::from).collect(),
        DataType::Boolean => own.bool()?.iter().map(Value::from).collect(),
        DataType::UInt64 => own.u64()?.iter().map(Value::from).collect(),
        DataType::Int64 => {
            let places = own.i64()?.iter();
            places.map(|it| it.map(Value::Ordinal).into()).collect()
        }
        _ if frame.schema().contains(&Beside::of(field).low) => estimates(frame, field)?,
        _ => own.f64()?.iter().map(Value::from).collect(),
    })
}

fn estimates(frame: &DataFrame, field: &str) -> PolarsResult<Vec<Value>> {
    let beside = Beside::of(field);
    let means = frame.column(field)?.f64()?;
    let lows = frame.column(&beside.low)?.f64()?;
    let highs = frame.column(&beside.high)?.f64()?;
    let shares = frame.column(&beside.is_share)?.bool()?;
    let estimate = |row| {
        let estimate = Estimate {
            mean: means.get(row)?,
            low: lows.get(row)?,
            high: highs.get(row)?,
        };
        let unit = match shares.get(row)? {
            true => Unit::Share,
            false => Unit::Plain,
        };
        Some((estimate, unit))
    };
    Ok((0..frame.height()).map(estimate).map(Value::from).collect())
}
