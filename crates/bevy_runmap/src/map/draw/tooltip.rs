//! What the tooltip says.

use bevy::prelude::*;
use runmap::{Cell, RoomState};

use super::{Snapshot, look::Look};

const CLOSED: &str = "Closed.";

pub(super) struct Tooltip {
    /// The centre and radius in the frame of what it is about.
    pub circle: (Vec2, f32),
    pub heading: String,
    pub lines: Vec<String>,
}

impl Snapshot<'_> {
    /// The tooltip of the edge or the room that the player points at.
    pub(super) fn tooltip(&self) -> Option<Tooltip> {
        match self.cursor.hovered_edge {
            Some((from, to)) => self.edge_tooltip(from, to),
            None => Some(self.room_tooltip(self.pointed_at()?)),
        }
    }

    fn room_tooltip(&self, cell: Cell) -> Tooltip {
        let look = self.room_look(cell);
        let mut lines = vec![look.description.into()];
        lines.extend(self.badge_lines(self.room_badges(cell)));
        // Keys cannot point at an edge, so an open room also tells of the way there.
        if self.shown.state(cell) == RoomState::Open {
            let player = self.shown.player();
            let way = self.edge_look(player, cell).map(|kind| kind.look);
            lines.extend(way.map(|way| format!("Way there: {}", way.label())));
            lines.extend(self.badge_lines(self.edge_badges(player, cell)));
        }
        if self.shown.progress().is_closed(cell) {
            lines.push(CLOSED.into());
        }
        Tooltip { circle: self.circle(cell), heading: look.label(), lines }
    }

    fn edge_tooltip(&self, from: Cell, to: Cell) -> Option<Tooltip> {
        let mut badges = self.edge_badges(from, to);
        let look = match self.edge_look(from, to) {
            Some(kind) => kind.look,
            None if badges.is_empty() => return None,
            None => self.badge_look(badges.remove(0)),
        };
        let mut lines = vec![look.description.into()];
        lines.extend(self.badge_lines(badges));
        if self.shown.progress().is_edge_closed(from, to) {
            lines.push(CLOSED.into());
        }
        let icon = self.shown.stroke(from, to).icon(self.shown.room_radius());
        Some(Tooltip { circle: self.ornament_circle(icon), heading: look.label(), lines })
    }

    fn badge_lines(&self, tags: Vec<&str>) -> Vec<String> {
        tags.into_iter().map(|tag| in_one_line(&self.badge_look(tag))).collect()
    }
}

fn in_one_line(look: &Look) -> String {
    if look.description.is_empty() {
        return look.label();
    }
    format!("{}: {}", look.label(), look.description)
}
