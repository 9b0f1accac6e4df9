//! Redrawing the examples' pictures in the manual.

use anyhow::{Result, ensure};

use crate::python;
use crate::shell::{Run, cargo, command};

/// Each Python game, and the frame of its script that is shown.
const PYTHON_GAMES: [(&str, u32); 3] = [("breakout", 470), ("pinball", 400), ("dungeon", 161)];

pub(crate) fn redraw(args: &[String]) -> Result<()> {
    ensure!(args.is_empty(), "`cargo xtask pictures` takes no arguments");
    // The orc's and the platformer's are drawn by the tests that otherwise check them.
    cargo("test --workspace --test play manual").env("CHOQUE_REDRAW", "1").run()?;
    let python = python::for_tests()?;
    command(&python, "examples/python/sight.py docs/images/sight.png").run()?;
    PYTHON_GAMES.into_iter().try_for_each(|(game, frames)| {
        let args = format!("examples/python/{game}.py --frames {frames} --picture docs/images/{game}.png");
        command(&python, &args).run()
    })
}
