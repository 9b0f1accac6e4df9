//! The real window on a display of its own, with keys pressed through the X server.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use choque_orc::{Canvas, Direction, Game, Hitbox};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{choque, frames, run};

const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN: (usize, usize) = (1024, 768);

/// A process that ends with the test, pass or fail.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Unlike `kill`, this lets the X server remove its socket.
        if self.0.try_wait().unwrap().is_none() {
            Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().unwrap();
            self.0.wait().unwrap();
        }
    }
}

struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    window: String,
    trace: Receiver<Value>,
    started: Instant,
    folder: TempDir,
}

impl Desktop {
    fn playing(args: &str) -> Self {
        let folder = tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0"]);
        xvfb.arg(format!("{}x{}x24", SCREEN.0, SCREEN.1)).arg("-fbdir").arg(folder.path());
        let mut server =
            Process(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb, as `cargo xtask test` installs"));
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
        );
        let started = Instant::now();
        let mut command = choque(args);
        command.arg("--trace").env("DISPLAY", &display).current_dir(&folder).stdout(Stdio::piped());
        let mut game = Process(command.spawn().unwrap());
        let lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
        let (sender, trace) = channel();
        thread::spawn(move || {
            lines.map(|line| line.unwrap().parse().unwrap()).try_for_each(|step| sender.send(step))
        });
        let mut desktop =
            Self { game, _server: server, display, window: String::new(), trace, started, folder };
        desktop.step_where(|_| true);
        desktop.window = desktop.xdotool("search --sync --onlyvisible --name choque");
        desktop.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", desktop.window));
        desktop
    }

    fn xdotool(&self, args: &str) -> String {
        let mut command = Command::new("timeout");
        run(command.args(["60", "xdotool"]).args(args.split(' ')).env("DISPLAY", &self.display))
            .0
            .trim()
            .to_owned()
    }

    fn step_where(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let step = self.trace.recv_timeout(PATIENCE).unwrap();
            if wanted(&step) {
                return step;
            }
            assert!(Instant::now() < deadline, "still at {step}");
        }
    }

    /// Waits until the screen shows this frame, with each pixel a square of one colour.
    fn await_picture(&self, frame: &Canvas, scale: usize, (left, top): (usize, usize)) {
        eventually("the picture", || {
            let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
            let screen = &dump[dump.len() - SCREEN.0 * SCREEN.1 * 4..];
            (0..320 * scale).flat_map(|y| (0..320 * scale).map(move |x| (x, y))).all(|(x, y)| {
                let shown = &screen[((top + y) * SCREEN.0 + left + x) * 4..];
                frame.rgba()[(y / scale * 320 + x / scale) * 4..][..3] == [shown[2], shown[1], shown[0]]
            })
        });
    }

    fn quit(&mut self) {
        self.xdotool("key Escape");
        eventually("the exit", || self.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success());
    }
}

fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !happened() {
        assert!(Instant::now() < deadline, "{what} never came");
        thread::sleep(Duration::from_millis(30));
    }
}

#[test]
fn a_tap_on_an_arrow_walks_the_orc_until_it_hits_something() {
    let mut desktop = Desktop::playing("--hitbox tile --gif out.gif");
    for (key, axis, edge) in [("Right", "x", 288), ("Up", "y", 0)] {
        desktop.xdotool(&format!("key {key}"));
        let step =
            desktop.step_where(|step| step["facing"] == key.to_lowercase() && step["hits"][0] == "edge");
        assert_eq!(step[axis], edge);
    }
    desktop.xdotool("key Left");
    desktop.step_where(|step| step["facing"] == "left" && step["x"] == 270);
    desktop.xdotool("key Down");
    let step = desktop.step_where(|step| step["facing"] == "down" && step["y"] == 20);
    desktop.quit();
    let played = desktop.trace.iter().last().unwrap_or(step)["frame"].as_u64().unwrap();
    // A busy machine may be slower, but none may be faster.
    assert!(played as f64 <= 1.0 + 30.0 * desktop.started.elapsed().as_secs_f64());
    assert_eq!(frames(&desktop.folder.path().join("out.gif")).count() as u64, played);
}

#[test]
fn the_window_shows_crisp_pixels_and_obeys_b_and_h() {
    let mut desktop = Desktop::playing("--keys R1");
    let mut game = Game::new(Hitbox::Tight).unwrap();
    game.press(Direction::Right);
    let at_the_edge = |game: &mut Game| {
        while game.step().unwrap().hits.is_empty() {}
        game.draw().unwrap()
    };
    desktop.await_picture(&at_the_edge(&mut game), 2, (0, 0));
    desktop.xdotool("key b");
    game.set_boxes(true);
    desktop.await_picture(&at_the_edge(&mut game), 2, (0, 0));
    for hitbox in [Hitbox::Pixel, Hitbox::Tile, Hitbox::Tight] {
        desktop.xdotool("key h");
        game.set_hitbox(hitbox).unwrap();
        desktop.await_picture(&at_the_edge(&mut game), 2, (0, 0));
        eventually("the title", || {
            desktop.xdotool(&format!("getwindowname {}", desktop.window)).contains(&format!("({hitbox})"))
        });
    }
    desktop.xdotool(&format!("key shift+b windowsize {} 700 500", desktop.window));
    game.set_boxes(false);
    desktop.await_picture(&at_the_edge(&mut game), 1, (190, 90));
    desktop.quit();
}
