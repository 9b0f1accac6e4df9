//! Objects, and the templates that they build on.

use std::path::Path;
use std::rc::Rc;

use super::fields::Gid;
use super::properties::Custom;
use super::reader::Reader;
use super::schema::{self, Document, point};
use crate::affine::Point;
use crate::error::{Fault, Outcome, refuse};
use crate::map::{Catalogue, ID_BITS, Label, Object, Outline, Owner, ShapeKind, Tile};

/// A point is moved into place several times in a load, and is then handed to the game.
const POINT_COST: usize = 128;

impl Reader<'_, '_, '_> {
    /// An object of a layer or a tile. Tile ids mean nothing where there is no `catalogue`. If its template or
    /// its tile is missing, the object is what it says itself, and comes with that fault.
    pub(super) fn object(
        &mut self,
        record: &schema::Object,
        file: &Path,
        catalogue: Option<&Catalogue>,
    ) -> Outcome<(Object, Option<Fault>)> {
        let mut read = || {
            let (mut object, missing) = self.bare_object(record, file, catalogue)?;
            if self.has_defaults(object.class(), Owner::Object) {
                self.budget.charge(object.label.cost())?;
                self.add_defaults(
                    Rc::make_mut(&mut object.label),
                    object.tile.as_ref().and_then(Tile::own_label),
                )?;
            }
            Ok((object, missing))
        };
        let locate = |fault: Fault| {
            fault.at(Object::place_of(record.id.unwrap_or(0), record.name.as_deref().unwrap_or_default()))
        };
        read().map(|(object, missing)| (object, missing.map(locate))).map_err(locate)
    }

    /// Without the defaults of its class, which an instance of a template may change.
    fn bare_object(
        &mut self,
        record: &schema::Object,
        file: &Path,
        catalogue: Option<&Catalogue>,
    ) -> Outcome<(Object, Option<Fault>)> {
        let blank = || Object { label: Rc::new(Label::named(Owner::Object, "")), ..Object::default() };
        let (base, mut missing) = match record.template.as_deref().map(|source| self.template(file, source)) {
            None => (blank(), None),
            Some(Ok(base)) => (base, None),
            Some(Err(fault)) if fault.is_unreadable() => (blank(), Some(fault)),
            Some(Err(fault)) => return Err(fault),
        };
        let size = match (record.width, record.height) {
            (Some(w), Some(h)) if record.template.is_none() || w != 0.0 && h != 0.0 => [w, h],
            _ if record.template.is_some() => base.size,
            (w, h) => point(w, h),
        };
        if let (Some(_), Some(catalogue)) = (&base.tile, catalogue) {
            self.budget.charge(catalogue.sets.len())?;
        }
        let mut object = Object {
            id: record.id.unwrap_or(0),
            iid: None,
            label: self.label(base.label, record)?,
            tile: base.tile.map(|tile| catalogue.map_or(tile.clone(), |catalogue| catalogue.renumber(&tile))),
            position: point(record.x, record.y),
            size,
            rotation: record.rotation.unwrap_or(base.rotation),
            shape_kind: shape_kind(record).unwrap_or(base.shape_kind),
            skew: None,
            hidden: record.visible.map_or(base.hidden, |visible| !visible),
            transparency: record.opacity.map_or(base.transparency, |opacity| 1.0 - opacity),
        };
        self.budget.charge_each(object.points().len(), POINT_COST)?;
        let gid = record.gid.map(|Gid(gid)| gid).filter(|gid| gid & ID_BITS != 0);
        match gid.zip(catalogue).map(|(gid, catalogue)| catalogue.tile(gid)) {
            Some(Ok(tile)) => object.tile = Some(tile),
            Some(Err(fault)) => {
                object.lose_tile();
                missing = Some(fault);
            }
            None => {}
        }
        Ok((object, missing))
    }

    /// Objects that add nothing to their template share its label.
    fn label(&mut self, mut shared: Rc<Label>, record: &schema::Object) -> Outcome<Rc<Label>> {
        // Tiled 1.9 renamed `type` to `class`, and 1.10 renamed it back.
        let class = record.class.as_ref().or(record.r#type.as_ref());
        if record.name.is_none() && class.is_none() && matches!(record.properties, Custom::None) {
            return Ok(shared);
        }
        self.budget.charge(shared.cost())?;
        let label = Rc::make_mut(&mut shared);
        record.name.iter().for_each(|name| label.name.clone_from(name));
        class.iter().for_each(|class| label.class.clone_from(class));
        self.amend(label, &record.properties)?;
        Ok(shared)
    }

    fn template(&mut self, file: &Path, source: &str) -> Outcome<Object> {
        let path = self.resolve(file, source)?;
        if !self.cache.templates.contains_key(&path) {
            let object = self.within(&path, "template", |reader, document| {
                let Document::Template(template) = document else { return Err(document.is_not("template")) };
                let Some(record) = &template.object else { refuse!("it holds no object") };
                let catalogue = reader.catalogue(&template.tilesets, &path)?;
                let (object, missing) = reader.bare_object(record, &path, Some(&catalogue))?;
                missing.map_or(Ok(object), Err)
            })?;
            self.cache.templates.insert(path.clone(), object);
        }
        Ok(self.cache.templates[&path].clone())
    }
}

fn shape_kind(record: &schema::Object) -> Option<ShapeKind> {
    let drawn = |points: &Option<Vec<Point>>, outline: fn(Vec<Point>) -> Outline| {
        let points = points.clone().map(|points| if points.is_empty() { vec![[0.0; 2]] } else { points });
        points.map(|points| ShapeKind::Drawn(Rc::new(outline(points))))
    };
    let flagged = |flag: Option<bool>, shape_kind: ShapeKind| (flag == Some(true)).then_some(shape_kind);
    let figures = [
        drawn(&record.polygon, Outline::Closed),
        drawn(&record.polyline, Outline::Open),
        flagged(record.ellipse, ShapeKind::Ellipse),
        flagged(record.capsule, ShapeKind::Capsule),
        flagged(record.point, ShapeKind::Point),
        record.text.then_some(ShapeKind::Text),
    ];
    figures.into_iter().flatten().next()
}
