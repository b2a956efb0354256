//! What a theme's numbers and colours may be.

use std::ops::RangeInclusive;

use runmap::InvalidField;
use serde::{Deserialize, Deserializer, de::Error};

use super::Theme;

const SIZES: RangeInclusive<f32> = 1.0..=500.0;
const OPACITIES: RangeInclusive<f32> = 0.0..=1.0;

impl Theme {
    /// Checks a theme that was built in code. A file is checked as it is read.
    pub(crate) fn check(&self) -> Result<(), InvalidField> {
        InvalidField::check("column_spacing", self.column_spacing, SIZES)?;
        InvalidField::check("row_spacing", self.row_spacing, SIZES)?;
        InvalidField::check("room_size", self.room_size, SIZES)?;
        InvalidField::check("font_size", self.font_size, SIZES)?;
        InvalidField::check("edges.width", self.edges.width, SIZES)?;
        InvalidField::check("colors.faded", self.colors.faded, OPACITIES)
    }
}

pub(super) fn read_size<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    read_within(input, "size", SIZES)
}

pub(super) fn read_opacity<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    read_within(input, "opacity", OPACITIES)
}

fn read_within<'de, D: Deserializer<'de>>(
    input: D,
    name: &str,
    range: RangeInclusive<f32>,
) -> Result<f32, D::Error> {
    let value = f32::deserialize(input)?;
    InvalidField::check(name, value, range).map(|()| value).map_err(D::Error::custom)
}

pub(super) mod color {
    use bevy::color::{Color, Srgba};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    /// A colour as hex digits.
    pub struct Hex(pub Color);

    impl Serialize for Hex {
        fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
            output.serialize_str(&self.0.to_srgba().to_hex())
        }
    }

    impl<'de> Deserialize<'de> for Hex {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            let text = String::deserialize(input)?;
            let refuse =
                |_| D::Error::custom(format_args!("{text:?} is not a colour like \"#e9dab5\""));
            Srgba::hex(text.trim()).map(|color| Self(color.into())).map_err(refuse)
        }
    }

    pub fn serialize<S: Serializer>(color: &Color, output: S) -> Result<S::Ok, S::Error> {
        Hex(*color).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Color, D::Error> {
        Hex::deserialize(input).map(|hex| hex.0)
    }
}

pub(super) mod optional_color {
    use bevy::color::Color;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::color::Hex;

    pub fn serialize<S: Serializer>(color: &Option<Color>, output: S) -> Result<S::Ok, S::Error> {
        color.map(Hex).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Color>, D::Error> {
        Ok(Option::<Hex>::deserialize(input)?.map(|hex| hex.0))
    }
}
