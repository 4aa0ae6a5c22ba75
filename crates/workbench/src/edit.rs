//! The changes that the page can ask for, made in a draft's text.

use crate::draft::{Draft, Texts, blank_study};
use crate::folder::Root;
use engine::params::Value;
use engine::scenario::{Built, Manuscript, Scenario, is_edge};
use engine::{Problem, Result};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edit {
    Set(String, Value),
    /// The same for text as it was typed, which may be a number.
    Type(String, String),
    Remove(String),
    /// Back to the printed value, which is given.
    Reset(String, Value),
    /// A table of rows, a row's label, and its new one.
    Relabel(String, String, String),
    /// All of the file.
    Text(String),
    /// A key of the study, and its value or none.
    Figure(String, Option<Value>),
}

/// The texts of `draft` after all of `edits`.
pub(crate) fn edited(draft: &Draft, root: &Root, edits: &[Edit]) -> Result<Texts> {
    let (mut trial, names) = (draft.snapshot(), draft.files());
    let scenario = |trial: &Draft| trial.session(root).library().scenario(&names[0]);
    for edit in edits {
        let file = usize::from(matches!(edit, Edit::Figure(..)));
        trial.now[file] = Some(match edit {
            Edit::Text(text) => text.replace("\r\n", "\n"),
            _ => {
                let text = trial.now[file]
                    .clone()
                    .unwrap_or_else(|| blank_study(&names[0]));
                let mut manuscript = Manuscript::parse(&names[file], &text)?;
                make(edit, &mut manuscript, |manuscript| {
                    let mut without = trial.clone();
                    without.now[0] = Some(manuscript.to_string());
                    scenario(&without).ok()
                })
                .ok_or_else(|| {
                    Problem::new("that cannot be changed from here")
                        .help("use the Text tab, or the file that this one extends")
                })?;
                manuscript.to_string()
            }
        });
    }
    if edits
        .iter()
        .any(|edit| matches!(edit, Edit::Set(key, _) if is_edge(key)))
    {
        let mut manuscript = Manuscript::parse(&names[0], trial.text())?;
        if scenario(&trial)
            .and_then(|it| it.build())
            .is_ok_and(|built| built.relabel(&mut manuscript).is_some())
        {
            trial.now[0] = Some(manuscript.to_string());
        }
    }
    Ok(trial.now)
}

fn make(
    edit: &Edit,
    manuscript: &mut Manuscript,
    scenario: impl Fn(&Manuscript) -> Option<Scenario>,
) -> Option<()> {
    let built = |manuscript: &Manuscript| scenario(manuscript)?.build().ok();
    match edit {
        Edit::Set(key, number @ Value::Number(_)) => {
            let signed =
                scenario(manuscript).and_then(|scenario| with_its_sign(&scenario, key, number));
            manuscript.set(key, signed.as_ref().unwrap_or(number), "")?;
        }
        Edit::Set(key, value) | Edit::Figure(key, Some(value)) => manuscript.set(key, value, "")?,
        Edit::Type(key, text) => manuscript.set(key, &Value::typed(text), "")?,
        Edit::Remove(key) | Edit::Figure(key, None) => manuscript.remove(key)?,
        // A line goes unless it has a comment, or a file beneath this one would then give another value.
        Edit::Reset(key, printed) => {
            let mut without = manuscript.clone();
            without.remove(key)?;
            let differs = |built: Built| {
                built
                    .params
                    .get(key)
                    .is_some_and(|param| param.value != *printed)
            };
            match manuscript.has_comment(key) || built(&without).is_some_and(differs) {
                true => manuscript.set(key, printed, "")?,
                false => *manuscript = without,
            }
        }
        Edit::Relabel(table, old, new) if !manuscript.has(&format!("{table}.{new}")) => {
            manuscript.relabel(table, &[(old.as_str(), new.clone())].into())?;
        }
        Edit::Relabel(..) | Edit::Text(_) => return None,
    }
    Some(())
}

/// A control's `number` as a percentage, if the file would otherwise read it as pips, a factor or a plain number.
fn with_its_sign(scenario: &Scenario, key: &str, number: &Value) -> Option<Value> {
    let built = scenario.with_values([(key, number.clone())]).build().ok()?;
    Some(built.params.get(key)?.spelt()).filter(|spelt| spelt.to_string().ends_with('%'))
}

/// What makes the `side` play the policy whose file is `text`.
pub(crate) fn playing(side: &str, text: &str) -> Result<Vec<Edit>> {
    let values = Manuscript::parse("the policy", text)?
        .values()
        .into_iter()
        .filter(|(key, _)| key != "format");
    let fresh = [
        Edit::Remove(side.to_owned()),
        Edit::Set(format!("{side}.extends"), "nothing".into()),
    ];
    Ok(fresh
        .into_iter()
        .chain(values.map(|(key, value)| Edit::Set(format!("{side}.{key}"), value)))
        .collect())
}
