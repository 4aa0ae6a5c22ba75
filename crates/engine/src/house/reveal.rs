//! `reveal`: showing a secret to the players.

use super::counter::Counts;
use super::{Counter, RuleReader};
use crate::names::is_in_a_word;
use crate::params::Field;
use crate::{Problem, Result, suggest};

/// The numbers of a secret, and of the counters that say what is known of it.
pub(super) struct Reveal {
    pub(super) secret: usize,
    pub(super) known: usize,
    pub(super) revealed: usize,
}

impl Reveal {
    /// `reveal` names one secret, or lists several.
    pub(super) fn read_all(rule: &RuleReader, counters: &[Counter]) -> Result<Vec<Self>> {
        let Some(field) = rule.given("reveal", "secret revealed") else {
            return Ok(Vec::new());
        };
        let typed = field.any()?.to_string().to_lowercase();
        let mut reveals = Vec::new();
        for name in typed
            .split(|it| !is_in_a_word(it))
            .filter(|it| !it.is_empty())
        {
            reveals
                .push(Self::of(name, counters).ok_or_else(|| no_secret(&field, name, counters))?);
        }
        if reveals.is_empty() {
            return Err(field
                .problem("`reveal` names no secret")
                .help("name one, or remove it"));
        }
        Ok(reveals)
    }

    fn of(name: &str, counters: &[Counter]) -> Option<Self> {
        let secret = counters.iter().position(|counter| counter.name == name)?;
        let find = |counts| counters.iter().position(|counter| counter.counts == counts);
        Some(Self {
            secret,
            known: find(Counts::Known(secret))?,
            revealed: find(Counts::Revealed(secret))?,
        })
    }
}

fn no_secret(field: &Field, name: &str, counters: &[Counter]) -> Problem {
    let secrets = counters.iter().filter(|it| it.is_own() && it.is_secret);
    let secrets: Vec<_> = secrets.map(|secret| &secret.name).collect();
    let help = if secrets.is_empty() || counters.iter().any(|it| it.name == name) {
        format!("a secret is a counter such as `{name} = {{ start = 0, secret = true }}`")
    } else {
        suggest(name, secrets)
    };
    field
        .problem(format!("there is no secret `{name}` to reveal"))
        .help(help)
}
