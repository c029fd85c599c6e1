"""The Chinese page holds no English."""

import re

import pytest

from knn_explorer.state.settings import TABS

# Names that Chinese teaching writes in Latin letters too, units, and the way back to English.
NAMES = """KNN kNN English CSV TSV Excel ODS ARFF PNG SVG MB KB cm mm Ctrl SVM KD XOR TOML
scikit-learn knn_core train_test_split random_state distance Streamlit"""
TEXTS = """() => {
  const texts = [document.title], walker = document.createTreeWalker(document.body, 5);
  while (walker.nextNode()) {
    const node = walker.currentNode, holder = node instanceof Text ? node.parentElement : node;
    // An icon is a word in a font of icons.
    if (!holder.checkVisibility()) continue;
    if (holder.closest("code, [translate=no], [data-testid=stIconMaterial]")) continue;
    if (node instanceof Text) texts.push(node.data);
    else
      for (const name of ["aria-label", "title", "placeholder", "alt"])
        texts.push(node.getAttribute(name) ?? "");
  }
  return texts;
}"""


def english_on(screen):
    def has_english(text):
        words = set(re.findall(r"[A-Za-z][A-Za-z_-]+", text))
        return bool({word.lower() for word in words} - set(NAMES.lower().split()))

    return set(filter(has_english, screen.settle().page.evaluate(TEXTS)))


def test_the_page_with_its_tabs_sidebar_and_menus(visit):
    screen = visit("data=moons", locale="zh-CN")
    page, found = screen.page, set()
    assert re.search("[一-鿿]", page.title())
    for tab in range(len(TABS)):
        page.get_by_role("tab").nth(tab).click()
        found |= english_on(screen)
    for opener in [
        *page.locator(".knn-menu > button, .knn-rail > button").all(),
        page.get_by_test_id("stMainMenuButton"),
    ]:
        opener.click()
        found |= english_on(screen)
        page.keyboard.press("Escape")
    for section in screen.open_sidebar().page.get_by_test_id("stSidebar").locator("summary").all():
        section.click()
    found |= english_on(screen)
    assert not found, " | ".join(sorted(found))


@pytest.mark.parametrize(
    "link",
    [
        "data=typed&scaling=minmax&weighting=1",
        "beside=k:1;rival:tree&tab=compare",
        "data=diabetes&tab=report",
        "data=digits",
        "show=tree",
    ],
)
def test_the_other_screens(visit, link):
    found = english_on(visit(f"{link}&lang=zh"))
    assert not found, " | ".join(sorted(found))


def test_an_upload(visit):
    rows = "".join(f"{n}.5,{n * 7 % 11}.5,{'甲乙'[n % 2]}\n" for n in range(30))
    found = english_on(visit("lang=zh").upload("表.csv", f"长,宽,类别\n{rows}".encode()))
    assert not found, " | ".join(sorted(found))
