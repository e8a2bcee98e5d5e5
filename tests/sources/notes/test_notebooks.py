"""What is read of a notebook's outputs."""

import pytest

from lorewell.sources.document import UnreadableError
from tests.sources.notes.support import document

IMAGE = "data:image/png;base64," + "iVBORw0KGgo+" * 400


def with_output(output):
    return document("n.ipynb", {"cells": [{"cell_type": "code", "source": "", "outputs": [output]}]})


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        ({"text": ["before ", IMAGE, " after"]}, "before … after"),
        ({"text": "10%\r50%\r\x1b[32m100%\x1b[0m\r\ndone"}, "100%\ndone"),
        ({"data": {"text/plain": "<IPython.core.display.Math object>", "text/latex": "$x^2$"}}, "$x^2$"),
        (
            {"data": {"text/html": "<style>td {}</style><table><tr><td>1</td><td>m<sup>2</sup></td></tr></table>End"}},
            "| 1 | m² |\n| --- | --- |\n\nEnd",
        ),
        ({"data": {"text/html": '10<sup><b>3</b></sup><p style="display:none">Draft</p>'}}, "10³"),
    ],
)
def test_an_output_gives_what_it_shows(output, shown):
    assert with_output(output).content == f"```text\n{shown}\n```"


def test_a_figure_and_an_attachment_give_no_text():
    assert with_output({"data": {"image/png": "AAAA", "text/plain": "<Figure size 640x480 with 1 Axes>"}}).content == ""
    cell = {"cell_type": "markdown", "source": f"![plot]({IMAGE})", "attachments": {"a.png": {"image/png": "AAAA"}}}
    assert document("n.ipynb", {"cells": [cell]}).content == "![plot](…)"


def test_a_long_output_is_cut_between_numbers_and_reported():
    notebook = with_output({"text": "123456 " * 1000})
    assert notebook.content.endswith(" 123456…\n```")
    assert notebook.warnings == ["only the first 2,000 characters of each output were read"]


def test_a_file_without_cells_is_refused():
    with pytest.raises(UnreadableError, match="not a notebook: it has no cells"):
        document("n.ipynb", "{}")
