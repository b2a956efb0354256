// One chunk of a level. Texels are fetched and never filtered, so no sprite bleeds into another.

#import bevy_sprite::{mesh2d_vertex_output::VertexOutput, mesh2d_view_bindings::view}

#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping
#endif
#ifdef SRGB_OUTPUT
#import bevy_render::color_operations::linear_to_srgb
#endif
#ifdef OKLAB_OUTPUT
#import bevy_render::color_operations::linear_rgb_to_oklab
#endif

const NOTHING: u32 = 0xFFFFu;
const IN_THEME: u32 = 0x8000u;

// The columns and rows of the level's own sheet, then of the theme's.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> grids: vec4<u32>;
// Each cell's ground, and what is over it.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cells: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var own_sheet: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var theme_sheet: texture_2d<f32>;

fn texel(size: vec2<u32>, grid: vec2<u32>, sprite: u32, within: vec2<f32>) -> vec2<u32> {
    let side = size / grid;
    return vec2(sprite % grid.x, sprite / grid.x) * side + min(vec2<u32>(within * vec2<f32>(side)), side - 1u);
}

// With its colour multiplied by its opacity.
fn sprite_color(sprite: u32, within: vec2<f32>) -> vec4<f32> {
    var color = vec4(0.0);
    if sprite < IN_THEME {
        color = textureLoad(own_sheet, texel(textureDimensions(own_sheet), grids.xy, sprite, within), 0);
    } else if sprite != NOTHING {
        color = textureLoad(theme_sheet, texel(textureDimensions(theme_sheet), grids.zw, sprite - IN_THEME, within), 0);
    }
    return vec4(color.rgb * color.a, color.a);
}

fn color_at(place: vec2<f32>) -> vec4<f32> {
    let inside = clamp(place, vec2(0.0), vec2<f32>(textureDimensions(cells)) - 0.001);
    let cell = textureLoad(cells, vec2<u32>(inside), 0);
    let over = sprite_color(cell.y, fract(inside));
    return over + sprite_color(cell.x, fract(inside)) * (1.0 - over.a);
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    // Four samples on a turned grid keep pixel art even at any zoom. The mesh's uv counts cells.
    let one = dpdx(mesh.uv) * 0.125 + dpdy(mesh.uv) * 0.375;
    let other = dpdx(mesh.uv) * 0.375 - dpdy(mesh.uv) * 0.125;
    let sum = color_at(mesh.uv + one) + color_at(mesh.uv - one) + color_at(mesh.uv + other) + color_at(mesh.uv - other);
    var color = vec4(sum.rgb / max(sum.a, 0.0001), sum.a / 4.0);

#ifdef TONEMAP_IN_SHADER
    color = tonemapping::tone_mapping(color, view.color_grading);
#endif
#ifdef SRGB_OUTPUT
    color = vec4(linear_to_srgb(color.rgb), color.a);
#endif
#ifdef OKLAB_OUTPUT
    color = vec4(linear_rgb_to_oklab(color.rgb), color.a);
#endif
    return color;
}
