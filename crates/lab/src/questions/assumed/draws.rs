//! Other guesses that we might have made: every assumed number drawn afresh, all at once.

use crate::input::lineup::Arm;
use crate::input::vary::{Vary, has_range};
use engine::Result;
use engine::dice::{Dice, Draw, Streams};
use engine::params::{Source, Value};
use engine::scenario::Built;

type Setting<'k> = (&'k str, Value);

/// The rules that are drawn, each with the values that it may take.
pub(super) fn guesses(built: &Built, rulings: bool) -> Result<Vec<Vary>> {
    let ours = |source| source == Source::Assumed || (rulings && source == Source::Ruling);
    built
        .params
        .iter()
        .filter(|param| ours(param.source) && has_range(param))
        .map(Vary::bare)
        .collect()
}

/// Draw `number`: each arm built with the same guesses, and whether any guess had to be dropped.
pub(super) fn draw(guesses: &[Vary], arms: &[Arm], seed: u64, number: u64) -> (Vec<Built>, bool) {
    let mut dice = Dice::new(seed, number).stream(0, 0);
    let mut drawn: Vec<Setting> = guesses
        .iter()
        .map(|guess| {
            (
                &*guess.param.key,
                guess.values[dice.die(guess.values.len() as u32) as usize - 1].clone(),
            )
        })
        .collect();
    // In a clash the later guess gives way, so none may always come later.
    drawn.sort_by_cached_key(|_| dice.draw());
    let mut kept = Vec::new();
    let mut built = None;
    keep_legal(&drawn, arms, &mut kept, &mut built);
    let built =
        built.unwrap_or_else(|| build(&[], arms).expect("the arms were checked before play"));
    (built, kept.len() < drawn.len())
}

fn build(settings: &[Setting], arms: &[Arm]) -> Result<Vec<Built>> {
    arms.iter()
        .map(|arm| {
            arm.built
                .scenario
                .with_values(settings.iter().cloned())
                .build()
        })
        .collect()
}

/// Adds to `kept` as much of `drawn` as the rules allow, halving it to find what clashes.
fn keep_legal<'k>(
    drawn: &[Setting<'k>],
    arms: &[Arm],
    kept: &mut Vec<Setting<'k>>,
    built: &mut Option<Vec<Built>>,
) {
    let tried = [kept, drawn].concat();
    if let Ok(legal) = build(&tried, arms) {
        *kept = tried;
        *built = Some(legal);
    } else if drawn.len() > 1 {
        let (first, second) = drawn.split_at(drawn.len() / 2);
        keep_legal(first, arms, kept, built);
        keep_legal(second, arms, kept, built);
    }
}
