import copy

import pytest

import choque


@pytest.fixture
def cave(root):
    return root / "crates/choque-assets/tests/maps/cave.tmx"


def test_a_level_has_its_world_objects_and_report(cave):
    level = choque.load_level(cave)
    assert (level.size, level.origin, level.tile_size, level.spawn) == (
        (320, 160),
        (0, 0),
        (16, 16),
        (72, 120, 0, 0),
    )
    player, lift = level.objects[:2]
    assert (lift.id, lift.name, lift.class_, lift.layer, lift.rect) == (
        2,
        "Lift",
        "platform",
        "Things",
        (32, 64, 32, 6),
    )
    assert lift.properties == {"solid": True, "speed": 0.5} and player.body is None
    assert level.world.tag(lift.body) == "Lift" and level.world.raycast((72, 120), (72, 500)).tag == "Ground"
    assert level.report.findings[0].layer == "Ground" and "Ground" in str(level.report)
    assert copy.deepcopy(level).world.checksum() == level.world.checksum()


def test_options(root, cave):
    for solid in ("Trees", ["Trees"]):
        world = choque.load_level(str(cave), solid=solid).world
        assert {world.tag(body) for body in world.query((0, 0, 320, 160), kinds="solid")} >= {"Trees"}
        assert world.raycast((20, 136), (60, 136)).tag == "Trees"

    def stop(**options):
        world = choque.load_level(root / "crates/choque-orc/art/field.tmx", **options).world
        return world.move_by(world.add_actor((102, 200, 2, 2)), 0, 900).rect.y

    assert stop() == 222 <= stop(hitbox="tight") < stop(hitbox="pixel")
    assert (stop(solid="wall", bounds=True), stop(solid="wall")) == (318, 1100)


def test_errors(cave):
    with pytest.raises(FileNotFoundError, match=r"absent\.tmx"):
        choque.load_level("absent.tmx")
    with pytest.raises(ValueError, match="Ground"):
        choque.load_level(cave, solid="Lava")
    with pytest.raises(ValueError, match="hitbox must be one of 'tile'"):
        choque.load_level(cave, hitbox="exact")
    with pytest.raises(TypeError, match="path"):
        choque.load_level(None)
