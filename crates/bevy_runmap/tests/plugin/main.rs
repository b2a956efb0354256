//! The plugin without a display, in one binary so that Bevy links once.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod assets;
mod buttons;
mod cameras;
mod controls;
mod copies;
mod despawning;
mod drawing;
mod game;
mod idle;
mod level_panel;
mod levels;
mod lifetimes;
mod logic;
mod nodes;
mod panel;
mod panel_host;
mod pointers;
mod project;
mod reactive;
mod shapes;
mod views;
