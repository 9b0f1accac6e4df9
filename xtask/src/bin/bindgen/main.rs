//! Writes a WebAssembly module with its JavaScript: `bindgen MODULE FOLDER`.

mod reorder;
mod similarity;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &args[..] else { bail!("usage: bindgen MODULE FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    reorder_file(&folder.join(format!("{}_bg.wasm", bindgen.stem()?)))
}

fn reorder_file(path: &Path) -> Result<()> {
    Ok(fs::write(path, reorder::functions(&fs::read(path)?, similarity::order)?)?)
}
