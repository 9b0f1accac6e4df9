//! Copying, summing and saving a world.

use std::collections::BTreeMap;

use choque::World;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::codes;
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    pub fn copy(&self) -> Self {
        self.read().copy().into()
    }

    pub fn checksum(&self) -> u64 {
        self.read().checksum()
    }

    /// `texts` has the JSON of each of the `tagged` bodies.
    pub fn to_bytes(&self, tagged: &[f64], texts: Vec<String>) -> Vec<u8> {
        let mut texts: BTreeMap<_, _> = codes::bodies(tagged).into_iter().zip(texts).collect();
        self.read().to_bytes_with_tags(|body| texts.remove(&body))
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
