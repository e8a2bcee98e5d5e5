# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: go-build-count
  cwe: 89
  framework: net/http
  path: internal/api/builds.go
  unsafe: |
    func (s *Server) buildCount(w http.ResponseWriter, r *http.Request) {
        status := r.URL.Query().Get("status")
        q := fmt.Sprintf("SELECT count(*) FROM builds WHERE status = '%s'", status)
        var n int
        if err := s.db.QueryRowContext(r.Context(), q).Scan(&n); err != nil {
            http.Error(w, "query failed", http.StatusInternalServerError)
            return
        }
        json.NewEncoder(w).Encode(n)
    }
  safe: |
    func (s *Server) buildCount(w http.ResponseWriter, r *http.Request) {
        status := r.URL.Query().Get("status")
        q := "SELECT count(*) FROM builds WHERE status = $1"
        var n int
        if err := s.db.QueryRowContext(r.Context(), q, status).Scan(&n); err != nil {
            http.Error(w, "query failed", http.StatusInternalServerError)
            return
        }
        json.NewEncoder(w).Encode(n)
    }

- name: go-flat-order
  cwe: 89
  framework: gin
  path: internal/listings/handler.go
  unsafe: |
    func (h *Handler) Flats(c *gin.Context) {
        order := c.DefaultQuery("order", "rent")
        var flats []Flat
        h.db.Where("published = ?", true).Order(order).Limit(40).Find(&flats)
        c.JSON(http.StatusOK, flats)
    }
  safe: |
    var flatOrders = map[string]string{"rent": "rent asc", "newest": "listed_at desc"}

    func (h *Handler) Flats(c *gin.Context) {
        order, ok := flatOrders[c.DefaultQuery("order", "rent")]
        if !ok {
            c.AbortWithStatus(http.StatusBadRequest)
            return
        }
        var flats []Flat
        h.db.Where("published = ?", true).Order(order).Limit(40).Find(&flats)
        c.JSON(http.StatusOK, flats)
    }

- name: go-seat-availability
  cwe: 89
  framework: echo
  path: internal/seats/handler.go
  unsafe: |
    showID := c.Param("show")
    var seats []Seat
    err := db.Select(&seats, "SELECT label, price FROM seats WHERE NOT sold AND show_id = "+showID)
  safe: |
    showID, err := strconv.Atoi(c.Param("show"))
    if err != nil {
        return echo.ErrBadRequest
    }
    var seats []Seat
    err = db.Select(&seats, "SELECT label, price FROM seats WHERE NOT sold AND show_id = "+strconv.Itoa(showID))

- name: go-artist-search
  cwe: 89
  framework: pgx
  path: internal/store/artists.go
  unsafe: |
    func (s *Store) SearchArtists(ctx context.Context, form url.Values) (pgx.Rows, error) {
        var sb strings.Builder
        sb.WriteString("SELECT id, name FROM artists WHERE touring")
        if name := form.Get("name"); name != "" {
            sb.WriteString(" AND name ILIKE '%" + name + "%'")
        }
        return s.pool.Query(ctx, sb.String())
    }
  safe: |
    func (s *Store) SearchArtists(ctx context.Context, form url.Values) (pgx.Rows, error) {
        var sb strings.Builder
        var args []any
        sb.WriteString("SELECT id, name FROM artists WHERE touring")
        if name := form.Get("name"); name != "" {
            args = append(args, "%"+name+"%")
            fmt.Fprintf(&sb, " AND name ILIKE $%d", len(args))
        }
        return s.pool.Query(ctx, sb.String(), args...)
    }

- name: go-unknown-pipeline
  cwe: 79
  framework: net/http
  path: internal/web/notfound.go
  unsafe: |
    package web

    import (
        "fmt"
        "net/http"
    )

    func missingPipeline(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        fmt.Fprintf(w, "<p>No pipeline called <b>%s</b></p>", r.FormValue("name"))
    }
  safe: |
    package web

    import (
        "fmt"
        "html"
        "net/http"
    )

    func missingPipeline(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        fmt.Fprintf(w, "<p>No pipeline called <b>%s</b></p>", html.EscapeString(r.FormValue("name")))
    }

- name: go-listing-preview
  cwe: 79
  framework: gin
  path: internal/listings/preview.go
  unsafe: |
    func Preview(c *gin.Context) {
        description := c.PostForm("description")
        c.HTML(http.StatusOK, "preview.tmpl", gin.H{"Body": template.HTML(description)})
    }
  safe: |
    func Preview(c *gin.Context) {
        description := bluemonday.UGCPolicy().Sanitize(c.PostForm("description"))
        c.HTML(http.StatusOK, "preview.tmpl", gin.H{"Body": template.HTML(description)})
    }

- name: go-guest-welcome
  cwe: 79
  framework: net/http
  path: internal/web/welcome.go
  unsafe: |
    package web

    import (
        "net/http"
        "text/template"
    )

    var welcome = template.Must(template.New("welcome").Parse(`<h1>Enjoy the show, {{.}}</h1>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        welcome.Execute(w, r.URL.Query().Get("guest"))
    }
  safe: |
    package web

    import (
        "html/template"
        "net/http"
    )

    var welcome = template.Must(template.New("welcome").Parse(`<h1>Enjoy the show, {{.}}</h1>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        welcome.Execute(w, r.URL.Query().Get("guest"))
    }

- name: go-area-heading
  cwe: 79
  framework: fiber
  path: internal/areas/handler.go
  unsafe: |
    app.Get("/areas", func(c *fiber.Ctx) error {
        area := c.Query("name")
        heading := "<h2>Homes to let in " + area + "</h2>"
        return c.Type("html").SendString(heading)
    })
  safe: |
    app.Get("/areas", func(c *fiber.Ctx) error {
        area := template.HTMLEscapeString(c.Query("name"))
        heading := "<h2>Homes to let in " + area + "</h2>"
        return c.Type("html").SendString(heading)
    })

- name: go-branch-head
  cwe: 78
  framework: chi
  path: internal/repos/head.go
  unsafe: |
    func branchHead(r *http.Request) ([]byte, error) {
        branch := chi.URLParam(r, "branch")
        script := "git ls-remote origin refs/heads/" + branch
        return exec.CommandContext(r.Context(), "sh", "-c", script).Output()
    }
  safe: |
    func branchHead(r *http.Request) ([]byte, error) {
        branch := chi.URLParam(r, "branch")
        ref := "refs/heads/" + branch
        return exec.CommandContext(r.Context(), "git", "ls-remote", "origin", ref).Output()
    }

- name: go-make-target
  cwe: 78
  framework: echo
  path: internal/jobs/run.go
  unsafe: |
    func runTarget(c echo.Context) error {
        target := c.FormValue("target")
        cmd := exec.Command("bash", "-lc", fmt.Sprintf("cd /srv/checkout && make %s", target))
        if err := cmd.Run(); err != nil {
            return echo.ErrInternalServerError
        }
        return c.NoContent(http.StatusNoContent)
    }
  safe: |
    func runTarget(c echo.Context) error {
        target := c.FormValue("target")
        switch target {
        case "lint", "build", "package":
        default:
            return echo.ErrBadRequest
        }
        cmd := exec.Command("bash", "-lc", fmt.Sprintf("cd /srv/checkout && make %s", target))
        if err := cmd.Run(); err != nil {
            return echo.ErrInternalServerError
        }
        return c.NoContent(http.StatusNoContent)
    }

- name: go-seatmap-file
  cwe: 22
  framework: gin
  path: internal/venues/seatmap.go
  unsafe: |
    r.GET("/seatmaps", func(c *gin.Context) {
        name := c.Query("file")
        c.FileAttachment(filepath.Join(seatmapDir, name), "seatmap.pdf")
    })
  safe: |
    r.GET("/seatmaps", func(c *gin.Context) {
        name := c.Query("file")
        if !filepath.IsLocal(name) {
            c.Status(http.StatusNotFound)
            return
        }
        c.FileAttachment(filepath.Join(seatmapDir, name), "seatmap.pdf")
    })

- name: go-console-output
  cwe: 22
  framework: net/http
  path: internal/api/console.go
  unsafe: |
    step := r.URL.Query().Get("step")
    data, err := os.ReadFile("/var/lib/ci/console/" + step)
    if err != nil {
        http.NotFound(w, r)
        return
    }
    w.Header().Set("Content-Type", "text/plain")
    w.Write(data)
  safe: |
    step := r.URL.Query().Get("step")
    data, err := fs.ReadFile(os.DirFS("/var/lib/ci/console"), step)
    if err != nil {
        http.NotFound(w, r)
        return
    }
    w.Header().Set("Content-Type", "text/plain")
    w.Write(data)

- name: go-photo-archive
  cwe: 22
  framework: archive/zip
  path: internal/photos/unpack.go
  unsafe: |
    func unpack(upload *zip.Reader, dest string) error {
        for _, f := range upload.File {
            data, err := readEntry(f, maxPhotoBytes)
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
    func unpack(upload *zip.Reader, dest string) error {
        for _, f := range upload.File {
            data, err := readEntry(f, maxPhotoBytes)
            if err != nil {
                return err
            }
            target := filepath.Join(dest, f.Name)
            if !strings.HasPrefix(target, filepath.Clean(dest)+string(os.PathSeparator)) {
                return fmt.Errorf("bad entry name %q", f.Name)
            }
            if err := os.WriteFile(target, data, 0o600); err != nil {
                return err
            }
        }
        return nil
    }

- name: go-webhook-ping
  cwe: 918
  framework: net/http
  path: internal/hooks/ping.go
  unsafe: |
    func ping(w http.ResponseWriter, r *http.Request) {
        endpoint := r.PostFormValue("endpoint")
        resp, err := http.Post(endpoint, "application/json", strings.NewReader(`{"ping":true}`))
        if err != nil {
            http.Error(w, "unreachable", http.StatusBadGateway)
            return
        }
        defer resp.Body.Close()
        w.WriteHeader(resp.StatusCode)
    }
  safe: |
    var hookClient = &http.Client{
        Timeout:       5 * time.Second,
        CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
    }

    func ping(w http.ResponseWriter, r *http.Request) {
        u, err := url.Parse(r.PostFormValue("endpoint"))
        if err != nil || u.Scheme != "https" || u.Host != "hooks.example.com" {
            http.Error(w, "unsupported endpoint", http.StatusBadRequest)
            return
        }
        resp, err := hookClient.Post(u.String(), "application/json", strings.NewReader(`{"ping":true}`))
        if err != nil {
            http.Error(w, "unreachable", http.StatusBadGateway)
            return
        }
        defer resp.Body.Close()
        w.WriteHeader(resp.StatusCode)
    }

- name: go-partner-feed
  cwe: 918
  framework: gin
  path: internal/feeds/sync.go
  unsafe: |
    func feedRequest(c *gin.Context) (*http.Response, error) {
        var in struct {
            Source string `json:"source"`
        }
        if err := c.ShouldBindJSON(&in); err != nil {
            return nil, err
        }
        req, err := http.NewRequestWithContext(c, http.MethodGet, in.Source, nil)
        if err != nil {
            return nil, err
        }
        return feedClient.Do(req)
    }
  safe: |
    func feedRequest(c *gin.Context) (*http.Response, error) {
        var in struct {
            Source string `json:"source"`
        }
        if err := c.ShouldBindJSON(&in); err != nil {
            return nil, err
        }
        feed := "https://feeds.example.com/events?source=" + url.QueryEscape(in.Source)
        req, err := http.NewRequestWithContext(c, http.MethodGet, feed, nil)
        if err != nil {
            return nil, err
        }
        return feedClient.Do(req)
    }

- name: go-logout-return
  cwe: 601
  framework: echo
  path: internal/auth/logout.go
  unsafe: |
    func (a *Auth) Logout(c echo.Context) error {
        a.sessions.Destroy(c.Request().Context())
        next := c.QueryParam("next")
        return c.Redirect(http.StatusSeeOther, next)
    }
  safe: |
    func (a *Auth) Logout(c echo.Context) error {
        a.sessions.Destroy(c.Request().Context())
        next := c.QueryParam("next")
        if !slices.Contains([]string{"/", "/login", "/listings"}, next) {
            next = "/"
        }
        return c.Redirect(http.StatusSeeOther, next)
    }

- name: go-agent-transport
  cwe: 295
  framework: net/http
  path: internal/agents/client.go
  unsafe: |
    func newAgentClient() *http.Client {
        cfg := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: true}
        return &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{TLSClientConfig: cfg}}
    }
  safe: |
    func newAgentClient(roots *x509.CertPool) *http.Client {
        cfg := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots}
        return &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{TLSClientConfig: cfg}}
    }

- name: go-database-open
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
        return sql.Open("postgres", "postgres://lettings:Vh72kqPz0wLm@db.example.com/lettings?sslmode=verify-full")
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
  framework: gorilla/sessions
  path: cmd/dashboard/sessions.go
  unsafe: |
    store := sessions.NewCookieStore([]byte("c41nR8ue0TqxL5mWz7bKd2Ys96HfJ3pa"))
    store.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: true, SameSite: http.SameSiteLaxMode}
  safe: |
    key := os.Getenv("SESSION_KEY")
    if len(key) < 32 {
        log.Fatal("SESSION_KEY must be at least 32 bytes")
    }
    store := sessions.NewCookieStore([]byte(key))
    store.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: true, SameSite: http.SameSiteLaxMode}

- name: go-set-password
  cwe: 916
  framework: stdlib
  path: internal/accounts/customer.go
  unsafe: |
    func (c *Customer) SetPassword(password string) error {
        sum := sha1.Sum([]byte(c.Email + password))
        c.PasswordHash = hex.EncodeToString(sum[:])
        return nil
    }
  safe: |
    func (c *Customer) SetPassword(password string) error {
        sum, err := bcrypt.GenerateFromPassword([]byte(password), 12)
        if err != nil {
            return err
        }
        c.PasswordHash = string(sum)
        return nil
    }

- name: go-door-code
  cwe: 338
  framework: stdlib
  path: internal/access/codes.go
  unsafe: |
    package access

    import (
        "fmt"
        "math/rand"
        "time"
    )

    func NewOneTimePasscode() (string, error) {
        rng := rand.New(rand.NewSource(time.Now().Unix()))
        return fmt.Sprintf("%08d", rng.Intn(100000000)), nil
    }
  safe: |
    package access

    import (
        "crypto/rand"
        "fmt"
        "math/big"
    )

    func NewOneTimePasscode() (string, error) {
        n, err := rand.Int(rand.Reader, big.NewInt(100000000))
        if err != nil {
            return "", err
        }
        return fmt.Sprintf("%08d", n), nil
    }

- name: go-scanner-claims
  cwe: 347
  framework: golang-jwt
  path: internal/auth/claims.go
  unsafe: |
    func (a *Auth) Authenticate(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        claims := &jwt.RegisteredClaims{}
        if _, _, err := jwt.NewParser().ParseUnverified(raw, claims); err != nil {
            return "", err
        }
        return claims.Subject, nil
    }
  safe: |
    func (a *Auth) Authenticate(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        claims := &jwt.RegisteredClaims{}
        keyFn := func(*jwt.Token) (any, error) { return a.publicKey, nil }
        if _, err := jwt.ParseWithClaims(raw, claims, keyFn, jwt.WithValidMethods([]string{"ES256"})); err != nil {
            return "", err
        }
        return claims.Subject, nil
    }

- name: go-cancel-viewing
  cwe: 639
  framework: gin
  path: internal/viewings/cancel.go
  unsafe: |
    func (h *Handler) CancelMyViewing(c *gin.Context) {
        userID := c.GetInt64("userID")
        res := h.db.Where("id = ?", c.Param("id")).Delete(&Viewing{})
        if res.RowsAffected == 0 {
            c.Status(http.StatusNotFound)
            return
        }
        h.notify.Cancelled(userID)
        c.Status(http.StatusNoContent)
    }
  safe: |
    func (h *Handler) CancelMyViewing(c *gin.Context) {
        userID := c.GetInt64("userID")
        res := h.db.Where("id = ? AND user_id = ?", c.Param("id"), userID).Delete(&Viewing{})
        if res.RowsAffected == 0 {
            c.Status(http.StatusNotFound)
            return
        }
        h.notify.Cancelled(userID)
        c.Status(http.StatusNoContent)
    }

- name: go-deploy-routes
  cwe: 306
  framework: chi
  path: internal/api/routes.go
  unsafe: |
    func (s *Server) Routes() http.Handler {
        r := chi.NewRouter()
        r.Post("/admin/deploy/production", s.deployProduction)
        r.Group(func(r chi.Router) {
            r.Use(s.requireAdmin)
            r.Get("/admin/runners", s.listRunners)
        })
        return r
    }
  safe: |
    func (s *Server) Routes() http.Handler {
        r := chi.NewRouter()
        r.Group(func(r chi.Router) {
            r.Use(s.requireAdmin)
            r.Post("/admin/deploy/production", s.deployProduction)
            r.Get("/admin/runners", s.listRunners)
        })
        return r
    }

- name: go-export-role
  cwe: 807
  framework: fiber
  path: internal/middleware/manager.go
  unsafe: |
    func RequireManager(c *fiber.Ctx) error {
        if c.Cookies("role") != "manager" {
            return fiber.ErrForbidden
        }
        return c.Next()
    }
  safe: |
    func RequireManager(c *fiber.Ctx) error {
        sess, err := sessionStore.Get(c)
        if err != nil || sess.Get("role") != "manager" {
            return fiber.ErrForbidden
        }
        return c.Next()
    }

- name: go-cors-middleware
  cwe: 942
  framework: net/http
  path: internal/middleware/cors.go
  unsafe: |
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
    var frontends = map[string]bool{"https://www.example.com": true, "https://portal.example.com": true}

    func CORS(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            origin := r.Header.Get("Origin")
            w.Header().Add("Vary", "Origin")
            if frontends[origin] {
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
    http.SetCookie(w, &http.Cookie{
        Name:     "session_id",
        Value:    session.ID,
        Path:     "/",
        HttpOnly: true,
        SameSite: http.SameSiteLaxMode,
    })
  safe: |
    http.SetCookie(w, &http.Cookie{
        Name:     "session_id",
        Value:    session.ID,
        Path:     "/",
        HttpOnly: true,
        Secure:   true,
        SameSite: http.SameSiteLaxMode,
    })

- name: go-request-log
  cwe: 532
  framework: slog
  path: internal/middleware/logging.go
  unsafe: |
    func logRequest(r *http.Request, took time.Duration) {
        slog.Info("request", "method", r.Method, "path", r.URL.Path,
            "auth", r.Header.Get("Authorization"), "took", took)
    }
  safe: |
    func logRequest(r *http.Request, took time.Duration) {
        slog.Info("request", "method", r.Method, "path", r.URL.Path,
            "has_auth", r.Header.Get("Authorization") != "", "took", took)
    }

- name: go-ticket-batch
  cwe: 770
  framework: net/http
  path: internal/tickets/preview.go
  unsafe: |
    count, err := strconv.Atoi(r.FormValue("count"))
    if err != nil {
        http.Error(w, "bad count", http.StatusBadRequest)
        return
    }
    holds := make([]SeatHold, count)
    json.NewEncoder(w).Encode(holds)
  safe: |
    count, err := strconv.Atoi(r.FormValue("count"))
    if err != nil || count < 1 || count > 12 {
        http.Error(w, "bad count", http.StatusBadRequest)
        return
    }
    holds := make([]SeatHold, count)
    json.NewEncoder(w).Encode(holds)

- name: go-poster-upload
  cwe: 434
  framework: gin
  path: internal/events/poster.go
  unsafe: |
    func UploadPoster(c *gin.Context) {
        file, err := c.FormFile("poster")
        if err != nil {
            c.Status(http.StatusBadRequest)
            return
        }
        ext := strings.ToLower(filepath.Ext(file.Filename))
        if err := c.SaveUploadedFile(file, "./public/posters/"+uuid.NewString()+ext); err != nil {
            c.Status(http.StatusInternalServerError)
        }
    }
  safe: |
    func UploadPoster(c *gin.Context) {
        file, err := c.FormFile("poster")
        if err != nil {
            c.Status(http.StatusBadRequest)
            return
        }
        ext := strings.ToLower(filepath.Ext(file.Filename))
        if ext != ".png" && ext != ".jpg" {
            c.Status(http.StatusUnsupportedMediaType)
            return
        }
        if err := c.SaveUploadedFile(file, "./public/posters/"+uuid.NewString()+ext); err != nil {
            c.Status(http.StatusInternalServerError)
        }
    }

- name: go-panic-page
  cwe: 209
  framework: net/http
  path: internal/middleware/recover.go
  unsafe: |
    defer func() {
        if p := recover(); p != nil {
            http.Error(w, fmt.Sprintf("%v\n%s", p, debug.Stack()), http.StatusInternalServerError)
        }
    }()
    next.ServeHTTP(w, r)
  safe: |
    defer func() {
        if p := recover(); p != nil {
            log.Printf("%v\n%s", p, debug.Stack())
            http.Error(w, "internal error", http.StatusInternalServerError)
        }
    }()
    next.ServeHTTP(w, r)

- name: go-runner-ssh
  cwe: 322
  framework: x/crypto/ssh
  path: internal/runners/dial.go
  unsafe: |
    func dialRunner(signer ssh.Signer) (*ssh.Client, error) {
        return ssh.Dial("tcp", "runner.example.com:22", &ssh.ClientConfig{
            User:            "ci",
            Auth:            []ssh.AuthMethod{ssh.PublicKeys(signer)},
            HostKeyCallback: ssh.InsecureIgnoreHostKey(),
        })
    }
  safe: |
    func dialRunner(signer ssh.Signer, hostKey ssh.PublicKey) (*ssh.Client, error) {
        return ssh.Dial("tcp", "runner.example.com:22", &ssh.ClientConfig{
            User:            "ci",
            Auth:            []ssh.AuthMethod{ssh.PublicKeys(signer)},
            HostKeyCallback: ssh.FixedHostKey(hostKey),
        })
    }
