//! The one error type, and the faults that gather their place on the way up to it.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// The result of reading a map or a picture.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file could not be used. It prints as `file: place: cause`, with control characters escaped.
#[derive(Clone, Debug)]
pub struct Error {
    file: PathBuf,
    fault: Fault,
}

impl Error {
    /// The map or picture that was asked for.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What went wrong in reading that file or one it refers to. `None` if the fault is in the contents.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.fault.io_kind
    }

    /// The file that could not be read, if there is an [`io_kind`](Self::io_kind): this one, or one it refers to.
    pub fn io_path(&self) -> Option<&Path> {
        self.fault.io_kind.map(|_| self.fault.io_path.as_deref().unwrap_or(&self.file))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&format!("{}: {}", self.file.display(), self.fault)))
    }
}

impl std::error::Error for Error {}

/// An error that does not know its file yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    message: String,
    io_kind: Option<io::ErrorKind>,
    io_path: Option<Box<Path>>,
}

pub(crate) type Outcome<T> = std::result::Result<T, Fault>;

/// Returns early with a formatted [`Fault`].
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Fault::new(format!($($message)*))) };
}
pub(crate) use refuse;

impl Fault {
    pub(crate) fn new(message: String) -> Fault {
        Fault { message, io_kind: None, io_path: None }
    }

    pub(crate) fn at(self, place: impl Display) -> Fault {
        Fault { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn followed_by(self, sentence: impl Display) -> Fault {
        Fault { message: format!("{}. {sentence}", self.message), ..self }
    }

    pub(crate) fn reading(self, path: &Path) -> Fault {
        Fault { io_path: Some(path.into()), ..self }
    }

    /// Whether a file could not be read, as opposed to having bad contents.
    pub(crate) fn is_unreadable(&self) -> bool {
        self.io_kind.is_some()
    }

    pub(crate) fn in_file(self, file: &Path) -> Error {
        Error { file: file.to_owned(), fault: self }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        let message = match error.kind() {
            io::ErrorKind::NotFound => "no such file".to_owned(),
            _ => format!("cannot be read: {error}"),
        };
        Fault { message, io_kind: Some(error.kind()), io_path: None }
    }
}

impl From<choque::Error> for Fault {
    fn from(error: choque::Error) -> Fault {
        Fault::new(error.to_string())
    }
}

/// A user's text in quotes, cut short if it would drown the message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `"a", "b" and "c"`, without repeats or blanks.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 30;
    let mut shown = Vec::new();
    for name in names.into_iter().filter(|name| !name.is_empty()).map(quoted) {
        if shown.contains(&name) {
            continue;
        }
        if shown.len() == SHOWN {
            shown.push("more".to_owned());
            break;
        }
        shown.push(name);
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// Text that cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    safe
}
