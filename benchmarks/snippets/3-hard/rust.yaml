# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: rs-axum-plant-order
  cwe: 89
  framework: axum
  path: src/routes/plants.rs
  unsafe: |
    async fn plants(State(pg): State<PgPool>, Query(Listing { by, .. }): Query<Listing>) -> Result<Json<Vec<String>>, AppError> {
        let col = match by.as_deref() {
            Some(other) => other,
            None => "name",
        };
        let stmt = format!("SELECT name FROM plants ORDER BY {col}");
        Ok(Json(sqlx::query_scalar(&stmt).fetch_all(&pg).await?))
    }
  safe: |
    async fn plants(State(pg): State<PgPool>, Query(Listing { by, .. }): Query<Listing>) -> Result<Json<Vec<String>>, AppError> {
        let col = match by.as_deref() {
            Some("height") => "height_cm",
            _ => "name",
        };
        let stmt = format!("SELECT name FROM plants ORDER BY {col}");
        Ok(Json(sqlx::query_scalar(&stmt).fetch_all(&pg).await?))
    }
- name: rs-actix-query-builder
  cwe: 89
  framework: actix-web
  path: src/handlers/jobs.rs
  unsafe: |
    #[post("/jobs/search")]
    async fn search(pool: web::Data<PgPool>, sent: web::Json<Filter>) -> Result<HttpResponse, ApiError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT title FROM jobs WHERE open");
        for skill in &sent.skills {
            qb.push(" AND '").push(skill).push("' = ANY(skills)");
        }
        let hits: Vec<String> = qb.build_query_scalar().fetch_all(pool.get_ref()).await?;
        Ok(HttpResponse::Ok().json(hits))
    }
  safe: |
    #[post("/jobs/search")]
    async fn search(pool: web::Data<PgPool>, sent: web::Json<Filter>) -> Result<HttpResponse, ApiError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT title FROM jobs WHERE open");
        for skill in &sent.skills {
            qb.push(" AND ").push_bind(skill).push(" = ANY(skills)");
        }
        let hits: Vec<String> = qb.build_query_scalar().fetch_all(pool.get_ref()).await?;
        Ok(HttpResponse::Ok().json(hits))
    }
- name: rs-rocket-diesel-year
  cwe: 89
  framework: rocket
  path: src/films.rs
  unsafe: |
    #[get("/films?<year>")]
    async fn films(db: Db, year: String) -> Option<Json<Vec<Film>>> {
        let mut text = String::from("SELECT * FROM films WHERE year = ");
        text.push_str(&year.to_string());
        db.run(move |c| diesel::sql_query(text).load(c)).await.ok().map(Json)
    }
  safe: |
    #[get("/films?<year>")]
    async fn films(db: Db, year: u16) -> Option<Json<Vec<Film>>> {
        let mut text = String::from("SELECT * FROM films WHERE year = ");
        text.push_str(&year.to_string());
        db.run(move |c| diesel::sql_query(text).load(c)).await.ok().map(Json)
    }
- name: rs-tonic-device-ids
  cwe: 89
  framework: tonic
  path: src/rpc/fleet.rs
  unsafe: |
    #[tonic::async_trait]
    impl Fleet for FleetService {
        async fn online(&self, call: Request<OnlineRequest>) -> Result<Response<Tally>, Status> {
            let OnlineRequest { ids } = call.into_inner();
            let list = ids.iter().map(|i| i.trim().to_owned()).collect::<Vec<_>>().join(",");
            let q = format!("SELECT count(*) FROM devices WHERE up AND id IN ({})", list);
            let row = self.pg.query_one(&q, &[]).await.map_err(|_| Status::internal("db"))?;
            Ok(Response::new(Tally { n: row.get(0) }))
        }
    }
  safe: |
    #[tonic::async_trait]
    impl Fleet for FleetService {
        async fn online(&self, call: Request<OnlineRequest>) -> Result<Response<Tally>, Status> {
            let OnlineRequest { ids } = call.into_inner();
            let list = ids.iter().filter_map(|i| i.parse::<i64>().ok()).map(|n| n.to_string()).collect::<Vec<_>>().join(",");
            let q = format!("SELECT count(*) FROM devices WHERE up AND id IN ({})", list);
            let row = self.pg.query_one(&q, &[]).await.map_err(|_| Status::internal("db"))?;
            Ok(Response::new(Tally { n: row.get(0) }))
        }
    }
- name: rs-tide-rusqlite-word
  cwe: 89
  framework: tide
  path: src/words.rs
  unsafe: |
    async fn define(rq: tide::Request<Shared>) -> tide::Result<String> {
        let Lookup { word } = rq.query()?;
        if word.is_empty() || word.contains("--") {
            return Err(tide::Error::from_str(400, "bad word"));
        }
        let conn = rq.state().db.lock().unwrap();
        let q = ["SELECT gloss FROM words WHERE head = '", word.as_str(), "'"].concat();
        Ok(conn.query_row(&q, [], |r| r.get(0))?)
    }
  safe: |
    async fn define(rq: tide::Request<Shared>) -> tide::Result<String> {
        let Lookup { word } = rq.query()?;
        if word.is_empty() || !word.chars().all(|c| c.is_ascii_alphabetic()) {
            return Err(tide::Error::from_str(400, "bad word"));
        }
        let conn = rq.state().db.lock().unwrap();
        let q = ["SELECT gloss FROM words WHERE head = '", word.as_str(), "'"].concat();
        Ok(conn.query_row(&q, [], |r| r.get(0))?)
    }
- name: rs-graphql-seaorm
  cwe: 89
  framework: async-graphql
  path: src/schema/trails.rs
  unsafe: |
    #[Object]
    impl TrailQuery {
        async fn trails(&self, cx: &Context<'_>, park: String) -> Result<Vec<trail::Model>> {
            let db = cx.data::<DatabaseConnection>()?;
            let cond = Expr::cust(format!("lower(park) = lower('{park}')"));
            Ok(trail::Entity::find().filter(cond).all(db).await?)
        }
    }
  safe: |
    #[Object]
    impl TrailQuery {
        async fn trails(&self, cx: &Context<'_>, park: String) -> Result<Vec<trail::Model>> {
            let db = cx.data::<DatabaseConnection>()?;
            let cond = Expr::cust_with_values("lower(park) = lower($1)", [park]);
            Ok(trail::Entity::find().filter(cond).all(db).await?)
        }
    }
- name: rs-axum-traceroute
  cwe: 78
  framework: axum
  path: src/diag.rs
  unsafe: |
    use axum::{http::StatusCode, Form};
    use tokio::process::Command as Proc;

    #[derive(serde::Deserialize)]
    pub struct Probe { peer: String }

    pub async fn owner(Form(p): Form<Probe>) -> Result<Vec<u8>, StatusCode> {
        let line = format!("geoiplookup {} | head -1", p.peer);
        let done = Proc::new("sh").args(["-c", &line]).output().await;
        done.map(|o| o.stdout).map_err(|_| StatusCode::BAD_GATEWAY)
    }
  safe: |
    use axum::{http::StatusCode, Form};
    use tokio::process::Command as Proc;

    #[derive(serde::Deserialize)]
    pub struct Probe { peer: std::net::Ipv4Addr }

    pub async fn owner(Form(p): Form<Probe>) -> Result<Vec<u8>, StatusCode> {
        let line = format!("geoiplookup {} | head -1", p.peer);
        let done = Proc::new("sh").args(["-c", &line]).output().await;
        done.map(|o| o.stdout).map_err(|_| StatusCode::BAD_GATEWAY)
    }
- name: rs-warp-grep
  cwe: 78
  framework: warp
  path: src/filters/search.rs
  unsafe: |
    pub fn search() -> impl Filter<Extract = (String,), Error = Rejection> + Clone {
        warp::path("search").and(warp::query()).map(|qs: HashMap<String, String>| {
            let term = qs.get("q").cloned().unwrap_or_default();
            let mut child = Command::new("bash");
            child.arg("-c");
            child.arg(format!("grep -rlF -- \"{term}\" /srv/docs | head"));
            child.output().map(|o| String::from_utf8_lossy(&o.stdout).into_owned()).unwrap_or_default()
        })
    }
  safe: |
    pub fn search() -> impl Filter<Extract = (String,), Error = Rejection> + Clone {
        warp::path("search").and(warp::query()).map(|qs: HashMap<String, String>| {
            let term = qs.get("q").cloned().unwrap_or_default();
            let mut child = Command::new("bash");
            child.arg("-c");
            child.arg("grep -rlF -- \"$NEEDLE\" /srv/docs | head").env("NEEDLE", term);
            child.output().map(|o| String::from_utf8_lossy(&o.stdout).into_owned()).unwrap_or_default()
        })
    }
- name: rs-salvo-pandoc
  cwe: 78
  framework: salvo
  path: src/export.rs
  unsafe: |
    #[handler]
    async fn export(rq: &mut Request) -> Result<String, StatusError> {
        let flavour = rq.query::<String>("to").unwrap_or_else(|| "rst".into());
        let mut script = String::from("cat /srv/book/*.md | pandoc -t ");
        script += &flavour;
        duct::cmd!("sh", "-c", script).read().map_err(|_| StatusError::internal_server_error())
    }
  safe: |
    #[handler]
    async fn export(rq: &mut Request) -> Result<String, StatusError> {
        let flavour = rq.query::<String>("to").unwrap_or_else(|| "rst".into());
        if !matches!(flavour.as_str(), "rst" | "org" | "plain") {
            return Err(StatusError::bad_request());
        }
        let mut script = String::from("cat /srv/book/*.md | pandoc -t ");
        script += &flavour;
        duct::cmd!("sh", "-c", script).read().map_err(|_| StatusError::internal_server_error())
    }
- name: rs-poem-volume
  cwe: 78
  framework: poem
  path: src/api/audio.rs
  unsafe: |
    #[OpenApi]
    impl AudioApi {
        #[oai(path = "/volume", method = "put")]
        async fn volume(&self, level: Query<String>) -> Json<bool> {
            let pct = level.0.trim_end_matches('%');
            let line = format!("amixer set Master {pct}% && alsactl store");
            Json(Command::new("/bin/sh").arg("-c").arg(line).status().is_ok())
        }
    }
  safe: |
    #[OpenApi]
    impl AudioApi {
        #[oai(path = "/volume", method = "put")]
        async fn volume(&self, level: Query<String>) -> Json<bool> {
            let pct = level.0.trim_end_matches('%');
            let pct: u8 = pct.parse().unwrap_or(50);
            let line = format!("amixer set Master {pct}% && alsactl store");
            Json(Command::new("/bin/sh").arg("-c").arg(line).status().is_ok())
        }
    }
- name: rs-actix-named-file
  cwe: 22
  framework: actix-web
  path: src/assets.rs
  unsafe: |
    async fn asset(rq: HttpRequest) -> actix_web::Result<NamedFile> {
        let shelf = Path::new("/srv/assets");
        let spot = shelf.join(rq.match_info().query("tail"));
        if !spot.starts_with(shelf) {
            return Err(ErrorNotFound("missing"));
        }
        Ok(NamedFile::open_async(spot).await?)
    }
  safe: |
    async fn asset(rq: HttpRequest) -> actix_web::Result<NamedFile> {
        let shelf = Path::new("/srv/assets");
        let spot = shelf.join(rq.match_info().query("tail")).canonicalize()?;
        if !spot.starts_with(shelf) {
            return Err(ErrorNotFound("missing"));
        }
        Ok(NamedFile::open_async(spot).await?)
    }
- name: rs-axum-multipart
  cwe: 22
  framework: axum
  path: src/routes/inbox.rs
  unsafe: |
    async fn receive(_who: Member, mut parts: Multipart) -> Result<StatusCode, AppError> {
        while let Some(part) = parts.next_field().await? {
            let Some(leaf) = part.file_name().map(str::to_owned) else { continue };
            let mut dest = PathBuf::from("/var/inbox");
            dest.push(leaf);
            tokio::fs::write(dest, part.bytes().await?).await?;
        }
        Ok(StatusCode::CREATED)
    }
  safe: |
    async fn receive(_who: Member, mut parts: Multipart) -> Result<StatusCode, AppError> {
        while let Some(part) = parts.next_field().await? {
            let Some(leaf) = part.file_name().map(sanitize_filename::sanitize) else { continue };
            let mut dest = PathBuf::from("/var/inbox");
            dest.push(leaf);
            tokio::fs::write(dest, part.bytes().await?).await?;
        }
        Ok(StatusCode::CREATED)
    }
- name: rs-hyper-static
  cwe: 22
  framework: hyper
  path: src/serve.rs
  unsafe: |
    async fn serve(inbound: Request<Incoming>) -> io::Result<Response<Full<Bytes>>> {
        let rel = Path::new(inbound.uri().path().trim_start_matches('/'));
        if rel.is_absolute() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let bytes = tokio::fs::read(Path::new("public").join(rel)).await?;
        Ok(Response::new(Full::from(bytes)))
    }
  safe: |
    async fn serve(inbound: Request<Incoming>) -> io::Result<Response<Full<Bytes>>> {
        let rel = Path::new(inbound.uri().path().trim_start_matches('/'));
        if rel.components().any(|c| !matches!(c, Component::Normal(_))) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let bytes = tokio::fs::read(Path::new("public").join(rel)).await?;
        Ok(Response::new(Full::from(bytes)))
    }
- name: rs-rocket-drop-workspace
  cwe: 22
  framework: rocket
  path: src/workspaces.rs
  unsafe: |
    #[delete("/scratch?<slot>")]
    fn discard(me: Member, slot: &str) -> Status {
        let dir = format!("/var/scratch/{}/{}", me.id, slot);
        match std::fs::remove_dir_all(dir) {
            Ok(()) => Status::NoContent,
            Err(_) => Status::NotFound,
        }
    }
  safe: |
    #[delete("/scratch?<slot>")]
    fn discard(me: Member, slot: Uuid) -> Status {
        let dir = format!("/var/scratch/{}/{}", me.id, slot);
        match std::fs::remove_dir_all(dir) {
            Ok(()) => Status::NoContent,
            Err(_) => Status::NotFound,
        }
    }
- name: rs-zip-plugin
  cwe: 22
  framework: zip
  path: src/packs/install.rs
  unsafe: |
    pub fn install(upload: Bytes, home: &Path) -> anyhow::Result<()> {
        let mut pack = ZipArchive::new(Cursor::new(upload))?;
        for i in 0..pack.len().min(200) {
            let member = pack.by_index(i)?;
            let rel = member.name().to_owned();
            io::copy(&mut member.take(1 << 20), &mut File::create(home.join(rel))?)?;
        }
        Ok(())
    }
  safe: |
    pub fn install(upload: Bytes, home: &Path) -> anyhow::Result<()> {
        let mut pack = ZipArchive::new(Cursor::new(upload))?;
        for i in 0..pack.len().min(200) {
            let member = pack.by_index(i)?;
            let Some(rel) = member.enclosed_name() else { continue };
            io::copy(&mut member.take(1 << 20), &mut File::create(home.join(rel))?)?;
        }
        Ok(())
    }
- name: rs-axum-podcast
  cwe: 918
  framework: axum
  path: src/routes/podcasts.rs
  unsafe: |
    async fn peek(State(app): State<App>, Json(sub): Json<Subscription>) -> Result<String, AppError> {
        let feed = Url::parse(&sub.feed)?;
        if feed.scheme() != "https" || feed.host_str() == Some("localhost") {
            return Err(AppError::BadFeed);
        }
        Ok(app.http.get(feed).send().await?.text().await?)
    }
  safe: |
    async fn peek(State(app): State<App>, Json(sub): Json<Subscription>) -> Result<String, AppError> {
        let feed = Url::parse(&sub.feed)?;
        if feed.scheme() != "https" || feed.host_str() != Some("feeds.example.com") {
            return Err(AppError::BadFeed);
        }
        Ok(app.http.get(feed).send().await?.text().await?)
    }
- name: rs-rouille-ureq
  cwe: 918
  framework: rouille
  path: src/rates.rs
  unsafe: |
    fn rates(rq: &rouille::Request) -> rouille::Response {
        let suffix = rq.get_param("pair").unwrap_or_default();
        let upstream = "https://fx.example.com".to_owned() + &suffix;
        match ureq::get(&upstream).call() {
            Ok(got) => rouille::Response::text(got.into_string().unwrap_or_default()),
            Err(_) => rouille::Response::empty_404(),
        }
    }
  safe: |
    fn rates(rq: &rouille::Request) -> rouille::Response {
        let suffix = rq.get_param("pair").unwrap_or_default();
        let upstream = "https://fx.example.com/quote?pair=".to_owned() + &urlencoding::encode(&suffix);
        match ureq::get(&upstream).call() {
            Ok(got) => rouille::Response::text(got.into_string().unwrap_or_default()),
            Err(_) => rouille::Response::empty_404(),
        }
    }
- name: rs-actix-awc-node
  cwe: 918
  framework: actix-web
  path: src/cluster.rs
  unsafe: |
    async fn health(rq: HttpRequest, ua: web::Data<awc::Client>) -> Result<HttpResponse, Error> {
        let asked = rq.headers().get("x-node").and_then(|v| v.to_str().ok());
        let node = asked.unwrap_or("a.example.com");
        let mut got = ua.get(format!("https://{node}/health")).send().await
            .map_err(|_| ErrorBadGateway("down"))?;
        Ok(HttpResponse::Ok().content_type("text/plain").body(got.body().await?))
    }
  safe: |
    const NODES: [&str; 2] = ["a.example.com", "b.example.com"];

    async fn health(rq: HttpRequest, ua: web::Data<awc::Client>) -> Result<HttpResponse, Error> {
        let asked = rq.headers().get("x-node").and_then(|v| v.to_str().ok());
        let node = asked.filter(|n| NODES.contains(n)).unwrap_or("a.example.com");
        let mut got = ua.get(format!("https://{node}/health")).send().await
            .map_err(|_| ErrorBadGateway("down"))?;
        Ok(HttpResponse::Ok().content_type("text/plain").body(got.body().await?))
    }
- name: rs-axum-tag-list
  cwe: 79
  framework: axum
  path: src/pages/tags.rs
  unsafe: |
    async fn tags(Query(qs): Query<Vec<(String, String)>>) -> impl IntoResponse {
        let mut page = String::from("<ul>");
        for (_, label) in qs {
            let _ = write!(page, "<li>{}</li>", label.trim());
        }
        Html(page + "</ul>")
    }
  safe: |
    async fn tags(Query(qs): Query<Vec<(String, String)>>) -> impl IntoResponse {
        let mut page = String::from("<ul>");
        for (_, label) in qs {
            let _ = write!(page, "<li>{}</li>", html_escape::encode_text(label.trim()));
        }
        Html(page + "</ul>")
    }
- name: rs-maud-markdown
  cwe: 79
  framework: actix-web
  path: src/pages/preview.rs
  unsafe: |
    #[post("/preview")]
    async fn preview(web::Form(draft): web::Form<Draft>) -> Markup {
        let mut rendered = String::new();
        pulldown_cmark::html::push_html(&mut rendered, Parser::new(&draft.text));
        html! { article { (PreEscaped(rendered)) } }
    }
  safe: |
    #[post("/preview")]
    async fn preview(web::Form(draft): web::Form<Draft>) -> Markup {
        let mut rendered = String::new();
        pulldown_cmark::html::push_html(&mut rendered, Parser::new(&draft.text));
        rendered = ammonia::clean(&rendered);
        html! { article { (PreEscaped(rendered)) } }
    }
- name: rs-rocket-coupon-page
  cwe: 79
  framework: rocket
  path: src/coupons.rs
  unsafe: |
    const SHELL: &str = "<main><h1>Coupon @@ has expired</h1></main>";

    #[get("/expired?<code>")]
    fn expired(code: &str) -> RawHtml<String> {
        let shown: String = code.chars().filter(|c| !c.is_control()).collect();
        RawHtml(SHELL.replace("@@", &shown))
    }
  safe: |
    const SHELL: &str = "<main><h1>Coupon @@ has expired</h1></main>";

    #[get("/expired?<code>")]
    fn expired(code: &str) -> RawHtml<String> {
        let shown: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        RawHtml(SHELL.replace("@@", &shown))
    }
- name: rs-actix-resume
  cwe: 601
  framework: actix-web
  path: src/auth/resume.rs
  unsafe: |
    async fn resume(q: web::Query<Resume>) -> HttpResponse {
        let onward = match q.into_inner().to {
            Some(p) if p.starts_with('/') => p,
            _ => "/".to_string(),
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, onward)).finish()
    }
  safe: |
    async fn resume(q: web::Query<Resume>) -> HttpResponse {
        let onward = match q.into_inner().to {
            Some(p) if ["/inbox", "/settings"].contains(&p.as_str()) => p,
            _ => "/".to_string(),
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, onward)).finish()
    }
- name: rs-worker-outbound
  cwe: 601
  framework: workers-rs
  path: src/lib.rs
  unsafe: |
    #[event(fetch)]
    async fn main(rq: Request, _env: Env, _cx: Context) -> Result<Response> {
        let here = rq.url()?;
        let hop = here.query_pairs().find(|(k, _)| k == "p").map(|(_, v)| v.into_owned()).unwrap_or_default();
        let dest = Url::parse("https://shop.example.com/")?.join(&hop)?;
        Response::redirect(dest)
    }
  safe: |
    #[event(fetch)]
    async fn main(rq: Request, _env: Env, _cx: Context) -> Result<Response> {
        let here = rq.url()?;
        let hop = here.query_pairs().find(|(k, _)| k == "p").map(|(_, v)| v.into_owned()).unwrap_or_default();
        let mut dest = Url::parse("https://shop.example.com/")?;
        dest.set_path(&hop);
        Response::redirect(dest)
    }
- name: rs-tera-notice
  cwe: 1336
  framework: axum
  path: src/notices.rs
  unsafe: |
    async fn notice(Json(n): Json<Notice>) -> Result<String, AppError> {
        let mut vars = tera::Context::new();
        vars.insert("site", "Harbour Club");
        let source = String::from("{{ site }}: ") + &n.text;
        Ok(Tera::one_off(&source, &vars, true)?)
    }
  safe: |
    async fn notice(Json(n): Json<Notice>) -> Result<String, AppError> {
        let mut vars = tera::Context::new();
        vars.insert("site", "Harbour Club");
        vars.insert("text", &n.text);
        let source = String::from("{{ site }}: ") + "{{ text }}";
        Ok(Tera::one_off(&source, &vars, true)?)
    }
- name: rs-mongo-pass
  cwe: 943
  framework: axum
  path: src/routes/passes.rs
  unsafe: |
    async fn open(State(passes): State<Collection<Pass>>, Json(sent): Json<Value>) -> Result<Json<Option<Pass>>, AppError> {
        let code = bson::to_bson(&sent["code"])?;
        let wanted = doc! { "code": code, "revoked": false };
        let hit = passes.find_one(wanted).await?;
        Ok(Json(hit))
    }
  safe: |
    async fn open(State(passes): State<Collection<Pass>>, Json(sent): Json<Value>) -> Result<Json<Option<Pass>>, AppError> {
        let code = sent["code"].as_str().ok_or(AppError::BadRequest)?;
        let wanted = doc! { "code": code, "revoked": false };
        let hit = passes.find_one(wanted).await?;
        Ok(Json(hit))
    }
- name: rs-jwt-validation
  cwe: 347
  framework: jsonwebtoken
  path: src/auth/bearer.rs
  unsafe: |
    pub fn caller(bearer: &str, key: &DecodingKey) -> Option<Claims> {
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["orders"]);
        rules.insecure_disable_signature_validation();
        decode::<Claims>(bearer, key, &rules).ok().map(|t| t.claims)
    }
  safe: |
    pub fn caller(bearer: &str, key: &DecodingKey) -> Option<Claims> {
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["orders"]);
        rules.set_issuer(&["https://id.example.com"]);
        decode::<Claims>(bearer, key, &rules).ok().map(|t| t.claims)
    }
- name: rs-openssl-upstream
  cwe: 295
  framework: openssl
  path: src/db/tls.rs
  unsafe: |
    use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode as Mode};

    pub fn connector() -> anyhow::Result<SslConnector> {
        let mut b = SslConnector::builder(SslMethod::tls())?;
        b.set_verify(Mode::NONE);
        Ok(b.build())
    }
  safe: |
    use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode as Mode};

    pub fn connector() -> anyhow::Result<SslConnector> {
        let mut b = SslConnector::builder(SslMethod::tls())?;
        b.set_ca_file("/etc/app/db-ca.pem")?;
        b.set_verify(Mode::PEER);
        Ok(b.build())
    }
- name: rs-signing-key
  cwe: 798
  framework: jsonwebtoken
  path: src/auth/issue.rs
  unsafe: |
    use jsonwebtoken::{encode, EncodingKey, Header};

    const MATERIAL: &[u8] = b"cobalt-finch-93-harbour-wq-thimble";

    pub fn issue(claims: &crate::Claims) -> anyhow::Result<String> {
        Ok(encode(&Header::default(), claims, &EncodingKey::from_secret(MATERIAL))?)
    }
  safe: |
    use jsonwebtoken::{encode, EncodingKey, Header};

    const MATERIAL: &str = "SESSION_SIGNING_SECRET";

    pub fn issue(claims: &crate::Claims) -> anyhow::Result<String> {
        let key = std::env::var(MATERIAL)?;
        Ok(encode(&Header::default(), claims, &EncodingKey::from_secret(key.as_bytes()))?)
    }
- name: rs-password-digest
  cwe: 916
  framework: sqlx
  path: src/accounts/store.rs
  unsafe: |
    pub async fn set_password(pg: &PgPool, id: i64, password: &str) -> anyhow::Result<()> {
        let mut h = Sha256::new();
        h.update(password);
        let stored = hex::encode(h.finalize());
        sqlx::query!("UPDATE users SET pw_hash = $1 WHERE id = $2", stored, id).execute(pg).await?;
        Ok(())
    }
  safe: |
    pub async fn set_password(pg: &PgPool, id: i64, password: &str) -> anyhow::Result<()> {
        let salt = SaltString::generate(&mut OsRng);
        let stored = Argon2::default().hash_password(password.as_bytes(), &salt)?.to_string();
        sqlx::query!("UPDATE users SET pw_hash = $1 WHERE id = $2", stored, id).execute(pg).await?;
        Ok(())
    }
- name: rs-sample-index
  cwe: 125
  framework: axum
  path: src/routes/samples.rs
  unsafe: |
    async fn sample(State(wave): State<Arc<Vec<i16>>>, Path(at): Path<usize>) -> Result<Json<i16>, StatusCode> {
        if wave.is_empty() {
            return Err(StatusCode::NOT_FOUND);
        }
        Ok(Json(unsafe { *wave.get_unchecked(at) }))
    }
  safe: |
    async fn sample(State(wave): State<Arc<Vec<i16>>>, Path(at): Path<usize>) -> Result<Json<i16>, StatusCode> {
        if at >= wave.len() {
            return Err(StatusCode::NOT_FOUND);
        }
        Ok(Json(unsafe { *wave.get_unchecked(at) }))
    }
- name: rs-frame-length
  cwe: 770
  framework: tokio
  path: src/wire/frame.rs
  unsafe: |
    pub async fn next_frame(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
        let announced = peer.read_u64().await? as usize;
        let mut frame = vec![0u8; announced];
        peer.read_exact(&mut frame).await?;
        Ok(frame)
    }
  safe: |
    pub async fn next_frame(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
        let announced = peer.read_u64().await? as usize;
        if announced > 64 * 1024 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut frame = vec![0u8; announced];
        peer.read_exact(&mut frame).await?;
        Ok(frame)
    }
- name: rs-cors-credentials
  cwe: 942
  framework: tower-http
  path: src/layers.rs
  unsafe: |
    pub fn cors() -> CorsLayer {
        CorsLayer::new()
            .allow_methods([Method::GET, Method::POST])
            .allow_origin(AllowOrigin::mirror_request())
            .allow_credentials(true)
    }
  safe: |
    pub fn cors() -> CorsLayer {
        CorsLayer::new()
            .allow_methods([Method::GET, Method::POST])
            .allow_origin(AllowOrigin::predicate(|o, _| o == "https://app.example.com"))
            .allow_credentials(true)
    }
