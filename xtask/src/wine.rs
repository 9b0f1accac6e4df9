//! The tests, built for Windows and run under Wine.
//!
//! The target is the one that Windows' users have. MinGW's libraries and `wine/startup.c` stand in for
//! Visual C++'s, so these builds are for tests only.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::dist;
use crate::install::{self, Need};
use crate::python::Venv;
use crate::rust::{WINDOWS, WITHOUT_TILED};
use crate::shell::{Run, command, emptied, root};
use crate::toolchain::Toolchain;

const GCC: &str = "x86_64-w64-mingw32-gcc";
const PYTHON: &str = "3.11";
const LIBRARIES: [&str; 6] = ["advapi32", "dbghelp", "kernel32", "ntdll", "userenv", "ws2_32"];

pub(crate) fn test() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this is for Linux; on Windows, run `cargo xtask test`");
    install::system(&[
        Need::Program("wine", "wine"),
        Need::Package("wine64"),
        Need::Program(GCC, "gcc-mingw-w64-x86-64-win32"),
    ])?;
    let system = root().join("target/wine/prefix/drive_c/windows/system32");
    fs::create_dir_all(&system)?;
    command(GCC, "-shared xtask/src/wine/bcryptprimitives.c -o")
        .arg(system.join("bcryptprimitives.dll"))
        .run()?;
    let python = install::conda("windows-python", &format!("--platform win-64 python={PYTHON}"))?;
    let flags = link_flags(&python.join("ucrtbase.dll"))?;
    let cargo = |verb: &str| -> Result<Command> {
        let args = format!("{verb} --target {WINDOWS} --target-dir target/wine");
        let mut cargo = Toolchain::for_target(WINDOWS)?.cargo(&args)?;
        in_wine(&mut cargo).env("CARGO_ENCODED_RUSTFLAGS", &flags);
        cargo.env("CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER", "wine").env("PYO3_NO_PYTHON", "1");
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        Ok(cargo)
    };
    cargo("test --no-fail-fast --tests")?.args(dist::crate_flags()).args(WITHOUT_TILED).run()?;
    cargo("build -p choque-py")?.run()?;
    install_package(&python, &root().join(format!("target/wine/{WINDOWS}/debug/_choque.dll")))?;
    // The package was copied into place, so pip made no command for it.
    let tests = ["-m", "pytest", "--quiet", "-k", "not test_the_command_is_installed"];
    // Under Wine, Python can't start if its output goes to a file.
    let mut piped = command("bash", "-o pipefail -c");
    piped.args([r#": | "$0" "$@" 2>&1 | cat"#, "wine"]);
    in_wine(&mut piped).arg(python.join("python.exe")).args(tests).run()
}

fn in_wine(command: &mut Command) -> &mut Command {
    command.env("WINEPREFIX", root().join("target/wine/prefix")).env("WINEDEBUG", "-all");
    // NumPy needs the C runtime that comes with Python. The others would stop to ask questions.
    command.env("WINEDLLOVERRIDES", "ucrtbase=n,b;winedbg.exe,mscoree,mshtml=");
    // Wine spells file names by the locale.
    command.env("LC_ALL", "C.UTF-8")
}

/// Writes what the linker needs, and gives the flags that lead rustc to it.
fn link_flags(c_runtime: &Path) -> Result<String> {
    let folder = emptied(root().join("target/wine/link"))?;
    // Rust asks for these two, but needs of them only a stack probe, which libgcc has.
    let stand_ins = [("msvcrt", "gcc"), ("legacy_stdio_definitions", "gcc")];
    for (ours, mingws) in LIBRARIES.map(|name| (name, name)).into_iter().chain(stand_ins) {
        let library = command(GCC, &format!("-print-file-name=lib{mingws}.a")).read()?;
        fs::copy(library, folder.join(format!("{ours}.lib")))?;
    }
    let startup = folder.join("startup.o");
    command(GCC, "-c xtask/src/wine/startup.c -o").arg(&startup).run()?;
    let args = [
        // In this mode the linker takes a DLL in place of its import library.
        "-lldmingw",
        &c_runtime.to_string_lossy(),
        &startup.to_string_lossy(),
        &format!("/libpath:{}", folder.display()),
        "/subsystem:console",
        "/alternatename:__chkstk=___chkstk_ms",
        "/alternatename:main=mainCRTStartup",
    ];
    Ok(format!("-Clinker=rust-lld\x1f-Clink-arg={}", args.join("\x1f-Clink-arg=")))
}

/// Gives Windows' Python what the tests need, and the package with this native module.
fn install_package(python: &Path, module: &Path) -> Result<()> {
    let packages = emptied(python.join("Lib/site-packages"))?;
    // pytest needs colorama on Windows, but pip judges that by the system that it runs on.
    let args = format!("install --platform win_amd64 --python-version {PYTHON} --only-binary :all: colorama");
    let mut pip = Venv::for_tests()?.pip(&format!("{args} --no-compile -r python/requirements.txt --target"));
    pip.arg(&packages).run()?;
    command("cp", "-r python/choque").arg(&packages).run()?;
    fs::copy(module, packages.join("choque/_choque.pyd"))?;
    Ok(())
}
