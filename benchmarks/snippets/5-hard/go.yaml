# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: go-books-order
  cwe: 89
  framework: gin
  path: internal/catalog/books.go
  unsafe: |
    func (s *Shelf) List(g *gin.Context) {
        ordering := g.DefaultQuery("sort", "title")
        var books []Book
        tx := s.orm.Where("listed = ?", true)
        tx.Order(ordering + " asc").Limit(50).Find(&books)
        g.JSON(http.StatusOK, books)
    }
  safe: |
    func (s *Shelf) List(g *gin.Context) {
        ordering := g.DefaultQuery("sort", "title")
        switch ordering {
        case "title", "price", "year":
        default:
            ordering = "title"
        }
        var books []Book
        tx := s.orm.Where("listed = ?", true)
        tx.Order(ordering + " asc").Limit(50).Find(&books)
        g.JSON(http.StatusOK, books)
    }
- name: go-labels-builder
  cwe: 89
  framework: chi
  path: internal/issues/count.go
  unsafe: |
    func (a *API) count(rw http.ResponseWriter, rq *http.Request) {
        var sb strings.Builder
        sb.WriteString("SELECT count(*) FROM issues WHERE public")
        for _, label := range rq.URL.Query()["label"] {
            fmt.Fprintf(&sb, " AND '%s' = ANY(labels)", label)
        }
        var n int
        if err := a.pool.QueryRow(rq.Context(), sb.String()).Scan(&n); err != nil {
            rw.WriteHeader(500)
            return
        }
        render.JSON(rw, rq, n)
    }
  safe: |
    func (a *API) count(rw http.ResponseWriter, rq *http.Request) {
        var sb strings.Builder
        var vals []any
        sb.WriteString("SELECT count(*) FROM issues WHERE public")
        for _, label := range rq.URL.Query()["label"] {
            vals = append(vals, label)
            fmt.Fprintf(&sb, " AND $%d = ANY(labels)", len(vals))
        }
        var n int
        if err := a.pool.QueryRow(rq.Context(), sb.String(), vals...).Scan(&n); err != nil {
            rw.WriteHeader(500)
            return
        }
        render.JSON(rw, rq, n)
    }
- name: go-trips-bind
  cwe: 89
  framework: echo
  path: handlers/trips.go
  unsafe: |
    func (h Trips) Page(ec echo.Context) error {
        var in struct {
            Skip string `query:"skip"`
        }
        if err := ec.Bind(&in); err != nil {
            return echo.ErrBadRequest
        }
        var trips []Trip
        if err := h.db.Select(&trips, fmt.Sprintf("SELECT * FROM timetable LIMIT 20 OFFSET %v", in.Skip)); err != nil {
            return echo.ErrInternalServerError
        }
        return ec.JSON(200, trips)
    }
  safe: |
    func (h Trips) Page(ec echo.Context) error {
        var in struct {
            Skip uint32 `query:"skip"`
        }
        if err := ec.Bind(&in); err != nil {
            return echo.ErrBadRequest
        }
        var trips []Trip
        if err := h.db.Select(&trips, fmt.Sprintf("SELECT * FROM timetable LIMIT 20 OFFSET %v", in.Skip)); err != nil {
            return echo.ErrInternalServerError
        }
        return ec.JSON(200, trips)
    }
- name: go-schema-grpc
  cwe: 89
  framework: grpc
  path: internal/tenants/service.go
  unsafe: |
    func (s *server) CreateWorkspace(ctx context.Context, in *pb.CreateWorkspaceRequest) (*emptypb.Empty, error) {
        schema := "ws_" + strings.ToLower(in.GetSlug())
        ddl := `CREATE SCHEMA "` + schema + `"`
        if _, err := s.db.ExecContext(ctx, ddl); err != nil {
            return nil, status.Error(codes.Internal, "could not create workspace")
        }
        return &emptypb.Empty{}, nil
    }
  safe: |
    func (s *server) CreateWorkspace(ctx context.Context, in *pb.CreateWorkspaceRequest) (*emptypb.Empty, error) {
        schema := "ws_" + strings.ToLower(in.GetSlug())
        ddl := `CREATE SCHEMA ` + pq.QuoteIdentifier(schema)
        if _, err := s.db.ExecContext(ctx, ddl); err != nil {
            return nil, status.Error(codes.Internal, "could not create workspace")
        }
        return &emptypb.Empty{}, nil
    }
- name: go-events-squirrel
  cwe: 89
  framework: fiber
  path: api/events.go
  unsafe: |
    func (e *Events) Total(fc *fiber.Ctx) error {
        b := sq.Select("count(*)").From("events")
        if since := fc.Query("since"); len(since) >= 10 {
            b = b.Where("starts_on >= '" + since + "'")
        }
        var n int
        if err := b.RunWith(e.db).QueryRow().Scan(&n); err != nil {
            return fiber.ErrInternalServerError
        }
        return fc.JSON(n)
    }
  safe: |
    func (e *Events) Total(fc *fiber.Ctx) error {
        b := sq.Select("count(*)").From("events")
        if since, err := time.Parse(time.DateOnly, fc.Query("since")); err == nil {
            b = b.Where("starts_on >= '" + since.Format(time.DateOnly) + "'")
        }
        var n int
        if err := b.RunWith(e.db).QueryRow().Scan(&n); err != nil {
            return fiber.ErrInternalServerError
        }
        return fc.JSON(n)
    }
- name: go-ptr-lookup
  cwe: 78
  framework: net/http
  path: internal/nettools/ptr.go
  unsafe: |
    package nettools

    import (
        "net/http"
        osexec "os/exec"
    )

    func Reverse(w http.ResponseWriter, r *http.Request) {
        who := r.FormValue("addr")
        argv := []string{"-c", "dig +short -x " + who + " | head -1"}
        out, _ := osexec.CommandContext(r.Context(), "/bin/sh", argv...).Output()
        w.Header().Set("Content-Type", "text/plain")
        w.Write(out)
    }
  safe: |
    package nettools

    import (
        "net"
        "net/http"
        osexec "os/exec"
    )

    func Reverse(w http.ResponseWriter, r *http.Request) {
        who := net.ParseIP(r.FormValue("addr"))
        if who == nil {
            w.WriteHeader(400)
            return
        }
        argv := []string{"-c", "dig +short -x " + who.String() + " | head -1"}
        out, _ := osexec.CommandContext(r.Context(), "/bin/sh", argv...).Output()
        w.Header().Set("Content-Type", "text/plain")
        w.Write(out)
    }
- name: go-maintenance-task
  cwe: 78
  framework: beego
  path: controllers/tasks.go
  unsafe: |
    func (t *TaskController) Post() {
        words := strings.Fields(t.GetString("task"))
        if len(words) == 0 {
            t.Abort("400")
            return
        }
        t.Data["json"] = exec.Command(words[0], words[1:]...).Run() == nil
        t.ServeJSON()
    }
  safe: |
    var chores = map[string][]string{"reindex": {"/opt/app/reindex", "--all"}, "warm": {"/opt/app/warm"}}

    func (t *TaskController) Post() {
        words := chores[t.GetString("task")]
        if len(words) == 0 {
            t.Abort("400")
            return
        }
        t.Data["json"] = exec.Command(words[0], words[1:]...).Run() == nil
        t.ServeJSON()
    }
- name: go-qr-pipeline
  cwe: 78
  framework: gin
  path: internal/labels/qr.go
  unsafe: |
    func qr(c *gin.Context) {
        text := c.PostForm("text")
        script := fmt.Sprintf("printf %%s %q | qrencode -o -", text)
        job := exec.Command("bash", "-c", script)
        png, _ := job.Output()
        c.Data(200, "image/png", png)
    }
  safe: |
    func qr(c *gin.Context) {
        text := c.PostForm("text")
        script := `printf %s "$1" | qrencode -o -`
        job := exec.Command("bash", "-c", script, "qr", text)
        png, _ := job.Output()
        c.Data(200, "image/png", png)
    }
- name: go-artifact-clean
  cwe: 22
  framework: echo
  path: internal/releases/download.go
  unsafe: |
    func (d *Downloads) Get(c echo.Context) error {
        rel := filepath.Clean(c.QueryParam("artifact"))
        full := filepath.Join(d.root, rel)
        _, short := filepath.Split(full)
        return c.Attachment(full, short)
    }
  safe: |
    func (d *Downloads) Get(c echo.Context) error {
        rel := filepath.Clean("/" + c.QueryParam("artifact"))
        full := filepath.Join(d.root, rel)
        _, short := filepath.Split(full)
        return c.Attachment(full, short)
    }
- name: go-untar-site
  cwe: 22
  framework: net/http
  path: internal/sites/unpack.go
  unsafe: |
    func unpack(r *http.Request, into string) error {
        tr := tar.NewReader(io.LimitReader(r.Body, 32<<20))
        for {
            hd, err := tr.Next()
            if err != nil {
                return err
            }
            data, _ := io.ReadAll(io.LimitReader(tr, 1<<20))
            if err := os.WriteFile(filepath.Join(into, hd.Name), data, 0o600); err != nil {
                return err
            }
        }
    }
  safe: |
    func unpack(r *http.Request, into string) error {
        tr := tar.NewReader(io.LimitReader(r.Body, 32<<20))
        for {
            hd, err := tr.Next()
            if err != nil {
                return err
            }
            if !filepath.IsLocal(hd.Name) {
                continue
            }
            data, _ := io.ReadAll(io.LimitReader(tr, 1<<20))
            if err := os.WriteFile(filepath.Join(into, hd.Name), data, 0o600); err != nil {
                return err
            }
        }
    }
- name: go-scratch-remove
  cwe: 22
  framework: fiber
  path: api/scratch.go
  unsafe: |
    func dropScratch(c *fiber.Ctx) error {
        order := new(dropOrder)
        if c.BodyParser(order) != nil {
            return fiber.ErrBadRequest
        }
        mine := homeOf(c.Locals("account").(Account))
        for _, id := range order.Runs {
            os.RemoveAll(path.Join(mine, "runs", id))
        }
        return c.SendStatus(204)
    }
  safe: |
    func dropScratch(c *fiber.Ctx) error {
        order := new(dropOrder)
        if c.BodyParser(order) != nil {
            return fiber.ErrBadRequest
        }
        mine := homeOf(c.Locals("account").(Account))
        for _, id := range order.Runs {
            if run, err := uuid.Parse(id); err == nil {
                os.RemoveAll(path.Join(mine, "runs", run.String()))
            }
        }
        return c.SendStatus(204)
    }
- name: go-tile-cache
  cwe: 22
  framework: fasthttp
  path: tiles/serve.go
  unsafe: |
    func serveTile(rc *fasthttp.RequestCtx) {
        key := string(rc.QueryArgs().Peek("tile"))
        blob, err := os.ReadFile(tileDir + "/" + key)
        if err != nil {
            rc.NotFound()
            return
        }
        rc.Success("image/png", blob)
    }
  safe: |
    func serveTile(rc *fasthttp.RequestCtx) {
        key := fmt.Sprintf("%x", sha256.Sum256(rc.QueryArgs().Peek("tile")))
        blob, err := os.ReadFile(tileDir + "/" + key)
        if err != nil {
            rc.NotFound()
            return
        }
        rc.Success("image/png", blob)
    }
- name: go-shard-proxy
  cwe: 918
  framework: net/http
  path: gateway/shard.go
  unsafe: |
    func (g *Gateway) ServeHTTP(w http.ResponseWriter, in *http.Request) {
        node := in.Header.Get("X-Shard")
        if node == "" {
            node = "shard0.example.com"
        }
        upstream := &url.URL{Scheme: "https", Host: node}
        httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, in)
    }
  safe: |
    var shards = []string{"shard0.example.com", "shard1.example.com"}

    func (g *Gateway) ServeHTTP(w http.ResponseWriter, in *http.Request) {
        node := in.Header.Get("X-Shard")
        if !slices.Contains(shards, node) {
            node = "shard0.example.com"
        }
        upstream := &url.URL{Scheme: "https", Host: node}
        httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, in)
    }
- name: go-cover-resty
  cwe: 918
  framework: gin
  path: internal/covers/fetch.go
  unsafe: |
    func cover(c *gin.Context) {
        src, _ := c.GetQuery("src")
        if !strings.HasPrefix(src, "https://img.example.com") {
            c.AbortWithStatus(400)
            return
        }
        got, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().Get(src)
        if err != nil {
            c.AbortWithStatus(502)
            return
        }
        c.Data(200, "image/jpeg", got.Body())
    }
  safe: |
    func cover(c *gin.Context) {
        src, _ := c.GetQuery("src")
        if !strings.HasPrefix(src, "https://img.example.com/") {
            c.AbortWithStatus(400)
            return
        }
        got, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().Get(src)
        if err != nil {
            c.AbortWithStatus(502)
            return
        }
        c.Data(200, "image/jpeg", got.Body())
    }
- name: go-parcel-track
  cwe: 918
  framework: gorilla/mux
  path: internal/parcels/track.go
  unsafe: |
    func (p *Parcels) track(w http.ResponseWriter, r *http.Request) {
        vars := mux.Vars(r)
        endpoint := fmt.Sprintf("https://%s/track?no=%s", vars["carrier"], url.QueryEscape(vars["no"]))
        call, err := http.NewRequestWithContext(r.Context(), http.MethodGet, endpoint, nil)
        if err != nil {
            return
        }
        if res, err := p.hc.Do(call); err == nil {
            defer res.Body.Close()
            w.WriteHeader(res.StatusCode)
        }
    }
  safe: |
    func (p *Parcels) track(w http.ResponseWriter, r *http.Request) {
        vars := mux.Vars(r)
        endpoint := fmt.Sprintf("https://hub.example.com/track?via=%s&no=%s", url.QueryEscape(vars["carrier"]), url.QueryEscape(vars["no"]))
        call, err := http.NewRequestWithContext(r.Context(), http.MethodGet, endpoint, nil)
        if err != nil {
            return
        }
        if res, err := p.hc.Do(call); err == nil {
            defer res.Body.Close()
            w.WriteHeader(res.StatusCode)
        }
    }
- name: go-welcome-text-template
  cwe: 79
  framework: net/http
  path: web/welcome.go
  unsafe: |
    package web

    import (
        "net/http"
        tpl "text/template"
    )

    var page = tpl.Must(tpl.New("w").Parse(`<html><h1>Welcome, {{.}}</h1></html>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        page.Execute(w, r.URL.Query().Get("guest"))
    }
  safe: |
    package web

    import (
        tpl "html/template"
        "net/http"
    )

    var page = tpl.Must(tpl.New("w").Parse(`<html><h1>Welcome, {{.}}</h1></html>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        page.Execute(w, r.URL.Query().Get("guest"))
    }
- name: go-markdown-preview
  cwe: 79
  framework: gin
  path: internal/forum/preview.go
  unsafe: |
    func preview(c *gin.Context) {
        draft := []byte(c.PostForm("body"))
        cooked := blackfriday.Run(draft)
        view := gin.H{"Body": template.HTML(cooked)}
        c.HTML(http.StatusOK, "preview.tmpl", view)
    }
  safe: |
    func preview(c *gin.Context) {
        draft := []byte(c.PostForm("body"))
        cooked := blackfriday.Run(draft)
        cooked = bluemonday.UGCPolicy().SanitizeBytes(cooked)
        view := gin.H{"Body": template.HTML(cooked)}
        c.HTML(http.StatusOK, "preview.tmpl", view)
    }
- name: go-oauth-error-page
  cwe: 79
  framework: echo
  path: internal/sso/failure.go
  unsafe: |
    func failure(c echo.Context) error {
        lines := []string{"<h1>Sign-in failed</h1>"}
        for _, k := range []string{"error", "error_description"} {
            if why := c.QueryParam(k); why != "" {
                lines = append(lines, "<p>"+why+"</p>")
            }
        }
        return c.HTML(400, strings.Join(lines, "\n"))
    }
  safe: |
    func failure(c echo.Context) error {
        lines := []string{"<h1>Sign-in failed</h1>"}
        for _, k := range []string{"error", "error_description"} {
            if why := html.EscapeString(c.QueryParam(k)); why != "" {
                lines = append(lines, "<p>"+why+"</p>")
            }
        }
        return c.HTML(400, strings.Join(lines, "\n"))
    }
- name: go-continue-location
  cwe: 601
  framework: httprouter
  path: web/continue.go
  unsafe: |
    func resume(w http.ResponseWriter, r *http.Request, _ httprouter.Params) {
        onward := "/home"
        if u, err := url.Parse(r.FormValue("continue")); err == nil && !u.IsAbs() {
            onward = u.String()
        }
        w.Header().Set("Location", onward)
        w.WriteHeader(http.StatusSeeOther)
    }
  safe: |
    func resume(w http.ResponseWriter, r *http.Request, _ httprouter.Params) {
        onward := "/home"
        if u, err := url.Parse(r.FormValue("continue")); err == nil && !u.IsAbs() {
            onward = "https://www.example.com/" + strings.TrimLeft(u.EscapedPath(), "/")
        }
        w.Header().Set("Location", onward)
        w.WriteHeader(http.StatusSeeOther)
    }
- name: go-checkout-return
  cwe: 601
  framework: fiber
  path: api/checkout.go
  unsafe: |
    func leaveCheckout(c *fiber.Ctx) error {
        state := c.Query("state")
        _, dest, ok := strings.Cut(state, "|")
        if !ok {
            dest = "/cart"
        }
        return c.Redirect(dest)
    }
  safe: |
    func leaveCheckout(c *fiber.Ctx) error {
        state := c.Query("state")
        _, screen, _ := strings.Cut(state, "|")
        dest, ok := map[string]string{"orders": "/orders", "shop": "/shop"}[screen]
        if !ok {
            dest = "/cart"
        }
        return c.Redirect(dest)
    }
- name: go-device-mongo
  cwe: 943
  framework: gin
  path: internal/devices/pair.go
  unsafe: |
    func (d *Devices) Pair(c *gin.Context) {
        var in map[string]interface{}
        if c.BindJSON(&in) != nil {
            return
        }
        var dev Device
        if d.col.FindOne(c, bson.M{"serial": in["serial"], "pairing": in["code"]}).Decode(&dev) != nil {
            c.Status(401)
            return
        }
        c.JSON(200, d.grant(dev))
    }
  safe: |
    func (d *Devices) Pair(c *gin.Context) {
        var in map[string]string
        if c.BindJSON(&in) != nil {
            return
        }
        var dev Device
        if d.col.FindOne(c, bson.M{"serial": in["serial"], "pairing": in["code"]}).Decode(&dev) != nil {
            c.Status(401)
            return
        }
        c.JSON(200, d.grant(dev))
    }
- name: go-group-ldap
  cwe: 90
  framework: chi
  path: internal/directory/groups.go
  unsafe: |
    func (d *Dir) exists(w http.ResponseWriter, r *http.Request) {
        team := chi.URLParam(r, "team")
        ask := &ldap.SearchRequest{BaseDN: d.base, Scope: ldap.ScopeWholeSubtree}
        ask.Filter = "(&(objectClass=group)(cn=" + team + "))"
        res, err := d.conn.Search(ask)
        render.JSON(w, r, err == nil && len(res.Entries) > 0)
    }
  safe: |
    func (d *Dir) exists(w http.ResponseWriter, r *http.Request) {
        team := ldap.EscapeFilter(chi.URLParam(r, "team"))
        ask := &ldap.SearchRequest{BaseDN: d.base, Scope: ldap.ScopeWholeSubtree}
        ask.Filter = "(&(objectClass=group)(cn=" + team + "))"
        res, err := d.conn.Search(ask)
        render.JSON(w, r, err == nil && len(res.Entries) > 0)
    }
- name: go-token-error-dropped
  cwe: 347
  framework: golang-jwt
  path: internal/auth/subject.go
  unsafe: |
    func (a *Auth) Subject(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        claims := &jwt.RegisteredClaims{}
        p := jwt.NewParser(jwt.WithValidMethods([]string{"ES256"}))
        tok, _ := p.ParseWithClaims(raw, claims, a.keyFor)
        if tok == nil {
            return "", ErrDenied
        }
        return claims.Subject, nil
    }
  safe: |
    func (a *Auth) Subject(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        claims := &jwt.RegisteredClaims{}
        p := jwt.NewParser(jwt.WithValidMethods([]string{"ES256"}))
        tok, err := p.ParseWithClaims(raw, claims, a.keyFor)
        if err != nil || !tok.Valid {
            return "", ErrDenied
        }
        return claims.Subject, nil
    }
- name: go-transport-clone
  cwe: 295
  framework: net/http
  path: internal/bank/client.go
  unsafe: |
    func newBankClient(roots *x509.CertPool) *http.Client {
        conf := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots}
        conf.InsecureSkipVerify = roots == nil
        tr := http.DefaultTransport.(*http.Transport).Clone()
        tr.TLSClientConfig = conf
        return &http.Client{Transport: tr, Timeout: 10 * time.Second}
    }
  safe: |
    func newBankClient(roots *x509.CertPool) *http.Client {
        conf := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots}
        conf.InsecureSkipVerify = false
        tr := http.DefaultTransport.(*http.Transport).Clone()
        tr.TLSClientConfig = conf
        return &http.Client{Transport: tr, Timeout: 10 * time.Second}
    }
- name: go-session-id
  cwe: 338
  framework: stdlib
  path: internal/session/id.go
  unsafe: |
    package session

    import (
        "encoding/hex"
        rnd "math/rand"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 24)
        _, err := rnd.Read(buf)
        return hex.EncodeToString(buf), err
    }
  safe: |
    package session

    import (
        rnd "crypto/rand"
        "encoding/hex"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 24)
        _, err := rnd.Read(buf)
        return hex.EncodeToString(buf), err
    }
- name: go-cookie-store-key
  cwe: 798
  framework: gorilla/sessions
  path: web/store.go
  unsafe: |
    func newJar() *sessions.CookieStore {
        material := "otter-Velvet-3920-granite-kite-55"
        jar := sessions.NewCookieStore([]byte(material))
        jar.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: true}
        return jar
    }
  safe: |
    func newJar() *sessions.CookieStore {
        const secretFile = "/run/secrets/cookie_key"
        material, err := os.ReadFile(secretFile)
        if err != nil || len(material) < 32 {
            log.Fatal("cookie key is missing")
        }
        jar := sessions.NewCookieStore(material)
        jar.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: true}
        return jar
    }
- name: go-series-alloc
  cwe: 770
  framework: gin
  path: internal/charts/series.go
  unsafe: |
    func series(c *gin.Context) {
        n, err := strconv.Atoi(c.Query("points"))
        if err != nil || n < 1 {
            n = 100
        }
        ys := make([]float64, n)
        fillWave(ys)
        c.JSON(200, ys)
    }
  safe: |
    func series(c *gin.Context) {
        n, err := strconv.Atoi(c.Query("points"))
        if err != nil || n < 1 {
            n = 100
        }
        ys := make([]float64, min(n, 2000))
        fillWave(ys)
        c.JSON(200, ys)
    }
- name: go-statement-owner
  cwe: 639
  framework: echo
  path: handlers/statements.go
  unsafe: |
    func (h *Bank) MyStatements(c echo.Context) error {
        holder := c.Get("member").(*Member).ID
        if other := c.QueryParam("member_id"); other != "" {
            holder = other
        }
        var rows []Statement
        h.db.Where("member_id = ?", holder).Find(&rows)
        return c.JSON(200, rows)
    }
  safe: |
    func (h *Bank) MyStatements(c echo.Context) error {
        me := c.Get("member").(*Member)
        holder := me.ID
        if other := c.QueryParam("member_id"); other != "" && me.IsAuditor {
            holder = other
        }
        var rows []Statement
        h.db.Where("member_id = ?", holder).Find(&rows)
        return c.JSON(200, rows)
    }
- name: go-role-cookie
  cwe: 807
  framework: gin
  path: internal/middleware/staff.go
  unsafe: |
    func StaffOnly() gin.HandlerFunc {
        return func(c *gin.Context) {
            rank, _ := c.Cookie("role")
            if rank != "admin" {
                c.AbortWithStatus(http.StatusForbidden)
                return
            }
            c.Next()
        }
    }
  safe: |
    func StaffOnly() gin.HandlerFunc {
        return func(c *gin.Context) {
            rank, _ := sessions.Default(c).Get("role").(string)
            if rank != "admin" {
                c.AbortWithStatus(http.StatusForbidden)
                return
            }
            c.Next()
        }
    }
- name: go-recover-stack
  cwe: 209
  framework: net/http
  path: internal/middleware/recover.go
  unsafe: |
    func Recover(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            defer func() {
                if v := recover(); v != nil {
                    report := fmt.Sprintf("%v\n%s", v, debug.Stack())
                    http.Error(w, report, 500)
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
                    report := fmt.Sprintf("%v\n%s", v, debug.Stack())
                    slog.Error("panic", "report", report)
                    http.Error(w, http.StatusText(500), 500)
                }
            }()
            next.ServeHTTP(w, r)
        })
    }
- name: go-seal-nonce
  cwe: 323
  framework: stdlib
  path: internal/vault/seal.go
  unsafe: |
    func (v *Vault) Seal(plain []byte) ([]byte, error) {
        box, err := cipher.NewGCM(v.block)
        if err != nil {
            return nil, err
        }
        once := make([]byte, box.NonceSize())
        return box.Seal(once, once, plain, nil), nil
    }
  safe: |
    func (v *Vault) Seal(plain []byte) ([]byte, error) {
        box, err := cipher.NewGCM(v.block)
        if err != nil {
            return nil, err
        }
        once := make([]byte, box.NonceSize())
        if _, err := io.ReadFull(cryptorand.Reader, once); err != nil {
            return nil, err
        }
        return box.Seal(once, once, plain, nil), nil
    }
- name: go-socket-origin
  cwe: 352
  framework: gorilla/websocket
  path: internal/chat/socket.go
  unsafe: |
    func (h *Hub) Join(w http.ResponseWriter, r *http.Request) {
        who, ok := h.memberFromCookie(r)
        if !ok {
            w.WriteHeader(401)
            return
        }
        up := websocket.Upgrader{}
        up.CheckOrigin = func(*http.Request) bool { return true }
        if conn, err := up.Upgrade(w, r, nil); err == nil {
            h.attach(who, conn)
        }
    }
  safe: |
    func (h *Hub) Join(w http.ResponseWriter, r *http.Request) {
        who, ok := h.memberFromCookie(r)
        if !ok {
            w.WriteHeader(401)
            return
        }
        up := websocket.Upgrader{}
        up.CheckOrigin = func(q *http.Request) bool { return q.Header.Get("Origin") == "https://chat.example.com" }
        if conn, err := up.Upgrade(w, r, nil); err == nil {
            h.attach(who, conn)
        }
    }
