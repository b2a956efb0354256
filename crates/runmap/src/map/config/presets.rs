//! The built-in configs.

crate::common::presets::presets! {
    /// A built-in config.
    MapPreset.config() -> super::MapConfig, ".runmap.ron" {
        /// Six kinds and a real choice at every fork. It works at every size.
        Default = "default",
        /// Bare random walks that may cross, with one kind.
        Walks = "walks",
        /// Exact shares of each kind, in the manner of Slay the Spire.
        Spire = "spire",
        /// Guarantees for every route, and many choices.
        Fair = "fair",
        /// A few lanes with kinds of road, rewards, a mid-boss and a choice of two bosses.
        Caravan = "caravan",
        /// A star chart with side ways, on which the player may go back.
        Sector = "sector",
    }
}
