//! Running a game's own code.

use crate::{
    common::{check::Checked, seed::Seed},
    level::recipe::{
        build::{Build, Done},
        custom::StepFrames,
        work::Work,
    },
};

pub(super) struct CustomStep<'a> {
    pub name: &'a str,
}

impl Work for CustomStep<'_> {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn room_kinds(&self) -> Option<Vec<&str>> {
        None
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let action = build.custom.find(self.name)?;
        let mut frames = StepFrames::new(build.recorder.as_mut());
        Ok(action(&mut build.level, &mut seed.rng(), &mut frames)?)
    }
}
