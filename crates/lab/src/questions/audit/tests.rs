use crate::findings::audit::Verdict;
use crate::findings::{Audit, Found};
use crate::toy::ask;
use engine::estimate::Estimate;

fn audit(flags: &str) -> Audit {
    let Found::Audit(found) = ask(&format!("audit {flags}")) else {
        panic!()
    };
    *found
}

fn assert_near(found: Estimate, exact: f64) {
    assert!(
        (found.mean - exact).abs() <= found.high - found.low + 1e-9,
        "{found:?} for {exact}"
    );
}

#[test]
fn looting_is_weighed_against_the_next_best_way_that_anyone_plays() {
    // Looting costs a tenth of 56%, so 0.56 of a man, and earns 3. The historical player does it half the time.
    let looting = &audit("raid").decisions[0];
    assert_eq!(
        (
            looting.best.value.to_string(),
            looting.next.lender.as_deref()
        ),
        ("always".into(), Some("historical"))
    );
    assert_near(looting.gains[1], 2.44 / 2.0);
    assert_near(looting.gains[0], -0.056 / 2.0);
    assert!(looting.harms);
    let unpaid = &audit("raid --set prize=0").decisions[0];
    assert!(
        !unpaid.harms && matches!(unpaid.verdict, Verdict::OneAnswer),
        "{unpaid:?}"
    );
}

#[test]
fn looting_is_free_only_where_nobody_is_left_to_lose() {
    let verdict = |flags| audit(flags).decisions.remove(0).verdict;
    assert!(
        matches!(verdict("raid --set river.drown=100"), Verdict::Free(price) if price.key == "prize")
    );
    assert!(!matches!(verdict("raid"), Verdict::Free(_)));
    assert!(matches!(
        verdict("raid --set river.drown=100 --set prize=0"),
        Verdict::Idle
    ));
}

#[test]
fn the_parts_of_the_score_add_up_and_one_dominates_only_when_it_is_most() {
    let score = &audit("raid --set prize=12").scores[0];
    assert_near(score.parts[0].1.unwrap(), 12.0);
    assert_near(score.unpriced.unwrap(), 5.04);
    assert!(
        score.left_over == 0.0 && matches!(score.dominant, Some((0, 0.69..0.72))),
        "{score:?}"
    );
    assert!(audit("raid --set prize=2").scores[0].dominant.is_none());
}

#[test]
fn idle_numbers_and_rare_rules_are_named_and_blank_cells_are_not() {
    let idle = |found: &Audit| {
        found
            .numbers
            .idle
            .iter()
            .flat_map(|it| it.keys.clone())
            .collect::<Vec<_>>()
    };
    let rarest = |found: &Audit| {
        (
            found.firings.rules[0].0.keys[0].clone(),
            found.firings.rules[0].0.times,
        )
    };
    let [printed, rare, never] =
        ["0", "0.05%", "0.000001%"].map(|it| audit(&format!("raid --set hazards.tank={it}")));
    assert_eq!(
        (idle(&printed), printed.firings.rules.len()),
        (vec!["idle".to_owned()], 2)
    );
    assert!(
        idle(&rare)[0] == "hazards.tank"
            && (1..rare.firings.games / 100).contains(&rarest(&rare).1)
    );
    assert_eq!(rarest(&never), ("hazards.tank".into(), 0));
}

#[test]
fn searched_play_joins_the_players_and_is_set_against_the_historical() {
    // A pace of 4 and looting give 8.04 face, against 4.82 as printed and 6.04 for the greedy.
    let found = audit("raid");
    let side = &found.best.as_ref().unwrap().sides[0];
    assert!(
        found.setups.contains(&side.name) && side.beats_all && side.next.name == "greedy",
        "{side:?}"
    );
    assert_near(side.usual.lead, 8.04 - 4.82);
    assert_near(side.next.lead, 2.0);
}

#[test]
fn the_share_of_skill_is_as_on_paper() {
    let odds = [[0.5, 0.2, 0.9], [0.3, 0.8, 0.9], [0.1, 0.1, 0.5]].concat();
    let mean = odds.iter().sum::<f64>() / 9.0;
    let between = odds.iter().map(|odds| (odds - mean).powi(2)).sum::<f64>() / 9.0;
    assert_near(
        audit("duel").balance.skill[0].share,
        between / (mean * (1.0 - mean)),
    );
}

#[test]
fn a_duel_is_faulted_only_when_one_plan_answers_everything() {
    let fair = audit("duel");
    assert!(fair.balance.dominant.is_empty() && fair.balance.lopsided.is_empty());
    assert!(
        fair.decisions
            .iter()
            .all(|it| !matches!(it.verdict, Verdict::OneAnswer))
    );
    let broken = audit("duel --set odds.rush.hold=70").balance;
    assert_eq!(broken.dominant, [(0, "rush".to_owned())]);
    assert_near(broken.lopsided[0].2, 0.7);
}

#[test]
fn a_raid_is_settled_day_by_day_as_its_odds_say() {
    // The hazards end 30% of raids. The careful survivor of the river, on day 2, cannot lose.
    let found = audit("raid --policy careful --games 100000")
        .when_decided
        .unwrap();
    assert_eq!(found.settled.len(), 4);
    assert_near(found.over[1], 0.3);
    assert_near(found.over[2], 1.0 - 0.7 * 0.8);
    assert_eq!(found.settled[0].mean, 0.0);
    assert_near(found.settled[1], 0.3);
    assert_eq!(found.settled[2].mean, 1.0);
    assert_eq!(
        [found.usually_settled, found.usually_over, found.halfway],
        [2, 3, 1]
    );
    // Whoever passes the hazards is the favourite, and drowns one time in five.
    assert_near(found.comebacks.unwrap(), 0.2);
}

#[test]
fn a_tenth_of_the_chance_of_winning_hangs_on_looting() {
    let stakes = audit("raid --games 100000").stakes.unwrap();
    let [looting] = &stakes.kinds[..] else {
        panic!("{stakes:?}")
    };
    // The officer lives to decide in 56% of raids.
    assert_near(looting.decisions, 0.56);
    assert_near(looting.gain, 0.056);
    assert_near(stakes.real_choices, 0.56);
    assert_eq!(looting.mostly, Some([3, 3]));
}
