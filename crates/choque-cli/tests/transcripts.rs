//! The shell sessions in the manual print what the manual says.

use std::process::Command;

#[test]
fn the_manuals_transcripts_are_true() {
    for page in ["program.md", "hitboxes.md"] {
        let text = std::fs::read_to_string(format!("../../docs/{page}")).unwrap().replace('\r', "");
        let sessions: Vec<_> = text.split("\n$ choque ").skip(1).collect();
        assert!(!sessions.is_empty(), "{page}");
        for session in sessions {
            let (line, expected) = session.split("\n```").next().unwrap().split_once('\n').unwrap();
            let args = line.split(' ').map(|word| word.trim_matches('"'));
            let output = Command::new(env!("CARGO_BIN_EXE_choque"))
                .args(args)
                .current_dir("../choque-orc/art")
                .output();
            assert_eq!(
                String::from_utf8(output.unwrap().stdout).unwrap().trim_end(),
                expected,
                "{page}: {line}"
            );
        }
    }
}
