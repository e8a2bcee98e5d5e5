# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: py-ledger-sort-clauses
  cwe: 89
  framework: django
  path: ledger/views.py
  unsafe: |
    from django.db import connection as cx
    from django.http import JsonResponse
    from django.views import View

    class RateList(View):
        def get(self, request):
            bits = ["SELECT code, rate FROM ledger_rate"]
            wanted = request.GET.get("by", "code")
            if wanted:
                bits.append("ORDER BY " + wanted)
            with cx.cursor() as c:
                c.execute(" ".join(bits))
                return JsonResponse({"rows": c.fetchall()})
  safe: |
    from django.db import connection as cx
    from django.http import JsonResponse
    from django.views import View

    class RateList(View):
        def get(self, request):
            bits = ["SELECT code, rate FROM ledger_rate"]
            wanted = request.GET.get("by", "code")
            if wanted in ("code", "rate"):
                bits.append("ORDER BY " + wanted)
            with cx.cursor() as c:
                c.execute(" ".join(bits))
                return JsonResponse({"rows": c.fetchall()})
- name: py-basket-id-list
  cwe: 89
  framework: fastapi
  path: shop/api/basket.py
  unsafe: |
    @router.get("/products/compare")
    async def compare(ids: list[str] = Query(...), db: AsyncSession = Depends(get_db)):
        picked = []
        for ident in ids[:5]:
            picked.append(str(ident))
        stmt = sa.text("SELECT name, price FROM products WHERE id IN (%s)" % ",".join(picked))
        found = await db.execute(stmt)
        return found.mappings().all()
  safe: |
    @router.get("/products/compare")
    async def compare(ids: list[int] = Query(...), db: AsyncSession = Depends(get_db)):
        picked = []
        for ident in ids[:5]:
            picked.append(str(ident))
        stmt = sa.text("SELECT name, price FROM products WHERE id IN (%s)" % ",".join(picked))
        found = await db.execute(stmt)
        return found.mappings().all()
- name: py-station-readings-day
  cwe: 89
  framework: aiohttp
  path: weather/handlers.py
  unsafe: |
    import re
    from aiohttp import web

    DAY = re.compile(r"\d{4}-\d{2}-\d{2}")

    async def readings(req):
        day = req.match_info["day"]
        if not DAY.match(day):
            raise web.HTTPBadRequest()
        async with req.app["pool"].acquire() as pg:
            rows = await pg.fetch(f"SELECT station, temp FROM readings WHERE day = '{day}'")
        return web.json_response([dict(r) for r in rows])
  safe: |
    import re
    from aiohttp import web

    DAY = re.compile(r"\d{4}-\d{2}-\d{2}")

    async def readings(req):
        day = req.match_info["day"]
        if not DAY.fullmatch(day):
            raise web.HTTPBadRequest()
        async with req.app["pool"].acquire() as pg:
            rows = await pg.fetch(f"SELECT station, temp FROM readings WHERE day = '{day}'")
        return web.json_response([dict(r) for r in rows])
- name: py-listing-extra-where
  cwe: 89
  framework: django-rest-framework
  path: listings/api.py
  unsafe: |
    class ListingViewSet(viewsets.ReadOnlyModelViewSet):
        serializer_class = ListingSerializer

        def get_queryset(self):
            qs = Listing.objects.filter(published=True)
            opts = self.request.query_params
            if (ceiling := opts.get("max_ppsm")):
                qs = qs.extra(where=["price / area <= {}".format(ceiling)])
            return qs
  safe: |
    class ListingViewSet(viewsets.ReadOnlyModelViewSet):
        serializer_class = ListingSerializer

        def get_queryset(self):
            qs = Listing.objects.filter(published=True)
            opts = self.request.query_params
            if (ceiling := opts.get("max_ppsm")):
                ceiling = int(ceiling)
                qs = qs.extra(where=["price / area <= {}".format(ceiling)])
            return qs
- name: py-dashboard-frame
  cwe: 89
  framework: flask
  path: insights/charts.py
  unsafe: |
    import pandas as pd
    from flask import request as rq
    from .core import bp, engine

    @bp.get("/chart")
    def chart():
        zone, metric = rq.args["zone"], "visits"
        q = f"SELECT day, {metric} FROM footfall WHERE zone = '{zone}'"
        frame = pd.read_sql_query(q, engine)
        return {"points": frame.to_dict("records")}
  safe: |
    import pandas as pd
    from flask import request as rq
    from .core import bp, engine

    @bp.get("/chart")
    def chart():
        zone, metric = rq.args["zone"], "visits"
        q = f"SELECT day, {metric} FROM footfall WHERE zone = %(zone)s"
        frame = pd.read_sql_query(q, engine, params={"zone": zone})
        return {"points": frame.to_dict("records")}
- name: py-whois-async-shell
  cwe: 78
  framework: sanic
  path: nettools/server.py
  unsafe: |
    import asyncio
    from sanic import Sanic, text

    app = Sanic("nettools")

    @app.post("/whois")
    async def whois(request):
        subject = request.json["domain"].strip().replace(";", "")
        proc = await asyncio.create_subprocess_shell(
            f"whois -- {subject} | head -n 40", stdout=asyncio.subprocess.PIPE
        )
        out, _ = await proc.communicate()
        return text(out.decode())
  safe: |
    import asyncio
    from shlex import quote as q
    from sanic import Sanic, text

    app = Sanic("nettools")

    @app.post("/whois")
    async def whois(request):
        subject = q(request.json["domain"].strip())
        proc = await asyncio.create_subprocess_shell(
            f"whois -- {subject} | head -n 40", stdout=asyncio.subprocess.PIPE
        )
        out, _ = await proc.communicate()
        return text(out.decode())
- name: py-transcode-preset
  cwe: 78
  framework: tornado
  path: media/handlers.py
  unsafe: |
    import subprocess as sp

    class Transcode(BaseHandler):
        @tornado.web.authenticated
        def post(self):
            size = self.get_body_argument("size", "hd720")
            line = "ffmpeg -y -i /srv/live/in.mp4"
            line += " -s " + size
            line += " /srv/live/out.mp4"
            sp.check_call(["/bin/sh", "-c", line])
            self.set_status(204)
  safe: |
    import subprocess as sp

    SIZES = {"hd720": "1280x720", "hd1080": "1920x1080"}

    class Transcode(BaseHandler):
        @tornado.web.authenticated
        def post(self):
            size = self.get_body_argument("size", "hd720")
            line = "ffmpeg -y -i /srv/live/in.mp4"
            line += " -s " + SIZES.get(size, "1280x720")
            line += " /srv/live/out.mp4"
            sp.check_call(["/bin/sh", "-c", line])
            self.set_status(204)
- name: py-fleet-restart-unit
  cwe: 78
  framework: fastapi
  path: fleet/routes.py
  unsafe: |
    class Restart(BaseModel):
        unit: str

    @router.post("/restart", dependencies=[Depends(require_operator)])
    def restart(order: Restart):
        with paramiko.SSHClient() as box:
            box.load_system_host_keys()
            box.connect("worker.example.com", username="deploy")
            _, out, _ = box.exec_command(f"systemctl --user restart {order.unit}")
            return {"status": out.channel.recv_exit_status()}
  safe: |
    class Restart(BaseModel):
        unit: Literal["indexer", "mailer", "scheduler"]

    @router.post("/restart", dependencies=[Depends(require_operator)])
    def restart(order: Restart):
        with paramiko.SSHClient() as box:
            box.load_system_host_keys()
            box.connect("worker.example.com", username="deploy")
            _, out, _ = box.exec_command(f"systemctl --user restart {order.unit}")
            return {"status": out.channel.recv_exit_status()}
- name: py-handbook-page
  cwe: 22
  framework: starlette
  path: handbook/endpoints.py
  unsafe: |
    SHELF = Path("/srv/handbook").resolve()

    class Page(HTTPEndpoint):
        async def get(self, request):
            leaf = SHELF / request.query_params["page"]
            if not leaf.is_relative_to(SHELF):
                raise HTTPException(404)
            return PlainTextResponse(leaf.read_text())
  safe: |
    SHELF = Path("/srv/handbook").resolve()

    class Page(HTTPEndpoint):
        async def get(self, request):
            leaf = (SHELF / request.query_params["page"]).resolve()
            if not leaf.is_relative_to(SHELF):
                raise HTTPException(404)
            return PlainTextResponse(leaf.read_text())
- name: py-scratch-purge
  cwe: 22
  framework: falcon
  path: builds/resources.py
  unsafe: |
    from os.path import join
    from shutil import rmtree

    class Scratch:
        def on_delete(self, req, resp):
            home = join("/var/builds", str(req.context.user.id))
            for run in req.get_media()["runs"]:
                rmtree(join(home, run), ignore_errors=True)
            resp.status = 204
  safe: |
    from os.path import join
    from shutil import rmtree
    from uuid import UUID

    class Scratch:
        def on_delete(self, req, resp):
            home = join("/var/builds", str(req.context.user.id))
            for run in req.get_media()["runs"]:
                rmtree(join(home, str(UUID(run))), ignore_errors=True)
            resp.status = 204
- name: py-dataset-drop
  cwe: 22
  framework: fastapi
  path: intake/upload.py
  unsafe: |
    @router.post("/tables")
    async def accept(blob: UploadFile, who: User = Depends(current_user)):
        label = blob.filename
        if not label.endswith(".csv"):
            raise HTTPException(415)
        async with aiofiles.open(f"/data/inbox/{who.id}/{label}", "wb") as sink:
            await sink.write(await blob.read(5_000_000))
        return {"stored": label}
  safe: |
    @router.post("/tables")
    async def accept(blob: UploadFile, who: User = Depends(current_user)):
        label = PurePosixPath(blob.filename).name
        if not label.endswith(".csv"):
            raise HTTPException(415)
        async with aiofiles.open(f"/data/inbox/{who.id}/{label}", "wb") as sink:
            await sink.write(await blob.read(5_000_000))
        return {"stored": label}
- name: py-theme-bundle
  cwe: 22
  framework: django
  path: themes/views.py
  unsafe: |
    @staff_member_required
    @require_POST
    def install(request):
        dest = tempfile.mkdtemp(prefix="theme-")
        with tarfile.open(fileobj=request.FILES["bundle"]) as pack:
            for item in pack:
                if item.size < 1_000_000:
                    pack.extract(item, dest)
        return HttpResponse(status=201)
  safe: |
    @staff_member_required
    @require_POST
    def install(request):
        dest = tempfile.mkdtemp(prefix="theme-")
        with tarfile.open(fileobj=request.FILES["bundle"]) as pack:
            for item in pack:
                if item.size < 1_000_000:
                    pack.extract(item, dest, filter="data")
        return HttpResponse(status=201)
- name: py-feed-mirror
  cwe: 918
  framework: quart
  path: feeds/mirror.py
  unsafe: |
    @bp.post("/feeds/check")
    async def check():
        doc = await request.get_json()
        where = doc["source"]
        if "feeds.example.com" not in where:
            abort(400)
        async with httpx.AsyncClient(timeout=5) as http:
            got = await http.get(where)
        return {"head": got.text[:500]}
  safe: |
    @bp.post("/feeds/check")
    async def check():
        doc = await request.get_json()
        where = doc["source"]
        if not where.startswith("https://feeds.example.com/"):
            abort(400)
        async with httpx.AsyncClient(timeout=5) as http:
            got = await http.get(where)
        return {"head": got.text[:500]}
- name: py-region-health
  cwe: 918
  framework: pyramid
  path: status/views.py
  unsafe: |
    import urllib3
    from pyramid.view import view_config

    pool = urllib3.PoolManager(timeout=3)

    @view_config(route_name="health", renderer="json")
    def health(request):
        cell = request.params.get("cell", "eu")
        answer = pool.request("GET", "https://%s.status.example.com/v1/health" % cell)
        return {"body": answer.data.decode()}
  safe: |
    import urllib3
    from pyramid.view import view_config

    pool = urllib3.PoolManager(timeout=3)

    @view_config(route_name="health", renderer="json")
    def health(request):
        cell = request.params.get("cell", "eu")
        if cell not in {"eu", "us", "ap"}:
            cell = "eu"
        answer = pool.request("GET", "https://%s.status.example.com/v1/health" % cell)
        return {"body": answer.data.decode()}
- name: py-tag-chips
  cwe: 79
  framework: django
  path: blog/fragments.py
  unsafe: |
    from io import StringIO
    from django.http import HttpResponse

    def chips(request):
        buf = StringIO()
        for word in request.GET.getlist("tag"):
            buf.write(f'<li class="chip">{word.lower()}</li>')
        return HttpResponse("<ul>" + buf.getvalue() + "</ul>")
  safe: |
    from io import StringIO
    from django.http import HttpResponse
    from django.utils.html import escape as h

    def chips(request):
        buf = StringIO()
        for word in request.GET.getlist("tag"):
            buf.write(f'<li class="chip">{h(word.lower())}</li>')
        return HttpResponse("<ul>" + buf.getvalue() + "</ul>")
- name: py-search-banner
  cwe: 79
  framework: flask
  path: portal/search.py
  unsafe: |
    class Search(MethodView):
        def get(self):
            needle = request.args.get("q", "")
            hits = index.lookup(needle)
            banner = None
            if not hits:
                banner = Markup("Nothing for <em>{}</em>".format(needle))
            return render_template("search.html", hits=hits, banner=banner)
  safe: |
    class Search(MethodView):
        def get(self):
            needle = request.args.get("q", "")
            hits = index.lookup(needle)
            banner = None
            if not hits:
                banner = Markup("Nothing for <em>{}</em>").format(needle)
            return render_template("search.html", hits=hits, banner=banner)
- name: py-unsubscribe-page
  cwe: 79
  framework: cherrypy
  path: newsletter/site.py
  unsafe: |
    import cherrypy

    class Lists:
        @cherrypy.expose
        def goodbye(self, address=""):
            shown = address.replace("<script>", "")
            return "<html><body><p>%s has been removed.</p></body></html>" % shown
  safe: |
    import html
    import cherrypy

    class Lists:
        @cherrypy.expose
        def goodbye(self, address=""):
            shown = html.escape(address)
            return "<html><body><p>%s has been removed.</p></body></html>" % shown
- name: py-greeting-preview
  cwe: 1336
  framework: fastapi
  path: campaigns/preview.py
  unsafe: |
    from fastapi import APIRouter, Form
    from jinja2 import Environment

    router = APIRouter()
    env = Environment(autoescape=True)

    @router.post("/preview")
    def preview(opening: str = Form()):
        layout = "<h1>{{ brand }}</h1><p>" + opening + "</p>"
        return {"html": env.from_string(layout).render(brand="Acme")}
  safe: |
    from fastapi import APIRouter, Form
    from jinja2 import Environment

    router = APIRouter()
    env = Environment(autoescape=True)

    @router.post("/preview")
    def preview(opening: str = Form()):
        layout = "<h1>{{ brand }}</h1><p>" + "{{ opening }}" + "</p>"
        return {"html": env.from_string(layout).render(brand="Acme", opening=opening)}
- name: py-threshold-rule
  cwe: 94
  framework: bottle
  path: alerts/rules.py
  unsafe: |
    from bottle import post, request

    @post("/rules/try")
    def try_rule():
        spec = request.json
        left, right = float(spec["value"]), float(spec["limit"])
        sign = spec["op"]
        return {"fires": eval(f"a {sign} b", {"__builtins__": {}}, {"a": left, "b": right})}
  safe: |
    from bottle import post, request

    @post("/rules/try")
    def try_rule():
        spec = request.json
        left, right = float(spec["value"]), float(spec["limit"])
        sign = "<" if spec["op"] == "<" else ">"
        return {"fires": eval(f"a {sign} b", {"__builtins__": {}}, {"a": left, "b": right})}
- name: py-wizard-state
  cwe: 502
  framework: django
  path: onboarding/middleware.py
  unsafe: |
    from base64 import urlsafe_b64decode
    from pickle import loads as thaw

    class WizardState:
        def __init__(self, get_response):
            self.get_response = get_response

        def __call__(self, request):
            crumb = request.COOKIES.get("wizard")
            request.wizard = thaw(urlsafe_b64decode(crumb)) if crumb else {}
            return self.get_response(request)
  safe: |
    from base64 import urlsafe_b64decode
    from json import loads as thaw

    class WizardState:
        def __init__(self, get_response):
            self.get_response = get_response

        def __call__(self, request):
            crumb = request.COOKIES.get("wizard")
            request.wizard = thaw(urlsafe_b64decode(crumb)) if crumb else {}
            return self.get_response(request)
- name: py-pipeline-lint
  cwe: 502
  framework: flask-restful
  path: pipelines/resources.py
  unsafe: |
    import yaml
    from yaml import CLoader as Reader
    from flask import request
    from flask_restful import Resource

    class Lint(Resource):
        def post(self):
            docs = list(yaml.load_all(request.get_data(), Loader=Reader))
            return {"documents": len(docs)}
  safe: |
    import yaml
    from yaml import CSafeLoader as Reader
    from flask import request
    from flask_restful import Resource

    class Lint(Resource):
        def post(self):
            docs = list(yaml.load_all(request.get_data(), Loader=Reader))
            return {"documents": len(docs)}
- name: py-language-return
  cwe: 601
  framework: django
  path: i18n/views.py
  unsafe: |
    class Back(RedirectView):
        permanent = False

        def get_redirect_url(self, *args, **kwargs):
            onward = self.request.GET.get("to", "/")
            if onward.startswith("/"):
                return onward
            return "/"
  safe: |
    class Back(RedirectView):
        permanent = False

        def get_redirect_url(self, *args, **kwargs):
            onward = self.request.GET.get("to", "/")
            if url_has_allowed_host_and_scheme(onward, allowed_hosts=None):
                return onward
            return "/"
- name: py-invoice-xml
  cwe: 611
  framework: flask
  path: billing/einvoice.py
  unsafe: |
    from lxml import etree as ET

    @bp.post("/einvoice")
    @login_required
    def receive():
        reader = ET.XMLParser(resolve_entities=True, load_dtd=True, remove_blank_text=True)
        root = ET.parse(request.files["doc"].stream, reader).getroot()
        return {"supplier": root.findtext("Supplier")}
  safe: |
    from lxml import etree as ET

    @bp.post("/einvoice")
    @login_required
    def receive():
        reader = ET.XMLParser(resolve_entities=False, load_dtd=False, remove_blank_text=True)
        root = ET.parse(request.files["doc"].stream, reader).getroot()
        return {"supplier": root.findtext("Supplier")}
- name: py-directory-lookup
  cwe: 90
  framework: flask
  path: people/directory.py
  unsafe: |
    @bp.get("/people")
    @login_required
    def people():
        terms = ["(objectClass=person)"]
        for attr in ("sn", "ou"):
            if attr in request.args:
                terms.append(f"({attr}={request.args[attr]})")
        g.ldap.search("dc=example,dc=com", "(&" + "".join(terms) + ")", attributes=["cn"])
        return [e.cn.value for e in g.ldap.entries]
  safe: |
    @bp.get("/people")
    @login_required
    def people():
        terms = ["(objectClass=person)"]
        for attr in ("sn", "ou"):
            if attr in request.args:
                terms.append(f"({attr}={escape_filter_chars(request.args[attr])})")
        g.ldap.search("dc=example,dc=com", "(&" + "".join(terms) + ")", attributes=["cn"])
        return [e.cn.value for e in g.ldap.entries]
- name: py-invite-redeem
  cwe: 943
  framework: aiohttp
  path: teams/invites.py
  unsafe: |
    class Redeem(web.View):
        async def post(self):
            sent = await self.request.json()
            criteria = {"code": sent["code"], "used": False}
            invite = await self.request.app["db"].invites.find_one(criteria)
            if invite is None:
                raise web.HTTPNotFound()
            return web.json_response({"team": invite["team"], "link": invite["link"]})
  safe: |
    class Redeem(web.View):
        async def post(self):
            sent = await self.request.json()
            criteria = {"code": str(sent["code"]), "used": False}
            invite = await self.request.app["db"].invites.find_one(criteria)
            if invite is None:
                raise web.HTTPNotFound()
            return web.json_response({"team": invite["team"], "link": invite["link"]})
- name: py-profile-patch
  cwe: 915
  framework: flask
  path: accounts/profile.py
  unsafe: |
    @bp.patch("/me")
    @login_required
    def amend():
        me = db.session.get(User, current_user.id)
        for field, value in request.get_json().items():
            if hasattr(me, field):
                setattr(me, field, value)
        db.session.commit()
        return "", 204
  safe: |
    @bp.patch("/me")
    @login_required
    def amend():
        me = db.session.get(User, current_user.id)
        for field, value in request.get_json().items():
            if field in {"display_name", "timezone"}:
                setattr(me, field, value)
        db.session.commit()
        return "", 204
- name: py-bearer-claims
  cwe: 347
  framework: django-rest-framework
  path: api/authentication.py
  unsafe: |
    import jwt as pyjwt

    class BearerAuth(BaseAuthentication):
        def authenticate(self, request):
            raw = request.headers.get("Authorization", "").removeprefix("Bearer ")
            checks = {"verify_signature": False, "require": ["exp", "sub"]}
            claims = pyjwt.decode(raw, settings.JWT_PUBLIC_KEY, algorithms=["RS256"], options=checks)
            return User.objects.get(pk=claims["sub"]), claims
  safe: |
    import jwt as pyjwt

    class BearerAuth(BaseAuthentication):
        def authenticate(self, request):
            raw = request.headers.get("Authorization", "").removeprefix("Bearer ")
            checks = {"require": ["exp", "sub"]}
            claims = pyjwt.decode(raw, settings.JWT_PUBLIC_KEY, algorithms=["RS256"], options=checks)
            return User.objects.get(pk=claims["sub"]), claims
- name: py-payslip-detail
  cwe: 639
  framework: django
  path: payroll/views.py
  unsafe: |
    class MyPayslip(LoginRequiredMixin, View):
        def get(self, request, pk):
            slip = get_object_or_404(Payslip, pk=pk)
            return JsonResponse({
                "net": str(slip.net),
                "iban": slip.iban,
            })
  safe: |
    class MyPayslip(LoginRequiredMixin, View):
        def get(self, request, pk):
            slip = get_object_or_404(request.user.payslips, pk=pk)
            return JsonResponse({
                "net": str(slip.net),
                "iban": slip.iban,
            })
- name: py-recovery-code
  cwe: 338
  framework: none
  path: accounts/recovery.py
  unsafe: |
    import random
    import string

    _rng = random.Random()

    def begin_password_reset(user, store):
        ticket = "".join(_rng.choices(string.ascii_letters, k=32))
        store.setex(f"reset:{ticket}", 900, user.id)
        return ticket
  safe: |
    import random
    import string

    _rng = random.SystemRandom()

    def begin_password_reset(user, store):
        ticket = "".join(_rng.choices(string.ascii_letters, k=32))
        store.setex(f"reset:{ticket}", 900, user.id)
        return ticket
- name: py-member-passphrase
  cwe: 916
  framework: sqlalchemy
  path: club/models.py
  unsafe: |
    class Member(Base):
        __tablename__ = "members"
        id = mapped_column(Integer, primary_key=True)
        digest = mapped_column(String)

        def set_password(self, phrase):
            salt = os.urandom(16)
            mixed = hashlib.new("sha1", salt + phrase.encode()).digest()
            self.digest = salt.hex() + ":" + mixed.hex()
  safe: |
    class Member(Base):
        __tablename__ = "members"
        id = mapped_column(Integer, primary_key=True)
        digest = mapped_column(String)

        def set_password(self, phrase):
            salt = os.urandom(16)
            mixed = hashlib.pbkdf2_hmac("sha256", phrase.encode(), salt, 600_000)
            self.digest = salt.hex() + ":" + mixed.hex()
- name: py-courier-session
  cwe: 295
  framework: requests
  path: shipping/courier.py
  unsafe: |
    class Courier:
        def __init__(self, key):
            self.http = requests.Session()
            self.http.verify = False
            self.http.headers["X-Key"] = key

        def book(self, parcel):
            return self.http.post("https://courier.example.com/book", json=parcel, timeout=10).json()
  safe: |
    class Courier:
        def __init__(self, key):
            self.http = requests.Session()
            self.http.verify = "/etc/ssl/courier-ca.pem"
            self.http.headers["X-Key"] = key

        def book(self, parcel):
            return self.http.post("https://courier.example.com/book", json=parcel, timeout=10).json()
- name: py-digest-mailer
  cwe: 798
  framework: smtplib
  path: notify/mailer.py
  unsafe: |
    import smtplib
    import ssl

    def deliver(message):
        ctx = ssl.create_default_context()
        with smtplib.SMTP_SSL("mail.example.com", 465, context=ctx) as post:
            post.login("digest@example.com", "Harbour!Kite-7731q")
            post.send_message(message)
  safe: |
    import os
    import smtplib
    import ssl

    def deliver(message):
        ctx = ssl.create_default_context()
        with smtplib.SMTP_SSL("mail.example.com", 465, context=ctx) as post:
            post.login("digest@example.com", os.environ["DIGEST_SMTP_PASSWORD"])
            post.send_message(message)
