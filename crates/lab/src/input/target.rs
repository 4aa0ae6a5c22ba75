//! What a metric should come to, as typed: `survival=48%`, `face=8..12`, `drowned<=2`.

use crate::findings::{Target, shown};
use engine::estimate::Unit;
use engine::game::{Layout, Metric};
use engine::params::Value;
use engine::{Place, Problem, Result};

const FORMS: &str = "write a metric and a value, as in survival=48%, face=8..12 or 'drowned<=2'";

impl Target {
    /// Reads `text`, which was typed after `flag`.
    pub(crate) fn parse(flag: &str, text: &str, layout: &Layout) -> Result<Self> {
        Self::read(text, layout).map_err(|problem| problem.at(Place::new(flag, text)))
    }

    /// The same, after any `PLAYER:`. A file's path may hold colons, and a target never does.
    pub(crate) fn with_player<'t>(
        flag: &str,
        text: &'t str,
        layout: &Layout,
    ) -> Result<(Option<&'t str>, Self)> {
        let (player, rest) = text
            .rsplit_once(':')
            .map_or((None, text), |(player, rest)| (Some(player.trim()), rest));
        let target = match player {
            Some("") => Err(Problem::new("no player is named before the colon")
                .help("put a policy, a policy file or `best` before it, or leave the colon out")),
            _ => Self::read(rest, layout),
        };
        Ok((
            player,
            target.map_err(|problem| problem.at(Place::new(flag, text)))?,
        ))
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
                let shared = if high.contains('%') && !low.contains('%') {
                    "%"
                } else {
                    ""
                };
                (
                    amount(&format!("{}{shared}", low.trim()), metric)?,
                    amount(high, metric)?,
                )
            }
            ("=" | "==", None) => amount(value, metric).map(|value| (value, value))?,
            (">=" | ">", None) => (amount(value, metric)?, f64::INFINITY),
            ("<=" | "<", None) => (f64::NEG_INFINITY, amount(value, metric)?),
            _ => {
                return Err(
                    Problem::new(format!("`{rest}` is not a value, a range or a limit"))
                        .help(FORMS),
                );
            }
        };
        if low > high {
            let help = format!(
                "write {}={}..{}",
                metric.name,
                shown(high, metric),
                shown(low, metric)
            );
            return Err(Problem::new("this range runs backwards").help(help));
        }
        let [low, high] = [low, high].map(|end| Some(end).filter(|end| end.is_finite()));
        Ok(Self {
            metric: index,
            low,
            high,
        })
    }
}

/// One number in `unit`, where a share is `48%` or `0.48`. `name` is what it is a number of.
pub(crate) fn quantity(text: &str, unit: Unit, name: &str) -> Result<f64> {
    let text = text.trim();
    let Some(number) = Value::from(text).percent() else {
        let help = if text.contains(',') {
            "write decimals with a point, as in 47.5"
        } else {
            FORMS
        };
        let cause = if text.is_empty() {
            "a number is missing".into()
        } else {
            format!("`{text}` is not a number")
        };
        return Err(Problem::new(cause).help(help));
    };
    match (unit, text.ends_with('%')) {
        (Unit::Share, true) => Ok(number / 100.0),
        (Unit::Share, false) if number > 1.0 => Err(Problem::new(format!(
            "`{name}` is a share, from 0 to 1, so `{text}` is ambiguous"
        ))
        .help(format!("for {text} per cent write {text}%"))),
        (Unit::Plain, true) => Err(Problem::new(format!(
            "`{name}` is not a share, so it cannot be `{text}`"
        ))
        .help("leave out the per cent sign")),
        _ => Ok(number),
    }
}

fn amount(text: &str, metric: &Metric) -> Result<f64> {
    let value = quantity(text, metric.unit, &metric.name)?;
    let [least, most] = [metric.range.start(), metric.range.end()]
        .map(|&end| end as f64 / metric.denominator as f64);
    if value < least || value > most {
        return Err(
            Problem::new(format!("`{}` can never be {}", metric.name, text.trim())).help(format!(
                "it runs from {} to {}",
                shown(least, metric),
                shown(most, metric)
            )),
        );
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn layout() -> Layout {
        let face = Metric {
            range: -100..=100,
            ..Metric::count("face", "Face", 0)
        };
        Layout {
            metrics: vec![Metric::share("survival", "Survival", 34), face],
            ..Layout::default()
        }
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
            assert_eq!(parse(text).unwrap().show(&layout().metrics), words);
        }
        let range = parse("face=8..12").unwrap();
        assert_eq!(
            [5.0, 9.0, 14.0].map(|mean| range.miss(mean)),
            [-3.0, 0.0, 2.0]
        );
    }

    #[test]
    fn a_player_ends_at_the_last_colon() {
        for (text, player) in [
            ("face=3", None),
            ("best : face<=3", Some("best")),
            (r"C:\a=b\mine.toml:face=3", Some(r"C:\a=b\mine.toml")),
        ] {
            let (named, target) = Target::with_player("--target", text, &layout()).unwrap();
            assert_eq!((named, target.high), (player, Some(3.0)));
        }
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
            match parse(&text).map(|target| target.ends()) {
                Ok((low, high)) => prop_assert!(low <= high && low <= 100.0 && high >= -100.0),
                Err(problem) => prop_assert!(problem.to_string().contains("--target") || text.is_empty()),
            }
        }
    }
}
