//! Starting values for what the editor adds.

use std::sync::LazyLock;

use bevy::reflect::{
    NamedField, PartialReflect, TypeInfo, TypeRegistry,
    enums::{DynamicEnum, DynamicVariant, VariantInfo},
    list::DynamicList,
    std_traits::ReflectDefault,
    structs::DynamicStruct,
    tuple::DynamicTuple,
};

/// The types that can be edited, for their defaults. A panel needs no world, so it has its own.
static TYPES: LazyLock<TypeRegistry> = LazyLock::new(|| {
    let mut types = TypeRegistry::new();
    types.register::<(runmap::MapConfig, crate::theme::Theme, runmap::level::Recipe)>();
    types
});

/// A value of the type: its default, or else one built from blank parts.
pub(super) fn blank(info: &TypeInfo) -> Option<Box<dyn PartialReflect>> {
    // Many rules refuse a 0, none shows as a glyph, and most texts name a tile.
    if info.is::<u32>() {
        return Some(Box::new(1_u32));
    }
    if info.is::<char>() {
        return Some(Box::new('*'));
    }
    if info.is::<String>() {
        return Some(Box::new(String::from("floor")));
    }
    if let Some(default) = TYPES.get_type_data::<ReflectDefault>(info.type_id()) {
        return Some(default.default().into_partial_reflect());
    }
    Some(match info {
        TypeInfo::Struct(info) => Box::new(blank_struct(info.iter())?),
        TypeInfo::Tuple(info) => Box::new(blank_tuple(info.iter().map(|field| field.type_info()))?),
        TypeInfo::Enum(info) => Box::new(blank_variant(info.variant_at(0)?)?),
        TypeInfo::List(_) => Box::new(DynamicList::default()),
        _ => return None,
    })
}

pub(super) fn blank_variant(info: &VariantInfo) -> Option<DynamicEnum> {
    let fields = match info {
        VariantInfo::Unit(_) => DynamicVariant::Unit,
        VariantInfo::Tuple(info) => blank_tuple(info.iter().map(|field| field.type_info()))?.into(),
        VariantInfo::Struct(info) => blank_struct(info.iter())?.into(),
    };
    Some(DynamicEnum::new(info.name(), fields))
}

fn blank_struct<'a>(fields: impl Iterator<Item = &'a NamedField>) -> Option<DynamicStruct> {
    let start_of = |field: &NamedField| match field.custom_attributes().get_by_id(field.type_id()) {
        Some(stated) => Some(stated.to_dynamic()),
        None => blank(field.type_info()?),
    };
    fields.map(|field| Some((field.name(), start_of(field)?))).collect()
}

fn blank_tuple(fields: impl Iterator<Item = Option<&'static TypeInfo>>) -> Option<DynamicTuple> {
    fields.map(|field| blank(field?)).collect()
}
