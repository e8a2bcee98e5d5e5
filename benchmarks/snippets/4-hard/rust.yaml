# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: rs-track-builder
  cwe: 89
  framework: axum
  path: src/routes/tracks.rs
  unsafe: |
    async fn tracks(State(pg): State<PgPool>, Query(Filter { artist, .. }): Query<Filter>) -> Result<Json<Vec<Track>>, AppError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, title FROM tracks WHERE public");
        if let Some(a) = artist {
            qb.push(" AND artist = '").push(a).push("'");
        }
        Ok(Json(qb.build_query_as().fetch_all(&pg).await?))
    }
  safe: |
    async fn tracks(State(pg): State<PgPool>, Query(Filter { artist, .. }): Query<Filter>) -> Result<Json<Vec<Track>>, AppError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, title FROM tracks WHERE public");
        if let Some(a) = artist {
            qb.push(" AND artist = ").push_bind(a);
        }
        Ok(Json(qb.build_query_as().fetch_all(&pg).await?))
    }
- name: rs-score-sort
  cwe: 89
  framework: actix-web
  path: src/handlers/scores.rs
  unsafe: |
    #[get("/scores")]
    async fn scores(qs: web::Query<HashMap<String, String>>, db: web::Data<Pool>) -> Result<HttpResponse, ApiError> {
        let col = match qs.get("by").map(String::as_str) {
            Some("newest") | None => "created_at",
            Some(other) => other,
        };
        let text = format!("SELECT player, points FROM scores ORDER BY {col} DESC LIMIT 20");
        let rows: Vec<Score> = diesel::sql_query(text).load(&mut db.get()?)?;
        Ok(HttpResponse::Ok().json(rows))
    }
  safe: |
    #[get("/scores")]
    async fn scores(qs: web::Query<HashMap<String, String>>, db: web::Data<Pool>) -> Result<HttpResponse, ApiError> {
        let col = match qs.get("by").map(String::as_str) {
            Some("newest") | None => "created_at",
            Some(_) => "points",
        };
        let text = format!("SELECT player, points FROM scores ORDER BY {col} DESC LIMIT 20");
        let rows: Vec<Score> = diesel::sql_query(text).load(&mut db.get()?)?;
        Ok(HttpResponse::Ok().json(rows))
    }
- name: rs-poll-tally
  cwe: 89
  framework: rocket
  path: src/polls.rs
  unsafe: |
    #[get("/tally/<poll>")]
    fn tally(poll: &str, db: &State<Mutex<Connection>>) -> Option<String> {
        let mut text = String::from("SELECT count(*) FROM votes WHERE poll = ");
        text.push_str(&poll.to_string());
        let n: i64 = db.lock().ok()?.query_row(&text, [], |r| r.get(0)).ok()?;
        Some(n.to_string())
    }
  safe: |
    #[get("/tally/<poll>")]
    fn tally(poll: u32, db: &State<Mutex<Connection>>) -> Option<String> {
        let mut text = String::from("SELECT count(*) FROM votes WHERE poll = ");
        text.push_str(&poll.to_string());
        let n: i64 = db.lock().ok()?.query_row(&text, [], |r| r.get(0)).ok()?;
        Some(n.to_string())
    }
- name: rs-stock-sum
  cwe: 89
  framework: tonic
  path: src/service/stock.rs
  unsafe: |
    #[tonic::async_trait]
    impl Stock for StockSvc {
        async fn count(&self, call: Request<CountAsk>) -> Result<Response<CountReply>, Status> {
            let CountAsk { depots } = call.into_inner();
            let list = depots.iter().map(|d| d.trim().to_string()).collect::<Vec<_>>().join(",");
            let text = format!("SELECT count(*) FROM stock WHERE depot IN ({})", list);
            let row = self.pg.query_one(&text, &[]).await.map_err(|_| Status::internal("db"))?;
            Ok(Response::new(CountReply { n: row.get(0) }))
        }
    }
  safe: |
    #[tonic::async_trait]
    impl Stock for StockSvc {
        async fn count(&self, call: Request<CountAsk>) -> Result<Response<CountReply>, Status> {
            let CountAsk { depots } = call.into_inner();
            let list = depots.iter().filter_map(|d| d.trim().parse::<i32>().ok()).map(|d| d.to_string()).collect::<Vec<_>>().join(",");
            let text = format!("SELECT count(*) FROM stock WHERE depot IN ({})", list);
            let row = self.pg.query_one(&text, &[]).await.map_err(|_| Status::internal("db"))?;
            Ok(Response::new(CountReply { n: row.get(0) }))
        }
    }
- name: rs-slug-taken
  cwe: 89
  framework: poem
  path: src/api/slugs.rs
  unsafe: |
    #[handler]
    async fn taken(Path(slug): Path<String>, Data(orm): Data<&DatabaseConnection>) -> poem::Result<Json<bool>> {
        if !slug.chars().all(|c| c.is_ascii()) {
            return Err(StatusCode::BAD_REQUEST.into());
        }
        let st = Statement::from_string(DbBackend::Postgres, format!("SELECT 1 FROM pages WHERE slug = '{slug}'"));
        let hit = orm.query_one(st).await.map_err(|_| StatusCode::BAD_GATEWAY)?;
        Ok(Json(hit.is_some()))
    }
  safe: |
    #[handler]
    async fn taken(Path(slug): Path<String>, Data(orm): Data<&DatabaseConnection>) -> poem::Result<Json<bool>> {
        if !slug.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(StatusCode::BAD_REQUEST.into());
        }
        let st = Statement::from_string(DbBackend::Postgres, format!("SELECT 1 FROM pages WHERE slug = '{slug}'"));
        let hit = orm.query_one(st).await.map_err(|_| StatusCode::BAD_GATEWAY)?;
        Ok(Json(hit.is_some()))
    }
- name: rs-graphql-cities
  cwe: 89
  framework: async-graphql
  path: src/schema/cities.rs
  unsafe: |
    #[Object]
    impl CityQuery {
        async fn cities(&self, cx: &Context<'_>, prefix: String) -> Result<Vec<String>> {
            let mut text = "SELECT name FROM cities".to_owned();
            write!(text, " WHERE name LIKE '{}%'", prefix)?;
            let names = sqlx::query_scalar(&text).fetch_all(cx.data::<MySqlPool>()?).await;
            names.map_err(|_| "lookup failed".into())
        }
    }
  safe: |
    #[Object]
    impl CityQuery {
        async fn cities(&self, cx: &Context<'_>, prefix: String) -> Result<Vec<String>> {
            let mut text = "SELECT name FROM cities".to_owned();
            write!(text, " WHERE name LIKE ?")?;
            let names = sqlx::query_scalar(&text).bind(format!("{prefix}%")).fetch_all(cx.data::<MySqlPool>()?).await;
            names.map_err(|_| "lookup failed".into())
        }
    }
- name: rs-speak-text
  cwe: 78
  framework: axum
  path: src/speech.rs
  unsafe: |
    use axum::{http::StatusCode, Form};
    use tokio::process::Command as Proc;

    pub async fn speak(Form(said): Form<Utterance>) -> Result<Vec<u8>, StatusCode> {
        let words = format!("\"{}\"", said.text);
        let pipe = format!("printf %s {words} | espeak --stdout");
        let done = Proc::new("sh").args(["-c", &pipe]).output().await;
        done.map(|o| o.stdout).map_err(|_| StatusCode::BAD_GATEWAY)
    }
  safe: |
    use axum::{http::StatusCode, Form};
    use tokio::process::Command as Proc;

    pub async fn speak(Form(said): Form<Utterance>) -> Result<Vec<u8>, StatusCode> {
        let words = shell_words::quote(&said.text);
        let pipe = format!("printf %s {words} | espeak --stdout");
        let done = Proc::new("sh").args(["-c", &pipe]).output().await;
        done.map(|o| o.stdout).map_err(|_| StatusCode::BAD_GATEWAY)
    }
- name: rs-build-profile
  cwe: 78
  framework: actix-web
  path: src/ci/build.rs
  unsafe: |
    #[derive(Deserialize)]
    struct Build { profile: String }

    async fn build(_u: Maintainer, ask: web::Json<Build>) -> io::Result<HttpResponse> {
        let mut steps = vec!["cd /srv/site".to_string()];
        steps.push(format!("make PROFILE={}", ask.profile));
        let mut sh = Command::new("bash");
        sh.arg("-lc");
        sh.arg(steps.join(" && "));
        Ok(HttpResponse::Ok().json(sh.status()?.success()))
    }
  safe: |
    #[derive(Deserialize, strum::Display)]
    enum Profile { Debug, Release }

    #[derive(Deserialize)]
    struct Build { profile: Profile }

    async fn build(_u: Maintainer, ask: web::Json<Build>) -> io::Result<HttpResponse> {
        let mut steps = vec!["cd /srv/site".to_string()];
        steps.push(format!("make PROFILE={}", ask.profile));
        let mut sh = Command::new("bash");
        sh.arg("-lc");
        sh.arg(steps.join(" && "));
        Ok(HttpResponse::Ok().json(sh.status()?.success()))
    }
- name: rs-route-trace
  cwe: 78
  framework: tide
  path: src/diag.rs
  unsafe: |
    async fn route_for(rq: tide::Request<()>) -> tide::Result<String> {
        let peer = rq.param("peer")?;
        let peer = peer.replace(['|', ';'], "");
        let line = format!("ip route get {peer} | head -1");
        let shown = duct::cmd!("sh", "-c", line).read()?;
        Ok(shown)
    }
  safe: |
    async fn route_for(rq: tide::Request<()>) -> tide::Result<String> {
        let peer = rq.param("peer")?;
        let peer: std::net::Ipv4Addr = peer.parse()?;
        let line = format!("ip route get {peer} | head -1");
        let shown = duct::cmd!("sh", "-c", line).read()?;
        Ok(shown)
    }
- name: rs-convert-tool
  cwe: 78
  framework: warp
  path: src/filters/versions.rs
  unsafe: |
    pub fn versions() -> impl Filter<Extract = (String,), Error = Rejection> + Clone {
        warp::path("version").and(warp::query::<HashMap<String, String>>()).map(|m: HashMap<String, String>| {
            let line = m.get("probe").map(String::as_str).unwrap_or("node --version");
            let mut bits = line.split_whitespace();
            let out = Command::new(bits.next().unwrap_or("true")).args(bits).output();
            out.map(|o| String::from_utf8_lossy(&o.stdout).into_owned()).unwrap_or_default()
        })
    }
  safe: |
    const PROBES: [&str; 2] = ["node --version", "git --version"];

    pub fn versions() -> impl Filter<Extract = (String,), Error = Rejection> + Clone {
        warp::path("version").and(warp::query::<HashMap<String, String>>()).map(|m: HashMap<String, String>| {
            let line = m.get("probe").map(String::as_str).filter(|p| PROBES.contains(p)).unwrap_or("node --version");
            let mut bits = line.split_whitespace();
            let out = Command::new(bits.next().unwrap_or("true")).args(bits).output();
            out.map(|o| String::from_utf8_lossy(&o.stdout).into_owned()).unwrap_or_default()
        })
    }
- name: rs-media-named
  cwe: 22
  framework: actix-web
  path: src/media.rs
  unsafe: |
    async fn media(hr: HttpRequest) -> actix_web::Result<NamedFile> {
        let root = Path::new("/srv/media");
        let spot = root.join(hr.match_info().query("tail"));
        if !spot.starts_with(root) {
            return Err(ErrorNotFound("missing"));
        }
        Ok(NamedFile::open_async(spot).await?)
    }
  safe: |
    async fn media(hr: HttpRequest) -> actix_web::Result<NamedFile> {
        let root = Path::new("/srv/media");
        let spot = root.join(hr.match_info().query("tail")).canonicalize()?;
        if !spot.starts_with(root) {
            return Err(ErrorNotFound("missing"));
        }
        Ok(NamedFile::open_async(spot).await?)
    }
- name: rs-attach-multipart
  cwe: 22
  framework: axum
  path: src/attachments.rs
  unsafe: |
    async fn attach(me: Session, mut form: Multipart) -> Result<StatusCode, AppError> {
        while let Some(part) = form.next_field().await? {
            let Some(given) = part.file_name().map(str::to_owned) else { continue };
            let mut dest = PathBuf::from("/var/attachments");
            dest.push(me.user_id.to_string());
            dest.push(given);
            tokio::fs::write(&dest, part.bytes().await?).await?;
        }
        Ok(StatusCode::CREATED)
    }
  safe: |
    async fn attach(me: Session, mut form: Multipart) -> Result<StatusCode, AppError> {
        while let Some(part) = form.next_field().await? {
            let Some(given) = part.file_name().map(sanitize_filename::sanitize) else { continue };
            let mut dest = PathBuf::from("/var/attachments");
            dest.push(me.user_id.to_string());
            dest.push(given);
            tokio::fs::write(&dest, part.bytes().await?).await?;
        }
        Ok(StatusCode::CREATED)
    }
- name: rs-cache-evict
  cwe: 22
  framework: salvo
  path: src/cache.rs
  unsafe: |
    #[handler]
    async fn evict(inq: &mut Request) -> StatusCode {
        let key = inq.query::<String>("key").unwrap_or_default();
        let rel = Path::new(&key);
        if rel.is_absolute() {
            return StatusCode::BAD_REQUEST;
        }
        fs::remove_file(Path::new("/var/cache/thumbs").join(rel)).map_or(StatusCode::NOT_FOUND, |_| StatusCode::OK)
    }
  safe: |
    #[handler]
    async fn evict(inq: &mut Request) -> StatusCode {
        let key = inq.query::<String>("key").unwrap_or_default();
        let rel = Path::new(&key);
        if rel.components().any(|c| !matches!(c, Component::Normal(_))) {
            return StatusCode::BAD_REQUEST;
        }
        fs::remove_file(Path::new("/var/cache/thumbs").join(rel)).map_or(StatusCode::NOT_FOUND, |_| StatusCode::OK)
    }
- name: rs-font-zip
  cwe: 22
  framework: zip
  path: src/fonts/install.rs
  unsafe: |
    pub fn install(upload: Bytes, home: &Path) -> anyhow::Result<()> {
        let mut pack = ZipArchive::new(Cursor::new(upload))?;
        for i in 0..pack.len().min(50) {
            let item = pack.by_index(i)?;
            let rel = PathBuf::from(item.name());
            io::copy(&mut item.take(4 << 20), &mut File::create(home.join(rel))?)?;
        }
        Ok(())
    }
  safe: |
    pub fn install(upload: Bytes, home: &Path) -> anyhow::Result<()> {
        let mut pack = ZipArchive::new(Cursor::new(upload))?;
        for i in 0..pack.len().min(50) {
            let item = pack.by_index(i)?;
            let Some(rel) = item.enclosed_name() else { continue };
            io::copy(&mut item.take(4 << 20), &mut File::create(home.join(rel))?)?;
        }
        Ok(())
    }
- name: rs-paste-read
  cwe: 22
  framework: rocket
  path: src/paste.rs
  unsafe: |
    use rocket::tokio::fs::read_to_string as load;

    #[get("/paste?<id>")]
    async fn paste(id: &str) -> Option<String> {
        let stem = id.trim_start_matches("../");
        load(format!("pastes/{stem}")).await.ok()
    }
  safe: |
    use rocket::tokio::fs::read_to_string as load;

    #[get("/paste?<id>")]
    async fn paste(id: &str) -> Option<String> {
        let stem = uuid::Uuid::parse_str(id).ok()?;
        load(format!("pastes/{stem}")).await.ok()
    }
- name: rs-hook-trial
  cwe: 918
  framework: axum
  path: src/hooks.rs
  unsafe: |
    async fn trial(Json(Hook { endpoint, .. }): Json<Hook>) -> Result<String, AppError> {
        let to = Url::parse(&endpoint)?;
        if to.scheme() != "https" || to.host_str() == Some("localhost") {
            return Err(AppError::BadRequest);
        }
        let agent = Client::builder().redirect(Policy::none()).build()?;
        Ok(agent.post(to).body("ping").send().await?.text().await?)
    }
  safe: |
    async fn trial(Json(Hook { endpoint, .. }): Json<Hook>) -> Result<String, AppError> {
        let to = Url::parse(&endpoint)?;
        if to.scheme() != "https" || !matches!(to.host_str(), Some("hooks.example.com" | "chat.example.org")) {
            return Err(AppError::BadRequest);
        }
        let agent = Client::builder().redirect(Policy::none()).build()?;
        Ok(agent.post(to).body("ping").send().await?.text().await?)
    }
- name: rs-mirror-index
  cwe: 918
  framework: rouille
  path: src/mirror.rs
  unsafe: |
    fn index(rq: &rouille::Request) -> rouille::Response {
        let site = rq.get_param("mirror").unwrap_or_else(|| "eu.example.com".into());
        let addr = ["https://", &site, "/index.txt"].concat();
        match ureq::get(&addr).call().ok().and_then(|r| r.into_string().ok()) {
            Some(t) => rouille::Response::text(t),
            None => rouille::Response::empty_404(),
        }
    }
  safe: |
    const MIRRORS: [&str; 2] = ["eu.example.com", "us.example.com"];

    fn index(rq: &rouille::Request) -> rouille::Response {
        let site = rq.get_param("mirror").unwrap_or_default();
        let site = MIRRORS.into_iter().find(|m| *m == site).unwrap_or(MIRRORS[0]);
        let addr = ["https://", site, "/index.txt"].concat();
        match ureq::get(&addr).call().ok().and_then(|r| r.into_string().ok()) {
            Some(t) => rouille::Response::text(t),
            None => rouille::Response::empty_404(),
        }
    }
- name: rs-doc-fetch
  cwe: 918
  framework: actix-web
  path: src/docs_proxy.rs
  unsafe: |
    async fn article(ask: web::Query<Lookup>, http: web::Data<awc::Client>) -> Result<HttpResponse, ApiError> {
        let Lookup { topic } = ask.into_inner();
        let mut at = Url::parse("https://kb.example.com/articles")?;
        at = at.join(&topic)?;
        let body = http.get(at.as_str()).send().await?.body().await?;
        Ok(HttpResponse::Ok().content_type("text/plain").body(body))
    }
  safe: |
    async fn article(ask: web::Query<Lookup>, http: web::Data<awc::Client>) -> Result<HttpResponse, ApiError> {
        let Lookup { topic } = ask.into_inner();
        let mut at = Url::parse("https://kb.example.com/articles")?;
        at.query_pairs_mut().append_pair("topic", &topic);
        let body = http.get(at.as_str()).send().await?.body().await?;
        Ok(HttpResponse::Ok().content_type("text/plain").body(body))
    }
- name: rs-todo-rows
  cwe: 79
  framework: axum
  path: src/views/todos.rs
  unsafe: |
    async fn rows(Form(sent): Form<Checklist>) -> impl IntoResponse {
        let mut markup = String::from("<ul>");
        for line in sent.items.lines() {
            markup += &format!("<li>{}</li>", line.trim());
        }
        Html(markup + "</ul>")
    }
  safe: |
    async fn rows(Form(sent): Form<Checklist>) -> impl IntoResponse {
        let mut markup = String::from("<ul>");
        for line in sent.items.lines() {
            markup += &format!("<li>{}</li>", html_escape::encode_text(line.trim()));
        }
        Html(markup + "</ul>")
    }
- name: rs-readme-maud
  cwe: 79
  framework: rocket
  path: src/preview.rs
  unsafe: |
    #[get("/preview?<md>")]
    fn preview(md: &str) -> Markup {
        let mut cooked = String::new();
        pulldown_cmark::html::push_html(&mut cooked, pulldown_cmark::Parser::new(md));
        html! { article { (PreEscaped(cooked)) } }
    }
  safe: |
    #[get("/preview?<md>")]
    fn preview(md: &str) -> Markup {
        let mut cooked = String::new();
        pulldown_cmark::html::push_html(&mut cooked, pulldown_cmark::Parser::new(md));
        cooked = ammonia::clean(&cooked);
        html! { article { (PreEscaped(cooked)) } }
    }
- name: rs-search-box
  cwe: 79
  framework: actix-web
  path: src/pages/search.rs
  unsafe: |
    const SHELL: &str = r#"<form><input name="q" value="@Q@"></form>"#;

    async fn search_box(web::Query(p): web::Query<Params>) -> HttpResponse {
        let shown = p.q.replace('<', "&lt;").replace('>', "&gt;");
        HttpResponse::Ok().content_type(ContentType::html()).body(SHELL.replace("@Q@", &shown))
    }
  safe: |
    const SHELL: &str = r#"<form><input name="q" value="@Q@"></form>"#;

    async fn search_box(web::Query(p): web::Query<Params>) -> HttpResponse {
        let shown = p.q.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;");
        HttpResponse::Ok().content_type(ContentType::html()).body(SHELL.replace("@Q@", &shown))
    }
- name: rs-banner-tera
  cwe: 1336
  framework: poem
  path: src/banner.rs
  unsafe: |
    #[handler]
    fn banner(Json(b): Json<Banner>) -> Json<Option<String>> {
        let mut vars = tera::Context::new();
        vars.insert("shop", "Acme");
        let source = "{{ shop }}: ".to_owned() + &b.slogan;
        Json(Tera::one_off(&source, &vars, true).ok())
    }
  safe: |
    #[handler]
    fn banner(Json(b): Json<Banner>) -> Json<Option<String>> {
        let mut vars = tera::Context::new();
        vars.insert("shop", "Acme");
        vars.insert("slogan", &b.slogan);
        let source = "{{ shop }}: ".to_owned() + "{{ slogan }}";
        Json(Tera::one_off(&source, &vars, true).ok())
    }
- name: rs-click-through
  cwe: 601
  framework: actix-web
  path: src/go.rs
  unsafe: |
    async fn onward(q: web::Query<Onward>) -> HttpResponse {
        let place = match q.back.as_deref() {
            Some(p) if p.starts_with('/') => p,
            _ => "/",
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, place)).finish()
    }
  safe: |
    async fn onward(q: web::Query<Onward>) -> HttpResponse {
        let place = match q.back.as_deref() {
            Some(p @ ("/cart" | "/orders" | "/account")) => p,
            _ => "/",
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, place)).finish()
    }
- name: rs-device-key
  cwe: 943
  framework: axum
  path: src/devices.rs
  unsafe: |
    async fn pair(State(db): State<Database>, Json(sent): Json<serde_json::Value>) -> Result<Json<Device>, AppError> {
        let proof = bson::to_bson(&sent["pairing_key"])?;
        let wanted = doc! { "pairing_key": proof };
        let found = db.collection::<Device>("devices").find_one(wanted).await?;
        found.map(Json).ok_or(AppError::Denied)
    }
  safe: |
    async fn pair(State(db): State<Database>, Json(sent): Json<serde_json::Value>) -> Result<Json<Device>, AppError> {
        let proof = sent["pairing_key"].as_str().ok_or(AppError::Denied)?;
        let wanted = doc! { "pairing_key": proof };
        let found = db.collection::<Device>("devices").find_one(wanted).await?;
        found.map(Json).ok_or(AppError::Denied)
    }
- name: rs-claims-extract
  cwe: 347
  framework: jsonwebtoken
  path: src/auth/claims.rs
  unsafe: |
    pub fn authenticate(h: &HeaderMap, key: &DecodingKey) -> Option<Claims> {
        let raw = h.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?;
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["portal"]);
        rules.insecure_disable_signature_validation();
        decode::<Claims>(raw, key, &rules).ok().map(|t| t.claims)
    }
  safe: |
    pub fn authenticate(h: &HeaderMap, key: &DecodingKey) -> Option<Claims> {
        let raw = h.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?;
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["portal"]);
        decode::<Claims>(raw, key, &rules).ok().map(|t| t.claims)
    }
- name: rs-ledger-tls
  cwe: 295
  framework: openssl
  path: src/db/tls.rs
  unsafe: |
    use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode as Mode};

    pub fn connector() -> anyhow::Result<MakeTlsConnector> {
        let mut b = SslConnector::builder(SslMethod::tls())?;
        b.set_verify(Mode::NONE);
        Ok(MakeTlsConnector::new(b.build()))
    }
  safe: |
    use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode as Mode};

    pub fn connector() -> anyhow::Result<MakeTlsConnector> {
        let mut b = SslConnector::builder(SslMethod::tls())?;
        b.set_ca_file("/etc/ledger/ca.pem")?;
        b.set_verify(Mode::PEER);
        Ok(MakeTlsConnector::new(b.build()))
    }
- name: rs-palette-index
  cwe: 125
  framework: axum
  path: src/palette.rs
  unsafe: |
    async fn swatch(Path(slot): Path<usize>, State(colours): State<Arc<Vec<u32>>>) -> Result<Json<u32>, StatusCode> {
        if slot > colours.len() {
            return Err(StatusCode::NOT_FOUND);
        }
        let rgb = unsafe { *colours.get_unchecked(slot) };
        Ok(Json(rgb))
    }
  safe: |
    async fn swatch(Path(slot): Path<usize>, State(colours): State<Arc<Vec<u32>>>) -> Result<Json<u32>, StatusCode> {
        if slot >= colours.len() {
            return Err(StatusCode::NOT_FOUND);
        }
        let rgb = unsafe { *colours.get_unchecked(slot) };
        Ok(Json(rgb))
    }
- name: rs-frame-length
  cwe: 770
  framework: tokio
  path: src/wire/frame.rs
  unsafe: |
    pub async fn next_frame(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
        let claimed = peer.read_u64().await? as usize;
        if claimed == 0 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut frame = vec![0u8; claimed];
        peer.read_exact(&mut frame).await?;
        Ok(frame)
    }
  safe: |
    pub async fn next_frame(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
        let claimed = peer.read_u64().await? as usize;
        if !(1..=65_536).contains(&claimed) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut frame = vec![0u8; claimed];
        peer.read_exact(&mut frame).await?;
        Ok(frame)
    }
- name: rs-cookie-key
  cwe: 798
  framework: actix-web
  path: src/sessions.rs
  unsafe: |
    pub fn sessions() -> SessionMiddleware<CookieSessionStore> {
        let seed = b"marble-otter-5521-quince-harbor-9038-tin".to_vec();
        SessionMiddleware::builder(CookieSessionStore::default(), Key::derive_from(&seed))
            .cookie_secure(true)
            .build()
    }
  safe: |
    pub fn sessions() -> SessionMiddleware<CookieSessionStore> {
        let seed = std::fs::read("/run/secrets/cookie_seed").expect("cookie seed");
        SessionMiddleware::builder(CookieSessionStore::default(), Key::derive_from(&seed))
            .cookie_secure(true)
            .build()
    }
- name: rs-reset-ticket
  cwe: 338
  framework: rand
  path: src/auth/reset.rs
  unsafe: |
    pub fn password_reset_token() -> String {
        let now = chrono::Utc::now().timestamp() as u64;
        let dice = StdRng::seed_from_u64(now);
        dice.sample_iter(&Alphanumeric)
            .take(40)
            .map(char::from)
            .collect()
    }
  safe: |
    pub fn password_reset_token() -> String {
        let dice = StdRng::from_entropy();
        dice.sample_iter(&Alphanumeric)
            .take(40)
            .map(char::from)
            .collect()
    }
- name: rs-cors-layer
  cwe: 942
  framework: axum
  path: src/app.rs
  unsafe: |
    pub fn app(sessions: SessionManagerLayer<MemoryStore>) -> Router {
        let fronts = AllowOrigin::mirror_request();
        Router::new()
            .route("/me", get(profile))
            .layer(sessions)
            .layer(CorsLayer::new().allow_origin(fronts).allow_credentials(true))
    }
  safe: |
    pub fn app(sessions: SessionManagerLayer<MemoryStore>) -> Router {
        let fronts = AllowOrigin::exact(HeaderValue::from_static("https://app.example.com"));
        Router::new()
            .route("/me", get(profile))
            .layer(sessions)
            .layer(CorsLayer::new().allow_origin(fronts).allow_credentials(true))
    }
- name: rs-member-remove
  cwe: 807
  framework: axum
  path: src/admin/members.rs
  unsafe: |
    async fn remove(jar: CookieJar, State(pg): State<PgPool>, Path(id): Path<i64>) -> Result<StatusCode, AppError> {
        let boss = jar.get("role").is_some_and(|c| c.value() == "admin");
        if !boss {
            return Ok(StatusCode::FORBIDDEN);
        }
        sqlx::query!("DELETE FROM members WHERE id = $1", id).execute(&pg).await?;
        Ok(StatusCode::NO_CONTENT)
    }
  safe: |
    async fn remove(me: AuthSession, State(pg): State<PgPool>, Path(id): Path<i64>) -> Result<StatusCode, AppError> {
        let boss = me.user.is_some_and(|u| u.role == Role::Admin);
        if !boss {
            return Ok(StatusCode::FORBIDDEN);
        }
        sqlx::query!("DELETE FROM members WHERE id = $1", id).execute(&pg).await?;
        Ok(StatusCode::NO_CONTENT)
    }
