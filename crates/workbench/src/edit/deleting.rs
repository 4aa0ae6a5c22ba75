//! Taking something away, together with whatever cannot do without it.

use crate::draft::Snapshot;
use crate::forms::{self, DraftRules};
use crate::wording;
use engine::params::is_within;
use engine::words::capital;
use engine::{Problem, Result};

/// More than any sound file could lose.
const MOST_DEPENDENTS: usize = 200;

/// Gives what else has gone, in words. Whatever the rules then refuse is found by reading them again.
pub(crate) fn delete(draft: &mut Snapshot, keys: &[String]) -> Result<Vec<String>> {
    let before = DraftRules::of(draft)?;
    for key in keys {
        take_out(draft, &before, key)?;
    }
    // There is no telling what a deletion has broken in a draft that was broken already.
    if before
        .mistake
        .as_ref()
        .is_some_and(|it| !wording::is_only_unused(it))
    {
        return Ok(Vec::new());
    }
    let mut gone: Vec<(String, String)> = Vec::new();
    for _ in 0..MOST_DEPENDENTS {
        let scenario = draft.scenario()?;
        let is_new = |problem: &Problem| {
            let old = before.mistake.as_ref();
            old.is_none_or(|old| old.message() != problem.message())
        };
        let Some(problem) = scenario.build().err().filter(is_new) else {
            return Ok(gone.into_iter().map(|(_, words)| words).collect());
        };
        let outline = scenario.outline();
        let blamed = outline.blamed(&problem);
        let lost = blamed.and_then(|key| forms::dependent(&before, key, &problem));
        let Some((key, words)) = lost else {
            return Err(in_use(&before, blamed, &problem));
        };
        draft.remove(&key)?;
        gone.retain(|(part, _)| !is_within(part, &key));
        gone.push((key, words));
    }
    Err(Problem::new("too much depends on that"))
}

fn in_use(rules: &DraftRules, blamed: Option<&str>, problem: &Problem) -> Problem {
    match blamed.filter(|key| rules.param(key).is_some()) {
        Some(key) => Problem::new(format!("it is needed by “{}”", capital(&rules.about(key))))
            .help("change that first"),
        None => problem.clone().during("without it"),
    }
}

/// A plan cannot unsay what the one that it extends has said, so it is first written out in full.
fn take_out(draft: &mut Snapshot, rules: &DraftRules, key: &str) -> Result<()> {
    draft.remove(key)?;
    let scenario = draft.scenario()?;
    let Some(number) = scenario.side_of(key) else {
        return Ok(());
    };
    let given = scenario.outline().values;
    if !given.keys().any(|other| is_within(other, key)) {
        return Ok(());
    }
    let side = &scenario.sides()[number];
    let policy = scenario.policy(number);
    draft.set(&format!("{side}.extends"), &"nothing".into())?;
    let name = format!("{side}.name");
    if !rules.is_own(&name) {
        let edited = format!("{} (edited)", policy.name.trim_end_matches(" (edited)"));
        draft.set(&name, &edited.into())?;
    }
    for (other, value) in &given {
        let is_idle = rules.param(other).is_some_and(|param| param.idle);
        let is_inherited = is_within(other, side) && !rules.is_own(other);
        if is_inherited && !is_idle && !is_within(other, key) {
            draft.set(other, value)?;
        }
    }
    Ok(())
}
