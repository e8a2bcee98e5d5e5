# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: go-gin-gorm-order
  cwe: 89
  framework: gin
  path: internal/api/books.go
  unsafe: |
    func (h *Books) List(g *gin.Context) {
        by := g.DefaultQuery("sort", "title")
        var out []Book
        if err := h.orm.Order(by + " asc").Limit(50).Find(&out).Error; err != nil {
            g.AbortWithStatus(500)
            return
        }
        g.JSON(200, out)
    }
  safe: |
    func (h *Books) List(g *gin.Context) {
        by := g.DefaultQuery("sort", "title")
        switch by {
        case "title", "year":
        default:
            by = "title"
        }
        var out []Book
        if err := h.orm.Order(by + " asc").Limit(50).Find(&out).Error; err != nil {
            g.AbortWithStatus(500)
            return
        }
        g.JSON(200, out)
    }
- name: go-echo-builder-tags
  cwe: 89
  framework: echo
  path: internal/recipes/handler.go
  unsafe: |
    func (s *Service) Search(ec echo.Context) error {
        var sb strings.Builder
        sb.WriteString("SELECT title FROM recipes WHERE published")
        for _, tag := range ec.QueryParams()["tag"] {
            fmt.Fprintf(&sb, " AND '%s' = ANY(tags)", tag)
        }
        var titles []string
        if err := s.store.Select(&titles, sb.String()); err != nil {
            return echo.ErrInternalServerError
        }
        return ec.JSON(200, titles)
    }
  safe: |
    func (s *Service) Search(ec echo.Context) error {
        var sb strings.Builder
        var binds []any
        sb.WriteString("SELECT title FROM recipes WHERE published")
        for i, tag := range ec.QueryParams()["tag"] {
            fmt.Fprintf(&sb, " AND $%d = ANY(tags)", i+1)
            binds = append(binds, tag)
        }
        var titles []string
        if err := s.store.Select(&titles, sb.String(), binds...); err != nil {
            return echo.ErrInternalServerError
        }
        return ec.JSON(200, titles)
    }
- name: go-fiber-body-window
  cwe: 89
  framework: fiber
  path: handlers/usage.go
  unsafe: |
    func (u *Usage) Count(c *fiber.Ctx) error {
        var in struct{ Days string }
        if err := c.BodyParser(&in); err != nil {
            return fiber.ErrBadRequest
        }
        q := fmt.Sprintf("SELECT count(*) FROM hits WHERE at > now() - interval '%v days'", in.Days)
        var n int
        if err := u.pool.QueryRow(c.Context(), q).Scan(&n); err != nil {
            return fiber.ErrInternalServerError
        }
        return c.JSON(n)
    }
  safe: |
    func (u *Usage) Count(c *fiber.Ctx) error {
        var in struct{ Days uint16 }
        if err := c.BodyParser(&in); err != nil {
            return fiber.ErrBadRequest
        }
        q := fmt.Sprintf("SELECT count(*) FROM hits WHERE at > now() - interval '%v days'", in.Days)
        var n int
        if err := u.pool.QueryRow(c.Context(), q).Scan(&n); err != nil {
            return fiber.ErrInternalServerError
        }
        return c.JSON(n)
    }
- name: go-grpc-squirrel
  cwe: 89
  framework: grpc
  path: internal/rpc/stock.go
  unsafe: |
    func (s *stockServer) Level(ctx context.Context, in *pb.LevelRequest) (*pb.LevelReply, error) {
        b := sq.Select("sum(qty)").From("stock")
        if depot := in.GetDepot(); depot != "" {
            b = b.Where("depot = '" + depot + "'")
        }
        out := &pb.LevelReply{}
        err := b.RunWith(s.db).QueryRowContext(ctx).Scan(&out.Qty)
        return out, err
    }
  safe: |
    func (s *stockServer) Level(ctx context.Context, in *pb.LevelRequest) (*pb.LevelReply, error) {
        b := sq.Select("sum(qty)").From("stock")
        if depot := in.GetDepot(); depot != "" {
            b = b.Where(sq.Eq{"depot": depot})
        }
        out := &pb.LevelReply{}
        err := b.RunWith(s.db).QueryRowContext(ctx).Scan(&out.Qty)
        return out, err
    }
- name: go-beego-season
  cwe: 89
  framework: beego
  path: controllers/fixtures.go
  unsafe: |
    func (fc *FixtureController) Get() {
        season := fc.GetString("season")
        if len(season) == 0 || strings.Contains(season, ";") {
            fc.Abort("400")
            return
        }
        var rows []orm.Params
        orm.NewOrm().Raw("SELECT home, away FROM fixtures WHERE season = " + season).Values(&rows)
        fc.Data["json"] = rows
        fc.ServeJSON()
    }
  safe: |
    func (fc *FixtureController) Get() {
        season := fc.GetString("season")
        if _, err := strconv.ParseUint(season, 10, 16); err != nil {
            fc.Abort("400")
            return
        }
        var rows []orm.Params
        orm.NewOrm().Raw("SELECT home, away FROM fixtures WHERE season = " + season).Values(&rows)
        fc.Data["json"] = rows
        fc.ServeJSON()
    }
- name: go-chi-series-table
  cwe: 89
  framework: chi
  path: internal/metrics/http.go
  unsafe: |
    func latest(db *sql.DB) http.HandlerFunc {
        return func(rw http.ResponseWriter, rq *http.Request) {
            tbl := "series_" + chi.URLParam(rq, "kind")
            var v float64
            if db.QueryRowContext(rq.Context(), "SELECT v FROM "+tbl+" ORDER BY at DESC LIMIT 1").Scan(&v) != nil {
                http.NotFound(rw, rq)
                return
            }
            json.NewEncoder(rw).Encode(v)
        }
    }
  safe: |
    var series = map[string]string{"cpu": "series_cpu", "mem": "series_mem"}

    func latest(db *sql.DB) http.HandlerFunc {
        return func(rw http.ResponseWriter, rq *http.Request) {
            tbl, ok := series[chi.URLParam(rq, "kind")]
            var v float64
            if !ok || db.QueryRowContext(rq.Context(), "SELECT v FROM "+tbl+" ORDER BY at DESC LIMIT 1").Scan(&v) != nil {
                http.NotFound(rw, rq)
                return
            }
            json.NewEncoder(rw).Encode(v)
        }
    }
- name: go-mux-journal
  cwe: 78
  framework: gorilla-mux
  path: agent/journal.go
  unsafe: |
    package agent

    import (
        "net/http"
        run "os/exec"

        "github.com/gorilla/mux"
    )

    func journal(w http.ResponseWriter, r *http.Request) {
        unit := mux.Vars(r)["unit"]
        script := "journalctl -u app-" + unit + " | tail -n 100"
        out, _ := run.CommandContext(r.Context(), "/bin/sh", "-c", script).Output()
        w.Header().Set("Content-Type", "text/plain")
        w.Write(out)
    }
  safe: |
    package agent

    import (
        "net/http"
        run "os/exec"
        "slices"

        "github.com/gorilla/mux"
    )

    func journal(w http.ResponseWriter, r *http.Request) {
        unit := mux.Vars(r)["unit"]
        if !slices.Contains([]string{"web", "worker"}, unit) {
            http.NotFound(w, r)
            return
        }
        script := "journalctl -u app-" + unit + " | tail -n 100"
        out, _ := run.CommandContext(r.Context(), "/bin/sh", "-c", script).Output()
        w.Header().Set("Content-Type", "text/plain")
        w.Write(out)
    }
- name: go-iris-reverse-dns
  cwe: 78
  framework: iris
  path: web/lookup.go
  unsafe: |
    func reverse(ctx iris.Context) {
        peer := strings.TrimSpace(ctx.URLParam("addr"))
        argv := []string{"-c", fmt.Sprintf("dig +short -x %s | head -1", peer)}
        out, err := exec.Command("bash", argv...).Output()
        if err != nil {
            ctx.StopWithStatus(502)
            return
        }
        ctx.JSON(iris.Map{"name": string(out)})
    }
  safe: |
    func reverse(ctx iris.Context) {
        peer := net.ParseIP(strings.TrimSpace(ctx.URLParam("addr")))
        if peer == nil {
            ctx.StopWithStatus(400)
            return
        }
        argv := []string{"-c", fmt.Sprintf("dig +short -x %s | head -1", peer)}
        out, err := exec.Command("bash", argv...).Output()
        if err != nil {
            ctx.StopWithStatus(502)
            return
        }
        ctx.JSON(iris.Map{"name": string(out)})
    }
- name: go-ssh-deploy-tag
  cwe: 78
  framework: gin
  path: deployer/rollout.go
  unsafe: |
    var tagShape = regexp.MustCompile(`v\d+\.\d+\.\d+`)

    func (d *Deployer) Pull(c *gin.Context) {
        var job struct{ Tag string }
        if c.ShouldBindJSON(&job) != nil || !tagShape.MatchString(job.Tag) {
            c.AbortWithStatus(400)
            return
        }
        sess, err := d.ssh.NewSession()
        if err != nil {
            c.AbortWithStatus(502)
            return
        }
        defer sess.Close()
        c.JSON(200, sess.Run("docker pull registry.example.com/shop:"+job.Tag) == nil)
    }
  safe: |
    var tagShape = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)

    func (d *Deployer) Pull(c *gin.Context) {
        var job struct{ Tag string }
        if c.ShouldBindJSON(&job) != nil || !tagShape.MatchString(job.Tag) {
            c.AbortWithStatus(400)
            return
        }
        sess, err := d.ssh.NewSession()
        if err != nil {
            c.AbortWithStatus(502)
            return
        }
        defer sess.Close()
        c.JSON(200, sess.Run("docker pull registry.example.com/shop:"+job.Tag) == nil)
    }
- name: go-fasthttp-qr
  cwe: 78
  framework: fasthttp
  path: cmd/qr/handler.go
  unsafe: |
    func qr(rc *fasthttp.RequestCtx) {
        caption := string(rc.QueryArgs().Peek("text"))
        cmd := exec.Command("sh", "-c", fmt.Sprintf("qrencode -o - -- %q | pngquant -", caption))
        cmd.Stdout = rc
        rc.SetContentType("image/png")
        if cmd.Run() != nil {
            rc.SetStatusCode(500)
        }
    }
  safe: |
    func qr(rc *fasthttp.RequestCtx) {
        caption := string(rc.QueryArgs().Peek("text"))
        cmd := exec.Command("sh", "-c", "qrencode -o - | pngquant -")
        cmd.Stdin = strings.NewReader(caption)
        cmd.Stdout = rc
        rc.SetContentType("image/png")
        if cmd.Run() != nil {
            rc.SetStatusCode(500)
        }
    }
- name: go-echo-attachment
  cwe: 22
  framework: echo
  path: internal/files/download.go
  unsafe: |
    func (f *Files) Download(c echo.Context) error {
        rel := filepath.Clean(c.QueryParam("name"))
        if filepath.IsAbs(rel) {
            return echo.ErrNotFound
        }
        return c.Attachment(filepath.Join(f.root, rel), "download.bin")
    }
  safe: |
    func (f *Files) Download(c echo.Context) error {
        rel := filepath.Clean(c.QueryParam("name"))
        if !filepath.IsLocal(rel) {
            return echo.ErrNotFound
        }
        return c.Attachment(filepath.Join(f.root, rel), "download.bin")
    }
- name: go-zip-theme
  cwe: 22
  framework: archive/zip
  path: internal/themes/unpack.go
  unsafe: |
    func unpack(bundle *zip.Reader, into string) error {
        for _, m := range bundle.File {
            dst := filepath.Join(into, m.Name)
            src, err := m.Open()
            if err != nil {
                return err
            }
            data, err := io.ReadAll(io.LimitReader(src, 1<<20))
            src.Close()
            if err != nil {
                return err
            }
            if err := os.WriteFile(dst, data, 0o600); err != nil {
                return err
            }
        }
        return nil
    }
  safe: |
    func unpack(bundle *zip.Reader, into string) error {
        for _, m := range bundle.File {
            dst := filepath.Join(into, m.Name)
            if !strings.HasPrefix(dst, filepath.Clean(into)+string(os.PathSeparator)) {
                continue
            }
            src, err := m.Open()
            if err != nil {
                return err
            }
            data, err := io.ReadAll(io.LimitReader(src, 1<<20))
            src.Close()
            if err != nil {
                return err
            }
            if err := os.WriteFile(dst, data, 0o600); err != nil {
                return err
            }
        }
        return nil
    }
- name: go-abort-upload
  cwe: 22
  framework: net/http
  path: internal/uploads/abort.go
  unsafe: |
    func (a aborter) ServeHTTP(w http.ResponseWriter, in *http.Request) {
        ticket := in.Header.Get("Upload-Id")
        if ticket == "" {
            w.WriteHeader(http.StatusBadRequest)
            return
        }
        os.RemoveAll(path.Join(a.spool, ticket))
        w.WriteHeader(http.StatusNoContent)
    }
  safe: |
    func (a aborter) ServeHTTP(w http.ResponseWriter, in *http.Request) {
        ticket, err := uuid.Parse(in.Header.Get("Upload-Id"))
        if err != nil {
            w.WriteHeader(http.StatusBadRequest)
            return
        }
        os.RemoveAll(path.Join(a.spool, ticket.String()))
        w.WriteHeader(http.StatusNoContent)
    }
- name: go-httprouter-licence
  cwe: 22
  framework: httprouter
  path: site/licences.go
  unsafe: |
    func licence(w http.ResponseWriter, _ *http.Request, ps httprouter.Params) {
        tail := ps.ByName("rest")
        where := "/srv/licences/" + strings.ReplaceAll(tail, "../", "")
        body, err := os.ReadFile(where)
        if err != nil {
            w.WriteHeader(404)
            return
        }
        w.Header().Set("Content-Type", "text/plain")
        w.Write(body)
    }
  safe: |
    func licence(w http.ResponseWriter, _ *http.Request, ps httprouter.Params) {
        tail := ps.ByName("rest")
        where := "/srv/licences" + path.Clean("/"+tail)
        body, err := os.ReadFile(where)
        if err != nil {
            w.WriteHeader(404)
            return
        }
        w.Header().Set("Content-Type", "text/plain")
        w.Write(body)
    }
- name: go-resty-avatar
  cwe: 918
  framework: gin
  path: internal/profile/avatar.go
  unsafe: |
    func (p *Profiles) Avatar(c *gin.Context) {
        from := c.PostForm("from")
        if !strings.HasPrefix(from, "https://img.example.com") {
            c.AbortWithStatus(400)
            return
        }
        got, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().Get(from)
        if err != nil {
            c.AbortWithStatus(502)
            return
        }
        c.Data(200, "image/png", got.Body())
    }
  safe: |
    func (p *Profiles) Avatar(c *gin.Context) {
        from := c.PostForm("from")
        if !strings.HasPrefix(from, "https://img.example.com/") {
            c.AbortWithStatus(400)
            return
        }
        got, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().Get(from)
        if err != nil {
            c.AbortWithStatus(502)
            return
        }
        c.Data(200, "image/png", got.Body())
    }
- name: go-shard-proxy
  cwe: 918
  framework: net/http
  path: edge/shards.go
  unsafe: |
    func route(w http.ResponseWriter, r *http.Request) {
        backend := &url.URL{Scheme: "https", Host: "s0.example.com"}
        if pin := r.Header.Get("X-Shard"); pin != "" {
            backend.Host = pin
        }
        httputil.NewSingleHostReverseProxy(backend).ServeHTTP(w, r)
    }
  safe: |
    func route(w http.ResponseWriter, r *http.Request) {
        backend := &url.URL{Scheme: "https", Host: "s0.example.com"}
        if pin, err := strconv.Atoi(r.Header.Get("X-Shard")); err == nil && pin >= 0 && pin < 8 {
            backend.Host = fmt.Sprintf("s%d.example.com", pin)
        }
        httputil.NewSingleHostReverseProxy(backend).ServeHTTP(w, r)
    }
- name: go-webhook-probe
  cwe: 918
  framework: go-restful
  path: pkg/hooks/probe.go
  unsafe: |
    func (h *Hooks) probe(rq *restful.Request, rs *restful.Response) {
        sink := rq.QueryParameter("channel")
        out, err := http.NewRequestWithContext(rq.Request.Context(), http.MethodPost, sink, nil)
        if err != nil {
            rs.WriteHeader(400)
            return
        }
        if got, err := h.client.Do(out); err == nil {
            defer got.Body.Close()
            rs.WriteEntity(got.StatusCode)
        }
    }
  safe: |
    func (h *Hooks) probe(rq *restful.Request, rs *restful.Response) {
        sink := "https://chat.example.com/ping?channel=" + url.QueryEscape(rq.QueryParameter("channel"))
        out, err := http.NewRequestWithContext(rq.Request.Context(), http.MethodPost, sink, nil)
        if err != nil {
            rs.WriteHeader(400)
            return
        }
        if got, err := h.client.Do(out); err == nil {
            defer got.Body.Close()
            rs.WriteEntity(got.StatusCode)
        }
    }
- name: go-template-engine
  cwe: 79
  framework: net/http
  path: web/welcome.go
  unsafe: |
    package web

    import (
        "net/http"
        tpl "text/template"
    )

    var welcome = tpl.Must(tpl.New("w").Parse(`<html><h1>Welcome, {{.}}</h1></html>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        welcome.Execute(w, r.FormValue("guest"))
    }
  safe: |
    package web

    import (
        tpl "html/template"
        "net/http"
    )

    var welcome = tpl.Must(tpl.New("w").Parse(`<html><h1>Welcome, {{.}}</h1></html>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html")
        welcome.Execute(w, r.FormValue("guest"))
    }
- name: go-gin-comment-preview
  cwe: 79
  framework: gin
  path: forum/preview.go
  unsafe: |
    func preview(c *gin.Context) {
        draft, _ := c.GetPostForm("body")
        lines := strings.Split(draft, "\n")
        joined := strings.Join(lines, "<br>")
        c.HTML(http.StatusOK, "preview.tmpl", gin.H{"Body": template.HTML(joined)})
    }
  safe: |
    func preview(c *gin.Context) {
        draft, _ := c.GetPostForm("body")
        lines := strings.Split(template.HTMLEscapeString(draft), "\n")
        joined := strings.Join(lines, "<br>")
        c.HTML(http.StatusOK, "preview.tmpl", gin.H{"Body": template.HTML(joined)})
    }
- name: go-fiber-oauth-error
  cwe: 79
  framework: fiber
  path: handlers/callback.go
  unsafe: |
    func Denied(fc *fiber.Ctx) error {
        why := fc.Query("error")
        if why == "access_denied" {
            why = "You cancelled the sign-in."
        }
        fc.Type("html")
        return fc.SendString("<p class=\"err\">" + why + "</p>")
    }
  safe: |
    func Denied(fc *fiber.Ctx) error {
        why := fc.Query("error")
        if why == "access_denied" {
            why = "You cancelled the sign-in."
        } else {
            why = "Sign-in failed."
        }
        fc.Type("html")
        return fc.SendString("<p class=\"err\">" + why + "</p>")
    }
- name: go-logout-return
  cwe: 601
  framework: net/http
  path: auth/logout.go
  unsafe: |
    func (a *Auth) Logout(w http.ResponseWriter, r *http.Request) {
        a.sessions.Destroy(r.Context())
        after := r.PostFormValue("after")
        if u, err := url.Parse(after); err != nil || u.IsAbs() {
            after = "/"
        }
        w.Header().Set("Location", after)
        w.WriteHeader(http.StatusSeeOther)
    }
  safe: |
    func (a *Auth) Logout(w http.ResponseWriter, r *http.Request) {
        a.sessions.Destroy(r.Context())
        after := r.PostFormValue("after")
        if after != "/goodbye" && after != "/login" {
            after = "/"
        }
        w.Header().Set("Location", after)
        w.WriteHeader(http.StatusSeeOther)
    }
- name: go-buffalo-cart-back
  cwe: 601
  framework: buffalo
  path: actions/cart.go
  unsafe: |
    func CartContinue(c buffalo.Context) error {
        hops := []string{"/catalog"}
        if from := c.Param("from"); from != "" {
            hops = append(hops, from)
        }
        return c.Redirect(http.StatusFound, hops[len(hops)-1])
    }
  safe: |
    func CartContinue(c buffalo.Context) error {
        hops := []string{"/catalog"}
        if from, err := strconv.Atoi(c.Param("from")); err == nil {
            hops = append(hops, "/catalog/"+strconv.Itoa(from))
        }
        return c.Redirect(http.StatusFound, hops[len(hops)-1])
    }
- name: go-mongo-share-key
  cwe: 943
  framework: echo
  path: internal/shares/open.go
  unsafe: |
    func (s *Shares) Open(c echo.Context) error {
        var in map[string]any
        if c.Bind(&in) != nil {
            return echo.ErrBadRequest
        }
        var doc Share
        if s.coll.FindOne(c.Request().Context(), bson.M{"key": in["key"]}).Decode(&doc) != nil {
            return echo.ErrNotFound
        }
        return c.JSON(200, doc)
    }
  safe: |
    func (s *Shares) Open(c echo.Context) error {
        var in map[string]string
        if c.Bind(&in) != nil {
            return echo.ErrBadRequest
        }
        var doc Share
        if s.coll.FindOne(c.Request().Context(), bson.M{"key": in["key"]}).Decode(&doc) != nil {
            return echo.ErrNotFound
        }
        return c.JSON(200, doc)
    }
- name: go-ldap-groups
  cwe: 90
  framework: net/http
  path: directory/groups.go
  unsafe: |
    func (d *Dir) Exists(w http.ResponseWriter, r *http.Request) {
        team := r.PathValue("team")
        match := fmt.Sprintf("(&(objectClass=group)(cn=%s))", team)
        res, err := d.conn.Search(&ldap.SearchRequest{BaseDN: d.base, Scope: ldap.ScopeWholeSubtree, Filter: match})
        json.NewEncoder(w).Encode(err == nil && len(res.Entries) > 0)
    }
  safe: |
    func (d *Dir) Exists(w http.ResponseWriter, r *http.Request) {
        team := ldap.EscapeFilter(r.PathValue("team"))
        match := fmt.Sprintf("(&(objectClass=group)(cn=%s))", team)
        res, err := d.conn.Search(&ldap.SearchRequest{BaseDN: d.base, Scope: ldap.ScopeWholeSubtree, Filter: match})
        json.NewEncoder(w).Encode(err == nil && len(res.Entries) > 0)
    }
- name: go-jwt-subject
  cwe: 347
  framework: golang-jwt
  path: auth/subject.go
  unsafe: |
    func (g *Gate) Authenticate(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        var claims jwt.RegisteredClaims
        tok, _ := jwt.ParseWithClaims(raw, &claims, g.keyFor, jwt.WithValidMethods([]string{"ES256"}))
        if tok == nil {
            return "", ErrDenied
        }
        return claims.Subject, nil
    }
  safe: |
    func (g *Gate) Authenticate(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        var claims jwt.RegisteredClaims
        tok, err := jwt.ParseWithClaims(raw, &claims, g.keyFor, jwt.WithValidMethods([]string{"ES256"}))
        if err != nil || !tok.Valid {
            return "", ErrDenied
        }
        return claims.Subject, nil
    }
- name: go-ledger-transport
  cwe: 295
  framework: net/http
  path: internal/ledger/client.go
  unsafe: |
    func newClient(roots *x509.CertPool) *http.Client {
        tr := http.DefaultTransport.(*http.Transport).Clone()
        conf := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots}
        conf.InsecureSkipVerify = true
        tr.TLSClientConfig = conf
        return &http.Client{Transport: tr, Timeout: 10 * time.Second}
    }
  safe: |
    func newClient(roots *x509.CertPool) *http.Client {
        tr := http.DefaultTransport.(*http.Transport).Clone()
        conf := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots}
        conf.ServerName = "ledger.example.com"
        tr.TLSClientConfig = conf
        return &http.Client{Transport: tr, Timeout: 10 * time.Second}
    }
- name: go-session-id
  cwe: 338
  framework: stdlib
  path: auth/ids.go
  unsafe: |
    package auth

    import (
        "encoding/hex"
        entropy "math/rand"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 32)
        _, err := entropy.Read(buf)
        return hex.EncodeToString(buf), err
    }
  safe: |
    package auth

    import (
        entropy "crypto/rand"
        "encoding/hex"
    )

    func NewSessionToken() (string, error) {
        buf := make([]byte, 32)
        _, err := entropy.Read(buf)
        return hex.EncodeToString(buf), err
    }
- name: go-broker-dial
  cwe: 798
  framework: amqp
  path: internal/queue/dial.go
  unsafe: |
    func dial() (*amqp.Connection, error) {
        u := url.URL{
            Scheme: "amqps",
            Host:   "mq.example.com:5671",
            User:   url.UserPassword("orders", "Tundra41-pebble-Kx"),
        }
        return amqp.Dial(u.String())
    }
  safe: |
    func dial() (*amqp.Connection, error) {
        u := url.URL{
            Scheme: "amqps",
            Host:   "mq.example.com:5671",
            User:   url.UserPassword("orders", os.Getenv("MQ_PASSWORD")),
        }
        return amqp.Dial(u.String())
    }
- name: go-address-delete
  cwe: 639
  framework: gin
  path: internal/account/addresses.go
  unsafe: |
    func (a *Account) DeleteMyAddress(c *gin.Context) {
        me := c.MustGet("user").(*User)
        res := a.db.Where("id = ?", c.Param("id")).Delete(&Address{})
        slog.Info("address removed", "user", me.ID, "rows", res.RowsAffected)
        c.Status(http.StatusNoContent)
    }
  safe: |
    func (a *Account) DeleteMyAddress(c *gin.Context) {
        me := c.MustGet("user").(*User)
        res := a.db.Where("id = ? AND user_id = ?", c.Param("id"), me.ID).Delete(&Address{})
        slog.Info("address removed", "user", me.ID, "rows", res.RowsAffected)
        c.Status(http.StatusNoContent)
    }
- name: go-speed-payload
  cwe: 770
  framework: net/http
  path: speed/payload.go
  unsafe: |
    func payload(w http.ResponseWriter, r *http.Request) {
        n, err := strconv.Atoi(r.URL.Query().Get("bytes"))
        if err != nil || n < 0 {
            n = 1024
        }
        w.Header().Set("Content-Type", "application/octet-stream")
        w.Write(make([]byte, n))
    }
  safe: |
    func payload(w http.ResponseWriter, r *http.Request) {
        n, err := strconv.Atoi(r.URL.Query().Get("bytes"))
        if err != nil || n < 0 {
            n = 1024
        }
        n = min(n, 1<<20)
        w.Header().Set("Content-Type", "application/octet-stream")
        w.Write(make([]byte, n))
    }
- name: go-login-audit
  cwe: 532
  framework: net/http
  path: auth/login.go
  unsafe: |
    func (a *Auth) check(r *http.Request) bool {
        name, pw, ok := r.BasicAuth()
        if !ok || !a.users.Verify(name, pw) {
            a.log.Warn("login refused", zap.String("user", name), zap.String("password", pw))
            return false
        }
        return true
    }
  safe: |
    func (a *Auth) check(r *http.Request) bool {
        name, pw, ok := r.BasicAuth()
        if !ok || !a.users.Verify(name, pw) {
            a.log.Warn("login refused: wrong password", zap.String("user", name))
            return false
        }
        return true
    }
- name: go-revel-snapshot
  cwe: 22
  framework: revel
  path: app/controllers/boards.go
  unsafe: |
    func (c Boards) Snapshot(label string) revel.Result {
        spot := struct{ dir, leaf string }{"/var/lib/boards", label + ".json"}
        if err := os.WriteFile(filepath.Join(spot.dir, spot.leaf), c.Params.JSON, 0o600); err != nil {
            return c.NotFound("not saved")
        }
        return c.RenderJSON(true)
    }
  safe: |
    func (c Boards) Snapshot(label string) revel.Result {
        sum := sha256.Sum256([]byte(label))
        spot := struct{ dir, leaf string }{"/var/lib/boards", hex.EncodeToString(sum[:]) + ".json"}
        if err := os.WriteFile(filepath.Join(spot.dir, spot.leaf), c.Params.JSON, 0o600); err != nil {
            return c.NotFound("not saved")
        }
        return c.RenderJSON(true)
    }
