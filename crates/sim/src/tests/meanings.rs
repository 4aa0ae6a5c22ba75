//! What an author types means what a wargamer would mean, and what does nothing is warned of.

use super::*;
use engine::testing::signature;

fn warnings(settings: &str) -> String {
    printed(settings)
        .build()
        .unwrap_or_else(|problem| panic!("{problem}"))
        .warnings
        .join("\n")
}

#[test]
fn each_spelling_plays_the_games_of_its_plain_form() {
    let games = |settings: &str| signature(&built(&printed(settings)), 300);
    let most = "scoring.win=survival >= 85";
    for (typed, plain) in [
        ("scoring.win=arrived >= 85% * men", most),
        ("scoring.win=arrived / men >= 85%", most),
        ("scoring.win=100 * arrived / men >= 85%", most),
        (
            "scoring.points.need=85%; scoring.win=arrived >= need * men",
            most,
        ),
        ("scoring.face=50% * arrived", "scoring.face=arrived / 2"),
        (
            "policy.when.rest=day == 2-4",
            "policy.when.rest=day > 1 and day < 5",
        ),
        ("policy.when.rest=day == 10-3", "policy.when.rest=day == 7"),
        ("policy.when.burn=yes", "policy.when.burn=always"),
        ("hazards.chaung.air=d6 >= 5", "hazards.chaung.air=1 in 3"),
        ("hazards.chaung.air=00", "hazards.chaung.air=1"),
    ] {
        assert_eq!(games(typed), games(plain), "{typed}");
        assert_eq!(
            (warnings(typed), warnings(plain)),
            (String::new(), String::new()),
            "{typed}"
        );
    }
}

#[test]
fn what_could_be_played_in_two_ways_is_refused_with_each() {
    let event = |parts: &str| format!("events.e={{ moment = 'evening', {parts} }}");
    for (settings, spellings) in [
        ("scoring.win=survival >= 0.5", ["50%", "0.5%"]),
        ("scoring.win=arrived >= 50%", ["`50`", "`50% * men`"]),
        ("combat.lethality=1.5", ["\"150%\"", "\"1.5%\""]),
        ("hazards.chaung.air=0.3", ["\"30%\"", "\"0.3%\""]),
        ("policy.route=row 12", ["\"shortest\"", "\"row 9\""]),
        (
            "map.grid=Y P .\nY P S; policy.route=row 1",
            ["\"row 2\"", "\"A1 B1 C2\""],
        ),
        (
            "map.grid=Y P S\n Y P S\nY P S; policy.route=road",
            ["line the rows up", "half a hex further south"],
        ),
        (
            &event("lose_days = 1, how_many = 2"),
            ["for once", "for_each_man = true"],
        ),
        (
            &event("lose_rations = 1, who = 'wounded'"),
            ["for once", "for_each_man = true"],
        ),
        (
            &event("straggle = true, how_many = '4d6>=5'"),
            ["count(4d6>=5)", "if(4d6>=5, 1, 0)"],
        ),
        (
            &event("straggle = true, how_many = '10%'"),
            ["write 10 ", "10% * men"],
        ),
        (
            &event("straggle = true, how_many = 'men / 10'"),
            ["floor(men / 10)", "ceil(men / 10)"],
        ),
    ] {
        let refusal = refusal(settings);
        assert!(
            spellings.iter().all(|spelling| refusal.contains(spelling)),
            "{refusal}"
        );
    }
}

#[test]
fn the_historical_route_keeps_as_near_to_its_row_as_another_map_allows() {
    let route = |grid: &str| {
        let built = printed(&format!("map.grid={grid}")).build().unwrap();
        assert_eq!(built.warnings, Vec::<String>::new());
        built.params.get("policy.route").unwrap().value.to_string()
    };
    assert_eq!(route("Y P S"), "shortest");
    assert_eq!(
        route(&format!("{}Y T T .", "Y P P S\n".repeat(4))),
        "A5 B5 C5 D4"
    );
}

#[test]
fn each_kind_plays_as_a_wargamer_means_it() {
    let start = |parts: &str| {
        quiet(
            "S",
            &format!("counters.n=0; events.e={{ moment = 'start', {parts} }}"),
        )
    };
    for (parts, metric, mean) in [
        ("chance = 'd6 >= 5', add.n = 1", "n", 1.0 / 3.0),
        ("chance = 'd6 + n >= 5', add.n = 1", "n", 1.0 / 3.0),
        (
            "chance = 'd6 + n >= 5', add.n = 1, for_each_man = true",
            "n",
            34.0 / 3.0,
        ),
        ("chance = 'men > 3', add.n = 1", "n", 1.0),
        ("chance = '00', add.n = 1", "n", 0.01),
        ("when = '2d6 == 6-8', add.n = 1", "n", 16.0 / 36.0),
        ("how_many = '1-3', wound = 'killed'", "killed", 2.0),
        (
            "how_many = 'count(4d6 >= 5)', wound = 'killed'",
            "killed",
            4.0 / 3.0,
        ),
        ("add.n = 'count((men)d6 >= 5 - n)'", "n", 34.0 / 3.0),
        ("add.n = 'd100', for_each_man = true", "n", 1717.0),
    ] {
        assert_means(&start(parts), &[(metric, mean, 0.0)]);
    }
    assert_means(
        &edited(&start("gain_face = '5 * men'"), "scoring.face=0"),
        &[("face", 170.0, 0.0)],
    );
    assert_means(
        &edited(&start("add.n = 2000"), "scoring.face=10 * n"),
        &[("face", 20_000.0, 0.0)],
    );
}

#[test]
fn a_win_is_judged_before_the_score_is_rounded() {
    assert_means(
        &quiet("S", "scoring.face=d6 / 3; scoring.win=face >= 1/3"),
        &[("win", 1.0, 0.0)],
    );
    assert_means(
        &quiet("S", "scoring.face=d6 / 3; scoring.win=face > 2/3"),
        &[("win", 4.0 / 6.0, 0.0)],
    );
    let thirds = "events.e={ moment = 'start', for_each_man = true, gain_face = '1/3' }";
    let scenario = quiet(
        "S",
        &format!("{thirds}; scoring.face=0; scoring.win=face == 34/3"),
    );
    assert_means(&scenario, &[("win", 1.0, 0.0), ("face", 11.33, 0.0)]);
}

#[test]
fn a_d66_is_tens_and_units() {
    for (dice, mean) in [("d66", 38.5), ("D66 + 1", 39.5), ("1d6", 3.5)] {
        let event =
            format!("events.e={{ moment = 'morning', when = 'day == 1', gain_face = '{dice}' }}");
        assert_means(
            &quiet("S", &format!("scoring.face=0; {event}")),
            &[("face", mean, 0.0)],
        );
    }
}

#[test]
fn what_can_have_no_effect_is_warned_of_with_its_remedy() {
    let event = |parts: &str| format!("events.e={{ moment = 'evening', {parts} }}");
    for (settings, words) in [
        (
            "policy.when.rest=day > 32",
            "can never hold (here `day` runs from 1 to 32)",
        ),
        (
            "policy.when.rest=date < 10 July",
            "from 15 July to 15 August",
        ),
        ("policy.when.carry=fit_men <= 34", "can never fail"),
        ("policy.when.burn=officer_energy > 20", "can never hold"),
        (
            "policy.when.break_off=round > 6 or enemy > 9",
            "`round > 6` can never hold",
        ),
        ("policy.when.talk=enemy > 40", "can never hold"),
        (
            "energy.start=4",
            "`officer_energy >= cost_to_river + reserve` can never hold",
        ),
        ("scoring.win=face > 500", "can never hold"),
        (
            "scoring.levels={ low = 'lowest', god = 500 }",
            "no game can reach the level `god`",
        ),
        (
            &format!(
                "map.grid=Y S; policy.route=road; {}",
                event("when = 'in_village', lose_days = 1")
            ),
            "never hold",
        ),
        (&event("straggle = false"), "changes nothing"),
        ("river.die=20", "set `pool.safe_score = 20`"),
        (
            "artillery.hit=20",
            "above `artillery.hit_exhausted`, which is still 15",
        ),
        (
            "river.chaung_bonus=1",
            "rulings.chaungs_need_no_roll = false",
        ),
        ("pool.least=1", "shares evenly"),
        ("food.ration=2", "`when.rest` is never"),
        ("hazards.far_bank.rise=5", "not blank"),
        ("terrain.swamp.letter=W", "no W hex"),
        (
            "map.grid=Y P S; policy.route=road; hazards.chaung.air=5",
            "no C hex",
        ),
        (
            "map.grid=Y P S; policy.route=road; lorries.men=5",
            "no terrain on the map has that hazard",
        ),
    ] {
        assert!(
            warnings(settings).contains(words),
            "{settings}: {}",
            warnings(settings)
        );
    }
    for settings in [
        "river.die=20; pool.safe_score=20",
        "scoring.face=arrived",
        &event("who = 'everyone', lose_days = 1"),
        "policy.when.rest=day > 31; food.ration=2",
        "food.capped=false; policy.when.rest=rations > 0; policy.when.burn=officer_energy > 20",
        &format!(
            "policy.when.burn=officer_energy > 20; {}",
            event("who = 'officer', gain_energy = 3")
        ),
        "map.grid=Y P S\n   Y P S\n   Y P S; policy.route=road",
    ] {
        assert_eq!(warnings(settings), "", "{settings}");
    }
}

#[test]
fn the_files_written_from_built_ins_raise_no_warning() {
    for name in [
        "sittang",
        "dysentery",
        "bring-them-home",
        "supply-dump",
        "heavy-launcher",
    ] {
        let scenario = library().scenario(name).unwrap();
        for policy in scenario.built_in_policies(0).unwrap() {
            let first = scenario.with_policy(0, &policy).build().unwrap();
            let mut files = configs::files();
            files.push(("examples/again.toml", first.resolved_toml().leak()));
            let library = Library::new(vec![RULESET], files);
            let again = library.scenario("again").unwrap().build().unwrap();
            // Only a policy that leaves the launcher behind makes nothing of its weight.
            let idle = usize::from(name == "heavy-launcher" && policy.name == "ruthless");
            assert_eq!(
                [first.warnings.len(), again.warnings.len()],
                [idle; 2],
                "{name}: {:?}",
                again.warnings
            );
        }
    }
}
