//! A game's counts become its curves: Polars groups them by point, sums them and joins the gaps.

use engine::estimate::Estimate;
use engine::figure;
use engine::histogram::{Count, Histogram, Statistic};
use polars::prelude::*;

pub(super) fn series(histogram: &Histogram) -> PolarsResult<Vec<figure::Series>> {
    let counts = frame(&histogram.counts)?;
    let mut all = Vec::new();
    for (series, name) in histogram.series.iter().enumerate() {
        let own = counts.filter(&counts["series"].u64()?.equal(series as u64))?;
        let estimates = estimates(histogram, &own)?;
        all.push(figure::Series {
            name: name.clone(),
            points: histogram.xs.iter().copied().zip(estimates).collect(),
        });
    }
    Ok(all)
}

fn frame(counts: &[Count]) -> PolarsResult<DataFrame> {
    let column = |field: fn(&Count) -> u64| Vec::from_iter(counts.iter().map(field));
    df! {
        "series" => column(|count| count.series as u64),
        "point" => column(|count| count.point as u64),
        "times" => column(|count| count.times),
        "value" => column(|count| count.value),
        "is_final" => Vec::from_iter(counts.iter().map(|count| count.is_final)),
    }
}

/// One for each point of a series.
fn estimates(histogram: &Histogram, counts: &DataFrame) -> PolarsResult<Vec<Estimate>> {
    let games = histogram.games;
    let points = df!("point" => Vec::from_iter(0..histogram.xs.len() as u64))?;
    let per_game = |times| Estimate::exact(times as f64 / games as f64);
    let share = |times| Estimate::wilson(times, games);
    let times = || sum_at_each(&points, counts, "times");
    Ok(match histogram.statistic {
        Statistic::PerGame => whole(&times()?)?.map(per_game).collect(),
        Statistic::ShareOfGames => whole(&times()?)?.map(share).collect(),
        Statistic::ShareFromHereOn => whole(&cum_sum(&times()?, true)?)?.map(share).collect(),
        Statistic::Spread => spread(&points, &carried_forward(&points, counts)?)?,
    })
}

/// The `counts`, with each finished game repeated at every later point. Without them a mean would
/// rise as the worst games dropped out.
fn carried_forward(points: &DataFrame, counts: &DataFrame) -> PolarsResult<DataFrame> {
    let is_final = counts["is_final"].bool()?;
    let mut all = counts
        .filter(&!is_final)?
        .select(["point", "value", "times"])?;
    let finished = counts.filter(is_final)?;
    if finished.height() == 0 {
        return Ok(all);
    }
    for alike in finished.partition_by_stable(["value"], true)? {
        let so_far = cum_sum(&sum_at_each(points, &alike, "times")?, false)?;
        let value = alike["value"].new_from_index(0, points.height());
        all.vstack_mut(&points.hstack(&[value, so_far.into_column()])?)?;
    }
    Ok(all)
}

/// At each point, the mean `value` and its first and ninth deciles.
fn spread(points: &DataFrame, counts: &DataFrame) -> PolarsResult<Vec<Estimate>> {
    let counts = counts.filter(&counts["times"].u64()?.gt(0))?;
    let mut counts = counts.sort(["point", "value"], SortMultipleOptions::default())?;
    let weighted = (&counts["value"] * &counts["times"])?;
    counts.with_column(weighted.with_name("weighted".into()))?;
    let games = sum_at_each(points, &counts, "times")?;
    let totals = sum_at_each(points, &counts, "weighted")?;

    // The running total goes on through all the points, so what the earlier ones hold is taken off.
    let earlier = (&cum_sum(&games, false)? - &games)?;
    let of_point = points.hstack(&[
        games.clone().with_name("games".into()).into_column(),
        earlier.with_name("earlier".into()).into_column(),
    ])?;
    let counts = joined_by_point(&counts, &of_point)?;
    let running = cum_sum(counts["times"].as_materialized_series(), false)?;
    let at_or_below = running.u64()? - counts["earlier"].u64()?;
    let decile = |tenths: u64| -> PolarsResult<Series> {
        let is_reached = (&at_or_below * 10).gt_eq(&(counts["games"].u64()? * tenths));
        let reached = counts.filter(&is_reached)?;
        let first =
            reached.unique_stable(Some(&["point".into()]), UniqueKeepStrategy::First, None)?;
        sum_at_each(points, &first, "value")
    };

    let lows = decile(1)?;
    let highs = decile(9)?;
    let means = whole(&totals)?.zip(whole(&games)?);
    let means = means.map(|(total, games)| total as f64 / games.max(1) as f64);
    let bands = whole(&lows)?.zip(whole(&highs)?);
    let estimate = |(mean, (low, high))| Estimate {
        mean,
        low: low as f64,
        high: high as f64,
    };
    Ok(means.zip(bands).map(estimate).collect())
}

/// The sum of `column` at each of the `points`, which is 0 where nothing was counted.
fn sum_at_each(points: &DataFrame, counts: &DataFrame, column: &str) -> PolarsResult<Series> {
    #[expect(
        deprecated,
        reason = "its successor needs the lazy engine, which is slow to build"
    )]
    let sums = counts.group_by(["point"])?.select([column]).sum()?;
    let sums = joined_by_point(points, &sums)?;
    let sums = sums
        .column(&format!("{column}_sum"))?
        .as_materialized_series();
    Ok(sums
        .fill_null(FillNullStrategy::Zero)?
        .with_name(column.into()))
}

/// Every row of `left`, in order, beside the row of `right` for its point.
fn joined_by_point(left: &DataFrame, right: &DataFrame) -> PolarsResult<DataFrame> {
    let how = JoinArgs {
        maintain_order: MaintainOrderJoin::Left,
        ..JoinArgs::new(JoinType::Left)
    };
    left.join(right, ["point"], ["point"], how, None)
}

fn whole(numbers: &Series) -> PolarsResult<impl Iterator<Item = u64>> {
    Ok(numbers.u64()?.into_no_null_iter())
}
