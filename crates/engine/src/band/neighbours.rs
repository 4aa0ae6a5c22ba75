//! How the rows of a table make way when one of them is added, given other totals, or taken out.

use super::Band;
use crate::{Problem, Result};
use indexmap::IndexMap;

/// The new label of each of the `others` that must change, when a row goes from the totals `old` to `new`.
pub fn making_way<'l>(
    others: &'l [String],
    old: Option<&str>,
    new: Option<&str>,
) -> Result<IndexMap<&'l str, String>> {
    let new = new.map(read).transpose()?;
    let parsed = |label: &'l String| Some((label.as_str(), Band::parse(label)?));
    let mut rows: Vec<_> = others.iter().filter_map(parsed).collect();
    rows.sort_by_key(|(_, band)| band.first());
    if let Some(old) = old.and_then(Band::parse) {
        hand_over(&mut rows, old, new);
    }
    if let Some(new) = new {
        for (label, band) in &mut rows {
            *band = trimmed(label, *band, new)?;
        }
    }
    rows.retain(|(label, band)| Band::parse(label) != Some(*band));
    let labelled = |(label, band): (&'l str, Band)| (label, band.to_string());
    Ok(rows.into_iter().map(labelled).collect())
}

fn read(totals: &str) -> Result<Band> {
    Band::parse(totals).ok_or_else(|| {
        Problem::new(format!("`{totals}` is not a run of totals"))
            .help("type one such as 7, 2-4, 10+ or 3 or less")
    })
}

/// The rows on either side take the totals that the `old` one gives up.
fn hand_over(rows: &mut [(&str, Band)], old: Band, new: Option<Band>) {
    let place = rows.partition_point(|(_, band)| band.first() < old.first());
    let (lower, higher) = rows.split_at_mut(place);
    let below = lower.last_mut().map(|(_, band)| band);
    let above = higher.first_mut().map(|(_, band)| band);
    let Some(kept) = new.and_then(|new| new.shared(old)) else {
        match (below, above) {
            (Some(below), _) => below.high = old.high,
            (None, Some(above)) => above.low = old.low,
            (None, None) => {}
        }
        return;
    };
    if let Some(below) = below.filter(|_| kept.first() > old.first()) {
        below.high = Some(kept.first() - 1);
    }
    if let Some(above) = above.filter(|_| kept.last() < old.last()) {
        above.low = Some(kept.last() + 1);
    }
}

fn trimmed(label: &str, band: Band, new: Band) -> Result<Band> {
    if band.shared(new).is_none() {
        return Ok(band);
    }
    match (band.first() < new.first(), band.last() > new.last()) {
        (true, false) => Ok(Band {
            high: Some(new.first() - 1),
            ..band
        }),
        (false, true) => Ok(Band {
            low: Some(new.last() + 1),
            ..band
        }),
        (true, true) => Err(
            Problem::new(format!("that would cut the row {label} in two"))
                .help("begin or end where that row does"),
        ),
        (false, false) => Err(
            Problem::new(format!("this table already has a row for {label}"))
                .help("leave that row a total, or delete it first"),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::making_way;

    fn changes(others: &str, old: Option<&str>, new: Option<&str>) -> String {
        let others: Vec<_> = others.split(' ').map(str::to_owned).collect();
        match making_way(&others, old, new) {
            Ok(labels) => Vec::from_iter(labels.into_values()).join(" "),
            Err(problem) => problem.message().to_owned(),
        }
    }

    #[test]
    fn neighbours_give_up_totals_and_take_them_over() {
        assert_eq!(changes("2-6 7+", None, Some("10+")), "7-9");
        assert_eq!(changes("2-6 7+", None, Some("6-8")), "2-5 9+");
        assert_eq!(changes("2-4 10+", Some("5-9"), Some("6-10")), "2-5 11+");
        assert_eq!(changes("2-4 10+", Some("5-9"), None), "2-9");
        assert_eq!(changes("5-9 10+", Some("2-4"), None), "2-9");
        assert_eq!(changes("2-6", Some("7+"), Some("7-12")), "");
    }

    #[test]
    fn no_row_is_swallowed_or_cut_in_two() {
        assert!(changes("2-6 7+", None, Some("2-6")).contains("already has a row for 2-6"));
        assert!(changes("2-6 7+", None, Some("4")).contains("in two"));
        assert!(changes("2-6 7+", None, Some("many")).contains("not a run"));
    }
}
