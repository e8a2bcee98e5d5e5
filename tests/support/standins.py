"""Loopback servers that stand in for outside services, speaking their wire formats."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np


class _Handler(BaseHTTPRequestHandler):
    """Passes each request to the stand-in that owns the server."""

    def do_POST(self):
        stand_in = self.server.stand_in
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if "json" in self.headers["Content-Type"]:
            body = json.loads(body)
        stand_in.requests.append({"path": self.path, "headers": self.headers, "body": body})

        status = stand_in.status
        reply = {"error": {"type": "api_error", "message": "out of order"}}
        if status == 200:
            status, reply = stand_in.respond(self.path, body)
        if isinstance(reply, dict):
            self.answer(status, json.dumps(reply).encode())
        else:
            self.answer(status, reply, {"Content-Type": "text/event-stream"})

    def do_GET(self):
        self.answer(*self.server.stand_in.get(self.path, self.headers))

    def answer(self, status, data, extra_headers=None):
        """Send a response. `data` is bytes, or pieces of them without a stated length."""
        headers = {"Content-Type": "application/json", "retry-after-ms": "1"}
        pieces = data
        if isinstance(data, bytes):
            headers["Content-Length"] = len(data)
            pieces = [data]
        headers.update(extra_headers or {})
        try:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece)
        except ConnectionError:  # the client timed out, or was killed
            pass

    def log_message(self, *args):
        pass


class StandIn:
    """A server that records each POST in `requests`. Set `status` to make it fail.

    A subclass answers a POST in `respond`, and a GET in `get`.
    """

    def __init__(self):
        self.requests = []
        self.status = 200
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.stand_in = self
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}/v1"

    def get(self, path, headers):
        return 404, b"{}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.server.shutdown()
        self.server.server_close()


class Embeddings(StandIn):
    """An OpenAI-compatible embedding server. It refuses any text with the word POISON.

    The model `NAME-12` gives 12 dimensions: a sum of one random vector for each word, different for each model.
    """

    def __init__(self):
        super().__init__()
        self.before_reply = lambda texts: None

    @property
    def texts(self):
        return [text for request in self.requests for text in request["body"]["input"]]

    def settings(self, model="words-64"):
        return {"embedder": model, "embedder_url": self.url}

    def respond(self, path, body):
        self.before_reply(body["input"])
        if any("POISON" in text for text in body["input"]):
            return 400, {"error": {"message": "input refused"}}
        rows = [{"index": n, "embedding": self.vector(body["model"], text)} for n, text in enumerate(body["input"])]
        return 200, {"object": "list", "data": rows[::-1]}

    @staticmethod
    def vector(model, text):
        dimensions = int(model.rpartition("-")[2])
        total = np.zeros(dimensions)
        for word in re.findall(r"\w+", text.lower()) or ["."]:
            digest = hashlib.sha256(f"{model} {word}".encode()).digest()
            total += np.random.default_rng(int.from_bytes(digest[:8])).normal(size=dimensions)
        return total.tolist()


class ScriptedModel(StandIn):
    """A language model that speaks OpenAI's two protocols and Anthropic's, without streaming.

    It answers with `reply`, which is a text, or a function of the request as text.
    """

    def __init__(self):
        super().__init__()
        self.reply = "Nothing was scripted."

    def settings(self, model="scripted"):
        return {"model": model, "model_url": self.url}

    @property
    def prompts(self):
        return [json.dumps(request["body"], ensure_ascii=False) for request in self.requests]

    def respond(self, path, body):
        text = self.reply(json.dumps(body, ensure_ascii=False)) if callable(self.reply) else self.reply
        common = {"id": "reply-1", "model": body["model"]}
        if path.startswith("/v1/messages"):
            message = {"type": "message", "role": "assistant", "content": [{"type": "text", "text": text}]}
            usage = {"input_tokens": 1000, "output_tokens": 100}
            return 200, common | message | {"stop_reason": "end_turn", "usage": usage}
        if path == "/v1/responses":
            content = [{"type": "output_text", "text": text, "annotations": []}]
            output = [{"type": "message", "id": "m1", "role": "assistant", "status": "completed", "content": content}]
            usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
            rest = {"object": "response", "created_at": 1_790_000_000, "status": "completed"}
            return 200, common | rest | {"output": output, "usage": usage}
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
        usage = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
        return 200, common | {
            "object": "chat.completion",
            "created": 1_790_000_000,
            "choices": [choice],
            "usage": usage,
        }


class Site(StandIn):
    """A web site. Each of its `pages` is a body, a (status, body, headers), or a list of these to give in turn."""

    def __init__(self):
        super().__init__()
        self.pages = {}
        self.visits = []

    def get(self, path, headers):
        self.visits.append({"path": path, "headers": headers})
        page = self.pages.get(path, (404, b"", {}))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        if not isinstance(page, tuple):
            page = (200, page, {})
        status, body, extra_headers = page
        if isinstance(body, str):
            return status, body.encode(), {"Content-Type": "text/html"} | extra_headers
        return status, body, {"Content-Type": "application/octet-stream"} | extra_headers


class YouTube(Site):
    """The pages and the player's API from which a video's captions are read."""

    def __init__(self):
        super().__init__()
        self.videos = {}

    def publish(self, id, title, tracks):
        """Add a video. `tracks` maps a language, with `.auto` if automatic, to pairs of seconds and text."""
        self.pages[f"/watch?v={id}"] = '<script>ytcfg.set({"INNERTUBE_API_KEY": "key"})</script>'
        listed = []
        for name, cues in tracks.items():
            code, _, automatic = name.partition(".")
            path = f"/api/timedtext?v={id}&lang={name}"
            texts = "".join(f'<text start="{start}" dur="2">{text}</text>' for start, text in cues)
            self.pages[path] = f"<transcript>{texts}</transcript>"
            track = {"baseUrl": f"https://www.youtube.com{path}", "languageCode": code}
            listed.append(track | {"name": {"runs": [{"text": code}]}, "kind": "asr" if automatic else ""})
        details = {"title": title, "author": "Canal da Horta", "lengthSeconds": "200"}
        captions = {"captions": {"playerCaptionsTracklistRenderer": {"captionTracks": listed}}} if listed else {}
        self.videos[id] = {"playabilityStatus": {"status": "OK"}, "videoDetails": details} | captions

    def respond(self, path, body):
        return 200, self.videos[body["videoId"]]


class Speech(StandIn):
    """A transcription server. Like OpenAI's newer models, it refuses `verbose_json` unless `timed` is set."""

    timed = True

    def respond(self, path, body):
        cues = [{"start": 1.5, "text": " Good morning."}, {"start": 75.2, "text": " The boiler needs a new valve."}]
        text = "".join(cue["text"] for cue in cues)
        if b"verbose_json" not in body:
            return 200, {"text": text}
        if not self.timed:
            return 400, {"error": {"message": "unsupported"}}
        return 200, {"text": text, "segments": cues}
