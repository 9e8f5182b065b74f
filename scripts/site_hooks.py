"""What MkDocs adds to the manual: the docstrings, links to them, the changelog and the licence.

None of this is stored in docs/, so the pages there still read well as plain Markdown.
"""

import inspect
import re
from functools import cache
from importlib import import_module
from itertools import groupby
from pathlib import Path

from api_page import names_by_task, public
from mkdocs.structure.files import File

import bideuchre

ROOT = Path(__file__).parents[1]
LINKED_PAGES = ("index.md", "changelog.md", "guides/", "reference/api.md")
# The names in each of these modules are alike, so what they share is said once, before them.
FAMILIES = ("events", "house_rules", "testing.strategies")
# The short names of these modules are ordinary words, such as `deal` and `cards`.
ALWAYS_QUALIFIED = ("svg", "testing.strategies")
# A block of code, a heading or a link is matched only so that the names inside it are left alone.
NAME_IN_BACKTICKS = re.compile(
    r"^ *```(?s:.*?)```|^#.*|\[[^\]\n]*\]\(|`(?P<name>[\w.]+)(?:\([^`]*\))?`|`[^`]*`", re.MULTILINE
)


def on_config(config):
    config.site_name = f"bideuchre {bideuchre.__version__}"
    (api,) = (entry["API"] for entry in config.nav if "API" in entry)
    api += map(path_of_task, names_by_task())


def on_files(files, config):
    pages = {path_of_task(task): task_page(task, names) for task, names in names_by_task().items()}
    pages["changelog.md"] = (ROOT / "CHANGELOG.md").read_text("utf-8").replace("](docs/", "](")
    pages["licence.md"] = f"# Licence\n\n{(ROOT / 'LICENSE').read_text('utf-8')}"
    for path, text in pages.items():
        files.append(File.generated(config, path, content=text))


def on_page_markdown(markdown, page, **_):
    markdown = markdown.replace("../CHANGELOG.md", "changelog.md")
    markdown = markdown.replace("../LICENSE", "licence.md")
    if page.file.src_uri.startswith(LINKED_PAGES):
        return NAME_IN_BACKTICKS.sub(linked, markdown)
    return markdown


def path_of_task(task):
    return f"api/{re.sub(r'[^a-z]+', '-', task.lower())}.md"


def task_page(task, names):
    parts = [f"# {task}"]
    for module, group in groupby(names, lambda name: name.rpartition(".")[0]):
        is_a_family = module in FAMILIES
        if is_a_family:
            parts.append(import_module(f"bideuchre.{module}").__doc__)
        for name in group:
            options = f"heading: {name}, toc_label: {name}, inherited_members: {not is_a_family}"
            parts.append(f"::: bideuchre.{name}\n    options: {{{options}}}")
    return "\n\n".join(parts)


@cache
def targets():
    """The public name that each way of writing a name in the manual stands for."""
    found = {}
    for name in public():
        module, _, short = name.rpartition(".")
        if module not in ALWAYS_QUALIFIED:
            found.setdefault(short, name)
        found[name] = found[f"bideuchre.{name}"] = name
    for name, value in public().items():
        if inspect.isclass(value):
            for member, _ in inspect.getmembers(value, has_a_docstring):
                # The guides call an object by its class's name, as in `game.claim`.
                for owner in (name, name.lower()):
                    found.setdefault(f"{owner}.{member}", f"{name}.{member}")
    return found


def has_a_docstring(member):
    function = member.fget if isinstance(member, property) else member
    module = getattr(function, "__module__", None) or ""
    return inspect.isroutine(function) and module.startswith("bideuchre") and function.__doc__


def linked(match):
    name = match["name"] or ""
    owner = name.rpartition(".")[0]
    # A plain attribute is described in the docstring of its class.
    target = targets().get(name) or targets().get(owner.title())
    return f"[{match[0]}][bideuchre.{target}]" if target else match[0]
