//! What a call gave, as data that belongs to neither build.

use std::fmt;

use crate::call::{Id, Kind, Side};

/// A number that equals only the same bits, so that 0 and -0 differ.
#[derive(Clone, Copy)]
pub struct Exact(pub f64);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl fmt::Debug for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub type Pair = [Exact; 2];
pub type Rect = [Exact; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub body: Option<Id>,
    pub tag: u64,
    pub point: Pair,
    pub normal: Pair,
    pub time: Exact,
    pub cell: Option<(i32, i32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub enters: bool,
    /// Its id and tag.
    pub sensor: (Id, u64),
    pub actor: (Id, u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub rect: Rect,
    pub hits: Vec<Hit>,
    pub crossed: Vec<Id>,
    pub stuck: bool,
    pub on_floor: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    /// What `deflect` makes of the move, and of a velocity across it.
    pub deflected: [Pair; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moves {
    pub rects: Vec<Rect>,
    pub hits: Vec<(u32, Hit)>,
    pub crossed: Vec<(u32, Id)>,
    pub stuck: Vec<u32>,
    pub deflected: Vec<Pair>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shoved {
    pub carried: Vec<Id>,
    pub pushed: Vec<Id>,
    pub crushed: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Done,
    Flag(bool),
    Tile(u32),
    Bodies(Vec<Id>),
    Pairs(Vec<[Id; 2]>),
    Hits(Vec<Hit>),
    Events(Vec<Event>),
    Pieces(Vec<(Vec<Pair>, Option<Side>)>),
    Description { kind: Kind, layers: u32, tag: u64, rect: Rect },
    Move(Move),
    Moves(Moves),
    Shoved(Shoved),
    ResponderFailed,
    Refused { variant: &'static str, message: String },
    Panicked,
}

/// An answer, and what the call left behind, so that a difference shows at the call that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub answer: Answer,
    /// The bodies that are new or whose `rect` changed.
    pub placed: Vec<(Id, Rect)>,
    /// `bodies`.
    pub bodies: Vec<Id>,
    /// After `move_solids`, which way the fraction of a unit that each of its actors carries points on each axis.
    pub carries: Vec<(Id, [i8; 2])>,
    /// `peek_events`.
    pub unread: Vec<Event>,
}

/// What `move_solids` made of one actor.
#[derive(Clone, Copy, PartialEq)]
pub struct Fate {
    /// `None` if it stayed.
    pub place: Option<Rect>,
    pub carried: bool,
    pub pushed: bool,
    pub crushed: bool,
    pub carry: Option<[i8; 2]>,
}

impl Answer {
    /// Those of one move or question.
    pub fn hits(&self) -> &[Hit] {
        match self {
            Self::Hits(hits) | Self::Move(Move { hits, .. }) => hits,
            _ => &[],
        }
    }
}

impl Outcome {
    /// Where the call put a body, if it moved it.
    pub fn place(&self, body: Id) -> Option<Rect> {
        self.placed.iter().find(|placed| placed.0 == body).map(|placed| placed.1)
    }

    pub fn fate(&self, actor: Id) -> Option<Fate> {
        let Answer::Shoved(Shoved { carried, pushed, crushed }) = &self.answer else { return None };
        let [carried, pushed, crushed] = [carried, pushed, crushed].map(|list| list.contains(&actor));
        let carry = self.carries.iter().find(|carry| carry.0 == actor).map(|carry| carry.1);
        Some(Fate { place: self.place(actor), carried, pushed, crushed, carry })
    }
}
