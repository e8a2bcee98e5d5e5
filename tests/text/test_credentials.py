"""Masking credentials, and leaving all else alone."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewell.text.credentials import mask, mask_data
from tests.support.credentials import PLANTED, Planted

BY_KIND = {planted.kind: planted for planted in PLANTED}
PRIVATE_KEY = BY_KIND["private key"]


@pytest.mark.parametrize("planted", [each for each in PLANTED if each is not PRIVATE_KEY], ids=lambda each: each.kind)
def test_the_whole_secret_is_masked_and_nothing_else(planted: Planted) -> None:
    assert mask(planted.line) == planted.line.replace(planted.secret, "[masked]")


def test_a_private_key_is_masked_whole_even_if_escaped_or_cut_off() -> None:
    lines = PRIVATE_KEY.line.split("\n")
    assert mask(PRIVATE_KEY.line + "\ndone") == "Load key failed: invalid format\n[masked]\ndone"
    assert mask("\\n".join(lines)) == "Load key failed: invalid format\\n[masked]"
    assert mask("\n".join([*lines[:-1], "(cut off)"])) == "Load key failed: invalid format\n[masked]\n(cut off)"
    assert mask("\n".join(["(cut off)", *lines[3:]])) == "(cut off)\n[masked]"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("postgres://app:@@@db/shop", "p@ss:w#rd"),
        ("amqp://app:@@@mq:5672", "ab/cd+ef"),
        ("mongodb+srv://ada@example.com:@@@cluster0.example.net", "letmein"),
        ("PGPASSWORD=@@ psql", "x"),
        ("the staging password is @@", "Tr0ub4dor-WLR7H"),
        ("The password for the test database is @@, so try again", "hunter2abc"),
        ("my API key is @@.", "9f8e7d6c5b4a" * 2),
        ("use token @@ for the registry", "3c9a1f7be04d" * 3),
        ("twine upload -u me -p @@ dist/*", "letmein"),
        ("PGPASSWORD='@@' psql", "two words"),
        ("host=db password=@@ dbname=shop", "secret"),
        ("DB_PASS=@@ make test", "letmein"),
        ("  password: @@\n  user: ada", "letmein"),
        ("password = @@", "hunter2"),
        ("password: @@", "!Tr0ub4dor&3"),
        ("Config(user=ada, password=@@)", "letmein"),
        ('connect(password="@@")', "letmein"),
        ('{\\"password\\":\\"@@\\"}', "letmein"),
        ("-Dspring.datasource.password=@@ -jar shop.jar", "letmein"),
        ("login --password=@@ --verbose", "letmein"),
        ("login --password @@", "x"),
        ("Command '['mysql', '-uroot', '-p@@', 'shop']' returned non-zero exit status 1.", "letmein"),
        ("Command '['login', '--password', '@@']' returned non-zero exit status 1.", "letmein"),
        ("mysqldump -p'@@' shop", "let me in"),
        ("sshpass -p @@ ssh -p 2222 ada@build", "letmein"),
        ("redis-cli -h cache -a @@ ping", "letmein"),
        ('curl https://example.com \\\n  --user "ada:@@"', "letmein"),
        ("echo @@ | docker login -u ada --password-stdin", "letmein"),
        ("CREATE USER app IDENTIFIED BY '@@';", "letmein"),
        ("machine example.com login ada password @@", "letmein"),
        ("<password>@@</password>", "letmein"),
        ("requests.get(url, auth=('ada', '@@'))", "letmein"),
        ("Cookie: lang=en; sid=@@", "0123456789abcdef"),
        ("{'Authorization': 'Token @@'}", "abcdef"),
        ("  DB_PASSWORD: @@  # for now", "Letmein"),
        ("  password: @@\r\n", "let_me_in"),
        ("spring.datasource.password = @@", "letmein"),
        ("PGPASSWORD=@@ psql", "john.doe"),
        ("PASSWORD='@@'", "[x9!kd83Ls"),
        ("password = '@@'", "My dog has fleas"),
        ("DB_PASSWORD ?= @@", "letmein"),
        ("DB_PASSWORD: ${DB_PASSWORD:-@@}", "letmein"),
        ("API_KEY_STRIPE=@@", "a8f5f167f44f4964e6c998dee827110c"),
        ("session({ secret: '@@' })", "keyboard cat"),
        ("'password' => env('DB_PASSWORD', '@@'),", "letmein"),
        ("define('DB_PASSWORD', '@@');", "letmein"),
        ('os.getenv("SMTP_PASS", default="@@")', "letmein"),
        ('os.environ.get("DB_PASSWORD") or "@@"', "letmein"),
        ("process.env.JWT_SECRET || '@@'", "letmein"),
        ('password: str | None = "@@"', "letmein"),
        ('api_key: SecretStr = SecretStr("@@")', "letmein"),
        ('const DB_PASSWORD: &str = "@@";', "letmein"),
        ('var password string = "@@"', "letmein"),
        ('source.setPassword("@@");', "letmein"),
        ('{"name": "DB_PASSWORD", "value": "@@"}', "letmein"),
        ('name  = "DB_PASSWORD"\n  value = "@@"', "letmein"),
        ('+  - name: JWT_SECRET\n+    value: "@@"', "letmein"),
        ('<add key="SmtpPassword" value="@@" />', "letmein"),
        ("ParameterKey=DBPassword,ParameterValue=@@", "letmein"),
        ('$env:DB_PASSWORD = "@@"', "letmein"),
        ("set -gx DB_PASSWORD @@", "letmein"),
        ("gh secret set API_KEY --body @@", "letmein"),
        ("npm config set //registry.npmjs.org/:_authToken @@", "abcd1234efgh5678"),
        ("kubectl create secret generic db --from-literal=password=@@", "letmein"),
        ("helm install db --set auth.postgresPassword=@@", "letmein"),
        ("NEO4J_AUTH=@@", "neo4j/letmein"),
        ("requirepass @@", "letmein"),
        ("db:5432:shop:app:@@", "letmein"),
        ("echo 'root:@@' | chpasswd", "letmein"),
        ("unzip -P @@ shop.zip", "letmein"),
        ("curl 'https://example.com/?a=1&b=2' --user ada:@@", "letmein"),
        ("etcdctl --user root:@@ get /", "hunter2abc"),
        ("http -a ada:@@ example.com", "letmein"),
        ("docker exec mysql /usr/bin/mysqladmin ping -p@@", "letmein"),
        ("the password is @@", "hunter2abc"),
        ("\x1b[1mpassword\x1b[0m: \x1b[32m@@\x1b[0m", "letmein"),
        ("password: \\u001b[32m'@@'\\u001b[39m", "letmein"),
        ("\x1b[31m@@\x1b[0m", BY_KIND["GitHub token"].secret),
        ('"stderr": "refused:\\n@@"', BY_KIND["Anthropic key"].secret),
    ],
)
def test_weak_and_awkward_secrets_are_masked(line: str, secret: str) -> None:
    assert mask(line.replace("@@", secret, 1)) == line.replace("@@", "[masked]", 1)


@pytest.mark.parametrize(
    "line",
    [
        "token = get_token()",
        "def login(user: str, password: str, token: Optional[str] = None) -> None:",
        "    connect(user=user, password=password, api_key=settings.api_key)",
        "password = os.environ['DB_PASSWORD']",
        "self.password = password",
        "if password == other:",
        'headers["Authorization"] = f"Bearer {token}"',
        'PGPASSWORD="$DB_PASSWORD" psql postgres://app:${DB_PASSWORD}@db/shop',
        'FATAL:  password authentication failed for user "app"',
        "Access denied for user 'root'@'localhost' (using password: YES)",
        '{"password": "This field is required."}',
        "SyntaxError: Unexpected token: '}'",
        "cat: /etc/passwd: Permission denied",
        "PWD=/home/ada/shop",
        "--- PASS: TestLogin2 (0.00s)",
        "Use --password to give it, or --password-stdin.",
        "mysql -u root -p shop",
        "mkdir -p build && docker run -p 8080:80 --user 1000:1000 mysql",
        "GET http://localhost:5173/@vite/client",
        "git@github.com:encode/httpx.git and ssh://git@example.com:22/shop.git",
        "commit 46e42ba1c0de46e42ba1c0de46e42ba1c0de46e4, request 123e4567-e89b-12d3-a456-426614174000",
        "hf_hub_download_with_retries and sk-learn-compatible-estimators",
        "building mysqlclient: mysql_config --libs gave gcc -pthread -shared",
        "mysql support needs you to run mvn -pl core",
        "docker run --name mysql -p3306:3306 mysql:8",
        "docker run --name mongo -p 27017:27017 mongo",
        "find /var/lib/mysql -path x; find . -name mysql -print",
        "pytest tests/mysql -pno:cacheprovider",
        "sshpass -f file ssh -p 2222 build",
        "docker run --user app:app shop",
        "auth: oauth2-proxy now guards the admin pages",
        "token: base64url decoding is strict",
        "USE_AUTH=enabled AUTH=basic REQUIRE_PASSWORD=always PASS=12 NEXT_TOKEN=abc",
        "Error from server: secret: db-credentials-v2 not found",
        "existingSecret: postgres",
        "POSTGRES_PASSWORD_FILE=/run/secrets/db password_min_length=12",
        "cache_key=a8f5f167f44f4964e6c998dee827110c",
        "deploy.sh: line 3: DB_PASSWORD: unbound variable",
        "${DB_PASSWORD:?missing}",
        "deploy ALL=NOPASSWD: /bin/systemctl",
        "    password: SecretStr",
        "    password: str = get_password()",
        "password = newPassword",
        'fields = ("password", "email")',
        '{"password_confirmation": "does not match"}',
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:",
        "ENV DB_PASSWORD $DB_PASSWORD",
        "password: \x1b[90mundefined\x1b[39m",
        "Send a Bearer token in the Authorization: header.",
    ],
)
def test_code_prose_and_ids_are_left_alone(line: str) -> None:
    assert mask(line) == line


def test_a_secret_is_masked_where_the_output_repeats_it() -> None:
    assert mask("deploy --token a1b2c3d4e5\nunknown: a1b2c3d4e5") == "deploy --token [masked]\nunknown: [masked]"


def test_a_value_in_data_is_judged_with_its_key() -> None:
    data = {"password": "letmein", "tries": 2, "seen": [{"url": "redis://:letmein@cache"}], "user": "ada"}
    masked = {"password": "[masked]", "tries": 2, "seen": [{"url": "redis://:[masked]@cache"}], "user": "ada"}
    assert mask_data(data) == masked
    assert mask_data({"password": ["letmein"], "auth": "oauth2-proxy"}) == {
        "password": ["[masked]"],
        "auth": "oauth2-proxy",
    }


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PLANTED), max_size=6), st.sampled_from(["\n", "\r\n", " ", " && "]))
def test_masking_twice_changes_nothing_more(samples: list[Planted], gap: str) -> None:
    masked = mask(gap.join(planted.line for planted in samples))
    assert [planted.kind for planted in samples if planted.secret in masked] == []
    assert mask(masked) == masked


def test_an_ordinary_error_does_not_wait_for_the_library() -> None:
    program = (
        "import sys; from lorewell.text.credentials import mask;"
        "print(mask('ConnectionRefusedError: password=hunter2'), 'detect_secrets' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert output == "ConnectionRefusedError: password=[masked] False\n"
