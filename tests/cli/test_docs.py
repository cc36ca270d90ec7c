"""The tutorial's commands work as they are written, and the manual's links lead somewhere."""

import re
import sys
from pathlib import Path

from tests.support.runtimes import ROOT


def test_the_tutorials_commands(shell, made_up_clock):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    commands = "".join(block for block in blocks if "pip install" not in block)
    commands = commands.replace("cltune bench", "cltune bench --runs 2")  # The default takes half a minute.
    (shell.folder / "examples").symlink_to(ROOT / "examples")
    shell.variables |= made_up_clock | {"PATH": f"{Path(sys.executable).parent}:{shell.variables['PATH']}"}
    done = shell.run("bash", "-ec", f'cltune() {{ python -m cltune "$@"; }}\n{commands}')
    checksums = re.findall(r"^[0-9a-f]{64}$", done.stdout, re.MULTILINE)
    assert len(checksums) == 4 and len(set(checksums)) == 1
    assert all(text in done.stderr for text in ("cltune could tune 100%", "1 tuned", "Check passed"))
    assert "Standard output is the same" in done.stdout
    assert re.search(r"^blur_.*;[1-9][0-9]*;0;0;0$", done.stdout, re.MULTILINE)


def test_every_link_has_its_page_and_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?=[#)])#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, name, anchor))
    assert broken == []
