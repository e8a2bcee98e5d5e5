"""Following values: what reaches a dangerous call, and what makes it safe."""

import textwrap

import pytest

from lorewell import InputError

SUFFIXES = {"python": "py", "typescript": "ts", "go": "go", "java": "java", "rust": "rs"}
HANDLERS = {
    "python": "def view():\n    name = request.args['name']\n{}\n",
    "typescript": "app.get('/a', async (rq, rs) => {{\n    let {{ name }} = rq.query;\n{}\n}});\n",
    "go": 'func view(w http.ResponseWriter, in *http.Request) {{\n    name := in.URL.Query().Get("name")\n{}\n}}\n',
    "java": 'class A {{ @GetMapping("/a")\n  String view(@RequestParam String name) throws Exception {{\n{}\n}} }}\n',
    "rust": "async fn view(Query(q): Query<Search>) -> Result<String, Fault> {{\n    let name = q.name;\n{}\n}}\n",
}


def found(kb, code, path):
    reply = kb.call("review_code", code=code, file_path=path)
    assert reply["verdict"] != "unchecked"
    return [(comment["rule"], comment["severity"], comment["line"]) for comment in reply["comments"]]


def broken_in_handler(kb, language, body):
    """Review a handler in which `name` comes from the request."""
    code = HANDLERS[language].format(textwrap.indent(body, "    "))
    return [rule for rule, _, _ in found(kb, code, f"src/views.{SUFFIXES[language]}")]


UNSAFE = [
    ("python", "a = name.strip()\nb = {'k': a}\nos.system('ls ' + b['k'])", "SEC-004"),
    ("python", "from os import system as run\nrun(f'ls {name}')", "SEC-004"),
    (
        "python",
        "parts = ['a = 1']\nparts.append('b = %s' % name)\ndb.execute('SELECT a FROM t WHERE ' + ' AND '.join(parts))",
        "SEC-003",
    ),
    (
        "python",
        "order = 'id'\nif name:\n    order = name\ndb.execute('SELECT a FROM t ORDER BY {}'.format(order))",
        "SEC-003",
    ),
    ("python", "if 'shop.example' in name:\n    requests.get(name, timeout=5)", "SEC-012"),
    ("python", "if name in BLOCKED:\n    abort(400)\nrequests.get(name, timeout=5)", "SEC-012"),
    ("python", "if name not in HOSTS:\n    log.info('new host')\nrequests.get(name, timeout=5)", "SEC-012"),
    ("python", "if urlparse(name).scheme != 'https':\n    abort(400)\nrequests.get(name, timeout=5)", "SEC-012"),
    ("python", "if os.path.splitext(name)[1] in KINDS:\n    return open(os.path.join(TOP, name)).read()", "SEC-013"),
    ("python", "return (TOP / name.replace('../', '')).read_text()", "SEC-013"),
    ("python", "if name.startswith('/'):\n    return redirect(name)", "SEC-014"),
    ("python", "if re.match(r'\\d+', name):\n    os.system('kill ' + name)", "SEC-004"),
    ("python", "if str(TOP / name).startswith(str(TOP)):\n    return send_file(TOP / name)", "SEC-013"),
    ("python", "os.system('ls ' + unquote(name))", "SEC-004"),
    ("python", "rule = json.loads(name)\nif rule['a'] in SIGNS:\n    eval(rule['a'] + rule['b'])", "SEC-005"),
    ("typescript", "if (typeof name !== 'string') return;\nfs.readFileSync(path.join(TOP, name));", "SEC-013"),
    ("python", "last = 'a'\nfor word in name:\n    open(last)\n    last = word", "SEC-013"),
    ("python", "path = 'a'\ntry:\n    path = name\n    return work()\nexcept OSError:\n    open(path)", "SEC-013"),
    ("python", "return Report(os.path.join(TOP, name))", "SEC-013"),
    ("python", "subprocess.run(input(), shell=True)", "SEC-004"),
    ("python", "for word in name.split():\n    eval(word)", "SEC-005"),
    ("typescript", "const rows = name.split(',').map((n) => `<li>${n}</li>`);\nrs.send(rows.join(''));", "SEC-011"),
    ("typescript", "const { exec: run } = require('node:child_process');\nrun('ls ' + name);", "SEC-004"),
    ("typescript", "await axios({ method: 'get', url: name });", "SEC-012"),
    ("typescript", "await fetch(new URL(name, 'https://shop.example'));", "SEC-012"),
    ("typescript", "rs.redirect(302, name ?? '/');", "SEC-014"),
    (
        "go",
        'var b strings.Builder\nb.WriteString("SELECT a FROM t ORDER BY ")\nb.WriteString(name)\ndb.Query(b.String())',
        "SEC-003",
    ),
    ("go", "var body Hook\njson.NewDecoder(in.Body).Decode(&body)\nhttp.Get(body.URL)", "SEC-012"),
    ("go", "if strings.Contains(name, partner) {\n    http.Get(name)\n}", "SEC-012"),
    ("go", "os.ReadFile(filepath.Join(top, filepath.Clean(name)))", "SEC-013"),
    (
        "java",
        'StringBuilder b = new StringBuilder("SELECT a FROM t ORDER BY ");\nb.append(name).append(" DESC");',
        "SEC-003",
    ),
    ("java", 'new ProcessBuilder("sh", "-c", "ls " + name).start();', "SEC-004"),
    ("java", "URL url = new URL(name);\nurl.openStream();", "SEC-012"),
    ("java", 'return "redirect:" + name;', "SEC-014"),
    ("rust", 'let sql = format!("SELECT a FROM t ORDER BY {name}");', "SEC-003"),
    ("rust", 'let page = format!("<p>{}</p>", name.trim());', "SEC-011"),
    ("rust", 'let mut path = PathBuf::from("files");\npath.push(&name);\nstd::fs::read(path)?;', "SEC-013"),
]
SAFE = [
    ("python", "name = 'fixed'\neval(name)"),
    ("python", "db.execute(f'SELECT a FROM t WHERE id = {int(name)}')"),
    ("python", "db.execute('SELECT a FROM t ORDER BY ' + ORDERS.get(name, 'id'))"),
    ("python", "if name not in ('a', 'b'):\n    name = 'a'\ndb.execute(f'SELECT a FROM t ORDER BY {name}')"),
    ("python", "if re.fullmatch(r'\\w+', name) is None:\n    raise BadRequest\nos.system('ls ' + name)"),
    ("python", "os.system('ls ' + shlex.quote(name))"),
    ("python", "marks = ', '.join('?' for _ in name)\ndb.execute(f'SELECT a FROM t WHERE id IN ({marks})', name)"),
    ("python", "requests.get(f'https://shop.example/items/{name}', timeout=5)"),
    ("python", "requests.post(HOOK, json={'text': name}, timeout=5)"),
    ("python", "try:\n    validate_host(name)\nexcept ValueError:\n    return 'no'\nrequests.get(name, timeout=5)"),
    ("python", "return (TOP / Path(name).name).read_text()"),
    ("python", "return send_from_directory(TOP, path=name)"),
    ("typescript", "rs.send(`<p>${+name}</p>`);"),
    ("go", 'if _, err := strconv.Atoi(name); err != nil {\n    return\n}\nexec.Command("sh", "-c", "kill "+name)'),
    ("rust", "let host = Some(name).filter(|n| HOSTS.contains(n)).ok_or(Fault)?;\nreqwest::get(host).await?;"),
    ("python", "if name.startswith('/') and not name.startswith('//'):\n    return redirect(name)"),
    ("typescript", "if (!/^[a-z]+$/.test(name)) return;\nexecSync(`ls ${name}`);"),
    (
        "typescript",
        "const order = ['a', 'b'].includes(name) ? name : 'a';\ndb.query(`SELECT a FROM t ORDER BY ${order}`);",
    ),
    ("typescript", "rs.send(`<p>${name.replace(/</g, '&lt;')}</p>`);"),
    ("typescript", "rs.send({ name });"),
    ("typescript", "const user = load();\nuser.name = name;\nrs.redirect(user.homePage());"),
    ("go", 'http.Redirect(w, in, "https://"+canonical+in.URL.RequestURI(), 301)'),
    ("typescript", "await sql`SELECT a FROM t WHERE b = ${name}`;"),
    ("go", 'switch name {\ncase "a", "b":\ndefault:\n    return\n}\ndb.Query("SELECT a FROM t ORDER BY " + name)'),
    ("go", 'if _, ok := orders[name]; !ok {\n    return\n}\ndb.Query("SELECT a FROM t ORDER BY " + name)'),
    ("go", 'id, err := strconv.Atoi(name)\ndb.Query(fmt.Sprintf("SELECT a FROM t WHERE id = %v", id))'),
    ("go", "os.ReadFile(filepath.Join(top, filepath.Base(name)))"),
    (
        "java",
        "Path p = TOP.resolve(name).normalize();\nif (!p.startsWith(TOP)) throw new Refused();\nFiles.readString(p);",
    ),
    ("java", 'if (!WORD.matcher(name).matches()) return "";\nRuntime.getRuntime().exec("ls " + name);'),
    ("typescript", "box.innerHTML = DOMPurify.sanitize(`<b>${name}</b>`);"),
    ("java", 'new ProcessBuilder("ls", "--", name).start();'),
    ("java", 'return "<p>" + HtmlUtils.htmlEscape(name) + "</p>";'),
    (
        "rust",
        'let order = match name.as_str() {\n    "a" | "b" => name,\n    _ => return Err(Fault),\n};\n'
        'let sql = format!("SELECT a FROM t ORDER BY {order}");',
    ),
    ("rust", 'let id: i64 = name.parse()?;\nlet sql = format!("SELECT a FROM t WHERE id = {id}");'),
    ("rust", 'Command::new("ls").arg(&name).output()?;'),
]


def test_input_is_followed_to_a_dangerous_call(kb):
    wrong = [(body, rule) for language, body, rule in UNSAFE if broken_in_handler(kb, language, body) != [rule]]
    assert wrong == []


def test_input_that_is_cleaned_or_guarded_is_left_alone(kb):
    assert [body for language, body in SAFE if broken_in_handler(kb, language, body)] == []


def test_input_reaching_eval_is_an_error_that_names_it_and_other_text_a_warning(kb):
    reply = kb.call("review_code", code='eval(request.args["x"])', file_path="a.py")
    (comment,) = reply["comments"]
    assert (reply["approved"], comment["severity"], comment["cwe"][0]) == (False, "error", 94)
    assert comment["message"] == 'A request\'s input is run as code: request.args["x"]'
    assert found(kb, "eval(formula)", "a.py") == [("SEC-005", "warning", 1)]


def test_lowering_a_rules_severity_lowers_each_of_its_checks(kb):
    kb.put(kb.get(".standard/SEC-005")["content"].replace("Severity: error", "Severity: info"), id=".standard/SEC-005")
    assert found(kb, 'eval(request.args["x"])\neval(formula)', "a.py") == [
        ("SEC-005", "info", 1),
        ("SEC-005", "info", 2),
    ]


def test_a_built_query_is_reported_once_where_it_is_built(kb):
    code = "q = 'SELECT a FROM t WHERE b = ' + request.args['b']\nq += ' LIMIT 1'\ndb.execute(q)\n"
    assert found(kb, code, "a.py") == [("SEC-003", "error", 1)]


def test_input_is_followed_into_a_function_of_the_same_file(kb):
    code = "def load(name):\n    return open(TOP + name).read()\n\n\ndef view():\n    return load({})\n"
    assert found(kb, code.format("request.args['f']"), "a.py") == [("SEC-013", "error", 2)]
    assert found(kb, code.format("'index.html'"), "a.py") == []


@pytest.mark.parametrize(
    ("parameter", "expected"),
    [("order: str", ["SEC-003"]), ("order: int", []), ("order: Order", []), ("order=Depends(chosen)", [])],
)
def test_a_handlers_parameter_is_input_unless_its_type_rules_text_out(kb, parameter, expected):
    code = (
        "class Order(str, Enum):\n    a = 'a'\n\n\n"
        f"@app.get('/a')\ndef view({parameter}):\n    db.execute(f'SELECT a FROM t ORDER BY {{order}}')\n"
    )
    assert [rule for rule, _, _ in found(kb, code, "a.py")] == expected


BEFORE = """KEY = os.environ['KEY']


def show(name):
    return len(name)


def view():
    return show(request.args['a'])


def sign(claims):
    return jwt.encode(claims, KEY)


def find(name):
    return redirect(name)


def old():
    eval(request.args['a'])
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("len(name)", "open(name)", [("SEC-013", 5)]),
        ("os.environ['KEY']", "'hunter2'", [("SEC-002", 13)]),
        ("def find", "@app.get('/<name>')\ndef find", [("SEC-014", 18)]),
        ("def old():\n", "def old():\n    log()\n", []),
    ],
)
def test_a_change_is_judged_with_the_unchanged_code_that_it_affects(kb, old, new, expected):
    reply = kb.call("review_code", code=BEFORE.replace(old, new), previous=BEFORE, file_path="a.py", whole_file=True)
    assert [(comment["rule"], comment["line"]) for comment in reply["comments"]] == expected


def test_tests_and_examples_are_held_to_fewer_rules(kb):
    code = "requests.get(url, verify=False)\npassword = 'k3J9x0Qm7TzR41vb'\nbreakpoint()\neval(request.args['x'])\n"
    in_source = sorted(rule for rule, _, _ in found(kb, code, "src/a.py"))
    assert in_source == ["ARCH-001", "CODE-003", "SEC-002", "SEC-005", "SEC-006"]
    for path in ("tests/test_a.py", "src/a_test.py", "examples/a.py"):
        assert sorted(rule for rule, _, _ in found(kb, code, path)) == ["CODE-003", "SEC-005"]


def test_rusts_tests_in_the_same_file_are_spared(kb):
    function = "fn client() {\n    builder.danger_accept_invalid_certs(true);\n}\n"
    assert found(kb, function, "src/a.rs") == [("SEC-006", "error", 2)]
    assert found(kb, f"#[cfg(test)]\nmod tests {{\n{function}}}\n", "src/a.rs") == []


def test_a_comment_neither_trips_a_check_nor_satisfies_one(kb):
    code = "def view(response):\n    response.set_cookie('session', token,  # httponly=True, secure=True\n    )\n"
    assert found(kb, code, "a.py") == [("SEC-020", "warning", 2)]
    assert found(kb, "// tls.Config{InsecureSkipVerify: true}\nvar a = 1\n", "a.go") == []


TEAM_RULE = """## SHOP-1: Sign what goes to the printer
- CWE: CWE-74

```yaml check python go
from: request
uses:
  - call: (?i)printer\\.send$
    cleaned_by: strip
```
"""


def test_a_team_writes_its_own_check_on_uses_for_several_languages(kb):
    kb.put(TEAM_RULE, tags={"kind": "standards"})
    assert broken_in_handler(kb, "python", "printer.send('a' + name)") == ["SHOP-1"]
    assert broken_in_handler(kb, "go", "printer.Send(name)") == ["SHOP-1"]
    assert broken_in_handler(kb, "python", "printer.send(name.strip())\nprinter.send('a')") == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cleaned_by", "cleaned", "unknown key 'cleaned'. Did you mean 'cleaned_by'"),
        ("strip", "strip(", "not a regular expression"),
        ("strip", "{a: b}", "cleaned_by is not text"),
        ("from: request", "from: requests", "Did you mean 'request'"),
        ("- call", "- named", "exactly one of the keys"),
        ("python go", "ruby", "only for go, java, python, rust, typescript"),
    ],
)
def test_an_unsound_check_on_uses_is_refused(kb, old, new, cause):
    with pytest.raises(InputError, match=cause):
        kb.put(TEAM_RULE.replace(old, new), tags={"kind": "standards"})


def test_prose_that_starts_like_a_field_stays_in_the_rationale(kb):
    prose = "In tests: use the fake clock.\nCWE: see the injection family."
    kb.put(f"## SHOP-1: Tell the time once\n\n{prose}\n", tags={"kind": "standards"})
    (rule,) = [rule for rule in kb.call("get_standards")["standards"] if rule["rule_id"] == "SHOP-1"]
    assert rule["rationale"] == prose


def test_a_rule_that_was_pasted_with_no_break_spaces_keeps_its_id_and_its_fields(kb):
    kb.put("# Ours\n\n##\xa0SHOP-1:\xa0Sign\n-\xa0Severity:\xa0error\n\nAlways.\n", tags={"kind": "standards"})
    own = [rule for rule in kb.call("get_standards")["standards"] if not rule["source"].startswith(".")]
    assert [(rule["rule_id"], rule["rule_title"], rule["severity"]) for rule in own] == [("SHOP-1", "Sign", "error")]
