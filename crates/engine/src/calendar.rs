//! Dates as day numbers in a year that is not a leap year: 1 January is 1.

use chrono::{Datelike, NaiveDate};

const YEAR: i32 = 1945;

/// Reads "15 July", "July 15" or "15th Jul".
pub fn parse(text: &str) -> Option<i64> {
    let words = text.split_whitespace().map(|word| {
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            word.trim_end_matches(char::is_alphabetic)
        } else {
            word
        }
    });
    let dated = format!("{} {YEAR}", words.collect::<Vec<_>>().join(" "));
    ["%d %B %Y", "%B %d %Y"]
        .iter()
        .find_map(|format| NaiveDate::parse_from_str(&dated, format).ok())
        .map(|date| i64::from(date.ordinal()))
}

/// The day that `20` means in "20-25 July", given the later one.
pub(crate) fn in_month_of(day: f64, date: i64) -> Option<i64> {
    parse(&format!("{day} {}", format(date, "%B")))
}

/// "15 July".
pub fn long(day: i64) -> String {
    format(day, "%-d %B")
}

/// "15 Jul", for an axis.
pub fn short(day: i64) -> String {
    format(day, "%-d %b")
}

/// "1945-07-15", where day 1 is the first of `year`.
pub fn iso(year: i32, day: i64) -> String {
    format!(
        "{:04}-{}",
        i64::from(year) + (day - 1).div_euclid(365),
        format(day, "%m-%d")
    )
}

fn format(day: i64, pattern: &str) -> String {
    let ordinal = (day - 1).rem_euclid(365) as u32 + 1;
    NaiveDate::from_yo_opt(YEAR, ordinal)
        .map_or_else(String::new, |date| date.format(pattern).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_as_people_write_them() {
        let fifteenth = 31 + 28 + 31 + 30 + 31 + 30 + 15;
        for text in ["15 July", "July 15", "15th jul", " 15  JULY "] {
            assert_eq!(parse(text), Some(fifteenth), "{text}");
        }
        assert_eq!(parse("32 July"), None);
        assert_eq!(long(fifteenth + 31), "15 August");
    }
}
