//! One run of the game: its scripted keys, what it prints, and how long its collisions take.

use std::time::{Duration, Instant};

use anyhow::Result;
use choque_orc::{Game, Keys, Step};
use indicatif::ProgressBar;

use super::movie::Movie;
use crate::output;

pub(super) struct Session {
    pub(super) game: Game,
    pub(super) keys: Keys,
    trace: bool,
    outlives_stdout: bool,
    collision_time: Duration,
    progress: ProgressBar,
}

impl Session {
    pub(super) fn new(game: Game, keys: Keys, trace: bool) -> Self {
        let progress = ProgressBar::hidden();
        Self { game, keys, trace, outlives_stdout: false, collision_time: Duration::ZERO, progress }
    }

    /// Plays on when stdout's reader leaves, so that `--trace --gif FILE | head` still writes its file.
    pub(super) fn outlive_stdout(&mut self) {
        self.outlives_stdout = true;
    }

    /// Plays as fast as it can.
    pub(super) fn play(&mut self, frames: u64, mut movie: Option<&mut Movie<'_>>) -> Result<()> {
        if !self.trace {
            self.progress = output::progress("playing", frames);
        }
        let played = (0..frames).try_for_each(|_| {
            self.step()?;
            self.progress.inc(1);
            movie.as_mut().map_or(Ok(()), |movie| movie.add(self.game.draw()?))
        });
        self.progress.finish_and_clear();
        played
    }

    pub(super) fn step(&mut self) -> Result<()> {
        if let Some(direction) = self.keys.before(self.game.frame() + 1) {
            self.game.press(direction);
        }
        let start = Instant::now();
        let step = self.game.step()?;
        self.collision_time += start.elapsed();
        match self.report(&step) {
            Err(error) if self.outlives_stdout && output::is_closed_pipe(&error) => Ok(()),
            reported => reported,
        }
    }

    fn report(&self, step: &Step) -> Result<()> {
        if self.trace {
            if step.overlapping {
                output::note("Kollision");
            }
            output::line(trace_line(step)?)
        } else if step.overlapping {
            self.progress.suspend(|| output::line("Kollision"))
        } else {
            Ok(())
        }
    }

    pub(super) fn collision_cost(&self) -> String {
        let milliseconds = self.collision_time.as_secs_f64() * 1000.0 / self.game.frame().max(1) as f64;
        format!("{milliseconds:.3} ms of collision a frame, on the {} kernel", self.game.kernel())
    }
}

/// Written out here because a JSON library would print 160 as `160.0`.
fn trace_line(Step { frame, x, y, facing, image, hits, .. }: &Step) -> Result<String> {
    let (facing, hits) = (facing.name(), serde_json::to_string(hits)?);
    Ok(format!(r#"{{"frame":{frame},"x":{x},"y":{y},"facing":"{facing}","image":{image},"hits":{hits}}}"#))
}
