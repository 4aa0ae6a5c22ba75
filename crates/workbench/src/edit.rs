//! Making the page's edits in a draft's text.

use crate::draft::{File, Snapshot, Texts, blank_study};
use crate::forms::{self, DraftRules};
use crate::protocol::Edit;
use crate::{board, figures};
use engine::params::Value;
use engine::scenario::{TomlEditor, is_edge};
use engine::{Problem, Result};
use std::cell::LazyCell;
use std::collections::BTreeMap;

/// The texts of `draft` after all of `edits`.
pub(crate) fn edited(mut draft: Snapshot, edits: &[Edit]) -> Result<Texts> {
    make_all(&mut draft, edits)?;
    Ok(draft.texts)
}

fn make_all(draft: &mut Snapshot, edits: &[Edit]) -> Result<()> {
    let (lists, others) = gathered_in_lists(draft, edits);
    for edit in others {
        make(draft, edit)?;
    }
    for (key, list) in lists {
        rewrite(draft, File::Scenario, |editor| editor.set(&key, &list, ""))?;
    }
    // A row's first total belongs in its label, which can be worked out once every row has moved.
    let moves_a_row = |edit: &Edit| matches!(edit, Edit::Set { key, .. } if is_edge(key));
    if edits.iter().any(moves_a_row)
        && let Ok(built) = draft.scenario().and_then(|scenario| scenario.build())
    {
        let mut editor = editor(draft, File::Scenario)?;
        if built.relabel(&mut editor).is_some() {
            draft.texts[File::Scenario] = Some(editor.to_string());
        }
    }
    Ok(())
}

/// A number that is a part of a list is changed in the list. Gives each list as it must become, and the other edits.
fn gathered_in_lists<'e>(
    draft: &Snapshot,
    edits: &'e [Edit],
) -> (BTreeMap<String, Value>, Vec<&'e Edit>) {
    let rules = LazyCell::new(|| DraftRules::of(draft).ok());
    let part = |edit: &Edit| {
        let (key, number) = match edit {
            Edit::Set { key, value } => (key, value.0.number()?),
            Edit::Type { key, text } => (key, Value::typed(text).number()?),
            _ => return None,
        };
        let (list, place) = rules.as_ref()?.built.params.list_of(key)?;
        Some((list, place, number))
    };
    let mut lists = BTreeMap::new();
    let mut others = Vec::new();
    for edit in edits {
        let Some((list, place, number)) = part(edit) else {
            others.push(edit);
            continue;
        };
        let list = lists.entry(list.key.clone()).or_insert(list.value.clone());
        *list.leaves_mut()[place] = number.into();
    }
    (lists, others)
}

fn make(draft: &mut Snapshot, edit: &Edit) -> Result<()> {
    let file = File::Scenario;
    match edit {
        Edit::Set { key, value } => {
            let value = with_its_sign(draft, key, &value.0).unwrap_or_else(|| value.0.clone());
            rewrite(draft, file, |editor| editor.set(key, &value, ""))
        }
        Edit::Type { key, text } => rewrite(draft, file, |editor| {
            editor.set(key, &Value::typed(text), "")
        }),
        Edit::Remove { key } => rewrite(draft, file, |editor| editor.remove(key)),
        Edit::Reset { key, printed } => {
            if must_keep_its_line(draft, key, &printed.0)? {
                rewrite(draft, file, |editor| editor.set(key, &printed.0, ""))
            } else {
                rewrite(draft, file, |editor| editor.remove(key))
            }
        }
        Edit::Relabel { table, from, to } => {
            forms::refuse_taken_row(&DraftRules::of(draft)?, table, to)?;
            let labels = [(from.as_str(), to.clone())].into();
            rewrite(draft, file, |editor| editor.relabel(table, &labels))
        }
        Edit::Text(text) => {
            draft.texts[file] = Some(text.replace("\r\n", "\n"));
            Ok(())
        }
        Edit::Add { addition, answers } => {
            let edits = forms::add(&DraftRules::of(draft)?, addition, answers)?;
            make_all(draft, &edits)
        }
        Edit::StartFrom { side, policy } => {
            let edits = forms::start_from(&DraftRules::of(draft)?, side, policy);
            make_all(draft, &edits)
        }
        Edit::Paint { brush, hexes } => {
            let edit = board::paint(&DraftRules::of(draft)?, *brush, hexes)?;
            make(draft, &edit)
        }
        Edit::Route { hexes } => {
            let edit = board::route(&DraftRules::of(draft)?, hexes)?;
            make(draft, &edit)
        }
        Edit::Figure {
            figure,
            setting,
            text,
        } => rewrite(draft, File::Study, |study| {
            figures::set(study, figure, *setting, text)
        }),
    }
}

fn editor(draft: &Snapshot, file: File) -> Result<TomlEditor> {
    // Only the study can be missing.
    let text = draft.texts[file].clone();
    let text = text.unwrap_or_else(|| blank_study(draft.name()));
    TomlEditor::parse(&file.name(draft.name()), &text)
}

fn rewrite(
    draft: &mut Snapshot,
    file: File,
    change: impl FnOnce(&mut TomlEditor) -> Option<()>,
) -> Result<()> {
    let mut editor = editor(draft, file)?;
    change(&mut editor).ok_or_else(|| {
        Problem::new("that cannot be changed from here")
            .help("use the Text tab, or the file that this one extends")
    })?;
    draft.texts[file] = Some(editor.to_string());
    Ok(())
}

/// A line that is reset stays if it has a comment, or if a file beneath this one gives another value.
fn must_keep_its_line(draft: &Snapshot, key: &str, printed: &Value) -> Result<bool> {
    let mut editor = editor(draft, File::Scenario)?;
    if editor.has_comment(key) {
        return Ok(true);
    }
    let mut beneath = || {
        editor.remove(key)?;
        let built = draft.scenario_with(editor.to_string()).ok()?.build().ok()?;
        Some(built.params.get(key)?.value.clone())
    };
    Ok(beneath().is_some_and(|value| value != *printed))
}

/// A control's number as a percentage, if the file would otherwise read it as pips, a factor or a plain number.
fn with_its_sign(draft: &Snapshot, key: &str, value: &Value) -> Option<Value> {
    let Value::Number(_) = value else {
        return None;
    };
    let scenario = draft.scenario().ok()?;
    let built = scenario.with_values([(key, value.clone())]).build().ok()?;
    let spelt = built.params.get(key)?.spelt();
    spelt.to_string().ends_with('%').then_some(spelt)
}
