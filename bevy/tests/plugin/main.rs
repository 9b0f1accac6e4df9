//! The plugin in an app with no window, used as a game would use it.

mod bodies;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod levels;
mod moves;

use bevy::app::Plugins;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_choque::prelude::*;

/// Each `update` of it is one step of 1/64 s.
struct Game(App);

impl Game {
    fn new() -> Self {
        Self::with(())
    }

    /// The plugins go before Bevy's own, as they may in a hurry.
    fn with<M>(more: impl Plugins<M>) -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { file_path: "tests/assets".into(), ..default() };
        app.add_plugins((ChoquePlugin, more, DefaultPlugins.set(assets).disable::<LogPlugin>()));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).finish();
        app.update();
        Self(app)
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.0.update());
    }

    /// Files are read on another thread.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..5000 {
            self.0.update();
            if is_done(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().get(entity).unwrap()
    }

    fn assets(&self) -> &AssetServer {
        self.0.world().resource()
    }

    fn collisions(&self) -> &Collisions {
        self.0.world().resource()
    }

    /// Where Bevy would draw it.
    fn position(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().xy()
    }

    /// The box around its body, in Bevy's axes.
    fn rect(&self, entity: Entity) -> Rect {
        let it = self.collisions().world().rect(self.collisions().body(entity).unwrap()).unwrap();
        Rect::new(it.x as f32, -it.y as f32, it.right() as f32, -it.bottom() as f32)
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.0.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    /// A floor whose top is at y = 0.
    fn floor(&mut self) -> Entity {
        self.spawn((block(0.0, -10.0, 400.0, 20.0), Solid::default()))
    }

    fn hero(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((block(x, y, 16.0, 16.0), Walker::default()))
    }
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn block(x: f32, y: f32, width: f32, height: f32) -> impl Bundle {
    (at(x, y), Sprite::sized(vec2(width, height)))
}

/// A velocity in pixels a step.
fn pace(x: f32, y: f32) -> Velocity {
    Velocity(vec2(x, y) * 64.0)
}
