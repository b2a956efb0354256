//! Times runmap beside its peers. An argument keeps only the jobs whose names contain it.

mod dungeons;
#[cfg(feature = "game")]
mod game;
mod grids;
mod growth;
mod learning;
mod maps;
#[cfg(feature = "game")]
mod panel;
mod report;
#[cfg(feature = "game")]
mod tilemap;

fn main() {
    #[cfg(feature = "game")]
    if let Ok(which) = std::env::var(tilemap::MEASURE) {
        return tilemap::measure(&which);
    }
    let mut report = report::Report::new(std::env::args().nth(1).unwrap_or_default());
    maps::run(&mut report);
    grids::run(&mut report);
    dungeons::run(&mut report);
    learning::run(&mut report);
    #[cfg(feature = "game")]
    {
        game::run(&mut report);
        tilemap::run(&mut report);
    }
    report.begin_growth();
    growth::run(&mut report);
    #[cfg(feature = "game")]
    panel::run(&mut report);
    report.finish();
}
