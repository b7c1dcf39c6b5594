import re

from conftest import ROOT


def test_includes_point_one_way():
    order = re.search(r"foreach\(folder ([a-z ]+)\)", (ROOT / "CMakeLists.txt").read_text())[1].split()
    assert sorted(order) == sorted(folder.name for folder in (ROOT / "app").iterdir())
    for rank, folder in enumerate(order):
        for file in (ROOT / "app" / folder).glob("*.?pp"):
            assert set(re.findall(r'#include "(\w+)/', file.read_text())) <= set(order[: rank + 1]), file
