# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: java-shows-by-venue
  cwe: 89
  framework: spring
  path: src/main/java/com/boxoffice/shows/ShowController.java
  unsafe: |
    @GetMapping("/shows")
    public List<Map<String, Object>> shows(@RequestParam String venue) {
        return jdbcTemplate.queryForList("SELECT id, title FROM shows WHERE venue = '" + venue + "'");
    }
  safe: |
    @GetMapping("/shows")
    public List<Map<String, Object>> shows(@RequestParam String venue) {
        return jdbcTemplate.queryForList("SELECT id, title FROM shows WHERE venue = ?", venue);
    }

- name: java-unit-lookup
  cwe: 89
  framework: servlet
  path: src/main/java/com/lettings/web/UnitServlet.java
  unsafe: |
    String street = request.getParameter("street");
    String sql = String.format("SELECT id, rent FROM units WHERE street = '%s'", street);
    try (Statement st = connection.createStatement()) {
        request.setAttribute("units", toUnits(st.executeQuery(sql)));
    }
  safe: |
    String street = request.getParameter("street");
    String sql = "SELECT id, rent FROM units WHERE street = ?";
    try (PreparedStatement st = connection.prepareStatement(sql)) {
        st.setString(1, street);
        request.setAttribute("units", toUnits(st.executeQuery()));
    }

- name: java-build-query
  cwe: 89
  framework: jax-rs
  path: src/main/java/com/ci/api/BuildResource.java
  unsafe: |
    @GET
    @RolesAllowed("engineer")
    public List<Build> list(@QueryParam("sort") @DefaultValue("startedAt") String sort) {
        StringBuilder jpql = new StringBuilder("select b from Build b");
        jpql.append(" order by b.").append(sort).append(" desc");
        return em.createQuery(jpql.toString(), Build.class).setMaxResults(50).getResultList();
    }
  safe: |
    @GET
    @RolesAllowed("engineer")
    public List<Build> list(@QueryParam("sort") @DefaultValue("startedAt") String sort) {
        if (!Set.of("startedAt", "duration", "status").contains(sort)) {
            throw new BadRequestException("Unknown sort field");
        }
        StringBuilder jpql = new StringBuilder("select b from Build b");
        jpql.append(" order by b.").append(sort).append(" desc");
        return em.createQuery(jpql.toString(), Build.class).setMaxResults(50).getResultList();
    }

- name: java-tenant-mapper
  cwe: 89
  framework: mybatis
  path: src/main/java/com/lettings/data/TenantMapper.java
  unsafe: |
    package com.lettings.data;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface TenantMapper {
        @Select("SELECT id, surname FROM tenants WHERE surname = '${surname}'")
        List<Tenant> bySurname(@Param("surname") String surname);
    }
  safe: |
    package com.lettings.data;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface TenantMapper {
        @Select("SELECT id, surname FROM tenants WHERE surname = #{surname}")
        List<Tenant> bySurname(@Param("surname") String surname);
    }

- name: java-booking-not-found
  cwe: 79
  framework: servlet
  path: src/main/java/com/boxoffice/web/LookupServlet.java
  unsafe: |
    @Override
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
        String reference = req.getParameter("ref");
        resp.setContentType("text/html;charset=UTF-8");
        PrintWriter out = resp.getWriter();
        out.println("<p>We could not find booking " + reference + ".</p>");
    }
  safe: |
    @Override
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
        String reference = req.getParameter("ref");
        resp.setContentType("text/html;charset=UTF-8");
        PrintWriter out = resp.getWriter();
        out.println("<p>We could not find booking " + Encode.forHtml(reference) + ".</p>");
    }

- name: java-status-badge
  cwe: 79
  framework: spring
  path: src/main/java/com/ci/web/BadgeController.java
  unsafe: |
    @GetMapping(value = "/badge", produces = MediaType.TEXT_HTML_VALUE)
    @ResponseBody
    public String badge(@RequestParam String label) {
        String text = label.strip();
        return "<span class=\"badge\">%s</span>".formatted(text);
    }
  safe: |
    @GetMapping(value = "/badge", produces = MediaType.TEXT_HTML_VALUE)
    @ResponseBody
    public String badge(@RequestParam String label) {
        String text = HtmlUtils.htmlEscape(label.strip());
        return "<span class=\"badge\">%s</span>".formatted(text);
    }

- name: java-viewing-thanks
  cwe: 79
  framework: javalin
  path: src/main/java/com/lettings/web/ViewingRoutes.java
  unsafe: |
    app.post("/viewings/thanks", ctx -> {
        String visitor = ctx.formParam("name");
        ctx.html("<h1>See you soon, " + visitor + "</h1>");
    });
  safe: |
    app.post("/viewings/thanks", ctx -> {
        String visitor = ctx.formParam("name");
        ctx.html("<h1>See you soon, " + StringEscapeUtils.escapeHtml4(visitor) + "</h1>");
    });

- name: java-gradle-module
  cwe: 78
  framework: spring
  path: src/main/java/com/ci/jobs/RebuildController.java
  unsafe: |
    @PostMapping("/rebuild")
    @PreAuthorize("hasRole('ENGINEER')")
    public int rebuild(@RequestParam String module) throws Exception {
        String line = "./gradlew :" + module + ":assemble";
        return new ProcessBuilder("/bin/sh", "-c", line).inheritIO().start().waitFor();
    }
  safe: |
    @PostMapping("/rebuild")
    @PreAuthorize("hasRole('ENGINEER')")
    public int rebuild(@RequestParam String module) throws Exception {
        if (!module.matches("[a-z][a-z0-9-]{0,40}")) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        }
        return new ProcessBuilder("./gradlew", ":" + module + ":assemble").inheritIO().start().waitFor();
    }

- name: java-photo-resize
  cwe: 78
  framework: servlet
  path: src/main/java/com/lettings/web/ResizeServlet.java
  unsafe: |
    String width = request.getParameter("width");
    String[] cmd = {"bash", "-c", "convert /srv/photos/hero.jpg -resize " + width + " /srv/photos/hero-small.jpg"};
    Runtime.getRuntime().exec(cmd).waitFor();
  safe: |
    int width = Math.clamp(Integer.parseInt(request.getParameter("width")), 100, 2000);
    String[] cmd = {"convert", "/srv/photos/hero.jpg", "-resize", String.valueOf(width), "/srv/photos/hero-small.jpg"};
    Runtime.getRuntime().exec(cmd).waitFor();

- name: java-guide-download
  cwe: 22
  framework: spring
  path: src/main/java/com/lettings/docs/GuideController.java
  unsafe: |
    @GetMapping(value = "/guides", produces = MediaType.APPLICATION_PDF_VALUE)
    public ResponseEntity<Resource> guide(@RequestParam String name) {
        Path base = Paths.get("/srv/guides");
        Path file = base.resolve(name).normalize();
        return ResponseEntity.ok(new FileSystemResource(file));
    }
  safe: |
    @GetMapping(value = "/guides", produces = MediaType.APPLICATION_PDF_VALUE)
    public ResponseEntity<Resource> guide(@RequestParam String name) {
        Path base = Paths.get("/srv/guides");
        Path file = base.resolve(name).normalize();
        if (!file.startsWith(base)) {
            return ResponseEntity.notFound().build();
        }
        return ResponseEntity.ok(new FileSystemResource(file));
    }

- name: java-cache-evict
  cwe: 22
  framework: jax-rs
  path: src/main/java/com/ci/api/CacheResource.java
  unsafe: |
    @DELETE
    @RolesAllowed("maintainer")
    public Response evict(@QueryParam("entry") String entry) {
        File target = new File(CACHE_DIR, entry);
        return target.delete() ? Response.noContent().build() : Response.status(404).build();
    }
  safe: |
    @DELETE
    @RolesAllowed("maintainer")
    public Response evict(@QueryParam("entry") String entry) {
        if (entry == null || !entry.matches("[0-9a-f]{64}\\.tgz")) {
            return Response.status(400).build();
        }
        File target = new File(CACHE_DIR, entry);
        return target.delete() ? Response.noContent().build() : Response.status(404).build();
    }

- name: java-link-preview
  cwe: 918
  framework: spring
  path: src/main/java/com/boxoffice/promoters/LineupController.java
  unsafe: |
    @PostMapping("/lineups/import")
    public Lineup importLineup(@RequestBody ImportRequest body) {
        String source = body.source();
        return restTemplate.getForObject(source, Lineup.class);
    }
  safe: |
    @PostMapping("/lineups/import")
    public Lineup importLineup(@RequestBody ImportRequest body) {
        UUID source = UUID.fromString(body.source());
        return restTemplate.getForObject("https://lineups.example.com/v1/{id}", Lineup.class, source);
    }

- name: java-coverage-fetch
  cwe: 918
  framework: servlet
  path: src/main/java/com/ci/web/CoverageServlet.java
  unsafe: |
    URI uri = URI.create(request.getParameter("report"));
    HttpClient client = HttpClient.newHttpClient();
    HttpResponse<String> reply = client.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
    request.setAttribute("coverage", Coverage.parse(reply.body()));
  safe: |
    URI uri = URI.create(request.getParameter("report"));
    if (!"https".equals(uri.getScheme()) || !"reports.example.com".equals(uri.getAuthority())) {
        response.sendError(400);
        return;
    }
    HttpClient client = HttpClient.newHttpClient();
    HttpResponse<String> reply = client.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
    request.setAttribute("coverage", Coverage.parse(reply.body()));

- name: java-draft-restore
  cwe: 502
  framework: spring
  path: src/main/java/com/lettings/apply/DraftController.java
  unsafe: |
    @PostMapping("/apply/resume")
    public ApplicationDraft resume(@RequestParam String state) throws Exception {
        byte[] bytes = Base64.getUrlDecoder().decode(state);
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (ApplicationDraft) in.readObject();
        }
    }
  safe: |
    @PostMapping("/apply/resume")
    public ApplicationDraft resume(@RequestParam String state) throws Exception {
        byte[] bytes = Base64.getUrlDecoder().decode(state);
        return objectMapper.readValue(bytes, ApplicationDraft.class);
    }

- name: java-event-mapper
  cwe: 502
  framework: jackson
  path: src/main/java/com/ci/hooks/HookReader.java
  unsafe: |
    public Object readHook(HttpServletRequest request) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        mapper.activateDefaultTyping(LaissezFaireSubTypeValidator.instance, ObjectMapper.DefaultTyping.NON_FINAL);
        return mapper.readValue(request.getInputStream(), Object.class);
    }
  safe: |
    public PushEvent readHook(HttpServletRequest request) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        return mapper.readValue(request.getInputStream(), PushEvent.class);
    }

- name: java-portal-feed
  cwe: 611
  framework: jaxp
  path: src/main/java/com/lettings/feeds/FeedParser.java
  unsafe: |
    public Document parseFeed(MultipartFile upload) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setNamespaceAware(true);
        return factory.newDocumentBuilder().parse(upload.getInputStream());
    }
  safe: |
    public Document parseFeed(MultipartFile upload) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setNamespaceAware(true);
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return factory.newDocumentBuilder().parse(upload.getInputStream());
    }

- name: java-security-chain
  cwe: 352
  framework: spring-security
  path: src/main/java/com/boxoffice/config/WebConfig.java
  unsafe: |
    @Bean
    SecurityFilterChain web(HttpSecurity http) throws Exception {
        return http
            .authorizeHttpRequests(a -> a.requestMatchers("/shows/**").permitAll().anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(AbstractHttpConfigurer::disable)
            .build();
    }
  safe: |
    @Bean
    SecurityFilterChain web(HttpSecurity http) throws Exception {
        return http
            .authorizeHttpRequests(a -> a.requestMatchers("/shows/**").permitAll().anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(Customizer.withDefaults())
            .build();
    }

- name: java-admin-matchers
  cwe: 862
  framework: spring-security
  path: src/main/java/com/ci/config/AccessConfig.java
  unsafe: |
    http.authorizeHttpRequests(auth -> auth
        .requestMatchers("/login", "/assets/**").permitAll()
        .requestMatchers("/admin/**").permitAll()
        .anyRequest().authenticated());
  safe: |
    http.authorizeHttpRequests(auth -> auth
        .requestMatchers("/login", "/assets/**").permitAll()
        .requestMatchers("/admin/**").hasRole("ADMIN")
        .anyRequest().authenticated());

- name: java-rent-statement
  cwe: 639
  framework: spring
  path: src/main/java/com/lettings/portal/StatementController.java
  unsafe: |
    @GetMapping("/portal/statements/{id}")
    public StatementView statement(@PathVariable long id, @AuthenticationPrincipal TenantUser me) {
        RentStatement found = statements.findById(id).orElseThrow(NotFoundException::new);
        return StatementView.of(found, me.getLocale());
    }
  safe: |
    @GetMapping("/portal/statements/{id}")
    public StatementView statement(@PathVariable long id, @AuthenticationPrincipal TenantUser me) {
        RentStatement found = statements.findById(id).orElseThrow(NotFoundException::new);
        if (!found.getTenantId().equals(me.getId())) {
            throw new NotFoundException();
        }
        return StatementView.of(found, me.getLocale());
    }

- name: java-checkout-continue
  cwe: 601
  framework: spring
  path: src/main/java/com/boxoffice/checkout/ContinueController.java
  unsafe: |
    @Controller
    public class ContinueController {
        @GetMapping("/checkout/continue")
        public String proceed(@RequestParam("to") String to) {
            return "redirect:" + to;
        }
    }
  safe: |
    @Controller
    public class ContinueController {
        private static final Map<String, String> STEPS = Map.of("seats", "/seats", "pay", "/checkout/pay");

        @GetMapping("/checkout/continue")
        public String proceed(@RequestParam("to") String to) {
            return "redirect:" + STEPS.getOrDefault(to, "/basket");
        }
    }

- name: java-reporting-datasource
  cwe: 798
  framework: hikari
  path: src/main/java/com/boxoffice/config/ReportingDb.java
  unsafe: |
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl("jdbc:postgresql://reports.example.com/sales?sslmode=verify-full");
    config.setUsername("reporting");
    config.setPassword("Lw6!rTz93mQe");
    DataSource sales = new HikariDataSource(config);
  safe: |
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl("jdbc:postgresql://reports.example.com/sales?sslmode=verify-full");
    config.setUsername("reporting");
    config.setPassword(env.getRequiredProperty("reporting.db.password"));
    DataSource sales = new HikariDataSource(config);

- name: java-landlord-password
  cwe: 916
  framework: jdk
  path: src/main/java/com/lettings/accounts/LandlordService.java
  unsafe: |
    void storePassword(Landlord landlord, String password) throws GeneralSecurityException {
        MessageDigest md = MessageDigest.getInstance("MD5");
        landlord.setPasswordHash(HexFormat.of().formatHex(md.digest(password.getBytes(UTF_8))));
        landlords.save(landlord);
    }
  safe: |
    void storePassword(Landlord landlord, String password) {
        PasswordEncoder encoder = new BCryptPasswordEncoder(12);
        landlord.setPasswordHash(encoder.encode(password));
        landlords.save(landlord);
    }

- name: java-bank-details-cipher
  cwe: 327
  framework: jce
  path: src/main/java/com/lettings/payments/AccountVault.java
  unsafe: |
    byte[] seal(SecretKey key, byte[] accountNumber) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, key);
        return cipher.doFinal(accountNumber);
    }
  safe: |
    byte[] seal(SecretKey key, byte[] accountNumber) throws GeneralSecurityException {
        byte[] iv = new byte[12];
        new SecureRandom().nextBytes(iv);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, iv));
        byte[] sealed = cipher.doFinal(accountNumber);
        return ByteBuffer.allocate(iv.length + sealed.length).put(iv).put(sealed).array();
    }

- name: java-api-token
  cwe: 338
  framework: jdk
  path: src/main/java/com/ci/auth/ApiTokens.java
  unsafe: |
    package com.ci.auth;

    import java.util.Base64;
    import java.util.Random;

    public final class ApiTokens {
        private final Random source = new Random();

        public String issue() {
            byte[] token = new byte[32];
            source.nextBytes(token);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(token);
        }
    }
  safe: |
    package com.ci.auth;

    import java.security.SecureRandom;
    import java.util.Base64;

    public final class ApiTokens {
        private final SecureRandom source = new SecureRandom();

        public String issue() {
            byte[] token = new byte[32];
            source.nextBytes(token);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(token);
        }
    }

- name: java-gateway-client
  cwe: 295
  framework: okhttp
  path: src/main/java/com/boxoffice/payments/GatewayClient.java
  unsafe: |
    OkHttpClient client = new OkHttpClient.Builder()
        .callTimeout(Duration.ofSeconds(15))
        .hostnameVerifier((host, session) -> true)
        .build();
  safe: |
    OkHttpClient client = new OkHttpClient.Builder()
        .callTimeout(Duration.ofSeconds(15))
        .build();

- name: java-build-filter-expression
  cwe: 917
  framework: spring
  path: src/main/java/com/ci/web/ColumnController.java
  unsafe: |
    @GetMapping("/builds/latest/field")
    public Object field(@RequestParam String field) {
        Build build = builds.latest();
        Expression expression = new SpelExpressionParser().parseExpression(field);
        return expression.getValue(new StandardEvaluationContext(build));
    }
  safe: |
    @GetMapping("/builds/latest/field")
    public Object field(@RequestParam String field) {
        Build build = builds.latest();
        return switch (field) {
            case "status" -> build.getStatus();
            case "duration" -> build.getDuration();
            default -> throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        };
    }

- name: java-directory-search
  cwe: 90
  framework: jndi
  path: src/main/java/com/ci/people/DirectoryServlet.java
  unsafe: |
    String uid = request.getParameter("uid");
    String filter = "(&(objectClass=person)(uid=" + uid + "))";
    NamingEnumeration<SearchResult> people = dirContext.search("ou=staff,dc=example,dc=com", filter, controls);
  safe: |
    String uid = request.getParameter("uid");
    String filter = "(&(objectClass=person)(uid={0}))";
    NamingEnumeration<SearchResult> people = dirContext.search("ou=staff,dc=example,dc=com", filter, new Object[] {uid}, controls);

- name: java-inspection-upload
  cwe: 434
  framework: spring
  path: src/main/java/com/lettings/inspections/PhotoService.java
  unsafe: |
    public String store(MultipartFile photo) throws IOException {
        String ext = FilenameUtils.getExtension(photo.getOriginalFilename());
        String name = UUID.randomUUID() + "." + ext;
        photo.transferTo(new File(servletContext.getRealPath("/uploads"), name));
        return "/uploads/" + name;
    }
  safe: |
    public String store(MultipartFile photo) throws IOException {
        String ext = FilenameUtils.getExtension(photo.getOriginalFilename());
        if (ext == null || !List.of("jpg", "jpeg", "png").contains(ext)) {
            throw new ResponseStatusException(HttpStatus.UNSUPPORTED_MEDIA_TYPE);
        }
        String name = UUID.randomUUID() + "." + ext;
        photo.transferTo(new File(servletContext.getRealPath("/uploads"), name));
        return "/uploads/" + name;
    }

- name: java-exception-advice
  cwe: 209
  framework: spring
  path: src/main/java/com/boxoffice/web/ErrorAdvice.java
  unsafe: |
    @ExceptionHandler(Exception.class)
    public ResponseEntity<String> onError(Exception e) {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        return ResponseEntity.internalServerError().contentType(MediaType.TEXT_PLAIN).body(trace.toString());
    }
  safe: |
    @ExceptionHandler(Exception.class)
    public ResponseEntity<String> onError(Exception e) {
        UUID incident = UUID.randomUUID();
        log.error("Unhandled error {}", incident, e);
        return ResponseEntity.internalServerError().contentType(MediaType.TEXT_PLAIN).body("Error " + incident);
    }

- name: java-charge-log
  cwe: 532
  framework: slf4j
  path: src/main/java/com/boxoffice/payments/ChargeService.java
  unsafe: |
    public Receipt charge(Order order, Card card) {
        log.info("Charging order {} to card {} cvv {}", order.getId(), card.getNumber(), card.getCvv());
        return gateway.charge(card, order.getTotal());
    }
  safe: |
    public Receipt charge(Order order, Card card) {
        log.info("Charging order {} to card ending {}", order.getId(), card.getLastFour());
        return gateway.charge(card, order.getTotal());
    }

- name: java-token-subject
  cwe: 347
  framework: java-jwt
  path: src/main/java/com/lettings/auth/BearerAuthenticator.java
  unsafe: |
    public Account authenticate(HttpServletRequest request) {
        String token = request.getHeader("Authorization").substring(7);
        DecodedJWT jwt = JWT.decode(token);
        return accounts.load(jwt.getSubject());
    }
  safe: |
    public Account authenticate(HttpServletRequest request) {
        String token = request.getHeader("Authorization").substring(7);
        DecodedJWT jwt = JWT.require(Algorithm.RSA256(publicKey, null)).withIssuer("lettings").build().verify(token);
        return accounts.load(jwt.getSubject());
    }

- name: java-basket-price
  cwe: 472
  framework: spring
  path: src/main/java/com/boxoffice/checkout/PurchaseController.java
  unsafe: |
    @PostMapping("/purchase")
    public Receipt purchase(@RequestParam long seatId, @RequestParam BigDecimal price, Principal buyer) {
        Seat seat = seats.hold(seatId, buyer.getName());
        return payments.charge(buyer.getName(), seat, price);
    }
  safe: |
    @PostMapping("/purchase")
    public Receipt purchase(@RequestParam long seatId, Principal buyer) {
        Seat seat = seats.hold(seatId, buyer.getName());
        return payments.charge(buyer.getName(), seat, seat.getPrice());
    }
