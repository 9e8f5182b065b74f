import os

from hypothesis import HealthCheck, settings

# Seeded by default. HYPOTHESIS_PROFILE=search hunts further, with fresh examples.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "search", settings.get_profile("seeded"), derandomize=False, max_examples=1000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))
