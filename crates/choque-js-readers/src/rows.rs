//! What a load gives, as nested arrays.

use wasm_bindgen::JsValue;

macro_rules! row {
    ($($value:expr),*) => { JsValue::from(vec![$(JsValue::from($value)),*]) };
}
pub(crate) use row;

pub(crate) fn list(items: impl Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Vec<_>>().into()
}

pub(crate) fn texts(items: &[String]) -> JsValue {
    list(items.iter().map(JsValue::from))
}
