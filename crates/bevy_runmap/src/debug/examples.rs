//! The examples that a recipe learns from, where a click makes a tile solid or free.

use bevy_egui::egui::{self, Color32, Rect, Sense, Ui, vec2};
use runmap::{
    grid::{Area, Grid, Pos},
    level::{Legend, Level, Movement, Recipe, Step, TileDef, Tileset},
};

const TILE_POINTS: f32 = 12.0;
const MOST_HEIGHT: f32 = 260.0;
const SOLID_MARK: Color32 = Color32::from_rgb(255, 60, 60);

#[derive(Default)]
pub(super) struct ExampleView {
    number: usize,
    shown: Option<ShownExample>,
}

/// An example that is ready to paint, and what it was made from.
struct ShownExample {
    rows: Vec<String>,
    tiles: Vec<TileDef>,
    level: Level,
    tileset: Tileset,
    texture: egui::TextureHandle,
}

impl ExampleView {
    /// Shows nothing for a recipe that has no examples.
    pub fn show(&mut self, ui: &mut Ui, recipe: &mut Recipe) {
        // A level that is joined by tunnels is seen from above, and has no jumps.
        let is_top_down = recipe.steps.iter().any(|step| matches!(step, Step::Join { .. }));
        let chain = recipe.steps.iter_mut().find_map(|step| match step {
            Step::Markov { chain } if !chain.examples.is_empty() => Some(chain),
            _ => None,
        });
        let Some(chain) = chain else { return };
        egui::CollapsingHeader::new("Examples").default_open(true).show(ui, |ui| {
            let last = chain.examples.len() - 1;
            self.number = self.number.min(last);
            if last > 0 {
                ui.add(egui::Slider::new(&mut self.number, 0..=last));
            }
            let rows = &chain.examples[self.number];
            self.shown = (self.shown.take())
                .filter(|shown| shown.rows == *rows && shown.tiles == recipe.tiles)
                .or_else(|| ShownExample::new(ui.ctx(), rows, &recipe.tiles));
            let Some(shown) = &self.shown else { return };

            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let area =
                egui::ScrollArea::both().max_height(MOST_HEIGHT).min_scrolled_height(MOST_HEIGHT);
            if let Some(clicked) = area.show(ui, |ui| shown.paint(ui)).inner {
                let own = recipe.tiles.iter_mut().filter(|own| own.glyph == clicked.glyph);
                own.for_each(|own| own.walkable = !own.walkable);
                if !is_top_down {
                    chain.movement.get_or_insert_with(Movement::default);
                }
            }
            ui.weak("Tiles with a dot are solid. Click to change.");
        });
    }
}

impl ShownExample {
    fn new(context: &egui::Context, rows: &[String], tiles: &[TileDef]) -> Option<Self> {
        let glyphs = Grid::from_rows(rows.iter().map(|row| row.chars())).ok()?;
        let level = Level::from_glyphs(&glyphs, Legend::with(tiles).ok()?).ok()?;
        let tileset = level.tileset();
        let pixels = tileset.pixels();
        let size = [pixels.width() as usize, pixels.height() as usize];
        if size.iter().any(|&side| side > context.input(|input| input.max_texture_side)) {
            return None;
        }
        let image = egui::ColorImage::from_rgba_unmultiplied(size, pixels.cells().as_flattened());
        let texture = context.load_texture("example tiles", image, egui::TextureOptions::NEAREST);
        Some(Self { rows: rows.to_vec(), tiles: tiles.to_vec(), level, tileset, texture })
    }

    /// Paints the part that is in view, and gives the tile that was clicked.
    fn paint(&self, ui: &mut Ui) -> Option<&TileDef> {
        let size = vec2(self.level.width() as f32, self.level.height() as f32) * TILE_POINTS;
        let (response, painter) = ui.allocate_painter(size, Sense::click());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Example"));
        let corner = response.rect.min;
        let cell_at = |point: egui::Pos2| {
            let cell = ((point - corner) / TILE_POINTS).floor();
            Pos::new(cell.x as i32, cell.y as i32)
        };
        let visible = painter.clip_rect();
        let area = Area::spanning(cell_at(visible.min), cell_at(visible.max))
            .intersection(self.level.bounds());

        let mut mesh = egui::Mesh::with_texture(self.texture.id());
        let mut marks = egui::Mesh::default();
        for (pos, sprites) in area.cells().zip(self.level.sprites(0, area)) {
            let place = Rect::from_min_size(
                corner + vec2(pos.x as f32, pos.y as f32) * TILE_POINTS,
                egui::Vec2::splat(TILE_POINTS),
            );
            for sprite in [sprites.ground].into_iter().chain(sprites.over) {
                mesh.add_rect_with_uv(place, self.uv_of(sprite), Color32::WHITE);
            }
            if !self.level.is_walkable(pos) {
                marks.add_colored_rect(place.shrink(TILE_POINTS / 3.0), SOLID_MARK);
            }
        }
        painter.extend([mesh.into(), marks.into()]);

        let point = response.interact_pointer_pos().filter(|_| response.clicked())?;
        self.level.legend().get(self.level.tile(cell_at(point))?)
    }

    fn uv_of(&self, sprite: u16) -> Rect {
        let (area, sheet) = (self.tileset.area_of(sprite), self.texture.size_vec2());
        let share = |x: i32, y: i32| (vec2(x as f32, y as f32) / sheet).to_pos2();
        Rect::from_min_max(share(area.x, area.y), share(area.right(), area.bottom()))
    }
}
