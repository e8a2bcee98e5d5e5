# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: go-stock-count
  cwe: 89
  framework: net/http
  path: internal/api/stock.go
  unsafe: |
    package api

    import (
        "encoding/json"
        "fmt"
        "net/http"
    )

    func (s *Server) Stock(w http.ResponseWriter, r *http.Request) {
        sku := r.URL.Query().Get("sku")
        query := fmt.Sprintf("SELECT quantity FROM stock WHERE sku = '%s'", sku)
        var n int
        if err := s.db.QueryRowContext(r.Context(), query).Scan(&n); err != nil {
            http.NotFound(w, r)
            return
        }
        json.NewEncoder(w).Encode(n)
    }
  safe: |
    package api

    import (
        "encoding/json"
        "net/http"
    )

    func (s *Server) Stock(w http.ResponseWriter, r *http.Request) {
        sku := r.URL.Query().Get("sku")
        query := "SELECT quantity FROM stock WHERE sku = $1"
        var n int
        if err := s.db.QueryRowContext(r.Context(), query, sku).Scan(&n); err != nil {
            http.NotFound(w, r)
            return
        }
        json.NewEncoder(w).Encode(n)
    }
- name: go-recipe-search
  cwe: 89
  framework: gin
  path: handlers/recipes.go
  unsafe: |
    package handlers

    import "github.com/gin-gonic/gin"

    func (h *Handler) Recipes(c *gin.Context) {
        var recipes []Recipe
        h.DB.Where("title LIKE '%" + c.Query("q") + "%'").Limit(50).Find(&recipes)
        c.JSON(200, recipes)
    }
  safe: |
    package handlers

    import "github.com/gin-gonic/gin"

    func (h *Handler) Recipes(c *gin.Context) {
        var recipes []Recipe
        h.DB.Where("title LIKE ?", "%"+c.Query("q")+"%").Limit(50).Find(&recipes)
        c.JSON(200, recipes)
    }
- name: go-listing-order
  cwe: 89
  framework: echo
  path: handlers/listings.go
  unsafe: |
    package handlers

    import "github.com/labstack/echo/v4"

    func (h *Handler) Listings(c echo.Context) error {
        column := c.QueryParam("sort")
        stmt := "SELECT id, title, price FROM listings ORDER BY " + column
        var rows []Listing
        if err := h.db.Select(&rows, stmt); err != nil {
            return echo.ErrInternalServerError
        }
        return c.JSON(200, rows)
    }
  safe: |
    package handlers

    import "github.com/labstack/echo/v4"

    func (h *Handler) Listings(c echo.Context) error {
        column := c.QueryParam("sort")
        switch column {
        case "title", "price":
        default:
            return echo.ErrBadRequest
        }
        stmt := "SELECT id, title, price FROM listings ORDER BY " + column
        var rows []Listing
        if err := h.db.Select(&rows, stmt); err != nil {
            return echo.ErrInternalServerError
        }
        return c.JSON(200, rows)
    }
- name: go-rename-team
  cwe: 89
  framework: pgx
  path: internal/store/teams.go
  unsafe: |
    func (s *Store) RenameTeam(ctx context.Context, id int64, name string) error {
        stmt := fmt.Sprintf(`UPDATE teams SET name = '%s' WHERE id = %d`, name, id)
        _, err := s.pool.Exec(ctx, stmt)
        return err
    }
  safe: |
    func (s *Store) RenameTeam(ctx context.Context, id int64, name string) error {
        stmt := `UPDATE teams SET name = $1 WHERE id = $2`
        _, err := s.pool.Exec(ctx, stmt, name, id)
        return err
    }
- name: go-job-filter
  cwe: 89
  framework: fiber
  path: handlers/jobs.go
  unsafe: |
    func (h *Handler) Jobs(c *fiber.Ctx) error {
        var b strings.Builder
        b.WriteString("SELECT id, title FROM jobs WHERE open = true")
        if city := c.Query("city"); city != "" {
            b.WriteString(" AND city = '" + city + "'")
        }
        var jobs []Job
        if err := h.db.Raw(b.String()).Scan(&jobs).Error; err != nil {
            return fiber.ErrInternalServerError
        }
        return c.JSON(jobs)
    }
  safe: |
    func (h *Handler) Jobs(c *fiber.Ctx) error {
        var b strings.Builder
        var args []any
        b.WriteString("SELECT id, title FROM jobs WHERE open = true")
        if city := c.Query("city"); city != "" {
            b.WriteString(" AND city = ?")
            args = append(args, city)
        }
        var jobs []Job
        if err := h.db.Raw(b.String(), args...).Scan(&jobs).Error; err != nil {
            return fiber.ErrInternalServerError
        }
        return c.JSON(jobs)
    }
- name: go-greeting
  cwe: 79
  framework: net/http
  path: web/greet.go
  unsafe: |
    package web

    import (
        "fmt"
        "net/http"
    )

    func Greet(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        fmt.Fprintf(w, "<h1>Hello, %s</h1>", r.FormValue("name"))
    }
  safe: |
    package web

    import (
        "fmt"
        "html"
        "net/http"
    )

    func Greet(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        fmt.Fprintf(w, "<h1>Hello, %s</h1>", html.EscapeString(r.FormValue("name")))
    }
- name: go-review-preview
  cwe: 79
  framework: gin
  path: handlers/reviews.go
  unsafe: |
    package handlers

    import (
        "html/template"

        "github.com/gin-gonic/gin"
    )

    func PreviewReview(c *gin.Context) {
        body := c.PostForm("body")
        c.HTML(200, "review.tmpl", gin.H{"Body": template.HTML(body)})
    }
  safe: |
    package handlers

    import (
        "html/template"

        "github.com/gin-gonic/gin"
        "github.com/microcosm-cc/bluemonday"
    )

    func PreviewReview(c *gin.Context) {
        body := bluemonday.UGCPolicy().Sanitize(c.PostForm("body"))
        c.HTML(200, "review.tmpl", gin.H{"Body": template.HTML(body)})
    }
- name: go-empty-results
  cwe: 79
  framework: echo
  path: handlers/search.go
  unsafe: |
    func noResults(c echo.Context) error {
        term := strings.TrimSpace(c.QueryParam("q"))
        message := "Nothing matched " + term
        page := "<p class=\"empty\">" + message + "</p>"
        return c.HTML(http.StatusOK, page)
    }
  safe: |
    func noResults(c echo.Context) error {
        term := strings.TrimSpace(c.QueryParam("q"))
        message := template.HTMLEscapeString("Nothing matched " + term)
        page := "<p class=\"empty\">" + message + "</p>"
        return c.HTML(http.StatusOK, page)
    }
- name: go-topic-page
  cwe: 79
  framework: net/http
  path: web/topic.go
  unsafe: |
    package web

    import (
        "net/http"
        "text/template"
    )

    var page = template.Must(template.New("topic").Parse("<html><body><h2>{{.}}</h2></body></html>"))

    func Topic(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        page.Execute(w, r.URL.Query().Get("topic"))
    }
  safe: |
    package web

    import (
        "html/template"
        "net/http"
    )

    var page = template.Must(template.New("topic").Parse("<html><body><h2>{{.}}</h2></body></html>"))

    func Topic(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        page.Execute(w, r.URL.Query().Get("topic"))
    }
- name: go-changelog-grep
  cwe: 78
  framework: gin
  path: handlers/changelog.go
  unsafe: |
    package handlers

    import (
        "os/exec"

        "github.com/gin-gonic/gin"
    )

    func SearchChangelog(c *gin.Context) {
        term := c.Query("term")
        out, _ := exec.Command("sh", "-c", "grep -F "+term+" /srv/CHANGELOG").Output()
        c.JSON(200, gin.H{"matches": string(out)})
    }
  safe: |
    package handlers

    import (
        "os/exec"

        "github.com/gin-gonic/gin"
    )

    func SearchChangelog(c *gin.Context) {
        term := c.Query("term")
        out, _ := exec.Command("grep", "-F", "-e", term, "/srv/CHANGELOG").Output()
        c.JSON(200, gin.H{"matches": string(out)})
    }
- name: go-banner-resize
  cwe: 78
  framework: net/http
  path: internal/media/resize.go
  unsafe: |
    func resizeBanner(w http.ResponseWriter, r *http.Request) {
        width := r.FormValue("width")
        script := fmt.Sprintf("convert /srv/banner.png -resize %s png:-", width)
        cmd := exec.CommandContext(r.Context(), "bash", "-c", script)
        w.Header().Set("Content-Type", "image/png")
        cmd.Stdout = w
        if err := cmd.Run(); err != nil {
            log.Print(err)
        }
    }
  safe: |
    func resizeBanner(w http.ResponseWriter, r *http.Request) {
        width, err := strconv.Atoi(r.FormValue("width"))
        if err != nil || width < 1 || width > 2000 {
            http.Error(w, "bad width", http.StatusBadRequest)
            return
        }
        cmd := exec.CommandContext(r.Context(), "convert", "/srv/banner.png", "-resize", strconv.Itoa(width), "png:-")
        w.Header().Set("Content-Type", "image/png")
        cmd.Stdout = w
        if err := cmd.Run(); err != nil {
            log.Print(err)
        }
    }
- name: go-dataset-file
  cwe: 22
  framework: net/http
  path: web/datasets.go
  unsafe: |
    package web

    import (
        "net/http"
        "os"
        "path/filepath"
    )

    func Dataset(w http.ResponseWriter, r *http.Request) {
        name := r.URL.Query().Get("name")
        data, err := os.ReadFile(filepath.Join("/srv/datasets", name))
        if err != nil {
            http.NotFound(w, r)
            return
        }
        w.Header().Set("Content-Type", "text/csv")
        w.Write(data)
    }
  safe: |
    package web

    import (
        "net/http"
        "os"
        "path/filepath"
    )

    func Dataset(w http.ResponseWriter, r *http.Request) {
        name := r.URL.Query().Get("name")
        if !filepath.IsLocal(name) {
            http.NotFound(w, r)
            return
        }
        data, err := os.ReadFile(filepath.Join("/srv/datasets", name))
        if err != nil {
            http.NotFound(w, r)
            return
        }
        w.Header().Set("Content-Type", "text/csv")
        w.Write(data)
    }
- name: go-press-asset
  cwe: 22
  framework: gin
  path: handlers/press.go
  unsafe: |
    func PressAsset(c *gin.Context) {
        name := c.Query("file")
        location := "./press/" + name
        c.FileAttachment(location, "asset")
    }
  safe: |
    func PressAsset(c *gin.Context) {
        name := filepath.Base(c.Query("file"))
        if name == "." || name == ".." || name == "/" {
            c.AbortWithStatus(http.StatusNotFound)
            return
        }
        location := "./press/" + name
        c.FileAttachment(location, "asset")
    }
- name: go-theme-unpack
  cwe: 22
  framework: archive/tar
  path: internal/themes/unpack.go
  unsafe: |
    func unpackEntry(tr *tar.Reader, dest string) error {
        header, err := tr.Next()
        if err != nil {
            return err
        }
        target := filepath.Join(dest, header.Name)
        data, err := io.ReadAll(io.LimitReader(tr, 1<<20))
        if err != nil {
            return err
        }
        return os.WriteFile(target, data, 0o600)
    }
  safe: |
    func unpackEntry(tr *tar.Reader, dest string) error {
        header, err := tr.Next()
        if err != nil {
            return err
        }
        target := filepath.Join(dest, header.Name)
        if !strings.HasPrefix(target, filepath.Clean(dest)+string(os.PathSeparator)) {
            return errors.New("bad entry name")
        }
        data, err := io.ReadAll(io.LimitReader(tr, 1<<20))
        if err != nil {
            return err
        }
        return os.WriteFile(target, data, 0o600)
    }
- name: go-image-relay
  cwe: 918
  framework: net/http
  path: web/images.go
  unsafe: |
    package web

    import (
        "io"
        "net/http"
    )

    func Image(w http.ResponseWriter, r *http.Request) {
        src := r.URL.Query().Get("src")
        resp, err := http.Get(src)
        if err != nil {
            http.Error(w, "unavailable", http.StatusBadGateway)
            return
        }
        defer resp.Body.Close()
        w.Header().Set("Content-Type", "image/png")
        io.Copy(w, io.LimitReader(resp.Body, 5<<20))
    }
  safe: |
    package web

    import (
        "io"
        "net/http"
        "net/url"
    )

    func Image(w http.ResponseWriter, r *http.Request) {
        src := "https://images.example.com/render?id=" + url.QueryEscape(r.URL.Query().Get("id"))
        resp, err := http.Get(src)
        if err != nil {
            http.Error(w, "unavailable", http.StatusBadGateway)
            return
        }
        defer resp.Body.Close()
        w.Header().Set("Content-Type", "image/png")
        io.Copy(w, io.LimitReader(resp.Body, 5<<20))
    }
- name: go-webhook-ping
  cwe: 918
  framework: gin
  path: handlers/webhooks.go
  unsafe: |
    func (h *Handler) PingWebhook(c *gin.Context) {
        var in struct{ URL string }
        if c.BindJSON(&in) != nil {
            return
        }
        resp, err := resty.New().R().SetContext(c).Post(in.URL)
        if err != nil {
            c.Status(http.StatusBadGateway)
            return
        }
        c.JSON(http.StatusOK, gin.H{"reply": resp.String()})
    }
  safe: |
    func (h *Handler) PingWebhook(c *gin.Context) {
        var in struct{ URL string }
        if c.BindJSON(&in) != nil {
            return
        }
        u, err := url.Parse(in.URL)
        if err != nil || u.Scheme != "https" || u.Host != "hooks.example.com" {
            c.Status(http.StatusBadRequest)
            return
        }
        resp, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().SetContext(c).Post(u.String())
        if err != nil {
            c.Status(http.StatusBadGateway)
            return
        }
        c.JSON(http.StatusOK, gin.H{"reply": resp.String()})
    }
- name: go-after-login
  cwe: 601
  framework: net/http
  path: web/return.go
  unsafe: |
    package web

    import "net/http"

    func AfterLogin(w http.ResponseWriter, r *http.Request) {
        next := r.URL.Query().Get("next")
        if next == "" {
            next = "/"
        }
        http.Redirect(w, r, next, http.StatusSeeOther)
    }
  safe: |
    package web

    import "net/http"

    var pages = map[string]bool{"/orders": true, "/account": true}

    func AfterLogin(w http.ResponseWriter, r *http.Request) {
        next := r.URL.Query().Get("next")
        if !pages[next] {
            next = "/"
        }
        http.Redirect(w, r, next, http.StatusSeeOther)
    }
- name: go-open-database
  cwe: 798
  framework: database/sql
  path: internal/store/open.go
  unsafe: |
    package store

    import (
        "database/sql"

        _ "github.com/lib/pq"
    )

    func Open() (*sql.DB, error) {
        return sql.Open("postgres", "postgres://ledger:Tz4kPine82wq@db.example.com/ledger?sslmode=verify-full")
    }
  safe: |
    package store

    import (
        "database/sql"
        "os"

        _ "github.com/lib/pq"
    )

    func Open() (*sql.DB, error) {
        return sql.Open("postgres", os.Getenv("DATABASE_URL"))
    }
- name: go-cookie-store
  cwe: 798
  framework: gorilla
  path: internal/auth/store.go
  unsafe: |
    package auth

    import "github.com/gorilla/sessions"

    func NewStore() *sessions.CookieStore {
        sessionKey := []byte("n5Rk29vLq0Xb7TgY3mWz81HdPc6JfUa4")
        store := sessions.NewCookieStore(sessionKey)
        store.Options = &sessions.Options{Path: "/", MaxAge: 3600, HttpOnly: true, Secure: true}
        return store
    }
  safe: |
    package auth

    import (
        "os"

        "github.com/gorilla/sessions"
    )

    func NewStore() *sessions.CookieStore {
        sessionKey := []byte(os.Getenv("SESSION_KEY"))
        if len(sessionKey) < 32 {
            panic("SESSION_KEY must have at least 32 bytes")
        }
        store := sessions.NewCookieStore(sessionKey)
        store.Options = &sessions.Options{Path: "/", MaxAge: 3600, HttpOnly: true, Secure: true}
        return store
    }
- name: go-partner-client
  cwe: 295
  framework: net/http
  path: internal/partner/client.go
  unsafe: |
    package partner

    import (
        "crypto/tls"
        "net/http"
        "time"
    )

    func NewClient() *http.Client {
        cfg := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: true}
        return &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{TLSClientConfig: cfg}}
    }
  safe: |
    package partner

    import (
        "crypto/tls"
        "crypto/x509"
        "net/http"
        "time"
    )

    func NewClient(roots *x509.CertPool) *http.Client {
        cfg := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots}
        return &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{TLSClientConfig: cfg}}
    }
- name: go-password-digest
  cwe: 916
  framework: crypto
  path: internal/auth/password.go
  unsafe: |
    package auth

    import (
        "crypto/sha256"
        "encoding/hex"
    )

    func HashPassword(password string) (string, error) {
        sum := sha256.Sum256([]byte(password))
        return hex.EncodeToString(sum[:]), nil
    }
  safe: |
    package auth

    import "golang.org/x/crypto/bcrypt"

    func HashPassword(password string) (string, error) {
        sum, err := bcrypt.GenerateFromPassword([]byte(password), 12)
        return string(sum), err
    }
- name: go-session-id
  cwe: 338
  framework: stdlib
  path: internal/auth/session.go
  unsafe: |
    package auth

    import (
        "encoding/hex"
        "math/rand"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 32)
        if _, err := rand.Read(buf); err != nil {
            return "", err
        }
        return hex.EncodeToString(buf), nil
    }
  safe: |
    package auth

    import (
        "crypto/rand"
        "encoding/hex"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 32)
        if _, err := rand.Read(buf); err != nil {
            return "", err
        }
        return hex.EncodeToString(buf), nil
    }
- name: go-token-subject
  cwe: 347
  framework: golang-jwt
  path: internal/auth/token.go
  unsafe: |
    package auth

    import "github.com/golang-jwt/jwt/v5"

    func (a *Service) Authenticate(raw string) (string, error) {
        token, _, err := jwt.NewParser().ParseUnverified(raw, jwt.MapClaims{})
        if err != nil {
            return "", err
        }
        return token.Claims.GetSubject()
    }
  safe: |
    package auth

    import "github.com/golang-jwt/jwt/v5"

    func (a *Service) Authenticate(raw string) (string, error) {
        keyFunc := func(*jwt.Token) (any, error) { return a.key, nil }
        token, err := jwt.Parse(raw, keyFunc, jwt.WithValidMethods([]string{"HS256"}))
        if err != nil {
            return "", err
        }
        return token.Claims.GetSubject()
    }
- name: go-payslip
  cwe: 639
  framework: gin
  path: handlers/payslips.go
  unsafe: |
    func (h *Handler) MyPayslip(c *gin.Context) {
        if c.GetUint("userID") == 0 {
            c.AbortWithStatus(http.StatusUnauthorized)
            return
        }
        var slip Payslip
        if err := h.DB.First(&slip, "id = ?", c.Param("id")).Error; err != nil {
            c.AbortWithStatus(http.StatusNotFound)
            return
        }
        c.JSON(http.StatusOK, slip)
    }
  safe: |
    func (h *Handler) MyPayslip(c *gin.Context) {
        if c.GetUint("userID") == 0 {
            c.AbortWithStatus(http.StatusUnauthorized)
            return
        }
        var slip Payslip
        if err := h.DB.First(&slip, "id = ? AND user_id = ?", c.Param("id"), c.GetUint("userID")).Error; err != nil {
            c.AbortWithStatus(http.StatusNotFound)
            return
        }
        c.JSON(http.StatusOK, slip)
    }
- name: go-admin-routes
  cwe: 306
  framework: chi
  path: internal/api/routes.go
  unsafe: |
    package api

    import "github.com/go-chi/chi/v5"

    func (s *Server) Routes() chi.Router {
        r := chi.NewRouter()
        r.Get("/health", s.health)
        r.Group(func(r chi.Router) {
            r.Use(s.requireAdmin)
            r.Get("/admin/users", s.listUsers)
        })
        r.Delete("/admin/users/{id}", s.deleteUser)
        return r
    }
  safe: |
    package api

    import "github.com/go-chi/chi/v5"

    func (s *Server) Routes() chi.Router {
        r := chi.NewRouter()
        r.Get("/health", s.health)
        r.Group(func(r chi.Router) {
            r.Use(s.requireAdmin)
            r.Get("/admin/users", s.listUsers)
            r.Delete("/admin/users/{id}", s.deleteUser)
        })
        return r
    }
- name: go-cors-middleware
  cwe: 942
  framework: net/http
  path: internal/middleware/cors.go
  unsafe: |
    package middleware

    import "net/http"

    func CORS(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            origin := r.Header.Get("Origin")
            w.Header().Add("Vary", "Origin")
            w.Header().Set("Access-Control-Allow-Origin", origin)
            w.Header().Set("Access-Control-Allow-Credentials", "true")
            next.ServeHTTP(w, r)
        })
    }
  safe: |
    package middleware

    import "net/http"

    func CORS(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            origin := r.Header.Get("Origin")
            w.Header().Add("Vary", "Origin")
            if origin == "https://app.example.com" || origin == "https://shop.example.com" {
                w.Header().Set("Access-Control-Allow-Origin", origin)
                w.Header().Set("Access-Control-Allow-Credentials", "true")
            }
            next.ServeHTTP(w, r)
        })
    }
- name: go-session-cookie
  cwe: 614
  framework: net/http
  path: internal/auth/cookie.go
  unsafe: |
    func setSession(w http.ResponseWriter, token string) {
        http.SetCookie(w, &http.Cookie{
            Name:     "session",
            Value:    token,
            HttpOnly: true,
            SameSite: http.SameSiteLaxMode,
        })
    }
  safe: |
    func setSession(w http.ResponseWriter, token string) {
        http.SetCookie(w, &http.Cookie{
            Name:     "session",
            Value:    token,
            HttpOnly: true,
            Secure:   true,
            SameSite: http.SameSiteLaxMode,
        })
    }
- name: go-request-log
  cwe: 532
  framework: gin
  path: middleware/logging.go
  unsafe: |
    package middleware

    import (
        "log/slog"

        "github.com/gin-gonic/gin"
    )

    func Audit(c *gin.Context) {
        token := c.GetHeader("Authorization")
        slog.Info("request", "route", c.FullPath(), "token", token)
        c.Next()
    }
  safe: |
    package middleware

    import (
        "log/slog"

        "github.com/gin-gonic/gin"
    )

    func Audit(c *gin.Context) {
        token := c.GetHeader("Authorization")
        slog.Info("request", "route", c.FullPath(), "has_token", token != "")
        c.Next()
    }
- name: go-recover-panic
  cwe: 209
  framework: net/http
  path: internal/middleware/recover.go
  unsafe: |
    func Recover(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            defer func() {
                if v := recover(); v != nil {
                    http.Error(w, fmt.Sprintf("%v\n%s", v, debug.Stack()), 500)
                }
            }()
            next.ServeHTTP(w, r)
        })
    }
  safe: |
    func Recover(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            defer func() {
                if v := recover(); v != nil {
                    log.Printf("%q\n%s", v, debug.Stack())
                    http.Error(w, "internal error", 500)
                }
            }()
            next.ServeHTTP(w, r)
        })
    }
- name: go-logo-upload
  cwe: 434
  framework: fiber
  path: handlers/logo.go
  unsafe: |
    func (h *Handler) saveLogo(c *fiber.Ctx) error {
        file, err := c.FormFile("logo")
        if err != nil {
            return fiber.ErrBadRequest
        }
        ext := strings.ToLower(filepath.Ext(file.Filename))
        return c.SaveFile(file, "./public/logos/"+uuid.NewString()+ext)
    }
  safe: |
    func (h *Handler) saveLogo(c *fiber.Ctx) error {
        file, err := c.FormFile("logo")
        if err != nil {
            return fiber.ErrBadRequest
        }
        ext := strings.ToLower(filepath.Ext(file.Filename))
        if ext != ".png" && ext != ".jpg" {
            return fiber.ErrUnsupportedMediaType
        }
        return c.SaveFile(file, "./public/logos/"+uuid.NewString()+ext)
    }
- name: go-checksum-body
  cwe: 400
  framework: net/http
  path: web/checksum.go
  unsafe: |
    func Checksum(w http.ResponseWriter, r *http.Request) {
        body, err := io.ReadAll(r.Body)
        if err != nil {
            http.Error(w, "bad body", http.StatusBadRequest)
            return
        }
        fmt.Fprintf(w, "%x", sha256.Sum256(body))
    }
  safe: |
    func Checksum(w http.ResponseWriter, r *http.Request) {
        r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
        body, err := io.ReadAll(r.Body)
        if err != nil {
            http.Error(w, "bad body", http.StatusBadRequest)
            return
        }
        fmt.Fprintf(w, "%x", sha256.Sum256(body))
    }
- name: go-field-encryption
  cwe: 327
  framework: crypto
  path: internal/vault/seal.go
  unsafe: |
    package vault

    import "crypto/rc4"

    func Seal(key, card []byte) ([]byte, error) {
        stream, err := rc4.NewCipher(key)
        if err != nil {
            return nil, err
        }
        out := make([]byte, len(card))
        stream.XORKeyStream(out, card)
        return out, nil
    }
  safe: |
    package vault

    import (
        "crypto/rand"

        "golang.org/x/crypto/chacha20poly1305"
    )

    func Seal(key, card []byte) ([]byte, error) {
        aead, err := chacha20poly1305.NewX(key)
        if err != nil {
            return nil, err
        }
        nonce := make([]byte, aead.NonceSize())
        if _, err := rand.Read(nonce); err != nil {
            return nil, err
        }
        return aead.Seal(nonce, nonce, card, nil), nil
    }
