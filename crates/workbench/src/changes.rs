//! Making a change that the page asks for, and what the author is then told.

use crate::draft::{Copies, Draft};
use crate::edit::{Edited, edited};
use crate::protocol::{Change, Edit};
use engine::Result;
use engine::words::listed;

/// `seen` is the revision that the author saw. Gives any news of what happened.
pub(crate) fn make(draft: &mut Draft, seen: u64, change: Change) -> Result<Option<String>> {
    if draft.status().revision != seen {
        let outcome = make_late(draft, change)?;
        return Ok(Some(format!(
            "This scenario has just been changed somewhere else. {outcome}"
        )));
    }
    Ok(match change {
        Change::Edit { edits, gesture } => {
            let Edited { texts, news } = edited(draft.snapshot(), &edits)?;
            draft.change(texts, gesture)?;
            news
        }
        Change::Undo => kept_as("This is the saved file. Your unsaved work", draft.undo()?),
        Change::Redo => {
            draft.redo()?;
            None
        }
        Change::Save { over } => {
            kept_as("Saved. The version that was in the file", draft.save(over)?)
        }
        Change::TakeTheirs => kept_as("This is the file’s version. Yours", draft.take_theirs()?),
    })
}

/// The page had not yet heard of another change. Its own edit is never dropped.
fn make_late(draft: &mut Draft, change: Change) -> Result<String> {
    let Change::Edit { edits, .. } = change else {
        return Ok("This is how it now stands: look it over, and then try again.".to_owned());
    };
    let texts = edited(draft.snapshot(), &edits)?.texts;
    if edits.iter().any(|edit| matches!(edit, Edit::Text(_))) {
        let copies = draft.type_over(texts)?;
        return Ok(kept_as("Your typing stands, and the other version", copies).unwrap_or_default());
    }
    draft.change_unseen(texts)?;
    Ok("Your change was made to it as it now stands.".to_owned())
}

fn kept_as(what: &str, copies: Copies) -> Option<String> {
    (!copies.is_empty()).then(|| format!("{what} is kept as {}.", listed(&copies)))
}
