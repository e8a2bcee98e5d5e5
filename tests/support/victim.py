"""Writes, indexes and runs jobs until it is killed. Each line that it prints is a write that has been acknowledged."""

import json
import random
import sys
from itertools import count
from pathlib import Path

from lorewell import Lorewell

name = sys.argv[1]
rng = random.Random(sys.argv[1])
with Lorewell() as kb:
    print(flush=True)
    for n in count():
        id = f"{name}-{n}"
        text = " ".join(f"word{rng.randrange(300)}" for _ in range(rng.choice([5, 50, 700])))
        match rng.choice(["put", "put", "append", "delete", "add", "jobs"]):
            case "put":
                kb.put(text, id=id, tags={"thread": name, "references": "log"})
                print(json.dumps([id, text]), flush=True)
            case "append":
                kb.call("append", id="log", text=id)
                print(json.dumps(["log", id]), flush=True)
            case "delete":
                kb.call("delete", id=kb.put(text, id=id)["id"])
                print(json.dumps([id, None]), flush=True)
            case "add":
                for number in range(4):
                    Path("folder", f"{rng.randrange(30)}.md").write_text(f"{number} [[{rng.randrange(30)}]] {text}")
                (last := Path("folder", f"{id}.md")).write_text(text)
                kb.add("folder")
                print(json.dumps([last.absolute().as_uri(), text]), flush=True)
            case "jobs":
                kb.wait()
