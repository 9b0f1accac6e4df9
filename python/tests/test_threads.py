import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import choque

# Enough for `pairs` to share among threads.
BOXES = np.random.default_rng(0).uniform(1, (4000, 4000, 20, 20), (70_000, 4))

forks = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def crowd(count):
    world = choque.World()
    return world, [world.add_actor(box, tag=[]) for box in BOXES[:count]]


def in_a_fork(check):
    if not hasattr(os, "fork"):
        pytest.skip("this system has no fork")
    child = multiprocessing.get_context("fork").Process(target=check, daemon=True)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_threads_share_a_world_and_lose_no_move():
    world, actors = crowd(600)
    start, step = world.rect(actors[0]).x, np.tile((1, 0), (600, 1))

    def work(response):
        for _ in range(10):
            world.move_actors(actors, step, response)
            world.remove(world.add_sensor((0, 0, 99, 99), tag=[]))
            assert world.tag(actors[0]) == [] and world.pairs()
            gc.collect(0)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, ["slide", "slide", lambda other: "cross", lambda other: "ignore"]))
    assert world.rect(actors[0]).x == start + 40


@pytest.mark.parametrize("call", ["pairs", "move_actors"])
def test_bulk_calls_release_the_gil(call):
    world, actors = crowd(5000)
    deltas, started, ran = np.ones((5000, 2)), threading.Event(), []
    run = {"pairs": lambda: choque.pairs(BOXES), "move_actors": lambda: world.move_actors(actors, deltas)}[
        call
    ]
    run()
    other = threading.Thread(target=lambda: (started.wait(), ran.append(True)))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only a call that gives up the GIL lets the other thread run
    try:
        other.start()
        started.set()
        assert any(run() is not None and ran for _ in range(200))
    finally:
        sys.setswitchinterval(usual)
        other.join()


@pytest.mark.parametrize("call", ["move_by", "rect", "move_actors"])
def test_a_call_gets_its_turn_while_another_thread_loops(call):
    world, actors = crowd(2000)
    deltas, done, rounds = np.zeros((2000, 2)), threading.Event(), []
    args = {"move_by": (actors[0], 0, 0), "rect": (actors[0],), "move_actors": (actors, deltas)}[call]

    def loop():
        while not done.is_set() and len(rounds) < 500:
            rounds.append(world.move_actors(actors, deltas))

    other, usual = threading.Thread(target=loop), sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that this thread runs only while the other has the world
    try:
        other.start()
        for _ in range(5):
            before = len(rounds)
            getattr(world, call)(*args)
            assert len(rounds) - before <= 1
            time.sleep(0.001)
        assert other.is_alive()
    finally:
        done.set()
        sys.setswitchinterval(usual)
        other.join()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="this system has no timer signal")
def test_a_signal_handler_uses_a_world_that_its_thread_waits_for():
    world, asked, handling = choque.World(), threading.Event(), threading.Event()
    actor, _ = world.add_actor((0, 0, 4, 4)), world.add_solid((9, 0, 4, 4))

    def respond(other):
        asked.set()
        handling.wait()
        return "stop"

    def handle(*_):
        handling.set()
        world.move_by(actor, 0, 10)

    usual = signal.signal(signal.SIGALRM, handle)
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(world.move_by, actor, 20, 0, respond)
            asked.wait()
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            assert world.move_by(actor, 20, 0).rect == (25, 10, 4, 4)
    finally:
        signal.signal(signal.SIGALRM, usual)


@forks
def test_a_fork_finds_pairs_after_the_threads_have_started():
    world, _ = crowd(20_000)
    expected = choque.pairs(BOXES).tolist(), world.pairs()

    def check():
        assert (choque.pairs(BOXES).tolist(), world.pairs()) == expected

    in_a_fork(check)


@forks
def test_a_fork_during_a_move_gets_an_error_and_no_hang():
    world, asked, forked = choque.World(), threading.Event(), threading.Event()
    actor, _ = world.add_actor((0, 0, 4, 4)), world.add_solid((9, 0, 4, 4))

    def respond(other):
        asked.set()
        forked.wait()
        return "stop"

    def check():
        with pytest.raises(RuntimeError, match="forked"):
            world.remove(actor)

    with ThreadPoolExecutor(1) as pool:
        move = pool.submit(world.move_by, actor, 20, 0, respond)
        asked.wait()
        try:
            in_a_fork(check)
        finally:
            forked.set()
    assert move.result().rect.x == 5
