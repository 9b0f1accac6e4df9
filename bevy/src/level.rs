//! A level's bodies, objects and art, as entities.

use std::collections::BTreeSet;

use bevy::asset::{AssetPath, LoadState};
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use choque::{Body, Kind};
use choque_assets::{LevelOptions, Object, WorldMap};

use crate::collider::Collider;
use crate::collisions::Collisions;
use crate::components::{Bounds, Layers, Sensor, Solid};
use crate::loader::{LevelAsset, LevelSettings};
use crate::space::{to_bevy, to_choque};

/// Spawns a level below its entity: each layer that collides, and each [`LevelObject`], with its `Name`.
///
/// It is centred on the `Transform`, unless an `Anchor` says otherwise. Nothing moves until it has loaded.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Visibility, Anchor)]
pub struct Level(pub Handle<LevelAsset>);

impl Level {
    /// Loads a level with options. As with any asset, a file that is loaded already keeps those that it had.
    pub fn load<'a>(assets: &AssetServer, path: impl Into<AssetPath<'a>>, options: LevelOptions) -> Self {
        let set = move |settings: &mut LevelSettings| settings.options = options.clone();
        Self(assets.load_builder().with_settings(set).load(path))
    }
}

/// One of Tiled's objects or LDtk's entities, with its properties. Its `Transform` is at its centre, and its `rect`
/// and `points` are in the file's own pixels.
///
/// It comes as a [`Solid`] or a [`Sensor`] if it has an area. An [`Actor`](crate::Actor) takes the place of either, and a
/// solid that of a sensor.
#[derive(Component, Clone, Debug, Deref)]
pub struct LevelObject(pub Object);

/// What a [`Level`] has spawned, all below one child.
#[derive(Component)]
pub(crate) struct Spawned {
    from: (AssetId<LevelAsset>, Anchor),
    root: Entity,
}

type Levels<'w, 's> = Query<'w, 's, (Entity, &'static Level, &'static Anchor, Option<&'static Spawned>)>;

/// Holds the step while a level is not there, so that nobody falls through where it will be.
pub(crate) fn wait(mut collisions: ResMut<Collisions>, levels: Levels, server: Option<Res<AssetServer>>) {
    collisions.is_waiting = false;
    for (entity, Level(handle), _, spawned) in &levels {
        if spawned.is_some_and(|spawned| spawned.from.0 == handle.id()) {
            continue;
        }
        collisions.is_waiting = true;
        let cause = match server.as_ref().map(|server| server.load_state(handle)) {
            Some(LoadState::Loading | LoadState::Loaded) => continue,
            Some(LoadState::Failed(error)) => error.to_string(),
            _ => "its handle is of no level".into(),
        };
        collisions.note(
            entity,
            Err(format!("nothing moves until this Level is despawned or mended: {cause}").into()),
        );
    }
}

pub(crate) fn spawn(
    levels: Levels,
    assets: Res<Assets<LevelAsset>>,
    mut changes: MessageReader<AssetEvent<LevelAsset>>,
    mut commands: Commands,
) {
    let changes = Vec::from_iter(changes.read());
    for (entity, Level(handle), &anchor, spawned) in &levels {
        let (from, Some(level)) = ((handle.id(), anchor), assets.get(handle)) else { continue };
        if let Some(spawned) = spawned {
            if spawned.from == from && !changes.iter().any(|change| change.is_modified(handle)) {
                continue;
            }
            commands.entity(spawned.root).try_despawn();
        }
        let rect = level.map.rect;
        let pivot = DVec2::from(rect.center()) + to_choque(anchor.as_vec()) * DVec2::new(rect.w, rect.h);
        let root = commands.spawn((at(-pivot, 0.0), ChildOf(entity))).id();
        commands.entity(entity).try_insert(Spawned { from, root });
        fill(&mut commands, root, level);
    }
}

pub(crate) fn clear(removed: On<Remove, Level>, spawned: Query<&Spawned>, mut commands: Commands) {
    if let Ok(spawned) = spawned.get(removed.entity) {
        commands.entity(spawned.root).try_despawn();
        commands.entity(removed.entity).try_remove::<Spawned>();
    }
}

fn fill(commands: &mut Commands, root: Entity, LevelAsset { map, art }: &LevelAsset) {
    if let Some(it) = map.world.bounds() {
        let rect = Rect::from_corners(to_bevy((it.x, it.y)), to_bevy((it.right(), it.bottom())));
        commands.entity(root).insert(Bounds(rect));
    }
    for (image, rect) in art {
        commands.spawn((Sprite::from_image(image.clone()), at(rect.center(), -1.0), ChildOf(root)));
    }
    let objects = || map.iter().flat_map(|level| &level.objects);
    let of_objects = BTreeSet::from_iter(objects().filter_map(|object| object.body));
    for body in map.world.bodies().filter(|body| !of_objects.contains(body)) {
        let name = map.world.tag(body).ok().and_then(|tag| map.name(tag)).unwrap_or_default();
        let mut layer = commands.spawn((Name::new(name.to_owned()), at(DVec2::ZERO, 0.0), ChildOf(root)));
        _ = add_body(&mut layer, map, body, DVec2::ZERO);
    }
    for object in objects() {
        let name =
            [&object.name, &object.class].into_iter().find(|it| !it.is_empty()).unwrap_or(&object.layer);
        let center = DVec2::from(object.rect.center());
        let mut entity = commands.spawn((Name::new(name.clone()), at(center, 0.0), ChildOf(root)));
        _ = object.body.map(|body| add_body(&mut entity, map, body, center));
        // This goes last, so that a game's observer of it finds the rest, and has the last word.
        entity.insert(LevelObject(object.clone()));
    }
}

/// It fails only for a body that a game has taken out of the asset.
fn add_body(entity: &mut EntityCommands, map: &WorldMap, body: Body, origin: DVec2) -> choque::Result<()> {
    let world = &map.world;
    entity.insert((Collider::from_shape(world.shape(body)?.at(-origin)), Layers::on(world.layers(body)?)));
    match world.kind(body)? {
        Kind::Solid => entity.insert(Solid { one_way: world.one_way(body)?, ..default() }),
        _ => entity.insert(Sensor),
    };
    Ok(())
}

fn at(point: impl Into<DVec2>, z: f32) -> impl Bundle {
    (Transform::from_translation(to_bevy(point).extend(z)), Visibility::default())
}
