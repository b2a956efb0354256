//! Where the legend and its entries lie, for fitting, picking and drawing alike.

use bevy::prelude::*;

use super::{Frame, LegendEntry, ShownMap};

/// These are in units of the font's size.
const LINE: f32 = 2.3;
const HEADING: f32 = 2.9;
const FOOT: f32 = 0.7;
const ICON_AND_PADDING: f32 = 4.6;
const LETTER: f32 = 0.62;

const MARGIN: f32 = 20.0;
/// The legend gives way to the map where it would take more than this part of the width.
const MOST_OF_WIDTH: f32 = 0.3;

/// The place of the legend in a frame of `size`, if it is wanted and there is room.
pub(super) fn legend_rect(shown: &ShownMap, size: Vec2, covered: f32) -> Option<Rect> {
    let (theme, entries) = (&shown.theme, &shown.labels.legend);
    let letters = entries.iter().map(|entry| entry.label_length(theme)).max()?.max(7);
    let width = (ICON_AND_PADDING + LETTER * letters as f32) * theme.font_size;
    let fitting = ((size.y - 2.0 * MARGIN) / theme.font_size - HEADING - FOOT) / LINE;
    let lines = fitting.floor().min(entries.len() as f32);
    let corner = size / 2.0 - MARGIN;
    let height = (HEADING + LINE * lines + FOOT) * theme.font_size;
    let fits = lines >= 1.0 && width + MARGIN <= (size.x - covered) * MOST_OF_WIDTH;
    (cfg!(feature = "draw") && theme.legend && fits)
        .then(|| Rect::from_corners(corner - Vec2::new(width, height), corner))
}

impl Frame {
    /// Each entry of the legend that fits, with its line.
    pub(crate) fn legend_entries<'a>(
        &self,
        shown: &'a ShownMap,
    ) -> impl Iterator<Item = (Rect, &'a LegendEntry)> + use<'a> {
        let (card, em) = (self.legend.unwrap_or_default(), shown.theme.font_size);
        let entries = shown.labels.legend.iter().enumerate().map(move |(line, entry)| {
            let top = card.max.y - (HEADING + LINE * line as f32) * em;
            (Rect::new(card.min.x, top - LINE * em, card.max.x, top), entry)
        });
        entries.take_while(move |(line, ..)| line.min.y > card.min.y)
    }
}
