"""What an editor and a type checker see. To copy changed docstrings into the stubs: python test_stubs.py"""

import ast
import importlib
import inspect
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import pytest

import choque

PACKAGE = Path(__file__).resolve().parents[1] / "choque"
STUBS = ["_choque", "_rect"]
Definition = ast.ClassDef | ast.FunctionDef


def public_definitions(parent: ast.Module | ast.ClassDef, owner: object) -> Iterator[tuple[Definition, str]]:
    """Each one in a stub, with the docstring that it has when the package runs."""
    for node in parent.body:
        if isinstance(node, Definition) and node.name[0] != "_":
            item = getattr(owner, node.name)
            yield node, inspect.cleandoc(item.__doc__)
            if isinstance(node, ast.ClassDef):
                yield from public_definitions(node, item)


def definitions(stub: str) -> list[tuple[Definition, str]]:
    tree = ast.parse((PACKAGE / f"{stub}.pyi").read_text("utf-8"))
    return list(public_definitions(tree, importlib.import_module(f"choque.{stub}")))


@pytest.mark.parametrize("stub", STUBS)
def test_a_stub_has_each_docstring(stub):
    found = definitions(stub)
    stale = [node.name for node, text in found if (ast.get_docstring(node) or "").split() != text.split()]
    assert len(found) > 20 and stale == []


def test_a_first_overload_has_the_real_parameters():
    firsts = {}
    for parent in ast.walk(ast.parse((PACKAGE / "_choque.pyi").read_text("utf-8"))):
        for node in parent.body if isinstance(parent, ast.Module | ast.ClassDef) else ():
            if "overload" in map(ast.unparse, getattr(node, "decorator_list", ())):
                owner = getattr(choque, getattr(parent, "name", ""), choque)
                firsts.setdefault(owner if node.name == "__new__" else getattr(owner, node.name), node.args)
    assert len(firsts) > 10
    for call, stub in firsts.items():
        names = [each.arg for each in stub.args + stub.kwonlyargs if each.arg != "cls"]
        assert names == list(inspect.signature(call).parameters)


def docstring(text: str, indent: str) -> str:
    paragraphs = [" ".join(paragraph.split()) for paragraph in f'"""{text}'.split("\n\n")]
    quoted = "\n\n".join(
        textwrap.indent(textwrap.fill(each, 107 - len(indent)), indent) for each in paragraphs
    )
    return quoted + (f'\n{indent}"""' if "\n" in quoted else '"""')


def rewrite(stub: str) -> None:
    path = PACKAGE / f"{stub}.pyi"
    lines = path.read_text("utf-8").split("\n")
    for node, text in reversed(definitions(stub)):
        first, new = node.body[0], docstring(text, " " * (node.col_offset + 4))
        if ast.get_docstring(node):
            lines[first.lineno - 1 : first.end_lineno] = [new]
        elif isinstance(first, ast.Expr):
            lines[first.lineno - 1] = lines[first.lineno - 1].removesuffix(" ...") + "\n" + new
        else:
            lines[node.lineno - 1] += "\n" + new
    path.write_text("\n".join(lines), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)


if __name__ == "__main__":
    for name in STUBS:
        rewrite(name)
