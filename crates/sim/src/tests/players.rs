//! Positions that are copied and played on, and players who have no written policy.

use super::*;
use crate::{Decision, IllegalOrder, Known, Order, Player, Question, Share, View};
use engine::dice::{Dice, Draw, Stream, Streams};
use engine::testing::{keeps_the_laws, rows};

/// Switches, a random route, a modifier that rests on a counter, and refunds: all that a dawn must remember.
const TANGLED: &str = "policy.route=random; policy.share=bearers; energy.lmg_extra=50; \
    policy.switch.weak={ when = 'mean_energy < 12', route = 'row 3', share = 'gunner' }; \
    policy.when.rest=day == 4; policy.when.break_off=hits_taken > 1; counters.n=0; \
    events.e={ moment = 'after_fight', choice = 'Count it', add.n = 1, lose_days = 1 }; policy.when.e=not won; \
    events.f={ moment = 'at_bank', chance = 30, lose_days = 2 }; \
    modifiers.m={ when = 'n > 0 and d6 > 2', add.combat.lethality = 50, add.river.die = 1 }";

/// Every built-in policy and example, and the [`TANGLED`] rules.
fn games() -> Vec<Sittang> {
    let sittang = printed("");
    let policies = sittang.built_in_policies(0).unwrap();
    let mut scenarios: Vec<_> = policies
        .iter()
        .map(|it| sittang.with_policy(0, it))
        .collect();
    scenarios.extend(EXAMPLES.map(|name| library().scenario(name).unwrap()));
    scenarios.push(printed(TANGLED));
    scenarios.iter().map(built).collect()
}

/// Answers as the function says, and otherwise as the `usual` player does.
struct Except<P, F> {
    usual: P,
    exception: F,
}

impl<P: Player, F: FnMut(&View) -> Option<Order>> Player for Except<P, F> {
    fn order(&mut self, view: &View) -> Order {
        (self.exception)(view).unwrap_or_else(|| self.usual.order(view))
    }
}

fn except(game: &Sittang, exception: impl FnMut(&View) -> Option<Order>) -> impl Player {
    Except {
        usual: game.policy(),
        exception,
    }
}

#[test]
fn a_copy_at_any_dawn_ends_in_the_same_row_with_the_same_dice() {
    for game in games() {
        for (number, expected) in (0..).zip(rows(&game, 3, 25)) {
            let dice = Dice::new(3, number);
            let mut position = game.start();
            while !position.is_over() {
                let row = position.clone().play_out(dice, &mut game.policy());
                assert_eq!(row.unwrap(), expected);
                position.play_day(dice, &mut game.policy()).unwrap();
            }
            position.play_day(dice, &mut game.policy()).unwrap();
            assert_eq!(position.row().unwrap(), expected);
        }
    }
}

#[test]
fn a_copy_played_on_with_other_dice_has_the_same_distribution() {
    const GAMES: u64 = 4000;
    for game in [built(&printed("")), built(&printed(TANGLED))] {
        let layout = game.layout();
        let mut forked = Totals::new(layout);
        let mut changed = 0;
        for (number, unforked) in (0..).zip(rows(&game, 2, GAMES)) {
            let mut position = game.start();
            for _ in 0..number % 12 {
                position
                    .play_day(Dice::new(2, number), &mut game.policy())
                    .unwrap();
            }
            let row = position
                .play_out(Dice::new(3, number), &mut game.policy())
                .unwrap();
            changed += u64::from(row != unforked);
            forked.add(&row, layout.width());
        }
        assert!(changed > GAMES * 3 / 4, "the other dice were not used");
        let whole = totals(&game, 40_000).estimates(layout);
        for ((metric, forked), whole) in layout
            .metrics
            .iter()
            .zip(forked.estimates(layout))
            .zip(whole)
        {
            // This is four standard errors of the difference.
            let room = 2.04 * forked.half_width().hypot(whole.half_width());
            assert!(
                (forked.mean - whole.mean).abs() <= room,
                "{}: {forked:?} and {whole:?}",
                metric.name
            );
        }
    }
}

/// Picks evenly among the legal orders, and notes each question that it is asked.
struct Random {
    dice: Stream,
    asked: Vec<Question>,
}

impl Player for Random {
    fn order(&mut self, view: &View) -> Order {
        if !self.asked.contains(&view.question()) {
            self.asked.push(view.question());
        }
        let legal: Vec<_> = view.legal_orders().collect();
        legal[self.dice.die(legal.len() as u32) as usize - 1]
    }
}

#[test]
fn a_player_who_gives_legal_orders_at_random_keeps_every_law() {
    let mut player = Random {
        dice: Dice::new(9, 0).stream(0, 0),
        asked: Vec::new(),
    };
    // A wanderer seldom gets far on the printed map, so a narrow one takes him over the river.
    let narrow = "map.grid=Y P V C R S\nT V P R R S; policy.route=shortest; rulings.chaungs_need_no_roll=false; hazards.road.armour=50";
    let mut games = games();
    games.push(built(&printed(&format!(
        "{TANGLED}; policy.switch.weak.route=villages; {narrow}"
    ))));
    let mut arrivals = 0;
    for game in games {
        for number in 0..400 {
            let row = game
                .start()
                .play_out(Dice::new(4, number as u64), &mut player)
                .unwrap();
            keeps_the_laws(game.layout(), &row, number);
            arrivals += row[game.layout().metric("arrived").unwrap()];
        }
    }
    assert!(arrivals > 0);
    let others = [Question::Route, Question::Share, Question::Offer(0)];
    for question in Decision::ALL
        .map(Question::Decide)
        .into_iter()
        .chain(others)
    {
        assert!(player.asked.contains(&question), "{question:?}");
    }
}

#[test]
fn hex_by_hex_orders_play_as_the_same_route_does() {
    // Without burning, nothing rests on the reckoning of the way ahead.
    let by_row = |row| {
        built(&printed(&format!(
            "policy.route=row {row}; policy.when.burn=never"
        )))
    };
    let game = by_row(5);
    for (number, expected) in (0..).zip(rows(&by_row(2), 1, 100)) {
        let mut columns = 'A'..='Z';
        let mut player = except(&game, |view| {
            let is_asked = view.question() == Question::Route;
            is_asked
                .then(|| Order::Enter(view.hex(&format!("{}2", columns.next().unwrap())).unwrap()))
        });
        assert_eq!(
            game.start()
                .play_out(Dice::new(1, number), &mut player)
                .unwrap(),
            expected
        );
    }
}

#[test]
fn an_illegal_order_is_refused_and_the_day_is_not_played() {
    let game = built(&printed(""));
    let dice = Dice::new(1, 0);
    let mut position = game.start();
    position.play_day(dice, &mut game.policy()).unwrap();
    type Give = fn(&View) -> Order;
    let cases: [(Question, Give); 6] = [
        (Question::Route, |view| {
            Order::Enter(view.hex("C5").unwrap())
        }),
        (Question::Route, |view| Order::Enter(view.here().unwrap())),
        (Question::Route, |_| Order::Follow(1)),
        (Question::Route, |_| Order::Answer(true)),
        (Question::Decide(Decision::Rest), |_| {
            Order::Share(Share::Even)
        }),
        (Question::Share, |_| Order::Follow(0)),
    ];
    for (question, order) in cases {
        let mut given = None;
        let refusal = position.play_day(
            dice,
            &mut except(&game, |view| {
                assert_eq!(given, None, "the player was asked again");
                given = (view.question() == question).then(|| order(view));
                given
            }),
        );
        assert_eq!(
            refusal,
            Err(IllegalOrder {
                question,
                order: given.unwrap()
            })
        );
        assert_eq!(position.days_played(), 1);
    }
    assert_eq!(
        position.play_out(dice, &mut game.policy()).unwrap(),
        rows(&game, 1, 1)[0]
    );
}

#[test]
fn a_player_knows_what_a_condition_could_ask_and_no_more() {
    let game = built(&quiet("P V S", "counters.n=7"));
    let mut seen = Vec::new();
    let mut player = except(&game, |view| {
        assert_eq!(view.fact(Known::Men), Some(34.0));
        assert_eq!(view.fact(Known::Enemy), None);
        assert_eq!(view.counter("n"), Some(7));
        let ahead = view.ahead().and_then(|hex| view.terrain(hex));
        seen.push((
            view.question(),
            view.here().is_some(),
            ahead.map(str::to_owned),
        ));
        None
    });
    game.start().play_day(Dice::new(1, 0), &mut player).unwrap();
    drop(player);
    let paddy = || Some("paddy".to_owned());
    assert_eq!(
        seen,
        [
            (Question::Decide(Decision::TakeLauncher), false, None),
            (Question::Route, false, None),
            (Question::Decide(Decision::Burn), false, paddy()),
            (Question::Decide(Decision::Night), false, paddy()),
            (Question::Share, true, None),
        ]
    );
}
