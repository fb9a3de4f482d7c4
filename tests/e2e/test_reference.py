"""The reference against SciPy and Pillow, which share no code with it."""

import subprocess

import numpy as np
import pytest
from marks import QUALITY
from PIL import Image
from scipy import ndimage

from kit import BUILD, ROOT

WRAP, CLAMP, MIRROR, BORDER = range(4)
SCIPY_MODES = {WRAP: "grid-wrap", CLAMP: "nearest", MIRROR: "reflect", BORDER: "grid-constant"}
ORDERS = {"nearest": 0, "linear": 1, "bspline": 3}


def call(job, samples, *options, more=b""):
    depth, height, width = (1, 1, *samples.shape)[-3:]
    output = subprocess.run(
        [BUILD / "tests/tools/reference", job, *map(str, (width, height, depth, *options))],
        input=samples.astype(float).tobytes() + more,
        capture_output=True,
        check=True,
    ).stdout
    return np.frombuffer(output)


def prefilter(samples):
    return call("prefilter", samples).reshape(samples.shape)


def interpolate(kernel, samples, at, edges=(CLAMP, CLAMP), widening=(1, 1)):
    """`at` has one array for each axis of `samples`, in NumPy's order."""
    positions = np.stack(at[::-1], axis=-1).astype(float).tobytes()
    return call(kernel, samples, samples.ndim, *edges, *widening, more=positions).reshape(
        np.shape(at[0])
    )


@pytest.fixture
def random():
    return np.random.default_rng(5)


@pytest.mark.parametrize("edge", SCIPY_MODES)
@pytest.mark.parametrize("kernel", ORDERS)
@pytest.mark.parametrize("shape", [(9,), (2, 3), (13, 7)])
def test_each_edge_rule_agrees_with_map_coordinates(random, shape, kernel, edge):
    samples = random.random(shape)
    at = [random.uniform(-2.5 * n, 3.5 * n, 2000) for n in shape]
    expected = ndimage.map_coordinates(
        samples, at, order=ORDERS[kernel], mode=SCIPY_MODES[edge], prefilter=False
    )
    assert interpolate(kernel, samples, at, (edge, edge)) == pytest.approx(expected, abs=1e-12)


def test_a_volume_agrees_with_map_coordinates(random):
    samples = random.random((5, 6, 7))
    at = [random.uniform(-3, n + 2, 2000) for n in samples.shape]
    padded = np.pad(samples, 6, mode="edge")
    expected = ndimage.map_coordinates(padded, [a + 6 for a in at], order=3, prefilter=False)
    assert interpolate("bspline", samples, at) == pytest.approx(expected, abs=1e-12)


def test_the_slope_is_the_derivative_of_scipys_spline(random):
    samples = random.random(12)
    at = random.uniform(-3, 14, 500)

    def spline(x):
        return ndimage.map_coordinates(np.pad(samples, 6, "edge"), [x + 6], prefilter=False)

    expected = (spline(at + 1e-6) - spline(at - 1e-6)) / 2e-6
    assert interpolate("slope", samples, [at]) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("shape", [(16, 16), (40, 23)])
def test_the_prefilter_agrees_with_spline_filter(random, shape):
    samples = random.random(shape)
    expected = ndimage.spline_filter(samples, mode="reflect")
    assert prefilter(samples) == pytest.approx(expected, abs=1e-12)


def resize(kernel, samples, height, width):
    scales = (samples.shape[0] / height, samples.shape[1] / width)
    at = [(i + 0.5) * s - 0.5 for i, s in zip(np.indices((height, width)), scales)]
    return interpolate(kernel, samples, at, widening=[max(1, s) for s in scales[::-1]])


@pytest.mark.parametrize("size", [(1, 1), (7, 5), (30, 11), (13, 90), (64, 80)])
def test_the_tent_agrees_with_pillows_bilinear(random, size):
    samples = random.random((41, 53)).astype(np.float32)
    expected = np.asarray(Image.fromarray(samples).resize(size[::-1], Image.BILINEAR))
    assert resize("tent", samples, *size) == pytest.approx(expected, abs=1e-6)


def test_catmull_rom_agrees_with_pillows_bicubic_away_from_the_edges(random):
    samples = random.random((11, 13)).astype(np.float32)
    expected = np.asarray(Image.fromarray(samples).resize((40, 30), Image.BICUBIC))
    inside = np.s_[6:-6, 6:-6]
    assert resize("keys", samples, 30, 40)[inside] == pytest.approx(expected[inside], abs=1e-6)


@pytest.mark.parametrize("method", QUALITY)
def test_fifteen_turns_give_the_published_quality(method):
    original = np.asarray(Image.open(ROOT / "datasets/camera.pgm"), dtype=float)
    row, col = np.indices(original.shape) - 255.5
    cosine, sine = np.cos(np.radians(24)), np.sin(np.radians(24))
    at = [sine * col + cosine * row + 255.5, cosine * col - sine * row + 255.5]
    picture = original
    for _ in range(15):
        if method == "spline":
            picture = interpolate("bspline", prefilter(picture), at)
        else:
            picture = interpolate(method, picture, at)
    middle = np.s_[128:384, 128:384]
    snr = 10 * np.log10(np.sum(original[middle] ** 2) / np.sum((picture - original)[middle] ** 2))
    assert snr == pytest.approx(QUALITY[method], abs=0.02)
