"""Whether a job's searches and matrix products may spread over every core."""

from contextlib import AbstractContextManager
from functools import cache, lru_cache

from joblib import cpu_count, parallel_config
from threadpoolctl import ThreadpoolController


def using_cores(every: bool) -> AbstractContextManager[object]:
    _limit_matrix_products(every)
    return parallel_config("threading", n_jobs=-1 if every else 1)


@lru_cache(maxsize=1)
def _limit_matrix_products(every: bool) -> None:
    """Sets the threads for matrix products. That holds for the whole process, so only a change is made."""
    _libraries().limit(limits=cpu_count() if every else 1, user_api="blas")


_libraries = cache(ThreadpoolController)
