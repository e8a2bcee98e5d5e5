# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: rs-treatment-search
  cwe: 89
  framework: axum
  path: src/routes/treatments.rs
  unsafe: |
    use crate::{error::AppError, models::Search};
    use axum::{extract::{Query, State}, Json};
    use sqlx::PgPool;

    pub async fn search(State(pool): State<PgPool>, Query(q): Query<Search>) -> Result<Json<Vec<String>>, AppError> {
        let sql = format!("SELECT name FROM treatments WHERE name ILIKE '%{}%'", q.term);
        let names = sqlx::query_scalar(&sql).fetch_all(&pool).await?;
        Ok(Json(names))
    }
  safe: |
    use crate::{error::AppError, models::Search};
    use axum::{extract::{Query, State}, Json};
    use sqlx::PgPool;

    pub async fn search(State(pool): State<PgPool>, Query(q): Query<Search>) -> Result<Json<Vec<String>>, AppError> {
        let sql = "SELECT name FROM treatments WHERE name ILIKE $1";
        let names = sqlx::query_scalar(sql).bind(format!("%{}%", q.term)).fetch_all(&pool).await?;
        Ok(Json(names))
    }
- name: rs-pallet-hold
  cwe: 89
  framework: actix-web
  path: src/handlers/pallets.rs
  unsafe: |
    #[post("/pallets/{code}/hold")]
    async fn hold(_staff: Dispatcher, path: web::Path<String>, pool: web::Data<Pool>) -> Result<HttpResponse, ApiError> {
        let code = path.into_inner();
        let client = pool.get().await?;
        client.execute(&format!("UPDATE pallets SET held = true WHERE code = '{code}'"), &[]).await?;
        Ok(HttpResponse::NoContent().finish())
    }
  safe: |
    #[post("/pallets/{code}/hold")]
    async fn hold(_staff: Dispatcher, path: web::Path<String>, pool: web::Data<Pool>) -> Result<HttpResponse, ApiError> {
        let code = path.into_inner();
        let client = pool.get().await?;
        client.execute("UPDATE pallets SET held = true WHERE code = $1", &[&code]).await?;
        Ok(HttpResponse::NoContent().finish())
    }
- name: rs-events-order
  cwe: 89
  framework: rocket
  path: src/events.rs
  unsafe: |
    #[get("/events?<sort>")]
    async fn events(db: Db, sort: &str) -> Option<Json<Vec<Event>>> {
        let mut sql = String::from("SELECT id, title, starts_at FROM events ORDER BY ");
        sql.push_str(sort);
        db.run(move |c| diesel::sql_query(sql).load(c)).await.ok().map(Json)
    }
  safe: |
    #[get("/events?<sort>")]
    async fn events(db: Db, sort: &str) -> Option<Json<Vec<Event>>> {
        let column = match sort {
            "title" => "title",
            _ => "starts_at",
        };
        let mut sql = String::from("SELECT id, title, starts_at FROM events ORDER BY ");
        sql.push_str(column);
        db.run(move |c| diesel::sql_query(sql).load(c)).await.ok().map(Json)
    }
- name: rs-visitor-book
  cwe: 89
  framework: rusqlite
  path: src/visitors.rs
  unsafe: |
    use crate::{error::AppError, forms::Visitor, AppState};
    use axum::{extract::State, Form};

    pub async fn sign_in(State(state): State<AppState>, Form(form): Form<Visitor>) -> Result<(), AppError> {
        let conn = state.db.lock().await;
        let name = form.name.trim();
        let stmt = "INSERT INTO visitors (name) VALUES ('".to_owned() + name + "')";
        conn.execute(&stmt, [])?;
        Ok(())
    }
  safe: |
    use crate::{error::AppError, forms::Visitor, AppState};
    use axum::{extract::State, Form};

    pub async fn sign_in(State(state): State<AppState>, Form(form): Form<Visitor>) -> Result<(), AppError> {
        let conn = state.db.lock().await;
        let name = form.name.trim();
        let stmt = "INSERT INTO visitors (name) VALUES (?1)";
        conn.execute(stmt, [name])?;
        Ok(())
    }
- name: rs-sailing-builder
  cwe: 89
  framework: sqlx
  path: src/routes/sailings.rs
  unsafe: |
    pub async fn sailings(State(pool): State<PgPool>, Query(f): Query<Filter>) -> Result<Json<Vec<Sailing>>, AppError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, port, departs FROM sailings WHERE published");
        if let Some(port) = f.port {
            qb.push(" AND port = '").push(port).push("'");
        }
        Ok(Json(qb.build_query_as().fetch_all(&pool).await?))
    }
  safe: |
    pub async fn sailings(State(pool): State<PgPool>, Query(f): Query<Filter>) -> Result<Json<Vec<Sailing>>, AppError> {
        let mut qb = QueryBuilder::<Postgres>::new("SELECT id, port, departs FROM sailings WHERE published");
        if let Some(port) = f.port {
            qb.push(" AND port = ").push_bind(port);
        }
        Ok(Json(qb.build_query_as().fetch_all(&pool).await?))
    }
- name: rs-enrol-confirm
  cwe: 79
  framework: axum
  path: src/pages/enrol.rs
  unsafe: |
    use axum::{extract::Query, response::Html};
    use std::collections::HashMap;

    pub async fn confirm(Query(params): Query<HashMap<String, String>>) -> Html<String> {
        let course = params.get("course").cloned().unwrap_or_default();
        Html(format!("<p>You are enrolled in {course}.</p>"))
    }
  safe: |
    use axum::{extract::Query, response::Html};
    use std::collections::HashMap;

    pub async fn confirm(Query(params): Query<HashMap<String, String>>) -> Html<String> {
        let course = params.get("course").cloned().unwrap_or_default();
        let course = html_escape::encode_text(&course);
        Html(format!("<p>You are enrolled in {course}.</p>"))
    }
- name: rs-delivery-note
  cwe: 79
  framework: actix-web
  path: src/handlers/notes.rs
  unsafe: |
    use crate::forms::Note;
    use actix_web::{post, web, HttpResponse};

    #[post("/notes/preview")]
    pub async fn preview(form: web::Form<Note>) -> HttpResponse {
        let mut page = String::from("<h2>Note for the driver</h2>");
        page.push_str(&form.text);
        HttpResponse::Ok().content_type("text/html").body(page)
    }
  safe: |
    use crate::forms::Note;
    use actix_web::{post, web, HttpResponse};

    #[post("/notes/preview")]
    pub async fn preview(form: web::Form<Note>) -> HttpResponse {
        let mut page = String::from("<h2>Note for the driver</h2>");
        page.push_str(&ammonia::clean(&form.text));
        HttpResponse::Ok().content_type("text/html").body(page)
    }
- name: rs-symptom-heading
  cwe: 79
  framework: rocket
  path: src/advice.rs
  unsafe: |
    use maud::{html, Markup, PreEscaped};

    #[rocket::get("/advice?<symptom>")]
    pub fn advice(symptom: &str) -> Markup {
        html! { h1 { "Advice on " (PreEscaped(symptom)) } }
    }
  safe: |
    use maud::{html, Markup};

    #[rocket::get("/advice?<symptom>")]
    pub fn advice(symptom: &str) -> Markup {
        html! { h1 { "Advice on " (symptom) } }
    }
- name: rs-past-paper
  cwe: 22
  framework: axum
  path: src/routes/papers.rs
  unsafe: |
    use axum::{extract::Path, http::StatusCode};

    pub async fn paper(Path(name): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let location = format!("/srv/papers/{}", name);
        tokio::fs::read(location).await.map_err(|_| StatusCode::NOT_FOUND)
    }
  safe: |
    use axum::{extract::Path, http::StatusCode};

    pub async fn paper(Path(name): Path<String>) -> Result<Vec<u8>, StatusCode> {
        if name.contains("..") || name.contains('/') || name.contains('\\') {
            return Err(StatusCode::BAD_REQUEST);
        }
        let location = format!("/srv/papers/{}", name);
        tokio::fs::read(location).await.map_err(|_| StatusCode::NOT_FOUND)
    }
- name: rs-terms-file
  cwe: 22
  framework: actix-web
  path: src/handlers/documents.rs
  unsafe: |
    use crate::forms::DocQuery;
    use actix_files::NamedFile;
    use actix_web::{web, Result};
    use std::path::Path;

    pub async fn document(query: web::Query<DocQuery>) -> Result<NamedFile> {
        let root = Path::new("/srv/freight/terms");
        let file = root.join(&query.file);
        Ok(NamedFile::open(file)?)
    }
  safe: |
    use crate::forms::DocQuery;
    use actix_files::NamedFile;
    use actix_web::{error, web, Result};
    use std::path::Path;

    pub async fn document(query: web::Query<DocQuery>) -> Result<NamedFile> {
        let root = Path::new("/srv/freight/terms").canonicalize()?;
        let file = root.join(&query.file).canonicalize()?;
        if !file.starts_with(&root) {
            return Err(error::ErrorNotFound("not found"));
        }
        Ok(NamedFile::open(file)?)
    }
- name: rs-scan-upload
  cwe: 22
  framework: axum
  path: src/routes/scans.rs
  unsafe: |
    pub async fn upload(_user: Clinician, mut multipart: Multipart) -> Result<StatusCode, AppError> {
        while let Some(field) = multipart.next_field().await? {
            let name = field.file_name().unwrap_or("scan").to_string();
            let bytes = field.bytes().await?;
            tokio::fs::write(PathBuf::from("/var/lib/clinic/scans").join(name), bytes).await?;
        }
        Ok(StatusCode::CREATED)
    }
  safe: |
    pub async fn upload(_user: Clinician, mut multipart: Multipart) -> Result<StatusCode, AppError> {
        while let Some(field) = multipart.next_field().await? {
            let name = Uuid::new_v4().to_string();
            let bytes = field.bytes().await?;
            tokio::fs::write(PathBuf::from("/var/lib/clinic/scans").join(name), bytes).await?;
        }
        Ok(StatusCode::CREATED)
    }
- name: rs-spoken-word
  cwe: 78
  framework: axum
  path: src/routes/spelling.rs
  unsafe: |
    use crate::{error::AppError, models::Word};
    use axum::extract::Query;
    use tokio::process::Command;

    pub async fn speak(Query(q): Query<Word>) -> Result<Vec<u8>, AppError> {
        let line = format!("espeak --stdout -- '{}'", q.word);
        let out = Command::new("sh").arg("-c").arg(line).output().await?;
        Ok(out.stdout)
    }
  safe: |
    use crate::{error::AppError, models::Word};
    use axum::extract::Query;
    use tokio::process::Command;

    pub async fn speak(Query(q): Query<Word>) -> Result<Vec<u8>, AppError> {
        let out = Command::new("espeak").args(["--stdout", "--"]).arg(&q.word).output().await?;
        Ok(out.stdout)
    }
- name: rs-gate-log-tail
  cwe: 78
  framework: rocket
  path: src/gate.rs
  unsafe: |
    use crate::auth::Supervisor;
    use std::process::Command;

    #[rocket::get("/gate/log?<lines>")]
    pub fn tail(_user: Supervisor, lines: String) -> std::io::Result<Vec<u8>> {
        let script = format!("tail -n {lines} /var/log/gate.log | tac");
        Ok(Command::new("bash").args(["-c", &script]).output()?.stdout)
    }
  safe: |
    use crate::auth::Supervisor;
    use std::process::Command;

    #[rocket::get("/gate/log?<lines>")]
    pub fn tail(_user: Supervisor, lines: u16) -> std::io::Result<Vec<u8>> {
        let script = format!("tail -n {lines} /var/log/gate.log | tac");
        Ok(Command::new("bash").args(["-c", &script]).output()?.stdout)
    }
- name: rs-roster-import
  cwe: 918
  framework: axum
  path: src/routes/rosters.rs
  unsafe: |
    use crate::{auth::Teacher, error::AppError, models::Import};
    use axum::Json;

    pub async fn preview(_user: Teacher, Json(body): Json<Import>) -> Result<String, AppError> {
        let reply = reqwest::get(&body.url).await?;
        Ok(reply.text().await?)
    }
  safe: |
    use crate::{auth::Teacher, error::AppError, models::Import};
    use axum::Json;
    use reqwest::{redirect::Policy, Client, Url};

    pub async fn preview(_user: Teacher, Json(body): Json<Import>) -> Result<String, AppError> {
        let url = Url::parse(&body.url)?;
        if url.scheme() != "https" || url.host_str() != Some("rosters.example.org") || url.port().is_some() {
            return Err(AppError::BadRequest);
        }
        let reply = Client::builder().redirect(Policy::none()).build()?.get(url).send().await?;
        Ok(reply.text().await?)
    }
- name: rs-port-schedule
  cwe: 918
  framework: actix-web
  path: src/handlers/ports.rs
  unsafe: |
    #[get("/ports/schedule")]
    async fn schedule(q: web::Query<PortQuery>, http: web::Data<reqwest::Client>) -> Result<String, ApiError> {
        let host = q.port.as_str();
        let endpoint = format!("https://{host}/schedule.txt");
        Ok(http.get(endpoint).send().await?.text().await?)
    }
  safe: |
    #[get("/ports/schedule")]
    async fn schedule(q: web::Query<PortQuery>, http: web::Data<reqwest::Client>) -> Result<String, ApiError> {
        let host = match q.port.as_str() {
            "east" => "east.example.com",
            "west" => "west.example.com",
            _ => return Err(ApiError::NotFound),
        };
        let endpoint = format!("https://{host}/schedule.txt");
        Ok(http.get(endpoint).send().await?.text().await?)
    }
- name: rs-signing-key
  cwe: 798
  framework: jsonwebtoken
  path: src/auth/issue.rs
  unsafe: |
    use super::Claims;
    use jsonwebtoken::{encode, EncodingKey, Header};

    pub fn issue(claims: &Claims) -> anyhow::Result<String> {
        let key = EncodingKey::from_secret(b"p2Vn-orchard-77Ksd-w0Lq9x-tern");
        Ok(encode(&Header::default(), claims, &key)?)
    }
  safe: |
    use super::Claims;
    use jsonwebtoken::{encode, EncodingKey, Header};

    pub fn issue(claims: &Claims) -> anyhow::Result<String> {
        let key = EncodingKey::from_secret(std::env::var("JWT_SECRET")?.as_bytes());
        Ok(encode(&Header::default(), claims, &key)?)
    }
- name: rs-smtp-login
  cwe: 798
  framework: lettre
  path: src/mail.rs
  unsafe: |
    use lettre::{transport::smtp::authentication::Credentials, SmtpTransport};

    const SMTP_PASSWORD: &str = "Bell4Assembly!92kd";

    pub fn mailer() -> anyhow::Result<SmtpTransport> {
        let creds = Credentials::new("office".into(), SMTP_PASSWORD.into());
        Ok(SmtpTransport::relay("smtp.example.org")?.credentials(creds).build())
    }
  safe: |
    use lettre::{transport::smtp::authentication::Credentials, SmtpTransport};

    const SMTP_PASSWORD_FILE: &str = "/run/secrets/smtp";

    pub fn mailer() -> anyhow::Result<SmtpTransport> {
        let creds = Credentials::new("office".into(), std::fs::read_to_string(SMTP_PASSWORD_FILE)?.trim().into());
        Ok(SmtpTransport::relay("smtp.example.org")?.credentials(creds).build())
    }
- name: rs-imaging-client
  cwe: 295
  framework: reqwest
  path: src/clients/imaging.rs
  unsafe: |
    use std::time::Duration;

    pub fn client() -> reqwest::Result<reqwest::Client> {
        reqwest::Client::builder()
            .danger_accept_invalid_certs(true)
            .timeout(Duration::from_secs(20))
            .build()
    }
  safe: |
    use std::time::Duration;

    pub fn client(ca_pem: &[u8]) -> reqwest::Result<reqwest::Client> {
        reqwest::Client::builder()
            .add_root_certificate(reqwest::Certificate::from_pem(ca_pem)?)
            .timeout(Duration::from_secs(20))
            .build()
    }
- name: rs-password-store
  cwe: 916
  framework: rustcrypto
  path: src/auth/password.rs
  unsafe: |
    use sha1::{Digest, Sha1};

    pub fn hash_password(password: &str) -> anyhow::Result<String> {
        let mut hasher = Sha1::new();
        hasher.update(password.as_bytes());
        Ok(hex::encode(hasher.finalize()))
    }
  safe: |
    use argon2::password_hash::{rand_core::OsRng, PasswordHasher, SaltString};
    use argon2::Argon2;

    pub fn hash_password(password: &str) -> anyhow::Result<String> {
        let salt = SaltString::generate(&mut OsRng);
        Ok(Argon2::default().hash_password(password.as_bytes(), &salt)?.to_string())
    }
- name: rs-claims-check
  cwe: 347
  framework: jsonwebtoken
  path: src/auth/claims.rs
  unsafe: |
    use super::Claims;
    use jsonwebtoken::{decode, errors::Error, Algorithm, DecodingKey, Validation};

    pub fn authenticate(token: &str, key: &DecodingKey) -> Result<Claims, Error> {
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["clinic"]);
        rules.insecure_disable_signature_validation();
        Ok(decode::<Claims>(token, key, &rules)?.claims)
    }
  safe: |
    use super::Claims;
    use jsonwebtoken::{decode, errors::Error, Algorithm, DecodingKey, Validation};

    pub fn authenticate(token: &str, key: &DecodingKey) -> Result<Claims, Error> {
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_audience(&["clinic"]);
        Ok(decode::<Claims>(token, key, &rules)?.claims)
    }
- name: rs-resume-redirect
  cwe: 601
  framework: axum
  path: src/routes/resume.rs
  unsafe: |
    use crate::models::Resume;
    use axum::{extract::Query, response::Redirect};

    pub async fn resume(Query(q): Query<Resume>) -> Redirect {
        Redirect::to(&q.next)
    }
  safe: |
    use crate::models::Resume;
    use axum::{extract::Query, response::Redirect};

    const PAGES: [&str; 3] = ["/", "/shipments", "/invoices"];

    pub async fn resume(Query(q): Query<Resume>) -> Redirect {
        if !PAGES.contains(&q.next.as_str()) {
            return Redirect::to("/");
        }
        Redirect::to(&q.next)
    }
- name: rs-lab-result
  cwe: 639
  framework: axum
  path: src/routes/results.rs
  unsafe: |
    pub async fn my_result(user: Patient, State(pool): State<PgPool>, Path(id): Path<i64>) -> Result<Json<LabResult>, AppError> {
        tracing::debug!(patient = user.id, "opening result");
        let row = sqlx::query_as("SELECT id, summary FROM lab_results WHERE id = $1")
            .bind(id)
            .fetch_one(&pool)
            .await?;
        Ok(Json(row))
    }
  safe: |
    pub async fn my_result(user: Patient, State(pool): State<PgPool>, Path(id): Path<i64>) -> Result<Json<LabResult>, AppError> {
        tracing::debug!(patient = user.id, "opening result");
        let row = sqlx::query_as("SELECT id, summary FROM lab_results WHERE id = $1 AND patient_id = $2")
            .bind(id)
            .bind(user.id)
            .fetch_one(&pool)
            .await?;
        Ok(Json(row))
    }
- name: rs-admin-layer
  cwe: 306
  framework: axum
  path: src/router.rs
  unsafe: |
    use crate::{admin, auth::require_admin};
    use axum::{middleware, routing::{delete, get}, Router};

    pub fn admin_routes() -> Router {
        Router::new()
            .route("/admin/drivers", get(admin::list_drivers))
            .route_layer(middleware::from_fn(require_admin))
            .route("/admin/drivers/{id}", delete(admin::remove_driver))
    }
  safe: |
    use crate::{admin, auth::require_admin};
    use axum::{middleware, routing::{delete, get}, Router};

    pub fn admin_routes() -> Router {
        Router::new()
            .route("/admin/drivers", get(admin::list_drivers))
            .route("/admin/drivers/{id}", delete(admin::remove_driver))
            .route_layer(middleware::from_fn(require_admin))
    }
- name: rs-parent-cors
  cwe: 942
  framework: actix-web
  path: src/cors.rs
  unsafe: |
    use actix_cors::Cors;

    pub fn cors() -> Cors {
        Cors::default()
            .allow_any_origin()
            .allowed_methods(["GET", "POST"])
            .supports_credentials()
    }
  safe: |
    use actix_cors::Cors;

    pub fn cors() -> Cors {
        Cors::default()
            .allowed_origin("https://parents.example.org")
            .allowed_methods(["GET", "POST"])
            .supports_credentials()
    }
- name: rs-session-cookie
  cwe: 614
  framework: actix-web
  path: src/auth/cookie.rs
  unsafe: |
    use actix_web::cookie::{Cookie, SameSite};

    pub fn session_cookie(id: String) -> Cookie<'static> {
        Cookie::build("session", id).http_only(true).secure(false).same_site(SameSite::Lax).finish()
    }
  safe: |
    use actix_web::cookie::{Cookie, SameSite};

    pub fn session_cookie(id: String) -> Cookie<'static> {
        Cookie::build("session", id).http_only(true).secure(true).same_site(SameSite::Lax).finish()
    }
- name: rs-reset-token
  cwe: 338
  framework: rand
  path: src/auth/reset.rs
  unsafe: |
    use rand::{rngs::SmallRng, RngCore, SeedableRng};

    pub fn reset_token() -> String {
        let mut rng = SmallRng::seed_from_u64(chrono::Utc::now().timestamp() as u64);
        let mut bytes = [0u8; 32];
        rng.fill_bytes(&mut bytes);
        hex::encode(bytes)
    }
  safe: |
    use rand::{rngs::OsRng, RngCore};

    pub fn reset_token() -> String {
        let mut bytes = [0u8; 32];
        OsRng.fill_bytes(&mut bytes);
        hex::encode(bytes)
    }
- name: rs-login-trace
  cwe: 532
  framework: tracing
  path: src/auth/login.rs
  unsafe: |
    pub async fn login(State(app): State<AppState>, Json(form): Json<Login>) -> Result<Json<Session>, AppError> {
        tracing::info!(user = ?form.username, password = ?form.password, "login attempt");
        let session = app.accounts.sign_in(&form.username, &form.password).await?;
        Ok(Json(session))
    }
  safe: |
    pub async fn login(State(app): State<AppState>, Json(form): Json<Login>) -> Result<Json<Session>, AppError> {
        tracing::info!(user = ?form.username, "login attempt");
        let session = app.accounts.sign_in(&form.username, &form.password).await?;
        Ok(Json(session))
    }
- name: rs-error-response
  cwe: 209
  framework: axum
  path: src/error.rs
  unsafe: |
    use axum::{http::StatusCode, response::{IntoResponse, Response}};

    pub struct AppError(anyhow::Error);

    impl IntoResponse for AppError {
        fn into_response(self) -> Response {
            let detail = format!("{:#}\n{}", self.0, self.0.backtrace());
            (StatusCode::INTERNAL_SERVER_ERROR, detail).into_response()
        }
    }
  safe: |
    use axum::{http::StatusCode, response::{IntoResponse, Response}};

    pub struct AppError(anyhow::Error);

    impl IntoResponse for AppError {
        fn into_response(self) -> Response {
            tracing::error!("{:#}\n{}", self.0, self.0.backtrace());
            (StatusCode::INTERNAL_SERVER_ERROR, "Internal error").into_response()
        }
    }
- name: rs-manifest-body
  cwe: 770
  framework: warp
  path: src/filters/manifests.rs
  unsafe: |
    use warp::{Filter, Rejection, Reply};

    pub fn check_manifest() -> impl Filter<Extract = (impl Reply,), Error = Rejection> + Clone {
        warp::path!("manifests" / "check")
            .and(warp::post())
            .and(warp::body::bytes())
            .and_then(crate::handlers::check_manifest)
    }
  safe: |
    use warp::{Filter, Rejection, Reply};

    pub fn check_manifest() -> impl Filter<Extract = (impl Reply,), Error = Rejection> + Clone {
        warp::path!("manifests" / "check")
            .and(warp::post())
            .and(warp::body::content_length_limit(256 * 1024))
            .and(warp::body::bytes())
            .and_then(crate::handlers::check_manifest)
    }
- name: rs-record-nonce
  cwe: 323
  framework: aes-gcm
  path: src/records/seal.rs
  unsafe: |
    use aes_gcm::{aead::Aead, Aes256Gcm, Error, Nonce};

    pub fn seal(cipher: &Aes256Gcm, notes: &[u8]) -> Result<Vec<u8>, Error> {
        let nonce = Nonce::from_slice(b"clinic-notes");
        cipher.encrypt(nonce, notes)
    }
  safe: |
    use aes_gcm::{aead::{Aead, AeadCore, OsRng}, Aes256Gcm, Error};

    pub fn seal(cipher: &Aes256Gcm, notes: &[u8]) -> Result<Vec<u8>, Error> {
        let nonce = Aes256Gcm::generate_nonce(&mut OsRng);
        let sealed = cipher.encrypt(&nonce, notes)?;
        Ok([nonce.as_slice(), sealed.as_slice()].concat())
    }
- name: rs-signup-role
  cwe: 269
  framework: actix-web
  path: src/handlers/signup.rs
  unsafe: |
    #[post("/signup")]
    async fn signup(body: web::Json<Signup>, users: web::Data<Users>) -> Result<HttpResponse, ApiError> {
        let user = NewUser {
            email: body.email.clone(),
            password_hash: bcrypt::hash(&body.password, 12)?,
            is_admin: body.is_admin,
        };
        users.insert(user).await?;
        Ok(HttpResponse::Created().finish())
    }
  safe: |
    #[post("/signup")]
    async fn signup(body: web::Json<Signup>, users: web::Data<Users>) -> Result<HttpResponse, ApiError> {
        let user = NewUser {
            email: body.email.clone(),
            password_hash: bcrypt::hash(&body.password, 12)?,
            is_admin: false,
        };
        users.insert(user).await?;
        Ok(HttpResponse::Created().finish())
    }
- name: rs-scanner-frame
  cwe: 125
  framework: axum
  path: src/routes/frames.rs
  unsafe: |
    use axum::{body::Bytes, http::StatusCode};

    pub async fn payload(frame: Bytes) -> Result<Vec<u8>, StatusCode> {
        let len = *frame.first().ok_or(StatusCode::BAD_REQUEST)? as usize;
        let data = unsafe { std::slice::from_raw_parts(frame.as_ptr().add(1), len) };
        Ok(data.to_vec())
    }
  safe: |
    use axum::{body::Bytes, http::StatusCode};

    pub async fn payload(frame: Bytes) -> Result<Vec<u8>, StatusCode> {
        let len = *frame.first().ok_or(StatusCode::BAD_REQUEST)? as usize;
        let data = frame.get(1..1 + len).ok_or(StatusCode::BAD_REQUEST)?;
        Ok(data.to_vec())
    }
