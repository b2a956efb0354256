//! The keys and buttons that are down.

use bevy::prelude::*;

use crate::map::view::Binding;

/// The keys and buttons of every device.
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Devices<'w, 's> {
    keys: Option<Res<'w, ButtonInput<KeyCode>>>,
    pub gamepads: Query<'w, 's, &'static Gamepad>,
}

impl Devices<'_, '_> {
    pub fn is_held(&self, bindings: &[Binding]) -> bool {
        self.any(bindings, ButtonInput::pressed, ButtonInput::pressed)
    }

    pub fn was_pressed(&self, bindings: &[Binding]) -> bool {
        self.any(bindings, ButtonInput::just_pressed, ButtonInput::just_pressed)
    }

    fn any(
        &self,
        bindings: &[Binding],
        key_is: fn(&ButtonInput<KeyCode>, KeyCode) -> bool,
        button_is: fn(&ButtonInput<GamepadButton>, GamepadButton) -> bool,
    ) -> bool {
        bindings.iter().any(|binding| match *binding {
            Binding::Key(key) => self.keys.as_ref().is_some_and(|keys| key_is(keys, key)),
            Binding::Button(button) => {
                self.gamepads.iter().any(|gamepad| button_is(gamepad.digital(), button))
            }
        })
    }
}
