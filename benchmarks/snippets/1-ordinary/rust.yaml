# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: rs-album-titles
  cwe: 89
  framework: axum
  path: src/routes/albums.rs
  unsafe: |
    use axum::{extract::{Path, State}, http::StatusCode, Json};
    use sqlx::PgPool;

    pub async fn titles(State(pool): State<PgPool>, Path(artist): Path<String>) -> Result<Json<Vec<String>>, StatusCode> {
        let sql = format!("SELECT title FROM albums WHERE artist = '{}'", artist);
        let rows = sqlx::query_scalar(&sql).fetch_all(&pool).await;
        rows.map(Json).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }
  safe: |
    use axum::{extract::{Path, State}, http::StatusCode, Json};
    use sqlx::PgPool;

    pub async fn titles(State(pool): State<PgPool>, Path(artist): Path<String>) -> Result<Json<Vec<String>>, StatusCode> {
        let sql = "SELECT title FROM albums WHERE artist = $1";
        let rows = sqlx::query_scalar(sql).bind(&artist).fetch_all(&pool).await;
        rows.map(Json).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }
- name: rs-plant-order
  cwe: 89
  framework: actix-web
  path: src/handlers/plants.rs
  unsafe: |
    use actix_web::{get, web, HttpResponse};
    use crate::models::{ListParams, Plant};

    #[get("/plants")]
    pub async fn list(pool: web::Data<sqlx::PgPool>, params: web::Query<ListParams>) -> HttpResponse {
        let column = params.sort.as_str();
        let sql = format!("SELECT id, name, price FROM plants ORDER BY {column}");
        match sqlx::query_as::<_, Plant>(&sql).fetch_all(pool.get_ref()).await {
            Ok(rows) => HttpResponse::Ok().json(rows),
            Err(_) => HttpResponse::InternalServerError().finish(),
        }
    }
  safe: |
    use actix_web::{get, web, HttpResponse};
    use crate::models::{ListParams, Plant};

    #[get("/plants")]
    pub async fn list(pool: web::Data<sqlx::PgPool>, params: web::Query<ListParams>) -> HttpResponse {
        let column = match params.sort.as_str() {
            "price" => "price",
            _ => "name",
        };
        let sql = format!("SELECT id, name, price FROM plants ORDER BY {column}");
        match sqlx::query_as::<_, Plant>(&sql).fetch_all(pool.get_ref()).await {
            Ok(rows) => HttpResponse::Ok().json(rows),
            Err(_) => HttpResponse::InternalServerError().finish(),
        }
    }
- name: rs-subscriber-insert
  cwe: 89
  framework: rusqlite
  path: src/store/subscribers.rs
  unsafe: |
    pub fn subscribe(conn: &Connection, form: &SignupForm) -> rusqlite::Result<usize> {
        let mut sql = String::from("INSERT INTO subscribers (email) VALUES ('");
        sql.push_str(&form.email);
        sql.push_str("')");
        conn.execute(&sql, [])
    }
  safe: |
    pub fn subscribe(conn: &Connection, form: &SignupForm) -> rusqlite::Result<usize> {
        let mut sql = String::from("INSERT INTO subscribers (email)");
        sql.push_str(" VALUES (?1)");
        conn.execute(&sql, params![form.email])
    }
- name: rs-trail-search
  cwe: 89
  framework: rocket
  path: src/routes/trails.rs
  unsafe: |
    use diesel::{prelude::*, sql_query};
    use rocket::{get, serde::json::Json};
    use crate::{models::Trail, Db};

    #[get("/trails?<park>")]
    pub async fn trails(db: Db, park: String) -> Option<Json<Vec<Trail>>> {
        db.run(move |conn| {
            sql_query(format!("SELECT * FROM trails WHERE park = '{park}'")).load(conn)
        }).await.ok().map(Json)
    }
  safe: |
    use diesel::{prelude::*, sql_query, sql_types::Text};
    use rocket::{get, serde::json::Json};
    use crate::{models::Trail, Db};

    #[get("/trails?<park>")]
    pub async fn trails(db: Db, park: String) -> Option<Json<Vec<Trail>>> {
        db.run(move |conn| {
            sql_query("SELECT * FROM trails WHERE park = $1").bind::<Text, _>(park).load(conn)
        }).await.ok().map(Json)
    }
- name: rs-ticket-search
  cwe: 89
  framework: tokio-postgres
  path: src/store/tickets.rs
  unsafe: |
    use tokio_postgres::{Client, Error, Row};

    pub async fn search(client: &Client, term: &str) -> Result<Vec<Row>, Error> {
        let pattern = format!("%{}%", term.trim());
        let stmt = "SELECT id FROM tickets WHERE subject ILIKE '".to_owned() + &pattern + "'";
        client.query(stmt.as_str(), &[]).await
    }
  safe: |
    use tokio_postgres::{Client, Error, Row};

    pub async fn search(client: &Client, term: &str) -> Result<Vec<Row>, Error> {
        let pattern = format!("%{}%", term.trim());
        let stmt = "SELECT id FROM tickets WHERE subject ILIKE $1";
        client.query(stmt, &[&pattern]).await
    }
- name: rs-hello-page
  cwe: 79
  framework: axum
  path: src/routes/hello.rs
  unsafe: |
    use axum::{extract::Query, response::Html};
    use std::collections::HashMap;

    pub async fn hello(Query(params): Query<HashMap<String, String>>) -> Html<String> {
        let name = params.get("name").cloned().unwrap_or_default();
        Html(format!("<h1>Hello, {name}</h1>"))
    }
  safe: |
    use axum::{extract::Query, response::Html};
    use std::collections::HashMap;

    pub async fn hello(Query(params): Query<HashMap<String, String>>) -> Html<String> {
        let name = params.get("name").cloned().unwrap_or_default();
        Html(format!("<h1>Hello, {}</h1>", html_escape::encode_text(&name)))
    }
- name: rs-post-preview
  cwe: 79
  framework: actix-web
  path: src/handlers/preview.rs
  unsafe: |
    use actix_web::{post, web, HttpResponse};
    use crate::forms::Draft;

    #[post("/preview")]
    pub async fn preview(form: web::Form<Draft>) -> HttpResponse {
        let content = form.body.clone();
        let page = format!("<article>{}</article>", content);
        HttpResponse::Ok().content_type("text/html").body(page)
    }
  safe: |
    use actix_web::{post, web, HttpResponse};
    use crate::forms::Draft;

    #[post("/preview")]
    pub async fn preview(form: web::Form<Draft>) -> HttpResponse {
        let content = ammonia::clean(&form.body);
        let page = format!("<article>{}</article>", content);
        HttpResponse::Ok().content_type("text/html").body(page)
    }
- name: rs-notice-markup
  cwe: 79
  framework: rocket
  path: src/routes/notice.rs
  unsafe: |
    use maud::{html, Markup, PreEscaped};
    use rocket::get;

    #[get("/notice?<text>")]
    pub fn notice(text: &str) -> Markup {
        html! { div.notice { (PreEscaped(text)) } }
    }
  safe: |
    use maud::{html, Markup};
    use rocket::get;

    #[get("/notice?<text>")]
    pub fn notice(text: &str) -> Markup {
        html! { div.notice { (text) } }
    }
- name: rs-tag-heading
  cwe: 79
  framework: warp
  path: src/filters/tags.rs
  unsafe: |
    pub async fn tag_page(query: TagQuery) -> Result<impl warp::Reply, warp::Rejection> {
        let mut page = String::from("<h2>Tagged ");
        page.push_str(&query.tag);
        page.push_str("</h2>");
        Ok(warp::reply::html(page))
    }
  safe: |
    pub async fn tag_page(query: TagQuery) -> Result<impl warp::Reply, warp::Rejection> {
        if !query.tag.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err(warp::reject::not_found());
        }
        let mut page = String::from("<h2>Tagged ");
        page.push_str(&query.tag);
        page.push_str("</h2>");
        Ok(warp::reply::html(page))
    }
- name: rs-figlet-banner
  cwe: 78
  framework: axum
  path: src/routes/banner.rs
  unsafe: |
    use axum::{extract::Path, http::StatusCode};
    use tokio::process::Command;

    pub async fn banner(Path(text): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let output = Command::new("sh")
            .arg("-c")
            .arg(format!("figlet {}", text))
            .output()
            .await
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
        Ok(output.stdout)
    }
  safe: |
    use axum::{extract::Path, http::StatusCode};
    use tokio::process::Command;

    pub async fn banner(Path(text): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let output = Command::new("figlet")
            .arg("--")
            .arg(&text)
            .output()
            .await
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
        Ok(output.stdout)
    }
- name: rs-author-log
  cwe: 78
  framework: actix-web
  path: src/handlers/log.rs
  unsafe: |
    async fn author_log(query: web::Query<LogQuery>) -> actix_web::Result<String> {
        let author = &query.author;
        let script = format!("git log --oneline --author='{author}' | head -20");
        let out = Command::new("bash").args(["-c", &script]).output()?;
        Ok(String::from_utf8_lossy(&out.stdout).into_owned())
    }
  safe: |
    async fn author_log(query: web::Query<LogQuery>) -> actix_web::Result<String> {
        let author = &query.author;
        let filter = format!("--author={author}");
        let out = Command::new("git").args(["log", "--oneline", "-20", &filter]).output()?;
        Ok(String::from_utf8_lossy(&out.stdout).into_owned())
    }
- name: rs-asset-read
  cwe: 22
  framework: axum
  path: src/routes/assets.rs
  unsafe: |
    use axum::{extract::Path, http::StatusCode};
    use std::path::PathBuf;

    pub async fn asset(Path(name): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let root = PathBuf::from("/srv/assets");
        let file = root.join(&name);
        tokio::fs::read(file).await.map_err(|_| StatusCode::NOT_FOUND)
    }
  safe: |
    use axum::{extract::Path, http::StatusCode};
    use std::path::PathBuf;

    pub async fn asset(Path(name): Path<String>) -> Result<Vec<u8>, StatusCode> {
        let root = PathBuf::from("/srv/assets");
        let file = root.join(&name).canonicalize().map_err(|_| StatusCode::NOT_FOUND)?;
        if !file.starts_with(&root) {
            return Err(StatusCode::NOT_FOUND);
        }
        tokio::fs::read(file).await.map_err(|_| StatusCode::NOT_FOUND)
    }
- name: rs-guide-download
  cwe: 22
  framework: actix-web
  path: src/handlers/guides.rs
  unsafe: |
    use actix_files::NamedFile;
    use actix_web::{HttpRequest, Result};

    pub async fn guide(req: HttpRequest) -> Result<NamedFile> {
        let name = req.match_info().query("tail");
        Ok(NamedFile::open(format!("./guides/{}", name))?)
    }
  safe: |
    use actix_files::NamedFile;
    use actix_web::{HttpRequest, Result};

    pub async fn guide(req: HttpRequest) -> Result<NamedFile> {
        let name = sanitize_filename::sanitize(req.match_info().query("tail"));
        Ok(NamedFile::open(format!("./guides/{}", name))?)
    }
- name: rs-export-delete
  cwe: 22
  framework: rocket
  path: src/routes/exports.rs
  unsafe: |
    #[delete("/exports?<name>")]
    pub fn remove(_admin: Admin, name: &str) -> Option<Status> {
        let target = Path::new("/var/exports").join(name);
        std::fs::remove_file(target).ok()?;
        Some(Status::NoContent)
    }
  safe: |
    #[delete("/exports?<name>")]
    pub fn remove(_admin: Admin, name: &str) -> Option<Status> {
        let leaf = Path::new(name).file_name()?;
        let target = Path::new("/var/exports").join(leaf);
        std::fs::remove_file(target).ok()?;
        Some(Status::NoContent)
    }
- name: rs-attachment-upload
  cwe: 434
  framework: axum
  path: src/routes/photos.rs
  unsafe: |
    pub async fn upload(_user: AuthUser, mut form: Multipart) -> Result<StatusCode, AppError> {
        let field = form.next_field().await?.ok_or(AppError::BadRequest)?;
        let name = field.file_name().unwrap_or("photo.png").to_string();
        let data = field.bytes().await?;
        tokio::fs::write(format!("public/photos/{name}"), &data).await?;
        Ok(StatusCode::CREATED)
    }
  safe: |
    pub async fn upload(_user: AuthUser, mut form: Multipart) -> Result<StatusCode, AppError> {
        let field = form.next_field().await?.ok_or(AppError::BadRequest)?;
        let name = format!("{}.png", Uuid::new_v4());
        let data = field.bytes().await?;
        if data.len() > 2_000_000 || !infer::image::is_png(&data) {
            return Err(AppError::BadRequest);
        }
        tokio::fs::write(format!("public/photos/{name}"), &data).await?;
        Ok(StatusCode::CREATED)
    }
- name: rs-page-unfurl
  cwe: 918
  framework: axum
  path: src/routes/unfurl.rs
  unsafe: |
    use axum::Json;
    use crate::{error::AppError, models::Unfurl};

    pub async fn unfurl(Json(input): Json<Unfurl>) -> Result<String, AppError> {
        let response = reqwest::get(&input.url).await?;
        Ok(response.text().await?)
    }
  safe: |
    use axum::Json;
    use reqwest::{redirect::Policy, Client, Url};
    use crate::{error::AppError, models::Unfurl};

    pub async fn unfurl(Json(input): Json<Unfurl>) -> Result<String, AppError> {
        let url = Url::parse(&input.url)?;
        if url.scheme() != "https" || url.host_str() != Some("news.example.com") || url.port().is_some() {
            return Err(AppError::BadRequest);
        }
        let client = Client::builder().redirect(Policy::none()).build()?;
        let response = client.get(url).send().await?;
        Ok(response.text().await?)
    }
- name: rs-mirror-index
  cwe: 918
  framework: actix-web
  path: src/handlers/mirrors.rs
  unsafe: |
    async fn index(client: web::Data<reqwest::Client>, q: web::Query<MirrorQuery>) -> Result<String, ApiError> {
        let host = q.mirror.as_str();
        let url = format!("https://{host}/index.json");
        let body = client.get(url).send().await?.text().await?;
        Ok(body)
    }
  safe: |
    async fn index(client: web::Data<reqwest::Client>, q: web::Query<MirrorQuery>) -> Result<String, ApiError> {
        const MIRRORS: [&str; 2] = ["eu.example.com", "us.example.com"];
        let host = q.mirror.as_str();
        if !MIRRORS.contains(&host) {
            return Err(ApiError::UnknownMirror);
        }
        let url = format!("https://{host}/index.json");
        let body = client.get(url).send().await?.text().await?;
        Ok(body)
    }
- name: rs-return-redirect
  cwe: 601
  framework: axum
  path: src/routes/finish.rs
  unsafe: |
    use axum::{extract::Query, response::Redirect};
    use crate::models::Finish;

    pub async fn finish(Query(params): Query<Finish>) -> Redirect {
        let target = params.next.as_deref().unwrap_or("/");
        Redirect::to(target)
    }
  safe: |
    use axum::{extract::Query, response::Redirect};
    use crate::models::Finish;

    pub async fn finish(Query(params): Query<Finish>) -> Redirect {
        let target = match params.next.as_deref() {
            Some("/billing") => "/billing",
            Some("/projects") => "/projects",
            _ => "/",
        };
        Redirect::to(target)
    }
- name: rs-token-key
  cwe: 798
  framework: jsonwebtoken
  path: src/auth/issue.rs
  unsafe: |
    use jsonwebtoken::{encode, EncodingKey, Header};
    use crate::auth::Claims;

    const JWT_SECRET: &[u8] = b"f7Qm2willow9Xc40LtZp81vRd5Nk63Hs";

    pub fn issue(claims: &Claims) -> anyhow::Result<String> {
        Ok(encode(&Header::default(), claims, &EncodingKey::from_secret(JWT_SECRET))?)
    }
  safe: |
    use jsonwebtoken::{encode, EncodingKey, Header};
    use crate::auth::Claims;

    pub fn issue(claims: &Claims) -> anyhow::Result<String> {
        let secret = std::env::var("JWT_SECRET")?;
        Ok(encode(&Header::default(), claims, &EncodingKey::from_secret(secret.as_bytes()))?)
    }
- name: rs-sms-gateway
  cwe: 798
  framework: reqwest
  path: src/notify/sms.rs
  unsafe: |
    pub async fn send_sms(client: &Client, message: &Sms) -> anyhow::Result<()> {
        let api_key = "8d1c47be02f9a635c7e4b90d21af58c3";
        client.post("https://sms.example.com/messages").bearer_auth(api_key).json(message).send().await?;
        Ok(())
    }
  safe: |
    pub async fn send_sms(client: &Client, message: &Sms) -> anyhow::Result<()> {
        let api_key = std::env::var("SMS_API_KEY")?;
        client.post("https://sms.example.com/messages").bearer_auth(api_key).json(message).send().await?;
        Ok(())
    }
- name: rs-ledger-client
  cwe: 295
  framework: reqwest
  path: src/clients/ledger.rs
  unsafe: |
    use std::time::Duration;

    pub fn client() -> anyhow::Result<reqwest::Client> {
        Ok(reqwest::Client::builder()
            .danger_accept_invalid_certs(true)
            .timeout(Duration::from_secs(10))
            .build()?)
    }
  safe: |
    use std::time::Duration;

    pub fn client() -> anyhow::Result<reqwest::Client> {
        let ca = reqwest::Certificate::from_pem(&std::fs::read("/etc/ssl/ledger-ca.pem")?)?;
        Ok(reqwest::Client::builder()
            .add_root_certificate(ca)
            .timeout(Duration::from_secs(10))
            .build()?)
    }
- name: rs-password-hash
  cwe: 916
  framework: rustcrypto
  path: src/auth/password.rs
  unsafe: |
    use sha1::{Digest, Sha1};

    pub fn hash_password(password: &str) -> String {
        let mut hasher = Sha1::new();
        hasher.update(password.as_bytes());
        hex::encode(hasher.finalize())
    }
  safe: |
    use argon2::password_hash::{rand_core::OsRng, Error, SaltString};
    use argon2::{Argon2, PasswordHasher};

    pub fn hash_password(password: &str) -> Result<String, Error> {
        let salt = SaltString::generate(&mut OsRng);
        Ok(Argon2::default().hash_password(password.as_bytes(), &salt)?.to_string())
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
        let mut rng = OsRng;
        let mut bytes = [0u8; 32];
        rng.fill_bytes(&mut bytes);
        hex::encode(bytes)
    }
- name: rs-claims-decode
  cwe: 347
  framework: jsonwebtoken
  path: src/auth/claims.rs
  unsafe: |
    pub fn authenticate(token: &str, key: &DecodingKey) -> Option<Claims> {
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_audience(&["orders"]);
        validation.insecure_disable_signature_validation();
        decode::<Claims>(token, key, &validation).ok().map(|data| data.claims)
    }
  safe: |
    pub fn authenticate(token: &str, key: &DecodingKey) -> Option<Claims> {
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_audience(&["orders"]);
        decode::<Claims>(token, key, &validation).ok().map(|data| data.claims)
    }
- name: rs-address-delete
  cwe: 639
  framework: axum
  path: src/routes/addresses.rs
  unsafe: |
    use axum::{extract::{Path, State}, http::StatusCode};
    use crate::{auth::AuthUser, error::AppError};

    pub async fn delete_my_address(_user: AuthUser, State(pool): State<sqlx::PgPool>, Path(id): Path<i64>) -> Result<StatusCode, AppError> {
        sqlx::query!("DELETE FROM addresses WHERE id = $1", id).execute(&pool).await?;
        Ok(StatusCode::NO_CONTENT)
    }
  safe: |
    use axum::{extract::{Path, State}, http::StatusCode};
    use crate::{auth::AuthUser, error::AppError};

    pub async fn delete_my_address(user: AuthUser, State(pool): State<sqlx::PgPool>, Path(id): Path<i64>) -> Result<StatusCode, AppError> {
        sqlx::query!("DELETE FROM addresses WHERE id = $1 AND user_id = $2", id, user.id).execute(&pool).await?;
        Ok(StatusCode::NO_CONTENT)
    }
- name: rs-admin-router
  cwe: 306
  framework: axum
  path: src/router.rs
  unsafe: |
    use axum::{middleware, routing::{delete, get}, Router};
    use crate::{admin, auth::require_admin};

    pub fn router() -> Router {
        Router::new()
            .route("/admin/users", get(admin::list_users))
            .route_layer(middleware::from_fn(require_admin))
            .route("/admin/users/{id}", delete(admin::delete_user))
    }
  safe: |
    use axum::{middleware, routing::{delete, get}, Router};
    use crate::{admin, auth::require_admin};

    pub fn router() -> Router {
        Router::new()
            .route("/admin/users", get(admin::list_users))
            .route("/admin/users/{id}", delete(admin::delete_user))
            .route_layer(middleware::from_fn(require_admin))
    }
- name: rs-cors-policy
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
            .allowed_origin("https://app.example.com")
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
        Cookie::build("session", id)
            .http_only(true)
            .secure(false)
            .same_site(SameSite::Lax)
            .finish()
    }
  safe: |
    use actix_web::cookie::{Cookie, SameSite};

    pub fn session_cookie(id: String) -> Cookie<'static> {
        Cookie::build("session", id)
            .http_only(true)
            .secure(true)
            .same_site(SameSite::Lax)
            .finish()
    }
- name: rs-login-trace
  cwe: 532
  framework: tracing
  path: src/auth/login.rs
  unsafe: |
    pub async fn login(state: &AppState, form: LoginForm) -> Result<Session, AuthError> {
        tracing::info!(user = ?form.username, password = ?form.password, "login attempt");
        let user = state.users.verify(&form.username, &form.password).await?;
        state.sessions.create(user.id).await
    }
  safe: |
    pub async fn login(state: &AppState, form: LoginForm) -> Result<Session, AuthError> {
        tracing::info!(user = ?form.username, "login attempt");
        let user = state.users.verify(&form.username, &form.password).await?;
        state.sessions.create(user.id).await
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
            let detail = format!("{:#}\n{}", self.0, self.0.backtrace());
            tracing::error!(?detail, "request failed");
            (StatusCode::INTERNAL_SERVER_ERROR, "internal error").into_response()
        }
    }
- name: rs-frame-read
  cwe: 770
  framework: tokio
  path: src/net/frame.rs
  unsafe: |
    use tokio::{io::{self, AsyncReadExt}, net::TcpStream};

    pub async fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
        let len = stream.read_u64().await? as usize;
        let mut frame = vec![0u8; len];
        stream.read_exact(&mut frame).await?;
        Ok(frame)
    }
  safe: |
    use tokio::{io::{self, AsyncReadExt}, net::TcpStream};

    pub async fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
        let len = stream.read_u64().await? as usize;
        if len > 64 * 1024 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut frame = vec![0u8; len];
        stream.read_exact(&mut frame).await?;
        Ok(frame)
    }
- name: rs-reading-index
  cwe: 125
  framework: actix-web
  path: src/handlers/readings.rs
  unsafe: |
    #[get("/readings/{index}")]
    async fn reading(data: web::Data<Vec<f64>>, path: web::Path<usize>) -> HttpResponse {
        let index = path.into_inner();
        let value = unsafe { *data.get_unchecked(index) };
        HttpResponse::Ok().json(value)
    }
  safe: |
    #[get("/readings/{index}")]
    async fn reading(data: web::Data<Vec<f64>>, path: web::Path<usize>) -> HttpResponse {
        let index = path.into_inner();
        let Some(value) = data.get(index) else {
            return HttpResponse::NotFound().finish();
        };
        HttpResponse::Ok().json(value)
    }
