"""`fmc.run` and `fmc.load`, and that Python and the command line make and use the same models."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import EXAMPLES, Array
from sklearn.base import clone

import fmc

QUANTISER = {"pipeline": {"lattice": {"type": "set", "size": 3}}}


def contents(path: Path | str) -> dict[str, Any]:
    """All that a model's file holds, except where its rows came from."""
    with np.load(path) as archive:
        about = json.loads(archive["model.json"])
        arrays = {name: archive[name].tobytes() for name in archive.files if not name.endswith(".json")}
    del about["experiment"]["data"]
    about["provenance"]["stages"] = [stage for stage in about["provenance"]["stages"] if stage["kind"] != "source"]
    return about | arrays


def test_the_command_line_makes_the_same_models() -> None:
    rows = np.random.default_rng(0).normal(size=(3000, 5)).astype(np.float32)
    np.save("rows.npy", rows)
    estimators = {
        "map": fmc.SOM((4, 5), lattice="hex", transforms="standardise", clusters="ward"),
        "plain": fmc.KMeans(16, n_init=2, random_state=7),
        "channel": fmc.KMeans(8, kernel="binary-symmetric"),
    }
    for name, estimator in estimators.items():
        estimator.fit(rows).save(f"{name}.fmc")
        Path(f"{name}.json").write_text(json.dumps(estimator.experiment_))
    Path("default.json").write_text(json.dumps({"pipeline": {"lattice": {"type": "grid", "shape": [10, 10]}}}))
    fmc.SOM().fit(rows).save("default.fmc")
    names = [*estimators, "default"]
    fmc.command("run", *(f"{name}.json" for name in names), "--set", "data.path=rows.npy", "--out", "cli")
    for name in names:
        assert contents(f"{name}.fmc") == contents(f"cli/{name}/model.fmc")
    fmc.command("encode", "map.fmc", "rows.npy", "--out", "codes.npy")
    np.testing.assert_array_equal(np.load("codes.npy").ravel(), estimators["map"].labels_)


def test_the_guides_settings_give_the_map_and_clusters_of_train(iris: pd.DataFrame) -> None:
    fmc.command("train", EXAMPLES / "iris.csv", "--clusters", 3, "--out", "cli")
    theirs = fmc.load("cli")
    clusters = {"type": "populations", "count": 3}
    ours = fmc.SOM((7, 9), lattice="hex", transforms="standardise", optimiser={"refine": 0.2}, clusters=clusters)
    ours.fit(iris.iloc[:, :4])
    np.testing.assert_array_equal(ours.cluster_centers_, theirs.cluster_centers_)
    np.testing.assert_array_equal(ours.code_clusters_, theirs.code_clusters_)


def test_an_unknown_kind_of_stage_is_refused() -> None:
    with pytest.raises(fmc.InputError, match=r"kernal.*kernel"):
        fmc.stages("kernal")


def test_given_vectors_are_in_the_experiment_and_the_file(iris: pd.DataFrame, X: Array) -> None:
    frame = iris.iloc[:, :4]
    model = fmc.SOM((2, 2), init=frame.iloc[:4, ::-1], max_iter=1).fit(frame)
    model.save("model.fmc")
    for again in (
        fmc.run(model.experiment_, frame).runs[0].load(),
        clone(fmc.load("model.fmc")).fit(frame),
        fmc.SOM((2, 2), init=X[:4].reshape(2, 2, 4), max_iter=1).fit(X),
    ):
        np.testing.assert_array_equal(again.cluster_centers_, model.cluster_centers_)


def test_an_array_of_images_is_read_as_its_file_is() -> None:
    images = np.random.default_rng(0).random((30, 4, 5))
    np.save("images.npy", images)
    held, saved = (fmc.run(QUANTISER, data).folder for data in (images, "images.npy"))
    assert contents(held / "model.fmc") == contents(saved / "model.fmc")
    model = fmc.load(held)
    np.testing.assert_array_equal(model.predict(images), model.predict(images.reshape(30, 20)))
    with pytest.raises(fmc.InputError):
        model.predict(images.transpose(0, 2, 1))


def test_a_frame_is_read_as_its_file_is(iris: pd.DataFrame) -> None:
    table = iris.assign(serial=range(1, 151), note=[f"row {r}" for r in range(150)])
    table.to_csv("table.csv", index=False)
    with pytest.warns(fmc.FmcWarning) as from_frame:
        first = fmc.run(QUANTISER, table)
    with pytest.warns(fmc.FmcWarning) as from_file:
        second = fmc.run(QUANTISER, "table.csv")
    assert [str(note.message) for note in from_frame] == [str(note.message) for note in from_file]
    assert any('"serial" is not trained on' in str(note.message) for note in from_frame)
    assert [first.folder, second.folder] == [Path.cwd() / "runs" / f"experiment-{n}" for n in (1, 2)]
    assert contents(first.folder / "model.fmc") == contents(second.folder / "model.fmc")


def test_rows_take_the_place_of_an_experiments_source_and_keep_its_roles(iris: pd.DataFrame) -> None:
    own = fmc.run(EXAMPLES / "iris.json").runs[0]
    assert own.folder == Path.cwd() / "runs/iris-1"
    assert fmc.run(EXAMPLES / "iris.json", iris).runs[0].metrics == own.metrics
    assert fmc.run(EXAMPLES / "iris.json", iris.iloc[:100]).runs[0].metrics["commonestClassShare"] == 0.5


def test_sweeps_and_claims(X: Array) -> None:
    experiment = QUANTISER | {
        "variants": {"all": {}, "two": {"data.columns": [0, 1]}},
        "sweep": {"pipeline.lattice.size": np.array([1, 2]), "seed": range(2)},
        "expect": [{"claim": "it is close", "metric": "meanSquaredError", "variant": "all", "atMost": 2}],
    }
    with pytest.warns(fmc.FmcWarning, match='the claim "it is close" fails in the run all, pipeline.lattice.size=1'):
        study = fmc.run(experiment, X, out="study")
    assert [claim.holds for claim in study.claims] == [False, False, True, True]
    assert not study.holds
    table = pd.DataFrame(study.table()).set_index(["pipeline.lattice.size", "variant", "seed"])["meanSquaredError"]
    assert table[1, "all", 0] == pytest.approx(X.var(0).sum())
    assert table[1, "two", 1] == pytest.approx(X[:, :2].var(0).sum())
    assert study.runs[-1].load().cluster_centers_.shape == (2, 2)
    assert "<iframe" in study._repr_html_()


def test_a_folder_is_not_replaced_unasked(X: Array) -> None:
    fmc.run(QUANTISER, X, out="one")
    with pytest.raises(fmc.InputError, match="is not empty"):
        fmc.run(QUANTISER, X, out="one")
    with pytest.raises(fmc.InputError, match="other data"):
        fmc.run(QUANTISER, X + 1, out="one", resume=True)
    assert (
        fmc.run(QUANTISER, X, out="one", force=True, settings={"pipeline.lattice.size": 2}).runs[0].metrics["rate"] == 1
    )


def test_a_failed_run_leaves_no_folder(X: Array) -> None:
    X[::7, 0] = -9999
    with pytest.raises(fmc.InputError, match="-9999"):
        fmc.run(QUANTISER, X)
    assert list(Path().iterdir()) == []


def test_a_loaded_run_is_an_estimator(iris: pd.DataFrame, X: Array) -> None:
    folder = fmc.run(EXAMPLES / "iris.json").folder
    som = fmc.load(folder)
    assert isinstance(som, fmc.SOM)
    np.testing.assert_array_equal(som.cluster_centers_, np.loadtxt(folder / "codebook.csv", delimiter=",", skiprows=1))
    assert som.u_matrix_.shape == som.code_labels_.shape == (8, 10)
    assert som.report().html == (folder / "report.html").read_text(encoding="utf-8")
    np.testing.assert_array_equal(som.predict(iris), som.predict(X))
    np.testing.assert_array_equal(clone(som).fit(X).cluster_centers_, som.cluster_centers_)


def test_a_model_with_branches_has_a_column_of_codes_for_each(X: Array) -> None:
    halves = [
        {"name": name, "columns": columns} | QUANTISER["pipeline"] for name, columns in [("a", [0, 1]), ("b", [2, 3])]
    ]
    model = fmc.run({"pipeline": {"branches": halves}}, X).runs[0].load()
    assert isinstance(model, fmc.Model)
    codes = model.predict(X)
    expected = np.hstack([branch.vectors[codes[:, b]] for b, branch in enumerate(model.branches)])
    np.testing.assert_array_equal(model.decode(codes), expected)
    assert np.square(X - expected).sum(1).mean() == pytest.approx(model.evaluate(X)["meanSquaredError"])


def test_a_damaged_model_is_refused(X: Array) -> None:
    fmc.KMeans(2).fit(X).save("model.fmc")
    Path("model.fmc").write_bytes(Path("model.fmc").read_bytes()[:-100])
    with pytest.raises(fmc.InputError, match="cut short"):
        fmc.load("model.fmc")


def test_a_rebuilt_plug_in_is_used_by_the_next_fit(X: Array, capsys: pytest.CaptureFixture[str]) -> None:
    def build(weight: str) -> None:
        source.write_text(re.sub(r"return 1 / \(spread \* spread\);", weight, template))
        fmc.command("plugin", "build", "mine", "--out", "mine.jar")

    fmc.command("plugin", "new", "kernel", "mine")
    (source,) = Path("mine").rglob("*.java")
    template = source.read_text()
    som = fmc.SOM((2, 2), kernel="mine", plugins="mine.jar")
    build('System.out.println("called"); return 1;')
    np.testing.assert_allclose(som.fit(X).cluster_centers_, [X.mean(0)] * 4)
    assert "called" in capsys.readouterr().err
    assert "mine" in [stage["type"] for stage in fmc.stages("kernel", plugins="mine.jar")]
    first = som.model_
    build('throw new IllegalStateException("on purpose");')
    with pytest.raises(fmc.FmcError, match=r'kernel "mine".*on purpose'):
        som.fit(X)
    assert first.evaluate(X)["meanSquaredError"] == pytest.approx(X.var(0).sum())
