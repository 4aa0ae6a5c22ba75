//! A parameter as a game has read it: what it may be, who chose it, and how it is printed.

use super::Value;
use crate::calendar;
use crate::pips::Pips;
use crate::table::Cell;
use crate::throw::Roll;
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
        match self {
            Self::Article => "article",
            Self::BaseGame => "base game",
            Self::Assumed => "assumed",
            Self::Ruling => "ruling",
            Self::Policy => "policy",
            Self::Edited => "edited",
            Self::Author => "author",
        }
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

impl Kind {
    pub(super) fn form(&self) -> Option<Form> {
        match self {
            Self::Number { form, .. } => Some(*form),
            _ => None,
        }
    }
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
    /// It is one number of a list, and is written out as part of that.
    #[serde(skip)]
    pub(crate) is_part: bool,
    /// It was written with a per cent sign.
    pub(crate) signed: bool,
    pub(crate) stated_range: Option<(f64, f64)>,
    pub(crate) stated_step: Option<f64>,
}

impl Param {
    /// Where `value` lies on this parameter's number line, if it has one.
    pub fn position(&self, value: &Value) -> Option<f64> {
        match self.kind.form()? {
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
        self.is_a_percentage().then(|| self.value.pips())?
    }

    fn is_a_percentage(&self) -> bool {
        self.kind.form() == Some(Form::Percent)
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
        match self.kind.form() {
            Some(Form::Date) => Value::Text(calendar::long(position as i64)),
            Some(Form::Dice(roll)) => {
                let count = position as u32;
                Value::Text(Roll { count, ..roll }.to_string())
            }
            _ => Value::Number((position * 1e6).round() / 1e6 + 0.0),
        }
    }

    /// A chance of 0: an empty cell of a table, which searches leave alone unless it is named.
    pub fn is_blank(&self) -> bool {
        self.is_a_percentage() && self.number() == Some(0.0)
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
        // Neither a date nor a corner's place is a quantity, of which a third would mean anything.
        let reach = if form == Form::Date || self.is_part {
            3.0
        } else {
            (now.abs() / 3.0 / step).round().max(1.0) * step
        };
        let usual = (!self.is_blank()).then_some((now - reach, now + reach));
        let (low, high) = self.stated_range.or(usual)?;
        if let Some(pips) = self.pips() {
            return Some(self.plausible_pips(&pips, now, low, high));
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

    /// The whole pips from `low` to `high`. Unless a range is stated, they reach at least one each way from `now`.
    fn plausible_pips(&self, pips: &Pips, now: f64, low: f64, high: f64) -> (f64, f64) {
        let scale: Vec<f64> = pips.scale().iter().map(Pips::percent).collect();
        let here = scale.partition_point(|&percent| percent < now);
        let reach = usize::from(self.stated_range.is_none());
        // Reaching down never makes a chance impossible.
        let below = here.saturating_sub(reach).max(1).min(here);
        let above = (here + reach).min(scale.len() - 1);
        let first = scale.partition_point(|&percent| percent < low - 0.5);
        let past_last = scale.partition_point(|&percent| percent <= high + 0.5);
        let last = past_last.saturating_sub(1);
        (scale[first.min(below)], scale[last.max(above)])
    }

    /// The plausible range, only if somebody stated it.
    pub fn stated_plausible(&self) -> Option<(f64, f64)> {
        self.stated_range.and(self.plausible())
    }

    /// `value` as a table prints it: "30%".
    pub fn show(&self, value: &Value) -> String {
        let Some(number) = self.position(value) else {
            return value.to_string();
        };
        let is_in_per_cent = self.is_a_percentage() && value.percent().is_some();
        if self.kind.form() == Some(Form::Date) {
            calendar::long(number as i64)
        } else if is_in_per_cent || self.is_signed() {
            format!("{number}%")
        } else {
            value.to_string()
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
        self.signed && matches!(self.kind.form(), Some(Form::Decimal | Form::Whole))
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
