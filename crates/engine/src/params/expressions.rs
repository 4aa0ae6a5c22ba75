//! Reading conditions, formulas, and the knobs that they name.

use super::param::day_number;
use super::reader::Refuse;
use super::{Field, Form, Kind, Reader, Role, Source, Value};
use crate::Result;
use crate::expr::{
    Condition, Expected, Formula, Knob, Knobs, Literal, Parsed, Rolled, Scope, Writer,
};
use crate::names::built_in;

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
        if let Some(offers) = &self.reader.offers {
            offers.borrow_mut().add(&self.key, scope.names(writer));
        }
        let parse = |text: &str| Parsed::new(text, scope, expected, writer);
        let mut parsed = parse(&self.value()?.as_text());
        let may_be_misread = parsed.as_ref().map_or(true, |it| !it.hiding.is_empty());
        let must_be_respelt = may_be_misread && self.is_in_our_words();
        let spelt = |value: &Value| {
            if must_be_respelt {
                scope.built_in(&value.as_text())
            } else {
                value.as_text().into_owned()
            }
        };
        if must_be_respelt {
            parsed = parse(&spelt(self.value()?));
        }
        let parsed = parsed.map_err(|fault| {
            self.problem_in(fault.span, format!("in `{}`: {}", self.key, fault.cause))
                .help(fault.fix)
        })?;
        if expected == Expected::YesOrNo {
            self.declare(Kind::Condition, |value| match value.switch() {
                Some(true) => Some("always".into()),
                Some(false) => Some("never".into()),
                None => Some(spelt(value).into()),
            })?;
        } else {
            self.declare(Kind::Other, |value| Some(spelt(value).into()))?;
        }
        self.note_knobs(&parsed, scope);
        for name in &parsed.hiding {
            self.question_hiding(name)?;
        }
        if parsed.foregone.is_some() || parsed.foregone_part.is_some() {
            self.amend(|param| param.foregone = true);
            self.warn_if_foregone(&parsed);
        }
        Ok(parsed)
    }

    /// Whether we wrote the value, which then knows nothing of the author's names.
    fn is_in_our_words(&self) -> bool {
        self.is_built_in() && self.set_by_a_modifier().is_none()
    }

    fn note_knobs(&self, parsed: &Parsed, scope: &Scope) {
        for knob in &parsed.knobs {
            self.reader.note_use_of(knob);
        }
        for knob in &parsed.small_percentages {
            self.reader.amend(knob, |param| param.signed = true);
        }
        if let Some(name) = scope.counter_among(&parsed.knobs)
            && !self.is_built_in()
        {
            let cause = format!(
                "in `{}`: `{name}` could be the counter, or the number under [{}]",
                self.key, scope.knobs.prefix
            );
            let problem = self.problem(cause).help("rename the one or the other");
            self.doubt(Refuse::UnlessCopied, problem);
        }
    }

    /// The author's `name` hides a fact. In words that were copied from ours, it may yet be meant for that fact.
    fn question_hiding(&self, name: &str) -> Result<()> {
        let Some(entry) = self.entry.filter(|_| self.is_typed()) else {
            return Ok(());
        };
        let games = built_in(name);
        let cause = format!(
            "in `{}`, which is copied from a built-in file, `{name}` could be yours or the game's",
            self.key
        );
        let fix = format!("write `{games}` for the game's, or give yours another name");
        let problem = self.problem(cause).help(fix);
        let is_a_policy = entry.note.source == Some(Source::Policy);
        if !is_a_policy && entry.printed.as_ref() == Some(&entry.value) {
            return Err(problem);
        }
        self.doubt(Refuse::IfCopied, problem);
        self.warn(format!(
                "in `{}`, `{name}` is yours and not the game's, which is `{games}`; to be rid of this warning, give yours another name",
                self.key
            ));
        Ok(())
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
