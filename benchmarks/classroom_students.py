"""Simulated students, who speak to the server over its WebSockets as a browser does."""

import asyncio
import json
from contextlib import AsyncExitStack
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server, read_reply

MAP_WIDTH = 610  # on a 1366x768 screen


class Student(AsyncExitStack):
    """Arrives on entering, with the first map, and closes the tab on leaving."""

    def __init__(self, server: Server, query: str) -> None:
        super().__init__()
        self.server, self.query = server, query
        self.errors = 0

    async def __aenter__(self) -> Self:
        self.socket = await self.open_socket("_stcore/stream", subprotocols=["streamlit"])
        await self.arrive()
        return self

    async def open_socket(self, path: str, **options: Any) -> ClientConnection:
        address = f"ws://127.0.0.1:{self.server.port}/{path}"
        return await self.enter_async_context(
            connect(address, max_size=None, proxy=None, ping_interval=None, open_timeout=60, **options)
        )

    async def rerun(self, widgets: list[WidgetState]) -> None:
        message = BackMsg()
        message.rerun_script.query_string = self.query
        message.rerun_script.widget_states.widgets.extend(widgets)
        await self.socket.send(message.SerializeToString())

    async def hear(self) -> ForwardMsg:
        message = ForwardMsg.FromString(await self.socket.recv(decode=False))
        element = message.delta.new_element
        self.errors += element.HasField("exception") or "knn-problem" + '"' in element.html.body
        return message

    async def arrive(self) -> None:
        raise NotImplementedError

    async def change(self, setting: str, value: float) -> None:
        """Returns once the map is right."""
        raise NotImplementedError


class ExplorerStudent(Student):
    """Asks the server about every k, even where a browser would already have painted it."""

    async def arrive(self) -> None:
        self.number, self.reply = 0, dict[str, Any]()
        self.maps: dict[str, set[int]] = {}
        self.heard = asyncio.Event()
        await self.rerun([])
        while not (mount := (await self.hear()).delta.new_element.bidi_component).json:
            pass
        self.visit = json.loads(mount.json)["visit"]
        self.stage = await self.open_socket("knn/stage")
        for listen in (self._listen_to_page, self._listen_to_stage):
            self.callback(asyncio.create_task(listen()).cancel)
        await self.edit({})

    async def change(self, setting: str, value: float) -> None:
        await self.edit({"set": {setting: f"{value},0.25" if setting == "pin" else value}})

    async def edit(self, edit: dict[str, Any]) -> None:
        self.number += 1
        request = {"visit": self.visit, "number": self.number, "edits": [edit | {"number": self.number}]}
        await self.stage.send(json.dumps(request | {"width": MAP_WIDTH, "moving": False, "hovering": False}))
        while not self._has_map():
            self.heard.clear()
            await self.heard.wait()

    def _has_map(self) -> bool:
        reply = self.reply
        if reply.get("number", 0) < self.number or reply["progress"].keys() & {"scene", "pin"}:
            return False
        return "frames" not in reply["progress"] or reply["settings"]["k"] in self.maps.get(
            reply["keys"]["frames"], ()
        )

    async def _listen_to_page(self) -> None:
        while True:
            await self.hear()

    async def _listen_to_stage(self) -> None:
        while True:
            self.reply = read_reply(await self.stage.recv(decode=False))
            for part in (part for slot, part in self.reply["parts"] if slot == "frames"):
                key, ks = self.reply["keys"]["frames"], range(part["first"], part["first"] + part["count"])
                self.maps = {key: self.maps.get(key, set()).union(ks)}
            self.errors += bool(self.reply["notices"])
            self.heard.set()


class UsualStudent(Student):
    async def arrive(self) -> None:
        self.sliders: dict[str, WidgetState] = {}
        await self._run()

    async def change(self, setting: str, value: float) -> None:
        label = {"k": "k", "pin": "Pin", "weighting": "Weighting", "train": "Training share"}[setting]
        self.sliders[label].double_array_value.data[:] = [value]
        await self._run()

    async def _run(self) -> None:
        await self.rerun(list(self.sliders.values()))
        while not (element := (await self.hear()).delta.new_element).HasField("plotly_chart"):
            if element.HasField("slider") and element.slider.label not in self.sliders:
                state = self.sliders[element.slider.label] = WidgetState(id=element.slider.id)
                state.double_array_value.data[:] = element.slider.default
