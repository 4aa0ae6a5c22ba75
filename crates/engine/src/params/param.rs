//! A parameter as a game has read it: what it may be, who chose it, and how it is printed.

use super::Value;
use super::key::below;
use crate::dice::Roll;
use crate::pips::Pips;
use crate::table::Cell;
use crate::{Problem, Result, calendar, suggest};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

crate::kinds! {
    #[derive(Serialize, Deserialize)]
    pub enum Source {
        Article,
        BaseGame,
        /// Our guess.
        Assumed,
        /// Our reading of an unclear rule.
        Ruling,
        /// A player's choice, not a rule.
        Policy,
        /// Changed from the built-in value.
        Edited,
        /// Added by the user's file.
        Author,
    }
}

impl Source {
    pub fn name(self) -> &'static str {
        [
            "article",
            "base game",
            "assumed",
            "ruling",
            "policy",
            "edited",
            "author",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Legal from `least` to `most`, and printable in multiples of `step`.
    Number {
        form: Form,
        least: f64,
        most: f64,
        step: f64,
    },
    Switch,
    Choice(Vec<String>),
    Condition,
    /// A map, a formula, a name or a list: nothing that can be stepped through.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Whole,
    Decimal,
    Percent,
    /// The number is a day number of [`calendar`].
    Date,
    /// The number is how many of these dice are rolled.
    Dice(Roll),
}

/// What a key that may hold dice stands for in play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// With the sides of the die, if the author wrote it as a roll to make.
    Chance {
        sides: Option<u32>,
    },
    /// A chance written as a test that is not just so many pips, with the sides of its largest die.
    Test {
        sides: Option<u32>,
    },
    /// An amount that is more than one number, and the ends that it stays within.
    Amount {
        least: f64,
        most: f64,
    },
    TableRoll {
        least: f64,
        most: f64,
    },
    RolledCondition,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Param {
    pub key: String,
    /// In one standard spelling: `30` for `"30 %"`.
    pub value: Value,
    /// The built-in value, if there is one.
    pub printed: Option<Value>,
    pub source: Source,
    /// In the reader's words, and short enough for an axis.
    pub description: String,
    pub kind: Kind,
    /// A knob that nothing uses.
    pub idle: bool,
    /// The game says that it has no effect here.
    #[serde(skip)]
    pub unheeded: bool,
    /// It is a condition with a test that is settled before play.
    #[serde(skip)]
    pub foregone: bool,
    /// It is a percentage that dice are rolled against.
    #[serde(skip)]
    pub is_chance: bool,
    #[serde(skip)]
    pub(crate) role: Option<Role>,
    /// It was written with a per cent sign.
    pub(crate) signed: bool,
    pub(crate) stated_range: Option<(f64, f64)>,
    pub(crate) stated_step: Option<f64>,
}

impl Param {
    /// Where `value` lies on this parameter's number line, if it has one.
    pub fn position(&self, value: &Value) -> Option<f64> {
        let Kind::Number { form, .. } = self.kind else {
            return None;
        };
        match form {
            Form::Date => day_number(value).map(|day| day as f64),
            Form::Percent => value.chance(),
            Form::Dice(_) => Roll::parse(&value.to_string())
                .map(|roll| roll.count.into())
                .or(value.number()),
            Form::Whole | Form::Decimal => value.number(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        self.position(&self.value)
    }

    /// The dice that it is written in, if it is a chance such as "5+".
    pub fn pips(&self) -> Option<Pips> {
        matches!(
            self.kind,
            Kind::Number {
                form: Form::Percent,
                ..
            }
        )
        .then(|| self.value.pips())?
    }

    /// The same, but not held to the pips of any dice.
    pub fn in_per_cent(&self) -> Self {
        Self {
            value: self
                .pips()
                .map_or(self.value.clone(), |pips| pips.percent().into()),
            ..self.clone()
        }
    }

    /// Every chance that `pips` can be, rising, each with its percentage. The present one keeps its spelling.
    pub fn scale(&self, pips: &Pips) -> Vec<(f64, Value)> {
        let own = self.pips();
        let spelt = |it: &Pips| {
            if Some(it) == own.as_ref() {
                self.value.clone()
            } else {
                Value::typed(&it.to_string())
            }
        };
        pips.scale()
            .iter()
            .map(|it| (it.percent(), spelt(it)))
            .collect()
    }

    /// The value at `position` on the number line, rid of the dust that stepping leaves, or the nearest pip.
    pub fn value_at(&self, position: f64) -> Value {
        let nearer = |a: &(f64, Value), b: &(f64, Value)| {
            (a.0 - position).abs().total_cmp(&(b.0 - position).abs())
        };
        if let Some((_, nearest)) = self
            .pips()
            .and_then(|pips| self.scale(&pips).into_iter().min_by(nearer))
        {
            return nearest;
        }
        match self.kind {
            Kind::Number {
                form: Form::Date, ..
            } => Value::Text(calendar::long(position as i64)),
            Kind::Number {
                form: Form::Dice(roll),
                ..
            } => Value::Text(
                Roll {
                    count: position as u32,
                    ..roll
                }
                .to_string(),
            ),
            _ => Value::Number((position * 1e6).round() / 1e6 + 0.0),
        }
    }

    /// A chance of 0: an empty cell of a table, which searches leave alone unless it is named.
    pub fn is_blank(&self) -> bool {
        matches!(
            self.kind,
            Kind::Number {
                form: Form::Percent,
                ..
            }
        ) && self.number() == Some(0.0)
    }

    /// The range that a reasonable person might choose from: the one stated beside the key, or
    /// else a third either way in printable steps (three days for a date). Blank cells have none.
    pub fn plausible(&self) -> Option<(f64, f64)> {
        let Kind::Number {
            form,
            least,
            most,
            step,
        } = self.kind
        else {
            return None;
        };
        let now = self.number()?;
        let reach = if form == Form::Date {
            3.0
        } else {
            (now.abs() / 3.0 / step).round().max(1.0) * step
        };
        let usual = (!self.is_blank()).then_some((now - reach, now + reach));
        let (low, high) = self.stated_range.or(usual)?;
        if let Some(pips) = self.pips() {
            // Whole pips, and unless a range is stated, at least one each way.
            let scale: Vec<f64> = pips.scale().iter().map(Pips::percent).collect();
            let (here, spare) = (
                scale.partition_point(|&it| it < now),
                usize::from(self.stated_range.is_none()),
            );
            let first = scale
                .partition_point(|&it| it < low - 0.5)
                .min(here.saturating_sub(spare).max(1).min(here));
            let last = scale
                .partition_point(|&it| it <= high + 0.5)
                .saturating_sub(1)
                .max(here + spare);
            return Some((scale[first], scale[last.min(scale.len() - 1)]));
        }
        let tidy = |end: f64| {
            if matches!(form, Form::Decimal | Form::Percent) {
                end
            } else {
                end.round()
            }
        };
        Some((tidy(low).min(now).max(least), tidy(high).max(now).min(most)))
    }

    /// The same, only if somebody stated it.
    pub fn stated_plausible(&self) -> Option<(f64, f64)> {
        self.stated_range.and(self.plausible())
    }

    /// `value` as a table prints it: "30%".
    pub fn show(&self, value: &Value) -> String {
        match (&self.kind, self.position(value)) {
            (
                Kind::Number {
                    form: Form::Percent,
                    ..
                },
                Some(percent),
            ) if value.percent().is_some() => {
                format!("{percent}%")
            }
            (
                Kind::Number {
                    form: Form::Date, ..
                },
                Some(day),
            ) => calendar::long(day as i64),
            (_, Some(percent)) if self.is_signed() => {
                format!("{percent}%")
            }
            _ => value.to_string(),
        }
    }

    /// The value as a file must give it, to be read back the same.
    pub fn spelt(&self) -> Value {
        let needs_sign = match (&self.kind, self.number()) {
            (
                Kind::Number {
                    form: Form::Percent,
                    most,
                    ..
                },
                Some(n),
            ) => n > 0.0 && n < factors_below(*most),
            _ => self.is_signed(),
        };
        if needs_sign {
            Value::Text(self.show(&self.value))
        } else {
            self.value.clone()
        }
    }

    /// Whether it is a knob or an addition that only its per cent sign makes a percentage.
    pub fn is_signed(&self) -> bool {
        self.signed
            && matches!(
                self.kind,
                Kind::Number {
                    form: Form::Decimal | Form::Whole,
                    ..
                }
            )
    }

    /// Whether `number`, typed with no per cent sign, could as well be a factor: 0.3 for 30%, or 1.5 for 150%.
    pub fn could_be_a_factor(&self, number: f64) -> bool {
        match self.kind {
            Kind::Number {
                form: Form::Percent,
                most,
                ..
            } => number.abs() < factors_below(most),
            _ => self.is_signed() && number.abs() < 1.0,
        }
    }

    pub fn changed(&self) -> bool {
        self.printed.as_ref() != Some(&self.value)
    }

    /// Its cell in a printed table, marked if assumed or changed.
    pub fn cell(&self) -> Cell {
        let cell = match self.value {
            Value::Number(number) => Cell::number(number, self.show(&self.value)),
            _ if let Some(pips) = self.pips() => {
                Cell::number(pips.percent(), self.show(&self.value))
            }
            Value::Bool(holds) => Cell::text(if holds { "yes" } else { "no" }),
            _ => Cell::text(self.show(&self.value)),
        };
        Cell {
            assumed: self.source == Source::Assumed,
            changed: self.changed(),
            key: self.key.clone(),
            ..cell
        }
    }
}

/// Under this, a percentage that may go up to `most` looks like a factor: 0.3 for 30, or 1.5 for 150.
pub(super) fn factors_below(most: f64) -> f64 {
    if most > 100.0 { 5.0 } else { 1.0 }
}

/// A date's day number. A bare number is a day of July, the month of the one dated game.
pub(super) fn day_number(value: &Value) -> Option<i64> {
    match value.number() {
        Some(day) => calendar::parse(&format!("{day} July")),
        None => calendar::parse(&value.to_string()),
    }
}

/// An expression with some of its names replaced.
pub(crate) fn with_words_replaced(
    text: &str,
    mut replace: impl FnMut(&str) -> Option<String>,
) -> String {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let replaced = text
        .split_inclusive(|letter| !in_word(letter))
        .map(|piece| {
            let word = piece.trim_end_matches(|letter| !in_word(letter));
            replace(word).map_or(piece.to_owned(), |new| new + &piece[word.len()..])
        });
    replaced.collect()
}

/// Every parameter of a scenario, in the order of its rules.
#[derive(Clone, Debug, Default)]
pub struct Params(
    pub(super) IndexMap<String, Param>,
    /// What all the plans of a mix agree on, by the key that sets it in all. These are found but not listed.
    Vec<Param>,
);

impl Params {
    pub fn iter(&self) -> impl Iterator<Item = &Param> {
        self.0.values()
    }

    pub fn get(&self, key: &str) -> Option<&Param> {
        self.0
            .get(key)
            .or_else(|| self.1.iter().find(|param| param.key == key))
    }

    /// Replaces those of the side `table` with a mix's `plans`: each one's name, its share, and all that it read.
    pub(crate) fn mix(&mut self, table: &str, plans: &[(&str, &Self, &Self)]) {
        for (_, param) in self.0.extract_if(.., |key, _| below(key, table).is_some()) {
            if plans.iter().all(|(.., own)| {
                own.get(&param.key)
                    .is_some_and(|it| it.value == param.value)
            }) {
                self.1.push(param);
            }
        }
        for (name, about, own) in plans {
            for param in about.iter().chain(own.iter()) {
                if let Some(key) =
                    below(&param.key, table).map(|rest| format!("{table}.mix.{name}.{rest}"))
                {
                    self.0.insert(
                        key.clone(),
                        Param {
                            key,
                            ..param.clone()
                        },
                    );
                }
            }
        }
    }

    /// For a key that the user typed.
    pub fn find(&self, key: &str) -> Result<&Param> {
        self.get(&key.replace('"', "")).ok_or_else(|| {
            Problem::new(format!("there is no parameter `{key}`")).help(suggest(key, self.0.keys()))
        })
    }

    /// The text of `key` with each knob's number in place of its name, so that it can stand anywhere.
    /// Its knobs are those of the nearest table round it that has them.
    pub fn spelt_out(&self, key: &str) -> Option<String> {
        let number = |word: &str| {
            let knob =
                |(end, _)| self.get(&format!("{}.knobs.{}", &key[..end], word.to_lowercase()));
            key.rmatch_indices('.')
                .find_map(knob)
                .map(|knob| knob.show(&knob.value))
        };
        Some(with_words_replaced(
            &self.get(key)?.value.to_string(),
            number,
        ))
    }

    /// The cell of `key`, blank if there is no such key.
    pub fn cell(&self, key: &str) -> Cell {
        self.get(key).map(Param::cell).unwrap_or_default()
    }
}
