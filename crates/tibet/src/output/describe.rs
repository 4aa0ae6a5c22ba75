//! How a run went, in sentences and tables.

use super::row::{BRITISH_WIN, FLED, LOSSES, TURN_LIMIT, TURNS};
use super::{Tibet, charts};
use crate::battle::Ending;
use crate::setup::Side;
use crate::setup::charts::Cause;
use engine::estimate::{Estimate, Moments, Unit, grouped, in_words};
use engine::game::{Description, Totals};
use engine::table::{Cell, Table};
use engine::words::capital;

pub(super) fn describe(game: &Tibet, totals: &Totals) -> Description {
    Description {
        sentences: sentences(game, totals),
        tables: vec![causes(game, totals), lamas(game, totals)],
        figures: vec![
            charts::strength(game, totals),
            charts::endings(game, totals),
            charts::losses(game, totals),
        ],
        extras: Vec::new(),
    }
}

fn sentences(game: &Tibet, totals: &Totals) -> Vec<String> {
    let estimates = totals.estimates(&game.layout);
    let mean = |metric: usize| format!("{:.1}", estimates[metric].mean);
    let often = |ending| {
        let battles: u64 =
            (1..=game.setup.rules.turns).map(|turn| totals.counts[game.cells.ended(turn, ending)]).sum();
        in_words(battles as f64 / totals.games as f64, "battle", "battles")
    };
    let wins = estimates[BRITISH_WIN];
    let verdict = match (wins.low, wins.high) {
        (0.8.., _) => ": the scenario is lopsided in their favour",
        (0.6.., _) => ": the scenario favours them",
        (_, ..=0.2) => ": the scenario is lopsided against them",
        (_, ..=0.4) => ": the scenario favours the Tibetans",
        (0.4.., ..=0.6) => ": a fair game",
        _ => "",
    };
    let mut sentences = vec![
        format!("With these plans the British win {} of battles{verdict}.", wins.show_mean(Unit::Share)),
        format!(
            "The Tibetans rout them in {}, and win on time in {}. The average battle lasts {} turns.",
            often(Ending::BritishRouted),
            often(Ending::TibetanOnTime),
            mean(TURNS)
        ),
    ];
    for side in Side::BOTH {
        let lost = |cause: &Cause| totals.counts[game.cells.lost_to(side, *cause as usize)];
        let worst =
            Cause::ALL.map(|(_, cause)| cause).into_iter().max_by_key(lost).filter(|cause| lost(cause) > 0);
        sentences.push(format!(
            "The {} lose {} figures killed and wounded on average{}, and {} flee the table.",
            ["British", "Tibetans"][side as usize],
            mean(LOSSES + side as usize),
            worst.map_or(String::new(), |cause| format!(", more to {} than to anything else", cause.name())),
            mean(FLED + side as usize),
        ));
    }
    if estimates[TURN_LIMIT].low > 0.1 {
        let share = estimates[TURN_LIMIT].show_mean(Unit::Share);
        sentences.push(format!("The turn limit, and not the fighting, decides {share} of battles."));
    }
    sentences
}

/// The mean of a count that was kept as a sum and its squares.
fn average(counts: &[u64], games: u64, most: usize) -> Cell {
    let moments = Moments { count: games, sum: counts[0].into(), squares: counts[1].into() };
    let metric = engine::game::Metric::count("", "", most.max(2) as i64);
    Cell::estimate(metric.estimate(&moments), Unit::Plain)
}

fn causes(game: &Tibet, totals: &Totals) -> Table {
    let mut table =
        Table::new("causes", "Killed and wounded in the average battle", &["Lost to", "British", "Tibetans"]);
    for (_, cause) in Cause::ALL {
        let cells = Side::BOTH.map(|side| match &totals.counts[game.cells.lost_to(side, cause as usize)..] {
            [0, ..] => Cell::default(),
            counts => average(counts, totals.games, game.cells.losses(side).len() - 1),
        });
        if cells.iter().any(|cell| *cell != Cell::default()) {
            table.rows.push([Cell::text(capital(cause.name()))].into_iter().chain(cells).collect());
        }
    }
    table.notes.push("Officers' pistols count with the rifles.".to_owned());
    table
}

fn lamas(game: &Tibet, totals: &Totals) -> Table {
    let columns = ["Lamas", "Battles", "British wins", "British losses", "Tibetan losses"];
    let mut table = Table::new("lamas", "Results by number of lamas", &columns);
    for lamas in 0..=3 {
        let counts = &totals.counts[game.cells.with_lamas(lamas)..];
        let battles = counts[0];
        if battles > 0 {
            let mut row = vec![
                Cell::number(lamas.into(), lamas.to_string()),
                Cell::number(battles as f64, grouped(battles)),
                Cell::estimate(Estimate::wilson(counts[1], battles), Unit::Share),
            ];
            let losses =
                |side| average(&counts[2 + 2 * side as usize..], battles, game.cells.losses(side).len() - 1);
            row.extend(Side::BOTH.map(losses));
            table.rows.push(row);
        }
    }
    table
}
