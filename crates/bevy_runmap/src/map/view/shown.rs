//! What a view shows: the one source of positions and states for entities, picking and drawing.

use bevy::prelude::*;
use runmap::{Cell, Layout, Point, Progress, RoomId, RoomRef, Run, RunMap, look};

use super::{
    RoomSight,
    labels::Labels,
    paths::{LongEdges, long_edges},
};
use crate::theme::{Theme, Travel};

/// A little past a room's edge still counts as the room.
const PICKING_MARGIN: f32 = 1.2;

/// What a view shows. The plugin keeps it on each view whose run exists.
///
/// Positions are on the view's canvas, the parent of its rooms and edges.
#[derive(Component, Debug)]
pub struct ShownMap {
    pub(crate) run: Entity,
    pub(super) act: u32,
    pub(super) map: RunMap,
    pub(super) layout: Layout,
    pub(super) progress: Progress,
    /// The view's theme, or the last one that was valid.
    pub(crate) theme: Theme,
    /// Takes a layout's points to the canvas.
    to_canvas: Mat2,
    pub(super) long_edges: LongEdges,
    pub(super) labels: Labels,
    pub(crate) frame: Entity,
    pub(crate) canvas: Entity,
    /// In the order of their cells.
    pub(super) rooms: Vec<(Cell, Entity)>,
    pub(super) edges: Vec<Entity>,
    /// Whether anything has changed since its rooms and edges were spawned.
    pub(super) has_stale_parts: bool,
}

impl ShownMap {
    pub(super) fn new(
        run_entity: Entity,
        run: &Run,
        theme: Theme,
        frame: Entity,
        canvas: Entity,
    ) -> Self {
        let layout = Layout::new(run.map());
        let mut shown = Self {
            run: run_entity,
            act: run.act(),
            map: run.map().clone(),
            long_edges: long_edges(run.map(), &layout),
            layout,
            progress: run.progress(),
            theme,
            to_canvas: Mat2::IDENTITY,
            labels: Labels::default(),
            frame,
            canvas,
            rooms: Vec::new(),
            edges: Vec::new(),
            has_stale_parts: false,
        };
        shown.apply_theme();
        shown
    }

    /// Works out again what follows from the theme, and from the map's kinds and tags.
    pub(super) fn apply_theme(&mut self) {
        let (across, along) = match self.theme.travel {
            Travel::Up => (Vec2::X, Vec2::Y),
            Travel::Down => (Vec2::X, Vec2::NEG_Y),
            Travel::Left => (Vec2::NEG_Y, Vec2::NEG_X),
            Travel::Right => (Vec2::NEG_Y, Vec2::X),
        };
        let spaced =
            Mat2::from_cols(across * self.theme.column_spacing, along * self.theme.row_spacing);
        self.to_canvas = spaced * look::spread(&self.map);
        self.gather_labels();
    }

    /// The map.
    pub fn map(&self) -> &RunMap {
        &self.map
    }

    /// The act that it shows.
    pub fn act(&self) -> u32 {
        self.act
    }

    /// The entity of a room of that act.
    pub fn entity(&self, room: impl Into<RoomRef>) -> Option<Entity> {
        let cell = room.into().within(self.act)?;
        let index = self.rooms.binary_search_by_key(&cell, |room| room.0).ok()?;
        Some(self.rooms[index].1)
    }

    /// The centre of the room at `cell`.
    pub fn position(&self, cell: impl Into<Cell>) -> Vec2 {
        self.place(self.layout.position(cell))
    }

    /// The radius of the room at `cell`.
    pub fn radius(&self, cell: impl Into<Cell>) -> f32 {
        let theme = &self.theme;
        let unit = theme
            .column_spacing
            .min(theme.row_spacing)
            .min(theme.room_size / 2.0 / Layout::ROOM_RADIUS);
        self.layout.radius(cell) * unit
    }

    /// The room that can be picked at `point`.
    pub fn room_at(&self, point: Vec2) -> Option<Cell> {
        let cell = self.cell_near(point);
        let is_hit = || self.position(cell).distance(point) <= self.radius(cell) * PICKING_MARGIN;
        (self.map.contains(cell) && self.sight(cell) != RoomSight::Hidden && is_hit())
            .then_some(cell)
    }

    /// A box round all rooms.
    pub fn bounds(&self) -> Rect {
        let (low, high) = self.layout.bounds();
        Rect::from_corners(self.place(low), self.place(high))
    }

    /// The player's way and the rooms open to them.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn id(&self, cell: Cell) -> RoomId {
        RoomId::new(self.act, cell)
    }

    pub(crate) fn player(&self) -> Cell {
        self.progress.trail().last().copied().unwrap_or(self.map.source())
    }

    /// The radius of an ordinary room.
    pub(crate) fn room_radius(&self) -> f32 {
        self.radius((0, 0))
    }

    /// The direction of travel, of length 1.
    pub(crate) fn forward(&self) -> Vec2 {
        self.to_canvas.y_axis.normalize()
    }

    pub(crate) fn cell_near(&self, point: Vec2) -> Cell {
        let Vec2 { x, y } = self.to_canvas.inverse() * point;
        self.layout.cell_at(Point { x, y })
    }

    pub(super) fn place(&self, point: Point) -> Vec2 {
        self.to_canvas * Vec2::new(point.x, point.y)
    }
}
