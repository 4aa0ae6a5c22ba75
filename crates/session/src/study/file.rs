//! Reading a study file.

use super::FORMAT;
use super::contents::{FigureChoice, Placed, Question, Study, Style};
use engine::params::parse_toml;
use engine::{Place, Problem, Result, suggest};
use report::{Format, Look};
use request::Request;
use toml_edit::{Item, Key, TableLike};

const MOST_ENTRIES: usize = 100;
const STYLE: [&str; 3] = ["theme", "width", "formats"];
/// Besides the names of the sides of two-sided games.
const STUDY: [&str; 10] = [
    "format",
    "title",
    "description",
    "scenarios",
    "policies",
    "set",
    "games",
    "seed",
    "questions",
    "figures",
];

/// One key of the file, with its value.
#[derive(Clone, Copy)]
struct Entry<'f> {
    file: &'f File<'f>,
    key: &'f Key,
    item: &'f Item,
}

struct File<'f> {
    name: &'f str,
    text: &'f str,
    whole: Place,
    sides: &'f [&'static str],
}

/// `None` for a scenario file, which is told by its `extends`.
pub(super) fn parse(name: &str, text: &str, sides: &[&'static str]) -> Result<Option<Study>> {
    let text = text.trim_start_matches('\u{feff}');
    let file = File { name, text, whole: Place::new(name, text), sides };
    let document = parse_toml(&file.whole)?;
    let of_a_study = ["scenarios", "scenario", "questions", "question", "figures", "policies", "games"];
    if document.contains_key("extends") || !of_a_study.iter().any(|key| document.contains_key(key)) {
        return Ok(None);
    }
    let mut study = Study::default();
    let entries = file.entries(document.as_table());
    if let Some(format) = entries.iter().find(|entry| entry.key == "format")
        && format.text()? != FORMAT.to_string()
    {
        let cause = format!("this playtest reads format {FORMAT}, not {}", format.text()?);
        return Err(format.problem(cause).help("a newer playtest may have written it"));
    }
    let seed = |seed: &str| seed.parse().map_err(|_| "write a whole number, such as 1");
    for entry in entries {
        match entry.key.get() {
            "format" => {}
            "title" => study.title = Some(entry.text()?),
            "description" => study.description = Some(entry.text()?),
            "scenarios" => study.scenarios = entry.list()?,
            key if ["policies", "set"].contains(&key) || file.plans().any(|side| side == key) => {
                let flag = if key == "policies" { "policy" } else { key };
                study.rules.extend(entry.list()?.into_iter().map(|value| (flag.to_owned(), value.text)));
            }
            "games" => study.games = Some(entry.read(request::games)?),
            "seed" => study.seed = Some(entry.read(seed)?),
            "questions" => {
                study.questions = entry.table()?.into_iter().map(question).collect::<Result<_>>()?
            }
            "figures" => {
                for part in entry.table()? {
                    for choice in part.table()? {
                        study.figures.push(figure(part, choice)?);
                    }
                }
            }
            _ => entry.style(&mut study.style, &file.plans().chain(STUDY).collect::<Vec<_>>())?,
        }
    }
    if study.scenarios.is_empty() {
        return Err(Problem::new(format!("{name} does not say which scenarios it is about"))
            .help("add a line such as `scenarios = [\"sittang\"]`, above any [heading]"));
    }
    Ok(Some(study))
}

fn question(entry: Entry) -> Result<Question> {
    let (mut title, mut ask) = (None, None);
    for inner in entry.table()? {
        match inner.key.get() {
            "title" => title = Some(inner.text()?),
            "ask" => ask = Some(inner),
            _ => return Err(inner.unknown(&["ask", "title"])),
        }
    }
    let ask = ask.ok_or_else(|| {
        entry.name().problem("this question asks nothing").help("add a line such as `ask = \"run sittang\"`")
    })?;
    let line = entry.file.placed(ask.text()?, ask.item.span());
    let request = Request::parse(&line.text, entry.file.sides);
    Ok(Question { name: entry.name().text, title, request, line, usual: None, optional: false })
}

fn figure(part: Entry, entry: Entry) -> Result<FigureChoice> {
    let wanted = entry.item.as_bool();
    let (mut title, mut style) = (None, Style::default());
    if wanted.is_none() {
        let help =
            "name the question and its figure, as in `run.survival = { width = 89 }` or `run.face = false`";
        for inner in entry.table().map_err(|problem| problem.help(help))? {
            match inner.key.get() {
                "title" => title = Some(inner.text()?),
                _ => inner.style(&mut style, &["title"])?,
            }
        }
    }
    Ok(FigureChoice { part: part.name(), figure: entry.name(), wanted: wanted.unwrap_or(true), title, style })
}

impl File<'_> {
    /// The sides whose plans are listed under their own names. A lone side's are its `policies`.
    fn plans(&self) -> impl Iterator<Item = &'static str> {
        self.sides.iter().copied().filter(|side| *side != "policy")
    }

    fn entries<'f>(&'f self, table: &'f dyn TableLike) -> Vec<Entry<'f>> {
        let pairs = table.iter().filter_map(|(name, _)| table.get_key_value(name));
        pairs.map(|(key, item)| Entry { file: self, key, item }).collect()
    }

    fn placed(&self, text: String, span: Option<std::ops::Range<usize>>) -> Placed {
        let span = span.unwrap_or(0..0);
        let line = format!("{}, line {}", self.name, self.text[..span.start].matches('\n').count() + 1);
        Placed { text, place: Some((self.whole.part(span), line)) }
    }
}

impl<'f> Entry<'f> {
    fn name(self) -> Placed {
        self.file.placed(self.key.get().to_owned(), self.key.span())
    }

    fn problem(self, cause: String) -> Problem {
        let value = self.item.as_value().and_then(toml_edit::Value::span);
        self.file.placed(String::new(), value.or(self.key.span())).problem(cause)
    }

    fn unknown(self, known: &[&str]) -> Problem {
        let key = self.key.get();
        let help = match self.file.plans().chain(STUDY).chain(STYLE).any(|top| top == key) {
            true => format!("`{key}` belongs at the top of the file, above any [heading]"),
            false => suggest(key, known),
        };
        self.name().problem(format!("a study has no key `{key}` here")).help(help)
    }

    fn text(self) -> Result<String> {
        let wrong = || self.problem(format!("`{}` must be one piece of text or one number", self.key.get()));
        self.item.as_value().and_then(text).ok_or_else(wrong)
    }

    fn read<T, Fix: ToString>(self, read: impl Fn(&str) -> std::result::Result<T, Fix>) -> Result<T> {
        let (key, text) = (self.key.get(), self.text()?);
        read(&text).map_err(|fix| self.problem(format!("`{key}` cannot be `{text}`")).help(fix.to_string()))
    }

    /// One name alone is a list of one.
    fn list(self) -> Result<Vec<Placed>> {
        let wrong =
            || self.problem(format!("`{}` must be a list, such as [\"one\", \"two\"]", self.key.get()));
        let value = self.item.as_value().ok_or_else(wrong)?;
        let values: Vec<_> = value.as_array().map_or(vec![value], |array| array.iter().collect());
        let placed =
            |value: &toml_edit::Value| Ok(self.file.placed(text(value).ok_or_else(wrong)?, value.span()));
        self.few(values.into_iter().map(placed).collect::<Result<_>>()?)
    }

    fn table(self) -> Result<Vec<Self>> {
        let help =
            "write a heading with a name of your choice, such as [questions.play], and the keys under it";
        let wrong = || self.problem(format!("`{}` must hold keys of its own", self.key.get())).help(help);
        self.few(self.file.entries(self.item.as_table_like().ok_or_else(wrong)?))
    }

    fn few<T>(self, entries: Vec<T>) -> Result<Vec<T>> {
        if entries.len() > MOST_ENTRIES {
            let cause = format!("`{}` has more than the limit of {MOST_ENTRIES} entries", self.key.get());
            return Err(self.name().problem(cause).help("make two studies of it"));
        }
        Ok(entries)
    }

    /// Takes this as a key of `style`. `others` are the keys that might have been meant instead.
    fn style(self, style: &mut Style, others: &[&str]) -> Result<()> {
        let format = |name: Placed| {
            let known =
                Format::ALL.into_iter().find(|format| format.ending().eq_ignore_ascii_case(&name.text));
            let help = "choose from pdf, svg and png; the data and the caption are always written";
            known.ok_or_else(|| name.problem(format!("there is no format `{}`", name.text)).help(help))
        };
        match self.key.get() {
            "theme" => style.theme = Some(self.read(str::parse)?),
            "width" => style.width = Some(self.read(Look::millimetres)?),
            "formats" => {
                let named: Vec<_> = self.list()?.into_iter().map(format).collect::<Result<_>>()?;
                style.formats =
                    Some(Format::ALL.into_iter().filter(|format| named.contains(format)).collect());
            }
            _ => return Err(self.unknown(&[others, &STYLE].concat())),
        }
        Ok(())
    }
}

fn text(value: &toml_edit::Value) -> Option<String> {
    let number =
        value.as_integer().map(|whole| whole.to_string()).or(value.as_float().map(|any| any.to_string()));
    number.or(value.as_str().map(|text| text.trim().replace("\r\n", "\n")))
}
