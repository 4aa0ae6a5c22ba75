//! What a question has found, as edits that the author can apply with a click.

use crate::protocol::{Edit, Offer};
use engine::Result;
use engine::scenario::TomlEditor;
use engine::words::capital;
use lab::{Finding, Found, findings};

/// An edit of more cells is left to the answer's table.
const MOST_LISTED: usize = 6;

pub(crate) fn of(finding: &Finding) -> Result<Vec<Offer>> {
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
            let words = "Play these veterans".to_owned();
            vec![Offer { words, edits }]
        }
        Found::Levels(levels) => levels
            .file
            .iter()
            .map(|(settings, _)| setting("Use these levels", settings))
            .collect(),
        Found::Check(check) => check
            .fit
            .iter()
            .filter(|fit| !fit.set.is_empty())
            .map(|fit| setting("Use the calibrated numbers", &fit.set))
            .collect(),
        _ => Vec::new(),
    })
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
