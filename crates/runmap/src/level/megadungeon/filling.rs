//! What growth alone does not give a floor: a way down to it, its density and a loop.

use super::{
    Shape,
    growth::{Anchor, Growth, LEEWAY},
    rooms::TRIES,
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
/// Each round of topping up allows this many points more crowding.
const CROWDING_STEP: f32 = 4.0;
const ROUNDS: u32 = 16;
/// A loop must save at least this many steps, or it would only be a way round a pillar.
const SHORTEST_DETOUR: u32 = 14;

impl Growth<'_> {
    pub fn complete_floor(&mut self, floor: usize) -> Result<(), GeneratorError> {
        if let Some(density) = self.plan.table.density {
            self.reach(floor)?;
            self.top_up(floor, density)?;
        }
        if self.plan.table.loops && self.floors[floor].open_count > 0 {
            self.add_loop(floor)?;
        }
        Ok(())
    }

    /// Builds a stair down to a floor that no stair has reached by chance.
    fn reach(&mut self, floor: usize) -> Result<(), GeneratorError> {
        let (plan, start) = (self.plan, self.plan.start);
        let Shape::Room { sizes, .. } = plan.elements[start].shape else { return Ok(()) };
        if floor == 0 || !self.floors[floor].rooms.is_empty() {
            return Ok(());
        }
        // The newest rooms are the farthest from where growth began.
        let rooms = self.floors[floor - 1].rooms.clone();
        let placed = rooms.into_iter().rev().find_map(|(_, room)| {
            let stair = self.choose_stair(floor - 1, Anchor::Room(room), Some(floor))?;
            self.place_room(start, sizes, false, floor, stair.anchor)
        });
        let placed = placed.ok_or_else(|| {
            self.unplaceable(start, &format!("no stair can lead down to floor {floor}"))
        })?;
        self.finish_step(start, &placed, &plan.start_rolls, |_| {
            "No stair led to this floor, so one is built".into()
        });
        self.grow();
        Ok(())
    }

    fn top_up(&mut self, floor: usize, density: f32) -> Result<(), GeneratorError> {
        let tiles = self.floors[floor].tiles.size();
        let (enough, crowding) = (percent_of(tiles, (density - LEEWAY).max(0.0)), self.crowding);
        for round in 1..=ROUNDS {
            if self.floors[floor].open_count >= enough {
                break;
            }
            let mut spent = 0;
            // The rooms before `spent` have had their turn. New ones join the end.
            let mut rooms: Vec<_> = (0..self.floors[floor].rooms.len()).collect();
            while spent < rooms.len() && self.floors[floor].open_count < enough {
                let turn = spent + self.rng.index(rooms.len() - spent);
                rooms.swap(spent, turn);
                if !self.start_near(floor, self.floors[floor].rooms[rooms[spent]].1) {
                    spent += 1;
                }
                rooms.extend(rooms.len()..self.floors[floor].rooms.len());
            }
            self.crowding = if round < ROUNDS / 4 { self.crowding + CROWDING_STEP } else { 100.0 };
        }
        self.crowding = crowding;
        let (wanted, fit) = (percent_of(tiles, density), self.floors[floor].open_count);
        if fit + percent_of(tiles, TOLERANCE) < wanted {
            return Err(GeneratorError::TooMany {
                what: "open tiles (the `density`)",
                wanted,
                fit,
            });
        }
        Ok(())
    }

    /// Grows from a new starting room that is joined to the rest, if one fits near `old`.
    fn start_near(&mut self, floor: usize, old: Area) -> bool {
        let near = old.grown(REACH).intersection(self.floors[floor].tiles.bounds().shrunk(2));
        let found = (0..TRIES).find_map(|_| {
            let room = self.starting_room_in(floor, near)?;
            if !self.has_space_for(floor, room) {
                return None;
            }
            let link = (0..TRIES).find_map(|_| {
                let (from, heading) = self.wall_of(room);
                self.find_link(floor, from, heading, true)
            })?;
            (self.floors[floor].open_count + room.size() + link.len() <= self.most_open)
                .then_some((room, link))
        });
        let Some((room, link)) = found else { return false };
        self.dig_room(floor, self.plan.start, room);
        self.dig_link(floor, link, true);
        self.start_from(
            floor,
            room,
            "The floor stopped short of its density, so growth starts again",
        );
        true
    }

    fn add_loop(&mut self, floor: usize) -> Result<(), GeneratorError> {
        let walkable = self.floors[floor].walkable(self.legend);
        let mut ripple = Ripple::new(&walkable);
        let most_open =
            self.most_open + percent_of(self.floors[floor].tiles.size(), TOLERANCE - LEEWAY);
        let rooms = self.floors[floor].rooms.len();
        let found = (0..4 * TRIES as usize * rooms).find_map(|_| {
            let room = self.floors[floor].rooms[self.rng.index(rooms)].1;
            let (from, heading) = self.way_out(floor, Anchor::Room(room), 0)?;
            let link = self.find_link(floor, from, heading, true)?;
            let floor = &self.floors[floor];
            let saves_steps = floor.open_count + link.len() <= most_open
                && !ripple.spread(&walkable, from, SHORTEST_DETOUR).contains(&link.goal());
            (saves_steps && walkable.clone().region_at(from).contains(link.goal()))
                .then_some((from, link))
        });
        let reason = || {
            format!(
                "floor {floor} has no place for one; use a larger size or density, or set `loops: false`"
            )
        };
        let (from, link) = found
            .ok_or_else(|| GeneratorError::Unplaceable { name: "loop".into(), reason: reason() })?;
        self.dig_link(floor, link, true);
        self.note(floor, || {
            format!("A way from the room at {from} makes sure that the floor has a loop.")
        });
        Ok(())
    }
}
