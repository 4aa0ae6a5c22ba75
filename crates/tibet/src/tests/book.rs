//! The rules in print, and the table as it is drawn.

use super::*;
use engine::book::Passage;
use engine::figure::{Plot, Shape, Tone};

#[test]
fn each_battle_is_told_whole_and_only_its_edits_are_marked() {
    for (scenario, settings, marked) in [
        ("guru", &[][..], ""),
        ("karo-pass", &["victory.turns=16"], "1616"),
        ("karo-dusk", &[], "The light fails. "),
        ("chamdo", &[], "16"),
        (
            "guru",
            &["rulings.muskets=reload"],
            "A musket unit fires every other turn.",
        ),
    ] {
        let Built { game, params, .. } = built(scenario, settings);
        let sections = game.book(&params).unwrap().sections;
        assert_eq!(sections[sections.len() - 1].heading, "Victory");
        let rules = sections.iter().flat_map(|section| &section.passages);
        let words = rules.flat_map(|it| {
            if let Passage::Rule(words) = it {
                &words[..]
            } else {
                &[]
            }
        });
        assert!(
            words
                .clone()
                .all(|words| !words.text.contains(['{', '}', '[', ']', '|']))
        );
        assert_eq!(
            words
                .filter(|it| it.changed)
                .map(|it| &*it.text)
                .collect::<String>(),
            marked
        );
    }
}

#[test]
fn the_order_of_battle_holds_every_figure() {
    let Built { game, params, .. } = built("karo-pass", &[]);
    let table = game
        .printed(&params)
        .into_iter()
        .find(|table| table.name == "order-of-battle")
        .unwrap();
    let figures = |side: &str| -> u32 {
        table
            .rows
            .iter()
            .filter(|row| row[0].show() == side)
            .map(|row| row[2].show().parse::<u32>().unwrap())
            .sum()
    };
    // Platoons, the Maxim and two officers; then units, jingals, sangar men and the leader.
    assert_eq!(
        [figures("British"), figures("Tibetan")],
        [3 * 20 + 4 + 2, 7 * 20 + 3 * 3 + 2 * 5 + 1]
    );
}

#[test]
fn an_arrow_follows_a_unit_s_orders_and_no_unit_hides_a_wall() {
    let orders = ["via.x=40", "via.y=30", "post.x=56", "post.y=8"]
        .map(|it| format!("british.orders.sikhs.{it}"));
    let built = built("guru", &orders.each_ref().map(String::as_str));
    let figure = built
        .game
        .describe(&totals(&built, 1), &[])
        .extras
        .remove(0);
    let Plot::Drawing(plans) = figure.plot else {
        panic!("not a drawing")
    };
    let follows = |shape: &Shape| matches!(shape, Shape::Arrow { points, .. } if points[1..] == [(40.0, 30.0), (56.0, 8.0)]);
    assert!(plans.shapes.iter().any(follows));
    let wall = plans.shapes.iter().position(|it| {
        matches!(
            it,
            Shape::Line {
                tone: Tone::Wall(_),
                ..
            }
        )
    });
    assert!(
        wall > plans
            .shapes
            .iter()
            .rposition(|it| matches!(it, Shape::Area { .. }))
    );
}
