//! What can be told about a step without running it.

use super::{Recipe, Select, Step, build::PLAIN_ROOM};
use crate::common::{
    check::{Check, Checked, InvalidField, check_each, check_name, check_percent},
    names::same_name,
};

impl Check for Step {
    fn check(&self) -> Checked {
        self.links().into_iter().try_for_each(Select::check)?;
        match self {
            Self::Bsp { rooms, .. } => rooms.check(),
            Self::Drunk { walk, .. } => walk.check(),
            Self::Rooms { rooms, .. } => rooms.check(),
            Self::Maze { maze, .. } => maze.check(),
            Self::RoomsAndMazes { rooms, .. } => rooms.check(),
            Self::Caves { caves, .. } => caves.check(),
            Self::Islands { islands, .. } => islands.check(),
            Self::Megadungeon { table } => table.check(),
            Self::Markov { chain } => chain.check(),
            Self::Doors { percent, .. } => check_percent("percent", *percent),
            Self::Prefabs { prefabs, .. } => prefabs
                .iter()
                .try_for_each(|prefab| check_name("name", &prefab.name).and(prefab.count.check())),
            Self::Place { things, apart } => {
                check_each("things", things).and(check_each("apart", apart))
            }
            _ => Ok(()),
        }
    }
}

impl Step {
    /// Every link of its chains, nested ones too.
    fn links(&self) -> Vec<&Select> {
        let mut links: Vec<_> = match self {
            Self::Fill { at, .. } | Self::Degrade { at, .. } | Self::Scatter { at, .. } => {
                at.iter().collect()
            }
            Self::Place { things, .. } => things.iter().flat_map(|thing| &thing.at).collect(),
            _ => Vec::new(),
        };
        let mut next = 0;
        while let Some(&link) = links.get(next) {
            if let Select::Add(chain) | Select::Remove(chain) | Select::Intersect(chain) = link {
                links.extend(chain);
            }
            next += 1;
        }
        links
    }
}

impl Recipe {
    /// A misspelt `RoomsOf` would select nothing, and nobody would know why.
    pub(super) fn check_room_kinds(&self, step: &Step) -> Checked {
        for link in step.links() {
            if let Select::RoomsOf(kind) = link
                && let Some(known) = self.room_kinds()
                && !known.iter().any(|own| same_name(own, kind))
            {
                let allowed =
                    format_args!("a kind of room that a step makes: {}", known.join(", "));
                return Err(InvalidField::new("RoomsOf", format_args!("`{kind}`"), allowed));
            }
        }
        Ok(())
    }

    /// `None` if a game's own code may add others.
    fn room_kinds(&self) -> Option<Vec<&str>> {
        let mut kinds = vec![PLAIN_ROOM];
        for step in &self.steps {
            match step {
                Step::Prefabs { prefabs, .. } => kinds.extend(prefabs.iter().map(|own| &*own.name)),
                Step::Megadungeon { table } => {
                    kinds.extend(table.elements.iter().map(|own| &*own.name));
                }
                Step::Custom(_) => return None,
                _ => {}
            }
        }
        Some(kinds)
    }
}
