import shutil

import pytest

from rig.browser import visit
from rig.tools import need


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium-browser") or need("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    with visit(browser) as page:
        yield page
