//! Field and variant names in any letter case.
//!
//! A type tells the reader its names as it asks for a struct or an enum. [`AnyCase`] stands between
//! the two, and hands the type its own spelling of each name in the text. Serde makes a new object
//! for every step into a value, so most of this file only wraps the next one.

use std::{cell::Cell, fmt};

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

/// The fields of a struct, or the variants of an enum.
pub(super) type Names = &'static [&'static str];

/// The one of `names` that `found` means, or `found` itself if it means none.
fn spelling(names: Names, found: &str) -> &str {
    if names.is_empty() || names.contains(&found) {
        return found;
    }
    let lower_case = found.to_lowercase();
    names.iter().copied().find(|name| name.to_lowercase() == lower_case).unwrap_or(found)
}

/// A reader, or any of serde's objects on the way from it to a name.
pub(super) struct AnyCase<'a, T> {
    inner: T,
    context: Context<'a>,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    /// Empty for values and the keys of maps, which therefore stay as they are.
    names: Names,
    wanted: &'a Cell<Names>,
}

impl<'a, T> AnyCase<'a, T> {
    /// If reading fails at a name, `wanted` is left holding those that may stand there.
    pub fn new(inner: T, wanted: &'a Cell<Names>) -> Self {
        Context { names: &[], wanted }.wrap(inner)
    }
}

impl<'a> Context<'a> {
    fn wrap<T>(self, inner: T) -> AnyCase<'a, T> {
        AnyCase { inner, context: self }
    }

    fn wrap_with<T>(self, names: Names, inner: T) -> AnyCase<'a, T> {
        Self { names, ..self }.wrap(inner)
    }

    fn wrap_value<T>(self, inner: T) -> AnyCase<'a, T> {
        self.wrap_with(&[], inner)
    }
}

macro_rules! forward_requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V)
            -> Result<V::Value, D::Error>
        {
            self.inner.$method($($argument,)* self.context.wrap(visitor))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyCase<'_, D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, fields, self.context.wrap_with(fields, visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_enum(name, variants, self.context.wrap_with(variants, visitor))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let name = self.inner.deserialize_identifier(self.context.wrap(visitor));
        name.inspect_err(|_| self.context.wanted.set(self.context.names))
    }

    forward_requests! {
        deserialize_any() deserialize_ignored_any() deserialize_bool() deserialize_char()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
    }
}

macro_rules! forward_values {
    ($($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: Error>(self, $($value: $type)?) -> Result<V::Value, E> {
            self.inner.$method($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AnyCase<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    // A name has no escapes, so it always comes as a slice of the text.
    fn visit_borrowed_str<E: Error>(self, found: &'de str) -> Result<V::Value, E> {
        self.inner.visit_borrowed_str(spelling(self.context.names, found))
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.context.wrap(input))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.context.wrap(input))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(self.context.wrap(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.context.wrap(entries))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.context.wrap(variant))
    }

    forward_values! {
        visit_none() visit_unit() visit_bool(v: bool) visit_char(v: char)
        visit_i8(v: i8) visit_i16(v: i16) visit_i32(v: i32) visit_i64(v: i64) visit_i128(v: i128)
        visit_u8(v: u8) visit_u16(v: u16) visit_u32(v: u32) visit_u64(v: u64) visit_u128(v: u128)
        visit_f32(v: f32) visit_f64(v: f64) visit_str(v: &str) visit_string(v: String)
        visit_bytes(v: &[u8]) visit_borrowed_bytes(v: &'de [u8]) visit_byte_buf(v: Vec<u8>)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for AnyCase<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.context.wrap(input))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for AnyCase<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        item: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.context.wrap_value(item))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AnyCase<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        key: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.context.wrap(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, value: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.context.wrap_value(value))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for AnyCase<'a, A> {
    type Error = A::Error;
    type Variant = AnyCase<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        name: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (variant, contents) = self.inner.variant_seed(self.context.wrap(name))?;
        Ok((variant, self.context.wrap_value(contents)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for AnyCase<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, value: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.context.wrap(value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(len, self.context.wrap(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.inner.struct_variant(fields, self.context.wrap_with(fields, visitor))
    }
}
