//! One line of a study as a question, read by the same flags as the command line.

use super::order::Request;
use super::{Asking, Study};
use crate::commands::Asked;
use crate::flags::{DEFAULT_SEED, Shared};
use clap::{CommandFactory, Parser};
use engine::{Problem, Result, suggest};

/// Flags that belong to the pack as a whole.
const NOT_HERE: [&str; 7] = ["--out", "--json", "--quiet", "-q", "--threads", "--theme", "--width"];
/// The commands that set several policies side by side.
const COMPARING: [&str; 2] = ["compare", "sweep"];

#[derive(Parser)]
#[command(name = "playtest", no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    asked: Asked,
}

/// The question that `command` answers, as its help puts it.
pub(super) fn usual_title(command: &str) -> String {
    let line = Line::command();
    line.find_subcommand(command)
        .and_then(clap::Command::get_about)
        .map(ToString::to_string)
        .unwrap_or_default()
}

pub(super) fn parse(words: &[String]) -> Result<Asked> {
    let line = Line::command();
    let command = words.first().map_or("", String::as_str);
    if line.find_subcommand(command).is_none() {
        let known = line.get_subcommands().map(clap::Command::get_name);
        return Err(Problem::new(format!("`{command}` is not a question that a study can ask"))
            .help(suggest(command, known)));
    }
    if let Some(flag) = NOT_HERE.iter().find(|flag| words.iter().any(|word| is_flag(word, flag))) {
        return Err(Problem::new(format!("{flag} has no place in one question"))
            .help("give it to `playtest report`; a figure's own theme and width go under [figures]"));
    }
    Line::try_parse_from(words).map(|line| line.asked).map_err(|error| {
        let text = error.to_string();
        let mut paragraphs =
            text.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let cause = paragraphs.next().unwrap_or_default();
        let tip = paragraphs
            .find_map(|text| text.strip_prefix("tip: a similar").map(|tip| format!("a similar{tip}")));
        Problem::new(cause.trim_start_matches("error: "))
            .help(tip.unwrap_or(format!("`playtest {command} --help` lists its flags")))
    })
}

/// The question's whole command line. The flags of `playtest report` come first, then the question's
/// own, then the study's.
pub(super) fn complete(asking: &Asking, study: &Study, request: &Request) -> Result<Vec<String>> {
    let asked = parse(&asking.words)?;
    let (_, Shared { play, rules, .. }) = asked.parts();
    let games = request.games.or(play.games).or(study.games).or(asking.usual);
    let seed = request.seed.or(play.seed).or(study.seed).unwrap_or(DEFAULT_SEED);

    let mut words = asking.words.clone();
    let own = rules.typed();
    let comparing = COMPARING.contains(&words[0].as_str());
    // A question's own policy replaces the study's, and its own setting the study's of that key.
    let subject = |(flag, value): &(String, String)| match flag.as_str() {
        "set" => value.split('=').next().unwrap_or_default().trim().to_owned(),
        _ => format!("--{flag}"),
    };
    for rule @ (flag, value) in shared_rules(study, comparing) {
        let overrides = flag == "set" && request.rules.contains(rule);
        if overrides || own.iter().all(|own| subject(own) != subject(rule)) {
            words.extend([format!("--{flag}"), value.clone()]);
        }
    }
    Ok(with_flag(with_flag(words, "--games", games), "--seed", Some(seed)))
}

/// The study's settings and its policies: all of them if `comparing`, and otherwise each side's first.
pub(super) fn shared_rules(study: &Study, comparing: bool) -> impl Iterator<Item = &(String, String)> {
    let is_first = |place: usize, flag: &str| study.rules[..place].iter().all(|(earlier, _)| earlier != flag);
    let rules = study.rules.iter().enumerate();
    rules
        .filter(move |(place, (flag, _))| comparing || flag == "set" || is_first(*place, flag))
        .map(|(_, rule)| rule)
}

/// `words` with `flag` moved to the end and given `value`, or left out.
pub(super) fn with_flag(mut words: Vec<String>, flag: &str, value: Option<u64>) -> Vec<String> {
    if let Some(place) = words.iter().position(|word| is_flag(word, flag)) {
        words.drain(place..=place + usize::from(words[place] == flag));
    }
    words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value.to_string()]));
    words
}

fn is_flag(word: &str, flag: &str) -> bool {
    word.split('=').next() == Some(flag)
}
