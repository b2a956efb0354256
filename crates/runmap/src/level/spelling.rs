//! When two tiles, or two steps of a game's own, have one name.

/// What must differ for two names to be defined side by side. Looking a name up is more lenient:
/// `boss room` and `boss_room` may be two things, but where there is only one, either finds it.
pub(super) fn spelling(name: &str) -> String {
    name.trim().to_lowercase()
}
