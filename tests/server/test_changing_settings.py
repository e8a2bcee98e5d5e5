"""What a change of settings does to the work that a server has in hand."""

import json
import threading

from tests.support.vendors import Say
from tests.support.waiting import eventually


def test_a_running_worker_goes_on_and_the_next_has_the_new_model(vendors, serve):
    has_started = threading.Event()
    release = threading.Event()

    def pause():
        has_started.set()
        release.wait(60)

    vendors.script["gpt-6-old"] = lambda body: Say("Forty sheep.", pause=pause)
    vendors.script["gpt-6-new"] = lambda body: "Nine goats."
    server = serve()

    def use_model(name):
        assert server.http.put("/api/settings", json={"mini_model": f"openai:{name}"}).status_code == 200

    def outcome(run):
        eventually(lambda: server.call("get_run", run=run)["status"] not in ("queued", "running"))
        ended = server.call("get_run", run=run)
        return ended["status"], ended["summary"].get("result")

    use_model("gpt-6-old")
    first = server.call("delegate", task="Count the sheep")["run"]
    assert has_started.wait(60)
    use_model("gpt-6-new")
    second = server.call("delegate", task="Count the goats")["run"]
    assert outcome(second) == ("completed", "Nine goats.")
    release.set()
    assert outcome(first) == ("completed", "Forty sheep.")


def test_the_next_job_has_the_new_model(vendors, serve):
    vendors.reply = lambda request: f"Summed up by {json.loads(request)['model']}."
    server = serve()
    assert server.http.put("/api/settings", json={"model": "openai:gpt-6-new"}).status_code == 200
    server.call("put", id="flock", content="The flock grazes on the hill. " * 20)
    eventually(lambda: server.call("get", id="flock")["summary"] == "Summed up by gpt-6-new.")
