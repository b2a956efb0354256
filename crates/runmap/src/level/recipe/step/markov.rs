//! Filling a level in the style of examples.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    level::{
        markov::Markov,
        recipe::{
            build::{Build, Done},
            work::Work,
        },
    },
};

pub(super) struct MarkovStep<'a> {
    pub chain: &'a Markov,
}

impl Work for MarkovStep<'_> {
    fn check(&self) -> Checked {
        self.chain.check()
    }

    fn replaces_route(&self) -> bool {
        true
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let records = build.recorder.is_some();
        let frames = self.chain.fill(&mut build.level, records, &mut seed.rng())?;
        build.record(frames);
        Ok(())
    }
}
