"""A search on a real scheduler and two worker processes, of which one is killed."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from distributed import Client

import lifescope


def start(*words):
    """Starts a Dask process that listens only on loopback."""
    command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
    return subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"])


def test_a_killed_worker_changes_nothing(tmp_path):
    """The findings are exactly those of one process."""
    meeting = ["--scheduler-file", str(tmp_path / "scheduler.json")]
    processes = [start("scheduler", "--port", "0", *meeting)]
    processes += [start("worker", "--no-nanny", "--nthreads", "1", *meeting) for _ in range(2)]
    try:
        with Client(scheduler_file=meeting[1], timeout=120) as client, ThreadPoolExecutor() as pool:
            client.wait_for_workers(2, timeout=120)
            running = pool.submit(lifescope.search, 8000, seed=5, client=client, shards=32)
            while not (running.done() or all(client.has_what().values())):
                time.sleep(0.01)
            assert not running.done()
            processes[1].kill()
            findings = running.result(timeout=300)
            assert len(client.nthreads()) == 1
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert findings.soups == 8000 and findings == lifescope.search(8000, seed=5)
