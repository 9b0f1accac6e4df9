//! What an author wrote on a layer, a tile or an object.

use std::collections::BTreeSet;

use crate::property::{self, LETTER_COST, Properties, Property};

/// What a label is on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Owner {
    Group,
    /// A layer of tiles, or of one picture.
    Layer,
    /// A layer of values, which have a meaning and no art.
    IntGrid,
    /// A layer of tiles that rules have placed.
    AutoLayer,
    ObjectLayer,
    EntityLayer,
    #[default]
    Tile,
    /// A value of an IntGrid.
    Value,
    Object,
    Entity,
}

impl Owner {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Owner::Group => "group",
            Owner::Layer | Owner::IntGrid | Owner::AutoLayer | Owner::ObjectLayer | Owner::EntityLayer => {
                "layer"
            }
            Owner::Tile => "tile",
            Owner::Value => "value",
            Owner::Object => "object",
            Owner::Entity => "entity",
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) owner: Owner,
    pub(crate) name: String,
    pub(crate) class: String,
    /// A tile's or an entity's tags, or a value's group.
    pub(crate) tags: Vec<String>,
    pub(crate) properties: Properties,
    /// The properties that only look true or false, such as an enum's first value.
    pub(crate) undecided: BTreeSet<String>,
}

impl Label {
    pub(crate) fn named(owner: Owner, name: &str) -> Label {
        Label { owner, name: name.to_owned(), ..Label::default() }
    }

    /// Each property that says yes or no.
    pub(crate) fn truths(&self) -> impl Iterator<Item = (&str, bool)> {
        let decided =
            |(name, value): (&String, &Property)| value.truth().filter(|_| !self.undecided.contains(name));
        self.properties.iter().filter_map(move |entry| Some((entry.0.as_str(), decided(entry)?)))
    }

    /// What a copy of it is charged, which also pays for comparing its names.
    pub(crate) fn cost(&self) -> usize {
        let tags = self.tags.iter().map(|tag| 256 + LETTER_COST * tag.len()).sum::<usize>();
        64 + LETTER_COST * (self.name.len() + self.class.len()) + tags + property::cost(&self.properties)
    }
}
