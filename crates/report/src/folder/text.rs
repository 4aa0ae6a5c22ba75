//! No control character goes raw into a file of text, wherever it came from.

use std::borrow::Cow;
use std::path::Path;

/// `contents` as they should be written to `file`.
pub(super) fn harmless<'c>(file: &Path, contents: &'c [u8]) -> Cow<'c, [u8]> {
    let ending = file.extension().and_then(|ending| ending.to_str());
    match (ending, str::from_utf8(contents)) {
        (Some("csv" | "html" | "md" | "svg" | "toml" | "txt"), Ok(text)) => {
            engine::words::printable(text).into_bytes().into()
        }
        (Some("json"), Ok(text)) => escaped(text).into_bytes().into(),
        _ => contents.into(),
    }
}

/// JSON lets some stand raw in a string. Escaped, they still read back as they were.
fn escaped(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for letter in json.chars() {
        match letter {
            '\u{7f}'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(letter)),
            _ => text.push(letter),
        }
    }
    text
}
