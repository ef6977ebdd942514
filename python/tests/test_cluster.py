"""A search on a real scheduler and two worker processes, of which one is killed."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from distributed import Client, WorkerPlugin

import lifescope


def start(*words):
    """Starts a Dask process that listens only on loopback."""
    command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
    return subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"])


def test_a_killed_worker_changes_nothing(tmp_path):
    """The findings are exactly those of one process."""

    def die_after_a_task(dask_worker):
        """Makes a worker kill itself as soon as it has finished a task, with the result lost."""

        class Killer(WorkerPlugin):
            """Watches the worker's tasks."""

            def transition(self, key, start, finish, **details):
                """Kills the process when a task is done."""
                if finish == "memory":
                    os.kill(os.getpid(), signal.SIGKILL)

        dask_worker.plugins["killer"] = Killer()

    meeting = ["--scheduler-file", str(tmp_path / "scheduler.json")]
    processes = [start("scheduler", "--port", "0", *meeting)]
    processes += [start("worker", "--no-nanny", "--nthreads", "1", *meeting) for _ in range(2)]
    try:
        with Client(scheduler_file=meeting[1], timeout=120) as client, ThreadPoolExecutor() as pool:
            client.wait_for_workers(2, timeout=120)
            doomed = next(iter(client.nthreads()))
            client.run(die_after_a_task, workers=[doomed])
            running = pool.submit(lifescope.search, 2000, seed=5, client=client, shards=32)
            findings = running.result(timeout=300)
            assert len(client.nthreads()) == 1
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert findings.soups == 2000 and findings == lifescope.search(2000, seed=5)
