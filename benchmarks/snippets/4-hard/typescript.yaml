# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: ts-catalog-order
  cwe: 89
  framework: nestjs
  path: src/catalog/catalog.controller.ts
  unsafe: |
    @Controller('catalog')
    export class CatalogController {
      constructor(private readonly items: Repository<Item>) {}

      @Get()
      list(@Query('shelf') shelf: string) {
        const qb = this.items.createQueryBuilder('i').where('i.live = true');
        if (shelf) qb.andWhere(`i.shelf = ${shelf}`);
        return qb.take(50).getMany();
      }
    }
  safe: |
    @Controller('catalog')
    export class CatalogController {
      constructor(private readonly items: Repository<Item>) {}

      @Get()
      list(@Query('shelf', ParseIntPipe) shelf: number) {
        const qb = this.items.createQueryBuilder('i').where('i.live = true');
        if (shelf) qb.andWhere(`i.shelf = ${shelf}`);
        return qb.take(50).getMany();
      }
    }
- name: ts-venue-search
  cwe: 89
  framework: nextjs
  path: app/api/venues/route.ts
  unsafe: |
    import { Prisma } from '@prisma/client';
    import { db } from '@/lib/db';

    export async function GET(incoming: Request) {
      const { searchParams: sp } = new URL(incoming.url);
      const town = sp.get('town');
      const narrow = town ? Prisma.raw(`WHERE town = '${town}'`) : Prisma.empty;
      return Response.json(await db.$queryRaw`SELECT id, name FROM venue ${narrow}`);
    }
  safe: |
    import { Prisma } from '@prisma/client';
    import { db } from '@/lib/db';

    export async function GET(incoming: Request) {
      const { searchParams: sp } = new URL(incoming.url);
      const town = sp.get('town');
      const narrow = town ? Prisma.sql`WHERE town = ${town}` : Prisma.empty;
      return Response.json(await db.$queryRaw`SELECT id, name FROM venue ${narrow}`);
    }
- name: js-league-table
  cwe: 89
  framework: koa
  path: server/routes/league.js
  unsafe: |
    router.get('/table', async (ctx) => {
      const { dir: way = 'desc', season } = ctx.query;
      let rows = knex('standings').where({ season: Number(season) });
      if (/asc|desc/i.test(way)) {
        rows = rows.orderByRaw('points ' + way);
      }
      ctx.body = await rows;
    });
  safe: |
    router.get('/table', async (ctx) => {
      const { dir: way = 'desc', season } = ctx.query;
      let rows = knex('standings').where({ season: Number(season) });
      if (/^(asc|desc)$/i.test(way)) {
        rows = rows.orderByRaw('points ' + way);
      }
      ctx.body = await rows;
    });
- name: js-parts-filter
  cwe: 89
  framework: hapi
  path: lib/parts.js
  unsafe: |
    module.exports = {
      method: 'POST',
      path: '/parts/find',
      async handler({ payload, server }) {
        const pool = server.app.mysql;
        const list = payload.skus.map((s) => `'${s}'`).join(', ');
        const [found] = await pool.query(`SELECT sku, stock FROM parts WHERE sku IN (${list})`);
        return found;
      },
    };
  safe: |
    module.exports = {
      method: 'POST',
      path: '/parts/find',
      async handler({ payload, server }) {
        const pool = server.app.mysql;
        const list = payload.skus.map((s) => pool.escape(String(s))).join(', ');
        const [found] = await pool.query(`SELECT sku, stock FROM parts WHERE sku IN (${list})`);
        return found;
      },
    };
- name: ts-usage-buckets
  cwe: 89
  framework: trpc
  path: src/server/routers/usage.ts
  unsafe: |
    export const usageRouter = router({
      buckets: protectedProcedure
        .input(z.object({ grain: z.string().min(1) }))
        .query(({ ctx, input }) => {
          const bucket = sql.raw(`date_trunc('${input.grain}', at)`);
          return ctx.db.execute(sql`select ${bucket} b, count(*) from hits where owner = ${ctx.user.id} group by 1`);
        }),
    });
  safe: |
    export const usageRouter = router({
      buckets: protectedProcedure
        .input(z.object({ grain: z.enum(['day', 'week', 'month']) }))
        .query(({ ctx, input }) => {
          const bucket = sql.raw(`date_trunc('${input.grain}', at)`);
          return ctx.db.execute(sql`select ${bucket} b, count(*) from hits where owner = ${ctx.user.id} group by 1`);
        }),
    });
- name: ts-changelog-range
  cwe: 78
  framework: fastify
  path: src/routes/changelog.ts
  unsafe: |
    import { promisify } from 'node:util';
    import * as cp from 'node:child_process';
    import type { FastifyInstance } from 'fastify';

    const run = promisify(cp.exec);

    export default async function (f: FastifyInstance) {
      f.get<{ Querystring: { depth: number } }>('/changelog', async (rq) => {
        const depth = rq.query.depth as number;
        const { stdout } = await run(`git log --oneline -n ${depth}`, { cwd: '/srv/repo' });
        return stdout.split('\n');
      });
    }
  safe: |
    import { promisify } from 'node:util';
    import * as cp from 'node:child_process';
    import type { FastifyInstance } from 'fastify';

    const run = promisify(cp.exec);

    export default async function (f: FastifyInstance) {
      f.get<{ Querystring: { depth: number } }>('/changelog', async (rq) => {
        const depth = Math.min(100, Math.abs(Math.trunc(+rq.query.depth)) || 20);
        const { stdout } = await run(`git log --oneline -n ${depth}`, { cwd: '/srv/repo' });
        return stdout.split('\n');
      });
    }
- name: js-label-print
  cwe: 78
  framework: express
  path: routes/labels.js
  unsafe: |
    const { spawn: launch } = require('child_process');

    exports.print = ({ body: { title } }, reply) => {
      const argv = ['-d', 'dock1'];
      if (title) argv.push('-t', String(title));
      argv.push('/var/labels/next.pdf');
      launch('lp', argv, { shell: true }).on('close', (code) => reply.json({ code }));
    };
  safe: |
    const { spawn: launch } = require('child_process');

    exports.print = ({ body: { title } }, reply) => {
      const argv = ['-d', 'dock1'];
      if (title) argv.push('-t', String(title));
      argv.push('/var/labels/next.pdf');
      launch('lp', argv).on('close', (code) => reply.json({ code }));
    };
- name: js-socket-tail
  cwe: 78
  framework: socket.io
  path: server/console.js
  unsafe: |
    const sh = require('shelljs');

    module.exports = (io) => {
      io.of('/ops').use(requireOperator).on('connection', (peer) => {
        peer.on('logs', ({ service }, ack) => {
          const box = service || 'web';
          ack(sh.exec('docker logs --tail 50 ' + box, { silent: true }).stdout);
        });
      });
    };
  safe: |
    const sh = require('shelljs');

    module.exports = (io) => {
      io.of('/ops').use(requireOperator).on('connection', (peer) => {
        peer.on('logs', ({ service }, ack) => {
          const box = ['web', 'queue', 'cron'].find((n) => n === service) || 'web';
          ack(sh.exec('docker logs --tail 50 ' + box, { silent: true }).stdout);
        });
      });
    };
- name: ts-manual-download
  cwe: 22
  framework: sveltekit
  path: src/routes/manuals/+server.ts
  unsafe: |
    import { readFile as slurp } from 'node:fs/promises';
    import { resolve } from 'node:path';
    import type { RequestHandler } from './$types';

    export const GET: RequestHandler = async ({ url }) => {
      const asked = (url.searchParams.get('doc') ?? '').replace('../', '');
      const spot = resolve('/srv/manuals', asked);
      return new Response(await slurp(spot), { headers: { 'content-type': 'application/pdf' } });
    };
  safe: |
    import { readFile as slurp } from 'node:fs/promises';
    import { resolve } from 'node:path';
    import type { RequestHandler } from './$types';

    export const GET: RequestHandler = async ({ url }) => {
      const asked = url.searchParams.get('doc') ?? '';
      const spot = resolve('/srv/manuals', asked);
      if (!spot.startsWith('/srv/manuals/')) return new Response(null, { status: 404 });
      return new Response(await slurp(spot), { headers: { 'content-type': 'application/pdf' } });
    };
- name: js-chunk-store
  cwe: 22
  framework: node-http
  path: src/chunks.js
  unsafe: |
    const fs = require('fs');
    const { pipeline } = require('stream');

    module.exports = function receiveChunk(inbound, outbound) {
      const meta = { part: inbound.headers['x-part'], dir: '/var/spool/parts' };
      const sink = fs.createWriteStream([meta.dir, meta.part].join('/'), { flags: 'wx' });
      pipeline(inbound, sink, (err) => outbound.writeHead(err ? 500 : 201).end());
    };
  safe: |
    const fs = require('fs');
    const { pipeline } = require('stream');

    module.exports = function receiveChunk(inbound, outbound) {
      const meta = { part: inbound.headers['x-part'].replace(/[^a-f0-9]/g, ''), dir: '/var/spool/parts' };
      const sink = fs.createWriteStream([meta.dir, meta.part].join('/'), { flags: 'wx' });
      pipeline(inbound, sink, (err) => outbound.writeHead(err ? 500 : 201).end());
    };
- name: ts-draft-discard
  cwe: 22
  framework: adonisjs
  path: app/controllers/drafts_controller.ts
  unsafe: |
    export default class DraftsController {
      async discard({ request, auth, response }: HttpContext) {
        const folder = app.makePath('storage', String(auth.getUserOrFail().id));
        for (const entry of request.input('files', []) as string[]) {
          await fs.unlink(path.join(folder, path.normalize(entry)));
        }
        return response.noContent();
      }
    }
  safe: |
    export default class DraftsController {
      async discard({ request, auth, response }: HttpContext) {
        const folder = app.makePath('storage', String(auth.getUserOrFail().id));
        for (const entry of request.input('files', []) as string[]) {
          await fs.unlink(path.join(folder, path.basename(entry)));
        }
        return response.noContent();
      }
    }
- name: js-brochure-send
  cwe: 22
  framework: express
  path: controllers/brochures.js
  unsafe: |
    class Brochures {
      show(req, res) {
        let leaf;
        ({ file: leaf } = req.query);
        if (typeof leaf !== 'string') return res.sendStatus(400);
        res.sendFile(path.join(__dirname, 'pdf', leaf), { maxAge: '1d' });
      }
    }
  safe: |
    class Brochures {
      show(req, res) {
        let leaf;
        ({ file: leaf } = req.query);
        if (typeof leaf !== 'string') return res.sendStatus(400);
        res.sendFile(leaf, { root: path.join(__dirname, 'pdf'), maxAge: '1d' });
      }
    }
- name: ts-oembed-lookup
  cwe: 918
  framework: nuxt
  path: server/api/embed.post.ts
  unsafe: |
    export default defineEventHandler(async (event) => {
      const { link } = await readBody<{ link: string }>(event);
      const parsed = new URL(link);
      if (['localhost', '127.0.0.1'].includes(parsed.hostname)) {
        throw createError({ statusCode: 400 });
      }
      return { card: await $fetch(parsed.href, { redirect: 'error' }) };
    });
  safe: |
    export default defineEventHandler(async (event) => {
      const { link } = await readBody<{ link: string }>(event);
      const parsed = new URL(link);
      if (!['https://video.example.com', 'https://photos.example.org'].includes(parsed.origin)) {
        throw createError({ statusCode: 400 });
      }
      return { card: await $fetch(parsed.href, { redirect: 'error' }) };
    });
- name: js-rates-relay
  cwe: 918
  framework: aws-lambda
  path: functions/rates.mjs
  unsafe: |
    import client from 'got';

    export const handler = async (evt) => {
      const { pair } = evt.queryStringParameters ?? {};
      const target = new URL(pair, 'https://rates.example.com/v2/');
      const data = await client(target, { followRedirect: false }).json();
      return { statusCode: 200, body: JSON.stringify(data) };
    };
  safe: |
    import client from 'got';

    export const handler = async (evt) => {
      const { pair } = evt.queryStringParameters ?? {};
      const target = new URL('https://rates.example.com/v2/quote');
      target.searchParams.set('pair', pair);
      const data = await client(target, { followRedirect: false }).json();
      return { statusCode: 200, body: JSON.stringify(data) };
    };
- name: ts-report-snapshot
  cwe: 918
  framework: nestjs
  path: src/snapshots/snapshots.controller.ts
  unsafe: |
    @Post('snapshot')
    async snapshot(@Body() dto: { page: string }) {
      const tab = await this.browser.newPage();
      try {
        await tab.goto(dto.page);
        return new StreamableFile(await tab.pdf());
      } finally {
        await tab.close();
      }
    }
  safe: |
    @Post('snapshot')
    async snapshot(@Body() dto: { page: string }) {
      const tab = await this.browser.newPage();
      try {
        await tab.goto(`https://www.example.com/print?page=${encodeURIComponent(dto.page)}`);
        return new StreamableFile(await tab.pdf());
      } finally {
        await tab.close();
      }
    }
- name: ts-consent-notice
  cwe: 79
  framework: hono
  path: src/consent.ts
  unsafe: |
    import { Hono } from 'hono';

    export const consent = new Hono().get('/denied', (c) => {
      const why = c.req.query('error_description') ?? 'Unknown';
      const panel = `<section><h2>Sign-in failed</h2><p>${why}</p></section>`;
      return c.html(panel, 400);
    });
  safe: |
    import { Hono } from 'hono';
    import { html } from 'hono/html';

    export const consent = new Hono().get('/denied', (c) => {
      const why = c.req.query('error_description') ?? 'Unknown';
      const panel = html`<section><h2>Sign-in failed</h2><p>${why}</p></section>`;
      return c.html(panel, 400);
    });
- name: js-filter-crumbs
  cwe: 79
  framework: browser
  path: public/js/crumbs.js
  unsafe: |
    export function drawCrumbs(bar) {
      const state = new URLSearchParams(window.location.hash.slice(1));
      state.forEach((val, key) => {
        if (key === 'page') return;
        const chip = bar.appendChild(document.createElement('li'));
        chip.insertAdjacentHTML('beforeend', `${key}: ${val}`);
      });
    }
  safe: |
    export function drawCrumbs(bar) {
      const state = new URLSearchParams(window.location.hash.slice(1));
      state.forEach((val, key) => {
        if (key === 'page') return;
        const chip = bar.appendChild(document.createElement('li'));
        chip.insertAdjacentText('beforeend', `${key}: ${val}`);
      });
    }
- name: ts-shared-note
  cwe: 79
  framework: react
  path: src/pages/SharedNote.tsx
  unsafe: |
    import { marked } from 'marked';
    import { useSearchParams } from 'react-router-dom';

    export function SharedNote() {
      const [qs] = useSearchParams();
      const rendered = marked.parse(qs.get('md') ?? '') as string;
      const inner = { __html: rendered };
      return <article dangerouslySetInnerHTML={inner} />;
    }
  safe: |
    import purifier from 'dompurify';
    import { marked } from 'marked';
    import { useSearchParams } from 'react-router-dom';

    export function SharedNote() {
      const [qs] = useSearchParams();
      const rendered = marked.parse(qs.get('md') ?? '') as string;
      const inner = { __html: purifier.sanitize(rendered) };
      return <article dangerouslySetInnerHTML={inner} />;
    }
- name: js-widget-frame
  cwe: 79
  framework: koa
  path: server/widget.js
  unsafe: |
    async function widget(ctx) {
      const out = ['<!doctype html>'];
      const skin = ctx.request.query.skin || 'light';
      out.push(`<body class="${skin}">`, '<div id="root"></div></body>');
      ctx.type = 'html';
      ctx.body = out.join('');
    }
  safe: |
    async function widget(ctx) {
      const out = ['<!doctype html>'];
      let skin = ctx.request.query.skin;
      switch (skin) {
        case 'dark':
        case 'sepia':
          break;
        default:
          skin = 'light';
      }
      out.push(`<body class="${skin}">`, '<div id="root"></div></body>');
      ctx.type = 'html';
      ctx.body = out.join('');
    }
- name: js-price-formula
  cwe: 94
  framework: restify
  path: api/pricing.js
  unsafe: |
    const { runInNewContext: compute } = require('vm');

    server.post('/quote', (req, res, next) => {
      const { markup, cost } = req.body;
      const source = 'cost * (1 + ' + markup + ')';
      res.json({ total: compute(source, { cost: Number(cost) }, { timeout: 50 }) });
      next();
    });
  safe: |
    server.post('/quote', (req, res, next) => {
      const { markup, cost } = req.body;
      const factor = 1 + parseFloat(markup);
      res.json({ total: Number(cost) * factor });
      next();
    });
- name: js-card-template
  cwe: 1336
  framework: express
  path: routes/cards.js
  unsafe: |
    const engine = require('ejs');

    router.post('/cards/preview', (rq, rs) => {
      const wish = rq.body.wish.slice(0, 300);
      const pieces = ['<h1>Dear <%= to %></h1>', '<p>', wish, '</p>'];
      rs.json({ html: engine.render(pieces.join(''), { to: rq.body.to }) });
    });
  safe: |
    const engine = require('ejs');

    router.post('/cards/preview', (rq, rs) => {
      const wish = rq.body.wish.slice(0, 300);
      const pieces = ['<h1>Dear <%= to %></h1>', '<p>', '<%= wish %>', '</p>'];
      rs.json({ html: engine.render(pieces.join(''), { to: rq.body.to, wish }) });
    });
- name: ts-after-signout
  cwe: 601
  framework: remix
  path: app/routes/logout.ts
  unsafe: |
    export async function action({ request }: ActionFunctionArgs) {
      const fields = Object.fromEntries(await request.formData());
      const landing = String(fields.then ?? '/');
      const jar = await getSession(request.headers.get('Cookie'));
      return redirect(landing, { headers: { 'Set-Cookie': await destroySession(jar) } });
    }
  safe: |
    const LANDINGS = new Map([['shop', '/shop'], ['help', '/help']]);

    export async function action({ request }: ActionFunctionArgs) {
      const fields = Object.fromEntries(await request.formData());
      const landing = LANDINGS.get(String(fields.then)) ?? '/';
      const jar = await getSession(request.headers.get('Cookie'));
      return redirect(landing, { headers: { 'Set-Cookie': await destroySession(jar) } });
    }
- name: js-magic-link
  cwe: 943
  framework: express
  path: controllers/magic.js
  unsafe: |
    exports.consume = async (req, res) => {
      const { nonce } = req.body;
      if (!nonce) return res.sendStatus(400);
      const grant = await Grant.findOneAndDelete({ nonce, until: { $gt: new Date() } });
      if (!grant) return res.sendStatus(401);
      res.json({ session: await openSession(grant.userId) });
    };
  safe: |
    exports.consume = async (req, res) => {
      const { nonce } = req.body;
      if (typeof nonce !== 'string') return res.sendStatus(400);
      const grant = await Grant.findOneAndDelete({ nonce, until: { $gt: new Date() } });
      if (!grant) return res.sendStatus(401);
      res.json({ session: await openSession(grant.userId) });
    };
- name: js-prefs-sections
  cwe: 1321
  framework: fastify
  path: plugins/prefs.js
  unsafe: |
    fastify.put('/prefs', async (request) => {
      const tree = {};
      for (const { section, key, value } of request.body.changes) {
        tree[section] ??= {};
        tree[section][key] = value;
      }
      await prefs.save(request.user.id, JSON.stringify(tree));
      return { ok: true };
    });
  safe: |
    fastify.put('/prefs', async (request) => {
      const tree = Object.create(null);
      for (const { section, key, value } of request.body.changes) {
        tree[section] ??= Object.create(null);
        tree[section][key] = value;
      }
      await prefs.save(request.user.id, JSON.stringify(tree));
      return { ok: true };
    });
- name: ts-glossary-match
  cwe: 1333
  framework: apollo
  path: src/graphql/glossary.ts
  unsafe: |
    export const resolvers = {
      Query: {
        terms(_: unknown, { like }: { like: string }, { glossary }: Context) {
          const probe = new RegExp('\\b' + like.trim(), 'i');
          return glossary.filter((t) => probe.test(t.definition));
        },
      },
    };
  safe: |
    export const resolvers = {
      Query: {
        terms(_: unknown, { like }: { like: string }, { glossary }: Context) {
          const probe = new RegExp('\\b' + like.trim().replace(/[.*+?^${}()|[\]\\]/g, '\\$&'), 'i');
          return glossary.filter((t) => probe.test(t.definition));
        },
      },
    };
- name: ts-account-update
  cwe: 915
  framework: nextjs
  path: pages/api/account.ts
  unsafe: |
    export default async function account(req: NextApiRequest, res: NextApiResponse) {
      const me = await requireUser(req);
      const { id, ...changes } = req.body;
      await prisma.user.update({ where: { id: me.id }, data: { ...changes, editedAt: new Date() } });
      res.status(204).end();
    }
  safe: |
    export default async function account(req: NextApiRequest, res: NextApiResponse) {
      const me = await requireUser(req);
      const changes = pick(req.body, ['nickname', 'locale']);
      await prisma.user.update({ where: { id: me.id }, data: { ...changes, editedAt: new Date() } });
      res.status(204).end();
    }
- name: ts-staff-guard
  cwe: 347
  framework: nestjs
  path: src/auth/staff.guard.ts
  unsafe: |
    @Injectable()
    export class StaffGuard implements CanActivate {
      constructor(private readonly tokens: JwtService) {}

      canActivate(ec: ExecutionContext): boolean {
        const [, bearer] = ec.switchToHttp().getRequest().headers.authorization.split(' ');
        const claims = this.tokens.decode(bearer);
        return claims.role === 'staff';
      }
    }
  safe: |
    @Injectable()
    export class StaffGuard implements CanActivate {
      constructor(private readonly tokens: JwtService) {}

      canActivate(ec: ExecutionContext): boolean {
        const [, bearer] = ec.switchToHttp().getRequest().headers.authorization.split(' ');
        const claims = this.tokens.verify(bearer, { algorithms: ['RS256'] });
        return claims.role === 'staff';
      }
    }
- name: js-origin-echo
  cwe: 942
  framework: express
  path: middleware/origins.js
  unsafe: |
    module.exports = function origins(req, res, next) {
      const from = req.get('Origin');
      if (from && from.includes('example.com')) {
        res.set({ 'Access-Control-Allow-Origin': from, 'Access-Control-Allow-Credentials': 'true' });
      }
      res.vary('Origin');
      next();
    };
  safe: |
    const FRONTS = new Set(['https://app.example.com', 'https://help.example.com']);

    module.exports = function origins(req, res, next) {
      const from = req.get('Origin');
      if (from && FRONTS.has(from)) {
        res.set({ 'Access-Control-Allow-Origin': from, 'Access-Control-Allow-Credentials': 'true' });
      }
      res.vary('Origin');
      next();
    };
- name: js-cart-cookie
  cwe: 502
  framework: express
  path: middleware/cart.js
  unsafe: |
    const codec = require('node-serialize');

    module.exports = (req, res, next) => {
      const packed = req.cookies.cart;
      res.locals.cart = packed ? codec.unserialize(Buffer.from(packed, 'base64').toString()) : [];
      next();
    };
  safe: |
    const codec = JSON;

    module.exports = (req, res, next) => {
      const packed = req.cookies.cart;
      res.locals.cart = packed ? codec.parse(Buffer.from(packed, 'base64').toString()) : [];
      next();
    };
- name: ts-session-signer
  cwe: 798
  framework: jose
  path: src/lib/session.ts
  unsafe: |
    import { SignJWT } from 'jose';

    const material = new TextEncoder().encode(process.env.SESSION_KEY ?? 'plum-orchard-4417-lantern-quay-92');

    export function mint(sub: string) {
      return new SignJWT({ sub }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1h').sign(material);
    }
  safe: |
    import { SignJWT } from 'jose';

    if (!process.env.SESSION_KEY) throw new Error('SESSION_KEY is required');
    const material = new TextEncoder().encode(process.env.SESSION_KEY);

    export function mint(sub: string) {
      return new SignJWT({ sub }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1h').sign(material);
    }
- name: ts-login-digits
  cwe: 338
  framework: none
  path: src/auth/challenge.ts
  unsafe: |
    export async function sendLoginChallenge(user: User, sms: Sms, cache: Cache) {
      let digits = '';
      while (digits.length < 8) {
        digits += Math.floor(Math.random() * 10);
      }
      await cache.set(`otp:${user.id}`, digits, 300);
      await sms.send(user.phone, `Your code is ${digits}`);
    }
  safe: |
    export async function sendLoginChallenge(user: User, sms: Sms, cache: Cache) {
      let digits = '';
      while (digits.length < 8) {
        digits += crypto.randomInt(10);
      }
      await cache.set(`otp:${user.id}`, digits, 300);
      await sms.send(user.phone, `Your code is ${digits}`);
    }
- name: js-avatar-store
  cwe: 434
  framework: express
  path: routes/avatar.js
  unsafe: |
    router.post('/avatar', requireLogin, async (req, res) => {
      const { picture } = req.files;
      const suffix = path.extname(picture.name).toLowerCase();
      if (!picture.mimetype.startsWith('image/')) return res.sendStatus(415);
      const stored = crypto.randomUUID() + suffix;
      await picture.mv(path.join('public', 'avatars', stored));
      res.json({ url: `/avatars/${stored}` });
    });
  safe: |
    router.post('/avatar', requireLogin, async (req, res) => {
      const { picture } = req.files;
      const suffix = path.extname(picture.name).toLowerCase();
      if (!['.png', '.jpg', '.webp'].includes(suffix)) return res.sendStatus(415);
      const stored = crypto.randomUUID() + suffix;
      await picture.mv(path.join('public', 'avatars', stored));
      res.json({ url: `/avatars/${stored}` });
    });
