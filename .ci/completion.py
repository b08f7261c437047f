"""Types into a real shell on a terminal, and checks the arguments that the Tab key leaves.

Usage: completion.py SHELL LINE, where LINE turns completion on. It writes in the current folder.
"""

import os
import pathlib
import pty
import re
import select
import sys

CASES = {
    "burn\t": ["burnin"],
    "--vers\t": ["--version"],
    "help curv\t": ["help", "curvature"],
    "completion z\t": ["completion", "zsh"],
    "rate --json --log-d\t": ["rate", "--json", "--log-density"],
    "tune --obj\t": ["tune", "--objective"],
    "rate --obj\t": ["rate", "--obj"],
    "tune --objective pre\t": ["tune", "--objective", "precision"],
    "tune --objective=pre\t": ["tune", "--objective=precision"],
    "tune --objective rate --sampler ba\t": ["tune", "--objective", "rate", "--sampler", "barker"],
    "rate --sampler hm\t": ["rate", "--sampler", "hmc(step=0.25, leapfrogs=4)"],
    "rate --sampler 'ma\t": ["rate", "--sampler", "mala(step=0.5)"],
    "compare --sampler 'rwm(step=1)' --sampler ul\t": [
        "compare",
        "--sampler",
        "rwm(step=1)",
        "--sampler",
        "ula(step=0.5)",
    ],
    "curvature --weights af\t": ["curvature", "--weights", "affinity"],
    "curvature --graph my\t": ["curvature", "--graph", "my edges.txt"],
    "rate --seed my\t": ["rate", "--seed", "my"],
    "rate --mass dia\t": ["rate", "--mass", "diagonal"],
    "rate --mass my\t": ["rate", "--mass", "my edges.txt"],
    "thesis --output fig\t": ["thesis", "--output", "figures"],
}
WITHOUT_SETTINGS = {"bash": "--norc", "zsh": "-f", "fish": "--no-config"}
PATIENCE_SECONDS = 60


def read_until(terminal, pattern):
    seen = ""
    while not (match := re.search(pattern, seen)):
        if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            sys.exit(f"the shell stopped at {seen!r}")
        seen += os.read(terminal, 4096).decode(errors="replace")
    return match


def main(shell, line):
    pathlib.Path("my edges.txt").touch()
    pathlib.Path("fig.txt").touch()
    pathlib.Path("figures").mkdir(exist_ok=True)
    # Once completion is on, this takes mixrate's place, and shows its arguments.
    echo = pathlib.Path("echo/mixrate")
    echo.parent.mkdir(exist_ok=True)
    echo.write_text("#!/bin/sh\nIFS='|'\necho \"<<$*>>\"\n")
    echo.chmod(0o755)

    child, terminal = pty.fork()
    if child == 0:
        os.execvpe(shell, [shell, WITHOUT_SETTINGS[shell], "-i"], {**os.environ, "TERM": "xterm"})
    os.write(terminal, f'{line}; export PATH="$PWD/echo:$PATH"; mixrate ready\n'.encode())
    read_until(terminal, "<<ready>>")
    wrong = []
    for typed, expected in CASES.items():
        os.write(terminal, f"mixrate {typed}\n".encode())
        got = read_until(terminal, "<<(.*)>>")[1].rstrip("/").split("|")
        if got != expected:
            wrong.append(f"{typed!r} gave {got}, not {expected}")
    os.close(terminal)
    sys.exit("\n".join(wrong) or 0)


main(*sys.argv[1:])
