// Shows a view's picture in its UI node. The picture covers only the part that can be on screen.

#import bevy_ui::ui_vertex_output::UiVertexOutput

// That part's top left corner and its size, as shares of the node's.
@group(1) @binding(0) var<uniform> part: vec4<f32>;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;

@fragment
fn fragment(node: UiVertexOutput) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, (node.uv - part.xy) / part.zw);
}
