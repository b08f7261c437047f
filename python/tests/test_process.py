"""The life of the Java process: progress, interrupts, deaths and forks."""

import concurrent.futures
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import time

import pytest

import mixrate
from mixrate._commands import _session

LONG = 'mixrate.burnin(target="normal(0, 1)", sampler="rwm(step=0.001)", pairs=1e5, budget=1e12)'
CALLING_BACK = "mixrate.burnin(model=mixrate.Update(lambda x, z: x + (z - x) / 1e6, 2, 2), start=9, budget=1e12)"


def walk(step=0.5):
    return mixrate.rate(target="normal(0, 1)", sampler=f"rwm(step={step})").rate


def java():
    mixrate.commands()
    return _session._process._child.pid


def is_running(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(status) and "Z" not in status


def on_a_terminal(code):
    """Another Python, once its terminal shows progress."""
    screen, terminal = pty.openpty()
    command = [sys.executable, "-u", "-c", "import mixrate\n" + code]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True, start_new_session=True)
    os.close(terminal)
    shown = b""
    while shown.count(b"\rWorking for") < 2:
        shown += os.read(screen, 1000)
    assert b"\n" not in shown
    return child


def normal_until(call, event):
    calls = iter(range(call, -(10**9), -1))

    def normal(x):
        if next(calls) == 0:
            event()
        return -(x**2).sum(axis=1) / 2, -x

    return mixrate.Density(normal, 2)


def test_ctrl_c_gives_the_partial_answer():
    child = on_a_terminal(f"print({LONG}.partial, mixrate.inspect(target='normal(0, 1)').partial)")
    os.killpg(child.pid, signal.SIGINT)
    assert child.communicate(timeout=60)[0] == "True False\n"


def test_an_interrupt_within_a_function_gives_the_partial_answer():
    with pytest.warns(UserWarning, match="partial"):
        assert mixrate.check(model=normal_until(500, lambda: signal.raise_signal(signal.SIGINT))).partial
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_an_interrupt_without_a_partial_answer_is_raised():
    with pytest.raises(KeyboardInterrupt):
        mixrate.inspect(model=normal_until(1, lambda: signal.raise_signal(signal.SIGINT)))
    assert walk() == pytest.approx(0.9177, abs=5e-5)


def test_a_notebook_shows_progress_and_the_report_and_can_interrupt(tmp_path):
    from jupyter_client import KernelManager

    kernel = KernelManager(transport="ipc", ip=str(tmp_path / "kernel"))
    kernel.start_kernel()
    shown = []

    def see(message):
        shown.append(message["content"].get("data", {}))
        if message["msg_type"] == "display_data" and "Working for" in shown[-1]["text/plain"]:
            kernel.interrupt_kernel()

    try:
        client = kernel.client()
        client.wait_for_ready(timeout=60)
        reply = client.execute_interactive(f"import mixrate\n{LONG}", output_hook=see, timeout=120)
    finally:
        kernel.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok"
    assert any("<iframe" in data.get("text/html", "") for data in shown)


@pytest.mark.parametrize("call", [LONG, CALLING_BACK])
def test_the_process_ends_with_a_client_that_is_killed(call):
    child = on_a_terminal(f"mixrate.commands(); print(mixrate._commands._session._process._child.pid); {call}")
    pid = int(child.stdout.readline())
    assert is_running(pid)
    child.kill()
    child.communicate()
    deadline = time.monotonic() + 20
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not is_running(pid)


def test_a_process_that_died_is_restarted():
    before = walk()
    os.kill(java(), signal.SIGKILL)
    assert walk() == before
    pid = java()
    with pytest.raises(mixrate.JavaError, match="next call"):
        mixrate.sample(model=normal_until(50, lambda: os.kill(pid, signal.SIGKILL)))
    assert walk() == before


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_and_forks_get_their_own_answers():
    steps = [0.5, 1, 2]
    pid, expected = java(), list(map(walk, steps))
    with concurrent.futures.ThreadPoolExecutor(3) as threads:
        assert list(threads.map(walk, steps)) == expected
    with multiprocessing.get_context("fork").Pool(1) as forks:
        assert forks.map(walk, steps) == expected
    assert java() == pid


def test_names_of_files_follow_the_working_folder(tmp_path, monkeypatch):
    java()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kanten ä.txt").write_text("a b\n")
    assert mixrate.curvature(graph="kanten ä.txt").states == 2


@pytest.mark.parametrize(("variable", "cause"), [("PATH", "Java is missing"), ("JAVA_HOME", "has no bin/java")])
def test_missing_java_is_explained(tmp_path, monkeypatch, variable, cause):
    mixrate.close()
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(mixrate.JavaError, match=f"{cause}.*conda install"):
        walk()


def test_the_users_options_reach_java(monkeypatch):
    mixrate.close()
    monkeypatch.setenv("MIXRATE_JAVA_OPTS", "-Xmx1k")
    with pytest.raises(mixrate.JavaError, match=r"(?i)too small"):
        walk()
    monkeypatch.setenv("MIXRATE_JAVA_OPTS", "-XX:+UseParallelGC")
    assert walk() == pytest.approx(0.9177, abs=5e-5)
    mixrate.close()
