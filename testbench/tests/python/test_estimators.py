import pickle
import subprocess

import numpy
import pandas
import pytest
from sklearn.utils.estimator_checks import check_estimator

import cmacsim
from cmacsim import Accelerator, CMACClassifier, CMACRegressor

INPUTS = ["a", "b", "gear"]
SMALL = {"overlays": 8, "levels": 32, "weights": 4096, "epochs": 8}
pytestmark = pytest.mark.filterwarnings("ignore::cmacsim.RangeWarning")


@pytest.mark.parametrize("kind", [CMACRegressor, CMACClassifier])
def test_scikit_learns_checks(kind):
    check_estimator(kind(**SMALL))


@pytest.mark.parametrize("kind, target", [(CMACRegressor, "y"), (CMACClassifier, "state")])
def test_predictions_are_those_of_run_however_they_are_kept(frame, kind, target):
    frame.loc[3, "b"] = -999
    train, test = frame[INPUTS + [target]][:400], frame[INPUTS + [target]][400:]
    results = cmacsim.run({"data": {"train": train, "test": test}, "training.seed": 7},
                          backend="tlm", report=False)
    table = pandas.read_csv(results.folder / "predictions.csv", float_precision="round_trip")
    fitted = kind(random_state=7).fit(train[INPUTS], train[target])
    fitted.save("saved.cmac")
    for each in (fitted, pickle.loads(pickle.dumps(fitted)), kind.load("saved.cmac"),
                 kind.load(results.folder)):
        assert list(each.predict(test[INPUTS])) == list(table[f"predicted {target}"])


def test_partial_fit_goes_on_learning(frame):
    rows, learner = frame[["a", "b", "y"]].to_numpy(), CMACClassifier(**SMALL)
    first = (frame.state != "fast").to_numpy()
    learner.partial_fit(rows[first], frame.state[first], classes=["idle", "run", "fast"])
    assert "fast" not in learner.predict(rows)
    for _ in range(8):
        learner.partial_fit(rows, frame.state)
    assert learner.score(rows, frame.state) > 0.95


def test_labels_keep_their_type_and_order_and_names_their_spellings(frame):
    rows = frame[INPUTS]
    for labels in (frame.a > 0.3, numpy.digitize(frame.a, [0.2, 0.4]) * 5):
        CMACClassifier(**SMALL).fit(rows, labels).save("saved.cmac")
        loaded = CMACClassifier.load("saved.cmac")
        assert loaded.score(rows.assign(gear=rows.gear.str.upper() + " "), labels) > 0.9
    outputs = Accelerator(loaded, "core").recall(rows).outputs
    assert (loaded.classes_[outputs.argmax(1)] == loaded.predict(rows)).all()


def test_bad_input_is_refused_with_its_cause(frame):
    fitted = CMACRegressor(**SMALL).fit(frame[INPUTS], frame.y)
    with pytest.raises(cmacsim.InputError, match="row 0: 'mid' in 'gear' was not seen"):
        fitted.predict(frame[INPUTS].assign(gear="mid"))
    with pytest.warns(cmacsim.RangeWarning):
        fitted.predict(frame[INPUTS].assign(a=5))
    with pytest.raises(cmacsim.InputError, match="Did you mean network.basis"):
        CMACRegressor(settings={"network.bases": "linear"}).fit(frame[INPUTS], frame.y)
    fitted.save("saved.cmac")
    with pytest.raises(cmacsim.InputError, match="CMACRegressor"):
        CMACClassifier.load("saved.cmac")


def test_an_export_passes_its_testbench(frame):
    fitted = CMACClassifier(**{**SMALL, "weights": 256}).fit(frame[INPUTS], frame.state)
    fitted.export("out", {"accelerator.lanes": 2}, name="states", backend="tlm")
    assert b"PASS" in subprocess.run(["make", "-C", "out", "test"], capture_output=True).stdout
    loaded = CMACClassifier.load("out")
    assert (loaded.predict(frame[INPUTS]) == fitted.predict(frame[INPUTS])).all()
    assert cmacsim.run("out/resolved.toml", backend="tlm", report=False)["build.lanes"] == 2


def test_core_model_and_rtl_give_the_same_answers(frame):
    rows, targets = frame[["a", "b"]].to_numpy(), frame.y.to_numpy()
    fitted = CMACRegressor(**SMALL).fit(rows, targets)
    answers = {}
    for backend in ("core", "tlm", "rtl"):
        accelerator = Accelerator(fitted, backend)
        first = accelerator.recall(rows)
        assert (first.outputs == fitted.predict(rows)).all()
        trained = accelerator.train(rows, -targets)
        before = accelerator.update(rows[0], 1.0)
        after = accelerator.recall(rows[0])
        assert after.outputs - before.outputs == pytest.approx(0.25, rel=0.01)
        answers[backend] = numpy.column_stack([first, trained, after])
    assert (answers["tlm"] == answers["rtl"]).all()
    assert (answers["tlm"][0] == answers["core"][0]).all()
    results = cmacsim.run({"data.train": frame[["a", "b", "y"]], "network.overlays": 8},
                          backend="tlm", report=False)
    assert Accelerator(results.folder).recall(rows[0]).cycles == results["latency.end_to_end.max"]
