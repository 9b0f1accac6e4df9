//! Copying, summing and saving a world.

use choque::World;
use wasm_bindgen::prelude::*;

use crate::codes;
use crate::error::Result;
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    pub fn copy(&self) -> Self {
        self.read().copy().into()
    }

    pub fn checksum(&self) -> u64 {
        self.read().checksum()
    }

    pub fn tag_text(&self, id: f64) -> Result<Option<String>> {
        Ok(self.read().tag_text(codes::body(id)?).map(String::from))
    }

    pub fn forget_tag_text(&self, id: f64) -> Result<()> {
        Ok(self.write().set_tag(codes::body(id)?, 0)?)
    }

    /// `texts` has the JSON of each of the `tagged` bodies, which are in order of id.
    pub fn to_bytes(&self, tagged: &[f64], texts: Vec<String>) -> Vec<u8> {
        let place = |body| tagged.binary_search_by(|id| id.total_cmp(&codes::id(body))).ok();
        self.read().to_bytes_with_tags(|body| texts.get(place(body)?).cloned())
    }

    /// The world, then the id and the JSON of each tag.
    pub fn from_bytes(bytes: &[u8]) -> Result<Vec<JsValue>> {
        let (world, tags) = World::from_bytes_with_tags(bytes)?;
        let named = world.peek_events().flat_map(|event| [event.sensor(), event.actor()]);
        world.bodies().chain(named).try_for_each(|body| codes::exact_id(body).map(drop))?;
        let tags = tags.into_iter().flat_map(|(body, text)| [codes::id(body).into(), text.into()]);
        Ok(std::iter::once(Self::from(world).into()).chain(tags).collect())
    }
}
