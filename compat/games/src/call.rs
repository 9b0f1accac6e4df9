//! The calls of a game, as data that belongs to neither build.

/// A body's `to_bits()`.
pub type Id = u64;
pub type Xy = (f64, f64);
/// x, y, width and height.
pub type Area = [f64; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Solid,
    Actor,
    Sensor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    Slide,
    Stop,
    Bounce,
    Cross,
    Ignore,
}

#[derive(Clone, Debug)]
pub enum Responder {
    Always(Response),
    /// A function that answers with the entry that the other's id, tag and layers pick.
    Table([Response; 5]),
}

#[derive(Clone, Debug)]
pub enum Shape {
    Box(Area),
    Polygon(Vec<Xy>),
    /// Rows in which `#` is solid.
    Mask(Vec<String>),
    Tiles(Tiles),
    /// Shapes and their offsets.
    Group(Vec<(Shape, Xy)>),
}

#[derive(Clone, Debug)]
pub struct Tiles {
    pub rows: Vec<Vec<u32>>,
    pub size: Xy,
    /// The column and row of the first cell, if the grid is made by `empty` and `fill`.
    pub first: Option<(i32, i32)>,
    pub shapes: Vec<(u32, Vec<Shape>)>,
    pub one_way: Vec<(u32, Side)>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Solid { shape: Shape, at: Xy, one_way: Option<Side> },
    Sensor { shape: Shape, at: Xy },
    Actor { rect: Area, blocks: bool, collides_with: u32, max_slope: f64 },
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub layers: Option<u32>,
    pub kinds: Option<Vec<Kind>>,
    pub ignore: Vec<Id>,
}

#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub step_up: f64,
    pub snap_down: f64,
    pub corner_nudge: f64,
    pub drop_through: bool,
}

#[derive(Clone, Debug)]
pub enum Call {
    New {
        bounds: Option<Area>,
    },
    Add {
        body: Body,
        layers: u32,
        tag: u64,
    },
    Remove(Id),
    MoveTo(Id, Xy),
    SetTile {
        body: Id,
        cell: (i32, i32),
        id: u32,
    },
    SetLayers(Id, u32),
    SetCollidesWith(Id, u32),
    /// The anchors count in reading order.
    Resize {
        body: Id,
        size: Xy,
        anchor: usize,
    },

    MoveBy(Id, Xy),
    MoveWith(Id, Xy, Responder),
    Walk(Id, Xy, Walk),
    MoveActors {
        actors: Vec<Id>,
        deltas: Vec<Xy>,
        responder: Responder,
        reuses_result: bool,
    },
    /// `move_actors` with a responder that fails at the last body that would be hit.
    FailToMove {
        actors: Vec<Id>,
        deltas: Vec<Xy>,
    },
    MoveSolids {
        solids: Vec<Id>,
        deltas: Vec<Xy>,
    },

    Events,
    /// `kind`, `layers`, `tag` and `rect`.
    Describe(Id),
    Contains(Id),
    Tile(Id, (i32, i32)),
    Pieces(Id, Area),
    Touching(Id, Side),
    OnFloor(Id),
    Query(Area, Filter),
    QueryInto(Area, Filter),
    QueryPoint(Xy, Filter),
    Pairs(u32, u32),
    Raycast(Xy, Xy, Filter),
    RaycastAll(Xy, Xy, Filter),
    Cast(Area, Xy, Filter),

    /// Keeps a `copy` and its `checksum`.
    Save,
    /// Goes back to that copy, and says whether its checksum is still the same.
    RollBack,
}

impl Call {
    /// The bodies that it moves, with their moves.
    pub fn moves(&self) -> Vec<(Id, Xy)> {
        match self {
            Self::MoveBy(body, delta) | Self::MoveWith(body, delta, _) | Self::Walk(body, delta, _) => {
                vec![(*body, *delta)]
            }
            Self::MoveActors { actors: bodies, deltas, .. }
            | Self::FailToMove { actors: bodies, deltas }
            | Self::MoveSolids { solids: bodies, deltas } => {
                bodies.iter().copied().zip(deltas.iter().copied()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The bodies whose surroundings decide its result, with their moves.
    pub fn subjects(&self) -> Vec<(Id, Xy)> {
        match self {
            Self::Resize { body, .. } | Self::Touching(body, _) | Self::OnFloor(body) => {
                vec![(*body, (0.0, 0.0))]
            }
            _ => self.moves(),
        }
    }
}
