//! A table as growth reads it: with its names looked up, and its chances as thresholds.

use super::table::{Element, Megadungeon, Roll, Shape};
use crate::{
    common::{check::InvalidField, kind::Kind, names::find_by_name},
    level::legend::{Legend, Tile},
};

/// The number of different random words.
const WORD_COUNT: f64 = (1_u64 << 32) as f64;

/// A [`Megadungeon`] in which each element is known by its index in `elements`.
pub(super) struct ResolvedTable<'a> {
    pub settings: &'a Megadungeon,
    pub start: usize,
    pub start_sizes: &'a [(u32, u32)],
    pub start_rolls: Vec<ResolvedRoll>,
    pub elements: Vec<ResolvedElement<'a>>,
    pub doors: Vec<(Tile, u32)>,
}

pub(super) struct ResolvedElement<'a> {
    pub name: Kind,
    pub shape: &'a Shape,
    /// A feature's tile, and plain floor for any other shape.
    pub tile: Tile,
    pub fallback: Option<usize>,
    pub rolls: Vec<ResolvedRoll>,
}

pub(super) struct ResolvedRoll {
    pub chance: f32,
    pub one_of: Vec<RollOutcome>,
    pub unless: Option<usize>,
    pub every_room: bool,
}

/// An element that a roll may give.
pub(super) struct RollOutcome {
    pub element: usize,
    /// The percentage of all rolls that give it.
    pub percent: f32,
    /// A random word below this gives it, unless it gives an earlier outcome.
    threshold: u64,
}

impl<'a> ResolvedTable<'a> {
    pub fn new(table: &'a Megadungeon, legend: &Legend) -> Result<Self, InvalidField> {
        let start = find_element(table, "start", &table.start)?;
        let Shape::Room { sizes: start_sizes, .. } = &table.elements[start].shape else {
            let name = format_args!("`{}`", table.start);
            return Err(InvalidField::new("start", name, "an element whose shape is a `Room`"));
        };
        let start_rolls = resolve_rolls(table, "start_rolls", &table.start_rolls)?;

        let mut elements = Vec::with_capacity(table.elements.len());
        for element in &table.elements {
            let resolved = ResolvedElement::new(table, element, legend)
                .map_err(|error| error.within(format_args!("elements[{:?}]", element.name)))?;
            elements.push(resolved);
        }

        let mut doors = Vec::with_capacity(table.doors.len());
        for (name, weight) in &table.doors {
            let tile = legend.find(name)?;
            if !legend.is_walkable(tile) {
                let name = format_args!("`{name}`");
                return Err(InvalidField::new("doors", name, "a tile that can be walked on"));
            }
            doors.push((tile, *weight));
        }
        Ok(Self { settings: table, start, start_sizes, start_rolls, elements, doors })
    }
}

impl<'a> ResolvedElement<'a> {
    fn new(
        table: &Megadungeon,
        element: &'a Element,
        legend: &Legend,
    ) -> Result<Self, InvalidField> {
        let Element { name, shape, fallback, rolls } = element;
        let tile = match shape {
            Shape::Feature { tile, .. } => legend.find(tile)?,
            _ => Tile::FLOOR,
        };
        Ok(Self {
            name: name.as_str().into(),
            shape,
            tile,
            fallback: find_if_named(table, "fallback", fallback.as_deref())?,
            rolls: resolve_rolls(table, "rolls", rolls)?,
        })
    }
}

impl ResolvedRoll {
    fn new(table: &Megadungeon, roll: &Roll) -> Result<Self, InvalidField> {
        let total_weight: f64 = roll.one_of.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let percent_for = |weight: f64| f64::from(roll.chance) * weight / total_weight.max(1.0);
        let mut one_of = Vec::with_capacity(roll.one_of.len());
        let mut weight_so_far = 0.0;
        for (name, weight) in &roll.one_of {
            let weight = f64::from(*weight);
            weight_so_far += weight;
            one_of.push(RollOutcome {
                element: find_element(table, "one_of", name)?,
                percent: percent_for(weight) as f32,
                threshold: (percent_for(weight_so_far) / 100.0 * WORD_COUNT) as u64,
            });
        }
        Ok(Self {
            chance: roll.chance,
            one_of,
            unless: find_if_named(table, "unless", roll.unless.as_deref())?,
            every_room: roll.every_room,
        })
    }

    /// What a random `word` gives. The one word decides both whether the roll gives anything, and
    /// what.
    #[inline]
    pub fn outcome(&self, word: u32) -> Option<&RollOutcome> {
        self.one_of.iter().find(|outcome| u64::from(word) < outcome.threshold)
    }
}

fn resolve_rolls(
    table: &Megadungeon,
    field: &str,
    rolls: &[Roll],
) -> Result<Vec<ResolvedRoll>, InvalidField> {
    let mut resolved = Vec::with_capacity(rolls.len());
    for (index, roll) in rolls.iter().enumerate() {
        let roll = ResolvedRoll::new(table, roll)
            .map_err(|error| error.within(format_args!("{field}[{index}]")))?;
        resolved.push(roll);
    }
    Ok(resolved)
}

/// The index of the element that `field` calls `name`.
fn find_element(table: &Megadungeon, field: &str, name: &str) -> Result<usize, InvalidField> {
    let names = table.elements.iter().map(|element| element.name.as_str());
    find_by_name(names.clone().zip(0..), name).ok_or_else(|| {
        let allowed = format!("one of {}", names.collect::<Vec<_>>().join(", "));
        InvalidField::new(field, format_args!("`{name}`"), allowed)
    })
}

fn find_if_named(
    table: &Megadungeon,
    field: &str,
    name: Option<&str>,
) -> Result<Option<usize>, InvalidField> {
    name.map(|name| find_element(table, field, name)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_word_decides_the_chance_and_the_weights() {
        let one_of = vec![("room".into(), 1), ("room".into(), 0), ("exit".into(), 3)];
        let roll = Roll { chance: 50.0, one_of, ..Roll::default() };
        let roll = ResolvedRoll::new(&Megadungeon::default(), &roll).expect("the names exist");
        let given = |word| roll.outcome(word).map(|outcome| (outcome.element, outcome.percent));
        let eighth = 1 << 29;
        assert_eq!([given(0), given(eighth - 1)], [Some((0, 12.5)); 2]);
        assert_eq!([given(eighth), given(4 * eighth - 1)], [Some((1, 37.5)); 2]);
        assert_eq!([given(4 * eighth), given(u32::MAX)], [None; 2]);
    }

    #[test]
    fn an_element_spelt_just_so_is_found_before_a_like_one() {
        let mut table = Megadungeon::default();
        table.elements[0].name = "Great hall".into();
        table.elements[1].name = "great_hall".into();
        assert_eq!(find_element(&table, "start", "great_hall"), Ok(1));
        assert_eq!(find_element(&table, "start", "GREAT-HALL"), Ok(0));
        let error = find_element(&table, "start", "hall").expect_err("there is no hall");
        assert_eq!(error.allowed, "one of Great hall, great_hall");
    }
}
