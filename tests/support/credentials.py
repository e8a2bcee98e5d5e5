"""Made-up credentials of the common kinds, each in a line such as a command or its output would have.

They are put together when this module is imported, so that no scanner finds one in the repository.
"""

import base64
import random
import string
from dataclasses import dataclass

_LETTERS_AND_DIGITS = string.ascii_letters + string.digits
_HEX = "0123456789abcdef"


@dataclass(frozen=True, kw_only=True)
class Planted:
    """A credential in its line."""

    kind: str
    line: str
    secret: str
    """The part of the line that must not survive."""


def _drawn(seed: str, length: int, alphabet: str = _LETTERS_AND_DIGITS) -> str:
    """Draw some characters, the same ones each time."""
    return "".join(random.Random(seed).choices(alphabet, k=length))


def _encoded(text: str) -> str:
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def _planted(kind: str, line: str, *prefix: str, length: int = 14, alphabet: str = _LETTERS_AND_DIGITS) -> Planted:
    """Make a credential from the pieces of its prefix and random characters, and put it in a line in place of @@."""
    secret = "".join(prefix) + _drawn(kind, length, alphabet)
    return Planted(kind=kind, line=line.replace("@@", secret, 1), secret=secret)


def _chosen(kind: str, line: str, secret: str) -> Planted:
    """Put a password such as a person would choose in a line, in place of @@."""
    return Planted(kind=kind, line=line.replace("@@", secret, 1), secret=secret)


def _private_key() -> Planted:
    edge = "-----{} RSA PRIVATE" + " KEY-----"
    lines = [_drawn(f"key line {number}", 64) for number in range(4)]
    block = "\n".join([edge.format("BEGIN"), *lines, edge.format("END")])
    return Planted(kind="private key", line=f"Load key failed: invalid format\n{block}", secret=lines[2])


_JWT_START = _encoded('{"alg":"HS256","typ":"JWT"}') + "." + _encoded('{"sub":"ada"}') + "."

PLANTED = [
    _planted("PostgreSQL URL", "could not connect to postgresql://app:@@@db.internal:5432/shop"),
    _planted("Redis URL", "Error 111 connecting to redis://:@@@cache:6379/0"),
    _planted("git remote", "fatal: unable to access 'https://ada:@@@git.example.com/shop.git/'"),
    _planted("libpq DSN", "invalid dsn: host=db user=app password=@@ dbname=shop"),
    _planted("ODBC string", "Login failed: Server=db;User Id=sa;Password=@@;Encrypt=true"),
    _planted("Go MySQL DSN", "dial failed for app:@@@tcp(db:3306)/shop"),
    _planted("PGPASSWORD", "PGPASSWORD=@@ psql -h db -U app shop"),
    _planted("password flag", "twine upload --username ada --password @@ dist/shop.whl"),
    _planted("mysql -p", "mysql -h db -u root -p@@ shop"),
    _planted("curl -u", "curl -sS -u ada:@@ https://api.example.com/orders"),
    _planted("docker login", "docker login -u ada -p @@ registry.example.com"),
    _planted("SQL password", "ERROR: syntax error in CREATE ROLE app WITH PASSWORD '@@' LOGIM"),
    _planted("JSON password", 'rejected body {"user": "ada", "password": "@@"}'),
    _planted("YAML password", "    POSTGRES_PASSWORD: @@"),
    _planted("bearer header", "curl -H 'Authorization: Bearer @@' https://api.example.com/me", length=40),
    _planted("basic header", "> Authorization: Basic @@", length=28),
    _planted("API key header", "sent headers {'X-Api-Key': '@@'}", length=32, alphabet=_HEX),
    _planted("cookie", "< Set-Cookie: session=@@; Path=/; HttpOnly", length=32),
    _planted("query token", "403 for url: https://api.example.com/feed?access_token=@@&page=2", length=32),
    _planted("AWS key id", "InvalidClientTokenId: @@ is unknown", "AK", "IA", length=16, alphabet="ABCDEFGH234567"),
    _planted("AWS secret key", "export AWS_SECRET_ACCESS_KEY=@@", "a/", length=38),
    _planted("Azure storage key", "AccountName=shop;AccountKey=@@;EndpointSuffix=core.windows.net", length=88),
    _planted("GitHub token", "remote: Invalid credentials @@", "gh", "p_", length=36),
    _planted("GitHub fine-grained token", "gh: Bad credentials (@@)", "github", "_pat_", length=82),
    _planted("GitLab token", "401 Unauthorized with @@", "gl", "pat-", length=20),
    _planted("Slack token", "invalid_auth for @@", "xo", "xb-", "2048-4096-", length=24),
    _planted("Slack webhook", "404 from https://hooks.slack" + ".com/services/T024/B048/@@", length=24),
    _planted("Stripe key", "Invalid API Key provided: @@", "sk", "_live_", length=48),
    _planted("SendGrid key", "sendgrid refused @@", "S", "G.", _drawn("SendGrid id", 22), ".", length=43),
    _planted("npm token", "npm ERR! 401 with @@", "np", "m_", length=36),
    _planted("PyPI token", "403 Invalid authentication: @@", "py", "pi-", "AgEIcHlwaS5vcmc", length=120),
    _planted("Anthropic key", "authentication_error: invalid key @@", "sk", "-ant-", "api03-", length=95),
    _planted("OpenAI key", "Incorrect API key provided: @@.", "sk", "-proj-", length=120),
    _planted("Google key", "API key not valid: @@", "AI", "za", length=35),
    _planted("Hugging Face token", "Invalid user token @@", "h", "f_", length=34, alphabet=string.ascii_letters),
    _planted("Lorewell token", "lorewell: the server refused @@", "l", "w_", length=43),
    _planted("JWT", "jwt expired: @@", _JWT_START, length=43),
    _private_key(),
    _chosen("YAML word", "unhealthy with POSTGRES_PASSWORD: @@\n", "Swordfish"),
    _chosen("YAML words", "bad database.yml:\n  password: @@\n", "mysecretpassword"),
    _chosen("YAML secret", "cannot sign with JWT_SECRET: @@\n", "supersecretvalue"),
    _planted("Django key", "SECRET_KEY = '@@'", "django-", "insecure-", "k3(x!9@v)", length=40),
    _chosen("password with a bracket", 'cannot parse {"password": "@@"}', "(k3Jd!x9s"),
    _chosen("name with a stage", "DB_PASSWORD_PROD=@@ ./migrate", "tangerinesky"),
    _planted("name with a number", "API_KEY_2=@@ ./sync", length=32, alphabet=_HEX),
    _chosen("confirmation", 'unpermitted password_confirmation: "@@"', "marmaladecat"),
    _chosen("typed Python", 'password: str = "@@"', "quincejelly"),
    _planted("typed TypeScript", 'const apiKey: string = "@@"', length=32, alphabet=_HEX),
    _chosen("Kubernetes variable", "- name: DB_PASSWORD\n  value: @@", "walrustusk"),
    _chosen("Dockerfile variable", "Step 4/9 : ENV DB_PASSWORD @@", "pelicanbeak"),
    _chosen("default of a variable", "os.environ.setdefault('DB_PASSWORD', '@@')", "otterholt"),
    _chosen("coloured password", "{ user: 'app', password: \x1b[32m'@@'\x1b[39m }", "hunter2abc"),
]
