//! A run as it is saved, and the checks that it passes on loading.

use serde::{Deserialize, Serialize};

use super::{Act, Run, RunEvent, State};
use crate::common::{check::InvalidField, format::Version, seed::Seed};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub(super) struct Save {
    #[serde(default)]
    version: Version<1>,
    seed: Seed,
    act: u32,
    holds_on_entry: bool,
    is_held: bool,
    jumps: u32,
    acts: Vec<Act>,
}

impl From<Run> for Save {
    fn from(run: Run) -> Self {
        let State { seed, acts, act, holds_on_entry, is_held, jumps } = run.state;
        Self { version: Version, seed, act: act as u32, holds_on_entry, is_held, jumps, acts }
    }
}

impl TryFrom<Save> for Run {
    type Error = InvalidField;

    fn try_from(save: Save) -> Result<Self, InvalidField> {
        let Save { seed, act, holds_on_entry, is_held, jumps, acts, .. } = save;
        let act = act as usize;
        if act >= acts.len() {
            return Err(InvalidField::new(
                "act",
                act,
                format_args!("below the number of acts, {}", acts.len()),
            ));
        }
        for (number, saved) in acts.iter().enumerate() {
            check_path(saved, number, act)?;
        }
        let state = State { seed, acts, act, holds_on_entry, is_held, jumps };
        let mut run = Self { state, was_loaded: true, events: Vec::new() };
        run.events.extend(run.current_room().filter(|_| is_held).map(RunEvent::Resumed));
        Ok(run)
    }
}

fn check_path(act: &Act, number: usize, current: usize) -> Result<(), InvalidField> {
    let refuse = |value: String, allowed| {
        Err(InvalidField::new(&format!("acts[{number}].path"), value, allowed))
    };
    let mut here = act.map.source();
    for &step in &act.path {
        if !act.map.contains(step) || step.row <= here.row {
            return refuse(format!("a move from {here} to {step}"), "moves to rooms of later rows");
        }
        here = step;
    }
    if number < current && here != act.map.sink() {
        return refuse(format!("a way to {here}"), "a way to the sink, as the act is over");
    }
    if number > current && here != act.map.source() {
        return refuse(format!("a way to {here}"), "empty, as the act has not begun");
    }
    Ok(())
}
