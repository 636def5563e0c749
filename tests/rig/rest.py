"""This module serves the HTTP routes that a card-table bot uses, and keeps the state behind them."""

import re
import time
from collections import defaultdict

from bot.chat.kit.card_emojis import EMOJI_NAMES
from tests.rig.messages import EPHEMERAL, LOADING, V2, ApiError, Message, attach, check
from tests.rig.transport import Transport

APP = 10**17 + 1
GUILD = 10**17 + 2
TOKEN = "rig.not-a-real.token"
STAMP = "2024-01-01T00:00:00+00:00"
DEADLINE = 3.0
TOKEN_SECONDS = 15 * 60
MOST_FOLLOW_UPS = 5
ME = {"id": str(APP), "username": "bot", "discriminator": "0", "avatar": None, "bot": True}


def _snowflakes(last=0):
    while True:
        last = max(last + 1, (int(time.time() * 1000) - 1_420_070_400_000) << 22)
        yield last


class Rest(Transport):
    def __init__(self, channels, latency):
        super().__init__(latency)
        self.ids = _snowflakes()
        self.channels = {next(self.ids): {} for _ in range(channels)}
        """Each channel holds its messages by id."""
        self.unknown = []
        self.commands = []
        self.emojis = []
        self.posted = defaultdict(int)
        """This counts how many public messages each channel has had."""
        self.on_shown = lambda message: None
        self.application = {"id": str(APP), "name": "bot", "verify_key": ""}
        self.application |= {"owner": ME, "bot_public": False, "bot_require_code_grant": False}
        self.application |= {"description": "Cards", "icon": "0" * 32, "integration_types_config": {"0": {}, "1": {}}}
        self.port = 0
        self.application |= {"privacy_policy_url": "https://example.invalid/privacy"}
        self.logins_left = 1000
        self.second_answer = 400, 40060, "Interaction has already been acknowledged."
        """Discord gives this refusal to a second answer to an interaction."""
        self.objects_to = lambda command: False
        """This function tells which commands Discord will not register."""
        self.without_the_bot = set()
        """These are the channels of conversations, and of servers that the bot is not in."""
        self.mistakes = []
        """These requests could never have worked in a channel without the bot."""
        self.members = {}
        """Members are kept by user id, and each is the same in every server."""
        self.automod_blocks = set()
        """The messages with these ids may not be changed."""
        self._nonces = {}
        hook = r"webhooks/\d+/([^/]+)"
        app = r"applications/\d+"
        routes = {
            r"POST interactions/\d+/([^/]+)/callback": self._callback,
            f"(GET|PATCH|DELETE) {hook}/messages/([^/]+)": self._hook_message,
            f"POST {hook}": self._followup,
            r"POST channels/(\d+)/messages": self._post,
            r"GET channels/(\d+)/messages": self._history,
            r"(GET|PATCH|DELETE) channels/(\d+)/messages/(\d+)": self._message,
            r"PUT channels/(\d+)/messages/pins/(\d+)": self._pin,
            r"GET guilds/\d+/members/(\d+)": lambda _, user: self.members[int(user)],
            r"(PUT|DELETE) guilds/\d+/members/(\d+)/roles/(\d+)": self._member_role,
            "GET users/@me": lambda _: ME,
            "GET (?:oauth2/)?applications/@me": lambda _: self.application,
            "PATCH applications/@me": lambda body: self.application.update(body) or self.application,
            "GET gateway(?:/bot)?": self._gateway,
            f"(GET|PUT) {app}/commands": self._commands,
            f"POST {app}/commands": self._command,
            rf"PUT {app}/guilds/\d+/commands": self._server_commands,
            f"GET {app}/emojis": lambda _: {"items": self.emojis},
            f"POST {app}/emojis": self._emoji,
        }
        self._routes = [(re.compile(pattern), handler) for pattern, handler in routes.items()]

    def add_the_card_emojis(self):
        """Add the card emojis to the application, which spares the bot from uploading them."""
        self.emojis += [{"id": str(next(self.ids)), "name": name} for name in EMOJI_NAMES.values()]

    def post(self, channel, words):
        """Put a message of the bot's in a channel, as if from an earlier run."""
        return self._create({"flags": V2, "components": [{"type": 10, "content": words}]}, channel)

    def chat(self, channel, words):
        """Put a member's message in a channel."""
        message = self._create({"content": words}, channel)
        message.data["author"] = {**ME, "id": str(GUILD + 99), "username": "member", "bot": False}

    def seen_by(self, user, channel):
        """List the messages that someone sees in a channel, oldest first."""
        return [message for message in self.channels[channel].values() if message.only_for in (None, user)]

    def _route(self, request, path, body):
        if not path.startswith(("interactions/", "webhooks/")) and request.headers["Authorization"] != f"Bot {TOKEN}":
            raise ApiError(401, 0, "401: Unauthorized")
        if path.startswith("channels/") and int(path.split("/")[1]) in self.without_the_bot:
            self.mistakes.append(f"{request.method} {path}")
            raise ApiError(404, 10003, "Unknown Channel")
        for pattern, handler in self._routes:
            if found := pattern.fullmatch(f"{request.method} {path}"):
                return handler(body, *found.groups())
        self.unknown.append(f"{request.method} {path}")
        raise ApiError(404, 0, "404: Not Found")

    def _gateway(self, _):
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000, "max_concurrency": 1}
        return {"url": f"ws://127.0.0.1:{self.port}/", "shards": 1, "session_start_limit": limit}

    def _commands(self, body, method):
        if method == "PUT":
            has_entry_point = any(command.get("type") == 4 for command in self.commands)
            keeps_entry_point = any(command.get("type") == 4 for command in body)
            if has_entry_point and not keeps_entry_point:
                raise ApiError(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
            supported = set(map(int, self.application["integration_types_config"]))
            if any(not supported.issuperset(command.get("integration_types") or ()) for command in body):
                raise ApiError(400, 50035, "Invalid Form Body: integration_types")
            self.commands = list(map(self._accepted, body))
        return self.commands

    def _command(self, body):
        accepted = self._accepted(body)
        self.commands = [*(command for command in self.commands if command["name"] != body["name"]), accepted]
        return accepted

    def _accepted(self, command):
        if self.objects_to(command):
            raise ApiError(400, 50035, "Invalid Form Body: description")
        return {"application_id": str(APP), **command, "id": str(next(self.ids))}

    def _server_commands(self, body):
        self.commands = [command for command in self.commands if "guild_id" not in command] + body
        return body

    def _emoji(self, body):
        if not re.fullmatch(r"\w{2,32}", body["name"]) or any(e["name"] == body["name"] for e in self.emojis):
            raise ApiError(400, 50035, "Invalid Form Body: emoji name")
        self.emojis.append({"id": str(next(self.ids)), "name": body["name"]})
        return self.emojis[-1]

    def _callback(self, body, token):
        reply = self.replies.get(token)
        if reply and reply.kind:
            raise ApiError(*self.second_answer)
        if not reply or (latency := time.perf_counter() - reply.sent) > DEADLINE:
            raise ApiError(404, 10062, "Unknown interaction")
        kind = body["type"]
        data = body.get("data") or {}
        if kind in (4, 5):
            flags = data.get("flags", 0) | LOADING * (kind == 5) | EPHEMERAL * reply.kept_private
            reply.message = self._create({**data, "flags": flags}, reply.channel, reply.user)
        elif kind in (6, 7) and reply.source:
            reply.message = self._find(reply.channel, reply.source.id)
            if kind == 7:
                self._edit(reply.message, data)
        else:
            raise ApiError(400, 50035, "Invalid Form Body: callback type")
        reply.kind = kind
        reply.latency = latency
        reply.acked.set()
        resource = {"type": kind, **({"message": reply.message.data} if kind in (4, 7) else {})}
        about = {
            "response_message_id": reply.message.data["id"],
            "response_message_ephemeral": bool(reply.message.only_for),
        }
        return {"interaction": {"id": token[1:], **about}, "resource": resource}

    def _answered(self, token):
        reply = self.replies.get(token)
        if not reply or not reply.kind:
            raise ApiError(404, 10015, "Unknown Webhook")
        if reply.expired or time.perf_counter() > reply.sent + TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return reply

    def _followup(self, body, token):
        reply = self._answered(token)
        if reply.channel in self.without_the_bot and len(reply.followups) >= MOST_FOLLOW_UPS:
            self.mistakes.append("a sixth follow-up")
            raise ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages")
        body["flags"] = body.get("flags", 0) | EPHEMERAL * reply.kept_private
        if reply.message.data["flags"] & LOADING:  # The first follow-up takes the place of "thinking".
            reply.followups.append(self._edit(reply.message, body))
        else:
            reply.followups.append(self._create(body, reply.channel, reply.user))
        return reply.followups[-1].data

    def _hook_message(self, body, method, token, which):
        reply = self._answered(token)
        return self._message(
            body, method, reply.channel, reply.message.id if which == "@original" else which, reply.user
        )

    def _message(self, body, method, channel, which, viewer=0):
        message = self._find(int(channel), int(which))
        if message.only_for not in (None, viewer):
            raise ApiError(404, 10008, "Unknown Message")
        if method == "DELETE":
            del self.channels[int(channel)][int(which)]
            return None
        return message.data if method == "GET" else self._edit(message, body).data

    def _post(self, body, channel):
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return self._nonces[body["nonce"]].data
        message = self._nonces[body.get("nonce")] = self._create(body, int(channel))
        return message.data

    def _history(self, _, channel):
        return [message.data for message in reversed(self._messages_in(int(channel)).values()) if not message.only_for]

    def _pin(self, _, channel, which):
        self._find(int(channel), int(which)).data["pinned"] = True

    def _member_role(self, _, method, user, role):
        member = self.members[int(user)]
        others = [held for held in member["roles"] if held != role]
        member["roles"] = [*others, role] if method == "PUT" else others

    def _find(self, channel, message):
        if message not in self._messages_in(channel):
            raise ApiError(404, 10008, "Unknown Message")
        return self.channels[channel][message]

    def _messages_in(self, channel):
        if channel not in self.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        return self.channels[channel]

    def _create(self, body, channel, user=None):
        messages = self._messages_in(channel)
        data = {"id": str(next(self.ids)), "channel_id": str(channel), "author": ME, "timestamp": STAMP, "flags": 0}
        data |= {"type": 0, "content": "", "embeds": [], "components": [], "attachments": [], "mentions": []}
        message = Message(data, user if body.get("flags", 0) & EPHEMERAL else None, body.get("allowed_mentions"))
        messages[message.id] = self._edit(message, body)
        self.posted[channel] += not message.only_for
        return message

    def _edit(self, message, body):
        if message.id in self.automod_blocks:
            raise ApiError(400, 200000, "Message was blocked by automatic moderation")
        changed = body.keys() & {"content", "embeds", "components"}
        data = message.data | {key: body[key] or type(message.data[key])() for key in changed}
        data["flags"] = data["flags"] & V2 | body.get("flags", 0) & ~EPHEMERAL | EPHEMERAL * bool(message.only_for)
        if "components" in body:
            data["attachments"] = attach(body.get("attachments", ()), data, message.data, self.ids)
        check(data)
        message.data = data
        self.on_shown(message)
        return message
