//! What `--vary` means: `key=40..90:5`, `key=40..90`, `key=a,b,c`, a bare key, or a glob of keys.
//! Whether a value is legal beside the other rules is for the game to say, when it is built.

use engine::params::{Form, Kind, Param, Params, Source, Value};
use engine::pips::Pips;
use engine::{Place, Problem, Result, suggest};
use wildmatch::WildMatch;

/// The most values that one key may take.
pub(crate) const MOST_VALUES: usize = 1_000;
/// How many printable steps a blank cell may rise by when it is named without a range.
const BLANK_STEPS: f64 = 5.0;

mod pips;

use pips::Scale;

/// One parameter and the values that it is to take.
#[derive(Clone, Debug)]
pub(crate) struct Vary {
    pub(crate) param: Param,
    /// At least one. A range's rise; a list's are as typed.
    pub(crate) values: Vec<Value>,
    pub(crate) given: Given,
    /// For a chance that moves by the pips of some dice: all that it can be.
    pub(crate) scale: Option<Scale>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Given {
    /// Only the key: its plausible range, or all its choices.
    Nothing,
    /// The ends on the parameter's number line, and the step if one was typed.
    Range {
        low: f64,
        high: f64,
        step: Option<f64>,
    },
    List,
}

/// What a glob takes in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Everything,
    /// Only what adjusts a rule without making it another rule: numbers, and rulings if it says so.
    Numbers,
}

impl Vary {
    /// Every parameter that `text` names. A glob passes over blank cells and what has no steps.
    pub(crate) fn parse(text: &str, params: &Params) -> Result<Vec<Self>> {
        Self::read(text, params, Reach::Everything)
    }

    fn read(text: &str, params: &Params, reach: Reach) -> Result<Vec<Self>> {
        let place = Place::new("--vary", text);
        let (key, values) = text
            .split_once('=')
            .map_or((text, None), |(key, values)| (key, Some(values)));
        let found = matching(key.trim(), params, reach)
            .map_err(|problem| problem.at(place.part(0..key.len())))?;
        let vary = |param: &Param| match values {
            Some(values) => Self::typed(param, values.trim()),
            None => Self::bare(param),
        };
        let after = values.map_or(0, |_| key.len() + 1);
        found
            .into_iter()
            .map(vary)
            .collect::<Result<_>>()
            .map_err(|why| why.at(place.part(after..text.len())))
    }

    /// Several `--vary`. A later one takes the place of an earlier one for the same key.
    pub(crate) fn parse_all(texts: &[String], params: &Params, reach: Reach) -> Result<Vec<Self>> {
        let mut all = indexmap::IndexMap::new();
        for text in texts {
            all.extend(
                Self::read(text, params, reach)?
                    .into_iter()
                    .map(|vary| (vary.param.key.clone(), vary)),
            );
        }
        Ok(all.into_values().collect())
    }

    /// The plausible range in printable steps from the present value, or every choice.
    pub(crate) fn bare(param: &Param) -> Result<Self> {
        if let Some(pips) = param.pips() {
            return Ok(Self::by_pips(param, &pips));
        }
        let values = match &param.kind {
            &Kind::Number { most, step, .. } => {
                let now = param.number().unwrap_or(0.0);
                let (low, high) = param
                    .plausible()
                    .unwrap_or((now, most.min(now + BLANK_STEPS * step)));
                let step = step
                    * ((high - low) / step / (MOST_VALUES - 3) as f64)
                        .ceil()
                        .max(1.0);
                let inside = steps(now - ((now - low) / step + 1e-9).floor() * step, high, step);
                let mut values: Vec<_> = [low]
                    .into_iter()
                    .chain(inside)
                    .chain([high])
                    .map(|at| param.value_at(at))
                    .collect();
                values.dedup();
                values
            }
            Kind::Switch => vec![false.into(), true.into()],
            Kind::Choice(names) => names.iter().map(|name| name.as_str().into()).collect(),
            Kind::Condition => {
                let mut values = vec!["never".into(), param.value.clone(), "always".into()];
                values.dedup();
                values
            }
            Kind::Other => {
                return Err(
                    Problem::new(format!("`{}` has no range of its own", param.key))
                        .help(format!("list its values: {}=this,that", param.key)),
                );
            }
        };
        Ok(Self {
            param: param.clone(),
            values,
            given: Given::Nothing,
            scale: None,
        })
    }

    fn typed(param: &Param, text: &str) -> Result<Self> {
        let items = split(text);
        if items.iter().any(|item| item.is_empty()) {
            return Err(
                Problem::new(format!("a value for `{}` is missing", param.key))
                    .help("write a range such as 40..90:5, or a list such as 40,60,90"),
            );
        }
        let (values, given) = match (&param.kind, text.split_once("..")) {
            (Kind::Number { .. }, Some(_)) if items.len() > 1 || text.contains("...") => {
                return Err(Problem::new("this is neither one range nor a list")
                    .help("a range has two full stops and no commas, as in 1.5..4:0.5"));
            }
            (Kind::Number { .. }, Some((from, rest))) => {
                match Self::range_of_pips(param, from, rest)? {
                    Some(vary) => return Ok(vary),
                    None => range(&param.in_per_cent(), from, rest)?,
                }
            }
            (Kind::Switch | Kind::Choice(_) | Kind::Condition, Some(_)) => {
                return Err(Problem::new(format!(
                    "`{}` is not a number, so it has no range",
                    param.key
                ))
                .help("list its values with commas, or give the key alone for all of them"));
            }
            // As a chance this would be read as a band of the die.
            (Kind::Number { .. }, None) if is_dashed(text) => {
                return Err(Problem::new(format!(
                    "`{}` is neither a range nor a list",
                    text.trim()
                ))
                .help("write a range as FROM..TO, with two full stops"));
            }
            _ => (list(param, &items)?, Given::List),
        };
        refuse_factors(param, text)?;
        Ok(Self {
            param: param.clone(),
            values,
            given,
            scale: None,
        })
    }
}

/// A number with a plausible range, a switch, or a ruling. Any other choice says what a thing is,
/// and nobody is in doubt whether a rifle is a Maxim.
pub(crate) fn has_range(param: &Param) -> bool {
    match param.kind {
        Kind::Switch => true,
        Kind::Choice(_) => param.key.starts_with("rulings."),
        _ => param.plausible().is_some(),
    }
}

fn matching<'p>(key: &str, params: &'p Params, reach: Reach) -> Result<Vec<&'p Param>> {
    // A modifier's own key may have a star in it.
    if !key.contains(['*', '?']) || params.find(key).is_ok() {
        let is_table = params
            .iter()
            .any(|param| param.key.starts_with(&format!("{key}.")));
        let of_table = |problem: Problem| {
            problem.help(format!("that is a table: write '{key}.*' for all of it"))
        };
        return Ok(vec![params.find(key).map_err(|problem| {
            if is_table { of_table(problem) } else { problem }
        })?]);
    }
    let glob = WildMatch::new(key);
    let mut found: Vec<_> = params
        .iter()
        .filter(|param| glob.matches(&param.key))
        .collect();
    if found.is_empty() {
        let stems = params.iter().flat_map(|param| {
            param
                .key
                .match_indices('.')
                .map(|(dot, _)| format!("{}.*", &param.key[..dot]))
        });
        return Err(Problem::new(format!("`{key}` matches no parameter"))
            .help(suggest(key, stems.collect::<indexmap::IndexSet<_>>())));
    }
    found.retain(|param| !param.is_blank() && param.kind != Kind::Other);
    if found.is_empty() {
        return Err(Problem::new(format!(
            "`{key}` matches only blank cells and text, which a glob leaves alone"
        ))
        .help("name the key in full, with its values"));
    }
    found.retain(|param| reach == Reach::Everything || is_adjustable(param, key));
    if found.is_empty() {
        let cause =
            format!("`{key}` matches only choices and certainties, which a glob leaves alone here");
        return Err(Problem::new(cause).help("name each key in full"));
    }
    Ok(found)
}

fn is_adjustable(param: &Param, glob: &str) -> bool {
    match param.kind {
        // A house rule that always happens has no roll, and should not gain one unasked.
        Kind::Number {
            form: Form::Percent,
            most,
            ..
        } if param.source == Source::Author => most != 100.0 || param.number() != Some(most),
        Kind::Number { .. } => true,
        _ => glob.starts_with("ruling") && param.key.starts_with("rulings."),
    }
}

/// Refuses `0.1..0.9` for a chance, or `0.5,1,1.5` for the deadliness of fire: all could be factors.
fn refuse_factors(param: &Param, text: &str) -> Result<()> {
    let values = text.replace("..", ",").replace(':', ",");
    let numbers: Option<Vec<f64>> = values
        .split(',')
        .map(|value| Value::typed(value).number())
        .collect();
    let Some(numbers) = numbers.filter(|_| !text.contains('%')) else {
        return Ok(());
    };
    let Some(small) = numbers
        .iter()
        .find(|&&number| number != 0.0 && param.could_be_a_factor(number))
    else {
        return Ok(());
    };
    // The top of a range may be the limit itself, as in `0..1:0.25`.
    if numbers
        .iter()
        .any(|&number| !param.could_be_a_factor(number - 1e-9))
    {
        return Ok(());
    }
    let as_factor = (small * 1e8).round() / 1e6;
    Err(Problem::new(format!(
        "`{}` is in per cent, so {small} could be {as_factor}% or {small}%",
        param.key
    ))
    .help(format!(
        "write each value with its sign: {as_factor}% or {small}%, whichever you mean"
    )))
}

/// Splits at the commas that are outside brackets and double quotes.
fn split(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut quoted = false;
    let at_comma = |letter: char| {
        match letter {
            '"' => quoted = !quoted,
            '(' | '[' if !quoted => depth += 1,
            ')' | ']' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !quoted
    };
    text.split(at_comma).map(str::trim).collect()
}

fn is_dashed(text: &str) -> bool {
    let is_number = |end: &str| end.trim().trim_end_matches('%').parse::<f64>().is_ok();
    text.split_once(['-', '–'])
        .is_some_and(|(from, to)| is_number(from) && is_number(to))
}

fn steps(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    (0..=((high - low) / step + 1e-9) as usize).map(move |count| low + count as f64 * step)
}

fn too_many(param: &Param) -> Problem {
    Problem::new(format!(
        "`{}` would take more than the limit of {MOST_VALUES} values",
        param.key
    ))
    .help("take a longer step, as in 40..90:10, or a shorter range")
}

/// Where `text` lies on the number line of `param`, if that is somewhere it may be.
fn position(param: &Param, text: &str) -> Result<f64> {
    let Kind::Number {
        form, least, most, ..
    } = param.kind
    else {
        unreachable!("only numbers have ranges")
    };
    let value = Value::typed(text);
    if let (Form::Percent, Err((cause, fix))) = (form, Pips::read(&value.to_string())) {
        return Err(Problem::new(cause).help(fix));
    }
    // A knob may be a percentage without saying so.
    let at = param
        .position(&value)
        .or(value.percent().filter(|_| form == Form::Decimal));
    let fits = |&at: &f64| match form {
        Form::Dice(_) if value.number().is_none() => param
            .value_at(at)
            .to_string()
            .ends_with(&text.replace(' ', "").to_lowercase()),
        Form::Decimal | Form::Percent => true,
        _ => at.fract() == 0.0,
    };
    at.filter(|at| (least..=most).contains(at))
        .filter(fits)
        .ok_or_else(|| {
            let [least, most] =
                [least, most].map(|end| param.show(&param.in_per_cent().value_at(end)));
            let what = if form == Form::Whole {
                "whole numbers"
            } else {
                "values"
            };
            Problem::new(format!("`{}` cannot be `{}`", param.key, text.trim())).help(format!(
                "it takes {what} from {least} to {most}; write a range as FROM..TO or FROM..TO:STEP"
            ))
        })
}

fn range(param: &Param, from: &str, rest: &str) -> Result<(Vec<Value>, Given)> {
    let Kind::Number {
        form, step: usual, ..
    } = param.kind
    else {
        unreachable!("only numbers have ranges")
    };
    let (to, step) = rest
        .split_once(':')
        .map_or((rest, None), |(to, step)| (to, Some(step)));
    let low = position(param, from)?;
    let high = position(param, to)?;
    if low == high {
        return Err(Problem::new("this range is empty: it ends where it starts")
            .help("give two different ends"));
    }
    if low > high {
        return Err(Problem::new("this range runs backwards").help(format!(
            "write {}..{}",
            to.trim(),
            from.trim()
        )));
    }
    let whole = !matches!(form, Form::Decimal | Form::Percent);
    let read = |text: &str| {
        let fits = |step: &f64| {
            *step >= 1e-6 && *step <= high - low + 1e-9 && !(whole && step.fract() != 0.0)
        };
        Value::typed(text).percent().filter(fits).ok_or_else(|| {
            let what = if whole { "a whole number" } else { "a number" };
            Problem::new(format!("the step cannot be `{}`", text.trim())).help(format!(
                "it must be {what} above 0, and no longer than the range"
            ))
        })
    };
    let step = step.map(read).transpose()?;
    let stride = step.unwrap_or(usual);
    // Without a step of the user's own, the far end is played even if the steps miss it.
    let end = step.is_none().then_some(high);
    let all = steps(low, high, stride).chain(end).take(MOST_VALUES + 2);
    let mut values: Vec<_> = all.map(|at| param.value_at(at)).collect();
    values.dedup();
    if values.len() > MOST_VALUES {
        return Err(too_many(param));
    }
    Ok((values, Given::Range { low, high, step }))
}

fn list(param: &Param, items: &[&str]) -> Result<Vec<Value>> {
    if items.len() > MOST_VALUES {
        return Err(too_many(param));
    }
    let mut values = Vec::new();
    for item in items {
        let typed = Value::typed(item);
        let is_dice = item.starts_with(|c: char| c.is_ascii_digit() || "dD".contains(c))
            && item.contains(['d', 'D']);
        let value = match &param.kind {
            Kind::Number {
                form: Form::Dice(_),
                ..
            } => typed,
            Kind::Number {
                form: Form::Whole | Form::Decimal,
                ..
            } if is_dice => typed,
            Kind::Number {
                form: Form::Percent,
                ..
            } if typed.pips().is_some() => position(param, item).map(|_| typed)?,
            Kind::Number { .. } => param.in_per_cent().value_at(position(param, item)?),
            _ => typed,
        };
        if values.contains(&value) {
            return Err(
                Problem::new(format!("`{item}` is in the list twice")).help("keep one of them")
            );
        }
        values.push(value);
    }
    Ok(values)
}

#[cfg(test)]
mod tests;
