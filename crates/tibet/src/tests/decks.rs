//! The author's decks and secrets in a battle.

use super::*;
use crate::play::Order;
use engine::testing::{conforms, rows};

const TRAITOR: &str = "counters.traitor={ start = 0, secret = true }";

#[test]
fn a_deck_is_drawn_counted_and_given_columns() {
    let settings = [
        "victory.turns=3",
        "counters.tally={ printed = false }",
        "counters.left=0",
        "events.fate={ moment = 'turn_start', cards = { calm = { copies = 7 }, omen = { copies = 3, add.tally = 1 } } }",
        "events.count={ moment = 'turn_end', set.left = 'fate_omen_left + 10 * tally' }",
    ];
    let game = built("guru", &settings).game;
    let layout = game.layout();
    assert!(layout.metric("tally").is_err());
    let omens = layout.metrics.len() + 1;
    assert_eq!(layout.details[1].name, "fate_omen_drawn");
    let rows = rows(&*game, 1, 3000);
    for row in &rows {
        assert_eq!(row[layout.metric("left").unwrap()], 3 + 9 * row[omens]);
    }
    // No omen in three draws is 7/10 × 6/9 × 5/8, and four standard errors are 0.034.
    let calm = rows.iter().filter(|row| row[omens] == 0).count() as f64 / 3000.0;
    assert!((calm - 7.0 / 24.0).abs() < 0.034, "{calm}");
    conforms(&*game, 20);
}

#[test]
fn no_plan_may_name_a_secret() {
    let offer = "events.e={ moment = 'start', choice = 'Go', side = 'british', add.traitor = 1 }";
    for order in ["british.when.e", "british.orders.sikhs.hold_fire"] {
        let settings = [TRAITOR, offer, &format!("{order}=traitor == 1")];
        let problem = read("guru", ["historical"; 2], &settings).err().unwrap();
        assert!(problem.to_string().contains("is a secret"), "{problem}");
    }
}

#[test]
fn a_copy_with_other_dice_guesses_at_a_secret_from_the_offer_made() {
    let settings = [
        TRAITOR,
        "counters.taken=0",
        "events.deal={ moment = 'start', chance = 50, set.traitor = 1 }",
        "events.parley={ moment = 'start', chance = '20 + 40 * traitor', choice = 'Parley', side = 'british', set.taken = 1 }",
        "modifiers.treachery={ when = 'traitor == 1', set.events.deal.chance = 51 }",
    ];
    let setup = setup_with("guru", ["historical"; 2], &settings);
    let at_the_offer = |game| {
        let mut position = Position::new(&setup, Dice::new(1, game));
        let mut players = setup.players();
        while let Some(decision) = position.decision() {
            if let Question::Choice { .. } = decision.question {
                return Some(position);
            }
            position.step(&mut players[decision.side]).unwrap();
        }
        None
    };
    for truth in [0, 1] {
        let mut offers = (0..).filter_map(at_the_offer);
        let position = offers
            .find(|it| it.board.field.memory.counter(0) == truth)
            .unwrap();
        let mut traitors = 0;
        for guess in 0..2000 {
            let mut copy = position.with_dice(Dice::new(2, guess));
            let memory = &copy.board.field.memory;
            assert_eq!(i32::from(memory.modifiers), memory.counter(0));
            traitors += memory.counter(0);
            copy.apply(Order::Choice { take: true }).unwrap();
            assert_eq!(copy.board.field.memory.counter(1), 1);
        }
        // The offer is three times as likely from a traitor, and four standard errors are 78.
        assert!((traitors - 1500).abs() < 78, "{traitors}");
    }
}
