//! The words for each thing that can happen.

use super::roster::Roster;
use super::{amount, counted, whereabouts};
use crate::men::Men;
use crate::play::note::{Attack, Check, Die, Enemy, Foe, Hurt, Note, Outcome, Posture, Table};
use crate::play::platoon::{Fate, Loads, Platoon};
use crate::policy::Plan;
use crate::rules::characters::Character;
use crate::rules::combat::Bands;
use crate::rules::decisions::{Decision, Share};
use crate::rules::shooting::Shooting;
use crate::rules::terrain::{Hazard, Row};
use crate::rules::{Rules, Setup, label};
use engine::dice::{Chance, d100};
use engine::house::points;
use engine::words::listed;

/// A line of the replay. Details of an attack are indented under it.
pub(super) fn line(setup: &Setup, plan: &Plan, note: Note, platoon: &Platoon) -> Option<String> {
    let pool = amount(platoon.pool);
    let (rules, _) = setup.under(platoon.memory.modifiers.into());
    let roster = Roster { setup, platoon };
    let named = |men| roster.named(men);
    Some(match note {
        Note::Morning | Note::Met { .. } | Note::Crossed { .. } => return None,
        Note::Lost { men, .. }
        | Note::Collapsed(men)
        | Note::Recovered(men)
        | Note::Shared { men, .. }
            if !men.any() =>
        {
            return None;
        }
        Note::Decided(decision, yes) => decided(decision, yes)?.to_owned(),
        Note::Rerouted(route) => {
            let mut switches = plan.policy.route_switches.iter();
            match switches.find(|switch| switch.to == route) {
                Some(switch) => format!("The player changes route ({}).", switch.name),
                None => "The player goes back to the usual route.".to_owned(),
            }
        }
        Note::Burned => {
            format!(
                "The officer burns down to {}; the pool holds {pool}.",
                amount(platoon.officer_energy)
            )
        }
        Note::Ordered { halted } => ordered(setup, platoon, halted),
        Note::Loaded { loads, carried } => loaded(loads, carried, roster)?,
        Note::WeaponLost { lmg } => {
            format!("The {} is lost.", if lmg { "LMG" } else { "launcher" })
        }
        Note::Paid(cost) => format!(
            "Each walker pays {}{}.",
            amount(cost),
            extras(rules, platoon)
        ),
        Note::Hazards {
            row,
            chances,
            draws,
            grounded,
            risen,
        } => hazards(&rules.ground.rows[row], chances, draws, grounded, risen)?,
        Note::Check {
            check,
            chance,
            draw,
        } => checked(check, chance, draw),
        Note::Die {
            die,
            man,
            rolled,
            needs,
            happened,
        } => rolled_d6(die, &named(man), rolled, needs, happened),
        Note::Table { table, bands, draw } => looked_up(table, bands, draw),
        Note::HeldVillage => "  We held the village yesterday, so we lie in wait.".to_owned(),
        Note::Fire {
            attack,
            men,
            chance,
            hits,
        } => fire(attack, men, chance, hits),
        Note::Enemy(enemy) => met(enemy),
        Note::Fight {
            posture,
            we_break,
            they_break,
        } => {
            let how = match posture {
                Posture::Ambushing => "we ambush them",
                Posture::Noticed => "we fire from cover",
                Posture::Meeting => "we meet head on",
                Posture::Ambushed => "they ambush us",
            };
            let free = if matches!(posture, Posture::Ambushing | Posture::Ambushed) {
                ", with a free round"
            } else {
                ""
            };
            format!(
                "  Firefight: {how}{free}. We break at {}, they at {they_break}.",
                counted(we_break, "hit", "hits")
            )
        }
        Note::Volley {
            round,
            ours,
            shots,
            shooting,
            chance,
            hits,
        } => {
            let round = if round == 0 {
                "Parting round".to_owned()
            } else {
                format!("Round {round}")
            };
            let odds = match shooting {
                Shooting::EachShot => format!(" at {}", percent(chance)),
                Shooting::ByFives => {
                    let needed = (chance * 20.0).round();
                    format!(
                        ", on {} d20 needing {needed} or less",
                        shooting.rolls(shots)
                    )
                }
            };
            let shots = counted(shots, "shot", "shots");
            let hits = counted(hits, "hit", "hits");
            format!(
                "  {round}: {} fire {shots}{odds}: {hits}.",
                if ours { "we" } else { "they" }
            )
        }
        Note::FightOver(outcome) => format!("  {}.", ended(outcome)),
        Note::Hit {
            man,
            bands,
            draw,
            hurt,
        } => hit(&named(man), bands, draw, hurt),
        Note::Lost { men, fate, .. } => {
            let words = match fate {
                // The roll that killed a man has told of it.
                Fate::Arrived | Fate::Killed | Fate::Suicide => return None,
                Fate::Drowned => "Drowned",
                Fate::LeftWounded => "Left wounded",
                Fate::Starved => "Left collapsed",
                Fate::Stranded => "Stranded",
            };
            format!("{words}: {}.", named(men))
        }
        Note::Cast => {
            let cast = |(number, character): (usize, &Character)| {
                format!(
                    "{} is man {}",
                    character.title,
                    platoon.character(number).number()
                )
            };
            let cast: Vec<_> = rules.characters.iter().enumerate().map(cast).collect();
            format!("By lot, {}.", listed(&cast))
        }
        Note::Rejoined { man, .. } => format!("    {} rejoins.", label(&named(man))),
        Note::Yielded { man, gift } => {
            format!(
                "    {} gives the pool {}, and it now holds {pool}.",
                label(&named(man)),
                amount(gift)
            )
        }
        Note::Shared { share, men, each } => {
            let why = if matches!(share, Share::Bearers | Share::Gunner) {
                "refunds"
            } else {
                "gives"
            };
            let whom = if share == Share::Even {
                counted(men.count(), "man", "men")
            } else {
                named(men)
            };
            let each = amount(each) + if men.count() > 1 { " each" } else { "" };
            format!("The pool {why} {each} to {whom}, and holds {pool}.")
        }
        Note::Wading(swimmers) => format!(
            "Into the water: {} must swim, and a score of {} is safe.",
            swimmers.count(),
            rules.river.die
        ),
        Note::Swam { man, score, rolled } => {
            let fate = if rolled as i32 * crate::energy::POINT > score {
                "drowns"
            } else {
                "gets across"
            };
            format!(
                "  {}, score {}, rolls {rolled}: {fate}.",
                label(&named(man)),
                amount(score)
            )
        }
        Note::Ate => format!("A ration is eaten, leaving {}.", platoon.rations),
        Note::Collapsed(men) => format!("Collapsed: {}.", named(men)),
        Note::Recovered(men) => format!("On their feet again: {}.", named(men)),
        Note::House(happening) => happening.line(|men| named(Men(men)))?,
        Note::Nightfall => nightfall(platoon),
        Note::End { face, win, thrown } => {
            let end = format!(
                "The game ends with face {}: {}.",
                points(face),
                if win { "a win" } else { "a loss" }
            );
            [setup.scoring.lines(thrown), vec![end]].concat().join(" ")
        }
    })
}

fn decided(decision: Decision, yes: bool) -> Option<&'static str> {
    let record = decision.record();
    if yes { record.told_yes } else { record.told_no }
}

fn ordered(setup: &Setup, platoon: &Platoon, halted: bool) -> String {
    let place = whereabouts(setup, platoon);
    match (platoon.marching, platoon.at_night) {
        (true, true) => format!("Orders: march by night to {place}."),
        (true, false) if platoon.far_bank_marches > 0 => format!("Orders: march along {place}."),
        (true, false) => format!("Orders: march by day to {place}."),
        (false, _) if halted => format!("The day is lost at {place}."),
        (false, _) => format!("Orders: rest at {place}."),
    }
}

fn loaded(loads: Loads, carried: Men, roster: Roster) -> Option<String> {
    let stretchers = format!("carrying {}", roster.named(carried));
    let parts = [
        (loads.gunner, "the LMG"),
        (loads.grenadier, "the launcher"),
        (loads.bearers, &stretchers),
    ];
    let parts: Vec<_> = parts
        .iter()
        .filter(|(men, _)| men.any())
        .map(|(men, load)| format!("{}, {load}", roster.named(*men)))
        .collect();
    (!parts.is_empty()).then(|| format!("Loads: {}.", parts.join("; ")))
}

fn extras(rules: &Rules, platoon: &Platoon) -> String {
    let march = rules
        .ground
        .terrain(platoon.here.terrain)
        .march(platoon.at_night);
    let extras = [
        (
            platoon.present != platoon.walkers(),
            "a bearer",
            march.bearer_extra,
        ),
        (platoon.has_lmg, "the gunner", march.lmg_extra),
        (platoon.has_launcher, "the grenadier", march.launcher_extra),
    ];
    let paid = extras.iter().filter(|(pays, _, extra)| *pays && *extra > 0);
    paid.map(|(_, who, extra)| format!(", {who} {}", amount(march.cost + extra)))
        .collect()
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

/// Until the dangers have `risen`, a cell that is written in dice is rolled on them.
fn hazards(
    row: &Row,
    chances: &[Chance; 5],
    draws: [u32; 5],
    grounded: bool,
    risen: bool,
) -> Option<String> {
    let roll = |hazard: Hazard| {
        let chance = chances[hazard as usize];
        let draw = draws[hazard as usize];
        let outcome = if chance.covers(draw) { "yes" } else { "no" };
        let pips = row.pips[hazard as usize].as_ref().filter(|_| !risen);
        let roll = pips.map_or_else(|| chance.against(draw), |pips| pips.rolled(draw));
        (chance != Chance::NEVER).then(|| format!("{} {roll}, {outcome}", hazard.key()))
    };
    let rolls: Vec<_> = Hazard::ALL
        .into_iter()
        .filter(|&hazard| hazard != Hazard::Air || !grounded)
        .filter_map(roll)
        .collect();
    (!rolls.is_empty()).then(|| format!("{}: {}.", row.label, rolls.join("; ")))
}

fn checked(check: Check, chance: Chance, draw: u32) -> String {
    let [what, no, yes] = match check {
        Check::Forage => ["Search for food", "nothing", "a ration"],
        Check::Unseen => ["  Hide from the aircraft", "seen", "unseen"],
        Check::Talk => ["  Talk", "they fight", "free passage"],
        Check::Barter => ["  Barter", "nothing", "a ration"],
        Check::Noticed => ["  Do they notice us", "no", "yes"],
        Check::Plunder => ["  Their food", "nothing", "a ration"],
        Check::CallsArtillery => ["  Do they call artillery", "no", "yes"],
        Check::CallsAir => ["  Do they call aircraft", "no", "yes"],
        Check::ArmourSees => ["  Does it see us", "no", "yes"],
        Check::KnockOut => ["  The grenade", "it fails", "knocked out, a deed"],
        Check::OfficerDies => ["  Does the officer die", "no", "yes"],
    };
    format!(
        "{what}: {}, {}.",
        chance.against(draw),
        if chance.covers(draw) { yes } else { no }
    )
}

fn rolled_d6(die: Die, man: &str, rolled: u32, needs: u32, happened: bool) -> String {
    let [what, no, yes] = match die {
        Die::Village => ["Village", "empty", "occupied"],
        Die::Lorries => [
            "  Moves until the lorries come",
            "no time to hide",
            "time to set an ambush",
        ],
        Die::Suicide => ["Suicide", "he holds on", "he kills himself"],
        Die::Stagger => [
            "The officer is spent",
            "he must be carried",
            "he staggers on",
        ],
        Die::LinkUp => ["Link-up", "not yet", "the platoon has arrived"],
    };
    let (who, side) = if !man.is_empty() {
        (format!(", {man}"), "less")
    } else {
        (String::new(), "more")
    };
    format!(
        "{what}{who}: {rolled} against {needs} or {side}, {}.",
        if happened { yes } else { no }
    )
}

fn banded(bands: Bands, draw: u32) -> String {
    let [first, second] = bands
        .0
        .map(|top| (top.as_percent() * 100.0).round() / 100.0);
    let band = match bands.outcome(draw) {
        0 => format!("{first} or less"),
        1 => format!("over {first}, up to {second}"),
        _ => format!("over {second}"),
    };
    format!("a roll of {} ({band})", d100(draw, &bands.0))
}

fn looked_up(table: Table, bands: Bands, draw: u32) -> String {
    let (what, outcomes) = match table {
        Table::Posture => (
            "How we meet",
            ["we lie in wait", "head on", "they ambush us"],
        ),
        Table::Timing => (
            "Armour",
            [
                "it is on the road ahead",
                "it catches us crossing",
                "it comes after us",
            ],
        ),
        Table::Support => (
            "Its support",
            ["nothing more", "artillery", "lorries of infantry"],
        ),
    };
    format!(
        "  {what}: {}, {}.",
        banded(bands, draw),
        outcomes[bands.outcome(draw)]
    )
}

fn fire(attack: Attack, men: u32, chance: f64, hits: u32) -> String {
    let what = match attack {
        Attack::Bombing => "Bombing",
        Attack::Shelling => "Shelling",
        Attack::ShellingExhausted => "Shelling the exhausted",
        Attack::ArmourCrossing | Attack::ArmourAfter => "Armour fires",
    };
    format!(
        "  {what}: {men} at {} each, {}.",
        percent(chance),
        counted(hits, "hit", "hits")
    )
}

fn met(enemy: Enemy) -> String {
    let brens = counted(enemy.brens, "Bren", "Brens");
    let who = match enemy.foe {
        Foe::Guerrillas => format!("There are {} guerrillas", enemy.men),
        Foe::Patrol => format!("The patrol has {} men and {brens}", enemy.men),
        Foe::Lorries => format!("The lorries hold {} men and {brens}", enemy.men),
    };
    format!("  {who}, with an average grade of {:.2}.", enemy.grade)
}

fn ended(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "They break: we have won",
        Outcome::BothBroke => "Both sides break",
        Outcome::Broke => "We break",
        Outcome::BrokeOff => "We break off",
        Outcome::Drawn => "Nobody wins",
    }
}

fn hit(man: &str, bands: Bands, draw: u32, hurt: Hurt) -> String {
    let words = match hurt {
        Hurt::Killed => "killed",
        Hurt::Stretcher => "a stretcher case",
        Hurt::Light => "walking wounded",
    };
    let again = if hurt as usize != bands.outcome(draw) {
        ", being hit again"
    } else {
        ""
    };
    format!(
        "    {}: {}, {words}{again}.",
        label(man),
        banded(bands, draw)
    )
}

fn nightfall(platoon: &Platoon) -> String {
    let kinds = [
        (platoon.fit(), "fit"),
        (platoon.walkers() & platoon.wounded, "walking wounded"),
        (platoon.stretcher_cases, "on stretchers"),
        (platoon.collapsed, "collapsed"),
    ];
    let kinds = kinds.map(|(men, words)| (men.but_officer().count(), words));
    let kinds: Vec<_> = kinds
        .iter()
        .filter(|(men, _)| *men > 0)
        .map(|(men, words)| format!("{men} {words}"))
        .collect();
    let mut parts = vec![if kinds.is_empty() {
        "no men".to_owned()
    } else {
        listed(&kinds)
    }];
    let energies = || platoon.sharers().each().map(|man| platoon.energy.of(man));
    parts.extend(
        energies()
            .min()
            .zip(energies().max())
            .map(|(least, most)| match least == most {
                true => format!("energy {}", amount(least)),
                false => format!("energy {} to {}", amount(least), amount(most)),
            }),
    );
    parts.push(match platoon.present.has_officer() {
        true => format!("officer {}", amount(platoon.officer_energy)),
        false => "no officer".to_owned(),
    });
    format!(
        "Nightfall: {}; pool {}; rations {}.",
        parts.join("; "),
        amount(platoon.pool),
        platoon.rations
    )
}
