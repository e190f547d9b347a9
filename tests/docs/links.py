#!/usr/bin/env python3
"""Checks that every link within the manual leads to a file and a heading."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prose_of(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in headings}


def main() -> None:
    faults = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for link in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose_of(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (
                    anchor and anchor not in anchors_of(target)):
                faults.append(f"{page.name}: the link {link} leads nowhere")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
