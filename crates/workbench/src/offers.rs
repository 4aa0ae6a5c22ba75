//! What a question has found, as edits that the author can apply with a click.

use crate::draft::Snapshot;
use crate::forms::{DraftRules, LEVELS, LOWEST};
use crate::protocol::{Edit, Offer};
use engine::Result;
use engine::params::Value;
use engine::scenario::TomlEditor;
use engine::words::capital;
use lab::findings::NoFile;
use lab::{Finding, Found, findings};

/// An edit of more cells is left to the answer's table.
const MOST_LISTED: usize = 6;

/// A search that was stopped offers nothing, since what it had found is no better than a guess.
pub(crate) fn of(draft: &Snapshot, finding: &Finding) -> Result<Vec<Offer>> {
    if finding.partial {
        return Ok(Vec::new());
    }
    let sides = &finding.subject.sides;
    Ok(match &finding.found {
        Found::Tune(tune) => tune.every_offer().map(tuned).collect(),
        Found::Optimise(found) => {
            let (side, _) = &sides[found.side];
            vec![Offer {
                words: format!("Play this way: {}", capital(&found.name)),
                edits: playing(side, &found.file)?,
            }]
        }
        Found::Both(both) => {
            let mut edits = Vec::new();
            for ((side, _), player) in sides.iter().zip(&both.players) {
                edits.extend(playing(side, &player.file)?);
            }
            let words = "Play these plans".to_owned();
            vec![Offer { words, edits }]
        }
        Found::Levels(levels) => Vec::from_iter(new_levels(draft, levels)),
        Found::Check(check) => check
            .fit
            .iter()
            .filter(|fit| !fit.set.is_empty())
            .map(|fit| setting("Use the calibrated numbers", &fit.set))
            .collect(),
        _ => Vec::new(),
    })
}

/// They take the place of the draft's own levels, whatever those are called.
fn new_levels(draft: &Snapshot, found: &findings::Levels) -> Option<Offer> {
    if let Err(NoFile::NotTheScore | NoFile::Refused(_)) = found.file {
        return None;
    }
    let is_new = |name: &String| found.levels.iter().any(|level| level.name == *name);
    let old = DraftRules::of(draft).ok()?.names_in(LEVELS);
    let gone = old.iter().filter(|name| !is_new(name));
    let mut edits: Vec<_> = gone
        .map(|name| Edit::remove(format!("{LEVELS}.{name}")))
        .collect();
    let words = match edits.is_empty() {
        true => "Use these levels",
        false => "Use these levels in place of yours",
    };
    for level in &found.levels {
        let from = level.from.map_or(LOWEST.into(), Value::from);
        edits.push(Edit::set(format!("{LEVELS}.{}", level.name), from));
    }
    let words = words.to_owned();
    Some(Offer { words, edits })
}

fn tuned(offer: &findings::Offer) -> Offer {
    let mut changes = Vec::new();
    let mut edits = Vec::new();
    for (param, value) in &offer.edit {
        let before = param.show(&param.value);
        let after = param.show(value);
        changes.push(format!("{}: {before} to {after}", param.description));
        edits.push(Edit::set(&param.key, value.clone()));
    }
    let changes = match changes.len() {
        ..=MOST_LISTED => changes.join("; "),
        cells => format!("{cells} cells, as in the table"),
    };
    let words = if offer.reached {
        format!("{} – {changes}", capital(report::offer_name(offer)))
    } else {
        format!("{changes} (nearest, but off target)")
    };
    Offer { words, edits }
}

fn setting(words: &str, settings: &[findings::Setting]) -> Offer {
    let settings = settings.iter().cloned();
    Offer {
        words: words.to_owned(),
        edits: settings.map(|(key, value)| Edit::set(key, value)).collect(),
    }
}

/// What makes the `side` play the policy whose file is `text`.
fn playing(side: &str, text: &str) -> Result<Vec<Edit>> {
    let mut edits = vec![
        Edit::remove(side),
        Edit::set(format!("{side}.extends"), "nothing"),
    ];
    for (key, value) in TomlEditor::parse("the policy", text)?.values() {
        if key != "format" {
            edits.push(Edit::set(format!("{side}.{key}"), value));
        }
    }
    Ok(edits)
}
