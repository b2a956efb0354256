//! What growth alone does not give a floor: a way down to it, its density and a loop.

use super::{
    captions::PlacedBecause,
    dice::random_wall,
    growth::{ANY_CROWDING, Growth, LEEWAY, SITE_TRIES},
    passages::Passage,
    placed::{GrowthPoint, PlacedElement},
};
use crate::{
    common::share::percent_of,
    generators::GeneratorError,
    grid::{Area, Ripple},
};

/// A floor this many points short of its density is an error.
const TOLERANCE: f32 = 2.9;
/// A new starting room lies within this many tiles of an old room.
const REACH: u32 = 10;
/// A floor is topped up in at most this many rounds.
const ROUNDS: u32 = 16;
/// The first rounds mind crowding, though each allows some points more than the one before.
const ROUNDS_THAT_MIND_CROWDING: u32 = 4;
const CROWDING_STEP: f32 = 4.0;
/// A loop must save at least this many steps, or it would only be a way round a pillar.
const SHORTEST_DETOUR: u32 = 14;
const LOOP_TRIES_PER_ROOM: usize = 4 * SITE_TRIES as usize;

impl Growth<'_> {
    pub fn complete_floor(&mut self, floor: usize) -> Result<(), GeneratorError> {
        if let Some(density) = self.table.settings.density {
            if floor > 0 && self.floors[floor].rooms.is_empty() {
                self.grow_down_to(floor)?;
            }
            self.top_up(floor, density)?;
        }
        if self.table.settings.loops && self.floors[floor].open_count > 0 {
            self.add_loop(floor)?;
        }
        Ok(())
    }

    /// Builds a stair down to a floor that no stair has reached by chance, and grows from there.
    fn grow_down_to(&mut self, floor: usize) -> Result<(), GeneratorError> {
        let (start, sizes) = (self.table.start, self.table.start_sizes);
        let above = floor - 1;
        // The newest rooms are the farthest from where growth began.
        for index in (0..self.floors[above].rooms.len()).rev() {
            let room_above = self.floors[above].rooms[index].area;
            if let Some(stair) = self.place_stair_to(above, room_above, floor)
                && let Some(room) = self.place_room(start, sizes, false, floor, stair.point)
            {
                self.grow_from(&room, PlacedBecause::NoStair);
                return Ok(());
            }
        }
        Err(self.no_starting_room(&format!("no stair can lead down to floor {floor}")))
    }

    /// Grows from new starting rooms until the floor has its `density`.
    fn top_up(&mut self, floor: usize, density: f32) -> Result<(), GeneratorError> {
        let tiles = self.floors[floor].tiles.size();
        let enough = percent_of(tiles, (density - LEEWAY).max(0.0));
        let usual_crowding = self.most_crowding;
        for round in 1..=ROUNDS {
            if self.floors[floor].open_count >= enough {
                break;
            }
            self.grow_near_each_room(floor, enough);
            if round < ROUNDS_THAT_MIND_CROWDING {
                self.most_crowding += CROWDING_STEP;
            } else {
                self.most_crowding = ANY_CROWDING;
            }
        }
        self.most_crowding = usual_crowding;

        let wanted = percent_of(tiles, density);
        let fit = self.floors[floor].open_count;
        if fit + percent_of(tiles, TOLERANCE) < wanted {
            let what = "open tiles (the `density`)";
            return Err(GeneratorError::TooMany { what, wanted, fit });
        }
        Ok(())
    }

    /// Starts growth near one random room after another, until `enough` tiles are open or it has
    /// failed near every room.
    fn grow_near_each_room(&mut self, floor: usize, enough: u32) {
        // It has failed near the rooms of `order[..failed]`. New rooms join the end.
        let mut order: Vec<_> = (0..self.floors[floor].rooms.len()).collect();
        let mut failed = 0;
        while failed < order.len() && self.floors[floor].open_count < enough {
            let chosen = failed + self.rng.index(order.len() - failed);
            order.swap(failed, chosen);
            let old_room = self.floors[floor].rooms[order[failed]].area;
            let Some((room, passage)) = self.find_starting_room_near(floor, old_room) else {
                failed += 1;
                continue;
            };
            self.dig_room(floor, self.table.start, room);
            self.dig_passage(floor, passage);
            let room = PlacedElement::at(floor, GrowthPoint::Room(room));
            self.grow_from(&room, PlacedBecause::ShortOfDensity);
            order.extend(order.len()..self.floors[floor].rooms.len());
        }
    }

    /// A new starting room near `old_room`, and the passage that would join it to the rest.
    fn find_starting_room_near(&mut self, floor: usize, old_room: Area) -> Option<(Area, Passage)> {
        let near = old_room.grown(REACH).intersection(self.floors[floor].tiles.bounds().shrunk(2));
        for _ in 0..SITE_TRIES {
            if let Some(room) = self.try_starting_room(floor, near)
                && self.has_space_for(floor, room)
                && let Some(passage) = self.find_passage_from(floor, room)
                && self.floors[floor].open_count + room.size() + passage.len() <= self.most_open
            {
                return Some((room, passage));
            }
        }
        None
    }

    fn find_passage_from(&mut self, floor: usize, room: Area) -> Option<Passage> {
        (0..SITE_TRIES).find_map(|_| {
            let way = random_wall(room, self.rng);
            self.find_passage(floor, way, true)
        })
    }

    fn add_loop(&mut self, floor: usize) -> Result<(), GeneratorError> {
        let Some(passage) = self.find_shortcut(floor) else {
            let reason = format!(
                "floor {floor} has no place for one; use a larger size or density, or set `loops: false`"
            );
            return Err(GeneratorError::Unplaceable { name: "loop".into(), reason });
        };
        self.dig_passage(floor, passage);
        self.end_frame(floor, || {
            format!("A way from the room at {} makes sure that the floor has a loop.", passage.from)
        });
        Ok(())
    }

    /// A passage from a room to a tile that can be reached already, but only by a long way round.
    fn find_shortcut(&mut self, floor: usize) -> Option<Passage> {
        let walkable = self.floors[floor].walkable(self.legend);
        let mut ripple = Ripple::new(&walkable);
        // The floor may be full by now, so a loop may use the rest of the tolerance.
        let extra = percent_of(self.floors[floor].tiles.size(), TOLERANCE - LEEWAY);
        let room_count = self.floors[floor].rooms.len();
        for _ in 0..LOOP_TRIES_PER_ROOM * room_count {
            let room = self.floors[floor].rooms[self.rng.index(room_count)].area;
            if let Some(way) = self.try_wall(floor, room)
                && let Some(passage) = self.find_passage(floor, way, true)
                && self.floors[floor].open_count + passage.len() <= self.most_open + extra
                && !ripple.spread(&walkable, way.from, SHORTEST_DETOUR).contains(&passage.goal())
                && walkable.clone().region_at(way.from).contains(passage.goal())
            {
                return Some(passage);
            }
        }
        None
    }
}
