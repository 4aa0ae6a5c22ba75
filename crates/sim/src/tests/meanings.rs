//! What an author types means what a wargamer would mean, and what does nothing is warned of.

use super::*;
use engine::testing::signature;

fn warnings(settings: &str) -> String {
    printed(settings).build().unwrap_or_else(|problem| panic!("{problem}")).warnings.join("\n")
}

#[test]
fn each_spelling_plays_the_games_of_its_plain_form() {
    let games = |settings: &str| signature(&built(&printed(settings)), 300);
    let most = "scoring.win=survival >= 85";
    for (typed, plain, warned) in [
        ("scoring.win=arrived >= 85% * men", most, false),
        ("scoring.win=arrived / men >= 85%", most, false),
        ("scoring.win=100 * arrived / men >= 85%", most, false),
        ("scoring.points.need=85%; scoring.win=arrived >= need * men", most, false),
        ("scoring.face=50% * arrived", "scoring.face=arrived / 2", false),
        ("scoring.win=survival >= 0.5", "scoring.win=survival >= 0.5%", true),
        ("combat.lethality=1.5", "combat.lethality=1.5%", true),
        ("policy.when.rest=day == 2-4", "policy.when.rest=day > 1 and day < 5", true),
        ("policy.when.rest=day == 10-3", "policy.when.rest=day == 7", false),
        ("policy.when.burn=yes", "policy.when.burn=always", false),
    ] {
        assert_eq!(games(typed), games(plain), "{typed}");
        assert_eq!((!warnings(typed).is_empty(), warnings(plain)), (warned, String::new()), "{typed}");
    }
    assert!(warnings("combat.lethality=1.5").contains("for 150% write 150"));
}

#[test]
fn a_d66_is_tens_and_units() {
    for (dice, mean) in [("d66", 38.5), ("D66 + 1", 39.5), ("1d6", 3.5)] {
        let event = format!("events.e={{ moment = 'morning', when = 'day == 1', gain_face = '{dice}' }}");
        assert_means(&quiet("S", &format!("scoring.face=0; {event}")), &[("face", mean, 0.0)]);
    }
}

#[test]
fn what_can_have_no_effect_is_warned_of_with_its_remedy() {
    let event = |parts: &str| format!("events.e={{ moment = 'evening', {parts} }}");
    for (settings, words) in [
        ("policy.when.rest=day > 32", "can never hold (here `day` runs from 1 to 32)"),
        ("policy.when.rest=date < 10 July", "from 15 July to 15 August"),
        ("policy.when.carry=fit_men <= 34", "can never fail"),
        ("policy.when.burn=officer_energy > 20", "can never hold"),
        ("policy.when.break_off=round > 6 or enemy > 9", "`round > 6` can never hold"),
        ("policy.when.talk=enemy > 40", "can never hold"),
        ("energy.start=4", "`officer_energy >= cost_to_river + reserve` can never hold"),
        ("scoring.win=face > 500", "can never hold"),
        ("scoring.levels={ low = 'lowest', god = 500 }", "no game can reach the level `god`"),
        (
            &format!("map.grid=Y S; policy.route=road; {}", event("when = 'in_village', lose_days = 1")),
            "never hold",
        ),
        (&event("straggle = false"), "changes nothing"),
        (&event("lose_days = 1, how_many = 2"), "falls on the platoon"),
        ("river.die=20", "set `pool.safe_score = 20`"),
        ("artillery.hit=20", "above `artillery.hit_exhausted`, which is still 15"),
        ("river.chaung_bonus=1", "rulings.chaungs_need_no_roll = false"),
        ("pool.least=1", "shares evenly"),
        ("food.ration=2", "`when.rest` is never"),
        ("hazards.far_bank.rise=5", "not blank"),
        ("terrain.swamp.letter=W", "no W hex"),
        ("map.grid=Y P S; policy.route=road; hazards.chaung.air=5", "no C hex"),
        ("map.grid=Y P S; policy.route=road; lorries.men=5", "no terrain on the map has that hazard"),
        ("map.grid=Y P S\n Y P S\nY P S; policy.route=road", "half a hex further south"),
    ] {
        assert!(warnings(settings).contains(words), "{settings}: {}", warnings(settings));
    }
    for settings in [
        "river.die=20; pool.safe_score=20",
        "scoring.face=arrived",
        "policy.when.rest=day > 31; food.ration=2",
        "food.capped=false; policy.when.rest=rations > 0; policy.when.burn=officer_energy > 20",
        &format!("policy.when.burn=officer_energy > 20; {}", event("who = 'officer', gain_energy = 3")),
        "map.grid=Y P S\n   Y P S\n   Y P S; policy.route=road",
    ] {
        assert_eq!(warnings(settings), "", "{settings}");
    }
}

#[test]
fn the_files_written_from_built_ins_raise_no_warning() {
    for name in ["sittang", "dysentery", "bring-them-home", "supply-dump", "heavy-launcher"] {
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
