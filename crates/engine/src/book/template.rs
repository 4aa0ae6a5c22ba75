//! Fills in a game's text of its rules, which is a minijinja template over the scenario's keys.
//!
//! | In the text | Becomes |
//! |---|---|
//! | `# Heading` | A new section |
//! | `[name] Words` | A numbered rule, unless nothing is left of it. `print.wording.name` replaces it |
//! | `**steady**` | A term, where it is defined |
//! | `{{ air.hit }}` | The value of that key, with † if it is assumed |
//! | `{{ air.hit \| d100 }}` | A chance as a band of a d100: "01–30" |
//! | `{{ key \| if_on("yes", "no") }}` | The first for a switch that is on or a number that is not 0, or else the second |
//! | `{{ key \| if_equal(1, "yes", "no") }}` | The same for one value |
//! | `{% if events %}` | What follows, if there is any key under `events` |
//! | `{{ said("name") }}` | A phrase that the game supplies; nothing, and so false, if it has none of that name |
//! | `{{ print_table("name") }}` | That table, or all whose names start so if it ends in `-` |
//! | `{{ house_rules("moment") }}` | The house rules of that moment, or the `modifiers`, `arrivals` or `scoring` |
//!
//! The `if_` filters mark the words that a ruling or an edit has chosen, which `{% if %}` cannot do.
//!
//! Only our own text is ever a template. Each value is kept aside as a [`Piece`], and the output holds just its number.
//! So it keeps its marks, and nothing that an author typed can pass for a heading or a line of ours.

use super::Words;
use super::values::Values;
use crate::params::Value as Setting;
use minijinja::value::Object;
use minijinja::{Environment, Value, context};
use std::fmt;
use std::sync::{Arc, Mutex};

/// Stands on both sides of a piece's number in the output.
const FENCE: char = '\u{1}';

#[derive(Clone, Debug)]
enum Piece {
    Words(Vec<Words>),
    /// What stands on a line of its own.
    Block(Line),
}

#[derive(Clone, Debug)]
pub(super) enum Line {
    Heading(String),
    /// With its name, or none for the cell of a table.
    Words(String, Vec<Words>),
    Tables(String),
    HouseRules(String),
}

#[derive(Debug)]
struct Pieces {
    values: Arc<Values>,
    all: Mutex<Vec<Piece>>,
}

/// A key or a table of keys, as a template sees it.
#[derive(Debug)]
struct Key {
    /// Empty for the top.
    path: String,
    pieces: Arc<Pieces>,
}

/// The lines of `template` that come to anything. Its keys are those under `table`, or any if that is empty.
pub(super) fn fill(template: &str, table: &str, values: &Arc<Values>) -> Vec<Line> {
    let pieces = Arc::new(Pieces {
        values: Arc::clone(values),
        all: Mutex::default(),
    });
    let block = |line: fn(String) -> Line| {
        let pieces = Arc::clone(&pieces);
        Value::from_function(move |name: String| pieces.keep(Piece::Block(line(name))))
    };
    let keys = Value::from_object(Key {
        path: table.to_owned(),
        pieces: Arc::clone(&pieces),
    });
    let phrases = Arc::clone(&pieces);
    let said = Value::from_function(move |name: String| {
        let phrase = phrases.values.phrases.get(&name);
        let keep = |words| phrases.keep(Piece::Words(vec![words]));
        phrase
            .cloned()
            .map(Words::from)
            .map(keep)
            .unwrap_or_default()
    });
    let context = context! {
        said,
        print_table => block(Line::Tables),
        house_rules => block(Line::HouseRules),
        ..keys
    };
    let output = environment()
        .render_str(template, context)
        .expect("a game's tests fill in its own text");
    output
        .lines()
        .filter_map(|line| pieces.line(line))
        .collect()
}

/// The name of each rule in a game's `template`.
pub fn rule_names(template: &str) -> impl Iterator<Item = &str> {
    template.lines().filter_map(|line| Some(named(line)?.0))
}

/// A rule's name, and the rest of its line.
fn named(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('[')?.split_once("] ")
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::empty();
    environment.add_filter("d100", |key: &Key| {
        key.said(key.pieces.values.band(&key.path).into())
    });
    environment.add_filter("if_on", |key: &Key, yes: String, no: Option<String>| {
        let param = key.pieces.values.params.get(&key.path);
        let is_on = |value: &Setting| {
            *value != Setting::Bool(false) && param.and_then(|it| it.position(value)) != Some(0.0)
        };
        key.chosen(is_on, &yes, &no.unwrap_or_default())
    });
    environment.add_filter(
        "if_equal",
        |key: &Key, wanted: String, yes: String, no: String| {
            key.chosen(|value| value.to_string() == wanted, &yes, &no)
        },
    );
    environment
}

impl Pieces {
    /// Gives what stands for `piece` in the output.
    fn keep(&self, piece: Piece) -> String {
        let mut all = self.all.lock().expect("nothing panics with the lock");
        all.push(piece);
        format!("{FENCE}{}{FENCE}", all.len() - 1)
    }

    /// Some output, as our own words and the pieces between them.
    fn of(&self, output: &str) -> Vec<Piece> {
        let all = self.all.lock().expect("nothing panics with the lock");
        let mut pieces = Vec::new();
        let mut parts = output.split(FENCE);
        while let Some(text) = parts.next() {
            let kinds = [Words::plain, Words::name].into_iter().cycle();
            let words = text.split("**").zip(kinds).map(|(text, kind)| kind(text));
            pieces.push(Piece::Words(words.collect()));
            if let Some(number) = parts.next().and_then(|it| it.parse::<usize>().ok()) {
                pieces.push(all[number].clone());
            }
        }
        pieces
    }

    fn line(&self, output: &str) -> Option<Line> {
        if let Some(heading) = output.strip_prefix("# ") {
            return Some(Line::Heading(heading.to_owned()));
        }
        let block = self.of(output).into_iter().find_map(|piece| match piece {
            Piece::Block(line) => Some(line),
            Piece::Words(_) => None,
        });
        let (name, rest) = named(output).unwrap_or(("", output));
        let words = self.words(rest.trim());
        block.or((!words.is_empty()).then(|| Line::Words(name.to_owned(), words)))
    }

    fn words(&self, output: &str) -> Vec<Words> {
        let words = self.of(output).into_iter().flat_map(|piece| match piece {
            Piece::Words(words) => words,
            Piece::Block(_) => Vec::new(),
        });
        words.filter(|words| !words.text.is_empty()).collect()
    }
}

impl Key {
    fn said(&self, words: Words) -> String {
        self.pieces.keep(Piece::Words(vec![words]))
    }

    /// Both answers have been filled in, so what only the other speaks of counts as told: it plays no part in this game.
    fn chosen(&self, holds: impl Fn(&Setting) -> bool, yes: &str, no: &str) -> String {
        let answers = [yes, no].map(|answer| self.pieces.words(answer));
        let words = self.pieces.values.chosen(&self.path, holds, answers);
        self.pieces.keep(Piece::Words(words))
    }
}

impl Object for Key {
    fn get_value(self: &Arc<Self>, name: &Value) -> Option<Value> {
        let path = match &*self.path {
            "" => name.to_string(),
            table => format!("{table}.{name}"),
        };
        let pieces = Arc::clone(&self.pieces);
        Some(Value::from_object(Self { path, pieces }))
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.pieces.values.has_any_under(&self.path)
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.said(self.pieces.values.cell(&self.path).into()))
    }
}
