"""The sidebar and the tabs: they follow the stage, keep the focus, and undo nothing."""

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

FOCUS_IS_IN_SIDEBAR = "() => Boolean(document.activeElement.closest('.stSidebar'))"


def test_a_key_press_on_k_costs_a_run_only_where_a_tab_shows_it(visit):
    screen, runs = visit(), []

    def count_runs(socket):
        if "_stcore" in socket.url:
            socket.on("framereceived", lambda data: runs.extend(started_by(data)))

    def started_by(data):
        return [1] * ForwardMsg.FromString(data).HasField("new_session")

    screen.page.on("websocket", count_runs)
    for tab, expected in (("Data", 0), ("Neighbours", 1)):
        screen.reload().tab(tab)
        runs.clear()
        screen.slider("k").press("ArrowRight")
        screen.settle()
        assert len(runs) == expected
    expect(screen.page.get_by_text("The 7 nearest")).to_be_visible()


def test_widgets_follow_the_stage_without_being_replaced(visit):
    screen = visit("data=wine&metric=manhattan&tab=neighbours").unfold("Distance")
    metric = screen.page.get_by_role("combobox", name="Metric").element_handle()
    screen.page.evaluate(
        """history.pushState(null, "", "?data=iris&metric=cosine&tab=report");
        dispatchEvent(new PopStateEvent("popstate"));"""
    )
    screen.page.wait_for_function("field => /cosine/i.test(field.value)", arg=metric)
    expect(screen.page.get_by_role("tab", name="Report")).to_have_attribute("aria-selected", "true")
    screen.settle().choose("Metric", "Manhattan").tab("Neighbours")
    assert screen.query == {"metric": "manhattan", "tab": "neighbours"}


def test_a_request_from_before_the_stages_change_does_not_undo_it(visit):
    screen, held = visit("data=wine&scaling=none&x=5&y=7"), None

    def delay_runs(socket):
        server = socket.connect_to_server()
        server.on_message(lambda data: socket.send(data) if held is None else held.append((socket, data)))

    screen.page.route_web_socket("**/_stcore/stream", delay_runs)
    screen.reload()
    held = []
    after = screen.choose_data("Penguins").query
    screen.page.get_by_role("tab", name="Report").click()
    screen.page.wait_for_url("**tab=report**")
    waiting, held = held, None
    for socket, data in waiting:
        socket.send(data)
    assert screen.settle().query == after | {"tab": "report"}
    assert screen.tab("Data").query == after


def test_the_keyboard_skips_the_closed_sidebar_and_keeps_its_position(visit):
    screen = visit()
    page, keys = screen.page, screen.page.keyboard
    for _ in range(10):
        keys.press("Tab")
        assert not page.evaluate(FOCUS_IS_IN_SIDEBAR)
    opener = page.get_by_test_id("stExpandSidebarButton")
    opener.press("Enter")
    expect(page.get_by_role("button", name="Collapse sidebar")).to_be_focused()
    keys.press("Enter")
    expect(opener).to_be_focused()

    screen.unfold("Distance")
    slider = page.locator(".stSidebar").get_by_role("slider").first
    for widget, presses in [
        (page.locator(".stSidebar").get_by_role("switch").first, ["Space"]),
        (slider, ["ArrowRight"]),
        (page.get_by_role("combobox", name="Metric"), ["ArrowDown", "ArrowDown", "Enter"]),
        (page.get_by_role("tab", name="Data"), ["ArrowRight", "ArrowLeft"]),
    ]:
        before = screen.query
        widget.focus()
        for key in presses:
            keys.press(key)
            screen.settle()
        assert (screen.query == before) == ("ArrowLeft" in presses)
        expect(widget).to_be_focused()

    upload = page.locator(".st-key-uploader-upload button").first
    upload.focus()
    screen.upload("mine.csv", b"a,b,class\n" + b"1,2,p\n3,4,q\n2,2,p\n4,5,q\n" * 3)
    expect(upload).to_be_focused()


def test_others_names_stay_in_the_address(visit):
    screen = visit("embed=1&k=7&token=a%20b%2B").set_k(9)
    assert screen.page.url.endswith("?k=9&embed=1&token=a%20b%2B")
    assert screen.tab("Report").reload().query == {"k": "9", "tab": "report", "embed": "1", "token": "a b+"}
    expect(screen.page.locator(".knn-notice")).to_be_hidden()
