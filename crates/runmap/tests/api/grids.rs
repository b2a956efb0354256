//! Grids and lines.

use std::collections::BTreeSet;

use proptest::prelude::*;
use runmap::grid::{Area, Grid, GridError, Line, Pos};

use crate::level_checker::region_sizes;

fn grid(text: &str) -> Grid<char> {
    text.replace('|', "\n").parse().unwrap()
}

#[test]
fn text_of_any_script_goes_in_and_out() {
    let grid = grid("a界🐉|é.#");
    assert_eq!((grid.width(), grid.height(), grid.size(), grid.shorter_side()), (3, 2, 6, 2));
    assert_eq!(
        (grid[(2, 0)], grid.centre(), grid.to_string().as_str()),
        ('🐉', Pos::new(1, 1), "a界🐉\né.#\n")
    );
    assert_eq!("\u{feff}\r\na界🐉  \r\né.#\t\r\n\r\n".parse(), Ok(grid));
    assert_eq!(
        "\nab\na".parse::<Grid<char>>(),
        Err(GridError::Ragged { line: 3, found: 1, expected: 2 })
    );
    assert_eq!(" a\nb".parse(), Grid::from_rows([[' ', 'a'], ['b', ' ']]));
}

#[test]
fn sizes_past_the_limit_are_refused() {
    for (width, height) in [(0, 5), (4097, 4096), (u32::MAX, u32::MAX)] {
        assert_eq!(Grid::new(width, height, 0), Err(GridError::Size(width.into(), height.into())));
    }
}

#[test]
fn grids_turn_flip_and_resize() {
    let original = grid("abc|def");
    assert_eq!(original.rotated(1), grid("da|eb|fc"));
    assert_eq!(original.rotated(7), grid("cf|be|ad"));
    assert_eq!(original.clone().flipped_horizontally(), grid("cba|fed"));
    assert_eq!(original.clone().flipped_vertically(), grid("def|abc"));
    assert_eq!(original.resized(2, 3, '.'), Ok(grid("ab|de|..")));
}

#[test]
fn nothing_is_written_outside() {
    let mut target = grid("...|...|...");
    for pos in [(-1, 1), (3, 0), (0, 3), (1, -1), (i32::MIN, i32::MAX)] {
        assert!(!target.set(pos, 'x') && target.get(pos).is_none());
        target.fill_area(Area::new(pos.0, pos.1, 1, 1), 'x');
    }
    target.copy_from(&grid("ab|cd"), (-1, -1));
    target.copy_from(&grid("ab|cd"), (2, 1));
    target.copy_from(&grid("ab|cd"), (i32::MAX, i32::MIN));
    assert_eq!(target, grid("d..|..a|..c"));
    target.draw_line(Line::new((i32::MIN, 1), (i32::MAX, 1)), '-');
    assert_eq!(target, grid("d..|---|..c"));
}

#[test]
fn lines_have_a_thickness() {
    let mut target = grid(".....|.....|.....|.....");
    target.draw_line(Line::new((1, 1), (2, 1)).thickness(3), '#');
    assert_eq!(target, grid("####.|####.|####.|....."));
}

proptest! {
    #![proptest_config(crate::cases(300))]

    #[test]
    fn a_line_has_both_ends_and_is_the_same_backwards(from in (0..15, 0..15), to in (0..15, 0..15), is_staggered: bool) {
        let [forwards, backwards] = [Line::new(from, to), Line::new(to, from)].map(|line| {
            let mut grid = Grid::new(15, 15, '.').unwrap();
            grid.draw_line(if is_staggered { line.staggered() } else { line }, '#');
            grid
        });
        prop_assert_eq!(&forwards, &backwards);
        let (cells, span) = (forwards.select('#').iter().collect::<BTreeSet<_>>(), Area::spanning(from.into(), to.into()));
        prop_assert!(cells.contains(&from.into()) && cells.contains(&to.into()) && cells.iter().all(|&pos| span.contains(pos)));
        if is_staggered {
            prop_assert_eq!(region_sizes(&forwards, "#"), [(span.width + span.height - 1) as usize]);
        } else {
            prop_assert_eq!(cells.len() as u32, span.width.max(span.height));
        }
    }
}
