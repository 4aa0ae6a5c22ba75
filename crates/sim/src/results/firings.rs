//! How often each rule and each cell of the hazard table came into play.

use super::tally::{Act, Blocks};
use crate::play::note::{Attack, Check, Die, Table};
use crate::rules::Setup;
use crate::rules::terrain::Hazard;
use engine::game::Firing;

pub(crate) fn firings(setup: &Setup, at: &Blocks, counts: &[u64]) -> Vec<Firing> {
    let mut firings = Vec::new();
    for (number, row) in setup.rules.ground.rows.iter().enumerate() {
        let firing = |words: &str, cell: &str, times| Firing {
            label: format!("{}: {words}", row.label),
            keys: vec![format!("hazards.{}.{cell}", row.key)],
            times,
        };
        for hazard in Hazard::ALL
            .into_iter()
            .filter(|&hazard| row.chances(0)[hazard as usize].share() > 0.0)
        {
            firings.push(firing(
                hazard.key(),
                hazard.key(),
                at.hazards.get(counts, number, hazard),
            ));
        }
        firings.extend(
            row.rises
                .then(|| firing("daily rise", "rise", at.risen.get(counts, number, ()))),
        );
    }

    let check = |check: Check| at.checks.get(counts, check, ());
    let die = |die: Die| at.dice.get(counts, die, ());
    let attack = |attack: Attack| at.attacks.get(counts, attack, ());
    let table = |table: Table, outcome: usize| at.tables.get(counts, table, outcome);
    let act = |act: Act| at.acts.get(counts, act, ());
    let rules: [(&str, &[&str], u64); _] = [
        (
            "Searching a village",
            &["food.village"],
            check(Check::Forage),
        ),
        (
            "Eating a ration",
            &["food.ration", "food.capped"],
            act(Act::Eating),
        ),
        (
            "The officer burning",
            &["officer.burn_costs", "officer.burn_gives"],
            act(Act::Burning),
        ),
        (
            "The officer's test at no energy",
            &["officer.stagger_roll", "officer.stagger_gives"],
            die(Die::Stagger),
        ),
        (
            "The suicide roll",
            &["wounds.suicide_roll"],
            die(Die::Suicide),
        ),
        (
            "Bombing",
            &["air.hit_open", "air.hit_cover"],
            attack(Attack::Bombing),
        ),
        ("Shelling", &["artillery.hit"], attack(Attack::Shelling)),
        (
            "Shelling exhausted men",
            &["artillery.hit_exhausted"],
            attack(Attack::ShellingExhausted),
        ),
        (
            "Talking to guerrillas",
            &["guerrillas.talk", "guerrillas.talk_bonus"],
            check(Check::Talk),
        ),
        ("Barter", &["food.barter"], check(Check::Barter)),
        ("Lying in wait", &["posture.noticed"], check(Check::Noticed)),
        ("Beating a patrol", &["food.patrol"], check(Check::Plunder)),
        (
            "A patrol calling for support",
            &["patrols.calls_artillery", "patrols.calls_air"],
            check(Check::CallsArtillery),
        ),
        ("Armour on the road ahead", &[], table(Table::Timing, 0)),
        (
            "Attacking armour",
            &["armour.knock_out", "armour.officer_dies", "armour.grenades"],
            check(Check::KnockOut),
        ),
        (
            "Armour catching us crossing",
            &["armour.hit_crossing"],
            attack(Attack::ArmourCrossing),
        ),
        (
            "Armour firing after the crossing",
            &["armour.hit_after"],
            attack(Attack::ArmourAfter),
        ),
        (
            "Pursuit by lorries",
            &[
                "lorries.count",
                "lorries.men",
                "lorries.moves",
                "lorries.ambush_roll",
                "lorries.rounds",
            ],
            die(Die::Lorries),
        ),
        (
            "The drowning roll",
            &["river.die", "river.poles"],
            act(Act::Wading),
        ),
        (
            "The link-up roll",
            &["link_up.first_roll", "link_up.easier_by"],
            die(Die::LinkUp),
        ),
    ];
    firings.extend(rules.map(|(label, keys, times)| Firing {
        label: label.to_owned(),
        keys: keys.iter().map(|&key| key.to_owned()).collect(),
        times,
    }));
    let own = setup
        .events
        .firings
        .iter()
        .chain(&setup.modifiers.firings)
        .zip(at.events.all(counts));
    firings.extend(own.map(|(firing, &times)| Firing {
        times,
        ..firing.clone()
    }));
    firings
}
