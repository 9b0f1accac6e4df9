//! `choque play`, run as a user runs it.

mod manual;
mod real_maps;
mod scripted;
#[cfg(target_os = "linux")]
mod window;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frame};

/// The program with no display, and with `args` split at spaces. In `--keys`, commas serve as spaces.
fn choque(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_choque"));
    command.args(args.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// What a run that must succeed prints on stdout and on stderr.
fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?}: {stderr}");
    (stdout, stderr)
}

fn frames(gif: &Path) -> impl Iterator<Item = Frame> + use<> {
    GifDecoder::new(BufReader::new(File::open(gif).unwrap())).unwrap().into_frames().map(Result::unwrap)
}
