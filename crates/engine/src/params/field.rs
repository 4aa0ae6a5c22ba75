//! Reading one key as one kind of thing, which checks it and declares it.

use super::document::has_decimal_comma;
use super::key::leaf;
use super::param::day_number;
use super::reader::{Doubt, Refuse};
use super::{Entry, Form, Kind, Param, Reader, Source, Value};
use crate::names::in_lower_case;
use crate::problem::nearest;
use crate::{Problem, Result, calendar, suggest};
use std::ops::{Range, RangeInclusive};

pub struct Field<'r> {
    pub(super) reader: &'r Reader<'r>,
    pub(super) key: String,
    pub(super) entry: Option<&'r Entry>,
    default: Option<Value>,
    about: String,
    step: Option<f64>,
    /// Who chose it, where no note of its own can say.
    source: Option<Source>,
    is_part: bool,
}

impl Reader<'_> {
    pub fn at(&self, key: impl Into<String>) -> Field<'_> {
        let key = key.into();
        // A knob that the game asks for by name is in use.
        self.note_use_of(&key);
        let entry = self.tree.entries.get(key.as_str()).map(|entry| &**entry);
        Field {
            reader: self,
            key,
            entry,
            default: None,
            about: String::new(),
            step: None,
            source: None,
            is_part: false,
        }
    }
}

impl<'r> Field<'r> {
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value if the key is absent. Without one, absence is an error.
    pub fn or(self, default: impl Into<Value>) -> Self {
        Self {
            default: Some(default.into()),
            ..self
        }
    }

    /// The description if the file gives none.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self {
            about: about.into(),
            ..self
        }
    }

    /// The printable step, where the kind's usual one is wrong.
    pub fn step(self, step: f64) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    /// For words about a rule, which are nobody's guess whatever the note over their table says.
    pub(crate) fn authors(self) -> Self {
        Self {
            source: Some(Source::Author),
            ..self
        }
    }

    /// For a number that the name of its table gives: whoever chose the rest of that table chose this.
    pub(crate) fn implied(self) -> Self {
        let source = self
            .reader
            .inside(self.table())
            .find_map(|(_, entry)| entry.note.source);
        Self { source, ..self }
    }

    /// For a `number` in the list `whole`, which has a key of its own so that a sweep can change it.
    pub fn part_of(self, whole: &Field, number: f64) -> Self {
        if let Some((part, list)) = self.entry.zip(whole.entry)
            && part.place.name() == list.place.name()
            && !part.is_chosen
        {
            self.warn(format!(
                "`{}` is played in place of that number in `{}`; change the list instead",
                self.key, whole.key
            ));
        }
        Self {
            source: whole.entry.and_then(|entry| entry.note.source),
            is_part: true,
            ..self.or(number)
        }
    }

    /// Declares a list as it stands once its parts have been read.
    pub fn standing_as(&self, list: Value) -> Result<()> {
        self.any()?;
        self.amend(|param| {
            if param
                .printed
                .as_ref()
                .is_some_and(|printed| *printed != list)
            {
                param.source = Source::Edited;
            }
            param.value = list;
        });
        Ok(())
    }

    /// An error that points at this key's value or, for a table or an absent key, at a neighbour.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        let near = || {
            self.reader
                .inside(&self.key)
                .next()
                .or_else(|| self.reader.inside(self.table()).last())
        };
        match self
            .entry
            .map(|entry| &entry.place)
            .or_else(|| near().map(|(_, entry)| &entry.key_place))
        {
            Some(place) => Problem::new(message).at(place.clone()),
            None => Problem::new(message),
        }
    }

    /// The same `problem`, pointing here in place of wherever it did.
    pub(crate) fn blame(&self, problem: Problem) -> Problem {
        problem.moved_to(self.problem(""))
    }

    /// An error that points at the bytes `span` of this key's text.
    pub fn problem_in(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        match self.entry {
            Some(Entry {
                value: Value::Text(text),
                place,
                ..
            }) => Problem::new(message).at(place.inside(text, span)),
            _ => self.problem(message),
        }
    }

    /// A warning that names this key's file and line, or for a table its first key's.
    pub fn warn(&self, warning: impl AsRef<str>) {
        let entry = self
            .entry
            .or_else(|| self.reader.inside(&self.key).next().map(|(_, entry)| entry));
        let warning = warning.as_ref();
        self.reader.warn(entry.map_or_else(
            || warning.to_owned(),
            |entry| entry.key_place.locate(warning),
        ));
    }

    /// Whether the author typed this value, so that it may be in doubt. A sweep's is not, nor a modifier's result.
    pub(crate) fn is_typed(&self) -> bool {
        self.reader.changes.is_none() && self.entry.is_some_and(|entry| !entry.is_chosen)
    }

    /// Whether it comes from one of our own files, or from none.
    pub fn is_built_in(&self) -> bool {
        self.entry.is_none_or(|entry| entry.place.is_built_in())
    }

    /// The same key, read and written out as if it had always said `value`.
    pub fn meaning(self, value: impl Into<Value>) -> Self {
        Self {
            entry: None,
            ..self
        }
        .or(value)
    }

    /// For a fault that hangs on whether this key is copied from a built-in policy, which is known only later.
    pub(super) fn doubt(&self, refuse: Refuse, problem: Problem) {
        self.reader.doubts.borrow_mut().push(Doubt {
            key: self.key.clone(),
            refuse,
            problem,
        });
    }

    pub(super) fn set_by_a_modifier(&self) -> Option<&Value> {
        self.reader.change(&self.key)?.set.as_ref()
    }

    /// Adds to what has been declared of this key.
    pub(crate) fn amend(&self, amend: impl FnOnce(&mut Param)) {
        self.reader.amend(&self.key, amend);
    }

    /// Notes that the key, which has been read, changes nothing, and leaves any warning to the caller.
    pub fn mark_unheeded(&self) -> &Self {
        self.amend(|param| param.unheeded = true);
        self
    }

    /// Says that this key or table changes nothing. It is warned of only if the author wrote it.
    pub fn has_no_effect(&self, why: impl Into<String>) {
        self.reader
            .unheeded
            .borrow_mut()
            .push((self.key.clone(), why.into()));
    }

    pub fn whole(&self, range: RangeInclusive<i64>) -> Result<i64> {
        let range = *range.start() as f64..=*range.end() as f64;
        Ok(self.numeric(Form::Whole, range, 1.0, Value::number)? as i64)
    }

    /// A number of at most two decimal places, printable in halves.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        self.numeric(Form::Decimal, range, 0.5, Value::number)
    }

    /// A day number of [`calendar`].
    pub fn date(&self) -> Result<i64> {
        let read = |value: &Value| day_number(value).map(|day| day as f64);
        Ok(self.numeric(Form::Date, 1.0..=365.0, 1.0, read)? as i64)
    }

    pub fn switch(&self) -> Result<bool> {
        let read = |value: &Value| value.switch().map(Value::Bool);
        let value = self
            .declare(Kind::Switch, read)?
            .ok_or_else(|| self.wrong("true or false"))?;
        Ok(value == Value::Bool(true))
    }

    pub fn choice<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T> {
        let find = |value: &Value| {
            let typed = value.as_text();
            let typed = in_lower_case(typed.trim());
            choices
                .iter()
                .find(|(name, _)| in_lower_case(name) == typed)
        };
        let names: Vec<String> = choices.iter().map(|(name, _)| (*name).to_owned()).collect();
        let value = self.value()?;
        let (_, chosen) = find(value).ok_or_else(|| {
            self.problem(format!("`{}` cannot be `{value}`", self.key))
                .help(suggest(&value.to_string(), &names))
        })?;
        self.declare(Kind::Choice(names), |value| {
            find(value).map(|(name, _)| Value::from(*name))
        })?;
        Ok(chosen.clone())
    }

    /// One of `choices`, where the choice says what a thing is, and so is not for a search to vary.
    pub fn name<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T> {
        if let Some(offers) = &self.reader.offers {
            let names = choices.iter().map(|(name, _)| (*name).to_owned());
            let key = self.key.to_string();
            offers.borrow_mut().names.insert(key, names.collect());
        }
        let chosen = self.choice(choices)?;
        self.any()?;
        Ok(chosen)
    }

    /// The same for a switch.
    pub fn flag(&self) -> Result<bool> {
        let is_on = self.switch()?;
        self.any()?;
        Ok(is_on)
    }

    pub fn text(&self) -> Result<String> {
        match self.any()? {
            Value::List(_) => Err(self.wrong("text")),
            value => Ok(value.to_string()),
        }
    }

    /// The value as typed, for the game to check itself.
    pub fn any(&self) -> Result<Value> {
        self.declare(Kind::Other, |value| Some(value.clone()))?;
        self.value().cloned()
    }

    /// The value as typed, without declaring it: for a key that can be several kinds of thing.
    pub fn value(&self) -> Result<&Value> {
        if self.entry.is_none()
            && let Some((key, entry)) = self.reader.inside(&self.key).next()
        {
            let message = format!("`{}` is one value, so there is no `{key}`", self.key);
            return Err(Problem::new(message).at(entry.key_place.clone()));
        }
        self.set_by_a_modifier()
            .or(self.entry.map(|entry| &entry.value))
            .or(self.default.as_ref())
            .ok_or_else(|| self.missing())
    }

    /// Blames a neighbour that looks like a misspelling of this key, if there is one.
    fn missing(&self) -> Problem {
        let read = self.reader.params.borrow();
        let misspelt = self.reader.inside(self.table()).find(|(key, _)| {
            read.get(key).is_none() && nearest(leaf(key), &[leaf(&self.key).to_owned()]).is_some()
        });
        if let Some((key, entry)) = misspelt {
            return Problem::new(format!("there is no parameter `{key}`"))
                .at(entry.key_place.clone())
                .help(format!("did you mean `{}`?", self.key));
        }
        let fix = format!(
            "add `{} = ...` under [{}], or check that name's spelling",
            leaf(&self.key),
            self.table()
        );
        self.problem(format!("`{}` is missing", self.key)).help(fix)
    }

    pub(crate) fn numeric(
        &self,
        form: Form,
        range: RangeInclusive<f64>,
        step: f64,
        read: impl Fn(&Value) -> Option<f64>,
    ) -> Result<f64> {
        let (least, most) = range.into_inner();
        let wrong = || {
            self.wrong(&match form {
                Form::Whole => format!("a whole number from {least} to {most}"),
                Form::Percent => format!("a percentage from {least} to {most}"),
                Form::Date => "a date such as \"15 July\"".to_owned(),
                _ => format!("a number from {least} to {most} with at most two decimal places"),
            })
        };
        let exact = |number: f64| match form {
            Form::Whole => number.fract() == 0.0,
            Form::Decimal => (number * 100.0).round() / 100.0 == number,
            _ => true,
        };
        let added = self.added(None).plain;
        if let Some(number) = read(self.value()?)
            && !(0.0..1e-9).contains(&added)
        {
            let moved = ((number + added) * 1e9).round() / 1e9;
            // Nothing goes below its least, and no chance past certainty. Any other limit is only ours.
            let is_a_chance = form == Form::Percent && most == 100.0;
            if moved > most && !is_a_chance {
                let cause = format!("`{}` would be {moved}, past its limit of {most}", self.key);
                return Err(self
                    .problem(cause)
                    .help(format!("add less, or `set` it to {most}")));
            }
            let moved = moved.clamp(least, most);
            return if exact(moved) {
                Ok(moved)
            } else {
                Err(wrong())
            };
        }
        let number = read(self.value()?)
            .filter(|&number| (least..=most).contains(&number) && exact(number))
            .ok_or_else(wrong)?;
        let step = self
            .entry
            .and_then(|entry| entry.note.step)
            .or(self.step)
            .unwrap_or(step);
        let standard = |value: &Value| {
            read(value).map(|n| match form {
                Form::Date => Value::Text(calendar::long(n as i64)),
                Form::Percent if value.percent().is_none() => value.to_string().trim().into(),
                _ => Value::Number(n),
            })
        };
        self.declare(
            Kind::Number {
                form,
                least,
                most,
                step,
            },
            standard,
        )?;
        Ok(number)
    }

    fn wrong(&self, wanted: &str) -> Problem {
        let typed = self.value().map(Value::to_string).unwrap_or_default();
        let problem = self.problem(format!("`{}` must be {wanted}, not `{typed}`", self.key));
        if has_decimal_comma(&typed) {
            problem.help("that has a decimal comma: write it with a point, as in 1.5")
        } else if typed.contains(['“', '”', '‘', '’']) {
            problem.help("that has curly quotes: leave them out")
        } else if let Some(Entry {
            printed: Some(printed),
            value,
            note,
            ..
        }) = self.entry
            && printed != value
        {
            let whose = if note.source == Some(Source::Policy) {
                "policy's own"
            } else {
                "built-in"
            };
            problem.help(format!("the {whose} value is {}", printed.to_toml()))
        } else {
            problem
        }
    }

    fn table(&self) -> &str {
        self.key.rsplit_once('.').map_or("", |(table, _)| table)
    }

    /// Records the parameter in its `standard` spelling, which is `None` for a wrong value.
    pub(super) fn declare(
        &self,
        kind: Kind,
        standard: impl Fn(&Value) -> Option<Value>,
    ) -> Result<Option<Value>> {
        let Some(value) = standard(self.value()?) else {
            return Ok(None);
        };
        if self.reader.changes.is_some() {
            return Ok(Some(value));
        }
        let note = self.entry.map(|entry| &entry.note);
        let (printed, source) = self.as_printed();
        let printed = printed.and_then(standard);
        let source = if printed.as_ref().is_some_and(|printed| *printed != value) {
            Source::Edited
        } else {
            self.source.or(source).unwrap_or(Source::Author)
        };
        let param = Param {
            key: self.key.clone(),
            value: value.clone(),
            printed,
            source,
            description: self.description().to_owned(),
            idle: false,
            unheeded: false,
            foregone: false,
            is_chance: false,
            role: None,
            is_part: self.is_part,
            signed: note.is_some_and(|note| note.percent),
            stated_range: self.stated_range(&kind),
            stated_step: note.and_then(|note| note.step),
            kind,
        };
        self.reader.params.borrow_mut().insert(param);
        Ok(Some(value))
    }

    /// The value from which this one counts as an edit, and who chose that.
    fn as_printed(&self) -> (Option<&Value>, Option<Source>) {
        let printed = self.entry.and_then(|entry| entry.printed.as_ref());
        // A built-in table that leaves a key out has chosen its default.
        if printed.is_none()
            && self.default.is_some()
            && let Some((_, neighbour)) = self
                .reader
                .inside(self.table())
                .find(|(_, it)| it.printed.is_some())
        {
            return (self.default.as_ref(), neighbour.note.source);
        }
        (printed, self.entry.and_then(|entry| entry.note.source))
    }

    fn description(&self) -> &str {
        match self.entry {
            Some(entry) if !entry.note.description.is_empty() => &entry.note.description,
            _ if !self.about.is_empty() => &self.about,
            _ => &self.key,
        }
    }

    fn stated_range(&self, kind: &Kind) -> Option<(f64, f64)> {
        let (low, high) = self.entry?.note.plausible?;
        if kind.form() != Some(Form::Date) {
            return Some((low, high));
        }
        // A range of bare days is in July, as a bare day is.
        let dated = |end: f64| day_number(&end.into()).map_or(end, |day| day as f64);
        Some((dated(low), dated(high)))
    }
}
