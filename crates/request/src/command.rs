//! Writing a request out as a command, to be typed again.

use crate::{Ask, Request};
use clap::{Command, Subcommand};
use engine::names::LONE_SIDE;
use serde_json::{Map, Value, json};

/// The fields that a command takes by their place, with no flag.
const POSITIONAL: [&str; 4] = ["scenario", "scenarios", "filter", "log"];

impl Ask {
    /// Its name, and each of its options by the name of its flag.
    fn fields(&self) -> (String, Map<String, Value>) {
        let (name, options) = object(json!(self))
            .into_iter()
            .next()
            .expect("a question has one name");
        (name, object(options))
    }
}

fn object(value: Value) -> Map<String, Value> {
    serde_json::from_value(value).expect("a question and its options are JSON objects")
}

impl Request {
    /// Its command: "run".
    pub fn name(&self) -> String {
        let (name, _) = self.ask.fields();
        name
    }

    /// The question that it asks, as its command's help puts it.
    pub fn title(&self) -> String {
        let program = Ask::augment_subcommands(Command::default());
        let command = program.find_subcommand(self.name());
        command
            .and_then(Command::get_about)
            .map(ToString::to_string)
            .unwrap_or_default()
    }

    /// What to type to ask it.
    pub fn command(&self) -> String {
        self.words()
            .iter()
            .fold("playtest".to_owned(), |line, word| {
                line + " " + &quoted(word)
            })
    }

    fn words(&self) -> Vec<String> {
        let (command, options) = self.ask.fields();
        let mut words = vec![command];
        for (name, value) in options {
            words.extend(option(&name, value));
        }
        for (side, policies) in &self.rules.players {
            words.extend(policies.iter().flat_map(|it| policy_words(side, it)));
        }
        words.extend(option("set", self.rules.set.clone().into()));
        words.extend(option("games", self.games.into()));
        words.extend(option("seed", self.seed.into()));
        words
    }
}

fn policy_words(side: &str, policy: &str) -> Vec<String> {
    match side {
        LONE_SIDE => option(side, policy.into()),
        _ => option("plan", format!("{side}={policy}").into()),
    }
}

/// What to type to give the side this policy.
pub fn policy_option(side: &str, policy: &str) -> String {
    let words: Vec<_> = policy_words(side, policy).iter().map(quoted).collect();
    words.join(" ")
}

/// The words that give the option `name` this value.
fn option(name: &str, value: Value) -> Vec<String> {
    let flag = format!("--{name}");
    let text = match value {
        Value::Null | Value::Bool(false) => return Vec::new(),
        Value::Bool(true) => return vec![flag],
        Value::Array(all) => return all.into_iter().flat_map(|it| option(name, it)).collect(),
        Value::String(text) => text,
        number => number.to_string(),
    };
    if POSITIONAL.contains(&name) {
        vec![text]
    } else if text.starts_with('-') {
        vec![format!("{flag}={text}")]
    } else {
        vec![flag, text]
    }
}

/// As it must be typed: double quotes suit every shell.
pub fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    let text = word.as_ref().to_string_lossy();
    let plain = text
        .chars()
        .all(|letter| letter.is_alphanumeric() || "-_./\\:=,%".contains(letter));
    match plain {
        true => text.into_owned(),
        false if text.contains(['"', '$', '`']) => {
            shlex::try_quote(&text).unwrap_or_default().into_owned()
        }
        false => format!("\"{text}\""),
    }
}
