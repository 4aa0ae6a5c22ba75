//! What is refused, and what is read as it was meant.

use super::*;
use engine::testing::signature;

#[test]
fn each_mistake_is_named_with_its_fix() {
    let event = |parts: &str| format!("events.flux={{ moment = \"morning\", {parts} }}");
    for (settings, words) in [
        (
            "hazards.paddy_day.aire=5",
            &["no parameter", "hazards.paddy_day.air`"][..],
        ),
        ("hazards.paddy_day.air=130", &["from 0 to 100", "130"]),
        ("force.men=64", &["1 to 63"]),
        ("energy.start=1.005", &["two decimal places"]),
        ("calendar.start=16 August", &["1 to 200 days"]),
        (
            "wounds.bullets.killed=80",
            &["more than 100%", "wounds.bullets.stretcher"],
        ),
        ("map.grid=Y P . S", &["no way", "gap"]),
        ("map.grid=Y P", &["no way", "S hex"]),
        ("map.grid=", &["no way"]),
        ("map.grid=Y Q S", &["letter `Q`", "P paddy"]),
        ("map.grid=YPS\nYS", &["row 2", "fill out"]),
        (&format!("map.grid={}S", "Y".repeat(64)), &["64 by 64"]),
        (&format!("map.grid={}", "S\n".repeat(65)), &["64 by 64"]),
        ("policy.when.rest=ratoins > 0", &["ratoins", "`rations`"]),
        ("policy.when.rest=enemy > 0", &["not known at this moment"]),
        ("policy.route=safst", &["`safest`"]),
        ("policy.route=A5 C5", &["jumps from A5 to C5", "B5"]),
        ("policy.route=B5 C5", &["west edge"]),
        ("policy.route=A5 B5", &["stops short"]),
        ("policy.route=A5 Z9", &["`Z9` is not a hex"]),
        ("map.grid=S Y; policy.route=A1 B1", &["after crossing"]),
        ("policy.route.padi=2", &["policy.route.paddy"]),
        ("policy.switch.late.when=day > 3", &["changes nothing"]),
        (
            "scoring.face=10 / arrived",
            &["can be zero", "max(1, arrived)"],
        ),
        ("scoring.face=face + 1", &["not known at this moment"]),
        ("scoring.face=arrived * 1000000", &["limit"]),
        ("scoring.levels={ good = 5, fine = 5 }", &["same face"]),
        (&event("lose_enrgy = 1"), &["lose_enrgy", "`lose_energy`"]),
        (&event("chance = 5"), &["no effect"]),
        (&event("lose_days = \"2d600\""), &["between 0 and 100"]),
        (&event("wound = \"flesh\""), &["light"]),
        (
            &event("straggle = true, how_many = 2, for_each_man = true"),
            &["how_many"],
        ),
        (
            &event("straggle = true, when = \"marching\""),
            &["not known at this moment"],
        ),
        ("terrain.swamp.letter=P", &["already means paddy", "free"]),
        ("terrain.swamp.letter=SW", &["A to Z"]),
        ("terrain.paddy_day.letter=W", &["is taken"]),
        (
            "terrain.swamp.letter=W; hazards.swmap.air=5",
            &["hazards.swamp.air"],
        ),
    ] {
        let message = refusal(settings);
        assert!(
            words.iter().all(|words| message.contains(words)),
            "{settings}:\n{message}"
        );
    }
}

#[test]
fn input_as_people_type_it_plays_the_same_games() {
    let games = |settings| signature(&built(&printed(settings)), 200);
    for (typed, clean) in [
        ("map.grid=ypv\tcs", "map.grid=Y P V C S"),
        ("hazards.chaung.air=30 %", "hazards.chaung.air=30"),
        (
            "policy.when.rest=RATIONS > 0 AND Day > 3",
            "policy.when.rest=rations > 0 and day > 3",
        ),
        ("policy.route=Row5", ""),
        ("policy.route=[a5,b5,c5,d5,e5,f5,g5,h5,i5,j5,k5,l5,m5]", ""),
        ("map.grid=YS; policy.route=[\"A1\", \"B1\"]", "map.grid=YS"),
        ("calendar.start=July 17th", "calendar.start=17"),
    ] {
        assert_eq!(games(typed), games(clean), "{typed}");
    }
}
