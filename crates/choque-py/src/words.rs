//! The strings that stand for the library's enums.

use choque::{Anchor, Kind, Response, Side};
use choque_assets::Hitbox;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{bad_value, shown, wrong_type};
use crate::values::{Arg, Name};

/// An enum that Python spells as one of a few strings.
pub(crate) trait Word: Copy + 'static {
    const WORDS: &[(&str, Self)];

    fn read(value: Arg<'_, '_>, name: impl Name) -> PyResult<Self> {
        let choices = || {
            let quoted: Vec<_> = Self::WORDS.iter().map(|(word, _)| format!("'{word}'")).collect();
            format!("one of {}", quoted.join(", "))
        };
        let text = value.cast::<PyString>().map_err(|_| wrong_type(name, &choices(), value))?;
        let text = text.to_string_lossy();
        let found = Self::WORDS.iter().find(|(word, _)| *word == text).map(|(_, meaning)| *meaning);
        found.ok_or_else(|| bad_value(format_args!("{name} must be {}, not {}", choices(), shown(value))))
    }

    fn word(self) -> &'static str
    where
        Self: PartialEq,
    {
        Self::WORDS.iter().find(|(_, meaning)| *meaning == self).map_or("", |(word, _)| word)
    }

    fn read_or_default(value: Option<Arg<'_, '_>>, name: &str) -> PyResult<Self>
    where
        Self: Default,
    {
        value.map_or(Ok(Self::default()), |value| Self::read(value, name))
    }
}

impl Word for Side {
    const WORDS: &[(&str, Self)] =
        &[("top", Self::Top), ("bottom", Self::Bottom), ("left", Self::Left), ("right", Self::Right)];
}

impl Word for Kind {
    const WORDS: &[(&str, Self)] =
        &[("solid", Self::Solid), ("actor", Self::Actor), ("sensor", Self::Sensor)];
}

impl Word for Response {
    const WORDS: &[(&str, Self)] = &[
        ("slide", Self::Slide),
        ("stop", Self::Stop),
        ("bounce", Self::Bounce),
        ("cross", Self::Cross),
        ("ignore", Self::Ignore),
    ];
}

impl Word for Anchor {
    const WORDS: &[(&str, Self)] = &[
        ("top_left", Self::TopLeft),
        ("top", Self::Top),
        ("top_right", Self::TopRight),
        ("left", Self::Left),
        ("center", Self::Center),
        ("right", Self::Right),
        ("bottom_left", Self::BottomLeft),
        ("bottom", Self::Bottom),
        ("bottom_right", Self::BottomRight),
        ("down", Self::Down),
    ];
}

impl Word for Hitbox {
    const WORDS: &[(&str, Self)] = &[("tile", Self::Tile), ("tight", Self::Tight), ("pixel", Self::Pixel)];
}
