"""Serving the workspace: the browser application that `scripts/web` builds into the folder `web`."""

import re
import secrets
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from lorewell.core.errors import NotFoundError, quote

_BUNDLE = Path(__file__).parent / "web"
_NONCE_BYTES = 16
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# pdf.js reads a PDF in a worker, which has a policy of its own. Its decoders of pictures are WebAssembly.
_PDF_WORKER = "pdf.worker.min.mjs"
_PDF_WORKER_POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval'; connect-src 'self'"
# The workspace's own workers only compute. Without a policy they would get the guard's, whose sandbox stops a worker.
_OWN_WORKER = re.compile(r"\.worker-[\w-]+\.js$")
_OWN_WORKER_POLICY = "default-src 'none'"
# The build puts a hash of each file's content in its name, but for those in the folder that pdf.js fetches from.
_CACHING_OF_HASHED = "max-age=31536000, immutable"


class _Assets(StaticFiles):
    """The workspace's scripts, styles and other files."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        """Return a file, and say how long a browser may keep it. A worker comes with its policy."""
        response = await super().get_response(path, scope)
        file = Path(path)
        is_hashed = len(file.parts) == 1
        response.headers["Cache-Control"] = _CACHING_OF_HASHED if is_hashed else "no-cache"
        if file.name == _PDF_WORKER:
            response.headers["Content-Security-Policy"] = _PDF_WORKER_POLICY
        elif _OWN_WORKER.search(file.name):
            response.headers["Content-Security-Policy"] = _OWN_WORKER_POLICY
        return response


def add_routes(app: FastAPI) -> None:
    """Serve the workspace's assets, and its one page at every path that no earlier route has."""
    app.mount("/assets", _Assets(directory=_BUNDLE / "assets", check_dir=False))
    app.add_api_route("/{page:path}", _workspace_page, methods=["GET"], include_in_schema=False)


def _workspace_page(page: str) -> Response:
    """Return the workspace's HTML, unless the path looks like a mistyped route of the API."""
    if page.startswith(("api", "mcp")):
        raise NotFoundError(f"There is no GET route {quote('/' + page)}. See /openapi.json.")
    nonce = secrets.token_urlsafe(_NONCE_BYTES)  # for the editor, which makes its own style sheet
    html = (_BUNDLE / "index.html").read_text("utf-8").replace("STYLE_NONCE", nonce)
    return HTMLResponse(html, headers={"Content-Security-Policy": _CONTENT_SECURITY_POLICY.format(nonce=nonce)})
