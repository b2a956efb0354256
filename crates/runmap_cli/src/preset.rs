//! `runmap preset`.

use runmap::{MapPreset, level::LevelPreset};

use crate::{Failure, output::print};

#[derive(clap::Args)]
pub struct PresetArgs {
    /// The preset to print
    name: Option<String>,
}

impl PresetArgs {
    pub fn run(self) -> Result<(), Failure> {
        let maps = MapPreset::ALL.map(|preset| (preset.name(), preset.summary()));
        let levels = LevelPreset::ALL.map(|preset| (preset.name(), preset.summary()));
        let Some(name) = self.name else {
            let list = |presets: &[(&str, &str)]| {
                presets
                    .iter()
                    .map(|(name, summary)| format!("  {name:21}{summary}\n"))
                    .collect::<String>()
            };
            return print(&format!("Run maps:\n{}\nLevels:\n{}", list(&maps), list(&levels)));
        };
        match (name.parse::<MapPreset>(), name.parse::<LevelPreset>()) {
            (Ok(preset), _) => print(preset.ron()),
            (_, Ok(preset)) => print(preset.ron()),
            (Err(mut unknown), Err(other)) => {
                unknown.known.extend(other.known);
                Err(unknown.into())
            }
        }
    }
}
