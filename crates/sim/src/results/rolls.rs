//! How many rolls each rule asked for.

use super::tally::Blocks;
use crate::play::rolls::Rolling;
use crate::rules::Setup;
use engine::game::Firing;

pub(crate) fn rolls(setup: &Setup, at: &Blocks, counts: &[u64]) -> Vec<Firing> {
    let printed = Rolling::ALL.map(|rule| Firing::called(rule.label()));
    let mut rules = Firing::counted(printed, at.rolls.all(counts));
    let house_rules = setup.events.rolling_rules();
    rules.extend(Firing::counted(house_rules, at.house_rolls.all(counts)));
    rules
}
