//! Numbers of games as people type them.

use engine::estimate::grouped;

/// The most games that one request may need: about a day's play on two cores.
pub const MOST_GAMES: u64 = 100_000_000_000;

/// `1000000`, `1e6`, `1M`, `10k`, `2.5M` or `1,000,000`, from 1 to the limit. Never rounds.
pub fn games(typed: &str) -> Result<u64, String> {
    let text = typed.trim().to_lowercase().replace([' ', '_'], ",");
    let unreadable =
        || "write a whole number, such as 1000000, 1,000,000, 1e6, 1M or 10k".to_owned();
    let too_many = || format!("the limit is {} games", grouped(MOST_GAMES));
    let (number, zeros) = match (
        text.strip_suffix('k'),
        text.strip_suffix('m'),
        text.split_once('e'),
    ) {
        (Some(number), ..) => (number.trim_end_matches(','), 3),
        (_, Some(number), _) => (number.trim_end_matches(','), 6),
        (.., Some((number, zeros))) => (number, zeros.parse::<u32>().map_err(|_| unreadable())?),
        _ => (text.as_str(), 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.replace(',', "") + fraction;
    // "1,5M" is a decimal comma and "1.000" may be a thousand: neither is guessed at.
    let in_threes =
        whole.split(',').skip(1).all(|group| group.len() == 3) && !whole.starts_with(',');
    if !in_threes || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(unreadable());
    }
    let zeros = zeros
        .checked_sub(fraction.len() as u32)
        .ok_or_else(unreadable)?;
    match digits
        .parse::<u64>()
        .ok()
        .and_then(|digits| digits.checked_mul(10u64.checked_pow(zeros)?))
    {
        Some(0) => Err("the least is 1".to_owned()),
        Some(games @ ..=MOST_GAMES) => Ok(games),
        _ => Err(too_many()),
    }
}

#[cfg(test)]
mod tests {
    use super::games;

    #[test]
    fn every_spelling_of_a_million_is_a_million() {
        for typed in [
            "1000000",
            "1e6",
            "1E+6",
            "1M",
            "1 m",
            "1000k",
            "1,000,000",
            "1 000 000",
            "0.1e7",
        ] {
            assert_eq!(games(typed), Ok(1_000_000), "{typed}");
        }
        assert_eq!(games("2.5k"), Ok(2500));
    }

    #[test]
    fn nothing_is_guessed_or_rounded() {
        for typed in [
            "", "k", "-5", "1.5", "1.000", "1,5M", "10,00", "1.2345k", "1e-3", "nan", "inf", "ten",
        ] {
            assert!(
                games(typed).is_err_and(|cause| cause.contains("whole number")),
                "{typed}"
            );
        }
        for typed in ["100000000001", "1e30", "99999999999999999999999"] {
            assert!(
                games(typed).is_err_and(|cause| cause.contains("100,000,000,000")),
                "{typed}"
            );
        }
    }
}
