import gzip
import ipaddress
import itertools
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from lorewell import DeniedError, InputError, LimitError, NotFoundError, ProviderError
from lorewell.core import addresses, http_client, http_transport
from tests.support.replies import counts, edges, ids, place
from tests.support.samples import article, pdf
from tests.support.standins import Site, YouTube

EXTRACT = "- {do: website_extract, with: {url: '{params.url}'}}"
VIDEO = "aB3_dE6-gH9"


@pytest.fixture
def youtube():
    with YouTube() as server:
        yield server


def test_a_page_gives_its_main_text_title_author_date_and_links(kb, site):
    site.pages["/dredging"] = article()
    page = kb.call("website_extract", url=f"{site.origin}/dredging", dimensions=["harbour"])
    assert (page["id"], page["status"]) == (f"{site.origin}/dredging", "created")
    assert (page["title"], page["authors"], page["date"]) == ("Dredging the harbour", ["Harbour Board"], "2026-03-04")
    assert page["links"] == [f"{site.origin}/survey?utm_source=x"]
    assert ("\n## Findings\n" in page["content"], "Subscribe" in page["content"]) == (True, False)
    kb.wait()
    assert edges(kb, page["id"]) == {"references": [f"{site.origin}/survey"]}
    assert (len(site.visits), ids(kb.find(tags={"dimension": "harbour"}))) == (1, [page["id"]])


def test_adding_a_page_again_updates_its_item_and_keeps_the_notes(kb, site):
    url = f"{site.origin}/a"
    site.pages["/a"] = site.pages["/a?utm_medium=mail"] = article()
    assert counts(kb.add(url)) == {"added": 1}
    kb.call("append", id=url, text="Ask the pilots")
    assert counts(kb.add(f"{url}?utm_medium=mail#findings")) == {"unchanged": 1}
    site.pages["/a"] = article("The south channel is clear.")
    assert counts(kb.add(url)) == {"updated": 1}
    item = kb.get(url)
    assert ("south channel" in item["content"], item["notes"], item["path"]) == (True, "Ask the pilots", None)
    assert (kb.call("kb_stats")["items"], kb.find("south channel")["warnings"]) == (1, [])


def test_a_note_under_the_pages_id_becomes_its_notes(kb, site):
    site.pages["/a"] = article()
    kb.put("Read this later", id=f"{site.origin}/a")
    kb.add(f"{site.origin}/a")
    assert kb.get(f"{site.origin}/a")["notes"] == "Read this later"


def test_add_goes_by_what_a_url_serves_and_one_failure_stops_nothing(kb, site, cli):
    site.pages = {
        "/paper?id=1": pdf("Estuary silt"),
        "/stock": (200, "Part;Shelf\nvalve;3".encode("cp1252"), {"Content-Type": "text/csv"}),
        "/old": (200, article().encode("cp1252"), {"Content-Type": "text/html; charset=iso-8859-1"}),
        "/packed": (200, gzip.compress(article().encode()), {"Content-Type": "text/html", "Content-Encoding": "gzip"}),
        "/login.pdf": "<html><body>Please log in to read this.</body></html>",
        "/app": "<html><body><script>draw()</script></body></html>",
    }
    report = kb.add([site.origin + path for path in ["/gone", *site.pages]])
    assert [skip["source"].removeprefix(site.origin) for skip in report["skipped"]] == ["/gone", "/app"]
    assert [kb.get(site.origin + path)["content_type"] for path in list(site.pages)[:5]] == [
        *("application/pdf", "text/csv"),
        *["text/html"] * 3,
    ]
    assert "Café prices" in kb.get(f"{site.origin}/old")["content"]
    assert "HTTP 404" in cli("add", f"{site.origin}/gone", status=1, NO_PROXY="*").stderr


def test_a_password_in_a_url_is_sent_but_never_stored_or_shown(kb, site):
    site.pages["/a"] = article()
    report = kb.add([site.origin.replace("//", "//me:hunter2@") + path for path in ("/a", "/gone")])
    assert site.visits[0]["headers"]["Authorization"] == "Basic bWU6aHVudGVyMg=="
    assert "hunter2" not in str([report, kb.get(f"{site.origin}/a")["content"]])


def drip():
    while True:
        time.sleep(0.05)
        yield b"<p>more</p>"


@pytest.mark.parametrize(
    ("page", "error", "cause"),
    [
        ((200, article()[:900], {"Content-Length": 5000}), ProviderError, "Cannot fetch"),
        (pdf("one", "two")[:-200], InputError, "cut short"),
        ((200, gzip.compress(article().encode())[:-60], {"Content-Encoding": "gzip"}), ProviderError, "Cannot fetch"),
        ((200, b"", {"Content-Length": 10**12}), LimitError, "max_file_mb"),
        ((200, itertools.repeat(b"x" * 65536), {}), LimitError, "max_file_mb"),
        ((200, gzip.compress(bytes(50_000_000)), {"Content-Encoding": "gzip"}), LimitError, "max_file_mb"),
        ((200, drip(), {}), LimitError, "fetch_timeout"),
        ((302, b"", {"Location": "/a"}), ProviderError, "redirects more than 10"),
        ((302, b"", {"Location": "file:///no/such/file"}), InputError, "http"),
        ((403, b"", {}), ProviderError, "HTTP 403"),
        ((200, b"", {}), InputError, "it is empty"),
        ((200, [article()[:900].encode()], {}), InputError, "cut short"),
        ("<html><body><div>Loading...</div><script></script></body></html>", InputError, "scripts draw it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_download_is_refused_and_the_earlier_version_stays(connect, site, page, error, cause):
    kb = connect(max_file_mb=1, fetch_timeout=3)
    url = f"{site.origin}/a"
    site.pages["/a"] = article()
    before = kb.get(kb.call("website_extract", url=url)["id"])
    site.pages["/a"] = page
    with pytest.raises(error, match=cause):
        kb.call("website_extract", url=url)
    assert kb.get(url) == before


def test_retries_are_bounded_and_honour_retry_after(kb, site, monkeypatch):
    pauses = []
    monkeypatch.setattr(http_client.time, "sleep", pauses.append)
    site.pages["/a"] = [(429, b"", {"Retry-After": 7}), (503, b"", {}), article()]
    site.pages["/down"] = (503, b"", {})
    site.pages["/tomorrow"] = (429, b"", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
    assert counts(kb.add([site.origin + path for path in site.pages])) == {"added": 1}
    assert [visit["path"] for visit in site.visits] == ["/a"] * 3 + ["/down"] * 3 + ["/tomorrow"]
    assert pauses == [7, 0.5, 0.25, 0.5]


def test_only_public_addresses_pass_the_guard():
    private = (
        "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 224.0.0.1 ::1 :: fe80::1 fc00::1"
    )
    private += " fec0::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1::"
    assert [text for text in private.split() if http_transport.is_public(ipaddress.ip_address(text))] == []
    assert all(
        http_transport.is_public(ipaddress.ip_address(text)) for text in ("1.2.3.4", "::ffff:1.2.3.4", "2a00::1")
    )


def test_a_flow_or_an_agent_cannot_reach_a_private_address(kb, site, inside):
    site.pages["/a"] = article()
    for url in (f"{site.origin}/a", f"http://innocent.test:{site.server.server_port}/a"):
        assert "private address" in kb.call("run_flow", yaml=EXTRACT, params={"url": url})["error"]
        with pytest.raises(DeniedError, match="fetch_allow"):
            inside(kb, direct=False).call("paper_extract", {"url": url})
    assert site.visits == []


def test_the_guard_checks_each_redirect_and_resolves_a_name_once(connect, site, monkeypatch):
    asked = []
    monkeypatch.setattr(http_transport, "resolve", lambda host: asked.append(host) or ["127.0.0.1"])
    kb = connect(fetch_allow="wiki.test")
    port = site.server.server_port
    with Site() as other:
        site.pages = {"/a": article(), "/out": (302, b"", {"Location": f"{other.origin}/secret"})}
        assert kb.call("run_flow", yaml=EXTRACT, params={"url": f"http://wiki.test:{port}/a"})["status"] == "done"
        assert (asked, site.visits[0]["headers"]["Host"]) == (["wiki.test"], f"wiki.test:{port}")
        assert "private" in kb.call("run_flow", yaml=EXTRACT, params={"url": f"http://wiki.test:{port}/out"})["error"]
        assert other.visits == []


def test_a_proxy_is_used_and_does_not_get_round_the_guard(kb, site, monkeypatch):
    monkeypatch.setattr(http_transport, "getproxies", lambda: {"http": site.origin})
    site.pages["http://wiki.test/a"] = article()
    assert "private" in kb.call("run_flow", yaml=EXTRACT, params={"url": "http://wiki.test/a"})["error"]
    assert counts(kb.add("http://wiki.test/a")) == {"added": 1}


def test_fetching_and_reading_files_are_separate_grants(connect, site, write):
    site.pages["/a"] = article()
    path = write({"a.pdf": pdf("local")}) / "a.pdf"
    assert counts(connect(role="developer").add(f"{site.origin}/a")) == {"added": 1}
    for role, url in (("qa", f"{site.origin}/a"), ("developer", str(path))):
        with pytest.raises(DeniedError):
            connect(role=role).call("paper_extract", url=url)
    assert connect().call("paper_extract", url=str(path))["content"] == "[Page 1]\nlocal"


def test_every_form_of_an_arxiv_paper_is_one_item(connect, site):
    metas = [
        ("title", "On Silt &amp; Tides"),
        ("author", "Board, Harbour"),
        ("author", "Trust, River"),
        ("date", "2026/01/02"),
    ]
    for id in ("2601.01234", "2601.01234v2"):
        site.pages[f"/pdf/{id}"] = pdf("Abstract", "Method")
        site.pages[f"/abs/{id}"] = "".join(f'<meta name="citation_{name}" content="{text}">' for name, text in metas)
    kb = connect(arxiv_url=site.origin)
    forms = ["2601.01234", "arXiv:2601.01234v2", "https://arxiv.org/pdf/2601.01234v2.pdf", "arxiv.org/abs/2601.01234"]
    papers = [kb.call("paper_extract", url=form) for form in forms]
    assert {paper["id"] for paper in papers} == {"https://arxiv.org/abs/2601.01234"}
    assert [papers[0][name] for name in ("title", "authors", "date")] == [
        "On Silt & Tides",
        ["Harbour Board", "River Trust"],
        "2026-01-02",
    ]
    assert (papers[0]["metadata"]["pages"], place(kb.find("method"), "page")) == (2, (2,))


@pytest.mark.parametrize(
    "form",
    [
        *("https://m.youtube.com/watch?app=desktop&v={}&list=x", "youtu.be/{}?si=x", "www.youtube.com/shorts/{}/"),
        *("https://www.youtube-nocookie.com/embed/{}?start=3", "https://music.youtube.com/watch?v={}"),
        "HTTP://YouTube.com/live/{}",
    ],
)
def test_the_forms_of_a_videos_link(form):
    assert addresses.page_id(addresses.web_address(form.format(VIDEO))) == f"https://www.youtube.com/watch?v={VIDEO}"


def test_a_video_without_english_captions_is_stored_once_with_its_times(connect, youtube, cli):
    youtube.publish(VIDEO, "Como plantar feijão", {"pt.auto": [(0.5, "bom dia"), (95.2, "regue o feij&#227;o")]})
    kb = connect(youtube_url=youtube.origin)
    forms = [
        f"https://www.youtube.com/watch?v={VIDEO}&t=90s",
        f"youtu.be/{VIDEO}?si=x",
        f"https://youtube.com/shorts/{VIDEO}",
    ]
    assert counts(kb.add(forms)) == {"added": 1, "unchanged": 2}
    video = kb.call("youtube_extract", url=VIDEO)
    assert (video["title"], video["content"]) == ("Como plantar feijão", "[00:00] bom dia\n\n[01:35] regue o feijão")
    assert (video["metadata"]["language"], video["metadata"]["captions"]) == ("pt", "automatic")
    assert cli("find", "regue").stdout.startswith(f"https://www.youtube.com/watch?v={VIDEO}&t=95s  Como plantar")
    assert cli("get", f"youtu.be/{VIDEO}", "--raw").stdout == video["content"]


def test_written_captions_in_the_spoken_language_come_first(connect, youtube):
    youtube.publish(VIDEO, "Feijão", {"en": [(0, "beans")], "pt-BR": [(0, "feijão")], "pt.auto": [(0, "feio")]})
    kb = connect(youtube_url=youtube.origin)
    assert kb.call("youtube_extract", url=VIDEO)["content"] == "[00:00] feijão"
    assert kb.call("youtube_extract", url=VIDEO, language="en")["content"] == "[00:00] beans"
    assert counts(kb.add(f"youtu.be/{VIDEO}")) == {"unchanged": 1}
    with pytest.raises(NotFoundError, match="Choose from: en, pt-BR, pt"):
        kb.call("youtube_extract", url=VIDEO, language="de")


def test_a_video_without_captions_is_an_error_and_not_an_empty_item(connect, youtube):
    youtube.publish(VIDEO, "Silent", {})
    kb = connect(youtube_url=youtube.origin)
    with pytest.raises(NotFoundError, match="has no captions"):
        kb.call("youtube_extract", url=VIDEO)
    with pytest.raises(InputError, match="not a YouTube video"):
        kb.call("youtube_extract", url="https://www.youtube.com/playlist?list=x")
    assert kb.call("kb_stats")["items"] == 0


def test_a_stub_from_an_edge_tag_is_fetched_one_level_deep(connect, site):
    kb = connect(fetch_allow="127.0.0.0/8")
    url = f"{site.origin}/a"
    site.pages = {"/a": article(), "/found": article("Found in a text."), "/survey": article()}
    kb.put(f"See [this]({site.origin}/found).", id="note", tags={"inspired_by": f"{url}#findings"})
    kb.wait()
    kb.wait()
    assert (edges(kb, "note")["inspired_by"], ids(kb.find("silts"))) == ([url], [url])
    assert edges(kb, url)["references"] == [f"{site.origin}/survey"]
    assert [visit["path"] for visit in site.visits] == ["/a"]
    reply = kb.call("run_flow", yaml="- {id: stubs, do: resolve_stubs}", target="note")
    assert reply["data"]["stubs"]["resolved"] == [f"{site.origin}/found"]


def test_a_stub_stays_if_its_writer_may_not_fetch_or_its_address_is_private(kb, connect, site):
    connect(role="qa").put("a", tags={"references": f"{site.origin}/a"})
    assert connect(fetch_allow="*").wait()["failed"] == 0
    kb.put("b", tags={"references": f"{site.origin}/b"})
    assert "private address" in kb.wait()["warnings"][0]
    assert (site.visits, kb.get(f"{site.origin}/b")["state"]) == ([], "stub")


def test_a_paper_is_not_replaced_by_a_login_page(kb, site):
    site.pages["/p"] = [pdf("Findings"), "<html><body>Please sign in</body></html>"]
    before = kb.get(kb.call("paper_extract", url=f"{site.origin}/p")["id"])
    assert "not a PDF" in kb.add(f"{site.origin}/p")["skipped"][0]["reason"]
    assert kb.get(before["id"]) == before


def test_spellings_of_a_path_are_one_item_and_a_download_is_known_by_its_filename(kb, site):
    site.pages = {"/caf%C3%A9": (301, b"", {"Location": "/caf%C3%A9/"}), "/caf%C3%A9/": article()}
    site.pages["/get?id=3"] = (200, b"a;b\n1;2", {"Content-Disposition": 'attachment; filename="stock.csv"'})
    paths = ("/café", "/caf%C3%A9/", "/get?id=3")
    assert counts(kb.add([site.origin + path for path in paths])) == {"added": 2, "unchanged": 1}
    assert kb.get(f"{site.origin}/get?id=3")["title"] == "stock"


def test_headers_that_trickle_in_are_cut_off(connect):
    def serve(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall(b"HTTP/1.1 200 OK\r\n")
            for piece in drip():
                connection.sendall(piece)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(serve, listener)
        with pytest.raises(LimitError, match="fetch_timeout"):
            connect(fetch_timeout=1).call("website_extract", url=f"http://127.0.0.1:{listener.getsockname()[1]}/")
