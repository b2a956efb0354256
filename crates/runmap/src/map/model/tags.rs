//! The tags of a map's rooms, or of its edges.

use std::{collections::BTreeSet, sync::Arc};

use crate::common::names::same_name;

/// Each tag with the number of its room or edge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(BTreeSet<(u32, Arc<str>)>);

impl Tags {
    pub fn iter(&self) -> impl Iterator<Item = (u32, &str)> {
        self.0.iter().map(|(place, tag)| (*place, &**tag))
    }

    /// The tags of one place, if there is one, in alphabetical order.
    pub fn of(&self, place: Option<usize>) -> impl Iterator<Item = &str> {
        let from = |place: usize| (place as u32, Arc::<str>::default());
        let own = place.map(|place| self.0.range(from(place)..from(place + 1)));
        own.into_iter().flatten().map(|(_, tag)| &**tag)
    }

    pub fn insert(&mut self, place: usize, tag: Arc<str>) {
        self.0.insert((place as u32, tag));
    }

    /// Says whether the place had the tag.
    pub fn remove(&mut self, place: Option<usize>, tag: &str) -> bool {
        let before = self.0.len();
        self.0.retain(|(own, name)| Some(*own as usize) != place || !same_name(name, tag));
        self.0.len() < before
    }
}
