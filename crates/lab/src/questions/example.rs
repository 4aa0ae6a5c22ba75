//! An example of play for the printed rules: one day or turn of a game that was really played.

use engine::book::{Passage, Section};
use engine::game::Chapter;

/// More would not fit half a page.
const MOST_LINES: usize = 30;

/// The fullest chapter that is short enough. The first only sets up, and the last only ends.
pub(super) fn example(chapters: &[Chapter]) -> Option<Section> {
    let played = chapters.get(1..chapters.len().saturating_sub(1))?;
    let played = || played.iter().filter(|chapter| !chapter.lines.is_empty());
    let length = |chapter: &&Chapter| chapter.lines.len();
    let short = played().filter(|chapter| length(chapter) <= MOST_LINES);
    let chapter = short
        .rev()
        .max_by_key(length)
        .or(played().min_by_key(length))?;
    let opening = format!("{}, from a game played by these rules.", chapter.heading);
    let lines = chapter.lines.iter().cloned();
    Some(Section {
        heading: "An example of play".to_owned(),
        passages: [opening]
            .into_iter()
            .chain(lines)
            .map(Passage::Prose)
            .collect(),
    })
}
