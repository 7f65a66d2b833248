import pytest

from mcbi_tui import McbiError
from mcbi_tui.evaluation.plots import Panel, Series, line_chart

PANELS = [Panel("$\\bad{$", "x", "y", [Series("_a <b>", [1, 2], [3, 4], [0.5, 1])])] * 2


def test_the_name_chooses_the_format():
    assert line_chart(PANELS, "a.PNG").startswith(b"\x89PNG")
    assert b"_a &lt;b&gt;" in line_chart(PANELS, "a.svg")
    with pytest.raises(McbiError, match="ends in"):
        line_chart(PANELS, "a.jpg")
