# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: go-book-order
  cwe: 89
  framework: gin
  path: internal/books/list.go
  unsafe: |
    func (s *Shelf) List(g *gin.Context) {
        var in struct {
            Sort string `form:"sort" binding:"required,max=60"`
        }
        if g.BindQuery(&in) != nil {
            return
        }
        var out []Book
        s.orm.Order(in.Sort + " DESC").Limit(50).Find(&out)
        g.JSON(200, out)
    }
  safe: |
    func (s *Shelf) List(g *gin.Context) {
        var in struct {
            Sort string `form:"sort" binding:"required,oneof=title year"`
        }
        if g.BindQuery(&in) != nil {
            return
        }
        var out []Book
        s.orm.Order(in.Sort + " DESC").Limit(50).Find(&out)
        g.JSON(200, out)
    }
- name: go-trip-builder
  cwe: 89
  framework: echo
  path: api/trips.go
  unsafe: |
    func (a *API) Trips(e echo.Context) error {
        var sb strings.Builder
        var binds []any
        sb.WriteString("SELECT id, origin FROM trips WHERE live")
        for _, col := range []string{"origin", "carrier"} {
            if v := e.QueryParam(col); v != "" {
                fmt.Fprintf(&sb, " AND %s = '%s'", col, v)
            }
        }
        var trips []Trip
        if err := a.dbx.Select(&trips, sb.String(), binds...); err != nil {
            return echo.ErrInternalServerError
        }
        return e.JSON(200, trips)
    }
  safe: |
    func (a *API) Trips(e echo.Context) error {
        var sb strings.Builder
        var binds []any
        sb.WriteString("SELECT id, origin FROM trips WHERE live")
        for _, col := range []string{"origin", "carrier"} {
            if v := e.QueryParam(col); v != "" {
                binds = append(binds, v)
                fmt.Fprintf(&sb, " AND %s = $%d", col, len(binds))
            }
        }
        var trips []Trip
        if err := a.dbx.Select(&trips, sb.String(), binds...); err != nil {
            return echo.ErrInternalServerError
        }
        return e.JSON(200, trips)
    }
- name: go-sensor-total
  cwe: 89
  framework: grpc
  path: internal/rpc/metrics.go
  unsafe: |
    func (s *server) Total(ctx context.Context, in *pb.TotalRequest) (*pb.TotalReply, error) {
        fn := strings.ToLower(in.GetAggregate())
        if fn == "" {
            fn = "sum"
        }
        var n float64
        if err := s.pool.QueryRow(ctx, "SELECT "+fn+"(watts) FROM samples").Scan(&n); err != nil {
            return nil, status.Error(codes.Internal, "query failed")
        }
        return &pb.TotalReply{Value: n}, nil
    }
  safe: |
    func (s *server) Total(ctx context.Context, in *pb.TotalRequest) (*pb.TotalReply, error) {
        fn := strings.ToLower(in.GetAggregate())
        switch fn {
        case "min", "max", "avg":
        default:
            fn = "sum"
        }
        var n float64
        if err := s.pool.QueryRow(ctx, "SELECT "+fn+"(watts) FROM samples").Scan(&n); err != nil {
            return nil, status.Error(codes.Internal, "query failed")
        }
        return &pb.TotalReply{Value: n}, nil
    }
- name: go-inbox-mark
  cwe: 89
  framework: fiber
  path: handlers/inbox.go
  unsafe: |
    func (h Inbox) MarkRead(fc *fiber.Ctx) error {
        var keep []string
        for _, piece := range strings.Split(fc.FormValue("ids"), ",") {
            if piece != "" {
                keep = append(keep, piece)
            }
        }
        stmt := "UPDATE notes SET seen = 1 WHERE owner = ? AND id IN (" + strings.Join(keep, ",") + ")"
        if _, err := h.db.Exec(stmt, fc.Locals("uid")); err != nil {
            return fiber.ErrBadRequest
        }
        return fc.SendStatus(204)
    }
  safe: |
    func (h Inbox) MarkRead(fc *fiber.Ctx) error {
        var keep []string
        for _, piece := range strings.Split(fc.FormValue("ids"), ",") {
            if _, err := strconv.ParseUint(piece, 10, 64); err == nil {
                keep = append(keep, piece)
            }
        }
        stmt := "UPDATE notes SET seen = 1 WHERE owner = ? AND id IN (" + strings.Join(keep, ",") + ")"
        if _, err := h.db.Exec(stmt, fc.Locals("uid")); err != nil {
            return fiber.ErrBadRequest
        }
        return fc.SendStatus(204)
    }
- name: go-recipe-count
  cwe: 89
  framework: chi
  path: web/recipes.go
  unsafe: |
    func (k *Kitchen) count(out http.ResponseWriter, in *http.Request) {
        cuisine := html.UnescapeString(chi.URLParam(in, "cuisine"))
        b := sq.Select("count(*)").From("recipes")
        b = b.Where(fmt.Sprintf("cuisine = '%s'", cuisine))
        var n int
        if b.RunWith(k.db).QueryRow().Scan(&n) != nil {
            out.WriteHeader(500)
            return
        }
        json.NewEncoder(out).Encode(n)
    }
  safe: |
    func (k *Kitchen) count(out http.ResponseWriter, in *http.Request) {
        cuisine := html.UnescapeString(chi.URLParam(in, "cuisine"))
        b := sq.Select("count(*)").From("recipes")
        b = b.Where(sq.Eq{"cuisine": cuisine})
        var n int
        if b.RunWith(k.db).QueryRow().Scan(&n) != nil {
            out.WriteHeader(500)
            return
        }
        json.NewEncoder(out).Encode(n)
    }
- name: go-news-archive
  cwe: 89
  framework: beego
  path: controllers/archive.go
  unsafe: |
    func (this *ArchiveController) Get() {
        yr := this.GetString("year", "2024")
        var heads []orm.Params
        text := fmt.Sprintf("SELECT title FROM news WHERE YEAR(published) = %v", yr)
        orm.NewOrm().Raw(text).Values(&heads)
        this.Data["json"] = heads
        this.ServeJSON()
    }
  safe: |
    func (this *ArchiveController) Get() {
        yr, _ := this.GetInt("year", 2024)
        var heads []orm.Params
        text := fmt.Sprintf("SELECT title FROM news WHERE YEAR(published) = %v", yr)
        orm.NewOrm().Raw(text).Values(&heads)
        this.Data["json"] = heads
        this.ServeJSON()
    }
- name: go-firewall-block
  cwe: 78
  framework: net/http
  path: internal/admin/block.go
  unsafe: |
    package admin

    import (
        "net/http"
        osexec "os/exec"
        "strings"
    )

    func (p *Panel) block(w http.ResponseWriter, r *http.Request) {
        addr := r.PostFormValue("addr")
        if strings.Count(addr, ".") != 3 {
            w.WriteHeader(400)
            return
        }
        script := "ipset add banned " + addr + " && ipset save"
        if osexec.CommandContext(r.Context(), "bash", "-c", script).Run() != nil {
            w.WriteHeader(500)
        }
    }
  safe: |
    package admin

    import (
        "net"
        "net/http"
        osexec "os/exec"
    )

    func (p *Panel) block(w http.ResponseWriter, r *http.Request) {
        addr := net.ParseIP(r.PostFormValue("addr"))
        if addr == nil {
            w.WriteHeader(400)
            return
        }
        script := "ipset add banned " + addr.String() + " && ipset save"
        if osexec.CommandContext(r.Context(), "bash", "-c", script).Run() != nil {
            w.WriteHeader(500)
        }
    }
- name: go-journal-grep
  cwe: 78
  framework: gin
  path: ops/journal.go
  unsafe: |
    func grepJournal(c *gin.Context) {
        phrase, _ := c.GetQuery("phrase")
        argv := []string{"-c"}
        argv = append(argv, fmt.Sprintf("grep -cF -e %q /var/log/app.log", phrase))
        raw, _ := exec.Command("/bin/sh", argv...).Output()
        c.JSON(200, gin.H{"count": string(raw)})
    }
  safe: |
    func grepJournal(c *gin.Context) {
        phrase, _ := c.GetQuery("phrase")
        argv := []string{"-c"}
        argv = append(argv, `grep -cF -e "$1" /var/log/app.log`, "sh", phrase)
        raw, _ := exec.Command("/bin/sh", argv...).Output()
        c.JSON(200, gin.H{"count": string(raw)})
    }
- name: go-maintenance-task
  cwe: 78
  framework: echo
  path: server/tasks.go
  unsafe: |
    func runTask(c echo.Context) error {
        job := new(TaskRequest)
        if err := c.Bind(job); err != nil {
            return echo.ErrBadRequest
        }
        words := strings.Fields(job.Task)
        if len(words) == 0 {
            return echo.ErrBadRequest
        }
        ok := exec.Command(words[0], words[1:]...).Run() == nil
        return c.JSON(200, ok)
    }
  safe: |
    var tasks = map[string]string{"reindex": "/opt/app/ctl reindex", "warm": "/opt/app/ctl warm"}

    func runTask(c echo.Context) error {
        job := new(TaskRequest)
        if err := c.Bind(job); err != nil {
            return echo.ErrBadRequest
        }
        words := strings.Fields(tasks[job.Task])
        if len(words) == 0 {
            return echo.ErrBadRequest
        }
        ok := exec.Command(words[0], words[1:]...).Run() == nil
        return c.JSON(200, ok)
    }
- name: go-node-disk
  cwe: 78
  framework: gorilla/mux
  path: cluster/disk.go
  unsafe: |
    var volumeName = regexp.MustCompile(`^[a-z0-9]+`)

    func (n *Node) disk(w http.ResponseWriter, r *http.Request) {
        vol := mux.Vars(r)["volume"]
        if !volumeName.MatchString(vol) {
            http.NotFound(w, r)
            return
        }
        sess, err := n.ssh.NewSession()
        if err != nil {
            w.WriteHeader(502)
            return
        }
        defer sess.Close()
        usage, _ := sess.Output("df -h /mnt/" + vol)
        json.NewEncoder(w).Encode(string(usage))
    }
  safe: |
    var volumeName = regexp.MustCompile(`^[a-z0-9]+$`)

    func (n *Node) disk(w http.ResponseWriter, r *http.Request) {
        vol := mux.Vars(r)["volume"]
        if !volumeName.MatchString(vol) {
            http.NotFound(w, r)
            return
        }
        sess, err := n.ssh.NewSession()
        if err != nil {
            w.WriteHeader(502)
            return
        }
        defer sess.Close()
        usage, _ := sess.Output("df -h /mnt/" + vol)
        json.NewEncoder(w).Encode(string(usage))
    }
- name: go-release-asset
  cwe: 22
  framework: gin
  path: internal/releases/asset.go
  unsafe: |
    func (m *Mirror) Asset(ctx *gin.Context) {
        rel := ctx.Query("asset")
        rel = filepath.Clean(rel)
        full := filepath.Join(m.root, rel)
        ctx.FileAttachment(full, "release.bin")
    }
  safe: |
    func (m *Mirror) Asset(ctx *gin.Context) {
        rel := ctx.Query("asset")
        rel = filepath.Clean("/" + rel)
        full := filepath.Join(m.root, rel)
        ctx.FileAttachment(full, "release.bin")
    }
- name: go-plugin-unpack
  cwe: 22
  framework: archive/tar
  path: plugins/unpack.go
  unsafe: |
    func unpack(r *http.Request, into string) error {
        tr := tar.NewReader(io.LimitReader(r.Body, 20<<20))
        for {
            hd, err := tr.Next()
            if err == io.EOF {
                return nil
            } else if err != nil {
                return err
            }
            if hd.Typeflag != tar.TypeReg {
                continue
            }
            data, _ := io.ReadAll(io.LimitReader(tr, 1<<20))
            if err := os.WriteFile(filepath.Join(into, hd.Name), data, 0o600); err != nil {
                return err
            }
        }
    }
  safe: |
    func unpack(r *http.Request, into string) error {
        tr := tar.NewReader(io.LimitReader(r.Body, 20<<20))
        for {
            hd, err := tr.Next()
            if err == io.EOF {
                return nil
            } else if err != nil {
                return err
            }
            if hd.Typeflag != tar.TypeReg || !filepath.IsLocal(hd.Name) {
                continue
            }
            data, _ := io.ReadAll(io.LimitReader(tr, 1<<20))
            if err := os.WriteFile(filepath.Join(into, hd.Name), data, 0o600); err != nil {
                return err
            }
        }
    }
- name: go-locale-bundle
  cwe: 22
  framework: fasthttp
  path: i18n/serve.go
  unsafe: |
    func bundle(rc *fasthttp.RequestCtx) {
        tag := string(rc.QueryArgs().Peek("bundle"))
        blob, err := os.ReadFile("locales/" + tag)
        if err != nil {
            rc.NotFound()
            return
        }
        rc.Success("application/json", blob)
    }
  safe: |
    func bundle(rc *fasthttp.RequestCtx) {
        tag := string(rc.QueryArgs().Peek("bundle"))
        blob, err := fs.ReadFile(os.DirFS("locales"), tag)
        if err != nil {
            rc.NotFound()
            return
        }
        rc.Success("application/json", blob)
    }
- name: go-note-rename
  cwe: 22
  framework: net/http
  path: notes/rename.go
  unsafe: |
    func (v *Vault) ServeHTTP(rw http.ResponseWriter, rq *http.Request) {
        var mv struct{ From, To string }
        if json.NewDecoder(rq.Body).Decode(&mv) != nil {
            rw.WriteHeader(400)
            return
        }
        src, dst := filepath.Base(mv.From), mv.To
        if os.Rename(filepath.Join(v.dir, src+".md"), filepath.Join(v.dir, dst+".md")) != nil {
            rw.WriteHeader(409)
        }
    }
  safe: |
    func (v *Vault) ServeHTTP(rw http.ResponseWriter, rq *http.Request) {
        var mv struct{ From, To string }
        if json.NewDecoder(rq.Body).Decode(&mv) != nil {
            rw.WriteHeader(400)
            return
        }
        src, dst := filepath.Base(mv.From), filepath.Base(mv.To)
        if os.Rename(filepath.Join(v.dir, src+".md"), filepath.Join(v.dir, dst+".md")) != nil {
            rw.WriteHeader(409)
        }
    }
- name: go-shard-proxy
  cwe: 918
  framework: net/http
  path: gateway/shard.go
  unsafe: |
    func (g *Gateway) forward(w http.ResponseWriter, r *http.Request) {
        shard := r.Header.Get("X-Shard")
        if shard == "" {
            shard = "a.shards.example.com"
        }
        up := &url.URL{Scheme: "https", Host: shard}
        httputil.NewSingleHostReverseProxy(up).ServeHTTP(w, r)
    }
  safe: |
    func (g *Gateway) forward(w http.ResponseWriter, r *http.Request) {
        shard := r.Header.Get("X-Shard")
        if !slices.Contains([]string{"a.shards.example.com", "b.shards.example.com"}, shard) {
            shard = "a.shards.example.com"
        }
        up := &url.URL{Scheme: "https", Host: shard}
        httputil.NewSingleHostReverseProxy(up).ServeHTTP(w, r)
    }
- name: go-calendar-import
  cwe: 918
  framework: fiber
  path: calendar/import.go
  unsafe: |
    func importFeed(c *fiber.Ctx) error {
        u, err := url.ParseRequestURI(c.FormValue("ics"))
        if err != nil || u.Scheme != "https" {
            return fiber.ErrBadRequest
        }
        got, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().Get(u.String())
        if err != nil {
            return fiber.ErrBadGateway
        }
        return c.JSON(fiber.Map{"raw": got.String()})
    }
  safe: |
    func importFeed(c *fiber.Ctx) error {
        u, err := url.ParseRequestURI(c.FormValue("ics"))
        if err != nil || u.Scheme != "https" || u.Host != "calendar.example.com" {
            return fiber.ErrBadRequest
        }
        got, err := resty.New().SetRedirectPolicy(resty.NoRedirectPolicy()).R().Get(u.String())
        if err != nil {
            return fiber.ErrBadGateway
        }
        return c.JSON(fiber.Map{"raw": got.String()})
    }
- name: go-stock-relay
  cwe: 918
  framework: httprouter
  path: stock/relay.go
  unsafe: |
    const warehouse = "https://stock.example.com"

    func (s *Svc) relay(w http.ResponseWriter, r *http.Request, _ httprouter.Params) {
        tail := r.URL.Query().Get("item")
        call, err := http.NewRequestWithContext(r.Context(), "GET", warehouse+tail, nil)
        if err != nil {
            w.WriteHeader(400)
            return
        }
        if res, err := s.hc.Do(call); err == nil {
            defer res.Body.Close()
            w.Header().Set("Content-Type", "application/json")
            io.Copy(w, res.Body)
        }
    }
  safe: |
    const warehouse = "https://stock.example.com"

    func (s *Svc) relay(w http.ResponseWriter, r *http.Request, _ httprouter.Params) {
        tail := "/items?sku=" + url.QueryEscape(r.URL.Query().Get("item"))
        call, err := http.NewRequestWithContext(r.Context(), "GET", warehouse+tail, nil)
        if err != nil {
            w.WriteHeader(400)
            return
        }
        if res, err := s.hc.Do(call); err == nil {
            defer res.Body.Close()
            w.Header().Set("Content-Type", "application/json")
            io.Copy(w, res.Body)
        }
    }
- name: go-welcome-template
  cwe: 79
  framework: net/http
  path: site/welcome.go
  unsafe: |
    package site

    import (
        "net/http"
        tpl "text/template"
    )

    var card = tpl.Must(tpl.New("c").Parse(`<html><h1>Welcome, {{.Who}}</h1></html>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        card.Execute(w, map[string]string{"Who": r.FormValue("who")})
    }
  safe: |
    package site

    import (
        tpl "html/template"
        "net/http"
    )

    var card = tpl.Must(tpl.New("c").Parse(`<html><h1>Welcome, {{.Who}}</h1></html>`))

    func Welcome(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        card.Execute(w, map[string]string{"Who": r.FormValue("who")})
    }
- name: go-comment-preview
  cwe: 79
  framework: gin
  path: forum/preview.go
  unsafe: |
    func preview(c *gin.Context) {
        draft := c.PostForm("draft")
        lines := strings.Split(draft, "\n")
        for i, ln := range lines {
            lines[i] = strings.TrimSpace(ln)
        }
        c.HTML(200, "preview.tmpl", gin.H{"Body": template.HTML(strings.Join(lines, "<br>"))})
    }
  safe: |
    func preview(c *gin.Context) {
        draft := template.HTMLEscapeString(c.PostForm("draft"))
        lines := strings.Split(draft, "\n")
        for i, ln := range lines {
            lines[i] = strings.TrimSpace(ln)
        }
        c.HTML(200, "preview.tmpl", gin.H{"Body": template.HTML(strings.Join(lines, "<br>"))})
    }
- name: go-pager-fragment
  cwe: 79
  framework: echo
  path: web/pager.go
  unsafe: |
    func pager(c echo.Context) error {
        at := c.QueryParam("page")
        buf := new(bytes.Buffer)
        buf.WriteString("<nav>Page ")
        buf.WriteString(at)
        buf.WriteString("</nav>")
        return c.HTMLBlob(http.StatusOK, buf.Bytes())
    }
  safe: |
    func pager(c echo.Context) error {
        at := c.QueryParam("page")
        n, _ := strconv.Atoi(at)
        at = strconv.Itoa(max(n, 1))
        buf := new(bytes.Buffer)
        buf.WriteString("<nav>Page ")
        buf.WriteString(at)
        buf.WriteString("</nav>")
        return c.HTMLBlob(http.StatusOK, buf.Bytes())
    }
- name: go-sso-finish
  cwe: 601
  framework: chi
  path: auth/finish.go
  unsafe: |
    func finish(w http.ResponseWriter, r *http.Request) {
        dest := "/home"
        if u, err := url.Parse(r.URL.Query().Get("resume")); err == nil {
            if u.Scheme == "https" && strings.HasSuffix(u.Host, "example.com") {
                dest = u.String()
            }
        }
        w.Header().Set("Location", dest)
        w.WriteHeader(http.StatusSeeOther)
    }
  safe: |
    func finish(w http.ResponseWriter, r *http.Request) {
        dest := "/home"
        if u, err := url.Parse(r.URL.Query().Get("resume")); err == nil {
            if u.Scheme == "https" && u.Host == "app.example.com" {
                dest = u.String()
            }
        }
        w.Header().Set("Location", dest)
        w.WriteHeader(http.StatusSeeOther)
    }
- name: go-staff-search
  cwe: 90
  framework: gin
  path: directory/search.go
  unsafe: |
    func (d *Dir) Find(c *gin.Context) {
        who := strings.TrimSpace(c.Param("login"))
        ask := &goldap.SearchRequest{
            BaseDN:     "ou=staff,dc=example,dc=com",
            Scope:      goldap.ScopeWholeSubtree,
            Filter:     "(&(objectClass=person)(uid=" + who + "))",
            Attributes: []string{"cn"},
        }
        res, err := d.conn.Search(ask)
        c.JSON(200, gin.H{"known": err == nil && len(res.Entries) > 0})
    }
  safe: |
    func (d *Dir) Find(c *gin.Context) {
        who := goldap.EscapeFilter(strings.TrimSpace(c.Param("login")))
        ask := &goldap.SearchRequest{
            BaseDN:     "ou=staff,dc=example,dc=com",
            Scope:      goldap.ScopeWholeSubtree,
            Filter:     "(&(objectClass=person)(uid=" + who + "))",
            Attributes: []string{"cn"},
        }
        res, err := d.conn.Search(ask)
        c.JSON(200, gin.H{"known": err == nil && len(res.Entries) > 0})
    }
- name: go-voucher-check
  cwe: 943
  framework: echo
  path: vouchers/check.go
  unsafe: |
    func (v *Vouchers) Check(c echo.Context) error {
        var sent map[string]any
        if c.Bind(&sent) != nil {
            return echo.ErrBadRequest
        }
        var hit Voucher
        if v.coll.FindOne(c.Request().Context(), bson.M{"code": sent["code"]}).Decode(&hit) != nil {
            return echo.ErrNotFound
        }
        return c.JSON(200, hit)
    }
  safe: |
    func (v *Vouchers) Check(c echo.Context) error {
        var sent map[string]string
        if c.Bind(&sent) != nil {
            return echo.ErrBadRequest
        }
        var hit Voucher
        if v.coll.FindOne(c.Request().Context(), bson.M{"code": sent["code"]}).Decode(&hit) != nil {
            return echo.ErrNotFound
        }
        return c.JSON(200, hit)
    }
- name: go-token-subject
  cwe: 347
  framework: golang-jwt
  path: middleware/identity.go
  unsafe: |
    func (a *Auth) Authenticate(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        var cl jwt.RegisteredClaims
        p := jwt.NewParser(jwt.WithValidMethods([]string{"ES256"}))
        if _, _, err := p.ParseUnverified(raw, &cl); err != nil {
            return "", err
        }
        return cl.Subject, nil
    }
  safe: |
    func (a *Auth) Authenticate(r *http.Request) (string, error) {
        raw := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
        var cl jwt.RegisteredClaims
        p := jwt.NewParser(jwt.WithValidMethods([]string{"ES256"}))
        if _, err := p.ParseWithClaims(raw, &cl, func(*jwt.Token) (any, error) { return a.pub, nil }); err != nil {
            return "", err
        }
        return cl.Subject, nil
    }
- name: go-billing-dial
  cwe: 295
  framework: grpc
  path: clients/billing.go
  unsafe: |
    func DialBilling(roots *x509.CertPool) (*grpc.ClientConn, error) {
        tc := &tls.Config{MinVersion: tls.VersionTLS13}
        tc.InsecureSkipVerify = true
        creds := credentials.NewTLS(tc)
        return grpc.NewClient("billing.example.com:443", grpc.WithTransportCredentials(creds))
    }
  safe: |
    func DialBilling(roots *x509.CertPool) (*grpc.ClientConn, error) {
        tc := &tls.Config{MinVersion: tls.VersionTLS13}
        tc.RootCAs = roots
        creds := credentials.NewTLS(tc)
        return grpc.NewClient("billing.example.com:443", grpc.WithTransportCredentials(creds))
    }
- name: go-session-id
  cwe: 338
  framework: none
  path: session/id.go
  unsafe: |
    package session

    import (
        "encoding/hex"
        entropy "math/rand"
    )

    func NewSessionID() (string, error) {
        b := make([]byte, 32)
        _, err := entropy.Read(b)
        return hex.EncodeToString(b), err
    }
  safe: |
    package session

    import (
        entropy "crypto/rand"
        "encoding/hex"
    )

    func NewSessionID() (string, error) {
        b := make([]byte, 32)
        _, err := entropy.Read(b)
        return hex.EncodeToString(b), err
    }
- name: go-warehouse-dsn
  cwe: 798
  framework: pgx
  path: store/open.go
  unsafe: |
    func Open(ctx context.Context) (*pgxpool.Pool, error) {
        dsn := url.URL{
            Scheme:   "postgres",
            User:     url.UserPassword("reports", "t9Fennel-Gorge-281"),
            Host:     "db.example.com:5432",
            RawQuery: "sslmode=verify-full",
        }
        return pgxpool.New(ctx, dsn.String())
    }
  safe: |
    func Open(ctx context.Context) (*pgxpool.Pool, error) {
        dsn := url.URL{
            Scheme:   "postgres",
            User:     url.UserPassword("reports", os.Getenv("REPORTS_DB_PASSWORD")),
            Host:     "db.example.com:5432",
            RawQuery: "sslmode=verify-full",
        }
        return pgxpool.New(ctx, dsn.String())
    }
- name: go-card-remove
  cwe: 639
  framework: gin
  path: wallet/cards.go
  unsafe: |
    func (w *Wallet) RemoveMyCard(c *gin.Context) {
        me := c.GetInt64("userID")
        if me == 0 {
            c.AbortWithStatus(401)
            return
        }
        w.db.Where("id = ?", c.Param("card")).Delete(&SavedCard{})
        c.Status(204)
    }
  safe: |
    func (w *Wallet) RemoveMyCard(c *gin.Context) {
        me := c.GetInt64("userID")
        if me == 0 {
            c.AbortWithStatus(401)
            return
        }
        w.db.Where("id = ? AND owner_id = ?", c.Param("card"), me).Delete(&SavedCard{})
        c.Status(204)
    }
- name: go-speed-probe
  cwe: 770
  framework: net/http
  path: probe/payload.go
  unsafe: |
    func payload(w http.ResponseWriter, r *http.Request) {
        want, err := strconv.Atoi(r.URL.Query().Get("bytes"))
        if err != nil || want < 1 {
            want = 1024
        }
        w.Header().Set("Content-Type", "application/octet-stream")
        w.Write(make([]byte, want))
    }
  safe: |
    func payload(w http.ResponseWriter, r *http.Request) {
        want, err := strconv.Atoi(r.URL.Query().Get("bytes"))
        if err != nil || want < 1 {
            want = 1024
        }
        want = min(want, 1<<20)
        w.Header().Set("Content-Type", "application/octet-stream")
        w.Write(make([]byte, want))
    }
- name: go-enrol-digest
  cwe: 916
  framework: none
  path: users/enrol.go
  unsafe: |
    func (s *Store) Enrol(ctx context.Context, email, pw string) error {
        h := sha256.New()
        io.WriteString(h, pw)
        sum := hex.EncodeToString(h.Sum(nil))
        _, err := s.db.ExecContext(ctx, "INSERT INTO users(email, password_hash) VALUES($1, $2)", email, sum)
        return err
    }
  safe: |
    func (s *Store) Enrol(ctx context.Context, email, pw string) error {
        sum, err := bcrypt.GenerateFromPassword([]byte(pw), 12)
        if err != nil {
            return err
        }
        _, err = s.db.ExecContext(ctx, "INSERT INTO users(email, password_hash) VALUES($1, $2)", email, sum)
        return err
    }
- name: go-signin-audit
  cwe: 532
  framework: fiber
  path: auth/signin.go
  unsafe: |
    func (a *Auth) SignIn(c *fiber.Ctx) error {
        login, phrase := c.FormValue("login"), c.FormValue("password")
        if !a.users.Check(login, phrase) {
            a.log.Warn("rejected", zap.String("login", login), zap.String("given", phrase))
            return fiber.ErrUnauthorized
        }
        return a.start(c, login)
    }
  safe: |
    func (a *Auth) SignIn(c *fiber.Ctx) error {
        login, phrase := c.FormValue("login"), c.FormValue("password")
        if !a.users.Check(login, phrase) {
            a.log.Warn("rejected", zap.String("login", login), zap.Bool("blank", phrase == ""))
            return fiber.ErrUnauthorized
        }
        return a.start(c, login)
    }
- name: go-account-socket
  cwe: 1385
  framework: gorilla/websocket
  path: live/socket.go
  unsafe: |
    func (h *Hub) Join(w http.ResponseWriter, r *http.Request) {
        acct, ok := h.accountFromCookie(r)
        if !ok {
            w.WriteHeader(401)
            return
        }
        up := websocket.Upgrader{CheckOrigin: func(q *http.Request) bool { return q.Header.Get("Origin") != "" }}
        if conn, err := up.Upgrade(w, r, nil); err == nil {
            h.streamBalances(acct, conn)
        }
    }
  safe: |
    func (h *Hub) Join(w http.ResponseWriter, r *http.Request) {
        acct, ok := h.accountFromCookie(r)
        if !ok {
            w.WriteHeader(401)
            return
        }
        up := websocket.Upgrader{CheckOrigin: func(q *http.Request) bool { return q.Header.Get("Origin") == "https://app.example.com" }}
        if conn, err := up.Upgrade(w, r, nil); err == nil {
            h.streamBalances(acct, conn)
        }
    }
