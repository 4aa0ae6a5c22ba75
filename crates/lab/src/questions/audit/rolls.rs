//! How many rolls a game takes at the table, rule by rule.

use super::Inquiry;
use crate::findings::playable::{Rolls, RuleRolls};
use engine::estimate::Moments;
use engine::game::Totals;

/// The `lots` are of equal size, and were played by the players that were set.
pub(super) fn examine(inquiry: &Inquiry, lots: &[Totals]) -> Option<Rolls> {
    let metric = inquiry.layout.rolls?;
    let (_, totals) = &inquiry.played[0];
    Some(Rolls {
        games: totals.games,
        in_all: inquiry.estimate(totals, metric),
        usual: usual(inquiry, metric, totals.games),
        rules: by_rule(inquiry, lots),
    })
}

/// Counts are not kept game by game, so each interval comes from the scatter of the lots.
fn by_rule(inquiry: &Inquiry, lots: &[Totals]) -> Vec<RuleRolls> {
    let counted = |lot: &Totals| inquiry.built.game.rolls(&lot.counts);
    let counts: Vec<_> = lots.iter().map(counted).collect();
    let mut rules = Vec::new();
    for (place, rule) in counts[0].iter().enumerate() {
        let mut moments = Moments::default();
        for lot in &counts {
            moments.add(lot[place].times as i64);
        }
        if moments.sum > 0 {
            let rolls = moments.student().over(lots[0].games as i64);
            rules.push(RuleRolls {
                label: rule.label.clone(),
                keys: rule.keys.clone(),
                rolls: rolls.within(0.0, f64::INFINITY),
            });
        }
    }
    rules.sort_by(|a, b| b.rolls.mean.total_cmp(&a.rolls.mean));
    rules
}

/// The rolls that a tenth of the games stay within, and that nine tenths do.
fn usual(inquiry: &Inquiry, metric: usize, games: u64) -> [i64; 2] {
    let results = (inquiry.lab).results(&*inquiry.built.game, games, |row| row[metric]);
    [1, 9].map(|tenths| {
        let mut so_far = 0;
        let reached = results.iter().find(|(_, (alike, _))| {
            so_far += alike;
            so_far * 10 >= games * tenths
        });
        reached.map_or(0, |(&rolls, _)| rolls)
    })
}
