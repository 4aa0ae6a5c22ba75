//! What the author wrote to no effect is warned of, and nothing that was shipped.

use super::{BATTLES, built, scenario, under_every_plan};
use engine::scenario::Library;
use engine::testing::rows;
use std::sync::Arc;

/// The warnings for a scenario file with this text.
fn warnings_of(text: String) -> Vec<String> {
    let files = std::collections::BTreeMap::from([("mine.toml".to_owned(), text)]);
    let library = Library::new(vec![crate::RULESET], configs::files()).reading(Arc::new(files));
    library
        .scenario("mine.toml")
        .unwrap()
        .build()
        .unwrap()
        .warnings
}

#[test]
fn whatever_is_warned_of_truly_changes_no_battle() {
    let usual = rows(&*built("guru", &[]).game, 1, 100);
    for (setting, why) in [
        (
            "british.orders.all.lie_down=always",
            "has a closer order, as in `british.orders.platoons`",
        ),
        (
            "tibetan.orders.swords_4.charge=always",
            "the Tibetan side has no such unit",
        ),
        (
            "british.orders.swords.keep=3",
            "the British side has no such unit",
        ),
        (
            "british.orders.commanders.post.x=3",
            "choose it under `attach`",
        ),
        (
            "tibetan.orders.rifles.keep=9",
            "needs an order to `advance` or `fall_back`",
        ),
        ("british.orders.guns.charge=always", "a gun neither charges"),
        ("tibetan.orders.swords.hold_fire=always", "no firearms"),
        (
            "tibetan.orders.all.leave_wounded=always",
            "do not carry their wounded",
        ),
        ("tibetan.orders.rifles.advance=moving", "never hold here"),
        ("tibetan.attach.jingals=swords", "there are no jingals"),
        ("tibetan.knobs.sangar_jingals=1", "a jingal and a sangar"),
        ("units.fusiliers.figures=30", "neither side has such a unit"),
        (
            "units.sikhs.indian_weapon=pistol",
            "`rulings.indian_rifles` is off",
        ),
        (
            "weapons.jingal.hit.I=20",
            "no unit in this battle has that weapon",
        ),
        ("troops.khampo.morale.major=12", "is of those troops"),
        (
            "troops.tibetan.melee.mounted=5",
            "none of those troops is mounted",
        ),
        ("options.ammunition=1", "`options.limit_ammunition` is off"),
        ("table.overlook=40", "a hill and a wall"),
    ] {
        let built = built("guru", &[setting]);
        let key = setting.split('=').next().unwrap();
        let told = |warning: &String| warning.contains(key) && warning.contains(why);
        assert!(
            built.warnings.len() == 1 && told(&built.warnings[0]),
            "{setting}: {:?}",
            built.warnings
        );
        assert_eq!(rows(&*built.game, 1, 100), usual, "{setting}");
    }
}

#[test]
fn an_order_that_one_unit_obeys_is_not_warned_of() {
    for setting in [
        "tibetan.orders.all.charge=range < 3",
        "tibetan.orders.all.hold_fire=range > 9",
        "forces.british.maxim=0",
    ] {
        assert_eq!(built("guru", &[setting]).warnings, [""; 0], "{setting}");
    }
}

#[test]
fn a_plan_written_afresh_is_warned_of_at_its_line() {
    let plan = "extends = 'guru'\n[british]\nextends = 'nothing'\norders.all.advance = 'always'\n\
                orders.platoons.advance = 'range > 9'\norders.guns = { advance = 'always', post.y = 30 }";
    let warnings = warnings_of(plan.to_owned());
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(
        warnings[0].starts_with("mine.toml:4: `british.orders.all.advance` has no effect"),
        "{warnings:?}"
    );
    assert!(
        warnings[1].contains("guns.post.y` has no effect: an order to advance"),
        "{warnings:?}"
    );
}

#[test]
fn the_built_in_plans_and_a_resolved_copy_of_them_give_no_warning() {
    for name in BATTLES {
        for plans in under_every_plan(&scenario::<&str>(name, &[]).unwrap()) {
            let built = plans.build().unwrap();
            assert_eq!(built.warnings, [""; 0]);
            assert_eq!(warnings_of(built.resolved_toml()), [""; 0], "{name}");
        }
    }
}

#[test]
fn an_army_with_no_unit_that_counts_is_warned_of() {
    let warnings = warnings_of("extends = 'guru'\nvictory.least_figures = 30".to_owned());
    assert!(
        warnings
            .iter()
            .any(|warning| warning.contains("no Tibetan unit has the 30 figures")),
        "{warnings:?}"
    );
}
