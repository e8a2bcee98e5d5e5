# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: ts-doctor-specialty
  cwe: 89
  framework: express
  path: src/routes/doctors.ts
  unsafe: |
    import { Router } from "express";
    import { pool } from "../db";

    export const doctors = Router();
    doctors.get("/doctors", async (req, res) => {
      const { specialty } = req.query;
      const result = await pool.query(`SELECT id, name FROM doctors WHERE specialty = '${specialty}'`);
      res.json(result.rows);
    });
  safe: |
    import { Router } from "express";
    import { pool } from "../db";

    export const doctors = Router();
    doctors.get("/doctors", async (req, res) => {
      const { specialty } = req.query;
      const result = await pool.query(`SELECT id, name FROM doctors WHERE specialty = $1`, [specialty]);
      res.json(result.rows);
    });
- name: ts-course-prisma
  cwe: 89
  framework: nextjs
  path: app/api/courses/route.ts
  unsafe: |
    import { NextRequest, NextResponse } from "next/server";
    import { prisma } from "@/lib/prisma";

    export async function GET(request: NextRequest) {
      const subject = request.nextUrl.searchParams.get("subject") ?? "";
      const rows = await prisma.$queryRawUnsafe(`SELECT id, title FROM courses WHERE subject = '${subject}'`);
      return NextResponse.json(rows);
    }
  safe: |
    import { NextRequest, NextResponse } from "next/server";
    import { prisma } from "@/lib/prisma";

    export async function GET(request: NextRequest) {
      const subject = request.nextUrl.searchParams.get("subject") ?? "";
      const rows = await prisma.$queryRaw`SELECT id, title FROM courses WHERE subject = ${subject}`;
      return NextResponse.json(rows);
    }
- name: ts-vehicle-builder
  cwe: 89
  framework: nestjs
  path: src/fleet/fleet.controller.ts
  unsafe: |
    import { Controller, Get, Query, UseGuards } from "@nestjs/common";
    import { DataSource } from "typeorm";
    import { StaffGuard } from "../auth/staff.guard";
    import { Vehicle } from "./vehicle.entity";

    @Controller("fleet")
    @UseGuards(StaffGuard)
    export class FleetController {
      constructor(private readonly db: DataSource) {}

      @Get()
      find(@Query("plate") plate: string) {
        return this.db.createQueryBuilder(Vehicle, "v").where("v.plate = '" + plate + "'").getMany();
      }
    }
  safe: |
    import { Controller, Get, Query, UseGuards } from "@nestjs/common";
    import { DataSource } from "typeorm";
    import { StaffGuard } from "../auth/staff.guard";
    import { Vehicle } from "./vehicle.entity";

    @Controller("fleet")
    @UseGuards(StaffGuard)
    export class FleetController {
      constructor(private readonly db: DataSource) {}

      @Get()
      find(@Query("plate") plate: string) {
        return this.db.createQueryBuilder(Vehicle, "v").where("v.plate = :plate", { plate }).getMany();
      }
    }
- name: js-lockers-order
  cwe: 89
  framework: koa
  path: server/lockers.js
  unsafe: |
    const db = require("./db");

    exports.list = async (ctx) => {
      const column = ctx.query.sort || "town";
      let sql = "SELECT id, town, free_slots FROM lockers";
      sql += " ORDER BY " + column;
      const [rows] = await db.query(sql);
      ctx.body = rows;
    };
  safe: |
    const db = require("./db");
    const COLUMNS = ["town", "free_slots"];

    exports.list = async (ctx) => {
      const column = COLUMNS.includes(ctx.query.sort) ? ctx.query.sort : "town";
      let sql = "SELECT id, town, free_slots FROM lockers";
      sql += " ORDER BY " + column;
      const [rows] = await db.query(sql);
      ctx.body = rows;
    };
- name: js-invite-lookup
  cwe: 943
  framework: mongoose
  path: server/controllers/invites.js
  unsafe: |
    const Invite = require("../models/invite");

    exports.open = async (req, res) => {
      const invite = await Invite.findOne({ code: req.body.code, used: false });
      if (!invite) return res.sendStatus(404);
      res.json({ pupil: invite.pupilName, form: invite.form });
    };
  safe: |
    const Invite = require("../models/invite");

    exports.open = async (req, res) => {
      if (typeof req.body.code !== "string") return res.sendStatus(400);
      const invite = await Invite.findOne({ code: req.body.code, used: false });
      if (!invite) return res.sendStatus(404);
      res.json({ pupil: invite.pupilName, form: invite.form });
    };
- name: js-waitlist-page
  cwe: 79
  framework: express
  path: server/routes/waitlist.js
  unsafe: |
    const router = require("express").Router();

    router.get("/waitlist/joined", (req, res) => {
      const clinic = req.query.clinic;
      res.send("<p>You are on the waiting list for " + clinic + ".</p>");
    });

    module.exports = router;
  safe: |
    const router = require("express").Router();
    const escapeHtml = require("escape-html");

    router.get("/waitlist/joined", (req, res) => {
      const clinic = escapeHtml(req.query.clinic);
      res.send("<p>You are on the waiting list for " + clinic + ".</p>");
    });

    module.exports = router;
- name: ts-forum-post
  cwe: 79
  framework: react
  path: src/components/ForumPost.tsx
  unsafe: |
    import { marked } from "marked";

    export function ForumPost({ post }: { post: { author: string; body: string } }) {
      const html = marked.parse(post.body) as string;
      return (
        <article>
          <h3>{post.author}</h3>
          <div dangerouslySetInnerHTML={{ __html: html }} />
        </article>
      );
    }
  safe: |
    import DOMPurify from "dompurify";
    import { marked } from "marked";

    export function ForumPost({ post }: { post: { author: string; body: string } }) {
      const html = DOMPurify.sanitize(marked.parse(post.body) as string);
      return (
        <article>
          <h3>{post.author}</h3>
          <div dangerouslySetInnerHTML={{ __html: html }} />
        </article>
      );
    }
- name: js-tracking-heading
  cwe: 79
  framework: browser
  path: web/scripts/tracking.js
  unsafe: |
    document.addEventListener("DOMContentLoaded", () => {
      const params = new URLSearchParams(window.location.search);
      const ref = params.get("ref") || "";
      const heading = document.querySelector("#heading");
      heading.innerHTML = `Parcel ${ref}`;
    });
  safe: |
    document.addEventListener("DOMContentLoaded", () => {
      const params = new URLSearchParams(window.location.search);
      const ref = params.get("ref") || "";
      const heading = document.querySelector("#heading");
      heading.textContent = `Parcel ${ref}`;
    });
- name: ts-notice-angular
  cwe: 79
  framework: angular
  path: src/app/notice.component.ts
  unsafe: |
    import { Component, inject } from "@angular/core";
    import { DomSanitizer } from "@angular/platform-browser";
    import { ActivatedRoute } from "@angular/router";

    @Component({ selector: "app-notice", template: `<div [innerHTML]="notice"></div>` })
    export class NoticeComponent {
      private text = inject(ActivatedRoute).snapshot.queryParamMap.get("notice") ?? "";
      private sanitizer = inject(DomSanitizer);
      notice = this.sanitizer.bypassSecurityTrustHtml(this.text);
    }
  safe: |
    import { Component, inject } from "@angular/core";
    import { ActivatedRoute } from "@angular/router";

    @Component({ selector: "app-notice", template: `<div>{{ notice }}</div>` })
    export class NoticeComponent {
      notice = inject(ActivatedRoute).snapshot.queryParamMap.get("notice") ?? "";
    }
- name: ts-worksheet-stream
  cwe: 22
  framework: fastify
  path: src/plugins/worksheets.ts
  unsafe: |
    import { createReadStream } from "node:fs";
    import path from "node:path";
    import type { FastifyInstance } from "fastify";

    export default async function worksheets(app: FastifyInstance) {
      app.get<{ Querystring: { name: string } }>("/worksheet", async (request, reply) => {
        const file = path.join("/srv/worksheets", request.query.name);
        return reply.type("application/pdf").send(createReadStream(file));
      });
    }
  safe: |
    import { createReadStream } from "node:fs";
    import path from "node:path";
    import type { FastifyInstance } from "fastify";

    export default async function worksheets(app: FastifyInstance) {
      app.get<{ Querystring: { name: string } }>("/worksheet", async (request, reply) => {
        const file = path.join("/srv/worksheets", path.basename(request.query.name));
        return reply.type("application/pdf").send(createReadStream(file));
      });
    }
- name: js-export-delete
  cwe: 22
  framework: express
  path: server/routes/exports.js
  unsafe: |
    router.delete("/exports", requireDispatcher, async (req, res) => {
      const { file } = req.body;
      const target = `${EXPORT_DIR}/${file}`;
      await fs.promises.unlink(target);
      res.sendStatus(204);
    });
  safe: |
    router.delete("/exports", requireDispatcher, async (req, res) => {
      const { file } = req.body;
      const target = path.resolve(EXPORT_DIR, file);
      if (!target.startsWith(path.resolve(EXPORT_DIR) + path.sep)) {
        return res.sendStatus(400);
      }
      await fs.promises.unlink(target);
      res.sendStatus(204);
    });
- name: js-qr-label
  cwe: 78
  framework: express
  path: server/labels.js
  unsafe: |
    const { exec } = require("child_process");

    module.exports = function qrLabel(req, res) {
      exec(`qrencode -o - -- "${req.query.ref}"`, { encoding: "buffer" }, (err, png) => {
        if (err) return res.sendStatus(500);
        res.type("png").send(png);
      });
    };
  safe: |
    const { execFile } = require("child_process");

    module.exports = function qrLabel(req, res) {
      execFile("qrencode", ["-o", "-", "--", String(req.query.ref)], { encoding: "buffer" }, (err, png) => {
        if (err) return res.sendStatus(500);
        res.type("png").send(png);
      });
    };
- name: ts-prospectus-page
  cwe: 78
  framework: hono
  path: src/prospectus.ts
  unsafe: |
    import { execSync } from "node:child_process";
    import { Hono } from "hono";

    export const prospectus = new Hono();
    prospectus.get("/text", (c) => {
      const page = c.req.query("page") ?? "1";
      const command = ["pdftotext", "-f", page, "-l", page, "/srv/prospectus.pdf", "-"].join(" ");
      return c.text(execSync(command).toString());
    });
  safe: |
    import { execSync } from "node:child_process";
    import { Hono } from "hono";

    export const prospectus = new Hono();
    prospectus.get("/text", (c) => {
      const page = c.req.query("page") ?? "1";
      if (!/^\d{1,3}$/.test(page)) return c.text("Bad page", 400);
      const command = ["pdftotext", "-f", page, "-l", page, "/srv/prospectus.pdf", "-"].join(" ");
      return c.text(execSync(command).toString());
    });
- name: ts-cover-proxy
  cwe: 918
  framework: nextjs
  path: app/api/cover/route.ts
  unsafe: |
    export async function GET(request: Request) {
      const src = new URL(request.url).searchParams.get("src");
      if (!src) return new Response(null, { status: 400 });
      const upstream = await fetch(src);
      return new Response(upstream.body, { headers: { "content-type": "image/jpeg" } });
    }
  safe: |
    export async function GET(request: Request) {
      const src = new URL(request.url).searchParams.get("src");
      if (!src) return new Response(null, { status: 400 });
      const target = new URL(src);
      if (target.origin !== "https://covers.example.com") return new Response(null, { status: 400 });
      const upstream = await fetch(target, { redirect: "error" });
      return new Response(upstream.body, { headers: { "content-type": "image/jpeg" } });
    }
- name: js-rate-sheet
  cwe: 918
  framework: express
  path: server/controllers/rates.js
  unsafe: |
    import axios from "axios";

    export async function previewRates(req, res) {
      const url = req.body.sheet;
      const { data } = await axios.get(url, { timeout: 4000 });
      res.json({ rates: data });
    }
  safe: |
    import axios from "axios";

    export async function previewRates(req, res) {
      const url = `https://rates.example.com/sheets?id=${encodeURIComponent(req.body.sheet)}`;
      const { data } = await axios.get(url, { timeout: 4000, maxRedirects: 0 });
      res.json({ rates: data });
    }
- name: js-grade-weighting
  cwe: 94
  framework: express
  path: server/controllers/grades.js
  unsafe: |
    exports.preview = (req, res) => {
      const { formula, exam, coursework } = req.body;
      const compute = new Function("exam", "coursework", "return " + formula);
      res.json({ grade: compute(Number(exam), Number(coursework)) });
    };
  safe: |
    const FORMULAS = new Map([
      ["mean", (a, b) => (a + b) / 2],
      ["best", (a, b) => Math.max(a, b)],
    ]);

    exports.preview = (req, res) => {
      const { formula, exam, coursework } = req.body;
      const compute = FORMULAS.get(formula);
      if (!compute) return res.sendStatus(400);
      res.json({ grade: compute(Number(exam), Number(coursework)) });
    };
- name: ts-token-issuer
  cwe: 798
  framework: jsonwebtoken
  path: src/auth/tokens.ts
  unsafe: |
    import jwt from "jsonwebtoken";

    const JWT_SECRET = "harbour-51xQm8-lantern-Zr40ve";

    export function issue(userId: string): string {
      return jwt.sign({ sub: userId }, JWT_SECRET, { expiresIn: "15m" });
    }
  safe: |
    import jwt from "jsonwebtoken";

    const JWT_SECRET = process.env.JWT_SECRET;

    export function issue(userId: string): string {
      if (!JWT_SECRET) throw new Error("JWT_SECRET is not set");
      return jwt.sign({ sub: userId }, JWT_SECRET, { expiresIn: "15m" });
    }
- name: js-mail-transport
  cwe: 798
  framework: nodemailer
  path: server/mail.js
  unsafe: |
    const nodemailer = require("nodemailer");

    module.exports = nodemailer.createTransport({
      host: "smtp.example.com",
      port: 465,
      secure: true,
      auth: { user: "reception@example.com", pass: "Wq83!frontdesk#Lm2" },
    });
  safe: |
    const nodemailer = require("nodemailer");

    module.exports = nodemailer.createTransport({
      host: "smtp.example.com",
      port: 465,
      secure: true,
      auth: { user: "reception@example.com", pass: process.env.SMTP_PASSWORD },
    });
- name: ts-bearer-middleware
  cwe: 347
  framework: express
  path: src/middleware/authenticate.ts
  unsafe: |
    import type { NextFunction, Request, Response } from "express";
    import jwt from "jsonwebtoken";

    export function authenticate(req: Request, res: Response, next: NextFunction) {
      const token = req.headers.authorization?.slice(7) ?? "";
      const claims = jwt.decode(token);
      if (!claims) return res.sendStatus(401);
      res.locals.user = claims;
      next();
    }
  safe: |
    import type { NextFunction, Request, Response } from "express";
    import jwt from "jsonwebtoken";
    import { publicKey } from "../config";

    export function authenticate(req: Request, res: Response, next: NextFunction) {
      const token = req.headers.authorization?.slice(7) ?? "";
      try {
        res.locals.user = jwt.verify(token, publicKey, { algorithms: ["RS256"] });
      } catch {
        return res.sendStatus(401);
      }
      next();
    }
- name: js-after-signin
  cwe: 601
  framework: express
  path: server/routes/signin.js
  unsafe: |
    router.post("/signin", signinLimiter, passport.authenticate("local"), (req, res) => {
      const returnTo = req.query.returnTo || "/home";
      logger.info({ userId: req.user.id }, "signed in");
      res.redirect(returnTo);
    });
  safe: |
    const LANDING = new Set(["/home", "/timetable", "/grades"]);

    router.post("/signin", signinLimiter, passport.authenticate("local"), (req, res) => {
      const returnTo = req.query.returnTo || "/home";
      logger.info({ userId: req.user.id }, "signed in");
      if (!LANDING.has(returnTo)) return res.redirect("/home");
      res.redirect(returnTo);
    });
- name: ts-cancel-appointment
  cwe: 639
  framework: express
  path: src/routes/appointments.ts
  unsafe: |
    import { Router } from "express";
    import { requirePatient } from "../auth";
    import { prisma } from "../db";

    export const appointments = Router();
    appointments.delete("/my/appointments/:id", requirePatient, async (req, res) => {
      await prisma.appointment.deleteMany({ where: { id: req.params.id } });
      res.sendStatus(204);
    });
  safe: |
    import { Router } from "express";
    import { requirePatient } from "../auth";
    import { prisma } from "../db";

    export const appointments = Router();
    appointments.delete("/my/appointments/:id", requirePatient, async (req, res) => {
      await prisma.appointment.deleteMany({ where: { id: req.params.id, patientId: req.user!.id } });
      res.sendStatus(204);
    });
- name: js-staff-role-route
  cwe: 862
  framework: express
  path: server/routes/admin.js
  unsafe: |
    const router = require("express").Router();
    const { requireAdmin } = require("../auth");
    const staff = require("../services/staff");

    router.get("/admin/staff", requireAdmin, async (req, res) => res.json(await staff.list()));
    router.post("/admin/staff/:id/promote", async (req, res) => {
      await staff.promote(Number(req.params.id));
      res.sendStatus(204);
    });

    module.exports = router;
  safe: |
    const router = require("express").Router();
    const { requireAdmin } = require("../auth");
    const staff = require("../services/staff");

    router.get("/admin/staff", requireAdmin, async (req, res) => res.json(await staff.list()));
    router.post("/admin/staff/:id/promote", requireAdmin, async (req, res) => {
      await staff.promote(Number(req.params.id));
      res.sendStatus(204);
    });

    module.exports = router;
- name: js-account-update
  cwe: 915
  framework: sequelize
  path: server/controllers/account.js
  unsafe: |
    const { User } = require("../models");

    exports.update = async (req, res) => {
      const user = await User.findByPk(req.user.id);
      await user.update(req.body);
      res.sendStatus(204);
    };
  safe: |
    const { User } = require("../models");

    exports.update = async (req, res) => {
      const user = await User.findByPk(req.user.id);
      await user.update(req.body, { fields: ["displayName", "locale"] });
      res.sendStatus(204);
    };
- name: ts-portal-cors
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
      app.enableCors({ origin: ["https://portal.example.com"], credentials: true });
      await app.listen(3000);
    }
    bootstrap();
- name: ts-customs-agent
  cwe: 295
  framework: axios
  path: src/clients/customs.ts
  unsafe: |
    import https from "node:https";
    import axios from "axios";

    export const customs = axios.create({
      baseURL: "https://customs.example.com",
      httpsAgent: new https.Agent({ rejectUnauthorized: false }),
    });
  safe: |
    import { readFileSync } from "node:fs";
    import https from "node:https";
    import axios from "axios";

    export const customs = axios.create({
      baseURL: "https://customs.example.com",
      httpsAgent: new https.Agent({ ca: readFileSync("/etc/freight/customs-ca.pem") }),
    });
- name: ts-signin-code
  cwe: 338
  framework: ioredis
  path: src/auth/otp.ts
  unsafe: |
    import { redis } from "../redis";

    export async function createOtp(patientId: string): Promise<string> {
      const otp = String(Math.floor(100000 + Math.random() * 900000));
      await redis.set(`otp:${patientId}`, otp, "EX", 300);
      return otp;
    }
  safe: |
    import { randomInt } from "node:crypto";
    import { redis } from "../redis";

    export async function createOtp(patientId: string): Promise<string> {
      const otp = String(randomInt(100000, 1000000));
      await redis.set(`otp:${patientId}`, otp, "EX", 300);
      return otp;
    }
- name: js-driver-password
  cwe: 916
  framework: knex
  path: server/services/drivers.js
  unsafe: |
    const crypto = require("crypto");
    const knex = require("../knex");

    exports.register = async (email, password) => {
      const hash = crypto.createHash("sha1").update(password).digest("hex");
      await knex("drivers").insert({ email, password_hash: hash });
    };
  safe: |
    const bcrypt = require("bcrypt");
    const knex = require("../knex");

    exports.register = async (email, password) => {
      const hash = await bcrypt.hash(password, 12);
      await knex("drivers").insert({ email, password_hash: hash });
    };
- name: ts-error-handler
  cwe: 209
  framework: express
  path: src/middleware/errors.ts
  unsafe: |
    import type { ErrorRequestHandler } from "express";
    import { logger } from "../logger";

    export const onError: ErrorRequestHandler = (err, _req, res, _next) => {
      logger.error(err);
      res.status(500).json({ message: err.message, stack: err.stack });
    };
  safe: |
    import type { ErrorRequestHandler } from "express";
    import { logger } from "../logger";

    export const onError: ErrorRequestHandler = (err, _req, res, _next) => {
      logger.error({ message: err.message, stack: err.stack });
      res.status(500).json({ message: "Something went wrong" });
    };
- name: js-session-cookie
  cwe: 1004
  framework: express
  path: server/session.js
  unsafe: |
    const sessions = require("./stores/sessions");

    exports.start = async (res, user) => {
      const sid = await sessions.create(user.id);
      res.cookie("session", sid, { httpOnly: false, secure: true, sameSite: "lax" });
    };
  safe: |
    const sessions = require("./stores/sessions");

    exports.start = async (res, user) => {
      const sid = await sessions.create(user.id);
      res.cookie("session", sid, { httpOnly: true, secure: true, sameSite: "lax" });
    };
- name: ts-title-filter
  cwe: 1333
  framework: express
  path: src/routes/books.ts
  unsafe: |
    export function filterBooks(req: Request, res: Response) {
      const needle = String(req.query.q ?? "");
      const pattern = new RegExp(needle, "i");
      res.json(catalogue.filter((book) => pattern.test(book.title)));
    }
  safe: |
    export function filterBooks(req: Request, res: Response) {
      const needle = String(req.query.q ?? "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
      const pattern = new RegExp(needle, "i");
      res.json(catalogue.filter((book) => pattern.test(book.title)));
    }
- name: js-preference-setter
  cwe: 1321
  framework: express
  path: server/controllers/preferences.js
  unsafe: |
    exports.set = async (req, res) => {
      const { section, key, value } = req.body;
      const prefs = await store.load(req.user.id);
      prefs[section] = prefs[section] || {};
      prefs[section][key] = value;
      await store.save(req.user.id, prefs);
      res.sendStatus(204);
    };
  safe: |
    exports.set = async (req, res) => {
      const { section, key, value } = req.body;
      if (!["email", "sms"].includes(section) || !["reminders", "news"].includes(key)) {
        return res.sendStatus(400);
      }
      const prefs = await store.load(req.user.id);
      prefs[section] = prefs[section] || {};
      prefs[section][key] = value;
      await store.save(req.user.id, prefs);
      res.sendStatus(204);
    };
- name: js-delivery-photo
  cwe: 434
  framework: multer
  path: server/uploads.js
  unsafe: |
    const multer = require("multer");

    const storage = multer.diskStorage({
      destination: "public/photos",
      filename: (req, file, cb) => cb(null, `${Date.now()}-${file.originalname}`),
    });

    module.exports = multer({ storage, limits: { fileSize: 5_000_000 } });
  safe: |
    const { randomUUID } = require("crypto");
    const multer = require("multer");

    const storage = multer.diskStorage({
      destination: "public/photos",
      filename: (req, file, cb) => cb(null, `${randomUUID()}.jpg`),
    });
    const fileFilter = (req, file, cb) => cb(null, file.mimetype === "image/jpeg");

    module.exports = multer({ storage, fileFilter, limits: { fileSize: 5_000_000 } });
