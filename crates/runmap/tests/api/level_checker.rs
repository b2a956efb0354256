//! A plain reading of what a level promises, which knows it only by its JSON.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use runmap::{grid::Grid, level::Level};

pub type Place = (i32, i32, i32);

#[derive(serde::Deserialize)]
pub struct Plan {
    pub width: i32,
    pub height: i32,
    legend: BTreeMap<char, Entry>,
    floors: Vec<Vec<String>>,
    pub start: Option<Place>,
    pub exit: Option<Place>,
    #[serde(skip)]
    cells: Vec<Entry>,
}

#[derive(serde::Deserialize, Clone)]
struct Entry {
    name: String,
    walkable: bool,
}

pub const DOORS: [&str; 4] = ["door", "secret_door", "archway", "portcullis"];

pub fn sides((x, y, floor): Place) -> [Place; 4] {
    [(x, y - 1, floor), (x + 1, y, floor), (x, y + 1, floor), (x - 1, y, floor)]
}

impl Plan {
    pub fn of(level: &Level) -> Self {
        let mut plan: Self = serde_json::from_slice(&serde_json::to_vec(level).unwrap()).unwrap();
        plan.cells = plan
            .floors
            .iter()
            .flatten()
            .flat_map(|row| row.chars())
            .map(|glyph| plan.legend[&glyph].clone())
            .collect();
        assert_eq!(plan.cells.len() as i32, plan.width * plan.height * plan.depth());
        plan
    }

    pub fn depth(&self) -> i32 {
        self.floors.len() as i32
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let (width, height) = (self.width, self.height);
        (0..width * height * self.depth())
            .map(move |n| (n % width, n / width % height, n / width / height))
    }

    fn index(&self, (x, y, floor): Place) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && (0..self.depth()).contains(&floor);
        is_inside.then(|| ((floor * self.height + y) * self.width + x) as usize)
    }

    pub fn name(&self, place: Place) -> &str {
        self.index(place).map_or("", |index| &self.cells[index].name)
    }

    pub fn is_open(&self, place: Place) -> bool {
        self.index(place).is_some_and(|index| self.cells[index].walkable)
    }

    pub fn distances(&self, from: Place) -> impl Fn(Place) -> Option<u32> {
        let mut distances = vec![None; self.cells.len()];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((place @ (x, y, floor), distance)) = queue.pop_front() {
            if self.is_open(place) && distances[self.index(place).unwrap()].is_none() {
                distances[self.index(place).unwrap()] = Some(distance);
                let stairs = match self.name(place) {
                    "stairs_down" => Some((x, y, floor + 1)),
                    "stairs_up" => Some((x, y, floor - 1)),
                    _ => None,
                };
                queue.extend(
                    sides(place).into_iter().chain(stairs).map(|next| (next, distance + 1)),
                );
            }
        }
        move |place| distances[self.index(place)?]
    }

    /// Enclosed and connected, with doors that hang, stairs in pairs and everything within reach.
    pub fn fault(&self) -> Option<String> {
        let distance = self.distances(self.start?);
        self.places().find_map(|place @ (x, y, floor)| {
            let (name, [north, east, south, west]) =
                (self.name(place), sides(place).map(|side| self.is_open(side)));
            let fault = match name {
                _ if (x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1)
                    && name != "wall" =>
                {
                    "is on the edge"
                }
                _ if self.is_open(place) && distance(place).is_none() => "is cut off",
                _ if DOORS.contains(&name) && !(north && south || east && west) => {
                    "opens onto nothing"
                }
                "stairs_down" if self.name((x, y, floor + 1)) != "stairs_up" => "leads nowhere",
                "stairs_up" if self.name((x, y, floor - 1)) != "stairs_down" => "leads nowhere",
                "chest" | "altar" if !(north || east || south || west) => "cannot be reached",
                _ => return None,
            };
            Some(format!("the {name} at {place:?} {fault}"))
        })
    }
}

#[track_caller]
pub fn assert_sound(level: &Level) -> Plan {
    let plan = Plan::of(level);
    let (start, exit) = (plan.start.unwrap(), plan.exit.unwrap());
    assert!(
        plan.is_open(start)
            && plan.is_open(exit)
            && start != exit
            && (start.2, exit.2) == (0, plan.depth() - 1)
    );
    assert_eq!(plan.fault(), None, "seed {}\n{level}", level.seed());
    plan
}

/// The sizes of the regions of `glyphs` in a grid, largest first.
pub fn region_sizes(grid: &Grid<char>, glyphs: &str) -> Vec<usize> {
    let mut left: BTreeSet<_> = grid
        .iter()
        .filter(|(_, glyph)| glyphs.contains(**glyph))
        .map(|(pos, _)| (pos.x, pos.y, 0))
        .collect();
    let mut sizes = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut pending, mut size) = (vec![first], 0);
        while let Some(place) = pending.pop() {
            size += 1;
            pending.extend(sides(place).into_iter().filter(|side| left.remove(side)));
        }
        sizes.push(size);
    }
    sizes.sort_by(|a, b| b.cmp(a));
    sizes
}
