# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: ts-product-search
  cwe: 89
  framework: express
  path: src/routes/products.ts
  unsafe: |
    import { Router, Request, Response } from "express";
    import { pool } from "../db";

    export const router = Router();

    router.get("/products", async (req: Request, res: Response) => {
      const { brand } = req.query;
      const result = await pool.query(`SELECT id, name FROM products WHERE brand = '${brand}'`);
      res.json(result.rows);
    });
  safe: |
    import { Router, Request, Response } from "express";
    import { pool } from "../db";

    export const router = Router();

    router.get("/products", async (req: Request, res: Response) => {
      const { brand } = req.query;
      const result = await pool.query(`SELECT id, name FROM products WHERE brand = $1`, [brand]);
      res.json(result.rows);
    });
- name: js-event-list
  cwe: 89
  framework: koa
  path: server/events.js
  unsafe: |
    const Router = require('@koa/router');
    const db = require('./mysql');
    const router = new Router();

    router.get('/events', async (ctx) => {
      let sql = 'SELECT id, title FROM events WHERE listed = 1';
      if (ctx.query.venue) {
        sql += " AND venue = '" + ctx.query.venue + "'";
      }
      const [rows] = await db.query(sql);
      ctx.body = rows;
    });

    module.exports = router;
  safe: |
    const Router = require('@koa/router');
    const db = require('./mysql');
    const router = new Router();

    router.get('/events', async (ctx) => {
      let sql = 'SELECT id, title FROM events WHERE listed = 1';
      const values = [];
      if (ctx.query.venue) {
        sql += ' AND venue = ?';
        values.push(String(ctx.query.venue));
      }
      const [rows] = await db.execute(sql, values);
      ctx.body = rows;
    });

    module.exports = router;
- name: ts-posts-by-tag
  cwe: 89
  framework: nextjs
  path: app/api/posts/route.ts
  unsafe: |
    import { NextRequest, NextResponse } from "next/server";
    import { prisma } from "@/lib/prisma";

    export async function GET(request: NextRequest) {
      const tag = request.nextUrl.searchParams.get("tag") ?? "";
      const posts = await prisma.$queryRawUnsafe(`SELECT id, title FROM posts WHERE tag = '${tag}'`);
      return NextResponse.json(posts);
    }
  safe: |
    import { NextRequest, NextResponse } from "next/server";
    import { prisma } from "@/lib/prisma";

    export async function GET(request: NextRequest) {
      const tag = request.nextUrl.searchParams.get("tag") ?? "";
      const posts = await prisma.$queryRaw`SELECT id, title FROM posts WHERE tag = ${tag}`;
      return NextResponse.json(posts);
    }
- name: ts-book-builder
  cwe: 89
  framework: nestjs
  path: src/books/books.controller.ts
  unsafe: |
    import { Controller, Get, Query } from "@nestjs/common";
    import { DataSource } from "typeorm";
    import { Book } from "./book.entity";

    @Controller("books")
    export class BooksController {
      constructor(private readonly source: DataSource) {}

      @Get()
      find(@Query("title") title: string) {
        return this.source
          .createQueryBuilder(Book, "book")
          .where(`book.title LIKE '%${title}%'`)
          .getMany();
      }
    }
  safe: |
    import { Controller, Get, Query } from "@nestjs/common";
    import { DataSource } from "typeorm";
    import { Book } from "./book.entity";

    @Controller("books")
    export class BooksController {
      constructor(private readonly source: DataSource) {}

      @Get()
      find(@Query("title") title: string) {
        return this.source
          .createQueryBuilder(Book, "book")
          .where("book.title LIKE :title", { title: `%${title}%` })
          .getMany();
      }
    }
- name: js-invite-lookup
  cwe: 943
  framework: express
  path: controllers/invites.js
  unsafe: |
    const Invite = require('../models/invite');

    exports.lookup = async (req, res) => {
      const invite = await Invite.findOne({ code: req.body.code });
      if (!invite) return res.sendStatus(404);
      res.json({ team: invite.team, email: invite.email });
    };
  safe: |
    const Invite = require('../models/invite');

    exports.lookup = async (req, res) => {
      if (typeof req.body.code !== 'string') return res.sendStatus(400);
      const invite = await Invite.findOne({ code: req.body.code });
      if (!invite) return res.sendStatus(404);
      res.json({ team: invite.team, email: invite.email });
    };
- name: js-thanks-page
  cwe: 79
  framework: express
  path: routes/thanks.js
  unsafe: |
    const express = require('express');
    const router = express.Router();

    router.get('/thanks', (req, res) => {
      const name = req.query.name || 'friend';
      res.send('<h1>Thank you, ' + name + '</h1>');
    });

    module.exports = router;
  safe: |
    const express = require('express');
    const escapeHtml = require('escape-html');
    const router = express.Router();

    router.get('/thanks', (req, res) => {
      const name = req.query.name || 'friend';
      res.send('<h1>Thank you, ' + escapeHtml(name) + '</h1>');
    });

    module.exports = router;
- name: ts-comment-card
  cwe: 79
  framework: react
  path: src/components/CommentCard.tsx
  unsafe: |
    import { marked } from "marked";

    export function CommentCard({ comment }: { comment: { body: string } }) {
      const html = marked.parse(comment.body) as string;
      return <article dangerouslySetInnerHTML={{ __html: html }} />;
    }
  safe: |
    import DOMPurify from "dompurify";
    import { marked } from "marked";

    export function CommentCard({ comment }: { comment: { body: string } }) {
      const html = DOMPurify.sanitize(marked.parse(comment.body) as string);
      return <article dangerouslySetInnerHTML={{ __html: html }} />;
    }
- name: js-flash-message
  cwe: 79
  framework: dom
  path: public/js/flash.js
  unsafe: |
    function showFlash() {
      const params = new URLSearchParams(window.location.search);
      const message = params.get('message');
      if (!message) return;
      document.querySelector('#flash').innerHTML = `Notice: ${message}`;
    }
  safe: |
    function showFlash() {
      const params = new URLSearchParams(window.location.search);
      const message = params.get('message');
      if (!message) return;
      document.querySelector('#flash').textContent = `Notice: ${message}`;
    }
- name: ts-unsubscribe-page
  cwe: 79
  framework: fastify
  path: src/routes/unsubscribe.ts
  unsafe: |
    import { FastifyInstance } from "fastify";

    export default async function routes(app: FastifyInstance) {
      app.get<{ Querystring: { list: string } }>("/unsubscribed", async (request, reply) => {
        const list = request.query.list;
        const page = ["<main>", `<p>You have left ${list}.</p>`, "</main>"].join("");
        return reply.type("text/html").send(page);
      });
    }
  safe: |
    import { FastifyInstance } from "fastify";
    import he from "he";

    export default async function routes(app: FastifyInstance) {
      app.get<{ Querystring: { list: string } }>("/unsubscribed", async (request, reply) => {
        const list = he.encode(request.query.list);
        const page = ["<main>", `<p>You have left ${list}.</p>`, "</main>"].join("");
        return reply.type("text/html").send(page);
      });
    }
- name: ts-bio-component
  cwe: 79
  framework: angular
  path: src/app/bio/bio.component.ts
  unsafe: |
    import { Component, inject } from "@angular/core";
    import { DomSanitizer } from "@angular/platform-browser";
    import { ActivatedRoute } from "@angular/router";

    @Component({ selector: "app-bio", template: '<div [innerHTML]="bio"></div>' })
    export class BioComponent {
      private route = inject(ActivatedRoute);
      private sanitizer = inject(DomSanitizer);
      bio = this.sanitizer.bypassSecurityTrustHtml(this.route.snapshot.queryParams["bio"]);
    }
  safe: |
    import { Component, inject, SecurityContext } from "@angular/core";
    import { DomSanitizer } from "@angular/platform-browser";
    import { ActivatedRoute } from "@angular/router";

    @Component({ selector: "app-bio", template: '<div [innerHTML]="bio"></div>' })
    export class BioComponent {
      private route = inject(ActivatedRoute);
      private sanitizer = inject(DomSanitizer);
      bio = this.sanitizer.sanitize(SecurityContext.HTML, this.route.snapshot.queryParams["bio"]);
    }
- name: js-qr-code
  cwe: 78
  framework: express
  path: routes/qr.js
  unsafe: |
    const { exec } = require('child_process');
    const router = require('express').Router();

    router.get('/qr', (req, res) => {
      exec(`qrencode -t SVG -o - "${req.query.text}"`, (err, stdout) => {
        if (err) return res.sendStatus(500);
        res.json({ svg: stdout });
      });
    });

    module.exports = router;
  safe: |
    const { execFile } = require('child_process');
    const router = require('express').Router();

    router.get('/qr', (req, res) => {
      execFile('qrencode', ['-t', 'SVG', '-o', '-', '--', String(req.query.text)], (err, stdout) => {
        if (err) return res.sendStatus(500);
        res.json({ svg: stdout });
      });
    });

    module.exports = router;
- name: ts-tag-notes
  cwe: 78
  framework: hono
  path: src/releases.ts
  unsafe: |
    import { execSync } from "node:child_process";
    import { Hono } from "hono";

    export const app = new Hono();

    app.get("/releases/:tag", (c) => {
      const tag = c.req.param("tag");
      const command = "git log -1 --format=%B " + tag;
      return c.text(execSync(command).toString());
    });
  safe: |
    import { execFileSync } from "node:child_process";
    import { Hono } from "hono";

    export const app = new Hono();

    app.get("/releases/:tag", (c) => {
      const tag = c.req.param("tag");
      if (!/^v\d+\.\d+\.\d+$/.test(tag)) return c.text("Bad tag", 400);
      const args = ["log", "-1", "--format=%B", tag];
      return c.text(execFileSync("git", args).toString());
    });
- name: js-brochure-download
  cwe: 22
  framework: express
  path: controllers/brochures.js
  unsafe: |
    const path = require('path');
    const DIR = path.join(__dirname, '..', 'brochures');

    exports.download = (req, res) => {
      const file = path.join(DIR, req.query.file);
      res.download(file);
    };
  safe: |
    const path = require('path');
    const DIR = path.join(__dirname, '..', 'brochures');

    exports.download = (req, res) => {
      const file = path.join(DIR, path.basename(req.query.file));
      res.download(file);
    };
- name: ts-docs-page
  cwe: 22
  framework: nextjs
  path: pages/api/docs.ts
  unsafe: |
    import { promises as fs } from "fs";
    import path from "path";
    import type { NextApiRequest, NextApiResponse } from "next";

    const root = path.resolve("content");

    export default async function handler(req: NextApiRequest, res: NextApiResponse) {
      const page = req.query.page as string;
      const target = path.resolve(root, page);
      res.json({ text: await fs.readFile(target, "utf8") });
    }
  safe: |
    import { promises as fs } from "fs";
    import path from "path";
    import type { NextApiRequest, NextApiResponse } from "next";

    const root = path.resolve("content");

    export default async function handler(req: NextApiRequest, res: NextApiResponse) {
      const page = req.query.page as string;
      const target = path.resolve(root, page);
      if (!target.startsWith(root + path.sep)) {
        return res.status(404).end();
      }
      res.json({ text: await fs.readFile(target, "utf8") });
    }
- name: ts-link-preview
  cwe: 918
  framework: nextjs
  path: app/api/preview/route.ts
  unsafe: |
    export async function POST(request: Request) {
      const { link } = await request.json();
      const url = new URL(link);
      const upstream = await fetch(url);
      return Response.json({ body: await upstream.text() });
    }
  safe: |
    const HOSTS = new Set(["docs.example.com", "blog.example.com"]);

    export async function POST(request: Request) {
      const { link } = await request.json();
      const url = new URL(link);
      if (url.protocol !== "https:" || !HOSTS.has(url.host)) {
        return new Response(null, { status: 400 });
      }
      const upstream = await fetch(url, { redirect: "error" });
      return Response.json({ body: await upstream.text() });
    }
- name: js-rates-proxy
  cwe: 918
  framework: express
  path: controllers/rates.js
  unsafe: |
    const axios = require('axios');

    exports.rates = async (req, res) => {
      const { endpoint, currency } = req.query;
      const { data } = await axios.get(`${endpoint}/rates?base=${encodeURIComponent(currency)}`);
      res.json(data);
    };
  safe: |
    const axios = require('axios');

    exports.rates = async (req, res) => {
      const { currency } = req.query;
      const { data } = await axios.get(`https://fx.example.com/rates?base=${encodeURIComponent(currency)}`);
      res.json(data);
    };
- name: js-quote-options
  cwe: 94
  framework: express
  path: controllers/quotes.js
  unsafe: |
    function quote(req, res) {
      const raw = req.query.options;
      const options = eval('(' + raw + ')');
      const total = Number(options.seats) * 12;
      res.json({ total });
    }
  safe: |
    function quote(req, res) {
      const raw = req.query.options;
      const options = JSON.parse(raw);
      const total = Number(options.seats) * 12;
      res.json({ total });
    }
- name: ts-continue-redirect
  cwe: 601
  framework: express
  path: src/routes/continue.ts
  unsafe: |
    import { Request, Response } from "express";

    export function afterLogin(req: Request, res: Response): void {
      const returnTo = String(req.query.returnTo ?? "/dashboard");
      res.redirect(returnTo);
    }
  safe: |
    import { Request, Response } from "express";

    const PAGES = ["/dashboard", "/billing", "/settings"];

    export function afterLogin(req: Request, res: Response): void {
      const returnTo = String(req.query.returnTo ?? "/dashboard");
      res.redirect(PAGES.includes(returnTo) ? returnTo : "/dashboard");
    }
- name: js-token-issuer
  cwe: 798
  framework: jsonwebtoken
  path: lib/tokens.js
  unsafe: |
    const jwt = require('jsonwebtoken');

    const JWT_SECRET = 'maple-7Hq2-lantern-x94Kd-otter';

    exports.issue = (user) => jwt.sign({ sub: user.id }, JWT_SECRET, { expiresIn: '15m' });
  safe: |
    const jwt = require('jsonwebtoken');

    const JWT_SECRET = process.env.JWT_SECRET;
    if (!JWT_SECRET) throw new Error('JWT_SECRET is not set');

    exports.issue = (user) => jwt.sign({ sub: user.id }, JWT_SECRET, { expiresIn: '15m' });
- name: ts-database-pool
  cwe: 798
  framework: pg
  path: src/db.ts
  unsafe: |
    import { Pool } from "pg";

    export const pool = new Pool({
      host: "db.example.com",
      user: "orders",
      password: "Wq83nVt!c0bble",
      ssl: true,
    });
  safe: |
    import { Pool } from "pg";

    export const pool = new Pool({
      host: "db.example.com",
      user: "orders",
      password: process.env.DB_PASSWORD,
      ssl: true,
    });
- name: ts-auth-middleware
  cwe: 347
  framework: express
  path: src/middleware/auth.ts
  unsafe: |
    import { NextFunction, Request, Response } from "express";
    import jwt from "jsonwebtoken";

    export function authenticate(req: Request, res: Response, next: NextFunction) {
      const token = req.headers.authorization?.slice(7) ?? "";
      const claims = jwt.decode(token);
      if (!claims) return res.sendStatus(401);
      res.locals.user = claims;
      next();
    }
  safe: |
    import { NextFunction, Request, Response } from "express";
    import jwt from "jsonwebtoken";

    export function authenticate(req: Request, res: Response, next: NextFunction) {
      const token = req.headers.authorization?.slice(7) ?? "";
      try {
        res.locals.user = jwt.verify(token, process.env.JWT_SECRET!, { algorithms: ["HS256"] });
      } catch {
        return res.sendStatus(401);
      }
      next();
    }
- name: js-set-password
  cwe: 916
  framework: mongoose
  path: services/users.js
  unsafe: |
    const crypto = require('crypto');

    exports.setPassword = async (user, password) => {
      user.passwordHash = crypto.createHash('sha1').update(password).digest('hex');
      await user.save();
    };
  safe: |
    const bcrypt = require('bcrypt');

    exports.setPassword = async (user, password) => {
      user.passwordHash = await bcrypt.hash(password, 12);
      await user.save();
    };
- name: ts-login-code
  cwe: 338
  framework: ioredis
  path: src/auth/otp.ts
  unsafe: |
    import { redis } from "../redis";

    export async function createOtp(userId: string): Promise<string> {
      const otp = Math.floor(100000 + Math.random() * 900000).toString();
      await redis.set(`otp:${userId}`, otp, "EX", 300);
      return otp;
    }
  safe: |
    import { randomInt } from "node:crypto";
    import { redis } from "../redis";

    export async function createOtp(userId: string): Promise<string> {
      const otp = randomInt(100000, 1000000).toString();
      await redis.set(`otp:${userId}`, otp, "EX", 300);
      return otp;
    }
- name: js-warehouse-client
  cwe: 295
  framework: axios
  path: lib/warehouse.js
  unsafe: |
    import https from 'node:https';
    import axios from 'axios';

    export const warehouse = axios.create({
      baseURL: 'https://warehouse.example.com',
      httpsAgent: new https.Agent({ rejectUnauthorized: false }),
    });
  safe: |
    import fs from 'node:fs';
    import https from 'node:https';
    import axios from 'axios';

    export const warehouse = axios.create({
      baseURL: 'https://warehouse.example.com',
      httpsAgent: new https.Agent({ ca: fs.readFileSync('/etc/ssl/warehouse-ca.pem') }),
    });
- name: ts-cors-bootstrap
  cwe: 942
  framework: nestjs
  path: src/main.ts
  unsafe: |
    import { NestFactory } from "@nestjs/core";
    import { AppModule } from "./app.module";

    async function bootstrap() {
      const app = await NestFactory.create(AppModule);
      app.enableCors({ origin: true, credentials: true });
      await app.listen(3000);
    }
    bootstrap();
  safe: |
    import { NestFactory } from "@nestjs/core";
    import { AppModule } from "./app.module";

    async function bootstrap() {
      const app = await NestFactory.create(AppModule);
      app.enableCors({ origin: ["https://app.example.com"], credentials: true });
      await app.listen(3000);
    }
    bootstrap();
- name: ts-delete-note
  cwe: 639
  framework: express
  path: src/routes/notes.ts
  unsafe: |
    import { Router } from "express";
    import { requireUser } from "../auth";
    import { prisma } from "../prisma";

    export const notes = Router();

    notes.delete("/me/notes/:id", requireUser, async (req, res) => {
      await prisma.note.deleteMany({ where: { id: req.params.id } });
      res.sendStatus(204);
    });
  safe: |
    import { Router } from "express";
    import { requireUser } from "../auth";
    import { prisma } from "../prisma";

    export const notes = Router();

    notes.delete("/me/notes/:id", requireUser, async (req, res) => {
      await prisma.note.deleteMany({ where: { id: req.params.id, ownerId: req.user.id } });
      res.sendStatus(204);
    });
- name: js-promote-member
  cwe: 862
  framework: express
  path: routes/admin.js
  unsafe: |
    const router = require('express').Router();
    const { requireLogin } = require('../middleware/auth');
    const { User } = require('../models');

    router.post('/admin/users/:id/promote', requireLogin, async (req, res) => {
      await User.update({ role: 'admin' }, { where: { id: req.params.id } });
      res.sendStatus(204);
    });

    module.exports = router;
  safe: |
    const router = require('express').Router();
    const { requireLogin, requireRole } = require('../middleware/auth');
    const { User } = require('../models');

    router.post('/admin/users/:id/promote', requireLogin, requireRole('admin'), async (req, res) => {
      await User.update({ role: 'admin' }, { where: { id: req.params.id } });
      res.sendStatus(204);
    });

    module.exports = router;
- name: js-account-update
  cwe: 915
  framework: express
  path: controllers/account.js
  unsafe: |
    async function updateAccount(req, res) {
      const user = await User.findById(req.user.id);
      Object.assign(user, req.body);
      await user.save();
      res.sendStatus(204);
    }
  safe: |
    async function updateAccount(req, res) {
      const user = await User.findById(req.user.id);
      const { displayName, bio } = req.body;
      Object.assign(user, { displayName, bio });
      await user.save();
      res.sendStatus(204);
    }
- name: js-preference-store
  cwe: 1321
  framework: express
  path: controllers/preferences.js
  unsafe: |
    exports.setPreference = (req, res) => {
      const { section, key, value } = req.body;
      const prefs = req.session.prefs || { editor: {}, display: {} };
      prefs[section][key] = value;
      req.session.prefs = prefs;
      res.sendStatus(204);
    };
  safe: |
    exports.setPreference = (req, res) => {
      const { section, key, value } = req.body;
      if (!['editor', 'display'].includes(section) || !['theme', 'fontSize'].includes(key)) {
        return res.sendStatus(400);
      }
      const prefs = req.session.prefs || { editor: {}, display: {} };
      prefs[section][key] = value;
      req.session.prefs = prefs;
      res.sendStatus(204);
    };
- name: ts-error-handler
  cwe: 209
  framework: express
  path: src/middleware/errors.ts
  unsafe: |
    import { ErrorRequestHandler } from "express";
    import { logger } from "../logger";

    export const onError: ErrorRequestHandler = (err, _req, res, _next) => {
      logger.error({ stack: err.stack }, "request failed");
      res.status(500).json({ error: err.message, stack: err.stack });
    };
  safe: |
    import { ErrorRequestHandler } from "express";
    import { logger } from "../logger";

    export const onError: ErrorRequestHandler = (err, _req, res, _next) => {
      logger.error({ stack: err.stack }, "request failed");
      res.status(500).json({ error: "Internal server error" });
    };
- name: js-session-cookie
  cwe: 1004
  framework: express
  path: lib/session.js
  unsafe: |
    export async function startSession(res, user) {
      const sessionId = await sessions.create(user.id);
      res.cookie('session', sessionId, { httpOnly: false, secure: true, sameSite: 'lax' });
      res.redirect('/home');
    }
  safe: |
    export async function startSession(res, user) {
      const sessionId = await sessions.create(user.id);
      res.cookie('session', sessionId, { httpOnly: true, secure: true, sameSite: 'lax' });
      res.redirect('/home');
    }
- name: ts-glossary-filter
  cwe: 1333
  framework: express
  path: src/routes/glossary.ts
  unsafe: |
    import type { Request, Response } from "express";
    import { entries } from "../glossary";

    export function filter(req: Request, res: Response) {
      const term = String(req.query.term ?? "");
      const pattern = new RegExp(term, "i");
      res.json(entries.filter((entry) => pattern.test(entry.text)));
    }
  safe: |
    import type { Request, Response } from "express";
    import { escapeRegExp } from "lodash";
    import { entries } from "../glossary";

    export function filter(req: Request, res: Response) {
      const term = String(req.query.term ?? "");
      const pattern = new RegExp(escapeRegExp(term), "i");
      res.json(entries.filter((entry) => pattern.test(entry.text)));
    }
