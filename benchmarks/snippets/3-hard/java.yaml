# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: java-spring-ticket-state
  cwe: 89
  framework: spring
  path: src/main/java/com/acme/desk/TicketController.java
  unsafe: |
    @GetMapping("/tickets")
    public List<Map<String, Object>> byState(@RequestParam List<String> states) {
        StringJoiner in = new StringJoiner("','", "('", "')");
        for (String s : states) {
            in.add(s.toUpperCase());
        }
        return jdbc.queryForList("SELECT id, title FROM ticket WHERE state IN " + in);
    }
  safe: |
    enum State { OPEN, HELD, CLOSED }

    @GetMapping("/tickets")
    public List<Map<String, Object>> byState(@RequestParam List<String> states) {
        StringJoiner in = new StringJoiner("','", "('", "')");
        for (String s : states) {
            in.add(State.valueOf(s.toUpperCase()).name());
        }
        return jdbc.queryForList("SELECT id, title FROM ticket WHERE state IN " + in);
    }
- name: java-jaxrs-course-order
  cwe: 89
  framework: jax-rs
  path: src/main/java/com/acme/campus/CourseResource.java
  unsafe: |
    @Path("/courses")
    public class CourseResource {
        @PersistenceContext EntityManager em;

        @GET
        public List<Course> list(@QueryParam("by") @DefaultValue("title") String by) {
            var jpql = new StringBuilder("select c from Course c order by ");
            jpql.append(switch (by) {
                case "new" -> "c.created desc";
                default -> "c." + by;
            });
            return em.createQuery(jpql.toString(), Course.class).getResultList();
        }
    }
  safe: |
    @Path("/courses")
    public class CourseResource {
        @PersistenceContext EntityManager em;

        @GET
        public List<Course> list(@QueryParam("by") @DefaultValue("title") String by) {
            var jpql = new StringBuilder("select c from Course c order by ");
            jpql.append(switch (by) {
                case "new" -> "c.created desc";
                default -> "c.title";
            });
            return em.createQuery(jpql.toString(), Course.class).getResultList();
        }
    }
- name: java-javalin-jdbi-day
  cwe: 89
  framework: javalin
  path: src/main/java/com/acme/cinema/Showings.java
  unsafe: |
    public void register(Javalin app) {
        app.get("/showings/{day}", x -> {
            var day = x.pathParam("day");
            String q = "SELECT film FROM showing WHERE day = '%s'".formatted(day);
            x.json(jdbi.withHandle(h -> h.createQuery(q).mapTo(String.class).list()));
        });
    }
  safe: |
    public void register(Javalin app) {
        app.get("/showings/{day}", x -> {
            var day = LocalDate.parse(x.pathParam("day"));
            String q = "SELECT film FROM showing WHERE day = '%s'".formatted(day);
            x.json(jdbi.withHandle(h -> h.createQuery(q).mapTo(String.class).list()));
        });
    }
- name: java-vertx-parcel
  cwe: 89
  framework: vertx
  path: src/main/java/com/acme/track/ParcelHandler.java
  unsafe: |
    public class ParcelHandler implements Handler<RoutingContext> {
        private SqlClient pg;

        @Override
        public void handle(RoutingContext rc) {
            JsonObject sent = rc.body().asJsonObject();
            String ref = sent.getString("ref", "").trim();
            pg.preparedQuery("SELECT stage FROM parcel WHERE ref = '" + ref + "'")
              .execute()
              .onSuccess(rows -> rc.json(rows.size()))
              .onFailure(t -> rc.fail(500));
        }
    }
  safe: |
    public class ParcelHandler implements Handler<RoutingContext> {
        private SqlClient pg;

        @Override
        public void handle(RoutingContext rc) {
            JsonObject sent = rc.body().asJsonObject();
            String ref = sent.getString("ref", "").trim();
            pg.preparedQuery("SELECT stage FROM parcel WHERE ref = $1")
              .execute(Tuple.of(ref))
              .onSuccess(rows -> rc.json(rows.size()))
              .onFailure(t -> rc.fail(500));
        }
    }
- name: java-micronaut-jooq
  cwe: 89
  framework: micronaut
  path: src/main/java/com/acme/wine/CellarController.java
  unsafe: |
    @Get("/wines")
    public List<String> wines(@QueryValue String grape) {
        Condition where = DSL.noCondition();
        if (!grape.isBlank()) {
            where = where.and(DSL.condition("lower(grape) = lower('" + grape + "')"));
        }
        return dsl.select(WINE.NAME).from(WINE).where(where).fetch(WINE.NAME);
    }
  safe: |
    @Get("/wines")
    public List<String> wines(@QueryValue String grape) {
        Condition where = DSL.noCondition();
        if (!grape.isBlank()) {
            where = where.and(DSL.condition("lower(grape) = lower({0})", DSL.val(grape)));
        }
        return dsl.select(WINE.NAME).from(WINE).where(where).fetch(WINE.NAME);
    }
- name: java-mybatis-supplier
  cwe: 89
  framework: mybatis
  path: src/main/java/com/acme/supply/SupplierMapper.java
  unsafe: |
    @Mapper
    public interface SupplierMapper {
        @Select("SELECT id, name FROM supplier "
              + "WHERE name LIKE '%${keyword}%' LIMIT #{size}")
        List<Supplier> search(@Param("keyword") String keyword, @Param("size") int size);
    }
  safe: |
    @Mapper
    public interface SupplierMapper {
        @Select("SELECT id, name FROM supplier "
              + "WHERE name LIKE CONCAT('%', #{keyword}, '%') LIMIT #{size}")
        List<Supplier> search(@Param("keyword") String keyword, @Param("size") int size);
    }
- name: java-spring-ocr-lang
  cwe: 78
  framework: spring
  path: src/main/java/com/acme/scan/OcrController.java
  unsafe: |
    @PostMapping("/ocr")
    public int ocr(@RequestBody OcrJob job) throws Exception {
        String lang = job.language();
        if (lang == null || lang.contains(";")) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        }
        List<String> argv = new ArrayList<>(List.of("sh", "-c"));
        argv.add("tesseract /srv/in.png - -l " + lang + " > /srv/out.txt");
        return new ProcessBuilder(argv).start().waitFor();
    }
  safe: |
    @PostMapping("/ocr")
    public int ocr(@RequestBody OcrJob job) throws Exception {
        String lang = job.language();
        if (lang == null || !lang.matches("[a-z]{3}")) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        }
        List<String> argv = new ArrayList<>(List.of("sh", "-c"));
        argv.add("tesseract /srv/in.png - -l " + lang + " > /srv/out.txt");
        return new ProcessBuilder(argv).start().waitFor();
    }
- name: java-struts-rotate
  cwe: 78
  framework: struts2
  path: src/main/java/com/acme/ops/PruneAction.java
  unsafe: |
    public class PruneAction extends ActionSupport {
        private String age;

        @StrutsParameter
        public void setAge(String age) { this.age = age; }

        @Override
        public String execute() throws Exception {
            String[] line = {"/bin/bash", "-c", "find /var/reports -mtime +" + age + " | wc -l"};
            return Runtime.getRuntime().exec(line).waitFor() == 0 ? SUCCESS : ERROR;
        }
    }
  safe: |
    public class PruneAction extends ActionSupport {
        private int age;

        @StrutsParameter
        public void setAge(int age) { this.age = age; }

        @Override
        public String execute() throws Exception {
            String[] line = {"/bin/bash", "-c", "find /var/reports -mtime +" + age + " | wc -l"};
            return Runtime.getRuntime().exec(line).waitFor() == 0 ? SUCCESS : ERROR;
        }
    }
- name: java-spark-build-target
  cwe: 78
  framework: sparkjava
  path: src/main/java/com/acme/docs/BuildRoutes.java
  unsafe: |
    public static void mount() {
        post("/docs/build", (in, out) -> {
            String goal = Optional.ofNullable(in.queryParams("format")).orElse("html");
            ProcessBuilder pb = new ProcessBuilder();
            pb.command("bash", "-lc", String.join(" ", "cd /srv/docs &&", "make", goal));
            return pb.start().waitFor();
        });
    }
  safe: |
    private static final Map<String, String> GOALS = Map.of("web", "html", "print", "latexpdf");

    public static void mount() {
        post("/docs/build", (in, out) -> {
            String goal = Optional.ofNullable(in.queryParams("format")).map(GOALS::get).orElse("html");
            ProcessBuilder pb = new ProcessBuilder();
            pb.command("bash", "-lc", String.join(" ", "cd /srv/docs &&", "make", goal));
            return pb.start().waitFor();
        });
    }
- name: java-spring-datasheet
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/parts/SheetController.java
  unsafe: |
    @GetMapping("/sheets")
    public ResponseEntity<Resource> sheet(@RequestParam("f") String wanted) {
        Path spot = shelf.resolve(wanted);
        if (!spot.startsWith(shelf)) {
            return ResponseEntity.notFound().build();
        }
        return ResponseEntity.ok(new FileSystemResource(spot));
    }
  safe: |
    @GetMapping("/sheets")
    public ResponseEntity<Resource> sheet(@RequestParam("f") String wanted) {
        Path spot = shelf.resolve(wanted).normalize();
        if (!spot.startsWith(shelf)) {
            return ResponseEntity.notFound().build();
        }
        return ResponseEntity.ok(new FileSystemResource(spot));
    }
- name: java-multipart-evidence
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/claims/EvidenceController.java
  unsafe: |
    @PostMapping("/evidence")
    public void store(@RequestPart MultipartFile[] pages) throws IOException {
        for (MultipartFile page : pages) {
            String leaf = page.getOriginalFilename();
            if (leaf == null || !leaf.endsWith(".pdf")) continue;
            page.transferTo(new File(vault, leaf));
        }
    }
  safe: |
    @PostMapping("/evidence")
    public void store(@RequestPart MultipartFile[] pages) throws IOException {
        for (MultipartFile page : pages) {
            String leaf = page.getOriginalFilename();
            if (leaf == null || !leaf.endsWith(".pdf")) continue;
            leaf = UUID.randomUUID() + ".pdf";
            page.transferTo(new File(vault, leaf));
        }
    }
- name: java-play-transcript
  cwe: 22
  framework: play
  path: app/controllers/Transcripts.java
  unsafe: |
    public class Transcripts extends Controller {
        public Result show(Http.Request rq) throws IOException {
            String episode = rq.queryString("episode").orElse("latest.txt");
            Path at = Paths.get("/srv/transcripts", episode);
            return ok(Files.readString(at));
        }
    }
  safe: |
    public class Transcripts extends Controller {
        public Result show(Http.Request rq) throws IOException {
            String episode = rq.queryString("episode").orElse("latest.txt");
            Path at = Paths.get("/srv/transcripts", FilenameUtils.getName(episode));
            return ok(Files.readString(at));
        }
    }
- name: java-tar-restore
  cwe: 22
  framework: commons-compress
  path: src/main/java/com/acme/backup/Restorer.java
  unsafe: |
    void restore(Part upload, File home) throws IOException {
        try (var tar = new TarArchiveInputStream(upload.getInputStream())) {
            for (ArchiveEntry e; (e = tar.getNextEntry()) != null; ) {
                File out = new File(home, e.getName());
                if (e.isDirectory() || e.getSize() > 1_000_000) continue;
                FileUtils.copyToFile(tar, out);
            }
        }
    }
  safe: |
    void restore(Part upload, File home) throws IOException {
        try (var tar = new TarArchiveInputStream(upload.getInputStream())) {
            for (ArchiveEntry e; (e = tar.getNextEntry()) != null; ) {
                File out = new File(home, e.getName());
                if (!out.getCanonicalPath().startsWith(home.getCanonicalPath() + File.separator)) continue;
                if (e.isDirectory() || e.getSize() > 1_000_000) continue;
                FileUtils.copyToFile(tar, out);
            }
        }
    }
- name: java-webflux-calendar
  cwe: 918
  framework: spring-webflux
  path: src/main/java/com/acme/cal/ImportHandler.java
  unsafe: |
    public Mono<ServerResponse> pull(ServerRequest sr) {
        URI feed = URI.create(sr.queryParam("feed").orElseThrow());
        if (!"https".equals(feed.getScheme())) {
            return ServerResponse.badRequest().build();
        }
        return web.get().uri(feed).retrieve().bodyToMono(String.class)
            .flatMap(t -> ServerResponse.ok().contentType(MediaType.TEXT_PLAIN).bodyValue(t));
    }
  safe: |
    public Mono<ServerResponse> pull(ServerRequest sr) {
        URI feed = URI.create(sr.queryParam("feed").orElseThrow());
        if (!"https".equals(feed.getScheme()) || !"cal.example.com".equals(feed.getHost())) {
            return ServerResponse.badRequest().build();
        }
        return web.get().uri(feed).retrieve().bodyToMono(String.class)
            .flatMap(t -> ServerResponse.ok().contentType(MediaType.TEXT_PLAIN).bodyValue(t));
    }
- name: java-quarkus-okhttp
  cwe: 918
  framework: quarkus
  path: src/main/java/com/acme/mirror/MirrorResource.java
  unsafe: |
    @GET
    @Produces(MediaType.TEXT_PLAIN)
    public String index(@RestQuery String mirror) throws IOException {
        String base = "https://" + mirror + ".example.com";
        Request call = new Request.Builder().url(base + "/index.txt").build();
        try (Response got = ok.newCall(call).execute()) {
            return got.body().string();
        }
    }
  safe: |
    @GET
    @Produces(MediaType.TEXT_PLAIN)
    public String index(@RestQuery String mirror) throws IOException {
        if (!Set.of("north", "south").contains(mirror)) throw new NotFoundException();
        String base = "https://" + mirror + ".example.com";
        Request call = new Request.Builder().url(base + "/index.txt").build();
        try (Response got = ok.newCall(call).execute()) {
            return got.body().string();
        }
    }
- name: java-jsoup-title
  cwe: 918
  framework: spring
  path: src/main/java/com/acme/links/UnfurlController.java
  unsafe: |
    @PostMapping("/unfurl")
    public Map<String, String> unfurl(@RequestBody Map<String, String> sent) throws IOException {
        String page = sent.get("page");
        Document doc = Jsoup.connect(page).timeout(3000).get();
        return Map.of("title", doc.title());
    }
  safe: |
    @PostMapping("/unfurl")
    public Map<String, String> unfurl(@RequestBody Map<String, String> sent) throws IOException {
        String page = "https://wiki.example.com/pages/" + Long.parseLong(sent.get("page"));
        Document doc = Jsoup.connect(page).timeout(3000).get();
        return Map.of("title", doc.title());
    }
- name: java-servlet-review-form
  cwe: 79
  framework: servlet
  path: src/main/java/com/acme/forms/ReviewServlet.java
  unsafe: |
    @Override
    protected void doPost(HttpServletRequest in, HttpServletResponse out) throws IOException {
        StringBuilder page = new StringBuilder("<ul>");
        for (Map.Entry<String, String[]> f : in.getParameterMap().entrySet()) {
            page.append("<li>").append(f.getValue()[0]).append("</li>");
        }
        out.setContentType("text/html;charset=UTF-8");
        try (PrintWriter pw = out.getWriter()) {
            pw.print(page.append("</ul>"));
        }
    }
  safe: |
    @Override
    protected void doPost(HttpServletRequest in, HttpServletResponse out) throws IOException {
        StringBuilder page = new StringBuilder("<ul>");
        for (Map.Entry<String, String[]> f : in.getParameterMap().entrySet()) {
            page.append("<li>").append(Encode.forHtml(f.getValue()[0])).append("</li>");
        }
        out.setContentType("text/html;charset=UTF-8");
        try (PrintWriter pw = out.getWriter()) {
            pw.print(page.append("</ul>"));
        }
    }
- name: java-dropwizard-badge
  cwe: 79
  framework: dropwizard
  path: src/main/java/com/acme/badge/BadgeResource.java
  unsafe: |
    @GET
    @Produces(MediaType.TEXT_HTML)
    public Response badge(@Context UriInfo info) {
        String tint = info.getQueryParameters().getFirst("tint").replaceAll("[<>]", "");
        String markup = String.format("<span style=\"color:#%s\">passing</span>", tint);
        return Response.ok(markup).build();
    }
  safe: |
    @GET
    @Produces(MediaType.TEXT_HTML)
    public Response badge(@Context UriInfo info) {
        String tint = info.getQueryParameters().getFirst("tint").replaceAll("[^0-9a-f]", "");
        String markup = String.format("<span style=\"color:#%s\">passing</span>", tint);
        return Response.ok(markup).build();
    }
- name: java-wicket-flash
  cwe: 79
  framework: wicket
  path: src/main/java/com/acme/portal/ResultPage.java
  unsafe: |
    public class ResultPage extends WebPage {
        public ResultPage(PageParameters pp) {
            String term = pp.get("q").toString("");
            Label heading = new Label("heading", "Results for <em>" + term + "</em>");
            add(heading.setEscapeModelStrings(false));
        }
    }
  safe: |
    public class ResultPage extends WebPage {
        public ResultPage(PageParameters pp) {
            CharSequence term = Strings.escapeMarkup(pp.get("q").toString(""));
            Label heading = new Label("heading", "Results for <em>" + term + "</em>");
            add(heading.setEscapeModelStrings(false));
        }
    }
- name: java-mvc-consent-return
  cwe: 601
  framework: spring
  path: src/main/java/com/acme/web/ConsentController.java
  unsafe: |
    @PostMapping("/consent")
    public ModelAndView accept(@ModelAttribute ConsentForm form, Principal who) {
        consents.record(who.getName());
        String onward = form.getOrigin();
        if (onward == null || !onward.contains("example.com")) onward = "/home";
        return new ModelAndView("redirect:" + onward);
    }
  safe: |
    @PostMapping("/consent")
    public ModelAndView accept(@ModelAttribute ConsentForm form, Principal who) {
        consents.record(who.getName());
        String onward = form.getOrigin();
        if (onward == null || !List.of("/billing", "/profile").contains(onward)) onward = "/home";
        return new ModelAndView("redirect:" + onward);
    }
- name: java-jsf-continue
  cwe: 601
  framework: jsf
  path: src/main/java/com/acme/web/SurveyBean.java
  unsafe: |
    public void finish() throws IOException {
        ExternalContext ext = FacesContext.getCurrentInstance().getExternalContext();
        Map<String, String> sent = ext.getRequestParameterMap();
        String hop = sent.getOrDefault("next", "/thanks.xhtml");
        ext.redirect(hop);
    }
  safe: |
    public void finish() throws IOException {
        ExternalContext ext = FacesContext.getCurrentInstance().getExternalContext();
        Map<String, String> sent = ext.getRequestParameterMap();
        String hop = "/thanks.xhtml?from=" + URLEncoder.encode(sent.getOrDefault("next", ""), UTF_8);
        ext.redirect(hop);
    }
- name: java-cookie-basket
  cwe: 502
  framework: spring
  path: src/main/java/com/acme/shop/BasketController.java
  unsafe: |
    @GetMapping("/basket/size")
    public int size(@CookieValue("basket") String crumb) throws IOException {
        byte[] bytes = Base64.getUrlDecoder().decode(crumb);
        Basket b = SerializationUtils.deserialize(bytes);
        return b.lines().size();
    }
  safe: |
    @GetMapping("/basket/size")
    public int size(@CookieValue("basket") String crumb) throws IOException {
        byte[] bytes = Base64.getUrlDecoder().decode(crumb);
        Basket b = new ObjectMapper().readValue(bytes, Basket.class);
        return b.lines().size();
    }
- name: java-layout-import
  cwe: 502
  framework: servlet
  path: src/main/java/com/acme/boards/LayoutServlet.java
  unsafe: |
    @Override
    protected void doPut(HttpServletRequest rq, HttpServletResponse rs) throws IOException {
        XStream codec = new XStream();
        codec.addPermission(AnyTypePermission.ANY);
        Layout layout = (Layout) codec.fromXML(rq.getReader());
        layouts.save(rq.getRemoteUser(), layout);
    }
  safe: |
    @Override
    protected void doPut(HttpServletRequest rq, HttpServletResponse rs) throws IOException {
        XStream codec = new XStream();
        codec.addPermission(NoTypePermission.NONE);
        codec.allowTypes(new Class[] {Layout.class, String.class});
        Layout layout = (Layout) codec.fromXML(rq.getReader());
        layouts.save(rq.getRemoteUser(), layout);
    }
- name: java-dom-remittance
  cwe: 611
  framework: jax-rs
  path: src/main/java/com/acme/pay/RemittanceResource.java
  unsafe: |
    @POST
    @Produces(MediaType.TEXT_PLAIN)
    public String accept(InputStream wire) throws Exception {
        var maker = DocumentBuilderFactory.newInstance();
        maker.setNamespaceAware(true);
        maker.setValidating(false);
        return maker.newDocumentBuilder().parse(wire).getDocumentElement().getTextContent();
    }
  safe: |
    @POST
    @Produces(MediaType.TEXT_PLAIN)
    public String accept(InputStream wire) throws Exception {
        var maker = DocumentBuilderFactory.newInstance();
        maker.setNamespaceAware(true);
        maker.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return maker.newDocumentBuilder().parse(wire).getDocumentElement().getTextContent();
    }
- name: java-spel-column
  cwe: 917
  framework: spring
  path: src/main/java/com/acme/report/ColumnController.java
  unsafe: |
    @GetMapping("/column")
    public List<Object> column(@RequestParam String field) {
        Expression pick = new SpelExpressionParser().parseExpression("totals." + field);
        return reports.published().stream()
            .map(r -> pick.getValue(r))
            .toList();
    }
  safe: |
    @GetMapping("/column")
    public List<Object> column(@RequestParam String field) {
        String member = "gross".equals(field) ? "gross" : "net";
        Expression pick = new SpelExpressionParser().parseExpression("totals." + member);
        return reports.published().stream()
            .map(r -> pick.getValue(r))
            .toList();
    }
- name: java-xpath-branch
  cwe: 643
  framework: servlet
  path: src/main/java/com/acme/branches/BranchLookup.java
  unsafe: |
    String phoneFor(HttpServletRequest rq) throws XPathExpressionException {
        String town = rq.getParameter("town");
        XPath xp = XPathFactory.newInstance().newXPath();
        String expr = "//branch[@public='y' and town='".concat(town).concat("']/phone");
        return xp.evaluate(expr, directory);
    }
  safe: |
    String phoneFor(HttpServletRequest rq) throws XPathExpressionException {
        String town = rq.getParameter("town");
        XPath xp = XPathFactory.newInstance().newXPath();
        xp.setXPathVariableResolver(v -> town);
        String expr = "//branch[@public='y' and town=$town]/phone";
        return xp.evaluate(expr, directory);
    }
- name: java-ldap-mail
  cwe: 90
  framework: spring-ldap
  path: src/main/java/com/acme/people/PeopleController.java
  unsafe: |
    @GetMapping("/people/{handle}")
    public List<String> find(@PathVariable String handle) {
        String match = MessageFormat.format("(&(objectClass=person)(uid={0}))", handle);
        AttributesMapper<String> cn = a -> (String) a.get("cn").get();
        return ldap.search("ou=staff", match, cn);
    }
  safe: |
    @GetMapping("/people/{handle}")
    public List<String> find(@PathVariable String handle) {
        String match = MessageFormat.format("(&(objectClass=person)(uid={0}))", LdapEncoder.filterEncode(handle));
        AttributesMapper<String> cn = a -> (String) a.get("cn").get();
        return ldap.search("ou=staff", match, cn);
    }
- name: java-nimbus-subject
  cwe: 347
  framework: nimbus-jose
  path: src/main/java/com/acme/auth/BearerAuthenticator.java
  unsafe: |
    public String authenticate(ContainerRequestContext rc) throws Exception {
        SignedJWT tok = SignedJWT.parse(rc.getHeaderString("Authorization").substring(7));
        JWTClaimsSet claims = tok.getJWTClaimsSet();
        if (claims.getExpirationTime().before(new Date())) {
            throw new NotAuthorizedException("Bearer");
        }
        return claims.getSubject();
    }
  safe: |
    public String authenticate(ContainerRequestContext rc) throws Exception {
        SignedJWT tok = SignedJWT.parse(rc.getHeaderString("Authorization").substring(7));
        JWTClaimsSet claims = tok.getJWTClaimsSet();
        if (!tok.verify(new RSASSAVerifier(issuerKey)) || claims.getExpirationTime().before(new Date())) {
            throw new NotAuthorizedException("Bearer");
        }
        return claims.getSubject();
    }
- name: java-field-cipher
  cwe: 327
  framework: jca
  path: src/main/java/com/acme/vault/FieldSealer.java
  unsafe: |
    public class FieldSealer {
        private static final String SUITE = "AES";

        public byte[] seal(SecretKey key, byte[] plain) throws GeneralSecurityException {
            Cipher c = Cipher.getInstance(SUITE);
            c.init(Cipher.ENCRYPT_MODE, key);
            return c.doFinal(plain);
        }
    }
  safe: |
    public class FieldSealer {
        private static final String SUITE = "AES/GCM/NoPadding";

        public byte[] seal(SecretKey key, byte[] plain) throws GeneralSecurityException {
            byte[] iv = new byte[12];
            new SecureRandom().nextBytes(iv);
            Cipher c = Cipher.getInstance(SUITE);
            c.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, iv));
            return ArrayUtils.addAll(iv, c.doFinal(plain));
        }
    }
- name: java-okhttp-hostname
  cwe: 295
  framework: okhttp
  path: src/main/java/com/acme/erp/ErpClientConfig.java
  unsafe: |
    @Bean
    OkHttpClient erpClient() {
        return new OkHttpClient.Builder()
            .callTimeout(Duration.ofSeconds(10))
            .hostnameVerifier((name, session) -> true)
            .build();
    }
  safe: |
    @Bean
    OkHttpClient erpClient() {
        return new OkHttpClient.Builder()
            .callTimeout(Duration.ofSeconds(10))
            .hostnameVerifier(OkHostnameVerifier.INSTANCE)
            .build();
    }
- name: java-chain-csrf
  cwe: 352
  framework: spring-security
  path: src/main/java/com/acme/config/WebConfig.java
  unsafe: |
    @Bean
    SecurityFilterChain chain(HttpSecurity web) throws Exception {
        return web.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(AbstractHttpConfigurer::disable)
            .build();
    }
  safe: |
    @Bean
    SecurityFilterChain chain(HttpSecurity web) throws Exception {
        return web.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(Customizer.withDefaults())
            .httpBasic(AbstractHttpConfigurer::disable)
            .build();
    }
- name: java-advice-trace
  cwe: 209
  framework: spring
  path: src/main/java/com/acme/web/Failures.java
  unsafe: |
    @ExceptionHandler(Exception.class)
    public ResponseEntity<Map<String, String>> failed(Exception ex) {
        StringWriter detail = new StringWriter();
        ex.printStackTrace(new PrintWriter(detail));
        return ResponseEntity.internalServerError().body(Map.of("error", detail.toString()));
    }
  safe: |
    @ExceptionHandler(Exception.class)
    public ResponseEntity<Map<String, String>> failed(Exception ex) {
        UUID detail = UUID.randomUUID();
        log.error("request failed, ref {}", detail, ex);
        return ResponseEntity.internalServerError().body(Map.of("error", detail.toString()));
    }
