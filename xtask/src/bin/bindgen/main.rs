//! Writes a WebAssembly module with its JavaScript: `bindgen MODULE FOLDER [--pack]`.

mod exports;
mod panics;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let (module, folder, packs) = match &args[..] {
        [module, folder] => (module, Path::new(folder), false),
        [module, folder, flag] if flag == "--pack" => (module, Path::new(folder), true),
        _ => bail!("usage: bindgen MODULE FOLDER [--pack]"),
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    panics::strip(output.wasm_mut());
    let names = exports::shorten(output.wasm_mut());
    output.emit(folder)?;
    let script = folder.join(format!("{}.js", bindgen.stem()?));
    fs::write(&script, exports::renamed(fs::read_to_string(&script)?, &names))?;
    if packs { pack(&folder.join(format!("{}_bg.wasm", bindgen.stem()?))) } else { Ok(()) }
}

fn pack(path: &Path) -> Result<()> {
    let module = fs::read(path)?;
    let packed = choque_js_pack::pack(&module)?;
    ensure!(choque_js_pack::unpack(&packed) == Some(module), "{} unpacks as other bytes", path.display());
    Ok(fs::write(path.with_extension("packed"), packed)?)
}
