import pytest

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original, UnreadableError
from tests.sources.pages.reading import document

ARCHIVE = """From: <Saved by Blink>
Subject: Fares
Content-Type: multipart/related; type="text/html"; boundary="x"

--x
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable
Content-Location: https://ferry.test/fares

<html><head><link rel=3D"stylesheet" href=3D"site.css"></head><body><p>Caf=C3=A9 a=
board. <a href=3D"/times">Times</a></p><p class=3D"off">Old</p><iframe src=3D"cid:frame"></iframe></body></html>
--x
Content-Type: text/css
Content-Location: https://ferry.test/site.css

.off { display: none }
--x
Content-Type: text/html
Content-ID: <frame>

<p>Adults pay 4.</p>
--x
Content-Type: image/png
Content-Transfer-Encoding: base64

iVBORw0KGgo=
--x--
"""


@pytest.mark.parametrize("name", ["a.mhtml", "a.mht"])
def test_a_web_archive_is_read_as_its_page(name):
    read = document(name, ARCHIVE)
    assert (read.title, read.content_type, read.metadata["url"]) == ("Fares", "text/html", "https://ferry.test/fares")
    assert read.content == "Café aboard. [Times](https://ferry.test/times)\n\nAdults pay 4."


def test_a_web_archive_without_a_page_is_refused():
    with pytest.raises(UnreadableError, match="it has no HTML"):
        document("a.mht", "Content-Type: image/png\n\nAAAA")


def test_a_web_archive_that_its_server_calls_mail_is_read_as_its_page():
    download = Original(data=ARCHIVE.encode(), name="a.mhtml", media_type="message/rfc822", settings=Settings())
    assert reading.read(download).content == "Café aboard. [Times](https://ferry.test/times)\n\nAdults pay 4."
