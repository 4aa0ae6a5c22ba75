//! Whom a written plan has a unit shoot at.

use super::orders::Target;
use crate::play::{Aim, Board, MOST_UNITS};
use fearless_simd::Simd;

/// In choosing the easiest target, a class of cover counts as this many inches further off.
const INCHES_A_CLASS: f32 = 8.0;
/// Swords this near are deadlier than any firearm, and further off count as this far away.
const SWORDS_NEAR: f32 = 12.0;
const HARMLESS: f32 = 60.0;
/// Running men are shot at only when there is nobody else.
const RUNNING: f32 = 1000.0;

/// The enemy that it most wants to hit. One on whom less than half the unit bears is shot at only for want of a better.
#[inline(always)]
pub(super) fn choose<'b, S: Simd>(
    board: &'b Board<S>,
    id: usize,
    policy: Target,
) -> Option<Aim<'b>> {
    let mut choices = board.targets(id);
    if !choices.several() {
        return board.aim_in_range(id, choices.next()?);
    }
    let mut reluctances = [0.0; MOST_UNITS];
    let mut wanted = choices.least(
        #[inline(always)]
        |enemy| {
            reluctances[enemy] = reluctance(board, id, enemy, policy);
            reluctances[enemy]
        },
    );
    let mut best: Option<Aim> = None;
    while let Some(target) = wanted {
        if let Some(aim) = board.aim_in_range(id, target) {
            if aim.bearing() >= 0.5 {
                return Some(aim);
            }
            if best.is_none_or(|best| aim.bearing() > best.bearing()) {
                best = Some(aim);
            }
        }
        choices.set(target, false);
        wanted = choices.least(|enemy| reluctances[enemy]);
    }
    best
}

#[inline(always)]
fn for_cover<S: Simd>(board: &Board<S>, id: usize, enemy: usize) -> f32 {
    INCHES_A_CLASS * board.class(id, enemy) as f32
}

/// The enemy for whom this is least is shot at. It is reckoned in inches.
#[inline(always)]
fn reluctance<S: Simd>(board: &Board<S>, id: usize, enemy: usize, policy: Target) -> f32 {
    let gap = board.survey.gap(id, enemy);
    let dislike = match policy {
        Target::Nearest => 0.0,
        Target::Easiest => for_cover(board, id, enemy),
        Target::Deadliest if board.field.shock.has(enemy) && gap < SWORDS_NEAR => 0.0,
        Target::Deadliest => {
            let hits = board.profile(enemy).firepower * board.figures(enemy) as f32;
            SWORDS_NEAR + HARMLESS / (1.0 + hits) + for_cover(board, id, enemy)
        }
    };
    gap + dislike + RUNNING * f32::from(board.field.running().has(enemy))
}
