//! The words in which a replay tells each step of growth.

use super::{
    placed::{GrowthPoint, PlacedElement},
    resolved::{ResolvedRoll, ResolvedTable, RollOutcome},
};

/// Why an element was placed.
#[derive(Clone, Copy)]
pub(super) enum PlacedBecause<'a> {
    FirstRoom,
    NoStair,
    ShortOfDensity,
    /// The element `parent` rolled for it, or for one that fell back to it.
    Rolled {
        parent: usize,
        outcome: &'a RollOutcome,
    },
}

/// What was placed, why, and what it rolled. Each of `rolls` is from [`describe_roll`].
pub(super) fn describe_step(
    table: &ResolvedTable,
    element: usize,
    placed: &PlacedElement,
    cause: PlacedBecause,
    rolls: &[String],
) -> String {
    let name = &table.elements[element].name;
    let place = describe_place(placed);
    let why = describe_cause(table, element, cause);
    let sequel = match placed.ends_because {
        Some(reason) => format!(" {reason}."),
        None if rolls.is_empty() => String::new(),
        None => format!(" It rolls {}.", rolls.join("; ")),
    };
    format!("{name} {place}. {why}.{sequel}")
}

/// Such as "60% for passage or crypt: crypt".
pub(super) fn describe_roll(
    table: &ResolvedTable,
    roll: &ResolvedRoll,
    given: Option<&RollOutcome>,
) -> String {
    let name = |outcome: &RollOutcome| table.elements[outcome.element].name.as_str();
    let names: Vec<_> = roll.one_of.iter().map(name).collect();
    format!("{}% for {}: {}", roll.chance, names.join(" or "), given.map_or("no", name))
}

fn describe_place(placed: &PlacedElement) -> String {
    if !placed.earlier_rooms.is_empty() {
        return format!("of {} rooms", placed.earlier_rooms.len() + 1);
    }
    match placed.point {
        GrowthPoint::Room(area) if area.size() == 1 => format!("at {}", area.corner()),
        GrowthPoint::Room(area) => {
            format!("of {} x {} at {}", area.width, area.height, area.corner())
        }
        GrowthPoint::Corridor { first, last, .. } => {
            format!("of {} tiles from {first}", first.steps_to(last) + 1)
        }
        GrowthPoint::Stair { from_floor, pos } => {
            let way = if from_floor < placed.floor { "down" } else { "up" };
            format!("{way} from {pos}")
        }
    }
}

fn describe_cause(table: &ResolvedTable, element: usize, cause: PlacedBecause) -> String {
    match cause {
        PlacedBecause::FirstRoom => "The first room".into(),
        PlacedBecause::NoStair => "No stair led to this floor, so one is built".into(),
        PlacedBecause::ShortOfDensity => {
            "The floor stopped short of its density, so growth starts again".into()
        }
        PlacedBecause::Rolled { parent, outcome } => {
            let parent = &table.elements[parent].name;
            let rolled = &table.elements[outcome.element].name;
            let instead = if element == outcome.element { "" } else { ", which did not fit" };
            format!("A roll of {parent} gave {rolled} ({:.0}%){instead}", outcome.percent)
        }
    }
}
