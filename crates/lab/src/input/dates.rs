//! Dates in a spreadsheet's spellings, as day numbers of the game's calendar.

use engine::calendar;

fn day_number(day: i64, month: i64) -> Option<i64> {
    const MONTHS: [&str; 12] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ];
    calendar::parse(&format!(
        "{day} {}",
        MONTHS.get(usize::try_from(month - 1).ok()?)?
    ))
}

/// "1945-07-27", in a game that begins in `first_year`.
pub(crate) fn iso(text: &str, first_year: i32) -> Option<i64> {
    let numbers: Vec<i32> = text
        .split('-')
        .map(|part| part.parse().ok())
        .collect::<Option<_>>()?;
    let &[year, month, day] = &numbers[..] else {
        return None;
    };
    Some(day_number(day.into(), month.into())? + 365 * (i64::from(year) - i64::from(first_year)))
}

/// Every day of a year that `text` could mean. The year is ignored, since a spreadsheet adds the present one unasked.
pub(crate) fn readings(text: &str) -> Vec<i64> {
    let is_time = |word: &&str| word.contains(':') || ["am", "pm"].contains(&&*word.to_lowercase());
    let text = text
        .split_once('T')
        .filter(|(date, _)| iso(date, 0).is_some())
        .map_or(text, |(date, _)| date);
    let words: Vec<_> = text
        .split([' ', '-', '/', '.', ','])
        .filter(|it| !it.is_empty() && !is_time(it))
        .collect();
    let numbers: Option<Vec<i32>> = words.iter().map(|word| word.parse().ok()).collect();
    let pairs = match numbers.as_deref() {
        Some(&[100..=9999, month, day]) => vec![(day, month)],
        Some(&[one, other] | &[one, other, _]) => vec![(one, other), (other, one)],
        Some(_) => Vec::new(),
        None => {
            return words
                .windows(2)
                .find_map(|pair| calendar::parse(&pair.join(" ")))
                .into_iter()
                .collect();
        }
    };
    let mut days: Vec<_> = pairs
        .into_iter()
        .filter_map(|(day, month)| day_number(day.into(), month.into()))
        .collect();
    days.dedup();
    days
}
