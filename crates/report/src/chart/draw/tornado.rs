//! How far each parameter moves a result, as bars from the unchanged value.

use super::flags;
use super::geometry::Rect;
use super::ink::{BLACK, MUTED, Paint, Pen, WHITE};
use super::legend::{self, Sample};
use super::listing::Listing;
use super::notes::Spread;
use super::numbers::{self, bounds, drawable};
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::text::{Block, SMALL, widest};
use crate::chart::columns::Columns;
use engine::estimate::Estimate;
use engine::figure::{Axis, Mark};
use polars::prelude::{DataFrame, PolarsResult};
use std::collections::BTreeSet;

const BAR: f64 = 8.5;

/// One setting of a parameter.
struct End {
    setting: Block,
    value: Estimate,
    rises: bool,
    /// Where its line starts within the row, and how deep that line is.
    line: (f64, f64),
}

pub(super) fn draw(
    sheet: &mut Sheet,
    frame: &DataFrame,
    x_axis: &Axis,
    base: f64,
) -> PolarsResult<()> {
    let (labels, swings): (Vec<_>, Vec<_>) = frame.groups("parameter")?.into_iter().unzip();
    let source = |rows: &DataFrame| Ok(rows.texts("source")?.swap_remove(0));
    let sources = swings
        .iter()
        .map(source)
        .collect::<PolarsResult<Vec<_>>>()?;
    let scale = &x_axis.scale;
    let theme = sheet.theme;
    let base = if base.is_finite() { base } else { 0.0 };
    // In a fixed order, so that a source has the same fill from one chart to the next.
    let ordered = BTreeSet::from_iter(&sources);
    let own = |nth| Paint {
        colour: sheet.chosen(nth).unwrap_or(theme.source(nth).colour),
        ..theme.source(nth)
    };
    let paints: Vec<_> = (0..ordered.len()).map(own).collect();
    let paint = |source| {
        paints[ordered
            .iter()
            .position(|&other| other == source)
            .unwrap_or(0)]
    };
    let key: Vec<_> = ordered
        .iter()
        .map(|&source| (Sample::Area(paint(source)), source.clone()))
        .collect();
    legend::draw(sheet, &key);

    let listing = Listing::new(sheet, &labels, 0.36);
    let room = (sheet.right - listing.left) * 0.25;
    let rows = swings
        .iter()
        .map(|swing| ends(sheet, swing, base, room))
        .collect::<PolarsResult<Vec<_>>>()?;
    let [falling, rising] = [false, true].map(|rises| {
        widest(
            rows.iter()
                .flatten()
                .filter(|end| end.rises == rises)
                .map(|end| &end.setting),
        )
    });
    let span = numbers::span(
        scale,
        rows.iter()
            .flatten()
            .flat_map(|end| bounds(&end.value))
            .chain([base]),
    );
    let range = sheet.adjustments.range(false, 0);
    sheet.notes.beyond(
        range,
        rows.iter()
            .flatten()
            .map(|end| end.value.mean)
            .chain([base]),
    );
    let x = Ruler::level(
        sheet,
        scale,
        range.unwrap_or(span),
        (listing.left + falling + 3.0, sheet.right - rising - 3.0),
    );
    let places = numbers::fair_decimals(scale, rows.iter().flatten().map(|end| &end.value));
    let unchanged = Mark {
        at: base,
        label: format!("Unchanged: {}", numbers::show(scale, base, places)),
    };
    flags::draw(sheet, &x, &[unchanged], &[]);

    let depths = rows.iter().map(|ends| {
        ends.iter()
            .map(|end| end.line.0 + end.line.1)
            .fold(BAR, f64::max)
    });
    let (mut graph, tops) = listing.draw(sheet, x.clone(), &depths.collect::<Vec<_>>());

    let mut whiskers = Vec::new();
    for (((source, ends), top), name) in sources.iter().zip(&rows).zip(&tops).zip(&labels) {
        let paint = Paint {
            colour: sheet.colour_of(name).unwrap_or(paint(source).colour),
            ..paint(source)
        };
        for End {
            setting,
            value,
            rises,
            line,
        } in ends
        {
            let y = top + line.0 + line.1 / 2.0;
            graph.bar(
                sheet,
                [(base, y - BAR / 2.0), (value.mean, y + BAR / 2.0)],
                paint,
            );
            whiskers.push((*value, y));
            let reach = setting.width / 2.0 + 3.0;
            let middle = if *rises {
                x.at(value.high.max(base)) + reach
            } else {
                x.at(value.low.min(base)) - reach
            };
            sheet.patch(
                setting,
                Rect::around((middle, y), setting.width, setting.height),
                MUTED,
                WHITE,
            );
        }
    }
    sheet.line_behind_text(
        x.at(base),
        (graph.plot.top, graph.plot.bottom),
        Pen::thin(MUTED),
    );
    sheet
        .notes
        .add("The setting tried is at the end of each bar.");
    let whiskers = whiskers
        .into_iter()
        .map(|(value, y)| graph.level_whisker(value, y, Pen::thin(BLACK)));
    sheet.notes.spread(
        Spread::Whiskers,
        "95% interval of the change",
        whiskers.collect(),
    );
    graph.annotate(sheet, 0, Vec::new(), |(x, row)| {
        Some((x, tops.get(row as usize)? + BAR / 2.0))
    });
    graph.x_axis(sheet, Some(x_axis));
    Ok(())
}

/// Two ends that pull opposite ways share a line. Otherwise each has its own.
fn ends(sheet: &Sheet, rows: &DataFrame, base: f64, room: f64) -> PolarsResult<Vec<End>> {
    let end = |(setting, value): (String, Estimate)| {
        let setting = sheet.wrap(SMALL, &setting, room);
        let value = drawable(&value)?;
        Some(End {
            line: (0.0, setting.height.max(BAR)),
            setting,
            value,
            rises: value.mean >= base,
        })
    };
    let mut ends: Vec<_> = rows
        .texts("setting")?
        .into_iter()
        .zip(rows.estimates("")?)
        .filter_map(end)
        .collect();
    if let [a, b] = &mut ends[..] {
        // An end that changes nothing takes whichever side is free.
        if a.value.mean == base {
            a.rises = !b.rises;
        } else if b.value.mean == base {
            b.rises = !a.rises;
        }
        if a.rises != b.rises {
            a.line.1 = a.line.1.max(b.line.1);
            b.line = a.line;
            return Ok(ends);
        }
    }
    let mut next = 0.0;
    for end in &mut ends {
        end.line.0 = next;
        next += end.line.1 + 0.5;
    }
    Ok(ends)
}
