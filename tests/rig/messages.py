"""This module keeps the rig's messages and answers, with the limits that Discord puts on them."""

import asyncio
import re
import time
from dataclasses import dataclass, field

EPHEMERAL = 1 << 6
LOADING = 1 << 7
V2 = 1 << 15


class ApiError(Exception):
    """Discord refuses a request. The arguments are the HTTP status, Discord's error code and the text."""


def walk(nodes):
    for node in nodes:
        yield node
        yield from walk(node.get("components", ()))


def unlinked(text):
    """Return the text with each link to a command written as the source writes it."""
    return re.sub(
        r"</([a-z ]+):\d+>(?: `(\w+:[^`]+)`)?", lambda found: f"`/{' '.join(filter(None, found.groups()))}`", text
    )


def live_buttons(nodes):
    """Map each enabled button's label to its `custom_id`. A bare number is named as people read it: "Stake 2"."""
    live = (node for node in nodes if node["type"] == 2 and not node.get("disabled"))
    return {re.sub(r"^[\d,]+$", r"Stake \g<0>", node["label"]): node["custom_id"] for node in live}


@dataclass
class Message:
    """A message shows its edits in the same object. To play a stale client, tap a `copy.copy` taken earlier."""

    data: dict
    only_for: int | None = None
    pings: dict | None = None
    """These are the `allowed_mentions` that the message was posted with."""

    @property
    def id(self):
        return int(self.data["id"])

    @property
    def text(self):
        displays = (node["content"] for node in walk(self.data["components"]) if node["type"] == 10)
        return unlinked("\n".join(filter(None, [self.data["content"], *displays]))).replace("\ufe0e", "")

    @property
    def alt_text(self):
        return "\n".join(
            item["description"] for node in walk(self.data["components"]) for item in node.get("items", ())
        )

    @property
    def buttons(self):
        return live_buttons(walk(self.data["components"]))


@dataclass
class Reply:
    user: int
    channel: int
    source: Message | None
    sent: float = field(default_factory=lambda: time.perf_counter())
    acked: asyncio.Event = field(default_factory=asyncio.Event)
    kind: int = 0
    """The callback's type is 4 for a message, 5 for thinking, 6 for a deferred update and 7 for an update."""
    latency: float = 0.0
    message: Message | None = None
    followups: list[Message] = field(default_factory=list)
    expired: bool = False
    kept_private: bool = False
    """Discord makes every answer private, whatever the bot asks."""

    @property
    def private(self):
        """Return the answer that only this user sees, or None. A newcomer's note does not count."""
        private = (message for message in (self.message, *self.followups) if message and message.only_for)
        return next((message for message in private if not _TIP.search(message.text + str(message.buttons))), None)


_TIP = re.compile("New here\\?|💡 Your ace|Keep the coach on")


def _media(data):
    return [item["media"] for node in walk(data["components"]) for item in node.get("items", ())]


def attach(files, data, before, ids):
    """Give each picture its file, which is new if its id is an index. Return the files that no picture shows."""
    had = {media["attachment_id"] for media in _media(before)}
    named = {}
    for file in files:
        if str(file["id"]) in had or int(file["id"]) < len(files):
            id_ = str(file["id"] if str(file["id"]) in had else next(ids))
            named[file["filename"]] = file | {"id": id_, "size": 1, "url": "", "proxy_url": ""}
    for media in _media(data):
        if not (file := named.pop(media["url"].removeprefix("attachment://"), None)):
            raise ApiError(400, 50035, "Invalid Form Body: a file that is not attached")
        media.update(url=f"http://127.0.0.1/{file['id']}/{file['filename']}?ex=0", attachment_id=file["id"])
    return list(named.values())


def check(data):
    """Raise `ApiError` if a message breaks any of Discord's limits."""
    nodes = list(walk(data["components"]))
    v2 = data["flags"] & V2
    ids = [node["custom_id"] for node in nodes if "custom_id" in node]
    if not (data["content"] or data["embeds"] or nodes or data["flags"] & LOADING):
        raise ApiError(400, 50006, "Cannot send an empty message")
    faults = {
        "text too long": len(data["content"]) > 2000 or sum(len(n.get("content", "")) for n in nodes) > 4000,
        "custom_id repeated or too long": len(set(ids)) < len(ids) or any(len(i) > 100 for i in ids),
        "label too long": any(len(n.get("label") or "") > 80 for n in nodes),
        "row too full or empty": any(not 1 <= len(n["components"]) <= 5 for n in nodes if n["type"] == 1),
        "too many components": len(nodes) > 40 if v2 else len(data["components"]) > 5,
        "content or embeds with Components V2": v2 and (data["content"] or data["embeds"]),
    }
    if wrong := [name for name, fault in faults.items() if fault]:
        raise ApiError(400, 50035, f"Invalid Form Body: {wrong}")
