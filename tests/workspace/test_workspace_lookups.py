"""Adding a work by its DOI in the workspace."""

import json

from playwright.sync_api import expect

from tests.support.browser import enter


def test_a_doi_in_the_add_box_opens_its_record(page, serve, site):
    work = {"type": "journal-article", "title": ["Silt in the north channel"], "DOI": "10.5555/silt"}
    site.pages["/works/10.5555/silt"] = json.dumps({"status": "ok", "message": work})
    server = serve(crossref_url=site.origin, doi_url=site.origin, fetch_allow="127.0.0.1")
    page.goto(server.link)
    enter(page, "Add text, a URL or files", "doi:10.5555/silt")
    expect(page.get_by_role("main").get_by_role("heading", name="Silt in the north channel")).to_be_visible()
    page.goto("about:blank")
