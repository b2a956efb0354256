//! The one editor for all configs. It is driven by reflection, so a new field needs no code here:
//! its doc comment is its tooltip, and a `#[reflect(@least..=most)]` range gives it a slider.
//! An attribute of the field's own type is the value that it starts with.

use std::ops::RangeInclusive;

use bevy::{
    color::{Color, ColorToPacked, Srgba},
    reflect::{
        PartialReflect, Reflect, ReflectMut, ReflectRef, TypeInfo,
        attributes::CustomAttributes,
        enums::{Enum, VariantInfo, VariantType},
        list::List,
        structs::Struct,
    },
};
use bevy_egui::egui::{self, Ui, emath::Numeric};

use super::blank::{blank, blank_variant};

/// Edits the fields of a struct, but for those in `skip`, and says whether any changed.
pub(super) fn edit_fields(ui: &mut Ui, value: &mut dyn Struct, skip: &[&str]) -> bool {
    let Some(TypeInfo::Struct(info)) = value.get_represented_type_info() else { return false };
    ui.spacing_mut().slider_width = 70.0;
    let mut changed = false;
    for field in info.iter().filter(|field| !skip.contains(&field.name())) {
        let about = About {
            label: field.name(),
            docs: field.docs(),
            attributes: Some(field.custom_attributes()),
        };
        changed |= value.field_mut(field.name()).is_some_and(|value| edit(ui, &about, value));
    }
    changed
}

#[derive(Clone, Copy, Default)]
struct About<'a> {
    label: &'a str,
    docs: Option<&'a str>,
    attributes: Option<&'a CustomAttributes>,
}

impl About<'_> {
    fn explain(&self, response: egui::Response) -> egui::Response {
        match self.docs {
            Some(docs) => response.on_hover_ui(|ui| {
                _ = ui.label(docs.split_whitespace().collect::<Vec<_>>().join(" "));
            }),
            None => response,
        }
    }
}

fn edit(ui: &mut Ui, about: &About, value: &mut dyn PartialReflect) -> bool {
    let row = |ui: &mut Ui| {
        if fits_a_line(value) {
            let line = ui.horizontal_wrapped(|ui| {
                about.explain(ui.label(about.label));
                edit_inline(ui, about, value)
            });
            return line.inner;
        }
        let section = egui::CollapsingHeader::new(about.label)
            .id_salt("section")
            .default_open(about.label == "steps")
            .show(ui, |ui| edit_block(ui, value));
        about.explain(section.header_response);
        section.body_returned.unwrap_or(false)
    };
    ui.push_id(about.label, row).inner
}

fn fits_a_line(value: &dyn PartialReflect) -> bool {
    match value.reflect_ref() {
        _ if value.represents::<Color>() => true,
        ReflectRef::Struct(fields) => {
            fields.field_len() <= 2 && fields.iter_fields().all(|(_, field)| fits_a_line(field))
        }
        ReflectRef::Enum(variant) => {
            // Named fields need room for their labels.
            !variant.is_variant(VariantType::Struct)
                && variant.field_len() <= 2
                && variant.iter_fields().all(|field| fits_a_line(field.value()))
        }
        ReflectRef::List(_) => false,
        _ => true,
    }
}

fn edit_block(ui: &mut Ui, value: &mut dyn PartialReflect) -> bool {
    match value.reflect_mut() {
        ReflectMut::Struct(fields) => edit_fields(ui, fields, &[]),
        ReflectMut::List(items) => edit_list(ui, items),
        ReflectMut::Enum(variant) => {
            choose_variant(ui, variant) | edit_variant(ui, variant, &About::default(), edit)
        }
        _ => false,
    }
}

fn edit_inline(ui: &mut Ui, about: &About, value: &mut dyn PartialReflect) -> bool {
    if let Some(changed) = edit_leaf(ui, about, value) {
        return changed;
    }
    let labelled = |ui: &mut Ui, about: &About, value: &mut dyn PartialReflect| {
        if !about.label.is_empty() {
            about.explain(ui.weak(about.label));
        }
        ui.push_id(about.label, |ui| edit_inline(ui, about, value)).inner
    };
    match value.reflect_mut() {
        ReflectMut::Enum(variant) => {
            choose_variant(ui, variant) | edit_variant(ui, variant, about, labelled)
        }
        ReflectMut::Struct(fields) => (0..fields.field_len()).fold(false, |changed, index| {
            let label = fields.name_at(index).unwrap_or_default().to_owned();
            changed
                | fields.field_at_mut(index).is_some_and(|field| {
                    labelled(ui, &About { label: &label, ..About::default() }, field)
                })
        }),
        ReflectMut::Tuple(parts) => (0..parts.field_len()).fold(false, |changed, index| {
            changed | parts.field_mut(index).is_some_and(|part| edit_inline(ui, about, part))
        }),
        _ => false,
    }
}

fn edit_leaf(ui: &mut Ui, about: &About, value: &mut dyn PartialReflect) -> Option<bool> {
    let response = if let Some(flag) = value.try_downcast_mut::<bool>() {
        ui.checkbox(flag, "")
    } else if let Some(number) = value.try_downcast_mut::<u32>() {
        edit_number(ui, about, number)
    } else if let Some(number) = value.try_downcast_mut::<u8>() {
        edit_number(ui, about, number)
    } else if let Some(number) = value.try_downcast_mut::<i32>() {
        edit_number(ui, about, number)
    } else if let Some(number) = value.try_downcast_mut::<f32>() {
        edit_number(ui, about, number)
    } else if let Some(text) = value.try_downcast_mut::<String>() {
        ui.add(egui::TextEdit::singleline(text).desired_width(120.0))
    } else if let Some(letter) = value.try_downcast_mut::<char>() {
        let mut text = letter.to_string();
        let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(20.0));
        *letter = text.chars().find(|typed| typed != letter).unwrap_or(*letter);
        response
    } else {
        let color = value.try_downcast_mut::<Color>()?;
        let mut bytes = color.to_srgba().to_u8_array();
        let response = ui.color_edit_button_srgba_unmultiplied(&mut bytes);
        if response.changed() {
            *color = Srgba::from_u8_array(bytes).into();
        }
        response
    };
    Some(response.changed())
}

fn edit_number<T: Numeric>(ui: &mut Ui, about: &About, number: &mut T) -> egui::Response
where
    RangeInclusive<T>: Reflect,
{
    match about.attributes.and_then(|attributes| attributes.get::<RangeInclusive<T>>()) {
        Some(range) => {
            ui.add(egui::Slider::new(number, range.clone()).clamping(egui::SliderClamping::Edits))
        }
        None => ui.add(egui::DragValue::new(number).speed(0.1)),
    }
}

/// A check box for an `Option`, and a menu for any other enum.
fn choose_variant(ui: &mut Ui, value: &mut dyn Enum) -> bool {
    let Some(TypeInfo::Enum(info)) = value.get_represented_type_info() else { return false };
    let current = value.variant_index();
    let mut chosen = current;
    if info.variant_names() == ["None", "Some"] {
        let mut is_some = current == 1;
        ui.checkbox(&mut is_some, "");
        chosen = is_some.into();
    } else {
        let menu =
            egui::ComboBox::from_id_salt("variant").width(0.0).selected_text(value.variant_name());
        menu.show_ui(ui, |ui| {
            for (index, variant) in info.iter().enumerate() {
                About { docs: variant.docs(), ..About::default() }.explain(ui.selectable_value(
                    &mut chosen,
                    index,
                    variant.name(),
                ));
            }
        });
    }
    let blank = info.variant_at(chosen).filter(|_| chosen != current).and_then(blank_variant);
    blank.is_some_and(|blank| value.try_apply(&blank).is_ok())
}

/// Edits a variant's fields. One with no range of its own takes that of the `outer` field.
fn edit_variant(
    ui: &mut Ui,
    value: &mut dyn Enum,
    outer: &About,
    edit: impl Fn(&mut Ui, &About, &mut dyn PartialReflect) -> bool,
) -> bool {
    let Some(TypeInfo::Enum(info)) = value.get_represented_type_info() else { return false };
    let fields: Vec<About> = match info.variant_at(value.variant_index()) {
        Some(VariantInfo::Struct(variant)) => (variant.iter())
            .map(|field| About {
                label: field.name(),
                docs: field.docs(),
                attributes: Some(field.custom_attributes()),
            })
            .collect(),
        Some(VariantInfo::Tuple(variant)) => (variant.iter())
            .map(|field| {
                Some(field.custom_attributes()).filter(|own| !own.is_empty()).or(outer.attributes)
            })
            .map(|attributes| About { attributes, ..About::default() })
            .collect(),
        _ => Vec::new(),
    };
    let mut changed = false;
    for (index, about) in fields.iter().enumerate() {
        changed |= value
            .field_at_mut(index)
            .is_some_and(|field| ui.push_id(index, |ui| edit(ui, about, field)).inner);
    }
    changed
}

enum ListChange {
    Remove(usize),
    MoveUp(usize),
}

fn edit_list(ui: &mut Ui, items: &mut dyn List) -> bool {
    let (mut changed, mut change) = (false, None);
    for index in 0..items.len() {
        let Some(item) = items.get_mut(index) else { continue };
        let mut buttons = |ui: &mut Ui| {
            if ui.small_button("🗙").on_hover_text("Remove").clicked() {
                change = Some(ListChange::Remove(index));
            }
            if ui
                .add_enabled(index > 0, egui::Button::new("⏶").small())
                .on_hover_text("Move up")
                .clicked()
            {
                change = Some(ListChange::MoveUp(index));
            }
        };
        let show_item = |ui: &mut Ui| {
            if fits_a_line(item) && !matches!(item.reflect_ref(), ReflectRef::Struct(_)) {
                return ui
                    .horizontal_wrapped(|ui| {
                        buttons(ui);
                        edit_inline(ui, &About::default(), item)
                    })
                    .inner;
            }
            let section = egui::collapsing_header::CollapsingState::load_with_default_open(
                ui.ctx(),
                ui.id().with("item"),
                false,
            );
            let header = section.show_header(ui, |ui| {
                buttons(ui);
                match item.reflect_mut() {
                    ReflectMut::Enum(variant) => choose_variant(ui, variant),
                    _ => {
                        ui.label(title(item, index));
                        false
                    }
                }
            });
            let (_, header, body) = header.body(|ui| match item.reflect_mut() {
                ReflectMut::Enum(variant) => edit_variant(ui, variant, &About::default(), edit),
                _ => edit_block(ui, item),
            });
            header.inner | body.is_some_and(|body| body.inner)
        };
        changed |= ui.push_id(index, show_item).inner;
    }

    if ui.button("Add").clicked() {
        let item_info = items.get_represented_list_info().and_then(|info| info.item_info());
        if let Some(item) = item_info.and_then(blank) {
            items.push(item);
            changed = true;
        }
    }
    match change {
        Some(ListChange::Remove(index)) => drop(items.remove(index)),
        Some(ListChange::MoveUp(index)) => {
            let item = items.remove(index);
            items.insert(index - 1, item);
        }
        None => return changed,
    }
    true
}

/// An item's name, or else its number.
fn title(item: &dyn PartialReflect, index: usize) -> String {
    let title = match item.reflect_ref() {
        ReflectRef::Struct(fields) => {
            fields.field("name").and_then(|name| name.try_downcast_ref::<String>()).cloned()
        }
        _ => None,
    };
    title.unwrap_or_else(|| (index + 1).to_string())
}
