"""The JVM's life: it starts once, survives Ctrl-C and forks, and ends with Python, leaving nothing."""

import os
import pickle
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import Popen

import numpy as np
import psutil
import pytest
from conftest import Array, Start, output

import fmc

LONG_FIT = """
    import time, numpy as np, fmc
    rows = np.random.default_rng(0).random((20_000, 8))
    small = fmc.KMeans(2).fit(rows[:50])
    try:
        fmc.SOM(max_iter=1_000_000, verbose=True).fit(rows)
    except KeyboardInterrupt:
        print("stopped", (small.predict(rows[:50]) == small.labels_).all())
        time.sleep(60)
"""


def read_until(process: Popen[str], word: str) -> str:
    """Reads lines, which a progress bar's carriage returns end too."""
    seen = []
    for line in process.stdout:
        if word in line:
            return line
        seen.append(line)
    raise AssertionError("".join(seen))


def jvm_of(pid: int) -> psutil.Process:
    (jvm,) = (child for child in psutil.Process(pid).children() if "--client" in child.cmdline())
    return jvm


def has_ended(process: psutil.Process) -> bool:
    """Waits for it. With no parent left to collect it, it may stay a zombie."""
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline:
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_ctrl_c_stops_a_fit_and_keeps_the_jvm(start: Start) -> None:
    python = start(LONG_FIT)
    read_until(python, "s left")
    jvm = jvm_of(python.pid)
    os.killpg(python.pid, signal.SIGINT)
    assert read_until(python, "stopped") == "stopped True\n"
    assert jvm_of(python.pid) == jvm


def test_ctrl_c_ends_a_jvm_that_does_not_answer(start: Start) -> None:
    python = start(LONG_FIT)
    read_until(python, "s left")
    jvm = jvm_of(python.pid)
    jvm.suspend()
    os.killpg(python.pid, signal.SIGINT)
    assert read_until(python, "stopped") == "stopped True\n"
    assert has_ended(jvm)


def test_kill_9_in_a_fit_leaves_nothing(start: Start) -> None:
    python = start(LONG_FIT)
    read_until(python, "s left")
    jvm = jvm_of(python.pid)
    assert jvm.net_connections("inet") == psutil.Process(python.pid).net_connections("inet") == []
    assert [path.stat().st_mode & 0o077 for path in Path("tmp").iterdir()] == [0]
    python.kill()
    assert has_ended(jvm)
    assert list(Path("tmp").iterdir()) == []


def test_importing_starts_nothing_and_exit_ends_the_jvm(start: Start) -> None:
    script = """
        import sys, psutil, fmc
        assert not psutil.Process().children() and "sklearn" not in sys.modules
        fmc.stages()
        print(psutil.Process().children()[0].pid)
    """
    assert not psutil.pid_exists(int(output(start(script))))
    assert list(Path("tmp").iterdir()) == []


def test_a_jvm_that_is_killed_is_replaced(X: Array) -> None:
    model = fmc.KMeans(3).fit(X)
    jvm = jvm_of(os.getpid())

    class EndsJavaWhenRead(np.ndarray):
        def __getitem__(self, rows: slice) -> Array:
            jvm.terminate()
            assert has_ended(jvm)
            return np.asarray(self)[rows]

    with pytest.raises(fmc.FmcError, match="The next call starts it again"):
        fmc.KMeans(3).fit({"x": X[:, 0].view(EndsJavaWhenRead)})
    np.testing.assert_array_equal(model.predict(X), model.labels_)


def test_forked_workers_have_their_own(start: Start) -> None:
    script = """
        import multiprocessing, numpy as np, fmc
        rows = np.random.default_rng(0).random((500, 3))
        model = fmc.KMeans(4).fit(rows)
        def work(seed):
            return model.predict(rows), fmc.KMeans(4, random_state=seed).fit(rows)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            results = pool.map(work, range(4))
        for seed, (codes, trained) in enumerate(results):
            assert (codes == model.predict(rows)).all()
            assert (trained.predict(rows) == work(seed)[1].labels_).all()
    """
    assert output(start(script)) == ""


def test_a_pickle_works_in_another_process(X: Array, start: Start) -> None:
    som = fmc.SOM((3, 3)).fit(X)
    Path("som.pickle").write_bytes(pickle.dumps((som, X)))
    script = "import pickle; som, X = pickle.load(open('som.pickle', 'rb')); print(som.predict(X).tolist())"
    assert output(start(script)) == f"{som.labels_.tolist()}\n"


def test_threads_take_turns(X: Array) -> None:
    def codes(size: int) -> list[int]:
        return fmc.KMeans(size).fit(X).predict(X).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(codes, range(1, 17))) == list(map(codes, range(1, 17)))


def test_a_model_that_the_jvm_has_dropped_is_sent_again(X: Array) -> None:
    models = [fmc.KMeans(1, max_iter=1).fit(X[:2] + shift) for shift in range(260)]
    np.testing.assert_allclose(models[0].transform([X[:2].mean(0)]), 0, atol=1e-12)


@pytest.mark.parametrize(
    ("change", "cause"),
    [("JAVA_HOME='/nowhere'", "JAVA_HOME is /nowhere"), ("JAVA_HOME='', PATH='/nowhere'", "found no java")],
)
def test_a_missing_jdk_is_explained(change: str, cause: str, start: Start) -> None:
    script = f"""
        import os, fmc
        fmc.SOM
        os.environ.update({change})
        try:
            fmc.stages()
        except fmc.FmcError as error:
            print(error)
    """
    message = output(start(script))
    assert "needs a JDK, 17 or later" in message
    assert cause in message
