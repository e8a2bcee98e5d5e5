# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: java-flights-joiner
  cwe: 89
  framework: spring
  path: src/main/java/com/acme/flights/FlightController.java
  unsafe: |
    @GetMapping("/flights")
    public List<Map<String, Object>> search(@RequestParam Map<String, String> facets) {
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").add("bookable");
        List<Object> binds = new ArrayList<>();
        for (var facet : facets.entrySet()) {
            where.add(facet.getKey() + " = ?");
            binds.add(facet.getValue());
        }
        return jdbc.queryForList("SELECT code, fare FROM flights" + where, binds.toArray());
    }
  safe: |
    @GetMapping("/flights")
    public List<Map<String, Object>> search(@RequestParam Map<String, String> facets) {
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").add("bookable");
        List<Object> binds = new ArrayList<>();
        for (var facet : facets.entrySet()) {
            if (!Set.of("origin", "destination").contains(facet.getKey())) continue;
            where.add(facet.getKey() + " = ?");
            binds.add(facet.getValue());
        }
        return jdbc.queryForList("SELECT code, fare FROM flights" + where, binds.toArray());
    }
- name: java-jobs-jpql
  cwe: 89
  framework: jax-rs
  path: src/main/java/com/acme/jobs/VacancyResource.java
  unsafe: |
    @Path("/vacancies")
    public class VacancyResource {
        @Inject EntityManager em;

        @GET
        public List<Vacancy> open(@QueryParam("kind") @DefaultValue("FULL") String kind) {
            String ql = """
                select v from Vacancy v
                where v.open = true and v.kind = '%s'
                """.formatted(kind.toUpperCase());
            return em.createQuery(ql, Vacancy.class).getResultList();
        }
    }
  safe: |
    @Path("/vacancies")
    public class VacancyResource {
        enum Kind { FULL, PART }
        @Inject EntityManager em;

        @GET
        public List<Vacancy> open(@QueryParam("kind") @DefaultValue("FULL") String kind) {
            String ql = """
                select v from Vacancy v
                where v.open = true and v.kind = '%s'
                """.formatted(Kind.valueOf(kind.toUpperCase()).name());
            return em.createQuery(ql, Vacancy.class).getResultList();
        }
    }
- name: java-stock-jooq
  cwe: 89
  framework: javalin
  path: src/main/java/com/acme/stock/StockHandler.java
  unsafe: |
    @Override
    public void handle(Context cx) {
        var floor = cx.queryParam("min");
        Condition narrow = DSL.noCondition();
        if (floor != null) {
            narrow = DSL.condition("on_hand >= " + floor);
        }
        cx.json(dsl.selectFrom(STOCK).where(narrow).fetchMaps());
    }
  safe: |
    @Override
    public void handle(Context cx) {
        var floor = cx.queryParam("min");
        Condition narrow = DSL.noCondition();
        if (floor != null) {
            narrow = DSL.condition("on_hand >= " + Long.parseLong(floor));
        }
        cx.json(dsl.selectFrom(STOCK).where(narrow).fetchMaps());
    }
- name: java-mybatis-courses
  cwe: 89
  framework: mybatis
  path: src/main/java/com/acme/courses/CourseMapper.java
  unsafe: |
    package com.acme.courses;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface CourseMapper {
        @Select("SELECT id, title FROM course WHERE title LIKE '%${keyword}%'")
        List<Course> search(@Param("keyword") String keyword);
    }
  safe: |
    package com.acme.courses;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface CourseMapper {
        @Select("SELECT id, title FROM course WHERE title LIKE CONCAT('%', #{keyword}, '%')")
        List<Course> search(@Param("keyword") String keyword);
    }
- name: java-news-prepared
  cwe: 89
  framework: servlet
  path: src/main/java/com/acme/news/ArchiveServlet.java
  unsafe: |
    private List<String> headlines(HttpServletRequest hr, Connection cn) throws SQLException {
        String way = Optional.ofNullable(hr.getParameter("dir")).orElse("DESC");
        StringBuilder text = new StringBuilder("SELECT headline FROM news WHERE desk = ?");
        text.append(" ORDER BY posted ").append(way);
        try (PreparedStatement ps = cn.prepareStatement(text.toString())) {
            ps.setString(1, hr.getParameter("desk"));
            return Rows.strings(ps.executeQuery());
        }
    }
  safe: |
    private List<String> headlines(HttpServletRequest hr, Connection cn) throws SQLException {
        String way = "asc".equalsIgnoreCase(hr.getParameter("dir")) ? "ASC" : "DESC";
        StringBuilder text = new StringBuilder("SELECT headline FROM news WHERE desk = ?");
        text.append(" ORDER BY posted ").append(way);
        try (PreparedStatement ps = cn.prepareStatement(text.toString())) {
            ps.setString(1, hr.getParameter("desk"));
            return Rows.strings(ps.executeQuery());
        }
    }
- name: java-ocr-language
  cwe: 78
  framework: spring
  path: src/main/java/com/acme/scan/OcrController.java
  unsafe: |
    @PostMapping("/ocr")
    public int recognise(@RequestBody OcrOrder order) throws Exception {
        String tongue = order.language();
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c"));
        line.add("tesseract page.png out -l " + tongue + " 2>/dev/null");
        return new ProcessBuilder().command(line).directory(workDir).start().waitFor();
    }
  safe: |
    @PostMapping("/ocr")
    public int recognise(@RequestBody OcrOrder order) throws Exception {
        String tongue = switch (order.language()) {
            case "de" -> "deu";
            case "fr" -> "fra";
            default -> "eng";
        };
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c"));
        line.add("tesseract page.png out -l " + tongue + " 2>/dev/null");
        return new ProcessBuilder().command(line).directory(workDir).start().waitFor();
    }
- name: java-snapshot-label
  cwe: 78
  framework: micronaut
  path: src/main/java/com/acme/backup/SnapshotController.java
  unsafe: |
    @Secured("OPERATOR")
    @Post("/snapshots")
    HttpStatus take(@QueryValue String label) throws IOException {
        if (!Pattern.compile("[a-z0-9]+").matcher(label).find()) {
            return HttpStatus.BAD_REQUEST;
        }
        Runtime rt = Runtime.getRuntime();
        rt.exec(new String[] {"bash", "-c", "pg_dump shop | gzip > /backups/" + label + ".gz"});
        return HttpStatus.ACCEPTED;
    }
  safe: |
    @Secured("OPERATOR")
    @Post("/snapshots")
    HttpStatus take(@QueryValue String label) throws IOException {
        if (!Pattern.compile("[a-z0-9]+").matcher(label).matches()) {
            return HttpStatus.BAD_REQUEST;
        }
        Runtime rt = Runtime.getRuntime();
        rt.exec(new String[] {"bash", "-c", "pg_dump shop | gzip > /backups/" + label + ".gz"});
        return HttpStatus.ACCEPTED;
    }
- name: java-manual-resolve
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/manuals/ManualController.java
  unsafe: |
    @GetMapping("/manuals")
    public ResponseEntity<Resource> manual(@RequestParam("f") String wanted) {
        Path spot = library.resolve(wanted);
        if (!spot.startsWith(library)) {
            return ResponseEntity.notFound().build();
        }
        return ResponseEntity.ok(new FileSystemResource(spot));
    }
  safe: |
    @GetMapping("/manuals")
    public ResponseEntity<Resource> manual(@RequestParam("f") String wanted) {
        Path spot = library.resolve(wanted).normalize();
        if (!spot.startsWith(library)) {
            return ResponseEntity.notFound().build();
        }
        return ResponseEntity.ok(new FileSystemResource(spot));
    }
- name: java-receipts-upload
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/expenses/ReceiptController.java
  unsafe: |
    @PostMapping("/receipts")
    public void keep(@RequestPart List<MultipartFile> scans) throws IOException {
        Path batch = Files.createTempDirectory(inbox, "batch");
        for (MultipartFile scan : scans) {
            String given = StringUtils.cleanPath(scan.getOriginalFilename());
            if (!given.endsWith(".pdf")) continue;
            scan.transferTo(batch.resolve(given));
        }
    }
  safe: |
    @PostMapping("/receipts")
    public void keep(@RequestPart List<MultipartFile> scans) throws IOException {
        Path batch = Files.createTempDirectory(inbox, "batch");
        for (MultipartFile scan : scans) {
            String given = FilenameUtils.getName(scan.getOriginalFilename());
            if (!given.endsWith(".pdf")) continue;
            scan.transferTo(batch.resolve(given));
        }
    }
- name: java-vertx-report
  cwe: 22
  framework: vertx
  path: src/main/java/com/acme/reports/ReportRoutes.java
  unsafe: |
    void mount(Router router) {
        router.get("/annual").handler(rc -> {
            String edition = rc.request().getParam("year");
            String location = String.join("/", "/srv/annual", edition, "report.pdf");
            rc.response().putHeader("Content-Type", "application/pdf").sendFile(location);
        });
    }
  safe: |
    void mount(Router router) {
        router.get("/annual").handler(rc -> {
            String edition = Year.parse(rc.request().getParam("year")).toString();
            String location = String.join("/", "/srv/annual", edition, "report.pdf");
            rc.response().putHeader("Content-Type", "application/pdf").sendFile(location);
        });
    }
- name: java-lesson-zip
  cwe: 22
  framework: commons-compress
  path: src/main/java/com/acme/lessons/PackageImporter.java
  unsafe: |
    void unpack(ZipFile pack, File into) throws IOException {
        for (ZipArchiveEntry item : Collections.list(pack.getEntries())) {
            if (item.isDirectory() || item.getName().startsWith("..")) continue;
            File out = new File(into, item.getName());
            FileUtils.copyInputStreamToFile(pack.getInputStream(item), out);
        }
    }
  safe: |
    void unpack(ZipFile pack, File into) throws IOException {
        String fence = into.getCanonicalPath() + File.separator;
        for (ZipArchiveEntry item : Collections.list(pack.getEntries())) {
            File out = new File(into, item.getName());
            if (item.isDirectory() || !out.getCanonicalPath().startsWith(fence)) continue;
            FileUtils.copyInputStreamToFile(pack.getInputStream(item), out);
        }
    }
- name: java-webflux-quote
  cwe: 918
  framework: spring-webflux
  path: src/main/java/com/acme/quotes/QuoteHandler.java
  unsafe: |
    public Mono<ServerResponse> quote(ServerRequest incoming) {
        String broker = incoming.queryParam("broker").orElse("alpha.example.com");
        URI where = UriComponentsBuilder.newInstance().scheme("https").host(broker).path("/quote").build().toUri();
        return web.get().uri(where).retrieve().bodyToMono(Quote.class)
            .flatMap(q -> ServerResponse.ok().bodyValue(q));
    }
  safe: |
    private static final Set<String> BROKERS = Set.of("alpha.example.com", "beta.example.com");

    public Mono<ServerResponse> quote(ServerRequest incoming) {
        String broker = incoming.queryParam("broker").filter(BROKERS::contains).orElse("alpha.example.com");
        URI where = UriComponentsBuilder.newInstance().scheme("https").host(broker).path("/quote").build().toUri();
        return web.get().uri(where).retrieve().bodyToMono(Quote.class)
            .flatMap(q -> ServerResponse.ok().bodyValue(q));
    }
- name: java-unfurl-jsoup
  cwe: 918
  framework: jax-rs
  path: src/main/java/com/acme/links/UnfurlResource.java
  unsafe: |
    @POST
    @Produces(MediaType.APPLICATION_JSON)
    public Map<String, String> unfurl(@FormParam("link") String link) throws IOException {
        URI parsed = URI.create(link);
        if (!"https".equals(parsed.getScheme())) throw new BadRequestException();
        Document page = Jsoup.connect(parsed.toString()).followRedirects(false).get();
        return Map.of("title", page.title());
    }
  safe: |
    @POST
    @Produces(MediaType.APPLICATION_JSON)
    public Map<String, String> unfurl(@FormParam("link") String link) throws IOException {
        URI parsed = URI.create(link);
        if (!"https".equals(parsed.getScheme()) || !"wiki.example.com".equals(parsed.getAuthority())) {
            throw new BadRequestException();
        }
        Document page = Jsoup.connect(parsed.toString()).followRedirects(false).get();
        return Map.of("title", page.title());
    }
- name: java-okhttp-suffix
  cwe: 918
  framework: sparkjava
  path: src/main/java/com/acme/assets/IconRoutes.java
  unsafe: |
    static Object icon(spark.Request in, spark.Response out) throws IOException {
        String address = "https://icons.example.com" + in.queryParams("icon");
        okhttp3.Request call = new okhttp3.Request.Builder().url(address).build();
        try (okhttp3.Response got = HTTP.newCall(call).execute()) {
            out.type("image/png");
            return got.body().bytes();
        }
    }
  safe: |
    static Object icon(spark.Request in, spark.Response out) throws IOException {
        String address = "https://icons.example.com/render?name=" + URLEncoder.encode(in.queryParams("icon"), UTF_8);
        okhttp3.Request call = new okhttp3.Request.Builder().url(address).build();
        try (okhttp3.Response got = HTTP.newCall(call).execute()) {
            out.type("image/png");
            return got.body().bytes();
        }
    }
- name: java-survey-echo
  cwe: 79
  framework: servlet
  path: src/main/java/com/acme/survey/ReviewServlet.java
  unsafe: |
    @Override
    protected void doGet(HttpServletRequest in, HttpServletResponse out) throws IOException {
        out.setContentType("text/html;charset=UTF-8");
        PrintWriter pen = out.getWriter();
        for (String pick : in.getParameterValues("choice")) {
            pen.printf("<input name=\"choice\" value=\"%s\">%n", pick.replace("<", "&lt;"));
        }
    }
  safe: |
    @Override
    protected void doGet(HttpServletRequest in, HttpServletResponse out) throws IOException {
        out.setContentType("text/html;charset=UTF-8");
        PrintWriter pen = out.getWriter();
        for (String pick : in.getParameterValues("choice")) {
            pen.printf("<input name=\"choice\" value=\"%s\">%n", Encode.forHtmlAttribute(pick));
        }
    }
- name: java-unsubscribe-html
  cwe: 79
  framework: spring
  path: src/main/java/com/acme/mail/FarewellController.java
  unsafe: |
    @ResponseBody
    @GetMapping(value = "/farewell", produces = MediaType.TEXT_HTML_VALUE)
    public String farewell(@RequestParam List<String> lists) {
        String items = lists.stream()
            .map(String::trim)
            .collect(Collectors.joining("</li><li>", "<li>", "</li>"));
        return "<p>You have left:</p><ul>" + items + "</ul>";
    }
  safe: |
    @ResponseBody
    @GetMapping(value = "/farewell", produces = MediaType.TEXT_HTML_VALUE)
    public String farewell(@RequestParam List<String> lists) {
        String items = lists.stream()
            .map(String::trim)
            .map(HtmlUtils::htmlEscape)
            .collect(Collectors.joining("</li><li>", "<li>", "</li>"));
        return "<p>You have left:</p><ul>" + items + "</ul>";
    }
- name: java-wicket-label
  cwe: 79
  framework: wicket
  path: src/main/java/com/acme/help/TopicPage.java
  unsafe: |
    public class TopicPage extends WebPage {
        public TopicPage(PageParameters pp) {
            String topic = pp.get("topic").toString("");
            Label head = new Label("head", "Help on <b>" + topic + "</b>");
            add(head.setEscapeModelStrings(false));
        }
    }
  safe: |
    public class TopicPage extends WebPage {
        public TopicPage(PageParameters pp) {
            String topic = pp.get("topic").toString("");
            Label head = new Label("head", "Help on <b>" + Strings.escapeMarkup(topic) + "</b>");
            add(head.setEscapeModelStrings(false));
        }
    }
- name: java-currency-return
  cwe: 601
  framework: spring
  path: src/main/java/com/acme/shop/TourController.java
  unsafe: |
    @GetMapping("/tour/skip")
    public ModelAndView skip(@RequestParam(required = false) String then) {
        String view = "redirect:/dashboard";
        if (then != null && !then.isBlank()) {
            view = "redirect:" + then;
        }
        return new ModelAndView(view);
    }
  safe: |
    @GetMapping("/tour/skip")
    public ModelAndView skip(@RequestParam(required = false) String then) {
        String view = "redirect:/dashboard";
        if (then != null && then.matches("/[a-z][a-z0-9/]*")) {
            view = "redirect:" + then;
        }
        return new ModelAndView(view);
    }
- name: java-partner-see-other
  cwe: 601
  framework: quarkus
  path: src/main/java/com/acme/partners/ExitResource.java
  unsafe: |
    @GET
    @Path("/exit")
    public Response exit(@Context UriInfo info) {
        String partner = info.getQueryParameters().getFirst("partner");
        URI onward = URI.create(PARTNER_SITES.getOrDefault(partner, partner));
        return Response.seeOther(onward).build();
    }
  safe: |
    @GET
    @Path("/exit")
    public Response exit(@Context UriInfo info) {
        String partner = info.getQueryParameters().getFirst("partner");
        URI onward = URI.create(PARTNER_SITES.getOrDefault(partner, "/partners"));
        return Response.seeOther(onward).build();
    }
- name: java-spel-column
  cwe: 917
  framework: spring
  path: src/main/java/com/acme/grid/ColumnController.java
  unsafe: |
    @GetMapping("/products/column")
    public List<Object> column(@RequestParam String field) {
        Expression getter = new SpelExpressionParser().parseExpression("details." + field);
        List<Object> cells = new ArrayList<>();
        catalog.listed().forEach(p -> cells.add(getter.getValue(p)));
        return cells;
    }
  safe: |
    enum Field { colour, weight, origin }

    @GetMapping("/products/column")
    public List<Object> column(@RequestParam Field field) {
        Expression getter = new SpelExpressionParser().parseExpression("details." + field.name());
        List<Object> cells = new ArrayList<>();
        catalog.listed().forEach(p -> cells.add(getter.getValue(p)));
        return cells;
    }
- name: java-groovy-discount
  cwe: 94
  framework: spring
  path: src/main/java/com/acme/pricing/DiscountController.java
  unsafe: |
    @PostMapping("/discounts/try")
    public Object attempt(@RequestBody Map<String, String> form) {
        Binding scope = new Binding();
        scope.setVariable("price", new BigDecimal(form.get("price")));
        String formula = "price * (100 - " + form.get("percent") + ") / 100";
        return new GroovyShell(scope).evaluate(formula);
    }
  safe: |
    @PostMapping("/discounts/try")
    public Object attempt(@RequestBody Map<String, String> form) {
        Binding scope = new Binding();
        scope.setVariable("price", new BigDecimal(form.get("price")));
        scope.setVariable("percent", Integer.valueOf(form.get("percent")));
        String formula = "price * (100 - percent) / 100";
        return new GroovyShell(scope).evaluate(formula);
    }
- name: java-grid-state
  cwe: 502
  framework: spring
  path: src/main/java/com/acme/grid/LayoutController.java
  unsafe: |
    @GetMapping("/layout")
    public Layout layout(@CookieValue("grid") String packed) throws IOException {
        byte[] bytes = Base64.getUrlDecoder().decode(packed);
        Layout saved = SerializationUtils.deserialize(bytes);
        return saved.withDefaults();
    }
  safe: |
    @GetMapping("/layout")
    public Layout layout(@CookieValue("grid") String packed) throws IOException {
        byte[] bytes = Base64.getUrlDecoder().decode(packed);
        Layout saved = new ObjectMapper().readValue(bytes, Layout.class);
        return saved.withDefaults();
    }
- name: java-diagram-decoder
  cwe: 502
  framework: servlet
  path: src/main/java/com/acme/diagrams/ImportServlet.java
  unsafe: |
    private Diagram read(HttpServletRequest call) throws Exception {
        InputStream body = call.getPart("diagram").getInputStream();
        XStream codec = new XStream();
        codec.addPermission(AnyTypePermission.ANY);
        Object made = codec.fromXML(body);
        return made instanceof Diagram d ? d : null;
    }
  safe: |
    private Diagram read(HttpServletRequest call) throws Exception {
        InputStream body = call.getPart("diagram").getInputStream();
        XStream codec = new XStream();
        codec.addPermission(NoTypePermission.NONE);
        codec.allowTypes(new Class<?>[] {Diagram.class, String.class});
        Object made = codec.fromXML(body);
        return made instanceof Diagram d ? d : null;
    }
- name: java-stax-remit
  cwe: 611
  framework: jax-rs
  path: src/main/java/com/acme/remit/AdviceResource.java
  unsafe: |
    @POST
    @Consumes("application/xml")
    public Advice accept(InputStream wire) throws Exception {
        XMLInputFactory maker = XMLInputFactory.newFactory();
        maker.setProperty(XMLInputFactory.IS_COALESCING, true);
        XMLStreamReader cursor = maker.createXMLStreamReader(wire);
        return JAXB_CONTEXT.createUnmarshaller().unmarshal(cursor, Advice.class).getValue();
    }
  safe: |
    @POST
    @Consumes("application/xml")
    public Advice accept(InputStream wire) throws Exception {
        XMLInputFactory maker = XMLInputFactory.newFactory();
        maker.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        maker.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        XMLStreamReader cursor = maker.createXMLStreamReader(wire);
        return JAXB_CONTEXT.createUnmarshaller().unmarshal(cursor, Advice.class).getValue();
    }
- name: java-locker-xpath
  cwe: 643
  framework: javalin
  path: src/main/java/com/acme/lockers/LockerHandler.java
  unsafe: |
    void locate(Context ctx) throws XPathExpressionException {
        String claim = ctx.formParam("claim");
        XPath xp = XPathFactory.newInstance().newXPath();
        String route = String.format("/lockers/locker[@claim='%s']/@door", claim);
        ctx.json(Map.of("door", xp.compile(route).evaluate(registry)));
    }
  safe: |
    void locate(Context ctx) throws XPathExpressionException {
        String claim = ctx.formParam("claim");
        XPath xp = XPathFactory.newInstance().newXPath();
        xp.setXPathVariableResolver(v -> claim);
        String route = "/lockers/locker[@claim=$claim]/@door";
        ctx.json(Map.of("door", xp.compile(route).evaluate(registry)));
    }
- name: java-phonebook-ldap
  cwe: 90
  framework: spring-ldap
  path: src/main/java/com/acme/people/PhonebookController.java
  unsafe: |
    @GetMapping("/phonebook/{unit}")
    public List<String> unit(@PathVariable String unit) {
        String sieve = MessageFormat.format("(&(objectClass=person)(ou={0}))", unit);
        AttributesMapper<String> name = a -> (String) a.get("cn").get();
        return directory.search("ou=people", sieve, name);
    }
  safe: |
    @GetMapping("/phonebook/{unit}")
    public List<String> unit(@PathVariable String unit) {
        String sieve = MessageFormat.format("(&(objectClass=person)(ou={0}))", LdapEncoder.filterEncode(unit));
        AttributesMapper<String> name = a -> (String) a.get("cn").get();
        return directory.search("ou=people", sieve, name);
    }
- name: java-nimbus-claims
  cwe: 347
  framework: nimbus-jose
  path: src/main/java/com/acme/auth/BearerReader.java
  unsafe: |
    String authenticate(HttpServletRequest call) throws Exception {
        SignedJWT pass = SignedJWT.parse(call.getHeader("Authorization").substring(7));
        JWTClaimsSet facts = pass.getJWTClaimsSet();
        if (facts.getExpirationTime().before(new Date())) {
            throw new BadCredentialsException("refused");
        }
        return facts.getSubject();
    }
  safe: |
    String authenticate(HttpServletRequest call) throws Exception {
        SignedJWT pass = SignedJWT.parse(call.getHeader("Authorization").substring(7));
        JWTClaimsSet facts = pass.getJWTClaimsSet();
        if (!pass.verify(new RSASSAVerifier(issuerKey)) || facts.getExpirationTime().before(new Date())) {
            throw new BadCredentialsException("refused");
        }
        return facts.getSubject();
    }
- name: java-chain-csrf
  cwe: 352
  framework: spring-security
  path: src/main/java/com/acme/config/WebSecurity.java
  unsafe: |
    @Bean
    SecurityFilterChain portal(HttpSecurity web) throws Exception {
        return web.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(AbstractHttpConfigurer::disable)
            .build();
    }
  safe: |
    @Bean
    SecurityFilterChain portal(HttpSecurity web) throws Exception {
        return web.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .httpBasic(AbstractHttpConfigurer::disable)
            .csrf(Customizer.withDefaults())
            .build();
    }
- name: java-iban-cipher
  cwe: 327
  framework: jca
  path: src/main/java/com/acme/vault/FieldCipher.java
  unsafe: |
    class FieldCipher {
        private static final String SCHEME = "AES";

        byte[] lock(SecretKey key, byte[] iban) throws GeneralSecurityException {
            Cipher engine = Cipher.getInstance(SCHEME);
            engine.init(Cipher.ENCRYPT_MODE, key);
            return engine.doFinal(iban);
        }
    }
  safe: |
    class FieldCipher {
        private static final String SCHEME = "AES/GCM/NoPadding";

        byte[] lock(SecretKey key, byte[] iban) throws GeneralSecurityException {
            byte[] iv = new byte[12];
            new SecureRandom().nextBytes(iv);
            Cipher engine = Cipher.getInstance(SCHEME);
            engine.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, iv));
            return ArrayUtils.addAll(iv, engine.doFinal(iban));
        }
    }
- name: java-okhttp-hostname
  cwe: 295
  framework: okhttp
  path: src/main/java/com/acme/erp/ErpClients.java
  unsafe: |
    static OkHttpClient erp() {
        OkHttpClient.Builder b = new OkHttpClient.Builder();
        b.callTimeout(Duration.ofSeconds(20));
        b.hostnameVerifier((peer, tls) -> true);
        return b.build();
    }
  safe: |
    static OkHttpClient erp() {
        OkHttpClient.Builder b = new OkHttpClient.Builder();
        b.callTimeout(Duration.ofSeconds(20));
        b.hostnameVerifier((peer, tls) -> OkHostnameVerifier.INSTANCE.verify(peer, tls));
        return b.build();
    }
- name: java-pool-credentials
  cwe: 798
  framework: hikari
  path: src/main/java/com/acme/config/Warehouse.java
  unsafe: |
    DataSource warehouse() {
        Properties knobs = new Properties();
        knobs.put("jdbcUrl", "jdbc:postgresql://dw.example.com/sales?sslmode=verify-full");
        knobs.put("username", "etl");
        knobs.put("password", "Tundra!fig-8824-moss");
        return new HikariDataSource(new HikariConfig(knobs));
    }
  safe: |
    DataSource warehouse() {
        Properties knobs = new Properties();
        knobs.put("jdbcUrl", "jdbc:postgresql://dw.example.com/sales?sslmode=verify-full");
        knobs.put("username", "etl");
        knobs.put("password", env.getRequiredProperty("warehouse.etl.password"));
        return new HikariDataSource(new HikariConfig(knobs));
    }
- name: java-lab-result
  cwe: 639
  framework: spring
  path: src/main/java/com/acme/clinic/ResultController.java
  unsafe: |
    @GetMapping("/me/results/{id}")
    public ResultView mine(@PathVariable long id, @AuthenticationPrincipal Patient me) {
        return results.findById(id)
            .map(ResultView::of)
            .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }
  safe: |
    @GetMapping("/me/results/{id}")
    public ResultView mine(@PathVariable long id, @AuthenticationPrincipal Patient me) {
        return results.findById(id)
            .filter(r -> r.getPatientId().equals(me.getId()))
            .map(ResultView::of)
            .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }
