"""One cache and one scheduler. This is the only package with threads or locks."""

from knn_explorer.runtime.cache import CACHE, Cache
from knn_explorer.runtime.child_process import in_child_process
from knn_explorer.runtime.job import Job, checkpoint, portion, steps
from knn_explorer.runtime.scheduler import SCHEDULER, Client, Scheduler
from knn_explorer.runtime.values import SharedValue, Signal, lazy

__all__ = [
    "CACHE",
    "SCHEDULER",
    "Cache",
    "Client",
    "Job",
    "Scheduler",
    "SharedValue",
    "Signal",
    "checkpoint",
    "in_child_process",
    "lazy",
    "portion",
    "steps",
]
