"""Writing a comparison as a table with a row for each source: CSV for a spreadsheet, or Markdown."""

import csv
import io
import re

from lorewell.recall.comparison.findings import ComparedSource, Finding, SourceComparison, SourceWords
from lorewell.text.page_labels import page_to_cite

_FINDINGS: dict[Finding, str] = {
    "found": "Found",
    "silent": "Silent",
    "not_held": "Full text not held",
    "not_read": "Not read",
}
_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads a CSV file in the computer's older encoding."""
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|&~$@]")


def as_csv(comparison: SourceComparison) -> str:
    """Write a comparison for a spreadsheet. Each row has the question and the warnings, so that it stands alone."""
    most_passages = max((len(source.passages) for source in comparison.sources), default=0)
    heading = ["Source", "Key", "Title", "Finding", "Stance", "Quotation", "Quotation page"]
    for number in range(1, most_passages + 1):
        heading += [f"Passage {number}", f"Passage {number} page"]
    rows = [[*heading, "Remarks", "Question", "Id", "Warnings"]]

    for source in comparison.sources:
        row = [source.label, source.key or "", source.title, _FINDINGS[source.finding]]
        if source.stance:
            row += [source.stance.verdict, source.stance.quotation.text, _page(source.stance.quotation)]
        else:
            row += ["", "", ""]
        for passage in source.passages:
            row += [passage.text, _page(passage)]
        row += ["", ""] * (most_passages - len(source.passages))
        rows.append([*row, " ".join(source.remarks), comparison.question, source.id, " ".join(comparison.warnings)])

    table = io.StringIO()
    csv.writer(table).writerows([_as_text_cell(cell) for cell in row] for row in rows)
    return _BYTE_ORDER_MARK + table.getvalue()


def as_markdown(comparison: SourceComparison) -> str:
    """Write a comparison as a heading and a table, with its warnings below."""
    has_stances = any(source.stance for source in comparison.sources)
    heading = ["Source", "Finding", "Passages", "Stance"] if has_stances else ["Source", "Finding", "Passages"]
    rows = [heading, ["---"] * len(heading)]
    for source in comparison.sources:
        row = [_source_cell(source), _finding_cell(source), "<br><br>".join(map(_quoted, source.passages))]
        if source.stance:
            row.append(f"**{source.stance.verdict}**: {_quoted(source.stance.quotation)}")
        elif has_stances:
            row.append("")
        rows.append(row)

    blocks = [f"# {_escaped(comparison.question)}", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    if has_stances:
        blocks.append(f"The stances were judged by {_escaped(comparison.model or '')}. Each quotation was checked.")
    blocks += [_escaped(warning) for warning in comparison.warnings]
    return "\n\n".join(blocks) + "\n"


def _page(words: SourceWords) -> str:
    """Write a page with `p.` or `page`, which also keeps a spreadsheet from taking `3-12` for a date."""
    return page_to_cite(words.page, words.printed_page)


def _on_one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def _as_text_cell(text: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    text = _on_one_line(text)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _escaped(text: str) -> str:
    """Write a text so that Markdown shows it as it is, inside a cell too."""
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", _on_one_line(text))


def _source_cell(source: ComparedSource) -> str:
    if source.title and source.title not in source.label:
        return f"**{_escaped(source.label)}**<br>{_escaped(source.title)}"
    return f"**{_escaped(source.label)}**"


def _finding_cell(source: ComparedSource) -> str:
    return "<br>".join([_FINDINGS[source.finding], *map(_escaped, source.remarks)])


def _quoted(words: SourceWords) -> str:
    page = _escaped(_page(words))
    return f"“{_escaped(words.text)}” ({page})" if page else f"“{_escaped(words.text)}”"
