//! The panel's place at the side of the window, and which run it tunes.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use runmap::{Run, level::Level};

use super::{
    DebugPanel, LevelPanel, PanelTab, RunPanel,
    editor::edit_fields,
    export::Export,
    host::{Borrowed, Host, PanelPass},
};
use crate::{
    common::failure::{FileLoaded, RunMapFailed},
    level::LevelPlan,
    map::{
        input::FocusedView,
        view::{Cover, CoveredArea, ShownMap},
    },
    theme::Theme,
};

const PADDING: i8 = 10;
const BUTTON_ID: &str = "runmap button";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panels>()
        .add_systems(EguiPrimaryContextPass, show_panel::<PrimaryEguiContext>)
        .add_systems(PanelPass, show_panel::<Borrowed>)
        .add_systems(
            PostUpdate,
            forget_mended_failure.after(crate::common::sets::RunMapSystems::Sync),
        )
        .add_observer(|loaded: On<FileLoaded>, mut panels: ResMut<Panels>| {
            panels.failure.take_if(|failure| failure.entity == loaded.0);
        })
        .add_observer(|failed: On<RunMapFailed>, mut panels: ResMut<Panels>| {
            panels.failure = Some(LastFailure {
                entity: failed.entity,
                message: failed.error.to_string(),
                is_new: true,
            });
        });
}

#[derive(Resource, Default)]
struct Panels {
    by_run: EntityHashMap<RunPanel>,
    /// One serves every level, so that its choices outlast them.
    level: LevelPanel,
    theme_export: Export,
    failure: Option<LastFailure>,
}

/// The last asset, theme or kind that was refused.
struct LastFailure {
    entity: Entity,
    message: String,
    is_new: bool,
}

fn forget_mended_failure(
    mut panels: ResMut<Panels>,
    changed: Query<(), Or<(Changed<Run>, Changed<Theme>, Changed<Level>)>>,
) {
    let panels = panels.bypass_change_detection();
    panels.failure.take_if(|failure| {
        !std::mem::take(&mut failure.is_new) && changed.contains(failure.entity)
    });
}

/// Draws the panel, if its camera's context is the one marked with `Owner`.
fn show_panel<Owner: Component>(world: &mut World) {
    let Some((camera, target)) = world.resource::<Host>().camera.clone() else { return };
    let mut contexts = world.query_filtered::<(&mut EguiContext, &Camera), With<Owner>>();
    let Ok((mut context, own)) = contexts.get_mut(world, camera) else { return };
    let (context, density) =
        (context.bypass_change_detection().get_mut().clone(), own.target_scaling_factor());

    let mut settings = world.resource::<DebugPanel>().clone();
    let rect = world.resource_scope(|world, mut panels: Mut<Panels>| {
        if !settings.is_open {
            panels.level.put_away(world);
            settings.is_open =
                settings.has_button && show_button(&context, &settings, panels.failure.is_some());
            return None;
        }
        let failure = panels.failure.as_ref().map(|failure| failure.message.clone());
        Some(side_panel(
            &context,
            |ui| show_contents(ui, world, &mut settings, &mut panels),
            failure.as_deref(),
        ))
    });
    world.resource_mut::<DebugPanel>().set_if_neq(settings);

    let field = context.memory(egui::Memory::focused).and_then(|id| context.read_response(id));
    world.resource_mut::<Host>().is_typing =
        rect.zip(field).is_some_and(|(rect, field)| rect.intersects(field.rect));
    let scale = context.pixels_per_point() / density.unwrap_or(1.0);
    let logical = |rect: egui::Rect| {
        let rect = rect * scale;
        Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y)
    };
    let is_ours = |layer: &egui::LayerId| match rect {
        Some(_) => layer.order == egui::Order::Foreground,
        None => layer.id == egui::Id::new(BUTTON_ID),
    };
    let others = context.memory(|memory| {
        let layers = memory.layer_ids().filter(|layer| memory.areas().is_visible(layer));
        layers.filter(is_ours).filter_map(|layer| memory.area_rect(layer.id)).map(logical).collect()
    });
    let cover = Cover { camera, target, side: rect.map(logical), others };
    world.resource_mut::<CoveredArea>().set_if_neq(CoveredArea(Some(cover)));
}

fn key_hint(settings: &DebugPanel) -> String {
    settings.toggle_key.map(|key| format!(" ({key:?})")).unwrap_or_default()
}

/// Says whether it was clicked.
fn show_button(context: &egui::Context, settings: &DebugPanel, has_failure: bool) -> bool {
    let label = match key_hint(settings) {
        key if has_failure => {
            egui::RichText::new(format!("runmap: error{key}")).color(egui::Color32::LIGHT_RED)
        }
        key => format!("runmap{key}").into(),
    };
    let corner = egui::Area::new(BUTTON_ID.into()).anchor(egui::Align2::LEFT_BOTTOM, [4.0, -4.0]);
    corner.show(context, |ui| ui.small_button(label).clicked()).inner
}

fn show_contents(
    ui: &mut egui::Ui,
    world: &mut World,
    settings: &mut DebugPanel,
    panels: &mut Panels,
) {
    let view = world.get_resource::<FocusedView>().and_then(|focus| focus.0);
    let viewed_run = view.and_then(|view| Some(world.get::<ShownMap>(view)?.run));
    let run = viewed_run.or_else(|| newest::<Run>(world));
    let level = newest::<LevelPlan>(world);
    panels.by_run.retain(|&run, _| world.get::<Run>(run).is_some());

    ui.horizontal(|ui| {
        ui.heading("runmap");
        if run.is_some() && level.is_some() {
            ui.selectable_value(&mut settings.tab, PanelTab::RunMap, "Run map");
            ui.selectable_value(&mut settings.tab, PanelTab::Level, "Level");
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            settings.is_open &= !ui.button(format!("Hide{}", key_hint(settings))).clicked();
        });
    });
    ui.separator();
    if let Some(level) = level.filter(|_| settings.tab == PanelTab::Level || run.is_none()) {
        ui.push_id("level", |ui| panels.level.show(ui, world, level));
        return;
    }
    panels.level.put_away(world);
    match run.and_then(|run| Some((run, world.get_mut::<Run>(run)?))) {
        Some((entity, mut run)) => panels.by_run.entry(entity).or_default().show(ui, &mut run),
        None => _ = ui.label("There is no run or level yet."),
    }
    if let Some(theme) = view.and_then(|view| world.get_mut::<Theme>(view)) {
        ui.collapsing("Theme", |ui| edit_theme(ui, theme, &mut panels.theme_export));
    }
}

fn newest<C: Component>(world: &mut World) -> Option<Entity> {
    let now = world.change_tick().get();
    let mut all = world.query::<(Entity, Ref<C>)>();
    all.iter(world)
        .min_by_key(|(_, own)| now.wrapping_sub(own.added().get()))
        .map(|(entity, _)| entity)
}

/// An area, unlike an egui panel, keeps the pointer over its empty background too.
fn side_panel(
    context: &egui::Context,
    contents: impl FnOnce(&mut egui::Ui),
    failure: Option<&str>,
) -> egui::Rect {
    let screen = context.content_rect();
    let area = egui::Area::new("runmap panel".into())
        .fixed_pos(screen.min)
        .fade_in(false)
        .constrain(false);
    let shown = area.show(context, |ui| {
        egui::Frame::side_top_panel(ui.style()).inner_margin(PADDING).show(ui, |ui| {
            ui.set_width(DebugPanel::WIDTH - 2.0 * f32::from(PADDING));
            ui.set_height((screen.height() - 2.0 * f32::from(PADDING)).max(0.0));
            if let Some(failure) = failure {
                ui.colored_label(ui.visuals().error_fg_color, failure);
            }
            egui::ScrollArea::both().auto_shrink(false).show(ui, contents);
        });
    });
    shown.response.rect
}

fn edit_theme(ui: &mut egui::Ui, mut theme: Mut<Theme>, export: &mut Export) {
    ui.horizontal(|ui| {
        for (name, built_in) in
            [("Parchment", Theme::parchment as fn() -> Theme), ("Dark", Theme::dark)]
        {
            if ui.button(name).clicked() {
                *theme = built_in();
            }
        }
    });
    let from_files = ["font", "backdrop", "tileset", "kinds", "tags", "rooms"];
    if edit_fields(ui, theme.bypass_change_detection(), &from_files) {
        theme.set_changed();
    }
    export.show(ui, &*theme, "theme.ron");
}
