import http.server
import pickle
import re
import threading
import zipfile

import numpy as np
import pytest
import requests
from numpy.testing import assert_allclose, assert_array_equal

from gudhi_ext.datasets import fetch_tu, make_orbits, read_tu
from gudhi_ext.representations import GraphAtol

CLEAN = {
    "A": "1, 2\n2, 1\n2, 3\n3, 2\n4, 5\n5, 4\n6, 7\n6, 8\n7, 6\n7, 8\n8, 6\n8, 7\n",
    "graph_indicator": "1\n1\n1\n2\n2\n3\n3\n3\n",
    "graph_labels": "1\n-1\n1\n",
    "node_labels": "0\n1\n0\n2\n2\n0\n0\n1\n",
    "node_attributes": "".join(f"{i}.5, -{i}\n" for i in range(8)),
}
EDGE_DATA = {
    "edge_labels": "1\n1\n2\n2\n1\n1\n3\n4\n3\n5\n4\n5\n",
    "edge_attributes": "".join(f"{i}, 0.5\n" for i in range(12)),
}


def write_folder(path, files):
    path.mkdir(parents=True, exist_ok=True)
    for part, text in files.items():
        (path / f"TOY_{part}.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def write_zip(path, files, folder="TOY/"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, text in files.items():
            archive.writestr(f"{folder}TOY_{part}.txt", text)
            archive.writestr(f"__MACOSX/{folder}._TOY_{part}.txt", b"\0\5\26\7")
    return path


def assert_is_toy(data):
    assert [list(graph.to_networkx().edges) for graph in data.graphs] == [
        [(0, 1), (1, 2)],
        [(0, 1)],
        [(0, 1), (0, 2), (1, 2)],
    ]
    assert all(set(graph.to_scipy().data) == {1} for graph in data.graphs)
    assert (data.name, data.target.tolist(), data.target.dtype) == ("TOY", [1, -1, 1], np.int64)
    assert data.graphs[2].labels == ["0", "0", "1"]
    assert_array_equal(data.graphs[1].attributes, [[3.5, -3], [4.5, -4]])


@pytest.mark.parametrize("folder", ["", "TOY/", "a/b/TOY/"])
def test_zip_or_folder_nested_or_flat(tmp_path, folder):
    assert_is_toy(read_tu(write_zip(tmp_path / "toy.zip", CLEAN, folder)))
    (write_folder(tmp_path / "root" / folder, CLEAN) / "._TOY_A.txt").write_bytes(b"\0")
    assert_is_toy(pickle.loads(pickle.dumps(read_tu(str(tmp_path / "root")))))


def as_floats(text):
    return "".join(" ".join(f"{float(field):.18e}" for field in line.split(",")) + "\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: "\n" + text.replace("\n", " \n\n  "),
        lambda text: text.rstrip(),
        lambda text: text.replace(", ", ","),
        lambda text: text.replace(", ", " "),
        lambda text: text.replace(", ", "\t"),
        lambda text: text.replace("\n", "\r\n" + " " * 150_000),
        as_floats,
        lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
        lambda text: text.replace(", ", ";").replace("\n", ";\n"),
    ],
)
def test_files_as_people_save_them(tmp_path, respell):
    assert_is_toy(read_tu(write_folder(tmp_path, {part: respell(text) for part, text in CLEAN.items()})))


@pytest.mark.parametrize("edges", ["1,2\n3,2\n4,5\n6,7\n6,8\n7,8\n", CLEAN["A"] * 2, "1,1\n" + CLEAN["A"] + "8,8\n"])
def test_repeated_edges_and_loops(tmp_path, edges):
    assert_is_toy(read_tu(write_folder(tmp_path, {**CLEAN, "A": edges})))


@pytest.mark.parametrize(
    "labels",
    [
        [0.5, 1, -2],
        ["non toxic", "毒", "3"],
        ["nan", "inf", "1"],
        [2**62, 2**62 + 1, 0],
        ["1,5", "1,05", "2"],
        ["1_0", "2_1", "3"],
        ["1,,3", "1,3", ",1,3"],
    ],
)
def test_types_of_labels(tmp_path, labels):
    assert (
        read_tu(write_folder(tmp_path, {**CLEAN, "graph_labels": "\n".join(map(str, labels))})).target.tolist()
        == labels
    )


def test_a_missing_target_is_nan(tmp_path):
    assert_array_equal(
        read_tu(write_folder(tmp_path, {**CLEAN, "graph_labels": "0.5\nnan\nNaN\n"})).target, [0.5, np.nan, np.nan]
    )


def test_edge_data(tmp_path):
    data = read_tu(write_folder(tmp_path, CLEAN | EDGE_DATA), n_jobs=2)
    assert [graph.edge_labels for graph in data.graphs] == [["1", "2"], ["1"], ["3", "4", "5"]]
    assert_array_equal(data.graphs[2].edge_attributes, [[7, 0.5], [8.5, 0.5], [10, 0.5]])


@pytest.mark.parametrize(("text", "target"), [("0.5, -1.25\n2.0, 3.5\n", [[0.5, -1.25], [2, 3.5]]), ("1\n2\n", [1, 2])])
def test_regression_targets(tmp_path, text, target):
    files = {"A": "1, 2\n", "graph_indicator": "1\n1\n2\n", "graph_attributes": text}
    assert read_tu(write_folder(tmp_path, files)).target.tolist() == target
    both = read_tu(write_folder(tmp_path, {"graph_labels": "7\n8\n"}))
    assert (both.target.tolist(), both.graph_attributes.ravel().tolist()) == ([7, 8], np.ravel(target).tolist())


@pytest.mark.parametrize(
    "more", [{}, {"graph_labels": "1\n2\n1\n"}, {"node_attributes": "1\n2\n3\n4\n", "edge_labels": "a\nb\n"}]
)
def test_an_empty_graph(tmp_path, more):
    data = read_tu(write_folder(tmp_path, {"A": "1, 2\n3, 4\n", "graph_indicator": "1\n1\n3\n3\n", **more}))
    assert [graph.n_vertices for graph in data.graphs] == [2, 0, 2]
    assert not GraphAtol().fit_transform(data.graphs)[1].any()


def test_optional_files_and_bare_vertices(tmp_path):
    data = read_tu(write_folder(tmp_path, {"A": "1,2\n2,1\n", "graph_indicator": CLEAN["graph_indicator"]}))
    assert (data.target, data.graphs[0].labels, data.graphs[0].attributes) == (None, None, None)
    assert [(graph.n_vertices, graph.n_edges) for graph in data.graphs] == [(3, 1), (2, 0), (3, 0)]


@pytest.mark.parametrize(
    ("part", "text", "message"),
    [
        ("A", "1, 2\n2,", "TOY_A.txt, line 2: .*truncated"),
        ("A", "", "TOY_A.txt, line 1: .*truncated"),
        ("A", CLEAN["A"][:25], "TOY_A.txt, line 6: .*truncated"),
        ("A", "1, 2\r\n\r\n3, 4\r\n", "TOY_A.txt, line 3: .*graph 1 to graph 2"),
        ("A", "1, 9\n", "TOY_A.txt, line 1: .*9.* out of range"),
        ("A", "0, 1\n", "line 1: .*out of range"),
        ("A", "1, 18446744073709551618\n", "line 1: .*out of range"),
        ("A", "1, 2.5\n", "line 1: .*whole numbers"),
        ("A", "1, 2, 3\n", "line 1: expected the end"),
        ("A", "from, to\n", "line 1: expected a number"),
        ("A", "1, 2\n".encode("utf-16"), "line 1: .*UTF-8"),
        ("A", "1" * 2_000_000, "line 1: .*limit"),
        ("graph_indicator", "1\n1\n999999\n", "TOY_graph_indicator.txt, line 3: .*out of range"),
        ("graph_indicator", "", "TOY_graph_indicator.txt, line 1: .*empty"),
        ("graph_labels", "1\n2\n", "TOY_graph_labels.txt, line 3: .*truncated"),
        ("graph_labels", "1\n-1\n-", "TOY_graph_labels.txt, line 3: .*truncated"),
        ("graph_labels", "1\n2\n3\n4\n", "TOY_graph_labels.txt, line 4: more lines"),
        ("graph_labels", b"a\n\xe9\nb\n", "TOY_graph_labels.txt, line 2: .*UTF-8"),
        ("node_attributes", "1, 2\n3\n", "TOY_node_attributes.txt, line 2: expected 2 numbers"),
        *(("node_attributes", row, "line 1: .*decimal commas") for row in ("0,5;1,25", "0,5\t1", "0,5 -1,5", '"0,5"')),
        *(("node_attributes", f"1,2,3\n{row}", "line 2: .*empty field") for row in ("1,,3", ",5,6", "7,8,", "1\t\t3")),
        ("node_attributes", "7,8,\n1,2,3\n", "line 2: .*empty field"),
        ("edge_labels", "1\n" * 6, "TOY_edge_labels.txt, line 7: .*6 of 12 edges"),
        ("edge_attributes", "1\n" * 13, "TOY_edge_attributes.txt, line 13: more lines .*TOY_A.txt"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_the_file_and_line(tmp_path, part, text, message):
    with pytest.raises(ValueError, match=message):
        read_tu(write_folder(tmp_path, {**CLEAN, part: text}))


def test_paths_that_hold_no_data_set(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_tu(tmp_path / "absent.zip")
    with pytest.raises(ValueError, match="no TU data set"):
        read_tu(tmp_path)
    with pytest.raises(ValueError, match=r"graph_indicator\.txt is missing"):
        read_tu(write_folder(tmp_path / "one", {"A": ""}))
    with pytest.raises(ValueError, match="several data sets"):
        read_tu(write_folder(tmp_path / "two", CLEAN).parent)


def test_damaged_and_oversized_zips(tmp_path):
    path = tmp_path / "toy.zip"
    path.write_bytes(write_zip(path, CLEAN).read_bytes()[:-40])
    with pytest.raises(ValueError, match="whole zip"):
        read_tu(path)
    for field, value, message in (("CRC", 1, "damaged"), ("file_size", 10**11, "limit")):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, text in CLEAN.items():
                archive.writestr(f"TOY_{part}.txt", text)
            setattr(archive.getinfo("TOY_A.txt"), field, value)
        with pytest.raises(ValueError, match=f"TOY_A.txt .*{message}"):
            read_tu(path)


@pytest.fixture
def server(tmp_path):
    body = write_zip(tmp_path / "served.zip", CLEAN).read_bytes()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if "ABSENT" in self.path else 200)
            if "UNSIZED" not in self.path:
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body if self.path == "/TOY.zip" else body[:100])

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def test_fetch_downloads_once(server, tmp_path, capfd):
    arguments = {"data_home": tmp_path / "cache", "base_url": f"http://127.0.0.1:{server.server_port}"}
    assert_is_toy(fetch_tu("TOY", **arguments))
    server.shutdown()
    assert_is_toy(fetch_tu("TOY", **arguments))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("verbose", [True, 1, 2, np.True_])
def test_fetch_shows_progress_on_request(server, tmp_path, capfd, verbose):
    base_url = f"http://127.0.0.1:{server.server_port}"
    assert_is_toy(fetch_tu("TOY", data_home=tmp_path / "cache", base_url=base_url, verbose=verbose))
    assert "100%" in capfd.readouterr().err


@pytest.mark.parametrize("name", ["CUT", "UNSIZED", "ABSENT", "../TOY"])
def test_a_failed_download_leaves_nothing(server, tmp_path, name):
    with pytest.raises((ValueError, requests.RequestException)):
        fetch_tu(name, data_home=tmp_path / "cache", base_url=f"http://127.0.0.1:{server.server_port}")
    assert list(tmp_path.glob("cache/*")) == []


def test_orbits_follow_the_map():
    X, y = make_orbits(3, 50, rates=[2.5, 4.3], random_state=0, n_jobs=2)
    rates = np.array([2.5, 4.3])[y, None]
    (x0, y0), (x1, y1) = X[:, :-1].transpose(2, 0, 1), X[:, 1:].transpose(2, 0, 1)
    assert_allclose(x1, (x0 + rates * y0 * (1 - y0)) % 1)
    assert_allclose(y1, (y0 + rates * x1 * (1 - x1)) % 1)
    assert_array_equal(X, make_orbits(3, 50, rates=[2.5, 4.3], random_state=0)[0])
    with pytest.raises(ValueError, match="limit"):
        make_orbits(10**9)
