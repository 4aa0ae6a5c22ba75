//! Reading conditions, formulas, and the knobs that they name.

use super::param::day_number;
use super::{Field, Form, Kind, Reader, Source, Value};
use crate::Result;
use crate::expr::{Condition, Formula, Knobs, Literal, Parsed, Rolled, Scope, Wanted};

impl Reader<'_> {
    /// Reads every number under `table` as a knob. One added later and never used is refused,
    /// since it is most likely a misspelling of another.
    pub fn knobs(&self, table: &str) -> Result<Knobs> {
        self.knobs_called(table, "")
    }

    /// The same, with `lead` before the name of any that has no description.
    pub fn knobs_called(&self, table: &str, lead: &str) -> Result<Knobs> {
        let mut values = Vec::new();
        for name in self.names(table) {
            let key = format!("{table}.{name}");
            let knob = self.at(&key).about(lead.to_owned() + &name.replace('_', " ")).knob()?;
            self.idle.borrow_mut().push(key);
            values.push((name, knob));
        }
        Ok(Knobs { prefix: table.to_owned(), values })
    }
}

impl Field<'_> {
    /// "always", "never", or a condition over `scope`.
    pub fn condition(&self, scope: &Scope) -> Result<Condition> {
        self.expression(Wanted { truth: true, ..Wanted::default() }, scope).map(|it| Condition::new(it.node))
    }

    /// The same for a rule, which may roll dice.
    pub fn rolled_condition(&self, scope: &Scope) -> Result<Rolled<Condition>> {
        let parsed = self.expression(Wanted { truth: true, may_roll: true, ..Wanted::default() }, scope)?;
        Ok(Rolled::new(&self.value()?.to_string(), parsed, |it| Condition::new(it.node)))
    }

    pub(crate) fn rolled_formula(&self, scope: &Scope, in_per_cent: bool) -> Result<Rolled<Formula>> {
        let parsed = self.expression(Wanted { truth: false, may_roll: true, in_per_cent }, scope)?;
        Ok(Rolled::new(&self.value()?.to_string(), parsed, Formula::new))
    }

    /// Warns if what must be a whole number may not come to one.
    pub(crate) fn doubt_fraction(&self, formula: &Rolled<Formula>) {
        if !formula.expression.is_whole {
            self.warn(format!(
                "`{}` may come to a fraction, which is rounded to the nearest whole number; write `round(...)` to say so, or use `floor` or `ceil`",
                self.key
            ));
        }
    }

    /// Arithmetic over `scope` that cannot come out beyond `limit` either way.
    pub fn formula(&self, scope: &Scope, limit: f64) -> Result<Formula> {
        let formula = Formula::new(self.expression(Wanted::default(), scope)?);
        self.bounded(&formula, limit).map(|()| formula)
    }

    pub(crate) fn bounded(&self, formula: &Formula, limit: f64) -> Result<()> {
        let (least, most) = formula.bounds();
        if least >= -limit && most <= limit {
            return Ok(());
        }
        let message = format!("`{}` might come out beyond the limit of {limit} either way", self.key);
        Err(self.problem(message).help("use smaller numbers, or cap it with min and max"))
    }

    fn knob(&self) -> Result<Literal> {
        let value = self.value()?;
        if value.number().is_none() && day_number(value).is_some() {
            return Ok(Literal::Date(self.date()? as f64));
        }
        let step = if value.percent().is_some_and(|number| number.fract() == 0.0) { 1.0 } else { 0.5 };
        let number = self.numeric(Form::Decimal, -1e6..=1e6, step, Value::percent)?;
        if !self.entry.is_some_and(|entry| entry.note.percent) {
            return Ok(Literal::Number(number));
        }
        self.doubt_percent(number, 1.0);
        Ok(Literal::Percent(number))
    }

    fn expression(&self, wanted: Wanted, scope: &Scope) -> Result<Parsed> {
        let (truth, kind) = (wanted.truth, if wanted.truth { Kind::Condition } else { Kind::Other });
        let spelt = |value: &Value| match value.switch() {
            Some(always) if truth => Some(Value::from(if always { "always" } else { "never" })),
            _ => Some(Value::Text(value.to_string())),
        };
        self.declare(kind, spelt)?;
        if let Some(offers) = &self.reader.offers {
            offers.borrow_mut().add(&self.key, scope.names());
        }
        let parsed = Parsed::new(&self.value()?.to_string(), scope, wanted).map_err(|fault| {
            self.problem_in(fault.span, format!("in `{}`: {}", self.key, fault.cause)).help(fault.fix)
        })?;
        self.reader.idle.borrow_mut().retain(|key| !parsed.knobs.contains(key));
        if let Some(param) = self.reader.params.borrow_mut().0.get_mut(&self.key) {
            param.foregone = parsed.foregone.is_some() || parsed.foregone_part.is_some();
        }

        // A built-in may switch itself off, and may have parts that the author's rules leave idle.
        let params = self.reader.params.borrow();
        let as_shipped = |key: &String| self.reader.tree.entries[key.as_str()].place.is_built_in();
        let on_purpose = || {
            self.entry.is_none_or(|entry| entry.place.is_built_in())
                && parsed.knobs.iter().all(as_shipped)
                && params.iter().all(|param| param.source != Source::Edited)
        };
        let authors = || {
            let printed =
                params.get(&self.key).is_some_and(|it| !it.changed() && it.source != Source::Policy);
            !printed && self.entry.is_some_and(|entry| !entry.place.is_built_in())
        };
        let whole = parsed.foregone.as_ref().filter(|_| !on_purpose());
        let foregone = whole.or(parsed.foregone_part.as_ref().filter(|_| authors()));
        for warning in parsed.doubts.iter().chain(foregone) {
            self.warn(format!("in `{}`: {warning}", self.key));
        }
        Ok(parsed)
    }
}
