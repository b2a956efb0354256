//! What can be told about a step only beside the other steps of its recipe.

use super::{
    build::PLAIN_ROOM,
    select::{Select, all_links},
    step::Step,
    work::Work,
};
use crate::common::{
    check::{Checked, InvalidField},
    names::same_name,
};

/// Refuses a `RoomsOf` that none of `steps` makes. It would select nothing, and nobody would know why.
pub(super) fn check_room_kinds(work: &dyn Work, steps: &[Step]) -> Checked {
    for link in all_links(&work.chains()) {
        if let Select::RoomsOf(kind) = link
            && let Some(known) = room_kinds(steps)
            && !known.iter().any(|own| same_name(own, kind))
        {
            let allowed = format_args!("a kind of room that a step makes: {}", known.join(", "));
            return Err(InvalidField::new("RoomsOf", format_args!("`{kind}`"), allowed));
        }
    }
    Ok(())
}

/// `None` if a game's own code may add others.
fn room_kinds(steps: &[Step]) -> Option<Vec<String>> {
    let mut kinds = vec![PLAIN_ROOM.to_owned()];
    for step in steps {
        let (_, work) = step.name_and_work();
        kinds.extend(work.room_kinds()?.into_iter().map(String::from));
    }
    Some(kinds)
}
