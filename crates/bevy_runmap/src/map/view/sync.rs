//! Keeps each view's entities true to its run and its theme.

use bevy::prelude::*;
use runmap::{Kind, RoomState, Run};

use super::{
    Closed, EdgeCurve, EdgeKind, EdgeState, MapEdge, RoomSight, RunMapView, ShownMap, ViewCursor,
    ViewScroll,
    spawn::{spawn_frame, transform, visibility},
};
use crate::{
    common::{
        failure::{RunMapError, RunMapFailed},
        spawner::Spawner,
    },
    run::plan::RunPlan,
    theme::Theme,
};

/// The run that a view shows, or waits for.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) enum FoundRun {
    #[default]
    None,
    /// It is the view's own, or the view names it.
    Stated(#[entities] Entity),
    /// It was the only one when the view looked.
    Only(#[entities] Entity),
    /// There were several, and the game has been told.
    Several,
}

pub(super) fn find_runs(
    mut views: Query<(Entity, &RunMapView, &mut FoundRun)>,
    owners: Query<Entity, Or<(With<Run>, With<RunPlan>)>>,
    mut commands: Commands,
) {
    for (entity, view, mut found) in &mut views {
        let stated = view.run.or(owners.get(entity).ok());
        let now = match (stated, *found) {
            (Some(run), _) => FoundRun::Stated(run),
            (None, FoundRun::Only(run)) if owners.contains(run) => FoundRun::Only(run),
            _ if owners.is_empty() => FoundRun::None,
            _ => owners.single().map_or(FoundRun::Several, FoundRun::Only),
        };
        if found.set_if_neq(now) && now == FoundRun::Several {
            let error = RunMapError::SeveralRuns(owners.count());
            commands.trigger(RunMapFailed { entity, error });
        }
    }
}

pub(super) fn sync_views(
    mut views: Query<
        (Entity, &FoundRun, Ref<Theme>, Option<&mut ShownMap>, &mut ViewCursor, &mut ViewScroll),
        With<RunMapView>,
    >,
    runs: Query<(Entity, Ref<Run>)>,
    mut commands: Spawner,
) {
    for (entity, found, theme, mut shown, mut cursor, mut scroll) in &mut views {
        let run = match *found {
            FoundRun::Stated(run) | FoundRun::Only(run) => runs.get(run).ok(),
            FoundRun::None | FoundRun::Several => None,
        };
        // The canvas goes with the frame, so this finds either despawned by the game.
        if let Some(old) = shown.take_if(|shown| run.is_none() || commands.is_gone(shown.canvas)) {
            clear(entity, &old, &mut commands);
        }
        let Some((run_entity, run)) = run else { continue };
        let is_same_run = shown.as_ref().is_some_and(|shown| shown.run == run_entity);
        if is_same_run && !run.is_changed() && !theme.is_changed() {
            continue;
        }

        let run = run.into_inner();
        let theme = match theme.check() {
            Ok(()) => Theme::clone(&theme),
            Err(error) => {
                if theme.is_changed() || shown.is_none() {
                    commands.trigger(RunMapFailed { entity, error: RunMapError::Theme(error) });
                }
                shown.as_ref().map(|shown| shown.theme.clone()).unwrap_or_default()
            }
        };
        match &mut shown {
            Some(shown)
                if is_same_run && shown.act == run.act() && shown.map.has_layout_of(run.map()) =>
            {
                let progress = run.progress();
                if shown.theme.travel != theme.travel {
                    scroll.jump_to_player();
                } else if shown.player() != run.position() {
                    scroll.show_player();
                }
                if shown.progress != progress {
                    cursor.chosen = None;
                    (shown.progress, shown.has_stale_parts) = (progress, true);
                }
                if shown.map != *run.map() || shown.theme != theme {
                    (shown.map, shown.theme) = (run.map().clone(), theme);
                    shown.has_stale_parts = true;
                    shown.apply_theme();
                }
            }
            _ => {
                let (frame, canvas) = match &shown {
                    Some(shown) => (shown.frame, shown.canvas),
                    None => spawn_frame(entity, &mut commands),
                };
                let shown = ShownMap::new(run_entity, run, theme, frame, canvas);
                commands.entity(entity).try_insert(shown);
                (cursor.chosen, cursor.hovered_edge) = (None, None);
                cursor.put_on(None);
                scroll.jump_to_player();
            }
        }
    }
}

pub(super) fn update_rooms(
    views: Query<&ShownMap, Changed<ShownMap>>,
    mut rooms: Query<(
        &mut Kind,
        &mut RoomState,
        &mut RoomSight,
        &mut Visibility,
        &mut Transform,
        Has<Closed>,
    )>,
    mut commands: Commands,
) {
    for shown in views.iter().filter(|shown| shown.has_stale_parts) {
        for &(cell, entity) in &shown.rooms {
            let (Ok(room), Some(new_kind)) = (rooms.get_mut(entity), shown.map.kind(cell)) else {
                continue;
            };
            let (mut kind, mut state, mut sight, mut visible, placed, was_closed) = room;
            if *kind != *new_kind {
                *kind = new_kind.clone();
            }
            state.set_if_neq(shown.state(cell));
            if sight.set_if_neq(shown.sight(cell)) {
                *visible = visibility(*sight);
            }
            match (was_closed, shown.progress.is_closed(cell)) {
                (false, true) => _ = commands.entity(entity).try_insert(Closed),
                (true, false) => _ = commands.entity(entity).try_remove::<Closed>(),
                _ => {}
            }
            // A game may scale or turn a room; only its place is ours.
            placed
                .map_unchanged(|placed| &mut placed.translation)
                .set_if_neq(transform(shown, cell).translation);
        }
    }
}

pub(super) fn update_edges(
    views: Query<&ShownMap, Changed<ShownMap>>,
    mut edges: Query<(Entity, &MapEdge, &mut EdgeState, &mut EdgeCurve, Option<&EdgeKind>)>,
    mut commands: Commands,
) {
    for shown in views.iter().filter(|shown| shown.has_stale_parts) {
        let mut own_edges = edges.iter_many_mut(&shown.edges);
        while let Some((entity, edge, mut state, mut curve, old_kind)) = own_edges.fetch_next() {
            state.set_if_neq(shown.edge_state(edge.from, edge.to));
            curve.set_if_neq(shown.curve(edge.from, edge.to));
            let kind = shown.map.edge(edge.from, edge.to).and_then(|edge| edge.kind).map(EdgeKind);
            match kind {
                _ if kind.as_ref() == old_kind => {}
                Some(kind) => _ = commands.entity(entity).try_insert(kind),
                None => _ = commands.entity(entity).try_remove::<EdgeKind>(),
            }
        }
    }
}

pub(super) fn clear_removed_view(
    removed: On<Remove, RunMapView>,
    views: Query<&ShownMap>,
    mut commands: Commands,
) {
    if let Ok(shown) = views.get(removed.entity) {
        clear(removed.entity, shown, &mut commands);
    }
}

fn clear(view: Entity, shown: &ShownMap, commands: &mut Commands) {
    commands.entity(shown.frame).try_despawn();
    commands.entity(view).try_remove::<ShownMap>();
}
