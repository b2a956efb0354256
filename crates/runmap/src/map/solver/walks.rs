//! Random walks, all advanced together a row at a time.

use std::borrow::Cow;

use super::{
    effort::Density,
    plan::Plan,
    row_draft::RowDraft,
    sketch::{Dice, Sketch},
};
use crate::{
    common::{bounds::Bounds, seed::SeedRng},
    map::{
        config::MapConfig,
        sets::{Columns, RowShape},
    },
};

/// Rows may be drawn again this many times without the walks getting any further than before.
const REDRAWS: u32 = 400;

/// Draws a sketch, and gives the number of rows that were drawn for it.
///
/// A row that a shape's guide does not allow is drawn again, with ever more of those before it. If
/// that does not help, it stays, for the search to mend.
pub(super) fn draw(
    config: &MapConfig,
    plan: &Plan,
    density: Density,
    rng: &mut SeedRng,
) -> (Sketch, u32) {
    let (walks, height) = (density.walks as usize, config.height as usize);
    let bounds: Cow<[Bounds]> = match density.keeps_apart {
        true => with_waists(&plan.row_bounds, rng).into(),
        false => (&plan.row_bounds).into(),
    };
    let mut sketch = Sketch {
        walks,
        columns: Vec::with_capacity(walks * height),
        lanes: choose_lanes(config, &bounds, rng),
        dice: Dice::new(config),
        rows: Vec::with_capacity(height),
    };
    let columns = Columns::first(config.width as usize);
    let (mut furthest, mut redraws, mut drawn) = (0, 0, 0);
    while sketch.rows.len() + 1 < height || sketch.columns.is_empty() {
        if sketch.columns.is_empty() {
            start_walks(&mut sketch, plan.row_bounds[0], rng);
            continue;
        }
        sketch.dice.roll(sketch.rows.len(), columns, density.extras, rng);
        draw_row(config, plan, &mut sketch, density.keeps_apart, rng);
        drawn += 1;
        if redraws > REDRAWS || plan.shape_guides.iter().all(|guide| guide.allows(&sketch.rows)) {
            if sketch.rows.len() > furthest && redraws <= REDRAWS {
                (furthest, redraws) = (sketch.rows.len(), 0);
            }
            continue;
        }
        redraws += 1;
        match sketch.rows.len().checked_sub(rows_to_undo(redraws, rng)) {
            Some(kept) => {
                sketch.rows.truncate(kept);
                sketch.columns.truncate((kept + 1) * walks);
            }
            None => {
                sketch.rows.clear();
                sketch.columns.clear();
                sketch.lanes = choose_lanes(config, &bounds, rng);
            }
        }
    }
    let rooms = rooms_reached(&sketch);
    sketch.dice.roll(height - 1, columns, density.extras, rng);
    sketch.rows.push(RowShape { rooms, ..RowShape::default() });
    (sketch, drawn)
}

/// Narrows up to three rows, about evenly spread. At such a waist, few rooms are on every route.
fn with_waists(bounds: &[Bounds], rng: &mut SeedRng) -> Vec<Bounds> {
    let (mut bounds, waists) = (bounds.to_vec(), rng.index(4));
    let width = 1 + rng.below(2) * rng.below(3);
    for number in 1..=waists {
        let row = (number * bounds.len() / (waists + 1)).saturating_sub(rng.index(2));
        bounds[row].most = Some(bounds[row].most_or_max().min(width).max(bounds[row].least));
    }
    bounds
}

/// Mostly just the row that failed; each further row is half as likely, up to a limit that grows
/// with the `redraws` so far. So a tall map never has to start over for a bad spot near its top.
fn rows_to_undo(redraws: u32, rng: &mut SeedRng) -> usize {
    let further = rng.word().trailing_ones().min(redraws / 2);
    1 + (further * (1 + redraws / 64)) as usize
}

fn rooms_reached(sketch: &Sketch) -> Columns {
    match sketch.rows.last() {
        Some(row) => row.next(row.rooms),
        None => sketch.columns.iter().map(|&column| column.into()).collect(),
    }
}

/// For each row, as many columns as it may have rooms, each within a step of one of the next row's.
fn choose_lanes(config: &MapConfig, bounds: &[Bounds], rng: &mut SeedRng) -> Vec<Columns> {
    let all = Columns::first(config.width as usize);
    let mut lanes = vec![all; bounds.len()];
    // The first row's most is kept as the walks start.
    for row in (0..bounds.len()).rev() {
        let next = lanes.get(row + 1).copied().unwrap_or(all);
        lanes[row] = next.widened() & all;
        let Some(most) = bounds[row].most.filter(|&most| most < lanes[row].len() && row > 0) else {
            continue;
        };
        let (mut chosen, mut unserved) = (Columns::NONE, next);
        while chosen.len() < most {
            let mut choices = lanes[row] - chosen;
            if most == 1 {
                // Where all routes meet, the middle looks best.
                choices = choices.prefer(middle_half(config.width));
            } else if next != all && !unserved.is_empty() {
                let served = Columns::of(unserved.pick(rng));
                (choices, unserved) = (choices.prefer(served.widened()), unserved - served);
            }
            chosen |= Columns::of(choices.pick(rng));
        }
        lanes[row] = chosen;
    }
    lanes
}

fn middle_half(width: u32) -> Columns {
    let margin = (width as usize + 1) / 4;
    (margin..width as usize - margin).collect()
}

fn start_walks(sketch: &mut Sketch, wanted: Bounds, rng: &mut SeedRng) {
    let mut rooms = Columns::NONE;
    for walks_left in (1..=sketch.walks as u32).rev() {
        let choices = if rooms.len() == wanted.most_or_max() {
            rooms
        } else if rooms.len() + walks_left <= wanted.least {
            sketch.lanes[0].shun(rooms)
        } else {
            sketch.lanes[0]
        };
        let column = choices.pick(rng);
        rooms |= Columns::of(column);
        sketch.columns.push(column as u8);
    }
}

/// Each walk takes any legal step, each as likely, unless the next row needs it to spread out.
fn draw_row(
    config: &MapConfig,
    plan: &Plan,
    sketch: &mut Sketch,
    keeps_apart: bool,
    rng: &mut SeedRng,
) {
    let (row, walks) = (sketch.rows.len(), sketch.walks);
    let mut draft = RowDraft::new(config, sketch, row, rooms_reached(sketch));
    let (lanes, least) = (sketch.lanes[row + 1], plan.row_bounds[row + 1].least);
    for walk in 0..walks {
        let from = sketch.columns[row * walks + walk].into();
        let mut exits = draft.exits(from).prefer(lanes);
        let is_needed = least > 1 && draft.reached().len() + (walks - walk) as u32 <= least + 1;
        if is_needed || (keeps_apart && rng.chance(3, 4)) {
            exits = exits.shun(draft.reached());
        }
        let to = exits.pick(rng);
        draft.step(from, to);
        sketch.columns.push(to as u8);
    }
    let shape = draft.finish(sketch);
    sketch.rows.push(shape);
}

/// Works a sketch's rows out again from its walks and its dice.
pub(super) fn trace(config: &MapConfig, sketch: &mut Sketch) {
    if !config.crossings {
        // Walks in order from the left never cross, and each step is still at most one aside.
        sketch.columns.chunks_mut(sketch.walks).for_each(<[u8]>::sort_unstable);
    }
    sketch.rows.clear();
    let mut rooms = sketch.columns[..sketch.walks].iter().map(|&column| column.into()).collect();
    for row in 0..config.height as usize - 1 {
        let mut draft = RowDraft::new(config, sketch, row, rooms);
        let (from, to) = sketch.columns[row * sketch.walks..].split_at(sketch.walks);
        from.iter().zip(to).for_each(|(&from, &to)| draft.step(from.into(), to.into()));
        let shape = draft.finish(sketch);
        rooms = shape.next(rooms);
        sketch.rows.push(shape);
    }
    sketch.rows.push(RowShape { rooms, ..RowShape::default() });
}
