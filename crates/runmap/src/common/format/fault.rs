//! What is wrong with a RON text, in the words of the person who typed it.

use ron::error::{Error, Position, SpannedError};

/// The message for `fault`. `wanted` has the names that may stand at its place, if any.
pub(super) fn explain(fault: &SpannedError, text: &str, wanted: &[&str]) -> String {
    let (before, after) = text.split_at(offset(text, fault.span.end));
    match &fault.code {
        Error::Message(message) => message.clone(),
        _ if text.trim().is_empty() => "the text is empty".into(),
        error if after.trim().is_empty() => {
            format!("the text ends here, so it may be cut off ({error})")
        }
        _ if after.starts_with(is_invisible) => {
            let code = after.chars().next().map_or(0, u32::from);
            format!("an invisible character (U+{code:04X}) stands here; delete it")
        }
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) if !wanted.is_empty() => {
            format!("a name must stand here, without quotes: one of `{}`", wanted.join("`, `"))
        }
        error => remedy(error, before, after).map_or_else(|| error.to_string(), String::from),
    }
}

/// Whether `letter` is one that comes unseen with text pasted from a terminal or a web page: a
/// control code, a no-break or zero-width space, or a byte-order mark.
fn is_invisible(letter: char) -> bool {
    (letter.is_control() && !letter.is_whitespace())
        || matches!(letter, '\u{a0}' | '\u{200b}' | '\u{feff}')
}

/// Advice for the usual slips, where the parser's own words are about its grammar.
fn remedy(error: &Error, before: &str, after: &str) -> Option<&'static str> {
    let follows_digit = before.ends_with(|letter: char| letter.is_ascii_digit());
    Some(match error {
        Error::ExpectedComma if follows_digit && after.starts_with('.') => {
            "this must be a whole number"
        }
        Error::ExpectedComma if after.starts_with("()") => "this takes no brackets",
        Error::ExpectedStructLike => "a `(` is missing here, or `()` after the name before",
        Error::ExpectedDifferentStructName { .. } if after.starts_with(':') => {
            "these fields need brackets of their own, as in `((x: 1, y: 2))`"
        }
        Error::ExpectedChar => "this must be one letter in single quotes, like 'B'",
        Error::ExpectedString => "this must be a text in double quotes",
        Error::InvalidIntegerDigit { .. } | Error::ExpectedInteger => "this must be a whole number",
        Error::IntegerOutOfBounds => {
            "this number is out of range: a size or a count is 0 or more, and a colour's part 0 to 255"
        }
        _ if before.trim_end().ends_with('#') || after.starts_with('#') => {
            "a comment starts with `//`"
        }
        _ => return None,
    })
}

/// The byte at `position`, whose line and column count from 1.
fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line + text[line..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}
