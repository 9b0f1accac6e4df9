import copy
import json
import pickle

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


def test_sensors_one_way_and_exclude(cave):
    level = choque.load_level(cave, sensors={"tree": 4}, one_way="Exit", exclude=["Lift", "crate?"])
    (trees,) = level.layers["Trees"].sensors
    assert level.world.query_point(40, 136, layers=4, kinds="sensor") == [trees]
    ((col, row, id),) = level.world.cells(trees, (32, 128, 16, 16))
    assert level.layers["Trees"].ids[row, col] == id and level.tile(id | 1 << 31).class_ == "tree"
    _, lift, _, door = level.objects
    assert lift.body is None and level.world.one_way(door.body) == "top"
    assert [finding.layer for finding in level.report.findings if finding.sensor] == ["Trees"]
    assert choque.load_level(cave, solid=False).world.query((0, 0, 320, 160), kinds="solid") == []


def test_an_ldtk_level_and_its_pickle(cave):
    loaded = choque.load_level(cave.with_name("keep.ldtk"), one_way="plank")
    for level in loaded, pickle.loads(pickle.dumps(loaded)):
        terrain, crate = level.layers["Terrain"], level.objects[1]
        assert (level.levels, level.position, level.report.left_out) == (
            ["Hall", "Cellar"],
            (0, 0),
            ["Player", "Crate", "Leafy"],
        )
        assert (terrain.ids.shape, terrain.ids[3, 6], level.layers["Entities"].ids) == ((8, 20), 3, None)
        assert (level.tile(3, "Terrain").class_, level.tile(4, "Trees").properties) == (
            "ladder",
            {"Leafy": True, "data": "fir"},
        )
        assert (crate.iid, crate.properties["note"], crate.properties["target"]) == (
            "crate-1",
            None,
            {"cx": 3, "cy": 4},
        )
        assert level.world.raycast((40, 100), (40, 500)).body == terrain.body
    assert choque.load_level(cave.with_name("keep.ldtk"), level="Cellar").position == (320, 0)


def test_a_tile_of_an_unknown_layer_lists_the_layers(cave):
    with pytest.raises(KeyError, match="no layer 'Rocks'; it has 'Ground', 'Things', 'Trees'"):
        choque.load_level(cave).tile(1, "Rocks")


def test_paths_projects_and_logged_doubts(tmp_path, caplog):
    rock = {"name": "Rock", "type": "class", "members": [{"name": "solid", "type": "bool", "value": True}]}
    (tmp_path / "classes").write_text(json.dumps({"propertyTypes": [rock]}))
    (tmp_path / "map.tmx").write_text(
        """<map width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup><object type="Rock" x="5" rotation="90">
        <polyline points="0,0 4,0"/></object></objectgroup>
        <objectgroup name="Border"><object width="8" height="1"/></objectgroup></map>"""
    )
    level = choque.load_level(tmp_path / "map.tmx", project=tmp_path / "classes")
    rock = level.objects[0]
    assert (rock.points, rock.rotation, rock.tile, rock.properties) == (
        [(5, 0), (5, 4)],
        90,
        None,
        {"solid": True},
    )
    (record,) = caplog.records
    assert (record.name, record.levelname) == (
        "choque",
        "WARNING",
    ) and 'solid=["solid", "Border"]' in record.message


@pytest.mark.parametrize(
    "options", [{"solid": True}, {"one_way": [1]}, {"sensors": {"tree": "4"}}, {"level": 1}, {"project": 1}]
)
def test_options_of_the_wrong_type(cave, options):
    with pytest.raises(TypeError, match=next(iter(options))):
        choque.load_level(cave, **options)


def test_a_level_finds_its_start_and_its_cells(cave):
    level = choque.load_level(cave)
    assert (level.name, level.rect, level.depth, level.neighbors) == ("cave", (0, 0, 320, 160), 0, [])
    assert level.start((12, 12)) == level.start(12) == (66, 114, 12, 12) and level.start(400) is None
    level.world.add_solid((60, 100, 30, 30))
    assert not level.world.query(level.start(12), kinds="solid")
    court = pickle.loads(pickle.dumps(choque.load_level(cave.with_name("court.tmx"))))
    assert (court.cell_at((128, 24)), court.cell_center(1, 0)) == ((1, 1), (144, 16))
    for wrong in (lambda: level.start(-1), lambda: level.cell_at((float("nan"), 0))):
        with pytest.raises(ValueError, match="must be finite"):
            wrong()


def test_a_world_and_its_pickle(cave):
    loaded = choque.load_world(cave.with_name("caves.world"), sensors={"tree": 4})
    for land in loaded, pickle.loads(pickle.dumps(loaded)):
        there = land.at((330, 8))
        assert there is land.levels["cave.json"] and there.world is land.world and land.at((640, 8)) is None
        assert (there.rect, there.objects[1].rect, there.neighbors) == (
            (320, 0, 320, 160),
            (352, 64, 32, 6),
            ["cave.tmx"],
        )
        assert (land.rect, land.spawn, land.start(12)) == (
            (0, 0, 640, 160),
            (72, 120, 0, 0),
            (66, 114, 12, 12),
        )
        assert (
            there.start(12).x == 386 and there.cell_at((330, 8)) == (0, 0) and there.tile(4).class_ == "tree"
        )
        assert land.world.raycast((392, 120), (392, 500)).body == there.layers["Ground"].body
        assert land.report.findings[0].tiles == 2 * there.report.findings[0].tiles


def test_a_world_takes_a_depth_levels_and_read(cave, caplog):
    keep = cave.with_name("keep.ldtk")
    assert list(choque.load_world(keep).levels) == ["Hall", "Cellar"] and len(caplog.records) == 1
    land = choque.load_world(
        "keep.ldtk", levels="Cellar", read=lambda path: (cave.parent / path).read_bytes()
    )
    assert (list(land.levels), land.rect, land.spawn) == (["Cellar"], (320, 0, 64, 32), None)
    with pytest.raises(ValueError, match="no level is at depth 1"):
        choque.load_world(keep, 1)
    for options in ({"depth": "deep"}, {"levels": [1]}):
        with pytest.raises(TypeError, match=next(iter(options))):
            choque.load_world(keep, **options)
