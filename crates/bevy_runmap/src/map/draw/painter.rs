//! Collects textured quads and labels, clipped to the view.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    sprite::Anchor,
};

use super::{art::Art, pulse::Pulse};

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Backdrop,
    Scenery,
    Paper,
    Stains,
    Glow,
    Edges,
    Rooms,
    Marks,
    Badges,
    BadgeIcons,
    LegendShadow,
    Legend,
    LegendIcons,
    TooltipShadow,
    Tooltip,
}

impl Layer {
    /// Its depth in a frame, below 1. Room entities lie between the badges and the legend.
    pub fn depth(self) -> f32 {
        f32::from(self as u8) * 0.066
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Texture {
    Art(Art),
    Image(Handle<Image>),
}

/// A part of a texture, from (0, 0) at its top left to (1, 1).
#[derive(Clone, Debug)]
pub(super) struct Stamp {
    pub texture: Texture,
    pub uv: Rect,
    /// Width over height.
    pub aspect: f32,
}

impl From<Art> for Stamp {
    fn from(art: Art) -> Self {
        Self { texture: Texture::Art(art), uv: Rect::new(0.0, 0.0, 1.0, 1.0), aspect: 1.0 }
    }
}

impl Stamp {
    pub fn part(art: Art, uv: Rect) -> Self {
        Self { uv, ..art.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Label {
    pub text: String,
    pub at: Vec2,
    pub anchor: Anchor,
    pub size: f32,
    pub color: Color,
    pub layer: Layer,
    /// The width to wrap at. A card is fitted to such a label.
    pub wrap: Option<f32>,
}

pub(super) struct Batch {
    pub layer: Layer,
    pub texture: Texture,
    pub pulse: Option<Pulse>,
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// A position and its place in the texture.
type Corner = Vec4;

pub(super) struct Painter {
    clip: Rect,
    /// How what is painted now pulses.
    pulse: Option<Pulse>,
    pub batches: Vec<Batch>,
    pub labels: Vec<Label>,
}

impl Painter {
    pub fn new(clip: Rect) -> Self {
        Self { clip, pulse: None, batches: Vec::new(), labels: Vec::new() }
    }

    /// Makes all that `paint` paints within `radius` of `centre` pulse, unless it would then swell
    /// past the view's edge, where it has been cut.
    pub fn pulsing(&mut self, pulse: Pulse, radius: f32, paint: impl FnOnce(&mut Self)) {
        let swollen = self.clip.inflate(-radius * (1.0 + pulse.swing));
        self.pulse = (pulse.swing > 0.0 && swollen.contains(pulse.centre)).then_some(pulse);
        paint(self);
        self.pulse = None;
    }

    pub fn fill(&mut self, layer: Layer, stamp: &Stamp, rect: Rect, color: impl Into<LinearRgba>) {
        self.quad(
            layer,
            stamp,
            rect.center(),
            Vec2::X * rect.half_size().x,
            Vec2::Y * rect.half_size().y,
            color,
        );
    }

    /// Fits the stamp in the square of `radius` round `centre`.
    pub fn stamp(
        &mut self,
        layer: Layer,
        stamp: &Stamp,
        centre: Vec2,
        radius: f32,
        color: impl Into<LinearRgba>,
    ) {
        let half_size = Vec2::new(stamp.aspect, 1.0) * radius / stamp.aspect.max(1.0);
        self.fill(layer, stamp, Rect::from_center_half_size(centre, half_size), color);
    }

    /// Paints the parallelogram that reaches `right` and `up` from `centre`.
    pub fn quad(
        &mut self,
        layer: Layer,
        stamp: &Stamp,
        centre: Vec2,
        right: Vec2,
        up: Vec2,
        color: impl Into<LinearRgba>,
    ) {
        let bounds = Rect::from_center_half_size(centre, right.abs() + up.abs());
        let visible = bounds.intersect(self.clip);
        let color = color.into();
        if visible.is_empty() || color.alpha <= 0.0 {
            return;
        }
        let Rect { min, max } = stamp.uv;
        let corner = |at: Vec2, u: f32, v: f32| Vec4::new(at.x, at.y, u, v);
        let corners = [
            corner(centre - right - up, min.x, max.y),
            corner(centre + right - up, max.x, max.y),
            corner(centre + right + up, max.x, min.y),
            corner(centre - right + up, min.x, min.y),
        ];
        let clip = self.clip;
        let batch = self.batch(layer, &stamp.texture);
        if visible == bounds {
            batch.add(&corners, color);
        } else {
            batch.add(&clipped(&corners, clip), color);
        }
    }

    /// Text cannot be cut, so a label is left out unless all of `extent` is in sight.
    pub fn label(&mut self, label: Label, extent: Rect) {
        if self.clip.contains(extent.min) && self.clip.contains(extent.max) {
            self.labels.push(label);
        }
    }

    fn batch(&mut self, layer: Layer, texture: &Texture) -> &mut Batch {
        let found = self.batches.iter().rposition(|batch| {
            batch.layer == layer && batch.texture == *texture && batch.pulse == self.pulse
        });
        let index = found.unwrap_or_else(|| {
            let texture = texture.clone();
            self.batches.push(Batch {
                layer,
                texture,
                pulse: self.pulse,
                positions: default(),
                uvs: default(),
                colors: default(),
                indices: default(),
            });
            self.batches.len() - 1
        });
        &mut self.batches[index]
    }
}

impl Batch {
    fn add(&mut self, polygon: &[Corner], color: LinearRgba) {
        let first = self.positions.len() as u32;
        for next in 2..polygon.len() as u32 {
            self.indices.extend([first, first + next - 1, first + next]);
        }
        self.positions.extend(polygon.iter().map(|corner| [corner.x, corner.y, 0.0]));
        self.uvs.extend(polygon.iter().map(|corner| [corner.z, corner.w]));
        self.colors.extend(polygon.iter().map(|_| color.to_f32_array()));
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// Cuts a convex polygon by each side of `clip` in turn.
fn clipped(polygon: &[Corner], clip: Rect) -> Vec<Corner> {
    let sides =
        [(0, 1.0, clip.min.x), (0, -1.0, clip.max.x), (1, 1.0, clip.min.y), (1, -1.0, clip.max.y)];
    sides.into_iter().fold(polygon.to_vec(), |polygon, (axis, inwards, limit)| {
        let depth = |corner: Corner| (corner[axis] - limit) * inwards;
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                kept.push(from);
            }
            if depth(from) * depth(to) < 0.0 {
                kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
            }
        }
        kept
    })
}
