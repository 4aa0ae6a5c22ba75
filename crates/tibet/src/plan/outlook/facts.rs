//! What a plan's conditions can see: each fact's name and range, its words in advice, and how it is worked out.

use super::Outlook;
use crate::play::situation::of_a_line;
use crate::rules::InForce;
use crate::rules::ground::Going;
use crate::rules::reading::LARGEST;
use crate::rules::situation::FAR;
use engine::expr::Fact;
use fearless_simd::Simd;

/// How a fact is put in a piece of advice.
enum Phrase {
    Number(&'static str),
    Truth { yes: &'static str, no: &'static str },
}

/// Each `value` is worked out from `$unit`, the [`Outlook`] of the unit that is deciding.
macro_rules! facts {
    ($unit:ident; $($name:ident { fact: $fact:expr, phrase: $phrase:expr, value: $value:expr, })*) => {
        engine::kinds! { pub(crate) enum Seen { $($name),* } }

        pub(crate) const FACTS: &[Fact] = &[$($fact),*];
        const PHRASES: &[Phrase] = &[$($phrase),*];

        impl Seen {
            #[inline(always)]
            pub(super) fn work_out<S: Simd>(self, $unit: &Outlook<S>) -> f32 {
                match self { $(Self::$name => $value.into()),* }
            }
        }
    };
}

facts! {
    unit;
    Turn {
        fact: Fact::whole("turn", 1, 60, "this turn's number"),
        phrase: Phrase::Number("the turn"),
        value: unit.field().turn as f32,
    }
    TurnsLeft {
        fact: Fact::whole("turns_left", 0, 59, "turns after this one"),
        phrase: Phrase::Number("the number of turns left"),
        value: (unit.board.rulebook.rules.turns - unit.field().turn) as f32,
    }
    Range {
        fact: Fact::decimal("range", 0.0, FAR as f64, "inches to the nearest steady enemy"),
        phrase: Phrase::Number("the range in inches"),
        value: unit.range,
    }
    SwordsRange {
        fact: Fact::decimal("swords_range", 0.0, FAR as f64, "inches to the nearest swords or horse fit to charge it"),
        phrase: Phrase::Number("the range in inches to enemy swords"),
        value: unit.swords_range(),
    }
    WeaponRange {
        fact: Fact::decimal("weapon_range", 0.0, LARGEST, "how far this unit can shoot"),
        phrase: Phrase::Number("the weapon's range"),
        value: unit.profile.range,
    }
    CanFire {
        fact: Fact::truth("can_fire", "some steady enemy is in range and in clear sight"),
        phrase: Phrase::Truth { yes: "there is a shot", no: "there is no shot" },
        value: unit.board.has_shot(unit.id),
    }
    Arrived {
        fact: Fact::truth("arrived", "the unit has reached its post"),
        phrase: Phrase::Truth { yes: "at the post", no: "not yet at the post" },
        value: unit.has_arrived,
    }
    Moving {
        fact: Fact::truth("moving", "it is about to move"),
        phrase: Phrase::Truth { yes: "moving", no: "not moving" },
        value: unit.is_moving(),
    }
    Charging {
        fact: Fact::truth("charging", "it is about to charge"),
        phrase: Phrase::Truth { yes: "charging", no: "not charging" },
        value: unit.is_charging(),
    }
    InCover {
        fact: Fact::truth("in_cover", "it is a class IV target to that enemy"),
        phrase: Phrase::Truth { yes: "in cover", no: "not in cover" },
        value: unit.foe.is_some_and(|foe| unit.board.is_covered(foe, unit.id)),
    }
    InRough {
        fact: Fact::truth("in_rough", "it is in rough ground"),
        phrase: Phrase::Truth { yes: "in rough ground", no: "not in rough ground" },
        value: unit.field().units[unit.id].going.is(Going::ROUGH),
    }
    UnderFire {
        fact: Fact::truth("under_fire", "it was shot at in this turn or the last"),
        phrase: Phrase::Truth { yes: "under fire", no: "not under fire" },
        value: (unit.field().shot_at | unit.field().shot_at_before).has(unit.id),
    }
    InOpenOrder {
        fact: Fact::truth("in_open_order", "it is in open order now"),
        phrase: Phrase::Truth { yes: "already in open order", no: "in close order" },
        value: unit.field().open.has(unit.id),
    }
    Led {
        fact: Fact::truth("led", "it has a leader"),
        phrase: Phrase::Truth { yes: "led", no: "leaderless" },
        value: unit.board.led(unit.id),
    }
    Figures {
        fact: Fact::whole("figures", 1, 200, "its figures"),
        phrase: Phrase::Number("the number of figures"),
        value: unit.board.figures(unit.id) as f32,
    }
    Strength {
        fact: Fact::percent("strength", "its figures, as a percentage of those it began with"),
        phrase: Phrase::Number("the unit's strength in per cent"),
        value: unit.field().units[unit.id].strength(),
    }
    Wounded {
        fact: Fact::whole("wounded", 0, 200, "the wounded in its care"),
        phrase: Phrase::Number("the number of wounded"),
        value: unit.field().units[unit.id].wounded,
    }
    Odds {
        fact: Fact::ratio("odds", 2000.0, "its figures and those of friends as near, for each of that enemy's"),
        phrase: Phrase::Number("the ratio of friends to enemies"),
        value: unit.foe.map_or(0.0, |foe| unit.odds(foe)),
    }
    EnemyStrength {
        fact: Fact::percent("enemy_strength", "that enemy's strength, as a percentage"),
        phrase: Phrase::Number("the enemy's strength in per cent"),
        value: unit.foe.map_or(0.0, |foe| unit.field().units[foe].strength()),
    }
    EnemyInCover {
        fact: Fact::truth("enemy_in_cover", "that enemy is a class IV target"),
        phrase: Phrase::Truth { yes: "the enemy is in cover", no: "the enemy is not in cover" },
        value: unit.foe.is_some_and(|foe| unit.board.is_covered(unit.id, foe)),
    }
    EnemyFlank {
        fact: Fact::truth("enemy_flank", "a charge would take that enemy in flank or rear"),
        phrase: Phrase::Truth { yes: "the enemy's flank is open", no: "the enemy faces you" },
        value: unit.foe.is_some_and(|foe| unit.board.outflanks(unit.id, foe)),
    }
    EnemyGun {
        fact: Fact::truth("enemy_gun", "that enemy is a gun and its crew"),
        phrase: Phrase::Truth { yes: "the nearest enemy is a gun", no: "the nearest enemy is not a gun" },
        value: unit.foe.is_some_and(|foe| unit.board.profile(foe).is_gun()),
    }
    EnemyCharged {
        fact: Fact::truth("enemy_charged", "a friend has charged that enemy this turn"),
        phrase: Phrase::Truth { yes: "a friend has charged that enemy", no: "no friend has charged that enemy" },
        value: unit.foe.is_some_and(|foe| unit.field().charged.has(foe)),
    }
    EnemyToLine {
        fact: Fact::decimal("enemy_to_line", -LARGEST, FAR as f64, "inches that enemy is short of the line"),
        phrase: Phrase::Number("the enemy's distance in inches from the line"),
        value: unit.foe.zip(unit.board.rulebook.briefs.line()).map_or(FAR, |(foe, line)| line.ahead_of(unit.board.at(foe))),
    }
    Losses {
        fact: Fact::percent("losses", "the percentage of its side lost or fled"),
        phrase: Phrase::Number("the percentage of the army lost"),
        value: unit.field().tolls[unit.profile.side].gone(),
    }
    EnemyLosses {
        fact: Fact::percent("enemy_losses", "the percentage of the other side lost or fled"),
        phrase: Phrase::Number("the percentage of the enemy's army lost"),
        value: unit.field().tolls[unit.profile.side.enemy()].gone(),
    }
    Crossed {
        fact: Fact::truth("crossed", "a unit that counts has passed its side's line"),
        phrase: Phrase::Truth { yes: "the line has been passed", no: "the line has not been passed" },
        value: unit.field().is_line_passed(),
    }
    GoalRange {
        fact: Fact::decimal("goal_range", 0.0, FAR as f64, "inches to its side's goal by the shortest way; 0 once it is there"),
        phrase: Phrase::Number("the distance in inches to the goal"),
        value: unit.goal_range(),
    }
    SpareTurns {
        fact: Fact::decimal("spare_turns", -FAR as f64, 60.0, "turns left beyond those that it needs to reach the goal"),
        phrase: Phrase::Number("the number of turns to spare"),
        value: unit.spare_turns(),
    }
    WayOpen {
        fact: Fact::truth("way_open", "there is a way to its side's goal or, with no goal, to that enemy"),
        phrase: Phrase::Truth { yes: "the way is open", no: "there is no way through" },
        value: unit.is_way_open(),
    }
    EnemyBarred {
        fact: Fact::truth("enemy_barred", "something that it cannot cross lies between it and that enemy"),
        phrase: Phrase::Truth { yes: "the enemy cannot be got at", no: "the enemy can be got at" },
        value: unit.foe.is_some_and(|foe| unit.board.is_barred(unit.id, unit.board.at(unit.id), unit.board.at(foe))),
    }
    EnemyGoalRange {
        fact: Fact::decimal("enemy_goal_range", 0.0, FAR as f64, "inches that enemy is from his own goal"),
        phrase: Phrase::Number("the enemy's distance in inches from his goal"),
        value: unit.foe.and_then(|foe| unit.board.goal_range(foe)).unwrap_or(FAR),
    }
}

/// The facts of one battle, and after them what can happen to its ground.
pub(crate) fn facts(rules: &InForce) -> Vec<Fact> {
    let turns = rules.rules.turns;
    let fit = |(fact, seen): (&Fact, Seen)| match seen {
        Seen::Turn => fact.clone().within(1, turns),
        Seen::TurnsLeft => fact.clone().within(0, turns - 1),
        Seen::EnemyToLine => of_a_line(fact.clone(), rules),
        _ => fact.clone(),
    };
    let news = rules.ground.terrain.news.iter().map(|news| news.fact());
    FACTS.iter().zip(Seen::ALL).map(fit).chain(news).collect()
}

/// The fact called `name` in words: a number as a noun, and a truth as a clause that `holds` or does not.
pub(crate) fn phrase(name: &str, holds: bool) -> Option<String> {
    let nth = FACTS.iter().position(|fact| fact.name == name)?;
    let words = match PHRASES[nth] {
        Phrase::Number(noun) => noun,
        Phrase::Truth { yes, .. } if holds => yes,
        Phrase::Truth { no, .. } => no,
    };
    Some(words.to_owned())
}
