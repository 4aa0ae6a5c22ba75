//! Rules that never, or hardly ever, come into play.

use super::Inquiry;
use super::finding::{Finding, Kind, Report, counted, some_of};
use crate::wording;
use engine::estimate::grouped;
use engine::game::Firing;
use engine::table::{Cell, Table};
use indexmap::IndexMap;

/// A rule is rare if no way of playing brings it up once in so many games.
const RARE: u64 = 100;

/// Each rule as it fired under the setup that fires it most, with that setup's name.
pub(super) fn most(inquiry: &Inquiry) -> Vec<(Firing, String)> {
    let mut most: IndexMap<String, (Firing, String)> = IndexMap::new();
    for (setup, totals) in &inquiry.played {
        for firing in setup.built.game.firings(&totals.counts) {
            if most.get(&firing.label).is_none_or(|(old, _)| old.times < firing.times) {
                most.insert(firing.label.clone(), (firing, setup.name()));
            }
        }
    }
    // A blank cell is no rule.
    let is_blank = |key: &String| inquiry.built().params.get(key).is_some_and(|param| param.is_blank());
    most.retain(|_, (firing, _)| {
        firing.times > 0 || firing.keys.is_empty() || !firing.keys.iter().all(is_blank)
    });
    most.into_values().collect()
}

pub(super) fn examine(inquiry: &Inquiry) -> Report {
    let (layout, games, mut rules) = (inquiry.layout, inquiry.played[0].1.games, most(inquiry));
    rules.sort_by_key(|(firing, _)| firing.times);
    let under = format!(
        "in {} under each of {}",
        wording::games(games, layout),
        inquiry.setups(inquiry.played.len())
    );
    let seldom = &rules[..rules.partition_point(|(firing, _)| firing.times * RARE < games)];
    let (never, rare) = seldom.split_at(seldom.partition_point(|(firing, _)| firing.times == 0));
    let finding = |kind, rules: &[(Firing, String)], lead: String| {
        let names = some_of(rules.iter().map(|(firing, _)| format!("“{}”", firing.label)).collect());
        let keys = rules.iter().flat_map(|(firing, _)| &firing.keys);
        (!rules.is_empty()).then(|| Finding::new(kind, keys, format!("{lead}: {names}.")))
    };
    let findings = [
        finding(
            Kind::NeverFires,
            never,
            format!("{} never came into play, {under}", counted(never.len(), "rule", "rules")),
        ),
        finding(
            Kind::RarelyFires,
            rare,
            format!(
                "{} into play less than once in {RARE} {}, however it is played",
                counted(rare.len(), "rule comes", "rules come"),
                layout.noun.1
            ),
        ),
    ];
    let times = format!("Times in {}", wording::games(games, layout));
    let table = |name, title, rules: &[(Firing, String)]| {
        let row = |(firing, setup): &(Firing, String)| {
            let setup = if firing.times > 0 { Cell::text(setup) } else { Cell::default() };
            vec![Cell::text(&firing.label), Cell::number(firing.times as f64, grouped(firing.times)), setup]
        };
        Table {
            rows: rules.iter().map(row).collect(),
            ..Table::new(name, title, &["Rule", &times, "Most often with"])
        }
    };
    Report {
        findings: findings.into_iter().flatten().collect(),
        tables: vec![table("rare-rules", "Rules that seldom or never come into play", seldom)],
        frames: vec![table("firings", "How often each rule comes into play", &rules)],
        ..Report::default()
    }
}
