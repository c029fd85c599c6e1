"""Share blocks of work among threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from joblib import effective_n_jobs

from knn_core.blocks import checkpoint

Job = TypeVar("Job")
Result = TypeVar("Result")


class Threads(ThreadPoolExecutor):
    """A pool that carries the caller's checkpoints, and starts no thread for work that one would do."""

    def __init__(self, n_jobs: int | None) -> None:
        self.n_threads = 1 if n_jobs == 1 else effective_n_jobs(n_jobs)
        super().__init__(self.n_threads)

    def run(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        """Returns the results of `work` on each job, in order."""

        def step(job: Job) -> Result:
            checkpoint()
            return work(job)

        if self.n_threads == 1 or len(jobs) <= 1:
            return [step(job) for job in jobs]
        context = copy_context()
        return list(self.map(lambda job: context.copy().run(step, job), jobs))
