//! `veteran` and `master` wherever a policy goes, and what is found by playing on.

use crate::support::Desk;

#[test]
fn master_plays_the_same_on_any_threads_and_gets_fewer_games_unless_told() {
    let desk = Desk::new();
    let run = |threads| {
        desk.json(&format!(
            "run sittang --policy night-owl --set policy.look_ahead=100 --games 20 --threads {threads}"
        ))
    };
    assert_eq!(run(1), run(3));
    // With two hexes, a game has next to nothing to imagine.
    let short = "run sittang --policy master --set \"map.grid=Y S\" --set policy.look_ahead=1000";
    assert_eq!(desk.json(short)["games"], 1_000);
    assert_eq!(desk.json(&format!("{short} --games 7"))["games"], 7);
}

#[test]
fn thinkers_are_listed_but_compared_only_when_named() {
    let desk = Desk::new();
    let listed = desk.ok("list");
    assert!(listed.contains("veteran") && listed.contains("master"));
    let unnamed = desk.json("compare sittang --games 100").to_string();
    assert!(!unnamed.contains("veteran") && !unnamed.contains("master"));
    let named = desk.json("compare monsoon --policy expert --policy veteran --games 2k");
    assert!(named["arms"][1]["difference"]["win"]["low"].as_f64() > Some(0.1));
}

#[test]
fn a_search_starts_from_what_master_has_written() {
    let desk = Desk::new();
    let (_, warnings) = desk.ends(
        0,
        "optimise sittang --policy master --effort 20k --games 200 --out found",
    );
    assert!(
        warnings.contains("starts from what is written in `master`"),
        "{warnings}"
    );
    assert!(!desk.read("found/policy.toml").contains("look_ahead"));
}

#[test]
fn a_budget_past_the_limit_is_refused() {
    let desk = Desk::new();
    desk.refuses(
        "run sittang --set policy.look_ahead=1000000",
        &["policy.look_ahead"],
    );
    desk.refuses(
        "run sittang --set policy.rehearsals=-1",
        &["policy.rehearsals"],
    );
}

#[test]
fn a_replay_has_a_line_of_chances_that_ends_in_its_result() {
    let desk = Desk::new();
    for (scenario, win, length) in [("sittang", "win", "days"), ("guru", "british_win", "turns")] {
        let replay = desk.json(&format!(
            "replay {scenario} --game worst --games 50 --out {scenario}"
        ));
        let chances = replay["chances"].as_array().unwrap();
        let chances: Vec<f64> = chances
            .iter()
            .map(|it| it["mean"].as_f64().unwrap())
            .collect();
        assert_eq!(replay["metrics"][length], chances.len() - 1);
        assert_eq!(replay["metrics"][win], 0);
        assert_eq!(chances.last(), Some(&0.0));
        let turning = replay["turning_point"].as_u64().unwrap() as usize;
        let fall = chances[turning - 1] - chances[turning];
        assert!(chances.windows(2).all(|pair| pair[0] - pair[1] <= fall));
        assert!(
            desk.read(&format!("{scenario}/account.txt"))
                .contains("The turning point is")
        );
        assert!(desk.path(&format!("{scenario}/chances.pdf")).exists());
    }
}

#[test]
fn the_audit_finds_a_choice_that_decides_the_game() {
    let desk = Desk::new();
    desk.write(
        "bet.toml",
        "extends = 'sittang'
         counters.took.start = 0
         events.bet = { moment = 'start', choice = 'Bet', set.took = 1 }
         scoring.win = 'if(took > 0, d100 <= 60, d100 <= 10)'",
    );
    let audit = desk.json("audit bet.toml --games 4k --out audit");
    let text = |kind: &str| {
        let mut findings = audit["findings"].as_array().unwrap().iter();
        findings.find(|it| it["kind"] == kind).unwrap()["text"].to_string()
    };
    // The dice for the win are thrown at the very end, and the policy as set never bets.
    assert!(text("when_decided").contains("nine-tenths settled"));
    assert!(text("masters_lead").starts_with("\"Master"));
    let stakes = desk.read("audit/stakes.csv");
    assert!(
        stakes.lines().nth(1).unwrap().contains("say yes to “Bet”"),
        "{stakes}"
    );
    for chart in ["when-decided", "decisions-that-matter"] {
        assert!(desk.path(&format!("audit/{chart}.pdf")).exists());
    }
}

#[cfg(unix)]
#[test]
fn master_stops_at_ctrl_c_with_the_games_that_he_has_finished() {
    let said = Desk::new().interrupt("run sittang --policy master --games 100k --json");
    let run: serde_json::Value = serde_json::from_str(&said).unwrap();
    // A written policy's smallest share of work is far more games than this.
    assert!(run["games"].as_u64() < Some(200), "{run}");
}

#[test]
fn an_audit_tries_no_written_order_under_a_veteran_who_was_not_set() {
    let desk = Desk::new();
    let audit = desk.ok("audit guru --games 50");
    // Two diagonals of the grid are 16 pairings. In 7 a side has `expert`, which is a mix, or a veteran.
    assert!(audit.contains("under each of 64 pairings"), "{audit}");
    assert!(audit.contains("under each of 9 pairings"), "{audit}");
}

#[test]
fn a_written_plan_is_called_a_plan_whatever_its_name() {
    let desk = Desk::new();
    desk.write("old-veteran.toml", "extends = \"frontal\"\n");
    desk.write("cautious.toml", "extends = \"veteran\"\n");
    let said = |file: &str| desk.ok(&format!("run guru --british {file} --games 20"));
    assert!(said("old-veteran.toml").contains("British old-veteran plan"));
    assert!(said("cautious.toml").contains("British cautious veteran"));
}
