# Model-written and model-labelled. The unsafe half of each pair is wrong on purpose.
- name: java-clinic-town
  cwe: 89
  framework: spring
  path: src/main/java/org/riverside/ClinicController.java
  unsafe: |
    package org.riverside;

    import java.util.List;
    import org.springframework.jdbc.core.JdbcTemplate;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class ClinicController {
        private final JdbcTemplate jdbc;

        ClinicController(JdbcTemplate jdbc) { this.jdbc = jdbc; }

        @GetMapping("/clinics")
        public List<String> inTown(@RequestParam String town) {
            return jdbc.queryForList("SELECT name FROM clinics WHERE town = '" + town + "'", String.class);
        }
    }
  safe: |
    package org.riverside;

    import java.util.List;
    import org.springframework.jdbc.core.JdbcTemplate;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class ClinicController {
        private final JdbcTemplate jdbc;

        ClinicController(JdbcTemplate jdbc) { this.jdbc = jdbc; }

        @GetMapping("/clinics")
        public List<String> inTown(@RequestParam String town) {
            return jdbc.queryForList("SELECT name FROM clinics WHERE town = ?", String.class, town);
        }
    }
- name: java-parcel-servlet
  cwe: 89
  framework: servlet
  path: src/main/java/org/haulage/ParcelServlet.java
  unsafe: |
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws ServletException {
        String ref = req.getParameter("ref");
        String sql = String.format("SELECT 1 FROM parcels WHERE ref = '%s'", ref);
        try (Connection c = dataSource.getConnection(); Statement st = c.createStatement()) {
            resp.setStatus(st.executeQuery(sql).next() ? 204 : 404);
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }
  safe: |
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws ServletException {
        String ref = req.getParameter("ref");
        String sql = "SELECT 1 FROM parcels WHERE ref = ?";
        try (Connection c = dataSource.getConnection(); PreparedStatement st = c.prepareStatement(sql)) {
            st.setString(1, ref);
            resp.setStatus(st.executeQuery().next() ? 204 : 404);
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }
- name: java-module-jpql
  cwe: 89
  framework: jax-rs
  path: src/main/java/org/academy/LessonResource.java
  unsafe: |
    package org.academy;

    import jakarta.persistence.*;
    import jakarta.ws.rs.*;
    import java.util.List;

    @Path("/lessons")
    public class LessonResource {
        @PersistenceContext EntityManager em;

        @GET
        public List<Lesson> find(@QueryParam("topic") String topic) {
            StringBuilder jpql = new StringBuilder("select l from Lesson l where l.published = true");
            jpql.append(" and l.topic = '").append(topic).append("'");
            return em.createQuery(jpql.toString(), Lesson.class).getResultList();
        }
    }
  safe: |
    package org.academy;

    import jakarta.persistence.*;
    import jakarta.ws.rs.*;
    import java.util.List;

    @Path("/lessons")
    public class LessonResource {
        @PersistenceContext EntityManager em;

        @GET
        public List<Lesson> find(@QueryParam("topic") String topic) {
            StringBuilder jpql = new StringBuilder("select l from Lesson l where l.published = true");
            jpql.append(" and l.topic = :topic");
            return em.createQuery(jpql.toString(), Lesson.class).setParameter("topic", topic).getResultList();
        }
    }
- name: java-consignment-mapper
  cwe: 89
  framework: mybatis
  path: src/main/java/org/haulage/ConsignmentMapper.java
  unsafe: |
    package org.haulage;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface ConsignmentMapper {
        @Select("SELECT id, recipient FROM consignments WHERE recipient = '${keyword}'")
        List<Consignment> search(@Param("keyword") String keyword);
    }
  safe: |
    package org.haulage;

    import java.util.List;
    import org.apache.ibatis.annotations.*;

    @Mapper
    public interface ConsignmentMapper {
        @Select("SELECT id, recipient FROM consignments WHERE recipient = #{keyword}")
        List<Consignment> search(@Param("keyword") String keyword);
    }
- name: java-help-search
  cwe: 79
  framework: servlet
  path: src/main/java/org/academy/HelpServlet.java
  unsafe: |
    package org.academy;

    import jakarta.servlet.http.*;
    import java.io.*;

    public class HelpServlet extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
            resp.setContentType("text/html;charset=UTF-8");
            PrintWriter out = resp.getWriter();
            out.println("<h2>Help on " + req.getParameter("topic") + "</h2>");
        }
    }
  safe: |
    package org.academy;

    import jakarta.servlet.http.*;
    import java.io.*;
    import org.owasp.encoder.Encode;

    public class HelpServlet extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
            resp.setContentType("text/html;charset=UTF-8");
            PrintWriter out = resp.getWriter();
            out.println("<h2>Help on " + Encode.forHtml(req.getParameter("topic")) + "</h2>");
        }
    }
- name: java-unsubscribe-page
  cwe: 79
  framework: spring
  path: src/main/java/org/riverside/NewsletterController.java
  unsafe: |
    @GetMapping(value = "/newsletter/goodbye", produces = MediaType.TEXT_HTML_VALUE)
    @ResponseBody
    public String goodbye(@RequestParam String email) {
        String shown = email.trim();
        return "<p>We will no longer write to %s.</p>".formatted(shown);
    }
  safe: |
    @GetMapping(value = "/newsletter/goodbye", produces = MediaType.TEXT_HTML_VALUE)
    @ResponseBody
    public String goodbye(@RequestParam String email) {
        String shown = HtmlUtils.htmlEscape(email.trim());
        return "<p>We will no longer write to %s.</p>".formatted(shown);
    }
- name: java-dock-board
  cwe: 79
  framework: javalin
  path: src/main/java/org/haulage/DockBoard.java
  unsafe: |
    package org.haulage;

    import io.javalin.http.Context;

    public class DockBoard {
        public static void show(Context ctx) {
            String dock = ctx.queryParam("dock");
            ctx.html("<h1>Dock " + dock + "</h1>");
        }
    }
  safe: |
    package org.haulage;

    import io.javalin.http.Context;

    public class DockBoard {
        public static void show(Context ctx) {
            int dock = Integer.parseInt(ctx.queryParam("dock"));
            ctx.html("<h1>Dock " + dock + "</h1>");
        }
    }
- name: java-handbook-download
  cwe: 22
  framework: spring
  path: src/main/java/org/academy/HandbookController.java
  unsafe: |
    package org.academy;

    import java.io.IOException;
    import java.nio.file.*;
    import org.springframework.http.ResponseEntity;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class HandbookController {
        private static final Path ROOT = Path.of("/srv/handbooks");

        @GetMapping(value = "/handbook", produces = "application/pdf")
        public ResponseEntity<byte[]> get(@RequestParam String name) throws IOException {
            Path file = ROOT.resolve(name);
            return ResponseEntity.ok(Files.readAllBytes(file));
        }
    }
  safe: |
    package org.academy;

    import java.io.IOException;
    import java.nio.file.*;
    import org.springframework.http.ResponseEntity;
    import org.springframework.web.bind.annotation.*;

    @RestController
    public class HandbookController {
        private static final Path ROOT = Path.of("/srv/handbooks");

        @GetMapping(value = "/handbook", produces = "application/pdf")
        public ResponseEntity<byte[]> get(@RequestParam String name) throws IOException {
            Path file = ROOT.resolve(name).normalize();
            if (!file.startsWith(ROOT)) {
                return ResponseEntity.notFound().build();
            }
            return ResponseEntity.ok(Files.readAllBytes(file));
        }
    }
- name: java-depot-map
  cwe: 22
  framework: servlet
  path: src/main/java/org/haulage/MapServlet.java
  unsafe: |
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
        String name = req.getParameter("map");
        resp.setContentType("image/png");
        try (InputStream in = new FileInputStream("/srv/maps/" + name)) {
            in.transferTo(resp.getOutputStream());
        }
    }
  safe: |
    protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws IOException {
        String name = req.getParameter("map");
        if (name == null || !name.matches("[a-z0-9-]+\\.png")) {
            resp.sendError(400);
            return;
        }
        resp.setContentType("image/png");
        try (InputStream in = new FileInputStream("/srv/maps/" + name)) {
            in.transferTo(resp.getOutputStream());
        }
    }
- name: java-referral-upload
  cwe: 434
  framework: spring
  path: src/main/java/org/riverside/ReferralController.java
  unsafe: |
    @PostMapping("/referrals")
    @PreAuthorize("hasRole('PATIENT')")
    public ResponseEntity<Void> upload(@RequestParam MultipartFile file) throws IOException {
        file.transferTo(new File("/opt/tomcat/webapps/ROOT/referrals", file.getOriginalFilename()));
        return ResponseEntity.noContent().build();
    }
  safe: |
    @PostMapping("/referrals")
    @PreAuthorize("hasRole('PATIENT')")
    public ResponseEntity<Void> upload(@RequestParam MultipartFile file) throws IOException {
        if (!"application/pdf".equals(new Tika().detect(file.getBytes()))) {
            return ResponseEntity.status(415).build();
        }
        file.transferTo(new File("/var/lib/clinic/referrals", UUID.randomUUID() + ".pdf"));
        return ResponseEntity.noContent().build();
    }
- name: java-register-print
  cwe: 78
  framework: spring
  path: src/main/java/org/academy/PrintController.java
  unsafe: |
    @PostMapping("/register/print")
    @PreAuthorize("hasRole('TEACHER')")
    public int print(@RequestParam String printer) throws Exception {
        String command = "lp -d " + printer + " /srv/school/register.pdf";
        return Runtime.getRuntime().exec(new String[] {"/bin/sh", "-c", command}).waitFor();
    }
  safe: |
    @PostMapping("/register/print")
    @PreAuthorize("hasRole('TEACHER')")
    public int print(@RequestParam String printer) throws Exception {
        ProcessBuilder job = new ProcessBuilder("lp", "-d", printer, "/srv/school/register.pdf");
        return job.start().waitFor();
    }
- name: java-scanner-ping
  cwe: 78
  framework: jax-rs
  path: src/main/java/org/haulage/ScannerResource.java
  unsafe: |
    @POST
    @Path("/scanners/sync")
    @RolesAllowed("ops")
    public Response sync(@FormParam("depot") String depot) throws IOException {
        new ProcessBuilder("bash", "-c", "/opt/scanners/sync.sh " + depot + " >> /var/log/sync.log").start();
        return Response.accepted().build();
    }
  safe: |
    @POST
    @Path("/scanners/sync")
    @RolesAllowed("ops")
    public Response sync(@FormParam("depot") String depot) throws IOException {
        if (!Set.of("leeds", "hull", "derby").contains(depot)) {
            throw new BadRequestException();
        }
        new ProcessBuilder("bash", "-c", "/opt/scanners/sync.sh " + depot + " >> /var/log/sync.log").start();
        return Response.accepted().build();
    }
- name: java-insurer-lookup
  cwe: 918
  framework: spring
  path: src/main/java/org/riverside/InsurerController.java
  unsafe: |
    package org.riverside;

    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.client.RestTemplate;

    @RestController
    public class InsurerController {
        private final RestTemplate rest = new RestTemplate();

        @GetMapping(value = "/insurers/terms", produces = "text/plain")
        public String terms(@RequestParam String source) {
            return rest.getForObject(source, String.class);
        }
    }
  safe: |
    package org.riverside;

    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.client.RestTemplate;

    @RestController
    public class InsurerController {
        private final RestTemplate rest = new RestTemplate();

        @GetMapping(value = "/insurers/terms", produces = "text/plain")
        public String terms(@RequestParam String source) {
            return rest.getForObject("https://insurers.example.com/terms?source={source}", String.class, source);
        }
    }
- name: java-reading-list
  cwe: 918
  framework: jax-rs
  path: src/main/java/org/academy/ReadingListResource.java
  unsafe: |
    @GET
    @Produces("text/plain")
    public String preview(@QueryParam("link") String link) throws Exception {
        URI uri = URI.create(link);
        HttpRequest request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(5)).build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
  safe: |
    @GET
    @Produces("text/plain")
    public String preview(@QueryParam("link") String link) throws Exception {
        URI uri = URI.create(link);
        if (!"https".equals(uri.getScheme()) || !"library.example.org".equals(uri.getHost()) || uri.getPort() != -1) {
            throw new BadRequestException();
        }
        HttpRequest request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(5)).build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
- name: java-waybill-xml
  cwe: 611
  framework: jaxp
  path: src/main/java/org/haulage/WaybillReader.java
  unsafe: |
    package org.haulage;

    import jakarta.servlet.http.HttpServletRequest;
    import javax.xml.parsers.DocumentBuilderFactory;
    import org.w3c.dom.Document;

    public class WaybillReader {
        public Document read(HttpServletRequest request) throws Exception {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            return factory.newDocumentBuilder().parse(request.getInputStream());
        }
    }
  safe: |
    package org.haulage;

    import jakarta.servlet.http.HttpServletRequest;
    import javax.xml.parsers.DocumentBuilderFactory;
    import org.w3c.dom.Document;

    public class WaybillReader {
        public Document read(HttpServletRequest request) throws Exception {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            return factory.newDocumentBuilder().parse(request.getInputStream());
        }
    }
- name: java-wizard-state
  cwe: 502
  framework: spring
  path: src/main/java/org/riverside/WizardController.java
  unsafe: |
    @PostMapping("/booking/resume")
    public BookingDraft resume(@RequestParam String state) throws Exception {
        byte[] bytes = Base64.getUrlDecoder().decode(state);
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (BookingDraft) in.readObject();
        }
    }
  safe: |
    @PostMapping("/booking/resume")
    public BookingDraft resume(@RequestParam String state) throws Exception {
        byte[] bytes = Base64.getUrlDecoder().decode(state);
        return new ObjectMapper().readValue(bytes, BookingDraft.class);
    }
- name: java-surcharge-expression
  cwe: 917
  framework: spring
  path: src/main/java/org/haulage/QuoteController.java
  unsafe: |
    @GetMapping("/quote/field")
    public Object field(@RequestParam String name) {
        Quote quote = quotes.standard();
        Expression expression = new SpelExpressionParser().parseExpression(name);
        return expression.getValue(new StandardEvaluationContext(quote));
    }
  safe: |
    @GetMapping("/quote/field")
    public Object field(@RequestParam String name) {
        Quote quote = quotes.standard();
        return switch (name) {
            case "net" -> quote.getNet();
            case "surcharge" -> quote.getSurcharge();
            default -> throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        };
    }
- name: java-timetable-datasource
  cwe: 798
  framework: hikari
  path: src/main/java/org/academy/Database.java
  unsafe: |
    package org.academy;

    import com.zaxxer.hikari.HikariDataSource;

    public class Database {
        public static HikariDataSource open() {
            HikariDataSource ds = new HikariDataSource();
            ds.setJdbcUrl("jdbc:postgresql://db.example.com/timetable?sslmode=verify-full");
            ds.setUsername("timetable");
            ds.setPassword("Chalk&Board_6603x");
            return ds;
        }
    }
  safe: |
    package org.academy;

    import com.zaxxer.hikari.HikariDataSource;

    public class Database {
        public static HikariDataSource open() {
            HikariDataSource ds = new HikariDataSource();
            ds.setJdbcUrl("jdbc:postgresql://db.example.com/timetable?sslmode=verify-full");
            ds.setUsername("timetable");
            ds.setPassword(System.getenv("TIMETABLE_DB_PASSWORD"));
            return ds;
        }
    }
- name: java-routing-key
  cwe: 798
  framework: okhttp
  path: src/main/java/org/haulage/RoutingClient.java
  unsafe: |
    package org.haulage;

    import okhttp3.Request;

    public class RoutingClient {
        private static final String API_KEY = "m4Tz90bQe1xHs7Lw28dKpa5R";

        Request traffic() {
            return new Request.Builder().url("https://routing.example.com/traffic").header("X-Api-Key", API_KEY).build();
        }
    }
  safe: |
    package org.haulage;

    import okhttp3.Request;

    public class RoutingClient {
        private static final String API_KEY = System.getenv("ROUTING_API_KEY");

        Request traffic() {
            return new Request.Builder().url("https://routing.example.com/traffic").header("X-Api-Key", API_KEY).build();
        }
    }
- name: java-form-login-chain
  cwe: 352
  framework: spring-security
  path: src/main/java/org/riverside/WebConfig.java
  unsafe: |
    @Bean
    SecurityFilterChain portal(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(csrf -> csrf.disable())
            .build();
    }
  safe: |
    @Bean
    SecurityFilterChain portal(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(a -> a.anyRequest().authenticated())
            .formLogin(Customizer.withDefaults())
            .csrf(Customizer.withDefaults())
            .build();
    }
- name: java-admin-matchers
  cwe: 862
  framework: spring-security
  path: src/main/java/org/academy/AccessConfig.java
  unsafe: |
    @Bean
    SecurityFilterChain access(HttpSecurity http) throws Exception {
        http.authorizeHttpRequests(a -> a
            .requestMatchers("/login", "/css/**", "/admin/**").permitAll()
            .anyRequest().authenticated());
        return http.formLogin(Customizer.withDefaults()).build();
    }
  safe: |
    @Bean
    SecurityFilterChain access(HttpSecurity http) throws Exception {
        http.authorizeHttpRequests(a -> a
            .requestMatchers("/login", "/css/**").permitAll()
            .requestMatchers("/admin/**").hasRole("ADMIN")
            .anyRequest().authenticated());
        return http.formLogin(Customizer.withDefaults()).build();
    }
- name: java-report-card
  cwe: 639
  framework: spring
  path: src/main/java/org/academy/ReportCardController.java
  unsafe: |
    @GetMapping("/my/report-cards/{id}")
    @PreAuthorize("hasRole('PUPIL')")
    public ReportCardView show(@PathVariable long id, Principal principal) {
        ReportCard card = cards.findById(id).orElseThrow();
        return ReportCardView.of(card);
    }
  safe: |
    @GetMapping("/my/report-cards/{id}")
    @PreAuthorize("hasRole('PUPIL')")
    public ReportCardView show(@PathVariable long id, Principal principal) {
        ReportCard card = cards.findById(id).orElseThrow();
        if (!card.getPupilUsername().equals(principal.getName())) {
            throw new AccessDeniedException("Not your report card");
        }
        return ReportCardView.of(card);
    }
- name: java-password-digest
  cwe: 916
  framework: jca
  path: src/main/java/org/riverside/Passwords.java
  unsafe: |
    package org.riverside;

    import java.nio.charset.StandardCharsets;
    import java.security.MessageDigest;
    import java.util.HexFormat;

    public final class Passwords {
        public static String encode(String password) throws Exception {
            MessageDigest md = MessageDigest.getInstance("MD5");
            return HexFormat.of().formatHex(md.digest(password.getBytes(StandardCharsets.UTF_8)));
        }
    }
  safe: |
    package org.riverside;

    import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;

    public final class Passwords {
        public static String encode(String password) {
            return new BCryptPasswordEncoder(12).encode(password);
        }
    }
- name: java-diagnosis-cipher
  cwe: 327
  framework: jca
  path: src/main/java/org/riverside/FieldCipher.java
  unsafe: |
    byte[] encrypt(SecretKey key, byte[] diagnosis) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, key);
        return cipher.doFinal(diagnosis);
    }
  safe: |
    byte[] encrypt(SecretKey key, byte[] diagnosis) throws GeneralSecurityException {
        byte[] iv = new byte[12];
        new SecureRandom().nextBytes(iv);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, iv));
        byte[] sealed = cipher.doFinal(diagnosis);
        return ByteBuffer.allocate(iv.length + sealed.length).put(iv).put(sealed).array();
    }
- name: java-collection-pin
  cwe: 338
  framework: stdlib
  path: src/main/java/org/haulage/LockerCodes.java
  unsafe: |
    package org.haulage;

    import java.util.Random;

    public class LockerCodes {
        private final Random random = new Random();

        public String newUnlockPin() {
            return String.format("%08d", random.nextInt(100_000_000));
        }
    }
  safe: |
    package org.haulage;

    import java.security.SecureRandom;
    import java.util.Random;

    public class LockerCodes {
        private final Random random = new SecureRandom();

        public String newUnlockPin() {
            return String.format("%08d", random.nextInt(100_000_000));
        }
    }
- name: java-exam-board-client
  cwe: 295
  framework: okhttp
  path: src/main/java/org/academy/ExamBoardHttp.java
  unsafe: |
    package org.academy;

    import java.time.Duration;
    import okhttp3.OkHttpClient;

    public class ExamBoardHttp {
        public static OkHttpClient create() {
            return new OkHttpClient.Builder()
                .hostnameVerifier((host, session) -> true)
                .callTimeout(Duration.ofSeconds(15))
                .build();
        }
    }
  safe: |
    package org.academy;

    import java.time.Duration;
    import okhttp3.OkHttpClient;

    public class ExamBoardHttp {
        public static OkHttpClient create() {
            return new OkHttpClient.Builder()
                .callTimeout(Duration.ofSeconds(15))
                .build();
        }
    }
- name: java-payment-return
  cwe: 601
  framework: spring
  path: src/main/java/org/academy/FeesController.java
  unsafe: |
    @GetMapping("/fees/done")
    public String done(@RequestParam("back") String back, RedirectAttributes flash) {
        flash.addFlashAttribute("notice", "Thank you");
        return "redirect:" + back;
    }
  safe: |
    @GetMapping("/fees/done")
    public String done(@RequestParam("back") String back, RedirectAttributes flash) {
        flash.addFlashAttribute("notice", "Thank you");
        String target = Map.of("trips", "/trips", "meals", "/meals").getOrDefault(back, "/");
        return "redirect:" + target;
    }
- name: java-staff-directory
  cwe: 90
  framework: jndi
  path: src/main/java/org/academy/DirectoryController.java
  unsafe: |
    @GetMapping("/staff/exists")
    public boolean exists(@RequestParam String uid) throws NamingException {
        String filter = "(&(objectClass=person)(uid=" + uid + "))";
        return directory.search("ou=staff,dc=example,dc=org", filter, new SearchControls()).hasMore();
    }
  safe: |
    @GetMapping("/staff/exists")
    public boolean exists(@RequestParam String uid) throws NamingException {
        String filter = "(&(objectClass=person)(uid={0}))";
        return directory.search("ou=staff,dc=example,dc=org", filter, new Object[] {uid}, new SearchControls()).hasMore();
    }
- name: java-token-subject
  cwe: 347
  framework: java-jwt
  path: src/main/java/org/haulage/TokenAuthenticator.java
  unsafe: |
    public Driver authenticate(HttpServletRequest request) {
        String token = request.getHeader("Authorization").substring(7);
        DecodedJWT jwt = JWT.decode(token);
        return drivers.findByUsername(jwt.getSubject()).orElseThrow();
    }
  safe: |
    public Driver authenticate(HttpServletRequest request) {
        String token = request.getHeader("Authorization").substring(7);
        DecodedJWT jwt = JWT.require(Algorithm.RSA256(publicKey, null)).withIssuer("haulage").build().verify(token);
        return drivers.findByUsername(jwt.getSubject()).orElseThrow();
    }
- name: java-exception-advice
  cwe: 209
  framework: spring
  path: src/main/java/org/riverside/ErrorAdvice.java
  unsafe: |
    @ExceptionHandler(Exception.class)
    public ResponseEntity<String> handle(Exception e) {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        return ResponseEntity.status(500).contentType(MediaType.TEXT_PLAIN).body(trace.toString());
    }
  safe: |
    @ExceptionHandler(Exception.class)
    public ResponseEntity<String> handle(Exception e) {
        UUID incident = UUID.randomUUID();
        log.error("Incident {}", incident, e);
        return ResponseEntity.status(500).contentType(MediaType.TEXT_PLAIN).body("Incident " + incident);
    }
- name: java-registration-log
  cwe: 532
  framework: slf4j
  path: src/main/java/org/academy/RegistrationService.java
  unsafe: |
    public Account register(SignupForm form) {
        Account account = accounts.save(new Account(form.getEmail(), encoder.encode(form.getPassword())));
        log.info("Registered account {} with password {}", account.getId(), form.getPassword());
        return account;
    }
  safe: |
    public Account register(SignupForm form) {
        Account account = accounts.save(new Account(form.getEmail(), encoder.encode(form.getPassword())));
        log.info("Registered account {} with password sign-in", account.getId());
        return account;
    }
- name: java-api-cors
  cwe: 942
  framework: spring
  path: src/main/java/org/haulage/CorsSetup.java
  unsafe: |
    package org.haulage;

    import org.springframework.context.annotation.Configuration;
    import org.springframework.web.servlet.config.annotation.*;

    @Configuration
    public class CorsSetup implements WebMvcConfigurer {
        @Override
        public void addCorsMappings(CorsRegistry registry) {
            registry.addMapping("/api/**").allowedOriginPatterns("*").allowCredentials(true);
        }
    }
  safe: |
    package org.haulage;

    import org.springframework.context.annotation.Configuration;
    import org.springframework.web.servlet.config.annotation.*;

    @Configuration
    public class CorsSetup implements WebMvcConfigurer {
        @Override
        public void addCorsMappings(CorsRegistry registry) {
            registry.addMapping("/api/**").allowedOrigins("https://dispatch.example.com").allowCredentials(true);
        }
    }
