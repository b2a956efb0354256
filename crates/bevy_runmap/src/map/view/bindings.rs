//! Which input does what.

use bevy::prelude::*;

/// A key or a gamepad button.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binding {
    /// A key.
    Key(KeyCode),
    /// A button of any gamepad.
    Button(GamepadButton),
}

/// Which input a view answers to. Put it beside a [`RunMapView`](crate::RunMapView).
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct ViewBindings {
    /// Chooses the open room before the chosen one.
    pub previous: Vec<Binding>,
    /// Chooses the one after it.
    pub next: Vec<Binding>,
    /// Takes the chosen room, or with none chosen, chooses the first.
    pub take: Vec<Binding>,
    /// Scrolls towards the sink while held.
    pub scroll_ahead: Vec<Binding>,
    /// Scrolls towards the source while held.
    pub scroll_back: Vec<Binding>,
    /// Zooms in while held.
    pub zoom_in: Vec<Binding>,
    /// Zooms out while held.
    pub zoom_out: Vec<Binding>,
    /// Makes the wheel zoom while held.
    pub wheel_zooms: Vec<Binding>,
    /// Whether a click or a tap takes a room.
    pub click: bool,
    /// Whether dragging scrolls, and pinching zooms.
    pub drag: bool,
    /// Whether the wheel scrolls and zooms.
    pub wheel: bool,
    /// Whether a gamepad's left stick chooses, and its right stick scrolls.
    pub sticks: bool,
}

impl ViewBindings {
    /// Bindings that answer to nothing.
    pub const NONE: Self = Self {
        previous: Vec::new(),
        next: Vec::new(),
        take: Vec::new(),
        scroll_ahead: Vec::new(),
        scroll_back: Vec::new(),
        zoom_in: Vec::new(),
        zoom_out: Vec::new(),
        wheel_zooms: Vec::new(),
        click: false,
        drag: false,
        wheel: false,
        sticks: false,
    };

    /// The mouse and touches only, for a game that keeps its keys and gamepads to itself.
    pub fn pointer_only() -> Self {
        let wheel_zooms =
            vec![Binding::Key(KeyCode::ControlLeft), Binding::Key(KeyCode::ControlRight)];
        Self { wheel_zooms, click: true, drag: true, wheel: true, ..Self::NONE }
    }
}

impl Default for ViewBindings {
    fn default() -> Self {
        use Binding::{Button, Key};
        use GamepadButton::{
            DPadDown, DPadLeft, DPadRight, DPadUp, LeftTrigger, RightTrigger, South,
        };
        use KeyCode::*;
        Self {
            previous: vec![Key(ArrowLeft), Key(ArrowUp), Button(DPadLeft), Button(DPadUp)],
            next: vec![Key(ArrowRight), Key(ArrowDown), Button(DPadRight), Button(DPadDown)],
            take: vec![Key(Enter), Key(NumpadEnter), Button(South)],
            scroll_ahead: vec![Key(PageUp)],
            scroll_back: vec![Key(PageDown)],
            zoom_in: vec![Key(Equal), Key(NumpadAdd), Button(RightTrigger)],
            zoom_out: vec![Key(Minus), Key(NumpadSubtract), Button(LeftTrigger)],
            sticks: true,
            ..Self::pointer_only()
        }
    }
}
