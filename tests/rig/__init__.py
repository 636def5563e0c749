"""The rig is a loopback stand-in for Discord, which drives a bot in its own process as a black box.

    async with Wire() as wire:
        await wire.start(HOLECARD_RUN, {"HOLECARD_DATABASE": path})
        ann, channel = wire.user("ann"), wire.channels[0]
        dealt = await wire.slash(ann, channel, "deal", stake=2)
        await wire.click(ann, dealt.message, "Hit")
        wire.faults.add("PATCH .*", status=503)
        await wire.restart()  # kill -9 and start; the messages stay

It is for what simcord cannot do: kills, stale and simultaneous taps, latency, a slow line, broken connections and load.
It does not model TLS, channel permissions or autocomplete.
"""
