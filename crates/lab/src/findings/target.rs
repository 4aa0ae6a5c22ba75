//! What a metric should come to.

use engine::estimate::Unit;
use engine::game::Metric;

super::data! {
    /// The means of one metric that will do. For one value both ends are equal.
    #[derive(PartialEq)]
    pub struct Target {
        pub metric: usize,
        pub low: Option<f64>,
        pub high: Option<f64>,
    }
}

impl Target {
    /// An open end is infinite.
    pub fn ends(&self) -> (f64, f64) {
        (
            self.low.unwrap_or(f64::NEG_INFINITY),
            self.high.unwrap_or(f64::INFINITY),
        )
    }

    /// The one value aimed at, if it is not a range or a limit.
    pub fn point(&self) -> Option<f64> {
        self.low.filter(|_| self.low == self.high)
    }

    /// How far `mean` lies above (positive) or below (negative) what will do; 0 inside.
    pub fn miss(&self, mean: f64) -> f64 {
        let (low, high) = self.ends();
        mean - mean.clamp(low, high)
    }

    /// "48%", "8 to 12", "at least 60%".
    pub fn show(&self, metrics: &[Metric]) -> String {
        match [self.low, self.high].map(|end| end.map(|end| shown(end, &metrics[self.metric]))) {
            [Some(low), Some(high)] if low != high => format!("{low} to {high}"),
            [Some(value), Some(_)] => value,
            [Some(low), None] => format!("at least {low}"),
            [None, high] => format!("at most {}", high.unwrap_or_default()),
        }
    }
}

/// A value of `metric` with the digits that were typed.
pub fn shown(value: f64, metric: &Metric) -> String {
    let number = (value * metric.unit.factor() * 1e6).round() / 1e6 + 0.0;
    format!(
        "{number}{}",
        if metric.unit == Unit::Share { "%" } else { "" }
    )
}
