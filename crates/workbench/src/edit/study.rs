//! Changing what the pack holds, and how its figures look.

use crate::draft::{File, Snapshot};
use crate::figures;
use crate::protocol::{PackQuestion, StudyEdit};
use engine::Result;
use engine::params::Value;
use engine::scenario::TomlEditor;
use request::quoted;

const SEQUENCE: &str = "sequence";
const LEAVE_OUT: &str = "leave_out";

pub(super) fn make(draft: &mut Snapshot, edit: &StudyEdit) -> Result<()> {
    match edit {
        StudyEdit::Figure {
            figure,
            setting,
            text,
        } => {
            add(draft, &figure.question)?;
            draft.rewrite(File::Study, |study| {
                figures::set(study, figure, *setting, text)
            })
        }
        StudyEdit::Series {
            figure,
            name,
            is_shown,
        } => {
            add(draft, &figure.question)?;
            draft.rewrite(File::Study, |study| {
                figures::show_series(study, figure, name, *is_shown)
            })
        }
        StudyEdit::Add(question) => add(draft, question),
        StudyEdit::Arrange(names) => {
            draft.rewrite(File::Study, |study| set_list(study, SEQUENCE, names))
        }
        StudyEdit::Cut(name) => draft.rewrite(File::Study, |study| cut(study, name)),
        StudyEdit::PutBack(name) => {
            draft.rewrite(File::Study, |study| strike(study, LEAVE_OUT, name))
        }
    }
}

fn add(draft: &mut Snapshot, question: &PackQuestion) -> Result<()> {
    let Some(mut command) = question.command.clone() else {
        return Ok(());
    };
    // Once its edit is applied, the draft itself would need none. So the pack asks about a copy.
    if let Some(rules) = &question.rules {
        let copy = draft
            .folder
            .keep_copy(draft.name(), "before-tuning", rules)?;
        command = command.replacen(&quoted(draft.name()), &quoted(copy), 1);
    }
    let key = format!("questions.{}.ask", question.name);
    draft.rewrite(File::Study, |study| {
        study.set(&key, &command.into(), "")?;
        strike(study, LEAVE_OUT, &question.name)
    })
}

fn cut(study: &mut TomlEditor, name: &str) -> Option<()> {
    let question = format!("questions.{name}");
    if !study.has(&question) {
        let mut names = list(study, LEAVE_OUT);
        names.retain(|other| other != name);
        names.push(name.to_owned());
        return set_list(study, LEAVE_OUT, &names);
    }
    study.remove(&question)?;
    study.remove(&format!("figures.{name}"))?;
    strike(study, SEQUENCE, name)
}

fn list(study: &TomlEditor, key: &str) -> Vec<String> {
    match study.get(key) {
        Some(Value::List(names)) => names.iter().map(ToString::to_string).collect(),
        one => one.iter().map(ToString::to_string).collect(),
    }
}

fn set_list(study: &mut TomlEditor, key: &str, names: &[String]) -> Option<()> {
    if names.is_empty() {
        return study.remove(key);
    }
    let names = names.iter().map(|name| name.as_str().into());
    study.set(key, &Value::List(names.collect()), "")
}

/// Takes `name` off the list `key`.
fn strike(study: &mut TomlEditor, key: &str, name: &str) -> Option<()> {
    let mut names = list(study, key);
    names.retain(|other| other != name);
    set_list(study, key, &names)
}
