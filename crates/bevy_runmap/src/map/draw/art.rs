//! The built-in pictures. Each is white, to be tinted, and is made when it is first needed.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use runmap::{Icon, look};
use zeno::{Fill, Mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Art {
    Icon(Icon),
    Disc,
    /// A disc that fades out from its centre.
    Glow,
    /// A circle drawn with one stroke of a brush.
    Ring,
    /// A thin circle.
    Circlet,
    /// Four corners, round the chosen room.
    Brackets,
    /// Two strokes of a brush, over what is closed.
    Cross,
    Arrowhead,
    Hills,
    Pines,
    /// A sheet of three by three tiles, whose middle row and column repeat.
    Paper,
}

const DISC: &str = "M4 50 A46 46 0 0 1 96 50 A46 46 0 0 1 4 50 Z";
const CIRCLET: &str = "M2 50 A48 48 0 0 1 98 50 A48 48 0 0 1 2 50 Z \
    M5 50 A45 45 0 0 1 95 50 A45 45 0 0 1 5 50 Z";
const RING: &str = "M62 5 C30 -3 3 20 3 51 C3 78 25 97 51 97 C78 97 97 76 97 51 C97 33 88 19 73 12 \
    C85 22 92 35 92 51 C91 73 74 89 51 89 C28 89 11 73 11 51 C11 26 33 7 60 12 Q66 9 62 5 Z";
const BRACKETS: &str = "M3 28 V3 H28 V9 H9 V28 Z M72 3 H97 V28 H91 V9 H72 Z \
    M97 72 V97 H72 V91 H91 V72 Z M28 97 H3 V72 H9 V91 H28 Z";
const CROSS: &str = "M6 13 Q7 5 15 6 Q33 22 51 41 Q69 21 90 5 Q95 5 94 10 Q76 29 59 50 Q78 71 95 92 \
    Q95 96 91 95 Q70 78 51 59 Q33 78 16 95 Q7 95 7 86 Q24 67 42 50 Q25 31 6 13 Z";
const HILLS: &str = "M2 76 L24 42 L30 49 L46 20 L64 52 L72 40 L98 76 L86 72 L73 47 L69 58 L76 74 L60 68 \
    L52 54 L54 48 L46 27 L33 52 L42 72 L30 66 L24 47 Z";
const PINES: &str = "M34 14 L47 38 H41 L53 57 H45 L56 73 H36 V86 H32 V73 H12 L23 57 H15 L27 38 H21 Z \
    M73 38 L83 56 H78 L90 76 H75 V86 H71 V76 H59 L68 56 H63 Z";

#[derive(Resource, Default)]
pub(super) struct ArtCache(HashMap<Art, Handle<Image>>);

impl ArtCache {
    pub fn image(&mut self, art: Art, images: &mut Assets<Image>) -> Handle<Image> {
        self.0.entry(art).or_insert_with(|| images.add(art.render())).clone()
    }
}

impl Art {
    fn render(self) -> Image {
        match self {
            // A sink is drawn three times the size of a room.
            Self::Icon(icon @ (Icon::Skull | Icon::Dragon | Icon::Lich | Icon::Gate)) => {
                with_mipmaps(1024, |side| outline(icon.path(), side))
            }
            Self::Icon(icon) => with_mipmaps(512, |side| outline(icon.path(), side)),
            Self::Disc => with_mipmaps(64, |side| outline(DISC, side)),
            Self::Ring => with_mipmaps(512, |side| outline(RING, side)),
            Self::Circlet => with_mipmaps(512, |side| outline(CIRCLET, side)),
            Self::Brackets => with_mipmaps(256, |side| outline(BRACKETS, side)),
            Self::Cross => with_mipmaps(256, |side| outline(CROSS, side)),
            Self::Arrowhead => with_mipmaps(128, |side| outline(look::ARROWHEAD, side)),
            Self::Hills => with_mipmaps(256, |side| outline(HILLS, side)),
            Self::Pines => with_mipmaps(256, |side| outline(PINES, side)),
            Self::Glow => with_mipmaps(128, |side| shade(side, glow)),
            Self::Paper => image(768, 1, shade(768, paper)),
        }
    }
}

/// Every smaller size is drawn anew, which is crisper than shrinking the largest.
fn with_mipmaps(side: u32, pixels: impl Fn(u32) -> Vec<u8>) -> Image {
    let levels = side.ilog2() - 1;
    image(side, levels, (0..levels).map(|level| pixels(side >> level)).collect::<Vec<_>>().concat())
}

fn image(side: u32, levels: u32, pixels: Vec<u8>) -> Image {
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.mip_level_count = levels;
    image.data = Some(pixels);
    // A pixel-art game's default sampler would make these jagged.
    image.sampler = ImageSampler::linear();
    image
}

fn outline(path: &str, side: u32) -> Vec<u8> {
    let scale = side as f32 / Icon::SIZE;
    let (coverage, _) = Mask::new(path)
        .style(Fill::EvenOdd)
        .transform(Some(zeno::Transform::scale(scale, scale)))
        .size(side, side)
        .render();
    coverage.into_iter().map(|alpha| [255, 255, 255, alpha]).collect::<Vec<_>>().into_flattened()
}

/// Calls `color` with each pixel's place, from (0, 0) to (1, 1).
fn shade(side: u32, color: fn(Vec2) -> Vec4) -> Vec<u8> {
    let places = (0..side * side)
        .map(|pixel| (UVec2::new(pixel % side, pixel / side).as_vec2() + 0.5) / side as f32);
    places
        .map(|place| (color(place) * 255.0).to_array().map(|part| part as u8))
        .collect::<Vec<_>>()
        .into_flattened()
}

fn glow(place: Vec2) -> Vec4 {
    Vec3::ONE.extend(smooth(1.0 - 2.0 * place.distance(Vec2::splat(0.5))))
}

fn paper(place: Vec2) -> Vec4 {
    let tile = place * 3.0;
    let mottle = noise(tile, 4) * 0.45 + noise(tile, 12) * 0.3 + noise(tile, 40) * 0.25;
    let grain = noise(tile, 128);
    // The distance in from the sheet's torn edge, in tiles.
    let inwards =
        tile.min(3.0 - tile).min_element() - 0.015 - 0.06 * mottle * mottle - 0.006 * grain;
    let scorch = (1.0 - smooth(inwards / (0.2 + 0.35 * mottle))) * 0.55
        + (1.0 - smooth(inwards / 0.035)) * 0.5;
    let lightness = 0.925 + 0.05 * mottle + 0.025 * grain;
    (Vec3::splat(lightness) - Vec3::new(0.24, 0.36, 0.48) * scorch).extend(smooth(inwards / 0.006))
}

/// Value noise from 0 to 1 that repeats with every tile, which has `cells` of it to a side.
fn noise(tile: Vec2, cells: u32) -> f32 {
    let place = tile * cells as f32;
    let corner = |x: u32, y: u32| {
        let (x, y) = ((place.x as u32 + x) % cells, (place.y as u32 + y) % cells);
        (runmap::Seed(cells.into()).numbered((x << 16 | y).into()).0 >> 40) as f32
            / (1 << 24) as f32
    };
    let along = |y| corner(0, y).lerp(corner(1, y), smooth(place.x.fract()));
    along(0).lerp(along(1), smooth(place.y.fract()))
}

fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
