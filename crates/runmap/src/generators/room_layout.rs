//! Finding places for an exact number of rectangular rooms.

use super::error::GeneratorError;
use crate::{
    common::{
        check::{Checked, InvalidField, require},
        limits::MAX_TILES,
        seed::SeedRng,
    },
    grid::{Area, Selection},
};

/// How many random places are tried for each room before all are packed tightly instead.
const TRIES_PER_ROOM: u64 = 60;

pub(super) fn check_sizes(least: u32, most: u32) -> Checked {
    InvalidField::check("least_size", least, 1..=MAX_TILES)?;
    InvalidField::check("most_size", most, 1..=MAX_TILES)?;
    require(least <= most, "most_size", most, format_args!("at least the `least_size`, {least}"))
}

/// Exactly `count` rooms within `inside`, at least `gap` cells apart.
pub(super) struct RoomLayout {
    pub inside: Area,
    pub count: u32,
    pub least_size: u32,
    pub most_size: u32,
    pub gap: u32,
}

impl RoomLayout {
    pub fn place(&self, rng: &mut SeedRng) -> Result<Vec<Area>, GeneratorError> {
        let (columns, rows) = self.finest_plots();
        if self.count > columns * rows {
            return Err(GeneratorError::TooMany {
                what: "rooms",
                wanted: self.count,
                fit: columns * rows,
            });
        }
        Ok(self.scatter(rng).unwrap_or_else(|| self.pack(rng)))
    }

    /// Rooms in random places, unless the tries run out.
    fn scatter(&self, rng: &mut SeedRng) -> Option<Vec<Area>> {
        let mut taken = Selection::empty(self.inside.right() as u32, self.inside.bottom() as u32);
        let mut rooms = Vec::with_capacity(self.count as usize);
        let mut tries_left = TRIES_PER_ROOM * u64::from(self.count);
        while rooms.len() < self.count as usize {
            tries_left = tries_left.checked_sub(1)?;
            let room = self.random_room(self.inside, rng);
            if !taken.touches(room) {
                taken.insert_area(room.grown(self.gap));
                rooms.push(room);
            }
        }
        Some(rooms)
    }

    /// Cuts the space into equal plots, and puts each room in one of its own. This cannot fail.
    fn pack(&self, rng: &mut SeedRng) -> Vec<Area> {
        let Self { inside, gap, .. } = *self;
        let (columns, rows) = self.coarsest_plots();
        let (width, height) = ((inside.width + gap) / columns, (inside.height + gap) / rows);
        let mut plots: Vec<u32> = (0..columns * rows).collect();
        rng.shuffle(&mut plots);

        let mut rooms = Vec::with_capacity(self.count as usize);
        for &plot in &plots[..self.count as usize] {
            let x = inside.x + (plot % columns * width) as i32;
            let y = inside.y + (plot / columns * height) as i32;
            rooms.push(self.random_room(Area::new(x, y, width - gap, height - gap), rng));
        }
        rooms
    }

    /// How many columns and rows of the least rooms fit.
    fn finest_plots(&self) -> (u32, u32) {
        let fit = |length: u32| (length + self.gap) / (self.least_size + self.gap);
        (fit(self.inside.width), fit(self.inside.height))
    }

    /// As few columns and rows as give each room a plot, with the plots kept near square.
    fn coarsest_plots(&self) -> (u32, u32) {
        let (mut columns, mut rows) = self.finest_plots();
        loop {
            let can_drop_column = (columns - 1) * rows >= self.count;
            let can_drop_row = columns * (rows - 1) >= self.count;
            let are_narrow = self.inside.width / columns <= self.inside.height / rows;
            if can_drop_column && (are_narrow || !can_drop_row) {
                columns -= 1;
            } else if can_drop_row {
                rows -= 1;
            } else {
                return (columns, rows);
            }
        }
    }

    #[inline]
    fn random_room(&self, plot: Area, rng: &mut SeedRng) -> Area {
        let mut between = |least: u32, most: u32| least + rng.below(most - least + 1);
        let width = between(self.least_size, self.most_size.min(plot.width));
        let height = between(self.least_size, self.most_size.min(plot.height));
        let x = plot.x + between(0, plot.width - width) as i32;
        let y = plot.y + between(0, plot.height - height) as i32;
        Area::new(x, y, width, height)
    }
}
