//! The tag of each body: a number, or the text that it was loaded from.

use std::sync::Arc;

use super::Store;
use crate::body::Body;
use crate::paged::unshared;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tag {
    /// A number, of which 0 stands for no tag.
    Number(u64),
    /// A loaded tag's JSON, which is saved again as it came.
    Text(Arc<str>),
}

impl Default for Tag {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Tag {
    /// A number if that would be saved as this very text, and otherwise the text.
    pub(crate) fn parse(text: &str) -> Self {
        let number = text.parse().ok().filter(|_| !text.starts_with(['0', '+']));
        number.map_or_else(|| Self::Text(text.into()), Self::Number)
    }

    #[inline]
    pub(crate) fn number(&self) -> u64 {
        if let Self::Number(number) = *self { number } else { 0 }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Appends the text to save, and says whether there is any.
    pub(crate) fn write(&self, out: &mut String) -> bool {
        match self {
            Self::Number(0) => return false,
            Self::Number(number) => out.push_str(itoa::Buffer::new().format(*number)),
            Self::Text(text) => out.push_str(text),
        }
        true
    }
}

impl Store {
    /// The number that a body in the store is tagged with.
    #[inline]
    pub(crate) fn tag(&self, body: Body) -> u64 {
        self.tags.get(body.slot()).map_or(0, Tag::number)
    }

    /// The tag of any body. One that the store doesn't [remember](Self::remembers) has none.
    pub(crate) fn whole_tag(&self, body: Body) -> &Tag {
        let tag = match self.slots.get(body) {
            Some(_) => self.tags.get(body.slot()),
            None => self.overlaps.departed.get(&body),
        };
        tag.unwrap_or(&Tag::Number(0))
    }

    /// Sets the tag of a body that the store [remembers](Self::remembers).
    pub(crate) fn set_tag(&mut self, body: Body, tag: Tag) {
        if self.slots.get(body).is_none() {
            unshared(&mut self.overlaps).departed.insert(body, tag);
        } else if tag != *self.whole_tag(body) {
            *self.tags.entry(body.slot()) = tag;
        }
    }
}
