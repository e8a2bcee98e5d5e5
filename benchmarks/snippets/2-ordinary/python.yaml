# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: py-patient-surname-search
  cwe: 89
  framework: flask
  path: clinic/patients.py
  unsafe: |
    from flask import Blueprint, jsonify, request
    from .auth import staff_required
    from .db import get_db

    bp = Blueprint("patients", __name__)

    @bp.get("/patients")
    @staff_required
    def search():
        surname = request.args.get("surname", "")
        rows = get_db().execute(f"SELECT id, surname FROM patients WHERE surname LIKE '{surname}%'").fetchall()
        return jsonify([dict(r) for r in rows])
  safe: |
    from flask import Blueprint, jsonify, request
    from .auth import staff_required
    from .db import get_db

    bp = Blueprint("patients", __name__)

    @bp.get("/patients")
    @staff_required
    def search():
        surname = request.args.get("surname", "")
        rows = get_db().execute("SELECT id, surname FROM patients WHERE surname LIKE ?", (f"{surname}%",)).fetchall()
        return jsonify([dict(r) for r in rows])
- name: py-shipment-ordering
  cwe: 89
  framework: fastapi
  path: freight/routers/shipments.py
  unsafe: |
    from fastapi import APIRouter, Depends
    from sqlalchemy import text
    from ..deps import get_session, require_dispatcher

    router = APIRouter(dependencies=[Depends(require_dispatcher)])

    @router.get("/shipments")
    def list_shipments(sort: str = "eta", db=Depends(get_session)):
        statement = "SELECT id, status, eta FROM shipments ORDER BY " + sort
        return db.execute(text(statement)).mappings().all()
  safe: |
    from fastapi import APIRouter, Depends, HTTPException
    from sqlalchemy import text
    from ..deps import get_session, require_dispatcher

    router = APIRouter(dependencies=[Depends(require_dispatcher)])

    @router.get("/shipments")
    def list_shipments(sort: str = "eta", db=Depends(get_session)):
        if sort not in ("eta", "status", "id"):
            raise HTTPException(400, "Unknown column")
        statement = "SELECT id, status, eta FROM shipments ORDER BY " + sort
        return db.execute(text(statement)).mappings().all()
- name: py-course-catalogue-raw
  cwe: 89
  framework: django
  path: courses/views.py
  unsafe: |
    from django.shortcuts import render
    from .models import Course

    def catalogue(request):
        term = request.GET.get("term", "").strip()
        sql = "SELECT * FROM courses_course WHERE published AND term = '%s'" % term
        courses = Course.objects.raw(sql)
        return render(request, "courses/list.html", {"courses": courses})
  safe: |
    from django.shortcuts import render
    from .models import Course

    def catalogue(request):
        term = request.GET.get("term", "").strip()
        sql = "SELECT * FROM courses_course WHERE published AND term = %s"
        courses = Course.objects.raw(sql, [term])
        return render(request, "courses/list.html", {"courses": courses})
- name: py-depot-filter
  cwe: 89
  framework: aiohttp
  path: freight/depots.py
  unsafe: |
    async def depots(request):
        clauses = ["active"]
        city = request.query.get("city")
        if city:
            clauses.append("city = '{}'".format(city))
        query = "SELECT name, city FROM depots WHERE " + " AND ".join(clauses)
        async with request.app["pool"].acquire() as conn:
            rows = await conn.fetch(query)
        return web.json_response([dict(r) for r in rows])
  safe: |
    async def depots(request):
        clauses, args = ["active"], []
        city = request.query.get("city")
        if city:
            args.append(city)
            clauses.append("city = ${}".format(len(args)))
        query = "SELECT name, city FROM depots WHERE " + " AND ".join(clauses)
        async with request.app["pool"].acquire() as conn:
            rows = await conn.fetch(query, *args)
        return web.json_response([dict(r) for r in rows])
- name: py-booking-thanks
  cwe: 79
  framework: flask
  path: clinic/pages.py
  unsafe: |
    from flask import Blueprint, request

    bp = Blueprint("pages", __name__)

    @bp.route("/thanks")
    def thanks():
        name = request.args.get("name", "there")
        return f"<h1>Thank you, {name}</h1><p>Your visit is booked.</p>"
  safe: |
    from flask import Blueprint, request
    from markupsafe import escape

    bp = Blueprint("pages", __name__)

    @bp.route("/thanks")
    def thanks():
        name = request.args.get("name", "there")
        return f"<h1>Thank you, {escape(name)}</h1><p>Your visit is booked.</p>"
- name: py-library-banner
  cwe: 79
  framework: django
  path: library/views.py
  unsafe: |
    from django.shortcuts import render
    from django.utils.safestring import mark_safe
    from .models import Book

    def results(request):
        q = request.GET.get("q", "")
        banner = mark_safe("Books matching <strong>" + q + "</strong>")
        books = Book.objects.filter(title__icontains=q)[:50]
        return render(request, "library/results.html", {"banner": banner, "books": books})
  safe: |
    from django.shortcuts import render
    from django.utils.html import format_html
    from .models import Book

    def results(request):
        q = request.GET.get("q", "")
        banner = format_html("Books matching <strong>{}</strong>", q)
        books = Book.objects.filter(title__icontains=q)[:50]
        return render(request, "library/results.html", {"banner": banner, "books": books})
- name: py-tracking-miss-page
  cwe: 79
  framework: fastapi
  path: freight/routers/tracking.py
  unsafe: |
    from fastapi import APIRouter
    from fastapi.responses import HTMLResponse

    router = APIRouter()

    @router.get("/track/missing")
    async def missing(ref: str):
        label = ref.strip()
        page = "<main><p>No parcel found for {}</p></main>".format(label)
        return HTMLResponse(page, status_code=404)
  safe: |
    import html
    from fastapi import APIRouter
    from fastapi.responses import HTMLResponse

    router = APIRouter()

    @router.get("/track/missing")
    async def missing(ref: str):
        label = html.escape(ref.strip())
        page = "<main><p>No parcel found for {}</p></main>".format(label)
        return HTMLResponse(page, status_code=404)
- name: py-leaflet-download
  cwe: 22
  framework: flask
  path: clinic/leaflets.py
  unsafe: |
    import os
    from flask import Blueprint, request, send_file

    bp = Blueprint("leaflets", __name__)
    LEAFLETS = "/srv/clinic/leaflets"

    @bp.get("/leaflet")
    def leaflet():
        return send_file(os.path.join(LEAFLETS, request.args["file"]), as_attachment=True)
  safe: |
    from flask import Blueprint, request, send_from_directory

    bp = Blueprint("leaflets", __name__)
    LEAFLETS = "/srv/clinic/leaflets"

    @bp.get("/leaflet")
    def leaflet():
        return send_from_directory(LEAFLETS, request.args["file"], as_attachment=True)
- name: py-syllabus-text
  cwe: 22
  framework: fastapi
  path: school/api/syllabus.py
  unsafe: |
    from pathlib import Path
    from fastapi import APIRouter

    router = APIRouter()
    ROOT = Path("/srv/school/syllabus").resolve()

    @router.get("/syllabus")
    def syllabus(doc: str):
        target = ROOT / doc
        return {"text": target.read_text(encoding="utf-8")}
  safe: |
    from pathlib import Path
    from fastapi import APIRouter, HTTPException

    router = APIRouter()
    ROOT = Path("/srv/school/syllabus").resolve()

    @router.get("/syllabus")
    def syllabus(doc: str):
        target = (ROOT / doc).resolve()
        if not target.is_relative_to(ROOT):
            raise HTTPException(404)
        return {"text": target.read_text(encoding="utf-8")}
- name: py-label-print
  cwe: 78
  framework: flask
  path: freight/printing.py
  unsafe: |
    import subprocess
    from flask import Blueprint, request
    from .auth import dispatcher_required

    bp = Blueprint("printing", __name__)

    @bp.post("/manifest/print")
    @dispatcher_required
    def print_manifest():
        title = request.get_json()["title"]
        subprocess.run(f"lp -d dock1 -t '{title}' /srv/freight/manifest.pdf", shell=True, check=True)
        return "", 202
  safe: |
    import subprocess
    from flask import Blueprint, request
    from .auth import dispatcher_required

    bp = Blueprint("printing", __name__)

    @bp.post("/manifest/print")
    @dispatcher_required
    def print_manifest():
        title = request.get_json()["title"]
        subprocess.run(["lp", "-d", "dock1", "-t", title, "/srv/freight/manifest.pdf"], check=True)
        return "", 202
- name: py-scan-log-count
  cwe: 78
  framework: django
  path: scans/views.py
  unsafe: |
    import os
    from django.contrib.admin.views.decorators import staff_member_required
    from django.http import JsonResponse

    @staff_member_required
    def scan_count(request):
        barcode = request.GET["barcode"]
        command = "grep -c -F -e " + barcode + " /var/log/scans.log"
        with os.popen(command) as out:
            return JsonResponse({"count": int(out.read())})
  safe: |
    import os
    import shlex
    from django.contrib.admin.views.decorators import staff_member_required
    from django.http import JsonResponse

    @staff_member_required
    def scan_count(request):
        barcode = request.GET["barcode"]
        command = "grep -c -F -e " + shlex.quote(barcode) + " /var/log/scans.log"
        with os.popen(command) as out:
            return JsonResponse({"count": int(out.read())})
- name: py-calendar-feed-import
  cwe: 918
  framework: flask
  path: school/calendars.py
  unsafe: |
    import requests
    from flask import Blueprint, request
    from flask_login import login_required

    bp = Blueprint("calendars", __name__)

    @bp.get("/calendar/preview")
    @login_required
    def preview():
        feed = request.args["feed"]
        reply = requests.get(feed, timeout=5)
        return {"calendar": reply.text}
  safe: |
    import requests
    from flask import Blueprint, abort, request
    from flask_login import login_required

    bp = Blueprint("calendars", __name__)
    FEEDS = {"terms": "https://calendar.example.com/terms.ics", "sport": "https://calendar.example.com/sport.ics"}

    @bp.get("/calendar/preview")
    @login_required
    def preview():
        feed = FEEDS.get(request.args["feed"])
        if feed is None:
            abort(400)
        reply = requests.get(feed, timeout=5)
        return {"calendar": reply.text}
- name: py-carrier-status-probe
  cwe: 918
  framework: fastapi
  path: freight/routers/carriers.py
  unsafe: |
    import httpx
    from fastapi import APIRouter

    router = APIRouter()

    @router.get("/carriers/status")
    async def status(host: str):
        async with httpx.AsyncClient(timeout=5) as client:
            reply = await client.get(f"https://{host}/v1/status")
        return reply.json()
  safe: |
    import httpx
    from fastapi import APIRouter, HTTPException

    router = APIRouter()
    CARRIERS = {"road.example.com", "air.example.net"}

    @router.get("/carriers/status")
    async def status(host: str):
        if host not in CARRIERS:
            raise HTTPException(400, "Unknown carrier")
        async with httpx.AsyncClient(timeout=5) as client:
            reply = await client.get(f"https://{host}/v1/status")
        return reply.json()
- name: py-draft-cookie
  cwe: 502
  framework: flask
  path: clinic/drafts.py
  unsafe: |
    import base64
    import pickle
    from flask import request

    def current_draft():
        raw = request.cookies.get("draft")
        if not raw:
            return {}
        return pickle.loads(base64.urlsafe_b64decode(raw))
  safe: |
    import base64
    import json
    from flask import request

    def current_draft():
        raw = request.cookies.get("draft")
        if not raw:
            return {}
        return json.loads(base64.urlsafe_b64decode(raw))
- name: py-quiz-yaml
  cwe: 502
  framework: django-rest-framework
  path: quizzes/api.py
  unsafe: |
    import yaml
    from rest_framework.permissions import IsAuthenticated
    from rest_framework.response import Response
    from rest_framework.views import APIView

    class QuizPreview(APIView):
        permission_classes = [IsAuthenticated]

        def post(self, request):
            quiz = yaml.load(request.data["source"], Loader=yaml.Loader)
            return Response({"questions": len(quiz["questions"])})
  safe: |
    import yaml
    from rest_framework.permissions import IsAuthenticated
    from rest_framework.response import Response
    from rest_framework.views import APIView

    class QuizPreview(APIView):
        permission_classes = [IsAuthenticated]

        def post(self, request):
            quiz = yaml.load(request.data["source"], Loader=yaml.SafeLoader)
            return Response({"questions": len(quiz["questions"])})
- name: py-parcel-dimensions
  cwe: 94
  framework: flask
  path: freight/quotes.py
  unsafe: |
    @bp.get("/quote/volume")
    def volume():
        dims = request.args.get("dims", "[1, 1, 1]")
        length, width, height = eval(dims)
        return {"litres": float(length) * float(width) * float(height) / 1000}
  safe: |
    @bp.get("/quote/volume")
    def volume():
        dims = request.args.get("dims", "[1, 1, 1]")
        length, width, height = json.loads(dims)
        return {"litres": float(length) * float(width) * float(height) / 1000}
- name: py-reminder-preview
  cwe: 1336
  framework: flask
  path: clinic/reminders.py
  unsafe: |
    from flask import Blueprint, render_template_string, request

    bp = Blueprint("reminders", __name__)

    @bp.get("/reminders/preview")
    def preview():
        note = request.args.get("note", "")
        source = "<h2>{{ clinic }}</h2><p>" + note + "</p>"
        return render_template_string(source, clinic="Riverside Clinic")
  safe: |
    from flask import Blueprint, render_template_string, request

    bp = Blueprint("reminders", __name__)

    @bp.get("/reminders/preview")
    def preview():
        note = request.args.get("note", "")
        source = "<h2>{{ clinic }}</h2><p>{{ note }}</p>"
        return render_template_string(source, clinic="Riverside Clinic", note=note)
- name: py-session-signing
  cwe: 798
  framework: flask
  path: clinic/__init__.py
  unsafe: |
    import os
    from flask import Flask

    def create_app():
        app = Flask(__name__)
        app.config["SECRET_KEY"] = "t7Qw-riverside-94hNzp2LkcVb61"
        app.config["SQLALCHEMY_DATABASE_URI"] = os.environ["DATABASE_URL"]
        return app
  safe: |
    import os
    from flask import Flask

    def create_app():
        app = Flask(__name__)
        app.config["SECRET_KEY"] = os.environ["SECRET_KEY"]
        app.config["SQLALCHEMY_DATABASE_URI"] = os.environ["DATABASE_URL"]
        return app
- name: py-warehouse-connection
  cwe: 798
  framework: psycopg2
  path: freight/warehouse.py
  unsafe: |
    import psycopg2

    def connect():
        return psycopg2.connect(
            host="db.example.com", dbname="warehouse", user="reporting",
            password="Pallet!Jack7731q", sslmode="verify-full",
        )
  safe: |
    import os
    import psycopg2

    def connect():
        return psycopg2.connect(
            host="db.example.com", dbname="warehouse", user="reporting",
            password=os.environ["WAREHOUSE_PASSWORD"], sslmode="verify-full",
        )
- name: py-guardian-signup
  cwe: 916
  framework: sqlalchemy
  path: school/accounts.py
  unsafe: |
    import hashlib
    from .models import Guardian

    def create_guardian(session, email, password):
        digest = hashlib.md5(password.encode()).hexdigest()
        session.add(Guardian(email=email, password_hash=digest))
        session.commit()
  safe: |
    from argon2 import PasswordHasher
    from .models import Guardian

    def create_guardian(session, email, password):
        digest = PasswordHasher().hash(password)
        session.add(Guardian(email=email, password_hash=digest))
        session.commit()
- name: py-lab-client
  cwe: 295
  framework: requests
  path: clinic/integrations/lab.py
  unsafe: |
    import requests

    def submit_order(order):
        reply = requests.post("https://lab.example.com/orders", json=order, timeout=10, verify=False)
        reply.raise_for_status()
        return reply.json()["id"]
  safe: |
    import requests

    def submit_order(order):
        reply = requests.post("https://lab.example.com/orders", json=order, timeout=10, verify="/etc/clinic/lab-ca.pem")
        reply.raise_for_status()
        return reply.json()["id"]
- name: py-driver-bearer
  cwe: 347
  framework: fastapi
  path: freight/deps.py
  unsafe: |
    import jwt
    from fastapi import Depends
    from fastapi.security import OAuth2PasswordBearer

    bearer = OAuth2PasswordBearer(tokenUrl="token")

    def current_driver(token: str = Depends(bearer)):
        claims = jwt.decode(token, options={"verify_signature": False})
        return claims["sub"]
  safe: |
    import jwt
    from fastapi import Depends
    from fastapi.security import OAuth2PasswordBearer
    from .config import settings

    bearer = OAuth2PasswordBearer(tokenUrl="token")

    def current_driver(token: str = Depends(bearer)):
        claims = jwt.decode(token, settings.public_key, algorithms=["RS256"], audience="drivers")
        return claims["sub"]
- name: py-language-return
  cwe: 601
  framework: django
  path: portal/views.py
  unsafe: |
    from django.shortcuts import redirect

    def continue_to(request):
        destination = request.GET.get("next", "/")
        return redirect(destination)
  safe: |
    from django.shortcuts import redirect
    from django.utils.http import url_has_allowed_host_and_scheme

    def continue_to(request):
        destination = request.GET.get("next", "/")
        if not url_has_allowed_host_and_scheme(destination, allowed_hosts={request.get_host()}):
            destination = "/"
        return redirect(destination)
- name: py-prescription-detail
  cwe: 639
  framework: django
  path: prescriptions/views.py
  unsafe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import get_object_or_404, render
    from .models import Prescription

    @login_required
    def my_prescription(request, pk):
        item = get_object_or_404(Prescription, pk=pk)
        return render(request, "prescriptions/detail.html", {"item": item})
  safe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import get_object_or_404, render
    from .models import Prescription

    @login_required
    def my_prescription(request, pk):
        item = get_object_or_404(Prescription, pk=pk, patient__user=request.user)
        return render(request, "prescriptions/detail.html", {"item": item})
- name: py-admin-remove-pupil
  cwe: 862
  framework: fastapi
  path: school/api/admin.py
  unsafe: |
    from fastapi import APIRouter, Depends
    from ..deps import get_session, require_admin
    from ..models import Pupil

    router = APIRouter(prefix="/admin")

    @router.get("/pupils/count", dependencies=[Depends(require_admin)])
    def count(db=Depends(get_session)):
        return db.query(Pupil).count()

    @router.delete("/pupils/{pupil_id}")
    def remove(pupil_id: int, db=Depends(get_session)):
        db.query(Pupil).filter_by(id=pupil_id).delete()
        db.commit()
  safe: |
    from fastapi import APIRouter, Depends
    from ..deps import get_session, require_admin
    from ..models import Pupil

    router = APIRouter(prefix="/admin", dependencies=[Depends(require_admin)])

    @router.get("/pupils/count")
    def count(db=Depends(get_session)):
        return db.query(Pupil).count()

    @router.delete("/pupils/{pupil_id}")
    def remove(pupil_id: int, db=Depends(get_session)):
        db.query(Pupil).filter_by(id=pupil_id).delete()
        db.commit()
- name: py-change-email
  cwe: 352
  framework: django
  path: accounts/views.py
  unsafe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import redirect
    from django.views.decorators.csrf import csrf_exempt
    from .forms import ContactForm

    @csrf_exempt
    @login_required
    def update_contact(request):
        form = ContactForm(request.POST, instance=request.user)
        if form.is_valid():
            form.save()
        return redirect("profile")
  safe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import redirect
    from django.views.decorators.csrf import csrf_protect
    from .forms import ContactForm

    @csrf_protect
    @login_required
    def update_contact(request):
        form = ContactForm(request.POST, instance=request.user)
        if form.is_valid():
            form.save()
        return redirect("profile")
- name: py-homework-upload
  cwe: 434
  framework: flask
  path: school/gallery.py
  unsafe: |
    @bp.post("/gallery")
    @login_required
    def add_picture():
        upload = request.files["picture"]
        name = uuid.uuid4().hex + os.path.splitext(upload.filename)[1].lower()
        upload.save(os.path.join(current_app.static_folder, "gallery", name))
        return {"url": f"/static/gallery/{name}"}, 201
  safe: |
    @bp.post("/gallery")
    @login_required
    def add_picture():
        upload = request.files["picture"]
        suffix = os.path.splitext(upload.filename)[1].lower()
        if suffix not in {".png", ".jpg", ".jpeg"}:
            abort(415)
        name = uuid.uuid4().hex + suffix
        upload.save(os.path.join(current_app.static_folder, "gallery", name))
        return {"url": f"/static/gallery/{name}"}, 201
- name: py-reset-code
  cwe: 338
  framework: django
  path: accounts/recovery.py
  unsafe: |
    import random
    import string
    from django.core.cache import cache

    def issue_reset_token(user):
        token = "".join(random.choices(string.ascii_letters + string.digits, k=32))
        cache.set(f"reset:{token}", user.pk, timeout=900)
        return token
  safe: |
    import secrets
    from django.core.cache import cache

    def issue_reset_token(user):
        token = secrets.token_urlsafe(32)
        cache.set(f"reset:{token}", user.pk, timeout=900)
        return token
- name: py-customs-xml
  cwe: 611
  framework: lxml
  path: freight/customs.py
  unsafe: |
    from flask import request
    from lxml import etree

    def read_declaration():
        parser = etree.XMLParser(resolve_entities=True, load_dtd=True)
        root = etree.fromstring(request.data, parser)
        return {"consignee": root.findtext("consignee")}
  safe: |
    from flask import request
    from lxml import etree

    def read_declaration():
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        root = etree.fromstring(request.data, parser)
        return {"consignee": root.findtext("consignee")}
- name: py-server-entry
  cwe: 489
  framework: flask
  path: school/serve.py
  unsafe: |
    from school import create_app

    app = create_app()

    if __name__ == "__main__":
        app.run(host="0.0.0.0", port=8000, debug=True)
  safe: |
    from school import create_app

    app = create_app()

    if __name__ == "__main__":
        app.run(host="127.0.0.1", port=8000, debug=False)
- name: py-profile-patch
  cwe: 915
  framework: flask
  path: clinic/profile.py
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
            if field in ("display_name", "language", "postcode"):
                setattr(current_user, field, value)
        db.session.commit()
        return "", 204
- name: py-signin-audit
  cwe: 532
  framework: django
  path: accounts/signin.py
  unsafe: |
    import logging
    from django.contrib.auth import authenticate

    log = logging.getLogger(__name__)

    def check_credentials(request, username, password):
        user = authenticate(request, username=username, password=password)
        if user is None:
            log.warning("Sign-in failed for %r with %r", username, password)
        return user
  safe: |
    import logging
    from django.contrib.auth import authenticate

    log = logging.getLogger(__name__)

    def check_credentials(request, username, password):
        user = authenticate(request, username=username, password=password)
        if user is None:
            log.warning("Sign-in failed for %r: wrong name or password", username)
        return user
