//! A survey as a table.

use std::{collections::BTreeMap, fmt};

use super::{Distribution, Extreme, Survey};

const BARS: u32 = 20;
const LISTED_SEEDS: usize = 20;

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} seeds, {} failed", self.seeds, self.failed.len())?;
        write_table(f, self)?;
        if self.sinks.len() > 1 {
            let maps: Vec<_> =
                self.sinks.iter().map(|(kind, maps)| format!("{kind} {maps}")).collect();
            writeln!(f, "\nmaps with each sink: {}", maps.join(", "))?;
        }

        let mut seeds_by_rule = BTreeMap::<_, Vec<_>>::new();
        for failure in &self.failed {
            seeds_by_rule.entry(&failure.rule).or_default().push(failure.seed);
        }
        for (rule, seeds) in seeds_by_rule {
            let listed: Vec<_> = seeds.iter().take(LISTED_SEEDS).map(ToString::to_string).collect();
            let more = if seeds.len() > LISTED_SEEDS { ", ..." } else { "" };
            writeln!(f, "\n{} failed on \"{rule}\": {}{more}", seeds.len(), listed.join(", "))?;
        }
        Ok(())
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, survey: &Survey) -> fmt::Result {
    let extreme = |Extreme { value, seed }| format!("{} ({seed})", (value * 100.0).round() / 100.0);
    let row = |(label, spread): (String, &Distribution)| {
        let mean = format!("{:.2}", spread.mean()?);
        Some([label, mean, extreme(spread.least()?), extreme(spread.most()?), sparkline(spread)])
    };
    let header = ["", "mean", "least (seed)", "most (seed)", "least to most"].map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(survey.distributions().filter_map(row)).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [labels, means, leasts, mosts] = [0, 1, 2, 3].map(width);
    writeln!(f)?;
    for [label, mean, least, most, bars] in &rows {
        writeln!(f, "{label:labels$}  {mean:>means$}  {least:leasts$}  {most:mosts$}  {bars}")?;
    }
    Ok(())
}

fn sparkline(spread: &Distribution) -> String {
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bars = spread.histogram(BARS);
    let tallest = bars.iter().map(|bar| bar.maps).max().unwrap_or(1);
    bars.iter().map(|bar| BLOCKS[(bar.maps * 8).div_ceil(tallest) as usize]).collect()
}
