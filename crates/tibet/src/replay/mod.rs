//! One battle told turn by turn, with its dice and cards, so that it can be checked at the table.

mod highlights;
mod lines;
mod story;
mod verdict;

use crate::thinking::Contest;
use engine::game::Replay;

pub(crate) fn replay(contest: &Contest, width: usize, seed: u64, number: u64) -> Replay {
    let mut row = vec![0; width];
    let setup = contest.setup_of(seed, number);
    let mut told = lines::Narrator::new(&setup);
    contest.play_plainly(seed, number, row.chunks_exact_mut(width), &mut told);
    let story = told.highlights.story();
    // The set-up is chapter 0.
    for (chapter, turn) in told.chapters.iter_mut().zip(0..) {
        chapter.gist = story.gist(turn);
    }
    Replay {
        story: story.paragraphs(),
        panels: Some(story.panels()),
        chapters: told.chapters,
        row,
    }
}
