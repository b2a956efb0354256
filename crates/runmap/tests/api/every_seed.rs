//! A config is refused when it is checked, or gives a valid map for every seed.
//!
//! `RUNMAP_CONFIGS` and `RUNMAP_SEEDS` make a long run of it, whose figures `--nocapture` shows.
//! `RUNMAP_DUMP` names a folder to write the configs to.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::{Duration, Instant},
};

use runmap::{MapConfig, MapError, MapGenerator, from_ron, to_ron};

use crate::{
    checker::assert_valid,
    plausible::{Fields, plausible_config},
    support::number_from_env,
};

/// How long something took, and the number of its config.
type Timing = (Duration, u64);

#[derive(Default)]
struct Tally {
    maps: Vec<Timing>,
    acceptances: Vec<Timing>,
    refusals: Vec<Timing>,
    /// The numbers of the configs that broke the promise.
    faults: Vec<u64>,
}

impl Tally {
    fn try_config(&mut self, number: u64, config: &MapConfig, seeds: u64) {
        let start = Instant::now();
        let generator = match MapGenerator::new(config) {
            Ok(generator) => generator,
            Err(MapError::Invalid(field)) => panic!("{field}"),
            Err(_) => return self.refusals.push((start.elapsed(), number)),
        };
        self.acceptances.push((start.elapsed(), number));
        for seed in 0..seeds {
            let start = Instant::now();
            let map = generator.generate(seed).unwrap();
            self.maps.push((start.elapsed(), number));
            assert_valid(config, &map);
            assert_eq!(config.check(&map), [], "seed {seed}");
            // For a hard config, this repeats the whole check.
            if seed < 10 {
                assert_eq!(config.generate(seed).as_ref(), Ok(&map), "seed {seed}");
            }
        }
    }

    fn add(&mut self, other: Self) {
        self.maps.extend(other.maps);
        self.acceptances.extend(other.acceptances);
        self.refusals.extend(other.refusals);
        self.faults.extend(other.faults);
    }
}

fn print_times(what: &str, timings: &mut [Timing]) {
    timings.sort_unstable();
    let Some((slowest, config)) = timings.last() else { return };
    let (median, _) = timings[timings.len() / 2];
    let (high, _) = timings[(timings.len() * 999).div_ceil(1000) - 1];
    println!(
        "  {what}: median {median:.1?}, 99.9% {high:.1?}, slowest {slowest:.1?} (config {config})"
    );
}

fn dump(config: &MapConfig, fields: Fields, number: u64) {
    let Some(folder) = std::env::var_os("RUNMAP_DUMP") else { return };
    std::fs::create_dir_all(&folder).unwrap();
    let name = format!("{fields:?}-{number:04}.runmap.ron").to_lowercase();
    std::fs::write(Path::new(&folder).join(name), to_ron(config).unwrap()).unwrap();
}

fn assert_promise_holds(fields: Fields) {
    let configs = number_from_env("RUNMAP_CONFIGS", 100);
    let seeds = number_from_env("RUNMAP_SEEDS", 10);
    let next = AtomicU64::new(0);
    let work = || {
        let mut tally = Tally::default();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= configs {
                return tally;
            }
            let config = plausible_config(number, fields);
            dump(&config, fields, number);
            if catch_unwind(AssertUnwindSafe(|| tally.try_config(number, &config, seeds))).is_err()
            {
                println!("That was config {number}.");
                tally.faults.push(number);
            }
        }
    };
    let mut all = Tally::default();
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        for worker in workers {
            all.add(worker.join().unwrap());
        }
    });

    let (accepted, refused) = (all.acceptances.len(), all.refusals.len());
    let share = 100.0 * refused as f64 / configs as f64;
    println!("{fields:?}: {configs} configs, {accepted} accepted, {refused} refused ({share:.1}%)");
    println!("  {} maps, {} configs with a fault", all.maps.len(), all.faults.len());
    print_times("a map", &mut all.maps);
    print_times("an acceptance", &mut all.acceptances);
    print_times("a refusal", &mut all.refusals);
    if let Some(&first) = all.faults.iter().min() {
        let text = to_ron(&plausible_config(first, fields)).unwrap();
        panic!("configs {:?} have faults; config {first} is\n{text}", all.faults);
    }
    assert!(accepted > refused, "most of these configs have a map");
}

#[test]
fn configs_of_the_first_version_are_refused_or_always_work() {
    assert_promise_holds(Fields::FirstVersion);
}

#[test]
fn configs_with_any_rules_are_refused_or_always_work() {
    assert_promise_holds(Fields::All);
}

#[test]
fn plausible_configs_load() {
    for fields in [Fields::FirstVersion, Fields::All] {
        for config in (0..500).map(|seed| plausible_config(seed, fields)) {
            assert_eq!(from_ron(to_ron(&config).unwrap()), Ok(config));
        }
    }
}
