//! Picking and clicking tiles.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits},
        hover::HoverMap,
        pointer::{PointerAction, PointerId, PointerInput, PointerLocation},
    },
    prelude::*,
    window::PrimaryWindow,
};
use runmap::level::{Level, Spot, Tile};

use crate::{
    common::{
        clicks::has_strayed,
        sets::{MapSystems, RunMapSystems},
    },
    level::ShownLevel,
};

pub(crate) fn plugin(app: &mut App) {
    let clicks = read_clicks.after(MapSystems::Pointers).in_set(RunMapSystems::Input);
    app.add_systems(
        PreUpdate,
        (report_hits.after(MapSystems::Hits).in_set(PickingSystems::Backend), clicks)
            .run_if(resource_exists::<HoverMap>),
    );
}

/// A tile was clicked or tapped, with little movement and nothing in front of it.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct TileClicked {
    /// The entity with the [`Level`].
    pub entity: Entity,
    /// The spot, on the floor on show.
    pub spot: Spot,
    /// Its feature, or else its terrain.
    pub tile: Tile,
    /// The button.
    pub button: PointerButton,
}

fn report_hits(
    pointers: Query<(&PointerId, &PointerLocation)>,
    cameras: Query<
        (Entity, &Camera, &RenderTarget, &Projection, &GlobalTransform, Option<&RenderLayers>),
        With<Camera2d>,
    >,
    levels: Query<(
        Entity,
        &ShownLevel,
        &GlobalTransform,
        &InheritedVisibility,
        Option<&RenderLayers>,
    )>,
    primary_window: Query<Entity, With<PrimaryWindow>>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (level, shown, place, _, layers) in
        levels.iter().filter(|(.., visibility, _)| visibility.get())
    {
        for (entity, camera, target, projection, eye, seen) in &cameras {
            let Projection::Orthographic(projection) = projection else { continue };
            if !camera.is_active || !seen.unwrap_or_default().intersects(layers.unwrap_or_default())
            {
                continue;
            }
            for (&pointer, location) in &pointers {
                let at = location
                    .location()
                    .filter(|location| location.is_in_viewport(camera, target, &primary_window));
                let point = at.and_then(|at| camera.viewport_to_world_2d(eye, at.position).ok());
                if let Some(point) = point.filter(|&point| shown.spot_at(place, point).is_some()) {
                    let depth = eye.translation().z - projection.near - place.translation().z;
                    let hit = HitData::new(
                        entity,
                        depth,
                        Some(point.extend(place.translation().z)),
                        None,
                    );
                    hits.write(PointerHits::new(pointer, vec![(level, hit)], camera.order as f32));
                }
            }
        }
    }
}

/// A button or a finger that is down on a tile, and the click that it may become.
struct TilePress {
    pointer: PointerId,
    at: Vec2,
    click: TileClicked,
}

fn read_clicks(
    mut inputs: MessageReader<PointerInput>,
    levels: Query<(&Level, &ShownLevel, &GlobalTransform)>,
    hovers: Res<HoverMap>,
    mut presses: Local<Vec<TilePress>>,
    mut commands: Commands,
) {
    for &PointerInput { pointer_id: pointer, ref location, action } in inputs.read() {
        presses.retain(|press| {
            press.pointer != pointer || !has_strayed(pointer, press.at, location.position)
        });
        match action {
            PointerAction::Press(button) => {
                let click_on = |(&entity, hit): (&Entity, &HitData)| {
                    let (level, shown, place) = levels.get(entity).ok()?;
                    let spot = shown.spot_at(place, hit.position?.xy())?;
                    let click = TileClicked { entity, spot, tile: level.tile(spot)?, button };
                    Some(TilePress { pointer, at: location.position, click })
                };
                presses.extend(hovers.get(&pointer).into_iter().flatten().filter_map(click_on));
            }
            PointerAction::Release(button) => {
                presses
                    .extract_if(.., |press| {
                        press.pointer == pointer && press.click.button == button
                    })
                    .for_each(|press| commands.trigger(press.click));
            }
            PointerAction::Cancel => presses.retain(|press| press.pointer != pointer),
            _ => {}
        }
    }
}
