//! The levels in words, a table, a chart and a scenario file.

use super::Levels;
use super::edges::Tally;
use crate::gap::{self};
use crate::search::{self, named};
use crate::target::shown;
use crate::{Answer, Lab, Quote};
use engine::estimate::{Estimate, Unit};
use engine::figure::{Axis, Curves, Figure, Plot, Scale, Series, Style, Zone};
use engine::table::{Cell, Table};
use engine::words::{capital, listed};
use serde_json::json;
use std::ops::Bound::{Excluded, Included, Unbounded};

/// A share further than this from the one asked for is explained.
const NEAR: f64 = 0.02;
const MOST_BARS: i64 = 200;
/// The chart leaves out about this share of the games at each end, where the bars could not be seen.
const TAIL: f64 = 0.004;

struct Level<'l> {
    name: &'l str,
    wanted: f64,
    from: Option<f64>,
    below: Option<f64>,
    share: Estimate,
}

impl Levels {
    /// So many steps, in the metric's own units.
    fn score(&self, steps: f64) -> f64 {
        (steps * self.step / self.built.game.layout().metrics[self.metric].denominator as f64 * 1e8).round()
            / 1e8
    }
}

pub(super) fn answer(asked: &Levels, lab: &Lab, edges: &[i64], tally: &Tally) -> Answer {
    let (layout, games) = (asked.built.game.layout(), tally.games(..));
    let metric = &layout.metrics[asked.metric];
    let levels: Vec<Level> = (0..asked.wanted.len())
        .map(|place| {
            let ends = [place.checked_sub(1).map(|under| edges[under]), edges.get(place).copied()];
            let inside =
                tally.games((ends[0].map_or(Unbounded, Included), ends[1].map_or(Unbounded, Excluded)));
            let [from, below] = ends.map(|end| end.map(|steps| asked.score(steps as f64)));
            let (name, wanted) = &asked.wanted[place];
            Level { name, wanted: *wanted, from, below, share: Estimate::wilson(inside, games) }
        })
        .collect();
    let span = |level: &Level| match [level.from, level.below].map(|end| end.map(|end| shown(end, metric))) {
        [Some(from), Some(below)] => format!("{from} to under {below}"),
        [Some(from), None] => format!("{from} or more"),
        [None, below] => format!("under {}", below.unwrap_or_default()),
    };

    let starts =
        levels.iter().filter_map(|level| Some(format!("“{}” at {}", level.name, shown(level.from?, metric))));
    let shares =
        levels.iter().map(|level| format!("{} “{}”", Unit::Share.show(level.share.mean, 0), level.name));
    let mut sentences = vec![
        format!("On {}, start {}.", named(metric), listed(&starts.collect::<Vec<_>>())),
        format!("Of all {}, that makes {}.", layout.noun.1, listed(&shares.collect::<Vec<_>>())),
    ];
    if levels.iter().any(|level| (level.share.mean - level.wanted).abs() > NEAR + level.share.half_width()) {
        sentences.push(lump(asked, edges, tally));
    }

    let mut table =
        Table::new("levels", "Levels, on fresh dice", &["Level", &metric.label, "Asked for", "Share"]);
    table.rows.extend(levels.iter().map(|level| {
        let wanted = Cell::number(level.wanted, format!("{}%", (level.wanted * 1e3).round() / 10.0));
        vec![
            Cell::text(level.name),
            Cell::text(span(level)),
            wanted,
            Cell::estimate(level.share, Unit::Share),
        ]
    }));
    let settings = asked.settings(&levels.iter().filter_map(|level| level.from).collect::<Vec<_>>());
    let file = scenario_file(asked, &settings);
    let confirmed = search::confirmed_on(games, layout, lab);
    let scenario = &asked.built.scenario;
    let players: Vec<_> =
        (0..scenario.sides().len()).map(|side| scenario.policy(side).name.as_str()).collect();
    let played = format!("The shares are those of {}; other play gives other shares.", players.join(" v "));
    let quote = |level: &Level| Quote {
        label: format!("Share of “{}”", level.name),
        value: level.share,
        unit: Unit::Share,
    };
    let level_json = |level: &Level| json!({"name": level.name, "from": level.from, "wanted": level.wanted, "share": level.share});
    Answer {
        sentences,
        tables: vec![table],
        figures: vec![figure(asked, &levels, edges, tally, &format!("{played} {confirmed}"))],
        notes: [played, confirmed].into_iter().chain(file.clone().err()).collect(),
        quotes: levels.iter().map(quote).collect(),
        json: json!({
            "metric": metric.name,
            "levels": levels.iter().map(level_json).collect::<Vec<_>>(),
            "set": search::set_json(if file.is_ok() { &settings } else { &[] }),
            "games": games,
            "fresh_seed": lab.confirming().seed,
        }),
        files: file.into_iter().map(|text| ("levels.toml".to_owned(), text)).collect(),
        ..Answer::default()
    }
}

/// Why the shares were missed: the larger lump of games beside the edge that is furthest out.
fn lump(asked: &Levels, edges: &[i64], tally: &Tally) -> String {
    let layout = asked.built.game.layout();
    let miss = |&(place, &edge): &(usize, &i64)| {
        let wanted: f64 = asked.wanted[..=place].iter().map(|(_, share)| share).sum();
        (tally.games(..edge) as f64 / tally.games(..) as f64 - wanted).abs()
    };
    let (_, &edge) =
        edges.iter().enumerate().max_by(|a, b| miss(a).total_cmp(&miss(b))).expect("there are two levels");
    let beside = tally.0.range(..edge).next_back().into_iter().chain(tally.0.range(edge..).next());
    let (&steps, &games) = beside.max_by_key(|(_, games)| **games).expect("a game was played");
    let [from, below] =
        [steps, steps + 1].map(|steps| shown(asked.score(steps as f64), &layout.metrics[asked.metric]));
    let share = Unit::Share.show(games as f64 / tally.games(..) as f64, 0);
    format!(
        "No edges come nearer to the shares asked for: {share} of {} fall in the one step from {from} to under {below}.",
        layout.noun.1
    )
}

/// The scenario with these levels, or else why there can be none.
fn scenario_file(asked: &Levels, settings: &[search::Setting]) -> Result<String, String> {
    let (present, scenario) = (asked.present(), &asked.built.scenario);
    let refused = |cause: &str| format!("No scenario file is written, since {cause}.");
    if asked.metric != asked.built.game.layout().score {
        return Err(refused("a scenario has no levels of this metric"));
    }
    if let Some((name, _)) =
        present.iter().find(|(name, _)| asked.wanted.iter().all(|(wanted, _)| wanted != name))
    {
        return Err(refused(&format!("the scenario also has a level “{name}”")));
    }
    let built = search::edited(scenario, settings).build().map_err(|problem| refused(problem.message()))?;
    Ok(built.changes_toml(&format!("{}, with new levels", scenario.title)))
}

fn figure(asked: &Levels, levels: &[Level], edges: &[i64], tally: &Tally, sample: &str) -> Figure {
    let layout = asked.built.game.layout();
    let metric = &layout.metrics[asked.metric];
    let ends = tally.edges(&[TAIL, 1.0 - 2.0 * TAIL, TAIL]);
    let (least, most) = (ends[0].min(edges[0]) - 1, ends[1].max(edges[edges.len() - 1]));
    let (width, games) = ((most - least) / MOST_BARS + 1, tally.games(..));
    // A bar stands over the lowest score that it holds, so a band begins half a step before its edge.
    let bar = |bar: i64| {
        let middle = asked.score((bar * width) as f64 + (width - 1) as f64 / 2.0);
        (middle, Estimate::wilson(tally.games(bar * width..(bar + 1) * width), games))
    };
    let points = (least.div_euclid(width)..=most.div_euclid(width)).map(bar).collect();
    let zone = |(place, level): (usize, &Level)| {
        let [from, to] = [level.from, level.below].map(|end| end.map(|end| end - asked.score(0.5)));
        Zone {
            from,
            to,
            label: format!("{} {}", capital(level.name), Unit::Share.show(level.share.mean, 0)),
            shaded: place % 2 == 1,
        }
    };
    let y = Axis::new(format!("Share of {}", layout.noun.1), Scale::Share);
    let bars =
        Curves::new(Style::Bars, gap::axis(metric), y, vec![Series { name: capital(layout.noun.1), points }]);
    Figure {
        name: "levels".into(),
        title: format!("{}, cut into levels", metric.label),
        caption: format!(
            "How often each result comes up, and the level that it earns; the rarest results at each end are not drawn. {sample}"
        ),
        plot: Plot::Curves(vec![Curves { zones: levels.iter().enumerate().map(zone).collect(), ..bars }]),
    }
}
