//! Configs such as designers write. Some have no map.

use runmap::{
    Bounds, ForkRule, KindConfig, MapConfig, MapPreset, Row, RowWidth, Seed, SeedRng, TagConfig,
};

/// Which fields a config may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fields {
    /// Those of version 1 of the format.
    FirstVersion,
    All,
}

pub fn plausible_config(seed: u64, fields: Fields) -> MapConfig {
    let mut designer = Designer { rng: Seed(seed).named("config").rng(), fields };
    if designer.rng.chance(1, 4) { designer.changed_preset() } else { designer.own_config() }
}

struct Designer {
    rng: SeedRng,
    fields: Fields,
}

impl Designer {
    fn number(&mut self, least: u32, most: u32) -> u32 {
        least + self.rng.below(most - least + 1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.rng.pick(items).unwrap().clone()
    }

    fn changed_preset(&mut self) -> MapConfig {
        let mut config = match self.fields {
            Fields::FirstVersion => {
                let preset = self.pick(&[MapPreset::Default, MapPreset::Spire, MapPreset::Fair]);
                without_new_fields(preset.config())
            }
            Fields::All => self.pick(&MapPreset::ALL).config(),
        };
        for _ in 0..self.number(1, 2) {
            if self.rng.chance(2, 3) {
                let index = self.rng.below(config.kinds.len() as u32) as usize;
                self.add_kind_rule(&mut config.kinds, index);
            } else {
                self.add_map_rule(&mut config);
            }
        }
        config
    }

    fn own_config(&mut self) -> MapConfig {
        let mut others = ["event", "elite", "rest", "shop", "treasure", "trap"];
        self.rng.shuffle(&mut others);
        let count = self.number(2, 6) as usize;
        let mut config = MapConfig {
            width: self.number(3, 12),
            height: self.number(6, 25),
            walks: self.number(2, 12),
            forks: self.pick(&[
                ForkRule::Any,
                ForkRule::NotAllSame,
                ForkRule::NotAllSame,
                ForkRule::AllDifferent,
            ]),
            kinds: self.kinds("fight", &others[..count]),
            ..without_new_fields(MapConfig::default())
        };
        if self.rng.chance(2, 3) {
            config.kinds[0].fixed_rows.push(Row::FromStart(0));
        }
        for _ in 0..self.number(0, 4) {
            self.add_map_rule(&mut config);
        }
        config
    }

    /// A common kind with hardly a rule, and rarer ones with a few each.
    fn kinds(&mut self, common: &str, others: &[&str]) -> Vec<KindConfig> {
        let mut kinds = vec![KindConfig::new(common).weight(self.number(30, 60))];
        if self.rng.chance(1, 3) {
            kinds[0].most_in_a_row = Some(self.number(2, 4));
        }
        for name in others {
            kinds.push(KindConfig::new(*name).weight(self.pick(&[0, 4, 8, 12, 20, 25])));
        }
        for index in 1..kinds.len() {
            for _ in 0..self.number(0, 3) {
                self.add_kind_rule(&mut kinds, index);
            }
        }
        kinds
    }

    fn add_kind_rule(&mut self, kinds: &mut [KindConfig], index: usize) {
        let kind = kinds[index].clone();
        let has_quota = kind.share.is_some() || !kind.count.is_open();
        kinds[index] = match self.rng.below(if self.fields == Fields::All { 13 } else { 8 }) {
            0 if !has_quota => kind.share(self.pick(&[5.0, 8.0, 10.0, 12.5, 20.0, 22.0])),
            1 if !has_quota => kind.count(self.bounds(4)),
            2 | 3 => kind.on_every_route(self.bounds(2)),
            4 => kind
                .rows(Row::Fraction(self.pick(&[0.2, 0.3, 0.5])), Row::FromEnd(self.number(0, 2))),
            5 => {
                kind.fixed_row(self.pick(&[Row::FromEnd(0), Row::Fraction(0.5), Row::FromStart(3)]))
            }
            8 | 9 => kind.never_after(self.pick(kinds).name),
            10 => kind.weight_in(Row::FromEnd(0), self.pick(&[0, 10, 40])),
            11 if !has_quota => kind.even_count(self.number(0, 2)..=self.number(3, 6)),
            12 if self.rng.chance(1, 2) => kind.fixed_row(self.cycle()),
            12 => kind.rows(self.cycle(), Row::FromEnd(0)),
            _ => kind.most_in_a_row(self.pick(&[1, 1, 2])),
        };
    }

    fn cycle(&mut self) -> Row {
        Row::Every { rows: self.number(3, 6), from: self.number(1, 4) }
    }

    fn bounds(&mut self, scale: u32) -> Bounds {
        let least = self.number(1, scale);
        match self.rng.below(3) {
            0 => (least..).into(),
            1 => (..=least + self.number(0, scale)).into(),
            _ => (least..=least + self.number(0, scale)).into(),
        }
    }

    fn add_map_rule(&mut self, config: &mut MapConfig) {
        match self.rng.below(if self.fields == Fields::All { 16 } else { 5 }) {
            0 => config.first_rooms = Some(self.bounds(3)),
            1 => config.most_forced_moves = Some(self.number(2, 5)),
            2 => (config.most_forced_moves, config.steer) = (Some(self.number(1, 4)), true),
            3 => config.side_trails = self.number(10, 40),
            4 => config.crossings = true,
            5 | 6 => config.twins = false,
            7 => config.row_widths.push(RowWidth::new(Row::Fraction(0.5), ..=1)),
            8 => {
                let rooms = self.pick(&[Bounds::from(2..), (..=4).into(), (2..=4).into()]);
                config.row_widths.push(RowWidth::new(Row::FromStart(1), rooms).to(Row::FromEnd(1)));
            }
            9 => (config.side_ways, config.go_back) = (self.number(10, 60), self.rng.chance(1, 2)),
            10 => config.skips = self.number(5, 30),
            11 if config.sink_pool.is_empty() && config.tags.is_empty() => {
                let pool = ["dragon", "lich", "hydra"].map(String::from);
                config.sink_pool = pool[..self.number(1, 3) as usize].into();
                config.sinks = self.number(1, 3);
            }
            12 | 13 if config.edge_kinds.is_empty() => {
                let count = self.number(1, 2) as usize;
                config.edge_kinds = self.kinds("road", &["ambush", "rough"][..count]);
            }
            _ => self.add_tags(config),
        }
    }

    fn add_tags(&mut self, config: &mut MapConfig) {
        let kinds = config.kinds.iter().chain(&config.edge_kinds).map(|kind| &kind.name);
        let on = self.pick(&kinds.chain(&config.sink_pool).collect::<Vec<_>>()).clone();
        let number = config.tags.len();
        let tag = |name: &str| TagConfig::new(format!("{name} {number}")).on(&on);
        match self.rng.below(5) {
            0 | 1 => config.tags.push(tag("burning").count(1..=self.number(1, 3))),
            2 => config.tags.push(tag("cursed").chance(self.number(5, 50))),
            3 => config.tags.push(tag("marked")),
            _ => {
                let group = self.pick(&["reward", "weather"]);
                for name in ["gold", "card", "relic"] {
                    config.tags.push(tag(name).weight(self.number(1, 5)).group(group));
                }
            }
        }
    }
}

/// A preset may use any field.
fn without_new_fields(mut config: MapConfig) -> MapConfig {
    for kind in &mut config.kinds {
        (kind.never_after, kind.weight_by_row, kind.even_count) = (Vec::new(), Vec::new(), false);
    }
    MapConfig {
        edge_kinds: Vec::new(),
        tags: Vec::new(),
        row_widths: Vec::new(),
        twins: true,
        side_ways: 0,
        skips: 0,
        go_back: false,
        sinks: 1,
        sink_pool: Vec::new(),
        ..config
    }
}
