//! Messages that were worded for the command line, as the page should give them.

use crate::protocol::Mistake;
use engine::Problem;
use session::Failure;

/// What the command line says, and what the page has in its place.
const CONTROLS: [(&str, &str); 2] = [
    ("with --sheet", "under “Sheet”"),
    ("`playtest params` lists them", "the Rules tab lists them"),
];

pub(crate) fn for_the_page(text: &str) -> String {
    let mut text = text.to_owned();
    for (flag, control) in CONTROLS {
        text = text.replace(flag, control);
    }
    text
}

/// A warning without the `FILE.toml:LINE: ` that it may begin with.
pub(crate) fn without_place(warning: &str) -> &str {
    let rest = || {
        let (place, rest) = warning.split_once(": ")?;
        let (_, line) = place.split_once(".toml:")?;
        line.parse::<usize>().is_ok().then_some(rest)
    };
    rest().unwrap_or(warning)
}

pub(crate) fn mistake(problem: &Problem) -> Mistake {
    let is_the_authors = |name: &str| name.ends_with(".toml") && !name.starts_with("built-in");
    let place = problem.place().filter(|place| is_the_authors(place.name()));
    Mistake {
        message: problem.message().to_owned(),
        remedy: problem.remedy().map(for_the_page),
        file: place.map(|place| place.name().to_owned()),
        line: place.map(|place| place.line()),
        key: None,
    }
}

pub(crate) fn refusal(failure: Failure) -> Vec<Mistake> {
    let problems = match failure {
        Failure::BadInput(problems) => problems,
        Failure::Other(cause) => vec![Problem::new(cause)],
        Failure::Stopped => vec![Problem::new("it was stopped, and no file was changed")],
    };
    problems.iter().map(mistake).collect()
}
