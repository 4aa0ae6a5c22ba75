//! What the workbench's forms say of this game.

use engine::forms::{BoardForm, Forms, Naming, PlanGroup, Setting, Template};

pub(crate) fn forms() -> Forms {
    let switch = Template {
        table: "policy.switch".to_owned(),
        article: "a",
        noun: "change of plan",
        prompt: "A change of plan",
        naming: Naming::Typed,
        settings: vec![
            Setting::new("when", "mean_energy < 5"),
            Setting::new("route", "shortest"),
            Setting::new("share", "hoard"),
        ],
        variants: None,
    };
    Forms {
        catalogues: vec!["characters", "places"],
        templates: vec![switch],
        plan_groups: vec![PlanGroup {
            table: "switch",
            heading: |name| format!("Change of plan: {name}"),
        }],
        plan_heading: "The way of marching",
        board: BoardForm {
            tables: vec!["map"],
            hint: "The red line is the platoon’s route. To lay a new one, begin at a lit hex.",
            route_hint: "Go on to a lit hex; the route is taken up when it reaches the river. \
                         Click the last hex to step back.",
            pieces: None,
        },
        ..Forms::default()
    }
}
