//! What the author wrote, and will have no effect, is warned of.

use crate::support::Desk;

fn warnings(desk: &Desk, line: &str) -> String {
    desk.ends(0, &format!("{line} --games 20 --json")).1
}

#[test]
fn a_scenario_s_own_policy_that_a_flag_replaces() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        "extends = 'sittang'\n[policy]\nwhen.burn = 'always'",
    );
    desk.write("b.toml", "extends = 'guru'\nbritish = 'flank'");
    assert!(
        warnings(&desk, "run a --policy selfless")
            .contains("--policy replaces the [policy] of `a`")
    );
    assert!(
        warnings(
            &desk,
            "sweep b --vary forces.tibetan.swords=3,4 --british frontal"
        )
        .contains("--plan british replaces")
    );
    for line in [
        "run a",
        "run b --tibetan rush",
        "run b --british flank",
        "compare a",
    ] {
        assert!(!warnings(&desk, line).contains("replaces"), "{line}");
    }
}

#[test]
fn an_edited_copy_of_the_policy_that_is_played() {
    let desk = Desk::new();
    desk.ok("init sittang mine");
    assert_eq!(warnings(&desk, "run mine"), "");
    desk.write(
        "mine/policies/historical.toml",
        "extends = 'historical'\nwhen.burn = 'always'",
    );
    assert!(warnings(&desk, "run mine").contains("--policy mine/policies/historical.toml"));
    assert_eq!(
        warnings(&desk, "run mine --policy mine/policies/historical.toml"),
        ""
    );
}

#[test]
fn a_file_or_folder_that_a_built_in_hides() {
    let desk = Desk::new();
    desk.ok("init guru guru");
    desk.write("selfless.toml", "extends = 'selfless'");
    assert!(warnings(&desk, "run guru").contains("write ./guru"));
    assert!(warnings(&desk, "run sittang --policy selfless").contains("write ./selfless"));
    assert_eq!(warnings(&desk, "run ./guru"), "");
}
