//! Users' text in SVG, XML and HTML.

/// `text` for an element or an attribute in double quotes. What XML cannot hold at all is replaced.
pub(crate) fn escape(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || "\u{fffe}\u{ffff}".contains(letter);
    html_escape::encode_double_quoted_attribute(&text.replace(is_forbidden, "\u{fffd}")).into()
}
