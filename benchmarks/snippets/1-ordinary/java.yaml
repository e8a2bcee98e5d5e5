# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: java-course-list
  cwe: 89
  framework: spring
  path: src/main/java/com/acme/courses/CourseController.java
  unsafe: |
    package com.acme.courses;

    import java.util.List;
    import org.springframework.beans.factory.annotation.Autowired;
    import org.springframework.jdbc.core.JdbcTemplate;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class CourseController {
        @Autowired private JdbcTemplate jdbc;

        @GetMapping("/courses")
        public List<String> list(@RequestParam String subject) {
            return jdbc.queryForList("SELECT title FROM courses WHERE subject = '" + subject + "'", String.class);
        }
    }
  safe: |
    package com.acme.courses;

    import java.util.List;
    import org.springframework.beans.factory.annotation.Autowired;
    import org.springframework.jdbc.core.JdbcTemplate;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class CourseController {
        @Autowired private JdbcTemplate jdbc;

        @GetMapping("/courses")
        public List<String> list(@RequestParam String subject) {
            return jdbc.queryForList("SELECT title FROM courses WHERE subject = ?", String.class, subject);
        }
    }
- name: java-coupon-check
  cwe: 89
  framework: servlet
  path: src/main/java/com/acme/shop/CouponServlet.java
  unsafe: |
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws ServletException {
        String code = req.getParameter("code");
        String sql = String.format("SELECT 1 FROM coupons WHERE code = '%s'", code);
        try (Connection conn = dataSource.getConnection(); Statement st = conn.createStatement()) {
            resp.setStatus(st.executeQuery(sql).next() ? 204 : 404);
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }
  safe: |
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws ServletException {
        String code = req.getParameter("code");
        String sql = "SELECT 1 FROM coupons WHERE code = ?";
        try (Connection conn = dataSource.getConnection(); PreparedStatement st = conn.prepareStatement(sql)) {
            st.setString(1, code);
            resp.setStatus(st.executeQuery().next() ? 204 : 404);
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }
- name: java-film-query
  cwe: 89
  framework: jax-rs
  path: src/main/java/com/acme/films/FilmResource.java
  unsafe: |
    package com.acme.films;

    import jakarta.persistence.*;
    import jakarta.ws.rs.*;
    import java.util.List;

    @Path("/films")
    public class FilmResource {
        @PersistenceContext EntityManager em;

        @GET
        public List<Film> find(@QueryParam("director") String director) {
            StringBuilder jpql = new StringBuilder("SELECT f FROM Film f");
            jpql.append(" WHERE f.director = '").append(director).append("'");
            return em.createQuery(jpql.toString(), Film.class).getResultList();
        }
    }
  safe: |
    package com.acme.films;

    import jakarta.persistence.*;
    import jakarta.ws.rs.*;
    import java.util.List;

    @Path("/films")
    public class FilmResource {
        @PersistenceContext EntityManager em;

        @GET
        public List<Film> find(@QueryParam("director") String director) {
            StringBuilder jpql = new StringBuilder("SELECT f FROM Film f");
            jpql.append(" WHERE f.director = :director");
            return em.createQuery(jpql.toString(), Film.class).setParameter("director", director).getResultList();
        }
    }
- name: java-supplier-mapper
  cwe: 89
  framework: mybatis
  path: src/main/java/com/acme/supply/SupplierMapper.java
  unsafe: |
    package com.acme.supply;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface SupplierMapper {
        @Select("SELECT id, name FROM suppliers WHERE name = '${keyword}'")
        List<Supplier> search(@Param("keyword") String keyword);
    }
  safe: |
    package com.acme.supply;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface SupplierMapper {
        @Select("SELECT id, name FROM suppliers WHERE name = #{keyword}")
        List<Supplier> search(@Param("keyword") String keyword);
    }
- name: java-hotel-sort
  cwe: 89
  framework: spring
  path: src/main/java/com/acme/hotels/HotelController.java
  unsafe: |
    @GetMapping("/hotels")
    public List<Hotel> hotels(@RequestParam(defaultValue = "name") String sort) {
        String order = " ORDER BY " + sort;
        String sql = "SELECT id, name, rating FROM hotels" + order;
        return jdbcTemplate.query(sql, hotelMapper);
    }
  safe: |
    @GetMapping("/hotels")
    public List<Hotel> hotels(@RequestParam(defaultValue = "name") String sort) {
        if (!Set.of("name", "rating").contains(sort)) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        }
        String order = " ORDER BY " + sort;
        String sql = "SELECT id, name, rating FROM hotels" + order;
        return jdbcTemplate.query(sql, hotelMapper);
    }
- name: java-search-servlet
  cwe: 79
  framework: servlet
  path: src/main/java/com/acme/web/SearchServlet.java
  unsafe: |
    package com.acme.web;

    import jakarta.servlet.http.*;
    import java.io.*;

    public class SearchServlet extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
            String q = req.getParameter("q");
            resp.setContentType("text/html");
            PrintWriter out = resp.getWriter();
            out.println("<h2>You searched for " + q + "</h2>");
        }
    }
  safe: |
    package com.acme.web;

    import jakarta.servlet.http.*;
    import java.io.*;
    import org.owasp.encoder.Encode;

    public class SearchServlet extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
            String q = req.getParameter("q");
            resp.setContentType("text/html");
            PrintWriter out = resp.getWriter();
            out.println("<h2>You searched for " + Encode.forHtml(q) + "</h2>");
        }
    }
- name: java-gift-card
  cwe: 79
  framework: spring
  path: src/main/java/com/acme/cards/CardController.java
  unsafe: |
    @GetMapping(value = "/card", produces = MediaType.TEXT_HTML_VALUE)
    @ResponseBody
    public String card(@RequestParam("note") String note) {
        String text = note.strip();
        return "<div class='card'>%s</div>".formatted(text);
    }
  safe: |
    @GetMapping(value = "/card", produces = MediaType.TEXT_HTML_VALUE)
    @ResponseBody
    public String card(@RequestParam("note") String note) {
        String text = HtmlUtils.htmlEscape(note.strip());
        return "<div class='card'>%s</div>".formatted(text);
    }
- name: java-order-confirmation
  cwe: 79
  framework: javalin
  path: src/main/java/com/acme/web/Pages.java
  unsafe: |
    package com.acme.web;

    import io.javalin.Javalin;

    public class Pages {
        public static void register(Javalin app) {
            app.get("/confirmed", ctx -> {
                var number = ctx.queryParam("order");
                ctx.html("<p>Order " + number + " is confirmed.</p>");
            });
        }
    }
  safe: |
    package com.acme.web;

    import io.javalin.Javalin;

    public class Pages {
        public static void register(Javalin app) {
            app.get("/confirmed", ctx -> {
                var number = Long.parseLong(ctx.queryParam("order"));
                ctx.html("<p>Order " + number + " is confirmed.</p>");
            });
        }
    }
- name: java-print-label
  cwe: 78
  framework: spring
  path: src/main/java/com/acme/labels/LabelController.java
  unsafe: |
    @PostMapping("/labels/print")
    @PreAuthorize("hasRole('STAFF')")
    public int print(@RequestParam String printer) throws Exception {
        String command = "lp -d " + printer + " /srv/labels/current.pdf";
        Process process = Runtime.getRuntime().exec(new String[] {"/bin/sh", "-c", command});
        return process.waitFor();
    }
  safe: |
    @PostMapping("/labels/print")
    @PreAuthorize("hasRole('STAFF')")
    public int print(@RequestParam String printer) throws Exception {
        if (!printer.matches("[a-z0-9_]{1,32}")) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        }
        Process process = new ProcessBuilder("lp", "-d", printer, "/srv/labels/current.pdf").start();
        return process.waitFor();
    }
- name: java-history-search
  cwe: 78
  framework: jax-rs
  path: src/main/java/com/acme/repo/HistoryResource.java
  unsafe: |
    package com.acme.repo;

    import jakarta.ws.rs.*;
    import java.io.IOException;

    @Path("/history")
    public class HistoryResource {
        @GET
        @Produces("text/plain")
        public byte[] search(@QueryParam("text") String text) throws IOException {
            ProcessBuilder builder = new ProcessBuilder("bash", "-c", "git log -n 20 -F --grep=" + text);
            return builder.start().getInputStream().readAllBytes();
        }
    }
  safe: |
    package com.acme.repo;

    import jakarta.ws.rs.*;
    import java.io.IOException;

    @Path("/history")
    public class HistoryResource {
        @GET
        @Produces("text/plain")
        public byte[] search(@QueryParam("text") String text) throws IOException {
            ProcessBuilder builder = new ProcessBuilder("git", "log", "-n", "20", "-F", "--grep=" + text);
            return builder.start().getInputStream().readAllBytes();
        }
    }
- name: java-form-download
  cwe: 22
  framework: spring
  path: src/main/java/com/acme/forms/FormController.java
  unsafe: |
    package com.acme.forms;

    import java.io.IOException;
    import java.nio.file.*;
    import org.springframework.http.ResponseEntity;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class FormController {
        private static final Path ROOT = Paths.get("/srv/forms");

        @GetMapping(value = "/forms", produces = "application/pdf")
        public ResponseEntity<byte[]> get(@RequestParam String name) throws IOException {
            Path file = ROOT.resolve(name);
            return ResponseEntity.ok(Files.readAllBytes(file));
        }
    }
  safe: |
    package com.acme.forms;

    import java.io.IOException;
    import java.nio.file.*;
    import org.springframework.http.ResponseEntity;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class FormController {
        private static final Path ROOT = Paths.get("/srv/forms");

        @GetMapping(value = "/forms", produces = "application/pdf")
        public ResponseEntity<byte[]> get(@RequestParam String name) throws IOException {
            Path file = ROOT.resolve(name).normalize();
            if (!file.startsWith(ROOT)) {
                return ResponseEntity.notFound().build();
            }
            return ResponseEntity.ok(Files.readAllBytes(file));
        }
    }
- name: java-photo-stream
  cwe: 22
  framework: servlet
  path: src/main/java/com/acme/web/PhotoServlet.java
  unsafe: |
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String name = request.getParameter("photo");
        response.setContentType("image/jpeg");
        try (InputStream in = new FileInputStream(new File("/srv/gallery", name))) {
            in.transferTo(response.getOutputStream());
        }
    }
  safe: |
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String name = FilenameUtils.getName(request.getParameter("photo"));
        response.setContentType("image/jpeg");
        try (InputStream in = new FileInputStream(new File("/srv/gallery", name))) {
            in.transferTo(response.getOutputStream());
        }
    }
- name: java-resume-upload
  cwe: 434
  framework: spring
  path: src/main/java/com/acme/jobs/ResumeController.java
  unsafe: |
    @PostMapping("/resume")
    @PreAuthorize("isAuthenticated()")
    public void upload(@RequestParam("file") MultipartFile file) throws IOException {
        String name = file.getOriginalFilename();
        file.transferTo(new File("/opt/tomcat/webapps/ROOT/uploads/" + name));
    }
  safe: |
    @PostMapping("/resume")
    @PreAuthorize("isAuthenticated()")
    public void upload(@RequestParam("file") MultipartFile file) throws IOException {
        if (file.getSize() > 5_000_000 || !"application/pdf".equals(new Tika().detect(file.getBytes()))) {
            throw new ResponseStatusException(HttpStatus.UNSUPPORTED_MEDIA_TYPE);
        }
        String name = UUID.randomUUID() + ".pdf";
        file.transferTo(new File("/var/lib/jobs/resumes/" + name));
    }
- name: java-calendar-import
  cwe: 918
  framework: spring
  path: src/main/java/com/acme/calendar/CalendarController.java
  unsafe: |
    package com.acme.calendar;

    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.client.RestTemplate;

    @RestController
    public class CalendarController {
        private final RestTemplate rest = new RestTemplate();

        @GetMapping(value = "/calendar", produces = "text/calendar")
        public String load(@RequestParam String source) {
            return rest.getForObject(source, String.class);
        }
    }
  safe: |
    package com.acme.calendar;

    import java.util.Map;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.client.RestTemplate;

    @RestController
    public class CalendarController {
        private static final Map<String, String> SOURCES = Map.of("term", "https://cal.example.com/term.ics");
        private final RestTemplate rest = new RestTemplate();

        @GetMapping(value = "/calendar", produces = "text/calendar")
        public String load(@RequestParam String source) {
            String url = SOURCES.getOrDefault(source, "https://cal.example.com/holidays.ics");
            return rest.getForObject(url, String.class);
        }
    }
- name: java-link-status
  cwe: 918
  framework: jax-rs
  path: src/main/java/com/acme/links/LinkResource.java
  unsafe: |
    @GET
    @Produces(MediaType.TEXT_PLAIN)
    public String read(@QueryParam("link") String link) throws Exception {
        URI uri = URI.create(link);
        HttpRequest request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(5)).build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
  safe: |
    @GET
    @Produces(MediaType.TEXT_PLAIN)
    public String read(@QueryParam("link") String link) throws Exception {
        URI uri = URI.create(link);
        if (!"https".equals(uri.getScheme()) || !"wiki.example.com".equals(uri.getHost()) || uri.getPort() != -1) {
            throw new BadRequestException();
        }
        HttpRequest request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(5)).build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
- name: java-draft-restore
  cwe: 502
  framework: servlet
  path: src/main/java/com/acme/drafts/DraftReader.java
  unsafe: |
    package com.acme.drafts;

    import jakarta.servlet.http.HttpServletRequest;
    import java.io.*;

    public class DraftReader {
        public Draft read(HttpServletRequest request) throws Exception {
            try (ObjectInputStream in = new ObjectInputStream(request.getInputStream())) {
                return (Draft) in.readObject();
            }
        }
    }
  safe: |
    package com.acme.drafts;

    import com.fasterxml.jackson.databind.ObjectMapper;
    import jakarta.servlet.http.HttpServletRequest;
    import java.io.*;

    public class DraftReader {
        public Draft read(HttpServletRequest request) throws Exception {
            try (InputStream in = request.getInputStream()) {
                return new ObjectMapper().readValue(in, Draft.class);
            }
        }
    }
- name: java-event-mapper
  cwe: 502
  framework: jackson
  path: src/main/java/com/acme/events/EventController.java
  unsafe: |
    @PostMapping("/events/check")
    public boolean check(@RequestBody String body) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        mapper.activateDefaultTyping(LaissezFaireSubTypeValidator.instance, ObjectMapper.DefaultTyping.NON_FINAL);
        return mapper.readValue(body, Object.class) instanceof Event;
    }
  safe: |
    @PostMapping("/events/check")
    public boolean check(@RequestBody String body) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        Event event = mapper.readValue(body, Event.class);
        return event != null;
    }
- name: java-manifest-xml
  cwe: 611
  framework: jaxp
  path: src/main/java/com/acme/shipping/ManifestParser.java
  unsafe: |
    package com.acme.shipping;

    import javax.xml.parsers.DocumentBuilderFactory;
    import org.springframework.web.multipart.MultipartFile;
    import org.w3c.dom.Document;

    public class ManifestParser {
        public Document parse(MultipartFile upload) throws Exception {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            return factory.newDocumentBuilder().parse(upload.getInputStream());
        }
    }
  safe: |
    package com.acme.shipping;

    import javax.xml.parsers.DocumentBuilderFactory;
    import org.springframework.web.multipart.MultipartFile;
    import org.w3c.dom.Document;

    public class ManifestParser {
        public Document parse(MultipartFile upload) throws Exception {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            return factory.newDocumentBuilder().parse(upload.getInputStream());
        }
    }
- name: java-field-expression
  cwe: 917
  framework: spring
  path: src/main/java/com/acme/stats/StatsController.java
  unsafe: |
    @GetMapping("/stats/value")
    public Object value(@RequestParam String field) {
        Summary summary = statsService.summary();
        Expression expression = new SpelExpressionParser().parseExpression(field);
        return expression.getValue(new StandardEvaluationContext(summary));
    }
  safe: |
    @GetMapping("/stats/value")
    public Object value(@RequestParam String field) {
        Summary summary = statsService.summary();
        return switch (field) {
            case "total" -> summary.total();
            case "average" -> summary.average();
            default -> throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        };
    }
- name: java-return-page
  cwe: 601
  framework: spring
  path: src/main/java/com/acme/web/ReturnController.java
  unsafe: |
    package com.acme.web;

    import org.springframework.stereotype.Controller;
    import org.springframework.web.bind.annotation.*;

    @Controller
    public class ReturnController {
        @GetMapping("/done")
        public String done(@RequestParam String next) {
            return "redirect:" + next;
        }
    }
  safe: |
    package com.acme.web;

    import java.util.Set;
    import org.springframework.stereotype.Controller;
    import org.springframework.web.bind.annotation.*;

    @Controller
    public class ReturnController {
        private static final Set<String> PAGES = Set.of("/home", "/orders");

        @GetMapping("/done")
        public String done(@RequestParam String next) {
            if (!PAGES.contains(next)) {
                return "redirect:/home";
            }
            return "redirect:" + next;
        }
    }
- name: java-form-login-chain
  cwe: 352
  framework: spring-security
  path: src/main/java/com/acme/config/WebConfig.java
  unsafe: |
    @Bean
    SecurityFilterChain chain(HttpSecurity http) throws Exception {
        return http
            .authorizeHttpRequests(auth -> auth.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(csrf -> csrf.disable())
            .build();
    }
  safe: |
    @Bean
    SecurityFilterChain chain(HttpSecurity http) throws Exception {
        return http
            .authorizeHttpRequests(auth -> auth.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(Customizer.withDefaults())
            .build();
    }
- name: java-admin-matcher
  cwe: 862
  framework: spring-security
  path: src/main/java/com/acme/config/AccessConfig.java
  unsafe: |
    @Bean
    SecurityFilterChain access(HttpSecurity http) throws Exception {
        http.authorizeHttpRequests(auth -> auth
            .requestMatchers("/login", "/css/**").permitAll()
            .requestMatchers("/admin/**").permitAll()
            .anyRequest().authenticated());
        return http.formLogin(Customizer.withDefaults()).build();
    }
  safe: |
    @Bean
    SecurityFilterChain access(HttpSecurity http) throws Exception {
        http.authorizeHttpRequests(auth -> auth
            .requestMatchers("/login", "/css/**").permitAll()
            .requestMatchers("/admin/**").hasRole("ADMIN")
            .anyRequest().authenticated());
        return http.formLogin(Customizer.withDefaults()).build();
    }
- name: java-statement-view
  cwe: 639
  framework: spring
  path: src/main/java/com/acme/bank/StatementController.java
  unsafe: |
    @GetMapping("/me/statements/{id}")
    public StatementView statement(@PathVariable long id, Principal principal) {
        return statements.findById(id)
            .map(StatementView::from)
            .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }
  safe: |
    @GetMapping("/me/statements/{id}")
    public StatementView statement(@PathVariable long id, Principal principal) {
        return statements.findById(id)
            .filter(s -> s.getOwner().equals(principal.getName()))
            .map(StatementView::from)
            .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }
- name: java-jdbc-connection
  cwe: 798
  framework: jdbc
  path: src/main/java/com/acme/db/Connections.java
  unsafe: |
    package com.acme.db;

    import java.sql.*;

    public final class Connections {
        private static final String URL = "jdbc:postgresql://db.example.com/payroll?sslmode=verify-full";
        private static final String PASSWORD = "Gv72!marrowKite";

        public static Connection open() throws SQLException {
            return DriverManager.getConnection(URL, "payroll", PASSWORD);
        }
    }
  safe: |
    package com.acme.db;

    import java.sql.*;

    public final class Connections {
        private static final String URL = "jdbc:postgresql://db.example.com/payroll?sslmode=verify-full";
        private static final String PASSWORD = System.getenv("PAYROLL_DB_PASSWORD");

        public static Connection open() throws SQLException {
            return DriverManager.getConnection(URL, "payroll", PASSWORD);
        }
    }
- name: java-token-signer
  cwe: 798
  framework: java-jwt
  path: src/main/java/com/acme/auth/TokenService.java
  unsafe: |
    public String issue(String userId) {
        Algorithm algorithm = Algorithm.HMAC256("p4Lw9cedar0Zx71QmRt5vBn83Ke6Hy2D");
        Instant expiry = Instant.now().plusSeconds(900);
        return JWT.create().withSubject(userId).withExpiresAt(expiry).sign(algorithm);
    }
  safe: |
    public String issue(String userId) {
        Algorithm algorithm = Algorithm.HMAC256(environment.getRequiredProperty("auth.jwt.secret"));
        Instant expiry = Instant.now().plusSeconds(900);
        return JWT.create().withSubject(userId).withExpiresAt(expiry).sign(algorithm);
    }
- name: java-password-store
  cwe: 916
  framework: jca
  path: src/main/java/com/acme/auth/Passwords.java
  unsafe: |
    package com.acme.auth;

    import java.nio.charset.StandardCharsets;
    import java.security.MessageDigest;
    import java.util.HexFormat;

    public class Passwords {
        public String hash(String password) throws Exception {
            MessageDigest md = MessageDigest.getInstance("MD5");
            return HexFormat.of().formatHex(md.digest(password.getBytes(StandardCharsets.UTF_8)));
        }
    }
  safe: |
    package com.acme.auth;

    import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;

    public class Passwords {
        public String hash(String password) {
            return new BCryptPasswordEncoder(12).encode(password);
        }
    }
- name: java-record-cipher
  cwe: 327
  framework: jca
  path: src/main/java/com/acme/vault/RecordCipher.java
  unsafe: |
    public byte[] encrypt(SecretKey key, byte[] record) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, key);
        return cipher.doFinal(record);
    }
  safe: |
    public byte[] encrypt(SecretKey key, byte[] record) throws GeneralSecurityException {
        byte[] iv = new byte[12];
        new SecureRandom().nextBytes(iv);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, iv));
        byte[] sealed = cipher.doFinal(record);
        return ByteBuffer.allocate(iv.length + sealed.length).put(iv).put(sealed).array();
    }
- name: java-recovery-code
  cwe: 338
  framework: jdk
  path: src/main/java/com/acme/auth/ResetTokens.java
  unsafe: |
    package com.acme.auth;

    import java.util.Base64;
    import java.util.Random;

    public class ResetTokens {
        private final Random random = new Random();

        public String next() {
            byte[] token = new byte[32];
            random.nextBytes(token);
            return Base64.getUrlEncoder().encodeToString(token);
        }
    }
  safe: |
    package com.acme.auth;

    import java.security.SecureRandom;
    import java.util.Base64;
    import java.util.Random;

    public class ResetTokens {
        private final Random random = new SecureRandom();

        public String next() {
            byte[] token = new byte[32];
            random.nextBytes(token);
            return Base64.getUrlEncoder().encodeToString(token);
        }
    }
- name: java-carrier-client
  cwe: 295
  framework: okhttp
  path: src/main/java/com/acme/shipping/CarrierClient.java
  unsafe: |
    package com.acme.shipping;

    import java.time.Duration;
    import okhttp3.OkHttpClient;

    public class CarrierClient {
        static OkHttpClient create() {
            return new OkHttpClient.Builder()
                .hostnameVerifier((host, session) -> true)
                .callTimeout(Duration.ofSeconds(10))
                .build();
        }
    }
  safe: |
    package com.acme.shipping;

    import java.time.Duration;
    import okhttp3.OkHttpClient;

    public class CarrierClient {
        static OkHttpClient create() {
            return new OkHttpClient.Builder()
                .callTimeout(Duration.ofSeconds(10))
                .build();
        }
    }
- name: java-directory-search
  cwe: 90
  framework: jndi
  path: src/main/java/com/acme/people/DirectoryController.java
  unsafe: |
    @GetMapping("/people/exists")
    @PreAuthorize("hasRole('HR')")
    public boolean exists(@RequestParam String uid) throws NamingException {
        String filter = "(&(objectClass=person)(uid=" + uid + "))";
        return dirContext.search("ou=people,dc=example,dc=com", filter, new SearchControls()).hasMore();
    }
  safe: |
    @GetMapping("/people/exists")
    @PreAuthorize("hasRole('HR')")
    public boolean exists(@RequestParam String uid) throws NamingException {
        String filter = "(&(objectClass=person)(uid={0}))";
        return dirContext.search("ou=people,dc=example,dc=com", filter, new Object[] {uid}, new SearchControls()).hasMore();
    }
- name: java-error-advice
  cwe: 209
  framework: spring
  path: src/main/java/com/acme/web/ErrorAdvice.java
  unsafe: |
    @ExceptionHandler(Exception.class)
    public void handle(Exception e, HttpServletResponse response) throws IOException {
        response.setStatus(500);
        response.setContentType("text/plain");
        e.printStackTrace(response.getWriter());
    }
  safe: |
    @ExceptionHandler(Exception.class)
    public void handle(Exception e, HttpServletResponse response) throws IOException {
        response.setStatus(500);
        response.setContentType("text/plain");
        log.error("Request failed", e);
        response.getWriter().write("Something went wrong");
    }
- name: java-signup-log
  cwe: 532
  framework: slf4j
  path: src/main/java/com/acme/auth/SignupService.java
  unsafe: |
    public User register(SignupForm form) {
        User user = users.save(new User(form.getEmail(), encoder.encode(form.getPassword())));
        log.info("Registered user {} with password {}", user.getId(), form.getPassword());
        return user;
    }
  safe: |
    public User register(SignupForm form) {
        User user = users.save(new User(form.getEmail(), encoder.encode(form.getPassword())));
        log.info("Registered user {} with password login", user.getId());
        return user;
    }
