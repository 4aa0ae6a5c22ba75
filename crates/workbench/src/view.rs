//! A draft as the page's forms need it.

use crate::draft::Draft;
use crate::folder::Root;
use engine::Problem;
use engine::params::{Form, Kind, Param, Params};
use engine::scenario::{Built, Manuscript, Scenario};
use engine::table::Table;
use serde_json::{Value, json};

/// What a tab needs in order to know whether it is up to date.
pub(crate) fn standing(draft: &Draft) -> Value {
    let [undo, redo] = draft.can_go();
    json!({
        "name": draft.name, "revision": draft.revision, "saved": draft.is_saved(), "clash": draft.clash,
        "rules": draft.checksums()[0], "figures": draft.checksums()[1], "outside": draft.from_outside, "undo": undo, "redo": redo,
    })
}

pub(crate) fn problem(problem: &Problem) -> Value {
    let place = problem
        .place()
        .filter(|place| place.name().ends_with(".toml") && !place.name().starts_with("built-in"));
    // The page has a list of sheets in place of the flag.
    let remedy = problem
        .remedy()
        .map(|remedy| remedy.replace("with --sheet", "under “Sheet”"));
    json!({
        "message": problem.message(), "remedy": remedy,
        "file": place.map(|it| it.name()), "line": place.map(|it| it.line()),
    })
}

pub(crate) fn scenario(draft: &Draft, root: &Root) -> engine::Result<Scenario> {
    draft.session(root).library().scenario(&draft.name)
}

/// With a mistake, the forms are those of the last sound version, and hold the values of this one.
pub(crate) fn view(draft: &Draft, root: &Root) -> Value {
    let read = scenario(draft, root);
    let (outline, built) = (
        read.as_ref().ok().map(Scenario::outline),
        read.clone().and_then(|it| it.build()),
    );
    let mistake = built.as_ref().err().map(|why| {
        let mut mistake = problem(why);
        mistake["key"] = json!(outline.as_ref().and_then(|outline| outline.blamed(why)));
        mistake
    });
    let earlier = || {
        draft
            .history()
            .find_map(|it| scenario(&it, root).and_then(|it| it.build()).ok())
    };
    let printed = || {
        read.as_ref().ok().and_then(|it| {
            it.library()
                .scenario(&engine::names::built_in(it.base()))
                .ok()?
                .build()
                .ok()
        })
    };
    let own = Manuscript::parse(&draft.name, draft.text())
        .map(|it| it.values())
        .unwrap_or_default();
    json!({
        "standing": standing(draft),
        "text": draft.text(),
        "mistake": mistake,
        "warnings": built.as_ref().map_or(&[][..], |built| &built.warnings),
        "own": own.into_iter().map(|(key, _)| key).collect::<Vec<_>>(),
        "title": read.as_ref().map_or(draft.stem(), |it| &it.title),
        "outline": outline.map(|it| json!({ "values": it.values, "headings": it.headings, "offers": it.offers })),
        "rules": built.ok().or_else(earlier).or_else(printed).as_ref().map(rules),
    })
}

fn rules(
    Built {
        game,
        params,
        scenario,
        ..
    }: &Built,
) -> Value {
    let layout = game.layout();
    let side = |(side, key)| json!({ "key": key, "playing": scenario.policy(side).name, "about": scenario.policy(side).description });
    json!({
        "base": scenario.base(),
        "params": params.iter().map(|it| param(it, params)).collect::<Vec<_>>(),
        "tables": game.printed(params).iter().map(table).collect::<Vec<_>>(),
        "metrics": layout.metrics,
        "details": layout.details,
        "story": layout.story,
        "banded": game.layout().banded(),
        "noun": layout.noun,
        "sides": scenario.sides().iter().enumerate().map(side).collect::<Vec<_>>(),
    })
}

fn table(table: &Table) -> Value {
    let rows = table.rows.iter().map(|row| {
        row.iter()
            .map(|cell| json!([cell.show(), cell.key]))
            .collect::<Vec<_>>()
    });
    json!({ "title": table.title, "columns": table.columns, "rows": rows.collect::<Vec<_>>(), "notes": table.notes })
}

fn param(param: &Param, all: &Params) -> Value {
    let mut about = json!({
        "key": param.key, "value": param.value, "printed": param.printed, "about": param.description,
        "source": param.source.name(), "idle": param.idle, "was": param.printed.as_ref().map(|it| param.show(it)),
        "figures": all.figures(param).map(|figures| figures.to_string()),
    });
    match &param.kind {
        &Kind::Number {
            form,
            least,
            most,
            step,
        } => {
            let (now, printed) = (
                param.number().unwrap_or(least),
                param.printed.as_ref().and_then(|it| param.position(it)),
            );
            let (middle, (low, high)) = (
                printed.unwrap_or(now),
                param.plausible().unwrap_or((now, now)),
            );
            // A slider goes well past what is plausible, but not so far that it is too coarse to use.
            let reach = (middle.abs().max(high - low).max(4.0 * step) / step).ceil() * step;
            let reach = if form == Form::Date { 14.0 } else { reach };
            let floor = if middle >= 0.0 && !param.key.contains(".add.") {
                least.max(0.0)
            } else {
                least
            };
            let (first, last) = match form {
                Form::Percent if most == 100.0 => (least, most),
                _ => (
                    (middle - reach).max(floor).min(now),
                    (middle + reach).min(most).max(now),
                ),
            };
            let each = || {
                (first as i64..=last as i64)
                    .take(200)
                    .map(|at| param.value_at(at as f64))
                    .collect::<Vec<_>>()
            };
            about["kind"] = json!("number");
            about["percent"] = json!(form == Form::Percent || param.is_signed());
            about["factor"] = json!(form == Form::Percent && param.could_be_a_factor(1.0));
            about["chance"] = json!(param.is_chance);
            match (param.pips(), form) {
                (Some(pips), _) => {
                    about["stops"] = param
                        .scale(&pips)
                        .into_iter()
                        .map(|(_, it)| json!(it))
                        .collect()
                }
                (_, Form::Date | Form::Dice(_)) => about["stops"] = json!(each()),
                _ => {
                    about["range"] = json!({ "first": first, "last": last, "least": least, "most": most, "step": step })
                }
            }
        }
        Kind::Switch => about["kind"] = json!("switch"),
        Kind::Choice(names) => (about["kind"], about["stops"]) = (json!("choice"), json!(names)),
        Kind::Condition | Kind::Other => about["kind"] = json!("text"),
    }
    about
}
