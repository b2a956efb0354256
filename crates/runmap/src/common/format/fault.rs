//! What is wrong with a RON text, in the words of the person who typed it.

use ron::error::{Error, Position, SpannedError};

use super::FormatError;

pub(super) struct Fault {
    error: Error,
    start: Position,
    end: Position,
    field: String,
}

impl Fault {
    pub fn new(error: SpannedError, field: &str) -> Box<Self> {
        let (start, end) = (error.span.start, error.span.end);
        Box::new(Self {
            error: error.code,
            start,
            end,
            field: field.trim_matches(['.', '?']).into(),
        })
    }

    /// Where the text has a field or variant that is wrong only in letter case, and its spelling.
    pub fn miscased_name(&self, text: &str) -> Option<(usize, &'static str)> {
        let (found, expected) = self.unknown_name()?;
        let name = expected.iter().find(|name| name.eq_ignore_ascii_case(found))?;
        Some((text[..offset(text, self.end)].rfind(found)?, name))
    }

    /// `read` gives the fault of another text of the same type.
    pub fn into_error(self, text: &str, read: impl Fn(&str) -> Option<Box<Self>>) -> FormatError {
        let (before, after) = text.split_at(offset(text, self.end));
        let message = match &self.error {
            Error::Message(message) => message.clone(),
            _ if text.trim().is_empty() => "the text is empty".into(),
            error if after.trim().is_empty() => {
                format!("the text ends here, so it may be cut off ({error})")
            }
            error => (self.names_allowed(text, read))
                .or_else(|| remedy(error, before, after).map(String::from))
                .unwrap_or_else(|| error.to_string()),
        };
        FormatError::Content {
            line: self.end.line,
            column: self.end.col,
            field: self.field,
            message,
        }
    }

    fn unknown_name(&self) -> Option<(&str, &'static [&'static str])> {
        match &self.error {
            Error::NoSuchStructField { expected, found, .. }
            | Error::NoSuchEnumVariant { expected, found, .. } => Some((found, expected)),
            _ => None,
        }
    }

    /// The parser lists the names that it takes only when it is given a wrong one.
    fn names_allowed(
        &self,
        text: &str,
        read: impl Fn(&str) -> Option<Box<Self>>,
    ) -> Option<String> {
        let at = match self.error {
            Error::ExpectedIdentifier => self.end,
            Error::SuggestRawIdentifier(_) => self.start.min(self.end),
            _ => return None,
        };
        let probe = read(&format!("{} no_such_name:", &text[..offset(text, at)]))?;
        let names = probe.unknown_name()?.1.join("`, `");
        Some(format!("a name must stand here, without quotes: one of `{names}`"))
    }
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

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line + text[line..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}
