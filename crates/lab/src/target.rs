//! What a metric should come to, as typed: `survival=48%`, `face=8..12`, `drowned<=2`.

use engine::estimate::Unit;
use engine::game::{Layout, Metric};
use engine::params::Value;
use engine::{Place, Problem, Result};

const FORMS: &str = "write a metric and a value, as in survival=48%, face=8..12 or 'drowned<=2'";

/// The means of one metric that will do. An open end is infinite; for one value both ends are equal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    /// Its place in the layout.
    pub(crate) metric: usize,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Target {
    /// Reads `text`, which was typed after `flag`.
    pub(crate) fn parse(flag: &str, text: &str, layout: &Layout) -> Result<Self> {
        Self::read(text, layout).map_err(|problem| problem.at(Place::new(flag, text)))
    }

    fn read(text: &str, layout: &Layout) -> Result<Self> {
        let text = text.replace('≥', ">=").replace('≤', "<=");
        let Some(sign) = text.find(['=', '<', '>']) else {
            let help = format!("{FORMS}; a shell needs quotes around anything with < or >");
            return Err(Problem::new(format!("`{text}` gives no value to aim at")).help(help));
        };
        let (name, rest) = text.split_at(sign);
        let (sign, value) = rest.split_at(rest.find(|c| !"=<>".contains(c)).unwrap_or(rest.len()));
        let index = layout.metric(name.trim())?;
        let metric = &layout.metrics[index];
        let (low, high) = match (sign, value.split_once("..")) {
            ("=" | "==", Some((low, high))) => {
                // In "45..50%" the sign belongs to both ends.
                let shared = if high.contains('%') && !low.contains('%') { "%" } else { "" };
                (amount(&format!("{}{shared}", low.trim()), metric)?, amount(high, metric)?)
            }
            ("=" | "==", None) => amount(value, metric).map(|value| (value, value))?,
            (">=" | ">", None) => (amount(value, metric)?, f64::INFINITY),
            ("<=" | "<", None) => (f64::NEG_INFINITY, amount(value, metric)?),
            _ => return Err(Problem::new(format!("`{rest}` is not a value, a range or a limit")).help(FORMS)),
        };
        if low > high {
            let help = format!("write {}={}..{}", metric.name, shown(high, metric), shown(low, metric));
            return Err(Problem::new("this range runs backwards").help(help));
        }
        Ok(Self { metric: index, low, high })
    }

    /// The one value aimed at, if it is not a range or a limit.
    pub(crate) fn point(&self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    /// How far `mean` lies above (positive) or below (negative) what will do; 0 inside.
    pub(crate) fn miss(&self, mean: f64) -> f64 {
        mean - mean.clamp(self.low, self.high)
    }

    /// "48%", "8 to 12", "at least 60%".
    pub(crate) fn show(&self, layout: &Layout) -> String {
        let show = |value| shown(value, &layout.metrics[self.metric]);
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, false) => format!("at least {}", show(self.low)),
            (false, _) => format!("at most {}", show(self.high)),
            _ if self.point().is_some() => show(self.low),
            _ => format!("{} to {}", show(self.low), show(self.high)),
        }
    }
}

/// A value of `metric` with the digits that were typed.
pub(crate) fn shown(value: f64, metric: &Metric) -> String {
    let number = (value * metric.unit.factor() * 1e6).round() / 1e6 + 0.0;
    format!("{number}{}", if metric.unit == Unit::Share { "%" } else { "" })
}

/// One number in `unit`, where a share is `48%` or `0.48`. `name` is what it is a number of.
pub(crate) fn quantity(text: &str, unit: Unit, name: &str) -> Result<f64> {
    let text = text.trim();
    let Some(number) = Value::from(text).percent() else {
        let help = if text.contains(',') { "write decimals with a point, as in 47.5" } else { FORMS };
        let cause =
            if text.is_empty() { "a number is missing".into() } else { format!("`{text}` is not a number") };
        return Err(Problem::new(cause).help(help));
    };
    match (unit, text.ends_with('%')) {
        (Unit::Share, true) => Ok(number / 100.0),
        (Unit::Share, false) if number > 1.0 => {
            Err(Problem::new(format!("`{name}` is a share, from 0 to 1, so `{text}` is ambiguous"))
                .help(format!("for {text} per cent write {text}%")))
        }
        (Unit::Plain, true) => {
            Err(Problem::new(format!("`{name}` is not a share, so it cannot be `{text}`"))
                .help("leave out the per cent sign"))
        }
        _ => Ok(number),
    }
}

fn amount(text: &str, metric: &Metric) -> Result<f64> {
    let value = quantity(text, metric.unit, &metric.name)?;
    let [least, most] =
        [metric.range.start(), metric.range.end()].map(|&end| end as f64 / metric.denominator as f64);
    if value < least || value > most {
        return Err(Problem::new(format!("`{}` can never be {}", metric.name, text.trim())).help(format!(
            "it runs from {} to {}",
            shown(least, metric),
            shown(most, metric)
        )));
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn layout() -> Layout {
        let face = Metric { range: -100..=100, ..Metric::count("face", "Face", 0) };
        Layout { metrics: vec![Metric::share("survival", "Survival", 34), face], ..Layout::default() }
    }

    fn parse(text: &str) -> Result<Target> {
        Target::parse("--target", text, &layout())
    }

    #[test]
    fn every_form_is_read() {
        for (text, words) in [
            ("survival=48%", "48%"),
            (" survival = 0.48 ", "48%"),
            ("survival=45..50%", "45% to 50%"),
            ("survival>=60 %", "at least 60%"),
            ("face=-8..12", "-8 to 12"),
            ("face≤2.5", "at most 2.5"),
        ] {
            assert_eq!(parse(text).unwrap().show(&layout()), words);
        }
        let range = parse("face=8..12").unwrap();
        assert_eq!([5.0, 9.0, 14.0].map(|mean| range.miss(mean)), [-3.0, 0.0, 2.0]);
    }

    #[test]
    fn each_slip_is_named() {
        for (text, cause) in [
            ("survival=48", "write 48%"),
            ("face=12..8", "write face=8..12"),
            ("survival=120%", "from 0% to 100%"),
            ("survivl=48%", "did you mean `survival`"),
            ("face=10%", "not a share"),
            ("survival=47,5%", "with a point"),
            ("survival", "needs quotes"),
            ("face=8..", "missing"),
            ("face=nan", "not a number"),
            ("face=>3", "not a value"),
        ] {
            let told = parse(text).unwrap_err().to_string();
            assert!(told.contains(cause), "{text}: {told}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Config::default() })]
        #[test]
        fn any_text_is_refused_or_is_a_possible_target(text in "(survival|face|é)?[=<>≥ ]{0,2}[-0-9.%e,é ]{0,8}") {
            match parse(&text) {
                Ok(target) => prop_assert!(target.low <= target.high && target.low <= 100.0 && target.high >= -100.0),
                Err(problem) => prop_assert!(problem.to_string().contains("--target") || text.is_empty()),
            }
        }
    }
}
