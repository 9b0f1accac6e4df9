//! Any text as `--keys`: an error, or presses that stay the same with other separators or in another case.

#![no_main]

use choque_orc::Keys;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    match text.parse::<Keys>() {
        Ok(keys) => {
            assert_eq!(text.to_ascii_lowercase().replace(' ', ",").parse::<Keys>().unwrap(), keys);
            assert_eq!(keys.last_frame().is_some(), text.contains(|letter: char| letter.is_ascii_digit()));
            assert!(keys.last_frame().is_none_or(|frame| frame > 0 && keys.before(frame).is_some()));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
