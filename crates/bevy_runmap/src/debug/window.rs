//! The panel's place at the side of the window, and which run it tunes.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use runmap::Run;

use super::{
    DebugPanel, RunPanel,
    editor::edit_fields,
    host::{Borrowed, Host, PanelPass},
};
use crate::{
    FocusedView, RunMapFailed, ShownMap, Theme,
    logic::Mended,
    view::{Cover, CoveredArea},
};

const WIDTH: f32 = 316.0;
const PADDING: i8 = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panels>()
        .add_systems(EguiPrimaryContextPass, show_panel::<PrimaryEguiContext>)
        .add_systems(PanelPass, show_panel::<Borrowed>)
        .add_systems(PostUpdate, forget_mended_failure.after(crate::RunMapSystems::Sync))
        .add_observer(|mended: On<Mended>, mut panels: ResMut<Panels>| {
            panels.failure.take_if(|failure| failure.entity == mended.0);
        })
        .add_observer(|failed: On<RunMapFailed>, mut panels: ResMut<Panels>| {
            panels.failure = Some(Failure {
                entity: failed.entity,
                message: failed.error.to_string(),
                is_new: true,
            });
        });
}

#[derive(Resource, Default)]
struct Panels {
    by_run: EntityHashMap<RunPanel>,
    failure: Option<Failure>,
}

/// The last asset, theme or kind that was refused.
struct Failure {
    entity: Entity,
    message: String,
    is_new: bool,
}

fn forget_mended_failure(
    mut panels: ResMut<Panels>,
    changed: Query<(), Or<(Changed<Run>, Changed<Theme>)>>,
) {
    let panels = panels.bypass_change_detection();
    panels.failure.take_if(|failure| {
        !std::mem::take(&mut failure.is_new) && changed.contains(failure.entity)
    });
}

/// Draws the panel, if its camera's context is the one marked with `Owner`.
fn show_panel<Owner: Component>(
    mut contexts: Query<(&mut EguiContext, &Camera), With<Owner>>,
    mut runs: Query<(Entity, &mut Run)>,
    mut views: Query<(&ShownMap, &mut Theme)>,
    focus: Option<Res<FocusedView>>,
    mut host: ResMut<Host>,
    mut settings: ResMut<DebugPanel>,
    mut panels: ResMut<Panels>,
    mut covered: ResMut<CoveredArea>,
) {
    let Some((camera_entity, target)) = host.camera.clone() else { return };
    let Ok((mut context, camera)) = contexts.get_mut(camera_entity) else { return };
    let context = context.bypass_change_detection().get_mut();
    let key = settings.toggle_key.map(|key| format!(" ({key:?})")).unwrap_or_default();
    if !settings.is_open {
        covered.set_if_neq(CoveredArea(None));
        host.map_unchanged(|host| &mut host.is_typing).set_if_neq(false);
        if settings.has_button {
            let label = match panels.failure {
                Some(_) => egui::RichText::new(format!("runmap: error{key}"))
                    .color(egui::Color32::LIGHT_RED),
                None => format!("runmap{key}").into(),
            };
            let corner = egui::Area::new("runmap button".into())
                .anchor(egui::Align2::LEFT_BOTTOM, [4.0, -4.0]);
            if corner.show(context, |ui| ui.small_button(label).clicked()).inner {
                settings.is_open = true;
            }
        }
        return;
    }

    let view = focus.and_then(|focus| focus.0);
    let viewed_run = view.and_then(|view| Some(views.get(view).ok()?.0.run));
    let run = viewed_run.or_else(|| runs.iter().map(|(entity, _)| entity).max());
    let Panels { by_run, failure } = &mut *panels;
    by_run.retain(|&run, _| runs.contains(run));

    let rect = side_panel(
        context,
        |ui| {
            ui.horizontal(|ui| {
                ui.heading("runmap");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if ui.button(format!("Hide{key}")).clicked() {
                        settings.is_open = false;
                    }
                });
            });
            ui.separator();
            match run.and_then(|run| runs.get_mut(run).ok()) {
                Some((entity, mut run)) => by_run.entry(entity).or_default().show(ui, &mut run),
                None => _ = ui.label("There is no run yet."),
            }
            if let Some((_, theme)) = view.and_then(|view| views.get_mut(view).ok()) {
                ui.collapsing("Theme", |ui| edit_theme(ui, theme));
            }
        },
        failure.as_ref().map(|failure| failure.message.as_str()),
    );

    let focused = context.memory(egui::Memory::focused);
    host.is_typing = focused.is_some_and(|id| {
        context.read_response(id).is_some_and(|field| rect.intersects(field.rect))
    });
    let scale = context.pixels_per_point() / camera.target_scaling_factor().unwrap_or(1.0);
    let [min, max] = [rect.min, rect.max].map(|corner| Vec2::new(corner.x, corner.y) * scale);
    covered.set_if_neq(CoveredArea(Some(Cover {
        camera: camera_entity,
        target,
        rect: Rect { min, max },
    })));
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
            ui.set_width(WIDTH - 2.0 * f32::from(PADDING));
            ui.set_height((screen.height() - 2.0 * f32::from(PADDING)).max(0.0));
            if let Some(failure) = failure {
                ui.colored_label(ui.visuals().error_fg_color, failure);
            }
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents);
        });
    });
    shown.response.rect
}

fn edit_theme(ui: &mut egui::Ui, mut theme: Mut<Theme>) {
    ui.horizontal(|ui| {
        for (name, built_in) in
            [("Parchment", Theme::parchment as fn() -> Theme), ("Dark", Theme::dark)]
        {
            if ui.button(name).clicked() {
                *theme = built_in();
            }
        }
    });
    if edit_fields(ui, theme.bypass_change_detection(), &[]) {
        theme.set_changed();
    }
}
