//! A store as bytes, and back. The format is in docs/saving.md.

use std::sync::Arc;

use super::overlaps::{MOST_EXPIRING, Pair, State};
use super::slots::Extras;
use super::{MaxSlope, Pose, Record, Store, Tag};
use crate::body::{Body, Kind};
use crate::bytes::{Reader, Writer, ensure, impossible};
use crate::digest::crc32;
use crate::error::{Error, Result};
use crate::exact::units::{RANGE, Remainder};
use crate::exact::{Bounds, Frame, Point};
use crate::paged::unshared;
use crate::shape::{Compound, ShapeWriter, read_shapes};
use crate::side::Side;

/// The first bytes of a saved world. The high bit and the line ends reveal bytes that were handled as text.
const SIGNATURE: &[u8] = b"\x89choque\r\n";
const VERSION: u32 = 2;
/// Most bodies, and most tags, take fewer bytes than this.
const USUAL_BYTES: usize = 32;

// A body's flags. Below them are two bits for its kind and three for its one-way face.
const BLOCKS: u32 = 1 << 5;
const HAS_SHAPE: u32 = 1 << 6;
const HAS_REMAINDER_OR_OFFSET: u32 = 1 << 7;
const HAS_LAYERS: u32 = 1 << 8;
const HAS_COLLIDES_WITH: u32 = 1 << 9;
const HAS_MAX_SLOPE: u32 = 1 << 10;
const HAS_LINK: u32 = 1 << 11;
const IS_CIRCLE: u32 = 1 << 12;
/// Two bits hold the quarter turns that bring an actor's down to the bottom.
const QUARTER: u32 = 1 << 13;
const HAS_POSE: u32 = 1 << 15;
const FIRST_UNKNOWN: u32 = 1 << 16;

type TagWriter<'a> = dyn FnMut(Body, &Tag, &mut String) -> bool + 'a;

impl Store {
    /// The store as bytes. `tag` is called for each body that it remembers, in order of id, with that body's tag. It
    /// appends the text to save, and says whether there is any.
    pub(crate) fn save(&self, tag: &mut TagWriter<'_>) -> Vec<u8> {
        let room = || Writer(Vec::with_capacity(USUAL_BYTES * self.slots.count()));
        let (mut shapes, mut slots) = (ShapeWriter::default(), room());
        slots.number(self.slots.count());
        for (slot, version, record) in self.slots.all() {
            slots.number(version);
            record.inspect(|record| write_record(record, self.slots.extras(slot), &mut shapes, &mut slots));
        }
        self.slots.free().for_each(|slot| slots.number(slot));

        let mut out = Writer(SIGNATURE.into());
        out.number(VERSION);
        out.point(self.bounds().min);
        out.point(self.bounds().size());
        shapes.finish(&mut out);
        out.bytes(&slots.0);
        out.number(self.overlaps.all().len());
        for (pair, state) in self.overlaps.all() {
            pair.into_iter().for_each(|body| write_id(body, &mut out));
            out.number(state as u8);
        }
        self.overlaps.expiring.iter().flatten().for_each(|&body| write_id(body, &mut out));
        self.write_tags(tag, room(), &mut out);
        out.bytes(&crc32(&out.0).to_le_bytes());
        out.0
    }

    fn write_tags(&self, tag: &mut TagWriter<'_>, mut entries: Writer, out: &mut Writer) {
        let (mut count, mut text) = (0u32, String::new());
        let mut write = |body: Body, own: &Tag| {
            text.clear();
            if tag(body, own, &mut text) {
                write_id(body, &mut entries);
                entries.number(text.len());
                entries.bytes(text.as_bytes());
                count += 1;
            }
        };
        let mut departed = self.overlaps.departed.iter().peekable();
        for (body, _) in self.records() {
            while let Some((&earlier, own)) = departed.next_if(|(other, _)| **other < body) {
                write(earlier, own);
            }
            write(body, self.whole_tag(body));
        }
        departed.for_each(|(&body, own)| write(body, own));
        out.number(count);
        out.bytes(&entries.0);
    }

    /// Reads a store, in which every tag is 0, and gives the saved text of each tag beside it.
    pub(crate) fn load(bytes: &[u8]) -> Result<(Self, Vec<(Body, &str)>)> {
        let input = &mut checked_payload(bytes)?;
        let bounds = Bounds::sized(input.point()?, input.size()?);
        ensure(bounds.has_area() && RANGE.contains(bounds), "its bounds are empty or too large")?;
        let mut store = Self::new(bounds);
        store.read_slots(input)?;
        ensure(
            store.records().all(|(body, _)| store.has_possible_link(body)),
            "a body has an owner or a host that it can't have",
        )?;
        let riders: Vec<_> =
            store.records().filter_map(|(body, record)| record.host().and(Some(body))).collect();
        riders.into_iter().for_each(|sensor| store.attach(sensor));
        store.read_overlaps(input)?;
        let tags = input.list(|input| {
            let (body, len) = (read_id(input)?, input.count()?);
            ensure(store.remembers(body), "a tag has no body")?;
            Ok((body, str::from_utf8(input.bytes(len)?).map_err(|_| impossible("a tag is not UTF-8"))?))
        })?;
        ensure(tags.is_sorted_by(|a, b| a.0 < b.0), "the tags are out of order")?;
        ensure(input.0.is_empty(), "there are bytes after its end")?;
        Ok((store, tags))
    }

    fn read_slots(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let (shapes, mut vacant) = (read_shapes(input)?, Vec::new());
        for slot in 1..=input.count()? {
            let version: u32 = input.number()?;
            let (record, extras) =
                (version % 2 == 1).then(|| read_record(input, &shapes, FIRST_UNKNOWN)).transpose()?.unzip();
            vacant.extend(record.is_none().then_some(slot));
            self.slots.push(version, record);
            if let Some(extras) = extras.filter(|extras| !extras.are_none()) {
                self.slots.edit_extras(slot, |own| *own = extras);
            }
        }
        let index = self.index.get_mut(&self.slots);
        index.reserve(self.slots.iter().map(|(_, record)| (record.extent(), record.category())));
        self.slots.iter().for_each(|(body, record)| index.insert(body, record.extent(), record.category()));
        let free = vacant.iter().map(|_| input.number()).collect::<Result<Vec<usize>>>()?;
        let mut sorted = free.clone();
        tiny_sort::stable::sort(&mut sorted);
        ensure(sorted == vacant, "its list of free ids is wrong")?;
        free.into_iter().rev().for_each(|slot| self.slots.push_free(slot));
        Ok(())
    }

    fn read_overlaps(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let mut last = None;
        for _ in 0..input.count()? {
            let (pair, code) = ([read_id(input)?, read_id(input)?], input.number::<usize>()?);
            ensure(last.replace(pair) < Some(pair), "the overlaps are out of order")?;
            let state = State::ALL.get(code).copied().filter(|&state| self.is_possible(pair, state));
            ensure(state.is_some(), "an overlap disagrees with its bodies")?;
            let overlaps = unshared(&mut self.overlaps);
            overlaps.set(pair, state);
            let removed = pair.into_iter().filter(|&body| self.slots.get(body).is_none());
            overlaps.departed.extend(removed.map(|body| (body, Tag::default())));
        }
        let expected: Vec<_> = self.pairs_that_expire().collect();
        let listed = expected.iter().map(|_| Ok([read_id(input)?, read_id(input)?]));
        let listed = listed.collect::<Result<Vec<Pair>>>()?;
        let mut sorted = listed.clone();
        sorted.sort_unstable();
        ensure(sorted == expected && listed.len() <= MOST_EXPIRING, "its order of removals is wrong")?;
        unshared(&mut self.overlaps).expiring = listed.into();
        Ok(())
    }

    /// The pairs that belong in `Overlaps::expiring`, in order of id.
    pub(super) fn pairs_that_expire(&self) -> impl Iterator<Item = Pair> {
        let passed = self.overlaps.all().filter(|&(_, state)| state == State::Passed).map(|(pair, _)| pair);
        passed.filter(|pair| pair.iter().any(|&body| self.slots.get(body).is_none()))
    }

    pub(super) fn has_possible_link(&self, body: Body) -> bool {
        let record = &self[body];
        record.link.is_none_or(|link| match self.slots.get(link) {
            Some(host) if record.host().is_some() => {
                host.host().is_none() && record.bounds() == record.bounds_on(host, self.host_offset(body))
            }
            Some(_) => link != body,
            None => record.host().is_none() && self.slots.was_removed(link),
        })
    }

    /// Whether a pair could be in this state. Only the boxes around the shapes are compared, so that a load takes time
    /// in proportion to its bytes.
    pub(super) fn is_possible(&self, pair: Pair, state: State) -> bool {
        let fits = |body: Body, has_role: fn(&Record) -> bool| match self.slots.get(body) {
            Some(record) => has_role(record),
            None => !state.is_inside() && self.slots.was_removed(body),
        };
        let [sensor, sensed] = pair;
        let is_near = || self.can_sense(pair) && self[sensor].extent().overlaps(self[sensed].extent());
        fits(sensor, |record| record.kind == Kind::Sensor)
            && fits(sensed, |record| record.kind == Kind::Actor || record.host().is_some())
            && sensor != sensed
            && (!state.is_inside() || is_near())
    }
}

/// Checks the signature, the CRC and the version, and gives the bytes between the version and the CRC.
fn checked_payload(bytes: &[u8]) -> Result<Reader<'_>> {
    let refused = |problem: &str| Error::invalid("the saved world", problem);
    if !SIGNATURE.starts_with(&bytes[..bytes.len().min(SIGNATURE.len())]) {
        return Err(refused(
            "it lacks the signature of one; was it kept as text, or is it another kind of file?",
        ));
    }
    let checked = bytes.split_last_chunk().filter(|&(rest, &check)| crc32(rest) == u32::from_le_bytes(check));
    let content = checked.and_then(|(rest, _)| rest.strip_prefix(SIGNATURE));
    let mut input =
        Reader(content.ok_or_else(|| refused("it fails its check, so it was cut short or damaged"))?);
    match input.number()? {
        1..=VERSION => Ok(input),
        0 => Err(impossible("its format is version 0")),
        newer => Err(refused(&format!(
            "its format is version {newer}, but this release reads up to {VERSION}; update choque"
        ))),
    }
}

#[inline(always)]
fn write_id(body: Body, out: &mut Writer) {
    out.number(body.slot());
    out.number(body.version());
}

#[inline]
fn read_id(input: &mut Reader<'_>) -> Result<Body> {
    let (slot, version): (u32, u32) = (input.number()?, input.number()?);
    ensure(version % 2 == 1, "an id has an even version").map(|()| Body::new(slot as usize, version))
}

fn write_record(record: &Record, extras: &Extras, shapes: &mut ShapeWriter, out: &mut Writer) {
    // With every field named, a new one can't be forgotten.
    let Record {
        edges: _,
        ref compound,
        remainder,
        layers,
        collides_with,
        max_slope,
        kind,
        blocks,
        one_way,
        is_circle,
        link,
    } = *record;
    let (&Extras { host_offset, senses_sensors, frame, ref pose }, usual) = (extras, Record::new(kind));
    // One field of the format holds a riding sensor's offset from its host, or any other body's remainder.
    let vector =
        if record.host().is_some() { [host_offset.x as i32, host_offset.y as i32] } else { remainder.0 };
    let flag = |flag: u32, is_set: bool| flag * u32::from(is_set);
    let flags = flag(BLOCKS, blocks)
        | flag(HAS_SHAPE, compound.is_some())
        | flag(HAS_REMAINDER_OR_OFFSET, vector != [0; 2])
        | flag(HAS_LAYERS, layers != usual.layers)
        | flag(HAS_COLLIDES_WITH, collides_with != usual.collides_with || senses_sensors)
        | flag(HAS_MAX_SLOPE, max_slope != usual.max_slope)
        | flag(HAS_LINK, link.is_some())
        | flag(IS_CIRCLE, is_circle)
        | (QUARTER * u32::from(frame.quarters))
        | flag(HAS_POSE, pose.is_some());
    out.number(kind as u32 | u32::from(Side::code(one_way)) << 2 | flags);
    out.point(record.bounds().min);
    match compound {
        Some(compound) => out.number(shapes.index_of(compound)),
        None => out.point(record.bounds().size()),
    }
    if vector != [0; 2] {
        vector.into_iter().for_each(|part| out.number(part));
    }
    for (flag, number) in
        [(HAS_LAYERS, layers), (HAS_COLLIDES_WITH, collides_with), (HAS_MAX_SLOPE, max_slope.0)]
    {
        if flags & flag != 0 {
            out.number(number);
        }
    }
    link.inspect(|&link| write_id(link, out));
    if let Some(pose) = pose {
        write_record(&pose.unturned, Extras::NONE, shapes, out);
        pose.numbers().iter().for_each(|number| out.bytes(&number.to_le_bytes()));
    }
}

type Shapes = [(Point, Arc<Compound>)];

fn read_pose(input: &mut Reader<'_>, shapes: &Shapes) -> Result<Arc<Pose>> {
    let (unturned, _) = read_record(input, shapes, QUARTER)?;
    let numbers = input.bytes(24)?.as_chunks().0;
    let [degrees, x, y] = std::array::from_fn(|at| f64::from_le_bytes(numbers[at]));
    let pose = Pose { unturned, degrees, center: (x, y) };
    ensure(pose.is_possible(), "a body is turned as none can be").map(|()| Arc::new(pose))
}

/// Reads a body whose flags are all below `first_unknown`.
fn read_record(input: &mut Reader<'_>, shapes: &Shapes, first_unknown: u32) -> Result<(Record, Extras)> {
    let flags: u32 = input.number()?;
    let kind = Kind::ALL.get(flags as usize & 3).filter(|_| flags < first_unknown);
    let mut record = Record::new(*kind.ok_or_else(|| impossible("a body has flags that are unknown"))?);
    (record.blocks, record.one_way) = (flags & BLOCKS != 0, Side::from_code(flags as u8 >> 2 & 7)?);
    record.is_circle = flags & IS_CIRCLE != 0;
    let corner = input.point()?;
    let size = if flags & HAS_SHAPE == 0 {
        input.size()?
    } else {
        let (size, compound) = input.item_of(shapes)?;
        record.compound = Some(compound.clone());
        *size
    };
    ensure(RANGE.contains(Bounds::sized(corner, size)), "a body is beyond the limits")?;
    record.set_bounds(Bounds::sized(corner, size));
    let [x, y]: [i32; 2] =
        if flags & HAS_REMAINDER_OR_OFFSET == 0 { [0; 2] } else { [input.number()?, input.number()?] };
    let mut number_or = |flag: u32, usual: u32| if flags & flag == 0 { Ok(usual) } else { input.number() };
    record.layers = number_or(HAS_LAYERS, record.layers)?;
    record.collides_with = number_or(HAS_COLLIDES_WITH, record.collides_with)?;
    record.max_slope = MaxSlope(number_or(HAS_MAX_SLOPE, record.max_slope.0)?);
    record.link = (flags & HAS_LINK != 0).then(|| read_id(input)).transpose()?;
    let senses_sensors = record.kind == Kind::Sensor && flags & HAS_COLLIDES_WITH != 0;
    let frame = Frame { quarters: (flags / QUARTER % 4) as u8 };
    let pose = (flags & HAS_POSE != 0).then(|| read_pose(input, shapes)).transpose()?;
    let fits_kind = if record.kind == Kind::Actor { pose.is_none() } else { frame.is_upright() };
    ensure(fits_kind, "a body has what its kind can't have")?;
    let mut extras = Extras { host_offset: Point::ZERO, senses_sensors, frame, pose };
    match record.host() {
        Some(_) => extras.host_offset = Point::new(x.into(), y.into()),
        None => record.remainder = Remainder([x, y]),
    }
    record.fault().map_or(Ok((record, extras)), |fault| Err(impossible(fault)))
}
