"""The stage's own WebSocket. A slider costs no run of the page, and slow parts need no polling."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from knn_explorer.stage.conversation import PATIENCE_SECONDS, Conversation
from knn_explorer.stage.edits import is_slow
from knn_explorer.ui.session import SESSIONS, Session

UNKNOWN_VISIT = 4404  # the browser then asks Streamlit for a new one
PROGRESS_SECONDS = 0.3


async def talk(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        # The id comes in a message, since addresses end up in logs.
        first = json.loads(await socket.receive_text())
        session = SESSIONS.get(first["visit"])
        if session is None:
            await socket.close(UNKNOWN_VISIT)
        else:
            await Line(socket, session).run(first)


class Line:
    def __init__(self, socket: WebSocket, session: Session) -> None:
        self.socket, self.session = socket, session
        self.conversation = Conversation(session.visit)
        self.has_news = asyncio.Event()
        self.is_hearing = False

    async def run(self, first: dict[str, Any]) -> None:
        loop, listeners = asyncio.get_running_loop(), self.session.visit.listeners

        def wake() -> None:
            loop.call_soon_threadsafe(self.has_news.set)

        listeners.append(wake)
        await self._hear(first)
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            listeners.remove(wake)
            self.conversation.builder.client.release()

    async def _listen(self) -> None:
        while True:
            await self._hear(json.loads(await self.socket.receive_text()))

    async def _hear(self, said: dict[str, Any]) -> None:
        if any(map(is_slow, said["edits"])):
            self.is_hearing = True
            await asyncio.to_thread(self.conversation.hear, said)
            self.is_hearing = False
        else:
            self.conversation.hear(said)
        self.has_news.set()

    async def _speak(self) -> None:
        conversation, page = self.conversation, self.session.page
        seen, since = None, 0.0
        while True:
            self.has_news.clear()
            doing = (conversation.request.number, self.session.visit.settings)
            if doing != seen:
                seen, since = doing, time.monotonic()
            waited = time.monotonic() - since
            if not self.is_hearing and (reply := conversation.reply(waited, page.describe())):
                await self.socket.send_bytes(reply)
            pause = PROGRESS_SECONDS if conversation.builder.is_working or page.is_waiting else None
            if waited < PATIENCE_SECONDS:
                pause = PATIENCE_SECONDS - waited
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self.has_news.wait()
