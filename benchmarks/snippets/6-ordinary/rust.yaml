# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: rs-gigs-in-town
  cwe: 89
  framework: axum
  path: src/routes/gigs.rs
  unsafe: |
    pub async fn gigs(State(pool): State<PgPool>, Query(q): Query<GigQuery>) -> Result<Json<Vec<Gig>>, AppError> {
        let sql = format!("SELECT id, title FROM gigs WHERE town = '{}'", q.town);
        let rows = sqlx::query_as::<_, Gig>(&sql).fetch_all(&pool).await?;
        Ok(Json(rows))
    }
  safe: |
    pub async fn gigs(State(pool): State<PgPool>, Query(q): Query<GigQuery>) -> Result<Json<Vec<Gig>>, AppError> {
        let sql = "SELECT id, title FROM gigs WHERE town = $1";
        let rows = sqlx::query_as::<_, Gig>(sql).bind(&q.town).fetch_all(&pool).await?;
        Ok(Json(rows))
    }

- name: rs-home-sort
  cwe: 89
  framework: actix-web
  path: src/handlers/homes.rs
  unsafe: |
    #[get("/homes")]
    async fn homes(db: web::Data<Client>, params: web::Query<HomeParams>) -> Result<HttpResponse, ApiError> {
        let column = params.sort.as_str();
        let sql = format!("SELECT id, rent FROM homes ORDER BY {column} LIMIT 50");
        let rows = db.query(sql.as_str(), &[]).await?;
        Ok(HttpResponse::Ok().json(rows.iter().map(Home::from).collect::<Vec<_>>()))
    }
  safe: |
    #[get("/homes")]
    async fn homes(db: web::Data<Client>, params: web::Query<HomeParams>) -> Result<HttpResponse, ApiError> {
        let column = match params.sort.as_str() {
            "beds" => "bedrooms",
            "newest" => "listed_at DESC",
            _ => "rent",
        };
        let sql = format!("SELECT id, rent FROM homes ORDER BY {column} LIMIT 50");
        let rows = db.query(sql.as_str(), &[]).await?;
        Ok(HttpResponse::Ok().json(rows.iter().map(Home::from).collect::<Vec<_>>()))
    }

- name: rs-build-note
  cwe: 89
  framework: rusqlite
  path: src/store/notes.rs
  unsafe: |
    let note = form.note.trim();
    let stmt = "INSERT INTO build_notes (body) VALUES ('".to_owned() + note + "')";
    conn.execute(&stmt, [])?;
  safe: |
    let note = form.note.trim();
    let stmt = "INSERT INTO build_notes (body) VALUES (?1)";
    conn.execute(stmt, params![note])?;

- name: rs-job-filter
  cwe: 89
  framework: sqlx
  path: src/store/jobs.rs
  unsafe: |
    pub async fn search(pool: &PgPool, filter: &JobFilter) -> sqlx::Result<Vec<Job>> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, name FROM jobs WHERE NOT archived");
        if let Some(branch) = &filter.branch {
            qb.push(" AND branch = '").push(branch).push("'");
        }
        qb.build_query_as().fetch_all(pool).await
    }
  safe: |
    pub async fn search(pool: &PgPool, filter: &JobFilter) -> sqlx::Result<Vec<Job>> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, name FROM jobs WHERE NOT archived");
        if let Some(branch) = &filter.branch {
            qb.push(" AND branch = ").push_bind(branch);
        }
        qb.build_query_as().fetch_all(pool).await
    }

- name: rs-agents-by-office
  cwe: 89
  framework: diesel
  path: src/routes/agents.rs
  unsafe: |
    #[get("/agents?<office>")]
    async fn agents(db: Db, office: String) -> Option<Json<Vec<Agent>>> {
        db.run(move |conn| {
            diesel::sql_query(format!("SELECT id, name FROM agents WHERE office = '{office}'")).load(conn)
        })
        .await
        .ok()
        .map(Json)
    }
  safe: |
    #[get("/agents?<office>")]
    async fn agents(db: Db, office: String) -> Option<Json<Vec<Agent>>> {
        db.run(move |conn| {
            diesel::sql_query("SELECT id, name FROM agents WHERE office = $1").bind::<Text, _>(office).load(conn)
        })
        .await
        .ok()
        .map(Json)
    }

- name: rs-search-heading
  cwe: 79
  framework: axum
  path: src/pages/search.rs
  unsafe: |
    use axum::{extract::Query, response::Html};
    use serde::Deserialize;

    #[derive(Deserialize)]
    pub struct Search {
        q: String,
    }

    pub async fn heading(Query(search): Query<Search>) -> Html<String> {
        Html(format!("<h1>Tickets for {}</h1>", search.q))
    }
  safe: |
    use axum::{extract::Query, response::Html};
    use serde::Deserialize;

    #[derive(Deserialize)]
    pub struct Search {
        q: String,
    }

    pub async fn heading(Query(search): Query<Search>) -> Html<String> {
        Html(format!("<h1>Tickets for {}</h1>", html_escape::encode_text(&search.q)))
    }

- name: rs-message-preview
  cwe: 79
  framework: actix-web
  path: src/handlers/messages.rs
  unsafe: |
    async fn preview(form: web::Form<Message>) -> HttpResponse {
        let mut page = String::from("<section class=\"message\">");
        page.push_str(&form.body);
        page.push_str("</section>");
        HttpResponse::Ok().content_type("text/html; charset=utf-8").body(page)
    }
  safe: |
    async fn preview(form: web::Form<Message>) -> HttpResponse {
        let mut page = String::from("<section class=\"message\">");
        page.push_str(&ammonia::clean(&form.body));
        page.push_str("</section>");
        HttpResponse::Ok().content_type("text/html; charset=utf-8").body(page)
    }

- name: rs-branch-title
  cwe: 79
  framework: rocket
  path: src/pages/branch.rs
  unsafe: |
    #[get("/branch?<name>")]
    fn branch(name: &str) -> Markup {
        html! { h2 { "Builds on " (PreEscaped(name)) } }
    }
  safe: |
    #[get("/branch?<name>")]
    fn branch(name: &str) -> Markup {
        html! { h2 { "Builds on " (name) } }
    }

- name: rs-queue-page
  cwe: 79
  framework: warp
  path: src/filters/queue.rs
  unsafe: |
    let queue = warp::path("queue")
        .and(warp::query::<HashMap<String, String>>())
        .map(|q: HashMap<String, String>| {
            let position = q.get("position").cloned().unwrap_or_default();
            warp::reply::html(format!("<p>You are number {position} in the queue</p>"))
        });
  safe: |
    let queue = warp::path("queue")
        .and(warp::query::<HashMap<String, String>>())
        .map(|q: HashMap<String, String>| {
            let position = q.get("position").and_then(|p| p.parse::<u32>().ok()).unwrap_or_default();
            warp::reply::html(format!("<p>You are number {position} in the queue</p>"))
        });

- name: rs-crate-build
  cwe: 78
  framework: axum
  path: src/routes/trigger.rs
  unsafe: |
    pub async fn trigger(_user: Engineer, Json(job): Json<BuildJob>) -> Result<StatusCode, AppError> {
        let line = format!("cargo build --release --package={}", job.package);
        Command::new("sh").arg("-c").arg(&line).status().await?;
        Ok(StatusCode::ACCEPTED)
    }
  safe: |
    pub async fn trigger(_user: Engineer, Json(job): Json<BuildJob>) -> Result<StatusCode, AppError> {
        let package = format!("--package={}", job.package);
        Command::new("cargo").args(["build", "--release"]).arg(&package).status().await?;
        Ok(StatusCode::ACCEPTED)
    }

- name: rs-ticket-qr
  cwe: 78
  framework: actix-web
  path: src/handlers/qr.rs
  unsafe: |
    #[get("/qr/{code}")]
    async fn qr(path: web::Path<String>) -> actix_web::Result<HttpResponse> {
        let code = path.into_inner();
        let script = format!("qrencode -o - {code} | pngquant -");
        let out = Command::new("bash").args(["-c", &script]).output()?;
        Ok(HttpResponse::Ok().content_type("image/png").body(out.stdout))
    }
  safe: |
    #[get("/qr/{code}")]
    async fn qr(path: web::Path<String>) -> actix_web::Result<HttpResponse> {
        let code = path.into_inner();
        if code.len() != 12 || !code.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Ok(HttpResponse::BadRequest().finish());
        }
        let script = format!("qrencode -o - {code} | pngquant -");
        let out = Command::new("bash").args(["-c", &script]).output()?;
        Ok(HttpResponse::Ok().content_type("image/png").body(out.stdout))
    }

- name: rs-artifact-read
  cwe: 22
  framework: axum
  path: src/routes/artifacts.rs
  unsafe: |
    pub async fn artifact(_user: Engineer, Path(rel): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let full = PathBuf::from("/srv/artifacts").join(&rel);
        tokio::fs::read(full).await.map_err(|_| StatusCode::NOT_FOUND)
    }
  safe: |
    pub async fn artifact(_user: Engineer, Path(rel): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let full = PathBuf::from("/srv/artifacts").join(&rel);
        let full = tokio::fs::canonicalize(full).await.map_err(|_| StatusCode::NOT_FOUND)?;
        if !full.starts_with("/srv/artifacts") {
            return Err(StatusCode::NOT_FOUND);
        }
        tokio::fs::read(full).await.map_err(|_| StatusCode::NOT_FOUND)
    }

- name: rs-energy-certificate
  cwe: 22
  framework: actix-web
  path: src/handlers/certificates.rs
  unsafe: |
    async fn certificate(query: web::Query<CertQuery>) -> actix_web::Result<NamedFile> {
        let location = format!("./data/certificates/{}", query.file);
        Ok(NamedFile::open(location)?)
    }
  safe: |
    async fn certificate(query: web::Query<CertQuery>) -> actix_web::Result<NamedFile> {
        let file = sanitize_filename::sanitize(&query.file);
        let location = format!("./data/certificates/{}", file);
        Ok(NamedFile::open(location)?)
    }

- name: rs-applicant-document
  cwe: 22
  framework: axum
  path: src/routes/documents.rs
  unsafe: |
    while let Some(field) = multipart.next_field().await? {
        let name = field.file_name().unwrap_or("document").to_string();
        let bytes = field.bytes().await?;
        tokio::fs::write(state.private_dir.join(&name), &bytes).await?;
        saved.push(name);
    }
  safe: |
    while let Some(field) = multipart.next_field().await? {
        let name = Uuid::new_v4().to_string();
        let bytes = field.bytes().await?;
        tokio::fs::write(state.private_dir.join(&name), &bytes).await?;
        saved.push(name);
    }

- name: rs-photo-import
  cwe: 918
  framework: axum
  path: src/routes/imports.rs
  unsafe: |
    pub async fn import_photo(_agent: Agent, Json(body): Json<PhotoImport>) -> Result<Bytes, AppError> {
        let reply = reqwest::get(&body.url).await?;
        Ok(reply.bytes().await?)
    }
  safe: |
    pub async fn import_photo(_agent: Agent, Json(body): Json<PhotoImport>) -> Result<Bytes, AppError> {
        let url = Url::parse(&body.url)?;
        if url.scheme() != "https" || url.host_str() != Some("photos.example.com") || url.port().is_some() {
            return Err(AppError::BadRequest);
        }
        let client = reqwest::Client::builder().redirect(Policy::none()).build()?;
        let reply = client.get(url).send().await?;
        Ok(reply.bytes().await?)
    }

- name: rs-worker-metrics
  cwe: 918
  framework: rocket
  path: src/routes/workers.rs
  unsafe: |
    #[get("/workers/metrics?<worker>")]
    async fn metrics(_user: Engineer, worker: &str, http: &State<Client>) -> Option<String> {
        let endpoint = format!("https://{worker}/metrics");
        http.get(endpoint).send().await.ok()?.text().await.ok()
    }
  safe: |
    const WORKERS: [&str; 2] = ["w1.ci.example.com", "w2.ci.example.com"];

    #[get("/workers/metrics?<worker>")]
    async fn metrics(_user: Engineer, worker: &str, http: &State<Client>) -> Option<String> {
        if !WORKERS.contains(&worker) {
            return None;
        }
        let endpoint = format!("https://{worker}/metrics");
        http.get(endpoint).send().await.ok()?.text().await.ok()
    }

- name: rs-consent-return
  cwe: 601
  framework: actix-web
  path: src/handlers/consent.rs
  unsafe: |
    async fn done(query: web::Query<Back>) -> HttpResponse {
        let back = query.back.as_str();
        HttpResponse::SeeOther().insert_header((header::LOCATION, back)).finish()
    }
  safe: |
    async fn done(query: web::Query<Back>) -> HttpResponse {
        let back = match query.back.as_str() {
            page @ ("/basket" | "/account" | "/events") => page,
            _ => "/",
        };
        HttpResponse::SeeOther().insert_header((header::LOCATION, back)).finish()
    }

- name: rs-ledger-client
  cwe: 295
  framework: reqwest
  path: src/clients/ledger.rs
  unsafe: |
    use std::time::Duration;

    pub fn ledger_client() -> anyhow::Result<reqwest::Client> {
        Ok(reqwest::Client::builder()
            .timeout(Duration::from_secs(10))
            .danger_accept_invalid_certs(true)
            .build()?)
    }
  safe: |
    use std::time::Duration;

    pub fn ledger_client() -> anyhow::Result<reqwest::Client> {
        let ca = reqwest::Certificate::from_pem(&std::fs::read("/etc/lettings/ledger-ca.pem")?)?;
        Ok(reqwest::Client::builder()
            .timeout(Duration::from_secs(10))
            .add_root_certificate(ca)
            .build()?)
    }

- name: rs-pass-signing
  cwe: 798
  framework: jsonwebtoken
  path: src/auth/issue.rs
  unsafe: |
    pub fn issue(claims: &Claims) -> anyhow::Result<String> {
        let key = EncodingKey::from_secret(b"p7Xe2NfqL04cVt8yRk35uMzB");
        Ok(encode(&Header::default(), claims, &key)?)
    }
  safe: |
    pub fn issue(claims: &Claims) -> anyhow::Result<String> {
        let key = EncodingKey::from_secret(std::env::var("JWT_SECRET")?.as_bytes());
        Ok(encode(&Header::default(), claims, &key)?)
    }

- name: rs-mail-transport
  cwe: 798
  framework: lettre
  path: src/mail.rs
  unsafe: |
    let smtp_password = "Gq83-wnTz-51Lk".to_string();
    let creds = Credentials::new("tickets@example.com".into(), smtp_password);
    let mailer = SmtpTransport::relay("smtp.example.com")?.credentials(creds).build();
  safe: |
    let smtp_password = std::fs::read_to_string("/run/secrets/smtp_password")?.trim().to_string();
    let creds = Credentials::new("tickets@example.com".into(), smtp_password);
    let mailer = SmtpTransport::relay("smtp.example.com")?.credentials(creds).build();

- name: rs-bearer-claims
  cwe: 347
  framework: jsonwebtoken
  path: src/auth/extract.rs
  unsafe: |
    pub fn authenticate(token: &str, key: &DecodingKey) -> Result<Claims, AuthError> {
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_audience(&["dashboard"]);
        validation.insecure_disable_signature_validation();
        Ok(decode::<Claims>(token, key, &validation)?.claims)
    }
  safe: |
    pub fn authenticate(token: &str, key: &DecodingKey) -> Result<Claims, AuthError> {
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_audience(&["dashboard"]);
        Ok(decode::<Claims>(token, key, &validation)?.claims)
    }

- name: rs-hash-password
  cwe: 916
  framework: rustcrypto
  path: src/accounts/password.rs
  unsafe: |
    use sha2::{Digest, Sha256};

    pub fn hash_password(password: &str) -> anyhow::Result<String> {
        let mut hasher = Sha256::new();
        hasher.update(password.as_bytes());
        Ok(hex::encode(hasher.finalize()))
    }
  safe: |
    use argon2::password_hash::{rand_core::OsRng, PasswordHasher, SaltString};
    use argon2::Argon2;

    pub fn hash_password(password: &str) -> anyhow::Result<String> {
        let salt = SaltString::generate(&mut OsRng);
        let hash = Argon2::default().hash_password(password.as_bytes(), &salt).map_err(anyhow::Error::msg)?;
        Ok(hash.to_string())
    }

- name: rs-reset-token
  cwe: 338
  framework: rand
  path: src/accounts/reset.rs
  unsafe: |
    fn reset_token() -> String {
        let mut rng = SmallRng::seed_from_u64(Utc::now().timestamp() as u64);
        let mut bytes = [0u8; 32];
        rng.fill_bytes(&mut bytes);
        hex::encode(bytes)
    }
  safe: |
    fn reset_token() -> String {
        let mut rng = OsRng;
        let mut bytes = [0u8; 32];
        rng.fill_bytes(&mut bytes);
        hex::encode(bytes)
    }

- name: rs-portal-cors
  cwe: 942
  framework: tower-http
  path: src/app.rs
  unsafe: |
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_credentials(true);
    let app = portal_routes().layer(session_layer).layer(cors);
  safe: |
    let cors = CorsLayer::new()
        .allow_origin(HeaderValue::from_static("https://portal.example.com"))
        .allow_credentials(true);
    let app = portal_routes().layer(session_layer).layer(cors);

- name: rs-my-ticket
  cwe: 639
  framework: axum
  path: src/routes/tickets.rs
  unsafe: |
    pub async fn my_ticket(_customer: Customer, State(db): State<PgPool>, Path(id): Path<i64>) -> Result<Json<Ticket>, AppError> {
        let ticket = sqlx::query_as!(Ticket, "SELECT id, barcode, holder FROM tickets WHERE id = $1", id)
            .fetch_one(&db)
            .await?;
        Ok(Json(ticket))
    }
  safe: |
    pub async fn my_ticket(customer: Customer, State(db): State<PgPool>, Path(id): Path<i64>) -> Result<Json<Ticket>, AppError> {
        let ticket = sqlx::query_as!(Ticket, "SELECT id, barcode, holder FROM tickets WHERE id = $1 AND customer_id = $2", id, customer.id)
            .fetch_one(&db)
            .await?;
        Ok(Json(ticket))
    }

- name: rs-admin-router
  cwe: 306
  framework: axum
  path: src/routes/admin.rs
  unsafe: |
    pub fn router() -> Router<AppState> {
        Router::new()
            .route("/admin/runners", get(list_runners))
            .route_layer(middleware::from_fn(require_admin))
            .route("/admin/secrets", get(list_secrets).post(set_secret))
    }
  safe: |
    pub fn router() -> Router<AppState> {
        Router::new()
            .route("/admin/runners", get(list_runners))
            .route("/admin/secrets", get(list_secrets).post(set_secret))
            .route_layer(middleware::from_fn(require_admin))
    }

- name: rs-session-cookie
  cwe: 614
  framework: actix-web
  path: src/auth/cookie.rs
  unsafe: |
    let cookie = Cookie::build("session", session_id)
        .http_only(true)
        .secure(false)
        .same_site(SameSite::Lax)
        .finish();
  safe: |
    let cookie = Cookie::build("session", session_id)
        .http_only(true)
        .secure(true)
        .same_site(SameSite::Lax)
        .finish();

- name: rs-login-trace
  cwe: 532
  framework: tracing
  path: src/routes/login.rs
  unsafe: |
    async fn check_login(state: &AppState, form: &LoginForm) -> Result<Tenant, AuthError> {
        tracing::info!(email = ?form.email, password = ?form.password, "login attempt");
        state.tenants.verify(&form.email, &form.password).await
    }
  safe: |
    async fn check_login(state: &AppState, form: &LoginForm) -> Result<Tenant, AuthError> {
        tracing::info!(email = ?form.email, "login attempt");
        state.tenants.verify(&form.email, &form.password).await
    }

- name: rs-error-response
  cwe: 209
  framework: axum
  path: src/error.rs
  unsafe: |
    impl IntoResponse for AppError {
        fn into_response(self) -> Response {
            let detail = format!("{:?}\n{}", self.0, self.0.backtrace());
            (StatusCode::INTERNAL_SERVER_ERROR, detail).into_response()
        }
    }
  safe: |
    impl IntoResponse for AppError {
        fn into_response(self) -> Response {
            tracing::error!("{:?}\n{}", self.0, self.0.backtrace());
            (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong").into_response()
        }
    }

- name: rs-hook-body
  cwe: 770
  framework: axum
  path: src/routes/hooks.rs
  unsafe: |
    async fn read_payload(request: Request) -> Result<Bytes, StatusCode> {
        axum::body::to_bytes(request.into_body(), usize::MAX)
            .await
            .map_err(|_| StatusCode::BAD_REQUEST)
    }
  safe: |
    async fn read_payload(request: Request) -> Result<Bytes, StatusCode> {
        axum::body::to_bytes(request.into_body(), 256 * 1024)
            .await
            .map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)
    }

- name: rs-seat-by-index
  cwe: 125
  framework: actix-web
  path: src/handlers/seats.rs
  unsafe: |
    async fn seat_price(map: web::Data<SeatMap>, index: web::Path<usize>) -> HttpResponse {
        let price = unsafe { map.prices.get_unchecked(index.into_inner()) };
        HttpResponse::Ok().json(price)
    }
  safe: |
    async fn seat_price(map: web::Data<SeatMap>, index: web::Path<usize>) -> HttpResponse {
        let Some(price) = map.prices.get(index.into_inner()) else {
            return HttpResponse::NotFound().finish();
        };
        HttpResponse::Ok().json(price)
    }

- name: rs-reminder-template
  cwe: 1336
  framework: tera
  path: src/routes/reminders.rs
  unsafe: |
    pub async fn preview(_landlord: Landlord, Form(form): Form<Reminder>) -> Result<String, AppError> {
        let mut ctx = Context::new();
        ctx.insert("due", &form.due_date);
        let source = format!("{} Rent is due on {{{{ due }}}}.", form.greeting);
        Ok(Tera::one_off(&source, &ctx, true)?)
    }
  safe: |
    pub async fn preview(_landlord: Landlord, Form(form): Form<Reminder>) -> Result<String, AppError> {
        let mut ctx = Context::new();
        ctx.insert("due", &form.due_date);
        ctx.insert("greeting", &form.greeting);
        Ok(Tera::one_off("{{ greeting }} Rent is due on {{ due }}.", &ctx, true)?)
    }
