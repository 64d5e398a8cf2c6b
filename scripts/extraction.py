"""Find the package's messages in the syntax trees of its Python and its templates.

Babel's own extractors read tokens. They would join the branches of `say("a" if x else "b")` into one message, miss
`_.counted(…)` in a template, and pass over an f-string in silence.
"""

import ast
import re
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import jinja2
from jinja2 import nodes

PACKAGE = Path(__file__).parents[1] / "src" / "glossator"
_COMMAND_LINE_ONLY = re.compile(
    r"(?:cli|importing|mcp|models|registers|training)/|archives/(?!recipe)|writers/files|errors"
)
"""The errors of these parts reach no browser, and stay in English."""
_SAYING = {"say": [0], "_say": [0], "_SAY": [0], "_": [0], "counted": [0, 1], "within": [0, 1]}
_MARKING = {"N_": [0], "Message": [0]}
_ERRORS = {"RequestError": [1], "HTTPException": [1]} | {
    node.name: [0] for node in ast.parse((PACKAGE / "errors.py").read_bytes()).body if isinstance(node, ast.ClassDef)
}
"""With the two tables above: by function, the positions of the arguments that are looked up in the catalogue."""


@dataclass(frozen=True)
class Text:
    english: str
    plural: str | None = None
    context: str | None = None


@dataclass(frozen=True)
class Label:
    """An argument that is worked out elsewhere: from the constant of this name, if it has one."""

    constant: str | None = None


@dataclass(frozen=True)
class Call:
    place: str
    function: str
    arguments: Sequence[Sequence[str | Label | None]]
    """What each may be. None is text that the code puts together, which no catalogue can hold."""
    values: frozenset[str] | None
    """Their names, unless some come from `**`."""

    def texts(self) -> Iterator[Text]:
        for chosen in product(*([one for one in each if isinstance(one, str)] for each in self.arguments)):
            text = Text(chosen[1], context=chosen[0]) if self.function == "within" else Text(*chosen)
            if any(words.strip(" .,;:") for words, *_ in string.Formatter().parse(text.english)):
                yield text

    def faults(self, unmarked: set[str]) -> Iterator[str]:
        if self.function == "HTTPException":
            yield f"{self.place}: raise a RequestError, which can be translated"
        for given in (one for each in self.arguments for one in each):
            if given is None or (isinstance(given, Label) and self.function in _ERRORS and not given.constant):
                yield f"{self.place}: {self.function} needs a literal template, with its values as keywords"
            elif isinstance(given, Label) and given.constant in unmarked:
                yield f"{self.place}: mark the labels of {given.constant} with N_()"
        if self.values is not None and self.function != "N_":
            filled = self.values | ({"count"} if self.function == "counted" else set())
            lacking = [placeholders(text.english) - filled for text in self.texts()]
            if lacking and all(lacking):  # a variable holds one of its templates here, and the others elsewhere
                yield f"{self.place}: no value is given for {', '.join(sorted(lacking[0]))}"


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


def extract(package: Path = PACKAGE) -> tuple[set[Text], list[str]]:
    """The messages, and the places at which one cannot be found or filled."""
    calls: list[Call] = []
    is_marked: dict[str, bool] = {}
    for file in sorted(package.rglob("*.py")):
        name, module = file.relative_to(package).as_posix(), ast.parse(file.read_bytes())
        if name != "language.py":
            functions = _SAYING | _MARKING | ({} if _COMMAND_LINE_ONLY.match(name) else _ERRORS)
            calls += _python_calls(name, module, functions, [module])
        for constant, value in _assignments(module.body):
            parts = [part for part in ast.walk(value) if isinstance(part, ast.Name) and part.id in _MARKING]
            is_marked[constant] = is_marked.get(constant, False) or bool(parts) or not _is_written_out(value)
    for file in sorted(package.rglob("*.html")):
        calls += _template_calls(file.relative_to(package).as_posix(), file.read_text(encoding="utf-8"))
    unmarked = {constant for constant, marked in is_marked.items() if not marked}
    return {text for call in calls for text in call.texts()}, [one for call in calls for one in call.faults(unmarked)]


def _is_written_out(value: ast.expr) -> bool:
    return isinstance(value, ast.Constant | ast.Dict | ast.Tuple | ast.List)


def _python_calls(file: str, node: ast.AST, functions: dict[str, list[int]], scopes: list[ast.AST]) -> Iterator[Call]:
    if isinstance(node, ast.Call) and (function := _last_name(node.func)) in functions:
        positions = functions[function]
        if len(node.args) > positions[-1]:
            names = [keyword.arg for keyword in node.keywords]
            arguments = [list(_python_values(node.args[position], scopes)) for position in positions]
            yield Call(f"{file}:{node.lineno}", function, arguments, None if None in names else frozenset(names))
    inner = [scopes[0], node] if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else scopes
    for child in ast.iter_child_nodes(node):
        yield from _python_calls(file, child, functions, inner)


def _python_values(node: ast.expr, scopes: Sequence[ast.AST]) -> Iterator[str | Label | None]:
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.IfExp(_, one, other) | ast.BoolOp(_, [one, other]):
            yield from _python_values(one, scopes)
            yield from _python_values(other, scopes)
        case ast.JoinedStr() | ast.BinOp() | ast.Call(ast.Attribute(_, "format" | "join") | ast.Name("str")):
            yield None
        case ast.Name(name) if values := _assigned(name, scopes):
            for value in values:
                yield from _python_values(value, scopes[:1])
        case ast.Call(ast.Name("N_"), [marked]):
            yield from _python_values(marked, scopes)
        case ast.Subscript(table) | ast.Call(ast.Attribute(table, "get")):
            yield from (one for one in _python_values(table, ()) if isinstance(one, Label))
        case _:
            yield Label(name if (name := _last_name(node)).isupper() else None)


def _assigned(name: str, scopes: Sequence[ast.AST]) -> list[ast.expr]:
    """What a variable may hold: all that its function, or else its module, assigns to it."""
    for scope in reversed(scopes):
        statements = scope.body if isinstance(scope, ast.Module) else ast.walk(scope)
        if values := [value for target, value in _assignments(statements) if target == name]:
            return values
    return []


def _assignments(statements: Iterable[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if value:
                yield name, value
            case ast.AugAssign(ast.Name(name), operator, value):
                yield name, ast.BinOp(statement.target, operator, value)


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _template_calls(file: str, source: str) -> Iterator[Call]:
    for node in jinja2.Environment().parse(source).find_all(nodes.Call):
        function = getattr(node.node, "name", None) or getattr(node.node, "attr", "")
        if function in _SAYING and len(node.args) > _SAYING[function][-1]:
            arguments = [list(_template_values(node.args[position])) for position in _SAYING[function]]
            values = None if node.dyn_kwargs else frozenset(keyword.key for keyword in node.kwargs)
            yield Call(f"{file}:{node.lineno}", function, arguments, values)


def _template_values(node: nodes.Node | None) -> Iterator[str | Label | None]:
    match node:
        case nodes.Const(value=str(text)):
            yield text
        case nodes.CondExpr(expr1=one, expr2=other) | nodes.Or(left=one, right=other):
            yield from _template_values(one)
            yield from _template_values(other)
        case nodes.Concat() | nodes.Add() | nodes.Mod() | nodes.Filter(name="format" | "join"):
            yield None
        case nodes.Getitem(node=table) | nodes.Call(node=nodes.Getattr(node=table, attr="get")):
            yield from _template_values(table)
        case _:
            name = getattr(node, "name", None) or getattr(node, "attr", "")
            yield Label(name if name.isupper() else None)
