//! Sorting a module's bytes by what they mean, so that like ones lie together.
//!
//! One walk serves both ways. It picks each byte's stream from the bytes before, so an instruction that it
//! misreads costs only size.

#[derive(Clone, Copy)]
enum Stream {
    Sections,
    Sizes,
    Opcodes,
    LocalReads,
    LocalWrites,
    Offsets,
    Integers,
    Wide,
}

pub(crate) const STREAMS: usize = Stream::Wide as usize + 1;
const CODE_SECTION: u8 = 10;

#[cfg(not(target_family = "wasm"))]
pub(crate) fn split(module: &[u8]) -> [Vec<u8>; STREAMS] {
    let (mut streams, mut bytes) = ([const { Vec::new() }; STREAMS], module.iter());
    walk(|stream, recent| {
        let byte = *bytes.next()?;
        let rank = |recent: &mut Recent| {
            let rank = recent.0.iter().position(|&other| other == byte).expect("it has every byte") as u8;
            recent.take(rank);
            rank
        };
        streams[stream as usize].push(recent.map_or(byte, rank));
        Some(byte)
    });
    streams
}

pub(crate) fn join(streams: [&[u8]; STREAMS], length: usize) -> Vec<u8> {
    let (mut streams, mut module) = (streams.map(<[u8]>::iter), Vec::with_capacity(length));
    walk(|stream, recent| {
        let stored = *streams[stream as usize].next()?;
        let byte = recent.map_or(stored, |recent| recent.take(stored));
        module.push(byte);
        Some(byte)
    });
    module
}

/// Move-to-front coding. A local is stored as how lately it was used, which is alike in all functions.
struct Recent([u8; 256]);

impl Recent {
    fn new() -> Self {
        Self(std::array::from_fn(|byte| byte as u8))
    }

    fn take(&mut self, rank: u8) -> u8 {
        let byte = self.0[usize::from(rank)];
        self.0[..=usize::from(rank)].iter_mut().fold(byte, |before, slot| std::mem::replace(slot, before));
        byte
    }
}

/// `carry` moves the module's next byte to or from a stream, and gives it.
fn walk(carry: impl FnMut(Stream, Option<&mut Recent>) -> Option<u8>) {
    let mut walk = Walk { carry, at: 0, locals: Recent::new() };
    walk.bytes(Stream::Sections, 8);
    while walk.section().is_some() {}
}

/// Each of its calls gives `None` at the module's end.
struct Walk<F> {
    carry: F,
    at: u64,
    locals: Recent,
}

impl<F: FnMut(Stream, Option<&mut Recent>) -> Option<u8>> Walk<F> {
    fn section(&mut self) -> Option<()> {
        let (id, size) = (self.byte(Stream::Sections)?, self.number(Stream::Sections)?);
        if id != CODE_SECTION {
            return self.bytes(Stream::Sections, size);
        }
        (0..self.number(Stream::Sizes)?).try_for_each(|_| self.function())
    }

    fn function(&mut self) -> Option<()> {
        let end = u64::from(self.number(Stream::Sizes)?) + self.at;
        self.locals = Recent::new();
        // Each group of locals is a count and a type.
        for _ in 0..self.number(Stream::Opcodes)? {
            self.numbers(Stream::Opcodes, 2)?;
        }
        while self.at < end {
            self.instruction()?;
        }
        Some(())
    }

    /// The opcodes are those of the specification's binary format.
    fn instruction(&mut self) -> Option<()> {
        match self.byte(Stream::Opcodes)? {
            0x02..=0x04 | 0x0c | 0x0d | 0x10 | 0x23..=0x26 | 0x3f | 0x40 | 0xd0 | 0xd2 => {
                self.numbers(Stream::Opcodes, 1)
            }
            0x0e => {
                let cases = self.number(Stream::Opcodes)?;
                self.numbers(Stream::Opcodes, cases.saturating_add(1))
            }
            0x11 | 0x1c => self.numbers(Stream::Opcodes, 2),
            0x20 => self.numbers(Stream::LocalReads, 1),
            0x21 | 0x22 => self.numbers(Stream::LocalWrites, 1),
            0x28..=0x3e => self.memory_argument(),
            0x41 => self.numbers(Stream::Integers, 1),
            0x42 => self.numbers(Stream::Wide, 1),
            0x43 => self.bytes(Stream::Wide, 4),
            0x44 => self.bytes(Stream::Wide, 8),
            0xfc => match self.number(Stream::Opcodes)? {
                0..=7 => Some(()),
                8 | 10 | 12 | 14 => self.numbers(Stream::Opcodes, 2),
                _ => self.numbers(Stream::Opcodes, 1),
            },
            0xfd => self.vector_instruction(),
            _ => Some(()),
        }
    }

    fn vector_instruction(&mut self) -> Option<()> {
        match self.number(Stream::Opcodes)? {
            0..=11 | 92 | 93 => self.memory_argument(),
            12 | 13 => self.bytes(Stream::Wide, 16),
            21..=34 => self.bytes(Stream::Opcodes, 1),
            84..=91 => self.memory_argument().and_then(|()| self.bytes(Stream::Opcodes, 1)),
            _ => Some(()),
        }
    }

    /// The alignment nearly always follows from the opcode.
    fn memory_argument(&mut self) -> Option<()> {
        self.numbers(Stream::Opcodes, 1)?;
        self.numbers(Stream::Offsets, 1)
    }

    fn numbers(&mut self, stream: Stream, count: u32) -> Option<()> {
        (0..count).try_for_each(|_| self.number(stream).map(drop))
    }

    /// In LEB128. Only the low 32 bits are right, and only if there are no others.
    fn number(&mut self, stream: Stream) -> Option<u32> {
        let (mut number, mut shift) = (0, 0u32);
        loop {
            let byte = self.byte(stream)?;
            number |= u32::from(byte & 0x7f).wrapping_shl(shift);
            shift = shift.wrapping_add(7);
            if byte < 0x80 {
                return Some(number);
            }
        }
    }

    fn bytes(&mut self, stream: Stream, count: u32) -> Option<()> {
        (0..count).try_for_each(|_| self.byte(stream).map(drop))
    }

    fn byte(&mut self, stream: Stream) -> Option<u8> {
        self.at += 1;
        (self.carry)(
            stream,
            matches!(stream, Stream::LocalReads | Stream::LocalWrites).then_some(&mut self.locals),
        )
    }
}
