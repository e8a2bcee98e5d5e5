"""Word, PowerPoint and OpenDocument files, made of pieces of their XML."""

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original
from tests.support.samples import zipped

_OPEN_XML = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_OPEN_XML}/officeDocument/2006/relationships"
_OFFICE_NAMESPACES = {
    "w": f"{_OPEN_XML}/wordprocessingml/2006/main",
    "p": f"{_OPEN_XML}/presentationml/2006/main",
    "a": f"{_OPEN_XML}/drawingml/2006/main",
    "c": f"{_OPEN_XML}/drawingml/2006/chart",
    "dgm": f"{_OPEN_XML}/drawingml/2006/diagram",
    "wp": f"{_OPEN_XML}/drawingml/2006/wordprocessingDrawing",
    "m": f"{_OPEN_XML}/officeDocument/2006/math",
    "mc": f"{_OPEN_XML}/markup-compatibility/2006",
    "r": _RELATIONSHIPS,
    "a14": "http://schemas.microsoft.com/office/drawing/2010/main",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
}
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
_OPENDOCUMENT_NAMESPACES = {
    **{name: f"{_OASIS}:{name}:1.0" for name in ("office", "text", "table", "style", "presentation", "chart", "meta")},
    "draw": f"{_OASIS}:drawing:1.0",
    "svg": f"{_OASIS}:svg-compatible:1.0",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xlink": "http://www.w3.org/1999/xlink",
}

THREE_QUARTERS = (
    "<m:oMath><m:f><m:num><m:r><m:t>3</m:t></m:r></m:num><m:den><m:r><m:t>4</m:t></m:r></m:den></m:f></m:oMath>"
)


def read_file(name, data):
    return reading.read(Original(data=data, name=name, settings=Settings()))


def part(root, inner, namespaces=_OFFICE_NAMESPACES):
    declarations = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in namespaces.items())
    return f"<{root} {declarations}>{inner}</{root.split()[0]}>"


def relationships(**targets):
    """Each keyword is a relationship's id, and without its last digits, its type."""
    entries = ""
    for id, target in targets.items():
        entries += f'<Relationship Id="{id}" Type="{_RELATIONSHIPS}/{id.rstrip("0123456789")}" Target="{target}"/>'
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{entries}</Relationships>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*pieces, properties=""):
    """A piece is XML, or the text of a plain run."""
    inner = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def word_parts(body, related=None, **companions):
    """Each keyword is a part such as `styles`, with its inner XML. `related` has whole parts, by relationship id."""
    parts = {
        "_rels/.rels": relationships(officeDocument="word/document.xml"),
        "word/document.xml": part("w:document", f"<w:body>{body}</w:body>"),
    }
    targets = {}
    for kind, inner in companions.items():
        targets[kind] = f"{kind}.xml"
        parts[f"word/{kind}.xml"] = part(f"w:{kind}", inner)
    for id, (target, data) in (related or {}).items():
        targets[id] = target
        if data:
            parts[f"word/{target}"] = data
    parts["word/_rels/document.xml.rels"] = relationships(**targets)
    return parts


def read_word(body, related=None, **companions):
    return read_file("plan.docx", zipped(word_parts(body, related, **companions)))


def read_opendocument(body, *, automatic="", styles="", name="plan.odt", others=None):
    content = f"<office:automatic-styles>{automatic}</office:automatic-styles><office:body>{body}</office:body>"
    parts = {
        "content.xml": opendocument_part("office:document-content", content),
        "styles.xml": opendocument_part("office:document-styles", styles),
    }
    return read_file(name, zipped(parts | (others or {})))


def opendocument_part(root, inner):
    return part(root, inner, _OPENDOCUMENT_NAMESPACES)
