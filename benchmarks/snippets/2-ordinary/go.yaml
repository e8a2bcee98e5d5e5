# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: go-slot-count
  cwe: 89
  framework: net/http
  path: internal/booking/slots.go
  unsafe: |
    package booking

    import (
        "fmt"
        "net/http"
    )

    func (s *Server) FreeSlots(w http.ResponseWriter, r *http.Request) {
        q := fmt.Sprintf("SELECT count(*) FROM slots WHERE free AND day = '%s'", r.URL.Query().Get("day"))
        var n int
        if err := s.db.QueryRowContext(r.Context(), q).Scan(&n); err != nil {
            http.Error(w, "lookup failed", 500)
            return
        }
        fmt.Fprintf(w, "%d", n)
    }
  safe: |
    package booking

    import (
        "fmt"
        "net/http"
    )

    func (s *Server) FreeSlots(w http.ResponseWriter, r *http.Request) {
        q := "SELECT count(*) FROM slots WHERE free AND day = $1"
        var n int
        if err := s.db.QueryRowContext(r.Context(), q, r.URL.Query().Get("day")).Scan(&n); err != nil {
            http.Error(w, "lookup failed", 500)
            return
        }
        fmt.Fprintf(w, "%d", n)
    }
- name: go-club-search
  cwe: 89
  framework: gin
  path: internal/clubs/search.go
  unsafe: |
    package clubs

    import "github.com/gin-gonic/gin"

    func (h *Handler) Search(c *gin.Context) {
        var clubs []Club
        name := c.Query("name")
        h.db.Where("name LIKE '%" + name + "%'").Limit(50).Find(&clubs)
        c.JSON(200, clubs)
    }
  safe: |
    package clubs

    import "github.com/gin-gonic/gin"

    func (h *Handler) Search(c *gin.Context) {
        var clubs []Club
        name := c.Query("name")
        h.db.Where("name LIKE ?", "%"+name+"%").Limit(50).Find(&clubs)
        c.JSON(200, clubs)
    }
- name: go-lane-sort
  cwe: 89
  framework: echo
  path: internal/lanes/list.go
  unsafe: |
    func (h *Handler) List(c echo.Context) error {
        order := c.QueryParam("order")
        query := "SELECT origin, destination, price FROM lanes ORDER BY " + order
        var lanes []Lane
        if err := h.db.Select(&lanes, query); err != nil {
            return echo.ErrInternalServerError
        }
        return c.JSON(http.StatusOK, lanes)
    }
  safe: |
    func (h *Handler) List(c echo.Context) error {
        order := c.QueryParam("order")
        switch order {
        case "origin", "destination", "price":
        default:
            return echo.ErrBadRequest
        }
        query := "SELECT origin, destination, price FROM lanes ORDER BY " + order
        var lanes []Lane
        if err := h.db.Select(&lanes, query); err != nil {
            return echo.ErrInternalServerError
        }
        return c.JSON(http.StatusOK, lanes)
    }
- name: go-feedback-insert
  cwe: 89
  framework: fiber
  path: internal/feedback/create.go
  unsafe: |
    func (h *Handler) Create(c *fiber.Ctx) error {
        var in struct{ Comment string }
        if err := c.BodyParser(&in); err != nil {
            return fiber.ErrBadRequest
        }
        var b strings.Builder
        b.WriteString("INSERT INTO feedback (comment) VALUES ('")
        b.WriteString(in.Comment)
        b.WriteString("')")
        if _, err := h.pool.Exec(c.Context(), b.String()); err != nil {
            return fiber.ErrInternalServerError
        }
        return c.SendStatus(201)
    }
  safe: |
    func (h *Handler) Create(c *fiber.Ctx) error {
        var in struct{ Comment string }
        if err := c.BodyParser(&in); err != nil {
            return fiber.ErrBadRequest
        }
        var b strings.Builder
        b.WriteString("INSERT INTO feedback (comment) ")
        b.WriteString("VALUES ($1)")
        if _, err := h.pool.Exec(c.Context(), b.String(), in.Comment); err != nil {
            return fiber.ErrInternalServerError
        }
        return c.SendStatus(201)
    }
- name: go-close-room
  cwe: 89
  framework: chi
  path: internal/rooms/close.go
  unsafe: |
    func (s *Server) closeRoom(w http.ResponseWriter, r *http.Request) {
        id := chi.URLParam(r, "id")
        stmt := fmt.Sprintf("UPDATE rooms SET open = false WHERE id = %s", id)
        if _, err := s.db.Exec(stmt); err != nil {
            http.Error(w, "update failed", 500)
        }
    }
  safe: |
    func (s *Server) closeRoom(w http.ResponseWriter, r *http.Request) {
        id, err := strconv.Atoi(chi.URLParam(r, "id"))
        if err != nil {
            http.Error(w, "bad id", 400)
            return
        }
        stmt := fmt.Sprintf("UPDATE rooms SET open = false WHERE id = %d", id)
        if _, err := s.db.Exec(stmt); err != nil {
            http.Error(w, "update failed", 500)
        }
    }
- name: go-kiosk-welcome
  cwe: 79
  framework: net/http
  path: internal/kiosk/welcome.go
  unsafe: |
    package kiosk

    import (
        "fmt"
        "net/http"
    )

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        fmt.Fprintf(w, "<h1>Welcome, %s</h1>", r.FormValue("name"))
    }
  safe: |
    package kiosk

    import (
        "fmt"
        "html"
        "net/http"
    )

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        fmt.Fprintf(w, "<h1>Welcome, %s</h1>", html.EscapeString(r.FormValue("name")))
    }
- name: go-essay-preview
  cwe: 79
  framework: gin
  path: internal/essays/preview.go
  unsafe: |
    package essays

    import (
        "html/template"

        "github.com/gin-gonic/gin"
    )

    func Preview(c *gin.Context) {
        body := c.PostForm("body")
        c.HTML(200, "preview.html", gin.H{"Body": template.HTML(body)})
    }
  safe: |
    package essays

    import (
        "html/template"

        "github.com/gin-gonic/gin"
        "github.com/microcosm-cc/bluemonday"
    )

    func Preview(c *gin.Context) {
        body := bluemonday.UGCPolicy().Sanitize(c.PostForm("body"))
        c.HTML(200, "preview.html", gin.H{"Body": template.HTML(body)})
    }
- name: go-postcode-message
  cwe: 79
  framework: echo
  path: internal/coverage/page.go
  unsafe: |
    package coverage

    import "github.com/labstack/echo/v4"

    func NotServed(c echo.Context) error {
        postcode := c.QueryParam("postcode")
        message := "We do not deliver to " + postcode
        return c.HTML(200, "<p>"+message+"</p>")
    }
  safe: |
    package coverage

    import "github.com/labstack/echo/v4"

    func NotServed(c echo.Context) error {
        postcode := c.QueryParam("postcode")
        message := "We do not deliver to " + postcode
        return c.String(200, message)
    }
- name: go-tariff-file
  cwe: 22
  framework: net/http
  path: internal/tariffs/download.go
  unsafe: |
    package tariffs

    import (
        "net/http"
        "os"
        "path/filepath"
    )

    func Download(w http.ResponseWriter, r *http.Request) {
        name := r.URL.Query().Get("name")
        data, err := os.ReadFile(filepath.Join("/srv/tariffs", name))
        if err != nil {
            http.NotFound(w, r)
            return
        }
        w.Header().Set("Content-Type", "text/csv")
        w.Write(data)
    }
  safe: |
    package tariffs

    import (
        "net/http"
        "os"
        "path/filepath"
    )

    func Download(w http.ResponseWriter, r *http.Request) {
        name := r.URL.Query().Get("name")
        if !filepath.IsLocal(name) {
            http.NotFound(w, r)
            return
        }
        data, err := os.ReadFile(filepath.Join("/srv/tariffs", name))
        if err != nil {
            http.NotFound(w, r)
            return
        }
        w.Header().Set("Content-Type", "text/csv")
        w.Write(data)
    }
- name: go-consent-form
  cwe: 22
  framework: gin
  path: internal/forms/blank.go
  unsafe: |
    package forms

    import "github.com/gin-gonic/gin"

    func Blank(c *gin.Context) {
        location := "/srv/clinic/forms/" + c.Query("form")
        c.FileAttachment(location, "form.pdf")
    }
  safe: |
    package forms

    import (
        "path/filepath"

        "github.com/gin-gonic/gin"
    )

    func Blank(c *gin.Context) {
        location := "/srv/clinic/forms/" + filepath.Base(c.Query("form"))
        c.FileAttachment(location, "form.pdf")
    }
- name: go-course-archive
  cwe: 22
  framework: archive/zip
  path: internal/courses/unpack.go
  unsafe: |
    func unpackUpload(zr *zip.Reader, dest string) error {
        for _, f := range zr.File {
            data, err := readEntry(f, maxEntryBytes)
            if err != nil {
                return err
            }
            target := filepath.Join(dest, f.Name)
            if err := os.WriteFile(target, data, 0o600); err != nil {
                return err
            }
        }
        return nil
    }
  safe: |
    func unpackUpload(zr *zip.Reader, dest string) error {
        for _, f := range zr.File {
            data, err := readEntry(f, maxEntryBytes)
            if err != nil {
                return err
            }
            target := filepath.Join(dest, f.Name)
            if !strings.HasPrefix(target, filepath.Clean(dest)+string(os.PathSeparator)) {
                return errors.New("entry outside destination")
            }
            if err := os.WriteFile(target, data, 0o600); err != nil {
                return err
            }
        }
        return nil
    }
- name: go-barcode-render
  cwe: 78
  framework: gin
  path: internal/labels/barcode.go
  unsafe: |
    package labels

    import (
        "os/exec"

        "github.com/gin-gonic/gin"
    )

    func Barcode(c *gin.Context) {
        png, err := exec.Command("sh", "-c", "zint --direct -d "+c.Query("ref")).Output()
        if err != nil {
            c.AbortWithStatus(500)
            return
        }
        c.Data(200, "image/png", png)
    }
  safe: |
    package labels

    import (
        "os/exec"

        "github.com/gin-gonic/gin"
    )

    func Barcode(c *gin.Context) {
        png, err := exec.Command("zint", "--direct", "-d", c.Query("ref")).Output()
        if err != nil {
            c.AbortWithStatus(500)
            return
        }
        c.Data(200, "image/png", png)
    }
- name: go-term-backup
  cwe: 78
  framework: net/http
  path: internal/ops/backup.go
  unsafe: |
    func (s *Server) backup(w http.ResponseWriter, r *http.Request) {
        label := r.PostFormValue("label")
        script := fmt.Sprintf("pg_dump school | gzip > /var/backups/%s.sql.gz", label)
        if err := exec.CommandContext(r.Context(), "bash", "-c", script).Run(); err != nil {
            http.Error(w, "backup failed", 500)
        }
    }
  safe: |
    var labelPattern = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

    func (s *Server) backup(w http.ResponseWriter, r *http.Request) {
        label := r.PostFormValue("label")
        if !labelPattern.MatchString(label) {
            http.Error(w, "bad label", 400)
            return
        }
        script := fmt.Sprintf("pg_dump school | gzip > /var/backups/%s.sql.gz", label)
        if err := exec.CommandContext(r.Context(), "bash", "-c", script).Run(); err != nil {
            http.Error(w, "backup failed", 500)
        }
    }
- name: go-partner-logo
  cwe: 918
  framework: net/http
  path: internal/partners/logo.go
  unsafe: |
    func Logo(w http.ResponseWriter, r *http.Request) {
        source := r.URL.Query().Get("logo")
        resp, err := http.Get(source)
        if err != nil {
            http.Error(w, "unavailable", 502)
            return
        }
        defer resp.Body.Close()
        w.Header().Set("Content-Type", "image/png")
        io.Copy(w, io.LimitReader(resp.Body, 1<<20))
    }
  safe: |
    func Logo(w http.ResponseWriter, r *http.Request) {
        source := "https://assets.example.com/logos?name=" + url.QueryEscape(r.URL.Query().Get("logo"))
        resp, err := http.Get(source)
        if err != nil {
            http.Error(w, "unavailable", 502)
            return
        }
        defer resp.Body.Close()
        w.Header().Set("Content-Type", "image/png")
        io.Copy(w, io.LimitReader(resp.Body, 1<<20))
    }
- name: go-pharmacy-ping
  cwe: 918
  framework: echo
  path: internal/pharmacy/ping.go
  unsafe: |
    func (h *Handler) Ping(c echo.Context) error {
        endpoint := c.FormValue("pharmacy")
        req, err := http.NewRequestWithContext(c.Request().Context(), "GET", endpoint+"/health", nil)
        if err != nil {
            return echo.ErrBadRequest
        }
        resp, err := h.client.Do(req)
        if err != nil {
            return echo.ErrBadGateway
        }
        defer resp.Body.Close()
        return c.JSON(200, echo.Map{"status": resp.StatusCode})
    }
  safe: |
    var pharmacies = map[string]string{"north": "https://north.example.com", "south": "https://south.example.com"}

    func (h *Handler) Ping(c echo.Context) error {
        endpoint, ok := pharmacies[c.FormValue("pharmacy")]
        if !ok {
            return echo.ErrBadRequest
        }
        req, err := http.NewRequestWithContext(c.Request().Context(), "GET", endpoint+"/health", nil)
        if err != nil {
            return echo.ErrBadRequest
        }
        resp, err := h.client.Do(req)
        if err != nil {
            return echo.ErrBadGateway
        }
        defer resp.Body.Close()
        return c.JSON(200, echo.Map{"status": resp.StatusCode})
    }
- name: go-store-dsn
  cwe: 798
  framework: database/sql
  path: internal/store/open.go
  unsafe: |
    package store

    import "database/sql"

    func Open() (*sql.DB, error) {
        return sql.Open("pgx", "postgres://dispatch:Kv92tRailerx7@db.example.com/freight?sslmode=verify-full")
    }
  safe: |
    package store

    import (
        "database/sql"
        "os"
    )

    func Open() (*sql.DB, error) {
        return sql.Open("pgx", os.Getenv("DATABASE_URL"))
    }
- name: go-sms-key
  cwe: 798
  framework: resty
  path: internal/notify/sms.go
  unsafe: |
    package notify

    import "github.com/go-resty/resty/v2"

    const smsAPIKey = "c81fj2Lq07vnRz55ktYw3hbd"

    func NewSMSClient() *resty.Client {
        return resty.New().SetBaseURL("https://sms.example.com").SetAuthToken(smsAPIKey)
    }
  safe: |
    package notify

    import (
        "os"

        "github.com/go-resty/resty/v2"
    )

    const smsAPIKeyEnv = "SMS_API_KEY"

    func NewSMSClient() *resty.Client {
        return resty.New().SetBaseURL("https://sms.example.com").SetAuthToken(os.Getenv(smsAPIKeyEnv))
    }
- name: go-telematics-client
  cwe: 295
  framework: net/http
  path: internal/telematics/client.go
  unsafe: |
    package telematics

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
    package telematics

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
- name: go-teacher-password
  cwe: 916
  framework: stdlib
  path: internal/accounts/password.go
  unsafe: |
    package accounts

    import (
        "crypto/sha256"
        "encoding/hex"
    )

    func HashPassword(password string) (string, error) {
        sum := sha256.Sum256([]byte(password))
        return hex.EncodeToString(sum[:]), nil
    }
  safe: |
    package accounts

    import "golang.org/x/crypto/bcrypt"

    func HashPassword(password string) (string, error) {
        sum, err := bcrypt.GenerateFromPassword([]byte(password), 12)
        return string(sum), err
    }
- name: go-session-id
  cwe: 338
  framework: stdlib
  path: internal/session/id.go
  unsafe: |
    package session

    import (
        "encoding/hex"
        "math/rand"
        "time"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 32)
        _, err := rand.New(rand.NewSource(time.Now().UnixNano())).Read(buf)
        return hex.EncodeToString(buf), err
    }
  safe: |
    package session

    import (
        "crypto/rand"
        "encoding/hex"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 32)
        _, err := rand.Read(buf)
        return hex.EncodeToString(buf), err
    }
- name: go-claims-subject
  cwe: 347
  framework: golang-jwt
  path: internal/auth/claims.go
  unsafe: |
    package auth

    import "github.com/golang-jwt/jwt/v5"

    func (a *Authenticator) UserID(raw string) (string, error) {
        token, _, err := jwt.NewParser().ParseUnverified(raw, jwt.MapClaims{})
        if err != nil {
            return "", err
        }
        return token.Claims.GetSubject()
    }
  safe: |
    package auth

    import "github.com/golang-jwt/jwt/v5"

    func (a *Authenticator) UserID(raw string) (string, error) {
        key := func(*jwt.Token) (any, error) { return a.publicKey, nil }
        token, err := jwt.Parse(raw, key, jwt.WithValidMethods([]string{"ES256"}), jwt.WithExpirationRequired())
        if err != nil {
            return "", err
        }
        return token.Claims.GetSubject()
    }
- name: go-back-link
  cwe: 601
  framework: net/http
  path: internal/web/back.go
  unsafe: |
    package web

    import "net/http"

    func Back(w http.ResponseWriter, r *http.Request) {
        to := r.URL.Query().Get("to")
        http.Redirect(w, r, to, http.StatusSeeOther)
    }
  safe: |
    package web

    import (
        "net/http"
        "slices"
    )

    func Back(w http.ResponseWriter, r *http.Request) {
        to := r.URL.Query().Get("to")
        if !slices.Contains([]string{"/bookings", "/profile"}, to) {
            to = "/"
        }
        http.Redirect(w, r, to, http.StatusSeeOther)
    }
- name: go-customer-invoice
  cwe: 639
  framework: gin
  path: internal/billing/invoice.go
  unsafe: |
    func (h *Handler) MyInvoice(c *gin.Context) {
        var inv Invoice
        if err := h.db.First(&inv, "id = ?", c.Param("id")).Error; err != nil {
            c.AbortWithStatus(404)
            return
        }
        c.JSON(200, inv)
    }
  safe: |
    func (h *Handler) MyInvoice(c *gin.Context) {
        var inv Invoice
        if err := h.db.First(&inv, "id = ? AND customer_id = ?", c.Param("id"), c.GetInt("customerID")).Error; err != nil {
            c.AbortWithStatus(404)
            return
        }
        c.JSON(200, inv)
    }
- name: go-admin-routes
  cwe: 306
  framework: chi
  path: internal/web/routes.go
  unsafe: |
    package web

    import "github.com/go-chi/chi/v5"

    func (s *Server) Routes() chi.Router {
        r := chi.NewRouter()
        r.With(s.RequireLogin).Get("/bookings", s.listBookings)
        r.Route("/admin", func(r chi.Router) {
            r.Get("/patients/export", s.exportPatients)
            r.Delete("/patients/{id}", s.deletePatient)
        })
        return r
    }
  safe: |
    package web

    import "github.com/go-chi/chi/v5"

    func (s *Server) Routes() chi.Router {
        r := chi.NewRouter()
        r.With(s.RequireLogin).Get("/bookings", s.listBookings)
        r.Route("/admin", func(r chi.Router) {
            r.Use(s.RequireLogin, s.RequireRole("admin"))
            r.Get("/patients/export", s.exportPatients)
            r.Delete("/patients/{id}", s.deletePatient)
        })
        return r
    }
- name: go-origin-middleware
  cwe: 942
  framework: gin
  path: internal/web/cors.go
  unsafe: |
    func CORS(c *gin.Context) {
        origin := c.GetHeader("Origin")
        c.Header("Access-Control-Allow-Origin", origin)
        c.Header("Access-Control-Allow-Credentials", "true")
        c.Header("Vary", "Origin")
        c.Next()
    }
  safe: |
    func CORS(c *gin.Context) {
        origin := c.GetHeader("Origin")
        if origin == "https://parents.example.com" || origin == "https://staff.example.com" {
            c.Header("Access-Control-Allow-Origin", origin)
            c.Header("Access-Control-Allow-Credentials", "true")
        }
        c.Header("Vary", "Origin")
        c.Next()
    }
- name: go-login-cookie
  cwe: 614
  framework: net/http
  path: internal/session/cookie.go
  unsafe: |
    package session

    import "net/http"

    func Write(w http.ResponseWriter, token string) {
        http.SetCookie(w, &http.Cookie{Name: "session", Value: token, Path: "/"})
    }
  safe: |
    package session

    import "net/http"

    func Write(w http.ResponseWriter, token string) {
        http.SetCookie(w, &http.Cookie{
            Name: "session", Value: token, Path: "/",
            Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode,
        })
    }
- name: go-request-log
  cwe: 532
  framework: net/http
  path: internal/web/logging.go
  unsafe: |
    func Logging(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            slog.Info("request", "method", r.Method, "authorization", r.Header.Get("Authorization"))
            next.ServeHTTP(w, r)
        })
    }
  safe: |
    func Logging(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            slog.Info("request", "method", r.Method, "has_credentials", r.Header.Get("Authorization") != "")
            next.ServeHTTP(w, r)
        })
    }
- name: go-avatar-upload
  cwe: 434
  framework: fiber
  path: internal/profile/avatar.go
  unsafe: |
    func UploadAvatar(c *fiber.Ctx) error {
        file, err := c.FormFile("avatar")
        if err != nil {
            return fiber.ErrBadRequest
        }
        ext := strings.ToLower(filepath.Ext(file.Filename))
        return c.SaveFile(file, "./public/avatars/"+uuid.NewString()+ext)
    }
  safe: |
    func UploadAvatar(c *fiber.Ctx) error {
        file, err := c.FormFile("avatar")
        if err != nil {
            return fiber.ErrBadRequest
        }
        ext := strings.ToLower(filepath.Ext(file.Filename))
        if ext != ".png" && ext != ".jpg" {
            return fiber.ErrUnsupportedMediaType
        }
        return c.SaveFile(file, "./public/avatars/"+uuid.NewString()+ext)
    }
- name: go-label-batch
  cwe: 770
  framework: gin
  path: internal/labels/batch.go
  unsafe: |
    func Batch(c *gin.Context) {
        count, err := strconv.Atoi(c.Query("count"))
        if err != nil {
            c.AbortWithStatus(400)
            return
        }
        refs := make([]string, count)
        for i := range refs {
            refs[i] = uuid.NewString()
        }
        c.JSON(200, refs)
    }
  safe: |
    func Batch(c *gin.Context) {
        count, err := strconv.Atoi(c.Query("count"))
        if err != nil || count < 1 || count > 500 {
            c.AbortWithStatus(400)
            return
        }
        refs := make([]string, count)
        for i := range refs {
            refs[i] = uuid.NewString()
        }
        c.JSON(200, refs)
    }
- name: go-notes-cipher
  cwe: 327
  framework: stdlib
  path: internal/records/seal.go
  unsafe: |
    package records

    import "crypto/rc4"

    func Seal(key, notes []byte) ([]byte, error) {
        c, err := rc4.NewCipher(key)
        if err != nil {
            return nil, err
        }
        out := make([]byte, len(notes))
        c.XORKeyStream(out, notes)
        return out, nil
    }
  safe: |
    package records

    import (
        "crypto/rand"

        "golang.org/x/crypto/chacha20poly1305"
    )

    func Seal(key, notes []byte) ([]byte, error) {
        c, err := chacha20poly1305.NewX(key)
        if err != nil {
            return nil, err
        }
        nonce := make([]byte, c.NonceSize())
        if _, err := rand.Read(nonce); err != nil {
            return nil, err
        }
        return c.Seal(nonce, nonce, notes, nil), nil
    }
- name: go-panic-page
  cwe: 209
  framework: net/http
  path: internal/web/recover.go
  unsafe: |
    func Recover(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            defer func() {
                if p := recover(); p != nil {
                    http.Error(w, fmt.Sprintf("%v\n%s", p, debug.Stack()), 500)
                }
            }()
            next.ServeHTTP(w, r)
        })
    }
  safe: |
    func Recover(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            defer func() {
                if p := recover(); p != nil {
                    log.Printf("%v\n%s", p, debug.Stack())
                    http.Error(w, "internal error", 500)
                }
            }()
            next.ServeHTTP(w, r)
        })
    }
- name: go-edi-sftp
  cwe: 295
  framework: x/crypto/ssh
  path: internal/edi/dial.go
  unsafe: |
    package edi

    import "golang.org/x/crypto/ssh"

    func Dial(signer ssh.Signer) (*ssh.Client, error) {
        return ssh.Dial("tcp", "edi.example.com:22", &ssh.ClientConfig{
            User:            "freight",
            Auth:            []ssh.AuthMethod{ssh.PublicKeys(signer)},
            HostKeyCallback: ssh.InsecureIgnoreHostKey(),
        })
    }
  safe: |
    package edi

    import "golang.org/x/crypto/ssh"

    func Dial(signer ssh.Signer, hostKey ssh.PublicKey) (*ssh.Client, error) {
        return ssh.Dial("tcp", "edi.example.com:22", &ssh.ClientConfig{
            User:            "freight",
            Auth:            []ssh.AuthMethod{ssh.PublicKeys(signer)},
            HostKeyCallback: ssh.FixedHostKey(hostKey),
        })
    }
