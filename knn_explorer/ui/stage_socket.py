"""The stage's own WebSocket, and the route for its downloads. A slider costs no run of the page.

The visit's id comes in a message or a header, since addresses end up in logs.
"""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from knn_explorer.runtime import SCHEDULER, Client
from knn_explorer.stage.conversation import PATIENCE_SECONDS, Conversation
from knn_explorer.ui.session import SESSIONS, Session
from knn_explorer.wording import InputError

UNKNOWN_VISIT = 4404  # the browser then asks Streamlit for a new one
PROGRESS_SECONDS = 0.3


async def talk(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        first = json.loads(await socket.receive_text())
        session = SESSIONS.get(first["visit"])
        if session is None:
            await socket.close(UNKNOWN_VISIT)
        else:
            await Connection(socket, session).run(first)


async def send_download(request: Request) -> Response:
    """Answers with a file that is ready, or with a sentence that says why there is none."""
    session = SESSIONS.get(request.headers.get("knn-visit", ""))
    if session is None:
        return Response(status_code=404)
    try:
        content = session.downloads.take(request.path_params["number"])
    except InputError as error:
        return PlainTextResponse(session.visit.words(error.message), 409)
    finally:
        session.visit.notify()
    return Response(content, media_type="application/octet-stream")


class Connection:
    """Listens to one stage, replies as parts get ready, and has Streamlit's part of the page follow."""

    def __init__(self, socket: WebSocket, session: Session) -> None:
        self.socket, self.session = socket, session
        self.conversation = Conversation(session.visit)
        self.has_news, self.is_run_due = asyncio.Event(), asyncio.Event()

    async def run(self, first: dict[str, Any]) -> None:
        wake, listeners = _setter_of(self.has_news), self.session.visit.listeners
        listeners.append(wake)
        tasks = []
        try:
            await self._hear(first)
            tasks = [asyncio.create_task(each()) for each in (self._listen, self._speak, self._run_page)]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            listeners.remove(wake)
            self.conversation.builder.client.release()

    async def _listen(self) -> None:
        while True:
            # Edits that have begun are finished, even if the connection breaks.
            await asyncio.shield(self._hear(json.loads(await self.socket.receive_text())))

    async def _hear(self, said: dict[str, Any]) -> None:
        session, is_done = self.session, asyncio.Event()
        async with session.editing:
            if said["edits"]:
                client = Client(SCHEDULER, session.visit.id, _setter_of(is_done))
                client.start(lambda: self.conversation.hear(said, session.attempt))
                await is_done.wait()
            else:
                self.conversation.hear(said)
        self.has_news.set()

    async def _speak(self) -> None:
        conversation, session = self.conversation, self.session
        seen, since = None, 0.0
        while True:
            async with session.editing:  # no reply shows half of a request
                self.has_news.clear()
                doing = (conversation.request.number, session.visit.settings)
                if doing != seen:
                    seen, since = doing, time.monotonic()
                waited, page = time.monotonic() - since, self._describe_page()
                reply = conversation.reply(waited, page)
            if reply:
                await self.socket.send_bytes(reply)
                session.has_replied.set()
            # The map goes first.
            if page["isPageBehind"] and (reply or waited >= PATIENCE_SECONDS):
                self.is_run_due.set()
            is_computing = conversation.builder.is_computing or session.page.awaited or page["downloads"]
            pause = PROGRESS_SECONDS if is_computing else None
            if waited < PATIENCE_SECONDS:
                pause = PATIENCE_SECONDS - waited
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self.has_news.wait()

    def _describe_page(self) -> dict[str, Any]:
        session = self.session
        return {
            "isPageBehind": session.page.is_behind,
            "tabProgress": session.page.progress,
            "downloads": session.downloads.describe(),
            "isWritingCourse": session.visit.settings.layout.tab == "course",
            "fieldTexts": session.field_texts,
        }

    async def _run_page(self) -> None:
        def is_wanted() -> bool:
            return self.session.page.is_behind and not self.conversation.request.moving

        while True:
            await self.is_run_due.wait()
            self.is_run_due.clear()
            await self.session.streamlit.run_when_idle(is_wanted)


def _setter_of(event: asyncio.Event) -> Callable[[], None]:
    """Returns a function that sets the event from any thread."""
    loop = asyncio.get_running_loop()

    def set_event() -> None:
        loop.call_soon_threadsafe(event.set)

    return set_event
