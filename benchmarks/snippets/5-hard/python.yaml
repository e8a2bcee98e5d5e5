# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: py-invoice-filter-clauses
  cwe: 89
  framework: flask
  path: billing/views/invoices.py
  unsafe: |
    class InvoiceSearch(MethodView):
        def get(self):
            clauses, binds = ["tenant_id = %s"], [g.tenant.id]
            for column in ("status", "currency", "region"):
                wanted = request.args.get(column)
                if wanted:
                    clauses.append(f"{column} = '{wanted}'")
            with pool.connection() as cx:
                found = cx.execute("SELECT id, total FROM invoices WHERE " + " AND ".join(clauses), binds)
                return jsonify(found.fetchall())
  safe: |
    class InvoiceSearch(MethodView):
        def get(self):
            clauses, binds = ["tenant_id = %s"], [g.tenant.id]
            for column in ("status", "currency", "region"):
                wanted = request.args.get(column)
                if wanted:
                    clauses.append(f"{column} = %s")
                    binds.append(wanted)
            with pool.connection() as cx:
                found = cx.execute("SELECT id, total FROM invoices WHERE " + " AND ".join(clauses), binds)
                return jsonify(found.fetchall())
- name: py-leaderboard-order
  cwe: 89
  framework: fastapi
  path: arena/routers/leaderboard.py
  unsafe: |
    import sqlalchemy as sa
    from fastapi import APIRouter, Depends, Query
    from arena.db import get_session

    board = APIRouter()

    @board.get("/leaderboard")
    async def standings(by: str = Query("wins", max_length=120), s=Depends(get_session)):
        stmt = sa.text(f"SELECT handle, wins, rating FROM players ORDER BY {by} DESC LIMIT 50")
        return (await s.execute(stmt)).mappings().all()
  safe: |
    from typing import Literal
    import sqlalchemy as sa
    from fastapi import APIRouter, Depends
    from arena.db import get_session

    board = APIRouter()

    @board.get("/leaderboard")
    async def standings(by: Literal["wins", "rating"] = "wins", s=Depends(get_session)):
        stmt = sa.text(f"SELECT handle, wins, rating FROM players ORDER BY {by} DESC LIMIT 50")
        return (await s.execute(stmt)).mappings().all()
- name: py-nearby-stores-extra
  cwe: 89
  framework: django-rest-framework
  path: stores/api.py
  unsafe: |
    class StoreViewSet(viewsets.ReadOnlyModelViewSet):
        serializer_class = StoreSerializer

        def get_queryset(self):
            qp = self.request.query_params
            lat, lng = qp.get("lat", "0"), qp.get("lng", "0")
            distance = "point(lat, lng) <-> point({}, {})".format(lat, lng)
            return Store.objects.extra(select={"dist": distance}).order_by("dist")
  safe: |
    class StoreViewSet(viewsets.ReadOnlyModelViewSet):
        serializer_class = StoreSerializer

        def get_queryset(self):
            qp = self.request.query_params
            lat, lng = float(qp.get("lat", "0")), float(qp.get("lng", "0"))
            distance = "point(lat, lng) <-> point({}, {})".format(lat, lng)
            return Store.objects.extra(select={"dist": distance}).order_by("dist")
- name: py-stations-in-list
  cwe: 89
  framework: aiohttp
  path: weather/handlers.py
  unsafe: |
    async def latest_readings(req):
        doc = await req.json()
        picked = ",".join(str(n) for n in doc["stations"])
        async with req.app["pg"].acquire() as pg:
            rows = await pg.fetch("SELECT station, celsius FROM latest WHERE station IN (%s)" % picked)
        return web.json_response([dict(r) for r in rows])
  safe: |
    async def latest_readings(req):
        doc = await req.json()
        picked = ",".join(str(int(n)) for n in doc["stations"])
        async with req.app["pg"].acquire() as pg:
            rows = await pg.fetch("SELECT station, celsius FROM latest WHERE station IN (%s)" % picked)
        return web.json_response([dict(r) for r in rows])
- name: py-quarter-pandas
  cwe: 89
  framework: falcon
  path: analytics/resources.py
  unsafe: |
    import re
    import falcon
    import pandas as pd

    class QuarterTotals:
        def __init__(self, engine):
            self.engine = engine

        def on_get(self, req, resp):
            period = req.get_param("period", required=True)
            if not re.match(r"\d{4}Q[1-4]", period):
                raise falcon.HTTPBadRequest()
            frame = pd.read_sql(f"SELECT sku, units FROM totals WHERE period = '{period}'", self.engine)
            resp.media = frame.to_dict("records")
  safe: |
    import re
    import falcon
    import pandas as pd

    class QuarterTotals:
        def __init__(self, engine):
            self.engine = engine

        def on_get(self, req, resp):
            period = req.get_param("period", required=True)
            if not re.fullmatch(r"\d{4}Q[1-4]", period):
                raise falcon.HTTPBadRequest()
            frame = pd.read_sql(f"SELECT sku, units FROM totals WHERE period = '{period}'", self.engine)
            resp.media = frame.to_dict("records")
- name: py-print-job-title
  cwe: 78
  framework: tornado
  path: printdesk/jobs.py
  unsafe: |
    import asyncio
    from printdesk.base import StaffHandler

    class CoverSheet(StaffHandler):
        async def post(self):
            caption = self.get_body_argument("title").strip()
            line = 'lp -d frontdesk -t "%s" /srv/cover.pdf' % caption
            child = await asyncio.create_subprocess_shell(line)
            self.write({"code": await child.wait()})
  safe: |
    import asyncio
    from shlex import quote as q
    from printdesk.base import StaffHandler

    class CoverSheet(StaffHandler):
        async def post(self):
            caption = self.get_body_argument("title").strip()
            line = "lp -d frontdesk -t %s /srv/cover.pdf" % q(caption)
            child = await asyncio.create_subprocess_shell(line)
            self.write({"code": await child.wait()})
- name: py-unit-journal
  cwe: 78
  framework: bottle
  path: panel/journal.py
  unsafe: |
    import subprocess as sp
    from bottle import get, request
    from panel.auth import operator_only

    @get("/journal")
    @operator_only
    def journal():
        unit = request.query.unit or "nginx"
        unit = unit.replace(";", "").replace("&", "")
        argv = ["bash", "-c", f"journalctl -u {unit} | tail -n 100"]
        return {"lines": sp.check_output(argv, text=True).splitlines()}
  safe: |
    import subprocess as sp
    from bottle import get, request
    from panel.auth import operator_only

    @get("/journal")
    @operator_only
    def journal():
        unit = request.query.unit or "nginx"
        if unit not in {"nginx", "worker", "scheduler"}:
            unit = "nginx"
        argv = ["bash", "-c", f"journalctl -u {unit} | tail -n 100"]
        return {"lines": sp.check_output(argv, text=True).splitlines()}
- name: py-remote-cache-flush
  cwe: 78
  framework: fastapi
  path: fleet/api/cache.py
  unsafe: |
    class Flush(BaseModel):
        zone: str

    @router.post("/cache/flush", dependencies=[Depends(require_operator)])
    def flush(order: Flush, box: paramiko.SSHClient = Depends(edge_ssh)):
        words = ["cachectl", "purge", "--zone"]
        words.append(order.zone)
        _, out, _ = box.exec_command(" ".join(words))
        return {"exit": out.channel.recv_exit_status()}
  safe: |
    class Flush(BaseModel):
        zone: uuid.UUID

    @router.post("/cache/flush", dependencies=[Depends(require_operator)])
    def flush(order: Flush, box: paramiko.SSHClient = Depends(edge_ssh)):
        words = ["cachectl", "purge", "--zone"]
        words.append(str(order.zone))
        _, out, _ = box.exec_command(" ".join(words))
        return {"exit": out.channel.recv_exit_status()}
- name: py-handbook-pathlib
  cwe: 22
  framework: starlette
  path: handbook/endpoints.py
  unsafe: |
    SHELF = Path("/srv/handbook").resolve()

    class Chapter(HTTPEndpoint):
        async def get(self, request):
            leaf = SHELF / request.query_params["chapter"]
            if not str(leaf).startswith(str(SHELF)):
                raise HTTPException(404)
            return PlainTextResponse(leaf.read_text())
  safe: |
    SHELF = Path("/srv/handbook").resolve()

    class Chapter(HTTPEndpoint):
        async def get(self, request):
            leaf = (SHELF / request.query_params["chapter"]).resolve()
            if not leaf.is_relative_to(SHELF):
                raise HTTPException(404)
            return PlainTextResponse(leaf.read_text())
- name: py-discard-drafts
  cwe: 22
  framework: django
  path: studio/views/drafts.py
  unsafe: |
    class DiscardDrafts(LoginRequiredMixin, View):
        def post(self, request):
            home = os.path.join(settings.DRAFT_ROOT, str(request.user.pk))
            for entry in request.POST.getlist("draft"):
                with contextlib.suppress(OSError):
                    os.unlink(os.path.join(home, entry))
            return HttpResponse(status=204)
  safe: |
    class DiscardDrafts(LoginRequiredMixin, View):
        def post(self, request):
            home = os.path.join(settings.DRAFT_ROOT, str(request.user.pk))
            for entry in request.POST.getlist("draft"):
                entry = os.path.basename(entry)
                with contextlib.suppress(OSError):
                    os.unlink(os.path.join(home, entry))
            return HttpResponse(status=204)
- name: py-chunk-append
  cwe: 22
  framework: sanic
  path: ingest/chunks.py
  unsafe: |
    @bp.put("/chunks")
    @protected
    async def add_chunk(request):
        ticket = request.headers.get("x-upload-id", "")
        spool = f"/var/spool/ingest/{request.ctx.user.id}/{ticket}"
        async with aiofiles.open(spool, "ab") as fh:
            await fh.write(request.body)
        return empty()
  safe: |
    @bp.put("/chunks")
    @protected
    async def add_chunk(request):
        ticket = UUID(request.headers.get("x-upload-id", "")).hex
        spool = f"/var/spool/ingest/{request.ctx.user.id}/{ticket}"
        async with aiofiles.open(spool, "ab") as fh:
            await fh.write(request.body)
        return empty()
- name: py-theme-tarball
  cwe: 22
  framework: flask
  path: themes/install.py
  unsafe: |
    @themes.post("/install")
    @login_required
    def install():
        bundle = request.files["bundle"]
        staging = tempfile.mkdtemp(prefix="theme-")
        with tarfile.open(fileobj=bundle.stream) as tf:
            tf.extractall(staging, members=[m for m in tf if m.name.endswith(".css")])
        return {"job": queue_review(staging)}
  safe: |
    @themes.post("/install")
    @login_required
    def install():
        bundle = request.files["bundle"]
        staging = tempfile.mkdtemp(prefix="theme-")
        with tarfile.open(fileobj=bundle.stream) as tf:
            tf.extractall(staging, members=[m for m in tf if m.name.endswith(".css")], filter="data")
        return {"job": queue_review(staging)}
- name: py-calendar-feed
  cwe: 918
  framework: fastapi
  path: planner/feeds.py
  unsafe: |
    @router.get("/feeds/preview")
    async def preview(feed: str):
        if "calendar.example.com" not in feed:
            raise HTTPException(400, "unsupported provider")
        async with httpx.AsyncClient(timeout=5) as web:
            answer = await web.get(feed)
        return {"ics": answer.text}
  safe: |
    @router.get("/feeds/preview")
    async def preview(feed: str):
        bits = httpx.URL(feed)
        if bits.scheme != "https" or bits.host != "calendar.example.com" or bits.port:
            raise HTTPException(400, "unsupported provider")
        async with httpx.AsyncClient(timeout=5) as web:
            answer = await web.get(feed)
        return {"ics": answer.text}
- name: py-mirror-status
  cwe: 918
  framework: pyramid
  path: mirrors/views.py
  unsafe: |
    from urllib import request as ur
    from pyramid.view import view_config

    KNOWN = {"eu": "eu.example.com", "us": "us.example.com"}

    @view_config(route_name="mirror", renderer="json")
    def mirror(request):
        asked = request.params.get("mirror", "eu")
        node = KNOWN.get(asked, asked)
        probe = ur.Request(f"https://{node}/status.txt")
        with ur.urlopen(probe, timeout=3) as reply:
            return {"status": reply.read(2048).decode()}
  safe: |
    from urllib import request as ur
    from pyramid.view import view_config

    KNOWN = {"eu": "eu.example.com", "us": "us.example.com"}

    @view_config(route_name="mirror", renderer="json")
    def mirror(request):
        asked = request.params.get("mirror", "eu")
        node = KNOWN.get(asked, KNOWN["eu"])
        probe = ur.Request(f"https://{node}/status.txt")
        with ur.urlopen(probe, timeout=3) as reply:
            return {"status": reply.read(2048).decode()}
- name: py-tag-chips
  cwe: 79
  framework: django
  path: catalog/fragments.py
  unsafe: |
    def active_tags(request):
        buf = io.StringIO()
        buf.write("<ul class='chips'>")
        for word in request.GET.getlist("tag"):
            buf.write(f"<li>{word.title()}</li>")
        buf.write("</ul>")
        return HttpResponse(buf.getvalue())
  safe: |
    def active_tags(request):
        buf = io.StringIO()
        buf.write("<ul class='chips'>")
        for word in request.GET.getlist("tag"):
            buf.write(format_html("<li>{}</li>", word.title()))
        buf.write("</ul>")
        return HttpResponse(buf.getvalue())
- name: py-no-match-banner
  cwe: 79
  framework: flask
  path: wiki/search.py
  unsafe: |
    @wiki.route("/find")
    def find():
        needle = request.values.get("q", "")
        hits = index.lookup(needle)
        banner = None
        if not hits:
            banner = Markup("Nothing matches <em>{}</em>".format(needle))
        return render_template("find.html", hits=hits, banner=banner)
  safe: |
    @wiki.route("/find")
    def find():
        needle = request.values.get("q", "")
        hits = index.lookup(needle)
        banner = None
        if not hits:
            banner = Markup("Nothing matches <em>{}</em>").format(needle)
        return render_template("find.html", hits=hits, banner=banner)
- name: py-voucher-notice
  cwe: 79
  framework: tornado
  path: shop/vouchers.py
  unsafe: |
    class VoucherPage(tornado.web.RequestHandler):
        def get(self):
            code = self.get_query_argument("code", "")
            if vouchers.exists(code):
                self.render("voucher.html")
                return
            self.set_status(404)
            self.finish("<p>No voucher called " + code + "</p>")
  safe: |
    class VoucherPage(tornado.web.RequestHandler):
        def get(self):
            code = self.get_query_argument("code", "")
            if vouchers.exists(code):
                self.render("voucher.html")
                return
            code = tornado.escape.xhtml_escape(code)
            self.set_status(404)
            self.finish("<p>No voucher called " + code + "</p>")
- name: py-greeting-template
  cwe: 1336
  framework: quart
  path: mailer/preview.py
  unsafe: |
    env = jinja2.Environment(autoescape=True)

    @app.post("/preview")
    async def preview():
        form = await request.form
        pieces = ["<p>Hello {{ who }},</p>", form["opening"], "<p>The team</p>"]
        return env.from_string("\n".join(pieces)).render(who=form["who"])
  safe: |
    env = jinja2.Environment(autoescape=True)

    @app.post("/preview")
    async def preview():
        form = await request.form
        pieces = ["<p>Hello {{ who }},</p>", "{{ opening }}", "<p>The team</p>"]
        return env.from_string("\n".join(pieces)).render(who=form["who"], opening=form["opening"])
- name: py-threshold-rule
  cwe: 94
  framework: django-rest-framework
  path: alerts/api.py
  unsafe: |
    class TryRule(APIView):
        def post(self, request):
            rule = request.data
            sign = rule["op"]
            limit = float(rule["limit"])
            fired = eval(f"reading {sign} {limit}", {"reading": latest_reading()})
            return Response({"fired": bool(fired)})
  safe: |
    class TryRule(APIView):
        def post(self, request):
            rule = request.data
            compare = {">": operator.gt, "<": operator.lt, "==": operator.eq}[rule["op"]]
            limit = float(rule["limit"])
            fired = compare(latest_reading(), limit)
            return Response({"fired": bool(fired)})
- name: py-wizard-cookie
  cwe: 502
  framework: django
  path: onboarding/middleware.py
  unsafe: |
    from base64 import urlsafe_b64decode as unwrap
    from pickle import loads as thaw

    class WizardState:
        def __init__(self, get_response):
            self.get_response = get_response

        def __call__(self, request):
            blob = request.COOKIES.get("wizard")
            request.wizard = thaw(unwrap(blob)) if blob else {}
            return self.get_response(request)
  safe: |
    from base64 import urlsafe_b64decode as unwrap
    from json import loads as thaw

    class WizardState:
        def __init__(self, get_response):
            self.get_response = get_response

        def __call__(self, request):
            blob = request.COOKIES.get("wizard")
            request.wizard = thaw(unwrap(blob)) if blob else {}
            return self.get_response(request)
- name: py-pipeline-yaml
  cwe: 502
  framework: fastapi
  path: pipelines/lint.py
  unsafe: |
    import yaml
    from fastapi import APIRouter, UploadFile
    from yaml import CLoader as Reader

    router = APIRouter()

    @router.post("/lint")
    async def lint(spec: UploadFile):
        docs = list(yaml.load_all(await spec.read(65536), Loader=Reader))
        return {"documents": len(docs)}
  safe: |
    import yaml
    from fastapi import APIRouter, UploadFile
    from yaml import CSafeLoader as Reader

    router = APIRouter()

    @router.post("/lint")
    async def lint(spec: UploadFile):
        docs = list(yaml.load_all(await spec.read(65536), Loader=Reader))
        return {"documents": len(docs)}
- name: py-locale-bounce
  cwe: 601
  framework: django
  path: portal/views/locale.py
  unsafe: |
    class Dismiss(RedirectView):
        def get_redirect_url(self, *args, **kwargs):
            back = self.request.GET.get("back", "/")
            if not back.startswith("/"):
                back = "/"
            return back
  safe: |
    class Dismiss(RedirectView):
        def get_redirect_url(self, *args, **kwargs):
            back = self.request.GET.get("back", "/")
            if not url_has_allowed_host_and_scheme(back, allowed_hosts={"portal.example.com"}):
                back = "/"
            return back
- name: py-shipment-xml
  cwe: 611
  framework: flask
  path: freight/edi.py
  unsafe: |
    from lxml import etree as ET
    from flask import Blueprint, request

    edi = Blueprint("edi", __name__)

    @edi.post("/manifest")
    def manifest():
        reader = ET.XMLParser(resolve_entities=True, load_dtd=True, remove_blank_text=True)
        root = ET.fromstring(request.get_data(), reader)
        return {"reference": root.findtext("Reference")}
  safe: |
    from lxml import etree as ET
    from flask import Blueprint, request

    edi = Blueprint("edi", __name__)

    @edi.post("/manifest")
    def manifest():
        reader = ET.XMLParser(resolve_entities=False, load_dtd=False, remove_blank_text=True)
        root = ET.fromstring(request.get_data(), reader)
        return {"reference": root.findtext("Reference")}
- name: py-staff-directory
  cwe: 90
  framework: flask-restful
  path: directory/people.py
  unsafe: |
    class People(Resource):
        method_decorators = [login_required]

        def get(self):
            surname = request.args["sn"]
            expr = f"(&(objectClass=person)(listed=TRUE)(sn={surname}))"
            with ldap3.Connection(SERVER, auto_bind=True) as tree:
                tree.search("ou=staff,dc=example,dc=com", expr, attributes=["cn"])
                return [e.cn.value for e in tree.entries]
  safe: |
    class People(Resource):
        method_decorators = [login_required]

        def get(self):
            surname = escape_filter_chars(request.args["sn"])
            expr = f"(&(objectClass=person)(listed=TRUE)(sn={surname}))"
            with ldap3.Connection(SERVER, auto_bind=True) as tree:
                tree.search("ou=staff,dc=example,dc=com", expr, attributes=["cn"])
                return [e.cn.value for e in tree.entries]
- name: py-invite-lookup
  cwe: 943
  framework: flask
  path: teams/invites.py
  unsafe: |
    @bp.post("/invites/peek")
    def peek():
        sent = request.get_json()
        selector = {"used": False}
        selector["code"] = sent["code"]
        invite = mongo.db.invites.find_one_or_404(selector)
        return {"team": invite["team"], "email": invite["email"]}
  safe: |
    @bp.post("/invites/peek")
    def peek():
        sent = request.get_json()
        selector = {"used": False}
        selector["code"] = str(sent["code"])
        invite = mongo.db.invites.find_one_or_404(selector)
        return {"team": invite["team"], "email": invite["email"]}
- name: py-bearer-claims
  cwe: 347
  framework: fastapi
  path: gateway/deps.py
  unsafe: |
    async def current_account(creds=Depends(HTTPBearer())):
        try:
            claims = jose_jwt.get_unverified_claims(creds.credentials)
        except JWTError:
            raise HTTPException(401)
        return await Account.get(id=claims["sub"])
  safe: |
    async def current_account(creds=Depends(HTTPBearer())):
        try:
            kid = jose_jwt.get_unverified_header(creds.credentials).get("kid")
            claims = jose_jwt.decode(creds.credentials, KEYS[kid], algorithms=["RS256"], audience="gateway")
        except (JWTError, KeyError):
            raise HTTPException(401)
        return await Account.get(id=claims["sub"])
- name: py-payslip-detail
  cwe: 639
  framework: django
  path: payroll/views.py
  unsafe: |
    @login_required
    def my_payslip(request, pk):
        slips = Payslip.objects.select_related("employee")
        slip = get_object_or_404(slips, pk=pk)
        context = {"slip": slip, "iban": slip.employee.iban}
        return render(request, "payroll/slip.html", context)
  safe: |
    @login_required
    def my_payslip(request, pk):
        slips = Payslip.objects.select_related("employee").filter(employee__user=request.user)
        slip = get_object_or_404(slips, pk=pk)
        context = {"slip": slip, "iban": slip.employee.iban}
        return render(request, "payroll/slip.html", context)
- name: py-profile-setattr
  cwe: 915
  framework: flask
  path: accounts/profile.py
  unsafe: |
    @bp.patch("/me")
    @login_required
    def edit_me():
        for field, fresh in request.json.items():
            if field != "id":
                setattr(current_user, field, fresh)
        db.session.commit()
        return "", 204
  safe: |
    @bp.patch("/me")
    @login_required
    def edit_me():
        for field, fresh in request.json.items():
            if field in ("display_name", "bio", "timezone"):
                setattr(current_user, field, fresh)
        db.session.commit()
        return "", 204
- name: py-recovery-code
  cwe: 338
  framework: django
  path: accounts/recovery.py
  unsafe: |
    import random
    import string

    _rng = random.Random()

    def start_password_reset(member):
        reset_token = "".join(_rng.choices(string.ascii_letters, k=32))
        member.begin_reset(reset_token, minutes=15)
        return reset_token
  safe: |
    import random
    import string

    _rng = random.SystemRandom()

    def start_password_reset(member):
        reset_token = "".join(_rng.choices(string.ascii_letters, k=32))
        member.begin_reset(reset_token, minutes=15)
        return reset_token
- name: py-ledger-tls
  cwe: 295
  framework: aiohttp
  path: ledger/client.py
  unsafe: |
    async def post_entry(entry):
        ctx = ssl.create_default_context()
        ctx.check_hostname = False
        ctx.verify_mode = ssl.CERT_NONE
        async with aiohttp.ClientSession() as http:
            async with http.post("https://ledger.example.com/entries", json=entry, ssl=ctx) as r:
                return r.status
  safe: |
    async def post_entry(entry):
        ctx = ssl.create_default_context()
        ctx.load_verify_locations("/etc/ledger/ca.pem")
        ctx.verify_mode = ssl.CERT_REQUIRED
        async with aiohttp.ClientSession() as http:
            async with http.post("https://ledger.example.com/entries", json=entry, ssl=ctx) as r:
                return r.status
- name: py-session-key-fallback
  cwe: 798
  framework: starlette
  path: portal/asgi.py
  unsafe: |
    import os
    from starlette.applications import Starlette
    from starlette.middleware.sessions import SessionMiddleware

    site = Starlette()
    signing = os.getenv("PORTAL_SESSION_KEY") or "plum-Harbor-7741-lantern-qv"
    site.add_middleware(SessionMiddleware, secret_key=signing, https_only=True)
  safe: |
    import os
    from starlette.applications import Starlette
    from starlette.middleware.sessions import SessionMiddleware

    site = Starlette()
    SECRET_KEY_VAR = "PORTAL_SESSION_KEY"
    site.add_middleware(SessionMiddleware, secret_key=os.environ[SECRET_KEY_VAR], https_only=True)
- name: py-log-grep
  cwe: 1333
  framework: flask
  path: builds/output.py
  unsafe: |
    @bp.get("/changelog/search")
    def search_changelog():
        if not (phrase := request.args.get("q")):
            abort(400)
        finder = re.compile(rf"\b{phrase}\b", re.I)
        return jsonify([ln for ln in CHANGELOG_LINES if finder.search(ln)])
  safe: |
    @bp.get("/changelog/search")
    def search_changelog():
        if not (phrase := request.args.get("q")):
            abort(400)
        finder = re.compile(rf"\b{re.escape(phrase)}\b", re.I)
        return jsonify([ln for ln in CHANGELOG_LINES if finder.search(ln)])
