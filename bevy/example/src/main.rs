//! The game in a window. Holding B shows the shapes.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_choque::prelude::*;
use meadow::{Won, game};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), ChoqueGizmosPlugin, game))
        .insert_resource(ClearColor(Color::srgb_u8(168, 220, 244)))
        .add_systems(Startup, look)
        .add_systems(Update, (show_shapes, cheer.run_if(resource_added::<Won>)))
        .run()
}

fn look(mut window: Single<&mut Window>, mut commands: Commands) {
    window.resolution.set(960.0, 448.0);
    let scaling_mode = ScalingMode::AutoMin { min_width: 480.0, min_height: 224.0 };
    let view = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    // Multisampling would show an edge of the next sprite in the sheet.
    commands.spawn((Camera2d, Projection::Orthographic(view), Msaa::Off));
}

fn show_shapes(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<ChoqueGizmos>().0.enabled = keys.pressed(KeyCode::KeyB);
}

fn cheer(mut window: Single<&mut Window>, mut sky: ResMut<ClearColor>) {
    window.title = "You win!".into();
    sky.0 = Color::srgb_u8(255, 214, 140);
}
