# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: ts-nest-listing-order
  cwe: 89
  framework: nestjs
  path: src/listings/listings.controller.ts
  unsafe: |
    @Controller('listings')
    export class ListingsController {
      constructor(private readonly ds: DataSource) {}

      @Get()
      browse(@Query('floor') floor: string) {
        const qb = this.ds.getRepository(Listing).createQueryBuilder('l').where('l.live = true');
        if (floor) qb.andWhere(`l.price >= ${floor}`);
        return qb.take(50).getMany();
      }
    }
  safe: |
    @Controller('listings')
    export class ListingsController {
      constructor(private readonly ds: DataSource) {}

      @Get()
      browse(@Query('floor', ParseIntPipe) floor: number) {
        const qb = this.ds.getRepository(Listing).createQueryBuilder('l').where('l.live = true');
        if (floor) qb.andWhere(`l.price >= ${floor}`);
        return qb.take(50).getMany();
      }
    }
- name: ts-next-prisma-venues
  cwe: 89
  framework: nextjs
  path: app/api/venues/route.ts
  unsafe: |
    import { Prisma } from '@prisma/client';
    import { prisma } from '@/lib/db';

    export async function GET(incoming: Request) {
      const { searchParams: sp } = new URL(incoming.url);
      const town = sp.get('town');
      const narrow = town ? Prisma.raw(`WHERE town = '${town}'`) : Prisma.empty;
      return Response.json(await prisma.$queryRaw`SELECT id, name FROM venue ${narrow}`);
    }
  safe: |
    import { Prisma } from '@prisma/client';
    import { prisma } from '@/lib/db';

    export async function GET(incoming: Request) {
      const { searchParams: sp } = new URL(incoming.url);
      const town = sp.get('town');
      const narrow = town ? Prisma.sql`WHERE town = ${town}` : Prisma.empty;
      return Response.json(await prisma.$queryRaw`SELECT id, name FROM venue ${narrow}`);
    }
- name: ts-trpc-leaderboard
  cwe: 89
  framework: trpc
  path: server/routers/scores.ts
  unsafe: |
    export const scores = router({
      top: publicProcedure
        .input(z.object({ metric: z.string().min(1) }))
        .query(async ({ ctx, input: { metric } }) => {
          const ranking = sql.raw(`${metric} desc`);
          return ctx.db.select().from(results).orderBy(ranking).limit(20);
        }),
    });
  safe: |
    export const scores = router({
      top: publicProcedure
        .input(z.object({ metric: z.enum(['points', 'wins']) }))
        .query(async ({ ctx, input: { metric } }) => {
          const ranking = sql.raw(`${metric} desc`);
          return ctx.db.select().from(results).orderBy(ranking).limit(20);
        }),
    });
- name: js-koa-knex-genres
  cwe: 89
  framework: koa
  path: src/routes/albums.js
  unsafe: |
    router.get('/albums', async (ctx) => {
      const picks = String(ctx.query.genres || 'jazz').split(',');
      const slots = picks.map((g) => `'${g.trim()}'`).join(', ');
      ctx.body = await knex('albums')
        .select('id', 'title')
        .whereRaw(`lower(genre) in (${slots})`);
    });
  safe: |
    router.get('/albums', async (ctx) => {
      const picks = String(ctx.query.genres || 'jazz').split(',');
      const slots = picks.map(() => '?').join(', ');
      ctx.body = await knex('albums')
        .select('id', 'title')
        .whereRaw(`lower(genre) in (${slots})`, picks);
    });
- name: js-apollo-authors
  cwe: 89
  framework: apollo-server
  path: graph/resolvers/authors.js
  unsafe: |
    module.exports = {
      Query: {
        async authors(_root, { prefix }, { pool }) {
          let stmt = 'SELECT id, pen_name FROM authors';
          if (prefix) stmt += " WHERE pen_name LIKE '" + prefix + "%'";
          const [rows] = await pool.query(stmt);
          return rows;
        },
      },
    };
  safe: |
    module.exports = {
      Query: {
        async authors(_root, { prefix }, { pool }) {
          let stmt = 'SELECT id, pen_name FROM authors';
          if (prefix) stmt += ' WHERE pen_name LIKE ' + pool.escape(prefix + '%');
          const [rows] = await pool.query(stmt);
          return rows;
        },
      },
    };
- name: ts-fastify-commit-log
  cwe: 78
  framework: fastify
  path: src/plugins/history.ts
  unsafe: |
    import { exec } from 'node:child_process';
    import { promisify } from 'node:util';
    import type { FastifyInstance } from 'fastify';

    const sh = promisify(exec);

    export default async function history(f: FastifyInstance) {
      f.get<{ Querystring: { rev: string } }>('/history', async ({ query }, reply) => {
        if (!/^[0-9a-f]{7,40}/.test(query.rev)) return reply.code(400).send();
        const { stdout } = await sh(`git log --oneline -20 ${query.rev}`, { cwd: '/srv/wiki' });
        return { lines: stdout.split('\n') };
      });
    }
  safe: |
    import { exec } from 'node:child_process';
    import { promisify } from 'node:util';
    import type { FastifyInstance } from 'fastify';

    const sh = promisify(exec);

    export default async function history(f: FastifyInstance) {
      f.get<{ Querystring: { rev: string } }>('/history', async ({ query }, reply) => {
        if (!/^[0-9a-f]{7,40}$/.test(query.rev)) return reply.code(400).send();
        const { stdout } = await sh(`git log --oneline -20 ${query.rev}`, { cwd: '/srv/wiki' });
        return { lines: stdout.split('\n') };
      });
    }
- name: js-socketio-speak
  cwe: 78
  framework: socket.io
  path: server/announce.js
  unsafe: |
    const { spawn: launch } = require('child_process');

    module.exports = (io) => {
      io.on('connection', (peer) => {
        peer.on('announce', ({ phrase }) => {
          const argv = ['-s', '140', '--', String(phrase)];
          launch('espeak', argv, { shell: true }).on('close', () => peer.emit('done'));
        });
      });
    };
  safe: |
    const { spawn: launch } = require('child_process');

    module.exports = (io) => {
      io.on('connection', (peer) => {
        peer.on('announce', ({ phrase }) => {
          const argv = ['-s', '140', '--', String(phrase)];
          launch('espeak', argv).on('close', () => peer.emit('done'));
        });
      });
    };
- name: js-hapi-banner-resize
  cwe: 78
  framework: hapi
  path: lib/routes/banner.js
  unsafe: |
    const shelljs = require('shelljs');

    exports.route = {
      method: 'POST',
      path: '/banner/resize',
      handler(request, h) {
        const { width: w, height: ht } = request.payload;
        const geometry = [w, ht].join('x');
        const { code } = shelljs.exec('convert banner.png -resize ' + geometry + ' out.png');
        return h.response({ code });
      },
    };
  safe: |
    const shelljs = require('shelljs');

    exports.route = {
      method: 'POST',
      path: '/banner/resize',
      handler(request, h) {
        const { width: w, height: ht } = request.payload;
        const geometry = [w, ht].map((n) => Math.min(2000, Math.abs(parseInt(n, 10)) || 1)).join('x');
        const { code } = shelljs.exec('convert banner.png -resize ' + geometry + ' out.png');
        return h.response({ code });
      },
    };
- name: ts-nuxt-brochure
  cwe: 22
  framework: nuxt
  path: server/api/brochure.get.ts
  unsafe: |
    import { createReadStream } from 'node:fs';
    import { resolve } from 'node:path';

    const RACK = resolve('storage/brochures');

    export default defineEventHandler((event) => {
      const { item } = getQuery(event);
      const where = resolve(RACK, String(item));
      if (where.includes('..')) throw createError({ statusCode: 404 });
      return sendStream(event, createReadStream(where));
    });
  safe: |
    import { createReadStream } from 'node:fs';
    import { resolve, sep } from 'node:path';

    const RACK = resolve('storage/brochures');

    export default defineEventHandler((event) => {
      const { item } = getQuery(event);
      const where = resolve(RACK, String(item));
      if (!where.startsWith(RACK + sep)) throw createError({ statusCode: 404 });
      return sendStream(event, createReadStream(where));
    });
- name: ts-sveltekit-note-save
  cwe: 22
  framework: sveltekit
  path: src/routes/notes/+page.server.ts
  unsafe: |
    import * as disk from 'node:fs/promises';
    import { error, type Actions } from '@sveltejs/kit';

    export const actions: Actions = {
      save: async ({ request, locals }) => {
        if (!locals.user) error(401);
        const fields = await request.formData();
        const slug = String(fields.get('title')).toLowerCase().replace(/\s+/g, '-');
        await disk.writeFile(`data/notes/${locals.user.id}/${slug}.md`, String(fields.get('text')));
      },
    };
  safe: |
    import * as disk from 'node:fs/promises';
    import { error, type Actions } from '@sveltejs/kit';

    export const actions: Actions = {
      save: async ({ request, locals }) => {
        if (!locals.user) error(401);
        const fields = await request.formData();
        const slug = String(fields.get('title')).toLowerCase().replace(/[^a-z0-9]+/g, '-');
        await disk.writeFile(`data/notes/${locals.user.id}/${slug}.md`, String(fields.get('text')));
      },
    };
- name: js-express-purge-exports
  cwe: 22
  framework: express
  path: controllers/ExportController.js
  unsafe: |
    class ExportController {
      async purge({ body: { names = [] }, user }, out) {
        const dir = path.join(this.root, String(user.id));
        for (const entry of names) {
          await fse.unlink(path.join(dir, entry));
        }
        out.sendStatus(204);
      }
    }
  safe: |
    class ExportController {
      async purge({ body: { names = [] }, user }, out) {
        const dir = path.join(this.root, String(user.id));
        for (const entry of names) {
          await fse.unlink(path.join(dir, path.basename(entry)));
        }
        out.sendStatus(204);
      }
    }
- name: js-http-locale-pack
  cwe: 22
  framework: node-http
  path: server/locales.js
  unsafe: |
    const http = require('http');
    const { readFile: slurp } = require('fs');

    http.createServer((rq, rs) => {
      const pack = new URL(rq.url, 'https://example.com').searchParams.get('pack') || 'en.json';
      slurp(__dirname + '/packs/' + pack, (err, bytes) => {
        rs.writeHead(err ? 404 : 200, { 'Content-Type': 'application/json' });
        rs.end(bytes);
      });
    }).listen(8080);
  safe: |
    const http = require('http');
    const { readFile: slurp } = require('fs');

    http.createServer((rq, rs) => {
      const asked = new URL(rq.url, 'https://example.com').searchParams.get('pack');
      const pack = ['en.json', 'de.json', 'pt.json'].find((p) => p === asked) || 'en.json';
      slurp(__dirname + '/packs/' + pack, (err, bytes) => {
        rs.writeHead(err ? 404 : 200, { 'Content-Type': 'application/json' });
        rs.end(bytes);
      });
    }).listen(8080);
- name: ts-hono-oembed
  cwe: 918
  framework: hono
  path: src/routes/embed.ts
  unsafe: |
    embed.post('/resolve', async (c) => {
      const { link } = await c.req.json<{ link: string }>();
      const u = new URL(link);
      if (u.protocol !== 'https:' || u.hostname === 'localhost') return c.text('refused', 400);
      const upstream = await fetch(u, { redirect: 'error' });
      return c.json(await upstream.json());
    });
  safe: |
    const PROVIDERS = new Set(['https://video.example.com', 'https://audio.example.org']);

    embed.post('/resolve', async (c) => {
      const { link } = await c.req.json<{ link: string }>();
      const u = new URL(link);
      if (!PROVIDERS.has(u.origin)) return c.text('refused', 400);
      const upstream = await fetch(u, { redirect: 'error' });
      return c.json(await upstream.json());
    });
- name: ts-nest-carrier-rates
  cwe: 918
  framework: nestjs
  path: src/shipping/rates.controller.ts
  unsafe: |
    @Controller('rates')
    export class RatesController {
      constructor(private readonly http: HttpService) {}

      @Get()
      async quote(@Headers('x-carrier') carrier: string) {
        const base = `https://${carrier}`;
        const { data } = await firstValueFrom(this.http.get(`${base}/v1/rates`));
        return { rates: data };
      }
    }
  safe: |
    @Controller('rates')
    export class RatesController {
      constructor(private readonly http: HttpService) {}

      @Get()
      async quote(@Headers('x-carrier') carrier: string) {
        const base = carrier === 'air' ? 'https://air.example.com' : 'https://road.example.com';
        const { data } = await firstValueFrom(this.http.get(`${base}/v1/rates`));
        return { rates: data };
      }
    }
- name: js-restify-page-pdf
  cwe: 918
  framework: restify
  path: routes/print.js
  unsafe: |
    server.post('/print', async (req, res) => {
      const job = { format: 'A4', source: req.body.article };
      const tab = await browser.newPage();
      await tab.goto(job.source);
      const pdf = await tab.pdf({ format: job.format });
      await tab.close();
      res.sendRaw(200, Buffer.from(pdf), { 'Content-Type': 'application/pdf' });
    });
  safe: |
    server.post('/print', async (req, res) => {
      const job = { format: 'A4', source: `https://news.example.com/articles/${Number(req.body.article)}` };
      const tab = await browser.newPage();
      await tab.goto(job.source);
      const pdf = await tab.pdf({ format: job.format });
      await tab.close();
      res.sendRaw(200, Buffer.from(pdf), { 'Content-Type': 'application/pdf' });
    });
- name: ts-react-campaign-banner
  cwe: 79
  framework: react
  path: src/components/CampaignBanner.tsx
  unsafe: |
    import { marked } from 'marked';
    import { useSearchParams } from 'react-router-dom';

    export function CampaignBanner() {
      const [qs] = useSearchParams();
      const inner = { __html: marked.parse(qs.get('headline') ?? '') as string };
      return <aside className="banner" dangerouslySetInnerHTML={inner} />;
    }
  safe: |
    import purifier from 'dompurify';
    import { marked } from 'marked';
    import { useSearchParams } from 'react-router-dom';

    export function CampaignBanner() {
      const [qs] = useSearchParams();
      const inner = { __html: purifier.sanitize(marked.parse(qs.get('headline') ?? '') as string) };
      return <aside className="banner" dangerouslySetInnerHTML={inner} />;
    }
- name: ts-angular-notice
  cwe: 79
  framework: angular
  path: src/app/notice/notice.component.ts
  unsafe: |
    @Component({ selector: 'app-notice', template: '<div [innerHTML]="body"></div>' })
    export class NoticeComponent {
      body: SafeHtml | null = null;

      constructor(route: ActivatedRoute, dom: DomSanitizer) {
        route.queryParamMap.subscribe((m) => {
          this.body = dom.bypassSecurityTrustHtml(m.get('notice') ?? '');
        });
      }
    }
  safe: |
    @Component({ selector: 'app-notice', template: '<div [innerHTML]="body"></div>' })
    export class NoticeComponent {
      body: SafeHtml | null = null;

      constructor(route: ActivatedRoute, dom: DomSanitizer) {
        route.queryParamMap.subscribe((m) => {
          this.body = dom.sanitize(SecurityContext.HTML, m.get('notice') ?? '');
        });
      }
    }
- name: js-express-receipt
  cwe: 79
  framework: express
  path: routes/receipt.js
  unsafe: |
    const tidy = (s) => String(s).replace(/<script.*?<\/script>/gi, '');

    router.get('/receipt', (req, res) => {
      const cells = [];
      for (const [k, v] of Object.entries(req.query)) {
        cells.push(`<dt>${tidy(k)}</dt><dd>${tidy(v)}</dd>`);
      }
      res.status(200).type('html').end(`<dl>${cells.join('')}</dl>`);
    });
  safe: |
    const tidy = (s) => String(s).replace(/[&<>"']/g, (ch) => `&#${ch.charCodeAt(0)};`);

    router.get('/receipt', (req, res) => {
      const cells = [];
      for (const [k, v] of Object.entries(req.query)) {
        cells.push(`<dt>${tidy(k)}</dt><dd>${tidy(v)}</dd>`);
      }
      res.status(200).type('html').end(`<dl>${cells.join('')}</dl>`);
    });
- name: js-jquery-step-label
  cwe: 79
  framework: jquery
  path: public/js/checkout.js
  unsafe: |
    $(window).on('hashchange', function () {
      var frag = decodeURIComponent(location.hash.slice(1));
      var step = frag.split('/')[1] || 1;
      var crumb = '<li class="active">Step ' + step + '</li>';
      $('#trail').append(crumb);
    });
  safe: |
    $(window).on('hashchange', function () {
      var frag = decodeURIComponent(location.hash.slice(1));
      var step = +frag.split('/')[1] || 1;
      var crumb = '<li class="active">Step ' + step + '</li>';
      $('#trail').append(crumb);
    });
- name: ts-remix-theme-return
  cwe: 601
  framework: remix
  path: app/routes/theme.ts
  unsafe: |
    import { redirect, type ActionFunctionArgs } from '@remix-run/node';
    import { themeCookie } from '~/cookies.server';

    export async function action({ request }: ActionFunctionArgs) {
      const { back, mode } = Object.fromEntries(await request.formData());
      const dest = String(back || '/');
      return redirect(dest, { headers: { 'Set-Cookie': await themeCookie.serialize(mode === 'dark') } });
    }
  safe: |
    import { redirect, type ActionFunctionArgs } from '@remix-run/node';
    import { themeCookie } from '~/cookies.server';

    export async function action({ request }: ActionFunctionArgs) {
      const { back, mode } = Object.fromEntries(await request.formData());
      let dest = String(back || '/');
      if (!/^\/[a-z0-9][a-z0-9/-]*$/.test(dest)) dest = '/';
      return redirect(dest, { headers: { 'Set-Cookie': await themeCookie.serialize(mode === 'dark') } });
    }
- name: js-lambda-click-through
  cwe: 601
  framework: aws-lambda
  path: functions/click/index.mjs
  unsafe: |
    export const handler = async ({ queryStringParameters: qs }) => {
      let hop = new URL(qs.to);
      if (!hop.hostname.endsWith('example.com')) {
        hop = new URL('https://www.example.com/');
      }
      return { statusCode: 302, headers: { Location: hop.href } };
    };
  safe: |
    export const handler = async ({ queryStringParameters: qs }) => {
      let hop = new URL(qs.to);
      if (hop.origin !== 'https://shop.example.com') {
        hop = new URL('https://www.example.com/');
      }
      return { statusCode: 302, headers: { Location: hop.href } };
    };
- name: ts-adonis-formula
  cwe: 94
  framework: adonisjs
  path: app/controllers/quotes_controller.ts
  unsafe: |
    import vm from 'node:vm'
    import type { HttpContext } from '@adonisjs/core/http'

    export default class QuotesController {
      async estimate({ request }: HttpContext) {
        const { discount } = request.only(['discount'])
        const program = new vm.Script(`base * (1 - ${discount})`)
        return { total: program.runInNewContext({ base: 120 }) }
      }
    }
  safe: |
    import type { HttpContext } from '@adonisjs/core/http'

    export default class QuotesController {
      async estimate({ request }: HttpContext) {
        const { discount } = request.only(['discount'])
        const share = Math.min(0.2, Math.max(0, Number(discount) || 0))
        return { total: 120 * (1 - share) }
      }
    }
- name: js-sails-signature-preview
  cwe: 1336
  framework: sails
  path: api/controllers/SignatureController.js
  unsafe: |
    const views = require('ejs');

    module.exports = {
      preview(req, res) {
        const closing = req.param('closing', 'Regards');
        const layout = ['<p>', closing, '</p><p><%= name %></p>'].join('');
        return res.json({ html: views.render(layout, { name: req.me.fullName }) });
      },
    };
  safe: |
    const views = require('ejs');

    module.exports = {
      preview(req, res) {
        const closing = req.param('closing', 'Regards');
        const layout = ['<p>', '<%= closing %>', '</p><p><%= name %></p>'].join('');
        return res.json({ html: views.render(layout, { closing, name: req.me.fullName }) });
      },
    };
- name: js-mongoose-invite
  cwe: 943
  framework: express
  path: routes/invites.js
  unsafe: |
    exports.accept = async (req, res) => {
      const { ticket } = req.body;
      if (!ticket) return res.sendStatus(400);
      const invite = await Invite.findOneAndDelete({ ticket });
      if (!invite) return res.sendStatus(404);
      await Team.updateOne({ _id: invite.team }, { $addToSet: { members: req.user.id } });
      res.sendStatus(204);
    };
  safe: |
    exports.accept = async (req, res) => {
      const { ticket } = req.body;
      if (typeof ticket !== 'string') return res.sendStatus(400);
      const invite = await Invite.findOneAndDelete({ ticket });
      if (!invite) return res.sendStatus(404);
      await Team.updateOne({ _id: invite.team }, { $addToSet: { members: req.user.id } });
      res.sendStatus(204);
    };
- name: js-prefs-nested-set
  cwe: 1321
  framework: koa
  path: src/prefs.js
  unsafe: |
    router.put('/prefs', async (ctx) => {
      const prefs = { editor: {}, alerts: {} };
      for (const { group, key, value } of ctx.request.body.changes) {
        if (!prefs[group]) continue;
        prefs[group][key] = value;
      }
      ctx.session.prefs = prefs;
      ctx.status = 204;
    });
  safe: |
    router.put('/prefs', async (ctx) => {
      const prefs = { editor: Object.create(null), alerts: Object.create(null) };
      for (const { group, key, value } of ctx.request.body.changes) {
        if (!Object.hasOwn(prefs, group)) continue;
        prefs[group][key] = value;
      }
      ctx.session.prefs = prefs;
      ctx.status = 204;
    });
- name: ts-elysia-faq-search
  cwe: 1333
  framework: elysia
  path: src/modules/faq.ts
  unsafe: |
    import { Elysia } from 'elysia';
    import { entries } from './faq-data';

    export const faq = new Elysia().get('/faq', ({ query }) => {
      const needle = (query.q ?? '').trim();
      const matcher = new RegExp(`\\b${needle}`, 'i');
      return entries.filter((e) => matcher.test(e.answer));
    });
  safe: |
    import { Elysia } from 'elysia';
    import { entries } from './faq-data';

    export const faq = new Elysia().get('/faq', ({ query }) => {
      const needle = (query.q ?? '').trim().replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
      const matcher = new RegExp(`\\b${needle}`, 'i');
      return entries.filter((e) => matcher.test(e.answer));
    });
- name: ts-next-account-patch
  cwe: 915
  framework: nextjs
  path: pages/api/account.ts
  unsafe: |
    export default async function account(req: NextApiRequest, res: NextApiResponse) {
      if (req.method !== 'PATCH') return res.status(405).end();
      const me = await requireUser(req);
      const { id: _ignored, ...changes } = req.body;
      await prisma.user.update({ where: { id: me.id }, data: changes });
      res.status(204).end();
    }
  safe: |
    export default async function account(req: NextApiRequest, res: NextApiResponse) {
      if (req.method !== 'PATCH') return res.status(405).end();
      const me = await requireUser(req);
      const changes = z.object({ name: z.string(), bio: z.string() }).partial().parse(req.body);
      await prisma.user.update({ where: { id: me.id }, data: changes });
      res.status(204).end();
    }
- name: ts-guard-bearer
  cwe: 347
  framework: nestjs
  path: src/auth/staff.guard.ts
  unsafe: |
    @Injectable()
    export class StaffGuard implements CanActivate {
      constructor(private readonly tokens: JwtService) {}

      canActivate(ec: ExecutionContext): boolean {
        const [, bearer] = (ec.switchToHttp().getRequest().headers.authorization ?? '').split(' ');
        const claims = this.tokens.decode(bearer);
        return claims?.role === 'staff' && claims.exp * 1000 > Date.now();
      }
    }
  safe: |
    @Injectable()
    export class StaffGuard implements CanActivate {
      constructor(private readonly tokens: JwtService) {}

      canActivate(ec: ExecutionContext): boolean {
        const [, bearer] = (ec.switchToHttp().getRequest().headers.authorization ?? '').split(' ');
        const claims = this.tokens.verify(bearer, { algorithms: ['RS256'] });
        return claims?.role === 'staff' && claims.exp * 1000 > Date.now();
      }
    }
- name: js-cors-echo
  cwe: 942
  framework: express
  path: middleware/origins.js
  unsafe: |
    module.exports = function origins(req, res, next) {
      const caller = req.get('Origin');
      if (caller) {
        res.set({ 'Access-Control-Allow-Origin': caller, 'Access-Control-Allow-Credentials': 'true' });
      }
      res.vary('Origin');
      next();
    };
  safe: |
    module.exports = function origins(req, res, next) {
      const caller = req.get('Origin');
      if (['https://app.example.com', 'https://admin.example.com'].includes(caller)) {
        res.set({ 'Access-Control-Allow-Origin': caller, 'Access-Control-Allow-Credentials': 'true' });
      }
      res.vary('Origin');
      next();
    };
- name: js-enrol-digest
  cwe: 916
  framework: node
  path: services/enrol.js
  unsafe: |
    const { createHash, randomBytes } = require('node:crypto');

    exports.enrol = async (store, email, password) => {
      const salt = randomBytes(16).toString('hex');
      const digest = createHash('sha256').update(salt + password).digest('hex');
      await store.insert({ email, salt, passwordHash: digest });
    };
  safe: |
    const { scryptSync, randomBytes } = require('node:crypto');

    exports.enrol = async (store, email, password) => {
      const salt = randomBytes(16).toString('hex');
      const digest = scryptSync(password, salt, 64, { N: 2 ** 17, maxmem: 2 ** 28 }).toString('hex');
      await store.insert({ email, salt, passwordHash: digest });
    };
- name: ts-session-signing
  cwe: 798
  framework: jose
  path: src/lib/session.ts
  unsafe: |
    import { SignJWT } from 'jose';

    const material = new TextEncoder().encode(process.env.SESSION_KEY ?? 'marmot-lantern-58-vq-orchard-tide');

    export function issue(sub: string): Promise<string> {
      return new SignJWT({ sub }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1h').sign(material);
    }
  safe: |
    import { SignJWT } from 'jose';

    if (!process.env.SESSION_KEY) throw new Error('SESSION_KEY is required');
    const material = new TextEncoder().encode(process.env.SESSION_KEY);

    export function issue(sub: string): Promise<string> {
      return new SignJWT({ sub }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1h').sign(material);
    }
- name: js-soap-manifest
  cwe: 611
  framework: express
  path: routes/manifests.js
  unsafe: |
    const { parseXml: readDoc } = require('libxmljs2');

    exports.summarise = (req, res) => {
      const opts = { noblanks: true, noent: true };
      const doc = readDoc(req.file.buffer.toString('utf8'), opts);
      res.json({ vessel: doc.get('//vessel').text() });
    };
  safe: |
    const { parseXml: readDoc } = require('libxmljs2');

    exports.summarise = (req, res) => {
      const opts = { noblanks: true, noent: false, nonet: true };
      const doc = readDoc(req.file.buffer.toString('utf8'), opts);
      res.json({ vessel: doc.get('//vessel').text() });
    };
