//! `runmap learn`.

use std::path::PathBuf;

use runmap::{
    files,
    level::{Examples, Slicing},
    limits::{MAX_PIXELS, MAX_TEXT_BYTES},
};

use crate::{
    Failure,
    input::unworkable,
    output::{Output, note, spare},
};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// Only PNG is read, but the others are better refused as pictures than as texts.
const PICTURES: [&str; 6] = ["bmp", "gif", "jpeg", "jpg", "png", "webp"];
/// Deep enough that each row of an example has a line of its own.
const DEPTH: usize = 6;

#[derive(clap::Args)]
pub struct LearnArgs {
    /// Example levels: texts with one glyph to a tile, or PNG pictures
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The side of a picture's tiles
    #[arg(long, value_name = "PIXELS", default_value_t = Slicing::default().tile_size)]
    tile_size: u32,
    /// The pixel where a picture's first whole tile starts; with it, even 0,0, what is left over at
    /// the right and the bottom is dropped
    #[arg(long, value_name = "X,Y", value_parser = parse_offset)]
    offset: Option<(u32, u32)>,
    /// Merges tiles that differ in at most this percentage of their pixels
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    tolerance: f32,
    /// The glyphs that block the player; with them, every level can be finished
    #[arg(long, value_name = "GLYPHS", allow_hyphen_values = true)]
    solid: Option<String>,
    /// The levels are seen from above: they are made connected, in place of finishable by jumps
    #[arg(long, requires = "solid")]
    top_down: bool,
    /// Replaces this file, whole or not at all; `-` is standard output
    #[arg(short, long, value_name = "RECIPE")]
    output: PathBuf,
}

fn parse_offset(text: &str) -> Result<(u32, u32), &'static str> {
    let pair =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pair.ok_or("it must be two whole numbers, such as 0,8")
}

impl LearnArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.files.iter().try_for_each(|file| spare(file, &self.output))?;
        let offset = self.offset.unwrap_or_default();
        let slicing = Slicing { tile_size: self.tile_size, offset, tolerance: self.tolerance };
        let mut examples = Examples::default();
        for file in &self.files {
            let ending = file.extension().unwrap_or_default();
            let is_picture = PICTURES.iter().any(|picture| ending.eq_ignore_ascii_case(picture));
            let bytes =
                files::read(file, if is_picture { 8 * MAX_PIXELS } else { MAX_TEXT_BYTES })?;
            let added = if is_picture || bytes.starts_with(PNG_SIGNATURE) {
                match self.offset {
                    Some(_) => examples.add_cropped_png(&bytes, slicing),
                    None => examples.add_png(&bytes, slicing),
                }
            } else {
                examples.add_text(bytes)
            };
            added.map_err(|cause| unworkable(file, cause))?;
        }
        note(&examples);

        let recipe = match self.solid.as_deref() {
            Some(solid) if self.top_down => examples.top_down_recipe(solid),
            solid => examples.recipe(solid),
        };
        let recipe = recipe.map_err(|cause| unworkable(&self.output, cause))?;
        // A recipe that can give no level is better refused now than when a game loads it.
        recipe.generate(0).map_err(|cause| unworkable(&self.output, cause))?;
        let mut output = Output::open(Some(&self.output))?;
        output.write(runmap::to_ron_nested(&recipe, DEPTH)?)?;
        output.finish()
    }
}
