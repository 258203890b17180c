import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

# Seeded and quick. The first example may compile a kernel, so there is no deadline.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
# `make fuzz` chooses this one: new inputs, and many more. A failure prints how to repeat it.
settings.register_profile(
    "fuzz",
    settings.get_profile("seeded"),
    derandomize=False,
    max_examples=int(os.environ.get("EXAMPLES", 2000)),
    print_blob=True,
)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, and tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def limit_on_digits():
    """`solve --count` lifts it for its process, and tests run commands in theirs."""
    limit = sys.get_int_max_str_digits()
    yield
    sys.set_int_max_str_digits(limit)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each library's tests on one worker, or all workers would compile the same kernels.

    Tests that compile for another target can go anywhere.
    """
    for item in items:
        if not item.get_closest_marker("other_target"):
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
