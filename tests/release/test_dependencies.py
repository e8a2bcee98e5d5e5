"""`pyproject.toml` declares exactly the packages that the source imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def imported_modules():
    modules = set()
    for file in (ROOT / "src/lorewell").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
    top_level = {module.partition(".")[0] for module in modules}
    return top_level - sys.stdlib_module_names - {"lorewell"}


def declared_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    requirements = project["dependencies"] + extras["ocr"] + extras["postgres"] + extras["sentence-transformers"]
    return {normalised(re.match(r"[\w.-]+", requirement)[0]) for requirement in requirements}


def test_what_is_imported_is_declared_and_nothing_else_is():
    distributions = packages_distributions()
    # A package of an extra that is not installed is taken to have its module's name.
    imported = {normalised(distributions.get(module, [module])[0]) for module in imported_modules()}
    assert imported == declared_packages()
