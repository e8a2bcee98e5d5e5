"""The headers with which the workspace's files are served."""

from fastapi import FastAPI
from fastapi.testclient import TestClient

from lorewell.server import workspace


def test_only_files_with_a_hash_are_kept_for_good_and_workers_have_their_policies(tmp_path, monkeypatch):
    names = ["start-Ck_zIZ9e.js", "layout.worker-B-k8Vcu3.js", "pdfjs/build/pdf.worker.min.mjs"]
    (tmp_path / "assets/pdfjs/build").mkdir(parents=True)
    for name in names:
        (tmp_path / "assets" / name).write_text("")
    monkeypatch.setattr(workspace, "_BUNDLE", tmp_path)
    app = FastAPI()
    workspace.add_routes(app)
    replies = [TestClient(app).get(f"/assets/{name}").headers for name in names]
    assert [(headers["cache-control"], headers.get("content-security-policy")) for headers in replies] == [
        ("max-age=31536000, immutable", None),
        ("max-age=31536000, immutable", "default-src 'none'"),
        ("no-cache", "default-src 'none'; script-src 'wasm-unsafe-eval'; connect-src 'self'"),
    ]
