//! Reading version 1 of a stored struct that has since gained fields.
//!
//! A format that names its fields needs no help, since each new field has a default. One that only
//! lists them, as most binary formats do, must be told by the version how many there are.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

/// Binary formats take from this only the most fields that may be asked for.
const ENOUGH_FIELDS: &[&str] = &[""; 64];

/// A `Newest` that may have been stored as a `First`. Both begin with their version.
pub(crate) struct Migrated<First, Newest>(Newest, PhantomData<First>);

impl<First, Newest> Migrated<First, Newest> {
    pub fn into_newest(self) -> Newest {
        self.0
    }
}

impl<'de, First, Newest> Deserialize<'de> for Migrated<First, Newest>
where
    First: Deserialize<'de>,
    Newest: Deserialize<'de> + From<First>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let newest = if input.is_human_readable() {
            Newest::deserialize(input)?
        } else {
            input.deserialize_struct("", ENOUGH_FIELDS, ByVersion::<First, Newest>(PhantomData))?
        };
        Ok(Self(newest, PhantomData))
    }
}

struct ByVersion<First, Newest>(PhantomData<(First, Newest)>);

impl<'de, First, Newest> Visitor<'de> for ByVersion<First, Newest>
where
    First: Deserialize<'de>,
    Newest: Deserialize<'de> + From<First>,
{
    type Value = Newest;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct that begins with its version")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Newest, A::Error> {
        Newest::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<Newest, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| Error::missing_field("version"))?;
        let fields = SeqAccessDeserializer::new(VersionPutBack { version: Some(version), rest });
        match version {
            1 => First::deserialize(fields).map(Newest::from),
            _ => Newest::deserialize(fields),
        }
    }
}

struct VersionPutBack<A> {
    version: Option<u32>,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for VersionPutBack<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        field: T,
    ) -> Result<Option<T::Value>, A::Error> {
        match self.version.take() {
            Some(version) => field.deserialize(version.into_deserializer()).map(Some),
            None => self.rest.next_element_seed(field),
        }
    }
}
