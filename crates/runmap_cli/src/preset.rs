//! `runmap preset`.

use runmap::MapPreset;

use crate::{Failure, output::print};

#[derive(clap::Args)]
pub struct PresetArgs {
    /// The preset to print
    name: Option<String>,
}

impl PresetArgs {
    pub fn run(self) -> Result<(), Failure> {
        match self.name {
            Some(name) => print(name.parse::<MapPreset>()?.ron()),
            None => print(
                &MapPreset::ALL.map(|preset| format!("{preset:10}{}\n", preset.summary())).concat(),
            ),
        }
    }
}
