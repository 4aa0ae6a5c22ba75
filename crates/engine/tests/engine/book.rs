//! A game's text of its rules, filled in.

use crate::names::open;
use engine::book::{Contents, Passage, Writer};

/// Each heading and rule of `template` under the author's `edits`, with what is changed between stars.
fn lines(edits: &str, template: &str) -> Vec<String> {
    let text = format!("extends = 'duel'\n{edits}");
    let built = open(&[("my.toml", &text)], "my", None).unwrap();
    let mut lines = Vec::new();
    let contents = Contents {
        template,
        elsewhere: &["arms.", "score"],
        ..Contents::default()
    };
    for section in Writer::new(&built.params).sections(&contents, |_| None) {
        lines.push(section.heading);
        for passage in section.passages {
            let Passage::Rule(words) = passage else {
                continue;
            };
            let marked = words.into_iter().map(|words| match words.changed {
                true => format!("*{}*", words.text),
                false => words.text,
            });
            lines.push(marked.collect());
        }
    }
    lines
}

#[test]
fn a_value_and_the_words_that_it_chooses_are_marked_when_changed() {
    let template = "# Shots\n{{ hit | if_on('Hit on ' ~ (hit | d100), 'Nobody hits') }}.\n\
        {% if knobs %}There are knobs.{% endif %}";
    assert_eq!(lines("", template), ["Shots", "Hit on 01–30."]);
    assert_eq!(lines("hit = 40", template), ["Shots", "Hit on *01–40*."]);
    assert_eq!(lines("hit = 0", template), ["Shots", "*Nobody hits*."]);
}

#[test]
fn a_key_that_the_text_passes_over_is_listed_at_the_end() {
    assert_eq!(
        lines("", "# Shots\nFire."),
        ["Shots", "Fire.", "Further rules"]
    );
}

#[test]
fn an_authors_words_are_never_a_template() {
    let typed = "{{ 7 * 7 }} {% if\n# Heading";
    let edits = format!("arms.sabre.motto = '''{typed}'''");
    let found = lines(&edits, "# Arms\n{{ hit }}: {{ arms.sabre.motto }}");
    assert_eq!(found, ["Arms".to_owned(), format!("30%: *{typed}*")]);
}
