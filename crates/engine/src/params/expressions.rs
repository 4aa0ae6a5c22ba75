//! Reading conditions, formulas, and the knobs that they name.

use super::param::day_number;
use super::{Field, Form, Kind, Reader, Role, Source, Value};
use crate::Result;
use crate::expr::{
    Condition, Expected, Formula, Knob, Knobs, Literal, Parsed, Rolled, Scope, Writer,
};

impl Reader<'_> {
    /// Reads every number under `table` as a knob. One added later and never used is refused,
    /// since it is most likely a misspelling of another.
    pub fn knobs(&self, table: &str) -> Result<Knobs> {
        self.knobs_called(table, "")
    }

    /// The same, with `lead` before the name of any that has no description.
    pub fn knobs_called(&self, table: &str, lead: &str) -> Result<Knobs> {
        let mut all = Vec::new();
        for name in self.names(table) {
            let key = format!("{table}.{name}");
            let field = self
                .at(&key)
                .about(lead.to_owned() + &name.replace('_', " "));
            all.push(Knob {
                name,
                value: field.knob()?,
                is_typed: field.is_typed(),
            });
            self.idle.borrow_mut().push(key);
        }
        Ok(Knobs {
            prefix: table.to_owned(),
            all,
        })
    }
}

impl Field<'_> {
    /// "always", "never", or a condition over `scope`.
    pub fn condition(&self, scope: &Scope) -> Result<Condition> {
        self.expression(scope, Expected::YesOrNo, Writer::Player)
            .map(|it| Condition::new(it.node))
    }

    /// The same for a rule, which may roll dice.
    pub fn rolled_condition(&self, scope: &Scope) -> Result<Rolled<Condition>> {
        self.compiled_condition(self.expression(scope, Expected::YesOrNo, Writer::Rule)?)
    }

    pub(crate) fn compiled_condition(&self, parsed: Parsed) -> Result<Rolled<Condition>> {
        if !parsed.handfuls.is_empty() {
            self.amend(|param| param.role = Some(Role::RolledCondition));
        }
        Ok(Rolled::new(&self.value()?.to_string(), parsed, |it| {
            Condition::new(it.node)
        }))
    }

    pub(crate) fn rolled_formula(
        &self,
        scope: &Scope,
        expected: Expected,
    ) -> Result<Rolled<Formula>> {
        let parsed = self.expression(scope, expected, Writer::Rule)?;
        Ok(Rolled::new(
            &self.value()?.to_string(),
            parsed,
            Formula::new,
        ))
    }

    /// Arithmetic over `scope` that cannot come out beyond `limit` either way.
    pub fn formula(&self, scope: &Scope, limit: f64) -> Result<Formula> {
        let mut formula = Formula::new(self.expression(scope, Expected::Number, Writer::Player)?);
        self.bound(&mut formula, scope, limit).map(|()| formula)
    }

    /// Refuses a formula that might pass `limit`. Of a counter with no range that cannot be said, so it stops there.
    pub(crate) fn bound(&self, formula: &mut Formula, scope: &Scope, limit: f64) -> Result<()> {
        if scope.open_counters().any(|counter| formula.uses(counter)) {
            formula.stop_at(limit);
        }
        let (least, most) = formula.bounds();
        if least >= -limit && most <= limit {
            return Ok(());
        }
        let message = format!(
            "`{}` might come out beyond the limit of {limit} either way",
            self.key
        );
        Err(self
            .problem(message)
            .help("use smaller numbers, or cap it with min and max"))
    }

    fn knob(&self) -> Result<Literal> {
        let value = self.value()?;
        if value.number().is_none() && day_number(value).is_some() {
            return Ok(Literal::Date(self.date()? as f64));
        }
        let step = if value.percent().is_some_and(|number| number.fract() == 0.0) {
            1.0
        } else {
            0.5
        };
        let number = self.numeric(Form::Decimal, -1e6..=1e6, step, Value::percent)?;
        if !self.entry.is_some_and(|entry| entry.note.percent) {
            return Ok(Literal::Number(number));
        }
        self.refuse_factor(1.0)?;
        Ok(Literal::Percent(number))
    }

    pub(crate) fn expression(
        &self,
        scope: &Scope,
        expected: Expected,
        writer: Writer,
    ) -> Result<Parsed> {
        let is_condition = expected == Expected::YesOrNo;
        let spelt = |value: &Value| match value.switch() {
            Some(always) if is_condition => {
                Some(Value::from(if always { "always" } else { "never" }))
            }
            _ => Some(Value::Text(value.to_string())),
        };
        self.declare(
            if is_condition {
                Kind::Condition
            } else {
                Kind::Other
            },
            spelt,
        )?;
        if let Some(offers) = &self.reader.offers {
            offers.borrow_mut().add(&self.key, scope.names());
        }
        let parsed =
            Parsed::new(&self.value()?.to_string(), scope, expected, writer).map_err(|fault| {
                self.problem_in(fault.span, format!("in `{}`: {}", self.key, fault.cause))
                    .help(fault.fix)
            })?;
        self.reader
            .idle
            .borrow_mut()
            .retain(|key| !parsed.knobs.contains(key));
        for knob in &parsed.small_percentages {
            self.reader.amend(knob, |param| param.signed = true);
        }
        if let Some(name) = scope.counter_among(&parsed.knobs) {
            let table = &scope.knobs.prefix;
            let cause = format!(
                "in `{}`: `{name}` could be the counter, or the number under [{table}]",
                self.key
            );
            self.refuse_unless_built_in(self.problem(cause).help("rename the one or the other"));
        }
        self.amend(|param| {
            param.foregone = parsed.foregone.is_some() || parsed.foregone_part.is_some()
        });
        self.warn_if_foregone(&parsed);
        Ok(parsed)
    }

    /// A built-in may switch itself off, and may have parts that the author's rules leave idle.
    fn warn_if_foregone(&self, parsed: &Parsed) {
        let params = self.reader.params.borrow();
        let as_shipped = |key: &String| self.reader.tree.entries[key.as_str()].place.is_built_in();
        let on_purpose = || {
            self.is_built_in()
                && parsed.knobs.iter().all(as_shipped)
                && params.iter().all(|param| param.source != Source::Edited)
        };
        let authors = || {
            let printed = params
                .get(&self.key)
                .is_some_and(|it| !it.changed() && it.source != Source::Policy);
            !printed && !self.is_built_in()
        };
        let whole = parsed.foregone.as_ref().filter(|_| !on_purpose());
        if let Some(warning) = whole.or(parsed.foregone_part.as_ref().filter(|_| authors())) {
            self.warn(format!("in `{}`: {warning}", self.key));
        }
    }
}
