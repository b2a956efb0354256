//! The one way in which the names of kinds, tags, tiles, steps and presets are matched.

/// Whether two names are the same but for letter case, spaces, `_` and `-`.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars()
            .filter(|&letter| !letter.is_whitespace() && !"_-".contains(letter))
            .flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

/// The value of the entry that `name` means: the one spelt just so, or else the first that is the
/// same but for letter case, spaces, `_` and `-`. All of runmap looks names up in this way.
///
/// ```
/// let prices = [("Mini boss", 3), ("shop", 1), ("Shop", 2)];
/// assert_eq!(runmap::find_by_name(prices, "mini_boss"), Some(3));
/// assert_eq!(runmap::find_by_name(prices, "Shop"), Some(2));
/// assert_eq!(runmap::find_by_name(prices, "SHOP"), Some(1));
/// ```
pub fn find_by_name<N: AsRef<str>, T>(
    entries: impl IntoIterator<Item = (N, T), IntoIter: Clone>,
    name: &str,
) -> Option<T> {
    let mut entries = entries.into_iter();
    let exact = entries.clone().find(|(own, _)| own.as_ref() == name);
    let (_, value) = exact.or_else(|| entries.find(|(own, _)| same_name(own.as_ref(), name)))?;
    Some(value)
}
