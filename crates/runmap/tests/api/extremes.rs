//! Any file gives a result or a clear error: each number at its extremes, and each list emptied.

use std::panic::catch_unwind;

use crate::readers::{self, Reader};

const EXTREMES: [&str; 12] = [
    "0",
    "1",
    "2",
    "-1",
    "101",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
    "NaN",
    "1e30",
    "-1e30",
];

/// `text` with one number at an extreme, or with one list emptied, in every way.
fn at_extremes(text: &str) -> Vec<Vec<u8>> {
    let mut spans = Vec::new();
    let (mut lists, mut is_quoted, mut after) = (Vec::new(), false, 0);
    for (at, letter) in text.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted || at < after => {}
            '[' => lists.push(at + 1),
            ']' => spans.extend(lists.pop().map(|first| (first..at, &[""][..]))),
            '0'..='9' => {
                after = at + text[at..].find(|next| !matches!(next, '0'..='9' | '.')).unwrap();
                spans.push((at..after, &EXTREMES[..]));
            }
            _ => {}
        }
    }
    let changed = spans.into_iter().flat_map(|(span, values)| {
        values.iter().map(move |value| [&text[..span.start], value, &text[span.end..]].concat())
    });
    changed.map(Vec::from).collect()
}

/// Gives how many of `files` were accepted.
pub fn count_accepted(files: impl IntoIterator<Item = Vec<u8>>, reader: &Reader) -> usize {
    let is_accepted = |file: &Vec<u8>| {
        let fail =
            |_| panic!("this is a fault in {}:\n{}", reader.name, String::from_utf8_lossy(file));
        catch_unwind(|| (reader.read)(file)).unwrap_or_else(fail).is_some()
    };
    files.into_iter().filter(is_accepted).count()
}

#[test]
fn files_at_their_extremes() {
    for reader in &readers::ALL {
        for sample in (reader.samples)() {
            let files = at_extremes(str::from_utf8(&sample).unwrap());
            // A plain text has no numbers or lists.
            assert!(files.is_empty() || count_accepted(files, reader) > 10, "{}", reader.name);
            assert_eq!(count_accepted([sample], reader), 1, "{}", reader.name);
        }
    }
}
