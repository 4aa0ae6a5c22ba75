//! What a veteran weighs in choosing whom to shoot.

use super::view::contested;
use crate::geometry::greater;
use crate::network::TARGET_FACTS;
use crate::play::Board;
use crate::rules::forces::MAIN_ARM;
use fearless_simd::Simd;

#[inline(always)]
pub(super) fn facts_of_a_target<S: Simd>(
    board: &Board<S>,
    id: usize,
    enemy: usize,
) -> [f32; TARGET_FACTS] {
    let field = &board.field;
    let profile = board.profile(id);
    let his = board.profile(enemy);
    let gap = board.survey.gap(id, enemy);
    let class = board.class(id, enemy);
    let chance_of_a_hit = profile.arms[MAIN_ARM].map_or(0.0, |row| {
        let weapon = &board.rulebook.charts.weapons[row];
        weapon.hits_on[usize::from(gap > weapon.short_range())][class] as f32 / 20.0
    });
    let figures = board.figures(enemy) as f32;
    let is_running = field.running().has(enemy);
    let is_shock = field.shock.has(enemy);
    let is_weak = field.weak.has(enemy);
    let to_nearest_friend = board.survey.range(enemy, board.steady(profile.side));
    let holds_ground =
        contested(board, profile.side).is_some_and(|it| it.shape.holds(board.at(enemy)));
    [
        10.0 * chance_of_a_hit,
        gap / 6.0,
        figures / 10.0,
        4.0 * f32::from(is_running),
        2.0 * f32::from(is_shock),
        4.0 * f32::from(is_shock) * greater(1.0 - to_nearest_friend / 24.0, 0.0),
        4.0 * f32::from(his.is_gun()),
        2.0 * f32::from(his.is_garrison()),
        his.firepower * figures / 2.0,
        2.0 * f32::from(is_weak),
        2.0 * f32::from(!is_weak && field.units[enemy].strength() < 70.0),
        2.0 * f32::from(holds_ground),
        4.0 * f32::from(field.charging.has(enemy)),
        2.0 * f32::from(field.pinned.has(enemy)),
        2.0 * f32::from(to_nearest_friend <= his.range),
        2.0 * f32::from(field.shot_at.has(enemy)),
    ]
}
