//! The manual names everything that an author can write.

use super::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/../../docs/{name}.md",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn every_fact_total_effect_and_ruling_is_documented() {
    let setup = built(&printed("")).setup;
    let rules = &setup.rules;
    let facts = &setup.facts.all;
    let by_terrain = 2 * rules.ground.terrains.len();
    let params = printed("").build().unwrap().params;
    let names = |facts: &[engine::expr::Fact]| {
        facts
            .iter()
            .map(|fact| fact.name.to_string())
            .collect::<Vec<_>>()
    };
    for (name, words) in [
        ("policies", names(&facts[..facts.len() - by_terrain])),
        ("house-rules-sittang", names(&setup.facts.totals(0.0, 0.0))),
        (
            "house-rules-sittang",
            crate::rules::events::EFFECTS
                .map(|effect| effect.key.to_owned())
                .into(),
        ),
        (
            "sittang",
            params
                .iter()
                .filter_map(|param| param.key.strip_prefix("rulings."))
                .map(str::to_owned)
                .collect(),
        ),
    ] {
        let page = page(name);
        let missing: Vec<_> = words
            .iter()
            .filter(|word| !page.contains(&format!("`{word}`")))
            .collect();
        assert!(missing.is_empty(), "{name}.md lacks {missing:?}");
    }
}
