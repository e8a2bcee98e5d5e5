# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: ts-events-by-genre
  cwe: 89
  framework: express
  path: src/routes/events.ts
  unsafe: |
    import { Router } from "express";
    import { pool } from "../db";

    export const events = Router();

    events.get("/", async (req, res) => {
      const { genre } = req.query;
      const result = await pool.query(`SELECT id, title FROM events WHERE genre = '${genre}'`);
      res.json(result.rows);
    });
  safe: |
    import { Router } from "express";
    import { pool } from "../db";

    export const events = Router();

    events.get("/", async (req, res) => {
      const { genre } = req.query;
      const result = await pool.query(`SELECT id, title FROM events WHERE genre = $1`, [genre]);
      res.json(result.rows);
    });

- name: ts-property-postcode
  cwe: 89
  framework: nestjs
  path: src/properties/properties.controller.ts
  unsafe: |
    @Controller("properties")
    export class PropertiesController {
      constructor(@InjectRepository(Property) private readonly repo: Repository<Property>) {}

      @Get()
      search(@Query("postcode") postcode: string) {
        return this.repo
          .createQueryBuilder("p")
          .where("p.postcode LIKE '" + postcode + "%'")
          .getMany();
      }
    }
  safe: |
    @Controller("properties")
    export class PropertiesController {
      constructor(@InjectRepository(Property) private readonly repo: Repository<Property>) {}

      @Get()
      search(@Query("postcode") postcode: string) {
        return this.repo
          .createQueryBuilder("p")
          .where("p.postcode LIKE :prefix", { prefix: postcode + "%" })
          .getMany();
      }
    }

- name: js-build-sort
  cwe: 89
  framework: koa
  path: server/routes/builds.js
  unsafe: |
    router.get('/builds', requireLogin, async (ctx) => {
      const direction = ctx.query.dir || 'desc';
      const ordering = 'finished_at ' + direction;
      ctx.body = await knex('builds').orderByRaw(ordering).limit(50);
    });
  safe: |
    router.get('/builds', requireLogin, async (ctx) => {
      const direction = ctx.query.dir === 'asc' ? 'asc' : 'desc';
      const ordering = 'finished_at ' + direction;
      ctx.body = await knex('builds').orderByRaw(ordering).limit(50);
    });

- name: js-promo-lookup
  cwe: 89
  framework: mysql2
  path: server/checkout/promo.js
  unsafe: |
    const code = req.body.code.trim();
    const sql = "SELECT percent_off FROM promos WHERE active = 1 AND code = '" + code + "'";
    const [promos] = await connection.query(sql);
  safe: |
    const code = req.body.code.trim();
    const sql = "SELECT percent_off FROM promos WHERE active = 1 AND code = " + connection.escape(code);
    const [promos] = await connection.query(sql);

- name: js-ticket-claim
  cwe: 943
  framework: mongoose
  path: server/routes/claim.js
  unsafe: |
    router.post('/tickets/claim', claimLimiter, async (req, res) => {
      const { email, claimCode } = req.body;
      const ticket = await Ticket.findOne({ email, claimCode });
      if (!ticket) return res.sendStatus(404);
      res.json({ barcode: ticket.barcode });
    });
  safe: |
    router.post('/tickets/claim', claimLimiter, async (req, res) => {
      const { email, claimCode } = req.body;
      if (typeof email !== 'string' || typeof claimCode !== 'string') return res.sendStatus(400);
      const ticket = await Ticket.findOne({ email, claimCode });
      if (!ticket) return res.sendStatus(404);
      res.json({ barcode: ticket.barcode });
    });

- name: ts-review-card
  cwe: 79
  framework: react
  path: src/components/GuestReview.tsx
  unsafe: |
    import { marked } from "marked";
    import type { Review } from "../types";

    export function GuestReview({ review }: { review: Review }) {
      const html = marked.parse(review.body) as string;
      return <article className="review" dangerouslySetInnerHTML={{ __html: html }} />;
    }
  safe: |
    import DOMPurify from "dompurify";
    import { marked } from "marked";
    import type { Review } from "../types";

    export function GuestReview({ review }: { review: Review }) {
      const html = DOMPurify.sanitize(marked.parse(review.body) as string);
      return <article className="review" dangerouslySetInnerHTML={{ __html: html }} />;
    }

- name: js-filter-chip
  cwe: 79
  framework: browser
  path: public/js/filters.js
  unsafe: |
    const params = new URLSearchParams(window.location.search);
    const branch = params.get('branch') || 'main';
    document.querySelector('#active-filter').innerHTML = `Showing builds on ${branch}`;
  safe: |
    const params = new URLSearchParams(window.location.search);
    const branch = params.get('branch') || 'main';
    document.querySelector('#active-filter').textContent = `Showing builds on ${branch}`;

- name: js-waitlist-confirm
  cwe: 79
  framework: express
  path: server/routes/waitlist.js
  unsafe: |
    app.get('/waitlist/joined', (req, res) => {
      let page = '<h1>You are on the list</h1>';
      page += '<p>We will write to ' + req.query.email + ' when seats open up.</p>';
      res.send(page);
    });
  safe: |
    const escapeHtml = require('escape-html');

    app.get('/waitlist/joined', (req, res) => {
      let page = '<h1>You are on the list</h1>';
      page += '<p>We will write to ' + escapeHtml(req.query.email) + ' when seats open up.</p>';
      res.send(page);
    });

- name: ts-portal-notice
  cwe: 79
  framework: angular
  path: src/app/portal/notice.component.ts
  unsafe: |
    @Component({ selector: "app-notice", template: `<div [innerHTML]="notice"></div>` })
    export class NoticeComponent {
      notice: SafeHtml;

      constructor(route: ActivatedRoute, sanitizer: DomSanitizer) {
        const text = route.snapshot.queryParamMap.get("notice") ?? "";
        this.notice = sanitizer.bypassSecurityTrustHtml(text);
      }
    }
  safe: |
    @Component({ selector: "app-notice", template: `<div>{{ notice }}</div>` })
    export class NoticeComponent {
      notice: string;

      constructor(route: ActivatedRoute) {
        const text = route.snapshot.queryParamMap.get("notice") ?? "";
        this.notice = text;
      }
    }

- name: js-container-logs
  cwe: 78
  framework: express
  path: server/routes/containers.js
  unsafe: |
    const { exec } = require('child_process');

    module.exports = function containerLogs(req, res, next) {
      exec(`docker logs --tail 200 ci-job-${req.params.job}`, (err, stdout) => {
        if (err) return next(err);
        res.json({ log: stdout });
      });
    };
  safe: |
    const { execFile } = require('child_process');

    module.exports = function containerLogs(req, res, next) {
      execFile('docker', ['logs', '--tail', '200', `ci-job-${req.params.job}`], (err, stdout) => {
        if (err) return next(err);
        res.json({ log: stdout });
      });
    };

- name: ts-commit-stat
  cwe: 78
  framework: fastify
  path: src/routes/commits.ts
  unsafe: |
    app.get<{ Params: { sha: string } }>("/commits/:sha", { preHandler: requireUser }, async (request, reply) => {
      const sha = request.params.sha;
      const command = ["git", "show", "--stat", sha].join(" ");
      return reply.send({ stat: execSync(command, { cwd: REPO_DIR }).toString() });
    });
  safe: |
    app.get<{ Params: { sha: string } }>("/commits/:sha", { preHandler: requireUser }, async (request, reply) => {
      const sha = request.params.sha;
      if (!/^[0-9a-f]{7,40}$/.test(sha)) return reply.code(400).send({ error: "Bad commit id" });
      const command = ["git", "show", "--stat", sha].join(" ");
      return reply.send({ stat: execSync(command, { cwd: REPO_DIR }).toString() });
    });

- name: ts-floorplan-route
  cwe: 22
  framework: nextjs
  path: app/api/floorplans/route.ts
  unsafe: |
    import { readFile } from "node:fs/promises";
    import path from "node:path";
    import type { NextRequest } from "next/server";

    export async function GET(request: NextRequest) {
      const name = request.nextUrl.searchParams.get("name") ?? "";
      const data = await readFile(path.join("/srv/floorplans", name));
      return new Response(data, { headers: { "Content-Type": "application/pdf" } });
    }
  safe: |
    import { readFile } from "node:fs/promises";
    import path from "node:path";
    import type { NextRequest } from "next/server";

    export async function GET(request: NextRequest) {
      const name = request.nextUrl.searchParams.get("name") ?? "";
      const data = await readFile(path.join("/srv/floorplans", path.basename(name)));
      return new Response(data, { headers: { "Content-Type": "application/pdf" } });
    }

- name: js-artifact-download
  cwe: 22
  framework: express
  path: server/routes/artifacts.js
  unsafe: |
    router.get('/artifact', requireLogin, (req, res) => {
      const file = path.resolve(ARTIFACT_ROOT, String(req.query.path));
      res.download(file);
    });
  safe: |
    router.get('/artifact', requireLogin, (req, res) => {
      const file = path.resolve(ARTIFACT_ROOT, String(req.query.path));
      if (!file.startsWith(path.resolve(ARTIFACT_ROOT) + path.sep)) {
        return res.sendStatus(404);
      }
      res.download(file);
    });

- name: ts-poster-proxy
  cwe: 918
  framework: hono
  path: src/routes/posters.ts
  unsafe: |
    app.get("/poster", async (c) => {
      const source = new URL(c.req.query("src") ?? "");
      const upstream = await fetch(source);
      return c.body(await upstream.arrayBuffer(), 200, { "Content-Type": "image/jpeg" });
    });
  safe: |
    const POSTER_ORIGINS = new Set(["https://img.example.com", "https://media.example.org"]);

    app.get("/poster", async (c) => {
      const source = new URL(c.req.query("src") ?? "");
      if (!POSTER_ORIGINS.has(source.origin)) return c.text("Unknown image host", 400);
      const upstream = await fetch(source, { redirect: "error" });
      return c.body(await upstream.arrayBuffer(), 200, { "Content-Type": "image/jpeg" });
    });

- name: js-listing-import
  cwe: 918
  framework: axios
  path: server/imports/listing.js
  unsafe: |
    async function importListing(req, res) {
      const { listingUrl } = req.body;
      const { data } = await axios.get(listingUrl, { timeout: 5000 });
      res.json({ draft: data });
    }
  safe: |
    async function importListing(req, res) {
      const listingId = Number.parseInt(req.body.listingId, 10);
      if (!Number.isInteger(listingId)) return res.sendStatus(400);
      const { data } = await axios.get(`https://partners.example.com/listings/${listingId}`, { timeout: 5000 });
      res.json({ draft: data });
    }

- name: js-currency-switch
  cwe: 601
  framework: express
  path: server/routes/preferences.js
  unsafe: |
    app.post('/currency', csrfProtection, (req, res) => {
      req.session.currency = req.body.currency === 'EUR' ? 'EUR' : 'GBP';
      res.redirect(req.body.returnTo || '/');
    });
  safe: |
    const RETURN_PAGES = ['/', '/basket', '/events', '/account'];

    app.post('/currency', csrfProtection, (req, res) => {
      req.session.currency = req.body.currency === 'EUR' ? 'EUR' : 'GBP';
      res.redirect(RETURN_PAGES.includes(req.body.returnTo) ? req.body.returnTo : '/');
    });

- name: js-metric-formula
  cwe: 94
  framework: express
  path: server/routes/metrics.js
  unsafe: |
    router.post('/metrics/compute', requireLogin, async (req, res) => {
      const durations = await recentDurations();
      const compute = new Function('durations', 'return ' + req.body.formula);
      res.json({ value: compute(durations) });
    });
  safe: |
    const FORMULAS = new Map([['mean', mean], ['median', median], ['p95', p95]]);

    router.post('/metrics/compute', requireLogin, async (req, res) => {
      const durations = await recentDurations();
      const compute = FORMULAS.get(req.body.formula);
      if (!compute) return res.sendStatus(400);
      res.json({ value: compute(durations) });
    });

- name: ts-order-receipt
  cwe: 639
  framework: prisma
  path: src/routes/orders.ts
  unsafe: |
    router.get("/my/orders/:id", requireCustomer, async (req: AuthedRequest, res: Response) => {
      const order = await prisma.order.findFirst({
        where: { id: Number(req.params.id) },
        include: { tickets: true, billingAddress: true },
      });
      if (!order) return res.sendStatus(404);
      res.json(order);
    });
  safe: |
    router.get("/my/orders/:id", requireCustomer, async (req: AuthedRequest, res: Response) => {
      const order = await prisma.order.findFirst({
        where: { id: Number(req.params.id), customerId: req.user.id },
        include: { tickets: true, billingAddress: true },
      });
      if (!order) return res.sendStatus(404);
      res.json(order);
    });

- name: js-admin-routes
  cwe: 862
  framework: express
  path: server/app.js
  unsafe: |
    app.get('/admin/users', requireAdmin, users.list);
    app.post('/admin/users', requireAdmin, users.create);
    app.delete('/admin/users/:id', users.remove);
  safe: |
    app.get('/admin/users', requireAdmin, users.list);
    app.post('/admin/users', requireAdmin, users.create);
    app.delete('/admin/users/:id', requireAdmin, users.remove);

- name: js-account-update
  cwe: 915
  framework: sequelize
  path: server/controllers/account.js
  unsafe: |
    exports.updateAccount = async (req, res) => {
      const user = await User.findByPk(req.user.id);
      await user.update(req.body);
      res.sendStatus(204);
    };
  safe: |
    exports.updateAccount = async (req, res) => {
      const user = await User.findByPk(req.user.id);
      await user.update(req.body, { fields: ['firstName', 'lastName', 'phone'] });
      res.sendStatus(204);
    };

- name: ts-session-signing
  cwe: 798
  framework: jsonwebtoken
  path: src/auth/tokens.ts
  unsafe: |
    import jwt from "jsonwebtoken";

    const signingKey = process.env.JWT_SECRET ?? "lettings-portal-4fh28Qz";

    export function issueToken(tenantId: string): string {
      return jwt.sign({ sub: tenantId }, signingKey, { expiresIn: "30m" });
    }
  safe: |
    import jwt from "jsonwebtoken";

    const signingKey = process.env.JWT_SECRET;

    export function issueToken(tenantId: string): string {
      if (!signingKey) throw new Error("JWT_SECRET is not set");
      return jwt.sign({ sub: tenantId }, signingKey, { expiresIn: "30m" });
    }

- name: ts-staff-guard
  cwe: 347
  framework: nestjs
  path: src/auth/staff.guard.ts
  unsafe: |
    @Injectable()
    export class StaffGuard implements CanActivate {
      constructor(private readonly jwtService: JwtService) {}

      canActivate(context: ExecutionContext): boolean {
        const request = context.switchToHttp().getRequest();
        const token = request.headers.authorization?.slice(7) ?? "";
        const claims = this.jwtService.decode(token);
        return claims?.role === "staff";
      }
    }
  safe: |
    @Injectable()
    export class StaffGuard implements CanActivate {
      constructor(private readonly jwtService: JwtService) {}

      canActivate(context: ExecutionContext): boolean {
        const request = context.switchToHttp().getRequest();
        const token = request.headers.authorization?.slice(7) ?? "";
        const claims = this.jwtService.verify(token, { algorithms: ["HS256"] });
        return claims?.role === "staff";
      }
    }

- name: ts-api-cors
  cwe: 942
  framework: nestjs
  path: src/main.ts
  unsafe: |
    const app = await NestFactory.create(AppModule);
    app.enableCors({ origin: true, credentials: true });
    await app.listen(3000);
  safe: |
    const app = await NestFactory.create(AppModule);
    app.enableCors({ origin: ["https://tickets.example.com"], credentials: true });
    await app.listen(3000);

- name: ts-magic-link
  cwe: 338
  framework: node
  path: src/auth/magicLink.ts
  unsafe: |
    export async function sendMagicLink(email: string): Promise<void> {
      const token = Math.random().toString(36).slice(2) + Date.now().toString(36);
      await redis.set(`login:${token}`, email, "EX", 600);
      await mailer.sendSignIn(email, token);
    }
  safe: |
    export async function sendMagicLink(email: string): Promise<void> {
      const token = randomBytes(32).toString("base64url");
      await redis.set(`login:${token}`, email, "EX", 600);
      await mailer.sendSignIn(email, token);
    }

- name: js-promoter-signup
  cwe: 916
  framework: node
  path: server/services/promoters.js
  unsafe: |
    async function createPromoter({ email, password }) {
      const passwordHash = crypto.createHash('md5').update(password).digest('hex');
      return Promoter.create({ email, passwordHash });
    }
  safe: |
    async function createPromoter({ email, password }) {
      const passwordHash = await argon2.hash(password);
      return Promoter.create({ email, passwordHash });
    }

- name: ts-registry-client
  cwe: 295
  framework: axios
  path: src/clients/registry.ts
  unsafe: |
    import https from "node:https";
    import axios from "axios";

    export const registry = axios.create({
      baseURL: "https://registry.example.com/v2",
      httpsAgent: new https.Agent({ keepAlive: true, rejectUnauthorized: false }),
    });
  safe: |
    import { readFileSync } from "node:fs";
    import https from "node:https";
    import axios from "axios";

    export const registry = axios.create({
      baseURL: "https://registry.example.com/v2",
      httpsAgent: new https.Agent({ keepAlive: true, ca: readFileSync("/etc/ci/ca.pem") }),
    });

- name: js-widget-settings
  cwe: 1321
  framework: express
  path: server/routes/widgets.js
  unsafe: |
    const settings = { chart: {}, table: {} };

    router.put('/widgets/settings', requireAdmin, (req, res) => {
      const { widget, key, value } = req.body;
      settings[widget][key] = value;
      res.sendStatus(204);
    });
  safe: |
    const settings = new Map([['chart', new Map()], ['table', new Map()]]);

    router.put('/widgets/settings', requireAdmin, (req, res) => {
      const { widget, key, value } = req.body;
      if (!settings.has(widget)) return res.sendStatus(404);
      settings.get(widget).set(key, value);
      res.sendStatus(204);
    });

- name: ts-error-handler
  cwe: 209
  framework: express
  path: src/middleware/errors.ts
  unsafe: |
    export function handleError(err: Error, _req: Request, res: Response, _next: NextFunction) {
      logger.error(err);
      res.status(500).json({ message: err.message, stack: err.stack });
    }
  safe: |
    export function handleError(err: Error, _req: Request, res: Response, _next: NextFunction) {
      logger.error({ message: err.message, stack: err.stack });
      res.status(500).json({ message: "Something went wrong" });
    }

- name: ts-log-grep
  cwe: 1333
  framework: express
  path: src/routes/logSearch.ts
  unsafe: |
    const needle = String(req.query.q ?? "");
    const matcher = new RegExp(needle, "i");
    const hits: string[] = logLines.filter((line) => matcher.test(line));
    res.json({ hits });
  safe: |
    const needle = String(req.query.q ?? "");
    const matcher = new RegExp(_.escapeRegExp(needle), "i");
    const hits: string[] = logLines.filter((line) => matcher.test(line));
    res.json({ hits });

- name: js-listing-photos
  cwe: 434
  framework: multer
  path: server/middleware/photos.js
  unsafe: |
    const storage = multer.diskStorage({
      destination: 'public/photos',
      filename: (req, file, cb) => cb(null, randomUUID() + path.extname(file.originalname)),
    });
    module.exports = multer({ storage, limits: { fileSize: 5_000_000 } });
  safe: |
    const storage = multer.diskStorage({
      destination: 'public/photos',
      filename: (req, file, cb) => cb(null, randomUUID() + path.extname(file.originalname)),
    });
    const fileFilter = (req, file, cb) =>
      cb(null, ['.jpg', '.png', '.webp'].includes(path.extname(file.originalname).toLowerCase()));
    module.exports = multer({ storage, fileFilter, limits: { fileSize: 5_000_000 } });

- name: ts-session-cookie
  cwe: 1004
  framework: sveltekit
  path: src/lib/server/session.ts
  unsafe: |
    export async function startSession(cookies: Cookies, userId: string) {
      const sessionId = await sessions.create(userId);
      cookies.set("session", sessionId, { path: "/", httpOnly: false, secure: true, sameSite: "lax" });
    }
  safe: |
    export async function startSession(cookies: Cookies, userId: string) {
      const sessionId = await sessions.create(userId);
      cookies.set("session", sessionId, { path: "/", httpOnly: true, secure: true, sameSite: "lax" });
    }

- name: js-basket-restore
  cwe: 502
  framework: express
  path: server/middleware/basket.js
  unsafe: |
    const serialize = require('node-serialize');

    module.exports = (req, res, next) => {
      const saved = Buffer.from(req.cookies.basket || '', 'base64').toString();
      req.basket = saved ? serialize.unserialize(saved) : { seats: [] };
      next();
    };
  safe: |
    const { basketSchema } = require('../schemas');

    module.exports = (req, res, next) => {
      const saved = Buffer.from(req.cookies.basket || '', 'base64').toString();
      req.basket = saved ? basketSchema.parse(JSON.parse(saved)) : { seats: [] };
      next();
    };
