//! Reads a chart's frame.

use engine::estimate::Estimate;
use polars::prelude::*;

pub(super) const PARTS: [&str; 3] = ["mean", "low", "high"];

pub(crate) trait Columns {
    /// An empty cell is not a number.
    fn numbers(&self, name: &str) -> PolarsResult<Vec<f64>>;
    fn texts(&self, name: &str) -> PolarsResult<Vec<String>>;
    /// From `mean`, `low` and `high`, each with `prefix` before it.
    fn estimates(&self, prefix: &str) -> PolarsResult<Vec<Estimate>>;
    /// The panel of each row.
    fn panels(&self) -> PolarsResult<Vec<usize>>;
    /// Each series or parameter in `column` with its rows, in order of first appearance.
    fn groups(&self, column: &str) -> PolarsResult<Vec<(String, DataFrame)>>;
}

impl Columns for DataFrame {
    fn numbers(&self, name: &str) -> PolarsResult<Vec<f64>> {
        let column = self.column(name)?.strict_cast(&DataType::Float64)?;
        Ok(column
            .f64()?
            .iter()
            .map(|number| number.unwrap_or(f64::NAN))
            .collect())
    }

    fn texts(&self, name: &str) -> PolarsResult<Vec<String>> {
        Ok(self
            .column(name)?
            .str()?
            .iter()
            .map(|text| text.unwrap_or_default().to_owned())
            .collect())
    }

    fn estimates(&self, prefix: &str) -> PolarsResult<Vec<Estimate>> {
        let [means, lows, highs] = PARTS.map(|part| self.numbers(&format!("{prefix}{part}")));
        let rows = means?.into_iter().zip(lows?).zip(highs?);
        Ok(rows
            .map(|((mean, low), high)| Estimate { mean, low, high })
            .collect())
    }

    fn panels(&self) -> PolarsResult<Vec<usize>> {
        if !self.schema().contains("panel") {
            return Ok(vec![0; self.height()]);
        }
        Ok(self
            .numbers("panel")?
            .into_iter()
            .map(|panel| panel as usize)
            .collect())
    }

    fn groups(&self, column: &str) -> PolarsResult<Vec<(String, DataFrame)>> {
        let keys = ["panel", "key"]
            .into_iter()
            .filter(|key| self.schema().contains(key))
            .chain([column]);
        let groups = self.partition_by_stable(keys, true)?.into_iter();
        groups
            .map(|rows| Ok((rows.texts(column)?.swap_remove(0), rows)))
            .collect()
    }
}
