from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from mcbi_tui.index.concordance import Mention
from mcbi_tui.tui.examples import lined_up
from mcbi_tui.tui.text import MARK, fitted

CONTEXT = st.text("ab 日本語。[/]\x1b", max_size=110)


def mention(before, after):
    return Mention(0, f"{before}野球{after}", len(before), len(before) + 2)


@given(CONTEXT, CONTEXT, st.integers(20, 120))
def test_examples_line_up_on_the_term(before, after, width):
    line = lined_up(mention(before, after), width).plain
    assert cell_len(line[: line.index("野球")]) == width * 2 // 5
    assert cell_len(line) <= width


@given(CONTEXT, CONTEXT, st.integers(20, 120), st.integers(1, 4))
def test_a_sentence_is_cut_to_fit_and_keeps_its_term(before, after, width, lines):
    content = fitted(mention(before, after), width, lines)
    assert content.get_height({}, width) <= lines
    assert [content.plain[s.start : s.end] for s in content.spans if s.style == MARK] == ["野球"]
