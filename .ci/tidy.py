#!/usr/bin/env python3
"""Runs clang-tidy on every C++ source, as build/sanitize compiles it.

Much of clang-tidy's time goes on the libraries' headers, so the sources of
one unity file are linted together. They are pasted into one text, and not
included, because the analyser and some checks look only at the main file.
A unit that has passed is skipped until its text, flags or checks change.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/sanitize"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
PASSED = CACHE / "shunt/tidy"
# Older versions are slower, since they also search the system's headers.
CLANG_TIDY = "clang-tidy-22"
# These are not whole programs until a page of the manual is pasted in.
FRAMES = ":!tests/docs/frames"


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True)


def tracked(*patterns: str) -> list[Path]:
    names = output_of("git", "ls-files", "-z", *patterns).split("\0")
    return [ROOT / name for name in names if name]


@dataclass
class Unit:
    """One run of the compiler."""

    sources: list[Path]
    flags: list[str]
    object_file: str

    @staticmethod
    def of(entry: dict[str, str]) -> "Unit":
        *flags, _, object_file, _, path = shlex.split(entry["command"])[1:]
        sources = [path]
        if Path(path).is_relative_to(BUILD):
            sources = re.findall(r'#include "(.*)"', Path(path).read_text())
        return Unit([Path(name) for name in sources], flags, object_file)

    def key(self) -> str:
        """A digest of everything that could change the verdict."""
        listing = output_of("ninja", "-C", BUILD, "-t", "deps",
                            self.object_file)
        inputs = re.findall(r"^    (.*)", listing, re.M)
        if not inputs:
            sys.exit(f"{self.object_file} has not been built in {BUILD}")
        settings = output_of(CLANG_TIDY, "--version").splitlines()[:1]
        texts = [shlex.join(settings + self.flags).encode()]
        for path in [*inputs, __file__, *tracked("*.clang-tidy")]:
            texts.append((BUILD / path).read_bytes())
        # Another clone of the same text gets the same key.
        whole = b"\0".join(texts).replace(bytes(ROOT), b"")
        return hashlib.sha256(whole).hexdigest()

    def paste(self) -> tuple[str, list[str]]:
        """The sources as one text, and the origin of each of its lines."""
        lines, origins = [], []
        included: set[str] = set()
        for source in self.sources:
            own = source.read_text().splitlines()
            for number, line in enumerate(own, 1):
                lines.append("" if line in included else line)
                origins.append(f"{source}:{number}")
            included.update(line for line in own if line[:8] == "#include")
        return "\n".join(lines) + "\n", origins

    def lint(self) -> bool:
        receipt = PASSED / self.key()
        if receipt.exists():
            return True
        text, origins = self.paste()
        # Beside the sources, it has their .clang-tidy and their headers.
        folder = os.path.commonpath([path.parent for path in self.sources])
        with tempfile.NamedTemporaryFile("w", suffix=".cxx", prefix=".tidy-",
                                         dir=folder) as pasted:
            pasted.write(text)
            pasted.flush()
            ran = subprocess.run(
                [CLANG_TIDY, "--quiet", pasted.name, "--", *self.flags],
                cwd=BUILD, text=True, capture_output=True, check=False)
        if ran.returncode == 0:
            receipt.touch()
        else:
            print(re.sub(re.escape(pasted.name) + r":(\d+)",
                         lambda place: origins[int(place[1]) - 1],
                         ran.stdout + ran.stderr), flush=True)
        return ran.returncode == 0


def main() -> None:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    units = [Unit.of(entry) for entry in entries]
    built = {source for unit in units for source in unit.sources}
    if unbuilt := set(tracked("*.cc", FRAMES)) - built:
        sys.exit(f"{min(unbuilt)} is not built in {BUILD}")
    # The largest go first, so that the cores finish together.
    units.sort(key=lambda unit: -len(unit.paste()[0]))
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        sys.exit(0 if all(list(pool.map(Unit.lint, units))) else 1)


if __name__ == "__main__":
    main()
