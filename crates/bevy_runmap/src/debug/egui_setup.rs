//! Getting egui to run, whatever else the game has set up.

use std::any::type_name;

use bevy::{
    camera::CompositingSpace,
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        render_resource::{PipelineCache, SpecializedRenderPipelines},
        sync_world::MainEntity,
        view::ExtractedView,
    },
};
use bevy_egui::{
    EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiRenderOutput, PrimaryEguiContext,
    egui::{Color32, ecolor, epaint::Primitive},
    render::{EguiCameraView, EguiPipeline, EguiPipelineKey, systems::EguiPipelines},
};

pub(super) fn finish(app: &mut App) {
    if !app.is_plugin_added::<RenderPlugin>() {
        return;
    }
    match (
        app.world().contains_resource::<EguiGlobalSettings>(),
        app.is_plugin_added::<EguiPlugin>(),
    ) {
        (true, _) => {}
        (false, false) => add_egui(app),
        (false, true) => add_egui_beside_another_version(app),
    }
    app.add_systems(PostUpdate, encode_colors.after(EguiPostUpdateSet::ProcessOutput));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(Render, match_texture_formats.in_set(RenderSystems::Prepare));
    }
}

fn add_egui(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    // Bevy does not finish a plugin that is added this late.
    EguiPlugin::default().finish(app);
    app.add_systems(Startup, keep_to_one_primary_context);
}

/// `bevy_egui` picks a primary camera before startup and again after it, and panics if they differ.
fn keep_to_one_primary_context(
    primary: Query<(), With<PrimaryEguiContext>>,
    mut settings: ResMut<EguiGlobalSettings>,
) {
    settings.auto_create_primary_context &= primary.is_empty();
}

/// Bevy knows plugins by name, and takes ours for a duplicate of any other version's. The two share
/// no state, so ours is added to an app with no plugins that borrows this one's worlds.
fn add_egui_beside_another_version(app: &mut App) {
    let swap_worlds = |from: &mut App, to: &mut App| {
        std::mem::swap(from.world_mut(), to.world_mut());
        if let Some(render_app) = from.remove_sub_app(RenderApp) {
            to.insert_sub_app(RenderApp, render_app);
        }
    };
    let mut borrower = App::empty();
    if app.is_plugin_added::<PickingPlugin>() {
        borrower.add_plugins(PickingIsAdded);
    }
    swap_worlds(app, &mut borrower);
    add_egui(&mut borrower);
    swap_worlds(&mut borrower, app);
}

/// Stands in for the plugin that egui looks for before it takes part in picking.
struct PickingIsAdded;

impl Plugin for PickingIsAdded {
    fn build(&self, _: &mut App) {}

    fn name(&self) -> &str {
        type_name::<PickingPlugin>()
    }
}

/// `bevy_egui` guesses a camera's texture format, and a wrong guess ends the app.
fn match_texture_formats(
    cameras: Query<(&MainEntity, &ExtractedView), With<EguiCameraView>>,
    mut queued: If<ResMut<EguiPipelines>>,
    mut pipelines: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    pipeline: Res<EguiPipeline>,
    cache: Res<PipelineCache>,
) {
    for (&camera, view) in &cameras {
        let key = EguiPipelineKey { target_format: view.target_format };
        queued.0.0.insert(camera, pipelines.specialize(&cache, &pipeline, key));
    }
}

/// `bevy_egui` writes linear colours, which a camera that blends in sRGB would show far too dark.
fn encode_colors(mut cameras: Query<(&CompositingSpace, &mut EguiRenderOutput)>) {
    let encode = |part| ecolor::gamma_u8_from_linear_f32(ecolor::linear_f32_from_linear_u8(part));
    for (_, mut output) in cameras.iter_mut().filter(|(space, _)| **space == CompositingSpace::Srgb)
    {
        for job in &mut output.paint_jobs {
            let Primitive::Mesh(mesh) = &mut job.primitive else { continue };
            for vertex in &mut mesh.vertices {
                let [red, green, blue, _] = vertex.color.to_array().map(encode);
                vertex.color = Color32::from_rgba_premultiplied(red, green, blue, vertex.color.a());
            }
        }
    }
}
