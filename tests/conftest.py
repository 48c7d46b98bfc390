from hypothesis import HealthCheck, settings

import supertris as st

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
# For hunting: pytest --hypothesis-profile=thorough
settings.register_profile(
    "thorough", settings.get_profile("repeatable"), derandomize=False, max_examples=5000
)
settings.load_profile("repeatable")


def pytest_report_header():
    return f"supertris {st.__version__}: backend {st.BACKEND}, instruction set {st.ISA}"


def pytest_collection_modifyitems(config, items):
    # Deselected and not skipped, so that the list of skips shows only what this machine lacks.
    if st.BACKEND != "native":
        left_out = [item for item in items if item.get_closest_marker("native")]
        items[:] = [item for item in items if item not in left_out]
        config.hook.pytest_deselected(items=left_out)
