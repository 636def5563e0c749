"""Messages and answers as the rig keeps them, with the limits that Discord puts on them."""

import asyncio
import time
from dataclasses import dataclass, field

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15


class ApiError(Exception):
    """Arguments: HTTP status, Discord's error code, text."""


def walk(nodes):
    for node in nodes:
        yield node
        yield from walk(node.get("components", ()))


@dataclass
class Message:
    """Live: edits show up in the same object. Tap a `copy.copy` taken earlier to play a stale client."""

    data: dict
    only_for: int | None = None
    pings: dict | None = None
    """The `allowed_mentions` that it was posted with."""

    @property
    def id(self):
        return int(self.data["id"])

    @property
    def text(self):
        displays = (node["content"] for node in walk(self.data["components"]) if node["type"] == 10)
        return "\n".join(filter(None, [self.data["content"], *displays])).replace("\ufe0e", "")

    @property
    def alt_text(self):
        return "\n".join(
            item["description"] for node in walk(self.data["components"]) for item in node.get("items", ())
        )

    @property
    def buttons(self):
        """Each label, with its `custom_id`."""
        return {node["label"]: node["custom_id"] for node in walk(self.data["components"]) if node["type"] == 2}


@dataclass
class Reply:
    user: int
    channel: int
    source: Message | None
    sent: float = field(default_factory=time.perf_counter)
    acked: asyncio.Event = field(default_factory=asyncio.Event)
    kind: int = 0
    """The callback's type: 4 message, 5 thinking, 6 deferred update, 7 update."""
    latency: float = 0.0
    message: Message | None = None
    followups: list[Message] = field(default_factory=list)
    expired: bool = False

    @property
    def private(self):
        """The answer that only this user sees, if there is one. A newcomer's note is none."""
        private = (message for message in (self.message, *self.followups) if message and message.only_for)
        return next((message for message in private if "New here?" not in message.text), None)


def check(data):
    nodes, v2 = list(walk(data["components"])), data["flags"] & V2
    ids = [node["custom_id"] for node in nodes if "custom_id" in node]
    named = {item["media"]["url"].removeprefix("attachment://") for node in nodes for item in node.get("items", ())}
    if not (data["content"] or data["embeds"] or nodes or data["flags"] & LOADING):
        raise ApiError(400, 50006, "Cannot send an empty message")
    faults = {
        "text too long": len(data["content"]) > 2000 or sum(len(n.get("content", "")) for n in nodes) > 4000,
        "custom_id repeated or too long": len(set(ids)) < len(ids) or any(len(i) > 100 for i in ids),
        "label too long": any(len(n.get("label") or "") > 80 for n in nodes),
        "row too full or empty": any(not 1 <= len(n["components"]) <= 5 for n in nodes if n["type"] == 1),
        "a file that is not attached": not named <= {file["filename"] for file in data["attachments"]},
        "too many components": len(nodes) > 40 if v2 else len(data["components"]) > 5,
        "content or embeds with Components V2": v2 and (data["content"] or data["embeds"]),
    }
    if wrong := [name for name, fault in faults.items() if fault]:
        raise ApiError(400, 50035, f"Invalid Form Body: {wrong}")
