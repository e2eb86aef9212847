"""What import-linter cannot hold: sizes of folders, circles of imports, and names of classes."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import atomic_desktop

SOURCE = Path(atomic_desktop.__file__).parent
TREES = {path: ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}


def test_no_folder_has_more_than_20_modules():
    paths = [*TREES, *Path(__file__).parent.rglob("*.py")]
    sizes = Counter(path.parent for path in paths if path.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those for types, count too."""
    graph = grimp.build_graph("atomic_desktop", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(TREES)


def test_no_class_name_is_used_twice_but_by_the_second_game():
    for second_game in (False, True):
        names = Counter(
            node.name
            for path, tree in TREES.items()
            if path.is_relative_to(SOURCE / "atlanta") == second_game
            for node in ast.walk(tree)
            if isinstance(node, ast.ClassDef)
        )
        assert [name for name, count in names.items() if count > 1] == []


def test_at_most_30_imports_are_inside_functions():
    late = {
        (path.relative_to(SOURCE).as_posix(), node.lineno)
        for path, tree in TREES.items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert len(late) <= 30, sorted(late)
