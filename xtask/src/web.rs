//! The npm package and the lesson. The scripts that this runs are in `web/package.json`.

use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::install::{self, Need};
use crate::shell::{self, Run, command, root};
use crate::wasm;

const GENERATED: &str = "crates/choque-js/ts/generated";
const OUTPUTS: [&str; 3] = [GENERATED, "crates/choque-js/dist", "web/dist"];

pub(crate) fn serve(args: &[String]) -> Result<()> {
    let port = match args {
        [] => Some(8000),
        [flag] if flag == "--build-only" => None,
        [flag, port] if flag == "--port" => {
            Some(port.parse::<u16>().with_context(|| format!("--port takes 0 to 65535, not {port:?}"))?)
        }
        _ => bail!("`cargo xtask web` takes --port N or --build-only, not {:?}", args.join(" ")),
    };
    build()?;
    eprintln!("xtask: the npm package is in crates/choque-js, and the site in web/dist");
    port.map_or(Ok(()), |port| command("node", &format!("web/tools/serve.js {port}")).run())
}

pub(crate) fn test() -> Result<()> {
    install::browser("CHROMIUM", "chromium")?;
    // The lesson's Python listing is run too.
    install::system(&[Need::Program(if cfg!(windows) { "python" } else { "python3" }, "python3")])?;
    build()?;
    npm("run lint").run()?;
    npm("test").run()
}

/// The package in Vite and in Firefox, and the lesson in Firefox. It installs three Vites, so it is slow.
pub(crate) fn test_setups() -> Result<()> {
    install::browser("CHROMIUM", "chromium")?;
    install::browser("FIREFOX", "firefox-esr")?;
    build()?;
    npm("run test-setups").run()
}

/// Builds the package, and installs its peers.
pub(crate) fn for_benchmarks() -> Result<()> {
    build()?;
    npm("ci --silent --no-audit --no-fund").current_dir(root().join("bench/js")).run()
}

pub(crate) fn build() -> Result<()> {
    install_tools()?;
    for folder in OUTPUTS.map(|folder| root().join(folder)).iter().filter(|folder| folder.exists()) {
        std::fs::remove_dir_all(folder).with_context(|| format!("could not clear {}", folder.display()))?;
    }
    wasm::build("choque-js", GENERATED)?;
    wasm::build("choque-js-readers", GENERATED)?;
    wasm::build("choque-orc-web", "web/dist/js/wasm")?;
    npm("run build").run()
}

fn install_tools() -> Result<()> {
    if !cfg!(windows) {
        install::system(&[Need::Program("node", "nodejs"), Need::Program("npm", "npm")])?;
    }
    let changed = |file: &str| root().join("web").join(file).metadata().and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        npm("ci --no-audit --no-fund").run()?;
    }
    Ok(())
}

fn npm(args: &str) -> Command {
    let mut npm = shell::npm(args);
    npm.current_dir(root().join("web"));
    npm
}
