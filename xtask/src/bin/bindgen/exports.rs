//! The name of each exported function is downloaded twice, in the module and in its JavaScript.

use std::cmp::Reverse;

use walrus::{ExportItem, Module};

/// Gives the functions short names. Returns the old and new ones, in an order in which no name starts a later one.
pub(crate) fn shorten(module: &mut Module) -> Vec<[String; 2]> {
    let functions = module.exports.iter_mut().filter(|export| matches!(export.item, ExportItem::Function(_)));
    let mut names: Vec<_> = functions
        .enumerate()
        .map(|(at, export)| [std::mem::replace(&mut export.name, format!("${at}")), export.name.clone()])
        .collect();
    names.sort_by_key(|[old, _]| Reverse(old.len()));
    names
}

/// The module's JavaScript, calling by the new names.
pub(crate) fn renamed(script: String, names: &[[String; 2]]) -> String {
    names
        .iter()
        .fold(script, |script, [old, new]| script.replace(&format!("wasm.{old}"), &format!("wasm.{new}")))
}
