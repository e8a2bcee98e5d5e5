# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: py-drf-ledger-order
  cwe: 89
  framework: django-rest-framework
  path: ledger/api/views.py
  unsafe: |
    class LedgerView(APIView):
        permission_classes = [IsAuthenticated]

        def get(self, request):
            col = request.query_params.get("sort", "posted_at")
            bits = ["SELECT id, amount FROM ledger WHERE owner_id = %s"]
            bits.append("ORDER BY " + col)
            with connection.cursor() as cur:
                cur.execute(" ".join(bits), [request.user.pk])
                return Response(cur.fetchall())
  safe: |
    class LedgerView(APIView):
        permission_classes = [IsAuthenticated]

        def get(self, request):
            col = request.query_params.get("sort", "posted_at")
            if col not in ("posted_at", "amount"):
                col = "posted_at"
            bits = ["SELECT id, amount FROM ledger WHERE owner_id = %s"]
            bits.append("ORDER BY " + col)
            with connection.cursor() as cur:
                cur.execute(" ".join(bits), [request.user.pk])
                return Response(cur.fetchall())
- name: py-fastapi-rollup-bucket
  cwe: 89
  framework: fastapi
  path: service/routers/rollups.py
  unsafe: |
    from fastapi import APIRouter, Depends
    from sqlalchemy import text as sql
    from service.db import get_session

    router = APIRouter()

    @router.get("/rollups")
    async def rollups(grain: str, uow=Depends(get_session)):
        stmt = sql(f"SELECT date_trunc('{grain}', seen_at), count(*) FROM sightings GROUP BY 1")
        return [tuple(r) for r in await uow.execute(stmt)]
  safe: |
    from enum import Enum
    from fastapi import APIRouter, Depends
    from sqlalchemy import text as sql
    from service.db import get_session

    router = APIRouter()

    class Grain(str, Enum):
        day = "day"
        week = "week"

    @router.get("/rollups")
    async def rollups(grain: Grain, uow=Depends(get_session)):
        stmt = sql(f"SELECT date_trunc('{grain.value}', seen_at), count(*) FROM sightings GROUP BY 1")
        return [tuple(r) for r in await uow.execute(stmt)]
- name: py-aiohttp-stop-list
  cwe: 89
  framework: aiohttp
  path: transit/handlers/stops.py
  unsafe: |
    class Stops(web.View):
        async def get(self):
            wanted = []
            for piece in self.request.query.getall("id"):
                wanted.append(piece.strip())
            async with self.request.app["pg"].acquire() as c:
                found = await c.fetch("SELECT name FROM stops WHERE id IN ({})".format(",".join(wanted)))
            return web.json_response([r["name"] for r in found])
  safe: |
    class Stops(web.View):
        async def get(self):
            wanted = []
            for piece in self.request.query.getall("id"):
                wanted.append(str(int(piece)))
            async with self.request.app["pg"].acquire() as c:
                found = await c.fetch("SELECT name FROM stops WHERE id IN ({})".format(",".join(wanted)))
            return web.json_response([r["name"] for r in found])
- name: py-falcon-catalog-filter
  cwe: 89
  framework: falcon
  path: catalog/resources.py
  unsafe: |
    class Parts:
        def on_get(self, req, resp):
            q, binds = "SELECT sku, title FROM parts WHERE listed = 1", []
            for field in ("maker", "colour"):
                if val := req.get_param(field):
                    q += f" AND {field} = '{val.replace(';', '')}'"
            resp.media = self._db.execute(q, binds).fetchall()
  safe: |
    class Parts:
        def on_get(self, req, resp):
            q, binds = "SELECT sku, title FROM parts WHERE listed = 1", []
            for field in ("maker", "colour"):
                if val := req.get_param(field):
                    q += f" AND {field} = ?"
                    binds.append(val)
            resp.media = self._db.execute(q, binds).fetchall()
- name: py-dash-rainfall
  cwe: 89
  framework: flask
  path: weather/exports.py
  unsafe: |
    import re
    import pandas as pd
    from flask import abort, request as rq
    from weather.app import bp, engine

    @bp.get("/rainfall")
    def rainfall():
        day = rq.args["day"]
        if not re.match(r"\d{4}-\d{2}-\d{2}", day):
            abort(400)
        frame = pd.read_sql("SELECT station, mm FROM rain WHERE day = '%s'" % day, engine)
        return frame.to_dict("records")
  safe: |
    import re
    import pandas as pd
    from flask import abort, request as rq
    from weather.app import bp, engine

    @bp.get("/rainfall")
    def rainfall():
        day = rq.args["day"]
        if not re.fullmatch(r"\d{4}-\d{2}-\d{2}", day):
            abort(400)
        frame = pd.read_sql("SELECT station, mm FROM rain WHERE day = '%s'" % day, engine)
        return frame.to_dict("records")
- name: py-tornado-whois
  cwe: 78
  framework: tornado
  path: netdesk/handlers.py
  unsafe: |
    class Registration(tornado.web.RequestHandler):
        async def get(self):
            zone = self.get_query_argument("zone").lower()
            line = f"whois -- {zone} | head -n 40"
            child = await asyncio.create_subprocess_shell(line, stdout=asyncio.subprocess.PIPE)
            out, _ = await child.communicate()
            self.write({"record": out.decode()})
  safe: |
    class Registration(tornado.web.RequestHandler):
        async def get(self):
            zone = self.get_query_argument("zone").lower()
            line = f"whois -- {shlex.quote(zone)} | head -n 40"
            child = await asyncio.create_subprocess_shell(line, stdout=asyncio.subprocess.PIPE)
            out, _ = await child.communicate()
            self.write({"record": out.decode()})
- name: py-bottle-print-job
  cwe: 78
  framework: bottle
  path: kiosk/printing.py
  unsafe: |
    import subprocess as sp
    from bottle import post, request

    @post("/labels/print")
    def print_label():
        tray, copies = request.forms.get("tray"), int(request.forms.get("copies", 1))
        argv = ["lp", "-n", str(min(copies, 5)), "-o", "InputSlot=" + tray, "/srv/label.pdf"]
        return {"job": sp.getoutput(" ".join(argv))}
  safe: |
    import subprocess as sp
    from bottle import post, request

    @post("/labels/print")
    def print_label():
        tray, copies = request.forms.get("tray"), int(request.forms.get("copies", 1))
        tray = {"top": "Upper", "bottom": "Lower"}.get(tray, "Auto")
        argv = ["lp", "-n", str(min(copies, 5)), "-o", "InputSlot=" + tray, "/srv/label.pdf"]
        return {"job": sp.getoutput(" ".join(argv))}
- name: py-ninja-poster-frame
  cwe: 78
  framework: django-ninja
  path: studio/api.py
  unsafe: |
    class FrameIn(Schema):
        offset: str

    @api.post("/stream/poster", auth=django_auth)
    def poster(request, spec: FrameIn):
        recipe = "ffmpeg -y -ss {} -i /srv/live.mp4 -frames:v 1 /srv/poster.jpg".format(spec.offset)
        subprocess.run(["bash", "-c", recipe], check=True, timeout=30)
        return {"ok": True}
  safe: |
    class FrameIn(Schema):
        offset: float

    @api.post("/stream/poster", auth=django_auth)
    def poster(request, spec: FrameIn):
        recipe = "ffmpeg -y -ss {:.2f} -i /srv/live.mp4 -frames:v 1 /srv/poster.jpg".format(spec.offset)
        subprocess.run(["bash", "-c", recipe], check=True, timeout=30)
        return {"ok": True}
- name: py-starlette-manual
  cwe: 22
  framework: starlette
  path: docsite/endpoints.py
  unsafe: |
    SHELF = Path("/srv/manuals")

    class Manual(HTTPEndpoint):
        async def get(self, request):
            spot = SHELF / request.query_params["doc"]
            if not str(spot).startswith(str(SHELF)):
                raise HTTPException(404)
            return FileResponse(spot)
  safe: |
    SHELF = Path("/srv/manuals")

    class Manual(HTTPEndpoint):
        async def get(self, request):
            spot = (SHELF / request.query_params["doc"]).resolve()
            if not spot.is_relative_to(SHELF):
                raise HTTPException(404)
            return FileResponse(spot)
- name: py-pyramid-discard-drafts
  cwe: 22
  framework: pyramid
  path: press/views/drafts.py
  unsafe: |
    @view_config(route_name="discard", request_method="POST", renderer="json", permission="edit", require_csrf=True)
    def discard(request):
        home = request.registry.settings["drafts.dir"]
        gone = 0
        for token in request.json_body["drafts"]:
            shutil.rmtree(os.path.join(home, token))
            gone += 1
        return {"removed": gone}
  safe: |
    @view_config(route_name="discard", request_method="POST", renderer="json", permission="edit", require_csrf=True)
    def discard(request):
        home = request.registry.settings["drafts.dir"]
        gone = 0
        for token in request.json_body["drafts"]:
            shutil.rmtree(os.path.join(home, uuid.UUID(token).hex))
            gone += 1
        return {"removed": gone}
- name: py-sanic-scan-upload
  cwe: 22
  framework: sanic
  path: intake/scans.py
  unsafe: |
    @bp.post("/scans")
    @protected
    async def receive(req):
        part = req.files.get("scan")
        leaf = part.name
        if not leaf.endswith(".pdf"):
            raise BadRequest("PDF only")
        async with aiofiles.open(f"/var/intake/{leaf}", "xb") as fh:
            await fh.write(part.body)
        return empty()
  safe: |
    @bp.post("/scans")
    @protected
    async def receive(req):
        part = req.files.get("scan")
        leaf = PurePosixPath(part.name).name
        if not leaf.endswith(".pdf"):
            raise BadRequest("PDF only")
        async with aiofiles.open(f"/var/intake/{leaf}", "xb") as fh:
            await fh.write(part.body)
        return empty()
- name: py-cherrypy-glossary
  cwe: 22
  framework: cherrypy
  path: lexicon/web.py
  unsafe: |
    class Glossary:
        @cherrypy.expose
        def download(self, edition="current.csv"):
            shelf = "/opt/lexicon/editions"
            edition = edition.replace("../", "")
            return serve_file(shelf + "/" + edition, "text/csv", "attachment")
  safe: |
    class Glossary:
        @cherrypy.expose
        def download(self, edition="current.csv"):
            shelf = "/opt/lexicon/editions"
            if edition not in os.listdir(shelf):
                raise cherrypy.NotFound()
            return serve_file(shelf + "/" + edition, "text/csv", "attachment")
- name: py-litestar-feed
  cwe: 918
  framework: litestar
  path: reader/controllers.py
  unsafe: |
    class Feeds(Controller):
        path = "/feeds"

        @post("/peek")
        async def peek(self, data: dict[str, str]) -> dict:
            origin = data["source"]
            if "feeds.example.com" not in origin:
                raise ValidationException("unknown publisher")
            async with httpx.AsyncClient(timeout=5) as ua:
                got = await ua.get(origin)
            return {"head": got.text[:500]}
  safe: |
    class Feeds(Controller):
        path = "/feeds"

        @post("/peek")
        async def peek(self, data: dict[str, str]) -> dict:
            origin = httpx.URL(data["source"])
            if origin.scheme != "https" or origin.host != "feeds.example.com":
                raise ValidationException("unknown publisher")
            async with httpx.AsyncClient(timeout=5) as ua:
                got = await ua.get(origin)
            return {"head": got.text[:500]}
- name: py-restful-region-status
  cwe: 918
  framework: flask-restful
  path: gateway/resources/status.py
  unsafe: |
    class RegionStatus(Resource):
        def get(self):
            p = reqparse.RequestParser()
            p.add_argument("region", location="args", required=True)
            opts = p.parse_args()
            where = "https://%s.status.example.com/v1/summary" % opts["region"]
            return requests.get(where, timeout=4).json()
  safe: |
    class RegionStatus(Resource):
        def get(self):
            p = reqparse.RequestParser()
            p.add_argument("region", location="args", required=True, choices=("eu", "us", "ap"))
            opts = p.parse_args()
            where = "https://%s.status.example.com/v1/summary" % opts["region"]
            return requests.get(where, timeout=4).json()
- name: py-django-tile-proxy
  cwe: 918
  framework: django
  path: maps/views.py
  unsafe: |
    from urllib import parse, request as fetcher
    from django.http import HttpResponse
    from django.views import View

    class Tile(View):
        def get(self, request):
            ref = request.GET["tile"]
            upstream = parse.urljoin("https://tiles.example.com/v2/", ref)
            with fetcher.urlopen(upstream, timeout=5) as r:
                return HttpResponse(r.read(), content_type="image/png")
  safe: |
    from urllib import parse, request as fetcher
    from django.http import HttpResponse
    from django.views import View

    class Tile(View):
        def get(self, request):
            ref = request.GET["tile"]
            upstream = "https://tiles.example.com/v2/tile?" + parse.urlencode({"ref": ref})
            with fetcher.urlopen(upstream, timeout=5) as r:
                return HttpResponse(r.read(), content_type="image/png")
- name: py-django-chips
  cwe: 79
  framework: django
  path: shop/views/listing.py
  unsafe: |
    class Listing(TemplateView):
        template_name = "shop/listing.html"

        def get_context_data(self, **kw):
            ctx = super().get_context_data(**kw)
            chips = ["<li>%s</li>" % t for t in self.request.GET.getlist("tag")]
            ctx["chips"] = mark_safe("".join(chips))
            return ctx
  safe: |
    class Listing(TemplateView):
        template_name = "shop/listing.html"

        def get_context_data(self, **kw):
            ctx = super().get_context_data(**kw)
            chips = ["<li>%s</li>" % conditional_escape(t) for t in self.request.GET.getlist("tag")]
            ctx["chips"] = mark_safe("".join(chips))
            return ctx
- name: py-stdlib-not-found
  cwe: 79
  framework: http.server
  path: panel/server.py
  unsafe: |
    class Panel(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = parse_qs(urlsplit(self.path).query).get("unit", [""])[0]
            page = io.StringIO()
            page.write("<h1>No readings for ")
            page.write(asked)
            page.write("</h1>")
            self.send_response(404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.getvalue().encode())
  safe: |
    class Panel(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = parse_qs(urlsplit(self.path).query).get("unit", [""])[0]
            page = io.StringIO()
            page.write("<h1>No readings for ")
            page.write(re.sub(r"[^A-Za-z0-9_-]", "", asked))
            page.write("</h1>")
            self.send_response(404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.getvalue().encode())
- name: py-quart-unsubscribed
  cwe: 79
  framework: quart
  path: mailer/pages.py
  unsafe: |
    @pages.get("/goodbye")
    async def goodbye():
        who = request.args.get("address", "")
        if "@" not in who:
            abort(400)
        note = Markup("<p>We will stop writing to <b>{}</b>.</p>".format(who))
        return await render_template("plain.html", note=note)
  safe: |
    @pages.get("/goodbye")
    async def goodbye():
        who = request.args.get("address", "")
        if "@" not in who:
            abort(400)
        note = Markup("<p>We will stop writing to <b>{}</b>.</p>").format(who)
        return await render_template("plain.html", note=note)
- name: py-django-after-login
  cwe: 601
  framework: django
  path: accounts/views.py
  unsafe: |
    class SignIn(LoginView):
        template_name = "accounts/signin.html"

        def form_valid(self, form):
            login(self.request, form.get_user())
            onward = self.request.POST.get("continue", "/")
            if not onward.startswith("/"):
                onward = "/"
            return HttpResponseRedirect(onward)
  safe: |
    class SignIn(LoginView):
        template_name = "accounts/signin.html"

        def form_valid(self, form):
            login(self.request, form.get_user())
            onward = self.request.POST.get("continue", "/")
            if not url_has_allowed_host_and_scheme(onward, allowed_hosts={"app.example.com"}):
                onward = "/"
            return HttpResponseRedirect(onward)
- name: py-fastapi-leave
  cwe: 601
  framework: fastapi
  path: portal/routes/links.py
  unsafe: |
    @router.get("/leave")
    def leave(to: Annotated[str, Query(max_length=200)]):
        match to:
            case "help":
                landing = "https://help.example.com/"
            case _:
                landing = to
        return RedirectResponse(landing, status_code=303)
  safe: |
    @router.get("/leave")
    def leave(to: Annotated[str, Query(max_length=200)]):
        match to:
            case "help":
                landing = "https://help.example.com/"
            case _:
                landing = "/"
        return RedirectResponse(landing, status_code=303)
- name: py-flask-wizard-state
  cwe: 502
  framework: flask
  path: onboarding/wizard.py
  unsafe: |
    from base64 import urlsafe_b64decode
    from pickle import loads as thaw
    from flask import g, request
    from onboarding import bp

    @bp.before_request
    def restore():
        crumb = request.cookies.get("wizard")
        g.answers = thaw(urlsafe_b64decode(crumb)) if crumb else {}
  safe: |
    from base64 import urlsafe_b64decode
    from json import loads as thaw
    from flask import g, request
    from onboarding import bp

    @bp.before_request
    def restore():
        crumb = request.cookies.get("wizard")
        g.answers = thaw(urlsafe_b64decode(crumb)) if crumb else {}
- name: py-fastapi-array-upload
  cwe: 502
  framework: fastapi
  path: inference/routes.py
  unsafe: |
    @router.post("/embeddings/shape")
    async def shape(blob: UploadFile):
        if not blob.filename.endswith(".npy"):
            raise HTTPException(415)
        buf = io.BytesIO(await blob.read(2_000_000))
        grid = np.load(buf, allow_pickle=True)
        return {"shape": list(grid.shape)}
  safe: |
    @router.post("/embeddings/shape")
    async def shape(blob: UploadFile):
        if not blob.filename.endswith(".npy"):
            raise HTTPException(415)
        buf = io.BytesIO(await blob.read(2_000_000))
        grid = np.load(buf, allow_pickle=False)
        return {"shape": list(grid.shape)}
- name: py-lambda-threshold
  cwe: 94
  framework: aws-lambda
  path: functions/alerts/handler.py
  unsafe: |
    def lambda_handler(event, context):
        rule = json.loads(event["body"])
        op, bound = rule["op"], rule["bound"]
        if op not in {"<", ">", "=="}:
            return {"statusCode": 400}
        hits = [v for v in latest_readings() if eval(f"v {op} {bound}", {"v": v})]
        return {"statusCode": 200, "body": json.dumps(hits)}
  safe: |
    def lambda_handler(event, context):
        rule = json.loads(event["body"])
        op, bound = rule["op"], float(rule["bound"])
        compare = {"<": operator.lt, ">": operator.gt, "==": operator.eq}.get(op)
        if compare is None:
            return {"statusCode": 400}
        hits = [v for v in latest_readings() if compare(v, bound)]
        return {"statusCode": 200, "body": json.dumps(hits)}
- name: py-methodview-card-preview
  cwe: 1336
  framework: flask
  path: cards/preview.py
  unsafe: |
    class Preview(MethodView):
        env = jinja2.Environment(autoescape=True)

        def post(self):
            line = html.escape(request.form["greeting"])
            layout = "<h2>{{ shop }}</h2><p>" + line + "</p>"
            return self.env.from_string(layout).render(shop="Paper Moon")
  safe: |
    class Preview(MethodView):
        env = jinja2.Environment(autoescape=True)

        def post(self):
            line = request.form["greeting"]
            layout = "<h2>{{ shop }}</h2><p>{{ line }}</p>"
            return self.env.from_string(layout).render(shop="Paper Moon", line=line)
- name: py-drf-invoice-xml
  cwe: 611
  framework: django-rest-framework
  path: billing/einvoice.py
  unsafe: |
    @api_view(["POST"])
    @permission_classes([IsAuthenticated])
    def inspect(request):
        reader = etree.XMLParser(load_dtd=True, resolve_entities=True)
        doc = etree.parse(request.FILES["invoice"], reader)
        return Response({"supplier": doc.findtext("Supplier")})
  safe: |
    @api_view(["POST"])
    @permission_classes([IsAuthenticated])
    def inspect(request):
        reader = etree.XMLParser(load_dtd=False, resolve_entities=False, no_network=True)
        doc = etree.parse(request.FILES["invoice"], reader)
        return Response({"supplier": doc.findtext("Supplier")})
- name: py-ldap-people
  cwe: 90
  framework: flask
  path: intranet/people.py
  unsafe: |
    @people.get("/lookup")
    @login_required
    def lookup():
        surname = request.values.get("sn", "")
        terms = ["(objectClass=person)", f"(sn={surname})"]
        directory.search("ou=staff,dc=example,dc=com", "(&%s)" % "".join(terms), attributes=["cn"])
        return jsonify([str(e.cn) for e in directory.entries])
  safe: |
    @people.get("/lookup")
    @login_required
    def lookup():
        surname = escape_filter_chars(request.values.get("sn", ""))
        terms = ["(objectClass=person)", f"(sn={surname})"]
        directory.search("ou=staff,dc=example,dc=com", "(&%s)" % "".join(terms), attributes=["cn"])
        return jsonify([str(e.cn) for e in directory.entries])
- name: py-motor-voucher
  cwe: 943
  framework: aiohttp
  path: promo/redeem.py
  unsafe: |
    async def redeem(request):
        sent = await request.json()
        match = {"spent": False}
        match["code"] = sent["code"]
        hit = await request.app["db"].vouchers.find_one_and_update(match, {"$set": {"spent": True}})
        return web.json_response({"credit": hit["credit"] if hit else 0})
  safe: |
    async def redeem(request):
        sent = await request.json()
        match = {"spent": False}
        match["code"] = str(sent["code"])
        hit = await request.app["db"].vouchers.find_one_and_update(match, {"$set": {"spent": True}})
        return web.json_response({"credit": hit["credit"] if hit else 0})
- name: py-profile-setattr
  cwe: 915
  framework: flask
  path: members/profile.py
  unsafe: |
    @bp.patch("/me")
    @login_required
    def amend():
        me = db.session.get(User, current_user.id)
        for k, v in request.get_json().items():
            if hasattr(me, k):
                setattr(me, k, v)
        db.session.commit()
        return "", 204
  safe: |
    @bp.patch("/me")
    @login_required
    def amend():
        me = db.session.get(User, current_user.id)
        for k, v in request.get_json().items():
            if k in {"display_name", "timezone"}:
                setattr(me, k, v)
        db.session.commit()
        return "", 204
- name: py-payslip-owner
  cwe: 639
  framework: django
  path: payroll/views.py
  unsafe: |
    @login_required
    def my_payslip(request, pk):
        slip = get_object_or_404(Payslip, pk=pk)
        return JsonResponse(
            {"net": str(slip.net), "iban": slip.iban, "period": slip.period}
        )
  safe: |
    @login_required
    def my_payslip(request, pk):
        slip = get_object_or_404(Payslip, pk=pk, employee__user=request.user)
        return JsonResponse(
            {"net": str(slip.net), "iban": slip.iban, "period": slip.period}
        )
- name: py-bearer-claims
  cwe: 347
  framework: fastapi
  path: service/deps.py
  unsafe: |
    from jose import jwt as tokens

    async def principal(cred=Depends(HTTPBearer())):
        claims = tokens.get_unverified_claims(cred.credentials)
        if claims["iss"] != "https://id.example.com":
            raise HTTPException(401)
        return await Account.get(claims["sub"])
  safe: |
    from jose import jwt as tokens

    async def principal(cred=Depends(HTTPBearer())):
        claims = tokens.decode(cred.credentials, settings.public_key, algorithms=["RS256"], audience="api")
        if claims["iss"] != "https://id.example.com":
            raise HTTPException(401)
        return await Account.get(claims["sub"])
- name: py-recovery-code
  cwe: 338
  framework: django
  path: accounts/recovery.py
  unsafe: |
    import random
    import string

    def start_recovery(member):
        rng = random.Random()
        member.reset_token = "".join(rng.choice(string.ascii_letters) for _ in range(32))
        member.save(update_fields=["reset_token"])
  safe: |
    import random
    import string

    def start_recovery(member):
        rng = random.SystemRandom()
        member.reset_token = "".join(rng.choice(string.ascii_letters) for _ in range(32))
        member.save(update_fields=["reset_token"])
- name: py-smtp-relay
  cwe: 798
  framework: smtplib
  path: notify/relay.py
  unsafe: |
    import smtplib
    import ssl

    def deliver(msg):
        with smtplib.SMTP_SSL("mail.example.com", context=ssl.create_default_context()) as s:
            s.login("notifier", "Heron-Quilt-7741-mq")
            s.send_message(msg)
  safe: |
    import os
    import smtplib
    import ssl

    def deliver(msg):
        with smtplib.SMTP_SSL("mail.example.com", context=ssl.create_default_context()) as s:
            s.login("notifier", os.environ["RELAY_PASSWORD"])
            s.send_message(msg)
