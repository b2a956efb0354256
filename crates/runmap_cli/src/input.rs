//! The config and the seed that the arguments name.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    str::FromStr,
};

use runmap::{
    MapConfig, MapError, MapGenerator, MapPreset, Seed, UnknownPreset, files::read_ron,
    level::LevelPreset,
};
use serde::de::DeserializeOwned;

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
    pub input: PathBuf,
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
        let mut config = load::<MapPreset, MapConfig>(&self.input)?;
        config.width = self.width.unwrap_or(config.width);
        config.height = self.height.unwrap_or(config.height);
        config.walks = self.walks.unwrap_or(config.walks);
        MapGenerator::new(&config).map_err(|cause| self.failure(cause))
    }

    pub fn failure(&self, cause: MapError) -> Failure {
        unworkable(&self.input, cause)
    }
}

/// The preset that `input` names, or else the file.
pub fn load<Preset, Value>(input: &Path) -> Result<Value, Failure>
where
    Preset: FromStr<Err = UnknownPreset> + Into<Value>,
    Value: DeserializeOwned,
{
    match input.to_string_lossy().parse::<Preset>() {
        Ok(preset) => Ok(preset.into()),
        Err(_) if input.exists() => Ok(read_ron(input)?),
        Err(unknown) if unknown.name.parse::<MapPreset>().is_ok() => {
            Err(Failure::OtherCommand(unknown.name, "map"))
        }
        Err(unknown) if unknown.name.parse::<LevelPreset>().is_ok() => {
            Err(Failure::OtherCommand(unknown.name, "level"))
        }
        Err(unknown) => Err(Failure::NoSuchInput(unknown)),
    }
}

pub fn unworkable(input: &Path, cause: impl std::error::Error + 'static) -> Failure {
    Failure::Unworkable { input: input.display().to_string(), cause: Box::new(cause) }
}
