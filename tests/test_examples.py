"""The examples in the docstrings, the README and docs/ run, and give what they say."""

import doctest
import importlib
import inspect
import pkgutil
import re
from enum import Enum

import pytest
from built_site import ROOT
from sphinx.pycode import ModuleAnalyzer

import dicebook

MODULES = [module.name for module in pkgutil.walk_packages(dicebook.__path__, "dicebook.")]
MANUALS = [
    path
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    if ">>>" in path.read_text("utf-8")
]


def has_examples(name):
    return ">>>" in inspect.getsource(importlib.import_module(name))


@pytest.mark.parametrize("name", list(filter(has_examples, MODULES)))
def test_the_docstrings(name):
    failed, tried = doctest.testmod(importlib.import_module(name), optionflags=doctest.ELLIPSIS)
    assert tried > failed == 0


def test_every_exported_function_has_an_example():
    modules = map(importlib.import_module, MODULES)
    exported = (getattr(m, name) for m in modules for name in getattr(m, "__all__", ()))
    functions = [f for f in exported if inspect.isfunction(inspect.unwrap(f))]
    assert len(functions) > 50
    assert [f.__name__ for f in functions if ">>>" not in f.__doc__] == []


@pytest.mark.parametrize("path", MANUALS, ids=lambda path: path.name)
def test_the_manual(path):
    blocks = re.findall(r"```(py\w*)\n(.*?)```", path.read_text("utf-8"), re.DOTALL)
    assert {language for language, _ in blocks} == {"pycon"}
    text = "\n".join(code for _, code in blocks)
    examples = doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > failed == 0


def test_the_readme_is_among_them():
    assert ROOT / "README.md" in MANUALS


def test_the_reference_lists_every_class_that_it_names_one_by_one():
    reference = (ROOT / "book" / "reference" / "api.md").read_text("utf-8")
    classes = [name for name in dicebook.__all__ if inspect.isclass(getattr(dicebook, name))]
    names = [*classes, *(f"activities.{name}" for name in dicebook.activities.__all__)]
    assert [name for name in names if not re.search(rf":: dicebook\.{name}\b", reference)] == []


def is_explained(parameter, thing):
    """Whether the docstring names it, or it is a field with a docstring of its own."""
    fields = ModuleAnalyzer.for_module(thing.__module__).find_attr_docs()
    return f"`{parameter}`" in inspect.getdoc(thing) or (thing.__qualname__, parameter) in fields


def test_whatever_is_public_says_what_its_parameters_mean():
    modules = map(importlib.import_module, ["dicebook", *MODULES])
    exported = [getattr(m, name) for m in modules for name in getattr(m, "__all__", ())]
    methods = (
        method
        for kind in filter(inspect.isclass, exported)
        if not issubclass(kind, dicebook.activities.Activity)
        for name, method in inspect.getmembers(kind, inspect.isroutine)
        if not name.startswith("_") and method.__doc__
    )
    explained_once = {"self", "throw", "dice", "rules", "seed"}  # at the head of the reference
    unexplained = [
        f"{thing.__qualname__}: {name}"
        for thing in (*exported, *methods)
        if callable(thing) and str(getattr(thing, "__module__", "")).startswith("dicebook")
        if not (inspect.isclass(thing) and issubclass(thing, (Exception, Enum)))
        if thing is not dicebook.activities.Activity  # only its subclasses are made
        for name in inspect.signature(thing).parameters.keys() - explained_once
        if not name.startswith("_") and not is_explained(name, thing)
    ]
    assert sorted(set(unexplained)) == []
