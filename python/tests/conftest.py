import pytest

import nestner


@pytest.fixture(scope="session")
def ner():
    with nestner.load(threads=1) as loaded:
        yield loaded
