"""Pages that are shown on their side, whose lines pdfium would give last to first."""

from itertools import islice

from pypdfium2 import PdfPage, raw

_SAMPLED = 50  # pieces of text


def turn_upright(page: PdfPage) -> None:
    """Take back, in memory, the rotation of a page whose text is level without it. Call it before its text is read."""
    if not page.get_rotation():
        return
    pieces = islice(page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT], max_depth=1), _SAMPLED)
    matrices = [piece.get_matrix() for piece in pieces]
    level = [matrix for matrix in matrices if matrix.a > abs(matrix.b)]
    if 2 * len(level) > len(matrices):
        page.set_rotation(0)
