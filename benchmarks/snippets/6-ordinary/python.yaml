# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: py-event-search-city
  cwe: 89
  framework: flask
  path: boxoffice/events.py
  unsafe: |
    from flask import Blueprint, jsonify, request
    from .db import get_db

    bp = Blueprint("events", __name__)

    @bp.get("/events")
    def list_events():
        city = request.args.get("city", "")
        rows = get_db().execute(f"SELECT id, title FROM events WHERE city = '{city}'").fetchall()
        return jsonify([dict(r) for r in rows])
  safe: |
    from flask import Blueprint, jsonify, request
    from .db import get_db

    bp = Blueprint("events", __name__)

    @bp.get("/events")
    def list_events():
        city = request.args.get("city", "")
        rows = get_db().execute("SELECT id, title FROM events WHERE city = ?", (city,)).fetchall()
        return jsonify([dict(r) for r in rows])

- name: py-listing-order
  cwe: 89
  framework: fastapi
  path: rentals/routers/listings.py
  unsafe: |
    @router.get("/listings")
    def listings(sort: str = "rent", db: Session = Depends(get_db)):
        stmt = "SELECT id, title, rent FROM listings WHERE published"
        stmt += " ORDER BY " + sort
        return db.execute(text(stmt)).mappings().all()
  safe: |
    @router.get("/listings")
    def listings(sort: str = "rent", db: Session = Depends(get_db)):
        if sort not in ("rent", "bedrooms", "listed_at"):
            raise HTTPException(400, "Unknown sort column")
        stmt = "SELECT id, title, rent FROM listings WHERE published"
        stmt += " ORDER BY " + sort
        return db.execute(text(stmt)).mappings().all()

- name: py-builds-by-branch
  cwe: 89
  framework: django
  path: dashboard/builds/views.py
  unsafe: |
    branch = request.GET.get("branch", "main")
    builds = Build.objects.raw(
        "SELECT * FROM builds_build WHERE branch = '%s' ORDER BY id DESC" % branch
    )
  safe: |
    branch = request.GET.get("branch", "main")
    builds = Build.objects.raw(
        "SELECT * FROM builds_build WHERE branch = %s ORDER BY id DESC", [branch]
    )

- name: py-venue-filter
  cwe: 89
  framework: aiohttp
  path: boxoffice/handlers/venues.py
  unsafe: |
    async def venues(request):
        clauses = ["active"]
        region = request.query.get("region")
        if region:
            clauses.append("region = '{}'".format(region))
        where = " AND ".join(clauses)
        async with request.app["pool"].acquire() as conn:
            rows = await conn.fetch(f"SELECT id, name FROM venues WHERE {where}")
        return web.json_response([dict(r) for r in rows])
  safe: |
    async def venues(request):
        clauses, args = ["active"], []
        region = request.query.get("region")
        if region:
            args.append(region)
            clauses.append("region = ${}".format(len(args)))
        where = " AND ".join(clauses)
        async with request.app["pool"].acquire() as conn:
            rows = await conn.fetch(f"SELECT id, name FROM venues WHERE {where}", *args)
        return web.json_response([dict(r) for r in rows])

- name: py-no-results-page
  cwe: 79
  framework: flask
  path: boxoffice/search.py
  unsafe: |
    @app.route("/search")
    def search():
        term = request.args.get("q", "")
        events = find_events(term)
        if not events:
            return f"<h2>No shows match {term}</h2>"
        return render_template("results.html", events=events)
  safe: |
    @app.route("/search")
    def search():
        term = request.args.get("q", "")
        events = find_events(term)
        if not events:
            return f"<h2>No shows match {escape(term)}</h2>"
        return render_template("results.html", events=events)

- name: py-enquiry-banner
  cwe: 79
  framework: django
  path: rentals/enquiries/views.py
  unsafe: |
    from django.shortcuts import render
    from django.utils.safestring import mark_safe

    def enquiry_sent(request):
        name = request.GET.get("name", "there")
        banner = mark_safe("Thanks, <strong>" + name + "</strong>. An agent will call you.")
        return render(request, "enquiries/sent.html", {"banner": banner})
  safe: |
    from django.shortcuts import render
    from django.utils.html import format_html

    def enquiry_sent(request):
        name = request.GET.get("name", "there")
        banner = format_html("Thanks, <strong>{}</strong>. An agent will call you.", name)
        return render(request, "enquiries/sent.html", {"banner": banner})

- name: py-queue-heading
  cwe: 79
  framework: tornado
  path: dashboard/handlers/queue.py
  unsafe: |
    class QueueHandler(tornado.web.RequestHandler):
        def get(self):
            label = self.get_argument("label", "default")
            depth = scheduler.depth(label)
            self.write("<h1>Queue %s</h1><p>%d waiting</p>" % (label, depth))
  safe: |
    class QueueHandler(tornado.web.RequestHandler):
        def get(self):
            label = self.get_argument("label", "default")
            depth = scheduler.depth(label)
            self.write("<h1>Queue %s</h1><p>%d waiting</p>" % (tornado.escape.xhtml_escape(label), depth))

- name: py-author-log
  cwe: 78
  framework: flask
  path: dashboard/commits.py
  unsafe: |
    @bp.get("/commits")
    @login_required
    def commits():
        author = request.args["author"]
        cmd = f"git log --oneline -n 30 --author={author}"
        out = subprocess.check_output(cmd, shell=True, cwd=REPO_DIR, text=True)
        return {"commits": out.splitlines()}
  safe: |
    @bp.get("/commits")
    @login_required
    def commits():
        author = request.args["author"]
        cmd = ["git", "log", "--oneline", "-n", "30", f"--author={author}"]
        out = subprocess.check_output(cmd, cwd=REPO_DIR, text=True)
        return {"commits": out.splitlines()}

- name: py-badge-print
  cwe: 78
  framework: django
  path: boxoffice/printing/views.py
  unsafe: |
    title = request.POST["job_title"]
    os.system("lp -d frontdesk -t '" + title + "' /var/spool/boxoffice/batch.pdf")
  safe: |
    title = request.POST["job_title"]
    os.system("lp -d frontdesk -t " + shlex.quote(title) + " /var/spool/boxoffice/batch.pdf")

- name: py-brochure-download
  cwe: 22
  framework: flask
  path: rentals/brochures.py
  unsafe: |
    @app.get("/brochures")
    def brochure():
        name = request.args["file"]
        location = os.path.join(app.config["BROCHURE_DIR"], name)
        return send_file(location, as_attachment=True)
  safe: |
    @app.get("/brochures")
    def brochure():
        name = request.args["file"]
        return send_from_directory(app.config["BROCHURE_DIR"], name, as_attachment=True)

- name: py-step-log
  cwe: 22
  framework: fastapi
  path: dashboard/api/logs.py
  unsafe: |
    from pathlib import Path
    from fastapi import APIRouter, Depends
    from .auth import require_staff

    router = APIRouter(dependencies=[Depends(require_staff)])
    LOG_ROOT = Path("/srv/ci/logs").resolve()

    @router.get("/logs/{rel:path}")
    def read_log(rel: str):
        target = LOG_ROOT / rel
        return {"text": target.read_text()}
  safe: |
    from pathlib import Path
    from fastapi import APIRouter, Depends, HTTPException
    from .auth import require_staff

    router = APIRouter(dependencies=[Depends(require_staff)])
    LOG_ROOT = Path("/srv/ci/logs").resolve()

    @router.get("/logs/{rel:path}")
    def read_log(rel: str):
        target = (LOG_ROOT / rel).resolve()
        if not target.is_relative_to(LOG_ROOT):
            raise HTTPException(404)
        return {"text": target.read_text()}

- name: py-report-bundle
  cwe: 22
  framework: django
  path: dashboard/reports/ingest.py
  unsafe: |
    def ingest_report(request, build):
        with tarfile.open(fileobj=request.FILES["bundle"], mode="r:gz") as archive:
            archive.extractall(build.report_dir)
  safe: |
    def ingest_report(request, build):
        with tarfile.open(fileobj=request.FILES["bundle"], mode="r:gz") as archive:
            archive.extractall(build.report_dir, filter="data")

- name: py-calendar-import
  cwe: 918
  framework: flask
  path: rentals/calendars.py
  unsafe: |
    @bp.post("/calendars/preview")
    @login_required
    def preview_calendar():
        feed = request.get_json()["feed_url"]
        resp = requests.get(feed, timeout=5)
        return {"bookings": parse_ical(resp.text)}
  safe: |
    FEED_PREFIXES = ("https://ical.example.com/", "https://stays.example.org/")

    @bp.post("/calendars/preview")
    @login_required
    def preview_calendar():
        feed = request.get_json()["feed_url"]
        if not feed.startswith(FEED_PREFIXES):
            abort(400)
        resp = requests.get(feed, timeout=5, allow_redirects=False)
        return {"bookings": parse_ical(resp.text)}

- name: py-runner-health
  cwe: 918
  framework: fastapi
  path: dashboard/api/runners.py
  unsafe: |
    @router.get("/runners/health")
    async def runner_health(runner: str, user=Depends(current_user)):
        async with httpx.AsyncClient(timeout=3) as client:
            reply = await client.get(f"https://{runner}/healthz")
        return reply.json()
  safe: |
    RUNNERS = {"linux": "linux.ci.example.com", "mac": "mac.ci.example.com"}

    @router.get("/runners/health")
    async def runner_health(runner: str, user=Depends(current_user)):
        host = RUNNERS.get(runner)
        if host is None:
            raise HTTPException(404)
        async with httpx.AsyncClient(timeout=3) as client:
            reply = await client.get(f"https://{host}/healthz")
        return reply.json()

- name: py-recent-cookie
  cwe: 502
  framework: flask
  path: rentals/recent.py
  unsafe: |
    raw = request.cookies.get("recently_viewed")
    recent = pickle.loads(base64.b64decode(raw)) if raw else []
  safe: |
    raw = request.cookies.get("recently_viewed")
    recent = json.loads(base64.b64decode(raw)) if raw else []

- name: py-pipeline-lint
  cwe: 502
  framework: django-rest-framework
  path: dashboard/pipelines/api.py
  unsafe: |
    class PipelineLint(APIView):
        permission_classes = [IsAuthenticated]

        def post(self, request):
            spec = yaml.load(request.data["source"], Loader=yaml.Loader)
            return Response({"problems": lint_pipeline(spec)})
  safe: |
    class PipelineLint(APIView):
        permission_classes = [IsAuthenticated]

        def post(self, request):
            spec = yaml.load(request.data["source"], Loader=yaml.SafeLoader)
            return Response({"problems": lint_pipeline(spec)})

- name: py-seat-list
  cwe: 94
  framework: bottle
  path: boxoffice/seating.py
  unsafe: |
    @post("/quote")
    def quote():
        picked = request.forms.get("seats", "[]")
        seats = eval(picked)
        return {"total": price_seats(seats)}
  safe: |
    @post("/quote")
    def quote():
        picked = request.forms.get("seats", "[]")
        seats = json.loads(picked)
        return {"total": price_seats(seats)}

- name: py-gift-preview
  cwe: 1336
  framework: flask
  path: boxoffice/gifts.py
  unsafe: |
    @bp.post("/gift/preview")
    def gift_preview():
        note = request.form["note"]
        page = "{% extends 'card.html' %}{% block note %}" + note + "{% endblock %}"
        return render_template_string(page)
  safe: |
    @bp.post("/gift/preview")
    def gift_preview():
        note = request.form["note"]
        page = "{% extends 'card.html' %}{% block note %}{{ note }}{% endblock %}"
        return render_template_string(page, note=note)

- name: py-after-login
  cwe: 601
  framework: django
  path: rentals/accounts/views.py
  unsafe: |
    def finish_login(request, user):
        login(request, user)
        destination = request.GET.get("next", "/portal/")
        return redirect(destination)
  safe: |
    def finish_login(request, user):
        login(request, user)
        destination = request.GET.get("next", "/portal/")
        if not url_has_allowed_host_and_scheme(destination, allowed_hosts={request.get_host()}):
            destination = "/portal/"
        return redirect(destination)

- name: py-lease-detail
  cwe: 639
  framework: django
  path: rentals/portal/views.py
  unsafe: |
    @login_required
    def my_lease(request, lease_id):
        lease = get_object_or_404(Lease, pk=lease_id)
        return render(request, "portal/lease.html", {"lease": lease, "bank": lease.bank_details})
  safe: |
    @login_required
    def my_lease(request, lease_id):
        lease = get_object_or_404(Lease, pk=lease_id, tenant=request.user)
        return render(request, "portal/lease.html", {"lease": lease, "bank": lease.bank_details})

- name: py-admin-refund
  cwe: 862
  framework: fastapi
  path: boxoffice/api/admin.py
  unsafe: |
    app = FastAPI()

    @app.get("/admin/orders")
    def all_orders(admin=Depends(require_admin)):
        return orders.recent()

    @app.post("/admin/orders/{order_id}/refund")
    def refund(order_id: int):
        return orders.refund(order_id)
  safe: |
    app = FastAPI()

    @app.get("/admin/orders")
    def all_orders(admin=Depends(require_admin)):
        return orders.recent()

    @app.post("/admin/orders/{order_id}/refund")
    def refund(order_id: int, admin=Depends(require_admin)):
        return orders.refund(order_id)

- name: py-payout-account
  cwe: 352
  framework: django
  path: rentals/landlords/views.py
  unsafe: |
    @csrf_exempt
    @login_required
    @require_POST
    def change_payout_account(request):
        landlord = request.user.landlord
        landlord.iban = clean_iban(request.POST["iban"])
        landlord.save(update_fields=["iban"])
        return redirect("landlords:settings")
  safe: |
    @csrf_protect
    @login_required
    @require_POST
    def change_payout_account(request):
        landlord = request.user.landlord
        landlord.iban = clean_iban(request.POST["iban"])
        landlord.save(update_fields=["iban"])
        return redirect("landlords:settings")

- name: py-app-factory
  cwe: 798
  framework: flask
  path: boxoffice/factory.py
  unsafe: |
    from flask import Flask

    def create_app():
        app = Flask(__name__)
        app.config["SECRET_KEY"] = "t9Qm4vLr72xBd0ZkWn5hYc38"
        return app
  safe: |
    import os
    from flask import Flask

    def create_app():
        app = Flask(__name__)
        app.config["SECRET_KEY"] = os.environ["BOXOFFICE_SECRET_KEY"]
        return app

- name: py-tenant-register
  cwe: 916
  framework: sqlalchemy
  path: rentals/services/tenants.py
  unsafe: |
    def register_tenant(session, email, password):
        digest = hashlib.sha256(password.encode()).hexdigest()
        session.add(Tenant(email=email, password_hash=digest))
        session.commit()
  safe: |
    def register_tenant(session, email, password):
        digest = bcrypt.hashpw(password.encode(), bcrypt.gensalt()).decode()
        session.add(Tenant(email=email, password_hash=digest))
        session.commit()

- name: py-reset-link
  cwe: 338
  framework: django
  path: boxoffice/accounts/recovery.py
  unsafe: |
    alphabet = string.ascii_letters + string.digits
    reset_token = "".join(random.choice(alphabet) for _ in range(32))
    send_reset_email(customer, reset_token)
  safe: |
    alphabet = string.ascii_letters + string.digits
    reset_token = "".join(secrets.choice(alphabet) for _ in range(32))
    send_reset_email(customer, reset_token)

- name: py-reference-check
  cwe: 295
  framework: requests
  path: rentals/integrations/referencing.py
  unsafe: |
    def submit_reference(applicant):
        resp = requests.post(
            "https://referencing.example.com/v2/checks",
            json=applicant.as_payload(),
            timeout=10,
            verify=False,
        )
        resp.raise_for_status()
        return resp.json()["id"]
  safe: |
    def submit_reference(applicant):
        resp = requests.post(
            "https://referencing.example.com/v2/checks",
            json=applicant.as_payload(),
            timeout=10,
            verify="/etc/rentals/referencing-ca.pem",
        )
        resp.raise_for_status()
        return resp.json()["id"]

- name: py-bearer-user
  cwe: 347
  framework: fastapi
  path: dashboard/auth.py
  unsafe: |
    async def current_user(token: str = Depends(oauth2_scheme)):
        claims = jwt.decode(token, options={"verify_signature": False})
        return await users.get(claims["sub"])
  safe: |
    async def current_user(token: str = Depends(oauth2_scheme)):
        claims = jwt.decode(token, settings.jwt_public_key, algorithms=["RS256"], audience="dashboard")
        return await users.get(claims["sub"])

- name: py-junit-upload
  cwe: 611
  framework: lxml
  path: dashboard/results.py
  unsafe: |
    parser = etree.XMLParser(resolve_entities=True, load_dtd=True)
    root = etree.fromstring(request.get_data(), parser)
    failures = [node.text for node in root.iter("failure")]
  safe: |
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    root = etree.fromstring(request.get_data(), parser)
    failures = [node.text for node in root.iter("failure")]

- name: py-repair-photo
  cwe: 434
  framework: flask
  path: rentals/repairs.py
  unsafe: |
    @bp.post("/repairs/photo")
    @login_required
    def add_photo():
        photo = request.files["photo"]
        ext = os.path.splitext(photo.filename)[1].lower()
        stored = uuid.uuid4().hex + ext
        photo.save(os.path.join(current_app.static_folder, "repairs", stored))
        return {"url": f"/static/repairs/{stored}"}
  safe: |
    @bp.post("/repairs/photo")
    @login_required
    def add_photo():
        photo = request.files["photo"]
        ext = os.path.splitext(photo.filename)[1].lower()
        if ext not in {".jpg", ".jpeg", ".png"}:
            abort(415)
        stored = uuid.uuid4().hex + ext
        photo.save(os.path.join(current_app.static_folder, "repairs", stored))
        return {"url": f"/static/repairs/{stored}"}

- name: py-profile-patch
  cwe: 915
  framework: flask
  path: boxoffice/profile.py
  unsafe: |
    @bp.patch("/me")
    @login_required
    def update_me():
        for field, value in request.get_json().items():
            setattr(current_user, field, value)
        db.session.commit()
        return "", 204
  safe: |
    @bp.patch("/me")
    @login_required
    def update_me():
        for field, value in request.get_json().items():
            if field in ("display_name", "phone", "newsletter"):
                setattr(current_user, field, value)
        db.session.commit()
        return "", 204

- name: py-failed-signin-log
  cwe: 532
  framework: django
  path: dashboard/accounts/backends.py
  unsafe: |
    user = authenticate(request, username=username, password=password)
    if user is None:
        logger.warning("Sign-in failed for %r with password %r", username, password)
  safe: |
    user = authenticate(request, username=username, password=password)
    if user is None:
        logger.warning("Sign-in failed for %r: wrong username or password", username)

- name: py-server-entry
  cwe: 489
  framework: flask
  path: dashboard/serve.py
  unsafe: |
    from dashboard import create_app

    app = create_app()

    if __name__ == "__main__":
        app.run(host="0.0.0.0", port=8080, debug=True)
  safe: |
    from dashboard import create_app

    app = create_app()

    if __name__ == "__main__":
        app.run(host="127.0.0.1", port=8080, debug=False)
