//! Copying and saving a world, and its checksum.

use super::World;
use crate::body::Body;
use crate::error::Result;
use crate::store::{Store, Tag};

impl World {
    /// The same as `clone`, for rollback. Ids hold in the copy, and the two share all that neither changes.
    #[must_use]
    pub fn copy(&self) -> Self {
        self.clone()
    }

    /// A hash of all that affects later calls, for lockstep games to compare. Tags and unread events are left out.
    ///
    /// It is the same on every platform and in every language, but may differ between releases.
    pub fn checksum(&self) -> u64 {
        self.store.checksum()
    }

    /// The whole world as bytes, which every later release reads. Equal worlds give equal bytes.
    ///
    /// ```
    /// use choque::{Actor, Rect, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.add_actor(Actor::new(Rect::new(0.0, 0.0, 8.0, 8.0)).tag(7))?;
    /// let loaded = World::from_bytes(&world.to_bytes())?;
    /// assert_eq!((loaded.tag(hero)?, loaded.checksum()), (7, world.checksum()));
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        self.store.save(&mut |_, tag, text| tag.write(text))
    }

    /// The world that gave these bytes, on any platform and in any language. It has the same ids, unread
    /// events and checksum, and gives the same result to every later call.
    ///
    /// Bytes that are cut, damaged, newer or impossible are an error. A tag that is no `u64` reads as 0, and is
    /// saved again as it came, until it is set; [`tag_text`](Self::tag_text) gives it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut store, tags) = Store::load(bytes)?;
        tags.into_iter().for_each(|(body, text)| store.set_tag(body, Tag::parse(text)));
        Ok(Self::of(store))
    }

    /// As [`to_bytes`](Self::to_bytes), for tags that you keep outside the world. `tag` gives the JSON text
    /// of each body that the world [`remembers`](Self::remembers), which is saved in place of its number.
    pub fn to_bytes_with_tags(&self, mut tag: impl FnMut(Body) -> Option<String>) -> Vec<u8> {
        self.store.save(&mut |body, _, text| tag(body).map(|given| *text = given).is_some())
    }

    /// As [`from_bytes`](Self::from_bytes), but every tag in the world reads as 0, and the saved ones come as text,
    /// in order of id. That text is not checked to be JSON.
    pub fn from_bytes_with_tags(bytes: &[u8]) -> Result<(Self, Vec<(Body, &str)>)> {
        let (mut store, tags) = Store::load(bytes)?;
        tags.iter().for_each(|&(body, text)| store.set_tag(body, Tag::Text(text.into())));
        Ok((Self::of(store), tags))
    }

    /// The JSON text of a loaded tag that reads as 0, such as a string that Python saved. It is `None` once the tag
    /// is set, and for a body that the world no longer [`remembers`](Self::remembers).
    pub fn tag_text(&self, body: Body) -> Option<&str> {
        self.store.whole_tag(body).text()
    }

    /// Panics unless the world's inner structures agree with each other. It is for tests and fuzzers.
    #[cfg(feature = "validate")]
    pub fn validate(&self) {
        self.store.validate();
    }
}

/// A world is serialized as the bytes that [`to_bytes`](World::to_bytes) gives.
#[cfg(feature = "serde")]
impl serde::Serialize for World {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for World {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&serde_bytes::ByteBuf::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
