//! What a frame with no input costs, in the default theme.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_runmap::{RunMapDebugPlugin, prelude::*};

use crate::game::{Game, NOTHING};

#[test]
fn it_builds_no_mesh_and_writes_only_the_transforms_of_what_pulses() {
    let mut game = Game::new();
    let view = game.spawn((Run::from_seed(42), RunMapView::default()));
    game.point(game.first_open(view));
    game.frames(5);
    let since = game.world_mut().increment_change_tick();
    game.world_mut().resource_mut::<Messages<AssetEvent<Mesh>>>().clear();
    game.frames(2);

    let world = game.world();
    let (mut ours, mut pulsing) = (vec![view], 0);
    while let Some(entity) = ours.pop() {
        let entity = world.entity(entity);
        ours.extend(entity.get::<Children>().into_iter().flatten());
        // Bevy writes these on every ancestor of what moves.
        let mut allowed = vec![
            world.component_id::<TransformTreeChanged>(),
            world.component_id::<GlobalTransform>(),
        ];
        if entity.contains::<Mesh2d>() && entity.get::<Transform>().unwrap().scale != Vec3::ONE {
            allowed.push(world.component_id::<Transform>());
            pulsing += 1;
        }
        for info in world.inspect_entity(entity.id()).unwrap() {
            let ticks = entity.get_change_ticks_by_id(info.id()).unwrap();
            let is_written = ticks.is_changed(since, world.read_change_tick());
            let name = entity.get::<Name>();
            assert!(
                !is_written || allowed.contains(&Some(info.id())),
                "{:?} on {name:?}",
                info.name()
            );
        }
    }
    assert!((1..=3 * game.open_rooms(view).len()).contains(&pulsing));
    assert!(world.resource::<Messages<AssetEvent<Mesh>>>().is_empty());
    assert_eq!(game.log(), NOTHING);
}

#[test]
fn it_allocates_nothing() {
    let mut game = Game::new();
    game.spawn((Run::from_seed(42), RunMapView::default()));
    game.spawn(LevelPlan::new(LevelPreset::Rooms, 1));

    // A second copy of our systems, with none of Bevy's, on the thread that the counter sees.
    let mut only_ours = App::new();
    only_ours.add_plugins(RunMapPlugins.build().disable::<RunMapDebugPlugin>());
    let mut schedules = only_ours.world_mut().resource_mut::<Schedules>();
    let mut ours = [schedules.remove(PreUpdate), schedules.remove(PostUpdate)].map(Option::unwrap);
    assert!(ours.iter().all(|schedule| schedule.systems_len() > 3));
    for schedule in &mut ours {
        schedule.set_executor(SingleThreadedExecutor::default());
    }
    let mut allocations_in_a_frame = || {
        game.update();
        let run = || ours.iter_mut().for_each(|schedule| schedule.run(game.world_mut()));
        allocation_counter::measure(run).count_total
    };
    // At first everything is new to them.
    assert!((0..5).map(|_| allocations_in_a_frame()).sum::<u64>() > 0);
    assert_eq!((0..200).map(|_| allocations_in_a_frame()).sum::<u64>(), 0);
}
