//! The config and the seed that the arguments name.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use runmap::{MapConfig, MapError, MapGenerator, MapPreset, Seed, files::read_ron};

use crate::{Failure, output::note};

#[derive(clap::Args)]
pub struct SeedArg {
    /// A number or any text; a fresh one, shown on standard error, if left out
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<Seed>,
}

impl SeedArg {
    pub fn or_fresh(&self) -> Seed {
        self.seed.unwrap_or_else(|| {
            // The standard library keys each hasher from the system's randomness.
            let seed = Seed(RandomState::new().hash_one(()) >> 32);
            note(format_args!("seed {seed}"));
            seed
        })
    }
}

#[derive(clap::Args)]
pub struct ConfigArgs {
    /// A preset's name or a config file
    #[arg(value_name = "PRESET|FILE", default_value = "default")]
    input: PathBuf,
    /// Columns, in place of the config's
    #[arg(long, value_name = "W")]
    width: Option<u32>,
    /// Rows, in place of the config's
    #[arg(long, value_name = "H")]
    height: Option<u32>,
    /// Walks, in place of the config's
    #[arg(long, value_name = "N")]
    walks: Option<u32>,
}

impl ConfigArgs {
    pub fn generator(&self) -> Result<MapGenerator, Failure> {
        let mut config: MapConfig = match self.input.to_string_lossy().parse::<MapPreset>() {
            Ok(preset) => preset.config(),
            Err(_) if self.input.exists() => read_ron(&self.input)?,
            Err(unknown) => return Err(Failure::NoSuchInput(unknown)),
        };
        config.width = self.width.unwrap_or(config.width);
        config.height = self.height.unwrap_or(config.height);
        config.walks = self.walks.unwrap_or(config.walks);
        MapGenerator::new(&config).map_err(|cause| self.failure(cause))
    }

    pub fn failure(&self, cause: MapError) -> Failure {
        Failure::Map { input: self.input.display().to_string(), cause }
    }
}
