//! Lines of dots, dashes and strokes.

use std::ops::Range;

use bevy::prelude::*;
use runmap::look::{EdgePattern, Marks};

use super::{
    art::Art,
    painter::{Layer, Painter, Stamp},
};

pub(super) struct Pen {
    pub layer: Layer,
    pub pattern: EdgePattern,
    pub color: Color,
    /// In the units of the line, which spaces the marks.
    pub width: f32,
    /// Logical pixels to one of those units.
    pub scale: f32,
    /// How much broader than `width` it draws.
    pub boldness: f32,
}

impl Pen {
    /// Draws a stretch of a line. `point_at` takes a distance along it to the frame.
    pub fn draw(&self, painter: &mut Painter, stretch: Range<f32>, point_at: impl Fn(f32) -> Vec2) {
        let line = Stamp::part(Art::Disc, Rect::new(0.5, 0.0, 0.5, 1.0));
        let Marks { pitch, filled } = self.pattern.marks();
        let (stamp, filled, boldness) = match self.pattern {
            // A bolder dot is longer too.
            EdgePattern::Dotted => (Art::Disc.into(), filled * self.boldness.sqrt(), self.boldness),
            // Strokes are broad already, so they grow less.
            EdgePattern::Hatched => {
                (Art::Disc.into(), filled * self.boldness, self.boldness.sqrt())
            }
            _ => (line, filled, self.boldness),
        };
        let length = stretch.end - stretch.start;
        let marks = (length / (pitch * self.width)).round().max(1.0);
        let step = length.max(self.width) / marks;
        let half_breadth = self.width * self.pattern.breadth() * boldness * self.scale / 2.0;
        let color = LinearRgba::from(self.color);
        for mark in 0..marks as u32 {
            let middle = stretch.start + step * (mark as f32 + 0.5);
            let [tail, head] = [-0.5, 0.5].map(|side| point_at(middle + side * step * filled));
            let along = (head - tail) / 2.0;
            let across = along.perp().normalize_or_zero() * half_breadth;
            painter.quad(self.layer, &stamp, tail + along, along, across, color);
        }
    }
}
