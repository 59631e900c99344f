import numpy
import pandas
import pytest


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def frame():
    random = numpy.random.default_rng(1)
    rows = pandas.DataFrame({"a": random.random(500), "b": random.random(500),
                             "gear": random.choice(["low", "high"], 500)})
    rows["y"] = numpy.sin(4 * rows.a) * rows.b + (rows.gear == "low")
    rows["state"] = pandas.cut(rows.y, 3, labels=["idle", "run", "fast"]).astype(str)
    return rows
