"""Package layout. Everything else is in pyproject.toml."""

from setuptools import find_packages, setup

# preprocess/ installs under a longer name, so that it takes no common top-level one.
STEPS = "polysumm_preprocess"

setup(
    packages=[
        *find_packages(include=["polysumm*", "fairseq_ext*"]),
        STEPS,
        *(f"{STEPS}.{name}" for name in find_packages("preprocess")),
    ],
    package_dir={STEPS: "preprocess"},
)
