"""Simulated students, who speak to the server over Streamlit's websocket as a browser does."""

import asyncio
import json
import random
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

from benchmarks.harness import read_reply

MAP_WIDTH = 590  # on a 1366x768 screen
FIRST_POLL, SLOWEST_POLL = 0.12, 0.7  # as in channel.js


class Student:
    def __init__(self, socket: ClientConnection, dice: random.Random) -> None:
        self.socket, self.dice = socket, dice
        self.query = f"data=moons&seed={dice.randrange(1_000_000)}"
        self.errors = 0

    async def rerun(self, widgets: list[WidgetState], fragment: str = "") -> None:
        message = BackMsg()
        message.rerun_script.query_string = self.query
        message.rerun_script.fragment_id = fragment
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
        """Returns once the picture is right."""
        raise NotImplementedError

    async def idle_until(self, moment: float) -> None:
        await asyncio.sleep(moment - asyncio.get_running_loop().time())


class ExplorerStudent(Student):
    """Asks the server about every k, even where a browser would already have painted it."""

    async def arrive(self) -> None:
        self.held: dict[str, str] = {}
        self.frames: list[list[int]] = []
        self.number = 0
        await self.rerun([])
        await self._hear_reply()
        await self._ask([])

    async def change(self, setting: str, value: float) -> None:
        text = f"{value},0.25" if setting == "pin" else value
        await self._ask([{"set": {setting: text}, "number": self.number + 1}])
        while self._lacks_picture():
            await self._ask([])

    async def idle_until(self, moment: float) -> None:
        """Collects the maps for other values of k, as the browser does."""
        pause, clock = FIRST_POLL, asyncio.get_running_loop().time
        if self.reply["askAgain"]:
            await self._ask([])
        while self.reply["moreToCome"] and clock() + pause < moment:
            await asyncio.sleep(pause := pause * 1.3 if pause < SLOWEST_POLL else pause)
            await self._ask([], idle=True)
        await super().idle_until(moment)

    def _lacks_picture(self) -> bool:
        k = self.reply["settings"]["k"]
        has_k = any(first <= k < first + count for first, count in self.frames)
        return not has_k or any(
            self.held.get(slot) != self.reply["keys"][slot] for slot in ("scene", "pin", "frames")
        )

    async def _ask(self, edits: list[dict[str, Any]], idle: bool = False) -> None:
        self.number += 1
        request = {"number": self.number, "visit": self.reply["visit"], "edits": edits, "idle": idle}
        request |= {
            "held": self.held,
            "frames": self.frames,
            "width": MAP_WIDTH,
            "moving": False,
            "hovering": False,
        }
        await self.rerun(
            [WidgetState(id=self.widget, json_value=json.dumps({"request": request}))], self.fragment
        )
        await self._hear_reply()

    async def _hear_reply(self) -> None:
        while True:
            delta = (await self.hear()).delta
            if not delta.new_element.bidi_component.bytes:
                continue
            stage = delta.new_element.bidi_component
            self.widget, self.fragment = stage.id, delta.fragment_id
            self.reply = read_reply(stage.bytes)
            for slot, part in self.reply["parts"]:
                key = self.reply["keys"][slot]
                if slot == "frames":
                    self.frames = [
                        *(self.frames if self.held.get(slot) == key else []),
                        [part["first"], part["count"]],
                    ]
                self.held[slot] = key
            if self.reply["number"] >= self.number:
                return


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
