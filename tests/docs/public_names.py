#!/usr/bin/env python3
"""Checks that docs/library.md names all that is public in shunt::search: each
type, function and constant, and each public member of those types.

It relies on the layout that clang-format gives: a declaration in a namespace
starts in the first column, and a member in the third.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The standard requires these of a generator, and the manual says just that.
UNLISTED = {"result_type", "min", "max", "operator"}


def public_text(header: Path) -> str:
    text = header.read_text("utf-8")
    found = re.search(r"(?ms)^namespace shunt::search \{(.*)", text)
    text = found[1] if found else ""
    text = re.sub(r"(?ms)^namespace internal \{.*?^\}  // namespace", "", text)
    text = re.sub(r"(?ms)^ private:.*?^\};", "", text)
    return re.sub(r"//.*|\[\[.*?\]\]", "", text)


def declared_names(text: str) -> Iterator[str]:
    is_in_type = False
    for line in text.splitlines():
        if re.match(r"\s*(template|requires)\b|.*= delete;", line):
            continue
        if re.match(r"\w", line):
            is_in_type = bool(re.match(r"(class|struct|enum)\b", line))
        elif not (is_in_type and re.match(r"  \s?\w", line)):
            continue
        line = re.sub(r"<.*?>+(?= )|decltype\(.*?\)", "", line)
        if name := re.search(r"(\w+)(\(| =| \{|;|,|$)", line):
            yield name[1]


def main() -> None:
    manual = (ROOT / "docs/library.md").read_text("utf-8")
    prose = re.sub(r"(?ms)^```.*?^```$", "", manual)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", prose))))
    declared = {name for header in ROOT.glob("engine/search/**/*.h")
                for name in declared_names(public_text(header))}
    samples = {"BeamSettings", "Limits", "Clock", "SolveByIda", "kAllCores",
               "kAtGoal", "on_layer", "known", "Aside", "min_cost"}
    if not samples <= declared:
        sys.exit(f"this script overlooks {sorted(samples - declared)}")
    if missing := declared - named - UNLISTED:
        sys.exit(f"docs/library.md does not name {', '.join(sorted(missing))}")


if __name__ == "__main__":
    main()
