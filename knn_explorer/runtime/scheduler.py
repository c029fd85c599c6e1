"""Decides which jobs run. Cost is never guessed: a job is quick until it has shown that it is not.

Quick jobs have a lane of their own and go one at a time, which finishes them sooner than passing the
interpreter back and forth. Slow jobs share the other cores. In both lanes, whoever has had the least
time goes first, and work ahead of need gets only what nobody else wants. A visitor's change is urgent: it
starts at once, and joins the slow jobs if it proves to be one. Each job runs in a thread of its own, so
that it can be paused at a checkpoint.
"""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from joblib import cpu_count

from knn_explorer.runtime.cores import using_cores
from knn_explorer.runtime.job import Job

QUICK_SECONDS = 0.05
# Past this, slow jobs pause: they compete for the interpreter, and the queue would only grow.
LONGEST_QUICK_QUEUE = 2
# A job may use every core unless another visitor has asked for one this recently.
COMPANY_SECONDS = 10


class Client:
    """The jobs of one part of a visitor's page. It has one for each purpose, so it cannot fill a lane."""

    def __init__(
        self, scheduler: "Scheduler", visitor: str, notify: Callable[[], None] = lambda: None
    ) -> None:
        self.scheduler, self.visitor = scheduler, visitor
        self.notify = notify  # called, from any thread, when one of their jobs is done
        self.jobs: dict[Hashable, Job] = {}

    def want(self, purpose: Hashable, key: Hashable, work: Callable[[], Any], is_ahead: bool = False) -> Job:
        """Returns the job for `key`, which replaces the purpose's last. Visitors with one key share it."""
        job = self.jobs.get(purpose)
        if job is not None and job.key == key:
            return job
        return self.scheduler.assign(self, purpose, Job(key, work, is_ahead))

    def start(self, work: Callable[[], Any]) -> Job:
        """Starts an urgent job, which is shared with nobody."""
        return self.scheduler.assign(self, "urgent", Job(object(), work, is_urgent=True))

    def run(self, work: Callable[[], Any]) -> Any:
        """Runs an urgent job and returns its result."""
        return self.start(work).result(patience=None)

    def release(self, purposes: Iterable[Hashable] | None = None) -> None:
        """Gives up the jobs for these purposes, or all of them."""
        self.scheduler.withdraw(self, list(self.jobs) if purposes is None else list(purposes))

    def keep_only(self, purposes: set[Hashable]) -> None:
        self.release(self.jobs.keys() - purposes)


@dataclass(eq=False)
class Entry:
    """A job that is not finished, and where it stands."""

    job: Job
    clients: set[Client] = field(default_factory=set)
    running_since: float | None = None
    has_started: bool = False
    may_run: threading.Event = field(default_factory=threading.Event)

    @property
    def is_quick(self) -> bool:
        return not self.job.is_ahead and self.job.seconds < QUICK_SECONDS


def whose_turn(entries: list[Entry], slow_seats: int) -> list[Entry]:
    """Returns the entries that should be running, given all of them in order of arrival."""
    needed = [entry for entry in entries if not entry.job.is_ahead]
    had: dict[str, float] = {}
    for entry in needed:
        for visitor in {client.visitor for client in entry.clients}:
            had[visitor] = had.get(visitor, 0) + entry.job.seconds

    def rank(entry: Entry) -> tuple[int, int]:
        by_visitor = min(had[client.visitor] for client in entry.clients)
        return _level(by_visitor), _level(entry.job.seconds)

    if not needed:
        # A paused job holds memory, so these take long turns.
        return sorted(entries, key=lambda entry: int(entry.job.seconds))[:1]
    urgent = [entry for entry in needed if entry.is_quick and entry.job.is_urgent]
    quick = [entry for entry in needed if entry.is_quick and not entry.job.is_urgent]
    quick.sort(key=lambda entry: (entry.running_since is None, rank(entry)))
    if len(quick) > LONGEST_QUICK_QUEUE:
        return urgent + quick[:1]
    slow = sorted((entry for entry in needed if not entry.is_quick), key=rank)
    return urgent + quick[:1] + slow[:slow_seats]


def _level(seconds: float) -> int:
    """Rounds a time to a factor of two, or two jobs would take over from each other at every checkpoint."""
    return int(math.log2(1 + seconds / QUICK_SECONDS))


class Scheduler:
    def __init__(
        self, slow_seats: int = 1, inline: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """Makes a scheduler. With `inline` it runs each job at once, in the thread that wants it."""
        self.slow_seats, self.inline, self._clock = slow_seats, inline, clock
        self._entries: dict[Hashable, Entry] = {}
        self._lock = threading.Lock()
        self._is_watching = False
        self._last_visitor, self._company_until = "", 0.0

    @property
    def unfinished(self) -> int:
        return len(self._entries)

    def assign(self, client: Client, purpose: Hashable, job: Job) -> Job:
        if self.inline:
            client.jobs[purpose] = job
            job.run(lambda: None)
            return job
        with self._lock:
            self._withdraw(client, purpose)
            if client.visitor:  # someone who is only arriving has no id yet
                if self._last_visitor not in ("", client.visitor):
                    self._company_until = self._clock() + COMPANY_SECONDS
                self._last_visitor = client.visitor
            entry = self._entries.setdefault(job.key, Entry(job))
            entry.clients.add(client)
            entry.job.is_ahead &= job.is_ahead
            client.jobs[purpose] = entry.job
            self._seat()
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, name="knn-scheduler", daemon=True).start()
        return entry.job

    def withdraw(self, client: Client, purposes: list[Hashable]) -> None:
        with self._lock:
            before = len(self._entries)
            for purpose in purposes:
                self._withdraw(client, purpose)
            if len(self._entries) != before:
                self._seat()

    def _withdraw(self, client: Client, purpose: Hashable) -> None:
        job = client.jobs.pop(purpose, None)
        entry = self._entries.get(job.key) if job else None
        if entry is None or entry.job is not job or job in client.jobs.values():
            return
        entry.clients.discard(client)
        if not entry.clients:
            del self._entries[job.key]
            job.is_cancelled = True
            entry.may_run.set()  # a paused job has to wake to end
            if not entry.has_started:
                job.finish()

    def _seat(self) -> None:
        """Tells those whose turn is over to pause, and starts the next as seats come free."""
        now, entries = self._clock(), list(self._entries.values())
        running = [entry for entry in entries if entry.running_since is not None]
        for entry in running:
            entry.job.seconds += now - (entry.running_since or now)
            entry.running_since = now
        chosen = whose_turn(entries, self.slow_seats)
        for entry in running:
            if entry not in chosen:
                entry.may_run.clear()
        # A job that is told to pause keeps its seat until it has, but work ahead holds nobody up.
        seated = sum(not entry.is_quick and not entry.job.is_ahead for entry in running)
        for entry in chosen:
            if entry.running_since is None and not entry.is_quick and seated >= self.slow_seats:
                continue
            entry.may_run.set()
            if entry.running_since is None:
                entry.running_since = now
                seated += not entry.is_quick
            if not entry.has_started:
                entry.has_started = True
                threading.Thread(target=self._run, args=[entry], name="knn-job", daemon=True).start()

    def _run(self, entry: Entry) -> None:
        with using_cores(every=self._clock() >= self._company_until):
            entry.job.run(lambda: self._take_turns(entry))
        with self._lock:
            if self._entries.get(entry.job.key) is entry:
                del self._entries[entry.job.key]
            self._seat()
        for client in list(entry.clients):
            client.notify()

    def _take_turns(self, entry: Entry) -> None:
        while not entry.may_run.is_set():
            with self._lock:
                if not entry.may_run.is_set():
                    entry.running_since = None
                    self._seat()
            entry.may_run.wait()

    def _watch(self) -> None:
        """Looks at the seats regularly, so that a job without checkpoints still leaves the quick lane."""
        while True:
            time.sleep(QUICK_SECONDS / 2)
            with self._lock:
                self._seat()
                if not self._entries:
                    self._is_watching = False
                    return


# joblib's count heeds a container's quota and the process's affinity, where the standard library's does not.
SCHEDULER = Scheduler(slow_seats=max(1, cpu_count() - 1))
