//! Random rooms, and hallways between them.

use serde::{Deserialize, Serialize};

use super::{Amount, GeneratorError, Watcher, interior, settings};
use crate::{
    common::{
        check::{Check, Checked, InvalidField, require},
        limits::MAX_TILES,
        seed::SeedRng,
    },
    grid::{Area, Grid, Line, Pos, Selection},
};

/// How many random places are tried for each room before all are packed tightly instead.
const TRIES_PER_ROOM: u32 = 60;
/// A room is joined to the nearest of this many before it, in an order that keeps near rooms near.
const JOIN_WINDOW: usize = 12;

settings! {
    /// Rectangular rooms in random places, with a wall between any two.
    pub struct Rooms {
        /// The number of rooms, exactly.
        pub count: Amount,
        /// The least width and height of a room.
        #[cfg_attr(feature = "bevy", reflect(@1..=20_u32))]
        pub least_size: u32,
        /// The greatest width and height.
        #[cfg_attr(feature = "bevy", reflect(@1..=30_u32))]
        pub most_size: u32,
        /// How they are joined.
        pub hallways: Hallways,
    }
}

/// How rooms are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Hallways {
    /// They are not.
    Unjoined,
    /// By hallways with at most one bend.
    Straight,
    /// As the crow flies, in steps that can be walked.
    Diagonal,
}

impl Default for Rooms {
    fn default() -> Self {
        Self {
            count: Amount::OnePer(220),
            least_size: 4,
            most_size: 10,
            hallways: Hallways::Straight,
        }
    }
}

impl Check for Rooms {
    fn check(&self) -> Checked {
        self.count.check().and(check_sizes(self.least_size, self.most_size))
    }
}

impl Rooms {
    /// Sets the rooms to `floor` and the hallways to `hallway`, and gives the rooms.
    pub fn carve<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        hallway: T,
        rng: &mut SeedRng,
    ) -> Result<Vec<Area>, GeneratorError> {
        self.carve_watched(grid, floor, hallway, rng, &mut ())
    }

    pub(crate) fn carve_watched<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        hallway: T,
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<Vec<Area>, GeneratorError> {
        self.check()?;
        let mut rooms = lay_out(
            interior(grid),
            self.count.of(grid.size()),
            [self.least_size, self.most_size],
            1,
            rng,
        )?;
        rooms.sort_unstable_by_key(|room| z_order(room.corner()));
        for (index, room) in
            rooms.iter().enumerate().filter(|_| self.hallways != Hallways::Unjoined)
        {
            let from = room.centre();
            let earlier =
                rooms[index.saturating_sub(JOIN_WINDOW)..index].iter().map(|other| other.centre());
            let Some(to) = earlier.min_by_key(|&other| from.steps_to(other)) else { continue };
            if self.hallways == Hallways::Diagonal {
                grid.draw_line(Line::new(from, to).staggered(), hallway);
            } else {
                let bend =
                    if rng.chance(1, 2) { Pos::new(from.x, to.y) } else { Pos::new(to.x, from.y) };
                [from, to]
                    .into_iter()
                    .for_each(|end| grid.fill_area(Area::spanning(end, bend), hallway));
            }
            watcher.progress(grid, index, 2 * rooms.len());
        }
        for (index, &room) in rooms.iter().enumerate() {
            grid.fill_area(room, floor);
            watcher.progress(grid, rooms.len() + index, 2 * rooms.len());
        }
        Ok(rooms)
    }
}

pub(super) fn check_sizes(least: u32, most: u32) -> Checked {
    InvalidField::check("least_size", least, 1..=MAX_TILES)?;
    InvalidField::check("most_size", most, 1..=MAX_TILES)?;
    require(least <= most, "most_size", most, format_args!("at least the `least_size`, {least}"))
}

/// Exactly `count` rooms within `inside`, at least `gap` cells apart.
pub(super) fn lay_out(
    inside: Area,
    count: u32,
    [least, most]: [u32; 2],
    gap: u32,
    rng: &mut SeedRng,
) -> Result<Vec<Area>, GeneratorError> {
    let (columns, rows) =
        ((inside.width + gap) / (least + gap), (inside.height + gap) / (least + gap));
    if count > columns * rows {
        return Err(GeneratorError::TooMany { what: "rooms", wanted: count, fit: columns * rows });
    }

    let mut taken = Selection::empty(inside.right() as u32, inside.bottom() as u32);
    let mut rooms = Vec::with_capacity(count as usize);
    let mut tries_left = u64::from(TRIES_PER_ROOM) * u64::from(count);
    while rooms.len() < count as usize && tries_left > 0 {
        tries_left -= 1;
        let room = random_room(inside, least, most, rng);
        if !taken.touches(room) {
            taken.insert_area(room.grown(gap));
            rooms.push(room);
        }
    }
    if rooms.len() < count as usize {
        rooms = pack(inside, count, [columns, rows], gap, rng)
            .map(|plot| random_room(plot, least, most, rng))
            .collect();
    }
    Ok(rooms)
}

#[inline]
fn random_room(inside: Area, least: u32, most: u32, rng: &mut SeedRng) -> Area {
    let [width, height] =
        [inside.width, inside.height].map(|room| least + rng.below(most.min(room) - least + 1));
    let [x, y] =
        [inside.width - width, inside.height - height].map(|slack| rng.below(slack + 1) as i32);
    Area::new(inside.x + x, inside.y + y, width, height)
}

/// `count` plots of the coarsest lattice that has so many, with at most `columns` by `rows`.
fn pack(
    inside: Area,
    count: u32,
    [mut columns, mut rows]: [u32; 2],
    gap: u32,
    rng: &mut SeedRng,
) -> impl Iterator<Item = Area> + use<> {
    loop {
        let can_drop = [(columns - 1) * rows >= count, columns * (rows - 1) >= count];
        match can_drop {
            [true, also] if !also || inside.width / columns <= inside.height / rows => columns -= 1,
            [_, true] => rows -= 1,
            _ => break,
        }
    }
    let mut plots: Vec<u32> = (0..columns * rows).collect();
    rng.shuffle(&mut plots);
    let (width, height) = ((inside.width + gap) / columns, (inside.height + gap) / rows);
    plots.into_iter().take(count as usize).map(move |plot| {
        Area::new(
            inside.x + (plot % columns * width) as i32,
            inside.y + (plot / columns * height) as i32,
            width - gap,
            height - gap,
        )
    })
}

/// Interleaves the bits of `x` and `y`.
fn z_order(pos: Pos) -> u64 {
    let masks = [
        0x0000_FFFF_0000_FFFF,
        0x00FF_00FF_00FF_00FF,
        0x0F0F_0F0F_0F0F_0F0F,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    let spread = |part: i32| {
        masks
            .iter()
            .zip([16, 8, 4, 2, 1])
            .fold(part as u64, |bits, (mask, shift)| (bits | bits << shift) & mask)
    };
    spread(pos.x) | spread(pos.y) << 1
}
