//! Positions, their orders and their players.

use super::umpire::Umpire;
use super::{BATTLES, EVENTFUL, EXAMPLES, GURKHAS, MAXIM, RIFLES, SIKHS, SWORDS};
use super::{arranged, built, setup_with};
use crate::geometry::point;
use crate::plan::{PlanPlayer, Setup};
use crate::play::{Event, Next, Observer};
use crate::results::fill;
use crate::{
    Allowed, BySide, Decision, Facing, Illegal, Intent, March, Move, Order, Position, Posture,
    Question, SetUp, SetUpOrder, Side,
};
use engine::dice::{Dice, Draw, Stream, Streams};
use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;

/// Each built-in battle and example, and then one with every kind of house rule.
fn every_battle() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let plain = BATTLES.into_iter().chain(EXAMPLES);
    let plain = plain.map(|name| (name, &[][..]));
    plain.chain([("karo-pass", &EVENTFUL[..])])
}

/// Each kind of move is as likely as another, or the few charges would be lost among the marches.
fn at_random(mut orders: Vec<Order>, whim: &mut Stream) -> Order {
    let kind = |order: &Order| match order {
        Order::Move(Move::March(march)) if matches!(march.facing, Facing::Enemy { .. }) => 1,
        Order::Move(Move::March(_)) => 2,
        Order::Move(Move::Charge { .. }) => 3,
        _ => 0,
    };
    let mut kinds: Vec<_> = orders.iter().map(kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let chosen = kinds[whim.die(kinds.len() as u32) as usize - 1];
    orders.retain(|order| kind(order) == chosen);
    orders[whim.die(orders.len() as u32) as usize - 1]
}

#[test]
fn legal_orders_picked_at_random_pass_the_umpire() {
    let mut faults = BTreeMap::new();
    let mut questions = HashSet::new();
    let mut fought_hand_to_hand = 0;
    let usual = every_battle().map(|(name, settings)| (name, settings, ["historical"; 2], 500));
    let own = super::OWN_BATTLES.map(|name| (name, &[][..], ["attack", "defend"], 100));
    for (name, settings, plans, battles) in usual.chain(own) {
        let setup = setup_with(name, plans, settings);
        for game in 0..battles {
            let whim = &mut Dice::new(22, game).stream(0, 0);
            let mut position = Position::new(&setup, Dice::new(3, game));
            while position.board().turn() == 0 {
                position
                    .apply(at_random(position.legal_orders(), whim))
                    .unwrap();
            }
            let mut umpire = Umpire::new(&setup, BySide::new(|side| &position.board.armies[side]));
            umpire.see(Event::Phase("Move"), &position.board.field);
            let mut position = position.watched_by(&mut umpire as &mut dyn Observer);
            while let Some(decision) = position.decision() {
                questions.insert(discriminant(&decision.question));
                position
                    .apply(at_random(position.legal_orders(), whim))
                    .unwrap();
            }
            fought_hand_to_hand += u32::from(position.board.field.course.first_melee > 0);
            for (fault, seen) in umpire.faults {
                let first = || {
                    (
                        0,
                        format!("battle {game} of {name} {}: {seen}", settings.len()),
                    )
                };
                faults.entry(fault).or_insert_with(first).0 += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    // Cards, moves, the wounded, fire and choices.
    assert_eq!(questions.len(), 5);
    assert!(fought_hand_to_hand > 1500, "{fought_hand_to_hand}");
}

/// Plays a battle between the plans a decision at a time, from setting up, and shows `visit` each.
fn step_through<'s>(
    setup: &'s Setup,
    dice: Dice,
    mut visit: impl FnMut(&Position<'s>, BySide<PlanPlayer<'s>>, Decision),
) -> Position<'s> {
    let mut position = Position::new(setup, dice);
    let mut players = setup.players();
    while let Some(decision) = position.decision() {
        visit(&position, players, decision);
        position.step(&mut players[decision.side]).unwrap();
    }
    position
}

#[test]
fn a_copy_at_any_decision_ends_in_the_same_row_on_the_same_dice() {
    for (name, settings) in every_battle() {
        let setup = setup_with(name, ["historical"; 2], settings);
        let width = built(name, settings).game.layout().width();
        for game in 0..3 {
            let mut expected = vec![0; width];
            super::play_plainly(&setup, 6, game, expected.chunks_exact_mut(width), &mut ());
            let dice = Dice::new(6, game);
            step_through(&setup, dice, |position, mut players, decision| {
                // Going by way of other dice shows that nothing of them is kept.
                let mut copy = position.with_dice(Dice::new(7, game)).with_dice(dice);
                let ending = copy.play_on(&mut players).unwrap();
                let mut row = vec![0; width];
                fill(&mut row, &setup, &copy.board.field, ending);
                assert_eq!(row, expected, "{name}, battle {game}, from {decision:?}");
            });
        }
    }
}

#[test]
fn copies_played_on_with_other_dice_have_the_same_distribution() {
    const GAMES: u64 = 1500;
    let setup = setup_with("karo-pass", ["historical"; 2], &EVENTFUL);
    let results = |position: &Position| {
        let field = &position.board.field;
        let british_win = field.ending.is_some_and(|it| it.winner() == Side::First);
        let [british, tibetan] = Side::BOTH.map(|side| field.tolls[side].lost);
        [british_win.into(), field.turn, british, tibetan].map(f64::from)
    };
    // Each battle is set against its own copy, which is made at its nth decision.
    let mut differences = Vec::new();
    for game in 0..GAMES {
        let mut decisions_to_go = game % 150;
        let mut copied = None;
        let original = step_through(&setup, Dice::new(8, game), |position, mut players, _| {
            if copied.is_none() && decisions_to_go == 0 {
                let mut copy = position.with_dice(Dice::new(9, game));
                copy.play_on(&mut players).unwrap();
                copied = Some(results(&copy));
            }
            decisions_to_go = decisions_to_go.saturating_sub(1);
        });
        let original = results(&original);
        let copied = copied.unwrap_or(original);
        differences.push([0, 1, 2, 3].map(|nth| copied[nth] - original[nth]));
    }
    for nth in 0..4 {
        let sum: f64 = differences.iter().map(|it| it[nth]).sum();
        let squares: f64 = differences.iter().map(|it| it[nth] * it[nth]).sum();
        assert!(
            squares > GAMES as f64 / 10.0,
            "the other dice changed little"
        );
        assert!(
            sum.abs() < 3.5 * squares.sqrt(),
            "result {nth}: {sum}, {squares}"
        );
    }
}

#[test]
fn a_choice_that_has_been_offered_holds_under_other_dice() {
    let settings = [
        "counters.taken=0",
        "events.rare={ moment = 'turn_end', chance = 10, side = 'british', choice = 'Take it', add.taken = 1 }",
    ];
    let setup = setup_with("guru", ["historical"; 2], &settings);
    let mut offers = 0;
    for game in 0..20 {
        step_through(&setup, Dice::new(1, game), |position, _, decision| {
            if let Question::Choice { .. } = decision.question {
                offers += 1;
                for take in [false, true] {
                    let mut copy = position.with_dice(Dice::new(2, offers));
                    copy.apply(Order::Choice { take }).unwrap();
                    assert_eq!(copy.board.field.memory.counters[0], i32::from(take));
                }
            }
        });
    }
    assert!(offers > 10, "{offers}");
}

/// The order is refused for that reason, and changes nothing.
#[track_caller]
fn refuses(position: &Position, order: Order, why: Illegal) {
    let state = |it: &Position| {
        let board = &it.board;
        format!(
            "{:?}",
            (it.decision(), &board.armies, &board.field, it.cards.to_act)
        )
    };
    let mut copy = position.clone();
    assert_eq!(copy.apply(order), Err(why));
    assert_eq!(state(&copy), state(position));
    assert!(!position.legal_orders().contains(&order));
}

#[test]
fn illegal_set_ups_are_refused() {
    let karo = setup_with("karo-pass", ["historical"; 2], &[]);
    let garrison = karo.forces[Side::Second].units.len();
    let mut checked = HashSet::new();
    step_through(&karo, Dice::new(1, 0), |position, _, decision| {
        let Question::SetUp(question) = decision.question else {
            return;
        };
        checked.insert(discriminant(&question));
        let refused = |order, why| refuses(position, Order::SetUp(order), why);
        let facing = position.board.rulebook.briefs[decision.side].home.inward();
        let misplaced = |at| {
            refused(
                SetUpOrder::Place {
                    at,
                    facing,
                    open: false,
                },
                Illegal::Place,
            )
        };
        refuses(position, Order::Card { unit: 0 }, Illegal::NotAsked);
        match (decision.side, question) {
            (_, SetUp::Sangar { .. }) => refused(SetUpOrder::Join { unit: 0 }, Illegal::NotAsked),
            (_, SetUp::Jingal) => {
                let at = point(36.0, 5.0);
                refused(SetUpOrder::Emplace { at }, Illegal::Place);
                refused(SetUpOrder::Join { unit: garrison }, Illegal::Host);
            }
            (_, SetUp::Commander | SetUp::Lama) => {
                refused(SetUpOrder::Join { unit: 99 }, Illegal::Host)
            }
            (Side::First, SetUp::Place { .. }) => misplaced(point(36.0, 40.0)),
            (Side::Second, SetUp::Place { .. }) => {
                // Outside the zone, astride the wall, over the edge, nowhere, and on the west sangar.
                misplaced(point(36.0, 30.0));
                misplaced(point(36.0, 12.0));
                misplaced(point(0.0, 5.0));
                misplaced(point(f32::NAN, 5.0));
                misplaced(point(9.5, 15.0));
            }
        }
    });
    assert_eq!(checked.len(), 5);
}

#[test]
fn a_unit_bears_one_jingal_and_none_may_be_left_over() {
    let few = ["forces.tibetan={ rifles = 0, muskets = 0, swords = 2 }"];
    let karo = setup_with("karo-pass", ["historical"; 2], &few);
    let mut position = Position::new(&karo, Dice::new(1, 0));
    let garrison = |jingal| Order::SetUp(SetUpOrder::Garrison { jingal });
    let join = |unit| Order::SetUp(SetUpOrder::Join { unit });
    position.apply(garrison(false)).unwrap();
    refuses(&position, garrison(false), Illegal::JingalLeftOver);
    position.apply(garrison(true)).unwrap();
    position.apply(join(0)).unwrap();
    refuses(&position, join(0), Illegal::Host);
    assert_eq!(position.legal_orders(), [join(1)]);
}

/// Guru, with the rifles lining the wall, swords before it, and the Gurkhas behind the Sikhs.
fn before_the_wall(guru: &Setup) -> Position<'_> {
    let places = [
        (GURKHAS, 36.0, 36.0),
        (SIKHS, 36.0, 30.0),
        (MAXIM, 60.0, 40.0),
        (RIFLES, 36.0, 11.0),
        (SWORDS, 50.0, 20.0),
    ];
    arranged(guru, 0, &places)
}

fn asked<'s>(position: &Position<'s>, unit: usize, question: Question) -> Position<'s> {
    let side = position.board.profile(unit).side;
    let mut asked = position.clone();
    asked.next = Next::Decide(Decision { side, question });
    asked
}

#[test]
fn illegal_moves_are_refused() {
    let guru = setup_with("guru", ["historical"; 2], &[]);
    let mut position = before_the_wall(&guru);
    position.board.field.pinned.set(GURKHAS, true);
    let refused = |unit, allowed, order, why| {
        let position = asked(&position, unit, Question::Move { unit, allowed });
        refuses(&position, Order::Move(order), why);
    };
    let posture = Posture::default();
    let hold = |posture, facing| Move::Hold { posture, facing };
    let charge = |target| Move::Charge {
        target,
        open: false,
        facing: Facing::Ahead,
    };
    let march = |goal, facing| {
        Move::March(March {
            goal,
            posture,
            facing,
            hurry: false,
            intent: Intent::Advance,
        })
    };
    let north = point(0.0, -1.0);
    let east = point(1.0, 0.0);
    let post = point(36.0, 20.0);
    let open = Posture {
        open: true,
        ..posture
    };
    let watch_a_friend = Facing::Enemy { enemy: MAXIM, post };
    let any = Allowed::Anything;

    refused(SIKHS, any, Move::MarchOn { posture }, Illegal::Move);
    refused(SIKHS, Allowed::NoCharge, charge(SWORDS), Illegal::Move);
    refused(
        SIKHS,
        Allowed::NoMarch,
        march(post, Facing::Ahead),
        Illegal::Move,
    );
    refused(SIKHS, any, charge(GURKHAS), Illegal::Target);
    refused(SIKHS, any, charge(1000), Illegal::Target);
    refused(MAXIM, any, charge(SWORDS), Illegal::Target);
    refused(SIKHS, any, march(post, watch_a_friend), Illegal::Target);
    refused(
        SIKHS,
        any,
        march(point(f32::NAN, 0.0), Facing::Ahead),
        Illegal::Direction,
    );
    refused(
        SIKHS,
        any,
        march(post, Facing::Along(post)),
        Illegal::Direction,
    );
    refused(
        SIKHS,
        any,
        hold(posture, point(0.0, 0.0)),
        Illegal::Direction,
    );
    refused(MAXIM, any, hold(open, north), Illegal::Posture);
    refused(
        GURKHAS,
        Allowed::NoMarch,
        hold(posture, north),
        Illegal::Posture,
    );
    refused(RIFLES, any, hold(posture, east), Illegal::LeavesWall);
}

#[test]
fn illegal_cards_and_shots_are_refused() {
    let guru = setup_with("guru", ["historical"; 2], &[]);
    let mut position = before_the_wall(&guru);
    let among = position.board.units(Side::First);
    let phase = crate::Phase::Move;
    let card = asked(&position, SIKHS, Question::Card { phase, among });
    refuses(&card, Order::Card { unit: RIFLES }, Illegal::Unit);
    refuses(&card, Order::Card { unit: 64 }, Illegal::Unit);
    refuses(&card, Order::Wounded { leave: true }, Illegal::NotAsked);

    let fire = |target| Order::Fire { target };
    let sikhs = asked(&position, SIKHS, Question::Fire { unit: SIKHS });
    assert_eq!(
        sikhs.legal_orders(),
        [Some(RIFLES), Some(SWORDS), None].map(fire)
    );
    refuses(&sikhs, fire(Some(GURKHAS)), Illegal::Target);
    refuses(&sikhs, fire(Some(64)), Illegal::Target);
    let masked = asked(&position, GURKHAS, Question::Fire { unit: GURKHAS });
    refuses(&masked, fire(Some(RIFLES)), Illegal::Target);

    let field = &mut position.board.field;
    field.units[SWORDS].target = SIKHS as u8;
    field.charging.set(SWORDS, true);
    field.charged.set(SIKHS, true);
    let charged = asked(&position, SIKHS, Question::Fire { unit: SIKHS });
    refuses(&charged, fire(None), Illegal::HoldsFire);
    refuses(&charged, fire(Some(RIFLES)), Illegal::Target);

    let over = step_through(&guru, Dice::new(1, 0), |_, _, _| {});
    refuses(&over, fire(None), Illegal::NotAsked);
}
