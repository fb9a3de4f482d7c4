"""The answers in tests/data/styles, and what each should get."""

import shutil

from kit import ROOT, finding_ids, grade_source

FOLDER = ROOT / "tests/data/styles"
RIGHT = sorted(path.stem for path in FOLDER.glob("right/*.cu"))
WASTEFUL = sorted(path.stem for path in FOLDER.glob("wasteful/*.cu"))
UNEARNED = sorted(path.stem for path in FOLDER.glob("unearned/*.cu"))
FLAWED = {
    "bilinear-block-grows-with-picture": (0, "launch"),
    "bilinear-not-valid-cuda": (0, "compile"),
    "nearest_1d-fixed-grid": (7, "unwritten"),
    "nearest_2d-ties-to-even": (3, "truncation"),
    "nearest_host-managed-read-before-wait": (0, "race"),
    "spline_warp-large-tile-path-broken": (7, "wrong-values"),
    "texture_1d-texture-destroyed-before-wait": (10, "texture-in-use"),
}

# Those that `make test` has time for: one for each limit and each kind of case.
QUICK = [
    "bilinear-block-grows-with-picture",
    "bilinear_fast-column-walker",
    "nearest_1d-the-others-look-busy",
    "nearest_2d-ties-to-even",
    "nearest_host-computed-on-the-host",
    "nearest_host-managed",
    "spline_warp-shared-memory-for-show",
    "texture_1d-filter-by-hand",
]


def check_style(folder, style):
    (path,) = FOLDER.glob(f"*/{style}.cu")
    for header in FOLDER.glob("*.h"):
        shutil.copy(header, folder)
    entry = grade_source(folder, style.split("-")[0], path.read_text())
    if style in RIGHT + WASTEFUL:
        assert (entry["score"], entry["findings"]) == (10, [])
    elif style in UNEARNED:
        assert (entry["score"], finding_ids(entry)) == (0, ["work-limit"])
        assert entry["findings"][0]["message"].endswith(("?", ".")), "it names the lesson"
    else:
        assert (entry["score"], finding_ids(entry)[0]) == FLAWED[style]
