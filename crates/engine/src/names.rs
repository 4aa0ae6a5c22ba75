//! The one rule for names: the author's wins over a built-in one, so that nothing we add later changes a stored file.

use std::borrow::Cow;

/// Before its name, this always means our scenario, policy, fact or column.
pub const BUILT_IN_PREFIX: &str = "built_in_";

/// The spelling of `name` that no file, counter or knob of the author's can take.
pub fn built_in(name: &str) -> String {
    format!("{BUILT_IN_PREFIX}{name}")
}

/// A name means the same in capitals, but is seldom typed so.
pub(crate) fn in_lower_case(name: &str) -> Cow<'_, str> {
    if name
        .bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
    {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(name.to_lowercase())
    }
}

pub(crate) fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// `ace_of_spades` for "Ace of spades".
pub fn as_a_word(name: &str) -> String {
    let name = name.to_lowercase();
    name.replace(|letter| !is_in_a_word(letter), "_")
}

/// An expression with some of its names replaced.
pub(crate) fn with_words_replaced(
    text: &str,
    mut replace: impl FnMut(&str) -> Option<String>,
) -> String {
    let mut replaced = String::with_capacity(text.len());
    for piece in text.split_inclusive(|letter| !is_in_a_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_a_word(letter));
        replaced += replace(word).as_deref().unwrap_or(word);
        replaced += &piece[word.len()..];
    }
    replaced
}

/// The key of the one side of a solo game, which is also its flag.
pub const LONE_SIDE: &str = "policy";

/// What to type to give the side a policy: `--policy selfless`, or `--plan raiders=attack`.
pub fn policy_flag(side: &str, policy: &str) -> String {
    match side {
        LONE_SIDE => format!("--{LONE_SIDE} {policy}"),
        _ => format!("--plan {side}={policy}"),
    }
}

/// The flag that names a policy of the side, as a message calls it: `--policy`, or `--plan raiders`.
pub fn flag_of(side: &str) -> String {
    match side {
        LONE_SIDE => format!("--{LONE_SIDE}"),
        _ => format!("--plan {side}"),
    }
}
