//! A game to test with: all of Bevy but the display and the GPU, driven by made-up input.

use std::{path::Path, time::Duration};

use bevy::{
    ecs::{query::QueryFilter, resource::IsResource},
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
    winit::WinitPlugin,
};
use bevy_runmap::{Cell, ShownMap, ViewScreen, prelude::*};

/// The events so far, in words.
#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

pub fn engine(assets: Option<&Path>) -> App {
    let plugins = DefaultPlugins
        .set(RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        })
        .set(AssetPlugin {
            file_path: assets.map_or("assets".into(), |path| path.display().to_string()),
            watch_for_changes_override: Some(assets.is_some()),
            ..default()
        })
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>();
    let mut app = App::new();
    // With no GPU Bevy leaves this out, yet needs it to despawn a camera.
    app.add_plugins((plugins, bevy::render::sync_world::SyncWorldPlugin));
    app
}

impl Game {
    /// With a camera, and nothing else.
    pub fn new() -> Self {
        let mut game = Self::from_app(engine(None), RunMapPlugins);
        game.spawn(Camera2d);
        game
    }

    /// With a view of the default run for seed 42, in a theme that does not move.
    pub fn with_view() -> (Self, Entity) {
        let mut game = Self::new();
        let view = game.spawn((Run::from_seed(42), RunMapView::default(), still()));
        (game, view)
    }

    pub fn from_app<M>(mut app: App, plugins: impl bevy::app::Plugins<M>) -> Self {
        fn record<E: Event>(app: &mut App, describe: fn(&E) -> String) {
            app.add_observer(move |event: On<E>, mut log: ResMut<Log>| {
                log.0.push(describe(&event));
            });
        }
        app.add_plugins(plugins).init_resource::<Log>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        record(&mut app, |event: &RoomEntered| format!("entered {}", event.id.row));
        record(&mut app, |event: &RoomResumed| format!("resumed {}", event.id.row));
        record(&mut app, |event: &MoveRequested| format!("requested {}", event.id.row));
        record(&mut app, |event: &SinkReached| format!("sink {}", event.act));
        record(&mut app, |event: &RunMapFailed| format!("failed: {}", event.error));
        app.finish();
        app.cleanup();
        Self(app)
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    /// Runs frames until another thread's work is seen.
    #[track_caller]
    pub fn wait_for(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..3000 {
            self.update();
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never happened; the log has {:?}", self.log());
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.world_mut().spawn(bundle).id();
        self.frames(4);
        entity
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
        self.frames(2);
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.world_mut().despawn(entity);
        self.frames(4);
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    /// Changes a component as a game's system would, and runs one frame.
    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>, T>(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut C) -> T,
    ) {
        edit(&mut self.world_mut().get_mut(entity).unwrap());
        self.update();
    }

    pub fn all<F: QueryFilter>(&mut self) -> Vec<Entity> {
        self.world_mut()
            .query_filtered::<Entity, (F, Without<IsResource>)>()
            .iter(self.world())
            .collect()
    }

    pub fn texts(&mut self) -> Vec<String> {
        self.world_mut().query::<&Text2d>().iter(self.world()).map(|text| text.0.clone()).collect()
    }

    /// Takes the events so far.
    pub fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world_mut().resource_mut::<Log>().0)
    }

    pub fn open_rooms(&self, view: Entity) -> Vec<Cell> {
        self.get::<ShownMap>(view).progress().open_rooms().into()
    }

    pub fn on_screen(&self, view: Entity, cell: Cell) -> Vec2 {
        self.get::<ViewScreen>(view).to_screen(self.get::<ShownMap>(view).position(cell)).unwrap()
    }

    pub fn first_open(&self, view: Entity) -> Vec2 {
        self.on_screen(view, self.open_rooms(view)[0])
    }

    pub fn window(&mut self) -> Entity {
        self.all::<With<PrimaryWindow>>()[0]
    }

    pub fn send<M: Message + Clone + Into<WindowEvent>>(
        &mut self,
        message: impl FnOnce(Entity) -> M,
    ) {
        let message = message(self.window());
        self.world_mut().write_message(message.clone());
        self.world_mut().write_message::<WindowEvent>(message.into());
    }

    /// Moves the mouse, without running a frame.
    pub fn place_mouse(&mut self, position: Vec2) {
        let window = self.window();
        self.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.send(|window| CursorMoved { window, position, delta: None });
    }

    pub fn point(&mut self, position: Vec2) {
        self.place_mouse(position);
        self.frames(2);
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(|window| MouseButtonInput { button, state, window });
        self.update();
    }

    pub fn drag(&mut self, button: MouseButton, way: &[Vec2]) {
        self.point(way[0]);
        self.button(button, ButtonState::Pressed);
        way[1..].iter().for_each(|&position| self.point(position));
        self.button(button, ButtonState::Released);
    }

    pub fn click(&mut self, position: Vec2) {
        self.drag(MouseButton::Left, &[position]);
    }

    pub fn wheel(&mut self, lines: f32) {
        self.send(|window| MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: lines,
            window,
            phase: TouchPhase::Moved,
        });
        self.update();
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(|window| TouchInput { phase, position, window, force: None, id });
        self.update();
    }

    pub fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let logical_key = Key::Unidentified(NativeKey::Unidentified);
        self.send(|window| KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        self.update();
    }

    pub fn tap_keys(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.key(key, ButtonState::Pressed);
            self.key(key, ButtonState::Released);
        }
    }
}

pub fn still() -> Theme {
    Theme { animate: false, ..default() }
}

pub fn step(run: &mut Run) {
    run.move_to(run.open_rooms()[0]).unwrap();
}

pub const NOTHING: [&str; 0] = [];
