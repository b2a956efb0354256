//! The material that shows a camera's picture in a UI node.

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    prelude::*,
    render::render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor},
    shader::ShaderRef,
    ui_render::UiRenderPlugin,
};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct PictureMaterial {
    /// As in the shader.
    #[uniform(0)]
    pub part: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub image: Handle<Image>,
}

impl UiMaterial for PictureMaterial {
    fn fragment_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("picture.wgsl")).with_source("embedded").into()
    }

    // A camera's colours are already multiplied by their opacity. An `ImageNode` would do it again.
    fn specialize(pipeline: &mut RenderPipelineDescriptor, _: UiMaterialKey<Self>) {
        let targets = pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
        for target in targets.flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
    }
}

/// Adds the material, once, if the app can draw UI by now.
pub(in crate::map::view) fn add_material(app: &mut App) {
    if app.is_plugin_added::<UiRenderPlugin>()
        && !app.world().contains_resource::<Assets<PictureMaterial>>()
    {
        embedded_asset!(app, "picture.wgsl");
        app.add_plugins(UiMaterialPlugin::<PictureMaterial>::default());
    }
}
