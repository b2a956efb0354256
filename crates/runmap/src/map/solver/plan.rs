//! A config worked out once, in the form that the search reads.

use std::sync::Arc;

use crate::{
    common::{bounds::Bounds, kind::Kind},
    map::{
        config::MapConfig,
        model::KindTable,
        rules::{Conflict, Guides, KindGuide, Layer, MODULES, RowPlan, ShapeGuide, row_bounds},
        sets::KindSet,
    },
};

#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// The number of rooms that each row may have.
    pub row_bounds: Vec<Bounds>,
    pub shape_guides: Vec<Arc<dyn ShapeGuide>>,
    pub rooms: LayerPlan,
    /// None if edges have no kinds.
    pub edges: Option<LayerPlan>,
    pub source: Kind,
    pub sink_pool: Vec<Kind>,
}

#[derive(Clone, Debug)]
pub(super) struct LayerPlan {
    pub table: KindTable,
    pub rows: Vec<RowPlan>,
    /// The weight of each kind: row by row if any changes with the row, and else for all rows.
    weights: Vec<u32>,
    /// For each row, the kinds that have a weight there, a share or a count. Others are a last resort.
    pub wanted: Vec<KindSet>,
    pub has_last_resorts: bool,
    pub guides: Vec<Box<dyn KindGuide>>,
}

impl Plan {
    /// The config's fields must have been checked.
    pub fn new(config: &MapConfig) -> Result<Self, Conflict> {
        let mut shape_guides = Vec::new();
        let mut layers = Layer::all(config, config.height).map(|layer| {
            let mut guides = Guides::default();
            for module in MODULES {
                module.find_conflict(&layer)?;
                module.guide(&layer, &mut guides);
            }
            shape_guides.append(&mut guides.of_shape);
            Ok(LayerPlan::new(layer, guides.of_kinds))
        });
        let rooms = layers.next().expect("there are always rooms")?;
        let edges = layers.next().transpose()?;
        drop(layers);
        Ok(Self {
            row_bounds: row_bounds(config),
            shape_guides,
            rooms,
            edges,
            source: config.source.as_str().into(),
            sink_pool: config.sink_names().iter().map(|name| name.as_str().into()).collect(),
        })
    }
}

impl LayerPlan {
    fn new(layer: Layer, guides: Vec<Box<dyn KindGuide>>) -> Self {
        let (kinds, height) = (layer.kinds, layer.rows.len());
        let changes = kinds.iter().any(|kind| !kind.weight_by_row.is_empty());
        let of_row = |row| kinds.iter().map(move |kind| kind.weight_in_row(row, height as u32));
        let counted = layer.kinds_where(|kind| kind.share.is_some() || !kind.count.is_open());
        let mut plan = Self {
            table: KindTable::new(kinds.iter().map(|kind| (kind.name.as_str(), kind.glyph))),
            weights: (0..if changes { height } else { 1 }).flat_map(of_row).collect(),
            rows: layer.rows,
            wanted: Vec::new(),
            has_last_resorts: false,
            guides,
        };
        let weighted = |row| (0..kinds.len()).filter(|&kind| plan.weights(row)[kind] > 0).collect();
        plan.wanted = (0..height).map(|row| counted | weighted(row)).collect();
        let mut rows = plan.rows.iter().zip(&plan.wanted);
        plan.has_last_resorts =
            rows.any(|(row, &wanted)| !row.is_fixed && !(row.allowed - wanted).is_empty());
        plan
    }

    /// The weight of each kind in `row`.
    #[inline]
    pub fn weights(&self, row: usize) -> &[u32] {
        let kinds = self.table.entries.len();
        self.weights.get(row * kinds..(row + 1) * kinds).unwrap_or(&self.weights[..kinds])
    }
}
