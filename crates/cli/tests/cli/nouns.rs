//! What sentences call each number and result.

use lab::Found;

const SCENARIOS: [&str; 8] = [
    "sittang",
    "dysentery",
    "ammunition",
    "karo-pass",
    "gyantse-jong",
    "chamdo",
    "chang-lo",
    "guru-points",
];

#[test]
fn every_label_has_a_noun_that_reads_as_english() {
    let session = session::Session::in_memory(Default::default());
    let mut lines = std::collections::BTreeSet::new();
    for scenario in SCENARIOS {
        let request = serde_json::json!({"ask": {"params": {"scenario": scenario}}});
        let finding = session
            .ask(&serde_json::from_value(request).unwrap(), &())
            .unwrap();
        let Found::Params(params) = &finding.found else {
            panic!("not a list of parameters")
        };
        let nouns = &finding.subject.nouns;
        let movable = params
            .iter()
            .map(|it| &it.param)
            .filter(|it| it.kind != engine::params::Kind::Other);
        lines.extend(movable.map(|it| nouns.of_param(it)));
        lines.extend(
            finding
                .subject
                .columns()
                .iter()
                .map(|it| nouns.of_result(&it.label)),
        );
    }
    assert!(lines.iter().all(|noun| !noun.contains([':', '{', '*'])));
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
}
