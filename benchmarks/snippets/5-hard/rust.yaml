# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: rs-plants-builder
  cwe: 89
  framework: axum
  path: src/routes/plants.rs
  unsafe: |
    async fn plants(State(pg): State<PgPool>, Query(Sieve { family, .. }): Query<Sieve>) -> Result<Json<Vec<Plant>>, AppError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, name FROM plants WHERE listed");
        if let Some(f) = family {
            qb.push(" AND family = '").push(f).push("'");
        }
        Ok(Json(qb.build_query_as().fetch_all(&pg).await?))
    }
  safe: |
    async fn plants(State(pg): State<PgPool>, Query(Sieve { family, .. }): Query<Sieve>) -> Result<Json<Vec<Plant>>, AppError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, name FROM plants WHERE listed");
        if let Some(f) = family {
            qb.push(" AND family = ").push_bind(f);
        }
        Ok(Json(qb.build_query_as().fetch_all(&pg).await?))
    }
- name: rs-wines-diesel
  cwe: 89
  framework: actix-web
  path: src/handlers/wines.rs
  unsafe: |
    #[get("/wines")]
    async fn wines(pool: web::Data<Pool>, opts: web::Query<HashMap<String, String>>) -> Result<HttpResponse, ApiError> {
        let by = opts.get("by").map(String::as_str).unwrap_or("name");
        let text = format!("SELECT name, vintage FROM wines ORDER BY {by}");
        let rows: Vec<Wine> = diesel::sql_query(text).load(&mut pool.get()?)?;
        Ok(HttpResponse::Ok().json(rows))
    }
  safe: |
    #[get("/wines")]
    async fn wines(pool: web::Data<Pool>, opts: web::Query<HashMap<String, String>>) -> Result<HttpResponse, ApiError> {
        let by = match opts.get("by").map(String::as_str) {
            Some("vintage") => "vintage",
            _ => "name",
        };
        let text = format!("SELECT name, vintage FROM wines ORDER BY {by}");
        let rows: Vec<Wine> = diesel::sql_query(text).load(&mut pool.get()?)?;
        Ok(HttpResponse::Ok().json(rows))
    }
- name: rs-mark-read
  cwe: 89
  framework: rocket
  path: src/inbox.rs
  unsafe: |
    #[post("/inbox/read?<ids>")]
    async fn mark_read(db: Db, me: Member, ids: Vec<String>) -> Status {
        let list = ids.iter().map(|i| i.to_string()).collect::<Vec<_>>().join(",");
        let stmt = format!("UPDATE inbox SET seen = 1 WHERE owner = ?1 AND id IN ({})", list);
        match db.run(move |c| c.execute(&stmt, [me.id])).await {
            Ok(_) => Status::NoContent,
            Err(_) => Status::InternalServerError,
        }
    }
  safe: |
    #[post("/inbox/read?<ids>")]
    async fn mark_read(db: Db, me: Member, ids: Vec<i64>) -> Status {
        let list = ids.iter().map(|i| i.to_string()).collect::<Vec<_>>().join(",");
        let stmt = format!("UPDATE inbox SET seen = 1 WHERE owner = ?1 AND id IN ({})", list);
        match db.run(move |c| c.execute(&stmt, [me.id])).await {
            Ok(_) => Status::NoContent,
            Err(_) => Status::InternalServerError,
        }
    }
- name: rs-meter-tonic
  cwe: 89
  framework: tonic
  path: src/service/meters.rs
  unsafe: |
    async fn count(&self, call: Request<CountRequest>) -> Result<Response<CountReply>, Status> {
        let CountRequest { hours } = call.into_inner();
        let mut text = String::from("SELECT count(*) FROM samples");
        write!(text, " WHERE at > now() - interval '{} hours'", hours.trim()).unwrap();
        let row = self.pg.query_one(text.as_str(), &[]).await.map_err(|_| Status::internal("failed"))?;
        Ok(Response::new(CountReply { total: row.get(0) }))
    }
  safe: |
    async fn count(&self, call: Request<CountRequest>) -> Result<Response<CountReply>, Status> {
        let CountRequest { hours } = call.into_inner();
        let hours: u16 = hours.trim().parse().unwrap_or(24);
        let mut text = String::from("SELECT count(*) FROM samples");
        write!(text, " WHERE at > now() - interval '{} hours'", hours).unwrap();
        let row = self.pg.query_one(text.as_str(), &[]).await.map_err(|_| Status::internal("failed"))?;
        Ok(Response::new(CountReply { total: row.get(0) }))
    }
- name: rs-venue-seaorm
  cwe: 89
  framework: poem
  path: src/api/venues.rs
  unsafe: |
    #[handler]
    async fn venues(Path(town): Path<String>, db: Data<&DatabaseConnection>) -> Result<Json<Vec<venue::Model>>, AppError> {
        let town = town.replace(';', "");
        let near = Expr::cust(format!("lower(town) = lower('{town}')"));
        Ok(Json(venue::Entity::find().filter(near).all(db.0).await?))
    }
  safe: |
    #[handler]
    async fn venues(Path(town): Path<String>, db: Data<&DatabaseConnection>) -> Result<Json<Vec<venue::Model>>, AppError> {
        let town = town.trim().to_owned();
        let near = Expr::cust_with_values("lower(town) = lower($1)", [town]);
        Ok(Json(venue::Entity::find().filter(near).all(db.0).await?))
    }
- name: rs-speech-shell
  cwe: 78
  framework: axum
  path: src/speech.rs
  unsafe: |
    use axum::{http::StatusCode, Form};
    use tokio::process::Command as Proc;

    use crate::forms::Utterance;

    pub async fn speak(Form(said): Form<Utterance>) -> Result<Vec<u8>, StatusCode> {
        let words = format!("'{}'", said.text);
        let line = format!("printf %s {words} | espeak --stdout | lame - -");
        let done = Proc::new("sh").args(["-c", &line]).output().await;
        done.map(|o| o.stdout).map_err(|_| StatusCode::BAD_GATEWAY)
    }
  safe: |
    use axum::{http::StatusCode, Form};
    use tokio::process::Command as Proc;

    use crate::forms::Utterance;

    pub async fn speak(Form(said): Form<Utterance>) -> Result<Vec<u8>, StatusCode> {
        let words = shell_words::quote(&said.text);
        let line = format!("printf %s {words} | espeak --stdout | lame - -");
        let done = Proc::new("sh").args(["-c", &line]).output().await;
        done.map(|o| o.stdout).map_err(|_| StatusCode::BAD_GATEWAY)
    }
- name: rs-iface-duct
  cwe: 78
  framework: tide
  path: src/net/iface.rs
  unsafe: |
    async fn counters(req: tide::Request<()>) -> tide::Result<String> {
        let nic = req.param("nic")?;
        if !nic.chars().any(|c| c.is_ascii_alphanumeric()) {
            return Err(tide::Error::from_str(400, "bad interface"));
        }
        let script = ["ip -s link show dev ", nic, " | tail -4"].concat();
        Ok(duct::cmd!("bash", "-c", script).read()?)
    }
  safe: |
    async fn counters(req: tide::Request<()>) -> tide::Result<String> {
        let nic = req.param("nic")?;
        if !nic.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err(tide::Error::from_str(400, "bad interface"));
        }
        let script = ["ip -s link show dev ", nic, " | tail -4"].concat();
        Ok(duct::cmd!("bash", "-c", script).read()?)
    }
- name: rs-formatter-program
  cwe: 78
  framework: actix-web
  path: src/handlers/format.rs
  unsafe: |
    async fn tool_version(body: web::Json<serde_json::Value>) -> actix_web::Result<String> {
        let tool = body["formatter"].as_str().unwrap_or("rustfmt");
        let mut child = std::process::Command::new(tool);
        child.arg("--version");
        let out = child.output()?;
        Ok(String::from_utf8_lossy(&out.stdout).into_owned())
    }
  safe: |
    async fn tool_version(body: web::Json<serde_json::Value>) -> actix_web::Result<String> {
        let asked = body["formatter"].as_str().unwrap_or("rustfmt");
        let tool = ["rustfmt", "black"].into_iter().find(|t| *t == asked).unwrap_or("rustfmt");
        let mut child = std::process::Command::new(tool);
        child.arg("--version");
        let out = child.output()?;
        Ok(String::from_utf8_lossy(&out.stdout).into_owned())
    }
- name: rs-docs-wildcard
  cwe: 22
  framework: axum
  path: src/routes/docs.rs
  unsafe: |
    async fn page(State(app): State<Arc<App>>, Path(rest): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let spot = app.docs_root.join(rest.trim_start_matches('/'));
        if !spot.starts_with(&app.docs_root) {
            return Err(StatusCode::NOT_FOUND);
        }
        tokio::fs::read(spot).await.map_err(|_| StatusCode::NOT_FOUND)
    }
  safe: |
    async fn page(State(app): State<Arc<App>>, Path(rest): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let spot = app.docs_root.join(rest.trim_start_matches('/'));
        let spot = spot.canonicalize().map_err(|_| StatusCode::NOT_FOUND)?;
        if !spot.starts_with(&app.docs_root) {
            return Err(StatusCode::NOT_FOUND);
        }
        tokio::fs::read(spot).await.map_err(|_| StatusCode::NOT_FOUND)
    }
- name: rs-multipart-name
  cwe: 22
  framework: axum
  path: src/routes/attachments.rs
  unsafe: |
    async fn attach(me: Member, mut parts: Multipart) -> Result<StatusCode, AppError> {
        while let Some(piece) = parts.next_field().await? {
            let Some(given) = piece.file_name().map(str::to_owned) else { continue };
            let mut dest = me.private_dir();
            dest.push(given);
            fs::write(&dest, piece.bytes().await?).await?;
        }
        Ok(StatusCode::CREATED)
    }
  safe: |
    async fn attach(me: Member, mut parts: Multipart) -> Result<StatusCode, AppError> {
        while let Some(piece) = parts.next_field().await? {
            let Some(given) = piece.file_name().map(sanitize_filename::sanitize) else { continue };
            let mut dest = me.private_dir();
            dest.push(given);
            fs::write(&dest, piece.bytes().await?).await?;
        }
        Ok(StatusCode::CREATED)
    }
- name: rs-fonts-named-file
  cwe: 22
  framework: actix-web
  path: src/handlers/fonts.rs
  unsafe: |
    #[get("/fonts/{tail:.*}")]
    async fn font(hr: HttpRequest) -> actix_web::Result<NamedFile> {
        let tail = PathBuf::from(hr.match_info().query("tail"));
        if tail.is_absolute() {
            return Err(ErrorNotFound("no such font"));
        }
        Ok(NamedFile::open_async(Path::new("assets/fonts").join(tail)).await?)
    }
  safe: |
    #[get("/fonts/{tail:.*}")]
    async fn font(hr: HttpRequest) -> actix_web::Result<NamedFile> {
        let tail = PathBuf::from(hr.match_info().query("tail"));
        if !tail.components().all(|c| matches!(c, Component::Normal(_))) {
            return Err(ErrorNotFound("no such font"));
        }
        Ok(NamedFile::open_async(Path::new("assets/fonts").join(tail)).await?)
    }
- name: rs-mod-zip
  cwe: 22
  framework: zip
  path: src/mods/install.rs
  unsafe: |
    pub fn install(upload: Bytes, into: &Path) -> anyhow::Result<()> {
        let mut pack = ZipArchive::new(Cursor::new(upload))?;
        for n in 0..pack.len().min(200) {
            let item = pack.by_index(n)?;
            let rel = item.name().to_owned();
            io::copy(&mut item.take(1 << 20), &mut File::create(into.join(rel))?)?;
        }
        Ok(())
    }
  safe: |
    pub fn install(upload: Bytes, into: &Path) -> anyhow::Result<()> {
        let mut pack = ZipArchive::new(Cursor::new(upload))?;
        for n in 0..pack.len().min(200) {
            let item = pack.by_index(n)?;
            let Some(rel) = item.enclosed_name() else { continue };
            io::copy(&mut item.take(1 << 20), &mut File::create(into.join(rel))?)?;
        }
        Ok(())
    }
- name: rs-export-remove
  cwe: 22
  framework: rocket
  path: src/exports.rs
  unsafe: |
    #[delete("/exports?<batch>")]
    fn discard(me: Member, batch: &str) -> Status {
        let folder = format!("/var/exports/{}/{}", me.id, batch);
        std::fs::remove_dir_all(folder)
            .map_or(Status::NotFound, |_| Status::NoContent)
    }
  safe: |
    #[delete("/exports?<batch>")]
    fn discard(me: Member, batch: Uuid) -> Status {
        let folder = format!("/var/exports/{}/{}", me.id, batch);
        std::fs::remove_dir_all(folder)
            .map_or(Status::NotFound, |_| Status::NoContent)
    }
- name: rs-podcast-feed
  cwe: 918
  framework: axum
  path: src/routes/feeds.rs
  unsafe: |
    async fn peek(Json(Peek { feed }): Json<Peek>) -> Result<String, AppError> {
        let link = Url::parse(&feed)?;
        if link.host_str() == Some("localhost") {
            return Err(AppError::Refused);
        }
        let agent = Client::builder().redirect(Policy::none()).build()?;
        Ok(agent.get(link).send().await?.text().await?)
    }
  safe: |
    async fn peek(Json(Peek { feed }): Json<Peek>) -> Result<String, AppError> {
        let link = Url::parse(&feed)?;
        if link.scheme() != "https" || !matches!(link.host_str(), Some("feeds.example.com" | "pods.example.org")) {
            return Err(AppError::Refused);
        }
        let agent = Client::builder().redirect(Policy::none()).build()?;
        Ok(agent.get(link).send().await?.text().await?)
    }
- name: rs-tenant-awc
  cwe: 918
  framework: actix-web
  path: src/handlers/branding.rs
  unsafe: |
    async fn branding(hr: HttpRequest, agent: web::Data<awc::Client>) -> Result<HttpResponse, ApiError> {
        let site = hr.headers().get("x-tenant-host").and_then(|v| v.to_str().ok()).ok_or(ApiError::Bad)?;
        let source = format!("https://{site}/branding.json");
        let bytes = agent.get(source).send().await?.body().await?;
        Ok(HttpResponse::Ok().content_type("application/json").body(bytes))
    }
  safe: |
    async fn branding(hr: HttpRequest, agent: web::Data<awc::Client>) -> Result<HttpResponse, ApiError> {
        let site = hr.headers().get("x-tenant-host").and_then(|v| v.to_str().ok()).ok_or(ApiError::Bad)?;
        let source = format!("https://brands.example.com/branding.json?site={}", urlencoding::encode(site));
        let bytes = agent.get(source).send().await?.body().await?;
        Ok(HttpResponse::Ok().content_type("application/json").body(bytes))
    }
- name: rs-radar-ureq
  cwe: 918
  framework: salvo
  path: src/radar.rs
  unsafe: |
    #[handler]
    async fn radar(req: &mut Request) -> anyhow::Result<String> {
        let frame = req.query::<String>("frame").unwrap_or_default();
        let link = Url::parse("https://radar.example.com/frames/")?.join(&frame)?;
        Ok(ureq::get(link.as_str()).call()?.into_string()?)
    }
  safe: |
    #[handler]
    async fn radar(req: &mut Request) -> anyhow::Result<String> {
        let frame = req.query::<u32>("frame").unwrap_or_default().to_string();
        let link = Url::parse("https://radar.example.com/frames/")?.join(&frame)?;
        Ok(ureq::get(link.as_str()).call()?.into_string()?)
    }
- name: rs-warp-compare
  cwe: 79
  framework: warp
  path: src/filters/compare.rs
  unsafe: |
    pub fn compare() -> impl Filter<Extract = (impl Reply,), Error = Rejection> + Clone {
        warp::path("compare").and(warp::query()).map(|pairs: Vec<(String, String)>| {
            let mut page = String::from("<ul>");
            for (_, model) in &pairs {
                page.push_str("<li>");
                page.push_str(model);
            }
            warp::reply::html(page + "</ul>")
        })
    }
  safe: |
    pub fn compare() -> impl Filter<Extract = (impl Reply,), Error = Rejection> + Clone {
        warp::path("compare").and(warp::query()).map(|pairs: Vec<(String, String)>| {
            let mut page = String::from("<ul>");
            for (_, model) in &pairs {
                page.push_str("<li>");
                page.push_str(&html_escape::encode_text(model));
            }
            warp::reply::html(page + "</ul>")
        })
    }
- name: rs-maud-markdown
  cwe: 79
  framework: axum
  path: src/views/preview.rs
  unsafe: |
    async fn preview(Form(draft): Form<Draft>) -> Markup {
        let mut cooked = String::new();
        pulldown_cmark::html::push_html(&mut cooked, Parser::new(&draft.body));
        html! {
            article { (PreEscaped(cooked)) }
        }
    }
  safe: |
    async fn preview(Form(draft): Form<Draft>) -> Markup {
        let mut cooked = String::new();
        pulldown_cmark::html::push_html(&mut cooked, Parser::new(&draft.body));
        cooked = ammonia::clean(&cooked);
        html! {
            article { (PreEscaped(cooked)) }
        }
    }
- name: rs-embed-colour
  cwe: 79
  framework: rocket
  path: src/embed.rs
  unsafe: |
    const FRAME: &str = r#"<body style="background:#@TINT@"><h1>Now playing</h1></body>"#;

    #[get("/embed?<tint>")]
    fn embed(tint: Option<&str>) -> RawHtml<String> {
        let shade = tint.filter(|t| !t.is_empty()).unwrap_or("ffffff");
        RawHtml(FRAME.replace("@TINT@", shade))
    }
  safe: |
    const FRAME: &str = r#"<body style="background:#@TINT@"><h1>Now playing</h1></body>"#;

    #[get("/embed?<tint>")]
    fn embed(tint: Option<&str>) -> RawHtml<String> {
        let shade = tint.filter(|t| t.len() == 6 && t.bytes().all(|b| b.is_ascii_hexdigit())).unwrap_or("ffffff");
        RawHtml(FRAME.replace("@TINT@", shade))
    }
- name: rs-tera-card
  cwe: 1336
  framework: actix-web
  path: src/handlers/cards.rs
  unsafe: |
    async fn card(web::Form(wish): web::Form<Wish>) -> Result<HttpResponse, ApiError> {
        let mut vars = tera::Context::new();
        vars.insert("to", &wish.to);
        let layout = "<h1>Dear {{ to }}</h1>".to_owned() + &wish.message;
        let page = Tera::one_off(&layout, &vars, true)?;
        Ok(HttpResponse::Ok().content_type("text/html").body(page))
    }
  safe: |
    async fn card(web::Form(wish): web::Form<Wish>) -> Result<HttpResponse, ApiError> {
        let mut vars = tera::Context::new();
        vars.insert("to", &wish.to);
        vars.insert("message", &wish.message);
        let layout = "<h1>Dear {{ to }}</h1>".to_owned() + "{{ message }}";
        let page = Tera::one_off(&layout, &vars, true)?;
        Ok(HttpResponse::Ok().content_type("text/html").body(page))
    }
- name: rs-after-logout
  cwe: 601
  framework: actix-web
  path: src/handlers/logout.rs
  unsafe: |
    async fn logout(who: Identity, q: web::Query<After>) -> HttpResponse {
        who.logout();
        let onward = match q.into_inner().next {
            Some(n) if n.starts_with('/') => n,
            _ => "/".to_owned(),
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, onward)).finish()
    }
  safe: |
    async fn logout(who: Identity, q: web::Query<After>) -> HttpResponse {
        who.logout();
        let onward = match q.into_inner().next {
            Some(n) if ["/login", "/pricing", "/help"].contains(&n.as_str()) => n,
            _ => "/".to_owned(),
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, onward)).finish()
    }
- name: rs-store-hop
  cwe: 601
  framework: axum
  path: src/routes/region.rs
  unsafe: |
    #[derive(Deserialize)]
    struct Hop { store: String }

    async fn hop(Query(h): Query<Hop>) -> Redirect {
        let site = h.store;
        Redirect::temporary(&format!("https://{site}/welcome"))
    }
  safe: |
    #[derive(Deserialize)]
    enum Store { Uk, De }

    #[derive(Deserialize)]
    struct Hop { store: Store }

    async fn hop(Query(h): Query<Hop>) -> Redirect {
        let site = match h.store { Store::Uk => "uk.example.com", Store::De => "de.example.com" };
        Redirect::temporary(&format!("https://{site}/welcome"))
    }
- name: rs-lua-score
  cwe: 94
  framework: axum
  path: src/scoring.rs
  unsafe: |
    async fn score(Json(ask): Json<ScoreAsk>) -> Result<Json<f64>, AppError> {
        let vm = mlua::Lua::new();
        vm.load(include_str!("score.lua")).exec()?;
        let chunk = format!("return score('{}')", ask.word);
        Ok(Json(vm.load(&chunk).eval()?))
    }
  safe: |
    async fn score(Json(ask): Json<ScoreAsk>) -> Result<Json<f64>, AppError> {
        let vm = mlua::Lua::new();
        vm.load(include_str!("score.lua")).exec()?;
        vm.globals().set("word", ask.word)?;
        Ok(Json(vm.load("return score(word)").eval()?))
    }
- name: rs-share-mongo
  cwe: 943
  framework: axum
  path: src/routes/shares.rs
  unsafe: |
    async fn open(State(col): State<Collection<Share>>, Json(v): Json<Value>) -> Result<Json<Share>, AppError> {
        let key = bson::to_bson(&v["key"])?;
        let sieve = doc! { "key": key, "revoked": false };
        let hit = col.find_one(sieve).await?;
        hit.map(Json).ok_or(AppError::NotFound)
    }
  safe: |
    async fn open(State(col): State<Collection<Share>>, Json(v): Json<Value>) -> Result<Json<Share>, AppError> {
        let key = v["key"].as_str().ok_or(AppError::NotFound)?;
        let sieve = doc! { "key": key, "revoked": false };
        let hit = col.find_one(sieve).await?;
        hit.map(Json).ok_or(AppError::NotFound)
    }
- name: rs-claims-rules
  cwe: 347
  framework: jsonwebtoken
  path: src/auth/claims.rs
  unsafe: |
    pub fn caller(bearer: &str, key: &DecodingKey) -> Result<Claims, AuthError> {
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["orders"]);
        rules.insecure_disable_signature_validation();
        Ok(jsonwebtoken::decode::<Claims>(bearer, key, &rules)?.claims)
    }
  safe: |
    pub fn caller(bearer: &str, key: &DecodingKey) -> Result<Claims, AuthError> {
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["orders"]);
        rules.leeway = 15;
        Ok(jsonwebtoken::decode::<Claims>(bearer, key, &rules)?.claims)
    }
- name: rs-pg-openssl
  cwe: 295
  framework: openssl
  path: src/db/tls.rs
  unsafe: |
    use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode as Mode};
    use postgres_openssl::MakeTlsConnector;

    pub fn connector() -> anyhow::Result<MakeTlsConnector> {
        let mut b = SslConnector::builder(SslMethod::tls())?;
        b.set_verify(Mode::NONE);
        Ok(MakeTlsConnector::new(b.build()))
    }
  safe: |
    use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode as Mode};
    use postgres_openssl::MakeTlsConnector;

    pub fn connector() -> anyhow::Result<MakeTlsConnector> {
        let mut b = SslConnector::builder(SslMethod::tls())?;
        b.set_ca_file("/etc/app/db-ca.pem")?;
        b.set_verify(Mode::PEER);
        Ok(MakeTlsConnector::new(b.build()))
    }
- name: rs-smtp-login
  cwe: 798
  framework: lettre
  path: src/mail/transport.rs
  unsafe: |
    pub fn relay() -> anyhow::Result<SmtpTransport> {
        let login = Credentials::new(
            "notices@example.com".into(),
            "Wren-copper-6017-dune".into(),
        );
        Ok(SmtpTransport::relay("smtp.example.com")?.credentials(login).build())
    }
  safe: |
    pub fn relay() -> anyhow::Result<SmtpTransport> {
        let login = Credentials::new(
            "notices@example.com".into(),
            std::env::var("SMTP_PASSWORD")?,
        );
        Ok(SmtpTransport::relay("smtp.example.com")?.credentials(login).build())
    }
- name: rs-signup-digest
  cwe: 916
  framework: sqlx
  path: src/accounts/signup.rs
  unsafe: |
    pub async fn register(pg: &PgPool, form: Signup) -> anyhow::Result<()> {
        let mut h = Sha1::new();
        h.update(form.password.as_bytes());
        let stored = hex::encode(h.finalize());
        sqlx::query!("INSERT INTO accounts (email, pw) VALUES ($1, $2)", form.email, stored).execute(pg).await?;
        Ok(())
    }
  safe: |
    pub async fn register(pg: &PgPool, form: Signup) -> anyhow::Result<()> {
        let salt = SaltString::generate(&mut OsRng);
        let stored = Argon2::default().hash_password(form.password.as_bytes(), &salt)?.to_string();
        sqlx::query!("INSERT INTO accounts (email, pw) VALUES ($1, $2)", form.email, stored).execute(pg).await?;
        Ok(())
    }
- name: rs-api-key-seed
  cwe: 338
  framework: rand
  path: src/accounts/keys.rs
  unsafe: |
    pub fn mint_api_key() -> String {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
        let dice = StdRng::seed_from_u64(now);
        dice.sample_iter(&Alphanumeric)
            .take(40).map(char::from).collect()
    }
  safe: |
    pub fn mint_api_key() -> String {
        let dice = StdRng::from_entropy();
        dice.sample_iter(&Alphanumeric)
            .take(40)
            .map(char::from)
            .collect()
    }
- name: rs-frame-length
  cwe: 770
  framework: tokio
  path: src/wire/frame.rs
  unsafe: |
    pub async fn next_frame(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
        let claimed = peer.read_u64().await? as usize;
        let mut body = vec![0u8; claimed];
        peer.read_exact(&mut body).await?;
        Ok(body)
    }
  safe: |
    pub async fn next_frame(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
        let claimed = peer.read_u64().await? as usize;
        if claimed > 64 * 1024 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut body = vec![0u8; claimed];
        peer.read_exact(&mut body).await?;
        Ok(body)
    }
- name: rs-sample-index
  cwe: 125
  framework: axum
  path: src/routes/samples.rs
  unsafe: |
    async fn sample(State(wave): State<Arc<Vec<f32>>>, Path(at): Path<usize>) -> Result<Json<f32>, StatusCode> {
        if wave.is_empty() {
            return Err(StatusCode::NOT_FOUND);
        }
        let level = unsafe { *wave.get_unchecked(at) };
        Ok(Json(level))
    }
  safe: |
    async fn sample(State(wave): State<Arc<Vec<f32>>>, Path(at): Path<usize>) -> Result<Json<f32>, StatusCode> {
        if at >= wave.len() {
            return Err(StatusCode::NOT_FOUND);
        }
        let level = unsafe { *wave.get_unchecked(at) };
        Ok(Json(level))
    }
- name: rs-cors-mirror
  cwe: 942
  framework: tower-http
  path: src/layers.rs
  unsafe: |
    pub fn with_cors(api: Router) -> Router {
        let who = AllowOrigin::mirror_request();
        let layer = CorsLayer::new()
            .allow_origin(who)
            .allow_credentials(true);
        api.layer(layer)
    }
  safe: |
    pub fn with_cors(api: Router) -> Router {
        let who = AllowOrigin::predicate(|o, _| o.as_bytes() == b"https://app.example.com");
        let layer = CorsLayer::new()
            .allow_origin(who)
            .allow_credentials(true);
        api.layer(layer)
    }
