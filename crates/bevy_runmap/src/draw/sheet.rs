//! Turns a painting into meshes and text, on entities that are used again and again.

use bevy::{
    camera::visibility::NoFrustumCulling,
    ecs::system::SystemParam,
    prelude::*,
    sprite_render::AlphaMode2d,
    text::{TextBounds, TextLayoutInfo},
};

use super::{
    art::Gallery,
    painter::{Batch, Label, Layer, Painter, Texture},
};
use crate::{spawner::Spawner, view::Frame};

#[derive(SystemParam)]
pub(super) struct Workshop<'w, 's> {
    pub server: Res<'w, AssetServer>,
    pub images: ResMut<'w, Assets<Image>>,
    pub atlases: Option<Res<'w, Assets<TextureAtlasLayout>>>,
    pub fonts: Res<'w, Assets<Font>>,
    pub library: ResMut<'w, super::look::Library>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
    gallery: ResMut<'w, Gallery>,
    layouts: Query<'w, 's, &'static TextLayoutInfo>,
    spawner: Spawner<'w, 's>,
}

#[derive(Default)]
pub(super) struct Sheet {
    meshes: Vec<MeshPart>,
    labels: Vec<(Entity, Label)>,
    /// What all parts were spawned with.
    common: (bevy::camera::visibility::RenderLayers, Handle<Font>),
}

struct MeshPart {
    entity: Entity,
    mesh: Handle<Mesh>,
    layer: Layer,
    texture: Texture,
}

impl Sheet {
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.meshes.iter().map(|part| part.entity).chain(self.labels.iter().map(|label| label.0))
    }

    /// Whether the game has despawned a part, as by clearing all text when a state ends.
    pub fn has_lost_a_part(&self, workshop: &Workshop) -> bool {
        self.entities().any(|part| workshop.spawner.is_gone(part))
    }

    /// The labels that a card is fitted to.
    pub fn measured_labels(&self) -> impl Iterator<Item = Entity> {
        self.labels.iter().filter(|(_, label)| label.wrap.is_some()).map(|label| label.0)
    }

    /// The size of a label with `text`, once it has been laid out.
    pub fn measure(&self, text: &str, workshop: &Workshop) -> Option<Vec2> {
        let (entity, _) =
            self.labels.iter().find(|(_, label)| label.wrap.is_some() && label.text == text)?;
        workshop.layouts.get(*entity).ok().map(|layout| layout.size).filter(|size| size.x > 0.0)
    }

    pub fn show(
        &mut self,
        painting: Painter,
        parent: Entity,
        frame: &Frame,
        font: &Handle<Font>,
        workshop: &mut Workshop,
    ) {
        if (&self.common.0, &self.common.1) != (&frame.layers, font)
            || self.has_lost_a_part(workshop)
        {
            self.entities().for_each(|part| workshop.spawner.entity(part).try_despawn());
            *self = Self { common: (frame.layers.clone(), font.clone()), ..default() };
        }
        self.show_batches(painting.batches, parent, workshop);
        self.show_labels(painting.labels, parent, workshop);
    }

    fn show_batches(&mut self, batches: Vec<Batch>, parent: Entity, workshop: &mut Workshop) {
        let mut unused = std::mem::take(&mut self.meshes);
        for batch in batches.into_iter().filter(|batch| !batch.is_empty()) {
            let part = match unused
                .iter()
                .position(|part| part.layer == batch.layer && part.texture == batch.texture)
            {
                Some(index) => unused.swap_remove(index),
                None => self.spawn_mesh(&batch, parent, workshop),
            };
            // The part holds the handle, so its id is always valid.
            let _ = workshop.meshes.insert(&part.mesh, batch.into_mesh());
            self.meshes.push(part);
        }
        unused.iter().for_each(|part| workshop.spawner.entity(part.entity).try_despawn());
    }

    fn spawn_mesh(&self, batch: &Batch, parent: Entity, workshop: &mut Workshop) -> MeshPart {
        let image = match &batch.texture {
            Texture::Art(art) => workshop.gallery.image(*art, &mut workshop.images),
            Texture::Image(image) => image.clone(),
        };
        let mesh = workshop.meshes.reserve_handle();
        let material =
            ColorMaterial { texture: Some(image), alpha_mode: AlphaMode2d::Blend, ..default() };
        let parts = (
            Name::new(format!("Run map {:?}", batch.layer)),
            Mesh2d(mesh.clone()),
            MeshMaterial2d(workshop.materials.add(material)),
            Transform::from_xyz(0.0, 0.0, batch.layer.depth()),
            // The painter has culled already, and a mesh's bounds would go stale.
            NoFrustumCulling,
            Pickable::IGNORE,
            self.common.0.clone(),
        );
        MeshPart {
            entity: workshop.spawner.spawn_child(parent, parts),
            mesh,
            layer: batch.layer,
            texture: batch.texture.clone(),
        }
    }

    fn show_labels(&mut self, labels: Vec<Label>, parent: Entity, workshop: &mut Workshop) {
        let mut unused = std::mem::take(&mut self.labels);
        for label in labels {
            let place =
                Transform::from_translation(label.at.round().extend(label.layer.depth() + 0.03));
            let is_alike =
                |(_, old): &(Entity, Label)| Label { at: label.at, ..old.clone() } == label;
            let entity = match unused.iter().position(is_alike).map(|index| unused.remove(index)) {
                Some((entity, old)) if old.at == label.at => entity,
                Some((entity, _)) => workshop.spawner.entity(entity).try_insert(place).id(),
                None => workshop.spawner.spawn_child(parent, (self.text_of(&label), place)),
            };
            self.labels.push((entity, label));
        }
        unused.iter().for_each(|label| workshop.spawner.entity(label.0).try_despawn());
    }

    fn text_of(&self, label: &Label) -> impl Bundle {
        (
            Name::new("Run map label"),
            Text2d::new(&label.text),
            TextFont {
                font: self.common.1.clone().into(),
                font_size: FontSize::Px(label.size),
                ..default()
            },
            TextColor(label.color),
            TextBounds { width: label.wrap, height: None },
            label.anchor,
            self.common.0.clone(),
        )
    }
}
