"""Whether a call costs what its work needs. The peer is the easy setting, run as often as is allowed."""

import threading
import time
import timeit
from collections.abc import Iterator

import numpy as np

import choque
from races import Race


def crowd(count: int) -> tuple[choque.World, list[choque.Body]]:
    world = choque.World()
    world.add_solid(choque.Tiles(np.zeros((400, 400), int), 16), tag="ground")
    return world, [world.add_actor((at % 100 * 20, at // 100 * 20, 12, 12), tag=at) for at in range(count)]


def list_race() -> Race:
    world, actors = crowd(50)
    ways = [[(sign * 1.5, sign * 0.5) for _ in actors] for sign in (1, -1)]
    names = {"world": world, "actors": actors, "arrays": [np.array(way) for way in ways], "lists": ways}
    lists, arrays = (
        timeit.Timer(f"for deltas in {form}: world.move_actors(actors, deltas)", globals=names)
        for form in ("lists * 5", "arrays * 7")
    )
    return Race(
        "growth", "cliff: move_actors of 50 actors, from Python lists", lists, arrays, "1.4 times an array", 1
    )


def copy_race() -> Race:
    def copying(is_tagged: bool, times: int) -> timeit.Timer:
        world = choque.World()
        for at in range(100_000):
            world.add_solid((at % 300 * 20, at // 300 * 20, 12, 12), tag=[at] if is_tagged else None)
        return timeit.Timer("copy();" * times, globals={"copy": world.copy})

    scene = "cliff: copy of 100k tagged bodies, in Python"
    return Race("growth", scene, copying(True, 1), copying(False, 3), "3 times no tags", 1)


class Wait(timeit.Timer):
    """Times single moves while another thread moves a crowd in the same world, again and again."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.world, self.actors = crowd(count)
        self.ways = [np.full((count, 2), step) for step in (1.0, -1.0)]

    def there_and_back(self) -> None:
        for deltas in self.ways:
            self.world.move_actors(self.actors, deltas)

    def timeit(self, number: int = 1) -> float:
        done = threading.Event()

        def loop() -> None:
            while not done.is_set():
                self.there_and_back()

        other, waited = threading.Thread(target=loop), 0.0
        other.start()
        for _ in range(number):
            time.sleep(0.001)  # so that the other thread is in the middle of a call
            start = time.perf_counter()
            self.world.move_by(self.actors[0], 0, 0)
            waited += time.perf_counter() - start
        done.set()
        other.join()
        return waited


def cliff_races() -> Iterator[Race]:
    yield list_race()
    yield copy_race()
    wait = Wait(20_000)
    scene = "cliff: a thread's move_by in Python, while another loops on move_actors"
    yield Race("growth", scene, wait, timeit.Timer(wait.there_and_back), "twice that call", 1)
