# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: ts-listing-sort
  cwe: 89
  framework: nestjs
  path: src/listings/listings.controller.ts
  unsafe: |
    @Controller('listings')
    export class ListingsController {
      constructor(@InjectRepository(Listing) private readonly repo: Repository<Listing>) {}

      @Get()
      browse(@Query('minBeds') beds: number) {
        const qb = this.repo.createQueryBuilder('l').where('l.published = true');
        if (beds) qb.andWhere(`l.bedrooms >= ${beds}`);
        return qb.take(40).getMany();
      }
    }
  safe: |
    @Controller('listings')
    export class ListingsController {
      constructor(@InjectRepository(Listing) private readonly repo: Repository<Listing>) {}

      @Get()
      browse(@Query('minBeds', ParseIntPipe) beds: number) {
        const qb = this.repo.createQueryBuilder('l').where('l.published = true');
        if (beds) qb.andWhere(`l.bedrooms >= ${beds}`);
        return qb.take(40).getMany();
      }
    }
- name: ts-recipes-prisma-fragment
  cwe: 89
  framework: nextjs
  path: app/api/recipes/route.ts
  unsafe: |
    import { Prisma } from '@prisma/client';
    import { db } from '@/lib/db';

    export async function GET(incoming: Request) {
      const { searchParams: sp } = new URL(incoming.url);
      const cuisine = sp.get('cuisine');
      const extra = cuisine ? Prisma.raw(`AND cuisine = '${cuisine}'`) : Prisma.empty;
      return Response.json(await db.$queryRaw`SELECT id, title FROM recipes WHERE published ${extra}`);
    }
  safe: |
    import { Prisma } from '@prisma/client';
    import { db } from '@/lib/db';

    export async function GET(incoming: Request) {
      const { searchParams: sp } = new URL(incoming.url);
      const cuisine = sp.get('cuisine');
      const extra = cuisine ? Prisma.sql`AND cuisine = ${cuisine}` : Prisma.empty;
      return Response.json(await db.$queryRaw`SELECT id, title FROM recipes WHERE published ${extra}`);
    }
- name: ts-visits-bucket
  cwe: 89
  framework: hono
  path: src/routes/visits.ts
  unsafe: |
    type Grain = 'day' | 'week' | 'month';

    stats.get('/visits', async (c) => {
      const grain = c.req.query('grain') as Grain;
      const bucket = sql.raw(`date_trunc('${grain}', seen_at)`);
      const out = await db.execute(sql`select ${bucket} as t, count(*) from visits group by 1`);
      return c.json(out.rows);
    });
  safe: |
    const Grain = z.enum(['day', 'week', 'month']);

    stats.get('/visits', async (c) => {
      const grain = Grain.parse(c.req.query('grain'));
      const bucket = sql.raw(`date_trunc('${grain}', seen_at)`);
      const out = await db.execute(sql`select ${bucket} as t, count(*) from visits group by 1`);
      return c.json(out.rows);
    });
- name: js-parts-order
  cwe: 89
  framework: koa
  path: server/routes/parts.js
  unsafe: |
    router.get('/parts', async (ctx) => {
      const { sort = 'name:asc' } = ctx.query;
      let [col, way] = String(sort).split(':');
      if (!['name', 'price'].includes(col)) col = 'name';
      ctx.body = await knex('parts').select('name', 'price').orderByRaw(`${col} ${way} nulls last`);
    });
  safe: |
    router.get('/parts', async (ctx) => {
      const { sort = 'name:asc' } = ctx.query;
      let [col, way] = String(sort).split(':');
      if (!['name', 'price'].includes(col)) col = 'name';
      way = way === 'desc' ? 'desc' : 'asc';
      ctx.body = await knex('parts').select('name', 'price').orderByRaw(`${col} ${way} nulls last`);
    });
- name: js-genres-in
  cwe: 89
  framework: express
  path: controllers/albums.js
  unsafe: |
    exports.byGenres = async ({ body: { genres } }, reply) => {
      const quoted = [];
      for (const g of genres) {
        quoted.push("'" + String(g) + "'");
      }
      const [rows] = await pool.query('SELECT title FROM albums WHERE genre IN (' + quoted.join() + ')');
      reply.json(rows);
    };
  safe: |
    exports.byGenres = async ({ body: { genres } }, reply) => {
      const quoted = [];
      for (const g of genres) {
        quoted.push(pool.escape(String(g)));
      }
      const [rows] = await pool.query('SELECT title FROM albums WHERE genre IN (' + quoted.join() + ')');
      reply.json(rows);
    };
- name: ts-poster-frame
  cwe: 78
  framework: fastify
  path: src/media/poster.ts
  unsafe: |
    import { exec } from 'node:child_process';
    import { promisify } from 'node:util';
    import type { FastifyInstance } from 'fastify';

    const sh = promisify(exec);

    export default async function (f: FastifyInstance) {
      f.get<{ Querystring: { at: string } }>('/poster', async (rq, rp) => {
        const offset = rq.query.at ?? '0';
        const { stdout } = await sh(`ffmpeg -ss ${offset} -i /srv/promo.mp4 -frames:v 1 -f mjpeg -`, { encoding: 'buffer' });
        return rp.type('image/jpeg').send(stdout);
      });
    }
  safe: |
    import { exec } from 'node:child_process';
    import { promisify } from 'node:util';
    import type { FastifyInstance } from 'fastify';

    const sh = promisify(exec);

    export default async function (f: FastifyInstance) {
      f.get<{ Querystring: { at: string } }>('/poster', async (rq, rp) => {
        const offset = Math.max(0, Number(rq.query.at) || 0);
        const { stdout } = await sh(`ffmpeg -ss ${offset} -i /srv/promo.mp4 -frames:v 1 -f mjpeg -`, { encoding: 'buffer' });
        return rp.type('image/jpeg').send(stdout);
      });
    }
- name: js-author-log
  cwe: 78
  framework: hapi
  path: lib/routes/history.js
  unsafe: |
    const cp = require('child_process');

    module.exports = {
      method: 'GET',
      path: '/history',
      handler(request, h) {
        const flags = ['log', '--oneline', '-20'];
        if (request.query.author) flags.push(`--author=${request.query.author}`);
        const done = cp.spawnSync('git', flags, { cwd: '/srv/docs', shell: true });
        return h.response(done.stdout).type('text/plain');
      },
    };
  safe: |
    const cp = require('child_process');

    module.exports = {
      method: 'GET',
      path: '/history',
      handler(request, h) {
        const flags = ['log', '--oneline', '-20'];
        if (request.query.author) flags.push(`--author=${request.query.author}`);
        const done = cp.spawnSync('git', flags, { cwd: '/srv/docs' });
        return h.response(done.stdout).type('text/plain');
      },
    };
- name: js-whois-shelljs
  cwe: 78
  framework: express
  path: routes/domains.js
  unsafe: |
    const shell = require('shelljs');
    const DOMAIN = /^[a-z0-9][a-z0-9-]*\.[a-z]{2,}/;

    module.exports = function whois(req, res) {
      const { domain: asked } = req.params;
      if (!DOMAIN.test(asked)) return res.sendStatus(400);
      shell.exec('whois ' + asked, { silent: true }, (code, text) => res.json({ code, text }));
    };
  safe: |
    const shell = require('shelljs');
    const DOMAIN = /^[a-z0-9][a-z0-9-]*\.[a-z]{2,}$/;

    module.exports = function whois(req, res) {
      const { domain: asked } = req.params;
      if (!DOMAIN.test(asked)) return res.sendStatus(400);
      shell.exec('whois ' + asked, { silent: true }, (code, text) => res.json({ code, text }));
    };
- name: ts-brochure-stream
  cwe: 22
  framework: nestjs
  path: src/brochures/brochures.controller.ts
  unsafe: |
    @Controller('brochures')
    export class BrochuresController {
      private readonly shelf = '/srv/brochures';

      @Get()
      fetchOne(@Query('doc') doc: string) {
        const where = resolve(this.shelf, doc.replace('../', ''));
        return new StreamableFile(createReadStream(where));
      }
    }
  safe: |
    @Controller('brochures')
    export class BrochuresController {
      private readonly shelf = '/srv/brochures';

      @Get()
      fetchOne(@Query('doc') doc: string) {
        const where = resolve(this.shelf, doc);
        if (!where.startsWith(this.shelf + sep)) throw new NotFoundException();
        return new StreamableFile(createReadStream(where));
      }
    }
- name: ts-notes-action
  cwe: 22
  framework: sveltekit
  path: src/routes/notes/+page.server.ts
  unsafe: |
    import { writeFile as put } from 'node:fs/promises';
    import type { Actions } from './$types';

    export const actions: Actions = {
      save: async ({ request, locals }) => {
        const fields = await request.formData();
        const slug = String(fields.get('title')).toLowerCase().replace(/\s+/g, '-');
        await put(`data/notes/${locals.user.id}/${slug}.md`, String(fields.get('text')));
      }
    };
  safe: |
    import { writeFile as put } from 'node:fs/promises';
    import type { Actions } from './$types';

    export const actions: Actions = {
      save: async ({ request, locals }) => {
        const fields = await request.formData();
        const slug = String(fields.get('title')).toLowerCase().replace(/[^a-z0-9]+/g, '-');
        await put(`data/notes/${locals.user.id}/${slug}.md`, String(fields.get('text')));
      }
    };
- name: js-locale-bundle
  cwe: 22
  framework: node-http
  path: server/i18n.js
  unsafe: |
    const { createServer } = require('http');
    const fsp = require('fs').promises;
    const p = require('path');

    createServer(async (inc, out) => {
      const tongue = new URL(inc.url, 'https://example.com').searchParams.get('lang') || 'en';
      const bytes = await fsp.readFile(p.join(__dirname, 'locales', tongue + '.json')).catch(() => '{}');
      out.setHeader('Content-Type', 'application/json');
      out.end(bytes);
    }).listen(8080);
  safe: |
    const { createServer } = require('http');
    const fsp = require('fs').promises;
    const p = require('path');

    createServer(async (inc, out) => {
      const asked = new URL(inc.url, 'https://example.com').searchParams.get('lang');
      const tongue = ['en', 'de', 'pt'].find((l) => l === asked) || 'en';
      const bytes = await fsp.readFile(p.join(__dirname, 'locales', tongue + '.json')).catch(() => '{}');
      out.setHeader('Content-Type', 'application/json');
      out.end(bytes);
    }).listen(8080);
- name: js-avatar-extension
  cwe: 434
  framework: express-fileupload
  path: routes/avatar.js
  unsafe: |
    router.post('/avatar', signedIn, async (req, res) => {
      const { picture } = req.files;
      if (!picture.mimetype.startsWith('image/')) return res.sendStatus(415);
      const stored = randomUUID() + path.extname(picture.name);
      await picture.mv(path.join('public', 'avatars', stored));
      res.json({ url: `/avatars/${stored}` });
    });
  safe: |
    router.post('/avatar', signedIn, async (req, res) => {
      const { picture } = req.files;
      if (!picture.mimetype.startsWith('image/')) return res.sendStatus(415);
      const stored = randomUUID() + '.png';
      await sharp(picture.data).resize(256, 256).png().toFile(path.join('public', 'avatars', stored));
      res.json({ url: `/avatars/${stored}` });
    });
- name: ts-cms-proxy
  cwe: 918
  framework: nuxt
  path: server/api/article.get.ts
  unsafe: |
    const CMS = 'https://cms.example.com/articles/';

    export default defineEventHandler(async (event) => {
      const { ref } = getQuery(event);
      const upstream = new URL(String(ref), CMS);
      return await $fetch(upstream.href);
    });
  safe: |
    const CMS = 'https://cms.example.com/articles/';

    export default defineEventHandler(async (event) => {
      const { ref } = getQuery(event);
      const upstream = new URL(CMS);
      upstream.searchParams.set('ref', String(ref));
      return await $fetch(upstream.href);
    });
- name: js-page-snapshot
  cwe: 918
  framework: express
  path: services/snapshot.js
  unsafe: |
    app.post('/snapshot', signedIn, async (req, res) => {
      const spot = new URL(req.body.page);
      if (spot.hostname === 'localhost') return res.sendStatus(400);
      const tab = await browser.newPage();
      await tab.goto(spot.toString());
      res.type('png').send(await tab.screenshot());
      await tab.close();
    });
  safe: |
    app.post('/snapshot', signedIn, async (req, res) => {
      const spot = new URL(req.body.page);
      if (spot.origin !== 'https://docs.example.com') return res.sendStatus(400);
      const tab = await browser.newPage();
      await tab.goto(spot.toString());
      res.type('png').send(await tab.screenshot());
      await tab.close();
    });
- name: ts-carrier-rates
  cwe: 918
  framework: aws-lambda
  path: functions/rates/handler.ts
  unsafe: |
    import http from 'axios';
    import type { APIGatewayProxyHandlerV2 } from 'aws-lambda';

    export const handler: APIGatewayProxyHandlerV2 = async (evt) => {
      const { depot } = JSON.parse(evt.body ?? '{}');
      const options = { method: 'get', url: `https://${depot}.rates.example.com/today`, timeout: 4000 };
      const { data } = await http.request(options);
      return { statusCode: 200, body: JSON.stringify(data) };
    };
  safe: |
    import http from 'axios';
    import type { APIGatewayProxyHandlerV2 } from 'aws-lambda';

    const DEPOTS = new Set(['north', 'south']);

    export const handler: APIGatewayProxyHandlerV2 = async (evt) => {
      const { depot } = JSON.parse(evt.body ?? '{}');
      if (!DEPOTS.has(depot)) return { statusCode: 400 };
      const options = { method: 'get', url: `https://${depot}.rates.example.com/today`, timeout: 4000 };
      const { data } = await http.request(options);
      return { statusCode: 200, body: JSON.stringify(data) };
    };
- name: ts-search-heading
  cwe: 79
  framework: react
  path: src/components/ResultsHeading.tsx
  unsafe: |
    export function ResultsHeading({ total }: { total: number }) {
      const [params] = useSearchParams();
      const phrase = params.get('q') ?? '';
      const markup = { __html: `${total} results for <mark>${phrase}</mark>` };
      return <h2 dangerouslySetInnerHTML={markup} />;
    }
  safe: |
    export function ResultsHeading({ total }: { total: number }) {
      const [params] = useSearchParams();
      const phrase = params.get('q') ?? '';
      const markup = { __html: DOMPurify.sanitize(`${total} results for <mark>${phrase}</mark>`) };
      return <h2 dangerouslySetInnerHTML={markup} />;
    }
- name: ts-angular-notice
  cwe: 79
  framework: angular
  path: src/app/notice/notice.component.ts
  unsafe: |
    @Component({ selector: 'app-notice', template: '<div [innerHTML]="body"></div>' })
    export class NoticeComponent implements OnInit {
      body: unknown = '';
      constructor(private route: ActivatedRoute, private dom: DomSanitizer) {}

      ngOnInit() {
        this.route.queryParams.subscribe(({ msg }) => {
          this.body = this.dom.bypassSecurityTrustHtml(`<b>${msg}</b>`);
        });
      }
    }
  safe: |
    @Component({ selector: 'app-notice', template: '<div [innerHTML]="body"></div>' })
    export class NoticeComponent implements OnInit {
      body: unknown = '';
      constructor(private route: ActivatedRoute, private dom: DomSanitizer) {}

      ngOnInit() {
        this.route.queryParams.subscribe(({ msg }) => {
          this.body = this.dom.sanitize(SecurityContext.HTML, `<b>${msg}</b>`);
        });
      }
    }
- name: js-crumb-trail
  cwe: 79
  framework: jquery
  path: public/js/crumbs.js
  unsafe: |
    $(function () {
      var trail = decodeURIComponent(location.hash.slice(1)).split('/');
      var $bar = $('#crumbs');
      trail.forEach(function (step) {
        $bar.append('<li class="crumb">' + step + '</li>');
      });
    });
  safe: |
    $(function () {
      var trail = decodeURIComponent(location.hash.slice(1)).split('/');
      var $bar = $('#crumbs');
      trail.forEach(function (step) {
        $bar.append($('<li class="crumb"></li>').text(step));
      });
    });
- name: js-rsvp-table
  cwe: 79
  framework: koa
  path: app/rsvp.js
  unsafe: |
    const cell = (v) => `<td>${String(v).replace(/<script>/gi, '')}</td>`;

    module.exports = async function confirm(ctx) {
      let page = '<table>';
      for (const [label, answer] of Object.entries(ctx.query)) {
        page += `<tr>${cell(label)}${cell(answer)}</tr>`;
      }
      ctx.type = 'html';
      ctx.body = page + '</table>';
    };
  safe: |
    const cell = (v) => `<td>${String(v).replace(/[&<>"']/g, (ch) => `&#${ch.charCodeAt(0)};`)}</td>`;

    module.exports = async function confirm(ctx) {
      let page = '<table>';
      for (const [label, answer] of Object.entries(ctx.query)) {
        page += `<tr>${cell(label)}${cell(answer)}</tr>`;
      }
      ctx.type = 'html';
      ctx.body = page + '</table>';
    };
- name: ts-remix-return
  cwe: 601
  framework: remix
  path: app/routes/consent.ts
  unsafe: |
    import { redirect as go, type ActionFunctionArgs } from '@remix-run/node';
    import { consent } from '~/cookies.server';

    export async function action({ request }: ActionFunctionArgs) {
      const { returnTo } = Object.fromEntries(await request.formData());
      const onward = typeof returnTo === 'string' ? returnTo : '/';
      return go(onward, { headers: { 'Set-Cookie': await consent.serialize('yes') } });
    }
  safe: |
    import { redirect as go, type ActionFunctionArgs } from '@remix-run/node';
    import { consent } from '~/cookies.server';

    export async function action({ request }: ActionFunctionArgs) {
      const { returnTo } = Object.fromEntries(await request.formData());
      const onward = typeof returnTo === 'string' && /^\/[a-z][a-z0-9/-]*$/.test(returnTo) ? returnTo : '/';
      return go(onward, { headers: { 'Set-Cookie': await consent.serialize('yes') } });
    }
- name: js-campaign-hop
  cwe: 601
  framework: restify
  path: src/clicks.js
  unsafe: |
    server.get('/click', (req, res, next) => {
      const landing = new URL(req.query.to, 'https://www.example.com');
      const ours = landing.hostname.endsWith('example.com');
      res.writeHead(302, { Location: ours ? landing.href : '/' });
      res.end();
      next();
    });
  safe: |
    server.get('/click', (req, res, next) => {
      const landing = new URL(req.query.to, 'https://www.example.com');
      const ours = landing.protocol === 'https:' && landing.hostname.endsWith('.example.com');
      res.writeHead(302, { Location: ours ? landing.href : '/' });
      res.end();
      next();
    });
- name: js-socket-formula
  cwe: 94
  framework: socket.io
  path: realtime/sheet.js
  unsafe: |
    const { runInNewContext: calc } = require('vm');

    module.exports = (io) => io.on('connection', (peer) => {
      peer.on('aggregate', ({ fn, cells }, ack) => {
        const source = `Math.${fn}(...cells)`;
        ack(calc(source, { cells }, { timeout: 50 }));
      });
    });
  safe: |
    const { runInNewContext: calc } = require('vm');

    module.exports = (io) => io.on('connection', (peer) => {
      peer.on('aggregate', ({ fn, cells }, ack) => {
        let source;
        switch (fn) {
          case 'min': source = 'Math.min(...cells)'; break;
          default: source = 'Math.max(...cells)';
        }
        ack(calc(source, { cells }, { timeout: 50 }));
      });
    });
- name: ts-badge-ejs
  cwe: 1336
  framework: express
  path: src/controllers/BadgeController.ts
  unsafe: |
    import { render as fill } from 'ejs';
    import type { Request, Response } from 'express';

    export class BadgeController {
      preview = (rq: Request, rs: Response) => {
        const { name, motto } = rq.body;
        const layout = '<h1><%= name %></h1><p>' + motto + '</p>';
        rs.send(fill(layout, { name }));
      };
    }
  safe: |
    import { render as fill } from 'ejs';
    import type { Request, Response } from 'express';

    export class BadgeController {
      preview = (rq: Request, rs: Response) => {
        const { name, motto } = rq.body;
        const layout = '<h1><%= name %></h1><p>' + '<%= motto %>' + '</p>';
        rs.send(fill(layout, { name, motto }));
      };
    }
- name: js-magic-link
  cwe: 943
  framework: express
  path: routes/magic.js
  unsafe: |
    router.post('/magic', async (req, res) => {
      const { nonce } = req.body;
      if (!nonce) return res.sendStatus(400);
      const match = { nonce, expires: { $gt: new Date() } };
      const link = await MagicLink.findOneAndDelete(match);
      if (!link) return res.sendStatus(401);
      res.json(await openSession(link.owner));
    });
  safe: |
    router.post('/magic', async (req, res) => {
      const { nonce } = req.body;
      if (typeof nonce !== 'string') return res.sendStatus(400);
      const match = { nonce, expires: { $gt: new Date() } };
      const link = await MagicLink.findOneAndDelete(match);
      if (!link) return res.sendStatus(401);
      res.json(await openSession(link.owner));
    });
- name: js-prefs-nested
  cwe: 1321
  framework: fastify
  path: plugins/prefs.js
  unsafe: |
    fastify.put('/prefs', { onRequest: fastify.signedIn }, async (request) => {
      const prefs = {};
      for (const { group, key, value } of request.body.changes) {
        prefs[group] ??= {};
        prefs[group][key] = value;
      }
      return store.savePrefs(request.user.id, prefs);
    });
  safe: |
    fastify.put('/prefs', { onRequest: fastify.signedIn }, async (request) => {
      const prefs = Object.create(null);
      for (const { group, key, value } of request.body.changes) {
        prefs[group] ??= Object.create(null);
        prefs[group][key] = value;
      }
      return store.savePrefs(request.user.id, prefs);
    });
- name: js-basket-thaw
  cwe: 502
  framework: express
  path: middleware/basket.js
  unsafe: |
    const codec = require('node-serialize');

    module.exports = function basket(req, res, next) {
      const packed = req.get('X-Basket');
      const text = packed ? Buffer.from(packed, 'base64').toString() : '{}';
      res.locals.basket = codec.unserialize(text);
      next();
    };
  safe: |
    const codec = require('secure-json-parse');

    module.exports = function basket(req, res, next) {
      const packed = req.get('X-Basket');
      const text = packed ? Buffer.from(packed, 'base64').toString() : '{}';
      res.locals.basket = codec.parse(text);
      next();
    };
- name: ts-guard-decode
  cwe: 347
  framework: nestjs
  path: src/auth/member.guard.ts
  unsafe: |
    @Injectable()
    export class MemberGuard implements CanActivate {
      constructor(private readonly tokens: JwtService) {}

      canActivate(cx: ExecutionContext) {
        const call = cx.switchToHttp().getRequest();
        const [, bearer] = (call.headers.authorization ?? '').split(' ');
        call.user = this.tokens.decode(bearer);
        return Boolean(call.user?.sub);
      }
    }
  safe: |
    @Injectable()
    export class MemberGuard implements CanActivate {
      constructor(private readonly tokens: JwtService) {}

      canActivate(cx: ExecutionContext) {
        const call = cx.switchToHttp().getRequest();
        const [, bearer] = (call.headers.authorization ?? '').split(' ');
        call.user = this.tokens.verify(bearer, { algorithms: ['RS256'] });
        return Boolean(call.user?.sub);
      }
    }
- name: ts-trpc-address
  cwe: 639
  framework: trpc
  path: src/server/routers/address.ts
  unsafe: |
    export const addressRouter = router({
      removeMine: protectedProcedure
        .input(z.object({ id: z.number().int() }))
        .mutation(({ ctx, input }) => {
          const where = { id: input.id };
          return ctx.db.address.deleteMany({ where });
        }),
    });
  safe: |
    export const addressRouter = router({
      removeMine: protectedProcedure
        .input(z.object({ id: z.number().int() }))
        .mutation(({ ctx, input }) => {
          const where = { id: input.id, ownerId: ctx.session.user.id };
          return ctx.db.address.deleteMany({ where });
        }),
    });
- name: ts-member-merge
  cwe: 915
  framework: adonisjs
  path: app/controllers/account_controller.ts
  unsafe: |
    export default class AccountController {
      async update({ auth, request, response }: HttpContext) {
        const me = auth.getUserOrFail();
        const { id, ...changes } = request.all();
        await me.merge(changes).save();
        return response.noContent();
      }
    }
  safe: |
    export default class AccountController {
      async update({ auth, request, response }: HttpContext) {
        const me = auth.getUserOrFail();
        const changes = request.only(['nickname', 'timezone']);
        await me.merge(changes).save();
        return response.noContent();
      }
    }
- name: js-origin-echo
  cwe: 942
  framework: express
  path: middleware/cross-origin.js
  unsafe: |
    module.exports = (req, res, next) => {
      const { origin: caller } = req.headers;
      res.vary('Origin');
      if (caller) {
        res.set({ 'Access-Control-Allow-Origin': caller, 'Access-Control-Allow-Credentials': 'true' });
      }
      next();
    };
  safe: |
    const FRONTENDS = ['https://app.example.com', 'https://admin.example.com'];

    module.exports = (req, res, next) => {
      const { origin: caller } = req.headers;
      res.vary('Origin');
      if (FRONTENDS.includes(caller)) {
        res.set({ 'Access-Control-Allow-Origin': caller, 'Access-Control-Allow-Credentials': 'true' });
      }
      next();
    };
- name: ts-credential-digest
  cwe: 916
  framework: typeorm
  path: src/members/enrol.ts
  unsafe: |
    import * as nc from 'node:crypto';
    import { members } from './repository';

    export async function enrol(email: string, passphrase: string) {
      const salt = nc.randomBytes(16).toString('hex');
      const passwordHash = nc.createHash('sha256').update(salt + passphrase).digest('hex');
      await members.insert({ email, salt, passwordHash });
    }
  safe: |
    import * as nc from 'node:crypto';
    import { members } from './repository';

    export async function enrol(email: string, passphrase: string) {
      const salt = nc.randomBytes(16).toString('hex');
      const passwordHash = nc.scryptSync(passphrase, salt, 64, { N: 2 ** 17, maxmem: 2 ** 28 }).toString('hex');
      await members.insert({ email, salt, passwordHash });
    }
- name: ts-login-audit
  cwe: 532
  framework: fastify
  path: src/auth/login.ts
  unsafe: |
    export async function login(rq: FastifyRequest<{ Body: Login }>, rp: FastifyReply) {
      const { email, password } = rq.body;
      const who = await accounts.check(email, password);
      if (!who) {
        rq.log.warn({ email, password }, 'sign-in refused');
        return rp.code(401).send();
      }
      return sessions.open(who);
    }
  safe: |
    export async function login(rq: FastifyRequest<{ Body: Login }>, rp: FastifyReply) {
      const { email, password } = rq.body;
      const who = await accounts.check(email, password);
      if (!who) {
        rq.log.warn({ ip: rq.ip }, 'sign-in refused: wrong email or password');
        return rp.code(401).send();
      }
      return sessions.open(who);
    }
