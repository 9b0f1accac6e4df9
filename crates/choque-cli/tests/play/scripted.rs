//! The game without a window.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use choque_orc::{Direction, Game, Hitbox};
use tempfile::tempdir;

use crate::{choque, frames, run};

fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Reads one line and hangs up, as `head -1` does.
fn hang_up_on(command: &mut Command) {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_trace_is_one_line_a_frame_with_or_without_the_command() {
    let (trace, messages) = run(choque("play --hitbox tile --frames 81 --trace --keys").arg("L1 D49"));
    let last = r#"{"frame":81,"x":160,"y":64,"facing":"down","image":2,"hits":["wall"]}"#;
    assert_eq!((trace.lines().count(), trace.lines().last(), messages.as_str()), (81, Some(last), ""));
    assert_eq!(run(&mut choque("--hitbox tile --frames 81 --trace --keys L1,D49")).0, trace);
}

#[test]
fn the_hitbox_is_tight_unless_another_is_asked_for() {
    for (flag, x) in [("", 117), ("--hitbox tight", 117), ("--hitbox tile", 128), ("--hitbox pixel", 113)] {
        let (trace, _) = run(&mut choque(&format!("--keys L103 --frames 200 --trace {flag}")));
        assert!(
            trace.contains(&format!(r#""frame":200,"x":{x},"y":204,"#)),
            "{flag}: {:?}",
            trace.lines().last()
        );
    }
}

#[test]
fn a_ghost_prints_kollision_on_each_overlapping_frame_but_never_into_a_trace() {
    let args = "--ghost --hitbox tile --keys L1,D49 --frames 150";
    assert_eq!(run(&mut choque(args)), ("Kollision\n".repeat(31), String::new()));
    let (trace, messages) = run(choque(args).arg("--trace"));
    assert!(trace.lines().all(|line| line.starts_with('{')));
    assert_eq!((trace.matches("wall").count(), messages), (31, "Kollision\n".repeat(31)));
}

#[test]
fn a_gif_holds_every_frame_exactly_at_thirty_a_second() {
    let folder = tempdir().unwrap();
    run(choque("--keys R1 --frames 30 --boxes --crowd 20 --gif out.gif").current_dir(&folder));
    let mut game = Game::new(Hitbox::Tight).unwrap().with_crowd(20).unwrap();
    game.set_boxes(true);
    game.press(Direction::Right);
    let mut milliseconds = 0;
    for frame in frames(&folder.path().join("out.gif")) {
        game.step().unwrap();
        assert!(frame.buffer().as_raw() == game.draw().unwrap().rgba(), "frame {}", game.frame());
        milliseconds += std::time::Duration::from(frame.delay()).as_millis();
    }
    assert_eq!((game.frame(), milliseconds), (30, 1000));
}

#[test]
fn a_crowd_reports_its_cost_and_kernel_on_stderr() {
    let (stdout, stderr) = run(&mut choque("--crowd 300 --frames 5"));
    let kernel = choque::PairFinder::new().kernel();
    assert!(stdout.is_empty() && stderr.starts_with("300 walkers: "), "{stderr}");
    assert!(stderr.ends_with(&format!(" ms of collision a frame, on the {kernel} kernel\n")), "{stderr}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_walks_into_a_gif_and_replaces_no_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("choque.gif"), "mine").unwrap();
    let (trace, message) = run(choque("--trace").current_dir(&folder));
    assert_eq!(message, "There is no display, so the orc took a scripted walk into choque-2.gif.\n");
    assert!(trace.contains("wall") && trace.contains("tree"));
    assert_eq!(frames(&folder.path().join("choque-2.gif")).count(), trace.lines().count());
    assert_eq!(fs::read(folder.path().join("choque.gif")).unwrap(), b"mine");
}

#[test]
fn a_closed_pipe_ends_the_game_quietly_once_its_gif_is_written() {
    hang_up_on(&mut choque("--frames 4000000000 --trace"));
    let folder = tempdir().unwrap();
    hang_up_on(choque("--frames 100 --trace --gif out.gif").current_dir(&folder));
    assert_eq!(frames(&folder.path().join("out.gif")).count(), 100);
}

#[test]
fn bad_input_is_named_and_changes_no_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.gif"), "old").unwrap();
    let cases = [
        ("--keys L1,X2 --frames 1", r#""X2" is no key press"#),
        ("--crowd \u{1b}[2J", r"\u{1b}[2J"),
        ("--hitbox round --frames 1", "tile, tight, pixel"),
        ("--crowd 100001 --frames 1", "100000"),
        ("--solid wall --frames 1", "--solid needs a map"),
        ("--frames 0 --gif old.gif", "--frames 1 or more"),
        ("--frames 1 --gif nowhere/out.gif", "out.gif was not written: there is no folder"),
        ("--frames 1 --gif .", "it is a folder"),
        ("play missing.tmx --frames 1 --gif old.gif", "missing.tmx: "),
        ("play old.gif --frames 1", "old.gif: "),
        ("play a\u{1b}[2J.tmx --frames 1", r"a\u{1b}[2J.tmx: "),
    ];
    for (args, cause) in cases {
        let message = failure(choque(args).current_dir(&folder));
        assert!(message.contains(cause), "{args}: {message}");
    }
    assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn solid_picks_what_blocks_and_its_name_stays_text_in_the_trace() {
    let folder = tempdir().unwrap();
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32">
        <objectgroup name="Garden"><object name="&quot;old&quot;&#10;oak" x="0" y="96" width="128" height="8"/></objectgroup>
    </map>"#;
    fs::write(folder.path().join("map.tmx"), map).unwrap();
    assert!(
        failure(choque("play map.tmx --frames 1").current_dir(&folder))
            .contains("\"Garden\"; name what is solid")
    );
    let (trace, _) =
        run(choque("play map.tmx --solid Garden --hitbox tile --frames 9 --trace").current_dir(&folder));
    let last = r#"{"frame":9,"x":48,"y":64,"facing":"down","image":2,"hits":["\"old\"\noak"]}"#;
    assert_eq!(trace.lines().last(), Some(last));
}

#[test]
fn a_map_that_lacks_its_pictures_plays_by_whole_tiles_unless_told_otherwise() {
    let folder = tempdir().unwrap();
    fs::copy("../choque-orc/art/field.tmx", folder.path().join("map.tmx")).unwrap();
    let args = "play map.tmx --keys L113 --frames 200 --trace";
    let (trace, warnings) = run(choque(args).current_dir(&folder));
    assert!(trace.contains(r#""frame":200,"x":128,"#) && warnings.contains("--hitbox tile"), "{warnings}");
    assert!(failure(choque(args).args(["--hitbox", "tight"]).current_dir(&folder)).contains("wall.png"));
}
