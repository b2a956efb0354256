//! A table as growth reads it.

use super::{Element, Megadungeon, Roll, Shape};
use crate::{
    common::{check::InvalidField, kind::Kind, names::same_name, seed::SeedRng},
    level::{Legend, Tile},
};

/// A table with its names looked up.
pub(super) struct Plan<'a> {
    pub table: &'a Megadungeon,
    pub start: usize,
    pub start_rolls: Vec<PlannedRoll>,
    pub elements: Vec<PlannedElement<'a>>,
    pub doors: Vec<(Tile, u32)>,
}

pub(super) struct PlannedElement<'a> {
    pub kind: Kind,
    pub shape: &'a Shape,
    /// A feature's tile.
    pub tile: Tile,
    pub fallback: Option<usize>,
    pub rolls: Vec<PlannedRoll>,
}

pub(super) struct PlannedRoll {
    pub chance: f32,
    pub one_of: Vec<Choice>,
    pub unless: Option<usize>,
    pub every_room: bool,
}

pub(super) struct Choice {
    pub element: usize,
    /// The percentage of all rolls that give it.
    pub percent: f32,
    /// A random word below this gives it, or an earlier choice.
    below: u64,
}

impl PlannedRoll {
    #[inline]
    pub fn give(&self, rng: &mut SeedRng) -> Option<&Choice> {
        let word = u64::from(rng.word());
        self.one_of.get(self.one_of.iter().filter(|choice| choice.below <= word).count())
    }
}

impl Megadungeon {
    pub(super) fn plan(&self, legend: &Legend) -> Result<Plan<'_>, InvalidField> {
        let start = self.find("start", &self.start)?;
        if !matches!(self.elements[start].shape, Shape::Room { .. }) {
            let name = format_args!("`{}`", self.start);
            return Err(InvalidField::new("start", name, "an element whose shape is a `Room`"));
        }
        let plan_door = |(name, weight): &(String, u32)| match legend.find(name)? {
            tile if legend.is_walkable(tile) => Ok((tile, *weight)),
            _ => Err(InvalidField::new(
                "doors",
                format_args!("`{name}`"),
                "a tile that can be walked on",
            )),
        };
        let elements = self.elements.iter().map(|element| {
            let planned = self.plan_element(element, legend);
            planned.map_err(|error| error.within(format_args!("elements[{:?}]", element.name)))
        });
        Ok(Plan {
            table: self,
            start,
            start_rolls: self.plan_rolls("start_rolls", &self.start_rolls)?,
            elements: elements.collect::<Result<_, _>>()?,
            doors: self.doors.iter().map(plan_door).collect::<Result<_, _>>()?,
        })
    }

    fn plan_element<'a>(
        &self,
        element: &'a Element,
        legend: &Legend,
    ) -> Result<PlannedElement<'a>, InvalidField> {
        let Element { name, shape, fallback, rolls } = element;
        Ok(PlannedElement {
            kind: name.as_str().into(),
            shape,
            tile: if let Shape::Feature { tile, .. } = shape {
                legend.find(tile)?
            } else {
                Tile::FLOOR
            },
            fallback: fallback.as_ref().map(|name| self.find("fallback", name)).transpose()?,
            rolls: self.plan_rolls("rolls", rolls)?,
        })
    }

    fn plan_rolls(&self, field: &str, rolls: &[Roll]) -> Result<Vec<PlannedRoll>, InvalidField> {
        let plan = |roll: &Roll| {
            let all: f64 = roll.one_of.iter().map(|choice| f64::from(choice.1)).sum();
            let percent_for = |weight: f64| f64::from(roll.chance) * weight / all.max(1.0);
            let mut so_far = 0.0;
            let one_of = roll.one_of.iter().map(|&(ref name, weight)| {
                so_far += f64::from(weight);
                Ok(Choice {
                    element: self.find("one_of", name)?,
                    percent: percent_for(weight.into()) as f32,
                    below: (percent_for(so_far) / 100.0 * (1_u64 << 32) as f64) as u64,
                })
            });
            Ok(PlannedRoll {
                chance: roll.chance,
                one_of: one_of.collect::<Result<_, InvalidField>>()?,
                unless: roll.unless.as_ref().map(|name| self.find("unless", name)).transpose()?,
                every_room: roll.every_room,
            })
        };
        let planned = rolls.iter().enumerate().map(|(index, roll)| {
            plan(roll).map_err(|error: InvalidField| error.within(format_args!("{field}[{index}]")))
        });
        planned.collect()
    }

    fn find(&self, field: &str, name: &str) -> Result<usize, InvalidField> {
        let names = || self.elements.iter().map(|element| element.name.as_str());
        let missing = || {
            let allowed = format!("one of {}", names().collect::<Vec<_>>().join(", "));
            InvalidField::new(field, format_args!("`{name}`"), allowed)
        };
        names()
            .position(|own| own == name)
            .or_else(|| names().position(|own| same_name(own, name)))
            .ok_or_else(missing)
    }
}
