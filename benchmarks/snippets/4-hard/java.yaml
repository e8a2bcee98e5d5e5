# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: java-event-state
  cwe: 89
  framework: spring
  path: src/main/java/com/acme/events/EventController.java
  unsafe: |
    @RestController
    class EventController {
        enum Phase { OPEN, CLOSED }

        @Autowired JdbcTemplate jt;

        @GetMapping("/events")
        List<Map<String, Object>> events(@RequestParam String phase) {
            var text = "select id, title from event where phase = '%s'".formatted(phase);
            return jt.queryForList(text);
        }
    }
  safe: |
    @RestController
    class EventController {
        enum Phase { OPEN, CLOSED }

        @Autowired JdbcTemplate jt;

        @GetMapping("/events")
        List<Map<String, Object>> events(@RequestParam Phase phase) {
            var text = "select id, title from event where phase = '%s'".formatted(phase);
            return jt.queryForList(text);
        }
    }
- name: java-film-order
  cwe: 89
  framework: jax-rs
  path: src/main/java/com/acme/films/FilmResource.java
  unsafe: |
    @GET
    public List<Film> browse(@Context UriInfo info) {
        String by = info.getQueryParameters().getFirst("by");
        StringBuilder hql = new StringBuilder("from Film f");
        if (by != null && !by.contains(";")) {
            hql.append(" order by f.").append(by);
        }
        return em.createQuery(hql.toString(), Film.class).setMaxResults(50).getResultList();
    }
  safe: |
    @GET
    public List<Film> browse(@Context UriInfo info) {
        String by = info.getQueryParameters().getFirst("by");
        StringBuilder hql = new StringBuilder("from Film f");
        if (by != null && Set.of("title", "year").contains(by)) {
            hql.append(" order by f.").append(by);
        }
        return em.createQuery(hql.toString(), Film.class).setMaxResults(50).getResultList();
    }
- name: java-bin-archive
  cwe: 89
  framework: servlet
  path: src/main/java/com/acme/depot/BinServlet.java
  unsafe: |
    protected void doPost(HttpServletRequest in, HttpServletResponse out) throws ServletException {
        StringJoiner bins = new StringJoiner(",", "(", ")");
        for (String each : in.getParameterValues("bin")) {
            bins.add(each.trim());
        }
        try (Connection k = source.getConnection();
             PreparedStatement ps = k.prepareStatement("UPDATE bin SET idle = 1 WHERE owner = ? AND id IN " + bins)) {
            ps.setString(1, in.getRemoteUser());
            ps.executeUpdate();
        } catch (SQLException e) {
            throw new ServletException("update failed");
        }
    }
  safe: |
    protected void doPost(HttpServletRequest in, HttpServletResponse out) throws ServletException {
        StringJoiner bins = new StringJoiner(",", "(", ")");
        for (String each : in.getParameterValues("bin")) {
            bins.add(String.valueOf(Long.parseLong(each.trim())));
        }
        try (Connection k = source.getConnection();
             PreparedStatement ps = k.prepareStatement("UPDATE bin SET idle = 1 WHERE owner = ? AND id IN " + bins)) {
            ps.setString(1, in.getRemoteUser());
            ps.executeUpdate();
        } catch (SQLException e) {
            throw new ServletException("update failed");
        }
    }
- name: java-plant-jooq
  cwe: 89
  framework: javalin
  path: src/main/java/com/acme/garden/PlantHandler.java
  unsafe: |
    public class PlantHandler implements Handler {
        private final DSLContext dsl = Db.context();

        @Override
        public void handle(Context http) {
            String genus = http.queryParam("genus");
            Condition match = DSL.condition("lower(genus) = lower('" + genus + "')");
            http.json(dsl.selectFrom(PLANT).where(match).fetchMaps());
        }
    }
  safe: |
    public class PlantHandler implements Handler {
        private final DSLContext dsl = Db.context();

        @Override
        public void handle(Context http) {
            String genus = http.queryParam("genus");
            Condition match = DSL.condition("lower(genus) = lower({0})", DSL.val(genus));
            http.json(dsl.selectFrom(PLANT).where(match).fetchMaps());
        }
    }
- name: java-supplier-mapper
  cwe: 89
  framework: mybatis
  path: src/main/java/com/acme/supply/SupplierMapper.java
  unsafe: |
    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface SupplierMapper {
        @Select("SELECT id, name FROM supplier WHERE name LIKE '%${keyword}%'")
        List<Supplier> search(@Param("keyword") String keyword);
    }
  safe: |
    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface SupplierMapper {
        @Select("SELECT id, name FROM supplier WHERE name LIKE CONCAT('%', #{keyword}, '%')")
        List<Supplier> search(@Param("keyword") String keyword);
    }
- name: java-backup-level
  cwe: 78
  framework: micronaut
  path: src/main/java/com/acme/ops/BackupController.java
  unsafe: |
    @Post("/backup")
    @Secured("OPERATOR")
    public int backup(@Body BackupOrder order) throws Exception {
        String packer = order.compressor();
        List<String> line = new ArrayList<>(List.of("sh", "-c"));
        line.add("pg_dump shop | " + packer + " > /backups/latest");
        return new ProcessBuilder().command(line).start().waitFor();
    }
  safe: |
    @Post("/backup")
    @Secured("OPERATOR")
    public int backup(@Body BackupOrder order) throws Exception {
        String packer = switch (order.compressor()) {
            case "xz" -> "xz";
            case "zstd" -> "zstd";
            default -> "gzip";
        };
        List<String> line = new ArrayList<>(List.of("sh", "-c"));
        line.add("pg_dump shop | " + packer + " > /backups/latest");
        return new ProcessBuilder().command(line).start().waitFor();
    }
- name: java-queue-clear
  cwe: 78
  framework: struts2
  path: src/main/java/com/acme/print/QueueAction.java
  unsafe: |
    public class QueueAction extends ActionSupport {
        private String printer;

        @StrutsParameter
        public void setPrinter(String printer) { this.printer = printer; }

        public String execute() throws Exception {
            if (printer.isBlank()) return INPUT;
            Runtime rt = Runtime.getRuntime();
            rt.exec(new String[] {"/bin/bash", "-c", "lpq -P " + printer + " >> /var/log/queues"}).waitFor();
            return SUCCESS;
        }
    }
  safe: |
    public class QueueAction extends ActionSupport {
        private String printer;

        @StrutsParameter
        public void setPrinter(String printer) { this.printer = printer; }

        public String execute() throws Exception {
            if (!printer.matches("[a-z][a-z0-9]{0,15}")) return INPUT;
            Runtime rt = Runtime.getRuntime();
            rt.exec(new String[] {"/bin/bash", "-c", "lpq -P " + printer + " >> /var/log/queues"}).waitFor();
            return SUCCESS;
        }
    }
- name: java-leaflet-resource
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/docs/LeafletController.java
  unsafe: |
    @GetMapping(value = "/leaflet", produces = "application/pdf")
    public Resource leaflet(@RequestParam("f") String wanted) {
        Path shelf = Path.of("/srv/leaflets");
        Path pick = shelf.resolve(wanted);
        if (!pick.startsWith(shelf)) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND);
        }
        return new FileSystemResource(pick);
    }
  safe: |
    @GetMapping(value = "/leaflet", produces = "application/pdf")
    public Resource leaflet(@RequestParam("f") String wanted) {
        Path shelf = Path.of("/srv/leaflets");
        Path pick = shelf.resolve(wanted).normalize();
        if (!pick.startsWith(shelf)) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND);
        }
        return new FileSystemResource(pick);
    }
- name: java-scan-parts
  cwe: 22
  framework: servlet
  path: src/main/java/com/acme/scans/ScanServlet.java
  unsafe: |
    protected void doPost(HttpServletRequest rq, HttpServletResponse rs) throws IOException, ServletException {
        for (Part p : rq.getParts()) {
            String given = p.getSubmittedFileName();
            if (given == null || !given.endsWith(".pdf")) continue;
            FileUtils.copyInputStreamToFile(p.getInputStream(), new File(inbox, given));
        }
        rs.setStatus(204);
    }
  safe: |
    protected void doPost(HttpServletRequest rq, HttpServletResponse rs) throws IOException, ServletException {
        for (Part p : rq.getParts()) {
            String given = p.getSubmittedFileName();
            if (given == null || !given.endsWith(".pdf")) continue;
            given = UUID.randomUUID() + ".pdf";
            FileUtils.copyInputStreamToFile(p.getInputStream(), new File(inbox, given));
        }
        rs.setStatus(204);
    }
- name: java-tile-vertx
  cwe: 22
  framework: vertx
  path: src/main/java/com/acme/maps/TileRoutes.java
  unsafe: |
    void mount(Router router) {
        router.get("/tile").handler(rc -> {
            String tile = rc.request().getParam("name");
            String where = String.join("/", "/var/tiles", tile);
            vertx.fileSystem().readFile(where)
                .onSuccess(b -> rc.response().putHeader("Content-Type", "image/png").end(b))
                .onFailure(t -> rc.fail(404));
        });
    }
  safe: |
    void mount(Router router) {
        router.get("/tile").handler(rc -> {
            String tile = FilenameUtils.getName(rc.request().getParam("name"));
            String where = String.join("/", "/var/tiles", tile);
            vertx.fileSystem().readFile(where)
                .onSuccess(b -> rc.response().putHeader("Content-Type", "image/png").end(b))
                .onFailure(t -> rc.fail(404));
        });
    }
- name: java-course-zip
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/courses/PackageImporter.java
  unsafe: |
    void importPackage(MultipartFile upload, File home) throws IOException {
        try (var zin = new ZipInputStream(upload.getInputStream())) {
            int seen = 0;
            for (ZipEntry ze; (ze = zin.getNextEntry()) != null && seen++ < 100; ) {
                File spot = new File(home, ze.getName());
                if (ze.isDirectory()) continue;
                Files.write(spot.toPath(), zin.readNBytes(1 << 20));
            }
        }
    }
  safe: |
    void importPackage(MultipartFile upload, File home) throws IOException {
        try (var zin = new ZipInputStream(upload.getInputStream())) {
            int seen = 0;
            for (ZipEntry ze; (ze = zin.getNextEntry()) != null && seen++ < 100; ) {
                File spot = new File(home, ze.getName());
                if (ze.isDirectory()) continue;
                if (!spot.getCanonicalPath().startsWith(home.getCanonicalPath() + File.separator)) continue;
                Files.write(spot.toPath(), zin.readNBytes(1 << 20));
            }
        }
    }
- name: java-partner-webflux
  cwe: 918
  framework: spring-webflux
  path: src/main/java/com/acme/partners/PingHandler.java
  unsafe: |
    public Mono<ServerResponse> ping(ServerRequest sr) {
        String partner = sr.queryParam("partner").orElseThrow();
        String base = partner.strip();
        return web.get().uri(base + "/status").retrieve()
            .bodyToMono(JsonNode.class)
            .flatMap(n -> ServerResponse.ok().bodyValue(n));
    }
  safe: |
    private static final Map<String, String> PARTNERS =
        Map.of("north", "https://north.example.com", "south", "https://south.example.com");

    public Mono<ServerResponse> ping(ServerRequest sr) {
        String partner = sr.queryParam("partner").orElseThrow();
        String base = PARTNERS.getOrDefault(partner.strip(), "https://north.example.com");
        return web.get().uri(base + "/status").retrieve()
            .bodyToMono(JsonNode.class)
            .flatMap(n -> ServerResponse.ok().bodyValue(n));
    }
- name: java-link-title
  cwe: 918
  framework: quarkus
  path: src/main/java/com/acme/links/TitleResource.java
  unsafe: |
    @GET
    @Produces(MediaType.TEXT_PLAIN)
    public String title(@RestQuery String link) throws IOException {
        if (!link.startsWith("https://wiki.example.com")) {
            throw new BadRequestException();
        }
        return Jsoup.connect(link).followRedirects(false).timeout(3000).get().title();
    }
  safe: |
    @GET
    @Produces(MediaType.TEXT_PLAIN)
    public String title(@RestQuery String link) throws IOException {
        if (!link.startsWith("https://wiki.example.com/")) {
            throw new BadRequestException();
        }
        return Jsoup.connect(link).followRedirects(false).timeout(3000).get().title();
    }
- name: java-cover-okhttp
  cwe: 918
  framework: spark
  path: src/main/java/com/acme/covers/CoverRoute.java
  unsafe: |
    public Object handle(spark.Request ask, spark.Response answer) throws IOException {
        String ref = ask.queryParams("cover");
        String from = ref.startsWith("http") ? ref : "https://covers.example.com/" + ref;
        var call = ok.newCall(new okhttp3.Request.Builder().url(from).build());
        try (var got = call.execute()) {
            answer.type("image/jpeg");
            return got.body().bytes();
        }
    }
  safe: |
    public Object handle(spark.Request ask, spark.Response answer) throws IOException {
        String ref = ask.queryParams("cover");
        String from = "https://covers.example.com/" + UUID.fromString(ref);
        var call = ok.newCall(new okhttp3.Request.Builder().url(from).build());
        try (var got = call.execute()) {
            answer.type("image/jpeg");
            return got.body().bytes();
        }
    }
- name: java-form-echo
  cwe: 79
  framework: servlet
  path: src/main/java/com/acme/forms/ReviewServlet.java
  unsafe: |
    protected void doGet(HttpServletRequest a, HttpServletResponse b) throws IOException {
        b.setContentType("text/html;charset=UTF-8");
        PrintWriter pen = b.getWriter();
        for (var pair : a.getParameterMap().entrySet()) {
            String key = pair.getKey();
            String val = Encode.forHtml(pair.getValue()[0]);
            pen.printf("<dt>%s</dt><dd>%s</dd>", key, val);
        }
    }
  safe: |
    protected void doGet(HttpServletRequest a, HttpServletResponse b) throws IOException {
        b.setContentType("text/html;charset=UTF-8");
        PrintWriter pen = b.getWriter();
        for (var pair : a.getParameterMap().entrySet()) {
            String key = Encode.forHtml(pair.getKey());
            String val = Encode.forHtml(pair.getValue()[0]);
            pen.printf("<dt>%s</dt><dd>%s</dd>", key, val);
        }
    }
- name: java-order-thanks
  cwe: 79
  framework: spring
  path: src/main/java/com/acme/shop/ThanksController.java
  unsafe: |
    @GetMapping("/thanks")
    ResponseEntity<String> thanks(@RequestParam Optional<String> name) {
        String who = name.map(String::trim).orElse("friend");
        String page = """
            <html><body><h1>Thank you, %s</h1></body></html>
            """.formatted(who);
        return ResponseEntity.ok().contentType(MediaType.TEXT_HTML).body(page);
    }
  safe: |
    @GetMapping("/thanks")
    ResponseEntity<String> thanks(@RequestParam Optional<String> name) {
        String who = name.map(String::trim).map(HtmlUtils::htmlEscape).orElse("friend");
        String page = """
            <html><body><h1>Thank you, %s</h1></body></html>
            """.formatted(who);
        return ResponseEntity.ok().contentType(MediaType.TEXT_HTML).body(page);
    }
- name: java-play-receipt
  cwe: 79
  framework: play
  path: app/controllers/Receipts.java
  unsafe: |
    public class Receipts extends Controller {
        public Result missing(Http.Request r) {
            String ref = r.queryString("ref").orElse("");
            String note = "<p>No receipt numbered <b>".concat(ref).concat("</b></p>");
            return notFound(note).as("text/html");
        }
    }
  safe: |
    public class Receipts extends Controller {
        public Result missing(Http.Request r) {
            String ref = r.queryString("ref").orElse("").replaceAll("[^0-9]", "");
            String note = "<p>No receipt numbered <b>".concat(ref).concat("</b></p>");
            return notFound(note).as("text/html");
        }
    }
- name: java-column-spel
  cwe: 917
  framework: spring
  path: src/main/java/com/acme/grid/ColumnController.java
  unsafe: |
    @GetMapping("/grid/column")
    List<Object> column(@RequestParam String field) {
        ExpressionParser reader = new SpelExpressionParser();
        String accessor = field.toString().trim();
        Expression getter = reader.parseExpression(accessor);
        return products.listed().stream().map(p -> getter.getValue(p)).toList();
    }
  safe: |
    @GetMapping("/grid/column")
    List<Object> column(@RequestParam String field) {
        ExpressionParser reader = new SpelExpressionParser();
        String accessor = "price".equals(field.trim()) ? "price.amount" : "name";
        Expression getter = reader.parseExpression(accessor);
        return products.listed().stream().map(p -> getter.getValue(p)).toList();
    }
- name: java-discount-groovy
  cwe: 94
  framework: jax-rs
  path: src/main/java/com/acme/promo/RuleResource.java
  unsafe: |
    @POST
    public boolean qualifies(@FormParam("floor") String floor, @FormParam("total") int total) {
        Binding vars = new Binding();
        vars.setVariable("total", total);
        String rule = "total >= " + floor;
        return (Boolean) new GroovyShell(vars).evaluate(rule);
    }
  safe: |
    @POST
    public boolean qualifies(@FormParam("floor") String floor, @FormParam("total") int total) {
        Binding vars = new Binding();
        vars.setVariable("total", total);
        vars.setVariable("floor", Integer.valueOf(floor));
        String rule = "total >= floor";
        return (Boolean) new GroovyShell(vars).evaluate(rule);
    }
- name: java-signature-velocity
  cwe: 1336
  framework: spring
  path: src/main/java/com/acme/mail/SignatureController.java
  unsafe: |
    @PostMapping(value = "/signature", produces = "text/plain")
    String signature(@RequestBody SignatureForm form) {
        VelocityContext vc = new VelocityContext();
        vc.put("firm", "Acme");
        String layout = "Regards, " + form.getClosing() + " at $firm";
        StringWriter sink = new StringWriter();
        velocity.evaluate(vc, sink, "sig", layout);
        return sink.toString();
    }
  safe: |
    @PostMapping(value = "/signature", produces = "text/plain")
    String signature(@RequestBody SignatureForm form) {
        VelocityContext vc = new VelocityContext();
        vc.put("firm", "Acme");
        vc.put("closing", form.getClosing());
        String layout = "Regards, $closing at $firm";
        StringWriter sink = new StringWriter();
        velocity.evaluate(vc, sink, "sig", layout);
        return sink.toString();
    }
- name: java-layout-cookie
  cwe: 502
  framework: spring
  path: src/main/java/com/acme/desk/LayoutController.java
  unsafe: |
    @GetMapping("/layout")
    Layout restore(@CookieValue("layout") String crumb) throws IOException {
        byte[] packed = Base64.getUrlDecoder().decode(crumb);
        Object thing = SerializationUtils.deserialize(packed);
        return thing instanceof Layout l ? l : Layout.standard();
    }
  safe: |
    @GetMapping("/layout")
    Layout restore(@CookieValue("layout") String crumb) throws IOException {
        byte[] packed = Base64.getUrlDecoder().decode(crumb);
        Object thing = new ObjectMapper().readValue(packed, Layout.class);
        return thing instanceof Layout l ? l : Layout.standard();
    }
- name: java-board-xstream
  cwe: 502
  framework: javalin
  path: src/main/java/com/acme/boards/BoardImport.java
  unsafe: |
    static void load(Context ctx) {
        XStream xs = new XStream();
        xs.addPermission(AnyTypePermission.ANY);
        Board b = (Board) xs.fromXML(ctx.body());
        ctx.json(Map.of("cards", b.cards().size()));
    }
  safe: |
    static void load(Context ctx) {
        XStream xs = new XStream();
        xs.allowTypes(new Class<?>[] {Board.class, Card.class});
        Board b = (Board) xs.fromXML(ctx.body());
        ctx.json(Map.of("cards", b.cards().size()));
    }
- name: java-manifest-stax
  cwe: 611
  framework: jax-rs
  path: src/main/java/com/acme/freight/ManifestResource.java
  unsafe: |
    @POST
    @Produces("text/plain")
    public String vessel(InputStream wire) throws XMLStreamException {
        XMLInputFactory maker = XMLInputFactory.newFactory();
        maker.setProperty(XMLInputFactory.IS_COALESCING, true);
        XMLStreamReader cur = maker.createXMLStreamReader(wire);
        while (cur.hasNext()) {
            if (cur.next() == START_ELEMENT && "vessel".equals(cur.getLocalName())) return cur.getElementText();
        }
        return "";
    }
  safe: |
    @POST
    @Produces("text/plain")
    public String vessel(InputStream wire) throws XMLStreamException {
        XMLInputFactory maker = XMLInputFactory.newFactory();
        maker.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        maker.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        XMLStreamReader cur = maker.createXMLStreamReader(wire);
        while (cur.hasNext()) {
            if (cur.next() == START_ELEMENT && "vessel".equals(cur.getLocalName())) return cur.getElementText();
        }
        return "";
    }
- name: java-branch-xpath
  cwe: 643
  framework: spring
  path: src/main/java/com/acme/branches/BranchController.java
  unsafe: |
    @GetMapping(value = "/branch/{code}", produces = "text/plain")
    String phone(@PathVariable String code) throws XPathExpressionException {
        XPath xp = XPathFactory.newInstance().newXPath();
        String route = "/branches/branch[@listed='yes' and @code='" + code + "']/phone";
        return xp.compile(route).evaluate(registry);
    }
  safe: |
    @GetMapping(value = "/branch/{code}", produces = "text/plain")
    String phone(@PathVariable String code) throws XPathExpressionException {
        XPath xp = XPathFactory.newInstance().newXPath();
        xp.setXPathVariableResolver(n -> code);
        String route = "/branches/branch[@listed='yes' and @code=$code]/phone";
        return xp.compile(route).evaluate(registry);
    }
- name: java-group-ldap
  cwe: 90
  framework: spring-ldap
  path: src/main/java/com/acme/iam/GroupController.java
  unsafe: |
    @GetMapping("/groups")
    List<String> groups(@RequestParam Map<String, String> form) {
        String stem = form.getOrDefault("stem", "");
        String sieve = MessageFormat.format("(&(objectClass=groupOfNames)(cn={0}*))", stem);
        AttributesMapper<String> cn = at -> at.get("cn").get().toString();
        return directory.search("ou=groups", sieve, cn);
    }
  safe: |
    @GetMapping("/groups")
    List<String> groups(@RequestParam Map<String, String> form) {
        String stem = LdapEncoder.filterEncode(form.getOrDefault("stem", ""));
        String sieve = MessageFormat.format("(&(objectClass=groupOfNames)(cn={0}*))", stem);
        AttributesMapper<String> cn = at -> at.get("cn").get().toString();
        return directory.search("ou=groups", sieve, cn);
    }
- name: java-terms-onward
  cwe: 601
  framework: spring
  path: src/main/java/com/acme/terms/TermsController.java
  unsafe: |
    @PostMapping("/terms")
    ModelAndView accept(@ModelAttribute TermsForm f, Principal who) {
        terms.record(who.getName());
        String onward = f.getOnward();
        if (onward == null || onward.isEmpty()) onward = "/home";
        return new ModelAndView("redirect:" + onward);
    }
  safe: |
    @PostMapping("/terms")
    ModelAndView accept(@ModelAttribute TermsForm f, Principal who) {
        terms.record(who.getName());
        String onward = f.getOnward();
        if (onward == null || !onward.matches("(/[a-z0-9-]+)+")) onward = "/home";
        return new ModelAndView("redirect:" + onward);
    }
- name: java-browser-chain
  cwe: 352
  framework: spring-security
  path: src/main/java/com/acme/config/WebSecurity.java
  unsafe: |
    @Bean
    SecurityFilterChain chain(HttpSecurity hs) throws Exception {
        return hs.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(AbstractHttpConfigurer::disable)
            .build();
    }
  safe: |
    @Bean
    SecurityFilterChain chain(HttpSecurity hs) throws Exception {
        return hs.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .httpBasic(AbstractHttpConfigurer::disable)
            .csrf(Customizer.withDefaults())
            .build();
    }
- name: java-role-filter
  cwe: 347
  framework: jax-rs
  path: src/main/java/com/acme/auth/AdminFilter.java
  unsafe: |
    public void filter(ContainerRequestContext crc) {
        String bearer = crc.getHeaderString("Authorization").substring(7);
        DecodedJWT pass = JWT.decode(bearer);
        if (!"admin".equals(pass.getClaim("role").asString())) {
            crc.abortWith(Response.status(403).build());
        }
    }
  safe: |
    public void filter(ContainerRequestContext crc) {
        String bearer = crc.getHeaderString("Authorization").substring(7);
        DecodedJWT pass = JWT.require(Algorithm.RSA256(issuerKey, null)).build().verify(JWT.decode(bearer));
        if (!"admin".equals(pass.getClaim("role").asString())) {
            crc.abortWith(Response.status(403).build());
        }
    }
- name: java-record-sealer
  cwe: 327
  framework: jca
  path: src/main/java/com/acme/vault/Sealer.java
  unsafe: |
    class Sealer {
        private static final String SUITE = "AES";

        byte[] seal(SecretKey k, byte[] record) throws GeneralSecurityException {
            Cipher c = Cipher.getInstance(SUITE);
            c.init(Cipher.ENCRYPT_MODE, k);
            return c.doFinal(record);
        }
    }
  safe: |
    class Sealer {
        private static final String SUITE = "AES/GCM/NoPadding";

        byte[] seal(SecretKey k, byte[] record) throws GeneralSecurityException {
            byte[] iv = new byte[12];
            new SecureRandom().nextBytes(iv);
            Cipher c = Cipher.getInstance(SUITE);
            c.init(Cipher.ENCRYPT_MODE, k, new GCMParameterSpec(128, iv));
            return ArrayUtils.addAll(iv, c.doFinal(record));
        }
    }
- name: java-bank-client
  cwe: 295
  framework: okhttp
  path: src/main/java/com/acme/bank/BankHttp.java
  unsafe: |
    static OkHttpClient forBank() {
        var b = new OkHttpClient.Builder();
        b.callTimeout(Duration.ofSeconds(10));
        b.hostnameVerifier((peer, s) -> true);
        return b.build();
    }
  safe: |
    static OkHttpClient forBank() {
        var b = new OkHttpClient.Builder();
        b.callTimeout(Duration.ofSeconds(10));
        b.hostnameVerifier((peer, s) -> OkHostnameVerifier.INSTANCE.verify(peer, s));
        return b.build();
    }
- name: java-broker-login
  cwe: 798
  framework: rabbitmq
  path: src/main/java/com/acme/queue/Broker.java
  unsafe: |
    static Connection connect(Properties conf) throws Exception {
        ConnectionFactory cf = new ConnectionFactory();
        cf.setHost("mq.example.com");
        cf.useSslProtocol(SSLContext.getDefault());
        cf.enableHostnameVerification();
        cf.setUsername("orders");
        cf.setPassword("Walnut#Ferry-60412");
        return cf.newConnection();
    }
  safe: |
    static Connection connect(Properties conf) throws Exception {
        ConnectionFactory cf = new ConnectionFactory();
        cf.setHost("mq.example.com");
        cf.useSslProtocol(SSLContext.getDefault());
        cf.enableHostnameVerification();
        cf.setUsername("orders");
        cf.setPassword(conf.getProperty("broker.password"));
        return cf.newConnection();
    }
- name: java-fault-mapper
  cwe: 209
  framework: spring
  path: src/main/java/com/acme/web/Faults.java
  unsafe: |
    @RestControllerAdvice
    class Faults {
        @ExceptionHandler(Exception.class)
        ResponseEntity<Map<String, String>> any(Exception boom) {
            String detail = ExceptionUtils.getStackTrace(boom);
            return ResponseEntity.status(500).body(Map.of("detail", detail));
        }
    }
  safe: |
    @RestControllerAdvice
    class Faults {
        @ExceptionHandler(Exception.class)
        ResponseEntity<Map<String, String>> any(Exception boom) {
            String detail = UUID.randomUUID().toString();
            LoggerFactory.getLogger(Faults.class).error("fault {}", detail, boom);
            return ResponseEntity.status(500).body(Map.of("detail", detail));
        }
    }
