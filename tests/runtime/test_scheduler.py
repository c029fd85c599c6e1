"""The scheduler's rules. Time here is a number that the test sets."""

import queue
import subprocess
import sys
import threading

import pytest
from joblib import cpu_count, effective_n_jobs

from knn_explorer.runtime import Cache, Client, Job, Scheduler, SharedValue, checkpoint, portion, steps
from knn_explorer.runtime.scheduler import Entry, whose_turn

NEVER = 60  # seconds after which a test that waits for a thread has failed


def turn(*jobs, seats=1):
    """Each job is its name, which starts with its visitor's letter, and the seconds that it has had."""
    entries = []
    for name, seconds in jobs:
        job = Job(name, lambda: None, is_ahead="ahead" in name, is_urgent="urgent" in name)
        job.seconds = seconds
        entries.append(Entry(job, {Client(Scheduler(), name[0])}, 0 if "running" in name else None))
    return [entry.job.key for entry in whose_turn(entries, seats)]


def test_a_quick_job_never_waits_for_a_slow_one():
    assert turn(("a slow", 9), ("b slow", 3), ("c new", 0)) == ["c new", "b slow"]


def test_quick_jobs_go_one_at_a_time_and_are_not_interrupted():
    assert turn(("a new", 0), ("b running", 0.04), ("c new", 0)) == ["b running"]


def test_slow_jobs_pause_while_quick_ones_queue_up():
    assert turn(("a slow", 9), ("b new", 0), ("c new", 0), ("d new", 0)) == ["b new"]


def test_many_jobs_earn_a_visitor_no_more_time():
    assert turn(("a one", 1), ("a two", 1), ("a three", 1), ("b only", 1.2)) == ["b only"]
    assert turn(("a slow", 5), ("a new", 0), ("b new", 0)) == ["b new", "a slow"]


def test_slow_jobs_fill_their_seats_and_no_more():
    assert turn(("a", 9), ("b", 1), ("c", 3), seats=2) == ["b", "c"]


def test_work_ahead_runs_only_when_nothing_is_needed():
    assert turn(("a ahead", 0), ("b slow", 60)) == ["b slow"]
    assert turn(("a ahead", 0), ("b ahead", 0)) == ["a ahead"]


class Work:
    """Reaches a checkpoint each time it is told to, and ends when told that."""

    def __init__(self):
        self.orders, self.starts, self.has_started = queue.Queue(), 0, threading.Event()

    def __call__(self):
        self.starts += 1
        self.has_started.set()
        while self.orders.get(timeout=NEVER) == "checkpoint":
            checkpoint()
        return "result"


@pytest.fixture
def clock():
    return SharedValue(1.0)


@pytest.fixture
def clients(clock):
    scheduler = Scheduler(clock=lambda: clock.value)
    return [Client(scheduler, name) for name in "abc"]


def test_visitors_share_a_job_and_it_goes_on_while_one_still_wants_it(clients):
    work = Work()
    jobs = [client.want("map", "same", work) for client in clients]
    clients[0].release()
    for order in ("checkpoint", "end"):
        work.orders.put(order)
    assert [job.result(NEVER) for job in jobs[1:]] == ["result"] * 2 and work.starts == 1


@pytest.mark.parametrize("move_on", [Client.release, lambda client: client.want("map", "other", int)])
def test_unwanted_work_stops_at_its_next_checkpoint(clients, move_on):
    work = Work()
    job = clients[0].want("map", "key", work)
    move_on(clients[0])
    work.orders.put("checkpoint")
    assert job.result(NEVER) is None and job.is_done and job.is_cancelled


def test_unwanted_work_that_was_waiting_never_starts(clients):
    first, second = Work(), Work()
    jobs = [clients[0].want("map", 1, first), clients[1].want("map", 2, second)]
    clients[1].release()
    first.orders.put("end")
    assert jobs[0].result(NEVER) and jobs[1].is_done and not second.starts


def test_a_job_without_checkpoints_holds_nobody_up_once_it_proves_slow(clients, clock):
    stuck = Work()
    clients[0].want("map", 1, stuck)
    waiting = clients[1].want("map", 2, lambda: "quick")
    clock.value += 1
    assert waiting.result(NEVER) == "quick"
    stuck.orders.put("end")


def test_a_job_gets_every_core_only_while_its_visitor_is_alone(clients, clock):
    def cores(client, key):
        return client.want("map", key, lambda: effective_n_jobs(None)).result(NEVER)

    assert [cores(clients[0], 1), cores(clients[1], 2)] == [cpu_count(), 1]
    clock.value += 60
    assert cores(clients[1], 3) == cpu_count()


def test_a_fault_reaches_whoever_asks_and_frees_the_lane(clients):
    with pytest.raises(ZeroDivisionError):
        clients[0].want("map", 1, lambda: 1 / 0).result(NEVER)
    assert clients[1].want("map", 2, lambda: "next").result(NEVER) == "next"


def test_progress_adds_up_through_nested_portions():
    client, seen = Client(Scheduler(inline=True), "a"), []

    def work():
        with portion(0.5):
            seen.extend(client.jobs["map"].progress for _ in steps("ab"))
        seen.append(client.jobs["map"].progress)

    assert client.want("map", 1, work).is_done and seen == [0, 0.25, 0.5]


def test_a_cancelled_job_leaves_nothing_in_the_cache(clients):
    cache, work = Cache(megabytes=1), Work()
    job = clients[0].want("map", 1, lambda: cache.get("map", work, "a"))
    assert work.has_started.wait(NEVER)
    clients[0].release()
    work.orders.put("end")
    job.result(NEVER)
    assert job.is_done and cache.peek("map", "a") is None


def test_the_cache_keeps_to_its_bytes_and_its_owners():
    cache = Cache(megabytes=1)
    for key in range(6):
        cache.get(key, lambda: bytes(250_000), owner="ab"[key % 2])
    cache.forget("a")
    assert [key for key in range(6) if cache.peek(key, "ab"[key % 2])] == [3, 5]
    assert cache.peek(5) is None


def test_a_change_that_was_overtaken_is_made_again():
    shared = SharedValue(("start",))

    def slow_change(value):
        if len(value) == 1:
            shared.update(lambda other: (*other, "quick"))
        return (*value, "slow")

    shared.update(slow_change)
    assert shared.value == ("start", "quick", "slow")


def test_the_scheduler_counts_only_the_cores_that_it_may_use(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # joblib treats it as it does a container's quota
    code = "import os; os.cpu_count = lambda: 64\n"
    code += "from knn_explorer.runtime import SCHEDULER; print(SCHEDULER.slow_seats)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1"


def test_a_change_starts_at_once_until_it_proves_slow():
    queued = [("a slow", 9), ("b running", 0.01), ("c new", 0), ("d new", 0)]
    assert turn(*queued, ("e urgent", 0)) == ["e urgent", "b running"]
    assert turn(*queued, ("e urgent", 1)) == ["b running"]
