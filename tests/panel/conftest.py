import pytest

from rig.browser import visit


@pytest.fixture
def page(browser):
    with visit(browser) as page:
        yield page
