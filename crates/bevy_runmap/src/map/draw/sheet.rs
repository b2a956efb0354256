//! Turns a painting into meshes and text, on entities that are used again and again.

use bevy::{
    camera::visibility::{NoFrustumCulling, RenderLayers},
    prelude::*,
    sprite_render::AlphaMode2d,
    text::TextBounds,
};

use super::{
    assets::DrawAssets,
    painter::{Batch, Label, Layer, Painter, Texture},
};
use crate::map::view::Frame;

#[derive(Default)]
pub(super) struct Sheet {
    meshes: Vec<MeshPart>,
    labels: Vec<(Entity, Label)>,
    /// What all parts were spawned with.
    layers: RenderLayers,
    font: Handle<Font>,
}

struct MeshPart {
    entity: Entity,
    mesh: Handle<Mesh>,
    layer: Layer,
    texture: Texture,
    pulses: bool,
}

impl Sheet {
    pub fn despawn(&self, commands: &mut Commands) {
        for part in self.entities() {
            commands.entity(part).try_despawn();
        }
    }

    fn entities(&self) -> impl Iterator<Item = Entity> {
        self.meshes.iter().map(|part| part.entity).chain(self.labels.iter().map(|label| label.0))
    }

    /// Whether the game has despawned a part, as by clearing all text when a state ends.
    pub fn has_lost_a_part(&self, assets: &DrawAssets) -> bool {
        self.entities().any(|part| assets.spawner.is_gone(part))
    }

    /// The labels that a card is fitted to.
    pub fn measured_labels(&self) -> impl Iterator<Item = Entity> {
        self.labels.iter().filter(|(_, label)| label.wrap.is_some()).map(|label| label.0)
    }

    /// The size of a label with `text`, once it has been laid out.
    pub fn measure(&self, text: &str, assets: &DrawAssets) -> Option<Vec2> {
        let (entity, _) =
            self.labels.iter().find(|(_, label)| label.wrap.is_some() && label.text == text)?;
        assets.layouts.get(*entity).ok().map(|layout| layout.size).filter(|size| size.x > 0.0)
    }

    pub fn show(
        &mut self,
        painting: Painter,
        parent: Entity,
        frame: &Frame,
        font: &Handle<Font>,
        assets: &mut DrawAssets,
    ) {
        if (&self.layers, &self.font) != (&frame.layers, font) || self.has_lost_a_part(assets) {
            self.despawn(&mut assets.spawner);
            *self = Self { layers: frame.layers.clone(), font: font.clone(), ..default() };
        }
        self.show_batches(painting.batches, parent, assets);
        self.show_labels(painting.labels, parent, assets);
    }

    fn show_batches(&mut self, batches: Vec<Batch>, parent: Entity, assets: &mut DrawAssets) {
        let mut unused = std::mem::take(&mut self.meshes);
        for batch in batches.into_iter().filter(|batch| !batch.is_empty()) {
            let is_alike = |part: &MeshPart| {
                (part.layer, &part.texture, part.pulses)
                    == (batch.layer, &batch.texture, batch.pulse.is_some())
            };
            let part = match unused.iter().position(is_alike) {
                Some(index) => unused.swap_remove(index),
                None => self.spawn_mesh(&batch, parent, assets),
            };
            if let Some(pulse) = batch.pulse {
                assets.spawner.entity(part.entity).try_insert(pulse);
            }
            // The part holds the handle, so its id is always valid.
            let _ = assets.meshes.insert(&part.mesh, batch.into_mesh());
            self.meshes.push(part);
        }
        unused.iter().for_each(|part| assets.spawner.entity(part.entity).try_despawn());
    }

    fn spawn_mesh(&self, batch: &Batch, parent: Entity, assets: &mut DrawAssets) -> MeshPart {
        let image = match &batch.texture {
            Texture::Art(art) => assets.art.image(*art, &mut assets.images),
            Texture::Image(image) => image.clone(),
        };
        let mesh = assets.meshes.reserve_handle();
        let material =
            ColorMaterial { texture: Some(image), alpha_mode: AlphaMode2d::Blend, ..default() };
        let parts = (
            Name::new(format!("Run map {:?}", batch.layer)),
            Mesh2d(mesh.clone()),
            MeshMaterial2d(assets.materials.add(material)),
            Transform::from_xyz(0.0, 0.0, batch.layer.depth()),
            // The painter has culled already, and a mesh's bounds would go stale.
            NoFrustumCulling,
            Pickable::IGNORE,
            self.layers.clone(),
        );
        MeshPart {
            entity: assets.spawner.spawn_child(parent, parts),
            mesh,
            layer: batch.layer,
            texture: batch.texture.clone(),
            pulses: batch.pulse.is_some(),
        }
    }

    fn show_labels(&mut self, labels: Vec<Label>, parent: Entity, assets: &mut DrawAssets) {
        let mut unused = std::mem::take(&mut self.labels);
        for label in labels {
            let place =
                Transform::from_translation(label.at.round().extend(label.layer.depth() + 0.03));
            let is_alike =
                |(_, old): &(Entity, Label)| Label { at: label.at, ..old.clone() } == label;
            let entity = match unused.iter().position(is_alike).map(|index| unused.remove(index)) {
                Some((entity, old)) if old.at == label.at => entity,
                Some((entity, _)) => assets.spawner.entity(entity).try_insert(place).id(),
                None => assets.spawner.spawn_child(parent, (self.text_of(&label), place)),
            };
            self.labels.push((entity, label));
        }
        unused.iter().for_each(|label| assets.spawner.entity(label.0).try_despawn());
    }

    fn text_of(&self, label: &Label) -> impl Bundle {
        (
            Name::new("Run map label"),
            Text2d::new(&label.text),
            TextFont {
                font: self.font.clone().into(),
                font_size: FontSize::Px(label.size),
                ..default()
            },
            TextColor(label.color),
            TextBounds { width: label.wrap, height: None },
            label.anchor,
            self.layers.clone(),
        )
    }
}
