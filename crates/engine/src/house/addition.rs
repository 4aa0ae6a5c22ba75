//! What a modifier adds to the rules that it names: pips, per cent or plain numbers.

use crate::Result;
use crate::params::{Addition, Field, Form, Kind, Param, Role, Value};
use crate::pips::Pips;

const MOST_ADDED: f64 = 1000.0;
/// A pip of this die is one per cent, so it is treated as per cent.
const D100: u32 = 100;
/// A bare number nearer to 0 than this may be meant as a factor, and not as per cent.
pub(super) const LIKE_A_FACTOR: f64 = 1.0;
/// How far a sweep moves a per cent that has no step of its own.
const STEP_IN_PER_CENT: f64 = 5.0;

pub(super) fn is_in_per_cent(param: &Param) -> bool {
    matches!(
        param.kind,
        Kind::Number {
            form: Form::Percent,
            ..
        }
    ) || matches!(param.role, Some(Role::Chance { .. } | Role::Test { .. }))
}

/// The sides of the die that a chance is written in.
fn sides(param: &Param) -> Option<u32> {
    match param.role {
        Some(Role::Chance { sides } | Role::Test { sides }) => sides,
        _ => None,
    }
}

pub(super) fn read_addition(field: &Field, targets: &[Param]) -> Result<Addition> {
    // How it was typed decides its unit. Its amount is read below, once the unit is known.
    let typed = Addition {
        amount: 0.0,
        bare: field.bare_as_typed(),
    };
    let are_in_per_cent = targets.iter().all(is_in_per_cent);
    if are_in_per_cent {
        field.refuse_factor(LIKE_A_FACTOR)?;
    }
    let number = field.value()?.number();
    let is_ambiguous = targets
        .iter()
        .any(|it| would_turn_into_pips(typed, number, it));

    let dice = targets.iter().map(sides);
    let smallest_die = dice
        .filter(|&sides| typed.is_in_pips(sides))
        .flatten()
        .min();
    if let Some(sides) = smallest_die.filter(|&sides| sides < D100) {
        if is_ambiguous {
            let cause = "this number would be pips on one chance in dice, and per cent on another";
            return Err(field.problem(cause).help("give those chances a line each"));
        }
        // Sweeps stop short of the size of the die, where the number would turn into per cent.
        let most = i64::from(sides) - 1;
        let amount = field.whole(-most..=most)? as f64;
        return Ok(Addition { amount, ..typed });
    }

    let takes_fractions = |param: &Param| match param.kind {
        Kind::Number {
            form: Form::Decimal,
            ..
        } => true,
        _ => is_in_per_cent(param) && !typed.is_in_pips(sides(param)),
    };
    let form = if targets.iter().all(takes_fractions) {
        Form::Decimal
    } else {
        Form::Whole
    };
    let step = match targets[0].kind {
        Kind::Number { step, .. } => step,
        _ if are_in_per_cent => STEP_IN_PER_CENT,
        _ => 1.0,
    };
    let read = if are_in_per_cent {
        Value::percent
    } else {
        Value::number
    };
    let amount = field.numeric(form, -MOST_ADDED..=MOST_ADDED, step, read)?;
    let is_like_a_factor = amount != 0.0 && amount.abs() < LIKE_A_FACTOR;
    let needs_sign = typed.bare.is_none() || is_like_a_factor || is_ambiguous;
    field.amend(|param| param.signed = are_in_per_cent && needs_sign);
    Ok(Addition { amount, ..typed })
}

/// A search may have written a chance in dice, or made this `number` small. What was `typed` as
/// per cent would then be read back from a file as pips, unless the file gave it a per cent sign.
fn would_turn_into_pips(typed: Addition, number: Option<f64>, target: &Param) -> bool {
    let read_back = Addition {
        amount: 0.0,
        bare: number,
    };
    let sides_now = target.pips().as_ref().map(Pips::sides).or(sides(target));
    read_back.is_in_pips(sides_now) && !typed.is_in_pips(sides(target)) && sides_now != Some(D100)
}

/// "+1 pip", "-20%".
pub(super) fn addition_in_words(addition: Addition, targets: &[Param]) -> String {
    let amount = addition.amount;
    let unit = if targets.iter().all(is_in_per_cent) {
        "%"
    } else {
        ""
    };
    let plain = format!("{amount:+}{unit}");
    let noun = if amount.abs() == 1.0 { "pip" } else { "pips" };
    let pips = format!("{amount:+} {noun}");

    let is_in_pips = |param: &Param| addition.is_in_pips(sides(param).filter(|&it| it != D100));
    if !targets.iter().any(is_in_pips) {
        plain
    } else if let [only] = targets
        && let Some(typed) = only.pips()
    {
        format!("{pips}: {typed} becomes {}", typed.eased_by(amount as i64))
    } else if targets.iter().all(is_in_pips) {
        pips
    } else {
        format!("{pips} to a roll of dice, otherwise {plain}")
    }
}
