use super::scenario;

#[test]
fn mistakes_are_refused_with_their_cause() {
    let cases: [(&str, &[&str], &str); 22] = [
        (
            "guru",
            &["tibetan.orders.swords.start.x=80"],
            "80 inches, which is off the table",
        ),
        (
            "guru",
            &["tibetan.orders.swords.start.y=19"],
            "outside the set-up zone",
        ),
        (
            "guru",
            &["british.orders.guns.post.y=depth + 1"],
            "49 inches, which is off the table",
        ),
        (
            "guru",
            &["british.orders.guns.start.y=30"],
            "march on from the south edge",
        ),
        (
            "guru",
            &["tibetan.orders.sword.charge=always"],
            "did you mean `swords`?",
        ),
        (
            "guru",
            &["british.orders.platoons_0.charge=always"],
            "no role or kind of unit called `platoons_0`",
        ),
        (
            "guru",
            &["tibetan.attach.lamas=pikemen"],
            "no role or kind of unit called `pikemen`",
        ),
        (
            "guru",
            &["tibetan.orders.swords.chrage=always"],
            "did you mean `tibetan.orders.swords.charge`?",
        ),
        (
            "guru",
            &["tibetan.orders.swords.charge=rnage < 3"],
            "did you mean `range`?",
        ),
        (
            "guru",
            &["weapons.maxim.hit.I=25"],
            "a whole number from 0 to 20, not `25`",
        ),
        (
            "guru",
            &["weapons.maxim.long_range=12"],
            "a number from 18 to",
        ),
        (
            "guru",
            &["forces.tibetan.swords=15"],
            "17 units, and the limit is 16",
        ),
        ("guru", &["forces.tibetan.swords=1000000"], "from 0 to 16"),
        (
            "guru",
            &["forces.tibetan.sowrds=1"],
            "did you mean `swords`?",
        ),
        (
            "guru",
            &["forces.tibetan.jingal=6"],
            "6 jingals to attach and only 5 units",
        ),
        (
            "guru",
            &["forces.british.gurkhas=0", "forces.british.sikhs=0"],
            "no infantry or horse",
        ),
        ("guru", &["units.swords.weapon=pike"], "cannot be `pike`"),
        (
            "guru",
            &["terrain.wall.y=50"],
            "`terrain.wall` is off the table",
        ),
        (
            "guru",
            &["table.setup=4", "forces.tibetan.swords=14"],
            "no room for",
        ),
        (
            "karo-pass",
            &["terrain.west_sangar.y=25"],
            "outside the set-up zone",
        ),
        (
            "karo-pass",
            &["tibetan.knobs.sangar_jingals=3"],
            "from 0 to 2",
        ),
        ("tibet", &[], "play `guru` or `karo-pass`"),
    ];
    for (name, settings, cause) in cases {
        let refusal = scenario(name, settings)
            .and_then(|scenario| scenario.build())
            .err();
        let message = refusal
            .map(|problem| problem.to_string())
            .unwrap_or_default();
        assert!(message.contains(cause), "{settings:?} gave: {message}");
    }
}
