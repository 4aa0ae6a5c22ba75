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
    for noun in &lines {
        let is_garbled = noun.contains([':', '{', '*', '_']) || noun.contains("the the ");
        assert!(
            !is_garbled && !noun.starts_with(char::is_uppercase),
            "{noun}"
        );
    }
    for noun in [
        "the number of Tibetan sword units",
        "the British chance of winning",
        "the long range of the Maxim",
        "the chance of air attack in the Yomas",
        "the chance that a man goes down with dysentery",
        "the rule that Sikhs and Gurkhas fire as Indian troops",
        "the choice of whether to march by night",
        "the choice of when the British guns should fall back",
        "the distance that troops can see under the rule “Dawn”",
        "the share of bullet hits that kill",
    ] {
        assert!(lines.contains(noun), "{noun} is not among {lines:#?}");
    }
}
