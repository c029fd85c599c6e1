"""The stage's scripts and styles, and Plotly's script, for either host to deliver."""

from functools import cache
from pathlib import Path

from plotly.offline import get_plotlyjs

FOLDER = Path(__file__).with_name("browser")


@cache
def scripts() -> dict[str, str]:
    """Returns each script by its path. Beside an `index.d.ts`, an `index.js` is made of that folder's."""
    found = {_name(path): path.read_text(encoding="utf-8") for path in sorted(FOLDER.rglob("*.js"))}
    for declared in FOLDER.rglob("index.d.ts"):
        names = sorted(path.stem for path in declared.parent.glob("*.js"))
        imports = "".join(f'import * as _{name} from "./{name}.js";\n' for name in names)
        entries = ", ".join(f"{name}: _{name}" for name in names)
        found[_name(declared.with_name("index.js"))] = f"{imports}export default {{ {entries} }};\n"
    return found


@cache
def styles() -> str:
    """Returns every style sheet as one, the outermost first."""
    paths = sorted(FOLDER.rglob("*.css"), key=lambda path: (len(path.parts), path))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def plotly_script() -> bytes:
    return get_plotlyjs().encode()


def _name(path: Path) -> str:
    return path.relative_to(FOLDER).as_posix()
