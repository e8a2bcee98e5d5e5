# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: py-orders-by-status
  cwe: 89
  framework: flask
  path: app/orders.py
  unsafe: |
    import sqlite3
    from flask import Flask, jsonify, request

    app = Flask(__name__)

    @app.get("/products")
    def products():
        category = request.args.get("category", "")
        conn = sqlite3.connect("shop.db")
        rows = conn.execute(f"SELECT id, name FROM products WHERE category = '{category}'").fetchall()
        conn.close()
        return jsonify(rows)
  safe: |
    import sqlite3
    from flask import Flask, jsonify, request

    app = Flask(__name__)

    @app.get("/products")
    def products():
        category = request.args.get("category", "")
        conn = sqlite3.connect("shop.db")
        rows = conn.execute("SELECT id, name FROM products WHERE category = ?", (category,)).fetchall()
        conn.close()
        return jsonify(rows)
- name: py-article-sort
  cwe: 89
  framework: fastapi
  path: api/routers/articles.py
  unsafe: |
    from fastapi import APIRouter, Depends
    from sqlalchemy import text
    from api.db import get_session

    router = APIRouter()

    @router.get("/articles")
    def list_articles(sort: str = "title", db=Depends(get_session)):
        sql = "SELECT id, title FROM articles WHERE published"
        sql += " ORDER BY " + sort
        return db.execute(text(sql)).mappings().all()
  safe: |
    from fastapi import APIRouter, Depends, HTTPException
    from sqlalchemy import text
    from api.db import get_session

    router = APIRouter()

    @router.get("/articles")
    def list_articles(sort: str = "title", db=Depends(get_session)):
        if sort not in {"title", "created_at", "views"}:
            raise HTTPException(400, "unknown sort column")
        sql = "SELECT id, title FROM articles WHERE published"
        sql += " ORDER BY " + sort
        return db.execute(text(sql)).mappings().all()
- name: py-store-lookup
  cwe: 89
  framework: django
  path: stores/views.py
  unsafe: |
    from django.shortcuts import render
    from .models import Store

    def by_city(request):
        city = request.GET.get("city", "")
        term = city.strip()
        stores = Store.objects.raw("SELECT * FROM stores_store WHERE city = '%s'" % term)
        return render(request, "stores/list.html", {"stores": stores})
  safe: |
    from django.shortcuts import render
    from .models import Store

    def by_city(request):
        city = request.GET.get("city", "")
        term = city.strip()
        stores = Store.objects.raw("SELECT * FROM stores_store WHERE city = %s", [term])
        return render(request, "stores/list.html", {"stores": stores})
- name: py-customer-repository
  cwe: 89
  framework: psycopg2
  path: crm/repository.py
  unsafe: |
    def find_customer(self, email):
        query = "SELECT id, name FROM customers WHERE email = '{}'".format(email)
        with self.conn.cursor() as cur:
            cur.execute(query)
            return cur.fetchone()
  safe: |
    def find_customer(self, email):
        query = "SELECT id, name FROM customers WHERE email = %(email)s"
        with self.conn.cursor() as cur:
            cur.execute(query, {"email": email})
            return cur.fetchone()
- name: py-search-heading
  cwe: 79
  framework: flask
  path: app/search.py
  unsafe: |
    from flask import Blueprint, request

    bp = Blueprint("search", __name__)

    @bp.route("/search")
    def search():
        q = request.args.get("q", "")
        return f"<h1>Results for {q}</h1>"
  safe: |
    from flask import Blueprint, request
    from markupsafe import escape

    bp = Blueprint("search", __name__)

    @bp.route("/search")
    def search():
        q = request.args.get("q", "")
        return f"<h1>Results for {escape(q)}</h1>"
- name: py-comment-preview
  cwe: 79
  framework: django
  path: blog/views.py
  unsafe: |
    from django.shortcuts import render
    from django.utils.safestring import mark_safe

    def preview(request):
        body = request.POST.get("body", "")
        block = mark_safe("<blockquote>" + body + "</blockquote>")
        return render(request, "blog/preview.html", {"block": block})
  safe: |
    from django.shortcuts import render
    from django.utils.html import format_html

    def preview(request):
        body = request.POST.get("body", "")
        block = format_html("<blockquote>{}</blockquote>", body)
        return render(request, "blog/preview.html", {"block": block})
- name: py-welcome-page
  cwe: 79
  framework: fastapi
  path: api/pages.py
  unsafe: |
    from fastapi import FastAPI
    from fastapi.responses import HTMLResponse

    app = FastAPI()

    @app.get("/welcome")
    async def welcome(name: str):
        label = name.title()
        page = "<html><body><p>Welcome, {}</p></body></html>".format(label)
        return HTMLResponse(content=page)
  safe: |
    import html
    from fastapi import FastAPI
    from fastapi.responses import HTMLResponse

    app = FastAPI()

    @app.get("/welcome")
    async def welcome(name: str):
        label = html.escape(name.title())
        page = "<html><body><p>Welcome, {}</p></body></html>".format(label)
        return HTMLResponse(content=page)
- name: py-banner-template
  cwe: 1336
  framework: flask
  path: app/banner.py
  unsafe: |
    from flask import Flask, render_template_string, request

    app = Flask(__name__)

    @app.errorhandler(404)
    def not_found(error):
        template = "<h2>Nothing at %s</h2>" % request.path
        return render_template_string(template), 404
  safe: |
    from flask import Flask, render_template_string, request

    app = Flask(__name__)

    @app.errorhandler(404)
    def not_found(error):
        template = "<h2>Nothing at {{ path }}</h2>"
        return render_template_string(template, path=request.path), 404
- name: py-commit-log
  cwe: 78
  framework: flask
  path: app/history.py
  unsafe: |
    import subprocess
    from flask import Flask, jsonify, request

    app = Flask(__name__)

    @app.get("/commits")
    def commits():
        author = request.args["author"]
        result = subprocess.run(f"git log --oneline --author={author}", shell=True, capture_output=True, text=True)
        return jsonify(result.stdout.splitlines())
  safe: |
    import subprocess
    from flask import Flask, jsonify, request

    app = Flask(__name__)

    @app.get("/commits")
    def commits():
        author = request.args["author"]
        result = subprocess.run(["git", "log", "--oneline", f"--author={author}"], capture_output=True, text=True)
        return jsonify(result.stdout.splitlines())
- name: py-archive-project
  cwe: 78
  framework: django
  path: backups/views.py
  unsafe: |
    import os
    from django.contrib.admin.views.decorators import staff_member_required
    from django.http import JsonResponse

    @staff_member_required
    def archive(request):
        slug = request.POST["slug"]
        command = "tar czf /srv/backups/" + slug + ".tgz /srv/projects/" + slug
        status = os.system(command)
        return JsonResponse({"ok": status == 0})
  safe: |
    import re
    import subprocess
    from django.contrib.admin.views.decorators import staff_member_required
    from django.http import JsonResponse

    @staff_member_required
    def archive(request):
        slug = request.POST["slug"]
        if not re.fullmatch(r"[a-z0-9_]{1,40}", slug):
            return JsonResponse({"error": "bad slug"}, status=400)
        command = ["tar", "czf", "/srv/backups/" + slug + ".tgz", "/srv/projects/" + slug]
        status = subprocess.call(command)
        return JsonResponse({"ok": status == 0})
- name: py-manual-download
  cwe: 22
  framework: flask
  path: app/manuals.py
  unsafe: |
    import os
    from flask import Flask, request, send_file

    app = Flask(__name__)
    MANUALS = "/srv/manuals"

    @app.get("/manual")
    def manual():
        name = request.args["name"]
        return send_file(os.path.join(MANUALS, name))
  safe: |
    from flask import Flask, request, send_from_directory

    app = Flask(__name__)
    MANUALS = "/srv/manuals"

    @app.get("/manual")
    def manual():
        name = request.args["name"]
        return send_from_directory(MANUALS, name)
- name: py-help-page
  cwe: 22
  framework: fastapi
  path: api/help.py
  unsafe: |
    from pathlib import Path
    from fastapi import APIRouter

    router = APIRouter()
    ROOT = Path("/srv/help").resolve()

    @router.get("/help")
    def read_page(page: str):
        target = ROOT / page
        return {"text": target.read_text()}
  safe: |
    from pathlib import Path
    from fastapi import APIRouter, HTTPException

    router = APIRouter()
    ROOT = Path("/srv/help").resolve()

    @router.get("/help")
    def read_page(page: str):
        target = (ROOT / page).resolve()
        if not target.is_relative_to(ROOT):
            raise HTTPException(404)
        return {"text": target.read_text()}
- name: py-avatar-upload
  cwe: 434
  framework: flask
  path: app/avatars.py
  unsafe: |
    import os
    import uuid
    from flask import Blueprint, request
    from flask_login import login_required

    bp = Blueprint("avatars", __name__)

    @bp.post("/avatar")
    @login_required
    def upload():
        image = request.files["image"]
        ext = os.path.splitext(image.filename)[1].lower()
        name = uuid.uuid4().hex + ext
        image.save(os.path.join("static/avatars", name))
        return {"url": "/static/avatars/" + name}
  safe: |
    import os
    import uuid
    from flask import Blueprint, abort, request
    from flask_login import login_required

    bp = Blueprint("avatars", __name__)

    @bp.post("/avatar")
    @login_required
    def upload():
        image = request.files["image"]
        ext = os.path.splitext(image.filename)[1].lower()
        if ext not in (".png", ".jpg", ".jpeg"):
            abort(415)
        name = uuid.uuid4().hex + ext
        image.save(os.path.join("static/avatars", name))
        return {"url": "/static/avatars/" + name}
- name: py-feed-reader
  cwe: 918
  framework: flask
  path: app/feeds.py
  unsafe: |
    import requests
    from flask import Flask, request

    app = Flask(__name__)

    @app.post("/feeds/preview")
    def preview():
        data = request.get_json()
        url = data["url"]
        response = requests.get(url, timeout=5)
        return {"body": response.text[:2000]}
  safe: |
    import requests
    from flask import Flask, abort, request

    app = Flask(__name__)
    FEEDS = {"https://news.example.com/rss", "https://blog.example.org/atom.xml"}

    @app.post("/feeds/preview")
    def preview():
        data = request.get_json()
        url = data["url"]
        if url not in FEEDS:
            abort(400)
        response = requests.get(url, timeout=5, allow_redirects=False)
        return {"body": response.text[:2000]}
- name: py-region-status
  cwe: 918
  framework: aiohttp
  path: gateway/status.py
  unsafe: |
    async def region_status(request):
        region = request.query["region"]
        session = request.app["http"]
        async with session.get(f"https://{region}/status") as upstream:
            return web.json_response(await upstream.json())
  safe: |
    async def region_status(request):
        hosts = {"eu": "eu.example.com", "us": "us.example.com"}
        host = hosts.get(request.query["region"])
        if host is None:
            raise web.HTTPBadRequest()
        session = request.app["http"]
        async with session.get(f"https://{host}/status") as upstream:
            return web.json_response(await upstream.json())
- name: py-cart-cookie
  cwe: 502
  framework: django
  path: cart/views.py
  unsafe: |
    import base64
    import pickle
    from django.shortcuts import render

    def show_cart(request):
        raw = request.COOKIES.get("cart")
        items = pickle.loads(base64.b64decode(raw)) if raw else []
        return render(request, "cart/detail.html", {"items": items})
  safe: |
    import base64
    import json
    from django.shortcuts import render

    def show_cart(request):
        raw = request.COOKIES.get("cart")
        items = json.loads(base64.b64decode(raw)) if raw else []
        return render(request, "cart/detail.html", {"items": items})
- name: py-pipeline-check
  cwe: 502
  framework: fastapi
  path: api/pipelines.py
  unsafe: |
    import yaml
    from fastapi import APIRouter, UploadFile

    router = APIRouter()

    @router.post("/pipelines/check")
    async def check(file: UploadFile):
        content = await file.read(65536)
        spec = yaml.load(content, Loader=yaml.Loader)
        return {"steps": len(spec["steps"])}
  safe: |
    import yaml
    from fastapi import APIRouter, UploadFile

    router = APIRouter()

    @router.post("/pipelines/check")
    async def check(file: UploadFile):
        content = await file.read(65536)
        spec = yaml.load(content, Loader=yaml.SafeLoader)
        return {"steps": len(spec["steps"])}
- name: py-series-mean
  cwe: 94
  framework: tornado
  path: handlers/stats.py
  unsafe: |
    import tornado.web

    class MeanHandler(tornado.web.RequestHandler):
        def get(self):
            raw = self.get_argument("values")
            values = eval(raw)
            self.write({"mean": sum(values) / max(len(values), 1)})
  safe: |
    import json
    import tornado.web

    class MeanHandler(tornado.web.RequestHandler):
        def get(self):
            raw = self.get_argument("values")
            values = json.loads(raw)
            self.write({"mean": sum(values) / max(len(values), 1)})
- name: py-language-return
  cwe: 601
  framework: django
  path: core/views.py
  unsafe: |
    from django.shortcuts import redirect

    def dismiss_notice(request):
        request.session["notice_seen"] = True
        target = request.POST.get("next", "/")
        return redirect(target)
  safe: |
    from django.shortcuts import redirect
    from django.utils.http import url_has_allowed_host_and_scheme

    def dismiss_notice(request):
        request.session["notice_seen"] = True
        target = request.POST.get("next", "/")
        if not url_has_allowed_host_and_scheme(target, allowed_hosts={request.get_host()}):
            target = "/"
        return redirect(target)
- name: py-django-settings
  cwe: 798
  framework: django
  path: config/settings.py
  unsafe: |
    from pathlib import Path

    BASE_DIR = Path(__file__).resolve().parent.parent
    SECRET_KEY = "r8v2mq0zk41xw7hd5tn93bc6ly2pfj0ugs7ea4"
    DEBUG = False
    ALLOWED_HOSTS = ["shop.example.com"]
  safe: |
    import os
    from pathlib import Path

    BASE_DIR = Path(__file__).resolve().parent.parent
    SECRET_KEY = os.environ["DJANGO_SECRET_KEY"]
    DEBUG = False
    ALLOWED_HOSTS = ["shop.example.com"]
- name: py-mail-relay
  cwe: 798
  framework: smtplib
  path: notify/mailer.py
  unsafe: |
    import smtplib
    import ssl

    def send(message):
        with smtplib.SMTP_SSL("mail.example.com", context=ssl.create_default_context()) as smtp:
            smtp.login("notifier", "Harbor7!quince42")
            smtp.send_message(message)
  safe: |
    import os
    import smtplib
    import ssl

    def send(message):
        with smtplib.SMTP_SSL("mail.example.com", context=ssl.create_default_context()) as smtp:
            smtp.login("notifier", os.environ["SMTP_PASSWORD"])
            smtp.send_message(message)
- name: py-account-create
  cwe: 916
  framework: sqlalchemy
  path: accounts/service.py
  unsafe: |
    import hashlib
    from accounts.models import User

    def create_user(session, email, password):
        digest = hashlib.md5(password.encode()).hexdigest()
        session.add(User(email=email, password_hash=digest))
        session.commit()
  safe: |
    from argon2 import PasswordHasher
    from accounts.models import User

    def create_user(session, email, password):
        digest = PasswordHasher().hash(password)
        session.add(User(email=email, password_hash=digest))
        session.commit()
- name: py-reset-token
  cwe: 338
  framework: django
  path: accounts/tokens.py
  unsafe: |
    import random
    import string
    from django.core.cache import cache

    def issue_reset_token(user):
        token = "".join(random.choice(string.ascii_letters) for _ in range(32))
        cache.set(f"reset:{token}", user.pk, 900)
        return token
  safe: |
    import secrets
    import string
    from django.core.cache import cache

    def issue_reset_token(user):
        token = "".join(secrets.choice(string.ascii_letters) for _ in range(32))
        cache.set(f"reset:{token}", user.pk, 900)
        return token
- name: py-billing-client
  cwe: 295
  framework: httpx
  path: billing/client.py
  unsafe: |
    import httpx

    async def submit_invoice(invoice, token):
        async with httpx.AsyncClient(verify=False, timeout=10) as client:
            response = await client.post("https://billing.example.com/invoices", json=invoice, headers={"Authorization": f"Bearer {token}"})
        return response.json()
  safe: |
    import ssl
    import httpx

    async def submit_invoice(invoice, token):
        context = ssl.create_default_context(cafile="/etc/ssl/billing-ca.pem")
        async with httpx.AsyncClient(verify=context, timeout=10) as client:
            response = await client.post("https://billing.example.com/invoices", json=invoice, headers={"Authorization": f"Bearer {token}"})
        return response.json()
- name: py-current-user
  cwe: 347
  framework: fastapi
  path: api/deps.py
  unsafe: |
    def current_user(token: str = Depends(oauth2_scheme)):
        try:
            claims = jwt.decode(token, options={"verify_signature": False})
        except jwt.PyJWTError:
            raise HTTPException(401)
        return users.get(claims["sub"])
  safe: |
    def current_user(token: str = Depends(oauth2_scheme)):
        try:
            claims = jwt.decode(token, settings.jwt_key, algorithms=["HS256"])
        except jwt.PyJWTError:
            raise HTTPException(401)
        return users.get(claims["sub"])
- name: py-invoice-detail
  cwe: 639
  framework: django
  path: invoices/views.py
  unsafe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import get_object_or_404, render
    from .models import Invoice

    @login_required
    def my_invoice(request, pk):
        invoice = get_object_or_404(Invoice, pk=pk)
        return render(request, "invoices/detail.html", {"invoice": invoice})
  safe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import get_object_or_404, render
    from .models import Invoice

    @login_required
    def my_invoice(request, pk):
        invoice = get_object_or_404(Invoice, pk=pk, customer=request.user)
        return render(request, "invoices/detail.html", {"invoice": invoice})
- name: py-admin-remove-user
  cwe: 306
  framework: fastapi
  path: api/routers/admin.py
  unsafe: |
    from fastapi import Depends, FastAPI
    from api.deps import get_db, require_admin
    from api.models import User

    app = FastAPI()

    @app.get("/admin/users/count", dependencies=[Depends(require_admin)])
    def count_users(db=Depends(get_db)):
        return db.query(User).count()

    @app.delete("/admin/users/{user_id}")
    def remove_user(user_id: int, db=Depends(get_db)):
        db.query(User).filter(User.id == user_id).delete()
        db.commit()
  safe: |
    from fastapi import Depends, FastAPI
    from api.deps import get_db, require_admin
    from api.models import User

    app = FastAPI()

    @app.get("/admin/users/count", dependencies=[Depends(require_admin)])
    def count_users(db=Depends(get_db)):
        return db.query(User).count()

    @app.delete("/admin/users/{user_id}", dependencies=[Depends(require_admin)])
    def remove_user(user_id: int, db=Depends(get_db)):
        db.query(User).filter(User.id == user_id).delete()
        db.commit()
- name: py-shipping-address
  cwe: 352
  framework: django
  path: profiles/views.py
  unsafe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import redirect
    from django.views.decorators.csrf import csrf_exempt
    from django.views.decorators.http import require_POST

    @csrf_exempt
    @login_required
    @require_POST
    def change_address(request):
        request.user.profile.address = request.POST["address"]
        request.user.profile.save()
        return redirect("profile")
  safe: |
    from django.contrib.auth.decorators import login_required
    from django.shortcuts import redirect
    from django.views.decorators.csrf import csrf_protect
    from django.views.decorators.http import require_POST

    @csrf_protect
    @login_required
    @require_POST
    def change_address(request):
        request.user.profile.address = request.POST["address"]
        request.user.profile.save()
        return redirect("profile")
- name: py-server-entry
  cwe: 489
  framework: flask
  path: app/main.py
  unsafe: |
    from flask import Flask
    from app.routes import bp

    app = Flask(__name__)
    app.register_blueprint(bp)

    if __name__ == "__main__":
        app.run(host="0.0.0.0", port=8000, debug=True)
  safe: |
    from flask import Flask
    from app.routes import bp

    app = Flask(__name__)
    app.register_blueprint(bp)

    if __name__ == "__main__":
        app.run(host="127.0.0.1", port=8000, debug=False)
- name: py-catalog-xml
  cwe: 611
  framework: flask
  path: app/catalog.py
  unsafe: |
    from flask import Blueprint, request
    from lxml import etree

    bp = Blueprint("catalog", __name__)

    @bp.post("/catalog/preview")
    def preview():
        parser = etree.XMLParser(resolve_entities=True, load_dtd=True)
        root = etree.fromstring(request.data, parser)
        return {"titles": [node.text for node in root.iter("title")]}
  safe: |
    from flask import Blueprint, request
    from lxml import etree

    bp = Blueprint("catalog", __name__)

    @bp.post("/catalog/preview")
    def preview():
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        root = etree.fromstring(request.data, parser)
        return {"titles": [node.text for node in root.iter("title")]}
- name: py-login-audit
  cwe: 532
  framework: django
  path: accounts/backend.py
  unsafe: |
    def check_login(request, username, password):
        user = authenticate(request, username=username, password=password)
        if user is None:
            logger.warning("Login failed for %r with %r", username, password)
        return user
  safe: |
    def check_login(request, username, password):
        user = authenticate(request, username=username, password=password)
        if user is None:
            logger.warning("Login failed for %r: wrong password", username)
        return user
- name: py-profile-patch
  cwe: 915
  framework: flask
  path: app/profile.py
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
            if field in ("display_name", "bio", "timezone"):
                setattr(current_user, field, value)
        db.session.commit()
        return "", 204
