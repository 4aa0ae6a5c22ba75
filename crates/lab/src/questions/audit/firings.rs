//! How often each rule comes into play.

use super::Inquiry;
use crate::findings::audit::Firings;
use engine::game::Firing;
use indexmap::IndexMap;

pub(super) fn examine(inquiry: &Inquiry) -> Firings {
    let mut most: IndexMap<String, (Firing, String)> = IndexMap::new();
    for (setup, totals) in &inquiry.played {
        for firing in setup.built.game.firings(&totals.counts) {
            if most
                .get(&firing.label)
                .is_none_or(|(old, _)| old.times < firing.times)
            {
                most.insert(firing.label.clone(), (firing, setup.name()));
            }
        }
    }
    // A blank cell is no rule.
    let is_blank = |key: &String| {
        inquiry
            .built
            .params
            .get(key)
            .is_some_and(|param| param.is_blank())
    };
    most.retain(|_, (firing, _)| {
        firing.times > 0 || firing.keys.is_empty() || !firing.keys.iter().all(is_blank)
    });
    most.sort_by_key(|_, (firing, _)| firing.times);
    Firings {
        games: inquiry.played[0].1.games,
        rules: most.into_values().collect(),
    }
}
