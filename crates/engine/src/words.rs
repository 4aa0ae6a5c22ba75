//! The English that every game and question needs.

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    listed_with(items, "and")
}

/// The same, with another `joint`: "a, b or c".
pub fn listed_with(items: &[String], joint: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {joint} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// With a space for each control character but a tab or the end of a line. A terminal would obey one,
/// and XML and TOML refuse most.
pub fn printable(text: &str) -> String {
    let shown = |(at, letter): (usize, char)| {
        let is_layout = matches!(letter, '\t' | '\n') || text[at..].starts_with("\r\n");
        if letter.is_control() && !is_layout {
            ' '
        } else {
            letter
        }
    };
    text.char_indices().map(shown).collect()
}

/// With a space for every control character, as a title, a name or a comment needs.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// "British" for `british`.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// "four", but "14".
pub fn spelt(count: u64) -> String {
    let words = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ];
    words
        .get(count as usize)
        .map_or_else(|| crate::estimate::grouped(count), |&word| word.to_owned())
}

/// "Supply dump" for `supply_dump`.
pub fn label(name: &str) -> String {
    capital(&name.replace('_', " "))
}

/// The same names, with "(2)" after one that comes a second time.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    numbered(names, |name, count| format!("{name} ({count})"))
}

/// The same names, with a number from 2 up given to one that comes again.
pub fn numbered(
    names: impl IntoIterator<Item = String>,
    with: fn(&str, usize) -> String,
) -> Vec<String> {
    let mut taken = indexmap::IndexSet::new();
    for name in names {
        let mut free = name.clone();
        let mut count = 1;
        while !taken.insert(free) {
            count += 1;
            free = with(&name, count);
        }
    }
    taken.into_iter().collect()
}
