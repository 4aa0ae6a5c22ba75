//! Making the page's edits in a draft's text.

mod deleting;
mod moving;
mod rows;
mod study;

pub(crate) use deleting::delete;

use crate::draft::{File, Snapshot, Texts};
use crate::forms::{self, DraftRules};
use crate::protocol::{Addition, Edit, Slot};
use crate::wording;
use engine::params::{Params, Value, below};
use engine::scenario::is_edge;
use engine::{Problem, Result};
use std::cell::LazyCell;
use std::collections::BTreeMap;

pub(crate) struct Edited {
    pub(crate) texts: Texts,
    /// Whatever came of the edits that the author would not expect.
    pub(crate) news: Option<String>,
}

pub(crate) fn edited(mut draft: Snapshot, edits: &[Edit]) -> Result<Edited> {
    let news = match edits {
        [Edit::Move { piece, to }] => moving::put_down(&mut draft, piece, to, make_all)?,
        _ => {
            make_all(&mut draft, edits)?;
            None
        }
    };
    let texts = draft.texts;
    Ok(Edited { texts, news })
}

/// For each list of edits, why it would be refused or would put a mistake into a sound draft.
pub(crate) fn objections(draft: &Snapshot, tries: &[Vec<Edit>]) -> Vec<Option<String>> {
    let was_sound = draft.built().is_ok();
    let objection = |edits: &Vec<Edit>| {
        let mut trial = draft.clone();
        // Trying one of these would write a file.
        let is_of_the_pack = edits.iter().any(|edit| matches!(edit, Edit::Study(_)));
        let made = (!is_of_the_pack).then(|| make_all(&mut trial, edits))?;
        let problem = made
            .err()
            .or_else(|| fault_in(&trial).filter(|_| was_sound))?;
        Some(wording::mistake(&problem).plain)
    };
    tries.iter().map(objection).collect()
}

/// A number must be added before it can be named, so one that nothing uses yet is no fault.
fn fault_in(draft: &Snapshot) -> Option<Problem> {
    draft
        .built()
        .err()
        .filter(|it| !wording::is_only_unused(it))
}

fn make_all(draft: &mut Snapshot, edits: &[Edit]) -> Result<()> {
    let before = draft.clone();
    let known = LazyCell::new(|| before.built().ok().or_else(|| before.last_sound()));
    let params = || Some(&known.as_ref()?.params);
    let (lists, others) = gathered_in_lists(params, edits);
    for edit in others {
        match edit {
            // Only a number that is there already can have a sign to keep, and finding out takes time.
            Edit::Set { key, value } if params().is_some_and(|it| it.get(key).is_none()) => {
                draft.set(key, &value.0)?;
            }
            _ => make(draft, edit)?,
        }
    }
    for (key, list) in lists {
        draft.set(&key, &list)?;
    }
    // A row's first total belongs in its label, which can be worked out once every row has moved.
    let moves_a_row = |edit: &Edit| matches!(edit, Edit::Set { key, .. } if is_edge(key));
    if edits.iter().any(moves_a_row)
        && let Ok(built) = draft.built()
    {
        let mut editor = draft.editor(File::Scenario)?;
        if built.relabel(&mut editor).is_some() {
            draft.texts[File::Scenario] = Some(editor.to_string());
        }
    }
    Ok(())
}

/// A number that is a part of a list is changed in the list. Gives each list as it must become, and the other edits.
fn gathered_in_lists<'e, 'p>(
    params: impl Fn() -> Option<&'p Params>,
    edits: &'e [Edit],
) -> (BTreeMap<String, Value>, Vec<&'e Edit>) {
    let part = |edit: &Edit| {
        let (key, number) = match edit {
            Edit::Set { key, value } => (key, value.0.number()?),
            Edit::Type { key, text } => (key, Value::typed(text).number()?),
            Edit::Reset { key, printed } => (key, printed.0.number()?),
            _ => return None,
        };
        let (list, place) = params()?.list_of(key)?;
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
    match edit {
        Edit::Set { key, value } => {
            let value = with_its_sign(draft, key, &value.0).unwrap_or_else(|| value.0.clone());
            draft.set(key, &value)
        }
        Edit::Type { key, text } => draft.set(key, &Value::typed(text)),
        Edit::Words { key, text } => set_words(draft, key, text),
        Edit::Remove { key } => draft.remove(key),
        Edit::Delete { keys } => delete(draft, keys).map(drop),
        Edit::Reset { key, printed } => match must_keep_its_line(draft, key, &printed.0)? {
            true => draft.set(key, &printed.0),
            false => draft.remove(key),
        },
        Edit::Relabel { table, from, to } => rows::relabel(draft, table, from, to.as_deref()),
        Edit::Text(text) => {
            draft.texts[File::Scenario] = Some(text.replace("\r\n", "\n"));
            Ok(())
        }
        Edit::Add { addition, answers } => add(draft, addition, answers),
        Edit::StartFrom { side, policy } => {
            let edits = forms::start_from(&DraftRules::of(draft)?, side, policy);
            make_all(draft, &edits)
        }
        Edit::Paint { brush, hexes } => {
            let rules = DraftRules::of(draft)?;
            let grid = grid_of(&rules)?;
            let letters = rules.value(grid.key).map(ToString::to_string);
            draft.set(
                grid.key,
                &grid.painted(&letters.unwrap_or_default(), *brush, hexes),
            )
        }
        Edit::Route { hexes } => {
            let key = grid_of(&DraftRules::of(draft)?)?.route_key;
            draft.set(key, &hexes.join(" ").into())
        }
        Edit::Move { .. } => Err(Problem::new("a piece is moved by itself")),
        Edit::Study(edit) => study::make(draft, edit),
    }
}

fn grid_of(rules: &DraftRules) -> Result<engine::tabletop::Grid> {
    let grid = rules.built.game.tabletop(&rules.built.params).grid;
    grid.ok_or_else(|| Problem::new("this game's board has no hexes"))
}

/// Nothing is added that would put a mistake into a sound draft.
fn add(draft: &mut Snapshot, addition: &Addition, answers: &BTreeMap<Slot, String>) -> Result<()> {
    let rules = DraftRules::of(draft)?;
    if let (Addition::Row { table }, Some(totals)) = (addition, answers.get(&Slot::Name)) {
        rows::make_way(draft, table, None, Some(totals))?;
    }
    make_all(draft, &forms::add(&rules, addition, answers)?)?;
    let fault = rules.mistake.is_none().then(|| fault_in(draft));
    fault.flatten().map_or(Ok(()), Err)
}

/// Blank words are kept only where the thing that they name would go with them.
fn set_words(draft: &mut Snapshot, key: &str, text: &str) -> Result<()> {
    let given = draft.editor(File::Scenario)?.values();
    let is_alone = |table| {
        let mut beside = given.iter().filter(|(other, _)| other != key);
        beside.all(|(other, _)| below(other, table).is_none())
    };
    let is_all_there_is = key.strip_suffix(".title").is_some_and(is_alone);
    // A row may be written as its text alone, which this spells out.
    draft.set(key, &text.trim().into())?;
    if text.trim().is_empty() && !is_all_there_is {
        draft.remove(key)?;
    }
    Ok(())
}

/// A line that is reset goes only if it has no comment, and the files beneath this one give the same.
fn must_keep_its_line(draft: &Snapshot, key: &str, printed: &Value) -> Result<bool> {
    let mut editor = draft.editor(File::Scenario)?;
    if editor.has_comment(key) {
        return Ok(true);
    }
    let mut beneath = || {
        editor.remove(key)?;
        let scenario = draft.scenario_with(editor.to_string()).ok()?;
        match scenario.build() {
            Ok(built) => Some(built.params.get(key)?.value.clone()),
            Err(_) => scenario.outline().values.swap_remove(key),
        }
    };
    Ok(beneath().as_ref() != Some(printed))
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
