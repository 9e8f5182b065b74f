import subprocess
import sys
from pathlib import Path

import nbformat

TOUR = Path(__file__).parents[1] / "examples" / "tour.ipynb"


def test_the_tour_runs_and_each_value_is_shown_as_a_picture_or_a_table(tmp_path):
    done = tmp_path / "done.ipynb"
    command = [Path(sys.executable).with_name("jupyter-execute"), TOUR, "--output", done]
    subprocess.run(command, check=True, capture_output=True)
    outputs = [out for cell in nbformat.read(done, 4).cells for out in cell.get("outputs", ())]
    shown = [min(out.data) for out in outputs if "data" in out]
    picture, table = "image/svg+xml", "text/html"
    assert shown == [picture, table, picture, picture, table, table, table]
