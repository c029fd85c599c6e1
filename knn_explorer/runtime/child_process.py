"""Runs a slow library call that has no checkpoint in a process, which can be ended at any moment."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from knn_explorer.runtime.job import checkpoint

Result = TypeVar("Result")
CHILD = (
    "import pickle, sys; call, arguments = pickle.load(sys.stdin.buffer);"
    "pickle.dump(call(*arguments), sys.stdout.buffer)"
)


def in_child_process(call: Callable[..., Result], *arguments: Any) -> Result:
    command = [sys.executable, "-P", "-W", "ignore", "-c", CHILD]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child,
        ThreadPoolExecutor(1) as pipe,
    ):
        exchange = pipe.submit(child.communicate, pickle.dumps((call, arguments)))
        try:
            while not wait([exchange], 0.05).done:
                checkpoint()
        finally:
            child.kill()
        return pickle.loads(exchange.result()[0])
