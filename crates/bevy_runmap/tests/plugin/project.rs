//! A game with a folder of assets that change.

use std::fs;

use bevy::prelude::*;
use bevy_runmap::prelude::*;
use tempfile::TempDir;

use crate::game::{Game, engine};

pub struct Project {
    pub game: Game,
    pub folder: TempDir,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self { game: Game::from_app(engine(Some(folder.path())), RunMapPlugins), folder }
    }

    pub fn load<A: Asset>(&self, name: &'static str) -> Handle<A> {
        self.game.world().resource::<AssetServer>().load(name)
    }

    /// Saves as Windows Notepad does when asked for Unicode.
    pub fn save(&self, name: &str, text: &str) {
        let bytes: Vec<_> =
            format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    pub fn wait_for_widths(&mut self, run: Entity, widths: &[u32]) {
        let has_widths = |run: &Run| run.maps().map(|map| map.width()).eq(widths.iter().copied());
        self.game.wait_for(|game| game.world().get::<Run>(run).is_some_and(has_widths));
    }

    pub fn wait_for_failure(&mut self, parts: &[&str]) {
        self.game.wait_for(|game| {
            game.log().iter().any(|line| parts.iter().all(|part| line.contains(part)))
        });
    }
}
