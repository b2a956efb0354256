//! Timing, and the table of results.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

const BATCHES: usize = 7;
const BATCH_TIME: Duration = Duration::from_millis(40);

/// Seconds a call: the median of several batches, each call with a seed of its own.
pub fn time<T>(mut job: impl FnMut(u64) -> T) -> f64 {
    let mut seeds = 0..;
    let mut batch = |calls: usize| {
        let start = Instant::now();
        seeds.by_ref().take(calls).for_each(|seed| drop(black_box(job(black_box(seed)))));
        start.elapsed()
    };
    let mut calls = 1;
    while batch(calls) < BATCH_TIME {
        calls *= 2;
    }
    let mut times = [(); BATCHES].map(|()| batch(calls));
    times.sort();
    times[BATCHES / 2].as_secs_f64() / calls as f64
}

pub struct Report {
    filter: String,
    met: u32,
    targets: u32,
}

impl Report {
    pub fn new(filter: String) -> Self {
        print_line(["job", "peer", "theirs", "ours", "ratio", "target", ""]);
        Self { filter, met: 0, targets: 0 }
    }

    pub fn wants(&self, job: &str) -> bool {
        job.contains(&self.filter)
    }

    /// Adds a job that must be `target` times as fast as a peer that does the same work in this run.
    /// Nothing else counts as a target. `times` gives the peer's, then ours.
    pub fn compare(
        &mut self,
        job: &str,
        peer: &str,
        target: f64,
        times: impl FnOnce() -> (f64, f64),
    ) {
        if self.wants(job) {
            let (theirs, ours) = times();
            let verdict = self.judge(theirs / ours >= target);
            print_line([
                job,
                peer,
                &show(theirs),
                &show(ours),
                &ratio(theirs / ours),
                &ratio(target),
                verdict,
            ]);
        }
    }

    /// Adds the bytes that a peer and we take for one job.
    #[cfg(feature = "game")]
    pub fn note_memory(&self, job: &str, peer: &str, (theirs, ours): (f64, f64)) {
        let [shown_theirs, shown_ours] =
            [theirs, ours].map(|bytes| format!("{:.1} MB", bytes / 1e6));
        print_line([job, peer, &shown_theirs, &shown_ours, &ratio(theirs / ours), "", ""]);
    }

    /// Adds a job beside a peer that does other work, so that the ratio is no target.
    #[cfg(feature = "game")]
    pub fn note_beside(&self, job: &str, peer: &str, (theirs, ours): (f64, f64)) {
        print_line([job, peer, &show(theirs), &show(ours), &ratio(theirs / ours), "", ""]);
    }

    /// Adds a job whose target is the geometric mean over three sizes, with none slower than the peer.
    pub fn compare_sizes(
        &mut self,
        job: &str,
        peer: &str,
        target: f64,
        mut times: impl FnMut(u32, u32) -> (f64, f64),
    ) {
        if self.wants(job) {
            let ratios = [(80, 50), (256, 256), (1024, 1024)].map(|(width, height)| {
                let (theirs, ours) = times(width, height);
                print_line([
                    &format!("  {width} x {height}"),
                    "",
                    &show(theirs),
                    &show(ours),
                    &ratio(theirs / ours),
                    "",
                    "",
                ]);
                theirs / ours
            });
            let mean = ratios.iter().product::<f64>().cbrt();
            let verdict = self.judge(mean >= target && ratios.iter().all(|&ratio| ratio >= 1.0));
            print_line([job, peer, "", "", &ratio(mean), &ratio(target), verdict]);
        }
    }

    /// Adds a time that has no target.
    pub fn note(&mut self, job: &str, time: impl FnOnce() -> f64) {
        if self.wants(job) {
            print_line([job, "", "", &show(time()), "", "", ""]);
        }
    }

    pub fn begin_growth(&self) {
        println!();
        print_line(["job", "", "ordinary", "10 times", "100 times", "", ""]);
    }

    /// Adds a job's time at its ordinary size, and at ten and a hundred times that.
    pub fn growth(&self, job: &str, time: impl Fn(u32) -> f64) {
        if self.wants(job) {
            let [one, ten, hundred] = [1, 10, 100].map(|times| show(time(times)));
            print_line([job, "", &one, &ten, &hundred, "", ""]);
        }
    }

    pub fn finish(self) {
        println!("{} of {} targets met", self.met, self.targets);
    }

    fn judge(&mut self, is_met: bool) -> &'static str {
        self.targets += 1;
        self.met += u32::from(is_met);
        if is_met { "met" } else { "MISSED" }
    }
}

fn print_line([job, peer, theirs, ours, ratio, target, verdict]: [&str; 7]) {
    let line =
        format!("{job:44} {peer:22} {theirs:>9} {ours:>9} {ratio:>9} {target:>7}  {verdict}");
    println!("{}", line.trim_end());
}

fn ratio(ratio: f64) -> String {
    format!("{ratio:.1}x")
}

fn show(seconds: f64) -> String {
    if seconds < 1e-3 {
        format!("{:.2} µs", seconds * 1e6)
    } else {
        format!("{:.2} ms", seconds * 1e3)
    }
}
