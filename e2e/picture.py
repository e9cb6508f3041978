"""The README's picture: a real diagnosis, diff and prompt on a lab cluster."""

import io
import os
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.text import Text

from e2e.lab import faults
from e2e.lab.cluster import Cluster

PICTURE = Path(__file__).parent.parent / "docs" / "repair.svg"
COLUMNS = 100
MIN_AGE_SECONDS = 61
# Rich's own frame would load a font from the network.
FRAME = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, monospace }} {styles}</style>
<defs>{lines}</defs>{chrome}
<g transform="translate({terminal_x}, {terminal_y})"><g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def transcript():
    with Cluster() as cluster:
        faults.full_node(cluster, cluster.create_namespace("shop"))
        cluster.api.delete("PodDisruptionBudget", "guarded", "shop")  # It would be a second finding.
        time.sleep(MIN_AGE_SECONDS)
        diagnosis = cluster.terminal("diagnose", columns=COLUMNS).result().expect(1)
        terminal = cluster.terminal("apply", columns=COLUMNS)
        terminal.expect(r"\[y/N")
        terminal.sendline("y")
        return (
            f"$ kubectl fixit diagnose\r\n{diagnosis.stdout}\r\n$ kubectl fixit "
            f"apply\r\n{terminal.result().expect(0).stdout}"
        )


def main():
    os.environ["XDG_STATE_HOME"] = tempfile.mkdtemp()
    # What is left of a line once progress has been drawn over it.
    lines = [line.rpartition("\r")[2] for line in transcript().split("\r\n")]
    console = Console(file=io.StringIO(), record=True, width=COLUMNS)
    console.print(Text.from_ansi("\n".join(lines)))
    PICTURE.write_text(console.export_svg(title="", code_format=FRAME, unique_id="s"), encoding="utf-8")


if __name__ == "__main__":
    main()
