//! Feeds the reader that `RUNMAP_READER` names, starting from its samples. `scripts/fuzz` runs it.
#![no_main]

#[path = "../../runmap/tests/api/readers.rs"]
mod readers;

use std::{env, fs, path::Path, sync::LazyLock};

use readers::Reader;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let name = env::var("RUNMAP_READER").expect("RUNMAP_READER is set");
    readers::ALL.into_iter().find(|reader| reader.name == name).expect("there is such a reader")
});

fn write_samples() {
    let folder = env::var("RUNMAP_SAMPLES").expect("RUNMAP_SAMPLES is set");
    for (number, sample) in (READER.samples)().into_iter().enumerate() {
        fs::write(Path::new(&folder).join(number.to_string()), sample).expect("it is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |bytes: &[u8]| {
    (READER.read)(bytes);
});
