import pytest

pytestmark = pytest.mark.databases

PYTHON = """Traceback (most recent call last):
  File "{root}/app/main.py", line {line}, in <module>
    start()
  File "{root}/app/cache.py", line 3{line}, in {function}
    client.ping()
    ^^^^^^^^^^^^^
redis.exceptions.ConnectionError: Error 111 connecting to {host}:6379. Connection refused."""
NODE = """{root}/server.js:{line}
    throw error;
    ^

TypeError: Cannot read properties of undefined (reading 'id')
    at {function} ({root}/routes/orders.js:{line}:21)
    at process.processTicksAndRejections (node:internal/process/task_queues:{line}:5)

Node.js v2{line}.1.0"""
JAVA = """2026-03-{line} 10:{line}:01 ERROR Exception in thread "pool-{line}" \
java.lang.IllegalStateException: No session 4f{line}a9c
\tat com.shop.Cart.{function}(Cart.java:{line})
\tat java.base/java.lang.Thread.run(Thread.java:8{line})
Caused by: java.net.ConnectException: Cannot reach {host}:5432
\t... {line} more"""
HERE = {"root": "/home/dev/shop", "line": 12, "host": "10.0.0.7", "function": "load"}
THERE = {"root": r"C:\Users\Build Agent\shop", "line": 27, "host": "cache.internal", "function": "load"}


def record(kb, message, solution="fix", **more):
    return kb.call("record_error_solution", error_message=message, solution=solution, **more)


def search(kb, message, **more):
    return kb.call("search_error", error_message=message, **more)


@pytest.mark.parametrize("traceback", [PYTHON, NODE, JAVA])
def test_a_traceback_from_another_machine_is_the_same_error(either, traceback):
    first = record(either, traceback.format(**HERE))
    again = traceback.format(**THERE).replace("\n", "\r\n")
    assert (search(either, again)["seen_before"], record(either, again)["id"]) == (True, first["id"])
    elsewhere = search(either, traceback.format(**HERE | {"function": "render"}))
    assert (elsewhere["seen_before"], elsewhere["results"][0]["same_error"]) == (False, False)


def test_the_last_line_of_a_traceback_is_enough(kb):
    record(kb, PYTHON.format(**HERE))
    assert search(kb, PYTHON.format(**THERE).split("\n")[-1])["seen_before"]


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("Request failed with status code {}", 404, 500),
        ("HTTP {} from the orders service", 404, 500),
        ("GET /api/orders/17 {} in 12ms", 404, 500),
        ("Process finished with exit code {}", 1, 137),
        ("Container worker-7f9c exited ({})", 1, 137),
        ("Command 'make' returned non-zero exit status {}.", 1, 2),
        ("OSError: [Errno {}] while writing the cache", 13, 28),
        ("error TS{}: the build failed", 2345, 2322),
        (PYTHON.format(**HERE).rpartition("\n")[0] + "\nModuleNotFoundError: No module named '{}'", "cv2", "h5py"),
        ("Error: Cannot find module '{}'", "./config", "./routes/users"),
        ("java.lang.NoClassDefFoundError: {}", "org/slf4j/Logger", "javax/xml/bind/Binder"),
        ("TypeError: fetch failed\n    at load (a.js:1:2)\n  [cause]: Error: {}", "refused", "certificate expired"),
        (
            '  File "a.py", line 1, in f\nValidationError: 1 validation error for Settings\n{}\n  Required',
            "host",
            "port",
        ),
        ("java.lang.NullPointerException\n\tat a.B.{}(B.java:1)\n\tat a.B.main(B.java:9)", "load", "save"),
    ],
)
@pytest.mark.one_case_on_postgres
def test_codes_and_names_tell_errors_apart(kb, template, first, second):
    record(kb, template.format(first))
    assert [search(kb, template.format(value))["seen_before"] for value in (first, second)] == [True, False]


def test_solutions_accumulate_and_rank_by_their_record(either):
    message = "Redis connection timed out after {}ms"
    tries = [
        ("Restart it", False),
        ("Raise the timeout", True),
        ("Retry with backoff", True),
        ("retry with backoff.", True),
    ]
    for number, (solution, worked) in enumerate(tries):
        record(either, message.format(number), solution, worked=worked)
    found = search(either, message.format(5000))["results"]
    assert [(hit["solution"], hit["worked"], hit["failed"], hit["status"]) for hit in found] == [
        ("Retry with backoff", 2, 0, "worked"),
        ("Raise the timeout", 1, 0, "worked"),
        ("Restart it", 0, 1, "failed"),
    ]
    assert search(either, "The kiln cracked")["results"] == []


def test_the_context_breaks_a_tie(kb):
    record(kb, "Redis timed out", "Wait for it to load", context="at startup")
    record(kb, "Redis timed out", "Add a replica", context="under load")
    best = [search(kb, "Redis timed out", context=text)["results"][0]["solution"] for text in ("startup", "heavy load")]
    assert best == ["Wait for it to load", "Add a replica"]


def test_an_error_is_its_projects_unless_it_has_none(kb, connect):
    shop = connect(project="shop")
    blog = connect(project="blog")
    record(shop, "Disk quota exceeded")
    record(kb, "Certificate has expired")
    assert [search(blog, text)["seen_before"] for text in ("Disk quota exceeded", "Certificate has expired")] == [
        False,
        True,
    ]
    assert record(blog, "Disk quota exceeded")["status"] == "created"


def test_a_very_long_error_is_trimmed_and_not_refused(kb):
    message = "Traceback (most recent call last):\n" + '  File "a.py", line 1, in walk\n    walk()\n' * 5000
    record(kb, message + "RecursionError: too deep ```")
    assert (
        search(kb, message + "RecursionError: too deep ```")["results"][0]["error_message"]
        == "RecursionError: too deep ```"
    )


def test_a_logs_margin_and_level_are_no_part_of_an_error(kb):
    record(kb, PYTHON.format(**HERE))
    record(kb, "Redis connection timed out")
    last = PYTHON.format(**THERE).split("\n")[-1]
    logged = "\n".join(f"web-1  | {line}" for line in PYTHON.format(**THERE).split("\n"))
    forms = [logged, f">   ping()\nE       {last}\n", "2026-03-04 10:00:01 ERROR [worker] Redis connection timed out"]
    assert [search(kb, form)["seen_before"] for form in forms] == [True] * 3
